"""Descent on a curve: the tangent, the step, and the valleys that runs end in."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from bvstudio.demos.core.description import Description
from bvstudio.demos.descent.common.stepping import StepPhase, StepProgress, progress_of
from bvstudio.demos.descent.common.trail import Trail
from bvstudio.demos.descent.slope import DEMO
from bvstudio.demos.descent.slope.picture import SlopePicture
from bvstudio.demos.descent.slope.settings import SlopeView
from bvstudio.demos.descent.slope.words import role_of
from bvstudio.figures.descent.common.paths import (
    draw_line,
    draw_path,
    formula_title,
    held_ranges,
    loss_plot,
    stretch,
)
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.plot import Plot, Side
from bvstudio.text import num, tr

TANGENT = 130
NAMED_MINIMA = 4


@draws(DEMO)
def draw(figure: Figure, picture: SlopePicture, view: SlopeView, words: Description) -> None:
    progress = progress_of(view)
    if view.page == "compare":
        figure.arrange("curve", "loss", "starts", main=0.6, upper=0.58)
        roles = [role_of(place) for place in range(len(picture.trails))]
        axis, steps = Axis(*picture.loss_range, tr("loss L")), picture.result.settings.steps
        loss_plot(figure, picture.trails, roles, axis, steps, progress.at, view.show_ahead)
        figure.table("starts", words.tables["starts"])
    else:
        figure.arrange("curve", "update", "steps", main=0.6, upper=0.38)
        figure.working("update", words.working["update"], 24)
        figure.table("steps", words.tables["steps"])
    _curve(figure, picture, view, progress)


def _places(trail: Trail, steps: Any) -> Sequence[Any]:
    return trail.weights(steps)[0], trail.loss(steps)


def _curve(figure: Figure, picture: SlopePicture, view: SlopeView, progress: StepProgress) -> None:
    result = picture.result
    x, y = Axis(*result.stretch, "w"), Axis(*picture.loss_range, tr("loss L"))
    plot = figure.plot("curve", x, y, title=formula_title("L(w)", result.settings.function))
    if stretches := [gap for gap in result.gaps if gap[0] < gap[1]]:
        starts, ends = zip(*stretches, strict=True)
        plot.boxes("undefined", starts, plot.y.low, ends, plot.y.high, "shade")
    w, loss = picture.curve(plot.x.low, plot.x.high)
    draw_line(plot, "loss", w, loss, "muted", 2)
    minima = picture.minima if view.show_minima else ()
    plot.points("minima", [m.w for m in minima], [m.loss for m in minima], "ink", 16, symbol="star")
    for place, trail in reversed(list(enumerate(picture.trails))):
        at, role = partial(_places, trail), role_of(place)
        draw_path(
            plot, f"path{place}", trail, at, progress.at, role, ahead=view.show_ahead, width=2
        )

    def start_at(w: float, loss: float) -> None:
        start = plot.x.rounded(w, 2)
        if math.isfinite(result.function.at(start)):
            figure.edit(start=start, ranges=held_ranges(view, "curve", plot))

    def values(w: float, loss: float) -> str:
        loss, derivative = result.function.at(w), result.function.derivative.at(w)
        return f"w = {num(w, 4)}, L = {num(loss, 4)}, dL/dw = {num(derivative, 4)}"

    start, start_loss, _ = picture.state(0)
    plot.points(
        "start", start, start_loss, "ink", 15, hollow=True, drag=lambda _, *at: start_at(*at)
    )
    plot.respond(click=start_at, hover=values)
    if view.page == "update":
        _step(plot, picture, view, progress)
    plot.label("start label", tr("start"), start, start_loss, "ink", "ne", gap=14)
    if len(minima) <= NAMED_MINIMA:
        for place, minimum in enumerate(minima):
            name = tr("global minimum") if minimum.lowest else tr("local minimum")
            plot.label(f"minimum {place}", name, minimum.w, minimum.loss, "muted", "s", gap=14)
    for place, (low, high) in enumerate(stretches[:2]):
        middle = (plot.y.low + plot.y.high) / 2
        plot.label(f"gap {place}", tr("undefined"), (low + high) / 2, middle, "muted", "c")


def _step(plot: Plot, picture: SlopePicture, view: SlopeView, progress: StepProgress) -> None:
    """The tangent where the step begins, the move along w, and the drop back to the curve."""
    w, loss, derivative = picture.state(progress.step - 1)
    if progress.stage is StepPhase.WAITING or not math.isfinite(derivative + loss):
        return
    if not plot.inside(plot.place(w, loss))[0]:
        return
    reach = stretch(plot, 1, derivative, TANGENT)
    ends = (w - reach, w + reach), (loss - derivative * reach, loss + derivative * reach)
    if view.show_tangent:
        plot.curve("tangent", *ends, "slope", 2.5)
    to = w - picture.result.settings.constants.rate_at(progress.step) * derivative
    if progress.stage >= StepPhase.SCALED and math.isfinite(to):
        plot.arrow("move", w, loss, to, loss, "fit", 4)
        if progress.stage is StepPhase.MOVED:
            plot.curve("drop", to, (loss, picture.state(progress.step)[1]), "fit", 1.5, dash="dash")
        if abs(to - w) > 0.015 * (plot.x.high - plot.x.low):
            text = f"Δw = {num(to - w)}"
            plot.label("move label", text, to, loss, "fit", "ne" if to > w else "nw", bold=True)
    if view.show_tangent:
        low = int(derivative < 0)
        text = f"dL/dw = {num(derivative)}"
        side: Side = "sw" if low else "se"
        plot.label("tangent label", text, ends[0][low], ends[1][low], "slope", side, bold=True)
