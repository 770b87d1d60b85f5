"""The editor's page for a step's question."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QMenu, QPushButton, QWidget

from bvstudio.app.lessons.boxes import Rows, WordsBox, edit_button, fill_numbers, menu_button
from bvstudio.app.lessons.question_rows import ChoiceRow, ConditionRow, VariantRow, value_box
from bvstudio.app.store import Store
from bvstudio.app.widgets import STRETCH, Combo, boxed, button, column, label, row, unmarked
from bvstudio.notices import UserError
from bvstudio.scenes import question_editing as edits
from bvstudio.scenes.editing import current_step
from bvstudio.scenes.lesson import MAX_TITLE, Step
from bvstudio.scenes.marking import mark, right_number, unfinished, value_of
from bvstudio.scenes.number_names import name_of
from bvstudio.scenes.question import Choice, GoalCondition, Question
from bvstudio.scenes.question_editing import Parts, change_question, current_question
from bvstudio.scenes.texts import rewritten
from bvstudio.scenes.work import Work
from bvstudio.text import exact, shorten, tr


class QuestionForm(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.kind, self.stop = Combo(tr("Kind of question")), Combo(tr("When it is asked"))
        self.kind.activated.connect(lambda n: self._edit(edits.set_kind, self.kind.entries[n][0]))
        self.stop.activated.connect(lambda stop: self._edit(change_question, stop=stop))
        self.prompt = WordsBox(store, tr("Question"), partial(_set_words, "prompt"))
        self.explanation = WordsBox(store, tr("Explanation"), partial(_set_words, "explanation"), 3)
        self.insert = menu_button(tr("Insert a number"), self._fill_inserts, "link")
        self.state, self.trouble = label(kind="muted", wrap=True), label(kind="trouble", wrap=True)

        self.choices = Rows(partial(ChoiceRow, store), self._deleter("choices"))
        add_choice = self._adder(tr("Add a choice"), "choices", Choice())
        self.for_choice = boxed(
            column(_heading(tr("Choices: tick the right one"), add_choice), self.choices)
        )

        self.answer = menu_button("", partial(fill_numbers, store, self._set_answer))
        self.answer.setAccessibleName(tr("The number that is asked for"))
        self.tolerance = value_box(tr("Tolerance"), self._set_tolerance)
        self.for_number = boxed(row(self.answer, label("±"), self.tolerance))
        self.for_number.layout().setStretch(0, 1)  # type: ignore[union-attr]

        self.conditions = Rows(partial(ConditionRow, store), self._deleter("conditions"))
        self.add_condition = menu_button(
            tr("Add a condition"), partial(fill_numbers, store, self._add_condition), "link"
        )
        self.solve = button(
            tr("Keep the figure as the solution"), partial(self._take, edits.keep_solution)
        )
        self.for_goal = boxed(
            column(_heading(tr("Conditions"), self.add_condition), self.conditions, self.solve)
        )

        self.hints = Rows(self._hint_box, self._deleter("hints"))
        self.new_seed = QCheckBox(tr("Draw new data for each try"))
        self.new_seed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.new_seed.clicked.connect(lambda on: self._edit(change_question, new_seed=on))
        self.variants = Rows(partial(VariantRow, store), self._deleter("variants"))
        vary = button(tr("Add this figure"), partial(self._take, edits.add_variant), "link")
        self.for_tries = boxed(
            column(_heading(tr("Further tries"), vary), self.new_seed, self.variants, spacing=3)
        )
        self.form = boxed(
            column(
                _heading(tr("Question"), self.insert),
                self.prompt,
                self.for_choice,
                self.for_number,
                self.for_goal,
                self.state,
                self.trouble,
                label(tr("Explanation, shown after the answer"), "heading"),
                self.explanation,
                _heading(tr("Hints"), self._adder(tr("Add a hint"), "hints", {})),
                self.hints,
                self.for_tries,
                spacing=4,
            )
        )
        self.setLayout(column(row(self.kind, self.stop), self.form, spacing=4))

    def follow(self, step: Step) -> None:
        question, scene = step.question, step.scene
        kinds = [(None, tr("No question")), ("choose", tr("Choose an answer"))]
        kinds += [("number", tr("Type a number")), ("goal", tr("Reach a goal"))] if scene else []
        self.kind.offer(kinds, question and question.kind)
        self.form.setVisible(question is not None)
        self.stop.setVisible(question is not None)
        if question is None:
            return
        stops = range(len(step.stops) + 1)
        self.stop.offer([(n, tr("Asked at stop {stop}", stop=n + 1)) for n in stops], question.stop)
        self.prompt.follow(question.prompt)
        self.explanation.follow(question.explanation)
        self.for_choice.setVisible(question.kind == "choose")
        self.for_number.setVisible(question.kind == "number")
        self.for_goal.setVisible(question.kind == "goal")
        for widget in (self.insert, self.for_tries):
            widget.setVisible(scene is not None)
        for widget in (self.insert, self.answer, self.add_condition):
            widget.setEnabled(self.store.work.on_step and self.store.outcome is not None)
        for index, line in enumerate(self.choices.hold(len(question.choices))):
            line.follow(question.choices[index], index == question.right)
        for box, hint in zip(self.hints.hold(len(question.hints)), question.hints, strict=True):
            box.follow(hint)
        if scene:
            self._follow_numbers(step, question, scene.demo_id)
        try:
            state, trouble = self._state(step, question), ""
        except UserError as error:
            state, trouble = "", str(error)
        for text, words in ((self.state, state), (self.trouble, trouble)):
            text.setText(words)
            text.setVisible(bool(words))

    def _follow_numbers(self, step: Step, question: Question, demo_id: str) -> None:
        name = name_of(question.answer, demo_id) or tr("The number that is asked for")
        self.answer.setText(unmarked(shorten(name, 32)) + " ▾")
        if not self.tolerance.isModified():
            share = exact(100 * question.tolerance) + "%"
            self.tolerance.setText(share if question.relative else exact(question.tolerance))
        for index, line in enumerate(self.conditions.hold(len(question.conditions))):
            line.follow(question.conditions[index], demo_id)
        self.solve.setEnabled(self.store.work.on_step and self.store.work.on_detour)
        self.new_seed.setVisible("seed" in step.scenes[0].values)
        self.new_seed.setChecked(question.new_seed)
        letters = ascii_uppercase[: len(question.options)]
        for index, tried in enumerate(self.variants.hold(len(question.variants))):
            tried.follow(step, question, letters, question.variants[index])

    def _state(self, step: Step, question: Question) -> str:
        """What a student would be told now. Raises UserError if the question cannot work."""
        if fault := unfinished(step):
            raise UserError(fault)
        work, outcome = self.store.work, self.store.outcome
        if question.kind == "choose" or outcome is None or not work.on_step:
            return ""
        posed = step.scenes[question.stop]
        if question.kind == "number":
            if outcome.scene.inputs != posed.inputs:
                return ""
            return tr("Answer: {answer}", answer=exact(right_number(step, outcome), 4))
        marked = mark(step, work.scene, outcome)
        if marked.right and work.scene == posed:
            raise UserError(tr("The goal is reached before the student does anything."))
        if not marked.right and work.place[1] == question.stop + 1 and not work.on_detour:
            raise UserError(tr("This solution does not reach the goal."))
        if marked.right:
            return tr("This figure reaches the goal.")
        return marked.reason or tr("This figure does not reach the goal.")

    def _edit(self, change: Callable[..., Work], *values: Any, **named: Any) -> None:
        self.store.change_lesson(lambda work: change(work, *values, **named))

    def _take(self, change: Callable[[Work], Work]) -> None:
        """The changed figure goes into the question, so there is nothing to ask about."""
        self.store.change_lesson(change, agreed=True)

    def _adder(self, text: str, parts: Parts, part: object) -> QPushButton:
        return edit_button(self.store, text, lambda work: edits.add_part(work, parts, part), "link")

    def _deleter(self, parts: Parts) -> Callable[[int], None]:
        return partial(self._edit, edits.delete_part, parts)

    def _hint_box(self, index: int) -> WordsBox:
        def change(work: Work, text: str) -> Work:
            hint = rewritten(current_question(work).hints[index], text)
            return edits.set_part(work, "hints", index, hint)

        return WordsBox(self.store, tr("A hint"), change, 1)

    def _fill_inserts(self, menu: QMenu) -> None:
        box = QApplication.focusWidget()
        target = box if isinstance(box, WordsBox) and self.isAncestorOf(box) else self.prompt
        fill_numbers(self.store, target.insert_number, menu)

    def _set_tolerance(self, typed: str) -> None:
        # The box also finishes when it loses the focus because its question has gone.
        if self.store.work.lesson.steps and current_step(self.store.work).question:
            self._edit(edits.set_tolerance, typed)

    def _set_answer(self, key: str) -> None:
        self._edit(change_question, answer=key)

    def _add_condition(self, key: str) -> None:
        """It starts from the value that the figure has."""
        outcome, work = self.store.outcome, self.store.work
        value = value_of(key, outcome, work.scene.view) if outcome else None
        if isinstance(value, str | bool):
            condition = GoalCondition(
                key, "=", value[:MAX_TITLE] if isinstance(value, str) else value
            )
        else:
            finite = isinstance(value, int | float) and abs(value) < 1e300
            condition = GoalCondition(key, "<", float(f"{value:.3g}") if finite else 0.0)
        if current_step(work).question:
            self._edit(edits.add_part, "conditions", condition)


def _heading(text: str, link: QPushButton) -> QWidget:
    return boxed(row(label(text, "heading"), STRETCH, link))


def _set_words(name: str, work: Work, text: str) -> Work:
    return change_question(work, **{name: rewritten(getattr(current_question(work), name), text)})
