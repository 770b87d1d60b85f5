"""A random forest: the mean of trees, each grown on a resample of the rows.

For classes, the trees split by Gini, and their leaves' class shares are averaged.
"""

from dataclasses import dataclass

from bvstudio.engine.basics import Tick
from bvstudio.engine.models.tree_family import EnsembleModel
from bvstudio.engine.trees.ensembles import GrownForest, grow_forest
from bvstudio.engine.trees.splits import Examples, Method


@dataclass(frozen=True)
class Forest(EnsembleModel):
    feature_share: float = 0.33
    seed: int = 1

    key, predicts = "forest", ("numbers", "classes")
    averages = True

    def grown(self, data: Examples, samples: int, tick: Tick) -> GrownForest:
        method = Method("gini" if data.classes else "squares")
        return grow_forest(
            data, method, self.max_depth, self.trees, self.feature_share, self.seed, tick, samples
        )
