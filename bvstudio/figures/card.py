"""A card: a lesson step of text and formulas.

The first line is its title. A line may start with "- " for a point or "1. " for a numbered one.
$…$ holds LaTeX, and a formula alone on its line is displayed. A line of prose that ends in a
question mark is a question to the class, and takes the accent colour. Nothing else is markup.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF

from bvstudio.demos.core.description import Line, Part, Typeset, Words
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import text_width
from bvstudio.figures.kit.lines import Block, fit_lines, set_lines
from bvstudio.figures.kit.shapes import Box, Rule, Shape, Text
from bvstudio.figures.kit.theme import Theme

# As in Pandoc, a formula hugs its dollars, so "$5 and $10" stays text.
_FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(?=\S)([^$]*[^$\s])\$(?!\d)")
_MARKER = re.compile(r"(-|\d\d?\.) +")
_MAX_LINES, _MAX_FORMULAS = 40, 24
_SIZES = 30, 28, 26, 24, 21, 18
# In sizes of type.
_LEADING, _INDENT, _PAD, _GAP = 1.38, 1.3, 0.45, 0.7


@dataclass(frozen=True)
class _Paragraph:
    marker: str
    line: Line

    @property
    def displayed(self) -> bool:
        return not self.marker and [type(part) for part in self.line] == [Typeset]


def _paragraphs(text: str) -> list[_Paragraph]:
    paragraphs, formulas = [], 0
    for row in text.strip().splitlines()[:_MAX_LINES]:
        row = row.strip()
        marker = _MARKER.match(row)
        row = row[marker.end() :] if marker else row
        role = "fit" if row.endswith(("?", "？")) and not marker else "ink"
        parts: list[Part] = []
        end = 0
        for match in _FORMULA.finditer(row):
            if (formulas := formulas + 1) <= _MAX_FORMULAS:
                parts += [
                    Words(row[end : match.start()], role),
                    Typeset(match[1] or match[2], role),
                ]
                end = match.end()
        line = [part for part in (*parts, Words(row[end:], role)) if part != Words("", role)]
        paragraphs.append(_Paragraph(marker[1] if marker else "", line))
    return paragraphs


def card_body(text: str, box: QRectF, theme: Theme) -> list[Shape]:
    """The text from the top of the box, so that a line added later moves none before it."""
    paragraphs = _paragraphs(text)
    for size in _SIZES:
        shapes, fits = _lay_out(paragraphs, box, size, theme)
        if fits:
            break
    return shapes


def _lay_out(
    paragraphs: Sequence[_Paragraph], box: QRectF, size: int, theme: Theme
) -> tuple[list[Shape], bool]:
    """As much as fits at this size, and whether that is all."""
    shapes: list[Shape] = []
    y, fits = box.top(), True
    for paragraph in paragraphs:
        if not paragraph.line:
            y += _GAP * size
            continue
        indent, pad = _INDENT * size * bool(paragraph.marker), _PAD * size * paragraph.displayed
        block = set_lines([paragraph.line], box.width() - indent, size, theme, 0, 0, _LEADING)
        height = block.height + 2 * pad
        room = QRectF(box.left() + indent, y + pad, box.width() - indent, box.bottom() - y - pad)
        if y + height > box.bottom() + 1:
            return shapes + block.shapes(room.adjusted(0, 0, 0, -pad)), False
        fits = fits and block.width <= room.width() + size
        if paragraph.displayed:
            band = QRectF(box.left(), y, box.width(), height)
            shapes.append(Box(band, theme.colour("shade"), radius=10))
        elif paragraph.marker:
            shapes.append(_marker(paragraph.marker, box.left(), y + block.rows[0].above, block))
        shapes += block.shapes(room, centred=paragraph.displayed)
        y += height + _GAP * size
    return shapes, fits


def _marker(marker: str, x: float, y: float, block: Block) -> Shape:
    size, colour = block.size, block.theme.colour("fit")
    if marker == "-":
        radius = 0.17 * size
        dot = QRectF(x + 0.25 * size, y - radius + 0.04 * size, 2 * radius, 2 * radius)
        return Box(dot, colour, radius=radius)
    return Text(marker, x + 0.9 * size - text_width(marker, size, True), y, colour, size, True)


def draw_card(figure: Figure, text: str) -> None:
    title, _, body = text.strip().partition("\n")
    if not title:
        return
    figure.place(card=(0.05, 0.04, 0.9, 0.96))
    board, theme = figure.board("card"), figure.theme
    room = board.inner
    head = room.adjusted(0, 0, 0, 76 - room.height())
    heading = fit_lines([[Words(title, bold=True)]], head, (44, 40, 36, 30, 24, 20), theme, 0, 0)
    rule = head.bottom() + 8
    shapes = [
        *heading.shapes(head.translated(0, max(head.height() - heading.height, 0))),
        Rule(room.left(), rule, room.right(), rule, theme.colour("grid"), 2),
        Rule(room.left() + 2, rule, room.left() + 110, rule, theme.colour("fit"), 5),
        *card_body(body, room.adjusted(0, head.height() + 44, 0, 0), theme),
    ]
    board.sketch("card", shapes)
