"""The map of a loss in two weights: its contours, the start, and the downhill arrow."""

import math
from collections.abc import Callable

from bvstudio.demos.descent.common.contours import Contours
from bvstudio.figures.kit.plot import Plot

ARROW = 85


def draw_contours(plot: Plot, contours: Contours, tinted: bool = True) -> None:
    if tinted:
        across, up = (plot.x.low, plot.x.high), (plot.y.low, plot.y.high)
        plot.density("depth", contours.depth, across, up, "fit")
    plot.curves("contours", contours.w, contours.b, "muted", alpha=0.75)


def draw_start(
    plot: Plot,
    start: tuple[float, float],
    move_to: Callable[[float, float], None],
    values: Callable[[float, float], str],
) -> None:
    """A ring that a drag, or a click on the map, moves to round numbers."""

    def start_at(w: float, b: float) -> None:
        move_to(plot.x.rounded(w, 2), plot.y.rounded(b, 2))

    plot.points("start", *start, "ink", 15, hollow=True, drag=lambda _, w, b: start_at(w, b))
    plot.respond(click=start_at, hover=values)


def draw_arrow(plot: Plot, label: str, w: float, b: float, dw: float, db: float) -> None:
    if math.isfinite(dw + db) and (dw or db):
        plot.arrow("arrow", w, b, w + dw, b + db, "slope", 4)
        plot.label("arrow label", label, w + dw, b + db, "slope", "se", bold=True)
