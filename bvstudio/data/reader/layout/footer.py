"""The bottom of a table: totals, notes and whatever follows them."""

import math
import re

from bvstudio.data.reader.layout.shape import RowShape
from bvstudio.data.reader.values.numerals import read_number
from bvstudio.data.reader.workbook.sheet_dump import SEP

_TOTAL = re.compile(
    r"(?i)((grand|sub)[- ]?)?totals?( \(.*\))?|sum(me|a)?|gesamt|[合总總小共] *[计計]|[总總]和"
)
_MEAN = re.compile(r"(?i)mean|average|avg\.?|median|std\.?|sd|min|max|count|平均[值数分]?|均值")
_NOTE = re.compile(
    r"(?i)(notes?|(data )?sources?|[备備]?[注註]|[说說]明|(数据|资料|資料)?[来來]源) ?\d?[:：]"
    r"|[*†©]+ ?\w"
)
_DEEPEST = 300


def end_of_table(shape: RowShape, rows: list[int]) -> tuple[int, list[int]]:
    """How many of these rows are data, and which of the others are totals."""
    end = len(rows)
    totals = []
    while end > max(1, len(rows) - _DEEPEST):
        if _is_total(shape, rows, end - 1):
            totals.append(rows[end - 1])
        elif not _is_note(shape, rows, end - 1):
            break
        end -= 1
    return end, totals[::-1]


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
            if not (missing_value or notes) and all(_has_digits(r.cells) for r in (before, after)):
                return start
    return None


def _has_digits(cells: list[str]) -> bool:
    return any(cell.lstrip("-+.")[:1].isdigit() for cell in cells)


def _is_total(shape: RowShape, rows: list[int], at: int) -> bool:
    row = shape.row(rows[at])
    label = row.first.rstrip(":： ")
    if row.fits and not any(row.cells[: shape.left + 1]) and at > 2:
        return _adds_up(shape, rows[: at + 1])
    total = _TOTAL.fullmatch(label)
    if not row.fits or not (total or _MEAN.fullmatch(label)):
        return False
    column = row.cells.index(row.first)
    if column in shape.kinds or rows[at] in shape.grid.gaps:
        return True
    # "Total" and "Average" can be classes, but then labels come more than once.
    above = [shape.grid.rows[index].split(SEP)[column:][:1] for index in rows[:at][-_DEEPEST:]]
    labels = [cells[0].strip() for cells in above if cells]
    return row.first not in labels if total else len({*labels, row.first}) > len(labels)


def _adds_up(shape: RowShape, rows: list[int]) -> bool:
    """Whether the last row, which has no label, holds the sums of the rows above it."""
    *above, last = rows
    sums = {j: read_number(cell) for j, cell in enumerate(shape.row(last).cells) if cell}
    if len(above) > _DEEPEST or not all(sums.values()):
        return False
    cells = [shape.grid.cells(index) for index in above]
    for j, total in sums.items():
        parts = [
            n.value for row in cells if j < len(row) and (n := read_number(row[j])) and n.value
        ]
        if not total or len(parts) < 2 or not math.isclose(sum(parts), total.value, rel_tol=1e-6):
            return False
    return True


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
    if shape.usual == 1:
        return labelled and (apart or sentence)
    if shape.is_wide(index):
        return labelled and (apart or sentence or len(set(row.words)) > 1)
    return labelled or apart or sentence or grid.lengths[index] < shape.usual
