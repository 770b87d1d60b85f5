"""What is exported: a figure, a card, or the pages of a lesson."""

from dataclasses import dataclass, replace

from bvstudio.demos.core.demo import View
from bvstudio.demos.core.timeline import END
from bvstudio.scenes.captions import fill_markup
from bvstudio.scenes.lesson import Lesson, Slide, Step
from bvstudio.scenes.outcome import Outcome


@dataclass(frozen=True)
class Subject:
    """An outcome in a view, with any `words` in place of its caption; or else a card's `words`."""

    outcome: Outcome | None = None
    view: View = View()
    words: str = ""
    slide: Slide = Slide()

    @staticmethod
    def at_stop(step: Step, stop: int, outcome: Outcome | None, slide: Slide) -> "Subject":
        if outcome is None:
            return Subject(words=step.card_at(stop), slide=slide)
        view = step.scenes[stop].view
        return Subject(outcome, view, fill_markup(step.caption_at(stop), outcome, view), slide)

    def at_frame(self, frame: int, phase: int = END) -> "Subject":
        """Another position. A lesson's caption speaks of its own, so the demo's returns."""
        return replace(self, view=replace(self.view, frame=frame, phase=phase), words="")


@dataclass(frozen=True)
class LessonPage:
    # The step's, from 1.
    number: int
    step: Step
    stop: int


def pages_of(lesson: Lesson, every_stop: bool = False) -> list[LessonPage]:
    """A page a step, at its last stop so that its answers show; or else a page a stop."""
    return [
        LessonPage(number, step, stop)
        for number, step in enumerate(lesson.steps, 1)
        for stop in range(0 if every_stop else len(step.stops), len(step.stops) + 1)
    ]
