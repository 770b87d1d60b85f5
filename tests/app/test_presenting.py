import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from bvstudio.scenes.course import LESSONS, builtin_lesson
from bvstudio.scenes.file import load
from tests.app.driving import (
    LEFT,
    canvas,
    field,
    name_file,
    open_tab,
    pixels,
    present,
    press,
    push,
    regain,
    slide,
    type_in,
)
from tests.look import marks, texts
from tests.scenes.test_file import SAMPLE


def words(window):
    return canvas(window).accessibleDescription()


def walk(qtbot, window, key, count, look):
    seen = [look()]
    for _ in range(count):
        press(qtbot, window, key)
        seen.append(look())
    return seen


def test_f5_shows_the_figure_alone_and_esc_only_leaves(qtbot, window):
    stage = present(qtbot, window)
    assert stage.isFullScreen() and canvas(window).size() == stage.size()
    press(qtbot, window, "C")
    type_in(qtbot, window, stage.controls.fields["degree"].box, "5")
    assert "Degree 5" in words(window)
    press(qtbot, window, "Esc")
    regain(qtbot, window)
    press(qtbot, window, "Esc")
    assert window.presenter.stage is None and window.isVisible() and "Degree 5" in words(window)


@pytest.mark.parametrize("key", ["B", "."])
def test_blanking_hides_all_and_the_next_press_only_lifts_it(qtbot, open_window, key):
    window = open_window("descent.surface")
    stage = present(qtbot, window)
    before = pixels(stage)
    press(qtbot, window, key)
    assert pixels(stage).scaled(1, 1).pixelColor(0, 0).name() == "#000000"
    press(qtbot, window, "PgDown")
    assert pixels(stage) == before


def steps_drawn(window):
    return len(marks(canvas(window), "map")["path0"].x) - 1


def test_page_keys_work_whatever_has_the_focus(qtbot, open_window):
    window = open_window("descent.surface")
    rate, settings = field(window, "rate"), window.store.scene.settings
    for widget in (rate.box, rate.slider, field(window, "optimizer").combo, window.workspace.tabs):
        widget.setFocus()
        press(qtbot, window, "PgDown")
        assert steps_drawn(window) == 1
        press(qtbot, window, "PgUp")
        assert steps_drawn(window) == 0
    assert window.store.scene.settings == settings


def test_arrows_and_space_work_only_where_no_text_is_typed(qtbot, open_window):
    window = open_window("descent.surface")
    for key in ("Right", "Space", "Left"):
        press(qtbot, window, key)
    assert steps_drawn(window) == 1
    field(window, "rate").box.setFocus()
    for key in ("Right", "Space", "Right"):
        press(qtbot, window, key)
    assert steps_drawn(window) == 1


def test_a_held_key_queues_no_steps(qtbot, open_window):
    window = open_window("descent.surface")
    press(qtbot, window, "PgDown")
    for _ in range(5):
        held = QKeyEvent(
            QEvent.Type.KeyPress, Qt.Key.Key_PageDown, Qt.KeyboardModifier.NoModifier, "", True
        )
        QApplication.sendEvent(window.windowHandle(), held)
    assert steps_drawn(window) == 1


def test_h_hides_the_answers_and_the_clicker_reveals_them(qtbot, window):
    before = pixels(canvas(window))
    press(qtbot, window, "H")
    assert not {"fit", "test"} & set(marks(canvas(window), "data"))
    assert not any("error" in text for text in texts(canvas(window)))
    walk(qtbot, window, "PgDown", 5, lambda: None)
    assert pixels(canvas(window)) == before


def test_a_lesson_is_made_saved_reopened_and_presented_both_ways(qtbot, open_window, tmp_path):
    window = open_window()
    press(qtbot, window, "Ctrl+Shift+L")
    editor = window.workspace.editor
    for tab in range(5):
        open_tab(qtbot, window, tab)
        push(qtbot, window, "Add this scene")
        qtbot.keyClicks(editor.caption, f"Tab {tab}, <b>seed</b>" + " {seed}" * (tab < 4))
        qtbot.keyClicks(editor.notes, f"Note {tab}")
        if tab == 0:
            slide(qtbot, window, field(window, "degree").slider, 0.2)
            push(qtbot, window, "Add a stop")
            qtbot.keyClicks(editor.caption, "Now degree {degree}")
        if tab == 2:
            push(qtbot, window, "Add a reveal…")
            menu = QApplication.activePopupWidget()
            (truth,) = [action for action in menu.actions() if action.text() == "Truth"]
            qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(truth).center())
    push(qtbot, window, "Add a card")
    qtbot.keyClicks(editor.title, "The end")
    push(qtbot, window, "Move up")
    push(qtbot, window, "Delete")
    canvas(window).setFocus()
    press(qtbot, window, "Ctrl+Z")
    push(qtbot, window, "Move down")
    press(qtbot, window, "Ctrl+S")
    name_file(qtbot, window, tmp_path / "mine.bvs")

    student = open_window(load(tmp_path / "mine.bvs").at((0, 0)))
    assert student.workspace.notes.notes.toPlainText() == "Note 0"
    stage = present(qtbot, student)
    forwards = walk(qtbot, student, "PgDown", 7, lambda: (words(student), pixels(stage)))
    captions = [f"Tab {tab}, <b>seed</b> 1" for tab in (0, 1, 2, 2, 3)]
    captions.insert(1, "Now degree 3")
    assert [caption for caption, _ in forwards] == [*captions, "Tab 4, <b>seed</b>", "The end"]
    assert forwards[3][1] != forwards[4][1]
    assert (
        walk(qtbot, student, "PgUp", 7, lambda: (words(student), pixels(stage))) == forwards[::-1]
    )


def test_a_step_narrows_the_controls_and_r_ends_a_detour(qtbot, open_window):
    window = open_window(load(SAMPLE).at((0, 0)))
    steps = window.workspace.outline.steps
    qtbot.mouseClick(steps.viewport(), LEFT, pos=steps.visualItemRect(steps.item(1)).center())
    press(qtbot, window, "PgDown")
    fields = window.workspace.controls.fields
    assert [name for name, control in fields.items() if control.isVisible()] == ["degree"]
    assert words(window) == "Its slope is 2.00."
    before = pixels(canvas(window))
    slide(qtbot, window, fields["degree"].slider, 0)
    assert "Degree 0" in words(window)
    open_tab(qtbot, window, 3)
    press(qtbot, window, "R")
    assert pixels(canvas(window)) == before


@pytest.mark.parametrize("lesson_id", LESSONS)
def test_the_clicker_alone_walks_each_built_in_lesson_both_ways(qtbot, open_window, lesson_id):
    work = builtin_lesson(lesson_id).at((0, 0))
    presses = sum(len(step.stops) + 1 for step in work.lesson.steps) - 1
    window = open_window(work)
    present(qtbot, window)

    def look():
        return window.store.work.place, words(window), sorted(texts(canvas(window)))

    forwards = walk(qtbot, window, "PgDown", presses, look)
    assert len({place for place, _, _ in forwards}) == presses + 1
    assert work.lesson.steps[-1].heading in forwards[-1][1]
    assert walk(qtbot, window, "PgUp", presses, look) == forwards[::-1]
    assert not window.isWindowModified()
