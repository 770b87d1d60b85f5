"""The figure of split.tree."""

from functools import partial

from bvstudio.demos.core.description import Description
from bvstudio.demos.split.common.overruling import with_rival
from bvstudio.demos.split.tree import DEMO
from bvstudio.demos.split.tree.picture import TreePicture
from bvstudio.demos.split.tree.settings import TreeView
from bvstudio.demos.split.tree.words import tree_name
from bvstudio.figures.common.layout import rows_share
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.split.common.blackboard import blackboard
from bvstudio.figures.split.common.diagram import draw_tree
from bvstudio.figures.split.common.legend import class_board
from bvstudio.figures.split.common.maps import (
    FEW_CLASSES,
    draw_small_maps,
    legend_above,
    mapped,
)
from bvstudio.figures.split.common.parts import hint, place_sums, table_share
from bvstudio.figures.split.tree.depth import draw_errors
from bvstudio.figures.split.tree.regions import draw_overlaid, draw_regions
from bvstudio.figures.split.tree.rules import draw_rules
from bvstudio.text import tr


@draws(DEMO)
def draw(figure: Figure, picture: TreePicture, view: TreeView, words: Description) -> None:
    rows, tree, frame = picture.rows, picture.tree, max(view.frame, 0)
    by_gini, splits, plane = tree.criterion == "gini", len(tree.forks), rows.plane or rows.line

    def select(node: int, x: float, y: float) -> None:
        figure.edit(path=picture.path(node), page="node", opened=view.opened)

    def take_rival(node: int) -> None:
        figure.edit(overruled=with_rival(picture.overruled, rows, tree, node))

    legend = not plane or len(rows.classes) > FEW_CLASSES
    diagram = partial(
        draw_tree,
        figure,
        rows,
        tree,
        by_gini,
        view,
        click=select,
        legend=legend,
        take_rival=take_rival,
    )

    if view.page == "node":
        place_sums(figure, "tree", picture.scoring, table_share(figure, len(rows.features)))
        diagram(current=picture.selected, lit=tree.lineage(picture.selected), legend=True)
        _scores(figure, picture, words)
        blackboard(figure, "sums", words.working["sums"])
    elif view.page == "rules":
        figure.arrange("tree", "rules", main=0.56)
        leaf = picture.leaves[min(frame, tree.leaves - 1)]
        diagram(current=leaf, lit=tree.lineage(leaf), legend=True)
        draw_rules(figure, words.working["rules"], min(frame, tree.leaves - 1))
    elif view.page == "trace":
        side, upper = "plane" if plane else "row", 0.66
        if not plane:
            upper = min(rows_share(figure, len(rows.features)) + 0.03, 0.5)
        figure.arrange("tree", side, "trace", main=0.62, upper=upper)
        walk = picture.walk(view.row)[: frame + 1]
        ends = picture.shared_ends(view.row) if walk == picture.walk(view.row) else []
        lit = {*walk, *(node for end, _ in ends for node in tree.lineage(end))}
        diagram(current=walk[-1] if walk else None, lit=lit)
        blackboard(figure, "trace", words.working["trace"])
        if plane:
            plot = draw_regions(figure, picture, view, splits, walk[-1] if walk else None)
            if (index := picture.find_row(view.row)) is not None:
                x, y, *_ = *rows.everyone.x[:, index], rows.everyone.y[index]
                plot.points("traced", x, y, "ink", 24, hollow=True)
        else:
            figure.table("row", words.tables["row"])
    elif view.page == "depth":
        figure.arrange("errors", "plane" if plane else "tree", main=0.52 if plane else 0.45)
        if plane and legend:
            figure.place(classes=(0, 0, 1, 0.12), errors=(0, 0.12, 0.52, 0.88))
            figure.place(plane=(0.52, 0.12, 0.48, 0.88))
            class_board(figure, "classes", rows)
        draw_errors(figure, picture, view)
        if plane:
            draw_regions(figure, picture, view, splits)
        else:
            diagram()
    elif view.page == "regrow" and plane:
        top = legend_above(figure, rows)
        figure.place(plane=(0, top, 0.48, 1 - top))
        figure.place(trees=(0.48, 0.62, 0.52, 0.38))
        draw_overlaid(figure, picture, frame)
        titled = [(tree_name(i), picture.regrown[i].tree) for i in mapped(frame + 1)]
        draw_small_maps(figure, rows, titled, (0.48, top, 0.52, 0.62 - top))
        figure.table("trees", words.tables["trees"])
    elif view.page == "regrow":
        figure.arrange("tree", "trees", main=0.52)
        draw_tree(figure, rows, picture.regrown[frame].tree, by_gini, view, title=tree_name(frame))
        figure.table("trees", words.tables["trees"])
    else:
        figure.arrange("tree", *["plane"] * plane, main=0.6)
        grown = min(frame, splits)
        newest = tree.split_order[grown - 1] if 0 < grown < splits else None
        diagram(splits=grown, current=newest if grown or not splits else 0)
        if plane:
            draw_regions(figure, picture, view, grown, newest)


def _scores(figure: Figure, picture: TreePicture, words: Description) -> None:
    """A click on a feature overrules the selected node's split."""
    scoring = picture.scoring

    def overrule(row: int, column: int) -> None:
        trial = scoring.ranking()[row]
        if trial.split:
            name = (
                None if trial.feature == scoring.best else scoring.rows.features[trial.feature].name
            )
            figure.edit(overruled=picture.overrule(picture.selected, name))

    can_split = scoring.best is not None and len(scoring.path) < picture.max_depth
    figure.table("scores", words.tables["scores"], overrule if can_split else None)
    if can_split:
        hint(figure, "scores", tr("Click a feature to split on it."))
