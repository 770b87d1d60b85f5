"""Whether each column holds numbers, dates or text."""

import math
from collections import defaultdict
from itertools import islice

from bvstudio.data.reader.grid import TableCells
from bvstudio.data.reader.options import ReadOptions
from bvstudio.data.reader.report import Report
from bvstudio.data.reader.values.cells import Cells, quoted
from bvstudio.data.reader.values.date_columns import date_order, explain_dates
from bvstudio.data.reader.values.dates import read_date
from bvstudio.data.reader.values.number_columns import (
    in_one_unit,
    number_column,
    plain_numbers,
    seasons,
    settle,
)
from bvstudio.data.reader.values.numerals import lacks_value, read_number
from bvstudio.data.reader.values.text_columns import text_column
from bvstudio.data.reader.workbook.sheet_dump import SEP
from bvstudio.data.table import Column
from bvstudio.engine.basics import Tick, part_of
from bvstudio.text import N_, shorten


def read_cells(
    block: TableCells, options: ReadOptions, report: Report, tick: Tick
) -> tuple[Column, ...]:
    mark = options.decimal or _shown_mark(block, tick) or ("." if report.delimiter == "," else "")
    missing: dict[str, set[int]] = defaultdict(set)
    columns, count = [], len(block.names)
    for j, (name, packed) in enumerate(zip(block.names, block.columns, strict=True)):
        part = part_of(tick, j / count, (j + 1) / count)
        part(0)
        cells = list(map(str.strip, packed.split(SEP)))
        column = Cells(name, cells, block.lines, options, report, missing, part)
        columns.append(_read(column, packed, mark))
    for word, lines in islice(missing.items(), 20):
        template = N_("“{cell}” is read as a missing value ({where}).")
        report.say("missing_values", template, sorted(lines), cell=shorten(word))
    return tuple(columns)


def _shown_mark(block: TableCells, tick: Tick) -> str:
    """The decimal mark, if the first rows show one and not the other."""
    marks = set()
    for column in block.columns:
        tick(0)
        cells = column[:2_000].split(SEP)[: -1 if len(column) > 2_000 else None]
        numbers = [read_number(cell.strip()) for cell in cells[:100]]
        if 2 * sum(map(bool, numbers)) >= sum(map(bool, cells[:100])):
            marks |= {n.mark for n in numbers if n and n.mark and n.whole is None}
    return marks.pop() if len(marks) == 1 else ""


def _read(column: Cells, packed: str, mark: str) -> Column:
    """`mark` is the table's decimal mark, if that is known."""
    if (plain := plain_numbers(column, packed, mark)) is not None:
        return number_column(column, plain)
    filled = [cell for cell in column.paced(column.counts) if not lacks_value(cell)]
    numbers = in_one_unit(column, column.parse(filled, read_number))
    if column.is_mostly(numbers, filled):
        return number_column(column, column.values(settle(column, numbers, mark), "number"))
    if years := seasons(column, filled):
        return Column(column.name, "number", column.values(years, "number"))
    dates = column.parse(filled, read_date)
    order, rivals = date_order(column, dates)
    days = {
        c: d.days[order] for c, d in column.paced(dates.items()) if math.isfinite(d.days[order])
    }
    if column.is_mostly(days, filled):
        explain_dates(column, dates, days, order, rivals)
        return Column(column.name, "date", column.values(days, "date"))
    values = max(numbers.keys(), days.keys(), key=len)
    if 2 * column.total(values) >= column.total(filled) > 0:
        others = dict.fromkeys(cell for cell in filled if cell not in values)
        template = N_("“{name}” is read as text because of {cells} ({where}).")
        column.say("mixed_column", template, others, cells=quoted(others))
    return text_column(column)
