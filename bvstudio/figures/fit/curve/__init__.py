"""The figure of fit.curve."""

import numpy as np

from bvstudio.demos.common.sweep import level_phrase, penalty_phrase
from bvstudio.demos.core.description import Description, Grid
from bvstudio.demos.fit.curve import DEMO
from bvstudio.demos.fit.curve.picture import CurvePicture
from bvstudio.demos.fit.curve.residual_words import shows_absolute
from bvstudio.demos.fit.curve.settings import CurveView, is_penalised
from bvstudio.engine.basics import Floats
from bvstudio.figures.common.layout import height_share, over_strip
from bvstudio.figures.drawing import draws
from bvstudio.figures.fit.common.points import (
    add_on_double_click,
    data_plot,
    editable_points,
    held_out_points,
    point_size,
)
from bvstudio.figures.fit.common.sweep import sweep_plot
from bvstudio.figures.fit.common.weights import bars_height, weight_bars
from bvstudio.figures.fit.curve.residuals import name_rows, residual_plot, ring_outliers
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot, Side
from bvstudio.text import exact, subscript, tr

RINGS = 6
WIDE = {"data": (0, 0, 1, 0.85), "working": (0, 0.85, 1, 0.16)}


def _two_plots(figure: Figure, right: str, main: float) -> None:
    """The data and a second plot, over three lines of working."""
    over_strip(figure, 104, {"data": main, right: 1 - main}, {"working": 1})


def _plot(figure: Figure, picture: CurvePicture, view: CurveView, *keys: Key) -> Plot:
    """The plot of the data, with what lies under every fit: the truth and the ghost."""
    sample, settings = picture.result.sample, picture.result.settings
    truth = picture.truth if view.show_truth else None
    ghost = picture.ghost if is_penalised(view) else None
    legend = list(keys)
    if truth is not None:
        legend.append(Key(tr("truth f"), "truth"))
    if ghost is not None:
        pinned = settings.pinned
        name = ", ".join([level_phrase(pinned)] + [penalty_phrase(pinned)] * bool(pinned.penalty))
        legend.append(Key(tr("pinned: {model}", model=name), "ghost", dash="dash_dot"))
    plot = data_plot(figure, sample, picture.plotted, legend)
    if truth is not None:
        plot.curve("truth", picture.grid, truth, "truth", 2.5)
    if ghost is not None:
        plot.curve("ghost", picture.grid, ghost, "ghost", 3, dash="dash_dot")
    add_on_double_click(figure, plot, sample, settings)
    return plot


def _train(figure: Figure, plot: Plot, picture: CurvePicture) -> None:
    result, plotted = picture.result, picture.plotted
    size = point_size(plotted)
    editable_points(
        figure, plot, "train", plotted.train, "train", size, result.sample, result.settings
    )


def _residuals(plot: Plot, picture: CurvePicture, predicted: Floats, style: str, role: str) -> None:
    x, y = picture.plotted.train.x, picture.plotted.train.y
    if style == "squares":
        # Square on the screen, so that areas compare as the squared residuals do.
        aspect = (plot.x.high - plot.x.low) / plot.inner.width()
        aspect /= (plot.y.high - plot.y.low) / plot.inner.height()
        inwards = np.where(plot.x.share(x) < 0.5, 1, -1)
        with np.errstate(over="ignore", invalid="ignore"):
            across = x + inwards * np.abs(y - predicted) * aspect
        plot.boxes("squares", x, y, across, predicted, role, alpha=min(max(3 / len(x), 0.02), 0.09))
    if style != "none":
        width = 1.5 if len(x) < 100 else 0.66
        plot.segments("sticks", x, y, x, predicted, role, width, alpha=0.7)


