"""The Bias / Variance tab."""
