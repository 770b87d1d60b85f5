"""fit.features: a hidden factor, a curve for each group, further features and the penalty."""

from typing import ClassVar

from bvstudio.data.world import Data, World
from bvstudio.demos.common.sample import default_columns, forget_edits
from bvstudio.demos.core.demo import Action, Changes, Demo
from bvstudio.demos.core.description import Description
from bvstudio.demos.core.settings import SceneValues
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.demos.fit.common.settings import EXAMPLES, NEXT, RESTORE
from bvstudio.demos.fit.features.compute import FeaturesResult, compute_features
from bvstudio.demos.fit.features.picture import FeaturesPicture, prepare_features
from bvstudio.demos.fit.features.settings import CURVES, GREY, FeaturesSettings, FeaturesView
from bvstudio.demos.fit.features.words import describe_features
from bvstudio.engine.basics import Tick
from bvstudio.text import N_, tr

STAGES = (N_("A grey cloud"), N_("Coloured by group"), N_("A curve for each group"))
EVERYTHING = {"degree": 2, "features": ("hp", "height", "weight"), "feature_degree": 2}


def _next_group(now: SceneValues, picture: FeaturesPicture) -> Changes:
    picked = picture.group_of(now.picked)
    levels = (*picture.result.rows.levels, "")
    return {"picked": levels[0 if picked is None else picked + 1], "frame": END}


def _next_column(now: SceneValues, picture: FeaturesPicture) -> Changes:
    place = picture.trends.index(picture.trend(now.against)) + 1
    return {"against": picture.trends[place % len(picture.trends)].column.name}


class Features(Demo[FeaturesSettings, FeaturesView, FeaturesResult, FeaturesPicture]):
    settings, view = FeaturesSettings, FeaturesView
    uses = ("regression",)
    opens_on = "evolution"
    pages: ClassVar = {
        "groups": N_("Groups"),
        "residuals": N_("Residuals"),
        "predictions": N_("Predictions"),
        "penalty": N_("Penalty"),
    }
    order = ("group", "degree", "features", "feature_degree", "penalty")
    actions = (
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

    def compute(self, data: Data, settings: FeaturesSettings, tick: Tick) -> FeaturesResult:
        return compute_features(data, settings, tick)

    def prepare(self, result: FeaturesResult, tick: Tick) -> FeaturesPicture:
        return prepare_features(result, tick)

    def describe(self, picture: FeaturesPicture, view: FeaturesView) -> Description:
        return describe_features(picture, view)

    def timeline(self, picture: FeaturesPicture, view: FeaturesView) -> Timeline | None:
        if view.page != "groups" or not picture.result.settings.group:
            return None
        return Timeline(GREY, CURVES, lambda frame: tr(STAGES[frame]), pace=0.5)

    def defaults_for(self, data: Data, given: Changes) -> Changes:
        group = {"group": "species"} if isinstance(data, World) else {}
        return {**super().defaults_for(data, given), **default_columns(data, given), **group}

    def implied_changes(self, now: SceneValues, changes: Changes) -> Changes:
        follows = dict(forget_edits(now, changes))
        if "x" in changes or "y" in changes:
            taken = changes.get("x", now.x), changes.get("y", now.y)
            follows["features"] = tuple(name for name in now.features if name not in taken)
        if changes.get("group", now.group) != now.group:
            follows["picked"] = ""
        if "against" in changes or "metric" in changes:
            follows["ranges"] = ()
        return follows


DEMO = Features()
