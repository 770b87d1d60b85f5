"""Real text on a slide: a title, and a card's paragraphs."""

import re
from collections.abc import Sequence
from typing import Any

from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml.ns import qn
from pptx.util import Pt
from PySide6.QtCore import QRectF

from bvstudio.demos.core.description import Line, Typeset, Words
from bvstudio.export.math_runs import MathRun, math_runs
from bvstudio.figures.card import LEADING, PlacedParagraph
from bvstudio.figures.kit.fonts import FAMILIES
from bvstudio.figures.kit.theme import Theme

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
# In thousandths of a percent of the size of type.
_BASELINES = {1: "30000", -1: "-25000"}


def xml_text(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def rgb(colour: str) -> RGBColor:
    """From #AARRGGBB."""
    return RGBColor(*bytes.fromhex(colour[3:]))  # type: ignore[no-untyped-call]


def place(box: QRectF) -> tuple[int, int, int, int]:
    """A box in points, as the library takes it."""
    return Pt(box.left()), Pt(box.top()), Pt(box.width()), Pt(box.height())


def text_frame(shape: Any, box: QRectF, anchor: MSO_ANCHOR) -> Any:
    shape.left, shape.top, shape.width, shape.height = place(box)
    frame = shape.text_frame
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    frame.vertical_anchor, frame.word_wrap, frame.auto_size = anchor, True, MSO_AUTO_SIZE.NONE
    frame.paragraphs[0].alignment = PP_ALIGN.LEFT
    return frame


def write_line(paragraph: Any, line: Line, size: float, theme: Theme) -> None:
    for span in line:
        assert isinstance(span, Words | Typeset)
        for piece in [MathRun(span.text)] if isinstance(span, Words) else math_runs(span.latex):
            run = paragraph.add_run()
            run.text = xml_text(piece.text)
            font = run.font
            font.name, font.size = FAMILIES[0], Pt(size)
            font.bold = isinstance(span, Words) and span.bold
            font.color.rgb = rgb(theme.colour(span.role))
            if piece.level:
                font._element.set("baseline", _BASELINES[piece.level])


def write_paragraphs(
    frame: Any, paragraphs: Sequence[PlacedParagraph], points: float, theme: Theme
) -> None:
    """Spaced as on the card, one unit of which is so many `points`."""
    bottom = paragraphs[0].box.top()
    for index, placed in enumerate(paragraphs):
        written, size = placed.paragraph, placed.size * points
        paragraph = frame.add_paragraph() if index else frame.paragraphs[0]
        paragraph.alignment = PP_ALIGN.CENTER if written.displayed else PP_ALIGN.LEFT
        paragraph.line_spacing = Pt(LEADING * size)
        paragraph.space_before = Pt(max(placed.box.top() - bottom, 0) * points)
        bottom, indent = placed.box.bottom(), Pt(placed.indent * points)
        style = paragraph._p.get_or_add_pPr()
        style.set("marL", str(indent))
        style.set("indent", str(-indent if written.marker else 0))
        if written.marker:
            colour = _child(style, "a:buClr")
            _child(colour, "a:srgbClr", val=str(rgb(theme.colour("muted"))))
        if written.marker == "-":
            _child(style, "a:buChar", char="•")
        elif written.marker:
            # Slides count on from a list's first number, while a card shows what was typed.
            start = int(written.marker[:-1])
            for earlier in reversed(paragraphs[:index]):
                if earlier.paragraph.marker != f"{start - 1}.":
                    break
                start -= 1
            _child(style, "a:buAutoNum", type="arabicPeriod", startAt=str(max(start, 1)))
        else:
            _child(style, "a:buNone")
        write_line(paragraph, written.line, size, theme)


def _child(parent: Any, tag: str, **attributes: str) -> Any:
    parent.append(child := parent.makeelement(qn(tag), attributes))
    return child
