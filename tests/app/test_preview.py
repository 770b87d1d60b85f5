import threading

import openpyxl
import pytest
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import QDialog

from bvstudio.app.preview.dialog import TablePreview


@pytest.fixture
def preview(qtbot):
    dialogs = []

    def preview(source):
        dialog = TablePreview(source, None)
        dialogs.append(dialog)
        qtbot.addWidget(dialog)
        with qtbot.waitSignal(dialog.settled):
            dialog.show()
        return dialog

    return preview


def choose(qtbot, dialog, name, text):
    box = dialog.overrides.choices[name]
    assert box.isVisible()
    with qtbot.waitSignal(dialog.settled):
        qtbot.keyClicks(box, text)
    qtbot.waitUntil(
        lambda: box.currentText().startswith(text) and dialog.status.text() != "Reading…"
    )


def type_header_row(qtbot, dialog, line):
    dialog.overrides.header_row.selectAll()
    with qtbot.waitSignal(dialog.settled):
        qtbot.keyClicks(dialog.overrides.header_row, str(line))
        qtbot.keyClick(dialog.overrides.header_row, Qt.Key.Key_Return)


def headings(dialog):
    model = dialog.grid.model()
    return [
        model.headerData(j, Qt.Orientation.Horizontal).rpartition("\n")[0]
        for j in range(model.columnCount())
    ]


def first_row(dialog):
    model = dialog.grid.model()
    return [model.index(0, j).data() for j in range(model.columnCount())]


def offered(dialog):
    return {
        name: box.currentText() for name, box in dialog.overrides.choices.items() if box.isVisible()
    }


