import numpy as np
import pytest
from PySide6.QtCore import Qt

from tests.look import click, drag, faults, marks, pixel, texts

LINE = {"x": [0, 1, 2, 3, 4], "y": [1, 3, 5, 7, 9]}


def act(canvas, label):
    canvas.acted.emit(next(a for a in canvas.current.demo.actions if a.label == label))


def test_dragging_a_point_pulls_the_fit_and_leaves_the_axes(show, qtbot):
    canvas = show("fit.curve", LINE)
    before = canvas.figure.plots()["data"].y
    drag(qtbot, canvas, "data", (4, 9), (4, 4))
    drawn = marks(canvas, "data")
    assert drawn["train"].y == pytest.approx([1, 3, 5, 7, 4], abs=0.03)
    assert drawn["fit"].y == pytest.approx(2 + drawn["fit"].x, abs=0.05)
    assert canvas.figure.plots()["data"].y == before


def test_a_double_click_adds_and_a_right_click_deletes(show, qtbot):
    canvas = show("fit.curve", LINE)
    qtbot.mouseDClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=pixel(canvas, "data", 1, 8))
    click(qtbot, canvas, "data", 2, 5, Qt.MouseButton.RightButton)
    assert marks(canvas, "data")["train"].y == pytest.approx([1, 3, 7, 9, 8], abs=0.03)
    act(canvas, "Restore the points")
    assert list(marks(canvas, "data")["train"].y) == LINE["y"]


def test_a_line_by_hand_reaches_the_best_line(show, qtbot):
    canvas = show("fit.curve", LINE, page="hand")
    assert "loss 40.0" in canvas.figure.caption
    assert "best line" not in marks(canvas, "data") and "2·x" not in "".join(texts(canvas))
    for index in (0, 1):
        handles = marks(canvas, "data")["handles"]
        x, y = handles.x[index], handles.y[index]
        drag(qtbot, canvas, "data", (x, y), (x, 1 + 2 * x))
    hand = marks(canvas, "data")["hand"]
    assert hand.y == pytest.approx(1 + 2 * hand.x, abs=0.05)
    drag(qtbot, canvas, "data", (2, 8), (2, 7))
    assert canvas.current.settings.hand_b == pytest.approx(3, abs=0.05)
    canvas.edited.emit({"hand_w": 2, "hand_b": 1, "show_best_line": True})
    assert "No line does better" in canvas.figure.caption


def test_residual_squares_are_square_on_screen(show):
    plot = show("fit.curve", "lecture", residuals="squares").figure.plots()["data"]
    corners = plot.place(plot.marks["squares"].x, plot.marks["squares"].y)
    sides = np.abs(corners[:, 1] - corners[:, 0])
    assert sides[:, 0] == pytest.approx(sides[:, 1])


def test_the_ghost_stays_while_the_model_and_points_change(show):
    canvas = show("fit.curve", degree=9, penalty=0.01)
    pinned = marks(canvas, "data")["fit"]
    act(canvas, "Pin this curve")
    canvas.edited.emit({"degree": 1, "penalty": 0, "deleted": [2]})
    ghost = marks(canvas, "data")["ghost"]
    assert ghost.y == pytest.approx(np.interp(ghost.x, pinned.x, pinned.y))
    assert "pinned: degree 9, λ = 0.01" in texts(canvas)
    act(canvas, "Unpin")
    assert "ghost" not in marks(canvas, "data")


def test_clicking_the_error_plot_chooses_a_degree_or_a_penalty(show, qtbot):
    canvas = show("fit.curve")
    assert {"underfits", "overfits", "best", "training error", "test error"} <= set(texts(canvas))
    click(qtbot, canvas, "errors", 5.2, 1e5)
    assert canvas.current.settings.degree == 5 and "overfits" in canvas.figure.caption
    canvas.edited.emit({"sweep": "penalty"})
    for penalty in (100, 0):
        click(qtbot, canvas, "errors", penalty, 1e3)
        drawn = marks(canvas, "errors")
        assert drawn["test chosen"].x == [penalty]
        assert drawn["test chosen"].y == drawn["test"].y[drawn["test"].x == penalty]


def test_hidden_answers_leave_no_trace(show):
    canvas = show("fit.curve", show_verdict=False)
    assert "best" not in marks(canvas, "errors") and "underfits" not in "".join(texts(canvas))
    canvas = show("fit.curve", show_test=False)
    assert "test" not in "".join(texts(canvas)) and canvas.words.facts["test_error"] == "?"
    assert not any("test" in key for plot in ("data", "errors") for key in marks(canvas, plot))
    assert set(marks(show("fit.curve", show_fit=False), "data")) == {"train", "test"}


def test_without_the_error_plot_the_points_take_the_width_and_no_verdict_shows(show):
    narrow = show("fit.curve").figure.plots()["data"].inner.width()
    canvas = show("fit.curve", show_errors=False)
    assert list(canvas.figure.plots()) == ["data"]
    assert canvas.figure.plots()["data"].inner.width() > 1.7 * narrow
    assert not any(word in " ".join(texts(canvas)) for word in ("degree 3", "underfits", "best"))


