"""fit.curve: one polynomial through the points, and what its degree and penalty do."""

from typing import ClassVar

import numpy as np

from bvstudio.data.world import Data, World
from bvstudio.demos.common.sample import MAX_VALUE, default_columns, forget_edits
from bvstudio.demos.core.demo import Action, Changes, Demo, table_of
from bvstudio.demos.core.description import Description
from bvstudio.demos.core.settings import SceneValues
from bvstudio.demos.fit.common.settings import EXAMPLES, NEXT, RESTORE
from bvstudio.demos.fit.curve.compute import CurveResult, compute_curve
from bvstudio.demos.fit.curve.picture import CurvePicture, knots_of, prepare_curve
from bvstudio.demos.fit.curve.settings import CurveSettings, CurveView, is_penalised, on_page
from bvstudio.demos.fit.curve.words import describe_curve
from bvstudio.engine.basics import Tick
from bvstudio.text import N_


def _flat_line(data: Data, y: str) -> Changes:
    """The line by hand starts flat, among the points."""
    table = table_of(data)
    if isinstance(data, World) and y == "cp_new":
        return {"hand_w": 0.0, "hand_b": CurveSettings().hand_b}
    values = table.column(y).values if table and y in table.names("number") else np.zeros(1)
    values = values[np.abs(values) <= MAX_VALUE]
    middle = float(np.median(values)) if len(values) else 0.0
    return {"hand_w": 0.0, "hand_b": middle}


def _pin(now: SceneValues, picture: CurvePicture) -> Changes:
    ghost = knots_of(picture.result.fit, picture.reach)
    return {"ghost": ghost, "ghost_penalty": picture.result.settings.penalty}


def _can_pin(now: SceneValues) -> bool:
    return is_penalised(now) and bool(now.show_fit)


class Curve(Demo[CurveSettings, CurveView, CurveResult, CurvePicture]):
    settings, view = CurveSettings, CurveView
    uses = ("formula", "regression")
    opens_on = "evolution"
    pages: ClassVar = {
        "errors": N_("Errors"),
        "hand": N_("By hand"),
        "sets": N_("Function sets"),
        "nudge": N_("Nudge"),
    }
    order = ("degree", "penalty", "hand_w", "hand_b", "sweep", "residuals", "nudge")
    actions = (
        Action(
            N_("Pin this curve"), N_("Keep it as a ghost to compare with."), _pin, when=_can_pin
        ),
        Action(
            N_("Unpin"),
            N_("Remove the pinned curve."),
            {"ghost": (), "ghost_penalty": 0.0},
            when=lambda now: bool(now.ghost) and is_penalised(now),
        ),
        Action(
            N_("Copy the equation"),
            N_("Put the fit on the clipboard with 15 digits."),
            copies="equation",
            when=lambda now: now.page == "errors" and now.show_fit,
        ),
        RESTORE,
        Action(
            N_("Overfit"),
            N_("Degree 7 follows the training points and misses the test points."),
            {"degree": 7},
            data="evolution",
            heading=EXAMPLES,
        ),
        Action(
            N_("Tame it with λ"),
            N_("A penalty smooths a curve of high degree."),
            {"degree": 15, "penalty": 0.316, "sweep": "penalty", "show_truth": True},
            data="formula",
            heading=EXAMPLES,
        ),
        Action(
            N_("The lecture's points"),
            N_("Its ten training points, scored with its error measure."),
            {"degree": 2, "metric": "lecture"},
            data="lecture",
            heading=EXAMPLES,
        ),
        Action(
            N_("Cross-validation"),
            N_("Choose the degree without looking at the test points."),
            demo="validation.folds",
            heading=NEXT,
            when=on_page("errors"),
        ),
        Action(
            N_("Hidden factors"),
            N_("Fit these points with groups and further features."),
            {"degree": 1, "frame": 0},
            demo="fit.features",
            heading=NEXT,
            when=lambda now: now.page == "errors" and table_of(now.data) is not None,
        ),
    )

    def compute(self, data: Data, settings: CurveSettings, tick: Tick) -> CurveResult:
        return compute_curve(data, settings, tick)

    def prepare(self, result: CurveResult, tick: Tick) -> CurvePicture:
        return prepare_curve(result)

    def describe(self, picture: CurvePicture, view: CurveView) -> Description:
        return describe_curve(picture, view)

    def defaults_for(self, data: Data, given: Changes) -> Changes:
        columns = default_columns(data, given)
        return {
            **super().defaults_for(data, given),
            **columns,
            **_flat_line(data, str(columns.get("y"))),
        }

    def implied_changes(self, now: SceneValues, changes: Changes) -> Changes:
        follows = dict(forget_edits(now, changes))
        if (changes.get("x", now.x), changes.get("y", now.y)) != (now.x, now.y):
            follows |= {"ghost": (), **_flat_line(now.data, changes.get("y", now.y))}
        if any(
            changes.get(key, getattr(now, key)) != getattr(now, key) for key in ("sweep", "metric")
        ):
            follows["ranges"] = ()
        return follows


DEMO = Curve()
