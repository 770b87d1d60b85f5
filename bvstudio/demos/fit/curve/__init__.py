"""fit.curve: one model through the points, and what its flexibility and penalty do."""

import numpy as np

from bvstudio.data.world import Data, World
from bvstudio.demos.common.families import MODEL_CONTROLS
from bvstudio.demos.common.sample import MAX_VALUE, default_columns, forget_edits
from bvstudio.demos.common.sweep import sweep_changes
from bvstudio.demos.core.demo import EXAMPLES, Action, Demo, Page, table_of
from bvstudio.demos.core.scene_values import Changes, on_page
from bvstudio.demos.fit.common.settings import NEXT, RESTORE
from bvstudio.demos.fit.curve.compute import compute_curve
from bvstudio.demos.fit.curve.picture import CurvePicture, knots_of, prepare_curve
from bvstudio.demos.fit.curve.residual_words import describe_residuals
from bvstudio.demos.fit.curve.settings import CurveSettings, CurveValues, CurveView, is_penalised
from bvstudio.demos.fit.curve.words import (
    describe_errors,
    describe_hand,
    describe_nudge,
    describe_sets,
)
from bvstudio.text import N_

OPENS_ON = "evolution"


def _flat_line(data: Data, y: str) -> Changes:
    """The line by hand starts flat, among the points."""
    table = table_of(data)
    if isinstance(data, World) and data.name == OPENS_ON and y == default_columns(data, {})["y"]:
        return {"hand_w": 0.0, "hand_b": CurveSettings().hand_b}
    values = table.column(y).values if table and y in table.names("number") else np.zeros(1)
    values = values[np.abs(values) <= MAX_VALUE]
    middle = float(np.median(values)) if len(values) else 0.0
    return {"hand_w": 0.0, "hand_b": middle}


def _has_weights(now: CurveSettings) -> bool:
    return now.chosen.curve_degree is not None


def _applies(now: CurveValues, name: str) -> bool:
    """The line by hand has no model, and two pages are for polynomials alone."""
    if name == "model":
        return now.page in ("errors", "residuals")
    return now.page != "hand" or name not in now.taken


def _pin(now: CurveValues, picture: CurvePicture) -> Changes:
    ghost = knots_of(picture.result.fit, now.degree, picture.reach)
    return {"ghost": ghost, "ghost_penalty": picture.result.settings.penalty}


def _defaults_for(data: Data, given: Changes) -> Changes:
    columns = default_columns(data, given)
    return {
        **columns,
        **_flat_line(data, str(columns.get("y"))),
    }


def _implied_changes(now: CurveValues, changes: Changes) -> Changes:
    further = {**forget_edits(now, changes), **sweep_changes(now, changes)}
    if now.changed(changes, "x", "y"):
        further |= {"ghost": (), **_flat_line(now.data, changes.get("y", now.y))}
    return further | ({"ranges": ()} if now.changed(changes, "metric") else {})


ACTIONS: tuple[Action[CurveValues, CurvePicture], ...] = (
    Action(
        N_("Pin this curve"),
        N_("Keep it as a ghost to compare with."),
        _pin,
        when=lambda now: is_penalised(now) and now.show_fit and _has_weights(now),
    ),
    Action(
        N_("Unpin"),
        N_("Remove the pinned curve."),
        {"ghost": (), "ghost_penalty": 0.0},
        when=lambda now: now.ghost and is_penalised(now),
    ),
    Action(
        N_("Copy the equation"),
        N_("Put the fit on the clipboard with 15 digits."),
        copies="equation",
        when=lambda now: now.page == "errors" and now.show_fit and _has_weights(now),
    ),
    RESTORE,
    Action(
        N_("Overfit"),
        N_("Degree 7 follows the training points and misses the test points."),
        {"degree": 7, "seed": 36},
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
        N_("An outlier"),
        N_("One far point pulls least squares, and hardly moves the line of least absolute error."),
        {"truth": "2*x + 1", "points": 12, "moved": ((11, 0.75, -2.0),), "page": "residuals"},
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
        N_("Choose the model without looking at the test points."),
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

DEMO = Demo(
    settings=CurveSettings,
    view=CurveView,
    values=CurveValues,
    uses=("formula", "regression"),
    opens_on=OPENS_ON,
    order=(
        *MODEL_CONTROLS,
        "penalty",
        "penalty_kind",
        "hand_w",
        "hand_b",
        "sweep",
        "residuals",
        "nudge",
    ),
    actions=ACTIONS,
    applies=_applies,
    compute=compute_curve,
    prepare=prepare_curve,
    model_shown=lambda now, picture: now.chosen.within(len(picture.result.sample.train)),
    defaults_for=_defaults_for,
    implied_changes=_implied_changes,
    pages=(
        Page("errors", N_("Errors"), describe_errors),
        Page("hand", N_("By hand"), describe_hand),
        Page("residuals", N_("Residuals"), describe_residuals),
        Page("sets", N_("Function sets"), describe_sets, when=_has_weights),
        Page("nudge", N_("Nudge"), describe_nudge, when=_has_weights),
    ),
)
