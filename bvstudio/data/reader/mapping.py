"""A table from Python: a mapping of columns, or a DataFrame."""

from collections.abc import Iterable, Mapping, Set, Sized
from typing import Any

import numpy as np

from bvstudio.data.reader.grid import TableCells
from bvstudio.data.reader.layout.header import name_columns
from bvstudio.data.reader.limits import refusal
from bvstudio.data.reader.options import ReadOptions
from bvstudio.data.reader.report import Report
from bvstudio.data.reader.values.columns import read_cells
from bvstudio.data.reader.workbook.sheet_dump import SEP, cell_text
from bvstudio.data.table import MAX_COLUMNS, MAX_ROWS, Column, Table
from bvstudio.engine.basics import no_tick
from bvstudio.notices import UserError
from bvstudio.text import N_, shorten, tr


def read_columns(mapping: Any) -> Table:
    """Numbers are taken as they are; any other cell is read as it would be in a file."""
    items = _items(mapping)
    if len(items) > MAX_COLUMNS:
        raise refusal("columns")
    report = Report()
    names = name_columns([cell_text(key) for key, _ in items], None, report)
    arrays = [_array(name, cells) for name, (_, cells) in zip(names, items, strict=True)]
    for name, array in zip(names, arrays, strict=True):
        if len(array) != len(arrays[0]):
            template = N_(
                "The columns differ in length: “{first}” has {rows} values and “{name}” has {n}."
            )
            first, rows = shorten(names[0]), len(arrays[0])
            raise UserError(tr(template, first=first, rows=rows, name=shorten(name), n=len(array)))
    if not arrays or not len(arrays[0]):
        raise refusal("empty")

    columns, unread = {}, {}
    for name, array in zip(names, arrays, strict=True):
        if array.dtype.kind in "iuf" and not np.isinf(array).any():
            columns[name] = Column(name, "number", array.astype(np.float64) + 0.0)
        else:
            unread[name] = SEP.join(map(cell_text, array))
    block = TableCells(list(unread), list(unread.values()), list(range(1, len(arrays[0]) + 1)))
    columns |= {c.name: c for c in read_cells(block, ReadOptions(), report, no_tick)}
    return Table("data", tuple(columns[name] for name in names), tuple(report.notices))


def _items(source: Any) -> list[tuple[object, Any]]:
    if isinstance(source, Mapping) or (hasattr(source, "columns") and hasattr(source, "items")):
        return list(source.items())
    if hasattr(source, "get_columns"):  # polars
        return [(column.name, column) for column in source.get_columns()]
    template = N_("The data must be a built-in name, a path or a mapping of columns, not {kind}.")
    raise UserError(tr(template, kind=type(source).__name__))


def _array(name: str, cells: Any) -> np.ndarray[Any, Any]:
    listed = isinstance(cells, Iterable) and not isinstance(cells, str | bytes | Mapping | Set)
    if listed and getattr(cells, "ndim", 1) == 1:
        cells = cells if isinstance(cells, Sized) else list(cells)
        if len(cells) > MAX_ROWS:
            raise refusal("rows")
        if isinstance(cells, np.ma.MaskedArray):
            cells = cells.tolist()
        if hasattr(cells, "dtype"):
            array = np.asarray(cells)
            return array.astype("datetime64[ms]") if array.dtype.kind == "M" else array
        kinds = set(map(type, cells))
        if not any(issubclass(kind, list | tuple | dict | set | np.ndarray) for kind in kinds):
            return np.array(cells, dtype=None if kinds <= {int, float} else object)
    raise UserError(tr("“{name}” must be a list of values, one for each row.", name=shorten(name)))
