"""What the tree, the forest and boosting share: growing once for a whole sweep, and predicting."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints, Tick, no_tick
from bvstudio.engine.models.model import ClassFit, Fit, Fits, Model
from bvstudio.engine.models.staircases import Staircase, StepFits
from bvstudio.engine.trees.ensembles import Ensemble
from bvstudio.engine.trees.predicting import answers
from bvstudio.engine.trees.splits import Examples

MAX_DEPTH, MAX_TREES = 12, 500


@dataclass(frozen=True, eq=False)
class TreeFit(Fit):
    """`ensemble` has the trees, their importance and their stages, and `data` the training rows."""

    ensemble: Ensemble
    data: Examples
    several_inputs: bool

    def by_feature(self, x: Floats) -> Floats:
        return x.T if self.several_inputs else x.reshape(1, -1)

    def estimates(self, x: Floats) -> Floats:
        columns = self.by_feature(x)
        own: Floats = self.ensemble.estimates(columns, np.arange(columns.shape[1])[None])[0]
        return own

    def predict(self, x: Floats) -> Floats:
        shape = x.shape[: x.ndim - self.several_inputs]
        return answers(self.estimates(x), self.data.classes).reshape(shape)


class TreeClassFit(TreeFit, ClassFit):
    def probabilities(self, x: Floats) -> Floats:
        return self.estimates(x)


@dataclass(frozen=True, eq=False)
class TreeFits:
    ensemble: Ensemble
    data: Examples
    several_inputs: bool

    @property
    def determined(self) -> Bools:
        return np.ones(self.ensemble.samples, dtype=bool)

    def predict(self, x: Floats) -> Floats:
        columns, width = x.reshape(-1, len(self.data.x)).T, x.shape[-1 - self.several_inputs]
        rows = np.arange(columns.shape[1]).reshape(x.shape[: x.ndim - self.several_inputs])
        rows = np.broadcast_to(rows, (self.ensemble.samples, width))
        return answers(self.ensemble.estimates(columns, rows), self.data.classes)


@dataclass(frozen=True)
class TreeModel(Model):
    several_inputs = True

    @abstractmethod
    def grown(self, data: Examples, samples: int, tick: Tick) -> Ensemble:
        """Its trees, on so many samples that lie end to end."""

    @abstractmethod
    def part_of(self, ensemble: Ensemble) -> Ensemble:
        """Its trees, out of those of a more flexible model."""

    @classmethod
    def _grow(
        cls, models: Sequence[Self], x: Floats, y: Floats | Ints, classes: int, tick: Tick
    ) -> tuple[list[Ensemble], Examples]:
        """y is (samples, N)."""
        columns = np.ascontiguousarray(x.reshape(y.size, -1).T, dtype=np.float64)
        data = Examples(columns, y.ravel(), np.ones(len(columns), dtype=bool), classes)
        whole = max(models, key=lambda model: model.level).grown(data, len(y), tick)
        return [model.part_of(whole) for model in models], data

    def fit(self, x: Floats, y: Floats) -> Fit:
        return self.fit_each([self], x, y)[0]

    def classify(self, x: Floats, y: Ints, classes: int) -> TreeClassFit:
        return self.classify_each([self], x, y, classes)[0]

    @classmethod
    def fit_each(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Sequence[Fit]:
        each, data = cls._grow(models, x, y[None], 0, tick)
        return [TreeFit(ensemble, data, x.ndim > 1) for ensemble in each]

    @classmethod
    def classify_each(
        cls, models: Sequence[Self], x: Floats, y: Ints, classes: int, tick: Tick = no_tick
    ) -> list[TreeClassFit]:
        each, data = cls._grow(models, x, y[None], classes, tick)
        return [TreeClassFit(ensemble, data, x.ndim > 1) for ensemble in each]

    @classmethod
    def fit_many(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Iterator[Fits]:
        each, data = cls._grow(models, x, y, 0, tick)
        return (TreeFits(ensemble, data, x.ndim > 2) for ensemble in each)

    @classmethod
    def classify_many(
        cls, models: Sequence[Self], x: Floats, y: Ints, classes: int, tick: Tick = no_tick
    ) -> Iterator[Fits]:
        each, data = cls._grow(models, x, y, classes, tick)
        return (TreeFits(ensemble, data, x.ndim > 2) for ensemble in each)


@dataclass(frozen=True)
class EnsembleModel(TreeModel):
    trees: int
    max_depth: int = MAX_DEPTH

    flexibility = "trees"

    @property
    def cost(self) -> int:
        return max(self.trees * (self.max_depth + 1) // 3, 1)

    def usual(self, rows: int) -> tuple[int, ...]:
        return 1, 2, 3, 5, 10, 25, 50

    def part_of(self, ensemble: Ensemble) -> Ensemble:
        return ensemble.first(self.trees)

    @classmethod
    def fit_many(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Iterator[Fits]:
        if x.ndim > 2:
            return super().fit_many(models, x, y, tick)
        return cls.staircases(models, x, y, tick)

    @classmethod
    def fit_each(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Sequence[Fit]:
        if x.ndim > 1:
            return super().fit_each(models, x, y, tick)
        each = cls.staircases(models, x[None], y[None], tick)
        return [Staircase(fits.edges[0], fits.heights[0]) for fits in each]

    @classmethod
    @abstractmethod
    def staircases(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick
    ) -> Iterator[StepFits]:
        """`fit_many` for one x, which needs no trees."""

    @classmethod
    def predict_each(cls, fits: Sequence[Fit], x: Floats, tick: Tick = no_tick) -> Floats:
        own = [fit for fit in fits if isinstance(fit, TreeFit)]
        if not own:
            return super().predict_each(fits, x, tick)
        counts = np.array([fit.ensemble.count for fit in own])
        largest, predicted = own[counts.argmax()], np.empty((len(fits), len(x)))
        for count, estimates in enumerate(largest.ensemble.staged(largest.by_feature(x), tick), 1):
            if count in counts:
                predicted[counts == count] = answers(estimates, largest.data.classes)
        return predicted
