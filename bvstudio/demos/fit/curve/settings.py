"""The settings and view of fit.curve."""

from dataclasses import dataclass
from typing import Literal

from bvstudio.demos.common.families import ModelSettings
from bvstudio.demos.common.sample import MAX_VALUE
from bvstudio.demos.common.settings import (
    HoldoutValues,
    MetricSettings,
    PenaltySettings,
    on_formula,
)
from bvstudio.demos.common.sweep import SweepSettings, SweepValues, Swept
from bvstudio.demos.core.demo import View
from bvstudio.demos.core.scene_values import Predicate, on_page
from bvstudio.demos.core.settings import choice, gesture, inherit, layer, number
from bvstudio.demos.fit.common.settings import FitSettings, Judging, has_tests
from bvstudio.engine.metrics import Metric
from bvstudio.engine.models.linear import PenaltyKind
from bvstudio.engine.models.model import Scale
from bvstudio.engine.models.polynomial import MAX_DEGREE, Polynomial
from bvstudio.notices import UserError
from bvstudio.text import N_, tr

Knots = tuple[tuple[float, float], ...]


def is_penalised(now: "CurveView") -> bool:
    return now.page in ("errors", "residuals", "nudge")


def _plots_errors(now: "CurveValues") -> bool:
    return bool(now.page == "errors" and now.show_errors)


def penalty_matters(now: "CurveValues") -> bool:
    swept = bool(now.penalty and is_penalised(now)) or (now.page, now.sweep) == (
        "errors",
        "penalty",
    )
    return "penalty" in now.taken and (swept or now.page == "nudge")


def _clean_ghost(knots: Knots) -> Knots:
    if len(knots) > MAX_DEGREE + 1 or any(abs(v) > MAX_VALUE for knot in knots for v in knot):
        raise UserError(tr("A pinned curve has at most 16 points, all within ±1e100."))
    return knots


If = Predicate["CurveValues"]


@dataclass(frozen=True, kw_only=True)
class CurveSettings(FitSettings, ModelSettings, SweepSettings):
    sweep: Swept = inherit(
        SweepSettings,
        "sweep",
        "degree",
        when=If(lambda now: _plots_errors(now) and "penalty" in now.taken),
    )
    penalty: float = inherit(
        ModelSettings,
        "penalty",
        0.0,
        when=If(lambda now: is_penalised(now) and "penalty" in now.taken),
    )
    penalty_kind: PenaltyKind = inherit(
        FitSettings, "penalty_kind", "ridge", main=True, when=penalty_matters
    )
    scale: Scale = inherit(PenaltySettings, "scale", "standard", when=penalty_matters)
    metric: Metric = inherit(MetricSettings, "metric", "mse", when=on_page("errors"))
    hand_w: float = number(
        0.0,
        N_("Your slope w"),
        N_("The slope of the line fitted by hand."),
        None,
        main=True,
        of_data=True,
        when=on_page("hand"),
    )
    hand_b: float = number(
        400.0,
        N_("Your intercept b"),
        N_("The intercept of the line fitted by hand."),
        None,
        main=True,
        of_data=True,
        when=on_page("hand"),
    )
    ghost: Knots = gesture(
        (),
        N_("The pinned curve: the polynomial through these points (x, y)."),
        of_data=True,
        clean=_clean_ghost,
    )
    ghost_penalty: float = gesture(0.0, N_("The λ of the pinned curve."), of_data=True)

    @property
    def pinned(self) -> Polynomial:
        return Polynomial(len(self.ghost) - 1, self.ghost_penalty)


@dataclass(frozen=True, kw_only=True)
class CurveView(View):
    residuals: Literal["none", "sticks", "squares"] = choice(
        "sticks",
        N_("Residuals"),
        N_("How each training point's miss is drawn."),
        {"none": N_("Hidden"), "sticks": N_("Sticks"), "squares": N_("Squares")},
        main=True,
        when=If(lambda now: now.page == "hand" or (now.page == "errors" and now.show_fit)),
    )
    probe: float = number(
        0.7,
        N_("Where to nudge"),
        N_("The x that is nudged, as a share of the way across the training points."),
        (0, 1),
        when=on_page("nudge"),
    )
    nudge: float = number(
        0.1,
        N_("Size of the nudge"),
        N_("Δx, as a share of the width of the training points."),
        (-0.5, 0.5),
        main=True,
        when=on_page("nudge"),
    )
    show_fit: bool = layer(
        True,
        N_("The fit"),
        N_("The fitted curve."),
        answer=True,
        when=on_page("errors", "sets", "nudge"),
    )
    show_best_line: bool = layer(
        False,
        N_("Best line"),
        N_("The line with the least loss."),
        answer=True,
        when=on_page("hand"),
    )
    show_absolute: bool = layer(
        True,
        N_("Line of least absolute error"),
        N_("The line with the least Σ|y − ŷ|. A far y pulls it much less than least squares."),
        when=If(lambda now: now.page == "residuals" and now.chosen.curve_degree == 1),
    )
    show_loss: bool = layer(
        True,
        N_("Loss"),
        N_("The squared residuals and their sum."),
        answer=True,
        when=on_page("hand"),
    )
    show_errors: bool = layer(
        True,
        N_("Error plot"),
        N_("The errors of all the models. Without it the points take the whole width."),
        answer=True,
        when=on_page("errors"),
    )
    show_test: bool = inherit(
        Judging, "show_test", True, when=If(lambda now: now.page == "errors" and has_tests(now))
    )
    show_verdict: bool = inherit(
        Judging,
        "show_verdict",
        True,
        when=If(
            lambda now: _plots_errors(now) and now.show_fit and now.show_test and has_tests(now)
        ),
    )
    show_truth: bool = layer(
        False,
        N_("Truth f"),
        N_("The function that the points were drawn from."),
        answer=True,
        when=on_formula,
    )


class CurveValues(CurveSettings, CurveView, SweepValues, HoldoutValues): ...
