"""The terms of the error as one stacked bar, over the measured error."""

import numpy as np

from bvstudio.demos.bias.target.picture import TargetFrame
from bvstudio.demos.core.description import Cell, Grid, Words
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import text_width


def draw_bars(figure: Figure, moment: TargetFrame, table: Grid) -> None:
    split, most = moment.split, moment.most_error
    *terms, total, measured = (
        (name, str(value)) for name, value in table.rows if isinstance(name, Cell)
    )
    ticks = (1.55, total[0].text), (0.55, measured[0].text)
    plot = figure.plot("terms", Axis(0, most), Axis(0, 3.1, ticks=ticks))
    known = not moment.hides_bias
    sizes = np.array([split.missed * known, split.variance, split.noise or 0.0])
    ends = {1.55: float(sizes.sum()), 0.55: (moment.measured or 0.0) * known}
    # A bar that is too long is drawn broken, with its terms still in proportion.
    edges = np.cumsum([0, *sizes]) * (plot.x.high / max(sizes.sum(), plot.x.high))
    for (name, _), start, end in zip(terms, edges, edges[1:], strict=False):
        # Thin gaps keep the terms apart in grey print.
        plot.boxes(name.role, start, 1.17, end, 1.93, name.role, outline="ground", width=1)
    plot.boxes("measured", 0, 0.17, min(ends[0.55], plot.x.high), 0.93, "test")
    for (height, end), (name, text) in zip(ends.items(), (total, measured), strict=True):
        if end > plot.x.high:
            a, b = (plot.x.value(0.48), plot.x.value(0.5))
            shifts = np.array([0, b - a])
            plot.segments(
                f"{name.role} break",
                a + shifts,
                height - 0.45,
                b + shifts,
                height + 0.45,
                "ground",
                3,
            )
        room = (1 - float(plot.x.share(end))) * plot.inner.width()
        inside = room < text_width(text, bold=True) + 10
        role, at = "ground" if inside else "ink", min(end, plot.x.high)
        plot.text(
            f"{name.role} value", text, at, height, role, "w" if inside else "e", bold=True, gap=7
        )
    line = []
    for name, value in terms:
        role = "muted" if name.role == "noise" else name.role
        line += [Words(" + "), Words(f"{name.text} {value}", role)]
    plot.text("terms", line[1:], plot.x.high, 2.65, side="w", backed=True)
