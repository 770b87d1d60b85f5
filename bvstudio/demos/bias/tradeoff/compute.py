"""The models and sample sizes that bias.tradeoff goes through, and what it measures at each."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bvstudio.demos.bias.common.evidence import has_bias, more_error
from bvstudio.demos.bias.common.experiment import Trial
from bvstudio.demos.bias.common.settings import Model, within_sample
from bvstudio.demos.bias.common.universes import Resampled, Simulated
from bvstudio.demos.bias.tradeoff.settings import TradeoffSettings
from bvstudio.demos.core.demo import Result
from bvstudio.engine.basics import Floats
from bvstudio.notices import UserError
from bvstudio.text import exact, tr

SIZES = (
    2,
    3,
    5,
    7,
    *(lead * power for power in (1, 10, 100, 1000) for lead in (10, 15, 20, 30, 50, 70)),
)
MOST_VALUES = 16
# A change smaller than this share of the least total error is too small to remark on, however sure.
NOTABLE = 0.05


@dataclass(frozen=True)
class SweepPoint:
    """One place along a sweep. `value` is its degree, k, depth, λ or N."""

    value: float
    model: Model
    points: int


def stops_of(settings: TradeoffSettings, universes: Simulated | Resampled) -> list[SweepPoint]:
    model, points = Model.of(settings), universes.points
    if settings.sweep == "points":
        rows = points if isinstance(universes, Resampled) else settings.max_points
        most = min(settings.max_points, rows)
        # Fewer points than this leave the model no freedom, and its fits say nothing of a trend.
        least = {"polynomial": model.size + 3, "neighbours": model.size}.get(model.kind, 3)
        least = max(least if least < most else most // 2, 1)
        sizes = sorted({least, most, *(n for n in SIZES if 1.2 * least < n < most / 1.2)})
        return [SweepPoint(n, within_sample(model, n)[0], n) for n in sizes]
    if settings.sweep == "penalty":
        if model.kind != "polynomial":
            raise UserError(tr("Only polynomials have a penalty to vary."), "sweep")
        raw = isinstance(universes, Resampled) and model.scale == "none"
        powers = np.arange(-2.0, 13) if raw else np.arange(-4, math.log10(points) + 2.01, 0.5)
        penalties = [0.0, *(float(f"{10**power:.0e}") for power in powers)]
        return [
            SweepPoint(penalty, replace(model, penalty=penalty), points) for penalty in penalties
        ]
    if model.kind == "neighbours":
        every = np.arange(1, points + 1)
        spaced = every if points <= MOST_VALUES else np.geomspace(1, points, MOST_VALUES)
        sizes = sorted({round(k) for k in spaced.tolist()})
    else:
        sizes = list(range(1 + (model.size if model.kind == "tree" else settings.max_degree)))
    return [SweepPoint(size, replace(model, size=size), points) for size in sizes]


@dataclass(frozen=True, kw_only=True, eq=False)
class TradeoffResult(Result):
    """A trial for each of `values`."""

    sweep: str
    values: list[float]
    trials: list[Trial]

    @cached_property
    def missed(self) -> Floats:
        """bias², or on a table bias² + noise."""
        return np.array([trial.split.missed for trial in self.trials])

    @cached_property
    def variance(self) -> Floats:
        return np.array([trial.split.variance for trial in self.trials])

    @cached_property
    def total(self) -> Floats:
        return np.array([trial.split.total for trial in self.trials])

    @cached_property
    def train_error(self) -> Floats:
        return np.array([trial.universes.tidy(trial.train_error, 2) for trial in self.trials])

    @property
    def noise(self) -> float | None:
        return self.trials[0].split.noise

    @property
    def kind(self) -> str:
        """What the axis counts: penalty, points, or else the kind of model."""
        return self.trials[0].model.kind if self.sweep == "degree" else self.sweep

    @cached_property
    def by_flexibility(self) -> list[int]:
        """The indices from the simplest model to the richest. A large k or λ is simple."""
        order = list(range(len(self.values)))
        return order[::-1] if self.kind in ("neighbours", "penalty") else order

    @cached_property
    def tied(self) -> list[int]:
        """The indices with the least error, the simplest first."""
        return [i for i in self.by_flexibility if self.total[i] <= self.total.min() * (1 + 1e-9)]

    @property
    def best(self) -> int:
        return self.tied[0]

    def notably_worse(self, index: int) -> bool:
        return bool(self.total[index] > (1 + NOTABLE) * self.total[self.best])

    @cached_property
    def _clearly_worse(self) -> list[bool]:
        best, tries = self.trials[self.best], len(self.trials) - 1
        return [
            self.notably_worse(index) and more_error(trial, best, tries)
            for index, trial in enumerate(self.trials)
        ]

    def clearly_worse(self, index: int) -> bool:
        """By enough to matter, and by more than chance."""
        return self._clearly_worse[index]

    def biased(self, index: int) -> bool:
        """Whether bias² is beyond chance. Only for a formula."""
        return has_bias(self.trials[index].split, self.trials[index].universes.count)

    def nearest(self, value: float) -> int:
        return int(np.abs(np.array(self.values) - np.clip(value, 0, self.values[-1])).argmin())

    def name(self, index: int) -> str:
        if self.sweep == "points":
            return f"N = {self.values[index]:,}"
        if self.sweep == "penalty":
            return f"λ = {exact(self.values[index])}"
        return self.trials[index].model.name

    def place(self, index: int) -> str:
        """A value along the axis, for the middle of a sentence."""
        value = exact(self.values[index])
        if self.kind == "polynomial":
            return tr("degree {value}", value=value)
        if self.kind == "tree":
            return tr("depth {value}", value=value)
        return f"k = {value}" if self.kind == "neighbours" else self.name(index)

    @property
    def missed_name(self) -> str:
        return tr("bias² + noise") if self.noise is None else tr("bias²")

    def numbers(self) -> Mapping[str, object]:
        return {
            "values": self.values,
            "bias_squared": None if self.noise is None else self.missed,
            "variance": self.variance,
            "noise_variance": self.noise,
            "bias_squared_plus_noise": self.missed + (self.noise or 0.0),
            "total": self.total,
            "train_error": self.train_error,
            "best": self.values[self.best],
        }
