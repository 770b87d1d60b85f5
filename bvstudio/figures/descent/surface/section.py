"""The valley cut across, where steps that overlap on the map bounce from side to side."""

from typing import Any

import numpy as np

from bvstudio.demos.descent.common.stepping import StepProgress
from bvstudio.demos.descent.common.trail import FAR, Trail
from bvstudio.demos.descent.surface.picture import SurfacePicture
from bvstudio.demos.descent.surface.settings import SurfaceView
from bvstudio.figures.descent.common.paths import draw_path
from bvstudio.figures.descent.surface.contours import axis_labels
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.text import tr

NUMBERED = 4


def draw_section(
    figure: Figure, picture: SurfacePicture, view: SurfaceView, progress: StepProgress, place: int
) -> None:
    """The loss along the weight at `place`, with the other held where it is now."""
    loss, trail = picture.loss, picture.trails[0]
    first = trail.weights(np.arange(min(trail.run.last, 6) + 1))
    bend = loss.sums[2 * place]
    floor = float(np.clip(first[place, 0] - loss.gradient(*first[:, 0])[place] / bend, -FAR, FAR))
    # Room for a run outwards, as long as its start can still be told from the floor.
    swings = np.abs(first[place] - floor)
    half = 1.1 * (float(swings[swings <= 20 * swings[0]].max(initial=0)) or picture.reach[place])
    half = max(half, 1e-6 * picture.reach[place])

    def heights(along: Any, step: int) -> Any:
        weights: list[Any] = list(picture.weights_at(step))
        weights[place] = along
        return np.minimum(np.nan_to_num(loss(*weights), nan=np.inf), FAR * FAR)

    bottom, top = heights(np.array([floor, floor + half]), 0).tolist()
    plot = figure.plot(
        "section",
        Axis(floor - 1.12 * half, floor + 1.12 * half, axis_labels(picture)[place]),
        Axis(bottom - 0.08 * (top - bottom), top, tr("loss L")),
        title=tr("The valley, cut across"),
    )
    along = np.linspace(plot.x.low, plot.x.high, 120)
    # The other weight of a diverging run soon leaves the valley far behind.
    held = 0 if trail.run.status == "diverged" else progress.at
    plot.curve("valley", along, heights(along, held), "muted", 2)

    def places(steps: Any, trail: Trail = trail) -> tuple[Any, Any]:
        return trail.weights(steps)[place], trail.loss(steps)

    draw_path(plot, "path0", trail, places, progress.at, "fit", ahead=view.show_ahead, width=2)
    last = min(trail.run.last if view.show_ahead else progress.at, NUMBERED)
    for step, (x, y) in enumerate(zip(*places(np.arange(last + 1)), strict=True)):
        if plot.inside(plot.place(x, y))[0] and (not step or plot.inner.height() > 260):
            name = str(step) if step else tr("start")
            plot.label(f"step {step}", name, x, y, "ink", "e" if x > floor else "w", gap=12)
