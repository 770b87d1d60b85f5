"""A script: a workbook on standard input, one sheet's cells as text on standard output.

It runs as a process of its own, because calamine cannot be interrupted, and aborts when a damaged
file or one far-off cell asks for more memory than there is. So it imports nothing of bvstudio.
It prints an empty line once it has started, a line of JSON, and then each row of the sheet.
"""

import io
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, time, timedelta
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
    if isinstance(value, timedelta) and (seconds := round(value.total_seconds(), 3)) >= 0:
        text = f"{seconds // 3600:.0f}:{seconds // 60 % 60:02.0f}:{seconds % 60:06.3f}"
        return text.removesuffix(".000")
    if isinstance(value, date | time):
        return value.isoformat()
    return "" if value is None else _CONTROL.sub(" ", str(value))


def _rank(sheet: Any) -> tuple[int, int, bool]:
    """How much a sheet looks like a table, and not like a page of notes."""
    top = islice(sheet.iter_rows(), 200) if sheet.height else ()
    rows = [[cell for cell in row if cell != ""] for row in top]
    wide = [row for row in rows if len(row) > 1]
    numeric = [row for row in rows if any(isinstance(cell, int | float) for cell in row)]
    return (min(max(len(wide) - 1, len(numeric)), 3), min(len(numeric), 3), bool(rows))


def _choose(book: Any, visible: list[str], look_at_all: bool) -> tuple[Any, list[str]]:
    """The first visible sheet that looks most like a table, and the others that may hold data."""
    best, ranks = None, dict[str, tuple[int, int, bool]]()
    for name in visible:
        ranks[name] = _rank(sheet := book.get_sheet_by_name(name))
        best = best if best and ranks[best.name] >= ranks[name] else sheet
        if ranks[name] == (3, 3, True) and not look_at_all:
            break
    return best, [n for n in visible if best and n != best.name and any(ranks.get(n, [True]))]


def _named(names: list[str], wanted: int | str) -> str | None:
    known = {str(n): name for n, name in enumerate(names, 1)}
    known |= {name.strip().casefold(): name for name in names if isinstance(wanted, str)}
    return str(wanted) if wanted in names else known.get(str(wanted).strip().casefold())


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


def _dump(data: bytes, request: list[Any], head: dict[str, Any]) -> list[str]:
    """The rows. `head` receives the sheets' names, and a refusal if there is one."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    wanted, most_rows, most_columns, most_size = request
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [m.name for m in book.sheets_metadata if m.typ == SheetTypeEnum.WorkSheet]
    head["sheets"] = names
    if wanted is None:
        shown = {m.name for m in book.sheets_metadata if m.visible == SheetVisibleEnum.Visible}
        visible = [name for name in names if name in shown] or names
        sheet, head["others"] = _choose(book, visible, len(data) < _SMALL)
    elif name := _named(names, wanted):
        sheet = book.get_sheet_by_name(name)
    else:
        head["refusal"] = "sheet"
        return []
    head["sheet"] = sheet.name
    if sheet.height > most_rows or sheet.width > most_columns:
        head["refusal"] = "rows" if sheet.height > most_rows else "columns"
        return []
    rows, size = [], 0
    for row in _rows(sheet, head.setdefault("merged", [])) if sheet.height else ():
        rows.append(SEP.join(map(cell_text, row)))
        size += len(rows[-1])
        if size > most_size:
            head["refusal"] = "unpacked"
            return []
    return rows


def main() -> None:
    from python_calamine import PasswordError

    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    sys.stdout.buffer.write(b"\n")
    sys.stdout.buffer.flush()
    head: dict[str, Any] = {}
    rows = []
    try:
        rows = _dump(sys.stdin.buffer.read(), json.loads(sys.argv[-1]), head)
    except PasswordError:
        head["refusal"] = "password"
    sys.stdout.buffer.write("\n".join([json.dumps(head), *rows]).encode(errors="replace"))


if __name__ == "__main__":
    main()
