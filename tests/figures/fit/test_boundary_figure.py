"""The figure of fit.boundary, driven by the pointer."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

import bvstudio
from tests.look import click, drag, faults, marks, pixel, texts

SIX = {"x": [1, 2, 3, 4, 5, 6], "y": list("aababb")}


def test_the_threshold_drags_the_matrix_and_the_point_of_the_roc_curve(show, qtbot):
    canvas = show("fit.boundary", SIX, label="y", page="threshold")

    def point():
        return [marks(canvas, "roc")["point"].x.item(), marks(canvas, "roc")["point"].y.item()]

    assert point() == pytest.approx([1 / 3, 2 / 3])
    drag(qtbot, canvas, "scores", (0.5, 0.5), (0.25, 0.5))
    assert canvas.current.settings.threshold == pytest.approx(0.25, abs=0.011)
    assert point() == pytest.approx([1 / 3, 1])
    assert "3/3 = 1.000" in canvas.figure.caption
    click(qtbot, canvas, "roc", 0.04, 0.62)
    assert point() == pytest.approx([0, 2 / 3])
    assert "AUC = 0.889" in texts(canvas)


def test_one_feature_shows_the_logistic_curve_and_works_out_a_clicked_row(show, qtbot):
    canvas = show("fit.boundary", SIX, label="y", page="row")
    curve = marks(canvas, "data")["fit"]
    assert curve.y == pytest.approx(1 / (1 + np.exp(4.249 - 1.214 * curve.x)), abs=1e-3)
    click(qtbot, canvas, "data", 3, 1)
    assert "row 3 is predicted to be a, and its true class is b" in canvas.figure.caption
    assert "P(b) = 0.353 < 0.5" in canvas.figure.caption


def test_the_boundary_lies_where_the_probability_is_the_threshold(show):
    b, w1, w2 = bvstudio.compute("fit.boundary")["result"]["weights"].values()
    line = marks(show("fit.boundary", threshold=0.8), "data")["boundary"]
    z = (b + w1 * line.x + w2 * line.y)[~np.isnan(line.x)]
    assert len(z) > 50 and z == pytest.approx(np.log(4))


def test_a_point_that_is_added_and_dragged_takes_its_region_along(show, qtbot):
    canvas = show("fit.boundary", model="neighbours", neighbours=1, points=12, brush="a")

    def line():
        return np.nan_to_num(marks(canvas, "data")["boundary"].y).sum()

    plot, before = canvas.figure.plots()["data"], line()
    start, end = ((plot.x.value(x), plot.y.value(0.06)) for x in (0.94, 0.06))
    qtbot.mouseDClick(
        canvas.viewport(), Qt.MouseButton.LeftButton, pos=pixel(canvas, "data", *start)
    )
    added = line()
    drag(qtbot, canvas, "data", start, end)
    assert canvas.current.settings.placed[0] == pytest.approx((13, *end, 0), abs=0.05)
    assert len({before, added, line()}) == 3


def test_more_features_say_which_two_show(show):
    canvas = show("fit.boundary", "penguins", across="island", up="bill_depth_mm", page="row")
    assert {"island", "bill_depth_mm", "Biscoe"} <= set(texts(canvas))
    assert any(text.startswith("2 of 7 features") for text in texts(canvas))
    assert len(marks(canvas, "data")["voters"].x) == 3
    assert faults(canvas) == []
    assert canvas.current.edited({"features": ["sex", "island"]}).settings.up == ""


@pytest.mark.parametrize("page", ["errors", "row", "confusion", "threshold"])
def test_one_class_draws(show, page):
    canvas = show("fit.boundary", SIX | {"y": ["a"] * 6}, label="y", features="x", page=page)
    assert faults(canvas) == []


def test_the_legend_names_the_label_and_no_ring_is_promised_without_a_mistake(show):
    data = {"x": [1, 2, 3, 4, 5, 6], "verdict": list("aaabbb")}
    canvas = show("fit.boundary", data, label="verdict", page="confusion")
    assert "verdict:" in texts(canvas)
    assert "none of the 6" in canvas.figure.caption and "ringed" not in canvas.figure.caption


def test_among_many_classes_only_those_with_votes_are_worked_out(show):
    data = {"x": list(range(18)), "y": [letter for letter in "abcdef" for _ in range(3)]}
    values = {"label": "y", "model": "neighbours", "neighbours": 3, "test_share": 0, "row": 2}
    canvas = show("fit.boundary", data, page="row", **values)
    assert [text for text in texts(canvas) if "/3" in text] == ["3/3 = 1.000"]
