"""From cells to numbers, dates and classes."""