def test_a_hidden_loss_is_in_no_caption_line_or_table(show):
    """The flat line at 5 misses by 4, 2, 0, 2 and 4."""
    canvas = show("fit.curve", LINE, page="hand")
    assert {"40", "16", "(y − ŷ)²"} <= set(texts(canvas))
    canvas.edited.emit({"show_loss": False, "show_best_line": True})
    shown = " ".join(texts(canvas))
    assert "y − ŷ" in shown and not any(text in shown for text in ("40", "16", "²", "loss"))
    canvas.edited.emit({"residuals": "none"})
    assert "y − ŷ" not in " ".join(texts(canvas)) and faults(canvas) == []


def test_dates_are_shown_as_dates_and_their_unit_is_named(show):
    days = np.array(["2020-01-01", "2020-01-11", "2020-01-21"], dtype="datetime64[D]")
    canvas = show("fit.curve", {"day": days, "y": [0, 5, 10]}, page="hand", show_best_line=True)
    assert {"day (x, in days since 1970)", "2020-01-21"} <= set(texts(canvas))
    assert canvas.words.facts["w"] == "0.5"


def test_clicking_a_set_chooses_its_degree(show, qtbot):
    canvas = show("fit.curve", "lecture", page="sets")
    ring = marks(canvas, "sets")["set 3"]
    click(qtbot, canvas, "sets", ring.x.mean(), ring.y.max() - 20)
    assert canvas.current.settings.degree == 3
    assert {"fit", "ghost"} <= set(marks(canvas, "data"))


def test_a_nudge_moves_the_prediction_by_the_slope(show, qtbot):
    canvas = show("fit.curve", LINE, page="nudge", probe=0.375)
    drag(qtbot, canvas, "data", (1.9, 4.8), (2.5, 4.8))
    assert np.diff(marks(canvas, "data")["up"].y) == pytest.approx(2, abs=0.03)
    canvas.edited.emit({"penalty": 1e12})
    assert "flat line at mean y, 5.00" in canvas.figure.caption


def test_a_large_table_says_that_a_sample_is_drawn(show):
    x = np.arange(5000.0)
    canvas = show("fit.curve", {"x": x, "y": np.sin(x)})
    assert any("2,000 of 5,000 points" in text for text in texts(canvas))
    canvas.edited.emit({"page": "hand"})
    assert any("1,000 of 3,750 points" in text for text in texts(canvas))


def test_a_weight_that_matters_keeps_its_bar_beside_huge_free_weights(show):
    years = np.arange(2000.0, 2020)
    points = {"x": years, "y": (years - 2000) + np.sin(years)}
    plot = show("fit.curve", points, page="nudge", degree=5, penalty=1).figure.plots()["weights"]
    assert not plot.x.log and (plot.marks["fit"].x[:, 1] > plot.x.high / 10).all()


def test_a_weights_bar_has_its_sign_and_shrinks_in_proportion(show):
    """Σ(x − x̄)² = 10, so λ = 10 halves the slope of −2."""
    falling = {"x": LINE["x"], "y": LINE["y"][::-1]}
    bars = marks(show("fit.curve", falling, page="nudge", scale="none", penalty=10), "weights")
    assert bars["free"].x[0] == pytest.approx([0, -2])
    assert bars["fit"].x[0] == pytest.approx([0, -1])


def test_a_point_dragged_away_pulls_least_squares_and_not_absolute_error(show, qtbot):
    x = np.arange(9.0)
    canvas = show("fit.curve", {"x": x, "y": 1 + 2 * x}, page="residuals")
    assert "outlier" not in canvas.figure.caption
    drag(qtbot, canvas, "data", (7, 15), (7, 3))
    drawn = marks(canvas, "data")
    assert drawn["absolute"].y == pytest.approx(1 + 2 * drawn["absolute"].x)
    slope, intercept = np.polyfit(drawn["train"].x, drawn["train"].y, 1)
    assert drawn["fit"].y == pytest.approx(intercept + slope * drawn["fit"].x)
    assert "Row 8 is an outlier" in canvas.figure.caption
    ring = marks(canvas, "residuals")["outliers"]
    assert ring.x == pytest.approx([intercept + 7 * slope], abs=0.05)
    assert ring.x + ring.y == pytest.approx([3], abs=0.05)
    drag(qtbot, canvas, "data", (7, 3), (7, 9))
    assert marks(canvas, "data")["train"].y[7] == pytest.approx(9, abs=0.05)


def test_a_lone_x_has_all_the_leverage(show):
    canvas = show("fit.curve", {"x": [8] * 9 + [19], "y": range(10)}, page="residuals")
    assert (
        "Row 10 has high leverage: move its y by 1, and its ŷ follows by 1."
        in canvas.figure.caption
    )
    assert faults(canvas) == []


def test_the_overfit_example_goes_wrong_inside_the_training_range(show):
    canvas = show("fit.curve")
    act(canvas, "Overfit")
    train, test = (marks(canvas, "data")[key] for key in ("train", "test"))
    assert train.x.min() <= test.x.min() and test.x.max() <= train.x.max()
    assert "It overfits" in canvas.figure.caption


@pytest.mark.parametrize("page", ["errors", "hand", "residuals", "sets", "nudge"])
@pytest.mark.parametrize("data", [None, "lecture", {"x": [3], "y": [4]}])
def test_nothing_overlaps_at_the_highest_degree(show, page, data):
    assert faults(show("fit.curve", data, page=page, degree=15, penalty=1e-3)) == []
