"""A card: a lesson step of text and formulas, and perhaps a picture.

The first line is its title. A line may start with "- " for a point or "1. " for a numbered one.
A formula alone on its line is displayed, and a line of prose that asks a question is set apart.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage

from bvstudio.demos.core.description import Line, Typeset, Words
from bvstudio.figures.kit.caption import question_band, within_limit
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import text_width
from bvstudio.figures.kit.lines import Block, fit_lines, set_lines
from bvstudio.figures.kit.shapes import Box, Photo, Rule, Shape, Text
from bvstudio.figures.kit.theme import Theme
from bvstudio.scenes.card_picture import CardPicture
from bvstudio.scenes.markup import is_question, read_row

_MARKER = re.compile(r"(-|\d\d?\.) +")
_MAX_LINES = 40
# The most of the width that a picture takes beside words.
_PICTURE_SHARE = 0.52
_SIZES = 30, 28, 26, 24, 21, 18
# In sizes of type.
LEADING, _INDENT, _PAD, _GAP = 1.38, 1.3, 0.45, 0.7


@dataclass(frozen=True)
class _Paragraph:
    marker: str
    line: Line
    asks: bool

    @property
    def displayed(self) -> bool:
        return not self.marker and [type(part) for part in self.line] == [Typeset]


@dataclass(frozen=True)
class PlacedParagraph:
    paragraph: _Paragraph
    box: QRectF
    size: int
    indent: float = 0
    shapes: Sequence[Shape] = ()


@dataclass(frozen=True)
class CardLayout:
    """Where a card's parts were drawn, so that a deck can set them as its own text."""

    title: str
    rules: Sequence[Shape]
    photo: Photo | None
    paragraphs: Sequence[PlacedParagraph]


def read_paragraphs(text: str) -> list[_Paragraph]:
    rows = [row.strip() for row in text.strip().splitlines()[:_MAX_LINES]]
    markers = [_MARKER.match(row) for row in rows]
    lines = [read_row(row[m.end() if m else 0 :]) for row, m in zip(rows, markers, strict=True)]
    return [
        _Paragraph(marker[1] if marker else "", line, is_question(row) and not marker)
        for row, marker, line in zip(rows, markers, within_limit(lines), strict=True)
    ]


def _body(text: str, box: QRectF, theme: Theme) -> list[PlacedParagraph]:
    """The text from the top of the box, so that a line added later moves none before it."""
    paragraphs = read_paragraphs(text)
    for size in _SIZES:
        placed, fits = _lay_out(paragraphs, box, size, theme)
        if fits:
            break
    return placed


def _lay_out(
    paragraphs: Sequence[_Paragraph], box: QRectF, size: int, theme: Theme
) -> tuple[list[PlacedParagraph], bool]:
    """The paragraphs at this size, and whether all fit. Those past the foot have no shapes."""
    placed: list[PlacedParagraph] = []
    y, fits = box.top(), True
    for index, paragraph in enumerate(paragraphs):
        if not paragraph.line:
            y += _GAP * size
            continue
        indent = size * (_INDENT if paragraph.marker else _GAP * paragraph.asks)
        pad = _PAD * size * (paragraph.displayed or paragraph.asks) / 2
        block = set_lines([paragraph.line], box.width() - indent, size, theme, 0, 0, LEADING)
        height = block.height + 2 * pad
        room = QRectF(box.left() + indent, y + pad, box.width() - indent, box.bottom() - y - pad)
        whole = QRectF(box.left(), y, box.width(), height)
        if y + height > box.bottom() + 1:
            shapes = block.shapes(room.adjusted(0, 0, 0, -pad))
            placed.append(PlacedParagraph(paragraph, whole, size, indent, shapes))
            rest = [other for other in paragraphs[index + 1 :] if other.line]
            return placed + [PlacedParagraph(other, whole, size, indent) for other in rest], False
        shapes = []
        fits = fits and block.width <= room.width() + size
        if paragraph.asks:
            shapes += question_band(whole, theme)
        elif paragraph.marker:
            shapes.append(_marker(paragraph.marker, box.left(), y + block.rows[0].above, block))
        shapes += block.shapes(room, centred=paragraph.displayed)
        placed.append(PlacedParagraph(paragraph, whole, size, indent, shapes))
        y += height + _GAP * size
    return placed, fits


def _marker(marker: str, x: float, y: float, block: Block) -> Shape:
    size, colour = block.size, block.theme.colour("muted")
    if marker == "-":
        radius = 0.17 * size
        dot = QRectF(x + 0.25 * size, y - radius + 0.04 * size, 2 * radius, 2 * radius)
        return Box(dot, colour, radius=radius)
    return Text(marker, x + 0.9 * size - text_width(marker, size, True), y, colour, size, True)


@lru_cache(maxsize=4)
def _image(picture: CardPicture, grey: bool) -> QImage:
    image = picture.image().convert("L").convert("RGB") if grey else picture.image()
    pixels = image.tobytes()
    return QImage(pixels, *image.size, 3 * image.width, QImage.Format.Format_RGB888).copy()


def _photo(picture: CardPicture, room: QRectF, alone: bool, theme: Theme) -> Photo:
    """As large as fits: in the middle if it is alone, and else on the right."""
    image = _image(picture, theme.grey)
    most = QSizeF(room.width() * (1 if alone else _PICTURE_SHARE), room.height())
    rect = QRectF(room)
    rect.setSize(QSizeF(image.size()).scaled(most, Qt.AspectRatioMode.KeepAspectRatio))
    if alone:
        rect.moveCenter(room.center())
    else:
        rect.moveRight(room.right())
    return Photo(rect, image)


def draw_card(figure: Figure, text: str, picture: CardPicture | None = None) -> CardLayout | None:
    title, _, body = text.strip().partition("\n")
    if not title:
        return None
    figure.place(card=(0.05, 0.04, 0.9, 0.96))
    board, theme = figure.board("card"), figure.theme
    room = board.inner
    head = room.adjusted(0, 0, 0, 76 - room.height())
    heading = fit_lines([[Words(title, bold=True)]], head, (44, 40, 36, 30, 24, 20), theme, 0, 0)
    rule = head.bottom() + 8
    shapes = heading.shapes(head.translated(0, max(head.height() - heading.height, 0)))
    rules = [
        Rule(room.left(), rule, room.right(), rule, theme.colour("grid"), 2),
        Rule(room.left() + 2, rule, room.left() + 110, rule, theme.colour("muted"), 5),
    ]
    figure.title_box = head
    room = room.adjusted(0, head.height() + 44, 0, 0)
    photo = _photo(picture, room, not body.strip(), theme) if picture else None
    if photo:
        shapes.append(photo)
        room.setRight(photo.rect.left() - 36)
    placed = _body(body, room, theme)
    board.sketch("card", [*shapes, *rules, *(shape for one in placed for shape in one.shapes)])
    return CardLayout(title, rules, photo, placed)
