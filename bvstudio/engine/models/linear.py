"""Fits that are a weighted sum of terms, and the penalties on their weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Tick, blocks, no_tick
from bvstudio.engine.models.encoding import Product, StandardTerms
from bvstudio.engine.models.model import Fit, Scale
from bvstudio.engine.models.solvers.batched_lasso import lasso_weights_each
from bvstudio.engine.models.solvers.lasso import lasso_weights
from bvstudio.engine.models.solvers.ridge import triangle_of

PenaltyKind = Literal["ridge", "lasso"]


def penalty_size(weights: Floats, kind: PenaltyKind) -> float:
    """What λ multiplies: Σw² or Σ|w|."""
    return float((np.abs(weights) if kind == "lasso" else weights**2).sum())


@dataclass(frozen=True, eq=False)
class WeightedSum(Fit):
    """`weights` are the intercept and then those of the standardised terms."""

    terms: StandardTerms
    weights: Floats
    scale: Scale
    determined: bool = True
    parameters: float = np.nan

    def total(self, x: Floats) -> Floats:
        return weighted_sums(self.terms, self.weights, x)

    def predict(self, x: Floats) -> Floats:
        return self.total(x)

    @property
    def coefficients(self) -> Floats:
        return self.terms.in_units(self.weights)

    @property
    def penalised_weights(self) -> Floats:
        return (self.weights if self.scale == "standard" else self.coefficients)[1:]


def weighted_sums(terms: StandardTerms, weights: Floats, x: Floats, tick: Tick = no_tick) -> Floats:
    """b + Σ w·term at each x, for each line of `weights`."""
    flat = x.ravel() if terms.one_input else x
    sums = np.empty((*weights.shape[:-1], len(flat)))
    with np.errstate(over="ignore", invalid="ignore"):
        for part in blocks(len(flat), weights.shape[-1], 1_000_000):
            tick(part.start / len(flat))
            sums[..., part] = weights[..., :1] + weights[..., 1:] @ terms(flat[part]).T
    return sums.reshape(*weights.shape[:-1], *x.shape) if terms.one_input else sums


def lasso_fits(
    x: Floats,
    y: Floats,
    terms: Sequence[Product],
    penalties: Sequence[float],
    scale: Scale,
    tick: Tick = no_tick,
) -> list[WeightedSum]:
    """A fit for each λ, from one path. Its effective parameters are the weights that are not 0."""
    standard, mean = StandardTerms(x, terms), y.mean()
    factors = np.ones(len(terms)) if scale == "standard" else 1 / standard.spreads
    rows: Floats = np.empty((0, len(terms) + 1))
    for part in blocks(len(y), len(terms) + 1, 1_000_000):
        tick(0)
        block = np.column_stack([standard(x[part]), y[part] - mean])
        rows = triangle_of(np.vstack([rows, block]))
    path = lasso_weights(rows[:, :-1], rows[:, -1], np.array(penalties), factors, tick)
    weights, counts = np.insert(path, 0, mean, axis=1), (path != 0).sum(axis=1).tolist()
    return [
        WeightedSum(standard, own, scale, True, 1.0 + count)
        for own, count in zip(weights, counts, strict=True)
    ]


@dataclass(frozen=True, eq=False)
class WeightedSums:
    """A weighted sum in each sample: `means` (samples,) plus `weights` (samples, terms)."""

    terms: StandardTerms
    means: Floats
    weights: Floats
    several_inputs: bool

    @property
    def determined(self) -> Bools:
        return np.ones(len(self.means), dtype=bool)

    def predict(self, x: Floats) -> Floats:
        x = x if self.several_inputs else x[..., None]
        x = np.broadcast_to(x, (len(self.means), *x.shape[-2:])).swapaxes(0, 1)
        predicted = np.empty((len(self.means), len(x)))
        for part in blocks(len(x), self.weights.size, 1_000_000):
            predicted[:, part] = np.einsum("gut,ut->ug", self.terms(x[part]), self.weights)
        return predicted + self.means[:, None]


def lasso_fits_each(
    x: Floats,
    y: Floats,
    terms: Sequence[Product],
    penalties: Sequence[float],
    scale: Scale,
    tick: Tick = no_tick,
) -> list[WeightedSums]:
    """`lasso_fits`, on y of shape (samples, N)."""
    side_by_side, means = np.atleast_3d(x).swapaxes(0, 1), y.mean(axis=1)
    standard = StandardTerms(side_by_side, terms)
    factors = np.ones(standard.spreads.shape) if scale == "standard" else 1 / standard.spreads
    rows = np.dstack([standard(side_by_side).swapaxes(0, 1), y - means[:, None]])
    path = lasso_weights_each(np.ascontiguousarray(rows), np.array(penalties), factors, tick)
    return [WeightedSums(standard, means, weights, x.ndim > 2) for weights in path]
