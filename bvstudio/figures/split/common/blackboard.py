"""Worked lines on a board that scrolls when it is full."""

from collections.abc import Sequence
from itertools import chain

from PySide6.QtCore import QRectF

from bvstudio.demos.core.description import Line, Math, Part, Working
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import SMALL, text_width
from bvstudio.figures.kit.lines import set_lines
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.theme import Theme

_GAP: Line = [Math("⋮", "muted")]
_INDENT = " " * 7
_LARGEST = 24
_LEAST_GAP = 0.15


def blackboard(figure: Figure, name: str, working: Working, whole: Sequence[Line] = ()) -> None:
    """Worked lines. `whole` is what they will grow into, so that their size can hold still."""
    board = figure.board(name, title=working.title)
    write_lines(board, board.inner.adjusted(0, 6, 0, 0), working.lines, whole or working.lines)


def write_lines(board: Plot, box: QRectF, lines: Sequence[Line], whole: Sequence[Line]) -> None:
    """As large and as airy as the whole allows without breaking a line."""
    size, theme = SMALL, board.theme
    block = set_lines(whole, box.width(), SMALL, theme, gap=0)
    broken = len(block.rows) > len(whole)
    if whole and not broken:
        roomy = block.height + 0.3 * SMALL * len(whole)
        scale = min((box.width() - 4) / block.width, box.height() / roomy)
        size = max(min(int(SMALL * scale), _LARGEST), SMALL)
    spare = box.height() - block.height * size / SMALL
    gap = _LEAST_GAP if broken else max(min(spare / size / max(len(whole), 1), 0.7), _LEAST_GAP)
    groups = [_by_terms(line, box.width(), theme) if broken else [line] for line in lines]
    block = set_lines([*chain(*groups)], box.width(), size, theme, gap)
    if block.height > box.height() + 1:
        block = set_lines(_latest(groups, box, theme), box.width(), SMALL, theme, _LEAST_GAP)
    board.sketch("working", block.shapes(box))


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
    kept = [*groups[:head], [_GAP], *groups[start:]] if start < len(groups) else groups
    return [*chain(*kept)]
