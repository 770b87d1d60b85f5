"""One column's cells while they are read, and what is said about them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import TypeVar

import numpy as np

from bvstudio.data.reader.grid import tidy
from bvstudio.data.reader.options import ReadOptions
from bvstudio.data.reader.report import Report
from bvstudio.data.reader.values.numerals import lacks_value, read_number
from bvstudio.data.table import Kind
from bvstudio.engine.basics import Floats, Tick
from bvstudio.text import N_, listing, shorten

T = TypeVar("T")

# Cells between two chances to cancel.
_STEP = 2_000
_STRAYS = {
    "number": N_("In “{name}”, what is not a number is read as missing: {cells} ({where})."),
    "date": N_("In “{name}”, what is not a date is read as missing: {cells} ({where})."),
}


def quoted(cells: Iterable[str]) -> Callable[[], str]:
    first = [shorten(tidy(cell), 24) for cell in islice(cells, 5)]
    return lambda: listing((f"“{cell}”" for cell in first), 4)


@dataclass
class Cells:
    """`counts` lets each different cell be looked at once."""

    name: str
    cells: list[str]
    lines: list[int]
    options: ReadOptions
    report: Report
    # The lines of each word for "missing", gathered over the whole table.
    missing: dict[str, set[int]]
    tick: Tick
    # The kind that the user or the file gives, if any.
    kind: str = ""
    share: float = 0.0

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.paced(self.cells))

    def paced(self, items: Iterable[T]) -> Iterator[T]:
        return chain.from_iterable(self._parts(iter(items)))

    def _parts(self, source: Iterator[T]) -> Iterator[list[T]]:
        while part := list(islice(source, _STEP)):
            # How many passes a column takes is not known beforehand.
            self.share += (1 - self.share) * len(part) / (4 * len(self.lines))
            self.tick(self.share)
            yield part

    def total(self, cells: Iterable[str]) -> int:
        return sum(map(self.counts.__getitem__, self.paced(cells)))

    def say(self, code: str, template: str, at: Collection[str], **values: object) -> None:
        """A notice about these cells; the first of them fills {cell}."""
        cell = shorten(tidy(next(iter(at))))
        pairs = zip(self.lines, self.paced(self.cells), strict=True)
        lines = (line for line, own in pairs if own in at)
        self.report.say(code, template, lines, name=shorten(self.name), cell=cell, **values)

    def parse(self, cells: list[str], read: Callable[[str], T | None]) -> dict[str, T]:
        """The cells that can be read this way; none if a spread of them shows it is hopeless."""
        if len(cells) > 1_000 and sum(bool(read(c)) for c in cells[:: len(cells) // 200]) < 20:
            return {}
        return {cell: value for cell in self.paced(cells) if (value := read(cell))}

    def is_mostly(self, good: Collection[str], filled: list[str]) -> bool:
        """Whether the other cells are slips, and do not make this a column of text."""
        values = self.total(good)
        strays, kinds = self.total(filled) - values, len(filled) - len(good)
        if strays <= 1 or self.kind:
            return values > 0
        classes = len(good) <= 10 and strays >= max(3, 2 * kinds)  # as in 0, 1, 2, 3+
        return values > strays and not classes and (4 * strays <= values or kinds <= 3)

    def blank(self, words: list[str]) -> None:
        """Empty the cells that the user calls missing. −999 is also −999.00."""
        numbers = {n.value for n in map(read_number, words) if n}
        named = {c for c in self.paced(self.counts) if (n := read_number(c)) and n.value in numbers}
        self.note_missing(named := named | {cell for cell in self.counts if tidy(cell) in words})
        self.cells = ["" if cell in named else cell for cell in self.cells]
        del self.counts

    def note_missing(self, words: set[str]) -> None:
        for line, cell in zip(self.lines, self.paced(self.cells), strict=True) if words else ():
            if cell and cell in words:
                self.missing[cell].add(line)

    def values(self, known: dict[str, float], kind: Kind) -> Floats:
        """The column's values. Any other cell is missing, and is named."""
        others = [cell for cell in self.paced(self.counts) if cell and cell not in known]
        strays = dict.fromkeys(cell for cell in others if kind != "text" and not lacks_value(cell))
        self.note_missing(set(others).difference(strays))
        if strays:
            self.say("stray_text", _STRAYS[kind], strays, cells=quoted(strays))
        return np.array([*map(known.get, self.paced(self.cells))], float)
