"""Writing a class's sheets and their keys as one set of files."""

from contextlib import suppress
from pathlib import Path

from bvstudio.export.jobs import Job, aside
from bvstudio.export.pdf import Pdf
from bvstudio.export.series import write_all
from bvstudio.figures.offscreen import ensure_application
from bvstudio.notices import UserError
from bvstudio.text import speaking, tr
from bvstudio.worksheets.marking import (
    QUIZ_END,
    QUIZ_START,
    moodle_category,
    moodle_question,
    write_answers,
)
from bvstudio.worksheets.paper import A4, lay_out
from bvstudio.worksheets.question import Exercise
from bvstudio.worksheets.sheets import Homework, earlier_sheets


def worksheets_job(homework: Homework, folder: Path) -> Job[None]:
    """Write `homework.files(folder)` in place of any earlier set. The folder is made if need be."""
    ensure_application()
    drawn, count = homework.sheets(), homework.students
    sheets: list[list[Exercise]] = []

    # The language changes only between yields, so that the window keeps its own.
    def write_pdf(index: int, draft: Path) -> Job[None]:
        key = index == count
        with speaking(homework.language):
            pdf = Pdf(A4, tr("Answers") if key else tr("Sheet {n}", n=index + 1))
        with pdf.painting() as painter:
            for student in range(count) if key else [index]:
                with speaking(homework.language):
                    if not key:
                        sheets.append(next(drawn))
                    pages = lay_out(sheets[student], student + 1, homework.seed if key else None)
                for page in pages:
                    yield (key * count + student) / (3 * count)
                    pdf.begin_page()
                    page.paint(painter, pdf.rect.width())
        draft.write_bytes(pdf.content())

    def write_quiz(draft: Path) -> Job[None]:
        with draft.open("w", encoding="utf-8") as file:
            file.write(QUIZ_START)
            for place, variants in enumerate(zip(*sheets, strict=True)):
                for student, question in enumerate(variants):
                    yield (2 + (place + student / count) / len(homework.kinds)) / 3
                    with speaking(homework.language):
                        if not student:
                            file.write(moodle_category(question, homework.seed))
                        file.write(moodle_question(question, student + 1))
            file.write(QUIZ_END)

    def write(index: int, draft: Path) -> Job[None]:
        if index <= count:
            return write_pdf(index, draft)
        if index == count + 1:
            return aside(lambda _: write_answers(homework, sheets, draft))
        return write_quiz(draft)

    try:
        made = [path for path in (folder, *folder.parents) if not path.exists()]
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = tr(
            "Could not make the folder {folder}: {cause}.", folder=folder, cause=error.strerror
        )
        raise UserError(message) from error
    try:
        yield from write_all(homework.files(folder), earlier_sheets(folder), write)
    except BaseException:
        for path in made:
            with suppress(OSError):
                path.rmdir()
        raise
