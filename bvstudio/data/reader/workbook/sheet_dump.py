"""A script: a workbook on standard input, one sheet's cells as text on standard output.

It runs as a process of its own, because calamine cannot be interrupted, and aborts when a damaged
file or one far-off cell asks for more memory than there is. So it imports nothing of bvstudio.
The first line of output is JSON; each later line is a row, from the sheet's first.
"""

import io
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, time
from itertools import islice
from typing import Any

SEP = "\x1f"
# Follows a stored number such as 1.234, whose point cannot be a thousands separator.
EXACT = "\x02"
_MEMORY = 2 * 2**30
# Below this size it costs nothing to look whether the other sheets are empty.
_SMALL = 2**20
_CONTROL = re.compile("[\x00-\x1f\x7f\u200b\u200e\u200f\ufeff]|_x000D_")


def cell_text(value: object) -> str:
    """A stored value as text that reads back as the same value."""
    if isinstance(value, float):
        text = repr(float(value)).removesuffix(".0")
        return "" if value != value else text + EXACT * (text[-4:-3] == ".")
    if isinstance(value, date | time):
        return value.isoformat()
    return "" if value is None else _CONTROL.sub(" ", str(value))


def _rank(sheet: Any) -> tuple[int, int, bool]:
    """How much a sheet looks like a table, and not like a page of notes."""
    if not sheet.height:
        return (0, 0, False)
    rows = [[cell for cell in row if cell != ""] for row in islice(sheet.iter_rows(), 200)]
    wide = [row for row in rows if len(row) > 1]
    numeric = [row for row in rows if any(isinstance(cell, int | float) for cell in row)]
    return (min(max(len(wide) - 1, len(numeric)), 3), min(len(numeric), 3), True)


def _choose(book: Any, names: list[str], look_at_all: bool) -> tuple[Any, list[str]]:
    """The first visible sheet that looks most like a table, and the others that may hold data."""
    from python_calamine import SheetVisibleEnum

    hidden = {m.name for m in book.sheets_metadata if m.visible != SheetVisibleEnum.Visible}
    visible = [name for name in names if name not in hidden] or names
    best, best_rank, empty = None, (-1, 0, False), set()
    for name in visible:
        sheet = book.get_sheet_by_name(name)
        rank = _rank(sheet)
        if not sheet.height:
            empty.add(name)
        if rank > best_rank:
            best, best_rank = sheet, rank
        if best_rank == (3, 3, True) and not look_at_all:
            break
    assert best is not None
    return best, [name for name in visible if name != best.name and name not in empty]


def _named(names: list[str], wanted: int | str) -> str | None:
    if isinstance(wanted, str):
        for name in sorted(names, key=lambda name: name != wanted):
            if name.strip().casefold() == wanted.strip().casefold():
                return name
    return {str(n): name for n, name in enumerate(names, 1)}.get(str(wanted))


def _rows(sheet: Any, merged: list[int]) -> Iterator[list[Any]]:
    """A cell that is merged down a column counts for each of its rows, which `merged` receives."""
    continued = defaultdict(list)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if left == right and 0 <= left - sheet.start[1] < sheet.width:
            for index in range(top + 1, min(bottom, sheet.end[0]) + 1):
                continued[index].append(left - sheet.start[1])
    above: list[Any] = []
    for index, row in enumerate(sheet.iter_rows()):
        if columns := [j for j in continued.get(index, ()) if above[j] != ""]:
            merged.append(index + 1)
        for j in columns:
            row[j] = above[j]
        yield (above := row)


def _dump(data: bytes, request: dict[str, Any], head: dict[str, Any]) -> list[str]:
    """The rows. `head` receives the sheets' names, and a refusal if there is one."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [m.name for m in book.sheets_metadata if m.typ == SheetTypeEnum.WorkSheet]
    head["sheets"] = names
    if request["sheet"] is None:
        sheet, head["others"] = _choose(book, names, len(data) < _SMALL)
    elif name := _named(names, request["sheet"]):
        sheet = book.get_sheet_by_name(name)
    else:
        head["refusal"] = "sheet"
        return []
    head["sheet"] = sheet.name
    if sheet.height > request["rows"] or sheet.width > request["columns"]:
        head["refusal"] = "rows" if sheet.height > request["rows"] else "columns"
        return []
    rows, size = [], 0
    for row in _rows(sheet, head.setdefault("merged", [])) if sheet.height else ():
        rows.append(SEP.join(map(cell_text, row)))
        size += len(rows[-1])
        if size > request["size"]:
            head["refusal"] = "size"
            return []
    return rows


def _limit_memory() -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))


def main() -> None:
    from python_calamine import PasswordError

    _limit_memory()
    head: dict[str, Any] = {}
    rows = []
    try:
        rows = _dump(sys.stdin.buffer.read(), json.loads(sys.argv[1]), head)
    except PasswordError:
        head["refusal"] = "password"
    sys.stdout.buffer.write("\n".join([json.dumps(head), *rows]).encode(errors="replace"))


if __name__ == "__main__":
    main()
