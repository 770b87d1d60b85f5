"""Simulated worlds of labelled points: two features on about 0…10, and a class.

Values have two decimals, so thresholds can be checked by hand. More points only add to the
earlier ones, and more noise rescales the same draws.
"""

import numpy as np

from bvstudio.data.table import Column, Table
from bvstudio.data.world import World
from bvstudio.engine.basics import Floats, Ints
from bvstudio.text import N_

CLASSES = ("A", "B", "C")
LABEL = N_("class")


def _draws(random: np.random.RandomState, rows: int, noise: float) -> tuple[Floats, Floats]:
    """Two uniform numbers and two normal errors a row, each (2, rows)."""
    u = random.random_sample((rows, 4)).T
    # Box–Muller takes a fixed number of draws a row, which keeps the earlier rows as they were.
    radius, angle = noise * np.sqrt(-2 * np.log1p(-u[2])), 2 * np.pi * u[3]
    return u[:2], radius * np.array([np.cos(angle), np.sin(angle)])


def _table(name: str, x: Floats, y: Ints, classes: int) -> Table:
    x1, x2 = x.round(2) + 0.0
    label = Column(LABEL, "text", y.astype(np.float64), CLASSES[:classes])
    return Table(name, (Column.of_numbers("x1", x1), Column.of_numbers("x2", x2), label), (), True)


def _blobs(random: np.random.RandomState, rows: int, noise: float) -> Table:
    y = np.arange(rows) % 3
    centres = np.array([[2.8, 7.2, 5.6], [4.0, 3.0, 7.2]])
    return _table("blobs", centres[:, y] + _draws(random, rows, noise)[1], y, 3)


def _moons(random: np.random.RandomState, rows: int, noise: float) -> Table:
    y = np.arange(rows) % 2
    u, error = _draws(random, rows, noise)
    arc = np.array([1.3 - 2.6 * np.cos(np.pi * u[0]), 0.8 - 3.4 * np.sin(np.pi * u[0])])
    return _table("moons", 5 + (2 * y - 1) * arc + error, y, 2)


def _xor(random: np.random.RandomState, rows: int, noise: float) -> Table:
    corner = np.array([np.arange(rows) % 2, np.arange(rows) // 2 % 2])
    u, error = _draws(random, rows, noise)
    return _table("xor", 1 + 4.4 * corner + 3.6 * u + error, corner[0] ^ corner[1], 2)


def _coins(random: np.random.RandomState, rows: int, noise: float) -> Table:
    """A fair coin gives the class, wherever the point lies."""
    toss, across, up, *error = random.random_sample((rows, 5)).T
    x = 10 * np.array([across, up]) + noise * 12**0.5 * (np.array(error) - 0.5)
    return _table("coins", x, (toss < 0.5).astype(np.intp), 2)


COINS = World("coins", {"points": 60, "noise": 0.0}, _coins)
BLOBS = World("blobs", {"points": 240, "noise": 1.5}, _blobs)
MOONS = World("moons", {"points": 300, "noise": 0.6}, _moons)
XOR = World("xor", {"points": 300, "noise": 0.2}, _xor)
