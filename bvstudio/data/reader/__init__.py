"""Reading a user's table."""

import csv
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bvstudio.data.table import Column, Table
from bvstudio.engine.basics import Tick, no_tick
from bvstudio.notices import UserError


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    header_row: int | str | None = None
    sheet: int | str | None = None
    date_order: str | None = None


def read_table(path: Path, options: ReadOptions = ReadOptions(), tick: Tick = no_tick) -> Table:
    try:
        return read_text(path.read_text("utf-8-sig"), path.name, options, tick)
    except OSError as error:
        raise UserError(str(error)) from error


def read_text(
    text: str, name: str, options: ReadOptions = ReadOptions(), tick: Tick = no_tick
) -> Table:
    columns = zip(*filter(None, csv.reader(text.splitlines())), strict=True)
    return Table(name, tuple(_column(head, cells) for head, *cells in columns))


def read_columns(mapping: Any) -> Table:
    return Table("data", tuple(_column(str(k), list(v)) for k, v in mapping.items()))


def _column(name: str, cells: list[Any]) -> Column:
    cells = [None if cell in ("", "NA", None) or cell != cell else cell for cell in cells]
    try:
        return Column.of_numbers(name, [None if cell is None else float(cell) for cell in cells])
    except ValueError:
        return Column.of_text(name, [None if cell is None else str(cell) for cell in cells])


def summary(table: Table) -> dict[str, Any]:
    first = range(min(3, table.rows))
    columns = [
        {"name": c.name, "kind": c.kind, "missing": c.missing, "first": [c.cell(i) for i in first]}
        for c in table.columns
    ]
    return {"rows": table.rows, "columns": columns, "notices": [n.plain() for n in table.notices]}
