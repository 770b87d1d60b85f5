"""What a demo says at one position, as plain data. Figures, LaTeX and worksheets all read it.

No text here is markup: whatever it holds is shown as it is.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

# Stands where a hidden answer would be.
HELD_BACK = "?"


@dataclass(frozen=True)
class Words:
    """Prose or a user's name, where a bare string in a worked line would be mathematics.

    `role` names a colour of the theme.
    """

    text: str
    role: str = "ink"
    bold: bool = False


@dataclass(frozen=True)
class Math:
    """Mathematics in Unicode (w₁, x², ∂L/∂w) with a colour or weight."""

    text: str
    role: str = "ink"
    bold: bool = False


@dataclass(frozen=True)
class Fraction:
    """A stacked fraction, as on a blackboard."""

    top: str
    bottom: str
    role: str = "ink"


@dataclass(frozen=True)
class Typeset:
    """A formula in LaTeX. Typesetting is slow and cached, so it must hold no changing numbers."""

    latex: str
    role: str = "ink"
    # Set low, with small fractions and limits at the side, to fit in a row of text.
    inline: bool = False


Part = str | Words | Math | Fraction | Typeset
# A line that is too long breaks between its parts, and at spaces in Words.
Line = Sequence[Part]


@dataclass(frozen=True)
class Working:
    """A worked calculation."""

    title: str
    lines: Sequence[Line]


@dataclass(frozen=True)
class Cell:
    text: str
    role: str = "ink"
    bold: bool = False
    shaded: bool = False


@dataclass(frozen=True)
class Grid:
    """A table. When it is too long, the rows around `current` show; `current` is shaded."""

    title: str
    header: Sequence[str | Cell]
    rows: Sequence[Sequence[str | Cell]]
    current: int | None = None
    # How many leading columns hold names, and so align left.
    names: int = 1


@dataclass(frozen=True)
class Description:
    """`facts` are numbers of this position, as text, for the {placeholders} of lesson captions."""

    caption: str
    tables: Mapping[str, Grid] = field(default_factory=dict)
    working: Mapping[str, Working] = field(default_factory=dict)
    facts: Mapping[str, str] = field(default_factory=dict)
    # The codes of notices that would give a hidden answer away, or concern another page.
    spoilers: Sequence[str] = ()


def plain_text(working: Working) -> str:
    """A working as text for the clipboard."""

    def text(part: Part) -> str:
        if isinstance(part, Fraction):
            return f"{part.top}/{part.bottom}"
        if isinstance(part, Typeset):
            return part.latex
        return part if isinstance(part, str) else part.text

    return "\n".join("".join(map(text, line)) for line in working.lines)
