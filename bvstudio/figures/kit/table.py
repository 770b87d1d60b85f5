"""Drawing a Grid as a textbook's table: two rules and no boxes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from PySide6.QtCore import QRectF

from bvstudio.demos.core.description import Cell, Grid
from bvstudio.figures.kit.fonts import SMALL, elide, elide_apart, text_width
from bvstudio.figures.kit.lines import tokens
from bvstudio.figures.kit.names import stacked, wrap_apart
from bvstudio.figures.kit.panel import Panel, Region
from bvstudio.figures.kit.shapes import Box, Rule, Shape, Text
from bvstudio.text import tr

_PAD = 7
_NAME_WIDTH = 110
# In sizes of type: the height of a row whose name takes two lines.
_TALL_ROW = 2.6
# Ways to fit a table, best first: the size of type, the header's lines, whether to cut names short.
_ATTEMPTS = [
    *((size, lines, False) for size in (SMALL, 16) for lines in (1, 2)),
    *((size, lines, True) for size in (SMALL, 16, 14, 12) for lines in (1, 2)),
]


def _cells(row: Sequence[str | Cell]) -> list[Cell]:
    return [Cell(cell) if isinstance(cell, str) else cell for cell in row]


def draw_table(panel: Panel, grid: Grid, click: Callable[[int, int], None] | None) -> None:
    box, theme = panel.heading(grid.title), panel.theme
    header = [Cell(cell, "muted") if isinstance(cell, str) else cell for cell in grid.header]
    for size, head_lines, cut_names in _ATTEMPTS:
        head_height = size * 1.24 * head_lines + 6 if header else 0
        first, count, row_height = _window(grid, box.height() - head_height - 2, size)
        rows = [_cells(grid.rows[i]) for i in range(first, first + count)]
        wraps = head_lines == 2 and len(grid.rows) * _TALL_ROW * size <= box.height() - head_height
        widths = _widths(header, rows, 0, box.width(), size, head_lines)
        wraps &= sum(widths) > box.width() + 0.5
        if cut_names or wraps:
            widths = _widths(header, rows, grid.names, box.width(), size, head_lines)
        if sum(widths) <= box.width() + 0.5:
            break
    squeeze = min(1.0, box.width() / max(sum(widths), 1))
    edges = list(accumulate((width * squeeze for width in widths), initial=box.left()))
    rooms = [right - left - 2 * _PAD for left, right in pairwise(edges)]
    names: dict[tuple[int, int], list[str]] = {}
    for column, room in enumerate(rooms[: grid.names]):
        named = {i: row[column] for i, row in enumerate(rows) if column < len(row)}
        texts, bold = [cell.text for cell in named.values()], any(c.bold for c in named.values())
        if wraps:
            wrapped = wrap_apart(texts, room, size, bold)
        else:
            wrapped = [[cell.text] for cell in _apart(list(named.values()), room, size)]
        names |= {(i, column): lines for i, lines in zip(named, wrapped, strict=True)}
    if any(len(lines) > 1 for lines in names.values()):
        row_height = _TALL_ROW * size
    if squeeze < 1 and (above := header[grid.names :]):
        shown = {
            tuple(elide(half, room, size, cell.bold) for half in _halves(cell.text, size))
            for cell, room in zip(above, rooms[grid.names :], strict=False)
        }
        if len(shown) < len({cell.text for cell in above}):
            header[grid.names :] = _apart(above, min(rooms[grid.names : len(header)]), size)
    if header and all(
        text_width(cell.text, size, cell.bold) <= room + 0.5
        for cell, room in zip(header, rooms, strict=False)
    ):
        head_height = size * 1.24 + 6
    top = box.top() + head_height
    bottom = top + count * row_height
    shapes: list[Shape] = []

    def write(cell: Cell, column: int, y: float) -> None:
        text = elide(cell.text, edges[column + 1] - edges[column] - 2 * _PAD, size, cell.bold)
        x = edges[column] + _PAD
        if column >= grid.names:
            x = edges[column + 1] - _PAD - text_width(text, size, cell.bold)
        if text:
            shapes.append(Text(text, x, y, theme.colour(cell.role), size, cell.bold))

    for column, cell in enumerate(header):
        room = edges[column + 1] - edges[column] - 2 * _PAD + 0.5
        lines = (
            [cell.text]
            if text_width(cell.text, size, cell.bold) <= room
            else _halves(cell.text, size)
        )
        for up, line in enumerate(reversed(lines[:head_lines])):
            write(Cell(line, cell.role, cell.bold), column, top - 3 - size * 1.24 * (up + 0.5))
    for index, row in enumerate(rows):
        y = top + index * row_height
        if first + index == grid.current and not all(cell.shaded for cell in row):
            shapes.append(
                Box(QRectF(box.left(), y, box.width(), row_height), theme.colour("shade"))
            )
        for column, cell in enumerate(row):
            rect = QRectF(edges[column], y, edges[column + 1] - edges[column], row_height)
            if cell.shaded:
                shapes.append(Box(rect, theme.colour("chosen", 0.1 if theme.grey else 0.2)))
            if (index, column) in names:
                for line, middle in stacked(names[index, column], y + row_height / 2, size):
                    write(Cell(line, cell.role, cell.bold), column, middle)
            else:
                write(cell, column, y + row_height / 2)
            if click:
                panel.targets.append(Region(rect, click=_caller(click, first + index, column)))
    muted = theme.colour("muted")
    shapes += [Rule(box.left(), y, box.right(), y, muted, 1.2) for y in (top, bottom)]
    if count < len(grid.rows):
        note = tr(
            "Rows {first}–{last} of {count}",
            first=f"{first + 1:,}",
            last=f"{first + count:,}",
            count=f"{len(grid.rows):,}",
        )
        shapes.append(
            Text(note, box.right() - _PAD - text_width(note, size), bottom + 14, muted, size)
        )
    panel.sketch("table", shapes)


def _apart(cells: list[Cell], room: float, size: int) -> list[Cell]:
    """Names cut to the room, so that they still differ."""
    if all(text_width(cell.text, size, cell.bold) <= room + 0.5 for cell in cells):
        return cells
    texts = elide_apart([cell.text for cell in cells], room, size, any(c.bold for c in cells))
    return [replace(cell, text=text) for cell, text in zip(cells, texts, strict=True)]


def _caller(
    click: Callable[[int, int], None], row: int, column: int
) -> Callable[[float, float], None]:
    return lambda x, y: click(row, column)


def _window(grid: Grid, height: float, size: int) -> tuple[int, int, float]:
    """The first row that shows, how many do, and their height."""
    total, least = len(grid.rows), size * 1.33
    if total * least <= height:
        return 0, total, min(height / max(total, 1), size * 1.9)
    count = max(int((height - size - 6) / least), 1)
    return max(min((grid.current or 0) - count // 2, total - count), 0), min(count, total), least


def _halves(text: str, size: int) -> list[str]:
    """A header as two lines of like width, or one if it cannot break."""
    words = tokens(text)
    splits = [["".join(words[:i]).strip(), "".join(words[i:])] for i in range(1, len(words))]
    return min(
        splits, key=lambda pair: max(text_width(half, size) for half in pair), default=[text]
    )


def _widths(
    header: list[Cell], rows: list[list[Cell]], names: int, room: float, size: int, head_lines: int
) -> list[float]:
    """Column widths that fill the room, or overfill it. The first `names` may be cut short."""
    widths = [0.0] * max(len(row) for row in (header, *rows))
    for row in rows:
        for column, cell in enumerate(row):
            widths[column] = max(widths[column], text_width(cell.text, size, cell.bold))
    for column, cell in enumerate(header):
        lines = [cell.text] if head_lines == 1 else _halves(cell.text, size)
        widths[column] = max(widths[column], *(text_width(line, size, cell.bold) for line in lines))
    widths = [width + 2 * _PAD for width in widths]
    if head_lines == 2:
        for column in range(min(names, len(widths))):
            cut = min(sum(widths) - room, widths[column] - _NAME_WIDTH)
            widths[column] -= max(cut, 0)
    if sum(widths) > room or not widths:
        return widths
    # Equal columns hold still while their numbers change.
    even = room / len(widths)
    wide = [width for width in widths if width > even]
    rest = (room - sum(wide)) / max(len(widths) - len(wide), 1)
    if all(width > even or width <= rest for width in widths):
        return [width if width > even else rest for width in widths]
    return [width + (room - sum(widths)) / len(widths) for width in widths]
