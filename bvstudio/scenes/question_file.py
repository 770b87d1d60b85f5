"""A question to its record in a .bvs file, and back."""

from bvstudio.notices import UserError
from bvstudio.scenes.question import Choice, GoalCondition, Question, Variant
from bvstudio.scenes.records import ChoiceRecord, ConditionRecord, QuestionRecord, VariantRecord
from bvstudio.scenes.scene import Scene, read_values
from bvstudio.text import tr


def question_record(question: Question) -> QuestionRecord:
    return QuestionRecord(
        question.kind,
        dict(question.prompt),
        question.stop,
        [dict(hint) for hint in question.hints],
        dict(question.explanation),
        [ChoiceRecord(dict(each.text), dict(each.reason)) for each in question.choices],
        question.right,
        question.answer,
        None if question.relative else question.tolerance,
        question.tolerance if question.relative else None,
        [ConditionRecord(each.key, each.relation, each.value) for each in question.conditions],
        [VariantRecord(dict(v.changes), dict(v.solution), v.right) for v in question.variants],
        question.new_seed,
    )


def read_question(record: QuestionRecord, scene: Scene | None, stops: int) -> Question:
    if record.stop > stops:
        raise UserError(tr("The question is asked at a stop that the step does not have."))
    rights = [record.right, *(variant.right or 0 for variant in record.variants)]
    if max(rights) >= max(len(record.choices), 1):
        raise UserError(tr("The right answer is not among the choices, which count from 0."))
    if record.tolerance is not None and record.relative_tolerance is not None:
        raise UserError(tr("A question has one tolerance, not two."))
    variants = tuple(
        Variant(
            read_values(scene.demo_id, each.changes, scene.data),
            read_values(scene.demo_id, each.solution, scene.data),
            each.right,
        )
        for each in record.variants
        if scene
    )
    tolerances = (record.tolerance, record.relative_tolerance, Question.tolerance)
    return Question(
        record.kind,
        record.prompt,
        record.stop,
        tuple(record.hints),
        record.explanation,
        tuple(Choice(each.text, each.reason) for each in record.choices),
        record.right,
        record.answer.strip("{} "),
        next(each for each in tolerances if each is not None),
        record.tolerance is None,
        tuple(GoalCondition(each.key, each.relation, each.value) for each in record.conditions),
        variants,
        record.new_seed,
    )
