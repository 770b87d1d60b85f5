"""The loss surface in three dimensions. Dragging it turns the camera."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bvstudio.demos.descent.common.stepping import StepProgress
from bvstudio.demos.descent.common.trail import Trail
from bvstudio.demos.descent.surface.picture import SurfacePicture
from bvstudio.demos.descent.surface.settings import SurfaceView
from bvstudio.figures.descent.surface.contours import axis_labels, draw_runs, race_legend
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.marks import HAIRLINE
from bvstudio.figures.kit.plot import Plot
from bvstudio.text import exact, tr

CELLS = 18
HEIGHT = 1.25
_DEGREES_A_UNIT = 0.4


@dataclass(frozen=True)
class Camera:
    """Looks at a box whose floor runs from −1 to 1 in u and v, with heights z from 0 to 1."""

    turn: float
    tilt: float

    def depth(self, u: Any, v: Any) -> Any:
        return u * np.sin(self.turn) + v * np.cos(self.turn)

    def __call__(self, u: Any, v: Any, z: Any) -> tuple[Any, Any]:
        across = u * np.cos(self.turn) - v * np.sin(self.turn)
        return across, self.depth(u, v) * np.sin(self.tilt) + HEIGHT * z * np.cos(self.tilt)


def draw_solid(
    figure: Figure, picture: SurfacePicture, view: SurfaceView, progress: StepProgress
) -> None:
    camera = Camera(*np.radians([view.turn, view.tilt]))
    # Room for the box at any turn, so that it keeps its size while it spins.
    floor = 1.42 * np.sin(camera.tilt)
    x, y = (
        Axis(-1.75, 1.75, ticks=()),
        Axis(-floor - 0.1, floor + HEIGHT * np.cos(camera.tilt), ticks=()),
    )
    plot = figure.plot("map", x, y, equal=True, bare=True, legend=race_legend(picture, view))
    (best_w, best_b), (across, up) = picture.loss.best, picture.reach

    corner_u, corner_v = np.array([-1, 1, 1, -1, -1]), np.array([-1, -1, 1, 1, -1])
    plot.curve("floor", *camera(corner_u, corner_v, 0), "muted", HAIRLINE)
    post = int(camera(corner_u, corner_v, 0)[0].argmin())
    post_x, post_y = camera(corner_u[post], corner_v[post], np.array([0, 1]))
    plot.curve("post", post_x, post_y, "muted", 1.3)
    facets = plot.reused("facets", (picture, camera), lambda: _facets(picture, camera))
    plot.facets("surface", *facets, "muted")

    def places(trail: Trail, steps: Any) -> tuple[Any, Any]:
        w, b = trail.weights(steps)
        with np.errstate(all="ignore"):
            u, v = (w - best_w) / across, (b - best_b) / up
            return camera(
                u.clip(-1e6, 1e6), v.clip(-1e6, 1e6), np.minimum(picture.heights(w, b), 1e12)
            )

    if view.show_best and picture.loss.spread:
        plot.points("best", *camera(0, 0, 0), "ink", 16, symbol="star")
    draw_runs(plot, picture, view, progress, places)
    plot.points("start", *places(picture.trails[0], np.array([0])), "ink", 15, hollow=True)

    def turn(right: float, down: float) -> None:
        bearing = (view.turn + _DEGREES_A_UNIT * right + 180) % 360 - 180
        figure.edit(
            turn=round(bearing), tilt=round(min(max(view.tilt + _DEGREES_A_UNIT * down, 5), 90))
        )

    plot.respond(turn=turn, hover=lambda x, y: tr("Drag to turn"))
    _label_floor(plot, picture, camera)
    if view.tilt < 75:
        top = "L = " + exact(picture.loss.least + picture.top, 2)
        plot.label("top", top, post_x, post_y[1], "ink", "nw")


def _facets(picture: SurfacePicture, camera: Camera) -> tuple[Any, Any, Any]:
    """Their corners' x and y and their shades, from the back to the front."""
    (best_w, best_b), (across, up) = picture.loss.best, picture.reach
    u, v = np.meshgrid(*[np.linspace(-1, 1, CELLS + 1)] * 2)
    z = np.minimum(picture.heights(best_w + across * u, best_b + up * v), 1)
    u, v, z = (
        np.stack([a[:-1, :-1], a[:-1, 1:], a[1:, 1:], a[1:, :-1]], axis=-1).reshape(-1, 4)
        for a in (u, v, z)
    )
    order = np.argsort(-camera.depth(u, v).mean(axis=1), kind="stable")
    shades = 0.04 + 0.3 * (1 - np.sqrt(z.mean(axis=1))) ** 2
    return *camera(u[order], v[order], z[order]), shades[order]


def _label_floor(plot: Plot, picture: SurfacePicture, camera: Camera) -> None:
    """Name the two edges of the floor that face the camera, and mark round values along them."""
    for axis, (name, ends) in enumerate(zip(axis_labels(picture), picture.map_ranges, strict=True)):
        side = 1 if camera.depth(axis, 1 - axis) < 0 else -1

        def beside(along: Any, out: float, axis: int = axis, side: int = side) -> tuple[Any, Any]:
            return camera(side * out, along, 0) if axis else camera(along, side * out, 0)

        scale = Axis(*ends).sound()
        ticks = next(scale.tick_choices(4))
        along = 2 * scale.share([value for value, _ in ticks]) - 1
        plot.segments(f"ticks {axis}", *beside(along, 1), *beside(along, 1.05), "muted")
        for share, (value, text) in zip(along, ticks, strict=True):
            plot.label(f"tick {axis} {value}", text, *beside(share, 1.2), "muted", "c")
        x, y = beside(0, 1.42)
        plot.label(f"name {axis}", name, x, y, "ink", "se" if x > 0 else "sw", gap=0)
