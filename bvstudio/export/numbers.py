"""A result as CSV or JSON, at full precision."""

import csv
import io
import json
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from bvstudio.scenes.outcome import Outcome, plain, report

# A spreadsheet runs such a cell, unless an apostrophe comes first. A class "-1" or "+" is harmless.
_FORMULA = re.compile(r"\s*(?:[=@]|[+-](?![\d.]*\Z))")
# Lists of lists this short always run across, so that a tree's columns do not turn as it grows.
_SHORT = 20


def json_pieces(outcome: Outcome) -> Iterator[str]:
    """What `bvstudio compute` prints."""
    encoder = json.JSONEncoder(ensure_ascii=False, allow_nan=False, indent=1)
    yield from encoder.iterencode(report(outcome.scene, outcome.result))
    yield "\n"


def csv_pieces(outcome: Outcome) -> Iterator[str]:
    """A column for each key of the result. Lists run down beside their index i, from 0."""
    columns = dict(_columns("", plain(outcome.result.numbers())))
    count = max(map(len, columns.values()), default=0)
    line = io.StringIO()
    writer = csv.writer(line)

    def text(cells: Any) -> str:
        line.seek(0)
        line.truncate()
        writer.writerow(map(_cell, cells))
        return line.getvalue()

    yield text(["i", *columns])
    yield from map(text, zip_longest(range(count), *columns.values()))


def _cell(value: object) -> object:
    if isinstance(value, str) and _FORMULA.match(value):
        return "'" + value
    return value


def _columns(name: str, value: Any) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _columns(f"{name}.{key}" if name else key, item)
    elif not isinstance(value, list):
        yield name, [value]
    elif not any(isinstance(item, list | dict) for item in value):
        yield name, value
    elif all(isinstance(item, dict) for item in value):
        for key in dict.fromkeys(key for item in value for key in item):
            yield from _columns(f"{name}.{key}", [item.get(key) for item in value])
    elif all(isinstance(item, list) and len(item) <= max(len(value), _SHORT) for item in value):
        # Of two directions the longer runs down, since a sheet has few columns.
        for place, column in enumerate(zip_longest(*value)):
            yield from _columns(f"{name}[i][{place}]", list(column))
    else:
        for place, item in enumerate(value):
            yield from _columns(f"{name}[{place}]" + "[i]" * isinstance(item, list), item)
