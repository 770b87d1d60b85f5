"""The models and sample sizes that bias.tradeoff goes through, and what it measures at each."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.bias.common.evidence import has_bias, more_error
from bvstudio.demos.bias.common.experiment import Trial, check_models, check_work, run_trials
from bvstudio.demos.bias.common.limits import SINGLE_CURVES
from bvstudio.demos.bias.common.notices import notices_of
from bvstudio.demos.bias.common.universes import Resampled, Simulated, load_universes
from bvstudio.demos.bias.tradeoff.settings import TradeoffSettings
from bvstudio.demos.common.families import model_name
from bvstudio.demos.common.sweep import phrase
from bvstudio.demos.core.demo import Result
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.engine.selection.sweep import Sweep
from bvstudio.text import tr

SIZES = (
    2,
    3,
    5,
    7,
    *(lead * power for power in (1, 10, 100, 1000) for lead in (10, 15, 20, 30, 50, 70)),
)
# A change smaller than this share of the least total error is too small to remark on, however sure.
NOTABLE = 0.05


def _sweep(settings: TradeoffSettings, universes: Simulated | Resampled) -> Sweep:
    model, points, on_table = settings.chosen, universes.points, isinstance(universes, Resampled)
    if settings.sweep == "points":
        most = min(settings.max_points, points if on_table else settings.max_points)
        # Each further input takes a row more.
        least = model.least_rows + universes.inputs - 1
        least = max(least if least < most else most // 2, 1)
        sizes = sorted({least, most, *(n for n in SIZES if 1.2 * least < n < most / 1.2)})
        if model.peaks and least < model.level < most:
            sizes = sorted({*sizes, int(model.level)})
        return Sweep("points", tuple(sizes), tuple(map(model.within, sizes)))
    raw, highest = on_table and settings.scale == "none", settings.highest
    powers = np.arange(-2.0, 13) if raw else np.arange(-4, math.log10(points) + 2.01, 0.5)
    penalties = [0.0, *(float(f"{10**power:.0e}") for power in powers)]
    return settings.swept(model.usual(points) if highest is None else range(highest + 1), penalties)


@dataclass(frozen=True, kw_only=True, eq=False)
class TradeoffResult(Result):
    """A trial for each model of the sweep."""

    sweep: Sweep
    trials: list[Trial]
    best: int
    tie: bool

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
    def median(self) -> Floats:
        """The middle fit's squared distance from the truth, or its error on the rows left out."""
        return np.array([trial.median_distance for trial in self.trials])

    @property
    def averaging(self) -> bool:
        """Whether the sweep only averages more fits, so that no model is richer than another."""
        return self.sweep.by_flexibility and self.sweep.models[0].averages

    @property
    def by_median(self) -> bool:
        """Round a peak the mean does not settle, so the models are judged by their medians."""
        return self.sweep.models[0].peaks

    @cached_property
    def train_error(self) -> Floats:
        return np.array([trial.universes.tidy(trial.train_error, 2) for trial in self.trials])

    @property
    def noise(self) -> float | None:
        return self.trials[0].split.noise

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

    def name(self, index: int) -> str:
        return (
            model_name(self.trials[index].model) if self.sweep.by_flexibility else self.place(index)
        )

    def place(self, index: int) -> str:
        return phrase(self.sweep, index)

    @property
    def missed_name(self) -> str:
        return tr("bias² + noise") if self.noise is None else tr("bias²")

    def numbers(self) -> Mapping[str, object]:
        return {
            "values": self.sweep.values,
            "bias_squared": None if self.noise is None else self.missed,
            "variance": self.variance,
            "noise_variance": self.noise,
            "bias_squared_plus_noise": self.missed + (self.noise or 0.0),
            "total": self.total,
            "median_error": self.median + (self.noise or 0.0),
            "median_distance": None if self.noise is None else self.median,
            "train_error": self.train_error,
            "best": self.sweep.values[self.best],
        }


def compute(data: Data, settings: TradeoffSettings, tick: Tick) -> TradeoffResult:
    universes = load_universes(data, settings)
    sweep, by_points = _sweep(settings, universes), settings.sweep == "points"
    runs = [(universes.points, sweep.models)]
    if by_points:
        runs = [(int(n), (model,)) for n, model in zip(sweep.values, sweep.models, strict=True)]
    # However small the sample, every row of a table is scored.
    scored = len(universes.x) if isinstance(universes, Resampled) else 0
    done = np.cumsum([0, *(sum(m.cost for m in models) * max(n, scored) for n, models in runs)])
    check_models(settings, universes, sweep.models)
    check_work(universes.count, int(done[-1]) * universes.width)
    trials = []
    for (points, models), shares in zip(runs, pairwise(done / done[-1]), strict=True):
        sized = replace(universes, points=points)
        trials += run_trials(sized, models, part_of(tick, *shares), keep=SINGLE_CURVES, train=True)
    by_median = settings.chosen.peaks
    errors = [trial.median_distance if by_median else trial.split.total for trial in trials]
    best, tie = sweep.best(np.array(errors))
    notices = tuple(notices_of(trials, name_points=by_points, means_shown=not by_median))
    return TradeoffResult(
        sweep=sweep, trials=trials, best=int(best), tie=bool(tie), notices=notices
    )
