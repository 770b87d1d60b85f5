"""Writing a step's question. Each function gives the work after one edit."""

from dataclasses import replace
from typing import Any, Literal

from bvstudio.notices import UserError
from bvstudio.scenes.editing import change_step, current_step, difference
from bvstudio.scenes.lesson import MAX_TITLE, Stop
from bvstudio.scenes.question import MAX_CHOICES, MAX_PARTS, Choice, Question, QuestionKind, Variant
from bvstudio.scenes.typed_number import readings
from bvstudio.scenes.work import Work
from bvstudio.text import tr

Parts = Literal["choices", "hints", "conditions", "variants"]


def current_question(work: Work) -> Question:
    question = current_step(work).question
    assert question
    return question


def change_question(work: Work, **changes: Any) -> Work:
    return change_step(work, question=replace(current_question(work), **changes))


def set_kind(work: Work, kind: QuestionKind | None) -> Work:
    """A new question is asked at this stop. With None it goes, and so does its empty reveal."""
    step = current_step(work)
    if kind is None:
        spare = step.question and step.stops[step.question.stop :] == (Stop({}),)
        work = change_step(work, question=None, stops=step.stops[:-1] if spare else step.stops)
        return work.at(work.place) if work.place[1] > len(current_step(work).stops) else work
    question = replace(step.question or Question(kind, stop=work.place[1]), kind=kind)
    if kind == "choose" and not question.choices:
        question = replace(question, choices=(Choice(), Choice()))
    return change_step(work, question=question)


def add_part(work: Work, parts: Parts, part: object) -> Work:
    old, most = (
        getattr(current_question(work), parts),
        MAX_CHOICES if parts == "choices" else MAX_PARTS,
    )
    if len(old) >= most:
        raise UserError(tr("A question holds at most {most} of these.", most=most))
    return change_question(work, **{parts: (*old, part)})


def set_part(work: Work, parts: Parts, index: int, part: object) -> Work:
    old = getattr(current_question(work), parts)
    return change_question(work, **{parts: (*old[:index], part, *old[index + 1 :])})


def change_part(work: Work, parts: Parts, index: int, **changes: Any) -> Work:
    old = getattr(current_question(work), parts)[index]
    return set_part(work, parts, index, replace(old, **changes))


def delete_part(work: Work, parts: Parts, index: int) -> Work:
    question = current_question(work)
    old = getattr(question, parts)
    if parts == "choices":
        if index in (question.right, *(variant.right for variant in question.variants)):
            raise UserError(tr("Mark another choice as right before you delete this one."))
        variants = tuple(
            replace(each, right=each.right and each.right - (each.right > index))
            for each in question.variants
        )
        right = question.right - (question.right > index)
        work = change_question(work, right=right, variants=variants)
    return change_question(work, **{parts: old[:index] + old[index + 1 :]})


def set_tolerance(work: Work, typed: str) -> Work:
    """A distance, or with % a share of the answer."""
    tolerance = _one_number(typed)
    if tolerance is None or tolerance < 0:
        raise UserError(tr("Type the tolerance as a distance or a share, such as 0.05 or 2%."))
    return change_question(work, tolerance=tolerance, relative=typed.strip()[-1] in "%％")


def set_condition_value(work: Work, index: int, typed: str) -> Work:
    """A number if it reads as one, and otherwise a word."""
    number, word = _one_number(typed), typed.strip()[:MAX_TITLE]
    value = {"true": True, "false": False}.get(word.lower(), word) if number is None else number
    return change_part(work, "conditions", index, value=value)


def keep_solution(work: Work) -> Work:
    """The open scene becomes the stop that reveals the goal's solution."""
    step, asking = current_step(work), current_question(work).stop
    reveal = replace(step.stops[asking], changes=difference(step.scenes[asking], work.scene))
    stops = (*step.stops[:asking], reveal, *step.stops[asking + 1 :])
    return change_step(work, stops=stops).at((work.place[0], asking + 1))


def add_variant(work: Work) -> Work:
    """The open scene becomes the numbers of another try."""
    asking = current_question(work).stop
    changes = difference(current_step(work).scenes[asking], work.scene)
    if not changes or not work.on_detour:
        raise UserError(tr("Change the figure first, and then add it as another try."))
    return add_part(work, "variants", Variant(changes)).at((work.place[0], asking))


def keep_variant_solution(work: Work, index: int) -> Work:
    step, question = current_step(work), current_question(work)
    posed = step.scenes[question.stop].with_values(question.variants[index].changes)
    # What the first solution changes must be said again, or it would carry over.
    again = {name: work.scene.values.get(name) for name in step.stops[question.stop].changes}
    solution = {**again, **difference(posed, work.scene)}
    return change_part(work, "variants", index, solution=solution).at(work.place)


def _one_number(typed: str) -> float | None:
    values = readings(typed)
    if len(values) > 1:
        raise UserError(tr("“{text}” can be read in two ways. Leave out its comma.", text=typed))
    return values[0] if values else None
