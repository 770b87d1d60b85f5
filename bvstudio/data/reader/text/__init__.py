"""From a text file to cells."""
