"""Finding the table among the cells."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from functools import partial
from itertools import chain, pairwise, zip_longest

from bvstudio.data.reader.grid import CellGrid, TableCells
from bvstudio.data.reader.layout.footer import footer_rows, inner_totals, second_table
from bvstudio.data.reader.layout.header import is_header, is_units_row, name_columns, top_of_table
from bvstudio.data.reader.layout.shape import WORD, RowShape, cell_kind
from bvstudio.data.reader.limits import refusal
from bvstudio.data.reader.options import END, ReadOptions
from bvstudio.data.reader.report import Report
from bvstudio.data.reader.workbook.sheet_dump import SEP
from bvstudio.data.table import MAX_COLUMNS, MAX_ROWS
from bvstudio.engine.basics import Tick
from bvstudio.notices import UserError
from bvstudio.text import N_, shorten, tr

# A comment, or a line ruled under a header. \s takes in SEP.
_MARKED = re.compile(r" *(?P<sign>#|//|%|```)|\s*[+:]?[-=_]{3}[-=_+|:\s]*$")
_NOTICES = {
    "title_skipped": N_("Text above the table is skipped ({where}): “{text}”."),
    "comments_skipped": N_("Comments and ruled lines are skipped ({where}): “{text}”."),
    "units_skipped": N_("Units or notes under the header are skipped ({where}): “{text}”."),
    "header_repeated": N_("The header comes again, and is skipped ({where})."),
    "second_table": N_(
        "Another table follows, and is skipped ({where}). Set the header row to read it."
    ),
    "totals_skipped": N_("Totals below the table are skipped ({where}): “{text}”."),
    "totals_kept": N_("What looks like a total is kept as data ({where}): “{text}”."),
    "notes_skipped": N_("Text below the table is skipped ({where}): “{text}”."),
    "no_header": N_(
        "No header is found, so the columns are numbered and the data starts at {where}."
    ),
    "header_shifted": N_(
        "The header is one name short ({where}), so the first column is row labels."
    ),
    "header_short": N_(
        "Rows have more cells than the header has names ({where}). "
        "If a value holds the separator, as in 1,200, it needs quotation marks."
    ),
    "short_rows": N_("Rows with too few cells are filled up with missing values ({where})."),
    "long_rows": N_(
        "Rows with more cells than the table has columns are left out ({where}): “{text}”."
    ),
}


def find_table(grid: CellGrid, options: ReadOptions, report: Report, tick: Tick) -> TableCells:
    say = partial(say_of_rows, grid, report)
    comments = _comments(grid)
    header = _given_header(grid, int(options.header_row)) if options.header_row else None
    start = 0 if header is None else header + 1
    rows = [index for index in range(start, len(grid.rows)) if index not in comments]
    rows = up_to_last_row(grid, rows, options, report)
    shape = RowShape(grid, rows, tick)
    cut = None if options.last_row else second_table(shape, rows)
    if cut and top_of_table(shape, rows[:cut]) < cut - 2:
        first = RowShape(grid, rows[:cut], tick)
        if first.usual > 2 or first.left in first.kinds or 2 * cut > len(rows):
            say("second_table", rows[cut:])
            rows, shape = rows[:cut], first
    if header is None:
        rows = rows[top_of_table(shape, rows) :]
        if options.header_row is None:
            header = _find_header(shape, rows, comments, report)
    report.header_row = 0 if header is None else grid.lines[header]
    top = rows[0] if header is None else header
    say("title_skipped", list(range(top)))
    say("comments_skipped", sorted(index for index in comments if index > top))
    again: set[int] = set()
    if header is not None:
        again = {i for i in rows if grid.rows[i] == grid.rows[header]}
        if not (shape.row(header).is_heading or (not shape.kinds and shape.usual > 1)):
            again &= {header}
        say("header_repeated", sorted(again - {header}))
        rows = [index for index in rows if index not in again]
        for _ in range(2):
            if len(rows) > 1 and is_units_row(shape, rows[0]):
                say("units_skipped", [rows.pop(0)])
    if not rows:
        raise refusal("empty")
    tick(0.05)

    # Tables under one header are joined, and each may end with totals or the next one's title.
    ends = sorted({0, len(rows), *(bisect_left(rows, index) for index in again)})
    parts = [rows[a:b] for a, b in pairwise(ends)][: -1 if options.last_row else None]
    below = {i: code for part in parts for i, code in footer_rows(shape, part).items()}
    if len(parts) > 1 and not options.last_row:
        below |= footer_rows(shape, [index for index in rows if index not in below])
    for code in ("totals_skipped", "notes_skipped"):
        say(code, sorted(index for index in below if below[index] == code))
    rows = [index for index in rows if index not in below]
    say("totals_kept", inner_totals(shape, rows))
    if empty := [gap for index, gap in grid.gaps.items() if rows[0] < index <= rows[-1]]:
        report.say("empty_rows", N_("Empty rows are skipped ({where})."), chain(*empty))

    names = [] if header is None else _header_cells(shape, header, rows, report)
    tick(0.1)
    if report.has_lines:
        rows, width = _even_rows(grid, rows, header, len(names), report)
    else:
        width = max(len(names), *(grid.rows[index].count(SEP) + 1 for index in rows))
    return rows_to_columns(grid, rows, names, width, report, tick)


def up_to_last_row(
    grid: CellGrid, rows: list[int], options: ReadOptions, report: Report
) -> list[int]:
    end = bisect_right(rows, int(options.last_row or END), key=grid.lines.__getitem__)
    if not end:
        raise refusal("empty")
    say_of_rows(grid, report, "notes_skipped", rows[end:])
    return rows[:end]


def say_of_rows(grid: CellGrid, report: Report, code: str, indexes: list[int]) -> None:
    if indexes:
        lines = (grid.lines[index] for index in indexes)
        report.say(code, _NOTICES[code], lines, text=shorten(grid.quote(indexes[0])))


def _even_rows(
    grid: CellGrid, rows: list[int], header: int | None, names: int, report: Report
) -> tuple[list[int], int]:
    """The rows of a text that can be trusted, and the table's width.

    A cell too many has pushed its neighbours under the wrong names, so its row is left out.
    """
    extents = [grid.rows[index].count(SEP) + 1 for index in rows]
    usual = Counter(grid.lengths[index] for index in rows).most_common(1)[0][0]
    if header is not None and 2 * sum(n > grid.lengths[header] for n in extents) <= len(rows):
        usual = grid.lengths[header]
    width = max(min(max(extents), usual), names)
    long = [index for index, n in zip(rows, extents, strict=True) if n > width]
    say_of_rows(grid, report, "long_rows", long)
    rows = [index for index, n in zip(rows, extents, strict=True) if n <= width]
    if not rows:
        raise refusal("empty")
    if header is not None and width > max(grid.lengths[header], names):
        say_of_rows(grid, report, "header_short", [i for i in rows if grid.lengths[i] > names])
    say_of_rows(grid, report, "short_rows", [i for i in rows if grid.lengths[i] < width])
    return rows, width


def _comments(grid: CellGrid) -> set[int]:
    """A row as long as the others, such as `#1,5`, is data unless a space follows the #."""
    marked = {i: match for i, row in enumerate(grid.rows) if (match := _MARKED.match(row))}
    if not marked:
        return set()
    lengths = Counter(n for index, n in enumerate(grid.lengths) if index not in marked)
    usual = lengths.most_common(1)[0][0] if lengths else grid.lengths[-1]
    return {
        index
        for index, match in marked.items()
        if match["sign"] in (None, "```")
        or grid.lengths[index] != usual
        or re.match(r" *(#+|//) +[^\s]", grid.rows[index])
    }


