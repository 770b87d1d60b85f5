"""Each fit's own error in bias.target: the worst fit beside the typical ones, and the pile."""

import numpy as np

from bvstudio.demos.bias.target.picture import TargetFrame
from bvstudio.figures.bias.common.parts import curves_plot, draw_sample
from bvstudio.figures.bias.common.predicted import predicted_legend
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.text import num, tr

BINS = 50
# So many of the worst fits are marked one by one, as their bars would be too low to see.
WORST = 30


def draw_one_fit(figure: Figure, moment: TargetFrame) -> None:
    picture, universe = moment.picture, moment.universe or 0
    limits, grid = picture.limits, picture.limits.grid
    plot = curves_plot(
        figure, "universes", limits, legend=predicted_legend(True) if limits.table else ()
    )
    if moment.banded and picture.density:
        counts = picture.density.counts(moment.count)
        low, high = (picture.density.quantile(counts, share) for share in (0.05, 0.95))
        plot.band("band", grid[::2], low, high, "fit", alpha=0.16)
        plot.curve("band edge", grid[::2], low, "fit", 1, alpha=0.5)
        plot.curve("upper edge", grid[::2], high, "fit", 1, alpha=0.5)
    if moment.truth is not None:
        plot.curve("truth", grid, moment.truth, "truth", 3)
    curve = picture.trial.bundle[universe : universe + 1].curves()[0]
    plot.curve("one fit", grid, curve, "chosen", 4)
    draw_sample(plot, picture.sample(universe), limits.table)
    name = tr("Universe {universe:,}", universe=universe + 1)
    plot.label_curve("one fit", name if moment.picked else tr("the worst fit"), size=20, bold=True)
    if moment.truth is not None:
        plot.label_curve("truth", tr("truth"), along=0.25, size=20)
    if moment.banded:
        plot.label_curve("band edge", tr("middle 90% of the fits"), along=0.4, size=20)


def draw_errors(figure: Figure, moment: TargetFrame) -> None:
    trial, limits, errors = moment.picture.trial, moment.picture.limits, moment.errors
    # The axis is that of all the universes, so that it holds still as they arrive.
    every = np.maximum(trial.errors[trial.scored_universes], 1e-6 * limits.most_error)
    low, high = span(every.min() / 1.2, 1.4 * every.max(), pad=0.04, log=True)
    log = bool(high > 8 * low)
    edges = (np.geomspace if log else np.linspace)(low, high, BINS + 1)
    counts = np.histogram(np.clip(errors, low, high), edges)[0]
    top = 1.3 * max(np.histogram(every, edges)[0].max(), 4)
    x, y = (
        Axis(low, high, limits.error_name, log=log),
        Axis(0, top, tr("number of fits"), whole=True),
    )
    plot = figure.plot("errors", x, y)
    if moment.hides_bias or not len(errors):
        return
    some = counts > 0
    plot.boxes("pile", edges[:-1][some], 0, edges[1:][some], counts[some], "fit", alpha=0.55)
    worst = np.argpartition(errors, -min(WORST, len(errors)))[-WORST:]
    universes = trial.scored_universes[worst]
    plot.points(
        "worst",
        np.maximum(errors[worst], low),
        0.02 * top,
        "fit",
        9,
        hover=lambda i: tr("Universe {universe:,}", universe=universes[i] + 1),
        click=lambda i: figure.edit(selected=int(universes[i]) + 1),
    )
    plot.respond(click=lambda x, y: figure.edit(selected=0))
    own = max(trial.errors[moment.universe or 0], low)
    plot.points("picked", own, 0.02 * top, "chosen", 20, hollow=True)
    lines = (
        ("median", tr("median"), float(np.median(errors)), "fit", 0.96),
        ("mean", tr("mean"), float(errors.mean()), "test", 0.86),
    )
    for key, _, value, role, _ in lines:
        plot.vertical(key, max(value, low), role, 3, dash="dash" if key == "mean" else "dash_dot")
    for key, name, value, role, height in lines:
        text = f"{name} {num(trial.universes.tidy(value, 2))}"
        plot.label(f"{key} name", text, value, height * top, role, "e", size=20, bold=True)
