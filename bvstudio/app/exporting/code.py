"""The dialog that shows a figure's code, and copies or saves it."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from bvstudio.app.exporting.base import JobDialog
from bvstudio.app.exporting.choices import recall, remember
from bvstudio.app.exporting.clipboard import subject_of
from bvstudio.app.preferences import Preferences
from bvstudio.app.store import Store
from bvstudio.app.widgets import button
from bvstudio.export.code import CODE_ENDINGS, code_job, csv_beside, python_text, script_of
from bvstudio.export.jobs import Job, aside
from bvstudio.export.series import existing
from bvstudio.text import sentences, tr


class CodeDialog(JobDialog):
    def __init__(self, store: Store, preferences: Preferences, parent: QWidget | None) -> None:
        super().__init__(tr("The code"), tr("Save the script…"), preferences, parent)
        self._subject = subject_of(store)
        outcome = self._subject.outcome
        self._name = outcome.scene.demo_id.replace(".", "_") if outcome else "card"
        self.copy = button(tr("Copy the code"), self._copy)
        self.notebook = button(tr("Save as a notebook…"), partial(self._ask, ".ipynb"))
        self.lay_out(self.copy, self.notebook)
        self._controls.hide()
        self.resize(1000, 680)
        self._offer(False)
        self.refresh_preview()

    def _offer(self, ready: bool) -> None:
        for own in (self.copy, self.notebook, self.go):
            own.setEnabled(ready)

    def preview_job(self) -> Job[QImage | str]:
        csv = csv_beside(Path(self._name + ".py")).name
        script = yield from aside(lambda _: script_of(self._subject, csv))
        note = tr("This script makes the figure's numbers and its main plot, without bvstudio.")
        long = tr("Saving writes its long table to a CSV beside it. A copy holds the table itself.")
        self.note.setText(sentences(note, long if script.filed else ""))
        self._offer(True)
        # The focus fell to Cancel meanwhile, where Enter would close the dialog.
        self.go.setFocus()
        return python_text(script)

    def _copy(self) -> None:
        def job() -> Job[None]:
            text = yield from aside(lambda _: python_text(script_of(self._subject)))
            QGuiApplication.clipboard().setText(text)

        self.write(job(), [], lambda: tr("Copied."))

    def ask_where(self) -> None:
        self._ask(".py")

    def _ask(self, ending: str) -> None:
        folder = str(recall(self.preferences).start_folder())
        picker = QFileDialog(self, self.windowTitle(), folder, f"*{ending}")
        picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        picker.selectFile(self._name + ending)
        self.open_picker(picker, partial(self._save, ending))

    def _save(self, ending: str, picked: Path) -> None:
        remember(self.preferences, folder=str(picked.parent))
        typed = picked.suffix.lower() in CODE_ENDINGS
        path = picked if typed else picked.with_name(picked.name + ending)
        # The picker has asked only about the name that was typed.
        unasked = [] if typed else existing([path])
        self.write(
            code_job(self._subject, path), unasked, lambda: tr("Exported {file}.", file=path)
        )
