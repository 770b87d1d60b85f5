"""A step's question, as data. `marking` judges the answers."""

from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Literal

from bvstudio.demos.core.scene_values import Changes
from bvstudio.scenes.texts import Texts, spoken
from bvstudio.text import tr

MAX_CHOICES = 6
# Of hints, of conditions and of variants.
MAX_PARTS = 12

QuestionKind = Literal["choose", "number", "goal"]
Relation = Literal["<", "<=", "=", "!=", ">=", ">"]


@dataclass(frozen=True)
class Choice:
    text: Texts = field(default_factory=dict)
    # Why it is wrong, for the student who picks it.
    reason: Texts = field(default_factory=dict)


@dataclass(frozen=True)
class GoalCondition:
    key: str
    relation: Relation
    value: bool | float | str


@dataclass(frozen=True)
class Variant:
    """Other numbers for another try, with the solution or the choice that is right for them."""

    changes: Changes
    solution: Changes = field(default_factory=dict)
    right: int | None = None


@dataclass(frozen=True)
class Question:
    """It is asked at `stop`, and the next stop reveals the answer, or a goal's solution.

    It keeps the parts of every kind, so that a teacher who tries another kind loses nothing.
    """

    kind: QuestionKind
    prompt: Texts = field(default_factory=dict)
    stop: int = 0
    hints: tuple[Texts, ...] = ()
    explanation: Texts = field(default_factory=dict)
    choices: tuple[Choice, ...] = ()
    right: int = 0
    # A placeholder without its braces.
    answer: str = ""
    tolerance: float = 0.01
    # Whether the tolerance is a share of the answer.
    relative: bool = True
    conditions: tuple[GoalCondition, ...] = ()
    variants: tuple[Variant, ...] = ()
    new_seed: bool = False

    @property
    def options(self) -> list[str]:
        """The choices, each with its letter."""
        choices = self.choices if self.kind == "choose" else ()
        return [f"{ascii_uppercase[n]}. {spoken(each.text)}" for n, each in enumerate(choices)]

    @property
    def answer_line(self) -> str:
        """The answer in a few words, with its placeholder unfilled. A goal's is its figure."""
        if self.kind == "number" and self.answer:
            return tr("Answer: {answer}", answer="{" + self.answer + "}")
        options = self.options
        return tr("Answer: {answer}", answer=options[self.right]) if options else ""
