"""Reading a user's table, in four steps.

Bytes become text (`decoding`); text or a workbook becomes a grid of cells (`separators`,
`delimited`, `workbook`); the table is found among the cells (`layout`); and its cells become
numbers, dates or classes (`columns`). Each step writes what it guessed into a Report.
"""

from pathlib import Path
from typing import Any

from bvstudio.data.builtin import BUILTINS
from bvstudio.data.reader.grid import CellGrid
from bvstudio.data.reader.layout.table import find_table
from bvstudio.data.reader.limits import MAX_BYTES, too_large
from bvstudio.data.reader.mapping import read_columns
from bvstudio.data.reader.options import ReadOptions
from bvstudio.data.reader.report import Report
from bvstudio.data.reader.text.decoding import decode
from bvstudio.data.reader.text.delimited import split_again, text_grid
from bvstudio.data.reader.values.columns import read_cells
from bvstudio.data.reader.workbook.sheets import is_workbook, workbook_grid
from bvstudio.data.table import Table
from bvstudio.engine.basics import Tick, no_tick, part_of
from bvstudio.notices import UserError
from bvstudio.text import listing, tr

__all__ = ["ReadOptions", "Report", "read_columns", "read_table", "read_text", "summary"]

_AUTOMATIC = ReadOptions()


def read_table(
    path: Path,
    options: ReadOptions = _AUTOMATIC,
    tick: Tick = no_tick,
    report: Report | None = None,
) -> Table:
    """Read a file by its content, whatever its ending. `report` is filled even on a refusal."""
    report = report or Report()
    data = _load(path)
    # A name that is not UTF-8 could be written to no lesson or figure.
    name = path.name.encode(errors="replace").decode()
    if is_workbook(data):
        grid = workbook_grid(data, options, report, part_of(tick, 0, 0.6))
        return _table(name, grid, options, report, part_of(tick, 0.6, 1))
    if options.sheet is not None:
        raise UserError(tr("This file is not a workbook, so it has no sheets."), "sheet")
    text = decode(data, options.encoding, report)
    del data
    return read_text(text, name, options, tick, report)


def read_text(
    text: str,
    name: str,
    options: ReadOptions = _AUTOMATIC,
    tick: Tick = no_tick,
    report: Report | None = None,
) -> Table:
    """Read text, such as cells pasted from a spreadsheet."""
    report = report or Report()
    if len(text) > MAX_BYTES:
        raise too_large()
    grid = text_grid(text, options, report, part_of(tick, 0, 0.2))
    return _table(name, grid, options, report, part_of(tick, 0.2, 1))


def summary(table: Table) -> dict[str, Any]:
    """What `bvstudio table` prints."""
    first = range(min(3, table.rows))
    columns = [
        {"name": c.name, "kind": c.kind, "missing": c.missing, "first": [c.cell(i) for i in first]}
        for c in table.columns
    ]
    return {"rows": table.rows, "columns": columns, "notices": [n.plain() for n in table.notices]}


def _table(name: str, grid: CellGrid, options: ReadOptions, report: Report, tick: Tick) -> Table:
    grid = split_again(grid, options, report, part_of(tick, 0, 0.1))
    block = find_table(grid, options.header_line, report, part_of(tick, 0.1, 0.25))
    columns = read_cells(block, options, report, part_of(tick, 0.25, 1))
    return Table(name, columns, tuple(report.notices))


def _load(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise UserError(tr("{file} is a folder, not a table.", file=path))
        if path.stat().st_size > MAX_BYTES:
            raise too_large()
        # A pipe or a device does not tell its size.
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        message = tr(
            "There is no file {file}. The built-in data sets are: {names}.",
            file=path,
            names=listing(BUILTINS, len(BUILTINS)),
        )
        raise UserError(message) from None
    except OSError as error:
        message = tr("Could not read {file}: {cause}.", file=path, cause=error.strerror or error)
        raise UserError(message) from error
    if len(data) > MAX_BYTES:
        raise too_large()
    return data
