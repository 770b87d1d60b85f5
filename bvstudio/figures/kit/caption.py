"""What stands above a figure's panels: a slide's title, and a caption with its question apart."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QRectF

from bvstudio.demos.core.description import Typeset, Words
from bvstudio.figures.kit.fonts import BODY, LARGE, SMALL, elide, text_width
from bvstudio.figures.kit.lines import Block, fit_lines, set_lines
from bvstudio.figures.kit.shapes import Box, Shape, Text
from bvstudio.figures.kit.theme import Theme
from bvstudio.scenes.markup import Span, read_sentences

# Typesetting is slow, so any further formulas of one text show as their LaTeX.
_MAX_FORMULAS = 24
_MAX_ROWS = 8
_INDENT = 16
Place = tuple[float, float, float, float]


def within_limit(lines: Sequence[Sequence[Span]]) -> list[list[Span]]:
    allowed = iter(range(_MAX_FORMULAS))
    return [
        [
            Words(span.latex, span.role)
            if isinstance(span, Typeset) and next(allowed, None) is None
            else span
            for span in line
        ]
        for line in lines
    ]


def question_band(rect: QRectF, theme: Theme) -> list[Shape]:
    bar = QRectF(rect.left(), rect.top(), 5, rect.height())
    return [Box(rect, theme.colour("shade"), radius=3), Box(bar, theme.colour("muted"))]


def title_text(title: str, box: QRectF, theme: Theme) -> Text:
    title = " ".join(title.split())
    size = next((s for s in (28, 24, 21) if text_width(title, s, True) <= box.width()), SMALL)
    text = elide(title, box.width(), size, True)
    return Text(text, box.left(), box.center().y(), theme.colour("ink"), size, True)


@lru_cache(maxsize=32)
def caption_shapes(
    text: str, marked: bool, place: Place, titled: bool, theme: Theme
) -> list[Shape]:
    """Only `marked` text is markup. Under a title it is smaller, so that the title leads."""
    box, rows = QRectF(*place), text.splitlines()[:_MAX_ROWS]
    sizes = (LARGE, 22, BODY, SMALL)[titled:]
    if not marked:
        lines = [[Words(row)] for row in rows]
        return fit_lines(lines, box, (*sizes, 16, 14), theme, 0, 0).shapes(box)
    runs = [(index, *run) for index, row in enumerate(rows) for run in read_sentences(row)]
    asking = [asks for _, asks, _ in runs]
    spans = [
        [replace(span, inline=True) if isinstance(span, Typeset) else span for span in line]
        for line in within_limit([line for _, _, line in runs])
    ]
    for size in sizes:
        blocks = [
            set_lines([line], box.width() - 2 * _INDENT * asks, size, theme, 0, 0)
            for line, asks in zip(spans, asking, strict=True)
        ]
        fits = all(block.width <= box.width() + size / 2 for block in blocks)
        if fits and (spare := box.height() + 1 - sum(block.height for block in blocks)) >= 0:
            return _stacked(blocks, asking, box, min(spare / (2 * len(blocks) + 1), 3))
    # With no room for a row of its own, a question stands out by its weight.
    whole: list[list[Span]] = [[] for _ in rows]
    for (index, asks, _), line in zip(runs, spans, strict=True):
        whole[index] += [
            replace(s, bold=True) if asks and isinstance(s, Words) else s for s in line
        ]
    return fit_lines(whole, box, (*sizes, 16, 14), theme, 0, 0).shapes(box)


def _stacked(blocks: list[Block], asking: list[bool], box: QRectF, pad: float) -> list[Shape]:
    shapes: list[Shape] = []
    y = box.top()
    for block, asks in zip(blocks, asking, strict=True):
        if asks:
            y += pad * bool(shapes)
            band = QRectF(box.left(), y, block.width + 2 * _INDENT, block.height + 2 * pad)
            shapes += question_band(band, block.theme)
        left, top = box.left() + _INDENT * asks, y + pad * asks
        shapes += block.shapes(QRectF(left, top, box.right() - left, block.height))
        y += block.height + 2 * pad * asks
    return shapes
