import nbformat
import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from bvstudio.app.exporting.code import CodeDialog
from tests.app.driving import push


@pytest.fixture
def dialog(qtbot, window):
    window.commands["code"].trigger()
    dialog = window.findChild(CodeDialog)
    qtbot.waitSignal(dialog.previewed, timeout=60_000).wait()
    return dialog


def test_the_code_that_is_shown_is_copied(qtbot, window, dialog):
    shown = dialog.text.toPlainText()
    assert "result = {" in shown
    assert dialog.focusWidget() is dialog.go
    with qtbot.waitSignal(dialog.said, timeout=60_000):
        push(qtbot, window, "Copy the code", dialog)
    assert QGuiApplication.clipboard().text() == shown


def test_a_notebook_gets_its_ending(qtbot, window, dialog, tmp_path):
    shown = dialog.text.toPlainText()
    push(qtbot, window, "Save as a notebook…", dialog)
    picker = dialog.findChild(QFileDialog)
    with qtbot.waitSignal(dialog.said, timeout=60_000):
        picker.fileSelected.emit(str(tmp_path / "week 1.2"))
    cells = nbformat.read(tmp_path / "week 1.2.ipynb", 4).cells
    assert len(cells) > 5
    assert all(cell.source in shown for cell in cells[1:])
