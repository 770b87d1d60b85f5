"""Nothing that the user made is dropped or overwritten without their word."""

import json
import os

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMessageBox

from bvstudio.api import open_data
from bvstudio.cli import window as command
from bvstudio.scenes import editing
from bvstudio.scenes.file import load, save
from bvstudio.scenes.lesson import Step, Stop
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work
from tests.app.driving import (
    LEFT,
    canvas,
    dialog,
    drop,
    name_file,
    open_tab,
    present,
    press,
    push,
    regain,
    settle,
)
from tests.app.test_documents import TABLE, Answer, accept_preview, answer, caption, set_degree
from tests.app.test_hands import begin_typing, lesson_of


def fit(degree, **more):
    return Step(new_scene("fit.curve", None, {"degree": degree}), **more)


def degrees(window):
    return [step.scene.settings.degree for step in window.store.work.lesson.steps]


def says(window, text):
    return any(text in label.text() for label in window.findChildren(QLabel) if label.isVisible())


def reply(qtbot, window, text):
    push(qtbot, window, text, dialog(QMessageBox))
    regain(qtbot, window)


def visit(qtbot, window, index):
    steps = window.workspace.outline.steps
    qtbot.mouseClick(steps.viewport(), LEFT, pos=steps.visualItemRect(steps.item(index)).center())
    settle(qtbot, window)


def save_as(qtbot, window, path):
    press(qtbot, window, "Ctrl+S")
    name_file(qtbot, window, path)


def reopened(qtbot, open_window, path):
    window = open_window()
    drop(window, path)
    settle(qtbot, window)
    return window


def killed(qtbot, window):
    """Leave the copy without a living owner, once it has caught up."""
    recovery = window.documents.recovery
    qtbot.waitSignal(recovery.worker.done, timeout=20_000).wait()
    recovery.copy.with_name("left.bvs").write_bytes(recovery.copy.read_bytes())


@pytest.fixture
def edited(qtbot, open_window):
    """The editor on the first of two steps, whose degree is changed from 1 to 5."""
    window = open_window(lesson_of(fit(1), fit(2)))
    press(qtbot, window, "Ctrl+Shift+L")
    set_degree(qtbot, window, 5)
    canvas(window).setFocus()
    return window


@pytest.mark.parametrize("way", ["save", "kill"])
@pytest.mark.parametrize("steps", [1, 2])
def test_the_screen_comes_back(qtbot, open_window, tmp_path, way, steps):
    window = open_window()
    for _ in range(steps):
        press(qtbot, window, "Ctrl+L")
    push(qtbot, window, "Overfit")
    if way == "save":
        save_as(qtbot, window, tmp_path / "a.bvs")
        after = reopened(qtbot, open_window, tmp_path / "a.bvs")
    else:
        killed(qtbot, window)
        after = open_window()
        push(qtbot, after, "Restore it")
    assert caption(after) == caption(window) and "Degree 1:" not in caption(after)
    assert after.store.scene == window.store.scene and says(after, f"Step {steps} of {steps}")
    # The scene was kept on purpose, so it is asked about even with the editor closed.
    press(qtbot, after, "PgUp")
    reply(qtbot, after, "Cancel")
    assert after.store.scene == window.store.scene


def test_the_recovery_copy_follows_a_move_to_another_step(qtbot, open_window):
    window = open_window(lesson_of(fit(1), fit(2)))
    press(qtbot, window, "Ctrl+L")
    killed(qtbot, window)
    visit(qtbot, window, 2)
    killed(qtbot, window)
    assert load(window.documents.recovery.copy).place == (2, 0)


def test_a_step_shows_that_it_differs_and_saving_says_so(qtbot, edited, tmp_path):
    assert says(edited, "The figure differs from this step.")
    assert edited.workspace.outline.steps.item(0).text().startswith("* 1.")
    save_as(qtbot, edited, tmp_path / "a.bvs")
    assert "differs from step 1" in edited.workspace.status.text
    push(qtbot, edited, "Update from the figure")
    assert not says(edited, "differs from this step") and degrees(edited) == [5, 2]
    assert edited.workspace.outline.steps.item(0).text().startswith("1.")


@pytest.mark.parametrize(
    ("choice", "kept", "row", "shown"),
    [
        ("Update the step", [5, 2], 1, 2),
        ("Add as a new step", [1, 5, 2], 1, 5),
        ("Discard the changes", [1, 2], 1, 2),
        ("Cancel", [1, 2], 0, 5),
    ],
)
def test_leaving_a_changed_step_asks(qtbot, edited, choice, kept, row, shown):
    visit(qtbot, edited, 1)
    reply(qtbot, edited, choice)
    assert degrees(edited) == kept and f"Degree {shown}" in caption(edited)
    steps = edited.workspace.outline.steps
    assert [index.row() for index in steps.selectedIndexes()] == [row]


