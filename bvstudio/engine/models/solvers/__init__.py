"""Ways to solve for weights. The families choose among them."""
