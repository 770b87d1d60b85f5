"""What the rows of a table look like, so that titles, headers and notes stand out."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest

from bvstudio.data.reader.grid import CellGrid
from bvstudio.data.reader.values.dates import read_date
from bvstudio.data.reader.values.numerals import CURRENCY, FOOTNOTE, UNIT, lacks_value, read_number
from bvstudio.engine.basics import Tick

WORD = "word"
_UNIT = re.compile(
    r"[(\[（].*[)\]）]|.{0,8}[/°%²³℃$€£¥].{0,8}|[NVAWJCF]|(?i:units?|(kilo|centi|milli)?"
    r"(metre|meter|gram|second|litre|liter)s?|minutes|hours|days|years|percent|dollars|yyyy.*)|"
    r"单位.*|[万亿千]?[元人吨]|(平方|[厘毫千])?米|千?克|公[斤里]|秒|岁"
)


def cell_kind(cell: str) -> str:
    """Empty for a missing value, else WORD, "date", or "number" and any unit."""
    if lacks_value(cell):
        return ""
    if number := read_number(cell):
        sign = number.unit in ("%", FOOTNOTE) or CURRENCY.fullmatch(number.unit)
        return "number" + ("" if sign else number.unit)
    return "date" if read_date(cell) else WORD


@dataclass(frozen=True)
class Row:
    """A row measured against the table. `fits` and `words` look at its columns of values only."""

    cells: list[str]
    filled: int
    # Cells of their column's kind, and the others.
    fits: list[str]
    words: list[str]

    @property
    def first(self) -> str:
        return next((cell for cell in self.cells if cell), "")

    @property
    def is_heading(self) -> bool:
        return bool(self.words) and not self.fits

    @property
    def is_units(self) -> bool:
        units = [w for w in self.words if any(u.fullmatch(w) for u in (_UNIT, UNIT, CURRENCY))]
        return self.is_heading and 2 * len(units) >= len(self.words)


class RowShape:
    """The usual width of these rows and the kinds of their columns, from the first few hundred."""

    def __init__(self, grid: CellGrid, rows: list[int], tick: Tick) -> None:
        self.grid, self.tick = grid, tick
        self.row = cache(self._row)
        cells = [grid.cells(index) for index in rows[:300]]
        counts = [sum(map(bool, row)) for row in cells]
        tally = Counter(count for count in counts if count > 1)
        self.usual = 1
        if 5 * tally.total() >= len(counts) > 0 and (tally.total() > 1 or counts[-1] > 1):
            self.usual = max(tally, key=lambda n: (tally[n] > 1, n * tally[n], n))
        wide = [row for row, count in zip(cells, counts, strict=True) if 2 * count > self.usual]
        # The first third is left out, for it holds the titles and the header.
        later = wide[(len(wide) + 1) // 3 :]
        self.sample = later[:: len(later) // 30 + 1]
        self.columns = [list(column) for column in zip_longest(*self.sample, fillvalue="")]
        self.left = next((j for j, column in enumerate(self.columns) if any(column)), 0)
        self.kinds: dict[int, str] = {}
        for j, column in enumerate(self.columns):
            tick(0)
            kinds = Counter(filter(None, map(cell_kind, column)))
            words = kinds.pop(WORD, 0)
            if kinds and kinds.total() >= words:
                self.kinds[j] = kinds.most_common(1)[0][0]

    def is_wide(self, index: int) -> bool:
        return 2 * self.row(index).filled > self.usual

    def _row(self, index: int) -> Row:
        cells = self.grid.cells(index)
        fits: list[str] = []
        words: list[str] = []
        for j, kind in self.kinds.items():
            if j < len(cells) and (found := cell_kind(cells[j])):
                (fits if found == kind else words).append(cells[j])
        return Row(cells, sum(map(bool, cells)), fits, words)
