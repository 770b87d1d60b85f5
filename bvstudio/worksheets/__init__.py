"""Question sheets with each student's own numbers, and their answer key."""
