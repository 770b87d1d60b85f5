"""What a demo can run on: a table, a simulated world or nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from bvstudio.data.table import Table
from bvstudio.engine.basics import Floats, Samples

# "formula" is the one world whose truth is typed; the others are tables or worlds that draw them.
# "plane" is a world of labelled points with two features.
Use = Literal["formula", "regression", "labelled", "plane"]
Design = Literal["spread", "fixed", "random"]


@dataclass(frozen=True, eq=False)
class Truth:
    """What a world knows about its column y, given only its column x. Floats are its noise σ."""

    x: str
    y: str
    x_range: tuple[float, float]
    # The mean of y at each x, and its variance there.
    mean: Callable[[Floats], Floats]
    variance: Callable[[Floats, float], Floats]
    # Many samples at once, of shape (samples, rows); and a new y at each given x.
    draw: Callable[[np.random.RandomState, tuple[int, ...], float], Samples]
    draw_at: Callable[[np.random.RandomState, Floats, float], Floats]


@dataclass(frozen=True, eq=False)
class World:
    """A source of simulated rows.

    Saved scenes name a world and a seed, so a released world's `draw` must never change.
    Retune its `defaults`, or add a world with a new name.
    """

    name: str
    defaults: Mapping[str, object]
    # (stream, rows, noise) to a table. None for the formula world, which also needs its truth.
    draw: Callable[[np.random.RandomState, int, float], Table] | None = None
    truth: Truth | None = None


Data = Table | World | None

FORMULA = World("formula", {"points": 20, "noise": 0.3})


def design_points(random: np.random.RandomState, design: Design, shape: tuple[int, ...]) -> Floats:
    """x on −1…1 for the formula world. The last axis of `shape` is one sample."""
    count = shape[-1]
    if design == "fixed":
        return np.broadcast_to(np.linspace(-1.0, 1.0, count), shape).copy()
    shares = random.random_sample(shape)
    if design == "spread":
        shares = (np.arange(count) + shares) / count
    return 2 * shares - 1
