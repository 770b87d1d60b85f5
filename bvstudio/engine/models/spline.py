"""A natural cubic spline: cubic between its knots, smooth at them, and straight beyond its ends.

The outer knots are the least and the greatest training x, and the inner ones lie at even
quantiles. Its weights are its heights v at the knots, found by least squares. Between knots that
are h apart, with shares a and b = 1 − a of the way still to go and gone,

    ŷ = a·v₀ + b·v₁ + ((a³ − a)·m₀ + (b³ − b)·m₁)·h²/6,

where the second derivatives m are 0 at the ends, and elsewhere make the slopes meet.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints, Tick, no_tick
from bvstudio.engine.models.model import Fit, Model

MAX_KNOTS = 30


@dataclass(frozen=True)
class Spline(Model):
    knots: int

    key, flexibility, cost = "spline", "knots", 10

    def fit(self, x: Floats, y: Floats) -> Fit:
        fits = self._fit_samples(x[None], y[None])
        return SplineFit(fits, bool(fits.determined[0]), float(fits.ranks[0]))

    def usual(self, rows: int) -> range:
        return range(min(max(rows - 4, 1), 15) + 1)

    @classmethod
    def fit_many(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Iterator["SplineFits"]:
        return (model._fit_samples(x, y) for model in models)

    @property
    def least_rows(self) -> int:
        return self.knots + 4

    def _fit_samples(self, x: Floats, y: Floats) -> "SplineFits":
        quantiles = np.quantile(x, np.linspace(0, 1, self.knots + 2), axis=1).T
        # Where many x are equal, so are some quantiles, and they count as one knot.
        new = np.diff(quantiles, prepend=-np.inf) > 1e-9 * np.ptp(quantiles, axis=1, keepdims=True)
        counts, mean, groups = new.sum(axis=1), y.mean(axis=1, keepdims=True), []
        ranks = np.empty_like(counts)
        for count in np.unique(counts):
            some = np.flatnonzero(counts == count)
            knots = quantiles[some][new[some]].reshape(-1, count)
            if count == 1:
                knots = np.hstack([knots, knots + np.abs(knots) + 1])
            each = np.broadcast_to(np.eye(knots.shape[1]), (*knots.shape, knots.shape[1]))
            columns = _through(knots, each, x[some])
            left, sizes, right = np.linalg.svd(columns, full_matrices=False)
            kept = sizes > 1e-11 * sizes[:, :1]
            along = np.einsum("unk,un->uk", left, (y - mean)[some]) / np.where(kept, sizes, np.inf)
            groups.append((some, knots, np.einsum("ukj,uk->uj", right, along) + mean[some]))
            ranks[some] = kept.sum(axis=1)
        return SplineFits(groups, ranks, ranks >= np.maximum(counts, 2))


def _through(knots: Floats, heights: Floats, x: Floats) -> Floats:
    """Splines through `heights` (samples, knots, splines), at x (samples, G)."""
    width = knots[:, -1:] - knots[:, :1]
    knots, x = (knots - knots[:, :1]) / width, (x - knots[:, :1]) / width
    gaps, inner = np.diff(knots), np.arange(knots.shape[1] - 2)
    system = np.zeros((len(knots), len(inner), len(inner)))
    system[:, inner, inner] = (gaps[:, :-1] + gaps[:, 1:]) / 3
    system[:, inner[1:], inner[:-1]] = system[:, inner[:-1], inner[1:]] = gaps[:, 1:-1] / 6
    bends = np.zeros(heights.shape)
    slopes = np.diff(heights, axis=1) / gaps[..., None]
    bends[:, 1:-1] = np.linalg.solve(system, np.diff(slopes, axis=1))

    sample, piece = np.arange(len(knots))[:, None], np.zeros(x.shape, dtype=np.intp)
    for knot in knots.T[1:-1]:
        piece += x > knot[:, None]
    h = gaps[sample, piece]
    b = (x - knots[sample, piece]) / h
    ends = []
    for share, knot in ((1 - b, piece), (b, piece + 1)):
        # Beyond the ends, s³ − s goes on along its tangent.
        near = np.clip(share, 0, 1)
        bent = (near**3 - near + (3 * near**2 - 1) * (share - near)) * h**2 / 6
        ends.append(
            share[..., None] * heights[sample, knot] + bent[..., None] * bends[sample, knot]
        )
    return np.asarray(ends[0] + ends[1])


@dataclass(frozen=True, eq=False)
class SplineFits:
    """Each group is some samples with equally many knots: their places, knots and heights."""

    groups: list[tuple[Ints, Floats, Floats]]
    ranks: Ints
    determined: Bools

    def predict(self, x: Floats) -> Floats:
        x = np.broadcast_to(x, (len(self.ranks), x.shape[-1]))
        predicted = np.empty(x.shape)
        with np.errstate(over="ignore", invalid="ignore"):
            for some, knots, heights in self.groups:
                predicted[some] = _through(knots, heights[..., None], x[some])[..., 0]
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
        return np.asarray(_through(knots, np.eye(knots.shape[1])[None], x[None])[0])
