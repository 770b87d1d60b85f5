"""Pointing, drawing, zooming, renaming, comparing and jumping, in the window."""

import threading
from contextlib import contextmanager
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QSize, Qt
from PySide6.QtGui import QAction, QMouseEvent, QPointingDevice, QTabletEvent
from PySide6.QtWidgets import QApplication, QMenu

from bvstudio.app import commands
from bvstudio.app.help import keys_page
from bvstudio.app.tools.axes import AxesDialog
from bvstudio.app.tools.compare import CompareDialog
from bvstudio.app.tools.overview import Overview
from bvstudio.scenes.file import decode, encode
from bvstudio.scenes.lesson import Step, Stop
from bvstudio.scenes.scene import new_scene
from tests.app.driving import (
    LEFT,
    PLAIN,
    canvas,
    dialog,
    field,
    pinch,
    pixels,
    present,
    press,
    push,
    regain,
    settle,
    surface,
    type_in,
    wheel,
)
from tests.app.test_hands import lesson_of
from tests.look import drag, pixel, texts


def stroke(qtbot, widget, *points):
    qtbot.mousePress(widget, LEFT, pos=points[0])
    for point in points[1:]:
        qtbot.mouseMove(widget, point)
    qtbot.mouseRelease(widget, LEFT, pos=points[-1])


def cards(count):
    return lesson_of(*(Step(None, {"en": f"Card {n + 1}"}) for n in range(count)))


def ends(window, name="data"):
    plot = canvas(window).figure.plots()[name]
    return plot.x.low, plot.x.high, plot.y.low, plot.y.high


