"""bias.target: one model in thousands of parallel universes, each fit a dart on a target."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.bias.common.density import Density
from bvstudio.demos.bias.common.experiment import Trial, check_work, run_trials
from bvstudio.demos.bias.common.limits import PlotLimits
from bvstudio.demos.bias.common.notices import notices_of
from bvstudio.demos.bias.common.settings import Model, is_polynomial, within_sample
from bvstudio.demos.bias.common.universes import (
    default_universes,
    load_universes,
    universes_timeline,
)
from bvstudio.demos.bias.target.picture import TargetPicture
from bvstudio.demos.bias.target.proof import PROOF_LINES
from bvstudio.demos.bias.target.settings import TargetSettings, TargetView
from bvstudio.demos.bias.target.words import describe
from bvstudio.demos.common.examples import example
from bvstudio.demos.common.sample import forget_edits
from bvstudio.demos.core.demo import Action, Changes, Demo, Result
from bvstudio.demos.core.description import Description
from bvstudio.demos.core.settings import SceneValues
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.engine.decomposition import darts
from bvstudio.text import N_, tr


@dataclass(frozen=True, kw_only=True, eq=False)
class TargetResult(Result):
    trial: Trial
    darts: Floats

    def numbers(self) -> Mapping[str, object]:
        trial, count = self.trial, self.trial.universes.count
        measured = trial.measured[trial.scored > 0]
        size = measured.max() or 1.0
        return trial.split.numbers() | {
            "measured_error": trial.measured_error(count),
            "measured_standard_error": size * np.std(measured / size) / np.sqrt(len(measured)),
            "mean_bias": trial.mean_bias,
            "median_error": trial.median_error,
            "wild_share": trial.wild_share,
            "grid": trial.universes.grid,
            "mean_fit": trial.terms.mean,
            "darts": self.darts,
        }


def _to_tradeoff(now: SceneValues, picture: TargetPicture) -> Changes:
    return {"marked": (picture.trial.model.size,), "max_degree": max(now.degree, 7), "max_depth": 8}


class Target(Demo[TargetSettings, TargetView, TargetResult, TargetPicture]):
    settings = TargetSettings
    view = TargetView
    uses = ("formula", "regression")
    opens_on = "formula"
    pages = {"target": N_("Target"), "probe": N_("At one x"), "proof": N_("Proof")}  # noqa: RUF012
    order = ("model", "degree", "neighbours", "max_depth", "constant", "penalty", "points", "noise")
    actions = (
        example(N_("Too simple"), N_("A line: the fits agree, and miss together."), degree=1),
        example(N_("About right"), N_("A cubic: near the truth, and fairly steady."), degree=3),
        example(N_("Too flexible"), N_("Right on average, but each fit is far off."), degree=6),
        example(
            N_("Tamed by a penalty"),
            N_("The flexible model with a penalty: less variance, for some bias."),
            degree=6,
            penalty=0.3,
        ),
        example(
            N_("Ignore the data"),
            N_("The same guess in every universe: no variance at all."),
            model="constant",
        ),
        example(
            N_("Wild fits"),
            N_("Random x leave gaps, and a few fits that shoot off rule the mean."),
            degree=5,
            design="random",
        ),
        Action(
            N_("Compare with other models"),
            N_("Open the trade-off on this data, with this model marked."),
            _to_tradeoff,
            demo="bias.tradeoff",
            when=lambda now: now.model != "constant",
        ),
        Action(
            N_("Fit one sample"),
            N_("Open one sample of this data in the Fit tab, with this model."),
            demo="fit.curve",
            when=is_polynomial,
        ),
    )

    def compute(self, data: Data, settings: TargetSettings, tick: Tick) -> TargetResult:
        universes = load_universes(data, settings, settings.universes)
        check_work(universes.count, universes.points)
        model, notices = within_sample(Model.of(settings), universes.points)
        model = replace(model, value=settings.constant)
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
        )
        notices += notices_of([trial])
        return TargetResult(trial=trial, darts=thrown, notices=tuple(notices))

    def prepare(self, result: TargetResult, tick: Tick) -> TargetPicture:
        limits = PlotLimits.of(result.trial.universes)
        density = Density(result.trial.bundle, limits.y_range, tick)
        return TargetPicture(result.trial, result.darts, limits, density)

    def describe(self, picture: TargetPicture, view: TargetView) -> Description:
        return describe(picture, view)

    def timeline(self, picture: TargetPicture, view: TargetView) -> Timeline:
        if view.page == "proof":
            return Timeline(
                1,
                PROOF_LINES,
                lambda line: tr("line {line} of {count}", line=line, count=PROOF_LINES),
                pace=0.5,
            )
        return universes_timeline(picture.trial.universes.count)

    def defaults_for(self, data: Data, given: Changes) -> Changes:
        return default_universes(data, given, 5000)

    def implied_changes(self, now: SceneValues, changes: Changes) -> Changes:
        further = dict(forget_edits(now, changes))
        # The proof's frames are lines, and the other pages' are universes.
        if (changes.get("page", now.page) == "proof") != (now.page == "proof"):
            further["frame"] = END
        # Moving on lets go of a picked universe, so that the newest one can stand out.
        if changes.get("frame", now.frame) != now.frame:
            further["selected"] = 0
        return further


DEMO = Target()
