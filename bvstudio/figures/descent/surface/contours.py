"""The map of L(w, b): its contours, the path, and the downhill arrow."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from bvstudio.demos.descent.common.stepping import StepPhase, StepProgress
from bvstudio.demos.descent.common.trail import FAR, Trail
from bvstudio.demos.descent.surface.picture import SurfacePicture
from bvstudio.demos.descent.surface.settings import SurfaceView
from bvstudio.demos.descent.surface.words import MAX_SHARES, racer_names
from bvstudio.figures.descent.common.map import ARROW, draw_arrow, draw_contours, draw_start
from bvstudio.figures.descent.common.paths import draw_path, held_ranges, stretch
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.theme import class_role
from bvstudio.text import exact, num, tr

SHORTEST_ARROW = 24


def roles_of(picture: SurfacePicture, view: SurfaceView) -> list[str]:
    """The colour of each run that this page shows."""
    racing = len(picture.trails) > 1 and view.page not in ("update", "shares")
    if racing or view.page == "race":
        return [class_role(place) for place in range(len(picture.trails))]
    return ["fit"]


def race_legend(picture: SurfacePicture, view: SurfaceView) -> list[Key]:
    roles = roles_of(picture, view)
    keys = [
        Key(name, role, "line_point")
        for name, role in zip(racer_names(picture), roles, strict=False)
    ]
    return keys if len(keys) > 1 else []


def axis_labels(picture: SurfacePicture) -> tuple[str, str]:
    if picture.result.standard:
        return tr("standardised w′"), tr("standardised b′")
    return tr("weight w"), tr("intercept b")


def draw_runs(
    plot: Plot,
    picture: SurfacePicture,
    view: SurfaceView,
    progress: StepProgress,
    places: Callable[[Trail, Any], Any],
) -> None:
    """The paths that this page shows, with the chosen optimizer's on top."""
    roles, ahead = roles_of(picture, view), view.show_ahead and view.page != "shares"
    for place, role in reversed(list(enumerate(roles))):
        key, trail = f"path{place}", picture.trails[place]
        at = partial(places, trail)
        draw_path(plot, key, trail, at, progress.at, role, ahead=ahead, crowded=len(roles) > 2)


def draw_map(
    figure: Figure, picture: SurfacePicture, view: SurfaceView, progress: StepProgress
) -> None:
    x, y = (
        Axis(*ends, name)
        for ends, name in zip(picture.map_ranges, axis_labels(picture), strict=True)
    )
    equal = picture.one_scale(view)
    title = "" if equal else tr("Stretched axes: angles are not true")
    legend = race_legend(picture, view)
    plot = figure.plot("map", x, y, title=title, equal=equal, legend=legend, crowded=True)
    across, up = (plot.x.low, plot.x.high), (plot.y.low, plot.y.high)
    best_w, best_b = picture.loss.best
    rings = plot.reused("rings", (picture.loss, across, up), lambda: picture.contours(across, up))
    draw_contours(plot, rings)
    best_shows = view.show_best and picture.loss.spread > 0
    if best_shows:
        plot.points("best", best_w, best_b, "ink", 16, symbol="star")
    draw_runs(plot, picture, view, progress, Trail.weights)
    _respond(figure, plot, picture, view)
    # The labels that stay put come first, so that the arrow's label is the one to give way.
    # In a race or on a small map they would cover the paths.
    if view.page not in ("race", "update") and plot.inner.height() > 260:
        _label_contours(plot, picture, rings.levels)
    if best_shows and plot.inside(plot.place(best_w, best_b))[0]:
        plot.label("best label", tr("best fit"), best_w, best_b, "ink", "ne", gap=16)
    plot.label("start label", tr("start"), *picture.weights_at(0), "ink", "sw", gap=14)
    if view.page == "shares":
        _share_arrows(plot, picture, view, progress)
    elif view.show_arrow and view.page != "race":
        _arrow(plot, picture, progress)


