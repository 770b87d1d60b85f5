"""Painting the pages of a lesson, and writing them as a PDF."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from bvstudio.demos.core.description import Words
from bvstudio.export.jobs import Job, aside, pause
from bvstudio.export.look import Look
from bvstudio.export.pdf import Pdf
from bvstudio.export.renderer import blank_image, easel_for, ground_of, painting
from bvstudio.export.subject import LessonPage, Subject
from bvstudio.figures.canvas import HEIGHT, WIDTH
from bvstudio.figures.kit.figure import MARGIN
from bvstudio.figures.kit.fonts import SMALL, text_width
from bvstudio.figures.kit.lines import fit_lines
from bvstudio.figures.kit.shapes import Text
from bvstudio.figures.kit.theme import THEMES
from bvstudio.files import replacing
from bvstudio.notices import UserError
from bvstudio.scenes.outcome import Outcome, run
from bvstudio.text import tr

# The share of a page's height that its title takes.
TITLE_SHARE = 0.09


def each_page(
    pages: Sequence[LessonPage], use: Callable[[LessonPage, Subject], Job[None]]
) -> Job[None]:
    outcome: Outcome | None = None
    for index, page in enumerate(pages):
        yield index / len(pages)
        scene = page.step.scenes[page.stop] if page.step.scene else None
        if scene and not (outcome and outcome.scene.inputs == scene.inputs):
            try:
                outcome = yield from aside(partial(run, scene))
            except UserError as error:
                message = tr("Step {number}: {cause}", number=page.number, cause=error)
                raise UserError(message) from error
        yield from use(page, Subject.at_stop(page.step, page.stop, outcome if scene else None))


def under_title(look: Look) -> Look:
    """The look of a page's figure, which has the room that the title leaves."""
    height = max(round(look.size.height * (1 - TITLE_SHARE)), 160)
    return replace(look, size=replace(look.size, height=height))


def page_unit(rect: QRectF) -> float:
    """A page's length to one unit of the figure under its title."""
    return min(rect.width() / WIDTH, rect.height() * (1 - TITLE_SHARE) / HEIGHT)


def paint_page(
    painter: QPainter, rect: QRectF, page: LessonPage, subject: Subject, look: Look
) -> Job[None]:
    painter.fillRect(rect, ground_of(look))
    # A card has its title in it.
    band = rect.height() * TITLE_SHARE if subject.outcome else 0
    with easel_for(under_title(look) if band else look) as renderer:
        renderer.show(subject)
        yield from pause()
        renderer.paint(painter, rect.adjusted(0, band, 0, 0))
    theme, unit, number = THEMES[look.theme], page_unit(rect), str(page.number)
    right, bottom = rect.width() / unit - MARGIN, rect.height() * TITLE_SHARE / unit
    painter.save()
    painter.scale(unit, unit)
    Text(number, right - text_width(number), bottom - 26, theme.colour("muted")).paint(painter)
    if band:
        box = QRectF(MARGIN, bottom - 50, right - MARGIN - 50, 54)
        title = [[Words(page.step.heading, bold=True)]]
        for shape in fit_lines(title, box, (36, 30, 25, 21, SMALL), theme, 0, 0).shapes(box):
            shape.paint(painter)
    painter.restore()


def page_image(page: LessonPage, look: Look) -> Job[QImage]:
    image = blank_image(look)

    def paint(page: LessonPage, subject: Subject) -> Job[None]:
        yield 0.5
        with painting(QPainter(image)) as painter:
            yield from paint_page(painter, QRectF(image.rect()), page, subject, look)

    yield from each_page([page], paint)
    return image


def handout_job(title: str, pages: Sequence[LessonPage], path: Path, look: Look) -> Job[None]:
    with replacing(path) as draft:
        pdf = Pdf(look.size.points, title or path.stem)
        with pdf.painting() as painter:

            def paint(page: LessonPage, subject: Subject) -> Job[None]:
                yield pdf.pages / len(pages)
                pdf.begin_page()
                yield from paint_page(painter, pdf.rect, page, subject, look)

            yield from each_page(pages, paint)
        yield from aside(lambda _: draft.write_bytes(pdf.content()))
