"""Moving through a timeline: by a timer, a frame at a time, or by the clicker's stops."""

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from bvstudio.app.store import Store
from bvstudio.demos.core.timeline import END, Position, Timeline
from bvstudio.scenes.editing import hidden_answers
from bvstudio.scenes.scene import declarations
from bvstudio.text import tr

# How long a long timeline takes to play, however many frames it has.
_LONG_SECONDS = 14


class Player(QObject):
    playing_changed = Signal()

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self.store = store
        self.speed = 1.0
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        self._clock = QElapsedTimer()
        self._progress = 0.0
        self._subject: object = None
        store.changed.connect(self._follow)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def toggle(self) -> None:
        timeline = self.store.timeline
        if self.playing or timeline is None:
            self.pause()
            return
        if self._position(timeline) == (timeline.last, END):
            self._move((timeline.first, END))
        self._progress = timeline.share(self._position(timeline)[0]) if timeline.long else 0.0
        self._subject = self._playing_what()
        self._clock.start()
        self._timer.start()
        self.playing_changed.emit()

    def pause(self) -> None:
        if self.playing:
            self._timer.stop()
            self.playing_changed.emit()

    def go(self, frame: int, phase: int = END) -> None:
        self.pause()
        self._move((frame, phase))

    def step(self, forwards: bool) -> None:
        if timeline := self.store.timeline:
            self.go(*(timeline.after if forwards else timeline.before)(*self._position(timeline)))

    def click(self, forwards: bool) -> None:
        """Walk the lesson; outside one, walk the demo's stops and then reveal what is hidden."""
        self.pause()
        work, timeline = self.store.work, self.store.timeline
        if work.lesson.steps:
            # After a detour, going back first returns to where the class left off.
            back = work.place if work.on_detour else work.lesson.before(work.place)
            place = work.lesson.after(work.place) if forwards else back
            held = place > work.place and self.store.gate(work.at(place)).place == work.place
            if held and work.on_step:
                text = tr("Answer the question first, or choose “Show the answer”.")
                self.store.said.emit(text)
            else:
                self.store.go_to(place)
            return
        if timeline:
            position = self._position(timeline)
            stop = (timeline.next_stop if forwards else timeline.previous_stop)(*position)
            if stop != position:
                self._move(stop)
                return
        if forwards and self.store.outcome and (hidden := hidden_answers(work.scene)):
            self.store.edit({hidden[0]: True})

    def toggle_answers(self) -> None:
        """Hide every answer that shows; if none does, reveal the usual ones."""
        scene = self.store.scene
        answers = [s for s in declarations(scene.demo_id).values() if s.answer and scene.applies(s)]
        showing = {s.name: False for s in answers if scene.values[s.name]}
        usual = [s for s in answers if s.default] or answers
        self.store.edit(showing or {s.name: True for s in usual})

    def _position(self, timeline: Timeline) -> Position:
        return timeline.clamp(self.store.scene.view.frame, self.store.scene.view.phase)

    def _move(self, position: Position) -> None:
        timeline = self.store.timeline
        # The last frame is kept as "the end", which stays the end when the timeline grows.
        at_end = timeline and position == (timeline.last, END) and timeline.last > timeline.first
        self.store.edit({"frame": END if at_end else position[0], "phase": position[1]})

    def _playing_what(self) -> object:
        work = self.store.work
        return work.demo_id, work.place, work.on_card, work.scene.view.page

    def _follow(self) -> None:
        if self._playing_what() != self._subject:
            self.pause()

    def _advance(self) -> None:
        seconds = min(self._clock.restart() / 1000, 0.25) * self.speed
        timeline = self.store.timeline
        if timeline is None:
            if not self.store.busy:
                self.pause()
            return
        position = before = self._position(timeline)
        if timeline.long:
            self._progress = min(self._progress + seconds / _LONG_SECONDS, 1)
            position = timeline.at_share(self._progress), END
        else:
            self._progress += seconds * timeline.pace
            while self._progress >= 1:
                self._progress -= 1
                position = timeline.after(*position)
        if position != before:
            self._move(position)
        if position == (timeline.last, END):
            self.pause()
