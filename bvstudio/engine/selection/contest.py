"""A contest of many models, in many universes at once.

The lowest of M noisy scores is low partly by luck, so E[minₘ scoreₘ] ≤ minₘ E[scoreₘ]: the score
that picks a winner flatters it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bvstudio.engine.basics import Bools, Floats, Ints, Samples, Tick, blocks, no_tick
from bvstudio.engine.metrics import error
from bvstudio.engine.models.model import Scale
from bvstudio.engine.models.polynomial import Polynomial, PolynomialFits
from bvstudio.engine.selection.folds import BATCH
from bvstudio.engine.selection.sweep import TIE


@dataclass(frozen=True, eq=False)
class Entries:
    """Every model's fit in every universe: the arrays of PolynomialFits, as (…, models, universes).

    Model m has degree `degrees[m]`, and is fitted on the training rows `rows[m]`.
    """

    degrees: Ints
    rows: Ints
    nodes: Floats
    sizes: Floats
    weights: Floats
    determined: Bools

    def fits(self, model: ArrayLike, universe: ArrayLike) -> PolynomialFits:
        """The fits of a list of models, each in its universe."""
        at = np.atleast_1d(np.multiply(model, self.determined.shape[1]) + universe)
        top = int(self.degrees[np.asarray(model)].max())
        parts = self.nodes[:top], self.sizes[:top], self.weights[: top + 1]
        nodes, sizes, weights = (
            part.reshape(len(part), self.determined.size).take(at, axis=1) for part in parts
        )
        return PolynomialFits(nodes, sizes, weights, self.determined.take(at))

    def errors(
        self, model: ArrayLike, universe: ArrayLike, scored: Samples, tick: Tick = no_tick
    ) -> Floats:
        """Mean squared errors, in the shape to which `model` and `universe` broadcast."""
        pairs = np.broadcast_arrays(model, universe)
        models, universes = (part.ravel() for part in pairs)
        errors = np.empty(len(models))
        # In order of degree, few fits are padded with weights of 0.
        order = self.degrees[models].argsort(kind="stable")
        for part in blocks(len(models), scored.x.shape[1]):
            tick(part.start / len(models))
            own = order[part]
            x, y = (values.take(universes[own], axis=0) for values in scored)
            errors[own] = error(y - self.fits(models[own], universes[own]).predict(x), "mse")
        return errors.reshape(pairs[0].shape)


def fit_entries(
    train: Samples, degrees: Ints, rows: Ints, penalty: float, scale: Scale, tick: Tick = no_tick
) -> Entries:
    """`degrees` has shape (models,), and `rows` (models, rows that each is fitted on)."""
    shape, top, done = (len(degrees), len(train.x)), degrees.max(), 0
    # The weights above a model's own degree stay 0.
    nodes, sizes, weights = (
        np.zeros((top, *shape)),
        np.ones((top, *shape)),
        np.zeros((top + 1, *shape)),
    )
    determined = np.empty(shape, dtype=bool)
    for degree in np.unique(degrees).tolist():
        models, universes = np.nonzero(np.broadcast_to(degrees[:, None] == degree, shape))
        for part in blocks(len(models), rows.shape[1] + degree**2, 2 * BATCH):
            tick(done / determined.size)
            m, u = models[part], universes[part]
            cells = rows.take(m, axis=0) + train.x.shape[1] * u[:, None]
            x, y = (values.take(cells) for values in train)
            [fits] = Polynomial.ridge_many([Polynomial(degree, penalty, scale)], x, y)
            nodes[:degree, m, u], sizes[:degree, m, u] = fits.nodes, fits.sizes
            weights[: degree + 1, m, u], determined[m, u] = fits.weights, fits.determined
            done += len(m)
    return Entries(degrees, rows, nodes, sizes, weights, determined)


def leaders(errors: Floats, floor: float = 0.0) -> Ints:
    """Who leads after each entry, for errors of shape (models, universes).

    A later model must really beat the leader, and errors up to `floor` count as 0.
    """
    errors = np.maximum(np.where(np.isnan(errors), np.inf, errors), floor)
    beats = np.zeros(errors.shape, dtype=bool)
    beats[1:] = errors[1:] < np.minimum.accumulate(errors)[:-1] * (1 - TIE)
    return np.maximum.accumulate(beats * np.arange(len(errors))[:, None])