@pytest.mark.parametrize("way", ["Next", "Back", "Add a card", "Delete", "Done"])
def test_every_way_off_a_changed_step_asks(qtbot, edited, way):
    push(qtbot, edited, way)
    if way == "Done":
        press(qtbot, edited, "PgDown")
    reply(qtbot, edited, "Cancel")
    assert degrees(edited) == [1, 2] and "Degree 5" in caption(edited)


def test_a_step_asks_before_it_replaces_a_scene_that_is_out_of_sight(qtbot, open_window):
    window = open_window(lesson_of(Step(new_scene("split.node")), fit(2)))
    press(qtbot, window, "Ctrl+Shift+L")
    open_tab(qtbot, window, 0)
    set_degree(qtbot, window, 5)
    visit(qtbot, window, 0)
    visit(qtbot, window, 1)
    reply(qtbot, window, "Add as a new step")
    assert window.store.work.lesson.steps[1].scene.settings.degree == 5


def test_updating_from_another_demo_asks_before_it_drops_the_stops(qtbot, open_window):
    step = fit(1, stops=(Stop({"degree": 2}, {"en": "Mine."}),))
    window = open_window(lesson_of(step))
    press(qtbot, window, "Ctrl+Shift+L")
    open_tab(qtbot, window, 4)
    push(qtbot, window, "Update from the figure")
    reply(qtbot, window, "Cancel")
    assert window.store.work.lesson.steps == (step,)


def test_a_class_sees_no_question_and_the_change_is_offered_back(qtbot, edited):
    present(qtbot, edited)
    press(qtbot, edited, "PgDown")
    assert "Degree 2" in caption(edited)
    press(qtbot, edited, "Esc")
    push(qtbot, edited, "Bring them back")
    assert "Degree 5" in caption(edited) and says(edited, "differs from this step")
    assert edited.store.work.place == (0, 0)


def test_a_link_offers_back_the_scene_that_it_replaces(qtbot, open_window):
    own = new_scene("validation.folds", None, {"seed": 77})
    window = open_window(Work.start().exploring(own).switched("fit.curve"))
    buttons = window.workspace.controls.buttons
    qtbot.mouseClick(next(made for action, made in buttons if action.demo == own.demo_id), LEFT)
    settle(qtbot, window)
    assert window.store.scene != own
    push(qtbot, window, "Bring them back")
    assert window.store.scene == own


@pytest.mark.parametrize("way", ["resample", "table"])
def test_edited_points_are_offered_back(qtbot, open_window, tmp_path, way):
    own = new_scene("fit.curve", None, {"deleted": [1]})
    window = open_window(Work.start().exploring(own))
    if way == "resample":
        press(qtbot, window, "Ctrl+R")
    else:
        (tmp_path / "t.csv").write_text(TABLE)
        drop(window, tmp_path / "t.csv")
        accept_preview(qtbot, window)
    assert window.store.scene.settings.deleted == ()
    push(qtbot, window, "Bring them back")
    assert window.store.scene == own


@pytest.mark.parametrize(("choice", "on_disk"), [("Cancel", 4), ("Save as…", 4), ("Replace", 7)])
def test_a_file_that_another_window_saved_is_asked_about(
    qtbot, open_window, tmp_path, choice, on_disk
):
    path = tmp_path / "a.bvs"
    save(Work.start(), path)
    windows = [reopened(qtbot, open_window, path) for _ in range(2)]
    for window, degree in (windows[0], 3), (windows[0], 4), (windows[1], 7):
        regain(qtbot, window)
        set_degree(qtbot, window, degree)
        press(qtbot, window, "Ctrl+S")
    push(qtbot, window, choice, dialog(QMessageBox))
    if choice == "Save as…":
        name_file(qtbot, window, tmp_path / "b.bvs")
        assert load(tmp_path / "b.bvs").scene.settings.degree == 7
    assert load(path).scene.settings.degree == on_disk
    assert window.isWindowModified() == (choice == "Cancel")


