"""bias.tradeoff: the error curve with one model's fits and diagnosis, or three models' fits."""

import numpy as np

from bvstudio.demos.bias.tradeoff import DEMO
from bvstudio.demos.bias.tradeoff.compute import TradeoffResult
from bvstudio.demos.bias.tradeoff.picture import TradeoffPicture
from bvstudio.demos.bias.tradeoff.settings import TradeoffView
from bvstudio.demos.common.families import FAMILY
from bvstudio.demos.common.ranges import round_up
from bvstudio.demos.core.description import HELD_BACK, Description, Line, Words, Working
from bvstudio.demos.core.timeline import END
from bvstudio.engine.basics import Floats
from bvstudio.engine.selection.sweep import Sweep
from bvstudio.figures.bias.common.parts import (
    curves_plot,
    draw_rows,
    draw_sample,
    stride,
)
from bvstudio.figures.bias.common.predicted import draw_predicted, predicted_legend
from bvstudio.figures.common.layout import height_share
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import text_width
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.marks import Mark
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.theme import Dash
from bvstudio.text import N_, exact, num, tr

# Where along each curve its name goes, from the simplest model: where the curves lie apart.
_ALONG = {"total": 0.12, "bias": 0.22, "variance": 0.8, "train": 0.6}


@draws(DEMO, "curve")
def draw(figure: Figure, picture: TradeoffPicture, view: TradeoffView, words: Description) -> None:
    figure.arrange("errors", "fits", "diagnosis", main=0.62, upper=0.72)
    _draw_errors(figure, picture, view)
    marked = picture.marked(view)
    _draw_bundle(figure, "fits", picture, view, marked, _legend(picture, view))
    figure.working("diagnosis", words.working["diagnosis"])


def _sweep_axis(sweep: Sweep) -> Axis:
    labels = {"penalty": N_("penalty λ (less is more flexible)"), "points": N_("points N")}
    label = tr(labels.get(sweep.setting, FAMILY[sweep.models[0].key].axis))
    if not sweep.by_flexibility or sweep.values[-1] > len(sweep):
        ends = span(sweep.values, pad=0.04, log=True)
        return Axis(*ends, label, log=True, zero=sweep.values[0] == 0, whole=True)
    return Axis(*span(sweep.values, pad=0.04), label, ticks=[(v, exact(v)) for v in sweep.values])


def _draw_errors(figure: Figure, picture: TradeoffPicture, view: TradeoffView) -> None:
    result, marked, finished = picture.result, picture.marked(view), picture.finished(view)
    shown = len(result.sweep.values) if finished else marked + 1
    values = np.array(result.sweep.values[:shown], dtype=np.float64)
    lines: list[tuple[str, str, Floats, str, Dash]] = []
    if picture.shows_train(view):
        lines.append(("train", tr("training"), result.train_error, "train", "dot"))
    if picture.shows_terms(view):
        lines.append(("bias", result.missed_name, result.missed, "bias", "solid"))
        lines.append(("variance", tr("variance"), result.variance, "variance", "dash_dot"))
    if result.by_median:
        lines.append(("total", tr("median"), result.median, "test", "solid"))
    else:
        lines.append(("total", tr("total error"), result.total, "test", "solid"))
    plot = figure.plot("errors", _sweep_axis(result.sweep), _error_axis(picture, view))

    if result.noise and not result.by_median:
        plot.boxes(
            "under noise", plot.x.value(0), 0, plot.x.value(1), result.noise, "noise", alpha=0.1
        )
        plot.horizontal("noise", result.noise, "noise", 2)
    plot.vertical("marked", values[marked], "hand", 2, dash="dot")
    for key, name, heights, role, dash in lines:
        plot.curve(key, values, heights[:shown], role, 4.5 if key == "total" else 3, dash=dash)

        def hover(index: int, name: str = name, heights: Floats = heights) -> str:
            return f"{result.name(index)}\n{name} = {exact(heights[index])}"

        size = 11 if key == "total" else 8
        plot.points(f"{key} points", values, heights[:shown], role, size, hover=hover)

    def choose(x: float, y: float) -> None:
        index = int(np.abs(plot.x.share(result.sweep.values) - plot.x.share(x)).argmin())
        figure.edit(marked=(result.sweep.values[index],), frame=END)

    plot.respond(click=choose, drag=choose)
    if result.by_median and result.sweep.by_flexibility:
        _mark_points(plot, result.trials[0].universes.points)
    if finished and view.show_best:
        _mark_best(plot, result)
    for key, name, *_ in reversed(lines):
        along = _ALONG[key] if result.sweep.more_is_flexible else 1 - _ALONG[key]
        plot.label_curve(key, name, along=0.9 if result.by_median else along, size=20, bold=True)
    if "noise" in plot.marks:
        text = [Words(tr("irreducible error"), "muted")]
        plot.label_curve("noise", text, along=0.9, size=20)


