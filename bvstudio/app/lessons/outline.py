"""The list of a lesson's steps, and the notes on the current one."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QListWidget, QPlainTextEdit, QWidget

from bvstudio.app.commands import Commands
from bvstudio.app.store import Store
from bvstudio.app.widgets import ActionButton, column, label, row, shrinkable
from bvstudio.demos.core.demo import View
from bvstudio.demos.core.timeline import END
from bvstudio.scenes.captions import PLACEHOLDER
from bvstudio.scenes.lesson import Lesson, Step, spoken
from bvstudio.scenes.markup import plain
from bvstudio.scenes.scene import declarations
from bvstudio.scenes.work import Work
from bvstudio.text import N_, listing, shorten, tr

# More than any display shows.
_MOST_ROWS = 60


class Lines(QListWidget):
    """A list of texts whose current row is set from outside without a signal."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.texts: list[str] = []

    def offer(self, texts: list[str], current: int) -> None:
        self.blockSignals(True)
        if len(texts) != len(self.texts):
            self.clear()
            self.addItems(texts)
        elif texts != self.texts:
            for index, text in enumerate(texts):
                self.item(index).setText(text)
        self.texts = texts
        self.setCurrentRow(current)
        self.blockSignals(False)


class Outline(QWidget):
    def __init__(self, store: Store, commands: Commands) -> None:
        super().__init__()
        self.store = store
        self._lesson: Lesson | None = None
        self._headings: list[str] = []
        self.title = label(kind="heading")
        self.steps = Lines(tr("Steps"))
        self.steps.currentRowChanged.connect(self._jump)
        self.steps.itemClicked.connect(self._clicked)
        buttons = row(
            ActionButton(commands["previous"], tr("Back")),
            ActionButton(commands["restore"], tr("Restore")),
            ActionButton(commands["next"], tr("Next"), "primary"),
        )
        self.setLayout(column(shrinkable(self.title), self.steps, buttons))
        self.setContentsMargins(12, 10, 12, 0)
        store.changed.connect(self.follow)

    def follow(self) -> None:
        work = self.store.work
        self.setVisible(bool(work.lesson.steps))
        if work.lesson is not self._lesson:
            self._lesson = work.lesson
            self.title.setText(shorten(spoken(work.lesson.title), 60) or tr("Untitled lesson"))
            self._headings = [
                f"{n}. {shorten(step.heading, 80)}" for n, step in enumerate(work.lesson.steps, 1)
            ]
        headings = list(self._headings)
        if work.on_step and work.on_detour and self.store.editing:
            headings[work.place[0]] = "* " + headings[work.place[0]]
        self.steps.offer(headings, work.place[0])
        # A short lesson leaves the room to the controls.
        rows = sum(map(self.steps.sizeHintForRow, range(min(len(self._headings), _MOST_ROWS))))
        others = self.sizeHint().height() - self.steps.sizeHint().height()
        self.setMaximumHeight(max(others + rows + 4, self.minimumSizeHint().height()))

    def _jump(self, index: int) -> None:
        if index >= 0:
            self.store.go_to((index, 0))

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
        self.setVisible(bool(work.lesson.steps) and self.wanted)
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
    words = PLACEHOLDER.sub("…", spoken(step.stops[stop - 1].caption)) or stop_summary(step, stop)
    return tr("Next: {words}", words=shorten(_unmarked(words), 130))


def _unmarked(card: str) -> str:
    return plain(re.sub(r"(?m)^- ", "", card))


def stop_summary(step: Step, stop: int) -> str:
    """What a stop changes, in a few words."""
    changes = step.stops[stop - 1].changes
    if step.scene is None:
        return _unmarked(spoken(step.stops[stop - 1].caption)) or tr("More lines")
    known, parts = declarations(step.scene.demo_id), []
    for name, value in changes.items():
        setting = known[name]
        if setting.control == "layer":
            template = N_("Reveal: {name}") if value else N_("Hide: {name}")
            parts.append(tr(template, name=tr(setting.label)))
        elif name == "page":
            parts.append(tr("Page: {name}", name=tr(step.scene.page(View(page=value)).title)))
        elif name == "frame":
            parts.append(tr("To the end") if value == END else tr("Frame {frame}", frame=value))
        elif name == "compared":
            title = tr(known[value[0]].label) if value and value[0] in known else ""
            parts.append(tr("Compare: {name}", name=title) if value else tr("Stop comparing"))
        elif name in ("ranges", "axis_labels", "compared_panel"):
            parts += [] if tr("Other axes") in parts else [tr("Other axes")]
        elif name == "phase":
            parts += [] if "frame" in changes else [tr("Next phase")]
        else:
            shown = shorten(tr(setting.choices.get(value, "")) or str(value), 20)
            parts.append(f"{tr(setting.label) or name} = {shown}")
    return listing(parts, 3) or tr("The same picture")
