"""The formats that are text: CSV, JSON and LaTeX."""

from collections.abc import Iterator
from pathlib import Path

from bvstudio.engine.basics import Tick, no_tick
from bvstudio.export.jobs import Job, aside
from bvstudio.export.latex import latex_document
from bvstudio.export.numbers import csv_pieces, json_pieces
from bvstudio.export.subject import Subject
from bvstudio.files import replacing
from bvstudio.notices import UserError
from bvstudio.scenes.markup import escaped
from bvstudio.scenes.outcome import report
from bvstudio.text import tr

TEXT_ENDINGS = (".csv", ".json", ".tex")


def pieces(
    subject: Subject, ending: str, captioned: bool = True, tick: Tick = no_tick
) -> Iterator[str]:
    outcome = subject.outcome
    if outcome is None:
        raise UserError(tr("This step is a card, which has no numbers."))
    if outcome.comparing(subject.view):
        raise UserError(tr("A comparison is a picture. Export the numbers of one value at a time."))
    if ending == ".tex":
        words = outcome.describe(subject.view)
        caption = subject.words or escaped(words.caption)
        yield latex_document(words, caption, subject.slide) if captioned else latex_document(words)
    elif ending == ".csv":
        yield from csv_pieces(outcome, tick)
    else:
        yield from json_pieces(report(outcome.scene, outcome.result), tick)


def text_job(subject: Subject, path: Path, captioned: bool = True) -> Job[None]:
    ending, shares = path.suffix.lower(), [0.0]
    text = pieces(subject, ending, captioned, shares.append)
    # Without the mark at its start, Excel would misread the Chinese in a CSV.
    encoding = "utf-8-sig" if ending == ".csv" else "utf-8"
    with (
        replacing(path) as draft,
        draft.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        while (yield from aside(lambda _: file.write(next(text, "")))):
            yield shares[-1]
