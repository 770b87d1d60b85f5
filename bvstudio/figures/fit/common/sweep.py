"""What a degree or a penalty does to the errors."""

from itertools import groupby
from typing import cast

import numpy as np

from bvstudio.demos.common.families import FAMILY
from bvstudio.demos.common.sweep import phrase
from bvstudio.demos.fit.common.drawn_points import Span
from bvstudio.demos.fit.common.errors import ErrorCurves
from bvstudio.demos.fit.common.words import measure
from bvstudio.engine.basics import Floats
from bvstudio.engine.metrics import Metric
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import text_width
from bvstudio.figures.kit.plot import Plot, Side
from bvstudio.text import exact, tr


def sweep_plot(
    figure: Figure,
    found: ErrorCurves,
    heights: Span,
    metric: Metric,
    *,
    train: bool = True,
    test: bool,
    verdict: bool,
) -> None:
    """`error_plot` on a log axis of this measure."""
    zero = bool((train and (found.train == 0).any()) or (test and (found.test == 0).any()))
    y = Axis(*heights, measure(metric), log=True, zero=zero)
    error_plot(figure, found, y, tr("Errors"), train=train, test=test, verdict=verdict)


def error_plot(
    figure: Figure,
    found: ErrorCurves,
    y: Axis,
    title: str,
    *,
    train: bool = True,
    test: bool,
    verdict: bool,
) -> None:
    """Training and test error, with the chosen model marked. A click or drag chooses another."""
    sweep, values = found.sweep, np.array(found.sweep.values, dtype=np.float64)
    chosen, label = values[found.chosen], tr(FAMILY[sweep.models[0].key].axis)
    if sweep.by_flexibility and values[0] and values[-1] > len(values):
        x = Axis(*span(values, pad=0.04, log=True), label, log=True, whole=True)
    elif sweep.by_flexibility:
        x = Axis(values[0] - 0.6, values[-1] + 0.6, label, ticks=[(v, exact(v)) for v in values])
    else:
        x = Axis(found.penalties[0], found.penalties[1] * 2, tr("penalty λ"), log=True, zero=True)
    curves = {"train": found.train} if train else {}
    curves |= {"test": found.test} if test else {}
    names = {"train": tr("training error"), "test": tr("test error")}
    plot = figure.plot("errors", x, y, title=title)
    best = found.best if verdict and test else None
    if best is not None:
        _faults(plot, found)
    plot.vertical("chosen", chosen, "hand", 2, dash="solid")

    def choose(index: int) -> None:
        figure.edit(**{sweep.setting: sweep.values[index]})

    for role, errors in curves.items():

        def hover(index: int, role: str = role, errors: Floats = errors) -> str:
            name = phrase(sweep, index)
            return f"{name}\n{names[role]}: {exact(errors[index])}"

        plot.curve(role, values, errors, role, 2.5)
        plot.points(
            f"{role} dots",
            values,
            errors,
            role,
            9 if sweep.by_flexibility else 6,
            hover=hover,
            click=choose,
        )
        here = errors[found.chosen]
        plot.points(f"{role} chosen", chosen, here, role, 16)

    def nearest(at: float, _: float) -> None:
        choose(int(np.abs(plot.x.share(values) - plot.x.share(at)).argmin()))

    plot.respond(click=nearest, drag=nearest)
    if best is not None:
        _mark_best(plot, found, best)
    along = 0.8 if sweep.more_is_flexible else 0.2
    if best is not None and abs(float(plot.x.share(best)) - along) < 0.15:
        along = 0.5
    for role in curves:
        plot.label_curve(role, names[role], along=along, bold=True)


def _mark_best(plot: Plot, found: ErrorCurves, best: float) -> None:
    plot.points("best", best, found.lowest, "chosen", 26, symbol="o", hollow=True)
    # The lowest test error may be luck, so only an adequate model is called the best.
    adequate = found.findings[found.sweep.nearest(best)].verdict == "adequate"
    name = tr("tie") if found.tie else tr("best") if adequate else tr("lowest")
    plot.label("best label", name, best, found.lowest, "chosen", "n", bold=True, gap=16)


def _faults(plot: Plot, found: ErrorCurves) -> None:
    """Shade the models that underfit or overfit, and name the widest stretch of each kind."""
    shares = plot.x.share(found.sweep.values).clip(0, 1)
    edges = np.concatenate([[0], (shares[1:] + shares[:-1]) / 2, [1]])
    stretches: dict[str | None, list[Span]] = {}
    for verdict, run in groupby(range(len(shares)), lambda at: found.findings[at].verdict):
        places = list(run)
        stretches.setdefault(verdict, []).append((edges[places[0]], edges[places[-1] + 1]))
    bottom, top = plot.y.value(0), plot.y.value(1)
    kinds = ("underfits", tr("underfits"), "train"), ("overfits", tr("overfits"), "test")
    sides = []
    for verdict, name, role in kinds:
        if verdict not in stretches:
            continue
        starts, ends = ([plot.x.value(s) for s in side] for side in np.array(stretches[verdict]).T)
        plot.boxes(verdict, starts, bottom, ends, top, role, alpha=0.08)
        start, end = max(stretches[verdict], key=lambda stretch: stretch[1] - stretch[0])
        left = start + end < 1
        if text_width(name) > (end - start) * plot.inner.width():
            # A name that spilled over would seem to judge its neighbours, so it points instead.
            name, start, end = f"← {name}" if left else f"{name} →", end, start
        at = plot.x.value(start if left else end)
        # Two names in one half would meet, so the second goes to the top.
        height, up = (top, "s") if left in sides else (bottom, "n")
        side = cast(Side, up + ("e" if left else "w"))
        plot.text(f"{verdict} name", name, at, height, role, side, gap=8, backed=True)
        sides.append(left)
