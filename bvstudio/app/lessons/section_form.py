"""The editor's page for the section that starts at a step."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from bvstudio.app.lessons.boxes import TitleBox, WordsBox
from bvstudio.app.store import Store
from bvstudio.app.widgets import boxed, column, label
from bvstudio.scenes.editing import change_step, current_step
from bvstudio.scenes.lesson import Section, Step
from bvstudio.scenes.texts import rewritten
from bvstudio.scenes.work import Work
from bvstudio.text import tr


class SectionForm(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.starts = QCheckBox(tr("A section starts at this step"))
        self.starts.clicked.connect(
            lambda on: store.change_lesson(partial(change_step, section=Section() if on else None))
        )
        self.title = TitleBox(store, tr("Section title"), partial(_set_words, "title"))
        self.goal = WordsBox(store, tr("The section's goal"), partial(_set_words, "goal"), 3)
        self.side_topic = QCheckBox(tr("A side topic, which can be skipped"))
        self.side_topic.clicked.connect(
            lambda on: store.change_lesson(partial(_change, side_topic=on))
        )
        for box in (self.starts, self.side_topic):
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        heading = label(tr("The section's goal"), "heading")
        self.form = boxed(column(self.title, heading, self.goal, self.side_topic))
        self.setLayout(column(self.starts, self.form))

    def follow(self, step: Step) -> None:
        self.starts.setChecked(step.section is not None)
        self.form.setVisible(step.section is not None)
        if step.section:
            self.title.follow(step.section.title)
            self.goal.follow(step.section.goal, tr("What can a student do at its end?"))
            self.side_topic.setChecked(step.section.side_topic)


def _change(work: Work, **changes: Any) -> Work:
    return change_step(work, section=replace(current_step(work).section or Section(), **changes))


def _set_words(name: str, work: Work, text: str) -> Work:
    return _change(work, **{name: rewritten(getattr(current_step(work).section, name), text)})