def _error_axis(picture: TradeoffPicture, view: TradeoffView) -> Axis:
    result, most = picture.result, picture.limits.most_error
    if result.by_median:
        some = result.median[result.median > 0] if result.median.any() else np.ones(1)
        low, high = 10 ** np.floor(np.log10(some.min())), 10 ** np.ceil(np.log10(2 * some.max()))
        zero = picture.shows_train(view) or not result.median.all()
        return Axis(low, high, picture.limits.error_name, log=True, zero=zero)
    label = tr("mean squared error")
    # On the usual scale, such a curve would lie above the frame, but for one spike at most.
    if view.log_errors or np.count_nonzero(result.total <= most) < min(
        2, len(result.total) - 1 or 1
    ):
        # The top gives way in whole powers of ten, so it seldom moves.
        top = 10 ** np.ceil(np.log10(max(result.total.max(), 2 * most)))
        train = result.train_error if picture.shows_train(view) else result.total
        least = np.min([result.missed, result.variance, train])
        if least > most / 1e4 and not view.log_errors:
            return Axis(10 ** np.floor(np.log10(least)), top, label, log=True)
        return Axis(most / 1e4, top, label, log=True, zero=True)
    # The U fills the plot. The top is a round number, so it seldom moves.
    highest = max(result.total[result.total <= most].max(), 1.25 * result.total.min())
    return Axis(0, min(round_up(1.08 * highest), most) if highest else most, label)


def _mark_points(plot: Plot, points: int) -> None:
    """From here on a fit can pass through every point."""
    if plot.x.low < points < plot.x.high:
        plot.vertical("points", points, "muted")
        text = tr("as many terms\nas points")
        plot.label("points name", text, points, plot.y.value(0.97), "muted", "sw", gap=30)


def _mark_best(plot: Plot, result: TradeoffResult) -> None:
    if result.sweep.setting == "points" or result.averaging:
        return
    x, y = (
        result.sweep.values[result.best],
        (result.median if result.by_median else result.total)[result.best],
    )
    plot.points("best", x, y, "chosen", 24, hollow=True)
    name = tr("least (tie)") if result.tie else tr("least")
    plot.label("best name", name, x, y, "chosen", gap=18, bold=True)
    if result.by_median:
        return
    sides = [(tr("underfitting"), "bias"), (tr("overfitting"), "variance")]
    if result.sweep.simplest_first[0]:
        sides.reverse()
    # A side's name stands only over the models that earn it.
    fair = [value for i, value in enumerate(result.sweep.values) if not result.clearly_worse(i)]
    left, right = (float(plot.x.share(value)) for value in (fair[0], fair[-1]))
    curves = [plot.marks[key] for key in ("total", "bias", "variance") if key in plot.marks]
    for (text, role), start, end, outer in zip(sides, (0, right), (left, 1), (0, -1), strict=True):
        if end - start > 0.22 and result.clearly_worse(outer):
            plot.label(f"{role} side", text, *_room_for(text, plot, curves, start, end), role, "c")


