"""A natural cubic spline: cubic between its knots, smooth at them, and straight beyond its ends.

The outer knots are the least and the greatest training x, and the inner ones lie at even
quantiles. Its weights are its heights v at the knots, found by least squares. At t past a knot
whose next is h away,

    ŷ = v₀ + ((v₁ − v₀)/h − (2m₀ + m₁)·h/6)·t + m₀·t²/2 + (m₁ − m₀)·t³/(6h),

where the second derivatives m are 0 at the ends, and elsewhere make the slopes meet.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from bvstudio.engine.basics import BLOCK, Bools, Floats, Ints, Tick, blocks, no_tick
from bvstudio.engine.models.model import Fit, Model
from bvstudio.engine.models.solvers.batched import least_squares_each
from bvstudio.engine.models.staircases import steps_at

MAX_KNOTS = 30


@dataclass(frozen=True)
class Spline(Model):
    knots: int

    key, flexibility, cost = "spline", "knots", 10

    def fit(self, x: Floats, y: Floats) -> Fit:
        [fits] = self.fit_many([self], x[None], y[None])
        return SplineFit(fits, bool(fits.determined[0]), float(fits.ranks[0]))

    def usual(self, rows: int) -> range:
        return range(min(max(rows - 4, 1), 15) + 1)

    @classmethod
    def fit_many(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Iterator["SplineFits"]:
        rising = np.sort(x, axis=1)
        return (model._fit_samples(x, y, rising) for model in models)

    @property
    def least_rows(self) -> int:
        return self.knots + 4

    def _fit_samples(self, x: Floats, y: Floats, rising: Floats) -> "SplineFits":
        places = np.linspace(0, x.shape[1] - 1, self.knots + 2)
        low, high = (rising[:, whole(places).astype(np.intp)] for whole in (np.floor, np.ceil))
        quantiles = low + (high - low) * (places % 1)
        # Where many x are equal, so are some quantiles, and they count as one knot.
        new = np.diff(quantiles, prepend=-np.inf) > 1e-9 * (rising[:, -1:] - rising[:, :1])
        counts, mean, groups = new.sum(axis=1), y.mean(axis=1, keepdims=True), []
        ranks = np.empty_like(counts)
        for count in np.unique(counts):
            some = np.flatnonzero(counts == count)
            knots = quantiles[some][new[some]].reshape(-1, count)
            if count == 1:
                knots = np.hstack([knots, knots + np.abs(knots) + 1])
            heights = np.empty(knots.shape)
            for part in blocks(len(some), knots.shape[1] * x.shape[1], 4 * BLOCK):
                own = some[part]
                columns = _columns(knots[part], x[own])
                heights[part], ranks[own] = least_squares_each(columns, y[own] - mean[own])
            groups.append((some, knots, _cubics(knots, (heights + mean[some]).T[:, None])))
        return SplineFits(groups, ranks, ranks >= np.maximum(counts, 2))


def _cubics(knots: Floats, heights: Floats) -> Floats:
    """For `knots` (samples, K) and `heights` (K, splines, samples): the weights of 1, t, t² and t³.

    The shape is (4, splines, samples, K + 1 pieces), and t is a share of the knots' range.
    """
    h = np.ascontiguousarray((np.diff(knots) / (knots[:, -1:] - knots[:, :1])).T)[:, None]
    slopes = np.diff(heights, axis=0) / h
    # h₀m₀ + 2(h₀ + h₁)m₁ + h₁m₂ = 6(slope₁ − slope₀) at each inner knot. `bends` are m / 6.
    bends, pivots = np.zeros((len(heights), *slopes.shape[1:])), 2 * (h[:-1] + h[1:])
    bends[1:-1] = np.diff(slopes, axis=0)
    for k in range(1, len(pivots)):
        share = h[k] / pivots[k - 1]
        pivots[k] -= share * h[k]
        bends[k + 1] -= share * bends[k]
    for k in range(len(pivots), 0, -1):
        bends[k] = (bends[k] - h[k] * bends[k + 1]) / pivots[k - 1]

    cubics = np.zeros((4, len(heights) + 1, *slopes.shape[1:]))
    cubics[0, 1:], cubics[2, 1:] = heights, 3 * bends
    cubics[1, 1:-1] = slopes - (2 * bends[:-1] + bends[1:]) * h
    cubics[3, 1:-1] = np.diff(bends, axis=0) / h
    # Beyond the ends, it goes on along its tangents.
    cubics[:2, 0], cubics[1, -1] = cubics[:2, 1], slopes[-1] + bends[-2] * h[-1]
    return np.ascontiguousarray(cubics.transpose(0, 2, 3, 1))


def _values(knots: Floats, cubics: Floats, x: Floats) -> Floats:
    """(splines, samples, G), for x of shape (G,) or (samples, G)."""
    piece, weights = steps_at(knots, x), cubics.reshape(*cubics.shape[:2], -1)
    t = x - np.hstack([knots[:, :1], knots]).take(piece)
    t /= knots[:, -1:] - knots[:, :1]
    values = weights[3].take(piece, axis=1)
    for power in (2, 1, 0):
        values *= t
        values += weights[power].take(piece, axis=1)
    return np.asarray(values)


def _columns(knots: Floats, x: Floats) -> Floats:
    """The splines that are 1 at one knot and 0 at the others."""
    return _values(knots, _cubics(knots, np.eye(knots.shape[1])[..., None]), x)


@dataclass(frozen=True, eq=False)
class SplineFits:
    """Each group is some samples with equally many knots: their places, knots and cubics."""

    groups: list[tuple[Ints, Floats, Floats]]
    ranks: Ints
    determined: Bools

    def predict(self, x: Floats) -> Floats:
        predicted = np.empty((len(self.ranks), x.shape[-1]))
        with np.errstate(over="ignore", invalid="ignore"):
            for some, knots, cubics in self.groups:
                for part in blocks(len(some), x.shape[-1]):
                    own = x if x.ndim == 1 else x[some[part]]
                    [predicted[some[part]]] = _values(knots[part], cubics[:, :, part], own)
        return predicted


@dataclass(frozen=True, eq=False)
class SplineFit(Fit):
    fits: SplineFits
    determined: bool = True
    parameters: float = np.nan

    def predict(self, x: Floats) -> Floats:
        return np.reshape(self.fits.predict(x.ravel()), x.shape)

    def columns(self, x: Floats) -> Floats:
        ((_, knots, _),) = self.fits.groups
        return _columns(knots, x)[:, 0].T
