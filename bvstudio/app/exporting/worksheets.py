"""The worksheet dialog."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QFileDialog, QWidget

from bvstudio.app.exporting.base import JobDialog, chosen, spin_box
from bvstudio.app.exporting.choices import recall, remember
from bvstudio.app.preferences import Preferences
from bvstudio.app.store import Store
from bvstudio.app.widgets import Combo, column
from bvstudio.demos import TABS
from bvstudio.demos.core.demo import MAX_SEED
from bvstudio.export.jobs import Job
from bvstudio.notices import UserError
from bvstudio.text import LANGUAGES, language, sentences, tr, trn
from bvstudio.worksheets.paper import first_pages, worksheets_job
from bvstudio.worksheets.sheets import (
    MAKERS,
    MAX_STUDENTS,
    Homework,
    earlier_sheets,
    tabs_of,
)


class WorksheetDialog(JobDialog):
    def __init__(self, store: Store, preferences: Preferences, parent: QWidget | None) -> None:
        super().__init__(tr("Worksheets"), tr("Choose a folder…"), preferences, parent)
        used = tabs_of(store.work.as_lesson()) or TABS
        self.topics = {tab: QCheckBox(tr(title)) for tab, title in TABS.items()}
        self.students = spin_box(tr("Students"), 1, MAX_STUDENTS, recall(preferences).students)
        self.seed = spin_box(tr("Seed"), 0, MAX_SEED, 1)
        self.language = Combo(tr("Language"))
        self.language.offer(LANGUAGES.items(), language())
        self.form.addRow(tr("Topics"), column(*self.topics.values(), margin=2))
        for field in (self.students, self.seed, self.language):
            self.form.addRow(field.accessibleName(), field)
        self.lay_out()
        for tab, box in self.topics.items():
            box.setChecked(tab in used)
            box.toggled.connect(self._changed)
        self.seed.valueChanged.connect(self._changed)
        self.language.activated.connect(self._changed)
        self._changed()

    def _homework(self) -> Homework:
        tabs = [tab for tab, box in self.topics.items() if box.isChecked()]
        return Homework(tabs, self.students.value(), self.seed.value(), chosen(self.language))

    def _changed(self) -> None:
        try:
            count = sum(len(MAKERS[tab]) for tab in self._homework().tabs)
        except UserError:
            count = 0  # The preview says what is wrong.
        note = sentences(
            trn(
                "Each student gets a PDF of {n} question, with numbers of their own.",
                "Each student gets a PDF of {n} questions, with numbers of their own.",
                count,
            ),
            tr("One more PDF holds all the answers. The same seed gives the same sheets."),
        )
        self.note.setText(note if count else "")
        self.complain("")
        self.go.setEnabled(count > 0)
        self.refresh_preview()

    def preview_job(self) -> Job[QImage | str]:
        yield 0.0
        return first_pages(self._homework())

    def ask_where(self) -> None:
        picker = QFileDialog(self, tr("Worksheets"), str(recall(self.preferences).start_folder()))
        picker.setFileMode(QFileDialog.FileMode.Directory)
        self.open_picker(picker, self._make)

    def _make(self, folder: Path) -> None:
        homework = self._homework()
        remember(self.preferences, folder=str(folder), students=homework.students)
        message = partial(homework.message, folder)
        self.write(worksheets_job(homework, folder), earlier_sheets(folder), message)
