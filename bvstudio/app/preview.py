"""A dialog that shows how a table is read, and lets the user overrule the guesses."""

import html
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QPlainTextEdit,
    QProgressBar,
    QSizePolicy,
    QSpinBox,
    QStackedWidget,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from bvstudio.app.worker import Worker
from bvstudio.data.reader import ReadOptions, Report, read_table, read_text
from bvstudio.data.reader.decoding import ENCODINGS
from bvstudio.data.reader.limits import MAX_LINES
from bvstudio.data.reader.options import NO_SEPARATOR, SPACES
from bvstudio.data.table import Table
from bvstudio.engine.basics import Tick
from bvstudio.notices import UserError
from bvstudio.text import N_, UNDEFINED, shorten, tr, trn

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_ROOT = QModelIndex()
# See-through, so that it suits a light or a dark window.
_MISSING_TINT = QColor(230, 159, 0, 60)
_KINDS = {"number": N_("number"), "date": N_("date"), "text": N_("text")}
_LABELS = {
    "sheet": N_("Sheet"),
    "encoding": N_("Encoding"),
    "delimiter": N_("Separator"),
    "header_row": N_("Header row"),
    "decimal": N_("Decimal mark"),
    "date_order": N_("Date order"),
}
_CHOICES = {
    "delimiter": {
        ",": N_("Comma"),
        ";": N_("Semicolon"),
        "\t": N_("Tab character"),
        SPACES: N_("Spaces"),
        "|": N_("Vertical bar"),
        NO_SEPARATOR: N_("One column"),
    },
    "decimal": {".": N_("Point (1.5)"), ",": N_("Comma (1,5)")},
    "date_order": {"dmy": N_("Day first"), "mdy": N_("Month first"), "ymd": N_("Year first")},
}


