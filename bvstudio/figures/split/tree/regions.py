"""A tree's regions in the plane of its two features, or its staircase over one number."""

from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np

from bvstudio.demos.split.common.amounts import quantity
from bvstudio.demos.split.common.conditions import cut_key
from bvstudio.demos.split.tree.picture import Tree, TreePicture
from bvstudio.demos.split.tree.settings import TreeView
from bvstudio.engine.basics import Floats, Ints
from bvstudio.figures.common.plane import (
    draw_points,
    feature_axis,
    label_axis,
    row_words,
    sample_title,
)
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import text_width
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.marks import HAIRLINE
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.theme import class_role
from bvstudio.figures.split.common.maps import (
    FEW_CLASSES,
    boxes_within,
    cut_ends,
    draw_answers,
    draw_cuts,
    draw_staircase,
    fill_regions,
    leaves_after,
    shading_words,
    tint,
)
from bvstudio.text import tr

# Only the first cuts can be dragged: deep ones are too short to catch.
_DRAGGABLE = 31
# No more tiles than this have their means written on them.
_LABELLED = 32


def draw_regions(
    figure: Figure, picture: TreePicture, view: TreeView, splits: int, current: int | None = None
) -> Plot:
    """The regions after the first `splits`, with the node `current` outlined."""
    rows, tree = picture.rows, picture.tree
    brush = view.brush if view.page in ("tree", "depth") else ""
    title = sample_title(len(picture.drawn_trains), len(rows.trains))
    plot = _plane(figure, picture, title)
    boxes = boxes_within(plot, tree)
    leaves = leaves_after(tree, splits)
    if rows.plane:
        fill_regions(plot, "region", rows, tree, boxes, leaves, 0.16)
    cuts = cut_ends(tree, boxes, splits)
    draw_cuts(plot, cuts, "faint" if rows.line else "muted")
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

    if rows.line:
        draw_staircase(plot, "staircase", tree, boxes, leaves)
    elif not rows.classes:
        _write_means(plot, tree, boxes, leaves)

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
    """The regrown tree `last` over the earlier ones, and the rows on which they disagree."""
    rows, (*earlier, latest) = picture.rows, (own.tree for own in picture.regrown[: last + 1])
    title = tr("Thin lines: the earlier trees")
    if rows.classes:
        title = tr("Thin lines: the earlier trees. Dots: disputed rows")
    plot = _plane(figure, picture, title, "area")
    draw_answers(plot, rows, latest, 0.32 if rows.classes else 0.16)
    if rows.line:
        draw_points(figure, plot, rows, picture.drawn_trains)
        for i, tree in enumerate(earlier):
            leaves = leaves_after(tree, len(tree.forks))
            draw_staircase(plot, f"tree {i}", tree, boxes_within(plot, tree), leaves, earlier=True)
        return
    *before, cuts = (cut_ends(t, boxes_within(plot, t), len(t.forks)) for t in (*earlier, latest))
    if before:
        x0, y0, x1, y1 = np.vstack(before).T
        plot.segments("earlier cuts", x0, y0, x1, y1, "muted", HAIRLINE, alpha=0.6)
    draw_cuts(plot, cuts, "ink")
    if not rows.classes:
        return
    disputed = picture.regrown[last].drawn_disputed
    x, y = picture.rows.everyone.x[:, disputed]
    hover = partial(row_words, picture.rows, (0, 1), disputed)
    plot.points("disputed", x, y, "ink", 6 if len(x) < 200 else 3, symbol="o", hover=hover)


def _plane(
    figure: Figure, picture: TreePicture, title: str, keys_as: Literal["point", "area"] = "point"
) -> Plot:
    rows = picture.rows
    keys = [Key(rows.class_word(k), class_role(k), keys_as) for k in range(len(rows.classes))]
    if keys_as == "area":
        keys = [replace(key, alpha=0.4 * tint(figure.theme, k)) for k, key in enumerate(keys)]
    legend = [] if len(keys) > FEW_CLASSES else keys
    if rows.plane and not rows.classes:
        legend = [Key(shading_words(rows), "fit", "area", alpha=0.5)]
    up = label_axis(rows) if rows.line else feature_axis(rows, 1)
    return figure.plot("plane", feature_axis(rows, 0), up, title=title, legend=legend)


def _write_means(plot: Plot, tree: Tree, boxes: Floats, leaves: Ints) -> None:
    """On the tiles that have room."""
    for leaf in leaves.tolist() if len(leaves) <= _LABELLED else ():
        text, (x, y) = quantity(tree.estimates[leaf, 0]), boxes[leaf]
        wide, tall = np.ptp(plot.place(x, y), axis=0)
        if wide > text_width(text, bold=True) + 10 and tall > 28:
            plot.text(f"mean {leaf}", text, x.mean(), y.mean(), bold=True, backed=True)
