"""A contest of many models, in many universes at once.

The lowest of M noisy scores is low partly by luck, so E[minₘ scoreₘ] ≤ minₘ E[scoreₘ]: the score
that picks a winner flatters it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bvstudio.engine.basics import Floats, Ints, Tick, no_tick
from bvstudio.engine.batch import PolynomialFits, blocks, fit_polynomials
from bvstudio.engine.metrics import error
from bvstudio.engine.validation import BATCH, TIE


class Rows(NamedTuple):
    """x and y of shape (universes, rows)."""

    x: Floats
    y: Floats


@dataclass(frozen=True, eq=False)
class Entries:
    """Model m is the polynomial of degree `degrees[m]` through the training rows `rows[m]`."""

    train: Rows
    degrees: Ints
    rows: Ints
    penalty: float
    scale: str

    def errors(
        self, universe: Ints, model: Ints, sets: Sequence[Rows], tick: Tick = no_tick
    ) -> tuple[Floats, bool]:
        """Mean squared errors (sets, *shape) for universes and models that broadcast to `shape`.

        Also whether the rows determined every one of these fits.
        """
        pairs = np.broadcast_arrays(universe, model)
        universe, model = (part.ravel() for part in pairs)
        errors, determined, done = np.empty((len(sets), len(model))), True, 0
        for some, fits in self._fits(universe, model, sum(rows.x.shape[1] for rows in sets)):
            for index, (x, y) in enumerate(sets):
                residuals = y[universe[some]] - fits.predict(x[universe[some]])
                errors[index, some] = error(residuals, "mse")
            determined &= bool(fits.determined.all())
            done += len(some)
            tick(done / len(model))
        return errors.reshape(len(sets), *pairs[0].shape), determined

    def curves(self, universe: int, model: Ints, x: Floats) -> Floats:
        """ŷ of shape (len(model), len(x))."""
        curves = np.empty((len(model), len(x)))
        for some, fits in self._fits(np.full(len(model), universe), model, len(x)):
            curves[some] = fits.predict(x)
        return curves

    def refitted(self, more: Rows) -> "Entries":
        """The same degrees, on all the training rows and `more`."""
        train = Rows(*(np.hstack(pair) for pair in zip(self.train, more, strict=True)))
        count = train.x.shape[1]
        rows = np.broadcast_to(np.arange(count), (len(self.degrees), count))
        return Entries(train, self.degrees, rows, self.penalty, self.scale)

    def _fits(
        self, universe: Ints, model: Ints, scored: int
    ) -> Iterator[tuple[Ints, PolynomialFits]]:
        degrees = self.degrees[model]
        for degree in np.unique(degrees).tolist():
            alike = np.flatnonzero(degrees == degree)
            for part in blocks(len(alike), self.rows.shape[1] + scored, BATCH):
                some = alike[part]
                x, y = (v[universe[some, None], self.rows[model[some]]] for v in self.train)
                yield some, fit_polynomials(x, y, degree, self.penalty, self.scale)


def leaders(errors: Floats, floor: float = 0.0) -> Ints:
    """Who leads after each entry, for errors of shape (models, universes).

    A later model must really beat the leader, and errors up to `floor` count as 0.
    """
    errors = np.maximum(np.where(np.isnan(errors), np.inf, errors), floor)
    beats = np.zeros(errors.shape, dtype=bool)
    beats[1:] = errors[1:] < np.minimum.accumulate(errors)[:-1] * (1 - TIE)
    return np.maximum.accumulate(beats * np.arange(len(errors))[:, None])
