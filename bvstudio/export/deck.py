"""A lesson as a PowerPoint deck, with real titles, cards and speaker's notes."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn
from pptx.util import Pt
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from bvstudio.demos.core.description import Typeset, Words
from bvstudio.export.deck_text import place, rgb, text_frame, write_line, write_paragraphs, xml_text
from bvstudio.export.jobs import Job, aside, pause
from bvstudio.export.look import Look
from bvstudio.export.math_runs import is_stacked
from bvstudio.export.pages import each_page
from bvstudio.export.picture import save_png, to_pillow
from bvstudio.export.renderer import easel_for, painting
from bvstudio.export.subject import LessonPage, Subject
from bvstudio.figures.card import CardLayout, PlacedParagraph
from bvstudio.figures.kit.caption import question_band
from bvstudio.figures.kit.fonts import SMALL, text_width
from bvstudio.figures.kit.shapes import Box, Formula, Rule, Shape
from bvstudio.figures.kit.theme import THEMES
from bvstudio.files import replacing
from bvstudio.scenes.lesson import spoken

_TITLE_AND_BODY, _TITLE_ONLY = 1, 5
_HEIGHT = 540  # points, as PowerPoint's own slides are
# Pixels to a unit, in the picture of a formula.
_SHARPNESS = 4


def deck_job(title: str, pages: Sequence[LessonPage], path: Path, look: Look) -> Job[None]:
    def add(page: LessonPage, subject: Subject) -> Job[None]:
        heading, notes = page.step.heading, spoken(page.step.notes)
        with easel_for(look) as renderer:
            renderer.show(subject, as_page=True)
            yield from pause()
            figure, card = renderer.canvas.figure, None if subject.outcome else renderer.canvas.card
            points, words = _HEIGHT / figure.rect.height(), figure.caption
            box = _scaled(figure.title_box, points)
            whole = QImage() if subject.outcome is None else renderer.image()
        body = any(_manner(placed) == "text" for placed in card.paragraphs) if card else False
        slide = deck.add_slide(heading, box, notes, body)
        if card:
            deck.add_card(slide, card, points, page.number)
        elif subject.outcome:
            # The deck's own title takes the place of the drawn one.
            yield from aside(lambda _: deck.add_figure(slide, whole, box.bottom(), words))

    with replacing(path) as draft:
        deck = yield from aside(lambda _: _Deck(look, title))
        yield from each_page(pages, add)
        yield from aside(lambda _: deck.file.save(str(draft)))


def _scaled(box: QRectF, points: float) -> QRectF:
    return QTransform.fromScale(points, points).mapRect(box)


def _title_size(title: str, box: QRectF) -> int:
    """In points. A long title shrinks to one line, or else to two small ones."""
    sizes = (size for size in (33, 26, 21, 18, 14) if size <= 0.72 * box.height())
    return next((size for size in sizes if text_width(title, size, True) <= 0.95 * box.width()), 12)


def _manner(placed: PlacedParagraph) -> str:
    """Plain paragraphs share a box. A question has its band, and a stacked formula is drawn."""
    first = placed.paragraph.line[0]
    alone = placed.paragraph.displayed and [type(shape) for shape in placed.shapes] == [Formula]
    if alone and isinstance(first, Typeset) and is_stacked(first.latex):
        return "formula"
    return "question" if placed.paragraph.asks else "text"


def _png(image: QImage) -> io.BytesIO:
    to_pillow(image, True).save(file := io.BytesIO(), "PNG", compress_level=4)
    return file


def _drawn(shape: Shape) -> QImage:
    image = QImage((shape.rect.size() * _SHARPNESS).toSize(), QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with painting(QPainter(image)) as painter:
        painter.scale(_SHARPNESS, _SHARPNESS)
        painter.translate(-shape.rect.topLeft())
        shape.paint(painter)
    return image


def _add_picture(slide: Any, png: io.BytesIO, box: QRectF, words: str) -> None:
    picture = slide.shapes.add_picture(png, *place(box))
    # What a screen reader says.
    picture.element.nvPicPr.cNvPr.set("descr", xml_text(words))


def _add_bar(slide: Any, shape: Shape, points: float) -> None:
    assert isinstance(shape, Box | Rule)
    box, colour = shape.rect, shape.fill if isinstance(shape, Box) else shape.colour
    if isinstance(shape, Rule):
        box = box.adjusted(0, -shape.width / 2, 0, shape.width / 2)
    bar = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *place(_scaled(box, points)))
    # The template's style would add an outline and a shadow.
    bar.element.remove(bar.element.find(qn("p:style")))
    bar.fill.solid()
    bar.fill.fore_color.rgb = rgb(colour)


class _Deck:
    def __init__(self, look: Look, title: str) -> None:
        self._look, self._theme = look, THEMES[look.theme]
        self._width = min(max(_HEIGHT * look.size.width / look.size.height, 72), 4032)
        self.file: Any = Presentation()
        self.file.slide_width, self.file.slide_height = Pt(self._width), Pt(_HEIGHT)
        about = self.file.core_properties
        about.title, about.author, about.last_modified_by = xml_text(title)[:255], "", ""
        about.comments = ""
        about.created = about.modified = datetime.now(UTC)
        self._mend_template()
        master = self.file.slide_master
        master.background.fill.solid()
        master.background.fill.fore_color.rgb = rgb(self._theme.colour("ground"))
        # The template is 720 points wide, and slides that the teacher adds should fit too.
        for owner in (*self.file.slide_layouts, master):
            for shape in owner.placeholders:
                was = shape.left, shape.top, shape.width, shape.height
                if shape.element.x is not None:
                    shape.left, shape.top, shape.width, shape.height = was
                    shape.left = round(was[0] * self._width / 720)
                    shape.width = round(was[2] * self._width / 720)

    def _mend_template(self) -> None:
        """The library's template says that it is 4:3, and does not list the notes' master."""
        root = self.file.element
        root.find(qn("p:sldSz")).attrib.pop("type", None)
        link = self.file.part.relate_to(self.file.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
        masters = root.makeelement(qn("p:notesMasterIdLst"))
        masters.append(root.makeelement(qn("p:notesMasterId"), {qn("r:id"): link}))
        root.find(qn("p:sldMasterIdLst")).addnext(masters)

    def add_slide(self, title: str, box: QRectF, notes: str, body: bool) -> Any:
        layout = self.file.slide_layouts[_TITLE_AND_BODY if body else _TITLE_ONLY]
        slide = self.file.slides.add_slide(layout)
        (line,) = text_frame(slide.shapes.title, box, MSO_ANCHOR.MIDDLE).paragraphs
        write_line(line, [Words(title, bold=True)], _title_size(title, box), self._theme)
        slide.notes_slide.notes_text_frame.text = xml_text(notes)
        return slide

    def add_figure(self, slide: Any, whole: QImage, top: float, words: str) -> None:
        """The part of the picture below `top`, which is in points."""
        cut, png = round(top / _HEIGHT * whole.height()), io.BytesIO()
        save_png(whole.copy(0, cut, whole.width(), whole.height() - cut), png, self._look)
        _add_picture(slide, png, QRectF(0, top, self._width, _HEIGHT - top), words)

    def add_card(self, slide: Any, card: CardLayout, points: float, number: int) -> None:
        if photo := card.photo:
            _add_picture(slide, _png(photo.image), _scaled(photo.rect, points), card.title)
        for rule in card.rules:
            _add_bar(slide, rule, points)
        # The first text fills the slide's own body, and so shows in the outline.
        unused = list(slide.placeholders)[1:]
        for manner, run in groupby(card.paragraphs, _manner):
            paragraphs = list(run)
            for group in [paragraphs] if manner == "text" else [[p] for p in paragraphs]:
                box, first = group[0].box | group[-1].box, group[0].paragraph.line[0]
                if manner == "formula" and isinstance(first, Typeset):
                    (formula,) = group[0].shapes
                    where = _scaled(formula.rect, points)
                    _add_picture(slide, _png(_drawn(formula)), where, first.latex)
                    continue
                for bar in question_band(box, self._theme) if manner == "question" else ():
                    _add_bar(slide, bar, points)
                own = manner == "text" and unused
                shape = unused.pop() if own else slide.shapes.add_textbox(0, 0, 0, 0)
                anchor = MSO_ANCHOR.TOP if manner == "text" else MSO_ANCHOR.MIDDLE
                frame = text_frame(shape, _scaled(box, points), anchor)
                write_paragraphs(frame, group, points, self._theme)
        corner = QRectF(self._width - 78, _HEIGHT - 30, 60, 24)
        shape = slide.shapes.add_textbox(0, 0, 0, 0)
        (line,) = text_frame(shape, corner, MSO_ANCHOR.MIDDLE).paragraphs
        line.alignment = PP_ALIGN.RIGHT
        write_line(line, [Words(str(number), "muted")], SMALL * points, self._theme)
