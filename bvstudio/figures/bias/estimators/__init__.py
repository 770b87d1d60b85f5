"""bias.estimators: piles of estimates for two sizes of sample, or a running average."""

import numpy as np

from bvstudio.demos.bias.estimators import DEMO
from bvstudio.demos.bias.estimators.picture import (
    FEW,
    Estimates,
    SampleStatistics,
    densities,
)
from bvstudio.demos.bias.estimators.picture import Resamples as Resamples
from bvstudio.demos.bias.estimators.settings import EstimatorView
from bvstudio.demos.core.description import Description
from bvstudio.engine.basics import Floats as Floats
from bvstudio.engine.basics import Ints as Ints
from bvstudio.figures.bias.common.parts import bin_text as bin_text
from bvstudio.figures.bias.common.parts import ends_beyond as ends_beyond
from bvstudio.figures.bias.estimators.bootstrap import draw_picks, draw_resampled_means
from bvstudio.figures.bias.estimators.piles import draw_histogram, draw_pile, stack_levels
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot as Plot
from bvstudio.text import exact as exact
from bvstudio.text import num as num
from bvstudio.text import tr

MOST_DRAWS = 100


@draws(DEMO)
def draw(figure: Figure, picture: Estimates, view: EstimatorView, words: Description) -> None:
    if view.page == "bootstrap":
        figure.place(means=(0, 0.4, 0.68, 0.6), picks=(0, 0, 0.68, 0.4), working=(0.68, 0, 0.32, 1))
        draw_picks(figure, picture.resamples, view)
        draw_resampled_means(figure, picture, view)
        figure.working("working", words.working["bootstrap"], size=22)
        return
    if view.page == "average":
        figure.arrange("running", "draws", "working", upper=0.6)
        _draw_running(figure, picture, view)
        _draw_distribution(figure, picture, view)
        figure.working("working", words.working["average"], size=22)
        return
    figure.place(
        first=(0, 0, 0.64, 0.5),
        other=(0, 0.5, 0.64, 0.5),
        # The working is for the first N, so it stands beside that pile.
        theory=(0.64, 0, 0.36, 0.5),
        results=(0.64, 0.5, 0.36, 0.5),
    )
    for name, samples in zip(("first", "other"), picture.samples, strict=True):
        if view.page == "means":
            _draw_means(figure, name, picture, samples, view)
        else:
            _draw_spreads(figure, name, picture, samples, view)
    figure.table("results", words.tables["results"])
    figure.working("theory", words.working["theory"], size=24)


def _first_only() -> str:
    return tr("only the first {count} draws are marked", count=MOST_DRAWS)


def _height(top: float, view: EstimatorView) -> Axis:
    """Single values are only stacked, so their heights are no density."""
    return Axis(0, top, tr("density") if view.frame > FEW else "", ticks=())


def _draw_means(
    figure: Figure, name: str, picture: Estimates, samples: SampleStatistics, view: EstimatorView
) -> None:
    distribution, edges = picture.distribution, picture.mean_edges(samples.points)
    x = np.linspace(*distribution.reach, 401)
    bell = distribution.bell(x, samples.points)
    few = view.frame <= FEW
    legend = [Key(tr("newest sample"), "train", "point"), Key("m", "fit", "point")] * few
    legend += [Key(tr("mean of m"), "mean_fit")] * (view.frame > 1)
    if view.show_theory:
        legend += [Key("μ", "truth")] + [Key(tr("normal, σ² / N"), "train")] * (not few)
    top = 1.15 * max(bell.max(), densities(samples.means, edges).max() * (len(samples.means) > FEW))
    plot = figure.plot(
        name,
        Axis(*distribution.reach, tr("sample mean m")),
        _height(top, view),
        title=tr("Sampling distribution, N = {points:,}", points=samples.points),
        legend=legend * (name == "first"),
        crowded=True,
    )
    means = samples.means[: view.frame]
    draw_pile(plot, means, edges)
    if few:
        draws = samples.first[view.frame - 1, :MOST_DRAWS]
        levels = stack_levels(plot, draws)
        heights = top * (0.92 - levels * min(0.06, 0.45 / max(levels.max(), 1)))
        plot.points("sample", draws, heights, "train", 9, alpha=0.7)
        if samples.points > MOST_DRAWS:
            plot.text("note", _first_only(), plot.x.high, 0.1 * top, "muted", "w")
    if view.frame > 1:
        plot.vertical("mean", float(means.mean()), "mean_fit", 4, dash="solid")
    if view.show_theory:
        if not few:
            plot.curve("theory", x, bell, "train", 2)
        plot.vertical("truth", distribution.mean, "truth", 2.5)


