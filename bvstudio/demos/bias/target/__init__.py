"""bias.target: one model in thousands of parallel universes, each fit a dart on a target."""

from bvstudio.data.world import Data
from bvstudio.demos.bias.common.defaults import experiment_changes, experiment_defaults
from bvstudio.demos.bias.common.density import Density
from bvstudio.demos.bias.common.limits import PlotLimits
from bvstudio.demos.bias.common.settings import one_input
from bvstudio.demos.bias.common.universes import (
    universes_timeline,
)
from bvstudio.demos.bias.target.compute import TargetResult, compute
from bvstudio.demos.bias.target.picture import TargetPicture
from bvstudio.demos.bias.target.proof import PROOF_LINES
from bvstudio.demos.bias.target.settings import TargetSettings, TargetValues, TargetView
from bvstudio.demos.bias.target.words import describe
from bvstudio.demos.common.families import FAMILIES, FAMILY, MODEL_CONTROLS
from bvstudio.demos.common.sample import forget_edits as forget_edits
from bvstudio.demos.core.demo import Action, Demo, Page, example
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.engine.basics import Tick
from bvstudio.text import N_, tr


def _learns(now: TargetValues) -> bool:
    return FAMILY[now.model] in FAMILIES


def _prepare(result: TargetResult, tick: Tick) -> TargetPicture:
    limits = PlotLimits.of(result.trial.universes)
    density = None if limits.features else Density(result.trial.bundle, limits.y_range, tick)
    return TargetPicture(result.trial, result.darts, limits, density)


def _proof_lines(picture: TargetPicture, view: TargetView) -> Timeline:
    def label(line: int) -> str:
        return tr("line {line} of {count}", line=line, count=PROOF_LINES)

    return Timeline(1, PROOF_LINES, label, pace=0.5)


def _timeline(picture: TargetPicture, view: TargetView) -> Timeline:
    return universes_timeline(picture.trial.universes.count)


def _defaults_for(data: Data, given: Changes) -> Changes:
    return experiment_defaults(TargetSettings(), data, given)


def _implied_changes(now: TargetValues, changes: Changes) -> Changes:
    further = experiment_changes(TargetSettings(), now, changes)
    # The proof's frames are lines, and the other pages' are universes.
    if (changes.get("page", now.page) == "proof") != (now.page == "proof"):
        further["frame"] = END
    # Moving on lets go of a picked universe, so that the newest one can stand out.
    if now.changed(changes, "frame"):
        further["selected"] = 0
    return further


TWO_POINTS: Changes = {
    "truth": "sin(pi*x)",
    "noise": 0.0,
    "points": 2,
    "design": "random",
    "universes": 100_000,
}
TREES: Changes = {"points": 40, "noise": 0.5, "universes": 500}
STUMPS: Changes = {**TREES, "points": 120, "universes": 300}
ACTIONS: tuple[Action[TargetValues, TargetPicture], ...] = (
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
        page="errors",
    ),
    example(
        N_("The lecture's creatures"),
        N_("A line in 5,000 worlds of creatures. Then try degrees 3 and 5."),
        data="evolution",
    ),
    example(
        N_("Two points, a constant"),
        N_("With only two points, the constant has less error than the line."),
        degree=0,
        **TWO_POINTS,
    ),
    example(
        N_("Two points, a line"),
        N_("Less bias than the constant, and far more variance, even with no noise."),
        degree=1,
        rescale=True,
        **TWO_POINTS,
    ),
    example(
        N_("A deep tree"),
        N_("It follows the noise: little bias, and much variance."),
        model="tree",
        max_depth=12,
        **TREES,
    ),
    example(
        N_("Deep trees, bagged"),
        N_("Averaging such trees cuts the variance, and leaves the bias."),
        model="forest",
        max_depth=12,
        trees=25,
        **TREES,
    ),
    example(
        N_("A stump"),
        N_("A tree with one cut: much bias, and little variance."),
        model="tree",
        max_depth=1,
        **STUMPS,
    ),
    example(
        N_("Stumps, boosted"),
        N_("Each stump fits what the others miss, which cuts the bias."),
        model="boosting",
        max_depth=1,
        trees=30,
        shrinkage=0.3,
        **STUMPS,
    ),
    example(
        N_("Twenty features"),
        N_("With several features there is no curve: each row's predictions are shown."),
        data="sparse",
    ),
    Action(
        N_("Compare with other models"),
        N_("Open the trade-off on this data, with this model marked."),
        demo="bias.tradeoff",
        when=_learns,
    ),
    Action(
        N_("Fit one sample"),
        N_("Open one sample of this data in the Fit tab, with this model."),
        demo="fit.curve",
        when=lambda now: _learns(now) and one_input(now),
    ),
)

DEMO = Demo(
    settings=TargetSettings,
    view=TargetView,
    values=TargetValues,
    uses=("formula", "regression"),
    opens_on="formula",
    order=(*MODEL_CONTROLS, "constant", "penalty", "points", "noise"),
    actions=ACTIONS,
    model_shown=lambda now, picture: picture.trial.model,
    compute=compute,
    prepare=_prepare,
    defaults_for=_defaults_for,
    implied_changes=_implied_changes,
    pages=(
        Page("target", N_("Target"), describe, _timeline),
        Page("probe", N_("At one x"), describe, _timeline, one_input),
        Page("errors", N_("Each fit's error"), describe, _timeline),
        Page("proof", N_("Proof"), describe, _proof_lines, one_input),
    ),
)
