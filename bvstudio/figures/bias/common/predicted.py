"""Fits of several inputs, which have no curve: what they predict against what was observed."""

from bvstudio.demos.bias.common.experiment import Trial
from bvstudio.demos.bias.common.limits import PlotLimits
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.text import num, tr


def predicted_legend(one_fit: bool) -> list[Key]:
    if one_fit:
        return [Key(tr("sample"), "train", "point"), Key(tr("left out"), "test", "point")]
    return [Key(tr("mean fit"), "mean_fit", "point"), Key(tr("± spread"), "fit")]


def draw_predicted(
    figure: Figure,
    name: str,
    limits: PlotLimits,
    trial: Trial,
    universe: int | None,
    legend: list[Key],
    *,
    title: str = "",
    mean: bool = True,
) -> None:
    """One universe's predictions; or for each row, those of all the universes that left it out."""
    table = limits.features
    assert table
    label, observed, rows = table.sample.y_label, table.grid, table.shown
    x, y = Axis(*limits.y_range, label), Axis(*limits.y_range, tr("prediction"))
    plot = figure.plot(name, x, y, title=title, legend=legend)
    plot.curve("exact", limits.y_range, limits.y_range, "muted", 2, dash="dash")
    size = 9 if len(rows) <= 40 else 7
    if universe is None:
        missed, spread = (values[rows] for values in trial.left_out.misses())
        centre = observed - missed

        def hover(index: int) -> str:
            return f"{num(observed[index])} → {num(centre[index])} ± {num(spread[index])}"

        plot.segments(
            "spread", observed, centre - spread, observed, centre + spread, "fit", 2, alpha=0.7
        )
        if mean:
            plot.points("mean", observed, centre, "mean_fit", size, hover=hover)
    else:
        predicted = trial.bundle.coordinates[universe]
        left_out = trial.universes.one(universe).left_out(len(table.y))[0, rows]
        plot.points("sample", observed[~left_out], predicted[~left_out], "train", size + 1)
        plot.points("left out", observed[left_out], predicted[left_out], "test", size + 3)
    plot.label_curve("exact", tr("no error"), along=0.97)
    if len(rows) < len(table.y):
        text = tr("{shown} of {rows:,} rows", shown=len(rows), rows=len(table.y))
        plot.label("rows", text, plot.x.high, plot.y.low, "muted", "nw")
