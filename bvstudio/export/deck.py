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
from PySide6.QtGui import QImage, QTransform

from bvstudio.export.jobs import Job, aside, pause
from bvstudio.export.look import Look
from bvstudio.export.pages import each_page
from bvstudio.export.picture import save_png
from bvstudio.export.renderer import easel_for
from bvstudio.export.subject import LessonPage, Subject
from bvstudio.figures.kit.fonts import FAMILIES, text_width
from bvstudio.figures.kit.theme import THEMES
from bvstudio.files import replacing
from bvstudio.scenes.lesson import spoken
from bvstudio.scenes.markup import plain

_TITLE_ONLY = 5
_HEIGHT = 540  # points, as PowerPoint's own slides are
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def deck_job(title: str, pages: Sequence[LessonPage], path: Path, look: Look) -> Job[None]:
    def add(page: LessonPage, subject: Subject) -> Job[None]:
        with easel_for(look) as renderer:
            renderer.show(subject, as_page=True)
            yield from pause()
            whole, figure = renderer.image(), renderer.canvas.figure
            words = figure.caption if subject.outcome else plain(subject.words.partition("\n")[2])
            points = _HEIGHT / figure.rect.height()
            box = QTransform.fromScale(points, points).mapRect(figure.title_box)
        # The deck's own title takes the place of the drawn one.
        cut = round(box.bottom() / _HEIGHT * whole.height())
        image = whole.copy(0, cut, whole.width(), whole.height() - cut)
        heading, notes = page.step.heading, spoken(page.step.notes)
        size = _title_size(heading, box)
        yield from aside(lambda _: deck.add(heading, box, size, image, words, notes))

    with replacing(path) as draft:
        deck = yield from aside(lambda _: _Deck(look, title))
        yield from each_page(pages, add)
        yield from aside(lambda _: deck.file.save(str(draft)))


def _title_size(title: str, box: QRectF) -> int:
    """In points. A long title shrinks to one line, or else to two small ones."""
    sizes = (size for size in (33, 26, 21, 18, 14) if size <= 0.72 * box.height())
    return next((size for size in sizes if text_width(title, size, True) <= 0.95 * box.width()), 12)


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
        self._layout = self.file.slide_layouts[_TITLE_ONLY]

    def add(
        self, title: str, box: QRectF, size: int, image: QImage, words: str, notes: str
    ) -> None:
        slide = self.file.slides.add_slide(self._layout)
        heading = slide.shapes.title
        heading.left, heading.top = Pt(box.left()), Pt(box.top())
        heading.width, heading.height = Pt(box.width()), Pt(box.height())
        frame = heading.text_frame
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
        frame.vertical_anchor = MSO_ANCHOR.MIDDLE
        frame.paragraphs[0].alignment = PP_ALIGN.LEFT
        run = frame.paragraphs[0].add_run()
        run.text = _xml_text(title)
        run.font.name, run.font.size, run.font.bold = FAMILIES[0], Pt(size), True
        run.font.color.rgb = self._ink
        png = io.BytesIO()
        save_png(image, png, self._look)
        top = box.bottom()
        picture = slide.shapes.add_picture(png, 0, Pt(top), Pt(self._width), Pt(_HEIGHT - top))
        # What a screen reader says.
        picture.element.nvPicPr.cNvPr.set("descr", _xml_text(words))
        slide.notes_slide.notes_text_frame.text = _xml_text(notes)
