"""The bottom of a table: totals, notes and whatever follows them."""

import re
from collections.abc import Callable
from statistics import fmean, median, pstdev, stdev

from bvstudio.data.reader.layout.shape import RowShape
from bvstudio.data.reader.values.numerals import read_number
from bvstudio.data.reader.workbook.sheet_dump import SEP

_TOTAL = re.compile(
    r"(?i)((grand|sub)[- ]?)?totals?( \(.*\))?|sum(me|a)?|gesamt|[合总總小共] *[计計]|[总總]和"
)
_SUMMARIES: list[tuple[re.Pattern[str], Callable[[list[float]], float]]] = [
    (_TOTAL, sum),
    (re.compile(r"(?i)mean|average|avg\.?|平均[值数分]?|均值"), fmean),
    (re.compile("(?i)median"), median),
    *((re.compile(r"(?i)std\.?|sd"), spread) for spread in (stdev, pstdev)),
    *((re.compile(f"(?i){word}"), of) for word, of in (("min", min), ("max", max), ("count", len))),
]
_NOTE = re.compile(
    r"(?i)(notes?|(data )?sources?|[备備]?[注註]|[说說]明|(数据|资料|資料)?[来來]源) ?\d?[:：]"
    r"|[*†©]+ ?\w"
)
_DEEPEST = 300


def footer_rows(shape: RowShape, rows: list[int]) -> dict[int, str]:
    """The totals and notes that end these rows, each with its notice's code."""
    found = {}
    for at in range(len(rows) - 1, max(0, len(rows) - _DEEPEST), -1):
        total = _is_summary(shape, rows, at)
        if not (total or _is_note(shape, rows, at)):
            break
        found[rows[at]] = "totals_skipped" if total else "notes_skipped"
    return found


def inner_totals(shape: RowShape, rows: list[int]) -> list[int]:
    """Rows that are labelled as totals but stand among the data."""
    texts = shape.grid.rows
    found = [i for i in rows if _TOTAL.fullmatch(texts[i].partition(SEP)[0].strip())]
    return found if shape.kinds else []


def second_table(shape: RowShape, rows: list[int]) -> int | None:
    """The place in `rows` where another header follows an empty line."""
    gaps = shape.grid.gaps
    starts = [at for at, index in enumerate(rows[:-1]) if index in gaps and at > 1]
    for start in starts[:20]:
        # The second table may have a title of its own.
        at = start if shape.row(rows[start]).filled > 1 else start + 1
        cells = [cell for cell in shape.row(rows[at]).cells if cell]
        if len(set(cells)) > 1 and not _has_digits(cells) and at + 1 < len(rows):
            row, before, after = (shape.row(rows[i]) for i in (at, start - 1, at + 1))
            missing_value = len(row.words) < min(2, len(shape.kinds))
            notes = at + 2 == len(rows) and not _has_digits(after.cells[: shape.left + 1])
            # Under the same header, the same table goes on.
            again = shape.grid.rows[rows[at]] in shape.grid.rows[: rows[start]]
            data = _has_digits(before.cells) and _has_digits(after.cells)
            if data and not (missing_value or notes or again):
                return start
    return None


def _has_digits(cells: list[str]) -> bool:
    return any(cell.lstrip("-+.")[:1].isdigit() for cell in cells)


def _statistics(label: str) -> list[Callable[[list[float]], float]]:
    return [of for name, of in _SUMMARIES if name.fullmatch(label.rstrip(":： "))]


def _is_summary(shape: RowShape, rows: list[int], at: int) -> bool:
    """Whether a row holds what its label says of the rows above. Without a label, that is sums."""
    row = shape.row(rows[at])
    labelled = any(row.cells[: shape.left + 1]) or row.first not in row.fits
    statistics = _statistics(row.first) if labelled else [sum] * (at > 2)
    if not (statistics and row.fits):
        return False
    texts = [shape.grid.rows[index] for index in rows[:at]]
    data = [text for text in texts if not _statistics(text.lstrip().partition(SEP)[0])]

    def holds(j: int) -> bool:
        shape.tick(0.05)
        cells = [row.cells[j], *(c.strip() for t in data for c in t.split(SEP)[j : j + 1])]
        numbers = [number for number in map(read_number, cells) if number]
        for mark in ".," if len(numbers) > 2 else "":
            given, *parts = (number.by_mark(mark) for number in numbers)
            rounding = 0.51 / 10 ** len(f"{given:.12g}".partition(".")[2]) if labelled else 0
            slack = rounding + abs(given) * (2e-3 if labelled and sum in statistics else 1e-9)
            if any(abs(of(parts) - given) <= slack for of in statistics):
                return True
        return False

    columns = [j for j, cell in enumerate(row.cells) if read_number(cell)][:8]
    # Max may be a name, and one number is no proof. A row of totals may hold a mean too.
    if len(columns) == 1 and statistics in ([min], [max]) and len(data) == at == len(rows) - 1:
        return False
    return bool(columns) and (any if labelled and sum in statistics else all)(map(holds, columns))


def _is_note(shape: RowShape, rows: list[int], at: int) -> bool:
    index = rows[at]
    row, grid = shape.row(index), shape.grid
    sparse = row.filled < shape.usual
    if _NOTE.match(row.first) and (sparse or not row.fits):
        return True
    # An empty line sets notes apart, unless there is one between all rows.
    gap = next((i for i in range(at, max(at - 20, 0), -1) if rows[i] in grid.gaps), None)
    apart = gap is not None and 4 * len(grid.gaps) < len(rows) + 12
    if apart and gap is not None:
        block = [shape.row(i) for i in rows[gap : at + 1]]
        apart = all(other.words or other.filled < shape.usual for other in block)
    labelled = shape.left in shape.kinds and row.first in row.words
    if row.fits:
        return apart and row.filled <= 2 and (labelled or row.first.endswith((":", "：")))
    longest = max((len(cell) for cell in shape.columns[shape.left][:-1]), default=0)
    sentence = len(row.first) > 2 * longest + 8
    if shape.is_wide(index):
        return labelled and (apart or sentence)
    return labelled or apart or sentence or grid.lengths[index] < shape.usual