@draws(DEMO, "errors")
def _errors(figure: Figure, picture: CurvePicture, view: CurveView, words: Description) -> None:
    result, plotted = picture.result, picture.plotted
    settings = result.settings
    if view.show_errors:
        _two_plots(figure, "errors", 0.47)
    else:
        figure.place(**WIDE)
    tested = view.show_test and bool(len(plotted.test))
    keys = [Key(tr("training"), "train", "point")]
    keys += [Key(tr("test"), "test", "point")] * tested + [Key(tr("fit"), "fit")] * view.show_fit
    plot = _plot(figure, picture, view, *keys)
    if view.show_fit:
        _residuals(plot, picture, picture.predicted, view.residuals, "fit")
        plot.curve("fit", picture.grid, picture.curve, "fit", 4)
    if tested:
        held_out_points(plot, plotted, 9, 0.6)
    _train(figure, plot, picture)
    figure.working("working", words.working["fit"], 20)
    if not view.show_errors:
        return
    sweep_plot(
        figure,
        result.errors,
        picture.error_span,
        settings.metric,
        train=view.show_fit,
        test=tested and view.show_fit,
        verdict=view.show_verdict,
    )


@draws(DEMO, "residuals")
def _influence(figure: Figure, picture: CurvePicture, view: CurveView, words: Description) -> None:
    _two_plots(figure, "residuals", 0.52)
    result, absolute = picture.result, shows_absolute(picture, view)
    plot = _plot(figure, picture, view)
    _residuals(plot, picture, picture.predicted, "sticks", "fit")
    plot.curve("fit", picture.grid, picture.curve, "fit", 4)
    if absolute:
        heights = result.absolute.b + result.absolute.w * picture.grid
        plot.curve("absolute", picture.grid, heights, "ghost", 3.5)
    train = result.sample.train
    ring_outliers(plot, picture, train.x, train.y)
    _train(figure, plot, picture)
    name_rows(plot, picture, train.x, train.y)
    if absolute:
        name = tr("fit") if result.settings.penalty else tr("least squares")
        plot.label_curve("fit", name, along=0.9, bold=True)
        plot.label_curve("absolute", tr("least absolute error"), along=0.75, bold=True)
    residual_plot(figure, picture)
    figure.working("working", words.working["residuals"], 20)


@draws(DEMO, "hand")
def _hand(figure: Figure, picture: CurvePicture, view: CurveView, words: Description) -> None:
    if "misses" in words.tables:
        upper = height_share(figure, 44 + 34 * len(words.working["loss"].lines))
        figure.arrange("data", "working", "misses", main=0.57, upper=upper)
        figure.table("misses", words.tables["misses"])
    else:
        figure.place(**WIDE)
    w, b = picture.result.settings.hand_w, picture.result.settings.hand_b
    plot = _plot(figure, picture, view, Key(tr("training"), "train", "point"))
    _residuals(plot, picture, b + w * picture.plotted.train.x, view.residuals, "hand")
    if view.show_best_line:
        plot.curve("best line", picture.grid, picture.plain_curves[1], "fit", 4)
    plot.curve("hand", picture.grid, b + w * picture.grid, "hand", 4)
    _train(figure, plot, picture)
    handles = np.array([plot.x.value(0.15), plot.x.value(0.85)])
    heights = b + w * handles
    slope_digits = 3 - int(np.floor(np.log10((plot.y.high - plot.y.low) / np.ptp(handles))))

    def turn(index: int, _: float, y: float) -> None:
        """The line pivots about the other handle."""
        pivot_x, pivot_y = float(handles[1 - index]), float(heights[1 - index])
        slope = round((y - pivot_y) / (float(handles[index]) - pivot_x), slope_digits) + 0.0
        figure.edit(hand_w=slope, hand_b=plot.y.rounded(pivot_y - slope * pivot_x))

    hint = tr("Drag a handle to turn the line, or elsewhere to shift it.")
    plot.points(
        "handles", handles, heights, "hand", 22, symbol="s", drag=turn, hover=lambda i: hint
    )
    plot.respond(drag=lambda x, y: figure.edit(hand_b=plot.y.rounded(y - w * x)))
    plot.label_curve("hand", tr("your line"), along=0.97, bold=True)
    if view.show_best_line:
        plot.label_curve("best line", tr("best line"), along=0.92, bold=True)
    figure.working("working", words.working["loss"], 22)


@draws(DEMO, "sets")
def _sets(figure: Figure, picture: CurvePicture, view: CurveView, words: Description) -> None:
    figure.arrange("data", "sets", main=0.52)
    degree = picture.result.settings.degree
    shown = {degree - 1: "ghost", degree: "fit"} if degree else {degree: "fit"}
    shown = shown if view.show_fit else {}
    keys = [Key(tr("best of degree {degree}", degree=k), role) for k, role in shown.items()]
    plot = _plot(figure, picture, view, *keys)
    for k, role in shown.items():
        plot.curve(role, picture.grid, picture.plain_curves[k], role, 4 if k == degree else 3)
    _train(figure, plot, picture)
    _rings(figure, words.tables["sets"], degree)


