"""What both descent figures draw: a run's path, and its loss against the step."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from bvstudio.demos.demo import View
from bvstudio.demos.descent.stepping import Trail
from bvstudio.demos.timeline import END
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.marks import HAIRLINE
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.pointer import Ranges
from bvstudio.text import tr

# From an array of steps to their x and y in a plot.
Places = Callable[[Any], Sequence[Any]]
_DOTTED_STEPS = 100
# Beyond this length in units, a thick line takes longer to paint than a frame lasts.
_THICK_LENGTH = 4000


def draw_path(
    plot: Plot,
    key: str,
    trail: Trail,
    places: Places,
    at: int,
    role: str,
    *,
    ahead: bool,
    dots: bool = True,
    width: float = 2.5,
) -> None:
    """The steps taken by `at`, the steps to come if `ahead`, and a marker at the present one."""
    parts = [(key, trail.upto(at), 1.0)]
    if ahead and at < trail.run.last:
        parts.insert(0, (f"{key} ahead", trail.after(at), 0.35))
    for name, steps, alpha in parts:
        x, y = places(steps)
        spots = plot.place(x, y)
        strides = np.nan_to_num(np.hypot(*np.diff(spots, axis=0).T))
        thick = np.minimum(strides, plot.inner.width()).sum() < _THICK_LENGTH
        plot.curve(name, x, y, role, width if thick else HAIRLINE, alpha=alpha)
        if dots:
            # Once the steps are too short to tell apart, dots would only thicken the line.
            shown = (np.append(np.inf, strides) > 4) & plot.inside(spots) & (steps <= _DOTTED_STEPS)
            plot.points(f"{name} steps", x[shown], y[shown], role, 8, alpha=alpha)
    x, y = places(trail.upto(at)[-1:])
    plot.points(f"{key} now", x, y, role, 15)


def loss_plot(
    figure: Figure,
    trails: Sequence[Trail],
    roles: Sequence[str],
    y: Axis,
    steps: int,
    at: int,
    ahead: bool,
) -> Plot:
    """Loss against step, for a run that was asked to take `steps`. A click goes to a step."""
    # A run that stops early would otherwise be a sliver at the left.
    last = max(trail.run.last for trail in trails) if ahead else steps
    x = Axis(-0.03 * last, 1.03 * max(last, 1), tr("step"), whole=True)
    if last > 300:
        x = Axis(1, last * 1.3, tr("step"), log=True, zero=True)
    plot = figure.plot("loss", x, y)
    for place, (trail, role) in reversed(list(enumerate(zip(trails, roles, strict=True)))):

        def places(steps: Any, trail: Trail = trail) -> Sequence[Any]:
            loss = trail.loss(steps)
            return steps, np.maximum(loss, 1e-300) if y.log else loss

        draw_path(plot, f"loss{place}", trail, places, at, role, ahead=ahead, dots=False)

    def go(step: float, loss: float) -> None:
        figure.edit(frame=max(round(step), 0), phase=END)

    plot.respond(click=go, drag=go)
    return plot


def stretch(plot: Plot, dx: float, dy: float, length: float) -> float:
    """The factor that makes the vector (dx, dy) `length` units long, or 0 if there is none."""
    across = dx / (plot.x.high - plot.x.low) * plot.inner.width()
    up = dy / (plot.y.high - plot.y.low) * plot.inner.height()
    size = float(np.hypot(across, up))
    return length / size if 1e-300 < size < np.inf else 0.0


def pixel_round(value: float, axis: Axis) -> float:
    """A clicked value rounded to a pixel or a few, so that the working starts from a short number."""
    return round(value, 2 - math.floor(math.log10(abs(axis.high - axis.low))))


def held_ranges(view: View, name: str, plot: Plot) -> Ranges:
    """The ranges that keep a plot as it is. Else it would grow under a start dragged to its edge."""
    if any(entry[0] == name for entry in view.ranges):
        return view.ranges
    return (*view.ranges, (name, plot.x.low, plot.x.high, plot.y.low, plot.y.high))
