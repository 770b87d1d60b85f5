"""The lines that the demos' scripts share. Only a demo's code.py imports them."""
