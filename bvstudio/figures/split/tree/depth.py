"""Training and test error against a tree's depth."""

import numpy as np

from bvstudio.demos.split.tree.picture import TreePicture
from bvstudio.demos.split.tree.settings import TreeView
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.text import tr


def draw_errors(figure: Figure, picture: TreePicture, view: TreeView) -> None:
    depths, depth = np.arange(len(picture.train_errors)), picture.depth_limit
    curves = [("train", tr("Training error"), picture.train_errors)]
    best = picture.best_depth if view.show_test else None
    if best is not None:
        curves.append(("test", tr("Test error"), picture.test_errors))
    top = max(1.2 * picture.train_errors[0], *(1.05 * errors.max() for *_, errors in curves))
    scale, name = 100, tr("Rows answered wrongly (%)")
    if not picture.rows.classes:
        scale, name = 1, tr("Mean squared error")
    plot = figure.plot(
        "errors",
        Axis(-0.3, max(depths[-1], 1) + 0.3, tr("Greatest depth"), whole=True),
        Axis(0, scale * top or scale, name),
        legend=[Key(name, role, "line_point") for role, name, _ in curves],
    )

    def choose(x: float, y: float) -> None:
        figure.edit(max_depth=int(min(max(round(x), 0), depths[-1])))

    plot.respond(click=choose, drag=choose)
    plot.vertical("depth", depth, "hand", 2.5)
    for role, _, errors in curves:
        plot.curve(role, depths, scale * errors, role, 3)
        plot.points(f"{role} points", depths, scale * errors, role, 11)
    if best is not None:
        plot.points(
            "best", best, scale * picture.test_errors[best], "test", 26, symbol="o", hollow=True
        )
    for role, _, errors in curves:
        plot.label(
            f"{role} value",
            picture.error_text(errors[depth]),
            depth,
            scale * errors[depth],
            role,
            "ne",
            bold=True,
        )
    if best is not None:
        plot.label(
            "best label", tr("best"), best, scale * picture.test_errors[best], "test", gap=16
        )
