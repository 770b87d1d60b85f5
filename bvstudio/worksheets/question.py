"""A question, and the ways to write its small exact numbers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from numpy.random import RandomState

from bvstudio.demos.core.description import Line, Math, Part
from bvstudio.text import bracket, fixed

Table = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Question:
    """`given` holds the numbers that were drawn, and `answers` those that the engine found."""

    title: str
    text: str
    # The first cell of each row names it.
    table: Table
    tasks: Sequence[str]
    # The key's lines for each task.
    working: Sequence[Sequence[Line]]
    given: Mapping[str, Any]
    answers: Mapping[str, Any]
    hint: str = ""
    # Lines of room for the student's own working.
    room: int = 9


def pick(chance: RandomState, *options: Any) -> Any:
    return options[chance.randint(len(options))]


def n(value: float) -> str:
    """A decimal that ends within six places, without the noise of floats."""
    return fixed(value, 6).rstrip("0").rstrip(".")


def factor(value: float) -> str:
    return bracket(n(value))


def total(values: Iterable[float]) -> str:
    """3 + 1 − 2."""
    return " + ".join(map(n, values)).replace("+ −", "− ")


def squares(values: Iterable[float]) -> str:
    return " + ".join(f"{factor(value)}²" for value in values)


def row(name: str, values: Iterable[float]) -> list[str]:
    return [name, *map(n, values)]


def comes_to(value: float, bold: bool = True) -> Part:
    """`= 2.5`, or `≈ 0.667` when the decimal does not end within four places. Steps on
    the way, which are not bold, keep a digit more.
    """
    shown = 3 if bold else 4
    ends = abs(value - round(value, 4)) < 1e-11
    return Math(f" = {n(value)}" if ends else f" ≈ {fixed(value, shown)}", bold=bold)
