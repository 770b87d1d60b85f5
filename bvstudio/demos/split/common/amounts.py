"""Weights of rows, means and sums of squares, as text."""

from fractions import Fraction

from bvstudio.text import exact, fixed, num


def amount(weight: float, decimals: int = 4) -> str:
    """A number of rows, which is not whole once rows are shared among branches."""
    if abs(weight - round(weight)) < 1e-9 and (round(weight) or not weight):
        return str(round(weight))
    if weight < 0.5 * 10**-decimals:
        return exact(weight, 1)
    return fixed(weight, decimals).rstrip("0").rstrip(".")


def row_count(weight: float) -> str:
    """The same for a sentence or a box."""
    return f"{round(weight):,}" if weight >= 1000 else amount(weight, 2)


def row_weight(weight: float) -> str:
    """One row's weight, as a fraction if it is a plain one."""
    plain = Fraction(weight).limit_denominator(1000)
    return str(plain) if plain and abs(plain - weight) < 1e-13 else exact(weight, 4)


def quantity(value: float) -> str:
    """A mean or a sum of squares, with the four digits that textbooks print."""
    return num(value, 4)
