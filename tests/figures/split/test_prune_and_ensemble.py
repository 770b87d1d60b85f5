import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from bvstudio.figures.kit.shapes import Text
from tests.look import click, faults, marks, texts

STUMPS = {"x": [1, 2, 3], "y": [1, 3, 8]}


def test_one_click_takes_zhous_root_and_the_screen_has_his_lines(show, qtbot, reference_dir):
    table = reference_dir / "textbooks/watermelon_2.0.csv"
    canvas = show("split.prune", table, validation_rows="4,5,8,9,11,12,13", frame=1)
    [board] = (panel for (name, _), panel in canvas.figure.panels.items() if name == "tree")
    stars = [s.rect for s in board.shapes() if isinstance(s, Text) and s.text == "色泽*"]
    root = min(stars, key=lambda rect: rect.top())
    at = QPoint(round(root.right() - 3), round(root.center().y()))
    qtbot.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=at)
    assert canvas.current.settings.overruled == (((), "脐部"),)
    assert {"42.9%", "57.1%", "prune", "3 + 0", "3 + 1"} <= set(texts(canvas))


def test_a_decision_is_asked_before_it_is_answered(show):
    asked = texts(
        show("split.prune", "late", validation_rows="1-5", method="pre", frame=1, phase=0)
    )
    assert "?" in asked
    assert "split" not in asked
    assert "split" in texts(
        show("split.prune", "late", validation_rows="1-5", method="pre", frame=1)
    )


def test_a_click_on_the_cost_curve_goes_to_that_tree(show, qtbot):
    canvas = show("split.prune", method="cost_complexity")
    click(qtbot, canvas, "decisions", 1, 5)
    assert marks(canvas, "decisions")["here"].x == 1


def test_a_stump_is_drawn_on_the_residuals_that_it_fits(show):
    canvas = show("split.ensemble", STUMPS, label="y", model="boosting", trees=2, shrinkage=1)
    shown = marks(canvas, "residuals")
    assert shown["residuals"].y == pytest.approx([-1, 1, 0])
    assert shown["steps"].y == pytest.approx([-1, -1, 0.5, 0.5])
    assert shown["steps"].x[1] == 1.5
    fit = marks(canvas, "combined")["fit"]
    assert np.interp([1, 2, 3], fit.x, fit.y) == pytest.approx([1, 2.5, 8.5])
    assert not faults(canvas)


def test_small_maps_show_the_first_trees_and_the_latest(show):
    shown = set(texts(show("split.ensemble", trees=8, frame=7)))
    assert {f"Tree {i}" for i in range(9)} & shown == {f"Tree {i}" for i in (1, 2, 3, 4, 5, 7)}
    assert "region 0" in marks(show("split.tree", page="regrow"), "map 5")


def test_the_maps_before_and_after_have_a_cut_for_each_split(show):
    canvas = show("split.prune", page="regions")
    assert {"Full tree: 12 leaves", "Pruned: 6 leaves"} <= set(texts(canvas))
    assert [len(marks(canvas, name)["cuts"].x) for name in ("full", "pruned")] == [11, 5]


def test_a_diagram_says_which_tree_it_is(show):
    assert "Tree 3" in texts(show("split.ensemble", "late", frame=3))
    assert "Resample 2" in texts(show("split.tree", "late", page="regrow", frame=2))[:4]


def test_a_tree_that_loses_nothing_is_said_to_stay_whole(show):
    data = {"a": list("ppqqpq"), "y": list("AABBAB")}
    canvas = show("split.prune", data, validation_rows="5,6")
    assert canvas.figure.caption == "Post-pruning keeps the whole tree, with 2 leaves."