def _respond(figure: Figure, plot: Plot, picture: SurfacePicture, view: SurfaceView) -> None:
    problem = picture.result.problem

    def start_at(w: float, b: float) -> None:
        w, b = np.clip(problem.raw(w, b), -FAR, FAR).tolist()
        figure.edit(start_w=w, start_b=b, ranges=held_ranges(view, "map", plot))

    def values(w: float, b: float) -> str:
        raw_w, raw_b = picture.written((w, b), 4)
        return f"w = {raw_w}, b = {raw_b}, L = {num(picture.loss(w, b), 4)}"

    draw_start(plot, picture.weights_at(0), start_at, values)


def _arrow(plot: Plot, picture: SurfacePicture, progress: StepProgress) -> None:
    """The direction −∇L, or in its phase the move at its true length."""
    w, b = picture.weights_at(progress.at)
    if progress.stage is StepPhase.WAITING or not plot.inside(plot.place(w, b))[0]:
        return
    label = "−∇L"
    if progress.stage is StepPhase.SCALED:
        dw, db = (-step.move for step in picture.step(progress.step))
        label = "−η∇L" if picture.result.settings.optimizer == "plain" else tr("move")
    else:
        moved = progress.stage is StepPhase.MOVED
        # A longer arrow would point past the lowest point, and so uphill.
        room = math.dist(*plot.place(*zip((w, b), picture.loss.best, strict=True)))
        if room < SHORTEST_ARROW or (moved and picture.settled(progress.at)):
            return
        dw, db = picture.loss.gradient(w, b) if moved else picture.gradient(progress.step)
        factor = stretch(plot, dw, db, min(ARROW, room))
        dw, db = -factor * dw, -factor * db
    draw_arrow(plot, label, w, b, dw, db)


def _share_arrows(
    plot: Plot, picture: SurfacePicture, view: SurfaceView, progress: StepProgress
) -> None:
    """Each point's pull, laid head to tail so that they add up to −∇L."""
    w, b = picture.weights_at(progress.at)
    shares = picture.shares(progress.step)
    with np.errstate(all="ignore"):
        chain = -np.cumsum([np.append(0, shares.w), np.append(0, shares.b)], axis=1)
    factor = stretch(
        plot, np.abs(chain[0]).max(), np.abs(chain[1]).max(), 0.45 * plot.inner.height()
    )
    if not factor or not plot.inside(plot.place(w, b))[0]:
        return
    for shrink in (1, 0.7, 0.5, 0.35, 0.25):
        links = shrink * factor * chain + ((w,), (b,))
        if plot.inside(plot.place(*links[:, :: len(shares.index) // 50 + 1])).all():
            break
    tip_w, tip_b = links[:, -1].tolist()
    if view.show_arrow:
        plot.arrow("arrow", w, b, tip_w, tip_b, "slope", 5)
    if len(shares.index) <= MAX_SHARES:
        rows = picture.result.problem.sample.train.rows[shares.index]
        for row, ((w0, b0), (w1, b1)) in zip(rows, pairwise(links.T), strict=True):
            role, width = ("ink", 4.5) if row == view.selected else ("train", 2)
            plot.arrow(f"share {row}", w0, b0, w1, b1, role, width)
    if view.show_arrow:
        plot.label("arrow label", "−∇L", tip_w, tip_b, "slope", "e", bold=True)


def _label_contours(plot: Plot, picture: SurfacePicture, levels: tuple[float, ...]) -> None:
    """Name a few contours on the way from the lowest point to the corner that is most free."""
    best, room = picture.loss.best, plot.inner.adjusted(70, 20, -70, -20)
    busy = plot.place(*zip(best, picture.weights_at(0), strict=True))
    corners = [(x, y) for x in (room.left(), room.right()) for y in (room.top(), room.bottom())]
    corner = max(corners, key=lambda at: min(math.dist(at, spot) for spot in busy))
    w, b = plot.data_at(*corner)
    # Along a straight line from its lowest point, the loss rises as the square of the distance.
    rise, length = picture.loss.excess(w, b), math.dist(corner, busy[0])
    last = 0.0
    for level in (level for level in levels if level < rise):
        share = math.sqrt(level / rise)
        at = best[0] + share * (w - best[0]), best[1] + share * (b - best[1])
        if share * length > last + 125 and room.contains(*plot.place(*at)[0]):
            last = share * length
            text = "L = " + exact(picture.loss.least + level, 5)
            plot.text(f"level {level}", text, *at, "muted", backed=True)
