"""The legend of the classes. It names the label, and is compact enough for twenty of them."""

from dataclasses import replace
from functools import lru_cache, partial

from PySide6.QtCore import QRectF

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import elide, text_width
from bvstudio.figures.kit.markers import Marker
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.shapes import Shape, Text
from bvstudio.figures.kit.theme import Theme, class_role
from bvstudio.figures.split.common.parts import fitting
from bvstudio.text import tr

_ROW, _MARK, _GAP = 24, 19, 14
_MOST_ROWS = 4
# Names are cut to the first of these widths at which the legend fits its rows.
_NAME_WIDTHS = (240, 160, 120, 90, 60, 40)


def class_board(figure: Figure, name: str, rows: LabelledRows) -> Plot:
    """A board under the legend."""
    board = figure.board(name)
    add_legend(board, rows)
    board.y = replace(board.y, low=board.inner.height()).sound()
    return board


def add_legend(plot: Plot, rows: LabelledRows, title: str = "") -> QRectF:
    """Take the top of a plot that has no axes. Call it before anything is drawn there.

    Returns what is left of the legend's last row.
    """
    heading = tr("{label}:", label=elide(rows.table.word(rows.label, 60), 0.6 * plot.inner.width()))
    if not rows.classes:
        heading = "" if rows.label == "y" else f"y: {elide(rows.table.word(rows.label), 400)}"
    words = [partial(rows.class_word, k) for k in range(len(rows.classes))]
    names = tuple(tuple(fitting(word, widest) for word in words) for widest in _NAME_WIDTHS)
    room = plot.inner.intersected(plot.rect)
    place, most = (room.left(), room.top(), room.width()), min(room.height() // _ROW, _MOST_ROWS)
    shapes, height = _legend(title, heading, names, *place, most, plot.theme)
    plot.sketch("legend", shapes)
    plot.inner = room.adjusted(0, min(height, max(room.height() - 60, 0)), 0, 0)
    end = shapes[-1].rect.right() if shapes else room.left()
    return QRectF(end, room.top() + height - _ROW - 5, room.right() - end, _ROW)


@lru_cache(maxsize=8)
def _legend(
    title: str,
    heading: str,
    names: tuple[tuple[str, ...], ...],
    left: float,
    top: float,
    width: float,
    most: float,
    theme: Theme,
) -> tuple[list[Shape], float]:
    for choice in names:
        x = text_width(title, bold=True) + 2 * _GAP if title else 0
        shapes: list[Shape] = [Text(title, left, top + 11, theme.colour("ink"), bold=True)] * bool(
            title
        )
        shapes += [Text(heading, left + x, top + 11, theme.colour("muted"))] * bool(heading)
        x, row = x + text_width(heading) + _GAP, 0
        for k, name in enumerate(choice):
            if x + _MARK + text_width(name) > width:
                x, row = 0, row + 1
            role, y = class_role(k), top + 11 + row * _ROW
            shapes.append(Marker(theme.symbol(role), 13, theme.colour(role)).at(left + x + 7, y))
            shapes.append(Text(name, left + x + _MARK, y, theme.colour("ink")))
            x += _MARK + text_width(name) + _GAP
        if row < most:
            break
    return shapes, (row + 1) * _ROW + 4
