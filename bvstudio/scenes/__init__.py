"""Scenes, history, lessons and the file format."""
