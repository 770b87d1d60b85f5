"""Decision split: information, one node, a whole tree."""