class Painted(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.rects = []
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.rects.append(event.rect())
        return False


@pytest.mark.parametrize("key", ["D", "M"])
def test_a_stroke_over_a_point_moves_nothing_and_repaints_only_itself(qtbot, window, key):
    figure, work = canvas(window), window.store.work
    train = figure.figure.plots()["data"].marks["train"]
    start = pixel(figure, "data", train.x[0], train.y[0])
    press(qtbot, window, key)
    clean, painted = pixels(figure), Painted(figure.viewport())
    stroke(qtbot, surface(window), start, start + QPoint(0, -30))
    qtbot.waitUntil(lambda: bool(painted.rects))
    assert max(max(r.width(), r.height()) for r in painted.rects) < 70
    middle = start + QPoint(0, -20)
    assert pixels(figure).pixel(middle) != clean.pixel(middle)
    assert window.store.work is work
    press(qtbot, window, "E")
    assert pixels(figure) == clean


def test_ink_stays_through_stops_and_comes_back_with_its_step(qtbot, open_window):
    window = open_window(lesson_of(Step(None, stops=(Stop({}),)), Step(None)))
    press(qtbot, window, "D")
    device, none = QPointingDevice.primaryPointingDevice(), Qt.MouseButton.NoButton
    for kind, x, button, held in (
        (QEvent.Type.TabletPress, 100, LEFT, LEFT),
        (QEvent.Type.TabletMove, 300, none, LEFT),
        (QEvent.Type.TabletRelease, 300, LEFT, none),
        (QEvent.Type.TabletMove, 500, none, none),
    ):
        at = QPointF(x, 300)
        event = QTabletEvent(kind, device, at, at, 0.5, 0, 0, 0, 0, 0, PLAIN, button, held)
        QApplication.sendEvent(surface(window), event)
    inked = []
    for key in ("PgDown", "PgDown", "PgUp"):
        press(qtbot, window, key)
        image = pixels(canvas(window))
        inked.append([image.pixelColor(x, 300).name() != "#ffffff" for x in (200, 400)])
    assert inked == [[True, False], [False, False], [True, False]]


def test_the_laser_fades_and_escape_puts_it_down_before_it_leaves(qtbot, open_window):
    window = open_window(cards(1))
    stage = present(qtbot, window)
    press(qtbot, window, "L")
    for x in (100, 200, 300):
        at, none = QPointF(x, 400), Qt.MouseButton.NoButton
        move = QMouseEvent(QEvent.Type.MouseMove, at, at, none, none, PLAIN)
        QApplication.sendEvent(surface(window), move)
    assert window.presenter.ink.trail and not stage.handles.isVisible()
    qtbot.waitUntil(lambda: not window.presenter.ink.trail)
    image = pixels(canvas(window))
    assert [image.pixelColor(x, 400).name() for x in (200, 300)] == ["#ffffff", "#ff1f3d"]
    press(qtbot, window, "Esc")
    assert pixels(canvas(window)).pixelColor(300, 400).name() == "#ffffff"
    press(qtbot, window, "Esc")
    assert window.presenter.stage is None


def test_a_stroke_on_the_laptop_meets_the_same_data_on_the_stage(qtbot, window):
    stage = present(qtbot, window)
    # The offscreen platform has one display.
    window.presenter.covering = False
    window.presenter.changed.emit()
    stage.showNormal()
    stage.resize(QSize(1024, 768))
    press(qtbot, window, "D")
    laptop = window.workspace.pane
    pixels(stage)
    stroke(qtbot, surface(window, laptop), pixel(laptop.canvas, "data", 100, 1500))
    there = pixel(stage.pane.canvas, "data", 100, 1500)
    assert pixels(stage.pane.canvas).pixelColor(there).green() < 128


def test_a_box_zooms_to_itself_and_a_drag_then_pans(qtbot, window):
    usual = ends(window)
    qtbot.mouseClick(window.workspace.pane.tools.buttons["zoom"], LEFT)
    drag(qtbot, canvas(window), "data", (100, 1000), (300, 1500))
    assert ends(window) == pytest.approx((100, 300, 1000, 1500), abs=4)
    press(qtbot, window, "Esc")
    drag(qtbot, canvas(window), "data", (250, 1400), (200, 1300))
    assert ends(window) == pytest.approx((150, 350, 1100, 1600), abs=6)
    press(qtbot, window, "Ctrl+Z")
    assert ends(window) == pytest.approx((100, 300, 1000, 1500), abs=4)
    press(qtbot, window, "F")
    assert ends(window) == usual


def test_a_pinch_is_one_change_and_a_bare_wheel_says_how_to_zoom(qtbot, window):
    usual, at = ends(window), pixel(canvas(window), "data", 300, 800)
    wheel(surface(window), at, 120)
    assert "To zoom" in window.workspace.status.text and ends(window) == usual
    pinch(surface(window), at, 1, 1)
    assert ends(window)[1] - ends(window)[0] == pytest.approx((usual[1] - usual[0]) / 4)
    press(qtbot, window, "Ctrl+Z")
    assert ends(window) == usual


def test_typed_axes_are_checked_shown_and_saved(qtbot, window):
    usual = ends(window)
    push(qtbot, window, "Axes…")
    box = dialog(AxesDialog)
    x, _ = box.plots["data"]
    x.label.setText("<b>$cost$ & {x}")
    x.low.setText("900")
    type_in(qtbot, window, x.high, "500")
    assert "greater value" in box.trouble.text() and ends(window) == usual
    type_in(qtbot, window, x.low, "-50")
    assert ends(window) == (-50, 500, *usual[2:]) and "<b>$cost$ & {x}" in texts(canvas(window))
    assert decode(encode(window.store.work), "a").scene == window.store.scene


def test_a_comparison_is_live_and_can_be_a_step(qtbot, window):
    push(qtbot, window, "Compare…")
    box = dialog(CompareDialog)
    type_in(qtbot, window, box.typed, "0, 99")
    assert "degree must be" in box.trouble.text()
    type_in(qtbot, window, box.typed, "0, 1, 3")
    regain(qtbot, window)
    assert "Degree = 3" in texts(canvas(window)) and not field(window, "degree").isVisible()
    before = canvas(window).figure.plots()["data#1"].marks["fit"].y[0]
    press(qtbot, window, "Ctrl+R")
    flat = canvas(window).figure.plots()["data#1"].marks
    assert before != flat["fit"].y[0] == pytest.approx(flat["train"].y.mean())
    press(qtbot, window, "Ctrl+L")
    saved = decode(encode(window.store.work), "a").lesson.steps[0].scene
    assert saved.view.compared == ("degree", "0", "1", "3")
    push(qtbot, window, "Compare…")
    push(qtbot, window, "Stop comparing", dialog(CompareDialog))
    assert "data" in canvas(window).figure.plots()


def test_a_typed_number_jumps_while_presenting(qtbot, open_window):
    window = open_window(cards(12))
    present(qtbot, window)
    places = []
    for keys in ("1 2 Return", "9 9 Return", "4 Esc Return", "7 1 Backspace Enter"):
        for key in keys.split():
            press(qtbot, window, key)
        places.append(window.store.work.place[0] + 1)
    assert places == [12, 12, 12, 7] and window.presenter.stage


def test_the_overview_pictures_each_step_and_jumps(qtbot, open_window):
    work = cards(2)
    steps = (*work.lesson.steps, Step(new_scene("fit.curve")))
    window = open_window(replace(work, lesson=replace(work.lesson, steps=steps)))
    stage = present(qtbot, window)
    press(qtbot, window, "O")
    box = dialog(Overview)
    assert box.parent() is stage
    qtbot.waitUntil(lambda: not box.runner.busy, timeout=60_000)
    first, second, third = (box.steps.item(i).icon().pixmap(99).toImage() for i in range(3))
    assert first != second != third
    box.activateWindow()
    qtbot.waitUntil(box.isActiveWindow)
    for key in ("Right", "Right", "Return"):
        assert window.store.work.place == (0, 0)
        press(qtbot, window, key)
    assert window.store.work.place == (2, 0)


def test_the_display_is_awake_for_as_long_as_the_stage_shows(qtbot, open_window, monkeypatch):
    awake = threading.Event()

    @contextmanager
    def presenting(on_fail):
        assert on_fail == "pass"
        awake.set()
        yield
        awake.clear()

    monkeypatch.setattr("wakepy.keep.presenting", presenting)
    window = open_window(cards(1))
    present(qtbot, window)
    qtbot.waitUntil(awake.is_set)
    press(qtbot, window, "Esc")
    qtbot.waitUntil(lambda: not awake.is_set())


def test_arrows_move_a_clicked_slider_but_turn_the_page_while_presenting(qtbot, open_window):
    window = open_window(lesson_of(*[Step(new_scene("fit.curve"))] * 2))
    qtbot.mouseClick(field(window, "degree").slider, LEFT, pos=QPoint(1, 10))
    settle(qtbot, window)
    press(qtbot, window, "Right")
    assert (window.store.work.place[0], window.store.scene.now.degree) == (0, 1)
    stage = present(qtbot, window)
    press(qtbot, window, "C")
    qtbot.mouseClick(stage.controls.fields["degree"].box, LEFT)
    press(qtbot, window, "Right")
    assert window.store.work.place[0] == 1


def test_ctrl_shift_tab_goes_back(qtbot, window):
    press(qtbot, window, "Ctrl+Tab")
    assert window.store.work.demo_id != "fit.curve"
    press(qtbot, window, "Ctrl+Shift+Tab")
    assert window.store.work.demo_id == "fit.curve"


def test_on_macos_no_menu_role_is_guessed_and_no_menu_holds_a_plain_key(
    qtbot, open_window, monkeypatch
):
    monkeypatch.setattr(commands, "MAC", True)
    window = open_window(cards(3))
    menus = window.menuBar().findChildren(QMenu)
    for menu in menus:
        menu.aboutToShow.emit()
    items = [a for menu in (window.menuBar(), *menus) for a in menu.actions()]
    roles = {a.objectName() for a in items if a.menuRole() != QAction.MenuRole.NoRole}
    assert roles == {"quit", "about"}
    assert all("Ctrl+" in a.shortcut().toString() for a in items if not a.shortcut().isEmpty())
    next(a for a in items if a.objectName() == "next").trigger()
    press(qtbot, window, "PgDown")
    assert window.store.work.place == (2, 0)
    assert "Ctrl+Tab" not in keys_page() and "Ctrl+Return" in keys_page()


@pytest.mark.parametrize("mac", [False, True])
def test_no_key_has_two_commands(qapp, monkeypatch, mac):
    monkeypatch.setattr(commands, "MAC", mac)
    # Esc passes between two commands.
    named = (c for c in commands.all_commands() if c.name != "put_down")
    keys = [key.toString() for command in named for key in commands.key_sequences(command)]
    assert len(keys) == len(set(keys))
