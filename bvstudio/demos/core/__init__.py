"""What every demo is made of."""
