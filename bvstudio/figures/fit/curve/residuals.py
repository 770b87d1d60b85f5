"""Residuals against fitted values, for fit.curve."""

import numpy as np

from bvstudio.demos.fit.curve.picture import CurvePicture
from bvstudio.engine.basics import Floats, Ints
from bvstudio.figures.fit.common.points import point_size
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.plot import Plot
from bvstudio.text import exact, tr


def residual_plot(figure: Figure, picture: CurvePicture) -> None:
    influence, plotted = picture.influence, picture.plotted
    at, leverages = plotted.train_at, influence.leverages
    title = (
        tr("Residuals") if leverages is None else tr("Residuals; larger dots have more leverage")
    )
    plot = figure.plot(
        "residuals",
        Axis(*picture.fitted_span, tr("fitted value ŷ")),
        Axis(*picture.residual_span, tr("residual y − ŷ")),
        title=title,
    )
    plot.horizontal("zero", 0, "fit", 2.5, dash="solid")
    ring_outliers(plot, picture, influence.fitted, influence.residuals)
    sizes = np.full(len(at), point_size(plotted))
    if leverages is not None:
        # A dot's area follows its leverage, in a few steps so that each is one mark.
        sizes = (2 * np.round(sizes * np.sqrt(leverages[at] / leverages.mean()) / 2)).clip(6, 32)
    for size in np.unique(sizes)[::-1].tolist():
        mine = at[sizes == size]

        def hover(index: int, mine: Ints = mine) -> str:
            return _row_text(picture, int(mine[index]))

        x, y = influence.fitted[mine], influence.residuals[mine]
        plot.points(f"residuals {size:g}", x, y, "train", size, alpha=0.8, hover=hover)
    name_rows(plot, picture, influence.fitted, influence.residuals)


def _row_text(picture: CurvePicture, at: int) -> str:
    influence = picture.influence
    row = tr("Row {row}:", row=picture.result.sample.train.rows[at])
    text = f"{row} y − ŷ = {exact(influence.residuals[at], 4)}"
    if influence.leverages is None:
        return text
    return text + "\n" + tr("leverage {h}", h=exact(influence.leverages[at], 3))


def ring_outliers(plot: Plot, picture: CurvePicture, x: Floats, y: Floats) -> None:
    outliers = list(picture.influence.outliers)
    plot.points("outliers", x[outliers], y[outliers], "warning", 28, hollow=True)


def name_rows(plot: Plot, picture: CurvePicture, x: Floats, y: Floats) -> None:
    """Name the outliers, and the rows that the words speak of."""
    influence, rows = picture.influence, picture.result.sample.train.rows
    outliers = influence.outliers
    for at in dict.fromkeys([influence.farthest, influence.high, *outliers]):
        if at is not None and picture.result.squares:
            role = "warning" if at in outliers else "muted"
            name = tr("row {row}", row=rows[at])
            plot.label(f"row {at}", name, x[at], y[at], role, "w", gap=18)
