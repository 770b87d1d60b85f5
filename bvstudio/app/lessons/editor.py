"""The panel in which a teacher makes a lesson."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMenu, QPushButton, QScrollArea, QTabBar

from bvstudio.app.commands import Commands, add_choice
from bvstudio.app.lessons.boxes import TitleBox, WordsBox, edit_button, fill_numbers, menu_button
from bvstudio.app.lessons.outline import Lines
from bvstudio.app.lessons.question_form import QuestionForm
from bvstudio.app.lessons.questions import update_step
from bvstudio.app.lessons.section_form import SectionForm
from bvstudio.app.lessons.summaries import stop_summary
from bvstudio.app.store import Store
from bvstudio.app.widgets import (
    STRETCH,
    ActionButton,
    CheckList,
    boxed,
    button,
    column,
    label,
    open_dialog,
    row,
    shrinkable,
)
from bvstudio.scenes import editing
from bvstudio.scenes.card_picture import PICTURE_ENDINGS
from bvstudio.scenes.controls import controls_of
from bvstudio.scenes.lesson import Step
from bvstudio.scenes.texts import rewritten
from bvstudio.scenes.work import Work
from bvstudio.text import shorten, tr


class LessonEditor(QScrollArea):
    def __init__(self, store: Store, commands: Commands) -> None:
        super().__init__()
        self.store = store
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lesson_title = TitleBox(store, tr("Lesson title"), _set_lesson_title)
        self.title = TitleBox(store, tr("Step title"), partial(_set_words, "title"))
        self.caption = WordsBox(store, tr("Caption"), editing.set_caption, 4)
        self.notes = WordsBox(store, tr("Speaker's notes"), partial(_set_words, "notes"), 3)
        self.caption_label = label(kind="heading")
        numbers = partial(fill_numbers, store, self.caption.insert_number)
        self.number = menu_button(tr("Insert a number"), numbers, "link")
        self.picture = button(tr("Add a picture") + "…", self._choose_picture, "link")
        self.no_picture = edit_button(
            store, tr("Remove the picture"), partial(editing.change_step, picture=None), "link"
        )
        self.stops = Lines(tr("Stops"))
        self.stops.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self.stops.currentRowChanged.connect(self._show_stop)
        self.controls = CheckList(tr("Controls that students see"), 4)
        self.controls.picked.connect(self._set_controls)
        self.tick = button(tr("Untick all"), self._tick_all, "link")

        self.up = self._button(
            tr("Move up"), lambda work: editing.move_step(work, work.place[0] - 1)
        )
        self.down = self._button(
            tr("Move down"), lambda work: editing.move_step(work, work.place[0] + 1)
        )
        self.delete = self._button(tr("Delete"), editing.delete_step)
        self.keep = button(tr("Update from the figure"), lambda: update_step(self.window(), store))
        self.matches = label(tr("The step matches the figure."), "muted")
        self.differs = label(tr("The figure differs from this step."), "trouble")
        self.add_stop = self._button(tr("Add a stop"), editing.add_stop)
        self.add_stop.setToolTip(tr("Change the figure, then add it as the clicker's next stop."))
        self.delete_stop = self._button(tr("Delete the stop"), editing.delete_stop)
        self.demo_stops = self._button(tr("Add the demo's stops"), self._with_demo_stops)
        self.reveal = menu_button(tr("Add a reveal"), self._fill_reveals)
        self.for_scene = boxed(
            column(
                row(label(tr("Controls that students see"), "heading"), STRETCH, self.tick),
                self.controls,
                spacing=3,
            )
        )
        words = boxed(
            column(
                self.title,
                row(self.caption_label, STRETCH, self.number, self.picture, self.no_picture),
                self.caption,
                label(tr("Speaker's notes"), "heading"),
                self.notes,
                label(tr("Stops"), "heading"),
                self.stops,
                row(self.add_stop, self.delete_stop, spacing=4),
                row(self.reveal, self.demo_stops, spacing=4),
                self.for_scene,
                spacing=4,
            )
        )
        self.question, self.section = QuestionForm(store), SectionForm(store)
        self._pages = words, self.question, self.section
        self.tabs = QTabBar(drawBase=False)
        self.tabs.setObjectName("tabs")
        self.tabs.setAccessibleName(tr("Parts of the step"))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title in (tr("Words and stops"), tr("Question"), tr("Section")):
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(lambda: self.follow())
        self.form = boxed(
            column(
                row(self.up, self.down, self.delete, spacing=4),
                self.differs,
                row(self.matches, self.keep),
                self.tabs,
                *self._pages,
                spacing=4,
            )
        )
        self.hint = label(tr("Set up a figure, then add it as a step."), "muted", wrap=True)
        adders = row(
            ActionButton(commands["add_step"], tr("Add this scene"), "primary"),
            ActionButton(commands["add_card"], tr("Add a card")),
            spacing=4,
        )
        done = ActionButton(commands["edit_lesson"], tr("Done"))
        top = row(self.lesson_title, done, spacing=4)
        content = column(top, adders, self.hint, self.form, STRETCH, margin=10)
        self.setWidget(shrinkable(boxed(content)))
        store.changed.connect(self.follow)

    def showEvent(self, event: object) -> None:
        self.follow()

    def follow(self) -> None:
        work = self.store.work
        if not self.isVisible():
            return
        self.lesson_title.follow(work.lesson.title)
        self.form.setVisible(bool(work.lesson.steps))
        self.hint.setVisible(not work.lesson.steps)
        if not work.lesson.steps:
            return
        (index, stop), step = work.place, editing.current_step(work)
        for number, page in enumerate(self._pages):
            page.setVisible(number == self.tabs.currentIndex())
        self._follow_words(step, stop)
        self.question.follow(step)
        self.section.follow(step)
        self.picture.setVisible(step.scene is None and step.picture is None)
        self.no_picture.setVisible(step.picture is not None)
        summaries = [f"{n + 1}. {stop_summary(step, n)}" for n in range(1, len(step.stops) + 1)]
        self.stops.offer(
            [f"1. {tr('As the step opens')}", *(shorten(s, 70) for s in summaries)], stop
        )
        self.up.setEnabled(index > 0)
        self.down.setEnabled(index < len(work.lesson.steps) - 1)
        self.keep.setEnabled(work.on_detour)
        self.matches.setVisible(step.scene is not None and not work.on_detour)
        self.differs.setVisible(step.scene is not None and work.on_detour)
        self.delete_stop.setEnabled(stop > 0)
        self.demo_stops.setEnabled(not work.on_detour and self.store.timeline is not None)
        self.number.setEnabled(work.on_step and self.store.outcome is not None)
        self.keep.setVisible(step.scene is not None and work.on_detour)
        for widget in (self.number, self.reveal, self.demo_stops, self.for_scene):
            widget.setVisible(step.scene is not None)
        if step.scene:
            entries = [("data", tr("Data"))] if step.scene.demo.uses else []
            entries += [
                (s.name, tr(s.label))
                for s in controls_of(step.scene.demo_id)
                if step.scene.applies(s)
            ]
            self.controls.offer(entries, dict(entries) if step.controls is None else step.controls)
            self.tick.setText(tr("Tick all") if step.controls == () else tr("Untick all"))
            self.tick.setAccessibleName(self.tick.text())
            self.reveal.setEnabled(
                any(s.control == "layer" for s in controls_of(step.scene.demo_id))
            )

    def _follow_words(self, step: Step, stop: int) -> None:
        self.title.follow(step.title)
        self.notes.follow(step.notes)
        if step.scene is None:
            name = tr("Lines that this stop adds") if stop else tr("Text")
            hint = tr("Start a line with - for a point. Put formulas between $ signs.")
        elif stop:
            name, hint = (
                tr("Caption at stop {stop}", stop=stop + 1),
                tr("Leave empty to keep the caption."),
            )
        else:
            name, hint = tr("Caption"), tr("Leave empty for the demo's own caption.")
        if step.question and stop == step.question.stop + 1:
            hint = tr("Leave empty to show the answer and its explanation.")
        self.caption_label.setText(name)
        self.caption.follow(step.stops[stop - 1].caption if stop else step.caption, hint)

    def _button(self, text: str, change: Callable[[Work], Work]) -> QPushButton:
        return edit_button(self.store, text, change)

    def _choose_picture(self) -> None:
        endings = " ".join(f"*{ending}" for ending in PICTURE_ENDINGS)
        dialog = QFileDialog(self.window(), tr("Add a picture"), "", f"PNG, JPEG ({endings})")
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(
            lambda name: self.store.change_lesson(partial(editing.set_picture, path=Path(name)))
        )
        open_dialog(dialog)

    def _fill_reveals(self, menu: QMenu) -> None:
        scene = editing.current_step(self.store.work).scenes[-1]
        for setting in controls_of(scene.demo_id):
            if setting.control == "layer" and scene.applies(setting):
                change = partial(editing.add_reveal, layer=setting.name)
                add_choice(menu, tr(setting.label), partial(self.store.change_lesson, change))

    def _tick_all(self) -> None:
        controls = None if editing.current_step(self.store.work).controls == () else ()
        self.store.change_lesson(partial(editing.change_step, controls=controls))

    def _with_demo_stops(self, work: Work) -> Work:
        return editing.add_demo_stops(work, self.store.timeline) if self.store.timeline else work

    def _show_stop(self, stop: int) -> None:
        if stop >= 0:
            self.store.go_to((self.store.work.place[0], stop))

    def _set_controls(self, names: list[str]) -> None:
        controls = None if len(names) == len(self.controls.entries) else tuple(names)
        self.store.change_lesson(partial(editing.change_step, controls=controls))


def _set_lesson_title(work: Work, text: str) -> Work:
    return replace(work, lesson=replace(work.lesson, title=rewritten(work.lesson.title, text)))


def _set_words(name: str, work: Work, text: str) -> Work:
    return editing.change_step(
        work, **{name: rewritten(getattr(editing.current_step(work), name), text)}
    )
