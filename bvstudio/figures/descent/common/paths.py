"""What all descent figures draw: a run's path, and its loss against the step."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from bvstudio.demos.core.demo import View
from bvstudio.demos.core.timeline import END
from bvstudio.demos.descent.common.trail import Trail
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.marks import HAIRLINE
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.pointer import Ranges
from bvstudio.text import superscript, tr

# From an array of steps to their x and y in a plot.
Places = Callable[[Any], Any]
_DOTTED_STEPS = 100
# A thick line that crosses itself is slow to paint. Beyond these lengths in units, a path is
# drawn stroke by stroke, and then as a hairline.
_JOINED_LENGTH, _THICK_LENGTH = 1800, 9000


def draw_line(
    plot: Plot, key: str, x: Any, y: Any, role: str, width: float, alpha: float = 1.0
) -> Any:
    """A line that is quick to paint however it winds. Returns the lengths of its strokes."""
    r = plot.inner
    across, up = plot.x.share(x).clip(0, 1) * r.width(), plot.y.share(y).clip(0, 1) * r.height()
    strides = np.hypot(across[1:] - across[:-1], up[1:] - up[:-1])
    length = np.nansum(strides)
    if _JOINED_LENGTH < length < _THICK_LENGTH:
        plot.segments(key, x[:-1], y[:-1], x[1:], y[1:], role, 1.8, alpha=alpha)
    else:
        plot.curve(key, x, y, role, width if length < _THICK_LENGTH else HAIRLINE, alpha=alpha)
    return strides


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
    crowded: bool = False,
) -> None:
    """The steps taken by `at`, the steps to come if `ahead`, and a marker at the present one.

    Among many paths, `crowded` leaves out the dots and makes the steps to come a hairline.
    """

    def draw(name: str, steps: Any, alpha: float, thin: bool = False) -> tuple[float, float]:
        x, y = places(steps)
        end = x[-1], y[-1]
        inside = (plot.x.low <= x) & (x <= plot.x.high) & (plot.y.low <= y) & (y <= plot.y.high)
        if trail.run.status == "diverged" and inside.any():
            # Once it has left for good, its swings would only cross the frame again and again.
            kept = np.flatnonzero(inside)[-1] + 3
            x, y, steps, inside = x[:kept], y[:kept], steps[:kept], inside[:kept]
        if thin:
            plot.curve(name, x, y, role, HAIRLINE, alpha=alpha)
            return end
        strides = draw_line(plot, name, x, y, role, width, alpha)
        if dots and not crowded:
            # Dots too near to tell apart would only thicken the line.
            apart = np.append(np.inf, strides) > 6
            shown = inside & apart & (steps <= _DOTTED_STEPS)
            size = 10 if strides.sum() < _THICK_LENGTH else 6
            plot.points(f"{name} steps", x[shown], y[shown], role, size, alpha=alpha)
        return end

    if ahead and at < trail.run.last:
        # The whole run lies underneath, so that this part is the same in every frame.
        draw(f"{key} ahead", trail.steps, 0.7 if crowded else 0.5, thin=crowded)
    plot.points(f"{key} now", *draw(key, trail.upto(at), 1.0), role, 15)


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

        def places(steps: Any, trail: Trail = trail) -> tuple[Any, Any]:
            loss = trail.loss(steps)
            return steps, np.maximum(loss, 1e-300) if y.log else loss

        key = f"loss{place}"
        if ahead and len(trails) > 2:
            # Many curves compare best whole, and the markers alone say how far the runs have come.
            draw_line(plot, key, *places(trail.steps), role, 2)
            plot.points(f"{key} now", *places(np.array([min(at, trail.run.last)])), role, 15)
        else:
            draw_path(plot, key, trail, places, at, role, ahead=ahead, dots=False)

    def go(step: float, loss: float) -> None:
        figure.edit(frame=max(round(step), 0), phase=END)

    plot.respond(click=go, drag=go)
    return plot


def stretch(plot: Plot, dx: float, dy: float, length: float) -> float:
    """The factor that makes the vector (dx, dy) `length` units long, or 0 if there is none."""
    with np.errstate(over="ignore"):
        across = dx / (plot.x.high - plot.x.low) * plot.inner.width()
        up = dy / (plot.y.high - plot.y.low) * plot.inner.height()
        size = float(np.hypot(across, up))
    return length / size if 1e-300 < size < np.inf else 0.0


def formula_title(name: str, formula: str) -> str:
    """The formula as it would be printed, if it is short."""
    text = " ".join(formula.rpartition("=")[2].split()).replace("**", "^")
    text = re.sub(r"\^([0-9]{1,3})(?![0-9.^e])", lambda power: superscript(int(power[1])), text)
    return f"{name} = " + text.replace("-", "−").replace("*", "·") if len(text) < 45 else ""


def held_ranges(view: View, name: str, plot: Plot) -> Ranges:
    """Ranges that keep a plot as it is, or it would grow under a start dragged to its edge."""
    if any(entry[0] == name for entry in view.ranges):
        return view.ranges
    return (*view.ranges, (name, plot.x.low, plot.x.high, plot.y.low, plot.y.high))
