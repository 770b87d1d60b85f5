"""Logistic regression: P(class 1) = σ(b + Σ wₖ·termₖ), over all products up to a degree.

It minimises Σ log loss + λ Σ (sₖwₖ)², with sₖ as for a polynomial, by Newton's method.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb
from typing import Self

import numpy as np

from bvstudio.engine.basics import Floats, Ints, Tick, blocks, no_tick, part_of
from bvstudio.engine.models.encoding import Product, StandardTerms, as_matrix
from bvstudio.engine.models.linear import WeightedSum
from bvstudio.engine.models.model import ClassFit, Fit, Model, Scale
from bvstudio.engine.models.solvers.ridge import triangle_of

MOST_STEPS = 100
# A large table is worked through so many cells at a time, which spares whole copies of it.
_CELLS = 250_000


def sigmoid(z: Floats) -> Floats:
    """σ(z) = 1 / (1 + e⁻ᶻ), without overflow."""
    small = np.exp(-np.abs(z))
    return np.asarray(np.where(z >= 0, 1.0, small) / (1 + small))


@dataclass(frozen=True, eq=False)
class LogisticFit(ClassFit, WeightedSum):
    """`total` gives the log odds of class 1."""

    separable: bool = False

    def probabilities(self, x: Floats) -> Floats:
        odds = np.nan_to_num(self.total(x))
        return np.moveaxis(np.stack([sigmoid(-odds), sigmoid(odds)]), 0, -1)


@dataclass(frozen=True)
class Logistic(Model):
    degree: int = 1
    penalty: float = 0.0
    scale: Scale = "standard"

    key, flexibility, cost = "logistic", "degree", 100
    predicts, several_inputs, most_classes = ("classes",), True, 2

    def products(self, inputs: int) -> list[Product]:
        degrees = range(1, self.degree + 1)
        return [t for k in degrees for t in combinations_with_replacement(range(inputs), k)]

    def weight_count(self, inputs: int) -> int:
        return comb(inputs + self.degree, inputs)

    def usual(self, rows: int) -> range:
        return range(7)

    def fit(self, x: Floats, y: Floats) -> Fit:
        return self.classify(x, y.astype(np.intp), 2)

    @classmethod
    def classify_each(
        cls, models: Sequence[Self], x: Floats, y: Ints, classes: int, tick: Tick = no_tick
    ) -> list[LogisticFit]:
        return [
            model.classify(x, y, classes, part_of(tick, at / len(models), (at + 1) / len(models)))
            for at, model in enumerate(models)
        ]

    def classify(self, x: Floats, y: Ints, classes: int = 2, tick: Tick = no_tick) -> LogisticFit:
        terms = StandardTerms(x, self.products(as_matrix(x).shape[1]))
        columns = np.ones((len(y), len(terms.spreads) + 1), order="F")
        factors = np.ones(len(terms.spreads)) if self.scale == "standard" else 1 / terms.spreads
        prior = np.diag(np.append(0, np.sqrt(2 * self.penalty) * factors.clip(max=1e100)))
        # In a basis that is orthonormal over the rows, high powers cost Newton no digits.
        triangle, parts = prior, blocks(len(y), len(prior), _CELLS)
        for part in parts:
            tick(0)
            columns[part, 1:] = terms(x[part])
            triangle = triangle_of(np.vstack([columns[part], triangle]))
        lengths = np.linalg.norm(triangle, axis=0)
        lengths[lengths == 0] = 1.0
        _, strengths, directions = np.linalg.svd(triangle / lengths)
        kept = strengths > 1e-11 * strengths[0]
        basis = (directions[kept] / lengths).T / strengths[kept]
        signed = columns @ basis
        signed *= 2.0 * y[:, None] - 1
        found, running = _newton(signed, prior @ basis, tick)
        separable = running and not self.penalty and y.min() < y.max()
        parameters = np.nan if self.penalty else float(kept.sum())
        return LogisticFit(
            terms, basis @ found, self.scale, bool(kept.all()), parameters, bool(separable)
        )


def _newton(signed: Floats, prior: Floats, tick: Tick) -> tuple[Floats, bool]:
    """The w with the least Σ ln(1 + exp(−signed·w)) + ½|prior·w|², and whether it runs off.

    `signed` has the columns, negated in the rows of class 0.
    If a boundary separates some rows and misplaces none, the loss only nears its floor as w grows:
    each step then gains next to nothing, and still moves those rows' log odds by about 1.
    """
    bowl, parts = prior.T @ prior, blocks(len(signed), signed.shape[1], _CELLS)
    floor = bowl + 1e-15 * np.eye(len(bowl))

    def loss(w: Floats) -> tuple[float, Floats]:
        """And each row's probability of the wrong class, which shares its exponential."""
        z = signed @ w
        small = np.exp(-np.abs(z))
        total = (np.log1p(small) - np.minimum(z, 0)).sum() + w @ bowl @ w / 2
        return float(total), np.where(z > 0, small, 1.0) / (1 + small)

    w = np.zeros(len(bowl))
    now, wrong = loss(w)
    for done in range(MOST_STEPS):
        tick(done / (done + 8))
        slope, curvature, doubt = bowl @ w - wrong @ signed, floor, wrong * (1 - wrong)
        for part in parts:
            curvature = curvature + (signed[part].T * doubt[part]) @ signed[part]
        step = np.linalg.solve(curvature, slope)
        if (gain := float(step @ slope)) < 1e-10 + 1e-13 * now:
            running = bool(np.abs(signed @ step).max() > 0.3)
            return (w if running else w - step), running
        share, (then, wrong) = 1.0, loss(w - step)
        while then > now - 1e-4 * share * gain and share > 1e-9:
            share /= 2
            then, wrong = loss(w - share * step)
        if then >= now:
            break
        w, now = w - share * step, then
    return w, bool((signed @ w).max() > 30)
