"""Choosing among models, and telling a real difference from chance."""
