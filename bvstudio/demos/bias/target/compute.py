"""The numbers of bias.target."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.bias.common.experiment import Trial, check_models, check_work, run_trials
from bvstudio.demos.bias.common.notices import notices_of
from bvstudio.demos.bias.common.universes import (
    ResampledFeatures,
    Simulated,
    load_universes,
)
from bvstudio.demos.bias.target.settings import TargetSettings
from bvstudio.demos.common.families import within_sample
from bvstudio.demos.core.demo import Result
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.engine.decomposition import darts


@dataclass(frozen=True, kw_only=True, eq=False)
class TargetResult(Result):
    trial: Trial
    darts: Floats

    def numbers(self) -> Mapping[str, object]:
        trial, count = self.trial, self.trial.universes.count
        measured = trial.measured[trial.scored > 0]
        curve = not isinstance(trial.universes, ResampledFeatures)
        size = measured.max() or 1.0
        return trial.split.numbers() | {
            "measured_error": trial.measured_error(count),
            "measured_standard_error": size * np.std(measured / size) / np.sqrt(len(measured)),
            "mean_bias": trial.mean_bias,
            "median_error": trial.median_error,
            "median_distance": None if trial.split.noise is None else trial.median_distance,
            "wild_share": trial.wild_share,
            "grid": trial.universes.grid if curve else None,
            "mean_fit": trial.terms.mean if curve else None,
            "darts": self.darts,
        }


def compute(data: Data, settings: TargetSettings, tick: Tick) -> TargetResult:
    universes = load_universes(data, settings)
    model, notices = within_sample(settings.chosen, universes.points)
    check_models(settings, universes, [model])
    check_work(universes.count, universes.points * universes.width * model.cost)
    [trial] = run_trials(
        universes, [model], part_of(tick, 0, 0.9), keep=universes.count, fresh=True
    )
    split = trial.split
    thrown = darts(
        trial.bundle,
        trial.terms.mean,
        split.bias_squared or 0.0,
        split.variance,
        part_of(tick, 0.9, 1),
        universes.truth if isinstance(universes, Simulated) and trial.wild else None,
    )
    notices += notices_of([trial])
    return TargetResult(trial=trial, darts=thrown, notices=tuple(notices))
