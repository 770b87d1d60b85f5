"""The window's one state. Widgets ask it for edits and redraw when it signals."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from bvstudio.app.worker import Worker
from bvstudio.demos import title_of
from bvstudio.demos.core.demo import Action, View
from bvstudio.demos.core.description import plain_text
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.timeline import Timeline
from bvstudio.notices import UserError
from bvstudio.scenes.captions import fill_markup
from bvstudio.scenes.columns import carrying, changed_columns
from bvstudio.scenes.history import History
from bvstudio.scenes.lesson import Place, Slide
from bvstudio.scenes.markup import escaped
from bvstudio.scenes.outcome import Outcome, run
from bvstudio.scenes.scene import Scene
from bvstudio.scenes.texts import spoken
from bvstudio.scenes.work import POSITION, Work
from bvstudio.text import tr

Change = Callable[[Work], Work]


@dataclass(frozen=True)
class Shown:
    """What the figure shows: an outcome in a view, or else a card."""

    outcome: Outcome | None = None
    view: View = View()
    # A lesson's caption in place of the demo's own, or the card's text, as markup.
    words: str = ""
    slide: Slide = Slide()


class Store(QObject):
    # The work changed: controls should follow.
    changed = Signal()
    # `shown` changed: figures should follow.
    drawn = Signal()
    # `shown` has caught up with the work, and no job runs.
    settled = Signal()
    progressed = Signal(float)
    # A message for the user, and the name of the setting to blame, if any.
    refused = Signal(str, str)
    said = Signal(str)
    # A scene of the user's, and the change that waits for their word because it would drop that.
    questioned = Signal(object, object)
    # A message that a scene of the user's was replaced, and a call that brings it back.
    replaced = Signal(str, object)
    # The user has chosen other columns of their own table.
    columns_chosen = Signal()
    crashed = Signal(object)
    # Other work has been opened.
    opened = Signal()

    def __init__(self, work: Work, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.work = work
        self.history = History()
        self.shown = Shown()
        self._saved = work.content
        # Whether the lesson's editor is open, and whether a class is watching.
        self.editing = self.presenting = False
        # None until the user says whether they teach or study.
        self.wants_study: bool | None = None
        # Every new state passes it, and it holds back what a student may not see yet.
        self.gate: Change = lambda work: work
        # The demos whose changed scenes were saved or seen in the editor, and so are no detour.
        self._meant = work.explored
        self._outcomes: dict[str, Outcome] = {}
        self._asked: object = None
        self._last_edit = ""
        self._typing: object = None
        # None outside a gesture; within one, whether it has its entry in the history yet.
        self._recorded: bool | None = None
        self._worker = Worker(self)
        self._worker.done.connect(self._arrived)
        self._worker.failed.connect(self._failed)
        self._worker.progressed.connect(self.progressed)

    @property
    def scene(self) -> Scene:
        return self.work.scene

    @property
    def studying(self) -> bool:
        return self.studies(self.work)

    def studies(self, work: Work) -> bool:
        return bool(self.wants_study and work.lesson.steps) and not (
            self.editing or self.presenting
        )

    @property
    def busy(self) -> bool:
        return self._worker.busy

    @property
    def outcome(self) -> Outcome | None:
        """The open scene's outcome, once it has arrived."""
        outcome = self._outcomes.get(self.work.demo_id)
        fresh = outcome and outcome.scene.inputs == self.scene.inputs and not self.work.on_card
        return outcome if fresh else None

    @property
    def timeline(self) -> Timeline | None:
        return self.outcome.timeline(self.scene.view) if self.outcome else None

    @property
    def unsaved(self) -> bool:
        return self.work.content != self._saved

    def mark_saved(self, work: Work | None) -> None:
        """`work` is what a file holds now; None when no file holds anything."""
        self._saved = work and work.content
        self._meant = self.work.explored
        self.changed.emit()

    def edit(self, changes: Changes) -> bool:
        """Change settings or view values. A refused edit changes nothing and returns False."""
        self._last_edit = next(iter(changes), "")
        try:
            scene = self.scene.edited(changes)
        except UserError as error:
            self.refuse(error)
            return False
        if changes.keys() <= POSITION.keys():
            self.move(self.work.showing(scene))
        elif scene != self.scene:
            before = self.work
            self.commit(carrying(before.exploring(scene), before.scene))
            if changed_columns(before.scene, scene):
                self.columns_chosen.emit()
            if not changes.keys() & {"moved", "deleted"}:
                self.tell_lost_points(before)
        return True

    def commit(self, work: Work, typing: object = None) -> None:
        """Go to a new state that can be undone. A run with one `typing` is undone together."""
        if work != self.work:
            if not self._recorded and (typing is None or typing != self._typing):
                self.history.record(self.work)
            if self._recorded is not None:
                self._recorded = True
            self.move(work)
            self._typing = typing

    def tell_lost_points(self, before: Work) -> None:
        """Other data or columns drop the points that were edited by hand. Offer them back."""
        for name, scene in before.scenes.items():
            if scene.has_edited_points and not self.work.scenes[name].has_edited_points:
                self._offer_back(tr("The points that you edited by hand are gone."), before, scene)

    def explore(self, make: Callable[[], Scene]) -> bool:
        """Open the scene that `make` gives, unless it refuses."""
        self._last_edit = ""
        try:
            scene = make()
        except UserError as error:
            self.refuse(error)
            return False
        if scene != self.scene or self.work.on_card:
            before = self.work
            self.commit(before.exploring(scene))
            self.tell_lost_points(before)
            if scene.demo_id != before.demo_id:
                self._tell_replaced(before)
        return True

    def act(self, action: Action[Any, Any]) -> None:
        """Do what a button of the demo, or a click in its figure, asks."""
        outcome = self._outcomes.get(self.work.demo_id)
        if outcome and action.copies:
            working = outcome.describe(self.scene.view).working[action.copies]
            QGuiApplication.clipboard().setText(plain_text(working))
            self.said.emit(tr("Copied."))
        elif outcome or not callable(action.changes):
            self.explore(partial(self.scene.after, action, outcome and outcome.picture))

    def go_to(self, place: Place, agreed: bool = False) -> None:
        """Show a stop of the lesson."""
        self.change_lesson(lambda work: work.at(place), agreed=agreed)

    def change_lesson(self, change: Change, typing: object = None, agreed: bool = False) -> bool:
        """Edit the lesson or move in it. Returns False if that is refused, or waits for an answer.

        A scene of the user's that would go is asked about, unless they have `agreed`. A detour,
        or any scene in front of a class, must not hold up the clicker, and is offered back.
        """
        # A student's changes are tries, and not work to be kept.
        before, agreed = self.work, agreed or (self.studying and not self._meant)
        try:
            work = change(before)
        except UserError as error:
            self.refuse(error)
            return False
        scene = None if agreed or self.presenting else before.displaced(work)
        if scene and (self.editing or scene.demo_id in self._meant):
            self.questioned.emit(scene, change)
            return False
        if (work.lesson, work.explored) == (before.lesson, before.explored):
            self.move(work)
        else:
            self.commit(work, typing)
            if not agreed:
                self._tell_replaced(before)
        return True

    def set_editing(self, editing: bool) -> None:
        if self.editing:
            self._meant = self.work.explored
        studied, self.editing = self.studying, editing
        if editing and self.wants_study is None:
            self.wants_study = False
            self.changed.emit()
        if studied != self.studying:
            self.move(self.work)

    def set_presenting(self, presenting: bool) -> None:
        changed, self.presenting = presenting != self.presenting, presenting
        if changed and self.wants_study is not False and self.work.lesson.steps:
            self.move(self.work)

    def move(self, work: Work) -> None:
        """Go to a new state without an entry in the history."""
        self.work, self._typing = self.gate(work), None
        self._meant &= self.work.explored
        self.refresh()

    def gesture(self, active: bool) -> None:
        """Edits from True until False, such as those of one drag, are undone together."""
        self._recorded = False if active else None

    def replace_work(self, work: Work) -> None:
        """Start afresh, as when a file opens."""
        self.history, self._saved, self._outcomes = History(), work.content, {}
        self._asked, self._meant = None, work.explored
        self._worker.cancel()
        self.move(work)
        self.opened.emit()

    def came_from(self, saved: Work) -> None:
        """A file was opened at another step. Offer back a changed scene that this replaced."""
        self._tell_replaced(saved)

    def undo(self) -> None:
        if self.history.past:
            self.move(self.history.undo(self.work))

    def redo(self) -> None:
        if self.history.future:
            self.move(self.history.redo(self.work))

    def refuse(self, error: UserError) -> None:
        self.changed.emit()
        self.refused.emit(str(error), error.setting)

    def cancel(self) -> None:
        """Give up the running job, and go back to the last scene that has a picture."""
        if self.busy:
            self._worker.cancel()
            self._retreat(tr("Cancelled."))

    def stop(self) -> None:
        self._worker.stop()

    def refresh(self) -> None:
        """Show the work, computing first if its result is not at hand."""
        ready = self.work.on_card or self.outcome is not None
        if ready:
            self._asked = None
            self._worker.cancel()
        elif self._asked != self.scene.inputs:
            self._asked = self.scene.inputs
            self._worker.submit(partial(run, self.scene))
        work = self.work
        self.changed.emit()
        # A listener may have made an edit, and that has had its own refresh.
        if ready and self.work is work:
            self._show(self._current())
            self.settled.emit()

    def _tell_replaced(self, before: Work) -> None:
        # Off its step, a scene counts only if it is gone, and not if it is merely out of sight.
        if scene := replace(before, on_step=False).displaced(self.work):
            text = tr("Your changes to “{demo}” were replaced.", demo=title_of(scene.demo_id))
            self._offer_back(text, before, scene)

    def _offer_back(self, text: str, before: Work, scene: Scene) -> None:
        def bring_back() -> None:
            moved = before.on_step and before.place != self.work.place
            work = self.work.at(before.place) if moved else self.work
            self.commit(work.exploring(scene))

        self.replaced.emit(text, bring_back)

    @property
    def _slide(self) -> Slide:
        return self.work.step.slide(self.work.place[0] + 1) if self.work.step else Slide()

    def _current(self) -> Shown:
        step, stop = self.work.step, self.work.place[1]
        question = step.question if step and self.studying else None
        step = step.for_student if step and question else step
        if step and self.work.on_card:
            return Shown(words=step.card_at(stop), slide=self._slide)
        assert self.outcome
        caption = step.caption_for(stop, self.scene) if step else ""
        if question and stop <= question.stop and not caption:
            # The demo's own caption might give the answer, but it helps towards a goal.
            trying = question.kind == "goal" and self.work.on_detour
            caption = "" if trying else spoken(question.prompt)
        words = fill_markup(caption, self.outcome, self.scene.view)
        return Shown(self.outcome, self.scene.view, words, self._slide)

    def _show(self, shown: Shown) -> None:
        self.shown = shown
        self.drawn.emit()

    def _arrived(self, outcome: Outcome) -> None:
        self._outcomes[outcome.scene.demo_id] = outcome
        if self.outcome:
            self.refresh()
        elif outcome.scene.demo_id == self.work.demo_id and self.work.demo_id in self.work.explored:
            # A late result in a drag is still worth a frame.
            self._show(Shown(outcome, outcome.scene.view, slide=self._slide))

    def _failed(self, error: Exception, job: Any) -> None:
        if job.args[0].inputs != self.scene.inputs:
            return
        if isinstance(error, UserError):
            self._retreat(str(error))
            self.refused.emit(str(error), error.setting or self._last_edit)
        else:
            self._retreat(tr("This could not be computed."))
            self.crashed.emit(error)

    def _retreat(self, reason: str) -> None:
        self._asked = None
        good = self._outcomes.get(self.work.demo_id)
        if good is None or self.work.demo_id not in self.work.explored:
            # A file's own scene has no earlier state. Its controls stay, so that it can be mended.
            self._show(Shown(words=f"{tr('No picture')}\n{escaped(reason)}"))
            self.changed.emit()
            self.settled.emit()
            return
        for depth, earlier in enumerate(reversed(self.history.past), 1):
            if earlier.lesson != self.work.lesson or earlier.demo_id != self.work.demo_id:
                break
            if earlier.scene.inputs == good.scene.inputs:
                for _ in range(depth):
                    self.history.past.pop()
                self._recorded = None if self._recorded is None else False
                self.move(replace(earlier, tables=self.work.tables))
                return
        self.move(self.work.showing(good.scene))
