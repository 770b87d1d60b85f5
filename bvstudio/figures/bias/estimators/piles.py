"""Estimates piled up: one by one, or as a histogram."""

import numpy as np

from bvstudio.demos.bias.estimators.picture import FEW, densities
from bvstudio.engine.basics import Floats, Ints
from bvstudio.figures.bias.common.parts import bin_text, ends_beyond
from bvstudio.figures.kit.plot import Plot
from bvstudio.text import num


def draw_pile(plot: Plot, values: Floats, edges: Floats) -> None:
    """A few values one by one, or many as a histogram."""
    if len(values) > FEW:
        draw_histogram(plot, values, edges)
        return
    heights = plot.y.high * (0.06 + 0.075 * stack_levels(plot, values))
    plot.points("values", values, heights, "fit", 13, hover=lambda i: num(values[i], 4))


def draw_histogram(plot: Plot, values: Floats, edges: Floats) -> None:
    """With an edge marker if any values lie beyond it."""
    heights = densities(values, edges)
    some = heights > 0
    plot.boxes(
        "pile",
        edges[:-1][some],
        0,
        edges[1:][some],
        heights[some],
        "fit",
        alpha=0.55,
        outline="ground" if len(heights) <= 40 else "",
        width=1,
    )
    if beyond := ends_beyond(values, plot.x):
        plot.points("beyond", beyond, 0.06 * plot.y.high, "fit", hover=lambda i: num(beyond[i], 4))
    plot.respond(hover=lambda x, _: bin_text(edges, heights * np.diff(edges), x))


def stack_levels(plot: Plot, values: Floats) -> Ints:
    """For each value, the lowest level at which it touches no earlier one."""
    at = plot.x.share(values) * plot.inner.width()
    levels = np.zeros(len(at), dtype=np.intp)
    for index, x in enumerate(at):
        taken = set(levels[:index][np.abs(at[:index] - x) < 13].tolist())
        levels[index] = min(set(range(len(taken) + 1)) - taken)
    return levels