def _given_header(grid: CellGrid, line: int) -> int:
    index = bisect_left(grid.lines, line)
    if grid.lines[index : index + 1] != [line]:
        message = tr("The header row cannot be {line}: there is nothing on that line.", line=line)
        raise UserError(message, "header_row")
    return index


def _find_header(
    shape: RowShape, rows: list[int], comments: set[int], report: Report
) -> int | None:
    grid, top = shape.grid, rows[0]
    if top and not shape.row(top).is_heading:
        # The line above may be `# x y`, as NumPy writes, or name only some columns.
        above = shape.row(top - 1)
        commented = top - 1 in comments and above.filled == shape.usual > 1 - bool(shape.kinds)
        some = above.is_heading and not above.cells[shape.left :][:1] > [""]
        if (commented and not above.fits and any(map(str.isalpha, above.first))) or some:
            return top - 1
    if is_header(shape, rows, report):
        return top
    say_of_rows(grid, report, "no_header", [top])
    return None


def _header_cells(shape: RowShape, header: int, rows: list[int], report: Report) -> list[str]:
    grid = shape.grid
    names = grid.cells(header)
    names[0] = re.sub(r"^#+ *(?!of )(?=[^\W\d])", "", names[0])
    if header and header not in grid.gaps and shape.row(header - 1).filled > 1:
        # A name merged over two rows is stored in the upper one.
        above = grid.cells(header - 1)[: len(shape.columns)]
        names = [name or upper for name, upper in zip_longest(names, above, fillvalue="")]
    sample = rows[:50]
    if report.has_lines and all(len(grid.cells(i)) == grid.lengths[header] + 1 for i in sample):
        labels = [grid.cells(index)[0] for index in sample]
        counted = labels == [str(n + 1) for n in range(len(labels))]
        worded = len(set(labels)) == len(labels) and cell_kind(labels[0]) == WORD
        if counted or worded:
            say_of_rows(grid, report, "header_shifted", [header])
            return ["", *names]
    return names


def rows_to_columns(
    grid: CellGrid, rows: list[int], names: list[str], width: int, report: Report, tick: Tick
) -> TableCells:
    """Turn rows into columns, and drop the columns with neither a name nor a value."""
    report.last_row = grid.lines[rows[-1]]
    if len(rows) > MAX_ROWS:
        raise refusal("rows")
    if max(sum(map(bool, names)), sum(map(bool, grid.cells(rows[0])))) > MAX_COLUMNS:
        raise refusal("columns")
    pieces: list[list[str]] = [[] for _ in range(width)]
    step = 40_000 // width
    for at in range(0, len(rows), step):
        tick(0.1 + 0.9 * at / len(rows))
        part = (grid.rows[index] for index in rows[at : at + step])
        cells = SEP.join(row + SEP * (width - 1 - row.count(SEP)) for row in part).split(SEP)
        for j, piece in enumerate(pieces):
            piece.append(SEP.join(cells[j::width]))
    columns = zip_longest(names, map(SEP.join, pieces), fillvalue="")
    kept = [(name, cells) for name, cells in columns if name or cells.strip()]
    if len(kept) > MAX_COLUMNS:
        raise refusal("columns")
    names = name_columns([name for name, _ in kept], report.header_row or None, report)
    return TableCells(names, [cells for _, cells in kept], [grid.lines[index] for index in rows])