def test_shows_the_table_what_was_found_and_what_was_skipped(qtbot, preview, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("Title\nday;x;c\n2024-01-05;-1,5;\n2024-01-06;2;b\n")
    dialog = preview(path)
    assert headings(dialog) == ["day\ndate", "x\nnumber", "c\ntext, 1 missing"]
    assert first_row(dialog) == ["2024-01-05", "−1.5", "—"]
    assert offered(dialog) == {
        "encoding": "Auto: UTF-8",
        "delimiter": "Auto: Semicolon",
        "decimal": "Auto: Comma (1,5)",
    }
    assert dialog.overrides.header_row.text() == "Auto: 2"
    assert "(line 1): “Title”" in dialog.notices.toPlainText()
    assert dialog.status.text() == "2 rows × 3 columns"
    qtbot.mouseClick(dialog.ok, Qt.MouseButton.LeftButton)
    assert dialog.result() == QDialog.DialogCode.Accepted
    assert list(dialog.table.column("x").values) == [-1.5, 2]


def test_settling_the_doubts_clears_the_notices(qtbot, preview):
    dialog = preview("day\tx\n03/04/2024\t1,234\n")
    assert "encoding" not in offered(dialog)
    assert first_row(dialog) == ["2024-04-03", "1234"]
    choose(qtbot, dialog, "decimal", "C")
    choose(qtbot, dialog, "date_order", "M")
    assert first_row(dialog) == ["2024-03-04", "1.234"]
    assert not dialog.notices.isVisible()


def test_separator_and_header_row(qtbot, preview):
    dialog = preview("height\n1,5\n2,5\n")
    assert first_row(dialog) == ["1.5"]
    choose(qtbot, dialog, "delimiter", "C")
    type_header_row(qtbot, dialog, 2)
    assert dialog.isVisible()
    assert (headings(dialog), first_row(dialog)) == (["1\nnumber", "5\nnumber"], ["2", "5"])


def test_a_refusal_stands_in_place_until_it_is_mended(qtbot, preview, tmp_path):
    path = tmp_path / "a.csv"
    path.write_bytes("Größe,y\n1,2\n".encode("cp1252"))
    dialog = preview(path)
    choose(qtbot, dialog, "encoding", "U")
    assert dialog.message.isVisible() and "not UTF-8" in dialog.message.text()
    assert (dialog.grid.isVisible(), dialog.ok.isEnabled(), dialog.table) == (False, False, None)
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert dialog.result() != QDialog.DialogCode.Accepted
    with qtbot.waitSignal(dialog.settled):
        qtbot.keyClick(dialog.overrides.choices["encoding"], Qt.Key.Key_End)
    assert dialog.ok.isEnabled() and headings(dialog)[0] == "Größe\nnumber"


def test_a_workbook_offers_its_sheets_and_nothing_about_text(qtbot, preview, tmp_path):
    book = openpyxl.Workbook()
    for sheet, rows in [(book.active, [["x"], [1], [2]]), (book.create_sheet("b"), [["y"], [3]])]:
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    dialog = preview(tmp_path / "a.xlsx")
    assert offered(dialog) == {"sheet": "Auto: Sheet"}
    type_header_row(qtbot, dialog, 2)
    choose(qtbot, dialog, "sheet", "b")
    assert (headings(dialog), first_row(dialog)) == (["y\nnumber"], ["3"])


def test_users_text_stays_text(preview, tmp_path):
    dialog = preview("x,<b>y</b>\n1,2\n2,<i>a</i>\n3,4\n")
    tip = dialog.grid.model().headerData(1, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole)
    assert "&lt;b&gt;y" in tip
    assert "“<i>a</i>”" in dialog.notices.toPlainText()
    refused = preview(tmp_path / "<b>.csv")
    assert "<b>.csv" in refused.message.text()
    assert refused.message.textFormat() == Qt.TextFormat.PlainText


@pytest.fixture
def endless(qtbot, monkeypatch):
    """A preview whose reading goes on until it is cancelled, and the event set when it ends."""
    ended = threading.Event()

    def read_text(text, name, options, tick, report):
        try:
            while not ended.wait(0.005):
                tick(0.4)
        finally:
            ended.set()

    monkeypatch.setattr("bvstudio.app.preview.dialog.read_text", read_text)
    dialog = TablePreview("x", None)
    dialog.show()
    qtbot.waitUntil(dialog.progress.isVisible)
    yield dialog, ended
    ended.set()


def test_it_shows_progress_and_closes_while_it_reads(qtbot, endless):
    dialog, ended = endless
    assert (dialog.progress.value(), dialog.ok.isEnabled()) == (40, False)
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert (dialog.isVisible(), dialog.table, ended.is_set()) == (False, None, True)


def test_deleting_it_while_it_reads_ends_the_reading(qtbot, endless):
    dialog, ended = endless
    dialog.deleteLater()
    QCoreApplication.sendPostedEvents(dialog, QEvent.Type.DeferredDelete)
    assert ended.is_set()


def test_enter_takes_the_table(qtbot, preview):
    dialog = preview("x,y\n1,2\n3,4\n")
    with qtbot.waitActive(dialog):
        dialog.activateWindow()
    with qtbot.waitSignal(dialog.accepted):
        qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    assert dialog.table.rows == 2


def test_kinds_missing_cells_and_the_last_row_can_be_overruled(qtbot, preview):
    dialog = preview("zip,n,c\n02134,-999,NA\n10001,5,x\n10002,6,y\n")
    controls = dialog.overrides
    assert (controls.kind.currentText(), controls.last_row.text()) == ("Auto: number", "Auto: 4")
    with qtbot.waitSignal(dialog.settled):
        qtbot.keyClick(controls.kind, Qt.Key.Key_End)
    with qtbot.waitSignal(dialog.settled):
        qtbot.keyClick(controls.last_row, Qt.Key.Key_Down)
    for box, text in (
        (controls.missing, "-999"),
        (controls.not_missing, "NA"),
    ):
        with qtbot.waitSignal(dialog.settled):
            qtbot.keyClicks(box, text)
            qtbot.keyClick(box, Qt.Key.Key_Return)
    assert (first_row(dialog), dialog.table.rows) == (["02134", "—", "NA"], 2)
    qtbot.keyClick(controls.column, Qt.Key.Key_Down)
    assert controls.kind.currentText() == "Auto: number"