def _room_for(
    text: str, plot: Plot, curves: list[Mark], start: float, end: float
) -> tuple[float, float]:
    """The highest, most central place between two shares of the x axis that no curve crosses."""
    half = (text_width(text) / 2 + 8) / plot.inner.width()
    offsets = np.array([0, -1, 1, -2, 2]) / 4
    middles = (start + end) / 2 + max(end - start - 2 * half, 0) * offsets
    under = middles[:, None] + np.linspace(-half, half, 5)
    paths = np.array(
        [np.interp(under, plot.x.share(c.x), np.clip(plot.y.share(c.y), -1, 1e3)) for c in curves]
    )
    heights = np.array([0.96, 0.85, 0.7, 0.55])[:, None, None]
    crossed = (paths.min(axis=2) < heights + 0.03) & (paths.max(axis=2) > heights - 0.03)
    level, place = divmod(int(crossed.sum(axis=1).argmin()), len(middles))
    return plot.x.value(middles[place]), plot.y.value(heights.flat[level])


def _legend(picture: TradeoffPicture, view: TradeoffView) -> list[Key]:
    if picture.limits.features:
        return predicted_legend(not view.show_bundle)
    keys = [Key(tr("fits"), "fit", alpha=0.6), Key(tr("mean fit"), "mean_fit")]
    if picture.result.by_median:
        keys.pop()
    if not view.show_bundle:
        keys = [Key(tr("sample"), "train", "point"), Key(tr("fit"), "fit")]
    if picture.limits.truth is not None and view.show_truth:
        keys.append(Key(tr("truth"), "truth"))
    if picture.shows_closest(view):
        keys.append(Key(tr("best in set"), "ink", dash="dot"))
    return keys


def _draw_bundle(
    figure: Figure,
    name: str,
    picture: TradeoffPicture,
    view: TradeoffView,
    index: int,
    legend: list[Key],
) -> None:
    limits, trial = picture.limits, picture.result.trials[index]
    if limits.features:
        universe, title = None if view.show_bundle else 0, picture.result.name(index)
        draw_predicted(figure, name, limits, trial, universe, legend, title=title)
        return
    plot = curves_plot(figure, name, limits, title=picture.result.name(index), legend=legend)
    if picture.closest and picture.shows_closest(view) and limits.truth is not None:
        plot.band("gap", limits.grid, limits.truth, picture.closest[index], "ghost")
    if view.show_bundle:
        draw_rows(plot, limits)
        every = stride(trial.model)
        plot.curves("fits", limits.grid[::every], trial.bundle.curves(every), "fit", alpha=0.9)
        if not picture.result.by_median:
            plot.curve("mean", limits.grid, trial.terms.mean, "mean_fit", 4.5)
    else:
        plot.curve("one fit", limits.grid, trial.bundle[:1].curves()[0], "fit", 3)
        draw_sample(plot, trial.universes.one(0))
    if limits.truth is not None and view.show_truth:
        plot.curve("truth", limits.grid, limits.truth, "truth", 3)
    if picture.closest and picture.shows_closest(view):
        plot.curve("closest", limits.grid, picture.closest[index], "ink", 2.5, dash="dot")


@draws(DEMO, "bundles")
def _draw_three(
    figure: Figure, picture: TradeoffPicture, view: TradeoffView, words: Description
) -> None:
    result, shown = picture.result, picture.compared(view)
    width = 1 / len(shown)
    wide = figure.rect.width() > 1200
    top, foot = height_share(figure, 37), height_share(figure, 50 if wide else 84)
    figure.place(key=(0, 0, 1, 3 * top))
    figure.board("key", legend=_legend(picture, view))
    for place, index in enumerate(shown):
        name, numbers, left = f"fits {place + 1}", f"numbers {place + 1}", place * width
        figure.place(
            **{name: (left, top, width, 1 - top - foot), numbers: (left, 1 - foot, width, foot)}
        )
        _draw_bundle(figure, name, picture, view, index, [])
        missed = HELD_BACK if picture.hides_bias(view) else num(result.missed[index])
        line: Line = (
            Words(f"{result.missed_name} {missed}     ", "bias"),
            Words(f"{tr('variance')} {num(result.variance[index])}", "variance"),
        )
        if result.by_median:
            median = HELD_BACK if picture.hides_bias(view) else num(result.median[index])
            line = (Words(f"{tr('median')} {median}", "test"),)
        figure.working(numbers, Working("", [line] if wide else [[part] for part in line]), size=22)
