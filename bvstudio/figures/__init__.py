"""Figures: one module a demo, each with a function `draw`, and the kit that they draw with."""