@pytest.mark.parametrize("name", ["title", "caption", "notes"])
def test_a_cleared_text_stays_empty(qtbot, open_window, name):
    window = open_window(lesson_of(fit(1, **{name: {"en": "Old", "zh_CN": "旧"}})))
    press(qtbot, window, "Ctrl+Shift+L")
    box = getattr(window.workspace.editor, name)
    box.selectAll()
    qtbot.keyClick(box, Qt.Key.Key_Backspace)
    assert box.placeholderText() == "旧"
    qtbot.keyClicks(box, "New")
    assert getattr(window.store.work.step, name) == {"en": "New", "zh_CN": "旧"}


def test_a_table_whose_name_is_not_utf_8_saves(qtbot, open_window, tmp_path):
    try:
        path = tmp_path / os.fsdecode(b"caf\xe9.csv")
        path.write_text(TABLE)
    except (OSError, UnicodeError):
        pytest.skip("This file system takes only Unicode names.")
    window = open_window(Work.start(new_scene("fit.curve", open_data(path))))
    set_degree(qtbot, window, 2)
    killed(qtbot, window)
    save_as(qtbot, window, tmp_path / "a.bvs")
    assert load(tmp_path / "a.bvs").scene == window.store.scene


def test_work_is_called_safe_only_when_it_is_on_disk(qtbot, window):
    copy = window.documents.recovery.copy
    set_degree(qtbot, window, 4)
    window.store.crashed.emit(ValueError("odd"))
    assert "your work is safe" in window.workspace.status.text
    assert load(copy).scene.settings.degree == 4
    copy.unlink()
    copy.mkdir()
    set_degree(qtbot, window, 5)
    window.store.crashed.emit(ValueError("odd"))
    assert "your work is not saved" in window.workspace.status.text


def test_a_restore_that_is_called_off_stays_on_offer(qtbot, open_window):
    first = open_window()
    set_degree(qtbot, first, 6)
    killed(qtbot, first)
    window = open_window()
    set_degree(qtbot, window, 2)
    push(qtbot, window, "Restore it")
    answer(qtbot, Answer.Cancel)
    push(qtbot, window, "Restore it")
    answer(qtbot, Answer.Discard)
    settle(qtbot, window)
    assert "Degree 6" in caption(window) and not says(window, "was kept")


def test_a_value_that_is_being_typed_counts_as_work(qtbot, window):
    begin_typing(qtbot, window, "degree", "5")
    press(qtbot, window, "Ctrl+N")
    reply(qtbot, window, "Cancel")
    assert "Degree 5" in caption(window)


def test_closing_a_lesson_keeps_the_other_demos_for_the_next_save(qtbot, open_window, tmp_path):
    own = new_scene("bias.target", None, {"degree": 7})
    window = open_window(editing.add_step(Work.start().exploring(own).switched("fit.curve")))
    window.commands["close_lesson"].trigger()
    save_as(qtbot, window, tmp_path / "a.bvs")
    assert load(tmp_path / "a.bvs").scenes["bias.target"] == own


def test_two_tables_of_one_name_can_be_told_apart(qtbot, window, tmp_path):
    for text in (TABLE, TABLE.replace(";13;", ";14;")):
        (tmp_path / "t.csv").write_text(text)
        drop(window, tmp_path / "t.csv")
        accept_preview(qtbot, window)
    combo = window.workspace.controls.data.combo
    assert combo.currentText() == "t.csv (2)" and combo.findText("t.csv") >= 0


def test_reversed_ranges_in_a_file_are_put_in_order(qtbot, open_window, tmp_path):
    step = {"demo": "fit.curve", "view": {"ranges": [["data", 600, 0, 1500, 0]]}}
    (tmp_path / "a.bvs").write_text(json.dumps({"format": 1, "steps": [step]}))
    window = reopened(qtbot, open_window, tmp_path / "a.bvs")
    push(qtbot, window, "By hand")
    plot = canvas(window).figure.plots()["data"]
    assert (plot.x.low, plot.x.high, plot.y.low, plot.y.high) == (0, 600, 0, 1500)


@pytest.mark.parametrize(("flags", "degree"), [([], 9), (["--step", "1"], 1)])
def test_the_command_opens_the_screen_that_was_saved(monkeypatch, tmp_path, flags, degree):
    work, opened = lesson_of(fit(1), fit(2)).at((1, 0)), []
    save(work.exploring(fit(9).scene), tmp_path / "a.bvs")
    monkeypatch.setattr("bvstudio.cli.window.check_display", lambda: None)
    monkeypatch.setattr("bvstudio.app.application.run_window", lambda *given: opened.extend(given))
    command.window([str(tmp_path / "a.bvs"), *flags])
    assert opened[0].scene.settings.degree == degree
