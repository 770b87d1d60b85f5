"""What demos of several tabs share."""
