"""The figure of the Choosing K demo."""

import numpy as np

from bvstudio.demos.core.description import Description
from bvstudio.demos.validation.choose_k import DEMO
from bvstudio.demos.validation.choose_k.picture import ChooseKPicture
from bvstudio.demos.validation.choose_k.settings import ChooseKView
from bvstudio.figures.common.layout import marker_size, rows_share
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.text import exact, tr


@draws(DEMO)
def draw(figure: Figure, picture: ChooseKPicture, view: ChooseKView, words: Description) -> None:
    if view.page == "fits":
        height = 1 / len(picture.bundles)
        figure.place(variance=(0.5, 0, 0.5, 1))
        for index, (name, count) in enumerate(zip(("few", "many"), picture.bundles, strict=False)):
            figure.place(**{name: (0, index * height, 0.5, height)})
            _bundle(figure, name, picture, view, count)
        _variances(figure, picture, view)
        return
    upper = min(rows_share(figure, len(picture.lines(view))) + 0.08, 0.62)
    figure.arrange("estimates", "table", "verdict", main=0.62, upper=upper)
    _estimates(figure, picture, view)
    figure.table("table", words.tables["estimates"])
    figure.working("verdict", words.working["verdict"], 22)


def _k_axis(picture: ChooseKPicture, lines: list[int]) -> Axis:
    ticks = [(float(place), picture.name(line)) for place, line in enumerate(lines)]
    return Axis(-0.5, len(lines) - 0.5, tr("Folds K"), ticks=ticks)


def _estimates(figure: Figure, picture: ChooseKPicture, view: ChooseKView) -> None:
    result, lines = picture.result, picture.lines(view)
    legend = [Key(tr("one universe"), "noise", "point", alpha=0.5)]
    legend += [Key(tr("mean ± spread"), "validation", "line_point")] * view.show_verdict
    legend += [Key(tr("true error"), "truth")] * view.show_truth
    measure = tr("Estimate of the mean squared error")
    if result.settings.label:
        measure = tr("Estimate of the misclassification rate")
    plot = figure.plot(
        "estimates",
        _k_axis(picture, lines),
        Axis(0, picture.top, measure),
        legend=legend,
    )
    places, dots = np.arange(len(lines)), len(picture.jitter)
    estimates = result.estimates[lines, :dots].ravel()
    plot.points(
        "universes",
        (places[:, None] - 0.13 + 0.2 * picture.jitter).ravel(),
        estimates,
        "noise",
        marker_size(dots * len(lines)),
        alpha=0.4,
        hover=lambda i: tr(
            "Universe {number}: {error}", number=i % dots + 1, error=exact(estimates[i])
        ),
    )
    if view.show_truth:
        plot.horizontal("true error", result.true_error, "truth", 2.5)
    if not view.show_verdict:
        return
    mean, spread, x = picture.mean[lines], picture.spread[lines], places + 0.22
    with np.errstate(invalid="ignore"):
        plot.segments("spread", x, mean - spread, x, mean + spread, "validation", 4)
    plot.points(
        "mean", x, mean, "validation", 17, hover=lambda i: f"{exact(mean[i])} ± {exact(spread[i])}"
    )


def _bundle(
    figure: Figure, name: str, picture: ChooseKPicture, view: ChooseKView, count: int
) -> None:
    (x,), (y,), curves = *picture.result.first, picture.bundles[count]
    title = tr("One sample, K = {count}: a fit for each fold", count=count)
    if len(curves) < count:
        title = tr(
            "One sample, K = {count}: the first {shown} fits", count=count, shown=len(curves)
        )
    plot = figure.plot(
        name,
        Axis(-1.04, 1.04),
        Axis(*span(y, pad=0.25), "y"),
        title=title,
        legend=[Key(tr("truth"), "truth")] * (view.show_truth and count == max(picture.bundles)),
    )
    if view.show_truth:
        plot.curve("truth", picture.grid, picture.truth, "truth", 2)
    if len(curves) > 5:
        plot.curves("fits", picture.grid, curves, "fit", alpha=0.8)
    else:
        for index, curve in enumerate(curves):
            plot.curve(f"fit {index}", picture.grid, curve, "fit", 2.5)
    plot.points("train", x, y, "train", marker_size(3 * len(x)))


def _variances(figure: Figure, picture: ChooseKPicture, view: ChooseKView) -> None:
    result = picture.result
    lines = {
        "variance": (tr("over all universes"), result.fit_variance),
        "validation": (tr("among one sample's folds"), result.variance_among_folds),
    }
    if not view.show_verdict:
        del lines["variance"]
    places = list(range(len(result.folds)))
    plot = figure.plot(
        "variance",
        _k_axis(picture, places),
        Axis(picture.top / 1000, picture.top, tr("Variance of the fits"), log=True),
        legend=[Key(name, role, "line_point", "solid") for role, (name, _) in lines.items()],
    )
    for role, (_, values) in lines.items():
        plot.curve(role, places, values, role, dash="solid")
        plot.points(f"{role} points", places, values, role, 14)
