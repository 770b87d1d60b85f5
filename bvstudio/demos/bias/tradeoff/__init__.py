"""bias.tradeoff: bias², variance and their sum as the model, the penalty or the sample changes."""

from bvstudio.data.table import Table
from bvstudio.data.world import Data
from bvstudio.demos.bias.common.defaults import experiment_changes, experiment_defaults
from bvstudio.demos.bias.common.settings import has_truth
from bvstudio.demos.bias.tradeoff.compute import compute
from bvstudio.demos.bias.tradeoff.picture import TradeoffPicture, prepare
from bvstudio.demos.bias.tradeoff.settings import UNIVERSES as UNIVERSES
from bvstudio.demos.bias.tradeoff.settings import (
    TradeoffSettings,
    TradeoffValues,
    TradeoffView,
)
from bvstudio.demos.bias.tradeoff.words import describe
from bvstudio.demos.common.families import MODEL_CONTROLS
from bvstudio.demos.common.sample import forget_edits as forget_edits
from bvstudio.demos.common.sweep import sweep_changes
from bvstudio.demos.core.demo import Action, Demo, Page, example
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.engine.models.model import Model
from bvstudio.text import N_, tr


def _to_target(now: TradeoffValues, picture: TradeoffPicture) -> Changes:
    points = picture.result.trials[picture.marked(now)].universes.points
    return {"points": points} if has_truth(now) and now.sweep == "points" else {}


def _applies(now: TradeoffValues, name: str) -> bool:
    """What is swept needs no control, unless it also says where the sweep ends."""
    return now.sweep != "degree" or name != now.chosen.flexibility or name == "max_depth"


def _showing(model: Model, given: Changes) -> Changes:
    usual = TradeoffSettings()
    # For a forest the depth is no end of a sweep, and must stay as it is.
    deepest = usual.max_depth if model.flexibility == "max_depth" else 0
    return {
        "marked": (model.level,),
        "max_degree": max(given["degree"], usual.max_degree),
        "max_depth": max(given["max_depth"], deepest),
    }


def _timeline(picture: TradeoffPicture, view: TradeoffView) -> Timeline:
    count = len(picture.result.sweep.values)
    return Timeline(
        0,
        count,
        lambda frame: picture.result.name(frame) if frame < count else tr("The whole curve"),
        pace=1.0,
    )


def _defaults_for(data: Data, given: Changes) -> Changes:
    suited = experiment_defaults(TradeoffSettings(), data, given)
    if isinstance(data, Table) and data.rows < 40:
        # Resamples of so few rows cannot carry high degrees.
        suited["max_degree"] = max(data.rows // 6, 3)
    return suited


def _implied_changes(now: TradeoffValues, changes: Changes) -> Changes:
    further = sweep_changes(now, changes)
    further |= experiment_changes(TradeoffSettings(), now, {**further, **changes})
    if now.changed(changes, "sweep", "model"):
        further |= {"marked": (), "compare": (), "frame": END}
    return further | ({"ranges": ()} if now.changed(changes, "log_errors") else {})


ACTIONS: tuple[Action[TradeoffValues, TradeoffPicture], ...] = (
    example(N_("The U"), N_("Polynomials from too simple to too flexible.")),
    example(N_("Penalty"), N_("A penalty trades variance for bias."), sweep="penalty", marked=(0,)),
    example(
        N_("More data, flexible model"),
        N_("The learning curve where variance is the trouble."),
        sweep="points",
        degree=6,
    ),
    example(
        N_("More data, simple model"),
        N_("The learning curve where bias is the trouble."),
        sweep="points",
        degree=1,
    ),
    example(
        N_("Nearest neighbours"),
        N_("The same trade-off as k grows."),
        model="neighbours",
        points=40,
        noise=0.6,
    ),
    example(
        N_("Regression tree"),
        N_("The same trade-off as a tree deepens."),
        model="tree",
        points=60,
        noise=0.6,
        max_depth=10,
    ),
    example(
        N_("Bagging"),
        N_("More trees only lower the variance, so there is no U."),
        model="forest",
        points=40,
        noise=0.5,
        max_depth=12,
        universes=200,
    ),
    example(
        N_("Boosting"),
        N_("More stumps lower the bias, and slowly raise the variance."),
        model="boosting",
        points=40,
        noise=0.5,
        max_depth=1,
        shrinkage=0.6,
        universes=200,
    ),
    example(
        N_("Double descent"),
        N_("Past as many terms as points, the error of the least-norm fit falls again."),
        model="least_norm",
        points=15,
        noise=0.3,
        universes=1000,
        marked=(120,),
    ),
    example(
        N_("The lecture's creatures"),
        N_("Degrees 1, 3 and 5, side by side, in many worlds of creatures."),
        data="evolution",
        page="bundles",
    ),
    example(
        N_("Lasso on twenty features"),
        N_("Only three features matter, so the lasso removes variance at little cost."),
        data="sparse",
        sweep="penalty",
        penalty_kind="lasso",
        degree=1,
        points=60,
        universes=100,
    ),
    Action(
        N_("Throw this model's darts"),
        N_("Open the marked model on the target."),
        _to_target,
        demo="bias.target",
        when=lambda now: now.page == "curve",
    ),
    Action(
        N_("Choose without the truth"),
        N_("With one sample and no truth, cross-validation estimates this curve."),
        lambda now, picture: {"features": now.features},
        demo="validation.folds",
    ),
)

DEMO = Demo(
    settings=TradeoffSettings,
    view=TradeoffView,
    values=TradeoffValues,
    uses=("formula", "regression"),
    opens_on="formula",
    order=(
        "sweep",
        *MODEL_CONTROLS,
        "max_degree",
        "max_points",
        "points",
        "noise",
    ),
    actions=ACTIONS,
    applies=_applies,
    compute=compute,
    prepare=prepare,
    model_shown=lambda now, picture: picture.result.sweep.models[picture.marked(now)],
    showing=_showing,
    defaults_for=_defaults_for,
    implied_changes=_implied_changes,
    pages=(
        Page("curve", N_("Error curve"), describe, _timeline),
        Page("bundles", N_("Three models"), describe),
    ),
)
