"""Painting the pages of a lesson, and writing them as a PDF."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from bvstudio.export.jobs import Job, aside, pause
from bvstudio.export.look import Look
from bvstudio.export.pdf import Pdf
from bvstudio.export.renderer import blank_image, easel_for, ground_of, painting
from bvstudio.export.subject import LessonPage, Subject
from bvstudio.files import replacing
from bvstudio.notices import UserError
from bvstudio.scenes.outcome import Outcome, run
from bvstudio.text import tr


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
        slide = page.step.slide(page.number)
        yield from use(
            page, Subject.at_stop(page.step, page.stop, outcome if scene else None, slide)
        )


def paint_page(painter: QPainter, rect: QRectF, subject: Subject, look: Look) -> Job[None]:
    painter.fillRect(rect, ground_of(look))
    with easel_for(look) as renderer:
        renderer.show(subject, as_page=True)
        yield from pause()
        renderer.paint(painter, rect)


def page_image(page: LessonPage, look: Look) -> Job[QImage]:
    image = blank_image(look)

    def paint(page: LessonPage, subject: Subject) -> Job[None]:
        yield 0.5
        with painting(QPainter(image)) as painter:
            yield from paint_page(painter, QRectF(image.rect()), subject, look)

    yield from each_page([page], paint)
    return image


def handout_job(title: str, pages: Sequence[LessonPage], path: Path, look: Look) -> Job[None]:
    with replacing(path) as draft:
        pdf = Pdf(look.size.points, title or path.stem)
        with pdf.painting() as painter:

            def paint(page: LessonPage, subject: Subject) -> Job[None]:
                yield pdf.pages / len(pages)
                pdf.begin_page()
                yield from paint_page(painter, pdf.rect, subject, look)

            yield from each_page(pages, paint)
        yield from aside(lambda _: draft.write_bytes(pdf.content()))
