"""fit.features: a hidden factor, a curve for each group, further features and the penalty."""

from bvstudio.data.world import Data, World
from bvstudio.demos.common.sample import default_columns, forget_edits
from bvstudio.demos.core.demo import EXAMPLES, Action, Demo, Page, table_of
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
from bvstudio.demos.fit.features.weight_words import (
    describe_paths,
    describe_weights,
    describe_zeros,
    picked_weight,
)
from bvstudio.demos.fit.features.words import describe_features
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.text import N_, tr

OPENS_ON = "evolution"
STAGES = (N_("A grey cloud"), N_("Coloured by group"), N_("A curve for each group"))
EVERYTHING = {"degree": 2, "features": ("hp", "height", "weight"), "feature_degree": 2}
LASSO = {"penalty_kind": "lasso", "penalty": 40.0, "seed": 2}


def _next_group(now: FeaturesValues, picture: FeaturesPicture) -> Changes:
    picked = picture.group_of(now.picked)
    levels = (*picture.result.rows.levels, "")
    return {"picked": levels[0 if picked is None else picked + 1], "frame": END}


def _next_column(now: FeaturesValues, picture: FeaturesPicture) -> Changes:
    place = picture.trends.index(picture.trend(now.against)) + 1
    return {"against": picture.trends[place % len(picture.trends)].column.name}


def _next_weight(now: FeaturesValues, picture: FeaturesPicture) -> Changes:
    """On the Zeros page the second of the pair moves on."""
    names = picture.result.names
    if now.page != "zeros" or picture.pair is None:
        return {"weight": names[(picked_weight(picture, now) + 1) % len(names)]}
    first, second = picture.pair.places
    others = [at for at in picture.result.model.slopes.tolist() if at != first]
    return {"pair": (names[first], names[others[(others.index(second) + 1) % len(others)]])}


def _as_features(now: FeaturesValues) -> Changes:
    """The same functions for a demo with no groups or powers of features, which take products."""
    table = table_of(now.data)
    numbers = [name for name in now.features if table and name in table.names("number")]
    products = [[name] * k for name in numbers for k in range(2, now.feature_degree + 1)]
    products += [[*[now.x] * k, now.group] for k in range(now.degree + 1) if now.group]
    known = [sorted(map(str.strip, name.split("*"))) for name in now.features]
    further = ("*".join(product) for product in products if sorted(product) not in known)
    return {"features": (*now.features, *further)}


def _timeline(picture: FeaturesPicture, view: FeaturesView) -> Timeline | None:
    if not picture.result.settings.group:
        return None
    return Timeline(GREY, CURVES, lambda frame: tr(STAGES[frame]), pace=0.5)


def _has_two_weights(settings: FeaturesSettings) -> bool:
    return bool(settings.features or settings.group) or settings.degree > 1


def _defaults_for(data: Data, given: Changes) -> Changes:
    group = {"group": "species"} if isinstance(data, World) and data.name == OPENS_ON else {}
    return {**default_columns(data, given), **group}


def _implied_changes(now: FeaturesValues, changes: Changes) -> Changes:
    follows = dict(forget_edits(now, changes))
    if "x" in changes or "y" in changes:
        x, y = changes.get("x", now.x), changes.get("y", now.y)
        follows["features"] = tuple(
            name
            for name in now.features
            if name != x and y not in (name, *map(str.strip, name.split("*")))
        )
    if now.changed(changes, "group"):
        follows["picked"] = ""
    if changes.keys() & {"against", "metric", "pair"}:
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
    Action(
        N_("Next weight"),
        N_("Look at the next weight. Clicking one in the table does the same."),
        _next_weight,
        when=lambda now: now.page in ("weights", "zeros"),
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
        N_("The lasso finds the few"),
        N_("Of twenty features only x1, x6 and x12 matter, and the lasso keeps those."),
        LASSO | {"page": "paths"},
        data="sparse",
        heading=EXAMPLES,
    ),
    Action(
        N_("Why it gives zeros"),
        N_("The diamond has corners, and the disc has none."),
        LASSO | {"page": "zeros", "penalty": 90.0, "pair": ("x6", "x7")},
        data="sparse",
        heading=EXAMPLES,
    ),
    Action(
        N_("Cross-validation"),
        N_("Choose the penalty without looking at the test points."),
        demo="validation.folds",
        heading=NEXT,
        when=lambda now: now.page in ("weights", "penalty", "paths"),
    ),
)

DEMO = Demo(
    settings=FeaturesSettings,
    view=FeaturesView,
    values=FeaturesValues,
    uses=("regression",),
    opens_on=OPENS_ON,
    order=("group", "degree", "features", "feature_degree", "penalty", "penalty_kind"),
    actions=ACTIONS,
    model_shown=lambda now, picture: Polynomial(
        now.degree, now.penalty, now.scale, now.penalty_kind
    ),
    carries=_as_features,
    compute=compute_features,
    prepare=prepare_features,
    defaults_for=_defaults_for,
    implied_changes=_implied_changes,
    pages=(
        Page("groups", N_("Groups"), describe_features, _timeline),
        Page("residuals", N_("Residuals"), describe_features),
        Page("predictions", N_("Predictions"), describe_features),
        Page("weights", N_("Weights"), describe_weights),
        Page("penalty", N_("Penalty"), describe_features),
        Page("paths", N_("Paths"), describe_paths),
        Page("zeros", N_("Zeros"), describe_zeros, when=_has_two_weights),
    ),
)
