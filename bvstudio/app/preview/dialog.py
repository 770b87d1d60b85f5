"""A dialog that shows how a table is read, and lets the user overrule the guesses."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QPlainTextEdit,
    QProgressBar,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from bvstudio.app.preview.overrides import Overrides
from bvstudio.app.preview.roles import RolesView
from bvstudio.app.worker import Worker
from bvstudio.data.reader import read_table, read_text
from bvstudio.data.reader.report import Report
from bvstudio.data.roles import with_roles
from bvstudio.data.table import Role, Table
from bvstudio.engine.basics import Tick
from bvstudio.notices import UserError
from bvstudio.text import shorten, tr, trn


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

        self.overrides = Overrides()
        self.roles = RolesView()
        self.grid = self.roles.grid
        # The user's choices outlast a new reading of the file.
        self._chosen: dict[str, Role] = {}
        self.message = _plain_label()
        self.notices = QPlainTextEdit()
        self.status = _plain_label()
        self.progress = QProgressBar()
        self._pages = QStackedWidget()
        self._buttons = QDialogButtonBox()
        self.ok = self._buttons.addButton(QDialogButtonBox.StandardButton.Ok)
        self.cancel = self._buttons.addButton(QDialogButtonBox.StandardButton.Cancel)
        # Cancel would have the focus while OK waits for the table, and would then take Enter.
        self.cancel.setAutoDefault(False)
        self._lay_out()
        self.overrides.setFocus()

        self._worker: Worker | None = None
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        self.overrides.changed.connect(self._read)
        self.roles.chosen.connect(self._roles_chosen)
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
        self.message.setWordWrap(True)
        self.message.setMargin(40)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages.addWidget(self.message)
        self._pages.addWidget(self.roles)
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
        layout.addWidget(self.overrides)
        layout.addWidget(self._pages, 1)
        layout.addWidget(self.notices)
        layout.addLayout(foot)

    def _read(self) -> None:
        source, name, options = self._source, self._name, self.overrides.options()

        def work(tick: Tick) -> tuple[Table | UserError, Report]:
            report = Report()
            try:
                if isinstance(source, Path):
                    return with_roles(read_table(source, options, tick, report)), report
                return with_roles(read_text(source, name, options, tick, report)), report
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

    def _roles_chosen(self, table: Table, choice: dict[str, Role]) -> None:
        if "target" in choice.values():
            self._chosen = {name: role for name, role in self._chosen.items() if role != "target"}
        self._chosen |= choice
        # While the file is being read again, the old cells are no table to accept.
        if self.table is not None:
            self.table = table
        self.roles.follow(table)

    def _stop_reading(self) -> None:
        if self._worker:
            self._worker.stop()

    def _show_progress(self, share: float) -> None:
        self.progress.setValue(round(100 * share))
        self.progress.show()

    def _show_reading(self, reading: tuple[Table | UserError, Report]) -> None:
        self._stop_reading()
        result, report = reading
        self.overrides.show_found(report, refused=isinstance(result, UserError))
        if isinstance(result, UserError):
            self._show_message(str(result))
            return
        known = {name: role for name, role in self._chosen.items() if name in result.names()}
        self.table = with_roles(result, known)
        self.roles.follow(self.table)
        self._pages.setCurrentWidget(self.roles)
        self._show_notices([notice.message for notice in result.notices])
        rows = trn("{n} row", "{n} rows", result.rows)
        columns = trn("{n} column", "{n} columns", len(result.columns))
        self.status.setText(f"{rows} × {columns}")
        self.progress.hide()
        self.ok.setEnabled(True)
        self.ok.setDefault(True)
        if self.focusWidget() is self.overrides:
            self.ok.setFocus()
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


def _plain_label() -> QLabel:
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    return label
