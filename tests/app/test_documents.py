import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QLabel, QMessageBox, QPlainTextEdit

from bvstudio.api import open_data
from bvstudio.app.preview.dialog import TablePreview
from bvstudio.scenes.file import load, save
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work
from tests.app.driving import (
    LEFT,
    canvas,
    dialog,
    drop,
    field,
    name_file,
    open_tab,
    pick,
    pixels,
    press,
    push,
    regain,
    settle,
    type_in,
)
from tests.look import marks, texts

TABLE = "size;price;kind\n1,5;3;a\n2,5;5;a\n3,5;7;b\n4,5;8;b\n5,5;12;a\n6,5;13;b\n"
Answer = QMessageBox.StandardButton


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "表.csv"
    path.write_text(TABLE)
    return path


def accept_preview(qtbot, window):
    preview = dialog(TablePreview)
    qtbot.waitUntil(preview.ok.isEnabled)
    qtbot.mouseClick(preview.ok, LEFT)
    settle(qtbot, window)
    regain(qtbot, window)


def set_degree(qtbot, window, degree):
    type_in(qtbot, window, field(window, "degree").box, str(degree))


def caption(window):
    return canvas(window).figure.caption


def answer(qtbot, button):
    qtbot.mouseClick(dialog(QMessageBox).button(button), LEFT)


@pytest.mark.parametrize("way", ["menu", "drop", "paste"])
def test_a_table_opens_by_menu_drop_or_paste(qtbot, window, table, way):
    if way == "menu":
        press(qtbot, window, "Ctrl+O")
        name_file(qtbot, window, table)
    elif way == "drop":
        drop(window, table)
    else:
        QGuiApplication.clipboard().setText(TABLE.replace(";", "\t"))
        press(qtbot, window, "Ctrl+V")
    accept_preview(qtbot, window)
    assert list(marks(canvas(window), "data")["train"].x) == [1.5, 2.5, 3.5, 4.5, 5.5, 6.5]


def test_a_table_from_the_command_line_says_what_was_skipped(qtbot, open_window, table):
    table.write_text(TABLE.replace(";12;", ";lost;"))
    window = open_window(Work.start(new_scene("fit.curve", open_data(table))))
    assert "lost" in window.workspace.status.text and window.workspace.status.offer.isVisible()
    qtbot.mouseClick(window.workspace.controls.data.notes, LEFT)
    assert "lost" in dialog(QDialog).findChild(QPlainTextEdit).toPlainText()


def test_a_lesson_does_not_offer_its_table_to_the_other_tabs(open_window, table):
    scene = new_scene("fit.curve", open_data(table))
    work = Work.start(scene)
    window = open_window(replace(work, lesson=work.as_lesson()))
    assert table.name not in window.workspace.status.text


def test_one_action_uses_a_table_in_all_five_tabs(qtbot, window, table):
    drop(window, table)
    accept_preview(qtbot, window)
    push(qtbot, window, "Use it wherever it fits")
    for index in range(5):
        open_tab(qtbot, window, index)
        assert canvas(window).outcome.scene.data.name == table.name
        assert re.search("size|kind", " ".join(texts(canvas(window))))


def test_saved_work_opens_with_its_table_and_other_tabs(qtbot, open_window, table, tmp_path):
    window = open_window()
    open_tab(qtbot, window, 2)
    set_degree(qtbot, window, 4)
    open_tab(qtbot, window, 0)
    drop(window, table)
    accept_preview(qtbot, window)
    press(qtbot, window, "Ctrl+S")
    name_file(qtbot, window, tmp_path / "mine")
    assert not window.isWindowModified() and "mine.bvs" in window.windowTitle()
    table.unlink()
    other = open_window()
    pick(qtbot, other, "recent", "mine.bvs")
    assert pixels(canvas(other)) == pixels(canvas(window))
    open_tab(qtbot, other, 2)
    assert "Degree 4" in caption(other)


