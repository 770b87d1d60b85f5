"""The formats that are text: CSV, JSON and LaTeX."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from bvstudio.engine.basics import Tick
from bvstudio.export.jobs import Job, aside
from bvstudio.export.latex import latex_document
from bvstudio.export.numbers import csv_pieces, json_pieces
from bvstudio.export.subject import Subject
from bvstudio.files import replacing
from bvstudio.notices import UserError
from bvstudio.text import tr

TEXT_ENDINGS = (".csv", ".json", ".tex")


def pieces(subject: Subject, ending: str, captioned: bool = True) -> Iterator[str]:
    outcome = subject.outcome
    if outcome is None:
        raise UserError(tr("This step is a card, which has no numbers."))
    if ending == ".tex":
        words = outcome.describe(subject.view)
        yield latex_document(words, (subject.words or words.caption) if captioned else "")
    else:
        yield from (csv_pieces if ending == ".csv" else json_pieces)(outcome)


def text_job(subject: Subject, path: Path, captioned: bool = True) -> Job[None]:
    ending = path.suffix.lower()

    def write(tick: Tick) -> None:
        text = pieces(subject, ending, captioned)
        # Without the mark at its start, Excel would misread the Chinese in a CSV.
        encoding = "utf-8-sig" if ending == ".csv" else "utf-8"
        with draft.open("w", encoding=encoding, newline="") as file:
            while batch := "".join(islice(text, 1000)):
                tick(0)
                file.write(batch)

    with replacing(path) as draft:
        yield from aside(write)
