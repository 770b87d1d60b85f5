"""A lesson as a PowerPoint deck, with real titles and speaker's notes."""

import io
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from bvstudio.export.jobs import Job, aside, pause
from bvstudio.export.look import Look
from bvstudio.export.pages import TITLE_SHARE, each_page, page_unit, under_title
from bvstudio.export.picture import save_png
from bvstudio.export.renderer import blank_image, easel_for, painting
from bvstudio.export.subject import LessonPage, Subject
from bvstudio.figures.card import card_body
from bvstudio.figures.kit.figure import MARGIN
from bvstudio.figures.kit.fonts import FAMILIES, text_width
from bvstudio.figures.kit.theme import THEMES
from bvstudio.files import replacing
from bvstudio.scenes.lesson import spoken

_TITLE_ONLY = 5
_HEIGHT = 540  # points, as PowerPoint's own slides are
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def deck_job(title: str, pages: Sequence[LessonPage], path: Path, look: Look) -> Job[None]:
    figure_look = under_title(look)

    def add(page: LessonPage, subject: Subject) -> Job[None]:
        if subject.outcome:
            with easel_for(figure_look) as renderer:
                renderer.show(subject)
                yield from pause()
                image, words = renderer.image(), renderer.canvas.figure.caption
        else:
            words = subject.words.partition("\n")[2].strip()
            image = _card_image(words, figure_look)
        heading, notes = page.step.heading, spoken(page.step.notes)
        size = deck.title_size(heading)
        yield from aside(lambda _: deck.add(heading, size, image, words, notes))

    with replacing(path) as draft:
        deck = yield from aside(lambda _: _Deck(look, title))
        yield from each_page(pages, add)
        yield from aside(lambda _: deck.file.save(str(draft)))


def _card_image(text: str, look: Look) -> QImage:
    image, (width, height) = blank_image(look), look.size.pixels
    unit = page_unit(QRectF(0, 0, width, height / (1 - TITLE_SHARE)))
    box = QRectF(0, 0, width / unit, height / unit).adjusted(3 * MARGIN, 60, -3 * MARGIN, -30)
    with painting(QPainter(image)) as painter:
        painter.scale(unit, unit)
        for shape in card_body(text, box, THEMES[look.theme]):
            shape.paint(painter)
    return image


def _xml_text(text: str) -> str:
    return _NOT_XML.sub(" ", text)


class _Deck:
    def __init__(self, look: Look, title: str) -> None:
        self._look = look
        self._width = min(max(_HEIGHT * look.size.width / look.size.height, 72), 4032)
        self.file: Any = Presentation()
        self.file.slide_width, self.file.slide_height = Pt(self._width), Pt(_HEIGHT)
        about = self.file.core_properties
        about.title, about.author, about.last_modified_by = _xml_text(title)[:255], "", ""
        about.comments = ""
        ground, self._ink = (
            RGBColor(*bytes.fromhex(THEMES[look.theme].colour(role)[3:]))  # type: ignore[no-untyped-call]
            for role in ("ground", "ink")
        )
        master = self.file.slide_master
        master.background.fill.solid()
        master.background.fill.fore_color.rgb = ground
        # The template is 720 points wide, and slides that the teacher adds should fit too.
        for owner in (*self.file.slide_layouts, master):
            for shape in owner.placeholders:
                place = shape.left, shape.top, shape.width, shape.height
                if shape.element.x is not None:
                    shape.left, shape.top, shape.width, shape.height = place
                    shape.left = round(place[0] * self._width / 720)
                    shape.width = round(place[2] * self._width / 720)
        self._margin = MARGIN * page_unit(QRectF(0, 0, self._width, _HEIGHT))
        self._layout = self.file.slide_layouts[_TITLE_ONLY]
        heading = self._layout.placeholders[0]
        heading.left, heading.top = Pt(self._margin), Pt(8)
        heading.width = Pt(self._width - 2 * self._margin)
        heading.height = Pt(_HEIGHT * TITLE_SHARE - 8)

    def title_size(self, title: str) -> int:
        """In points. A long title shrinks to one line, or else to two small ones."""
        room = 0.95 * (self._width - 2 * self._margin)
        return next((size for size in (26, 22, 18) if text_width(title, size, True) <= room), 14)

    def add(self, title: str, size: int, image: QImage, words: str, notes: str) -> None:
        slide = self.file.slides.add_slide(self._layout)
        frame = slide.shapes.title.text_frame
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
        frame.vertical_anchor = MSO_ANCHOR.MIDDLE
        frame.paragraphs[0].alignment = PP_ALIGN.LEFT
        run = frame.paragraphs[0].add_run()
        run.text = _xml_text(title)
        run.font.name, run.font.size, run.font.bold = FAMILIES[0], Pt(size), True
        run.font.color.rgb = self._ink
        png = io.BytesIO()
        save_png(image, png, self._look)
        top = _HEIGHT * TITLE_SHARE
        picture = slide.shapes.add_picture(png, 0, Pt(top), Pt(self._width), Pt(_HEIGHT - top))
        # What a screen reader says.
        picture.element.nvPicPr.cNvPr.set("descr", _xml_text(words))
        slide.notes_slide.notes_text_frame.text = _xml_text(notes)
