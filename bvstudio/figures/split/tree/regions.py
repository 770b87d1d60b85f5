"""A tree's regions in the plane of its two features."""

from functools import partial

import numpy as np

from bvstudio.demos.split.common.conditions import cut_key
from bvstudio.demos.split.tree.picture import Tree, TreePicture
from bvstudio.demos.split.tree.settings import TreeView
from bvstudio.engine.basics import Floats
from bvstudio.figures.common.plane import draw_points, feature_axis, row_words, sample_title
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.marks import HAIRLINE
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.theme import class_role
from bvstudio.text import tr

# Only the first cuts can be dragged: deep ones are too short to catch.
_DRAGGABLE = 31
# With more classes than this, the plane is too narrow for their legend, and leaves it to the page.
FEW_CLASSES = 6


def draw_regions(
    figure: Figure, picture: TreePicture, view: TreeView, splits: int, current: int | None = None
) -> Plot:
    """The regions after the first `splits`, with the node `current` outlined."""
    rows, tree = picture.rows, picture.tree
    brush = view.brush if view.page in ("tree", "depth") else ""
    title = sample_title(len(picture.drawn_trains), len(rows.trains))
    plot = _plane(figure, picture, title)
    boxes = _boxes(plot, tree)
    _fill(plot, "region", tree, boxes, splits, 0.16)
    cuts = _cuts(plot, tree, boxes, splits)
    if current is not None:
        (left, right), (bottom, top) = boxes[current]
        plot.boxes("current", left, bottom, right, top, "", outline="chosen", width=4)
        if current in tree.split_order[:splits]:
            x0, y0, x1, y1 = cuts[tree.split_order.index(current)]
            plot.segments("newest", x0, y0, x1, y1, "chosen", 4)
    traces = view.page == "trace"
    draw_points(figure, plot, rows, picture.drawn_trains, brush=brush, traces=traces)
    if view.show_test_points and view.page != "rules":
        draw_points(
            figure, plot, rows, picture.drawn_tests, brush=brush, traces=traces, hollow=True
        )

    def overrule(node: int, x: float, y: float) -> None:
        feature = tree.forks[node].split.feature
        low, high = boxes[node, feature]
        cut = (plot.x, plot.y)[feature].rounded(min(max((x, y)[feature], low), high), 2)
        figure.edit(overruled=picture.overrule(node, cut_key(rows, feature, cut)))

    if view.page == "tree":
        dx = 6 * (plot.x.high - plot.x.low) / plot.inner.width()
        dy = 6 * (plot.y.high - plot.y.low) / plot.inner.height()
        for node, (x0, y0, x1, y1) in zip(tree.split_order, cuts[:_DRAGGABLE], strict=False):
            plot.respond((x0 - dx, y0 - dy, x1 + dx, y1 + dy), drag=partial(overrule, node))
    return plot


def draw_overlaid(figure: Figure, picture: TreePicture, last: int) -> None:
    """The regions of the regrown trees up to `last`, and the rows on which they disagree."""
    trees = [regrown.tree for regrown in picture.regrown[: last + 1]]
    plot = _plane(figure, picture, tr("Dots: disputed rows") if last else "")
    for i, tree in enumerate(trees):
        _fill(plot, f"tree {i}", tree, _boxes(plot, tree), len(tree.forks), 0.4 / len(trees))
    _cuts(plot, trees[-1], _boxes(plot, trees[-1]), len(trees[-1].forks))
    disputed = picture.regrown[last].drawn_disputed
    x, y = picture.rows.everyone.x[:, disputed]
    hover = partial(row_words, picture.rows, (0, 1), disputed)
    plot.points("disputed", x, y, "ink", 6 if len(x) < 200 else 3, symbol="o", hover=hover)


def _plane(figure: Figure, picture: TreePicture, title: str) -> Plot:
    rows = picture.rows
    keys = [Key(rows.class_word(k), class_role(k), "point") for k in range(len(rows.classes))]
    legend = () if len(keys) > FEW_CLASSES else keys
    return figure.plot(
        "plane", feature_axis(rows, 0), feature_axis(rows, 1), title=title, legend=legend
    )


def _boxes(plot: Plot, tree: Tree) -> Floats:
    frame = np.array([[plot.x.low, plot.x.high], [plot.y.low, plot.y.high]])
    boxes: Floats = np.clip(tree.boxes, frame[:, :1], frame[:, 1:])
    return boxes


def _fill(plot: Plot, key: str, tree: Tree, boxes: Floats, splits: int, alpha: float) -> None:
    leaves = np.setdiff1d(np.arange(tree.size_after(splits)), tree.split_order[:splits])
    for k in np.unique(tree.answers[leaves]).tolist():
        (left, right), (bottom, top) = boxes[leaves[tree.answers[leaves] == k]].transpose(1, 2, 0)
        plot.boxes(f"{key} {k}", left, bottom, right, top, class_role(k), alpha=alpha)


def _cuts(plot: Plot, tree: Tree, boxes: Floats, splits: int) -> Floats:
    """Draw the cuts, and return their ends: (splits, 4)."""
    lefts = [tree.forks[node].first_child for node in tree.split_order[:splits]]
    # Two children share the cut: it runs from the second's low corner to the first's high one.
    cuts = np.hstack([boxes[[left + 1 for left in lefts], :, 0], boxes[lefts, :, 1]])
    if splits:
        x0, y0, x1, y1 = cuts.T
        plot.segments("cuts", x0, y0, x1, y1, "muted", 1.5 if splits < 60 else HAIRLINE)
    return cuts
