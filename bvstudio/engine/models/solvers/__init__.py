"""Two ways to solve a polynomial's normal equations. polynomial.py chooses between them."""
