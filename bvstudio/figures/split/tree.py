"""The figure of split.tree."""

from functools import partial

import numpy as np

from bvstudio.demos.description import Description, Working
from bvstudio.demos.split.tree_picture import TreePicture
from bvstudio.demos.split.tree_settings import TreeView
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import SMALL
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.lines import Block, set_lines
from bvstudio.figures.kit.panel import Region
from bvstudio.figures.kit.shapes import Box, Shape
from bvstudio.figures.split.blackboard import blackboard
from bvstudio.figures.split.diagram import draw_tree
from bvstudio.figures.split.regions import draw_overlaid, draw_regions
from bvstudio.text import percent, tr


def draw(figure: Figure, picture: TreePicture, view: TreeView, words: Description) -> None:
    rows, tree, frame = picture.rows, picture.tree, max(view.frame, 0)
    by_gini, splits, plane = picture.survey.method.criterion == "gini", len(tree.forks), rows.plane

    def select(node: int, x: float, y: float) -> None:
        figure.edit(path=picture.path(node), page="node", opened=view.opened)

    diagram = partial(draw_tree, figure, rows, tree, by_gini, view, click=select, legend=not plane)

    if view.page == "node":
        upper = 0.72 if len(rows.features) <= 3 or figure.tall else 0.68
        figure.place(tree=(0, 0, 0.53, upper), scores=(0, upper, 0.53, 1 - upper))
        figure.place(sums=(0.53, 0, 0.47, 1))
        diagram(current=picture.selected, lit=tree.lineage(picture.selected), legend=False)
        _scores(figure, picture, words)
        blackboard(figure, "sums", words.working["sums"])
    elif view.page == "rules":
        figure.arrange("tree", "rules", main=0.56)
        leaf = picture.leaves[min(frame, tree.leaves - 1)]
        diagram(current=leaf, lit=tree.lineage(leaf))
        _rules(figure, words.working["rules"], min(frame, tree.leaves - 1))
    elif view.page == "trace":
        side, upper = ("plane", 0.66) if plane else ("row", 0.5)
        figure.arrange("tree", side, "trace", main=0.62, upper=upper)
        walk = picture.walk(view.row)[: frame + 1]
        diagram(current=walk[-1] if walk else None, lit=walk)
        blackboard(figure, "trace", words.working["trace"])
        if plane:
            plot = draw_regions(figure, picture, view, splits, walk[-1] if walk else None)
            if (index := picture.find_row(view.row)) is not None:
                x, y = rows.everyone.x[:, index]
                plot.points("traced", x, y, "ink", 24, hollow=True)
        else:
            figure.table("row", words.tables["row"])
    elif view.page == "depth":
        figure.arrange("errors", "plane" if plane else "tree", main=0.52 if plane else 0.45)
        _errors(figure, picture, view)
        if plane:
            draw_regions(figure, picture, view, splits)
        else:
            diagram()
    elif view.page == "regrow":
        figure.arrange("tree", *["plane"] * plane, "trees", main=0.58, upper=0.64)
        trees = [regrown.tree for regrown in picture.regrown[: frame + 1]]
        draw_tree(figure, rows, trees[-1], by_gini, view, legend=not plane)
        figure.table("trees", words.tables["trees"])
        if plane:
            draw_overlaid(figure, picture, trees)
    else:
        figure.arrange("tree", *["plane"] * plane, main=0.6)
        grown = min(frame, splits)
        newest = tree.split_order[grown - 1] if 0 < grown < splits else None
        diagram(splits=grown, current=newest if grown or not splits else 0)
        if plane:
            draw_regions(figure, picture, view, grown, newest)


def _scores(figure: Figure, picture: TreePicture, words: Description) -> None:
    """A click on a feature overrules the selected node's split."""
    survey = picture.survey

    def overrule(row: int, column: int) -> None:
        trial = survey.ranking()[row]
        if trial.split:
            name = (
                None if trial.feature == survey.best else survey.rows.features[trial.feature].name
            )
            figure.edit(overruled=picture.overrule(picture.selected, name))

    can_split = survey.best is not None and len(survey.path) < picture.max_depth
    figure.table("scores", words.tables["scores"], overrule if can_split else None)


def _rules(figure: Figure, rules: Working, current: int) -> None:
    """As many rules as fit about the current one. A click picks one."""
    board = figure.board("rules", title=rules.title)
    room = board.inner.adjusted(8, 4, -4, 0)
    blocks: dict[int, Block] = {}
    spare = room.height()
    nearby = range(max(current - 25, 0), min(current + 25, len(rules.lines)))
    for i in sorted(nearby, key=lambda i: abs(i - current)):
        block = set_lines([rules.lines[i]], room.width(), SMALL, figure.theme)
        spare -= block.height + 10
        if spare < 0 and blocks:
            break
        blocks[i] = block

    def pick(rule: int, x: float, y: float) -> None:
        figure.edit(frame=rule)

    shapes: list[Shape] = []
    for i in sorted(blocks):
        place = room.adjusted(-8, 0, 4, 0)
        place.setHeight(min(blocks[i].height + 10, room.height()))
        if i == current:
            shapes.append(Box(place, figure.theme.colour("shade"), radius=4))
        shapes += blocks[i].shapes(room.adjusted(0, 5, 0, 0))
        board.targets.append(Region(place, click=partial(pick, i)))
        room.setTop(place.bottom())
    board.sketch("rules", shapes, bounds=board.rect)


def _errors(figure: Figure, picture: TreePicture, view: TreeView) -> None:
    depths, depth = np.arange(len(picture.train_errors)), picture.depth_limit
    curves = [("train", tr("Training error"), picture.train_errors)]
    best = picture.best_depth if view.show_test else None
    if best is not None:
        curves.append(("test", tr("Test error"), picture.test_errors))
    top = max(1.2 * picture.train_errors[0], *(1.05 * errors.max() for *_, errors in curves))
    plot = figure.plot(
        "errors",
        Axis(-0.3, max(depths[-1], 1) + 0.3, tr("Greatest depth"), whole=True),
        Axis(0, 100 * top or 100, tr("Rows answered wrongly (%)")),
        legend=[Key(name, role, "line_point") for role, name, _ in curves],
    )

    def choose(x: float, y: float) -> None:
        figure.edit(max_depth=int(min(max(round(x), 0), depths[-1])))

    plot.respond(click=choose, drag=choose)
    plot.vertical("depth", depth, "chosen", 2.5)
    for role, _, errors in curves:
        plot.curve(role, depths, 100 * errors, role, 3)
        plot.points(f"{role} points", depths, 100 * errors, role, 11)
    if best is not None:
        plot.points(
            "best", best, 100 * picture.test_errors[best], "test", 26, symbol="o", hollow=True
        )
    for role, _, errors in curves:
        plot.label(
            f"{role} value",
            percent(errors[depth], 1),
            depth,
            100 * errors[depth],
            role,
            "ne",
            bold=True,
        )
    if best is not None:
        plot.label("best label", tr("best"), best, 100 * picture.test_errors[best], "test", gap=16)
