"""The rows of the question's form: a choice, a condition and a further try."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QRadioButton, QWidget

from bvstudio.app.lessons.boxes import WordsBox
from bvstudio.app.lessons.summaries import changes_summary
from bvstudio.app.store import Store
from bvstudio.app.widgets import STRETCH, Combo, ValueBox, button, column, label, row
from bvstudio.scenes import question_editing as edits
from bvstudio.scenes.editing import current_step
from bvstudio.scenes.lesson import MAX_TITLE, Step
from bvstudio.scenes.number_names import name_of
from bvstudio.scenes.question import Choice, GoalCondition, Question, Variant
from bvstudio.scenes.texts import rewritten
from bvstudio.scenes.work import Work
from bvstudio.text import exact, tr

_RELATIONS = {"<": "<", "<=": "≤", "=": "=", "!=": "≠", ">=": "≥", ">": ">"}


def value_box(name: str, typed: Callable[[str], object]) -> ValueBox:
    def take() -> None:
        if box.isModified():
            box.finish()
            typed(box.text())

    box = ValueBox(maxLength=MAX_TITLE)
    box.setAccessibleName(name)
    box.setFixedWidth(box.fontMetrics().horizontalAdvance("0" * 11))
    box.editingFinished.connect(take)
    return box


class ChoiceRow(QWidget):
    def __init__(self, store: Store, index: int) -> None:
        super().__init__()

        def change(name: str, work: Work, text: str) -> Work:
            old = getattr(edits.current_question(work).choices[index], name)
            return edits.change_part(work, "choices", index, **{name: rewritten(old, text)})

        def tick() -> None:
            self.right.setChecked(True)
            store.change_lesson(partial(edits.change_question, right=index))

        self.right = QRadioButton(ascii_uppercase[index])
        self.right.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.right.clicked.connect(tick)
        self.text = WordsBox(store, tr("A choice"), partial(change, "text"), 1)
        self.reason = WordsBox(store, tr("Why it is wrong"), partial(change, "reason"), 1)
        self.setLayout(row(column(self.right, STRETCH), column(self.text, self.reason, spacing=2)))

    def follow(self, choice: Choice, right: bool) -> None:
        self.right.setChecked(right)
        self.text.follow(choice.text, tr("A choice"))
        self.reason.follow(choice.reason, tr("Why it is wrong"))


class ConditionRow(QWidget):
    def __init__(self, store: Store, index: int) -> None:
        super().__init__()

        def relate(chosen: int) -> None:
            relation = list(_RELATIONS)[chosen]
            store.change_lesson(
                lambda w: edits.change_part(w, "conditions", index, relation=relation)
            )

        def typed(text: str) -> None:
            question = store.work.lesson.steps and current_step(store.work).question
            if question and index < len(question.conditions):
                store.change_lesson(lambda work: edits.set_condition_value(work, index, text))

        self.name, self.relation = label(wrap=True), Combo(tr("Relation"))
        self.relation.setMinimumContentsLength(1)
        self.relation.activated.connect(relate)
        self.value = value_box(tr("Value"), typed)
        layout = row(self.name, self.relation, self.value, spacing=4)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def follow(self, condition: GoalCondition, demo_id: str) -> None:
        self.name.setText(name_of(condition.key, demo_id))
        self.relation.offer(_RELATIONS.items(), condition.relation)
        value = condition.value
        if not self.value.isModified():
            shown = str(value) if isinstance(value, str | bool) else exact(value, 9)
            self.value.setText(shown if isinstance(value, str) else shown.replace(",", "").lower())


class VariantRow(QWidget):
    def __init__(self, store: Store, index: int) -> None:
        super().__init__()

        def show() -> None:
            def varied(work: Work) -> Work:
                question = edits.current_question(work)
                work = work.at((work.place[0], question.stop))
                return work.showing(work.scene.with_values(question.variants[index].changes))

            store.change_lesson(varied)

        def pick(right: int) -> None:
            store.change_lesson(
                lambda work: edits.change_part(work, "variants", index, right=right)
            )

        def solve() -> None:
            store.change_lesson(partial(edits.keep_variant_solution, index=index), agreed=True)

        self.summary, self.right = label(wrap=True), Combo(tr("The right choice"))
        self.right.activated.connect(pick)
        self.solve = button(tr("Keep the figure as its solution"), solve, "link")
        links = row(button(tr("Show it"), show, "link"), STRETCH, self.right, self.solve)
        self.setLayout(column(self.summary, links, spacing=0))

    def follow(self, step: Step, question: Question, letters: str, variant: Variant) -> None:
        scene = step.scenes[0]
        lines = [changes_summary(scene, variant.changes)]
        if question.kind == "goal" and variant.solution:
            lines.append(tr("Solution: {text}", text=changes_summary(scene, variant.solution)))
        self.summary.setText("\n".join(lines))
        self.right.setVisible(question.kind == "choose")
        answers = [(n, tr("Answer: {answer}", answer=letter)) for n, letter in enumerate(letters)]
        self.right.offer(answers, question.right if variant.right is None else variant.right)
        self.solve.setVisible(question.kind == "goal")
