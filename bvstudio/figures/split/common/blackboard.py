"""Worked lines on a board that scrolls when it is full."""

from collections.abc import Sequence
from itertools import chain

from PySide6.QtCore import QRectF

from bvstudio.demos.core.description import Line, Part, Working
from bvstudio.demos.split.common.blackboard import GAP
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import SMALL, text_width
from bvstudio.figures.kit.lines import set_lines
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.theme import Theme

_INDENT = " " * 7
_LARGEST = 24
# Between lines, in sizes of type.
_LEAST_GAP, _MOST_GAP = 0.15, 1.1


def blackboard(figure: Figure, name: str, working: Working, whole: Sequence[Line] = ()) -> None:
    """Worked lines. `whole` is what they will grow into, so that their size can hold still."""
    board = figure.board(name, title=working.title)
    _write_lines(board, board.inner.adjusted(0, 6, 0, 0), working.lines, whole or working.lines)


def _write_lines(board: Plot, box: QRectF, lines: Sequence[Line], whole: Sequence[Line]) -> None:
    """As large and as airy as the whole allows without breaking a line."""
    size, theme, width = SMALL, board.theme, box.width()
    block = set_lines(whole, width, SMALL, theme, gap=0)
    broken = len(block.rows) > len(whole)
    if whole and not broken:
        roomy = block.height + 0.3 * SMALL * len(whole)
        scale = min((width - 4) / block.width, box.height() / roomy)
        size = max(min(int(SMALL * scale), _LARGEST), SMALL)
    groups = [_by_terms(line, width, theme) if broken else [line] for line in lines]
    blocks = [set_lines(group, width, size, theme, _LEAST_GAP) for group in groups]
    height = sum(own.height for own in blocks)
    if height > box.height() + 1:
        blocks = [set_lines(_latest(groups, box, theme), width, SMALL, theme, _LEAST_GAP)]
    spare = box.height() - max(height, block.height * size / SMALL)
    gap = max(min(spare / max(len(whole), len(lines), 1), _MOST_GAP * size), 0)
    shapes, rest = [], QRectF(box)
    for own in blocks:
        shapes += own.shapes(rest)
        rest.setTop(rest.top() + own.height + gap)
    board.sketch("working", shapes)


def _by_terms(line: Line, width: float, theme: Theme) -> list[Line]:
    """Break a long sum only before a sign, never inside a term."""
    terms: list[list[Part]] = []
    for part in line:
        text = part if isinstance(part, str) else getattr(part, "text", "")
        if not terms or text.startswith((" − ", " + ", " = ", " ≈ ")):
            terms.append([])
        terms[-1].append(part)
    rows: list[list[Part]] = [[]]
    used = 0.0
    for term in terms:
        length = set_lines([term], 1e4, SMALL, theme).width
        if rows[-1] and used + length > width:
            rows.append([_INDENT])
            used = text_width(_INDENT)
        rows[-1] += term
        used += length
    return [*rows]


def _latest(groups: Sequence[Sequence[Line]], box: QRectF, theme: Theme) -> list[Line]:
    """When the board is full, earlier sums give way. The very first is the last to go."""
    blocks = (set_lines(group, box.width(), SMALL, theme, _LEAST_GAP) for group in groups)
    heights = [block.height + _LEAST_GAP * SMALL for block in blocks]
    room = box.height() - 1.5 * SMALL
    head = int(heights[0] + heights[-1] <= room and heights[0] < room / 3)
    start = head + 1
    while start < len(groups) - 1 and sum(heights[:head] + heights[start:]) > room:
        start += 1
    kept = [*groups[:head], [GAP], *groups[start:]] if start < len(groups) else groups
    return [*chain(*kept)]