def _draw_spreads(
    figure: Figure, name: str, picture: Estimates, samples: SampleStatistics, view: EstimatorView
) -> None:
    edges, variance = picture.spread_edges, picture.distribution.variance
    factor = samples.factor(view.corrected)
    legend = [Key("s²", "fit", "point")] * (view.frame <= FEW)
    legend += [Key(tr("mean of s²"), "mean_fit")] * (view.frame > 1)
    if view.show_theory:
        legend += [Key("σ²", "truth")]
        if not view.corrected:
            legend += [Key("(N − 1)σ² / N", "train", dash="dot")]
    top = 1.25 * densities(samples.spreads, edges).max() or 1.0
    plot = figure.plot(
        name,
        Axis(0, edges[-1], tr("sample variance s²")),
        _height(top, view),
        title=f"N = {samples.points:,}",
        legend=legend * (name == "first"),
        crowded=True,
    )
    if np.isnan(factor):
        plot.text("undefined", tr("One draw has no N − 1 to divide by."), edges[-1] / 2, top / 2)
        return
    spreads = samples.spreads[: view.frame] * factor
    draw_pile(plot, spreads, edges)
    if view.frame > 1:
        plot.vertical("mean", float(spreads.mean()), "mean_fit", 4, dash="solid")
    if view.show_theory:
        plot.vertical("truth", variance, "truth", 2.5)
        if not view.corrected:
            expected = variance * (samples.points - 1) / samples.points
            plot.vertical("theory", expected, "train", 2.5, dash="dot")
            plot.arrow("bias", variance, 0.92 * top, expected, 0.92 * top, "bias")
            plot.text("bias name", tr("bias"), variance, 0.92 * top, "bias", "e", gap=8)


def _draw_running(figure: Figure, picture: Estimates, view: EstimatorView) -> None:
    distribution, count = picture.distribution, view.frame
    legend = [Key(tr("draws"), "train", "point"), Key(tr("average so far"), "fit")]
    if view.show_theory:
        legend.append(Key(tr("expectation"), "truth"))
    plot = figure.plot(
        "running",
        Axis(0.85, max(len(picture.draws), 10) * 1.1, tr("number of draws"), log=True),
        Axis(*distribution.reach, "x"),
        legend=legend,
    )
    # On a log axis late draws crowd together, so fewer of them are drawn.
    at = np.unique(np.rint(np.geomspace(1, count, 600)).astype(np.intp))
    early = at[at <= MOST_DRAWS]
    plot.points("draws", early, picture.draws[early - 1], "train", 8, alpha=0.55)
    if count > MOST_DRAWS:
        text = _first_only()
        plot.text("note", text, plot.x.high, plot.y.value(0.025), "muted", "w")
    if view.show_theory:
        plot.horizontal("expectation", distribution.mean, "truth", 2.5)
    plot.curve("average", at, picture.running[at - 1], "fit", 3)
    plot.points("now", count, picture.running[count - 1], "fit", 14)


def _draw_distribution(figure: Figure, picture: Estimates, view: EstimatorView) -> None:
    distribution, (low, high) = picture.distribution, picture.distribution.reach
    x = np.arange(1.0, 7) if distribution.whole else np.linspace(low, high, 101)
    chances, draws = distribution.density(x), picture.draws[: view.frame]
    edges = np.linspace(low, high, 7 if distribution.whole else 29)
    # A die's bars are shares of the rolls, which compare with p however few the rolls are.
    bars = distribution.whole or view.frame > FEW
    legend = [
        Key(tr("draws"), "fit", "area", alpha=0.55) if bars else Key(tr("draws"), "fit", "point")
    ]
    legend.append(
        Key(tr("probability p") if distribution.whole else tr("density p"), "truth", dash="solid")
    )
    top = (2 if distribution.whole else 1.3) * chances.max()
    y = Axis(0, max(top, 1.05 * densities(draws, edges).max() * distribution.whole))
    plot = figure.plot("draws", Axis(low, high, "x", whole=True), y, legend=legend)
    (draw_histogram if bars else draw_pile)(plot, draws, edges)
    if distribution.whole:
        plot.segments("chances", x - 0.4, chances, x + 0.4, chances, "truth", 3)
    else:
        plot.curve("chances", x, chances, "truth", 3, dash="solid")
