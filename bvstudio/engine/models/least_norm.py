"""ŷ = w₀P₀(x) + w₁P₁(x) + …, in Legendre polynomials: of the least-squares weights, the smallest.

The polynomials live on −1…1. Training x that reach beyond it are mapped on to it by their least
and greatest value. Outside it a high degree would overflow, so ŷ keeps its value at the end.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.polynomial import legendre

from bvstudio.engine.basics import Bools, Floats, Ints, Tick, blocks, no_tick
from bvstudio.engine.models.model import Fit, Model

MAX_TERMS = 500
# The most values of the polynomials that are held at once.
_HELD = 500_000


@dataclass(frozen=True)
class LeastNorm(Model):
    terms: int

    key, flexibility, peaks = "least_norm", "terms", True

    @property
    def cost(self) -> int:
        return 10 + self.terms

    def fit(self, x: Floats, y: Floats) -> Fit:
        fits = self._fit_samples(x[None], y[None], no_tick)
        return LeastNormFit(fits, float(fits.ranks[0]))

    def usual(self, rows: int) -> list[int]:
        """Close together round the peak, if that is in reach."""
        values = {1, 2, 3, 4, 6, 8, 12, 20, 30}
        if rows <= MAX_TERMS / 2:
            values |= {round(rows * share) for share in (0.65, 0.8, 1, 1.2, 1.5, 2, 4, 8)}
        return sorted(value for value in values if 0 < value <= MAX_TERMS)

    @classmethod
    def fit_many(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Iterator["LeastNormFits"]:
        return (model._fit_samples(x, y, tick) for model in models)

    def _fit_samples(self, x: Floats, y: Floats, tick: Tick) -> "LeastNormFits":
        low, high = x.min(axis=1, keepdims=True), x.max(axis=1, keepdims=True)
        mapped = (low < -1) | (high > 1)
        centre = np.where(mapped, (low + high) / 2, 0.0)
        reach = np.where(mapped & (high > low), (high - low) / 2, 1.0)
        weights, ranks = np.empty((len(x), self.terms)), np.empty(len(x), dtype=np.intp)
        for part in blocks(len(x), x.shape[1] * self.terms, _HELD):
            tick(part.start / len(x))
            columns = legendre.legvander((x[part] - centre[part]) / reach[part], self.terms - 1)
            left, sizes, right = np.linalg.svd(columns, full_matrices=False)
            kept = sizes > 1e-13 * sizes[:, :1]
            along = np.einsum("unk,un->uk", left, y[part]) / np.where(kept, sizes, np.inf)
            weights[part], ranks[part] = np.einsum("ukj,uk->uj", right, along), kept.sum(axis=1)
        return LeastNormFits(centre, reach, weights, ranks)


@dataclass(frozen=True, eq=False)
class LeastNormFits:
    centre: Floats
    reach: Floats
    weights: Floats
    ranks: Ints

    @property
    def determined(self) -> Bools:
        """Only one of the best fits has the least norm."""
        return np.ones(len(self.weights), dtype=bool)

    def predict(self, x: Floats) -> Floats:
        at = np.clip((x - self.centre) / self.reach, -1, 1)
        predicted, terms = np.empty(at.shape), self.weights.shape[1]
        if (at == at[0]).all():
            for part in blocks(at.shape[1], terms, _HELD):
                predicted[:, part] = self.weights @ legendre.legvander(at[0, part], terms - 1).T
            return predicted
        for part in blocks(*at.shape):
            weights = self.weights[part].T[..., None]
            predicted[part] = legendre.legval(at[part], weights, tensor=False)
        return predicted


@dataclass(frozen=True, eq=False)
class LeastNormFit(Fit):
    fits: LeastNormFits
    parameters: float = np.nan

    def predict(self, x: Floats) -> Floats:
        return np.reshape(self.fits.predict(x.ravel()), x.shape)
