"""The map of L(w, b): its contours, the path, and the downhill arrow."""

import math
from itertools import pairwise

import numpy as np

from bvstudio.demos.descent.stepping import FAR, Moment, Stage
from bvstudio.demos.descent.surface_inputs import SurfaceView
from bvstudio.demos.descent.surface_picture import SurfacePicture
from bvstudio.demos.descent.surface_words import MAX_SHARES, racer_name
from bvstudio.figures.descent.paths import draw_path, held_ranges, pixel_round, stretch
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.theme import class_role
from bvstudio.text import exact, num, tr

ARROW = 85


def roles_of(picture: SurfacePicture, view: SurfaceView) -> list[str]:
    """The colour of each run that this page shows."""
    racing = len(picture.trails) > 1 and view.page not in ("update", "shares")
    if racing or view.page == "race":
        return [class_role(place) for place in range(len(picture.trails))]
    return ["fit"]


def race_legend(picture: SurfacePicture, view: SurfaceView) -> list[Key]:
    roles = roles_of(picture, view)
    keys = [Key(racer_name(picture, place), role, "point") for place, role in enumerate(roles)]
    return keys if len(keys) > 1 else []


def axis_labels(picture: SurfacePicture) -> tuple[str, str]:
    if picture.result.standard:
        return tr("standardised w′"), tr("standardised b′")
    return tr("slope w"), tr("intercept b")


def draw_map(figure: Figure, picture: SurfacePicture, view: SurfaceView, moment: Moment) -> None:
    x, y = (
        Axis(*ends, name)
        for ends, name in zip(picture.map_ranges, axis_labels(picture), strict=True)
    )
    plot = figure.plot(
        "map", x, y, equal=picture.one_scale(view), legend=race_legend(picture, view)
    )
    across, up = (plot.x.low, plot.x.high), (plot.y.low, plot.y.high)
    best_w, best_b = picture.loss.best
    rings = picture.contours(max(abs(end - best_w) for end in across) * 1.02)
    plot.density("depth", picture.depth(across, up), across, up, "fit")
    plot.curves("contours", *rings, "muted", alpha=0.75)
    best_shows = view.show_best and picture.loss.spread > 0
    if best_shows:
        plot.points("best", best_w, best_b, "ink", 16, symbol="star")
    for place, role in reversed(list(enumerate(roles_of(picture, view)))):
        trail = picture.trails[place]
        ahead = view.show_ahead and view.page != "shares"
        draw_path(plot, f"path{place}", trail, trail.weights, moment.at, role, ahead=ahead)
    start = picture.trails[0].weights(np.array([0]))[:, 0]
    _respond(figure, plot, picture, view)
    if view.page == "shares":
        _share_arrows(plot, picture, view, moment)
    elif view.show_arrow and view.page != "race":
        _arrow(plot, picture, moment)
    plot.label("start label", tr("start"), *start, "ink", "sw", gap=14)
    if best_shows:
        plot.label("best label", tr("best fit"), best_w, best_b, "ink", "ne", gap=16)
    _label_contours(plot, picture, rings, start)


def _respond(figure: Figure, plot: Plot, picture: SurfacePicture, view: SurfaceView) -> None:
    problem = picture.result.problem
    w, b = picture.weights_at(0)

    def start_at(w: float, b: float) -> None:
        raw = problem.raw(pixel_round(w, plot.x), pixel_round(b, plot.y))
        w, b = np.clip(raw, -FAR, FAR).tolist()
        figure.edit(start_w=w, start_b=b, ranges=held_ranges(view, "map", plot))

    def values(w: float, b: float) -> str:
        raw_w, raw_b = problem.raw(w, b)
        return f"w = {num(raw_w, 4)}, b = {num(raw_b, 4)}, L = {num(picture.loss(w, b), 4)}"

    plot.points("start", w, b, "ink", 15, hollow=True, drag=lambda _, w, b: start_at(w, b))
    plot.respond(click=start_at, hover=values)


