"""A student's way through a lesson: what they have seen and answered, and the open question."""

import hashlib
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

import msgspec
from PySide6.QtCore import QObject, Signal

from bvstudio.app.preferences import Preferences, Progress
from bvstudio.app.store import Store
from bvstudio.notices import UserError
from bvstudio.scenes.captions import fill_markup
from bvstudio.scenes.lesson import Lesson, Step
from bvstudio.scenes.marking import mark
from bvstudio.scenes.markup import escaped
from bvstudio.scenes.outcome import Outcome
from bvstudio.scenes.scene import declarations
from bvstudio.scenes.texts import spoken
from bvstudio.scenes.work import Work
from bvstudio.text import language, sentences, tr


@dataclass
class Turn:
    """One try at one question."""

    step: Step | None = None
    hints: int = 0
    # The choice or the verdict that was last found wrong, and why, as markup.
    wrong: int | None = None
    reason: str = ""
    result: Literal["", "right", "shown"] = ""
    # The outcome of the stop that asks, which a student may go on to change.
    posed: Outcome | None = None
    # The outcome that the explanation speaks of, with its scene as it showed.
    explained: Outcome | None = None
    # A goal waits to be checked until its figure is computed.
    waiting: bool = False


class Student(QObject):
    changed = Signal()

    def __init__(self, store: Store, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.store, self._preferences = store, preferences
        self.progress, self.turn = Progress(), Turn()
        self._lesson: Lesson | None = None
        self._name, self._keys, self._language = "", list[str](), language()
        store.wants_study = preferences.now.mode == "study" if preferences.now.mode else None
        store.gate = self._held_back
        store.settled.connect(self._follow)
        store.opened.connect(self.resume)

    def choose(self, studying: bool) -> None:
        self._preferences.update(mode="study" if studying else "teach")
        self.store.wants_study = studying
        self.resume()

    def resume(self) -> None:
        """A lesson that is at its start goes to where the student left it."""
        work = self.store.work
        self._read(work.lesson)
        at_start = self.store.studying and work.place == (0, 0) and not work.on_detour
        if at_start and self.progress.last in self._keys[1:]:
            self.store.go_to((self._keys.index(self.progress.last), 0))
            self.store.said.emit(tr("This is where you left off."))
        else:
            self.store.move(work)

    def start_again(self) -> None:
        self.turn = Turn()
        self._keep(Progress())
        self.store.move(replace(self.store.work, attempt=0).at((0, 0)))

    def seen(self, index: int) -> bool:
        self._read(self.store.work.lesson)
        return index == self.store.work.place[0] or self._keys[index] in self.progress.seen

    def result(self, index: int) -> str:
        self._read(self.store.work.lesson)
        return self.progress.results.get(self._keys[index], "")

    def answer(self, given: int | str | None) -> None:
        """A choice or a typed number, or None for the figure as a try at the goal."""
        turn, store = self.turn, self.store
        step = turn.step
        if not (step and step.question):
            return
        turn.waiting = given is None and store.busy
        outcome = store.outcome if given is None else turn.posed
        if turn.waiting:
            return
        try:
            if outcome is None and not isinstance(given, int):
                raise UserError(tr("Press Restore to bring back the question's figure."))
            marked = mark(step, store.scene if given is None else given, outcome)
        except UserError as error:
            turn.wrong, turn.reason = None, escaped(str(error))
            self.changed.emit()
            return
        if marked.right:
            self._finish("right", stay=given is None)
            return
        turn.wrong = given if isinstance(given, int) else -1
        turn.reason = sentences(tr("Not yet.") if given is None else tr("No."), marked.reason)
        if isinstance(given, str) and outcome and outcome.scene.inputs != store.scene.inputs:
            back = tr("Press Restore to bring back the question's figure.")
            turn.reason = sentences(turn.reason, back)
        self.changed.emit()

    def hint(self) -> None:
        self.turn.hints += 1
        self.changed.emit()

    def give_up(self) -> None:
        self._finish("shown", stay=False)

    def try_again(self) -> None:
        work, step = self.store.work, self.turn.step
        if step and step.question:
            self.turn = Turn()
            attempt = work.attempt + step.has_new_numbers
            self.store.move(replace(work, attempt=attempt).at((work.place[0], step.question.stop)))

    def filled(self, text: str, explaining: bool = False) -> str:
        """One of the question's texts as markup, or nothing while its numbers are to come."""
        step, outcome = self.turn.step, self.turn.explained if explaining else self.turn.posed
        if outcome:
            return fill_markup(text, outcome, outcome.scene.view)
        return "" if step and step.scene and "{" in text else text

    @property
    def explanation(self) -> str:
        question = self.turn.step and self.turn.step.question
        lines = (question.answer_line, spoken(question.explanation)) if question else ()
        return "\n".join(filter(None, (self.filled(line, explaining=True) for line in lines)))

    def _finish(self, result: Literal["right", "shown"], stay: bool) -> None:
        turn, store = self.turn, self.store
        assert turn.step and turn.step.question
        turn.result, turn.wrong, turn.reason = result, None, ""
        index = store.work.place[0]
        if self.result(index) != "right":
            results = {**self.progress.results, self._keys[index]: result}
            self._keep(msgspec.structs.replace(self.progress, results=results))
        turn.explained = self._as_shown() if stay else None
        store.move(store.work if stay else store.work.at((index, turn.step.question.stop + 1)))

    def _as_shown(self) -> Outcome | None:
        return self.store.outcome and replace(self.store.outcome, scene=self.store.scene)

    def _held_back(self, work: Work) -> Work:
        """The work with nothing in it that answers an open question."""
        if not self.store.studies(work):
            return replace(work, attempt=0).at(work.place) if work.attempt else work
        self._read(work.lesson)
        (index, stop), step = work.place, work.step
        if step and step != self.turn.step:
            self.turn = Turn(step)
        if not (step and step.question) or self.turn.result:
            return work
        asking = step.question.stop
        passed = self._keys[index] in self.progress.results and not work.attempt
        if stop > asking:
            return work if passed else work.at((index, asking))
        if step.scene and not passed:
            own, known = step.scenes[stop].values, declarations(work.demo_id)
            early = [n for n, s in known.items() if s.answer and work.scene.values[n] > own[n]]
            if early and step.question.kind != "goal":
                self.store.said.emit(tr("Answer the question first, or choose “Show the answer”."))
                return work.showing(work.scene.with_values(dict.fromkeys(early, False)))
        return work

    def _follow(self) -> None:
        store, turn = self.store, self.turn
        if not store.studying:
            return
        work = store.work
        self._read(work.lesson)
        key = self._keys[work.place[0]]
        # A lesson opens at its start, which must not replace where the student left it.
        last = key if work.place[0] else self.progress.last
        if last != self.progress.last or key not in self.progress.seen:
            seen = self.progress.seen | {key}
            self._keep(msgspec.structs.replace(self.progress, last=last, seen=seen))
        if self._language != language():
            self._language, turn.reason, turn.wrong = language(), "", None
        if work.step and (question := work.step.question) and not work.on_detour:
            if work.place[1] == question.stop:
                turn.posed = self._as_shown()
            elif work.place[1] == question.stop + 1:
                turn.explained = self._as_shown()
        if turn.waiting:
            self.answer(None)
        self.changed.emit()

    def _read(self, lesson: Lesson) -> None:
        """Steps are known by their words, so that progress outlives a teacher's other edits."""
        if lesson is self._lesson or not lesson.steps:
            return
        self._lesson, self._keys = lesson, []
        counts = Counter[str]()
        for step in lesson.steps:
            key = _digest(step.title, step.question and step.question.prompt)
            counts[key] += 1
            self._keys.append(f"{key}.{counts[key]}")
        self._name = _digest(lesson.title or [step.title for step in lesson.steps])
        self.progress = self._preferences.progress().get(self._name, Progress())

    def _keep(self, progress: Progress) -> None:
        self.progress = progress
        self._preferences.update(progress={**self._preferences.progress(), self._name: progress})


def _digest(*words: object) -> str:
    return hashlib.sha256(msgspec.json.encode(words, order="sorted")).hexdigest()[:12]
