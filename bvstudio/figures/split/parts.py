"""What the split figures share: class legends, counts and centred text."""

from collections.abc import Sequence

from bvstudio.demos.split.rows import Rows
from bvstudio.engine.basics import Ints
from bvstudio.figures.kit.fonts import SMALL, elide, text_width
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.shapes import Text
from bvstudio.figures.kit.theme import class_role


def class_keys(rows: Rows) -> list[Key]:
    return [Key(rows.class_word(k), class_role(k), "point") for k in range(len(rows.classes))]


def centred(
    text: str, x: float, y: float, colour: str, width: float = 1e4, bold: bool = False
) -> Text:
    """Text with its middle at a place in the figure's units, cut short to `width`."""
    text = elide(text, width, SMALL, bold)
    return Text(text, x - text_width(text, SMALL, bold) / 2, y, colour, SMALL, bold)


def counts_text(counts: Sequence[int], width: float) -> str:
    """`5 : 2`, or the total where the classes would not fit."""
    total = f"{sum(counts):,}"
    for text in (" : ".join(map(str, counts)), ":".join(map(str, counts)), f"n = {total}", total):
        if text_width(text) <= width:
            return text
    return ""


def count_lines(rows: Rows, counts: Ints) -> list[str]:
    """A line for each class that occurs, for a tooltip."""
    return [f"{rows.class_word(k)}: {n:,}" for k, n in enumerate(counts.tolist()) if n]
