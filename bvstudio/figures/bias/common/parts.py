"""What the tab's figures share: the plot of the universes' curves, and histograms."""

from collections.abc import Sequence

import numpy as np

from bvstudio.demos.bias.common.limits import PlotLimits
from bvstudio.demos.bias.common.universes import Batch, Resampled
from bvstudio.demos.common.thinning import MOST_DRAWN
from bvstudio.engine.basics import Floats
from bvstudio.engine.models.model import Model
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot
from bvstudio.text import num, percent, tr


def curves_plot(
    figure: Figure, name: str, limits: PlotLimits, *, title: str = "", legend: Sequence[Key] = ()
) -> Plot:
    x_label, y_label = limits.labels or ("x", "y")
    low, high = limits.grid[[0, -1]]
    margin = 0.015 * (high - low)
    x = Axis(
        low - margin,
        high + margin,
        x_label,
        dates=bool(limits.table and limits.table.sample.x_dates),
    )
    y = Axis(*limits.y_range, y_label)
    return figure.plot(name, x, y, title=title, legend=legend)


def draw_rows(plot: Plot, limits: PlotLimits) -> None:
    """A table's own points."""
    if limits.table:
        x, y = limits.rows
        plot.points(
            "rows",
            x,
            y,
            "train",
            point_size(len(x)),
            alpha=0.75 if len(x) <= 60 else 0.55 if len(x) <= 200 else 0.3,
        )


def draw_sample(plot: Plot, batch: Batch, table: Resampled | None = None) -> None:
    """One universe's points, and those rows of `table` that it left out."""
    every = -(-batch.x.size // MOST_DRAWN)
    size, alpha = point_size(batch.x.size) + 1, 1.0 if batch.x.size <= 60 else 0.5
    plot.points("sample", batch.x[0, ::every], batch.y[0, ::every], "train", size, alpha=alpha)
    if table:
        rows = np.flatnonzero(batch.left_out(len(table.x))[0])[::every]
        plot.points("left out", table.x[rows], table.y[rows], "test", size, alpha=alpha)


def stride(model: Model) -> int:
    """Single fits that are smooth enough are drawn through fewer x, which is quicker."""
    degree = model.curve_degree
    return 1 if degree is None or degree > 8 else 4 if degree < 4 else 2


def point_size(count: int) -> float:
    return 11 if count <= 60 else 6 if count <= 500 else 4


def ends_beyond(values: Floats, axis: Axis) -> list[float]:
    """The least and the greatest value, where a histogram on this axis leaves them out."""
    return [end for end in (values.min(), values.max()) if not axis.low <= end <= axis.high]


def bin_text(edges: Floats, shares: Floats, at: float) -> str:
    """What hovering over a histogram says."""
    index = int(np.clip(np.searchsorted(edges, at) - 1, 0, len(shares) - 1))
    # An edge that is 0 but for rounding is shown as 0.
    low, high = (num(e * (abs(e) > 1e-6 * np.ptp(edges)), 4) for e in edges[index : index + 2])
    return tr("{share} from {low} to {high}", share=percent(shares[index], 1), low=low, high=high)
