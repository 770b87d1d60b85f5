"""Reading a user's table, in four steps.

Bytes become text (`decoding`); text or a workbook becomes a grid of cells (`separators`,
`delimited`, `workbook`); the table is found among the cells (`layout`); and its cells become
numbers, dates or classes (`columns`). Each step writes what it guessed into a Report.
"""

from pathlib import Path
from typing import Any

from bvstudio.data.builtin import BUILTINS
from bvstudio.data.reader.grid import CellGrid, TableCells
from bvstudio.data.reader.layout.declared import ARFF, arff_cells, orange_cells
from bvstudio.data.reader.layout.table import find_table
from bvstudio.data.reader.limits import MAX_BYTES, refusal
from bvstudio.data.reader.mapping import read_columns
from bvstudio.data.reader.options import ReadOptions
from bvstudio.data.reader.report import Report
from bvstudio.data.reader.text.decoding import decode
from bvstudio.data.reader.text.delimited import lines_of, split_again, text_grid
from bvstudio.data.reader.values.columns import read_cells
from bvstudio.data.reader.workbook.sheets import is_workbook, workbook_grid
from bvstudio.data.table import Table
from bvstudio.engine.basics import Tick, no_tick, part_of
from bvstudio.files import cause_of
from bvstudio.notices import UserError
from bvstudio.text import N_, listing, tr

__all__ = ["ReadOptions", "Report", "read_columns", "read_table", "read_text", "summary"]

_AUTO = ReadOptions()


def read_table(
    path: Path, options: ReadOptions = _AUTO, tick: Tick = no_tick, report: Report | None = None
) -> Table:
    """Read a file by its content, whatever its ending. `report` is filled even on a refusal."""
    report = report or Report()
    data = _load(path)
    # A name that is not UTF-8 could be written to no lesson or figure.
    name = path.name.encode(errors="replace").decode()
    if is_workbook(data):
        grid = workbook_grid(data, options, report, part_of(tick, 0, 0.6))
        block = _cells(grid, options, report, part_of(tick, 0.6, 0.7))
        return _table(name, block, options, report, part_of(tick, 0.7, 1))
    if options.sheet is not None:
        raise UserError(tr("This file is not a workbook, so it has no sheets."), "sheet")
    text = decode(data, options.encoding, report)
    del data
    return read_text(text, name, options, tick, report)


def read_text(
    text: str,
    name: str,
    options: ReadOptions = _AUTO,
    tick: Tick = no_tick,
    report: Report | None = None,
) -> Table:
    """Read text, such as cells pasted from a spreadsheet."""
    report = report or Report()
    if len(text) > MAX_BYTES:
        raise refusal("bytes")
    if ARFF.match(text):
        block = arff_cells(lines_of(text), options, report, part_of(tick, 0, 0.4))
    else:
        grid = text_grid(text, options, report, part_of(tick, 0, 0.2))
        block = _cells(grid, options, report, part_of(tick, 0.2, 0.4))
    return _table(name, block, options, report, part_of(tick, 0.4, 1))


def summary(table: Table) -> dict[str, Any]:
    """What `bvstudio table` prints."""
    first = range(min(3, table.rows))
    columns = [
        {"name": c.name, "kind": c.kind, "missing": c.missing, "first": [c.cell(i) for i in first]}
        for c in table.columns
    ]
    return {"rows": table.rows, "columns": columns, "notices": [n.plain() for n in table.notices]}


def _cells(grid: CellGrid, options: ReadOptions, report: Report, tick: Tick) -> TableCells:
    grid = split_again(grid, options, report, part_of(tick, 0, 0.4))
    rest = part_of(tick, 0.4, 1)
    return orange_cells(grid, options, report, rest) or find_table(grid, options, report, rest)


def _table(name: str, block: TableCells, options: ReadOptions, report: Report, tick: Tick) -> Table:
    columns = read_cells(block, options, report, tick)
    return Table(name, columns, tuple(report.notices), roles=block.roles)


def _load(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise UserError(tr("{file} is a folder, not a table.", file=path))
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        template = N_("There is no file {file}. The built-in data sets are: {names}.")
        raise UserError(tr(template, file=path, names=listing(BUILTINS, len(BUILTINS)))) from None
    except OSError as error:
        message = tr("Could not read {file}: {cause}.", file=path, cause=cause_of(error))
        raise UserError(message) from error
    if len(data) > MAX_BYTES:
        raise refusal("bytes")
    return data
