"""Rows with a label, for every demo that predicts classes."""
