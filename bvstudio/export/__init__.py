"""Figures, timelines, numbers, lessons and worksheets to files."""
