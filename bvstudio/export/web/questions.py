"""A step's question with its numbers filled in, for the page's script to mark."""

from dataclasses import dataclass

from bvstudio.export.subject import Subject
from bvstudio.notices import UserError
from bvstudio.scenes.captions import fill_markup
from bvstudio.scenes.lesson import Step
from bvstudio.scenes.marking import allowed_error, mark, right_number, unfinished
from bvstudio.scenes.question import QuestionKind
from bvstudio.scenes.texts import spoken
from bvstudio.text import sentences, tr


@dataclass(frozen=True)
class WebQuestion:
    """All texts but the `note` are markup."""

    kind: QuestionKind
    stop: int
    prompt: str
    # Each choice, and the reply to it if it is wrong.
    choices: list[tuple[str, str]]
    hints: list[str]
    explanation: str
    # The right choice's index, or the right number and how far off one may be.
    right: float
    allowed: float
    # What only the app can do.
    note: str


def web_question(step: Step, posed: Subject, revealed: Subject) -> WebQuestion:
    question = step.question
    assert question
    if fault := unfinished(step):
        raise UserError(fault)

    def filled(text: str, at: Subject = posed) -> str:
        return fill_markup(text, at.outcome, at.view) if at.outcome else text

    right, allowed = float(question.right), 0.0
    if question.kind == "number" and posed.outcome:
        right = float(right_number(step, posed.outcome))
        allowed = allowed_error(question, right)
    choices = [
        (filled(spoken(choice.text)), sentences(tr("No."), mark(step, n, posed.outcome).reason))
        for n, choice in enumerate(question.choices if question.kind == "choose" else ())
    ]
    hints = [tr("Hint: {text}", text=filled(t)) for t in map(spoken, question.hints) if t]
    told = (filled(line, revealed) for line in (question.answer_line, spoken(question.explanation)))
    note = tr("The app can ask this again with new numbers.") * step.has_new_numbers
    if question.kind == "goal":
        note = tr("Only the app can check this goal. Think it through, then show the answer.")
    return WebQuestion(
        question.kind,
        question.stop,
        filled(spoken(question.prompt)),
        choices,
        hints,
        "\n".join(filter(None, told)),
        right,
        allowed,
        note,
    )
