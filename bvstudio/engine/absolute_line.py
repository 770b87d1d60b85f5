"""The line of least absolute error, which minimises Σ|y − b − wx|.

Some best line passes through two of the points. So turn the line about a point to its best slope,
a weighted median, which brings it to a second point; then turn it about that one, until no turn
about any point on the line helps. The loss is convex, so that is its minimum.
"""

from dataclasses import dataclass

import numpy as np

from bvstudio.engine.basics import Floats, Tick, no_tick

MOST_TURNS = 200


@dataclass(frozen=True)
class AbsoluteLine:
    """`loss` is its Σ|y − ŷ|. It is not `unique` if other lines do as well."""

    b: float
    w: float
    loss: float
    unique: bool


@np.errstate(over="ignore", invalid="ignore")
def absolute_line(x: Floats, y: Floats, tick: Tick = no_tick) -> AbsoluteLine:
    order = np.argsort(x, kind="stable")
    x, y = x[order], y[order]
    if x[0] == x[-1]:
        middle = float(np.median(y))
        return AbsoluteLine(middle, 0.0, float(np.abs(y - middle).sum()), False)
    best, pivot = AbsoluteLine(np.nan, np.nan, np.inf, False), len(x) // 2
    for turn in range(MOST_TURNS):
        tick(turn / (turn + 5))
        dx, dy = x - x[pivot], y - y[pivot]
        w = _weighted_median(dy[dx != 0] / dx[dx != 0], np.abs(dx[dx != 0]))
        residuals = dy - w * dx
        loss = float(np.abs(residuals).sum())
        if not loss < best.loss:
            break
        rounding = 1e-14 * (np.abs(y).max() + abs(w) * np.abs(x).max())
        residuals[np.abs(residuals) <= rounding] = 0
        on = np.flatnonzero(residuals == 0)
        gains, trifle = _gains(dx, np.sign(residuals), dx[on]), 1e-12 * np.abs(dx).sum()
        best = AbsoluteLine(float(y[pivot] - w * x[pivot]), w, loss, bool(gains.max() < -trifle))
        if gains.max() <= trifle:
            break
        pivot = int(on[gains.argmax()])
    return best


def _weighted_median(values: Floats, weights: Floats) -> float:
    order = np.argsort(values)
    below = np.cumsum(weights[order])
    return float(values[order[np.searchsorted(below, below[-1] / 2)]])


def _gains(x: Floats, signs: Floats, on: Floats) -> Floats:
    """How fast the loss falls as the line turns about each x that is `on` it, given rising."""
    before, places = np.cumsum(on), np.arange(1, len(on) + 1)
    held = on * (2 * places - len(on)) + before[-1] - 2 * before
    return np.asarray(np.abs(signs @ x - signs.sum() * on) - held)