def _arrow(plot: Plot, picture: SurfacePicture, moment: Moment) -> None:
    """The direction −∇L at a fixed length, or in its phase the move at its true length."""
    w, b = picture.weights_at(moment.at)
    if moment.stage is Stage.WAITING or not plot.inside(plot.place(w, b))[0]:
        return
    label = "−∇L"
    if moment.stage is Stage.SCALED:
        dw, db = (-step.move for step in picture.step(moment.step))
        label = "−η∇L" if picture.result.settings.optimizer == "plain" else tr("move")
    else:
        moved = moment.stage is Stage.MOVED
        if moved and picture.settled(moment.at):
            return
        dw, db = picture.loss.gradient(w, b) if moved else picture.slopes(moment.step)
        factor = stretch(plot, dw, db, ARROW)
        dw, db = -factor * dw, -factor * db
    if math.isfinite(dw + db) and (dw or db):
        plot.arrow("arrow", w, b, w + dw, b + db, "chosen", 4)
        plot.label("arrow label", label, w + dw, b + db, "chosen", "se", bold=True)


def _share_arrows(plot: Plot, picture: SurfacePicture, view: SurfaceView, moment: Moment) -> None:
    """Each point's pull, laid head to tail so that they add up to −∇L."""
    w, b = picture.weights_at(moment.at)
    shares = picture.shares(moment.step)
    with np.errstate(all="ignore"):
        chain = -np.cumsum([np.append(0, shares.w), np.append(0, shares.b)], axis=1)
    factor = stretch(plot, *np.abs(chain).max(axis=1).tolist(), 0.45 * plot.inner.height())
    if not factor or not plot.inside(plot.place(w, b))[0]:
        return
    corners = (factor * chain.T + (w, b))[
        :: 1 if len(shares.index) <= MAX_SHARES else len(shares.index)
    ]
    if view.show_arrow:
        plot.arrow("arrow", w, b, *corners[-1], "chosen", 5)
    if len(shares.index) <= MAX_SHARES:
        rows = picture.result.problem.sample.train.rows[shares.index]
        for row, (tail, head) in zip(rows, pairwise(corners), strict=True):
            role, width = ("test", 4) if row == view.selected else ("train", 2)
            plot.arrow(f"share {row}", *tail, *head, role, width)
    if view.show_arrow:
        plot.label("arrow label", "−∇L", *corners[-1], "chosen", "e", bold=True)


def _label_contours(
    plot: Plot, picture: SurfacePicture, rings: tuple[np.ndarray, np.ndarray], start: np.ndarray
) -> None:
    """Name every other contour, on the side away from the start, where no path runs."""
    spots = plot.place(*rings)
    room = plot.inner.adjusted(50, 14, -50, -14)
    x, y = spots[..., 0], spots[..., 1]
    free = (x > room.left()) & (x < room.right()) & (y > room.top()) & (y < room.bottom())
    below = start[1] < picture.loss.best[1]
    right = start[0] < picture.loss.best[0]
    aim = (room.right() if right else room.left(), room.top() if below else room.bottom())
    middle = room.center().x(), room.center().y()
    # The nearest point of each ring to the line from the middle of the map to a far corner.
    way = np.subtract(aim, middle) / math.dist(aim, middle)
    along, off = (spots - middle) @ way, np.abs((spots - middle) @ (way[1], -way[0]))
    off = np.where(free & (along > 0), off, np.inf)
    last = 60.0
    for ring, level in enumerate(picture.levels):
        point = int(off[ring].argmin())
        if off[ring, point] < 40 and along[ring, point] > last + 40:
            last = along[ring, point] + 45
            text = "L = " + exact(picture.loss.least + level, 4)
            w, b = rings[0][ring, point], rings[1][ring, point]
            plot.label(f"level {ring}", text, w, b, "muted", "c")
