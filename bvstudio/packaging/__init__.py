"""Building an app folder that needs no Python. The program itself never imports this."""
