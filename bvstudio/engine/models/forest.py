"""A random forest: the mean of trees, each grown on a resample of the rows.

For classes, the trees split by Gini, and their leaves' class shares are averaged.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from bvstudio.engine.basics import Floats, Tick
from bvstudio.engine.models.staircases import SortedSamples, StepFits
from bvstudio.engine.models.tree_family import EnsembleModel
from bvstudio.engine.trees.ensembles import GrownForest, grow_forest, resamples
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

    @classmethod
    def staircases(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick
    ) -> Iterator[StepFits]:
        counts = [model.trees for model in models]
        data = Examples(x.reshape(1, -1), y.ravel(), np.ones(1, dtype=bool), 0)
        draws, _ = resamples(data, max(counts), models[0].seed, len(x))
        return SortedSamples(x, y).forests(draws, models[0].max_depth, counts, tick)
