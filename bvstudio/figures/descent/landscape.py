"""Descent on a surface: its contours, its basins, and the runs from several starts."""

import math

import numpy as np

from bvstudio.demos.core.description import Description
from bvstudio.demos.descent.common.stepping import StepPhase, StepProgress, progress_of
from bvstudio.demos.descent.landscape import DEMO
from bvstudio.demos.descent.landscape.picture import LandscapePicture
from bvstudio.demos.descent.landscape.settings import LandscapeView
from bvstudio.demos.descent.landscape.words import minimum_name, role_of
from bvstudio.figures.descent.common.map import ARROW, draw_arrow, draw_contours, draw_start
from bvstudio.figures.descent.common.paths import (
    draw_path,
    formula_title,
    held_ranges,
    loss_plot,
    stretch,
)
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.theme import class_role
from bvstudio.text import num, tr

NAMED_MINIMA = 4


@draws(DEMO)
def draw(
    figure: Figure, picture: LandscapePicture, view: LandscapeView, words: Description
) -> None:
    progress, runs = progress_of(view), picture.result.runs
    if view.page == "starts":
        figure.arrange("map", "loss", "starts", main=0.64, upper=0.85 - 0.055 * len(runs))
        roles = [role_of(picture, view, place) for place in range(len(runs))]
        ends = [np.array([run.loss[0], run.loss.min()]) for run in runs if run.status != "diverged"]
        axis = Axis(*span(*ends or [runs[0].loss[:4]], picture.depths[:1]), tr("loss L"))
        steps = picture.result.settings.steps
        loss_plot(figure, picture.trails, roles, axis, steps, progress.at, view.show_ahead)
        figure.table("starts", words.tables["starts"])
    else:
        plain = picture.result.settings.optimizer == "plain"
        figure.arrange("map", "update", "steps", main=0.46, upper=0.42 if plain else 0.64)
        figure.working("update", words.working["update"], 22)
        figure.table("steps", words.tables["steps"])
    _map(figure, picture, view, progress)


def _map(
    figure: Figure, picture: LandscapePicture, view: LandscapeView, progress: StepProgress
) -> None:
    surface, across, up = picture.result.surface, picture.window[:2], picture.window[2:]
    title = formula_title("L(w, b)", picture.result.settings.function)
    plot = figure.plot("map", Axis(*across, "w"), Axis(*up, "b"), title=title)
    coloured = picture.basins is not None and view.show_basins
    for index in range(len(picture.minima) * coloured):
        plot.density(
            f"basin {index}", 0.17 * (picture.basins == index), across, up, class_role(index)
        )
    contours = picture.contours_in((plot.x.low, plot.x.high, plot.y.low, plot.y.high))
    draw_contours(plot, contours, tinted=not coloured)
    minima = picture.minima if view.show_minima else picture.minima[:0]
    plot.points("minima", minima[:, 0], minima[:, 1], "ink", 18, symbol="star")
    trails = picture.trails if view.page == "starts" else picture.trails[:1]
    for place, trail in reversed(list(enumerate(trails))):
        key, role, ahead = f"path{place}", role_of(picture, view, place), view.show_ahead
        # Only the run that the words follow has a dot at each step.
        draw_path(
            plot, key, trail, trail.weights, progress.at, role, ahead=ahead, crowded=place > 0
        )

    def start_at(w: float, b: float) -> None:
        if math.isfinite(surface.loss.at(w, b)):
            figure.edit(start_w=w, start_b=b, ranges=held_ranges(view, "map", plot))

    def values(w: float, b: float) -> str:
        return f"w = {num(w, 4)}, b = {num(b, 4)}, L = {num(surface.loss.at(w, b), 4)}"

    others = np.reshape([trail.run.weights[0] for trail in trails[1:]], (-1, 2))
    plot.points("other starts", others[:, 0], others[:, 1], "muted", 10, hollow=True)
    start = picture.state(0)[:2]
    draw_start(plot, start, start_at, values)
    plot.label("start label", tr("start"), *start, "ink", "ne", gap=14)
    for index, (w, b) in enumerate(minima.tolist() if len(minima) <= NAMED_MINIMA else ()):
        plot.label(f"minimum {index}", minimum_name(picture, index), w, b, "ink", "s", gap=16)
    if view.page == "update" and view.show_arrow:
        _arrow(plot, picture, progress)


def _arrow(plot: Plot, picture: LandscapePicture, progress: StepProgress) -> None:
    """The direction −∇L, or in its phase the move at its true length."""
    w, b, _ = picture.state(progress.at)
    if progress.stage is StepPhase.WAITING or not plot.inside(plot.place(w, b))[0]:
        return
    if progress.stage is StepPhase.SCALED:
        dw, db = (-step.move for step in picture.step(progress.step))
        draw_arrow(plot, tr("move"), w, b, dw, db)
        return
    # A longer arrow could point past a minimum, and so uphill.
    gaps = np.hypot(*(plot.place(*picture.minima.T) - plot.place(w, b)).T)
    if (length := float(gaps.min(initial=ARROW))) > ARROW / 3:
        dw, db = picture.gradient(progress.at + 1)
        factor = stretch(plot, dw, db, length)
        draw_arrow(plot, "−∇L", w, b, -factor * dw, -factor * db)
