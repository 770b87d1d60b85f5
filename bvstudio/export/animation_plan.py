"""Which positions of a timeline an animation shows, and how fast."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from bvstudio.demos.core.timeline import END, Position, Timeline
from bvstudio.export.series import existing_numbered
from bvstudio.export.subject import Subject
from bvstudio.notices import UserError
from bvstudio.text import listing, tr

MIN_SPEED, MAX_SPEED = 0.2, 50.0
# Seconds for which the last picture stays.
HOLD = 1.5
_SAMPLES = 160
_LONGEST_SECONDS = 12
_NUMBER = re.compile(r"%(0[1-9])?d")


@dataclass(frozen=True)
class AnimationPlan:
    positions: tuple[Position, ...]
    # Pictures a second.
    speed: float

    @property
    def sampled(self) -> bool:
        return len(self.positions) <= self.positions[-1][0] - self.positions[0][0]


def timeline_of(subject: Subject) -> Timeline:
    outcome = subject.outcome
    if outcome is None:
        raise UserError(tr("This step is a card, which has no timeline."))
    if timeline := outcome.timeline(subject.view):
        return timeline
    pages = outcome.scene.pages
    moving = [page for page in pages if outcome.timeline(replace(subject.view, page=page))]
    if moving:
        message = tr(
            "This page has no timeline. Use --set page=… with one of: {names}.",
            names=listing(moving),
        )
        raise UserError(message)
    raise UserError(tr("{demo} has no timeline here.", demo=outcome.scene.demo_id))


def check_frame(timeline: Timeline, frame: int) -> None:
    if not timeline.first <= frame <= timeline.last:
        message = tr(
            "The frames run from {first} to {last}, so there is no frame {frame}.",
            first=timeline.first,
            last=timeline.last,
            frame=frame,
        )
        raise UserError(message)


def plan_animation(
    timeline: Timeline,
    frames: tuple[int, int] | None = None,
    speed: float | None = None,
    phases: bool = False,
) -> AnimationPlan:
    """Every frame of a short range. A long one is sampled on the scrubber's log scale, because
    most of the motion comes early.
    """
    first, last = frames or (timeline.first, timeline.last)
    check_frame(timeline, first)
    check_frame(timeline, last)
    if first > last:
        raise UserError(tr("The first frame must not come after the last."))
    part = replace(timeline, first=first, last=last)
    if part.long:
        sampled = {part.at_share(i / _SAMPLES) for i in range(_SAMPLES)} | {last}
        positions = [(frame, END) for frame in sorted(sampled)]
    else:
        within = (*range(part.phases if phases else 0), END)
        positions = [(first, END), *((f, p) for f in range(first + 1, last + 1) for p in within)]
    if speed is None:
        speed = min(max(timeline.pace, round(len(positions) / _LONGEST_SECONDS)), 25)
    if not MIN_SPEED <= speed <= MAX_SPEED:
        message = tr(
            "The speed must be from {low:g} to {high:g} pictures a second.",
            low=MIN_SPEED,
            high=MAX_SPEED,
        )
        raise UserError(message)
    return AnimationPlan(tuple(positions), speed)


def is_numbered(path: Path) -> bool:
    """Whether this is a pattern such as frame-%03d.png."""
    return path.suffix.lower() == ".png" and bool(_NUMBER.search(path.name))


def numbered(pattern: Path, count: int) -> list[Path]:
    """The files count from 1 without gaps, as video editors expect, whatever frames they show."""
    before, number, after = _parts(pattern)
    return [pattern.with_name(before + number % n + after) for n in range(1, count + 1)]


def earlier_frames(pattern: Path) -> list[Path]:
    return existing_numbered(pattern.parent, *_parts(pattern))


def _parts(pattern: Path) -> tuple[str, str, str]:
    *_, match = _NUMBER.finditer(pattern.name)
    return pattern.name[: match.start()], match[0], pattern.name[match.end() :]
