"""What the split figures share: class legends, centred text, and a blackboard that scrolls."""

from collections.abc import Sequence

from bvstudio.demos.description import Line, Math, Working
from bvstudio.demos.split.rows import Rows
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import BODY, SMALL, elide, text_width
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.lines import fit_lines, set_lines
from bvstudio.figures.kit.shapes import Text
from bvstudio.figures.kit.theme import class_role

_GAP: Line = [Math("⋮", "muted")]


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


def blackboard(figure: Figure, name: str, working: Working) -> None:
    """Worked lines. When the board is full, earlier lines give way; the first one goes last."""
    board = figure.board(name, title=working.title)
    box, lines = board.inner.adjusted(0, 4, 0, 0), list(working.lines)
    block = fit_lines(lines, box, (BODY, SMALL), figure.theme)
    if block.height > box.height() + 1:
        heights = [set_lines([line], box.width(), SMALL, figure.theme).height for line in lines]
        heights = [height + SMALL / 4 for height in heights]
        room = box.height() - 1.5 * SMALL
        head = int(heights[0] + heights[-1] <= room and heights[0] < room / 3)
        start = head + 1
        while start < len(lines) - 1 and sum(heights[:head] + heights[start:]) > room:
            start += 1
        if start < len(lines):
            block = set_lines(
                [*lines[:head], _GAP, *lines[start:]], box.width(), SMALL, figure.theme
            )
    board.sketch("working", block.shapes(box), bounds=box)
