"""A lesson as one web page. Its template, styles and scripts are in resources/web."""
