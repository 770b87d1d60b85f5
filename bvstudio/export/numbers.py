"""A result as CSV or JSON, at full precision."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, zip_longest
from typing import Any

import msgspec
import numpy as np

from bvstudio.engine.basics import Tick, no_tick
from bvstudio.scenes.outcome import Outcome, plain

# A spreadsheet runs such a cell, unless an apostrophe comes first. A class "-1" or "+" is harmless.
_FORMULA = re.compile(r"\s*(?:[=@]|[+-](?![\d.]*\Z))")
# Lists of lists this short always run across, so that a tree's columns do not turn as it grows.
_SHORT = 20
# Only so many rows are Python's numbers and text at one time.
_BATCH = 1000


def json_pieces(value: object, tick: Tick = no_tick) -> Iterator[str]:
    """Plain values as the commands print them."""
    parts = json.JSONEncoder(ensure_ascii=False, allow_nan=False, indent=1).iterencode(value)
    total, done = max(_count(value), 1), 0
    while piece := "".join(islice(parts, _BATCH)):
        tick(min(done / total, 1))
        done += _BATCH
        yield piece
    yield "\n"


def _count(value: object) -> int:
    """About how many numbers and texts this holds."""
    if isinstance(value, dict):
        return sum(map(_count, value.values()))
    if isinstance(value, list) and value:
        return sum(map(_count, value)) if isinstance(value[0], list | dict) else len(value)
    return 1


def csv_pieces(outcome: Outcome, tick: Tick = no_tick) -> Iterator[str]:
    """A column for each key of the result. Lists run down beside their index i, from 0."""
    columns = dict(_columns("", outcome.result.numbers()))
    count = max(map(len, columns.values()), default=0)
    yield _lines([_cells(["i", *columns])])
    for start in range(0, count, _BATCH):
        tick(start / count)
        end = min(start + _BATCH, count)
        cells = (_cells(column[start:end]) for column in columns.values())
        yield _lines(zip_longest(range(start, end), *cells))


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _cells(values: Any) -> list[object]:
    if isinstance(values, list) and set(map(type, values)) == {float}:
        values = np.array(values)
    cells: list[object] = plain(values)
    if isinstance(values, np.ndarray) and values.dtype.kind == "f" and cells:
        # msgspec is many times faster than repr, and differs only in how it spells an exponent.
        if ((np.abs(values) > 1e-4) & (np.abs(values) < 1e15)).all():
            return [*msgspec.json.encode(cells).decode()[1:-1].split(",")]
        return cells
    return ["'" + c if isinstance(c, str) and _FORMULA.match(c) else c for c in cells]


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _is_flat(values: Any) -> bool:
    if isinstance(values, np.ndarray) and values.dtype != object:
        return values.ndim == 1 or not len(values)
    kinds = set(map(type, values))
    return not any(issubclass(kind, list | tuple | np.ndarray | Mapping) for kind in kinds)


def _columns(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Arrays stay arrays, which take a quarter of the memory of lists."""
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _columns(f"{name}.{key}" if name else str(key), item)
    elif not _is_list(value):
        yield name, [value]
    elif _is_flat(value):
        yield name, value
    elif all(isinstance(item, Mapping) for item in value):
        for key in dict.fromkeys(key for item in value for key in item):
            yield from _columns(f"{name}.{key}", [item.get(key) for item in value])
    elif all(_is_list(item) and len(item) <= max(len(value), _SHORT) for item in value):
        # Of two directions the longer runs down, since a sheet has few columns.
        turned = value.swapaxes(0, 1) if isinstance(value, np.ndarray) else zip_longest(*value)
        for place, column in enumerate(turned):
            yield from _columns(f"{name}[i][{place}]", column)
    else:
        for place, item in enumerate(value):
            yield from _columns(f"{name}[{place}]" + "[i]" * _is_list(item), item)
