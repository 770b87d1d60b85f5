"""bias.estimators: bias and variance of the simplest estimates, a sample's mean and its spread."""

from dataclasses import replace

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.bias.common.experiment import check_work
from bvstudio.demos.bias.common.universes import universes_timeline
from bvstudio.demos.bias.estimators.bootstrap import describe_bootstrap
from bvstudio.demos.bias.estimators.picture import FEW, Estimates, Resamples, SampleStatistics
from bvstudio.demos.bias.estimators.settings import (
    EstimatorSettings,
    EstimatorValues,
    EstimatorView,
)
from bvstudio.demos.bias.estimators.words import describe
from bvstudio.demos.core.demo import Demo, Page
from bvstudio.demos.core.timeline import Timeline
from bvstudio.engine.basics import Tick, part_of, stream
from bvstudio.engine.estimators import DISTRIBUTIONS, bootstrap, estimate
from bvstudio.text import N_, tr


def _compute(data: Data, settings: EstimatorSettings, tick: Tick) -> Estimates:
    distribution, count = DISTRIBUTIONS[settings.distribution], settings.universes
    check_work(count, settings.points + settings.other_points)
    sizes = np.cumsum([settings.points, settings.other_points, settings.sample_points])
    share, drawn, _ = sizes / sizes[-1]
    first, other = (
        SampleStatistics(
            points,
            *estimate(distribution, stream(settings.seed, use), count, points, limits, FEW),
        )
        for use, points, limits in (
            ("samples", settings.points, part_of(tick, 0, share)),
            ("other samples", settings.other_points, part_of(tick, share, drawn)),
        )
    )
    draws = distribution.draw(stream(settings.seed, "draws"), (count,))
    running = draws.cumsum() / np.arange(1, count + 1)
    sample = np.sort(distribution.draw(stream(settings.seed, "sample"), (settings.sample_points,)))
    picked = bootstrap(
        sample, stream(settings.seed, "resamples"), count, part_of(tick, drawn, 1), FEW
    )
    return Estimates(
        name=settings.distribution,
        draws=draws,
        running=running,
        samples=(first, other),
        resamples=Resamples(sample, *picked),
    )


def _timeline(picture: Estimates, view: EstimatorView) -> Timeline:
    return universes_timeline(len(picture.draws))


def _resamples_timeline(picture: Estimates, view: EstimatorView) -> Timeline:
    def label(frame: int) -> str:
        return tr("{frame:,} of {count:,} resamples", frame=frame, count=len(picture.draws))

    return replace(_timeline(picture, view), label=label)


DEMO = Demo(
    settings=EstimatorSettings,
    view=EstimatorView,
    values=EstimatorValues,
    order=("distribution", "points", "other_points", "sample_points", "corrected", "universes"),
    compute=_compute,
    pages=(
        Page("means", N_("Sample mean"), describe, _timeline),
        Page("spread", N_("Sample variance"), describe, _timeline),
        Page("average", N_("Expectation and average"), describe, _timeline),
        Page("bootstrap", N_("Bootstrap"), describe_bootstrap, _resamples_timeline),
    ),
)
