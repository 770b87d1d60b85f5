"""What figures of several tabs share."""
