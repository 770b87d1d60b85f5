"""Sections and questions: their file, and the marking."""

import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from bvstudio.notices import UserError
from bvstudio.scenes.file import decode, encode
from bvstudio.scenes.lesson import Lesson
from bvstudio.scenes.marking import holds, mark
from bvstudio.scenes.outcome import run
from bvstudio.scenes.question import GoalCondition
from bvstudio.scenes.typed_number import readings
from tests.lessons.studying import take


def documented(**changes):
    """The format's own examples: a choice, a number and a goal, the last in a side topic."""
    text = (Path(__file__).parents[2] / "docs" / "format.md").read_text(encoding="utf-8")
    steps = json.loads(re.search(r"```json\n(\[.*?)```", text, re.DOTALL)[1])
    steps[2] |= json.loads("{" + re.search(r'```json\n("section".*)', text)[1] + "}")
    steps[0]["question"] |= changes
    return decode(json.dumps({"format": 2, "steps": steps}).encode(), "a.bvs")


def test_the_documented_questions_can_be_taken_and_saved():
    work = documented()
    assert len(take(work.lesson)) == 1 + 3 + 2
    assert decode(encode(work), "a.bvs").lesson == work.lesson
    assert [work.lesson.section_of(n) for n in (1, 2)] == [range(2), range(2, 3)]


def test_taking_a_lesson_finds_a_solution_that_fails():
    goal = documented().lesson.steps[2]
    broken = replace(goal, stops=(replace(goal.stops[0], changes={"rate": 0.02}),))
    with pytest.raises(AssertionError, match="refused"):
        take(Lesson(steps=(broken,)))


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        *((text, [0.5]) for text in ("0,5", " .5 ", "50%", "50 %", "1/2", "０。５", "½", "0,500")),
        *((text, [-3]) for text in ("−3", "-3.", "- 3", "－3")),
        *((text, [2e-6]) for text in ("2e-6", "2×10⁻⁶", "2 x 10^-6")),
        *((text, [1234.5]) for text in ("1,234.5", "1.234,5", "1 234,5")),
        ("1,234", [1234, 1.234]),
        *((text, []) for text in ("", "nan", "1e999", "1/0", "1,2,3", "1 2", "2²", "1 1/2", "1½")),
    ],
)
def test_numbers_are_read_as_people_type_them(typed, values):
    assert readings(typed) == pytest.approx(values)


def test_a_number_is_marked_against_each_trys_own_result():
    step, slopes = documented().lesson.steps[1], []
    for attempt in (0, 1):
        tried = step.on_try(attempt)
        outcome = run(tried.scene)
        slopes.append(slope := outcome.result.numbers()["coefficients"][1])
        marks = [mark(tried, f"{slope * by:.4f}", outcome) for by in (1.04, 0.96, 1.06, -1)]
        assert [marked.right for marked in marks] == [True, True, False, False]
        assert marks[3].reason == "Check the sign."
    assert not np.isclose(*slopes)
    with pytest.raises(UserError, match="one number"):
        mark(tried, "steep", outcome)


def test_a_goal_must_be_reached_with_the_steps_controls():
    step = documented().lesson.steps[2]
    # On w², a rate of 0.5 lands on the minimum, and a rate of 1 swings for ever.
    for changes, right in ({"rate": 0.5}, True), ({"rate": 1}, False), ({"steps": 900}, False):
        scene = step.scene.edited(changes)
        marked = mark(step, scene, run(scene))
        assert marked.right == right
    assert marked.reason.startswith("Leave these as they were")
    outcome = run(step.scene)
    for condition, met in [
        (GoalCondition("steps", "<=", 10), True),
        (GoalCondition("steps", "<", 10), False),
        (GoalCondition("function", "=", "w^2"), True),
        (GoalCondition("function", "!=", "w^2"), False),
        (GoalCondition("__class__", "!=", 1), False),
    ]:
        assert holds(condition, outcome, step.scene.view) == met


def test_the_class_sees_the_question_and_then_the_answer():
    step = documented().lesson.steps[0]
    assert "What does least squares" in step.caption_at(0)
    assert "B. The sum of their squares" in step.caption_at(0)
    assert "cancel" not in step.caption_at(0)
    assert step.caption_at(1).startswith("Answer: B. The sum of their squares\nSquares cannot")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"right": 2}, "not among the choices"),
        ({"stop": 2}, "stop that the step does not have"),
        ({"tolerance": 1, "relative_tolerance": 1}, "one tolerance"),
        ({"variants": [{"changes": {"degre": 2}}]}, "Did you mean degree"),
        ({"kind": "essay"}, "essay"),
    ],
)
def test_a_broken_question_is_refused_with_its_cause(changes, cause):
    with pytest.raises(UserError, match=cause):
        documented(**changes)
