"""Where the keys go and what stays put, as someone with a mouse and keyboard finds it."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QPushButton

from bvstudio.app.bars import Banner
from bvstudio.app.exporting.dialog import ExportDialog
from bvstudio.app.point_editor import PointEditor
from bvstudio.scenes.file import load
from bvstudio.scenes.lesson import Lesson, Step
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work
from tests.app.driving import (
    LEFT,
    PLAIN,
    dialog,
    field,
    name_file,
    pixels,
    present,
    press,
    push,
    regain,
    type_in,
)


def lesson_of(*steps):
    work = Work.start()
    return Work(work.scenes, work.demo_id, lesson=Lesson(steps=steps)).at((0, 0))


def begin_typing(qtbot, window, name, text, reason=Qt.FocusReason.TabFocusReason):
    box = field(window, name).box
    box.setFocus(reason)
    box.selectAll()
    qtbot.keyClicks(box, text)
    return box


def shown_button(window, text):
    (made,) = [b for b in window.findChildren(QPushButton) if b.isVisible() and b.text() == text]
    return made


def test_a_repeat_that_x11_does_not_mark_is_no_new_press(qtbot, open_window):
    window = open_window(lesson_of(*[Step(None)] * 4))

    def again(released, pressed):
        for kind, time in (
            (QEvent.Type.KeyRelease, released),
            (QEvent.Type.ShortcutOverride, pressed),
        ):
            event = QKeyEvent(kind, Qt.Key.Key_PageDown, PLAIN)
            event.setTimestamp(time)
            QApplication.sendEvent(window.windowHandle(), event)
        press(qtbot, window, "PgDown")
        return window.store.work.place[0]

    assert [again(100, 150), again(800, 800), again(840, 840), again(860, 900)] == [1, 1, 1, 2]


def test_the_stage_comes_back_after_a_dialog(qtbot, window):
    stage = present(qtbot, window)
    press(qtbot, window, "Ctrl+E")
    box = dialog(ExportDialog)
    box.activateWindow()
    qtbot.waitUntil(box.isActiveWindow)
    qtbot.keyClick(box, Qt.Key.Key_Escape)
    window.activateWindow()
    qtbot.waitUntil(stage.isActiveWindow)


def test_the_window_brought_over_the_stage_shows_the_present_scene(qtbot, window):
    stage = present(qtbot, window)
    press(qtbot, window, "C")
    type_in(qtbot, window, stage.controls.fields["degree"].box, "5")
    regain(qtbot, window)
    assert "Degree 5" in window.workspace.pane.canvas.accessibleDescription()


def test_enter_in_a_clicked_box_gives_the_keys_back(qtbot, window):
    box = begin_typing(qtbot, window, "degree", "99", Qt.FocusReason.MouseFocusReason)
    press(qtbot, window, "Return")
    assert box.hasFocus()
    press(qtbot, window, "Backspace")
    press(qtbot, window, "Return")
    press(qtbot, window, "G")
    assert box.text() == "9" and window.store.scene.now.page == list(window.store.scene.pages)[1]


def test_undo_works_from_the_box_that_made_the_change(qtbot, window):
    box = begin_typing(qtbot, window, "degree", "5")
    press(qtbot, window, "Return")
    assert box.hasFocus() and box.selectedText() == "5"
    press(qtbot, window, "Ctrl+Z")
    assert window.store.scene.now.degree == 1 and box.text() == "1"


def test_escape_drops_a_half_typed_value_and_leaves_any_box(qtbot, window):
    box = begin_typing(qtbot, window, "degree", "5")
    press(qtbot, window, "Esc")
    assert window.store.scene.now.degree == 1 and box.text() == "1" and not box.hasFocus()
    press(qtbot, window, "Ctrl+L")
    window.workspace.editor.notes.setFocus()
    press(qtbot, window, "Esc")
    assert window.workspace.pane.canvas.hasFocus()


def test_a_command_takes_the_value_that_is_being_typed(qtbot, window, tmp_path):
    begin_typing(qtbot, window, "degree", "5")
    press(qtbot, window, "Ctrl+L")
    assert window.store.work.lesson.steps[0].scene.now.degree == 5
    window.workspace.editor.lesson_title.setFocus()
    qtbot.keyClicks(window.workspace.editor.lesson_title, "Week 1: lines")
    press(qtbot, window, "Ctrl+S")
    assert dialog(QFileDialog).findChild(QLineEdit, "fileNameEdit").text() == "Week-1-lines.bvs"
    name_file(qtbot, window, tmp_path / "a.bvs")
    assert load(tmp_path / "a.bvs").lesson.steps[0].scene.now.degree == 5
    begin_typing(qtbot, window, "degree", "6")
    press(qtbot, window, "Ctrl+E")
    assert dialog(ExportDialog) and window.store.scene.now.degree == 6


@pytest.mark.parametrize(("text", "steps"), [("1,200", 1200), ("1,2", 30)])
def test_a_count_may_have_thousands_separators(qtbot, open_window, text, steps):
    window = open_window("descent.surface")
    type_in(qtbot, window, field(window, "steps").box, text)
    assert window.store.scene.now.steps == steps


def test_enter_presses_a_button_and_a_banner_passes_the_focus_to_no_other(qtbot, window):
    shown_button(window, "Explore freely").setFocus()
    press(qtbot, window, "Return")
    assert window.preferences.now.welcomed and QApplication.focusWidget() is None


def test_a_step_that_hides_the_control_in_use_leaves_the_arrows_to_the_clicker(qtbot, open_window):
    scene = new_scene("fit.curve")
    window = open_window(lesson_of(Step(scene), Step(scene, controls=("penalty",)), Step(None)))
    field(window, "degree").slider.setFocus()
    press(qtbot, window, "PgDown")
    press(qtbot, window, "Right")
    assert window.store.work.place == (2, 0)


@pytest.mark.parametrize("count", [1, 20])
def test_next_stays_under_the_pointer(qtbot, open_window, count):
    window = open_window(lesson_of(*[Step(None), Step(new_scene("fit.curve"))] * count))
    places = []
    for _ in range(2):
        pixels(window)
        places.append(shown_button(window, "Next").mapTo(window, QPoint()))
        push(qtbot, window, "Next")
    assert places[0] == places[1]
    assert window.workspace.outline.steps.verticalScrollBar().isVisible() == (count > 1)


def test_typing_goes_on_after_adding_a_card_or_a_number(qtbot, window):
    press(qtbot, window, "Ctrl+L")
    assert not any(banner.isVisible() for banner in window.findChildren(Banner))
    push(qtbot, window, "Insert a number…")
    menu = QApplication.activePopupWidget()
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    qtbot.keyClicks(window.focusWidget(), " here")
    push(qtbot, window, "Add a card")
    qtbot.keyClicks(window.focusWidget(), "Recap")
    first, card = window.store.work.lesson.steps
    assert first.caption["en"] == "{train_error} here" and card.heading == "Recap"
    add = pixels(shown_button(window, "Add this scene")).pixelColor(6, 6)
    assert add != pixels(shown_button(window, "Present")).pixelColor(6, 6)


def test_all_controls_are_unticked_at_once_and_done_closes_the_editor(qtbot, window):
    press(qtbot, window, "Ctrl+L")
    push(qtbot, window, "Untick all")
    assert window.store.work.step.controls == ()
    push(qtbot, window, "Tick all")
    assert window.store.work.step.controls is None
    push(qtbot, window, "Done")
    assert not window.workspace.editor.isVisible()


def test_the_editor_and_a_timeline_fit_a_small_display(qtbot, open_window):
    window = open_window("bias.target")
    press(qtbot, window, "Ctrl+L")
    window.resize(1024, 700)
    pixels(window)
    assert window.width() == 1024 and window.workspace.pane.timeline.scrubber.width() >= 50


def test_the_point_editor_leaves_the_points_in_sight_and_tab_reaches_its_buttons(qtbot, window):
    push(qtbot, window, "▸ More")
    push(qtbot, window, "Edit points…")
    editor = dialog(PointEditor)
    assert editor.x() > window.geometry().center().x()
    editor.table.setFocus()
    qtbot.keyClick(editor.table, Qt.Key.Key_Tab)
    assert isinstance(editor.focusWidget(), QPushButton)


def test_enter_after_a_cancelled_export_tries_again(qtbot, open_window, tmp_path):
    window = open_window("descent.surface")
    press(qtbot, window, "Ctrl+E")
    box = dialog(ExportDialog)
    qtbot.keyClick(box.kind, Qt.Key.Key_Down)
    qtbot.mouseClick(box.go, LEFT)
    name_file(qtbot, window, tmp_path / "a.gif")
    assert box.runner.busy
    qtbot.keyClick(box, Qt.Key.Key_Escape)
    qtbot.keyClick(box.focusWidget(), Qt.Key.Key_Return)
    assert dialog(QFileDialog)


def test_the_list_of_keys_names_only_keys_that_keyboards_have(qtbot, window):
    press(qtbot, window, "?")
    text = window.findChild(QDialog).browser.toPlainText()
    assert "PgDown / Right" in text
    assert not any(name in text for name in ("Backtab", "Zoom In", "Exit", "Shift+Save"))


def test_a_half_typed_value_is_dropped_when_the_clicker_hides_its_box(qtbot, open_window):
    step = Step(new_scene("fit.curve"), controls=("degree",))
    window = open_window(lesson_of(step))
    press(qtbot, window, "Ctrl+Tab")
    window.store.move(window.store.work.switched("fit.curve"))
    begin_typing(qtbot, window, "penalty", "7")
    press(qtbot, window, "PgUp")
    assert window.store.shown.outcome.scene == step.scene == window.store.scene
