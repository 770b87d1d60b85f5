"""Boosting: from the mean, each tree is fitted to the residuals and added times the shrinkage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from bvstudio.engine.basics import Floats, Tick
from bvstudio.engine.models.staircases import SortedSamples, StepFits, at_levels
from bvstudio.engine.models.tree_family import EnsembleModel
from bvstudio.engine.trees.ensembles import BoostedTrees, boost
from bvstudio.engine.trees.splits import Examples, Method


@dataclass(frozen=True)
class Boosting(EnsembleModel):
    shrinkage: float = 0.1

    key = "boosting"

    def grown(self, data: Examples, samples: int, tick: Tick) -> BoostedTrees:
        method = Method("squares")
        return boost(data, method, self.max_depth, self.trees, self.shrinkage, tick, samples)

    @classmethod
    def staircases(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick
    ) -> Iterator[StepFits]:
        stages = SortedSamples(x, y).boosted(models[0].max_depth, models[0].shrinkage)
        return at_levels(stages, models, tick)
