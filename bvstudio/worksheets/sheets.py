"""Which questions each student gets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from bvstudio.demos.core.demo import MAX_SEED
from bvstudio.engine.basics import stream
from bvstudio.export.series import existing, existing_numbered
from bvstudio.notices import UserError
from bvstudio.text import tr, trn
from bvstudio.worksheets.kinds import Kind
from bvstudio.worksheets.question import Exercise

MAX_STUDENTS = 500
KEY_NAMES = "answers.pdf", "answers.csv", "moodle.xml"
_SHEET_NAME = "sheet-", "%03d", ".pdf"


def sheet_name(student: int) -> str:
    return "".join(_SHEET_NAME) % student


def earlier_sheets(folder: Path) -> list[Path]:
    """The keys and the sheets that the folder holds."""
    return existing(folder / name for name in KEY_NAMES) + existing_numbered(folder, *_SHEET_NAME)


@dataclass(frozen=True)
class Homework:
    kinds: Sequence[Kind]
    students: int = 1
    seed: int = 1
    language: str = "en"

    def __post_init__(self) -> None:
        if not self.kinds:
            raise UserError(tr("There is nothing to ask about: choose at least one topic."))
        if not 1 <= self.students <= MAX_STUDENTS:
            message = tr("The number of students must be from 1 to {most}.", most=MAX_STUDENTS)
            raise UserError(message)
        if not 0 <= self.seed <= MAX_SEED:
            raise UserError(tr("The seed must be a whole number from 0 to {most}.", most=MAX_SEED))

    def files(self, folder: Path) -> list[Path]:
        """The sheets, and then the keys."""
        sheets = (sheet_name(i + 1) for i in range(self.students))
        return [folder / name for name in (*sheets, *KEY_NAMES)]

    def message(self, folder: Path) -> str:
        """What to say once the files are written."""
        return trn(
            "Wrote {n} sheet and its answers in {folder}.",
            "Wrote {n} sheets and their answers in {folder}.",
            self.students,
            folder=folder,
        )

    def sheets(self) -> Iterator[list[Exercise]]:
        """Each student's questions. No two share one, and a larger class only adds sheets."""
        chances = [stream(self.seed, kind.name) for kind in self.kinds]
        used: set[tuple[str, str]] = set()
        for _ in range(self.students):
            sheet = []
            for kind, chance in zip(self.kinds, chances, strict=True):
                while (kind.name, repr((question := kind.question(chance)).given)) in used:
                    pass
                used.add((kind.name, repr(question.given)))
                sheet.append(question)
            yield sheet
