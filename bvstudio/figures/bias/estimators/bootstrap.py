"""The bootstrap: what one resample picks, and the pile of all the resamples' means."""

import numpy as np

from bvstudio.demos.bias.estimators.picture import FEW, Estimates, Resamples, densities
from bvstudio.demos.bias.estimators.settings import EstimatorView
from bvstudio.figures.bias.estimators.piles import draw_pile
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.text import exact, num, tr

# The most values of a sample that are named under their columns.
NAMED = 20


def draw_picks(figure: Figure, resamples: Resamples, view: EstimatorView) -> None:
    shown = min(view.frame, FEW)
    sample, picks = resamples.sample, resamples.picks[shown - 1]
    places, size = np.arange(len(sample)), float(np.clip(500 / len(sample), 5, 16))
    named = len(sample) <= NAMED and not figure.tall
    ticks = [(at, exact(round(value, 1) + 0.0)) for at, value in enumerate(sample)] if named else []
    plot = figure.plot(
        "picks",
        Axis(-0.7, len(sample) - 0.3, tr("the sample's values, rising"), ticks=ticks),
        Axis(-0.6, max(resamples.picks.max(), 4) + 0.6, tr("times picked"), whole=True),
        title=tr("Resample {number}", number=shown),
        legend=[Key(tr("picked"), "train", "point"), Key(tr("left out"), "test", "point")],
    )
    which = np.repeat(places, picks)
    heights = np.concatenate([np.arange(1, times + 1) for times in picks])
    plot.points("picked", which, heights, "train", size, hover=lambda i: num(sample[which[i]]))
    out = places[picks == 0]
    plot.points("left out", out, 0, "test", size, hover=lambda i: num(sample[out[i]]))


def draw_resampled_means(figure: Figure, picture: Estimates, view: EstimatorView) -> None:
    resamples, distribution = picture.resamples, picture.distribution
    points, centre = len(resamples.sample), float(resamples.sample.mean())
    # Wide enough for the pile, and for the true bell, which lies round μ instead.
    spread = max((distribution.variance / points) ** 0.5, resamples.sample.std() / points**0.5)
    ends = (centre, distribution.mean) if view.show_theory else (centre,)
    x = np.linspace(min(ends) - 3.6 * spread, max(ends) + 3.6 * spread, 201)
    width = spread / 4
    start = x[0]
    if distribution.whole:
        # Such means are multiples of 1/N, and every bin must hold equally many of them.
        start, width = (round(x[0] * points) - 0.5) / points, max(round(width * points), 1) / points
    edges = np.arange(start, x[-1] + width, width)
    bell, piled = distribution.bell(x, points), view.frame > FEW
    top = 1.35 * max(bell.max(), densities(resamples.means, edges).max() * piled)
    y = Axis(0, top, tr("density") if piled else "", ticks=())
    plot = figure.plot("means", Axis(x[0], x[-1], tr("mean of a resample")), y)
    draw_pile(plot, resamples.means[: view.frame], edges)
    height = 0.87 * top
    plot.curve("sample mean", centre, [0, height], "mean_fit", 4)
    if piled:
        low, high = resamples.interval(view.frame)
        plot.segments("interval", low, height, high, height, "ink", 3)
        ends_at = [low, high]
        plot.segments("ends", ends_at, height - 0.03 * top, ends_at, height + 0.03 * top, "ink", 3)
        plot.text("interval name", tr("95% interval"), centre, height, "ink", "n", gap=6, size=20)
    if view.show_theory:
        plot.curve("truth", distribution.mean, [0, 0.8 * top], "truth", 2.5)
        plot.label("truth name", "μ", distribution.mean, 0.8 * top, "truth", "e", size=20)
    plot.label("mean name", "m", centre, 0.8 * top, "mean_fit", "w", size=20, bold=True)
    if view.show_theory and piled:
        plot.curve("theory", x, bell, "train", 2)
        along = 0.8 if distribution.mean > centre else 0.2
        plot.label_curve("theory", tr("normal, σ² / N"), along=along, size=20)
