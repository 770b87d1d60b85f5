"""The plot of the data that both Fit figures draw, with its points that can be edited."""

from collections.abc import Callable, Sequence

from bvstudio.data.builtin import BUILTINS
from bvstudio.demos.common.sample import Points, Sample, add_point, delete_points, move_point
from bvstudio.demos.common.settings import SampleSettings
from bvstudio.demos.fit.common.drawn_points import DrawnPoints
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot
from bvstudio.text import tr


def data_plot(figure: Figure, sample: Sample, plotted: DrawnPoints, legend: Sequence[Key]) -> Plot:
    name = _named(sample.x_label, "x")
    if sample.x_dates:
        name = tr("{name} (x, in days since 1970)", name=sample.x_label)
    x = Axis(*plotted.x_span, name, dates=sample.x_dates)
    y = Axis(*plotted.y_span, _named(sample.y_label, "y"))
    return figure.plot("data", x, y, title=plot_title(sample, plotted, legend), legend=legend)


def _named(label: str, letter: str) -> str:
    return label if label == letter else f"{label} ({letter})"


def plot_title(sample: Sample, plotted: DrawnPoints, legend: Sequence[Key]) -> str:
    """Test points count only where the legend says that they show."""
    tested = any(key.role == "test" for key in legend)
    drawn, rows = (len(of.train) + tested * len(of.test) for of in (plotted, sample))
    if drawn < rows:
        counts = {"drawn": f"{drawn:,}", "rows": f"{rows:,}"}
        return tr("{drawn} of {rows} points are drawn. The numbers use them all.", **counts)
    entry = BUILTINS.get(sample.table.name) if sample.table.builtin else None
    simulated = sample.truth is not None or bool(entry and entry.world)
    return tr("Simulated data") if simulated else ""


def point_size(plotted: DrawnPoints) -> float:
    return 13 if len(plotted.train) <= 60 else 10 if len(plotted.train) <= 200 else 7


def row_text(plot: Plot, points: Points, index: int, x_name: str = "") -> str:
    x, y = x_name or plot.x.text(points.x[index]), plot.y.text(points.y[index])
    return tr("Row {row}: ({x}, {y})", row=points.rows[index], x=x, y=y)


def held_out_points(
    plot: Plot, plotted: DrawnPoints, most: float, alpha: float, hollow: bool = False
) -> None:
    test, size = plotted.test, min(point_size(plotted), most)
    plot.points(
        "test",
        test.x,
        test.y,
        "test",
        size,
        alpha=alpha,
        hollow=hollow,
        hover=lambda i: row_text(plot, test, i),
    )


def add_on_double_click(
    figure: Figure, plot: Plot, sample: Sample, settings: SampleSettings
) -> None:
    def add(x: float, y: float) -> None:
        figure.edit(**add_point(sample, settings, plot.x.rounded(x), plot.y.rounded(y)))

    plot.respond(hover=lambda x, y: tr("Double-click to add a point."), double_click=add)


def editable_points(
    figure: Figure,
    plot: Plot,
    key: str,
    points: Points,
    role: str,
    size: float,
    sample: Sample,
    settings: SampleSettings,
    *,
    alpha: float = 1.0,
    click: Callable[[int], None] | None = None,
) -> None:
    def move(index: int, x: float, y: float) -> None:
        row = int(points.rows[index])
        figure.edit(**move_point(settings, row, plot.x.rounded(x), plot.y.rounded(y)))

    def delete(index: int) -> None:
        if len(sample.train) > 1:
            figure.edit(**delete_points(settings, [int(points.rows[index])]))

    def hover(index: int) -> str:
        return (
            row_text(plot, points, index) + "\n" + tr("Drag to move it. Right-click to delete it.")
        )

    plot.points(
        key,
        points.x,
        points.y,
        role,
        size,
        # The fit and the test points must show through a crowd.
        alpha=alpha * (0.7 if len(points) > 200 else 1),
        hover=hover,
        click=click,
        drag=move,
        right_click=delete,
    )
