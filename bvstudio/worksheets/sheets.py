"""Which questions each student gets."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from numpy.random import RandomState

from bvstudio.demos import TABS, tab_of
from bvstudio.demos.core.demo import MAX_SEED
from bvstudio.engine.basics import stream
from bvstudio.export.series import existing, existing_numbered
from bvstudio.notices import UserError
from bvstudio.scenes.lesson import Lesson
from bvstudio.text import tr, trn
from bvstudio.worksheets.errors import bias_and_variance, k_fold
from bvstudio.worksheets.lines import best_line, line_loss, line_steps, slope_steps
from bvstudio.worksheets.question import Question
from bvstudio.worksheets.splits import best_split

MAX_STUDENTS = 500
KEY_NAME = "answers.pdf"
_SHEET_NAME = "sheet-", "%03d", ".pdf"

# Every maker can give well over MAX_STUDENTS different questions.
MAKERS: Mapping[str, tuple[Callable[[RandomState], Question], ...]] = {
    "fit": (line_loss, best_line),
    "descent": (slope_steps, line_steps),
    "bias": (bias_and_variance,),
    "validation": (k_fold,),
    "split": (best_split,),
}


def tabs_of(lesson: Lesson) -> tuple[str, ...]:
    used = {tab_of(step.scene.demo_id) for step in lesson.steps if step.scene}
    return tuple(tab for tab in TABS if tab in used)


def sheet_name(student: int) -> str:
    return "".join(_SHEET_NAME) % student


def earlier_sheets(folder: Path) -> list[Path]:
    """The key and the sheets that the folder holds."""
    return existing([folder / KEY_NAME]) + existing_numbered(folder, *_SHEET_NAME)


@dataclass(frozen=True)
class Homework:
    tabs: Sequence[str]
    students: int = 1
    seed: int = 1
    language: str = "en"

    def __post_init__(self) -> None:
        if not self.tabs:
            raise UserError(tr("There is nothing to ask about: choose at least one topic."))
        if not 1 <= self.students <= MAX_STUDENTS:
            message = tr("The number of students must be from 1 to {most}.", most=MAX_STUDENTS)
            raise UserError(message)
        if not 0 <= self.seed <= MAX_SEED:
            raise UserError(tr("The seed must be a whole number from 0 to {most}.", most=MAX_SEED))

    def files(self, folder: Path) -> list[Path]:
        """The sheets, and then the key."""
        return [folder / sheet_name(i + 1) for i in range(self.students)] + [folder / KEY_NAME]

    def message(self, folder: Path) -> str:
        """What to say once the files are written."""
        return trn(
            "Wrote {n} sheet and its answers in {folder}.",
            "Wrote {n} sheets and their answers in {folder}.",
            self.students,
            folder=folder,
        )

    def sheets(self) -> Iterator[list[Question]]:
        """Each student's questions. No two share one, and a larger class only adds sheets."""
        makers = [make for tab in self.tabs for make in MAKERS[tab]]
        chances = [stream(self.seed, make.__name__) for make in makers]
        used: set[str] = set()
        for _ in range(self.students):
            sheet = []
            for make, chance in zip(makers, chances, strict=True):
                while repr((question := make(chance)).given) in used:
                    pass
                used.add(repr(question.given))
                sheet.append(question)
            yield sheet
