"""bias.target: the universes' curves, with the target and the terms, the probe, or the proof."""

import numpy as np

from bvstudio.demos.bias.common.density import off_target
from bvstudio.demos.bias.common.limits import SINGLE_CURVES
from bvstudio.demos.bias.target import DEMO
from bvstudio.demos.bias.target.picture import TargetFrame, TargetPicture
from bvstudio.demos.bias.target.settings import TargetView
from bvstudio.demos.core.description import Description
from bvstudio.figures.bias.common.dartboard import (
    draw_aim,
    draw_target,
    label_rings,
    on_rim,
    target_plot,
)
from bvstudio.figures.bias.common.parts import curves_plot, draw_rows, draw_sample, stride
from bvstudio.figures.bias.common.predicted import draw_predicted, predicted_legend
from bvstudio.figures.bias.target.bars import draw_bars
from bvstudio.figures.bias.target.errors import draw_errors, draw_one_fit
from bvstudio.figures.bias.target.probe import draw_predictions, draw_probe
from bvstudio.figures.common.layout import height_share
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot
from bvstudio.text import exact, num, tr


@draws(DEMO)
def draw(figure: Figure, picture: TargetPicture, view: TargetView, words: Description) -> None:
    moment = TargetFrame(picture, view)
    if view.page == "proof":
        figure.arrange("proof", "predictions", main=0.7)
        figure.working("proof", words.working["proof"], size=28)
        draw_predictions(figure, moment, Axis(*moment.proof_range))
    elif view.page == "errors":
        figure.arrange("universes", "errors", main=0.5)
        (_draw_rows if picture.limits.features else draw_one_fit)(figure, moment)
        draw_errors(figure, moment)
    elif view.page == "probe":
        # With no bias to work out, the working is three short lines.
        main = 0.6 if picture.limits.table else 0.52
        figure.place(
            universes=(0, 0, main, 1),
            predictions=(main, 0, 0.2, 1),
            working=(main + 0.2, 0, 0.8 - main, 1),
        )
        plot = _draw_universes(figure, moment)
        draw_probe(figure, plot, moment)
        draw_predictions(figure, moment, Axis(plot.y.low, plot.y.high, ticks=()))
        figure.working("working", words.working["probe"], size=22)
    else:
        upper = 1 - height_share(figure, 172)
        if view.show_darts:
            figure.arrange(
                "universes", "target", *["terms"] * view.show_bars, main=0.56, upper=upper
            )
            _draw_darts(figure, moment)
        elif view.show_bars:
            figure.place(universes=(0, 0, 1, upper), terms=(0, upper, 1, 1 - upper))
        else:
            figure.arrange("universes")
        if picture.limits.features:
            _draw_rows(figure, moment)
        else:
            _draw_universes(figure, moment)
        if view.show_bars:
            draw_bars(figure, moment, words.tables["terms"])


def _draw_rows(figure: Figure, moment: TargetFrame) -> None:
    picture, universe = moment.picture, moment.universe
    title = "" if universe is None else tr("Universe {universe:,}", universe=universe + 1)
    legend = predicted_legend(universe is not None)
    draw_predicted(
        figure,
        "universes",
        picture.limits,
        picture.trial,
        universe,
        legend,
        title=title,
        mean=moment.shows_mean,
    )


