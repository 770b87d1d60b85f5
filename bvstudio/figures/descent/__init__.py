"""The figures of the Descent tab."""
