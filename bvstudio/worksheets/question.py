"""A question, and the ways to write its small exact numbers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from numpy.random import RandomState

from bvstudio.demos.core.description import Fraction, Line, Math, Part, Words
from bvstudio.text import bracket, fixed

Table = Sequence[Sequence[str]]
# Allows for working by hand with three decimals.
TOLERANCE = 0.002


@dataclass(frozen=True, kw_only=True)
class Answer(Math):
    """The part of the key's working that is marked. `value` is a number, or else a word."""

    name: str
    value: float | str
    tolerance: float = 0
    bold: bool = True


@dataclass(frozen=True)
class Series:
    """A curve, points, or both. Its name stands near the share `along` of its length."""

    name: str
    x: Sequence[float]
    y: Sequence[float]
    role: str = "ink"
    joined: bool = True
    dotted: bool = False
    along: float = 0.85


@dataclass(frozen=True)
class Scale:
    """A plot's axis, from its first tick to its last."""

    label: str
    ticks: range


@dataclass(frozen=True)
class Chart:
    x: Scale
    y: Scale
    series: Sequence[Series]


@dataclass(frozen=True)
class Exercise:
    text: str
    # The first cell of each row names it.
    table: Table
    tasks: Sequence[str]
    # The key's lines for each task.
    working: Sequence[Sequence[Line]]
    # The numbers that were drawn, which tell one student's question from another's.
    given: Mapping[str, Any]
    hint: str = ""
    # Lines of room for the student's own working.
    room: int = 9
    chart: Chart | None = None
    # Which of the answers a quiz asks for.
    quizzed: int = -1
    # Its kind gives it this.
    title: str = ""

    @property
    def answers(self) -> list[tuple[int, Answer]]:
        """Each with the index of its task."""
        return [
            (task, part)
            for task, lines in enumerate(self.working)
            for line in lines
            for part in line
            if isinstance(part, Answer)
        ]


def letter(task: int) -> str:
    return chr(ord("a") + task)


def pick(chance: RandomState, *options: Any) -> Any:
    return options[chance.randint(len(options))]


def n(value: float) -> str:
    """A decimal that ends within six places, without the noise of floats."""
    return fixed(value, 6).rstrip("0").rstrip(".")


def typed(value: float) -> str:
    """As other programs read a number."""
    return n(value).replace("−", "-")


def factor(value: float) -> str:
    return bracket(n(value))


def total(values: Iterable[float]) -> str:
    """3 + 1 − 2."""
    return " + ".join(map(n, values)).replace("+ −", "− ")


def squares(values: Iterable[float]) -> str:
    return " + ".join(f"{factor(value)}²" for value in values)


def row(name: str, values: Iterable[float]) -> list[str]:
    return [name, *map(n, values)]


def comes_to(value: float, name: str = "") -> Part:
    """`= 2.5`, or `≈ 0.667` when the decimal does not end within four places. With a `name` it
    is an answer. Steps on the way keep a digit more.
    """
    ends = abs(value - round(value, 4)) < 1e-11
    text = f" = {n(value)}" if ends else f" ≈ {fixed(value, 3 if name else 4)}"
    return Answer(text, name=name, value=float(value), tolerance=TOLERANCE) if name else Math(text)


def mean_of(values: Sequence[float], name: str = "") -> list[Part]:
    return [Fraction(total(values), str(len(values))), comes_to(sum(values) / len(values), name)]


def stated(name: str, value: float | str, tolerance: float = 0) -> Line:
    """A line for an answer that is read off, counted or chosen."""
    text = value if isinstance(value, str) else n(value)
    return [Words(name), Answer(f" → {text}", name=name, value=value, tolerance=tolerance)]
