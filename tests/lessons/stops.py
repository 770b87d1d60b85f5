"""Draw every stop of a built-in lesson: python -m tests.lessons.stops regression -o FOLDER"""

import argparse
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bvstudio.figures.offscreen import hidden_canvas
from bvstudio.scenes.captions import fill_markup
from bvstudio.scenes.course import builtin_lesson
from bvstudio.scenes.lesson import Step
from bvstudio.scenes.markup import plain as unmarked
from bvstudio.scenes.outcome import Outcome, plain, run
from bvstudio.text import set_language
from tests.look import faults


@dataclass
class Moment:
    """One stop of a step. Both count from 1, as on screen."""

    number: int
    stop: int
    step: Step
    outcome: Outcome | None

    @property
    def scene(self):
        return self.step.scenes[self.stop - 1]

    @property
    def result(self):
        return plain(self.outcome.result.numbers())

    @property
    def words(self):
        """The caption or the card, as it reads."""
        return unmarked(self.markup)

    @property
    def markup(self):
        if self.outcome is None:
            return self.step.card_at(self.stop - 1)
        return fill_markup(self.step.caption_at(self.stop - 1), self.outcome, self.scene.view)

    def draw(self, canvas):
        if self.outcome is None:
            canvas.show_card(self.markup, self.step.slide(self.number))
        else:
            canvas.show_outcome(
                self.outcome, self.scene.view, self.markup, self.step.slide(self.number)
            )
        return canvas


@cache
def moments(lesson_id):
    found, last = [], None
    for number, step in enumerate(builtin_lesson(lesson_id).lesson.steps, 1):
        for stop in range(len(step.stops) + 1):
            scene = step.scene and step.scenes[stop]
            if scene and (last is None or last.scene.inputs != scene.inputs):
                last = run(scene)
            found.append(Moment(number, stop + 1, step, scene and last))
    return found


def step_titled(lesson_id, title):
    """The stops of the step with this English title."""
    found = [moment for moment in moments(lesson_id) if moment.step.title["en"] == title]
    assert found, title
    return found


def tried(stop, **changes):
    """The result of an edit that the notes or the hints suggest."""
    return plain(run(stop.scene.edited(changes)).result.numbers())


def tries(stops):
    """The result at the stop that asks, on the first try and on each variant."""
    step = stops[0].step
    attempts = range(1 + len(step.question.variants))
    scenes = (step.on_try(attempt).scenes[step.question.stop] for attempt in attempts)
    return [plain(run(scene).result.numbers()) for scene in scenes]


def right_choice(stops):
    """The English text of the choice that the step marks right."""
    question = stops[0].step.question
    return question.choices[question.right].text["en"]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("lesson")
    parser.add_argument("-o", required=True, type=Path)
    parser.add_argument("--lang", default="en")
    args = parser.parse_args()
    set_language(args.lang)
    args.o.mkdir(parents=True, exist_ok=True)
    with hidden_canvas((1280, 720)) as canvas:
        for moment in moments(args.lesson):
            name = f"{args.lang}-{moment.number:02}-{moment.stop:02}"
            moment.draw(canvas).grab().save(str(args.o / f"{name}.png"))
            print(name, moment.words.replace("\n", " | "), *faults(canvas), sep="\n    ")


if __name__ == "__main__":
    main()
