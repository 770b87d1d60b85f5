"""The panel in which a teacher makes a lesson."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QPushButton, QScrollArea

from bvstudio.app.commands import Commands, add_choice
from bvstudio.app.controls.panel import controls_of
from bvstudio.app.lessons.outline import Lines, stop_summary
from bvstudio.app.lessons.questions import update_step
from bvstudio.app.store import Store
from bvstudio.app.widgets import (
    STRETCH,
    ActionButton,
    CheckList,
    boxed,
    button,
    column,
    label,
    row,
    shrinkable,
)
from bvstudio.notices import UserError
from bvstudio.scenes import editing
from bvstudio.scenes.captions import fill
from bvstudio.scenes.lesson import MAX_TITLE, MAX_WORDS, Step
from bvstudio.scenes.texts import Texts, rewritten, spoken
from bvstudio.scenes.work import Work
from bvstudio.text import language, shorten, tr


class LessonEditor(QScrollArea):
    def __init__(self, store: Store, commands: Commands) -> None:
        super().__init__()
        self.store = store
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lesson_title = self._line(tr("Lesson title"), _set_lesson_title)
        self.title = self._line(tr("Step title"), partial(_set_words, "title"))
        self.caption = self._text(tr("Caption"), editing.set_caption)
        self.notes = self._text(tr("Speaker's notes"), partial(_set_words, "notes"))
        self.caption_label = label(kind="heading")
        self.number = self._menu_button(tr("Insert a number"), self._fill_numbers, "link")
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
        self.reveal = self._menu_button(tr("Add a reveal"), self._fill_reveals)
        self.for_scene = boxed(
            column(
                row(label(tr("Controls that students see"), "heading"), STRETCH, self.tick),
                self.controls,
                spacing=3,
            )
        )
        self.form = boxed(
            column(
                row(self.up, self.down, self.delete, spacing=4),
                self.matches,
                self.differs,
                self.keep,
                self.title,
                row(self.caption_label, STRETCH, self.number),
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
        _show_text(self.lesson_title, work.lesson.title, tr("Lesson title"))
        self.form.setVisible(bool(work.lesson.steps))
        self.hint.setVisible(not work.lesson.steps)
        if not work.lesson.steps:
            return
        (index, stop), step = work.place, editing.current_step(work)
        self._follow_words(step, stop)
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
        for widget in (self.keep, self.number, self.reveal, self.demo_stops, self.for_scene):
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
        _show_text(self.title, step.title, tr("Step title"))
        _show_text(self.notes, step.notes)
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
        self.caption_label.setText(name)
        _show_text(self.caption, step.stops[stop - 1].caption if stop else step.caption, hint)

    def _line(self, name: str, change: Callable[[Work, str], Work]) -> QLineEdit:
        box = QLineEdit(placeholderText=name, maxLength=MAX_TITLE)
        box.setAccessibleName(name)
        box.textEdited.connect(partial(self._typed, name, change))
        return box

    def _text(self, name: str, change: Callable[[Work, str], Work]) -> QPlainTextEdit:
        box = QPlainTextEdit()
        box.setAccessibleName(name)
        box.setTabChangesFocus(True)
        box.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        box.textChanged.connect(lambda: self._typed(name, change, box.toPlainText()))
        return box

    def _typed(self, name: str, change: Callable[[Work, str], Work], text: str) -> None:
        if len(text) > MAX_WORDS:
            self.store.refuse(
                UserError(tr("A text holds at most {most} characters.", most=MAX_WORDS))
            )
        else:
            self.store.change_lesson(lambda work: change(work, text), typing=name)

    def _button(self, text: str, change: Callable[[Work], Work]) -> QPushButton:
        return button(text, partial(self.store.change_lesson, change))

    def _menu_button(
        self, text: str, fill_menu: Callable[[QMenu], None], kind: str = ""
    ) -> QPushButton:
        def pop_up() -> None:
            menu = QMenu(made)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            fill_menu(menu)
            menu.popup(made.mapToGlobal(made.rect().bottomLeft()))

        made = button(text + "…", pop_up, kind)
        return made

    def _fill_reveals(self, menu: QMenu) -> None:
        scene = editing.current_step(self.store.work).scenes[-1]
        for setting in controls_of(scene.demo_id):
            if setting.control == "layer" and scene.applies(setting):
                change = partial(editing.add_reveal, layer=setting.name)
                add_choice(menu, tr(setting.label), partial(self.store.change_lesson, change))

    def _fill_numbers(self, menu: QMenu) -> None:
        if outcome := self.store.outcome:
            view = self.store.scene.view
            keys = [
                *outcome.describe(view).facts,
                *outcome.result.numbers(),
                *vars(outcome.scene.settings),
            ]
            for placeholder in dict.fromkeys(f"{{{key}}}" for key in keys):
                value = fill(placeholder, outcome, view)
                if value and value != placeholder:
                    insert = partial(self._insert, placeholder)
                    add_choice(menu, f"{placeholder}\t{shorten(value, 24)}", insert)

    def _insert(self, text: str) -> None:
        self.caption.insertPlainText(text)
        # Else the rest of the sentence would go to the clicker's keys.
        self.caption.setFocus()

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


def _show_text(box: QLineEdit | QPlainTextEdit, texts: Texts, hint: str = "") -> None:
    """A box holds the window's language only. Another's text stands in grey, to translate from."""
    text = texts.get(language(), "")
    box.setPlaceholderText(hint if text else spoken(texts) or hint)
    # Setting the text that a box holds already would move its cursor.
    box.blockSignals(True)
    if isinstance(box, QLineEdit) and box.text() != text:
        box.setText(text)
    elif isinstance(box, QPlainTextEdit) and box.toPlainText() != text:
        box.setPlainText(text)
    box.blockSignals(False)
