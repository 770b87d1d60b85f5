"""fit.features: a hidden factor, a curve for each group, further features and the penalty."""

from bvstudio.data.world import Data, World
from bvstudio.demos.common.sample import default_columns, forget_edits
from bvstudio.demos.core.demo import EXAMPLES, Action, Demo, Page
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.demos.fit.common.settings import NEXT, RESTORE
from bvstudio.demos.fit.features.compute import compute_features
from bvstudio.demos.fit.features.picture import FeaturesPicture, prepare_features
from bvstudio.demos.fit.features.settings import (
    CURVES,
    GREY,
    FeaturesSettings,
    FeaturesValues,
    FeaturesView,
)
from bvstudio.demos.fit.features.words import describe_features
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.text import N_, tr

STAGES = (N_("A grey cloud"), N_("Coloured by group"), N_("A curve for each group"))
EVERYTHING = {"degree": 2, "features": ("hp", "height", "weight"), "feature_degree": 2}


def _next_group(now: FeaturesValues, picture: FeaturesPicture) -> Changes:
    picked = picture.group_of(now.picked)
    levels = (*picture.result.rows.levels, "")
    return {"picked": levels[0 if picked is None else picked + 1], "frame": END}


def _next_column(now: FeaturesValues, picture: FeaturesPicture) -> Changes:
    place = picture.trends.index(picture.trend(now.against)) + 1
    return {"against": picture.trends[place % len(picture.trends)].column.name}


def _timeline(picture: FeaturesPicture, view: FeaturesView) -> Timeline | None:
    if not picture.result.settings.group:
        return None
    return Timeline(GREY, CURVES, lambda frame: tr(STAGES[frame]), pace=0.5)


def _defaults_for(data: Data, given: Changes) -> Changes:
    group = {"group": "species"} if isinstance(data, World) and data.name == "evolution" else {}
    return {**default_columns(data, given), **group}


def _implied_changes(now: FeaturesValues, changes: Changes) -> Changes:
    follows = dict(forget_edits(now, changes))
    if "x" in changes or "y" in changes:
        taken = changes.get("x", now.x), changes.get("y", now.y)
        follows["features"] = tuple(name for name in now.features if name not in taken)
    if now.changed(changes, "group"):
        follows["picked"] = ""
    if "against" in changes or "metric" in changes:
        follows["ranges"] = ()
    return follows


ACTIONS: tuple[Action[FeaturesValues, FeaturesPicture], ...] = (
    Action(
        N_("Pick the next group"),
        N_("Light up one group's term. Clicking one of its points does the same."),
        _next_group,
        when=lambda now: now.page == "groups" and bool(now.group),
    ),
    Action(
        N_("Next column"),
        N_("Plot the residuals against the next column."),
        _next_column,
        when=lambda now: now.page == "residuals",
    ),
    RESTORE,
    Action(
        N_("Find the hidden factor"),
        N_("The residuals of one curve show what it lacks."),
        {"group": "", "page": "residuals"},
        data="evolution",
        heading=EXAMPLES,
    ),
    Action(
        N_("Everything in"),
        N_("Every feature and its square: training error falls and test error explodes."),
        EVERYTHING,
        data="evolution",
        heading=EXAMPLES,
    ),
    Action(
        N_("Tame it with λ"),
        N_("The same model with a penalty does best of all."),
        EVERYTHING | {"penalty": 0.1, "page": "penalty"},
        data="evolution",
        heading=EXAMPLES,
    ),
    Action(
        N_("Cross-validation"),
        N_("See how to choose a model without the test points, on x and y alone."),
        demo="validation.folds",
        heading=NEXT,
        when=lambda now: now.page == "penalty",
    ),
)

DEMO = Demo(
    settings=FeaturesSettings,
    view=FeaturesView,
    values=FeaturesValues,
    uses=("regression",),
    opens_on="evolution",
    order=("group", "degree", "features", "feature_degree", "penalty"),
    actions=ACTIONS,
    model_shown=lambda now, picture: Polynomial(now.degree, now.penalty, now.scale),
    compute=compute_features,
    prepare=prepare_features,
    defaults_for=_defaults_for,
    implied_changes=_implied_changes,
    pages=(
        Page("groups", N_("Groups"), describe_features, _timeline),
        Page("residuals", N_("Residuals"), describe_features),
        Page("predictions", N_("Predictions"), describe_features),
        Page("penalty", N_("Penalty"), describe_features),
    ),
)