def _draw_universes(figure: Figure, moment: TargetFrame) -> Plot:
    picture, view, count, universe = moment.picture, moment.view, moment.count, moment.universe
    limits, bundle, grid = picture.limits, picture.trial.bundle, picture.limits.grid
    show_mean = moment.shows_mean and count > 1
    keys = [
        (Key(tr("sample"), "train", "point"), universe is not None),
        (Key(tr("fit") if count == 1 else tr("fits"), "fit", alpha=0.6), True),
        (Key(tr("mean fit"), "mean_fit"), show_mean),
        (Key(tr("truth"), "truth"), moment.truth is not None),
        (Key(tr("median"), "fit", dash="dash_dot"), moment.banded),
        (Key(tr("middle 90%"), "fit", "area", alpha=0.16), moment.banded),
        (Key(tr("left out"), "test", "point"), universe is not None and bool(limits.table)),
    ]
    plot = curves_plot(figure, "universes", limits, legend=[key for key, shown in keys if shown])

    assert picture.density
    counts = picture.density.counts(count)
    # The band stands in for the shade, which wild fits would spread over the whole plot.
    if view.show_density and count > SINGLE_CURVES and not (moment.banded and picture.trial.wild):
        plot.density(
            "all fits", picture.density.shade(counts), (grid[0], grid[-1]), limits.y_range, "fit"
        )
    if moment.banded:
        low, high = (picture.density.quantile(counts, share) for share in (0.05, 0.95))
        plot.band("band", grid[::2], low, high, "fit", alpha=0.16)
    if view.show_curves:
        every = stride(picture.trial.model)
        curves = bundle[: min(count, SINGLE_CURVES)].curves(every)
        if count <= 10:
            for index, curve in enumerate(curves):
                plot.curve(f"fit {index}", grid[::every], curve, "fit", 1.6, alpha=0.6)
        else:
            plot.curves("fits", grid[::every], curves, "fit", alpha=0.9)
    if universe is None:
        draw_rows(plot, limits)
    if moment.banded:
        median = picture.density.quantile(counts, 0.5)
        plot.curve("median", grid[::2], median, "fit", 8, dash="dash_dot")
    if show_mean:
        plot.curve("mean", grid, moment.terms.mean, "mean_fit", 4.5)
    if moment.truth is not None:
        plot.curve("truth", grid, moment.truth, "truth", 3)
    if universe is not None:
        plot.curve("one fit", grid, bundle[universe : universe + 1].curves()[0], "fit", 5)
        draw_sample(plot, picture.sample(universe), limits.table)
    return plot


def _draw_darts(figure: Figure, moment: TargetFrame) -> None:
    darts, radius, aimed = moment.darts, moment.radius, moment.truth is not None
    trial = moment.picture.trial
    plot = target_plot(figure, "target", radius)

    def nearest(x: float, y: float) -> int:
        return int(np.hypot(darts[:, 0] - x, darts[:, 1] - y).argmin())

    def pick(index: int) -> None:
        figure.edit(selected=0 if index + 1 == moment.view.selected else index + 1)

    def click(x: float, y: float) -> None:
        """Any dart in the shade can be picked. A click far from all of them lets go."""
        index = nearest(x, y)
        near = np.hypot(*(darts[index] - (x, y))) < 0.06 * radius
        figure.edit(selected=index + 1 if near else 0)

    def hover(index: int) -> str:
        if aimed:
            error = exact(trial.errors[index], 4)
            return tr(
                "Universe {universe:,}: {error} from the truth, squared",
                universe=index + 1,
                error=error,
            )
        return tr("Universe {universe:,}", universe=index + 1)

    draw_target(plot, radius, darts, aimed=aimed, hover=hover, click=pick)
    plot.respond(click=click)
    show_aim = moment.count > 1 and moment.shows_mean
    if show_aim:
        draw_aim(plot, radius, darts, aimed=aimed)
    if (index := moment.universe) is not None:
        x, y = on_rim(darts[index], radius)
        plot.points("picked", x, y, "ink", 20, hollow=True, hover=lambda _: hover(index))
    label_rings(plot, radius, aimed=aimed)
    left, right, bottom, top = plot.x.low, plot.x.high, plot.y.low, plot.y.high
    plot.text("key", tr("one dart\nis one fit"), left, top, "fit", "se")
    if missed := int(np.count_nonzero(off_target(darts, radius))):
        plot.text(
            "missed", tr("{count:,} off\nthe target", count=missed), right, top, "muted", "sw"
        )
    if show_aim and moment.finished:
        text = tr("spread\n{size}", size=num(moment.split.variance**0.5))
        plot.text("spread size", text, right, bottom, "variance", "nw")
        if aimed:
            text = tr("bias\n{size}", size=num(moment.split.missed**0.5))
            plot.text("bias size", text, left, bottom, "bias", "ne")
    if show_aim and not aimed:
        # Unnamed, the dot in the middle would pass for a bull's-eye.
        plot.text("centre name", "● " + tr("mean fit"), left, bottom, "mean_fit", "ne")
