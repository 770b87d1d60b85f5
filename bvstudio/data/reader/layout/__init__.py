"""Finding the table among the cells."""
