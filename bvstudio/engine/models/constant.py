"""ŷ = c, whatever the data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from bvstudio.engine.basics import Floats, Tick, no_tick
from bvstudio.engine.models.model import Model
from bvstudio.engine.models.staircases import Staircase, StepFits


@dataclass(frozen=True)
class Constant(Model):
    constant: float

    key = flexibility = "constant"

    def fit(self, x: Floats, y: Floats) -> Staircase:
        return Staircase(np.empty(0), np.array([float(self.constant)]))

    def usual(self, rows: int) -> list[float]:
        return [self.constant]

    @classmethod
    def fit_many(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Iterator[StepFits]:
        for model in models:
            yield StepFits(np.empty((len(x), 0)), np.full((len(x), 1), float(model.constant)))
