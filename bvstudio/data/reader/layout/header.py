"""The top of a table: titles, the header and a row of units."""

import re
from collections import Counter
from itertools import pairwise, zip_longest

from bvstudio.data.reader.grid import tidy
from bvstudio.data.reader.layout.shape import WORD, Row, RowShape, cell_kind
from bvstudio.data.reader.report import Report
from bvstudio.data.reader.workbook.sheet_dump import SEP
from bvstudio.text import N_, listing, shorten

_YEAR = re.compile(r"(1[89]|20)[0-9]{2}")
_DEEPEST = 100


def top_of_table(shape: RowShape, rows: list[int]) -> int:
    """The place in `rows` of the header, or of the first row of data if there is none."""
    top = next((at for at, i in enumerate(rows[: 10 * _DEEPEST]) if not _is_title(shape, i)), 0)
    places = range(min(top + _DEEPEST, len(rows) - 2), top, -1)
    ends = (at for at in places if _ends_preamble(shape, rows[top:at], rows[at], rows[at + 1]))
    top = next(ends, top)
    while top + 2 < len(rows) and _stands_over(shape, rows[top], rows[top + 1]):
        top += 1
    return top


def _is_title(shape: RowShape, index: int) -> bool:
    row = shape.row(index)
    if row.filled <= 2 and row.first.endswith((":", "：")) and not row.cells[-1].endswith(":"):
        return True
    sparse_data = row.fits and not row.words and shape.grid.lengths[index] >= shape.usual
    return not shape.is_wide(index) and not sparse_data


def _ends_preamble(shape: RowShape, above: list[int], index: int, below: int) -> bool:
    """Whether this row is a header, and the rows above it only say things such as "Site, 12"."""
    row, gaps = shape.row(index), shape.grid.gaps
    apart = index in gaps and below not in gaps
    if row.filled < shape.usual:
        return False
    if not shape.kinds:
        return apart and all(shape.row(i).filled < row.filled for i in above)
    if not row.is_heading or (row.is_units and not apart):
        return False

    def is_aside(other: Row) -> bool:
        if other.filled < row.filled and (apart or other.filled <= 2):
            return len(row.words) > 1 or apart or bool(other.cells[0])
        if not other.fits and (apart or other.filled > shape.grid.lengths[index]):
            return True
        labelled = other.filled <= 2 and cell_kind(other.first) == WORD
        several = len(above) > 1 or bool(other.fits)
        return labelled and (apart or (several and shape.left in shape.kinds))

    return all(is_aside(shape.row(i)) for i in above)


def _stands_over(shape: RowShape, upper: int, lower: int) -> bool:
    """Whether the lower of two rows of words is the header, under groups, units or a title."""
    above, row = shape.row(upper), shape.row(lower)
    if not row.is_heading or row.is_units or not shape.is_wide(lower):
        return False
    several = len(set(row.words)) > 1
    pairs = list(zip_longest(above.cells, row.cells, fillvalue=""))[shape.left + 1 :]
    named = [cell for cell in above.cells if cell]
    groups = any(name and not group for group, name in pairs) or len(set(named)) < len(named)
    # A comma in a title is followed by a space.
    prose = SEP + " " in shape.grid.rows[upper] and SEP + " " not in shape.grid.rows[lower]
    sentence = shape.usual == 1 and len(above.first.split()) > max(2, len(row.first.split()))
    return prose or sentence or (several and (groups or above.is_units))


def is_header(shape: RowShape, rows: list[int], report: Report) -> bool:
    """Whether the first of these rows names the columns. A doubtful yes is said."""
    row = shape.row(rows[0])
    if not shape.kinds:
        share = _recurring(shape, rows)
        if 0 < share <= 0.5:
            template = N_(
                "A name in the header is also a value ({where}). "
                "If that row is data, set the header row to 0."
            )
            report.say("header_guessed", template, [shape.grid.lines[rows[0]]])
        return share <= 0.5
    if not row.fits:
        return bool(row.words)
    if len(rows) == 1 or not (len(row.words) >= len(row.fits) or _counts_up(shape, rows)):
        return False
    template = N_("The header holds numbers ({where}). If it is data, set the header row to 0.")
    report.say("header_guessed", template, [shape.grid.lines[rows[0]]])
    return True


def _recurring(shape: RowShape, rows: list[int]) -> float:
    """The share of the first row's cells that turn up again in their columns, as classes do."""
    first, *others = (shape.grid.cells(index) for index in rows[:300])
    # A header may come again under a title, but else hardly in a short table or every other row.
    titled = any(len(above) == 1 < len(row) and row == first for above, row in pairwise(others))
    if titled or 10 * others.count(first) < len(others):
        others = [cells for cells in others if cells != first]
    again = {j for cells in others for j, cell in enumerate(cells) if [cell] == first[j : j + 1]}
    return len(again) / len(first)


def _counts_up(shape: RowShape, rows: list[int]) -> bool:
    """Whether the first row's numbers are labels, such as years, unlike the numbers below."""
    row = shape.row(rows[0])
    if not all(cell.isdecimal() and len(cell) < 5 for cell in row.fits):
        return False
    below = [cell for index in rows[1:6] for cell in shape.row(index).fits]
    steps = {int(b) - int(a) for a, b in pairwise(row.fits)}
    if all(map(_YEAR.fullmatch, row.fits)):
        ordered = all(step > 0 for step in steps) or all(step < 0 for step in steps)
        alike = sum(bool(_YEAR.fullmatch(cell)) for cell in below)
        return ordered and 2 * alike < len(below) and (bool(steps) or alike == 0)
    # pandas names columns 0, 1, 2 when they have no names.
    unnamed = row.fits[0] == "0" and not any(map(str.isdecimal, below))
    return steps == {1} and (bool(row.words) or not row.cells[shape.left] or unnamed)


def is_units_row(shape: RowShape, index: int) -> bool:
    """Whether a row just below the header says more about the columns, and holds no data."""
    row = shape.row(index)
    no_units = set(row.cells) <= {"", "-", "–", "—"} and row.filled >= len(shape.kinds) > 0
    worded = len(set(row.words)) > 1 and not any(word[0].isdigit() for word in row.words)
    return no_units or row.is_units or (row.is_heading and worded)


def name_columns(cells: list[str], line: int | None, report: Report) -> list[str]:
    """Tidy names, each different. `line` is the header's, if there is one."""
    given = [tidy(cell) for cell in cells]
    names: list[str] = []
    taken, seen = set(given), Counter[str]()
    for place, cell in enumerate(given, 1):
        # Settings and saved lessons refer to these names, so they are never translated.
        name = base = cell or f"column {place}"
        seen[base] += 1
        if seen[base] > 1 or (not cell and name in taken):
            copy = max(seen[base], 2)
            while (name := f"{base} ({copy})") in taken:
                copy += 1
        taken.add(name)
        names.append(name)
    changed = [shorten(name) for name, cell in zip(names, given, strict=True) if name != cell]
    if changed and line is not None:
        template = N_("Columns with an empty or repeated name ({where}) are called: {names}.")
        report.say("columns_renamed", template, [line], names=lambda: listing(changed))
    return names
