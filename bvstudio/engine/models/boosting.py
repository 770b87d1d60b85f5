"""Boosting: from the mean, each tree is fitted to the residuals and added times the shrinkage."""

from dataclasses import dataclass

from bvstudio.engine.basics import Tick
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