class _Cells(QAbstractTableModel):
    """Every row of a table, made into text only when it scrolls into view."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._table = Table("", ())

    def show(self, table: Table) -> None:
        self.beginResetModel()
        self._table = table
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._table.rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.TextAlignmentRole, Role.BackgroundRole):
            return None
        if role == Role.TextAlignmentRole:
            return self._alignment(index.column())
        column = self._table.columns[index.column()]
        cell = column.cell(index.row())
        if role == Role.BackgroundRole:
            return _MISSING_TINT if cell is None else None
        if cell is None:
            return UNDEFINED
        if isinstance(cell, float):
            # No thousands separators here: they are what the user is checking.
            return repr(cell).removesuffix(".0").replace("-", "−")
        return cell.replace("T", " ") if column.kind == "date" else shorten(cell)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return section + 1 if role == Role.DisplayRole else None
        column = self._table.columns[section]
        if role == Role.DisplayRole:
            kind = tr(_KINDS[column.kind])
            if column.missing:
                kind = tr("{kind}, {n} missing", kind=kind, n=format(column.missing, ","))
            return f"{shorten(column.name, 28)}\n{kind}"
        if role == Role.ToolTipRole:
            # Qt takes a tooltip for HTML if it looks like it.
            return f"<p>{html.escape(shorten(column.name, 300))}</p>"
        return self._alignment(section) if role == Role.TextAlignmentRole else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        number = self._table.columns[column].kind == "number"
        side = Qt.AlignmentFlag.AlignRight if number else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter


class TablePreview(QDialog):
    """`source` is a file, or pasted text. Once accepted, `table` is the table as shown."""

    # A reading has ended, with a table or a refusal.
    settled = Signal()

    def __init__(self, source: Path | str, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.table: Table | None = None
        self._source = source
        self._name = source.name if isinstance(source, Path) else tr("Pasted cells")
        self.setWindowTitle(tr("Preview of {name}", name=shorten(self._name, 60)))
        self.resize(900, 600)

        self.choices = {name: QComboBox() for name in _LABELS if name != "header_row"}
        self.header_row = QSpinBox()
        self._fields: dict[str, QWidget] = {}
        self._cells = _Cells(self)
        self.grid = QTableView()
        self.message = _plain_label()
        self.notices = QPlainTextEdit()
        self.status = _plain_label()
        self.progress = QProgressBar()
        self._pages = QStackedWidget()
        self._buttons = QDialogButtonBox()
        self.ok = self._buttons.addButton(QDialogButtonBox.StandardButton.Ok)
        self.cancel = self._buttons.addButton(QDialogButtonBox.StandardButton.Cancel)
        self._lay_out()

        self._worker: Worker | None = None
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        self.header_row.valueChanged.connect(self._read)
        for name, box in self.choices.items():
            box.currentIndexChanged.connect(self._change_sheet if name == "sheet" else self._read)
        self._read()

    def accept(self) -> None:
        # Enter in the header row's box starts a new reading and presses OK at once.
        if self.table is not None:
            super().accept()

    def done(self, result: int) -> None:
        self._stop_reading()
        if result != QDialog.DialogCode.Accepted:
            self.table = None
        super().done(result)

    def closeEvent(self, event: Any) -> None:
        # A dialog that was never shown closes without `done`.
        self._stop_reading()
        super().closeEvent(event)

    def _lay_out(self) -> None:
        for name, box in self.choices.items():
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.addItem(tr("Auto"), None)
            for value, text in _CHOICES.get(name, {}).items():
                box.addItem(tr(text), value)
        for value, text in ENCODINGS.items():
            self.choices["encoding"].addItem(text, value)
        self.header_row.setRange(-1, MAX_LINES)
        self.header_row.setValue(-1)
        self.header_row.setSpecialValueText(tr("Auto"))
        self.header_row.setKeyboardTracking(False)
        self.header_row.setMinimumWidth(self.fontMetrics().horizontalAdvance("0" * 18))
        self.header_row.setToolTip(tr("The line that names the columns, or 0 if none does"))

        fields = QHBoxLayout()
        for name, text in _LABELS.items():
            control = self.choices.get(name, self.header_row)
            label = QLabel(tr(text))
            label.setBuddy(control)
            control.setAccessibleName(tr(text))
            self._fields[name] = field = QWidget()
            column = QVBoxLayout(field)
            column.setContentsMargins(0, 0, 0, 0)
            column.setSpacing(2)
            column.addWidget(label)
            column.addWidget(control)
            fields.addWidget(field)
            field.hide()
        fields.addStretch()

        self.grid.setModel(self._cells)
        self.grid.setAccessibleName(tr("The table as read"))
        self.grid.setAlternatingRowColors(True)
        self.grid.setTabKeyNavigation(False)
        self.grid.setWordWrap(False)
        self.grid.horizontalHeader().setHighlightSections(False)
        self.grid.horizontalHeader().setResizeContentsPrecision(20)
        self.grid.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.message.setWordWrap(True)
        self.message.setMargin(40)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages.addWidget(self.message)
        self._pages.addWidget(self.grid)
        self.notices.setReadOnly(True)
        self.notices.setTabChangesFocus(True)
        self.notices.setAccessibleName(tr("What was skipped, merged or guessed"))
        self.notices.hide()
        self.progress.setTextVisible(False)
        self.progress.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.progress.hide()

        foot = QHBoxLayout()
        foot.addWidget(self.status)
        foot.addWidget(self.progress)
        foot.addStretch()
        foot.addWidget(self._buttons)
        layout = QVBoxLayout(self)
        layout.addLayout(fields)
        layout.addWidget(self._pages, 1)
        layout.addWidget(self.notices)
        layout.addLayout(foot)

    def _change_sheet(self) -> None:
        """A header row chosen for one sheet means nothing on another."""
        self.header_row.blockSignals(True)
        self.header_row.setValue(-1)
        self.header_row.blockSignals(False)
        self._read()

    def _chosen(self) -> dict[str, Any]:
        line = self.header_row.value()
        chosen = {name: box.currentData() for name, box in self.choices.items()}
        return chosen | {"header_row": None if line < 0 else line}

    def _read(self) -> None:
        source, name, options = self._source, self._name, ReadOptions(**self._chosen())

        def work(tick: Tick) -> tuple[Table | UserError, Report]:
            report = Report()
            try:
                if isinstance(source, Path):
                    return read_table(source, options, tick, report), report
                return read_text(source, name, options, tick, report), report
            except UserError as refusal:
                # Its traceback would keep the whole file in memory.
                return UserError(str(refusal)), report

        self.table = None
        self.ok.setEnabled(False)
        self.status.setText(tr("Reading…"))
        self._stop_reading()
        self._worker = worker = Worker()
        worker.done.connect(self._show_reading)
        worker.failed.connect(self._show_failure)
        worker.progressed.connect(self._show_progress)
        # Qt aborts if a running thread is deleted, so the worker is not the dialog's child.
        self.destroyed.connect(lambda: worker.stop())
        worker.submit(work)

    def _stop_reading(self) -> None:
        if self._worker:
            self._worker.stop()

    def _show_progress(self, share: float) -> None:
        self.progress.setValue(round(100 * share))
        self.progress.show()

    def _show_reading(self, reading: tuple[Table | UserError, Report]) -> None:
        self._stop_reading()
        result, report = reading
        self._show_found(report, refused=isinstance(result, UserError))
        if isinstance(result, UserError):
            self._show_message(str(result))
            return
        self.table = result
        self._cells.show(result)
        self._pages.setCurrentWidget(self.grid)
        # Measuring hundreds of columns would stall the window.
        for column in range(min(len(result.columns), 40)):
            self.grid.resizeColumnToContents(column)
            self.grid.setColumnWidth(column, self.grid.columnWidth(column) + 12)
        self._show_notices([notice.message for notice in result.notices])
        rows = trn("{n} row", "{n} rows", result.rows)
        columns = trn("{n} column", "{n} columns", len(result.columns))
        self.status.setText(f"{rows} × {columns}")
        self.progress.hide()
        self.ok.setEnabled(True)
        self.ok.setDefault(True)
        self.settled.emit()

    def _show_failure(self, error: Exception) -> None:
        self._stop_reading()
        self._show_message(tr("The table could not be read because of an unexpected error."))
        raise error

    def _show_message(self, text: str) -> None:
        self.message.setText(text)
        self._pages.setCurrentWidget(self.message)
        self._show_notices([])
        self.status.clear()
        self.progress.hide()
        self.settled.emit()

    def _show_notices(self, messages: list[str]) -> None:
        self.notices.setPlainText("\n".join(f"• {message}" for message in messages))
        metrics = self.notices.fontMetrics()
        room = max(self.width() - 60, 1)
        lines = sum(metrics.horizontalAdvance(message) // room + 1 for message in messages[:7])
        self.notices.setFixedHeight(min(lines, 7) * (metrics.lineSpacing() + 2) + 16)
        self.notices.setVisible(bool(messages))

    def _show_found(self, report: Report, *, refused: bool) -> None:
        """Show the controls that matter for this table, and what Auto stands for in each."""
        sheets = self.choices["sheet"]
        if sheets.count() == 1:
            for sheet in report.sheets:
                sheets.addItem(shorten(sheet, 31), sheet)
        for name, chosen in self._chosen().items():
            found = getattr(report, name)
            if name == "sheet":
                applies = len(report.sheets) > 1
            else:
                applies = found is not None or chosen is not None
            # After a refusal the user needs the controls that led to it.
            self._fields[name].setVisible(applies or (refused and self._fields[name].isVisible()))
            if chosen is not None:
                continue
            words = _CHOICES.get(name, {})
            text = tr(words[found]) if found in words else shorten(str(found), 20)
            if found == 0:
                text = tr("no header")
            auto = tr("Auto") if found in (None, "") else tr("Auto: {found}", found=text)
            if name == "header_row":
                self.header_row.setSpecialValueText(auto)
            else:
                self.choices[name].setItemText(0, auto)


def _plain_label() -> QLabel:
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    return label
