"""The figures of the Cross-validation tab."""
