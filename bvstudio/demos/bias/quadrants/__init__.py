"""bias.quadrants: the four classic targets, each thrown by a real model."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product

from bvstudio.data.world import Data
from bvstudio.demos.bias.common.evidence import more_missed, more_variance
from bvstudio.demos.bias.common.experiment import Trial, check_work, run_trials
from bvstudio.demos.bias.common.limits import PlotLimits, radius_for
from bvstudio.demos.bias.common.notices import notices_of
from bvstudio.demos.bias.common.settings import universes_setting
from bvstudio.demos.bias.common.universes import Simulated, universes_timeline
from bvstudio.demos.common.settings import WorldSettings
from bvstudio.demos.core.demo import Demo, Page, Result, View
from bvstudio.demos.core.description import HELD_BACK, Description, Grid
from bvstudio.demos.core.scene_values import SceneValues
from bvstudio.demos.core.settings import inherit, layer, number
from bvstudio.demos.core.timeline import Timeline
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.engine.decomposition import darts
from bvstudio.engine.models.polynomial import MAX_DEGREE, Polynomial
from bvstudio.text import N_, num, sentences, tr, trn

# Two targets look different when a term is this many times larger in one.
VISIBLE = 1.5


@dataclass(frozen=True, kw_only=True)
class QuadrantSettings(WorldSettings):
    rich_degree: int = number(
        3, N_("Rich degree"), N_("The degree of the upper targets."), (0, MAX_DEGREE), main=True
    )
    simple_degree: int = number(
        1, N_("Simple degree"), N_("The degree of the lower targets."), (0, MAX_DEGREE), main=True
    )
    many_points: int = inherit(
        WorldSettings,
        "points",
        80,
        label=N_("Many points"),
        help=N_("The size of a sample for the targets on the left."),
        main=True,
    )
    points: int = inherit(
        WorldSettings,
        "points",
        7,
        label=N_("Few points"),
        help=N_("The size of a sample for the targets on the right."),
        main=True,
    )
    noise: float = inherit(WorldSettings, "noise", 0.45, main=True)
    universes: int = universes_setting(1000)


@dataclass(frozen=True, kw_only=True)
class QuadrantView(View):
    show_verdict: bool = layer(
        True,
        N_("Bias and variance"),
        N_("What each target is called, and its numbers."),
        answer=True,
    )
    show_aim: bool = layer(
        False, N_("Centre and spread"), N_("The bias as an arrow, and the spread as a circle.")
    )


class QuadrantValues(QuadrantSettings, QuadrantView, SceneValues): ...


@dataclass(frozen=True, kw_only=True, eq=False)
class Quadrants(Result):
    """Row by row: low bias above, low variance on the left."""

    trials: list[Trial]
    darts: list[Floats]
    radius: float
    # Whether the lower targets have clearly more bias, and those on the right more variance.
    bias_holds: bool
    variance_holds: bool

    def numbers(self) -> Mapping[str, object]:
        return {
            "degree": [trial.model.level for trial in self.trials],
            "points": [trial.universes.points for trial in self.trials],
            "bias_squared": [trial.split.bias_squared for trial in self.trials],
            "variance": [trial.split.variance for trial in self.trials],
            "total": [trial.split.total for trial in self.trials],
            "darts": self.darts,
        }


def target_name(trial: Trial) -> str:
    return trn(
        "Degree {degree} on {n} point",
        "Degree {degree} on {n} points",
        trial.universes.points,
        degree=trial.model.level,
    )


def _compute(data: Data, settings: QuadrantSettings, tick: Tick) -> Quadrants:
    few = Simulated.of(settings, settings.universes)
    check_work(few.count, 2 * (settings.many_points + settings.points))
    models = [Polynomial(size) for size in (settings.rich_degree, settings.simple_degree)]
    many = replace(few, points=settings.many_points)
    share = many.points / (many.points + few.points)
    left = run_trials(many, models, part_of(tick, 0, share), keep=few.count)
    right = run_trials(few, models, part_of(tick, share, 1), keep=few.count)
    trials = [left[0], right[0], left[1], right[1]]
    thrown = [darts(t.bundle, t.terms.mean, t.split.missed, t.split.variance) for t in trials]
    usual = PlotLimits.of(few).radius
    return Quadrants(
        trials=trials,
        darts=thrown,
        radius=max(radius_for(each, usual) for each in thrown),
        bias_holds=all(
            low.split.missed > VISIBLE * high.split.missed and more_missed(low, high)
            for low, high in product(trials[2:], trials[:2])
        ),
        variance_holds=all(
            sparse.split.variance > VISIBLE * dense.split.variance and more_variance(sparse, dense)
            for sparse, dense in product(right, left)
        ),
        notices=tuple(notices_of(trials, name_points=True)),
    )


def _describe(picture: Quadrants, view: QuadrantView) -> Description:
    def shown(value: float) -> str:
        return num(value) if view.show_verdict else HELD_BACK

    rows = [
        (target_name(trial), shown(trial.split.missed), shown(trial.split.variance))
        for trial in picture.trials
    ]
    facts = {"universes": f"{view.frame:,}"}
    for place, (name, bias_squared, variance) in enumerate(rows, 1):
        facts[f"model_{place}"] = name
        facts[f"bias_squared_{place}"] = bias_squared
        facts[f"variance_{place}"] = variance
    table = Grid(tr("Squared error"), (tr("Model"), tr("bias²"), tr("variance")), rows)
    return Description(_caption(picture, view, facts), {"targets": table}, facts=facts)


def _timeline(picture: Quadrants, view: QuadrantView) -> Timeline:
    return universes_timeline(len(picture.darts[0]))


def _caption(picture: Quadrants, view: QuadrantView, facts: dict[str, str]) -> str:
    if not view.show_verdict:
        return tr("Every dart is a real fit. Which targets show bias, and which show variance?")
    bias = (
        tr("The simple model raises bias² from {bias_squared_1} to {bias_squared_3}.", **facts)
        if picture.bias_holds
        else tr("Unlike the textbook's, the lower targets do not clearly have more bias.")
    )
    variance = (
        tr("Few points raise the variance from {variance_1} to {variance_2}.", **facts)
        if picture.variance_holds
        else tr("Unlike the textbook's, those on the right do not clearly have more variance.")
    )
    return sentences(bias, variance)


DEMO = Demo(
    settings=QuadrantSettings,
    view=QuadrantView,
    values=QuadrantValues,
    uses=("formula",),
    opens_on="formula",
    order=("rich_degree", "simple_degree", "many_points", "points", "noise"),
    compute=_compute,
    pages=(Page("", "", _describe, _timeline),),
)
