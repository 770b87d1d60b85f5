"""A simulated world of creatures whose combat power (CP) is multiplied when they evolve.

The species is the hidden factor. HP only follows CP, and weight and height carry nothing.
"""

import numpy as np

from bvstudio.data.table import Column, Table
from bvstudio.data.world import Truth, World
from bvstudio.engine.basics import Floats, Ints, Samples
from bvstudio.text import N_

POINTS, NOISE = 24, 8.0
SPECIES = (N_("Finchet"), N_("Grubbet"), N_("Mothlet"), N_("Vulpet"))
# The rows take their species in this order, so that even a small sample meets the rare one.
TURNS = (0, 1, 2, 0, 1, 2, 0, 3)
LOWEST_CP = np.array([40, 20, 40, 250])
HIGHEST_CP = np.array([350, 200, 230, 650])
LOWEST_FACTOR = np.array([1.9, 1.1, 1.1, 2.1])
HIGHEST_FACTOR = np.array([1.9, 1.1, 1.1, 2.7])


def _factor(species: Ints, level: Floats, luck: Floats | float) -> Floats:
    gift = 0.25 * level + 0.75 * luck
    return np.asarray(LOWEST_FACTOR[species] + (HIGHEST_FACTOR - LOWEST_FACTOR)[species] * gift)


def _creatures(
    random: np.random.RandomState, shape: tuple[int, ...], noise: float
) -> tuple[Samples, Ints, Floats]:
    """CP before and after, the species, and three shares that are left for the other columns."""
    # One call, row by row, so that asking for more rows keeps the first ones.
    shares = np.moveaxis(random.random_sample((*shape, 7)), -1, 0)
    angle, radius, luck, level = shares[[0, 1, 2, 6]]
    species = np.resize(TURNS, shape[-1])
    cp = np.round(LOWEST_CP[species] + (HIGHEST_CP - LOWEST_CP)[species] * level)
    normal = np.sqrt(-2 * np.log1p(-radius)) * np.cos(2 * np.pi * angle)  # Box and Muller
    cp_new = np.round(cp * _factor(species, level, luck) + noise * normal, 1)
    return Samples(cp, cp_new), species, shares[3:6]


def _draw(random: np.random.RandomState, rows: int, noise: float) -> Table:
    (cp, cp_new), species, (heft, stature, health) = _creatures(random, (rows,), noise)
    columns = (
        Column.of_numbers(N_("cp"), cp),
        Column.of_numbers(N_("cp_new"), cp_new),
        Column(N_("species"), "text", species.astype(np.float64), SPECIES),
        Column.of_numbers(N_("hp"), np.round(3 * np.sqrt(cp) * (0.9 + 0.2 * health))),
        Column.of_numbers(N_("weight"), np.round(2 * 4**heft, 2)),
        Column.of_numbers(N_("height"), np.round(0.25 + 0.2 * stature, 2)),
    )
    return Table("evolution", columns, builtin=True)


def _given(cp: Floats) -> tuple[Floats, Floats, Floats]:
    """Along a last axis of species: the chance of each at this CP, its level and its mean y."""
    # The levels that round to this CP.
    low, high = (
        np.clip((cp[..., None] + half - LOWEST_CP) / (HIGHEST_CP - LOWEST_CP), 0, 1)
        for half in (-0.5, 0.5)
    )
    chances, level = np.bincount(TURNS) * (high - low), (low + high) / 2
    means = cp[..., None] * _factor(np.arange(len(SPECIES)), level, 0.5)
    return chances / chances.sum(axis=-1, keepdims=True), level, means


def _mean(cp: Floats) -> Floats:
    chances, _, means = _given(cp)
    return np.asarray((chances * means).sum(axis=-1))


def _variance(cp: Floats, noise: float) -> Floats:
    """Between the species, plus the luck within each, plus σ²."""
    chances, _, means = _given(cp)
    luck = (0.75 * cp[..., None] * (HIGHEST_FACTOR - LOWEST_FACTOR)) ** 2 / 12
    between = (means - _mean(cp)[..., None]) ** 2
    return np.asarray((chances * (between + luck)).sum(axis=-1) + noise**2)


def _draw_at(random: np.random.RandomState, cp: Floats, noise: float) -> Floats:
    chances, levels, _ = _given(cp)
    pick, luck = random.random_sample((2, *cp.shape))
    species = (pick[..., None] >= chances.cumsum(axis=-1)[..., :-1]).sum(axis=-1)
    level = np.take_along_axis(levels, species[..., None], -1)[..., 0]
    return cp * _factor(species, level, luck) + noise * random.standard_normal(cp.shape)


TRUTH = Truth(
    "cp",
    "cp_new",
    (float(LOWEST_CP.min()), float(HIGHEST_CP.max())),
    _mean,
    _variance,
    lambda random, shape, noise: _creatures(random, shape, noise)[0],
    _draw_at,
)
EVOLUTION = World("evolution", {"points": POINTS, "noise": NOISE}, _draw, truth=TRUTH)
