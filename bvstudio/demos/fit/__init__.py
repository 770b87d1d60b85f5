"""The Fit tab: polynomials, groups and features, and the penalty."""
