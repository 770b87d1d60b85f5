"""ŷ(x) = the mean y of the k rows nearest to x. A tie goes to the lower x."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from bvstudio.engine.basics import Floats, Tick, no_tick
from bvstudio.engine.models.model import Model
from bvstudio.engine.models.staircases import SortedSamples, Staircase, StepFits, midpoints


@dataclass(frozen=True)
class Neighbours(Model):
    neighbours: int

    key, flexibility, more_is_flexible = "neighbours", "neighbours", False

    def fit(self, x: Floats, y: Floats) -> Staircase:
        """In order of x, the k nearest rows are a run. It moves on by one row wherever x is
        halfway between the run's first row and the row after its last.
        """
        k, order = min(self.neighbours, len(x)), np.argsort(x, kind="stable")
        x, sums = x[order], np.r_[0.0, np.cumsum(y[order] - y.mean())]
        means = y.mean() + (sums[k:] - sums[:-k]) / k
        return Staircase(midpoints(x[:-k], x[k:]), means)

    def usual(self, rows: int) -> list[int]:
        spaced = np.arange(1, rows + 1) if rows <= 16 else np.geomspace(1, rows, 16)
        return sorted({round(k) for k in spaced.tolist()})

    @classmethod
    def fit_many(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Iterator[StepFits]:
        samples = SortedSamples(x, y)
        return (samples.neighbours(min(model.neighbours, x.shape[1])) for model in models)

    @property
    def least_rows(self) -> int:
        return self.neighbours

    def within(self, rows: int) -> Self:
        return replace(self, neighbours=min(self.neighbours, rows))
