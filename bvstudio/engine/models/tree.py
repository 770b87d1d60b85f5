"""A regression tree: ŷ is the mean y of a leaf, and a leaf is cut where Σ(y − ŷ)² falls most.

A cut into n₁ and n₂ rows lowers it by n₁n₂ / (n₁ + n₂) · (ȳ₁ − ȳ₂)². A tie goes to the lower cut.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from bvstudio.engine.basics import Floats, Tick, no_tick
from bvstudio.engine.models.model import Model
from bvstudio.engine.models.staircases import (
    SortedSamples,
    Staircase,
    StepFits,
    closest_staircase,
    midpoints,
)

MAX_DEPTH = 12


@dataclass(frozen=True)
class RegressionTree(Model):
    max_depth: int
    min_leaf: int = 1

    key, flexibility = "tree", "max_depth"

    def fit(self, x: Floats, y: Floats) -> Staircase:
        order = np.argsort(x, kind="stable")
        x, y = x[order], y[order]
        cuts = np.array(self._cuts(x, y, self.max_depth), dtype=np.intp)
        means = np.array([leaf.mean() for leaf in np.split(y, cuts)])
        return Staircase(midpoints(x[cuts - 1], x[cuts]), means)

    def _cuts(self, x: Floats, y: Floats, depth: int) -> list[int]:
        """The first row of each leaf but the first, for rows in order of x."""
        left = np.arange(1, len(y))
        right = len(y) - left
        allowed = (x[:-1] < x[1:]) & (np.minimum(left, right) >= self.min_leaf)
        if not depth or not allowed.any():
            return []
        fall = np.cumsum(y - y.mean())[:-1] ** 2 * len(y) / (left * right)
        cut = int(left[allowed & (fall >= fall[allowed].max() * (1 - 1e-12))][0])
        low, high = (self._cuts(x[part], y[part], depth - 1) for part in np.s_[:cut, cut:])
        return [*low, cut, *(cut + row for row in high)]

    def usual(self, rows: int) -> range:
        return range(min(rows.bit_length() + 3, MAX_DEPTH) + 1)

    @classmethod
    def fit_many(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Iterator[StepFits]:
        growing, deepest = SortedSamples(x, y).trees(models[0].min_leaf), models[-1].max_depth
        by_depth: list[StepFits] = []
        for model in models:
            while len(by_depth) <= model.max_depth:
                tick(len(by_depth) / (deepest + 1))
                by_depth.append(next(growing))
            yield by_depth[model.max_depth]

    @property
    def closest(self) -> Callable[[Floats], Floats]:
        return partial(closest_staircase, count=2**self.max_depth)
