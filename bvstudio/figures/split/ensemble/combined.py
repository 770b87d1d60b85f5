"""What the trees answer together, and the residuals that boosting's latest tree fits."""

from math import isqrt

import numpy as np

from bvstudio.demos.split.ensemble.picture import EnsemblePicture
from bvstudio.demos.split.ensemble.words import tree_count
from bvstudio.figures.common.plane import draw_points, label_share, point_size
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.theme import class_role
from bvstudio.figures.split.common.maps import map_plot, number_axis
from bvstudio.text import subscript, tr

_MOST_TICKS = 6


def draw_combined(
    figure: Figure, picture: EnsemblePicture, trees: int, picks: bool = False
) -> Plot:
    rows, said, count = picture.result.rows, picture.said[trees - 1], tree_count(trees)
    classes = rows.everyone.classes
    # In grey, a close vote would look like the paler class.
    one_ramp = figure.theme.grey and classes == 2
    title = tr("The mean of {trees}", trees=count)
    if picture.result.adds_up:
        title = tr("The sum {name} of {trees}", name=f"f{subscript(trees)}", trees=count)
    elif one_ramp:
        title = tr(
            "The vote of {trees}: darker for {name}", trees=count, name=rows.class_word(0, 16)
        )
    elif classes:
        title = tr("The vote of {trees}: faint where it is close", trees=count)
    plot = map_plot(figure, "combined", rows, title)
    shape, frame = (isqrt(len(said)), -1), ((plot.x.low, plot.x.high), (plot.y.low, plot.y.high))
    if one_ramp:
        shares = np.where(said == 0, picture.shares[trees - 1], 1 - picture.shares[trees - 1])
        plot.density("vote 0", 0.4 * shares.reshape(shape), *frame, class_role(0))
    elif classes:
        lead = (picture.shares[trees - 1] - 1 / classes) / (1 - 1 / classes or 1)
        for k in np.unique(said).astype(int).tolist():
            opacity = np.where(said == k, 0.08 + 0.27 * lead, 0).reshape(shape)
            plot.density(f"vote {k}", opacity, *frame, class_role(k))
    elif rows.plane:
        plot.density("mean", (0.02 + 0.64 * label_share(rows, said)).reshape(shape), *frame, "fit")
    draw_points(figure, plot, rows, picture.drawn, traces=picks)
    if not rows.plane and picture.places is not None:
        plot.curve("fit", picture.places[0], said, "fit")
    return plot


def ring(plot: Plot, picture: EnsemblePicture, place: int, size: float) -> None:
    """The row whose vote is written out."""
    rows, index = picture.result.rows, picture.drawn[place]
    x = rows.everyone.x[:, index]
    y = x[1] if rows.plane else rows.everyone.y[index]
    plot.points("followed", x[0], y, "ink", size, symbol="o", hollow=True)


def draw_residuals(figure: Figure, picture: EnsemblePicture, trees: int) -> None:
    """Against the feature that the tree cuts first, on an axis that holds still as they shrink."""
    rows, tree = picture.result.rows, picture.trees[trees - 1]
    feature, name = max(int(tree.questions.features[0]), 0), f"T{subscript(trees)}"
    levels, x = rows.features[feature].levels, rows.everyone.x[feature, picture.drawn]
    across = number_axis(rows, feature)
    if levels:
        ticks = [(k, rows.value_word(feature, k, 10)) for k in range(len(levels))[:_MOST_TICKS]]
        named = ticks if len(levels) <= _MOST_TICKS else ()
        across = Axis(-0.5, len(levels) - 0.5, across.label, ticks=named)
    residuals = picture.residuals(trees - 1)
    steps = not levels and (tree.questions.features[tree.split_order] == feature).all()
    plot = figure.plot(
        "residuals",
        across,
        Axis(*span(picture.residuals(0), residuals), tr("Residual")),
        legend=[
            Key(f"y − f{subscript(trees - 1)}", "train", "point"),
            Key(tr("The new tree {name}", name=name), "mean_fit", "line" if steps else "point"),
        ],
    )
    size = point_size(len(x))
    plot.horizontal("zero", 0, "faint")
    plot.points("residuals", x, residuals, "train", 0.8 * size, alpha=0.6)
    if steps:
        leaves = [node for node in tree.depth_first() if node not in tree.forks]
        edges = np.array([plot.x.low, *np.sort(tree.questions.cuts[tree.split_order]), plot.x.high])
        plot.curve("steps", edges.repeat(2)[1:-1], tree.estimates[leaves, 0].repeat(2), "mean_fit")
    else:
        plot.points("fitted", x, picture.each[trees - 1, :, 0], "mean_fit", 0.8 * size, symbol="s")
