"""The loss surface: the path on its contours, the line on the data, and the loss against step."""

import numpy as np

from bvstudio.demos.core.description import Description
from bvstudio.demos.descent.common.stepping import StepProgress
from bvstudio.demos.descent.surface import DEMO
from bvstudio.demos.descent.surface.picture import SurfacePicture
from bvstudio.demos.descent.surface.settings import SurfaceView
from bvstudio.demos.descent.surface.words import listed_shares
from bvstudio.figures.descent.common.paths import loss_plot
from bvstudio.figures.descent.surface.contours import draw_map, roles_of
from bvstudio.figures.descent.surface.section import draw_section
from bvstudio.figures.descent.surface.solid import draw_solid
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.marks import HAIRLINE
from bvstudio.text import tr


@draws(DEMO)
def draw(figure: Figure, picture: SurfacePicture, view: SurfaceView, words: Description) -> None:
    progress = picture.progress(view)
    if view.page == "update":
        plain = picture.result.settings.optimizer == "plain"
        figure.arrange(
            "map", "update", "steps", main=0.46 if plain else 0.4, upper=0.46 if plain else 0.6
        )
        figure.working("update", words.working["update"], 24)
        figure.table("steps", words.tables["steps"])
    elif view.page == "race":
        figure.arrange("map", "loss", "race", main=0.56, upper=0.6)
        _loss(figure, picture, view, progress)
        figure.table("race", words.tables["race"])
    elif view.page == "shares":
        figure.arrange("map", "data", "shares", main=0.5, upper=0.42)
        _data(figure, picture, view, progress)
        _shares(figure, picture, view, progress, words)
    else:
        wants_data = view.page == "solid" or view.show_residuals
        swinging = None if wants_data else picture.swinging_weight(view)
        main, side = "map", "data"
        if swinging is not None:
            main, side = ("map", "section") if picture.travels else ("section", "map")
        figure.place(
            **{main: (0, 0, 0.58, 0.87), side: (0.58, 0, 0.42, 0.48)},
            loss=(0.58, 0.48, 0.42, 0.39),
            update=(0, 0.87, 1, 0.14),
        )
        if swinging is None:
            _data(figure, picture, view, progress)
        else:
            draw_section(figure, picture, view, progress, swinging)
        _loss(figure, picture, view, progress)
        figure.working("update", words.working["update"])
    (draw_solid if view.page == "solid" else draw_map)(figure, picture, view, progress)


def _data(
    figure: Figure, picture: SurfacePicture, view: SurfaceView, progress: StepProgress
) -> None:
    result, sample = picture.result, picture.result.problem.sample
    train, drawn = sample.train, picture.drawn
    x_range, y_range = picture.data_ranges
    x_range, y_range = span(x_range), span(y_range, pad=0.25)
    line = picture.line(picture.weights_at(progress.at), x_range)
    shows = line.min() <= y_range[1] and line.max() >= y_range[0]
    legend = [Key(tr("this line"), roles_of(picture, view)[0])] * bool(
        shows or not result.batches.whole
    )
    legend += [Key(tr("best fit"), "ghost")] * view.show_best
    legend += [Key(tr("batch"), "chosen", "point")] * (not result.batches.whole)
    name = sample.x_label
    if sample.x_dates:
        name = tr("{name} (x, in days since 1970)", name=name)
    plot = figure.plot(
        "data",
        Axis(*x_range, name, dates=sample.x_dates),
        Axis(*y_range, sample.y_label),
        legend=legend,
    )
    ends, weights = (plot.x.low, plot.x.high), picture.weights_at(progress.at)
    x, y, few = train.x[drawn], train.y[drawn], len(drawn) <= 60
    if view.show_best:
        plot.curve("best", ends, picture.line(picture.loss.best, ends), "ghost", 2.5)
    if view.show_residuals or view.page == "shares":
        fitted = picture.line(weights, x)
        plot.segments("residuals", x, y, x, fitted, "muted", 1.5 if few else HAIRLINE)
    if view.page != "shares":
        for back in range(1, min(progress.at, 2) + 1):
            earlier = picture.line(picture.weights_at(progress.at - back), ends)
            plot.curve(f"earlier {back}", ends, earlier, "fit", 1.5, alpha=0.5 - 0.15 * back)
    line = picture.line(weights, ends)
    plot.curve("line", ends, line, roles_of(picture, view)[0])

    def select(index: int) -> None:
        figure.edit(selected=int(train.rows[drawn[index]]))

    click = select if view.page == "shares" else None
    size, alpha = (11, 1.0) if few else (8, 0.8) if len(drawn) <= 200 else (5, 0.5)
    plot.points("points", x, y, "train", size, alpha=alpha, click=click)
    if not result.batches.whole:
        batch = result.batches.rows_of(progress.step)[: len(drawn)]
        plot.points("batch", train.x[batch], train.y[batch], "chosen", 15 if few else 7)
    if view.page == "shares":
        chosen = train.rows == view.selected
        plot.points("selected", train.x[chosen], train.y[chosen], "ink", 22, hollow=True)
    if line.min() > plot.y.high or line.max() < plot.y.low:
        plot.points("line outside", np.mean(ends), line[0], "fit")
        above = line[0] > plot.y.high
        name = tr("this line is above") if above else tr("this line is below")
        plot.label("line name", name, sum(ends) / 2, line[0], "fit", "s" if above else "n")


def _loss(
    figure: Figure, picture: SurfacePicture, view: SurfaceView, progress: StepProgress
) -> None:
    axis = Axis(*picture.loss_range, tr("loss L"), log=True)
    roles, steps = roles_of(picture, view), picture.result.settings.steps
    trails = picture.trails[: len(roles)]
    plot = loss_plot(figure, trails, roles, axis, steps, progress.at, view.show_ahead)
    if view.show_best and picture.loss.least > axis.low:
        plot.horizontal("least", picture.loss.least, "ghost")


def _shares(
    figure: Figure,
    picture: SurfacePicture,
    view: SurfaceView,
    progress: StepProgress,
    words: Description,
) -> None:
    def select(row: int, column: int) -> None:
        shares = picture.shares(progress.step)
        index = shares.index[listed_shares(picture, view, shares)]
        # The table's first row is the sum.
        figure.edit(
            selected=int(picture.result.problem.sample.train.rows[index[row - 1]]) if row else 0
        )

    figure.table("shares", words.tables["shares"], select)
