"""The list of a lesson's steps, and the notes on the current one."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QListWidget, QPlainTextEdit, QWidget

from bvstudio.app.commands import Commands
from bvstudio.app.lessons.studying import Student
from bvstudio.app.lessons.summaries import stop_summary, unmarked_words
from bvstudio.app.store import Store
from bvstudio.app.widgets import ActionButton, button, column, label, row, shrinkable
from bvstudio.scenes.captions import PLACEHOLDER
from bvstudio.scenes.lesson import Lesson, spoken
from bvstudio.scenes.work import Work
from bvstudio.text import shorten, tr

# More than any display shows.
_MOST_ROWS = 60
_FEW_ROWS = 4


class Lines(QListWidget):
    """A list of texts whose current row is set from outside without a signal."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.texts: list[str] = []

    def offer(self, texts: list[str], current: int, headings: Iterable[int] = ()) -> None:
        self.blockSignals(True)
        if len(texts) != len(self.texts):
            self.clear()
            self.addItems(texts)
        elif texts != self.texts:
            for index, text in enumerate(texts):
                self.item(index).setText(text)
        self.texts, bold = texts, set(headings)
        for index in range(len(texts)):
            if (font := self.item(index).font()).bold() != (index in bold):
                font.setBold(index in bold)
                self.item(index).setFont(font)
        self.setCurrentRow(current)
        self.blockSignals(False)


class Outline(QWidget):
    """A student sees the steps that they have reached, and can jump to any section."""

    def __init__(self, student: Student, commands: Commands) -> None:
        super().__init__()
        self.student, self.store = student, student.store
        self._listed: object = None
        # Each row's step, its text, and whether it heads a section.
        self._rows: list[tuple[int, str, bool]] = []
        self.title = label(kind="heading")
        self.mode = button("", commands["study"].trigger, "link")
        self.steps = Lines(tr("Steps"))
        self.steps.currentRowChanged.connect(self._jump)
        self.steps.itemClicked.connect(self._clicked)
        buttons = row(
            ActionButton(commands["previous"], tr("Back")),
            ActionButton(commands["restore"], tr("Restore")),
            ActionButton(commands["next"], tr("Next"), "primary"),
        )
        self._top = top = row(shrinkable(self.title), self.mode)
        top.setStretch(0, 1)
        self.setLayout(column(top, self.steps, buttons))
        self.setContentsMargins(12, 10, 12, 0)
        self.store.changed.connect(self.follow)

    def follow(self) -> None:
        store, work = self.store, self.store.work
        self.setVisible(bool(work.lesson.steps))
        here = work.place[0]
        student = (here, self.student.progress) if store.studying else None
        if (listed := (work.lesson, student)) != self._listed:
            self._listed, self._rows = listed, list(self._list(work.lesson))
        title = shorten(spoken(work.lesson.title), 60) or tr("Untitled lesson")
        if store.studying:
            title = f"{here + 1}/{len(work.lesson.steps)} · {title}"
        self.title.setText(title)
        self.mode.setText(tr("Teach it") if store.studying else tr("Study it"))
        self.mode.setAccessibleName(self.mode.text())
        self.mode.setVisible(not (store.editing or store.presenting or store.wants_study is None))
        texts = [text for _, text, _ in self._rows]
        current = max((n for n, entry in enumerate(self._rows) if entry[0] == here), default=0)
        if work.on_step and work.on_detour and store.editing:
            texts[current] = "* " + texts[current]
        self.steps.offer(texts, current, [n for n, entry in enumerate(self._rows) if entry[2]])
        # A short lesson leaves the room to the controls, and so do the editor and a question.
        count = _FEW_ROWS if store.studying else min(len(texts), _MOST_ROWS)
        count = min(count, _FEW_ROWS + 1) if store.editing else count
        rows = count * max(self.steps.sizeHintForRow(0), 0)
        self._top.invalidate()
        self.layout().invalidate()  # type: ignore[union-attr]
        others = self.sizeHint().height() - self.steps.sizeHint().height()
        height = max(others + rows + 4, self.minimumSizeHint().height())
        self.setMinimumHeight(height if store.studying else 0)
        self.setMaximumHeight(height)

    def _list(self, lesson: Lesson) -> Iterator[tuple[int, str, bool]]:
        sections, studying = 0, self.store.studying
        for index, step in enumerate(lesson.steps):
            known = not studying or self.student.seen(index)
            if step.section:
                sections += 1
                title = shorten(spoken(step.section.title), 80) if known else ""
                title = title or tr("Section {number}", number=sections)
                aside = tr("{title} (side topic)", title=title)
                yield index, aside if step.section.side_topic else title, True
            if known:
                right = studying and self.student.result(index) == "right"
                yield index, f"{index + 1}. {'✓ ' * right}{shorten(step.heading, 80)}", False

    def _jump(self, line: int) -> None:
        if line >= 0:
            self.store.go_to((self._rows[line][0], 0))

    def _clicked(self) -> None:
        if not self.store.work.on_step:
            self._jump(self.steps.currentRow())


class Notes(QFrame):
    """The speaker's notes, and what the next press brings."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        # False while the editor shows the same notes.
        self.wanted = True
        self.setObjectName("bar")
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setAccessibleName(tr("Notes"))
        self.notes.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.notes.setFrameShape(QFrame.Shape.NoFrame)
        self.notes.setStyleSheet("QPlainTextEdit { background: transparent; border: none; }")
        self.notes.setPlaceholderText(tr("This step has no notes."))
        self.where = label(kind="heading")
        self.coming = label(kind="muted", wrap=True)
        self.coming.setAlignment(Qt.AlignmentFlag.AlignTop)
        right = column(shrinkable(self.where), shrinkable(self.coming), margin=4, spacing=2)
        right.setStretch(1, 1)
        layout = row(self.notes, right, margin=6, spacing=16)
        layout.setStretch(0, 7)
        layout.setStretch(1, 3)
        self.setLayout(layout)
        store.changed.connect(self.follow)

    def follow(self) -> None:
        work = self.store.work
        self.setVisible(bool(work.lesson.steps) and self.wanted and not self.store.studying)
        # Someone who has not yet said what they are may be a student.
        for part in (self.notes, self.coming):
            part.setVisible(self.store.wants_study is False or self.store.presenting)
        if not work.lesson.steps:
            return
        self.setFixedHeight(round(5.4 * self.fontMetrics().lineSpacing()) + 16)
        index, stop = work.place
        step = work.lesson.steps[index]
        if self.notes.toPlainText() != spoken(step.notes):
            self.notes.setPlainText(spoken(step.notes))
        where = tr("Step {step} of {steps}", step=index + 1, steps=len(work.lesson.steps))
        if step.stops:
            where += " · " + tr("stop {stop} of {stops}", stop=stop + 1, stops=len(step.stops) + 1)
        self.where.setText(where)
        self.coming.setText(_coming(work))


def _coming(work: Work) -> str:
    index, stop = work.lesson.after(work.place)
    step = work.lesson.steps[index]
    if (index, stop) == work.place:
        return tr("This is the end of the lesson.")
    if stop == 0:
        return tr("Next step: {title}", title=shorten(step.heading, 100))
    words = step.asked_at(stop) or spoken(step.stops[stop - 1].caption)
    if step.question and stop == step.question.stop + 1:
        words = words or step.question.answer_line
    words = PLACEHOLDER.sub("…", words) or stop_summary(step, stop)
    return tr("Next: {words}", words=shorten(unmarked_words(words), 130))
