"""What every part of the engine shares: array types, progress and chance."""

import zlib
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
# This many values at a time stay in the processor's cache.
BLOCK = 30_000
# A direction this much weaker than the strongest is rounding error: the rows do not determine it.
RANK_TOLERANCE = 1e-11

# Long work calls a Tick with the share done, from 0 to 1. It raises if the work is cancelled.
Tick = Callable[[float], None]


class Samples(NamedTuple):
    """x and y of shape (universes, rows), or (rows,) for one sample."""

    x: Floats
    y: Floats


def no_tick(share: float) -> None:
    """The Tick for work that nobody watches."""


def part_of(tick: Tick, start: float, end: float) -> Tick:
    """The Tick for a stage that takes the work from `start` to `end`."""
    return lambda share: tick(start + share * (end - start))


def stream(seed: int, use: str) -> np.random.RandomState:
    """Random numbers for one use of chance, independent of every other use.

    NumPy freezes RandomState but not Generator, and a saved seed must keep its points.
    """
    return np.random.RandomState([seed, zlib.crc32(use.encode())])


def blocks(universes: int, width: int, budget: int = BLOCK) -> list[slice]:
    """Runs of universes that hold about `budget` values each, at `width` values a universe."""
    step = max(1, budget // max(width, 1))
    return [slice(at, min(at + step, universes)) for at in range(0, universes, step)]
