"""A decision tree: ŷ is a leaf's mean y, or its commonest class."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, Self

from bvstudio.engine.basics import Floats, Tick, no_tick
from bvstudio.engine.models.model import Fits
from bvstudio.engine.models.staircases import SortedSamples, at_levels, closest_staircase
from bvstudio.engine.models.tree_family import MAX_DEPTH, TreeModel
from bvstudio.engine.trees.ensembles import Ensemble
from bvstudio.engine.trees.growing import grow
from bvstudio.engine.trees.nodes import NodeRows
from bvstudio.engine.trees.splits import Examples, Method

ClassCriterion = Literal["gain", "gain_ratio", "gini"]


@dataclass(frozen=True)
class DecisionTree(TreeModel):
    """Numbers are always split by their sum of squares."""

    max_depth: int
    min_leaf: int = 1
    criterion: ClassCriterion = "gain"

    key, flexibility, predicts = "tree", "max_depth", ("numbers", "classes")

    def grown(self, data: Examples, samples: int, tick: Tick) -> Ensemble:
        method = Method(self.criterion if data.classes else "squares", min_leaf=self.min_leaf)
        roots = NodeRows.equal_runs(samples, len(data.y) // samples)
        return Ensemble((grow(data, method, self.max_depth, None, tick, roots=roots),), samples, 1)

    def part_of(self, ensemble: Ensemble) -> Ensemble:
        return replace(ensemble, batches=(ensemble.batches[0].cut_to(self.max_depth),))

    def usual(self, rows: int) -> range:
        return range(min(rows.bit_length() + 3, MAX_DEPTH) + 1)

    @classmethod
    def fit_many(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Iterator[Fits]:
        if x.ndim > 2:
            return super().fit_many(models, x, y, tick)
        return at_levels(SortedSamples(x, y).trees(models[0].min_leaf), models, tick)

    @property
    def closest(self) -> Callable[[Floats], Floats]:
        return partial(closest_staircase, count=2**self.max_depth)
