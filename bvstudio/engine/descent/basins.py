"""The minima of a function of two weights, and which of them each start reaches."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from bvstudio.engine.basics import Floats, Ints, Tick, no_tick
from bvstudio.engine.descent.optimizers import Value

# Left, right, bottom and top.
Window = tuple[float, float, float, float]
NOWHERE = -1
# A run has reached a minimum when it is within this share of the window from it.
NEAR = 0.02
# Odd, so that a run which hops to and fro does not seem to stand still.
_STRIDE = 7
_SAMPLES, _CANDIDATES = 121, 200
_AROUND = np.stack(np.meshgrid(*[np.linspace(-1, 1, 9)] * 2), axis=-1).reshape(-1, 2)


def cells(window: Window, across: int, up: int) -> tuple[Floats, Floats]:
    """w and b at the middle of each cell, both (up, across), with rows from the bottom."""
    left, right, bottom, top = window
    w = left + (right - left) * (np.arange(across) + 0.5) / across
    b = bottom + (top - bottom) * (np.arange(up) + 0.5) / up
    grid_w, grid_b = np.meshgrid(w, b)
    return grid_w, grid_b


def _sides(window: Window) -> Floats:
    return np.array([window[1] - window[0], window[3] - window[2]])


def minima_in(loss: Callable[[Floats, Floats], Floats], window: Window) -> Floats:
    """(w, b) of each isolated minimum, lowest first. The floor of a level valley is none."""
    w, b = cells(window, _SAMPLES, _SAMPLES)
    heights, sides = loss(w, b), _sides(window)
    blocks = np.lib.stride_tricks.sliding_window_view(heights, (3, 3))
    inner = heights[1:-1, 1:-1]
    low = (inner <= blocks.min(axis=(2, 3))) & (inner < blocks.max(axis=(2, 3)))
    order = np.argsort(inner[low], kind="stable")[:_CANDIDATES]
    at = np.stack([w[1:-1, 1:-1][low], b[1:-1, 1:-1][low]], axis=1)[order]
    # Pattern search: a narrow valley has false dips at the samples, which slide to its true one.
    reach, each = np.full(len(at), 1 / _SAMPLES), np.arange(len(at))
    for _ in range(300):
        if not (reach > 1e-9).any():
            break
        tried = at[:, None] + reach[:, None, None] * _AROUND * sides
        values = np.nan_to_num(loss(tried[..., 0], tried[..., 1]), nan=np.inf)
        best, middle = values.argmin(axis=1), len(_AROUND) // 2
        best = np.where(values[each, best] < values[:, middle], best, middle)
        at = tried[each, best]
        reach = np.minimum(reach * np.where(np.abs(_AROUND[best]).max(axis=1) == 1, 2, 0.5), 0.01)
    inside = (np.abs(at - [np.mean(window[:2]), np.mean(window[2:])]) < sides / 2).all(axis=1)
    at = np.where(np.abs(at) < 1e-7 * sides, 0, at)[inside & (reach < 1e-5)]
    kept: list[Floats] = []
    for place in at[np.argsort(loss(*at.T), kind="stable")]:
        apart = all(np.hypot(*(place - other) / sides) > NEAR for other in kept)
        if apart and _is_pit(loss, place, sides):
            kept.append(place)
    return np.array(kept).reshape(-1, 2)


def _is_pit(loss: Callable[[Floats, Floats], Floats], place: Floats, sides: Floats) -> bool:
    """Whether the ground rises all around, and not as steeply as it does out of a pole."""

    def rises(radius: float, angles: Floats) -> Floats:
        w, b = place[:, None] + radius * sides[:, None] * [np.cos(angles), np.sin(angles)]
        with np.errstate(all="ignore"):
            return loss(w, b) - loss(*place[:, None])

    angles = np.linspace(0, 2 * np.pi, 360, endpoint=False)
    far, near = rises(NEAR / 2, angles), rises(1e-5, angles)
    way, width, least = angles[far.argmin()], angles[1], 0.0
    for _ in range(6):
        closer = way + np.linspace(-width, width, 33)
        found = rises(NEAR / 2, closer)
        way, width, least = closer[found.argmin()], width / 16, found.min()
    return bool(least > 1e-9 * far.max() and near.max() < 0.5 * far.max())


def reached(w: Floats, b: Floats, minima: Floats, window: Window) -> Ints:
    """The index of the minimum that each (w, b) is at, or NOWHERE."""
    found, (across, up) = np.full(np.shape(w), NOWHERE), _sides(window)
    with np.errstate(all="ignore"):
        for index, (at_w, at_b) in reversed(list(enumerate(minima))):
            found[np.hypot((w - at_w) / across, (b - at_b) / up) < NEAR] = index
    return found


def basins(
    walks: Iterator[list[Value]],
    steps: int,
    minima: Floats,
    window: Window,
    tick: Tick = no_tick,
    rests: bool = False,
) -> Ints:
    """Which minimum each start is at after `steps`, for a walk on flat arrays of w and of b.

    With `rests`, a run that has all but stopped at a minimum stays there, and is left off.
    """
    across, up = _sides(window)
    with np.errstate(all="ignore"):
        state = next(walks)
        found, going = np.full(len(state[0]), NOWHERE), np.arange(len(state[0]))
        for done in range(1, steps, _STRIDE):
            tick(done / steps)
            w, b = state[:2]
            *_, state = islice(walks, min(_STRIDE, steps - done))
            if rests:
                still = np.abs(state[0] - w) / across + np.abs(state[1] - b) / up < NEAR / 20
                found[going[still]] = reached(state[0][still], state[1][still], minima, window)
                on = (found[going] == NOWHERE) & ~np.isnan(state[0])
                going, state[:] = going[on], [part[on] for part in state]
            if not len(going):
                break
        found[going] = reached(state[0], state[1], minima, window)
    return found
