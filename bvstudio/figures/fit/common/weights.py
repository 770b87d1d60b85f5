"""The weights as signed bars."""

from collections.abc import Sequence

import numpy as np

from bvstudio.demos.fit.common.drawn_points import Span
from bvstudio.engine.basics import Floats
from bvstudio.engine.models.model import Scale
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Side
from bvstudio.text import num, tr


def weight_label(scale: Scale) -> str:
    return tr("standardised weight s·w") if scale == "standard" else tr("weight w")


def weight_reach(free: Floats, scale: Scale, y_span: Span, share: float = 0.3) -> float:
    """How far an axis goes either side of 0, from the weights with no penalty.

    Standardised weights are in the units of y. Those beyond a `share` of its range mostly
    cancel each other, and would leave no room for the ones that matter.
    """
    most = float(np.abs(free[np.isfinite(free)]).max(initial=0))
    if scale == "standard":
        most = min(most, share * (y_span[1] - y_span[0]))
    return 1.12 * most or 1.0


def bars_height(count: int) -> float:
    """In units: what a plot of so many bars fills."""
    return 116 + 52 * max(count, 1)


def weight_bars(
    figure: Figure,
    names: Sequence[str],
    weights: Floats,
    free: Floats,
    roles: Sequence[str],
    scale: Scale,
    y_span: Span,
    title: str = "",
) -> None:
    """Each penalised weight with its number, over a pale bar of its value with no penalty."""
    reach = weight_reach(free, scale, y_span)
    places = np.arange(len(names), dtype=np.float64)
    y = Axis(max(len(names), 1) - 0.4, -0.6, ticks=list(zip(places.tolist(), names, strict=True)))
    legend = [Key(tr("with no penalty"), "faint", "area", alpha=0.6)]
    # A side that no bar reaches needs room only for the numbers.
    left, right = (1 if (sign * np.r_[free, weights] > 0).any() else 0.4 for sign in (-1, 1))
    x = Axis(-left * reach, right * reach, weight_label(scale))
    plot = figure.plot("weights", x, y, title=title, legend=legend)
    plot.boxes("free", 0, places - 0.4, free, places + 0.4, "faint", alpha=0.6)
    for role in dict.fromkeys(roles):
        mine = np.array(roles) == role
        plot.boxes(role, 0, places[mine] - 0.28, weights[mine], places[mine] + 0.28, role)
    plot.vertical("zero", 0, "muted", dash="solid")
    beyond = np.abs(weights) > reach
    plot.points("beyond", weights[beyond], places[beyond], "ink")
    for place, weight in enumerate(weights.tolist()):
        # Across the zero line there is always room, and the number stays put as the bar shrinks.
        side: Side = "e" if weight < 0 else "w"
        plot.text(
            f"weight {place}", num(weight), 0, place, "ink" if weight else "muted", side, gap=8
        )
