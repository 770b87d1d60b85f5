"""The worksheet dialog."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QTreeWidget, QTreeWidgetItem, QWidget

from bvstudio.app.exporting.base import JobDialog, chosen, spin_box
from bvstudio.app.exporting.choices import recall, remember
from bvstudio.app.preferences import Preferences
from bvstudio.app.store import Store
from bvstudio.app.widgets import Combo
from bvstudio.demos import TABS
from bvstudio.demos.core.demo import MAX_SEED
from bvstudio.export.jobs import Job
from bvstudio.notices import UserError
from bvstudio.text import LANGUAGES, language, sentences, tr, trn
from bvstudio.worksheets.kinds import KINDS, kinds_of_demo, kinds_taught
from bvstudio.worksheets.paper import first_pages
from bvstudio.worksheets.sheets import MAX_STUDENTS, Homework, earlier_sheets
from bvstudio.worksheets.writing import worksheets_job

Ticked = Qt.CheckState


class WorksheetDialog(JobDialog):
    def __init__(self, store: Store, preferences: Preferences, parent: QWidget | None) -> None:
        super().__init__(tr("Worksheets"), tr("Choose a folder…"), preferences, parent)
        work = store.work
        used = kinds_taught(work.lesson) or kinds_of_demo(work.demo_id)
        self.topics = QTreeWidget()
        self.topics.setHeaderHidden(True)
        self.topics.setMinimumHeight(20 * self.fontMetrics().height())
        self.topics.setAccessibleName(tr("Topics"))
        tabs = {tab: QTreeWidgetItem(self.topics, [tr(title)]) for tab, title in TABS.items()}
        for item in tabs.values():
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsAutoTristate)
        self.items = {kind: QTreeWidgetItem(tabs[kind.tab], [tr(kind.title)]) for kind in KINDS}
        for kind, item in self.items.items():
            item.setCheckState(0, Ticked.Checked if kind in used else Ticked.Unchecked)
        for kind in used:
            tabs[kind.tab].setExpanded(True)
        self.students = spin_box(tr("Students"), 1, MAX_STUDENTS, recall(preferences).students)
        self.seed = spin_box(tr("Seed"), 0, MAX_SEED, 1)
        self.language = Combo(tr("Language"))
        self.language.offer(LANGUAGES.items(), language())
        self.form.addRow(self.topics)
        for field in (self.students, self.seed, self.language):
            self.form.addRow(field.accessibleName(), field)
        self.lay_out()
        self.topics.itemChanged.connect(self._changed)
        self.seed.valueChanged.connect(self._changed)
        self.language.activated.connect(self._changed)
        self._changed()

    def _homework(self) -> Homework:
        kinds = [kind for kind, item in self.items.items() if item.checkState(0) == Ticked.Checked]
        return Homework(kinds, self.students.value(), self.seed.value(), chosen(self.language))

    def _changed(self) -> None:
        try:
            count = len(self._homework().kinds)
        except UserError:
            count = 0  # The preview says what is wrong.
        note = sentences(
            trn(
                "Each student gets a PDF of {n} question, with numbers of their own.",
                "Each student gets a PDF of {n} questions, with numbers of their own.",
                count,
            ),
            tr("The answers come as a PDF, as a CSV table and as a question bank for Moodle."),
            tr("The same seed gives the same sheets."),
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
