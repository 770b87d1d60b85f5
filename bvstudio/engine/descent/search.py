"""Finding places on a curve, by sampling ever more closely."""

from collections.abc import Callable

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints


def valleys(y: Floats) -> Ints:
    """The indexes of the samples that lie below both neighbours. A flat floor counts once."""
    changes = np.flatnonzero(np.concatenate([[True], y[1:] != y[:-1]]))
    level = y[changes]
    low = np.flatnonzero((level[1:-1] < level[:-2]) & (level[1:-1] < level[2:])) + 1
    return (changes[low] + changes[low + 1] - 1) // 2


def lowest_near(f: Callable[[Floats], Floats], left: Floats, right: Floats) -> Floats:
    """argmin f between each `left` and `right`, for an f with one valley there. All are (K,)."""
    if not len(left):
        return left
    rows, shares = np.arange(len(left)), np.linspace(0, 1, 65)
    for _ in range(10):
        x = left[:, None] + (right - left)[:, None] * shares
        y = f(x)
        best = np.where(np.isnan(y), np.inf, y).argmin(axis=1)
        left, right = x[rows, np.maximum(best - 1, 0)], x[rows, np.minimum(best + 1, 64)]
    return (left + right) / 2


def edge(holds: Callable[[Floats], Bools], no: Floats, yes: Floats) -> Floats:
    """By bisection, the last place on the way from each `no` to its `yes` where `holds` fails."""
    for _ in range(45):
        middle = (no + yes) / 2
        passed = holds(middle)
        no, yes = np.where(passed, no, middle), np.where(passed, middle, yes)
    return no
