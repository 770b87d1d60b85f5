"""The figure of split.prune."""

import numpy as np

from bvstudio.demos.core.description import Description
from bvstudio.demos.core.timeline import END
from bvstudio.demos.split.common.folding import FoldingView
from bvstudio.demos.split.common.overruling import with_rival
from bvstudio.demos.split.prune import DEMO
from bvstudio.demos.split.prune.compute import CostChoice
from bvstudio.demos.split.prune.picture import PrunePicture
from bvstudio.demos.split.prune.words import error_words, leaf_count
from bvstudio.figures.common.layout import rows_share
from bvstudio.figures.common.plane import draw_points
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.split.common.diagram import draw_tree
from bvstudio.figures.split.common.maps import (
    boxes_within,
    cut_ends,
    draw_answers,
    draw_cuts,
    legend_above,
    map_plot,
)
from bvstudio.text import tr

_TREE = 0.62


@draws(DEMO, "decisions")
def draw(figure: Figure, picture: PrunePicture, view: FoldingView, words: Description) -> None:
    result = picture.result
    low = 0.8 if result.costs else min(rows_share(figure, len(result.full.forks) + 1), 0.64)
    figure.place(
        tree=(0, 0, _TREE, 1),
        decisions=(_TREE, 0, 1 - _TREE, low),
        step=(_TREE, low, 1 - _TREE, 1 - low),
    )
    _diagram(figure, picture, view, view.frame)
    if result.costs:
        _draw_costs(figure, picture, result.costs, view.frame)
    else:
        figure.table(
            "decisions",
            words.tables["decisions"],
            lambda row, column: figure.edit(frame=row + 1, phase=END),
        )
    figure.working("step", words.working["step"])


@draws(DEMO, "regions")
def draw_both(figure: Figure, picture: PrunePicture, view: FoldingView, words: Description) -> None:
    result, rows = picture.result, picture.result.rows
    titles = {
        "full": tr("Full tree: {leaves}", leaves=leaf_count(result.full.leaves)),
        "pruned": tr("Pruned: {leaves}", leaves=leaf_count(result.pruned.leaves)),
    }
    if not (rows.plane or rows.line):
        figure.arrange("tree")
        _diagram(figure, picture, view, picture.steps + 1, titles["pruned"])
        return
    top = legend_above(figure, rows)
    figure.place(full=(0, top, 0.5, 1 - top), pruned=(0.5, top, 0.5, 1 - top))
    for (name, title), tree in zip(titles.items(), (result.full, result.pruned), strict=True):
        plot = map_plot(figure, name, rows, title)
        draw_answers(plot, rows, tree)
        if rows.plane:
            draw_cuts(plot, cut_ends(tree, boxes_within(plot, tree), len(tree.forks)))
        draw_points(figure, plot, rows, picture.drawn)


def _draw_costs(figure: Figure, picture: PrunePicture, costs: CostChoice, frame: int) -> None:
    """Error against leaves, for the trees met so far. A click goes to a tree."""
    result, leaves, done = picture.result, costs.path.leaves, frame > picture.steps
    scale, label = (1, tr("MSE")) if result.full.for_numbers else (100, tr("Error (%)"))
    errors, step, log = scale * costs.errors, costs.best if done else frame, bool(leaves[0] > 30)
    plot = figure.plot(
        "decisions",
        Axis(*span([1, max(leaves[0], 2)], log=log), tr("Leaves"), log=log, whole=not log),
        Axis(0, 1.15 * errors.max() or 1, label),
        title=tr("{k}-fold cross-validation", k=costs.folds),
    )
    plot.respond(click=lambda x, y: figure.edit(frame=int(np.abs(leaves - x).argmin()), phase=END))
    met = slice(frame + 1)
    plot.curve("errors", leaves[met], errors[met], "validation", 3)
    if len(leaves) <= 40:
        plot.points("trees", leaves[met], errors[met], "validation", 10)
    plot.points("here", leaves[step], errors[step], "chosen", 22, symbol="o", hollow=True)
    value = error_words(result, costs.errors[step])
    plot.label("value", value, leaves[step], errors[step], "chosen", "s", bold=True, gap=16)


def _diagram(
    figure: Figure, picture: PrunePicture, view: FoldingView, frame: int, title: str = ""
) -> None:
    tree, faded, node = picture.shown(frame, view.phase)
    rows, overruled = picture.result.rows, picture.result.settings.overruled
    draw_tree(
        figure,
        rows,
        tree,
        tree.criterion == "gini",
        view,
        current=node,
        faded=faded,
        legend=True,
        title=title,
        take_rival=lambda node: figure.edit(overruled=with_rival(overruled, rows, tree, node)),
    )
