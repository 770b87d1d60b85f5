"""The Cross-validation tab: choosing a model without fooling oneself."""
