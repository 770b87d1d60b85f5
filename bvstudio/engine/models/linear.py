"""Fits that are a weighted sum of terms, and the penalties on their weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from bvstudio.engine.basics import Floats, Tick, blocks, no_tick
from bvstudio.engine.models.encoding import Product, StandardTerms
from bvstudio.engine.models.model import Fit, Scale
from bvstudio.engine.models.solvers.lasso import lasso_weights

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
        flat = x.ravel() if self.terms.one_input else x
        total = np.empty(len(flat))
        with np.errstate(over="ignore", invalid="ignore"):
            for part in blocks(len(flat), len(self.weights), 1_000_000):
                total[part] = self.weights[0] + self.terms(flat[part]) @ self.weights[1:]
        return total.reshape(x.shape) if self.terms.one_input else total

    def predict(self, x: Floats) -> Floats:
        return self.total(x)

    @property
    def coefficients(self) -> Floats:
        return self.terms.in_units(self.weights)

    @property
    def penalised_weights(self) -> Floats:
        return (self.weights if self.scale == "standard" else self.coefficients)[1:]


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
        rows = np.asarray(np.linalg.qr(np.vstack([rows, block]), mode="r"))
    path = lasso_weights(rows[:, :-1], rows[:, -1], np.array(penalties), factors, tick)
    return [
        WeightedSum(standard, np.append(mean, own), scale, True, 1.0 + np.count_nonzero(own))
        for own in path
    ]
