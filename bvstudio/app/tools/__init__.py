"""What a lecturer does to a figure: point, draw, zoom, rename, compare, and jump to a step."""
