"""Positions in a finished result, and moving between them."""

from collections.abc import Callable
from dataclasses import dataclass
from math import log1p

# As a frame: the last one, however many there are. As a phase: the frame completed.
END = -1

Position = tuple[int, int]


@dataclass(frozen=True)
class Timeline:
    """Frames `first` to `last`. Each frame after the first passes through `phases` unfinished
    phases (0, 1, …) before it is complete.
    """

    first: int
    last: int
    label: Callable[[int], str]
    # The frames that a clicker visits. Empty means every frame and phase.
    stops: tuple[int, ...] = ()
    phases: int = 0
    # Frames a second when played. A long timeline speeds up, and scrubs on a log scale.
    pace: float = 2.0

    @property
    def long(self) -> bool:
        return self.last - self.first > 200

    def clamp(self, frame: int, phase: int = END) -> Position:
        frame = self.last if frame == END else min(max(frame, self.first), self.last)
        return frame, phase if 0 <= phase < self.phases and frame > self.first else END

    def after(self, frame: int, phase: int) -> Position:
        if phase != END:
            return self.clamp(frame, phase + 1)
        return (frame, END) if frame == self.last else self.clamp(frame + 1, 0)

    def before(self, frame: int, phase: int) -> Position:
        phase = self.phases if phase == END else phase
        if phase > 0 and frame > self.first:
            return frame, phase - 1
        return max(frame - 1, self.first), END

    def next_stop(self, frame: int, phase: int) -> Position:
        """The clicker's next position. Neighbouring stops are joined through their phases."""
        if not self.stops or phase != END or frame + 1 in self.stops:
            return self.after(frame, phase)
        return self.clamp(min((s for s in self.stops if s > frame), default=self.last))

    def previous_stop(self, frame: int, phase: int) -> Position:
        if not self.stops or phase != END or frame - 1 in (*self.stops, self.first):
            return self.before(frame, phase)
        return self.clamp(max((s for s in self.stops if s < frame), default=self.first))

    def share(self, frame: int) -> float:
        """How far along the scrubber a frame lies, from 0 to 1."""
        done, span = frame - self.first, max(self.last - self.first, 1)
        return log1p(done) / log1p(span) if self.long else done / span

    def at_share(self, share: float) -> int:
        span = self.last - self.first
        return self.first + round((span + 1) ** share - 1 if self.long else share * span)
