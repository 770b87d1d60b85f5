"""Round ends for axes, so that they seldom move with a slider."""

import math

import numpy as np

from bvstudio.engine.basics import Floats


def round_up(value: float) -> float:
    """The next round number."""
    if not 1e-300 < value < 1e300:
        return 1.0
    power = 10.0 ** math.floor(math.log10(value))
    return next(m for m in (1, 1.2, 1.6, 2, 3, 4, 6, 8, 10) if m * power >= value * 0.999) * power


def rounded(value: float, up: bool) -> float:
    """The next of …, 0.5, 1, 2, 5, 10, … so that an axis seldom moves with a slider."""
    value = min(max(value, 1e-290), 1e290)
    steps = [lead * 10.0 ** math.floor(math.log10(value)) for lead in (0.5, 1, 2, 5, 10)]
    return min(s for s in steps if s >= value) if up else max(s for s in steps if s <= value)


def error_range(poor: float, *errors: Floats) -> tuple[float, float]:
    """The ends of a log axis, from the least error to a little over that of a poor model."""
    values = np.concatenate([part.ravel() for part in errors])
    high = rounded(2 * poor, up=True) if poor > 0 else 1.0
    least = values[values > 0].min(initial=high / 4)
    return rounded(max(0.9 * least, high / 1e4), up=False), high
