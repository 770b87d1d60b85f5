"""Marking an answer to a step's question, by lookup and comparison alone."""

import math
import operator
from dataclasses import dataclass, replace

from bvstudio.demos.core.demo import View
from bvstudio.notices import UserError
from bvstudio.scenes.captions import fill_markup, look_up
from bvstudio.scenes.lesson import Step
from bvstudio.scenes.outcome import Outcome
from bvstudio.scenes.question import GoalCondition, Question
from bvstudio.scenes.scene import Scene, declarations
from bvstudio.scenes.texts import spoken
from bvstudio.scenes.typed_number import readings
from bvstudio.text import listing, shorten, tr

_ORDERS = {"<": operator.lt, "<=": operator.le, ">=": operator.ge, ">": operator.gt}
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Marked:
    right: bool
    # Why not, as markup. It never holds the answer.
    reason: str = ""


def mark(step: Step, answer: int | str | Scene, outcome: Outcome | None) -> Marked:
    """Mark a choice's index, a typed number, or the scene in which a goal is tried.

    `outcome` is that scene's for a goal, and otherwise that of the stop that asks. An answer
    that cannot be read, or a question that cannot be marked, is a UserError.
    """
    question = step.question
    assert question
    if fault := unfinished(step):
        raise UserError(fault)
    if isinstance(answer, int):
        if answer == question.right:
            return Marked(True)
        reason = spoken(question.choices[answer].reason)
        view = step.scenes[question.stop].view if step.scene else View()
        return Marked(False, fill_markup(reason, outcome, view) if outcome else reason)
    assert outcome
    if isinstance(answer, str):
        return _mark_number(question, answer, right_number(step, outcome))
    if fixed := _fixed_but_changed(step, question, answer):
        return Marked(False, tr("Leave these as they were: {names}.", names=listing(fixed)))
    met = sum(holds(condition, outcome, answer.view) for condition in question.conditions)
    if met == len(question.conditions):
        return Marked(True)
    partly = tr("Conditions met: {met} of {all}.", met=met, all=len(question.conditions))
    return Marked(False, partly if met else "")


def unfinished(step: Step) -> str:
    """What the question lacks before it can be marked, if anything."""
    question = step.question
    assert question
    if question.kind == "choose":
        return "" if len(question.choices) > 1 else tr("The question needs two choices or more.")
    if step.scene is None:
        return tr("A card has no numbers, so its question must be a choice.")
    if question.kind == "number":
        return "" if question.answer else tr("The question needs a number to check against.")
    return "" if question.conditions else tr("The goal needs a condition.")


def right_number(step: Step, outcome: Outcome) -> float:
    assert step.question
    key = step.question.answer.partition("|")[0]
    value = value_of(key, outcome, step.scenes[step.question.stop].view)
    if not isinstance(value, int | float) or not math.isfinite(value):
        raise UserError(tr("“{key}” is no number in this figure.", key=shorten(key)))
    return value


def value_of(key: str, outcome: Outcome, view: View) -> object:
    """What a placeholder stands for, unrounded where the result has it, and though it is hidden."""
    known = declarations(outcome.scene.demo_id)
    value = look_up(key, outcome.result.numbers(), vars(outcome.scene.settings), vars(view))
    hidden = {name: True for name, setting in known.items() if setting.answer}
    fact = outcome.describe(replace(view, **hidden)).facts.get(key)  # type: ignore[arg-type]
    if fact is None or isinstance(value, str | bool):
        return value
    if not (shown := readings(fact)):
        return value if value is not None else fact
    # A fact belongs to the position on the timeline, and the result to its end.
    same = isinstance(value, int | float) and math.isclose(value, shown[0], rel_tol=0.005)
    return value if same else shown[0]


def holds(condition: GoalCondition, outcome: Outcome, view: View) -> bool:
    """An undefined or unknown value meets no condition."""
    found, wanted = value_of(condition.key, outcome, view), condition.value
    if isinstance(found, int | float) and not isinstance(wanted, str):
        if math.isnan(found):
            return False
        if math.isclose(found, wanted, rel_tol=_ROUNDING):
            return condition.relation in ("=", "<=", ">=")
        order = _ORDERS.get(condition.relation)
        return bool(order(found, wanted)) if order else condition.relation == "!="
    if isinstance(found, str) and isinstance(wanted, str):
        return condition.relation == ("=" if found == wanted else "!=")
    return False


def allowed_error(question: Question, right: float) -> float:
    allowed = question.tolerance * (abs(right) if question.relative else 1)
    return allowed + _ROUNDING * max(abs(right), 1e-3)


def _mark_number(question: Question, typed: str, right: float) -> Marked:
    """resources/web/marking.js does the same in a browser."""
    values = readings(typed)
    if not values:
        raise UserError(tr("Type one number, such as 0.5, 50%, 1/2 or −3."))
    allowed = allowed_error(question, right)

    def near(factor: float) -> bool:
        return any(abs(value * factor - right) <= allowed for value in values)

    if near(1):
        return Marked(True)
    if near(-1):
        return Marked(False, tr("Check the sign."))
    if near(0.01) and "%" not in typed and abs(right) <= 1:
        return Marked(False, tr("If you mean a percentage, add the % sign."))
    return Marked(False)


def _fixed_but_changed(step: Step, question: Question, scene: Scene) -> list[str]:
    """A goal is to be reached with the step's controls, and on its data."""
    posed, known = step.scenes[question.stop], declarations(scene.demo_id)
    free = known.keys() if step.controls is None else step.controls
    if scene.demo_id != posed.demo_id or (scene.data != posed.data and "data" not in free):
        return [tr("Data")]
    if scene.data != posed.data:
        posed = posed.on_data(scene.data)
    changed = {n: v for n, v in vars(scene.settings).items() if v != posed.values[n]}
    implied = posed.edited({name: value for name, value in changed.items() if name in free}).values
    return [
        tr(known[name].label)
        for name, value in changed.items()
        if name not in free and known[name].label and value != implied[name]
    ]
