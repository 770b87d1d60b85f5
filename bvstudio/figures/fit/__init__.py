"""The figures of the Fit tab."""
