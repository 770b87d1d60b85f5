"""bias.tradeoff: the error curve with one model's fits and diagnosis, or three models' fits."""

import numpy as np

from bvstudio.demos.bias.tradeoff import DEMO
from bvstudio.demos.bias.tradeoff.compute import TradeoffResult
from bvstudio.demos.bias.tradeoff.picture import TradeoffPicture
from bvstudio.demos.bias.tradeoff.settings import TradeoffView
from bvstudio.demos.common.families import FAMILY
from bvstudio.demos.core.description import HELD_BACK, Description, Words, Working
from bvstudio.demos.core.timeline import END
from bvstudio.engine.basics import Floats
from bvstudio.engine.selection.sweep import Sweep
from bvstudio.figures.bias.common.parts import curves_plot, draw_rows, draw_sample, stride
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


@draws(DEMO, "curve")
def draw(figure: Figure, picture: TradeoffPicture, view: TradeoffView, words: Description) -> None:
    figure.arrange("errors", "fits", "diagnosis", main=0.56, upper=0.77)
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
    if view.show_terms:
        lines.append(("bias", result.missed_name, result.missed, "bias", "solid"))
        lines.append(("variance", tr("variance"), result.variance, "variance", "dash_dot"))
    lines.append(("total", tr("total"), result.total, "test", "solid"))

    y = Axis(0, picture.limits.most_error, tr("mean squared error"))
    # On the usual scale, such a curve would lie wholly above the frame.
    if view.log_errors or result.total.min() > y.high:
        # The top gives way in whole powers of ten, so it seldom moves.
        top = 10 ** np.ceil(np.log10(max(result.total.max(), 2 * y.high)))
        y = Axis(y.high / 1e4, top, y.label, log=True, zero=True)
    legend = [Key(name, role, dash=dash) for _, name, _, role, dash in reversed(lines)]
    if result.noise:
        legend.append(Key(tr("noise floor"), "noise", dash="dash"))
    plot = figure.plot("errors", _sweep_axis(result.sweep), y, legend=legend)

    if result.noise:
        plot.boxes(
            "under noise", plot.x.value(0), 0, plot.x.value(1), result.noise, "noise", alpha=0.1
        )
        plot.horizontal("noise", result.noise, "noise", 2)
    plot.vertical("marked", values[marked], "chosen", 2, dash="dot")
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
    if finished and view.show_best:
        _mark_best(plot, result)


def _mark_best(plot: Plot, result: TradeoffResult) -> None:
    if result.sweep.setting == "points":
        return
    x, y = result.sweep.values[result.best], result.total[result.best]
    plot.points("best", x, y, "chosen", 24, hollow=True)
    name = tr("least (tie)") if result.tie else tr("least")
    plot.label("best name", name, x, y, "chosen", gap=18, bold=True)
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
    keys = [Key(tr("fits"), "fit", alpha=0.6), Key(tr("mean fit"), "mean_fit")]
    if not view.show_bundle:
        keys = [Key(tr("sample"), "train", "point"), Key(tr("fit"), "fit")]
    if picture.limits.truth is not None and view.show_truth:
        keys.append(Key(tr("truth"), "truth"))
    if picture.shows_closest(view):
        keys.append(Key(tr("best in set"), "validation", dash="dash_dot"))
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
    plot = curves_plot(figure, name, limits, title=picture.result.name(index), legend=legend)
    if picture.closest and picture.shows_closest(view) and limits.truth is not None:
        plot.band("gap", limits.grid, limits.truth, picture.closest[index], "validation")
    if view.show_bundle:
        draw_rows(plot, limits)
        every = stride(trial.model)
        plot.curves("fits", limits.grid[::every], trial.bundle.curves(every), "fit", alpha=0.9)
        plot.curve("mean", limits.grid, trial.terms.mean, "mean_fit", 4.5)
    else:
        plot.curve("one fit", limits.grid, trial.bundle[:1].curves()[0], "fit", 3)
        draw_sample(plot, trial.universes.one(0))
    if limits.truth is not None and view.show_truth:
        plot.curve("truth", limits.grid, limits.truth, "truth", 3)
    if picture.closest and picture.shows_closest(view):
        plot.curve("closest", limits.grid, picture.closest[index], "validation", dash="dash_dot")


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
        line = (
            Words(f"{result.missed_name} {missed}     ", "bias"),
            Words(f"{tr('variance')} {num(result.variance[index])}", "variance"),
        )
        figure.working(numbers, Working("", [line] if wide else [[part] for part in line]), size=22)