def test_a_damaged_file_is_named_and_the_scene_stays(qtbot, window, tmp_path):
    set_degree(qtbot, window, 4)
    (tmp_path / "bad.bvs").write_text('{"format": 1, "ste')
    drop(window, tmp_path / "bad.bvs")
    assert "bad.bvs is damaged" in window.workspace.status.text and "Degree 4" in caption(window)


def test_closing_asks_about_unsaved_work(qtbot, window, tmp_path):
    set_degree(qtbot, window, 4)
    window.close()
    answer(qtbot, Answer.Cancel)
    assert window.isVisible()
    window.close()
    answer(qtbot, Answer.Save)
    with qtbot.waitSignal(window.documents.said):
        name_file(qtbot, window, tmp_path / "kept.bvs")
    assert load(tmp_path / "kept.bvs").scene.settings.degree == 4 and not window.isVisible()


def test_a_failed_save_keeps_the_window_and_the_work(qtbot, window, tmp_path):
    window.documents.opened(tmp_path / "gone" / "a.bvs")
    set_degree(qtbot, window, 4)
    window.close()
    answer(qtbot, Answer.Save)
    assert window.isVisible() and window.isWindowModified()
    assert "does not exist" in window.workspace.status.text


def offers_recovery(window):
    return any("was kept" in label.text() for label in window.findChildren(QLabel))


def test_work_is_offered_back_after_a_crash_but_not_from_a_running_copy(qtbot, open_window):
    first = open_window()
    recovery = first.documents.recovery
    with qtbot.waitSignal(recovery.worker.done, timeout=20_000):
        set_degree(qtbot, first, 6)
    assert not offers_recovery(open_window())
    # What a crash leaves is the copy without a living owner.
    recovery.copy.with_name("left.bvs").write_bytes(recovery.copy.read_bytes())
    after = open_window()
    push(qtbot, after, "Restore it")
    assert "Degree 6" in caption(after) and after.isWindowModified()
    assert recovery.copy.exists()


def test_an_orderly_close_leaves_nothing_to_recover(qtbot, open_window):
    window = open_window()
    with qtbot.waitSignal(window.documents.recovery.worker.done, timeout=20_000):
        set_degree(qtbot, window, 6)
    window.close()
    answer(qtbot, Answer.Discard)
    assert not window.isVisible() and not offers_recovery(open_window())


@pytest.mark.parametrize(
    "content",
    [b"\x00\xff", b'{"zoom": 1e9, "theme": 3}', b"[" * 10**5, b'{"geometry": "AAAA"}'],
    ids=range(4),
)
def test_damaged_preferences_never_stop_the_start(open_window, tmp_path, content):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "preferences.json").write_bytes(content)
    assert "Degree 1" in caption(open_window())


@pytest.fixture
def large_work(tmp_path):
    x = np.arange(110_000) / 7
    path = tmp_path / "large.bvs"
    save(Work.start(new_scene("fit.curve", open_data({"x": x, "y": 2 * x}))), path)
    return path


def test_large_work_opens_while_the_window_answers(qtbot, window, large_work):
    with qtbot.waitSignal(window.store.opened):
        window.documents.open(large_work)
        assert window.workspace.status.text == "Reading…"
    settle(qtbot, window)
    assert window.store.scene.data.rows == 110_000
    assert window.windowTitle().startswith("large.bvs")


def test_a_change_made_while_large_work_is_read_is_not_lost(qtbot, window, large_work):
    with qtbot.waitSignal(window.documents.loader.done):
        window.documents.open(large_work)
        window.store.edit({"degree": 7})
    qtbot.waitUntil(lambda: not window.documents.loader.busy)
    answer(qtbot, Answer.Cancel)
    assert window.store.scene.settings.degree == 7


def test_a_large_table_reaches_the_demo_that_is_open_by_then(qtbot, window, large_work):
    window.documents.use_table(load(large_work).scene.data)
    window.store.move(window.store.work.switched("descent.surface"))
    qtbot.waitUntil(lambda: not window.documents.loader.busy)
    assert (window.store.scene.demo_id, window.store.scene.data.rows) == (
        "descent.surface",
        110_000,
    )
