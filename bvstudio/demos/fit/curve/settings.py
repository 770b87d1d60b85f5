"""The settings and view of fit.curve."""

from dataclasses import dataclass

from bvstudio.demos.common.sample import MAX_VALUE
from bvstudio.demos.common.settings import MetricSettings, PenaltySettings, on_formula
from bvstudio.demos.core.demo import View
from bvstudio.demos.core.settings import SceneValues, When, choice, gesture, inherit, layer, number
from bvstudio.demos.fit.common.settings import FitSettings, Judging, has_tests
from bvstudio.demos.fit.curve.polynomials import MAX_DEGREE
from bvstudio.notices import UserError
from bvstudio.text import N_, tr

Knots = tuple[tuple[float, float], ...]


def on_page(*pages: str) -> When:
    return lambda now: now.page in pages


def shows_model(now: SceneValues) -> bool:
    return bool(now.page != "hand")


def is_penalised(now: SceneValues) -> bool:
    return now.page in ("errors", "nudge")


def _plots_errors(now: SceneValues) -> bool:
    return bool(now.page == "errors" and now.show_errors)


def scale_matters(now: SceneValues) -> bool:
    swept = now.page == "errors" and bool(now.penalty or now.sweep == "penalty")
    return swept or now.page == "nudge"


def _clean_ghost(knots: Knots) -> Knots:
    if len(knots) > MAX_DEGREE + 1 or any(abs(v) > MAX_VALUE for knot in knots for v in knot):
        raise UserError(tr("A pinned curve has at most 16 points, all within ±1e100."))
    return knots


@dataclass(frozen=True, kw_only=True)
class CurveSettings(FitSettings):
    degree: int = number(
        1,
        N_("Degree"),
        N_("The highest power of x in the model."),
        (0, MAX_DEGREE),
        main=True,
        when=shows_model,
    )
    penalty: float = inherit(PenaltySettings, "penalty", 0.0, when=is_penalised)
    scale: str = inherit(PenaltySettings, "scale", "standard", when=scale_matters)
    metric: str = inherit(MetricSettings, "metric", "mse", when=on_page("errors"))
    sweep: str = choice(
        "degree",
        N_("Plot error against"),
        N_("What varies along the error plot."),
        {"degree": N_("Degree"), "penalty": N_("Penalty λ")},
        main=True,
        when=_plots_errors,
    )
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


@dataclass(frozen=True, kw_only=True)
class CurveView(View):
    residuals: str = choice(
        "sticks",
        N_("Residuals"),
        N_("How each training point's miss is drawn."),
        {"none": N_("Hidden"), "sticks": N_("Sticks"), "squares": N_("Squares")},
        main=True,
        when=lambda now: now.page == "hand" or (now.page == "errors" and now.show_fit),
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
        True, N_("The fit"), N_("The fitted curve."), answer=True, when=shows_model
    )
    show_best_line: bool = layer(
        False,
        N_("Best line"),
        N_("The line with the least loss."),
        answer=True,
        when=on_page("hand"),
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
        Judging, "show_test", True, when=lambda now: now.page == "errors" and has_tests(now)
    )
    show_verdict: bool = inherit(
        Judging,
        "show_verdict",
        True,
        when=lambda now: _plots_errors(now) and now.show_fit and now.show_test and has_tests(now),
    )
    show_truth: bool = layer(
        False,
        N_("Truth f"),
        N_("The function that the points were drawn from."),
        answer=True,
        when=on_formula,
    )
