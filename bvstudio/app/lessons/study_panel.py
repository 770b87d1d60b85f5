"""Under the outline: the section's goal, and for a student the step's question."""

from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QScrollArea, QWidget

from bvstudio.app.lessons.marked_text import MarkedText
from bvstudio.app.lessons.studying import Student
from bvstudio.app.widgets import STRETCH, boxed, button, column, label, row, shrinkable
from bvstudio.scenes.question import MAX_CHOICES, Question
from bvstudio.scenes.texts import spoken
from bvstudio.text import tr


class QuestionBox(QFrame):
    def __init__(self, student: Student) -> None:
        super().__init__()
        self.setObjectName("question")
        self.student = student
        self._turn: object = None
        self.prompt, self.hints, self.explanation = MarkedText(), MarkedText("muted"), MarkedText()
        self.reason, self.verdict = MarkedText("trouble"), label(kind="verdict")
        self.choices = [MarkedText() for _ in range(MAX_CHOICES)]
        self.letters, self._rows = [], list[QWidget]()
        for index, text in enumerate(self.choices):
            letter = button(ascii_uppercase[index], partial(student.answer, index))
            letter.setFixedWidth(2 * self.fontMetrics().height())
            text.clicked.connect(letter.click)
            text.setCursor(Qt.CursorShape.PointingHandCursor)
            self.letters.append(letter)
            self._rows.append(boxed(row(letter, text, spacing=8)))
        self.number = QLineEdit(placeholderText=tr("Your answer"), maxLength=60)
        self.number.setAccessibleName(tr("Your answer"))
        self.number.returnPressed.connect(self._check)
        self.check = button(tr("Check"), self._check, "primary")
        self.hint = button(tr("A hint"), student.hint, "link")
        self.give_up = button(tr("Show the answer"), student.give_up, "link")
        self.again = button("", student.try_again, "link")
        self.asking = boxed(
            column(
                *self._rows,
                row(self.number, self.check),
                self.reason,
                self.hints,
                row(self.hint, STRETCH, self.give_up),
                spacing=5,
            )
        )
        self.telling = boxed(column(self.verdict, self.explanation, self.again, spacing=4))
        self.setLayout(column(self.prompt, self.asking, self.telling, margin=9))

    def follow(self, question: Question, stop: int) -> None:
        student, turn = self.student, self.student.turn
        if turn is not self._turn:
            self._turn = turn
            self.number.clear()
        reached = question.kind == "goal" and turn.result == "right"
        told = stop > question.stop or reached
        if told and self.number.hasFocus():
            self.number.clearFocus()
        self.prompt.say(student.filled(spoken(question.prompt)))
        self.asking.setVisible(not told)
        self.telling.setVisible(told)
        self.explanation.say(student.explanation if told else "")
        self.verdict.setText("✓ " + tr("Right."))
        self.verdict.setVisible(turn.result == "right")
        fresh = turn.step and turn.step.has_new_numbers
        self.again.setText(tr("Try new numbers") if fresh else tr("Try again"))
        self.again.setAccessibleName(self.again.text())
        for index, line in enumerate(self._rows):
            line.setVisible(index < len(question.options))
            if index < len(question.options):
                self.choices[index].say(student.filled(spoken(question.choices[index].text)))
                self.letters[index].setText("✗" if turn.wrong == index else ascii_uppercase[index])
        self.number.setVisible(question.kind == "number")
        self.check.setVisible(question.kind != "choose")
        self.reason.say(turn.reason)
        hints = [text for text in map(spoken, question.hints) if text]
        given = (tr("Hint: {text}", text=student.filled(text)) for text in hints[: turn.hints])
        self.hints.say("\n".join(given))
        self.hint.setVisible(turn.hints < len(hints))

    def _check(self) -> None:
        self.student.answer(None if self.number.isHidden() else self.number.text())


class StudyPanel(QScrollArea):
    """It takes the height that its words need, and leaves the rest to the controls."""

    def __init__(self, student: Student) -> None:
        super().__init__()
        self.student, self.store = student, student.store
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.goal = MarkedText("muted")
        self.skip = button(tr("Skip this side topic") + " →", self._skip, "link")
        self.question = QuestionBox(student)
        self.score = label(wrap=True)
        self._said: object = None
        self._content = column(self.goal, self.skip, self.question, self.score, spacing=4)
        self._content.setContentsMargins(12, 8, 12, 0)
        self.setWidget(shrinkable(boxed(column(self._content, STRETCH, spacing=0))))
        self.store.changed.connect(self.follow)
        student.changed.connect(self.follow)

    def follow(self) -> None:
        store, work = self.store, self.store.work
        steps, (index, stop) = work.lesson.steps, work.place
        if not steps or store.editing:
            self.hide()
            return
        span = work.lesson.section_of(index)
        section = steps[span.start].section
        question = work.step.question if work.step and store.studying else None
        if question and stop < question.stop:
            question = None
        # A goal may name the very thing that is asked.
        goal = spoken(section.goal) if section and not question else ""
        self.goal.say(goal and tr("Goal: {text}", text=goal))
        self.skip.setVisible(bool(section and section.side_topic and span.stop < len(steps)))
        self.question.setVisible(question is not None)
        if question:
            self.question.follow(question, stop)
        asked = [n for n, step in enumerate(steps) if step.question]
        ended = store.studying and asked and work.lesson.after(work.place) == work.place
        self.score.setVisible(bool(ended))
        if ended:
            right = sum(self.student.result(n) == "right" for n in asked)
            text = tr("Questions answered rightly: {right} of {all}.", right=right, all=len(asked))
            self.score.setText(text)
        parts = (self.goal, self.skip, self.question, self.score)
        self.setVisible(any(not part.isHidden() for part in parts))
        # Layouts learn of new words only when the event loop runs.
        QTimer.singleShot(0, self, self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            QTimer.singleShot(0, self, self._fit)

    def _fit(self) -> None:
        for inner in (self.question.asking, self.question.telling, self.question):
            inner.layout().invalidate()  # type: ignore[union-attr]
            inner.updateGeometry()
        self._content.invalidate()
        needed = self._content.heightForWidth(self.viewport().width())
        self.setMaximumHeight(2 + (needed if needed > 0 else self._content.sizeHint().height()))
        turn = self.student.turn
        if (said := (turn.reason, turn.hints)) != self._said:
            self._said = said
            QTimer.singleShot(0, self, self._show_reply)

    def _show_reply(self) -> None:
        bar, turn = self.verticalScrollBar(), self.student.turn
        bar.setValue(bar.maximum() if turn.reason or turn.hints else 0)

    def _skip(self) -> None:
        work = self.store.work
        self.store.go_to((work.lesson.section_of(work.place[0]).stop, 0))
