"""Take a lesson as a student: python -m tests.lessons.studying regression"""

import sys

from bvstudio.scenes.captions import PLACEHOLDER, fill
from bvstudio.scenes.course import builtin_lesson
from bvstudio.scenes.marking import mark, right_number
from bvstudio.scenes.outcome import run
from bvstudio.scenes.texts import spoken


def take(lesson):
    """Answer each question wrongly and rightly, on each try. Gives what the student read."""
    read = []
    for step in lesson.steps:
        if question := step.question:
            tries = max(1 + len(question.variants), 3 if question.new_seed else 1)
            read += [_answer(step.on_try(attempt), attempt) for attempt in range(tries)]
    return read


def _answer(step, attempt):
    question, where = step.question, (step.heading, attempt)
    posed, revealed = step.scenes[question.stop : question.stop + 2] or (None, None)
    before = posed and run(posed)
    after = before if not posed or posed.inputs == revealed.inputs else run(revealed)

    def filled(text, outcome, scene):
        text = fill(text, outcome, scene.view) if scene else text
        prose = "".join(text.split("$")[::2])
        assert not (scene and PLACEHOLDER.search(prose)), (*where, text)
        return text

    if question.kind == "choose":
        right = mark(step, question.right, before)
        others = set(range(len(question.choices))) - {question.right}
        wrong = [mark(step, index, before) for index in sorted(others)]
        assert all(marked.reason for marked in wrong), where
    elif question.kind == "number":
        value = right_number(step, before)
        # The answer as the reveal prints it must be accepted.
        right = mark(step, filled("{" + question.answer + "}", after, revealed), before)
        off = 2 * question.tolerance * (abs(value) if question.relative else 1) + 1e-6
        wrong = [mark(step, repr(value + way * off), before) for way in (-1, 1)]
    else:
        right, wrong = mark(step, revealed, after), [mark(step, posed, before)]
    assert right.right, (*where, "the right answer is refused", right.reason)
    assert not any(marked.right for marked in wrong), (*where, "a wrong answer passes")
    asked = [step.asked_at(question.stop), *map(spoken, question.hints)]
    asked += [marked.reason for marked in wrong]
    told = [question.answer_line, spoken(question.explanation)]
    return [
        *(filled(text, before, posed) for text in asked if text),
        *(filled(text, after, revealed) for text in told if text),
    ]


if __name__ == "__main__":
    for lines in take(builtin_lesson(sys.argv[1]).lesson):
        print(*lines, sep="\n    ")
