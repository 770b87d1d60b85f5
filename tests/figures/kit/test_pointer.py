import math

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from bvstudio.demos.core.description import Grid
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.pointer import answer
from bvstudio.figures.kit.shapes import Text
from bvstudio.figures.kit.zooming import refitted
from tests.look import click, drag, faults, pixel

TEN = Axis(0, 10)


def turn_wheel(canvas, place, notches, keys=Qt.KeyboardModifier.ControlModifier):
    at, angle = QPointF(place), QPoint(0, 120 * notches)
    rest = Qt.MouseButton.NoButton, keys, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(canvas.viewport(), QWheelEvent(at, at, QPoint(), angle, *rest))


@pytest.fixture(params=[1.0, 1.4], ids="zoom {}".format)
def board(drawn, request):
    """Two points in a plot, and the list of what they and the plot were asked to do."""
    calls = []

    def draw(figure):
        plot = figure.plot("a", TEN, TEN)
        plot.points(
            "p", [2, 8], [3, 7.5], "train", click=calls.append, drag=lambda *a: calls.append(a)
        )
        plot.respond(click=lambda *at: calls.append(at))

    return drawn(draw, (1920, 1080), zoom=request.param), calls


def test_a_point_answers_a_click_before_its_plot_does(qtbot, board):
    canvas, calls = board
    click(qtbot, canvas, "a", 8, 7.5)
    click(qtbot, canvas, "a", 5, 1)
    assert calls == [1, pytest.approx((5, 1), abs=0.02)]


def test_a_drag_is_one_gesture_that_stops_at_the_frame_and_is_no_click(qtbot, board):
    canvas, calls = board
    canvas.dragging.connect(calls.append)
    drag(qtbot, canvas, "a", (2, 3), (4, 10.1))
    assert calls[0] is True
    assert calls[-2:] == [pytest.approx((0, 4, 10), abs=0.02), False]


def test_hovering_gives_a_point_in_full(board):
    canvas, _ = board
    assert (
        answer(canvas.figure, QPointF(pixel(canvas, "a", 8, 7.5)) / canvas.unit, "hover")()
        == "(8, 7.5)"
    )


def test_a_click_in_a_table_names_its_cell(qtbot, drawn):
    calls, grid = [], Grid("", ["a", "b"], [["1", "2"], ["3", "4"], ["5", "6"]])
    canvas = drawn(lambda figure: figure.table("a", grid, lambda *cell: calls.append(cell)))
    shapes = (shape for panel in canvas.figure.panels.values() for shape in panel.shapes())
    six = next(s for s in shapes if isinstance(s, Text) and s.text == "6")
    qtbot.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=six.rect.center().toPoint())
    assert calls == [(2, 1)]


def test_refitting_takes_in_the_points_that_left(drawn):
    canvas = drawn(lambda figure: figure.plot("a", TEN, TEN).points("p", 5, 100, "train"))
    assert refitted(canvas.figure, ()) == (pytest.approx(("a", -0.3, 10.3, -3, 103)),)


def test_the_wheel_zooms_about_the_pointer_and_only_with_ctrl(show):
    canvas = show("fit.curve")
    name, plot = next(iter(canvas.figure.plots().items()))
    place = plot.inner.topLeft().toPoint() + QPoint(100, 100)
    width, under = plot.x.high - plot.x.low, plot.data_at(*place.toTuple())
    turn_wheel(canvas, place, 1, Qt.KeyboardModifier.NoModifier)
    assert canvas.view.ranges == ()
    turn_wheel(canvas, place, 1)
    assert plot.x.high - plot.x.low == pytest.approx(0.8 * width)
    assert (pixel(canvas, name, *under) - place).manhattanLength() < 12
    canvas.refit()
    assert plot.x.high - plot.x.low == pytest.approx(width)


@pytest.mark.parametrize("notches", [-5, 5])
def test_fifty_wheel_turns_on_a_log_axis_leave_a_figure_that_draws(show, notches):
    canvas = show("descent.surface")
    plot = next(plot for plot in canvas.figure.plots().values() if plot.y.log)
    for _ in range(50):
        turn_wheel(canvas, plot.inner.center().toPoint(), notches)
    assert canvas.view.ranges
    assert 0 < plot.y.low < plot.y.high < math.inf
    assert not canvas.grab().isNull()
    assert not [fault for fault in faults(canvas) if "raw number" in fault]


def test_a_drag_whose_release_is_lost_ends_at_the_next_move(qtbot, board):
    canvas, calls = board
    qtbot.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, pos=pixel(canvas, "a", 2, 3))
    at, none = QPointF(pixel(canvas, "a", 5, 5)), Qt.MouseButton.NoButton
    move = QMouseEvent(QEvent.Type.MouseMove, at, at, none, none, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(canvas.viewport(), move)
    qtbot.mouseRelease(canvas.viewport(), Qt.MouseButton.LeftButton, pos=at.toPoint())
    assert calls == []