def _rings(figure: Figure, sets: Grid, degree: int) -> None:
    """The sets as boxes, each inside the next."""
    board = figure.board("sets", title=sets.title)
    width, height = board.inner.width(), board.inner.height()
    first = max(min(degree - RINGS // 2, len(sets.rows) - RINGS), 0)
    inset = 11
    step = (height - inset * (RINGS - 1)) / RINGS
    for ring in reversed(range(RINGS)):
        k, margin = first + ring, inset * (RINGS - 1 - ring)
        name, form, loss = map(str, sets.rows[k])
        bottom = inset * (RINGS - 1) + step * (ring + 1)
        bounds = margin, margin, width - margin, bottom
        role = "fit" if k == degree else "ink" if k < degree else "muted"
        board.boxes(
            f"set {ring}",
            *bounds,
            "fit" if k <= degree else "",
            alpha=0.07,
            outline="fit" if k <= degree else "faint",
            width=3.5 if k == degree else 1.3,
            radius=16,
        )
        middle, left, right = bottom - step / 2, inset * RINGS + 4, width - inset * RINGS - 4
        board.text(f"name {ring}", name, left, middle - 12, role, "e", bold=True)
        board.text(f"form {ring}", form, left, middle + 12, role, "e")
        if not ring:
            board.text("heading", tr("least loss"), right, middle - 12, role, "w")
        board.text(
            f"loss {ring}", loss, right, middle + 12 * (not ring), role, "w", bold=k == degree
        )

        def choose(x: float, y: float, k: int = k) -> None:
            figure.edit(degree=k)

        board.respond(bounds, click=choose)


@draws(DEMO, "nudge")
def _nudge(figure: Figure, picture: CurvePicture, view: CurveView, words: Description) -> None:
    result = picture.result
    upper = min(height_share(figure, bars_height(result.settings.degree)), 0.76)
    figure.arrange("data", "weights", "working", main=0.6, upper=upper)
    plot = _plot(figure, picture, view)
    (x, to), (y, moved) = picture.nudged(view.probe, view.nudge)
    plot.boxes("nudge", x, plot.y.value(0), to, plot.y.value(1), "hand", alpha=0.1)
    if view.show_fit:
        plot.curve("fit", picture.grid, picture.curve, "fit", 4)
    _train(figure, plot, picture)
    low, high = picture.reach

    def share(at: float) -> float:
        return round((at - low) / (high - low), 3)

    def probe(at: float, _: float) -> None:
        figure.edit(probe=min(max(share(at), 0.0), 1.0))

    def pull(index: int, at: float, _: float) -> None:
        if index == 0:
            probe(at, 0)
        else:
            figure.edit(nudge=round(min(max(share(at) - view.probe, -0.5), 0.5), 3))

    plot.respond(click=probe, drag=probe)
    if view.show_fit:
        plot.curve("across", [x, to], y, "hand", 3)
        plot.curve("up", to, [y, moved], "hand", 5)
        plot.points("probe", [x, to], [y, moved], "hand", 16, symbol="s", drag=pull)
        rise = (np.clip([y, moved], plot.y.low, plot.y.high)).mean()
        side: Side = "e" if to >= x else "w"
        plot.label("dy", f"Δŷ = {words.facts['dy']}", to, rise, "hand", side, bold=True, gap=14)
    end = plot.y.high if view.show_fit and plot.y.share(y) < 0.3 else plot.y.low
    plot.label("dx", f"Δx = {exact(to - x, 3)}", (x + to) / 2, end, "hand", "n", gap=4)
    count = result.settings.degree if view.show_fit else 0
    weight_bars(
        figure,
        [f"w{subscript(k)}" for k in range(1, count + 1)],
        result.fit.penalised_weights[:count],
        picture.free_weights[:count],
        ["fit"] * count,
        result.settings.scale,
        picture.plotted.y_span,
    )
    figure.working("working", words.working["nudge"], 24)
