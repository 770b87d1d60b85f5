"""A sheet of an xlsx, xls or ods workbook to cells."""

import io
import json
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count

from bvstudio.data.reader import limits
from bvstudio.data.reader.grid import CellGrid
from bvstudio.data.reader.options import ReadOptions
from bvstudio.data.reader.report import Report
from bvstudio.data.reader.workbook import sheet_dump
from bvstudio.engine.basics import Tick
from bvstudio.notices import UserError
from bvstudio.text import N_, listing, shorten, tr

_ZIP = b"PK\x03\x04"
_XLS = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def workbook_grid(data: bytes, options: ReadOptions, report: Report, tick: Tick) -> CellGrid:
    if data.startswith(_ZIP) and _unpacked_size(data) > limits.MAX_UNPACKED:
        raise limits.too_large_unpacked()
    first, *rows = _run_dump(data, options.sheet, tick).split("\n")
    head = json.loads(first)
    report.sheets, report.sheet = tuple(head.get("sheets", ())), head.get("sheet")
    if "refusal" in head:
        raise _refusal(head["refusal"], options, report)
    if head.get("others"):
        others = [shorten(name) for name in head["others"]]
        report.say(
            "sheet_chosen",
            N_("Sheet “{sheet}” is read. The other sheets are: {others}."),
            sheet=shorten(head["sheet"]),
            others=lambda: listing(others),
        )
    if head.get("merged"):
        template = N_("A merged cell's value is repeated in each of its rows ({where}).")
        report.say("merged_cells", template, head["merged"])
    grid = CellGrid()
    for line, row in enumerate(rows, 1):
        if line % 2_000 == 0:
            tick(0.9 + 0.1 * line / len(rows))
        grid.add(line, row)
    return grid


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
        raise _damaged() from None


def _run_dump(data: bytes, sheet: int | str | None, tick: Tick) -> str:
    request = {
        "sheet": sheet,
        "rows": limits.MAX_GRID_ROWS,
        "columns": limits.MAX_GRID_COLUMNS,
        "size": limits.MAX_UNPACKED,
    }
    command = [sys.executable, "-P", sheet_dump.__file__, json.dumps(request)]
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process,
        ThreadPoolExecutor(1) as pool,
    ):
        output = pool.submit(process.communicate, data)
        try:
            for waits in count():
                # The process tells no progress, so the share creeps towards its end.
                tick(0.9 * waits / (waits + 10 + len(data) / 100_000))
                if wait([output], timeout=0.02).done:
                    break
        except BaseException:
            process.kill()
            raise
    if process.returncode:
        raise _damaged()
    return output.result()[0].decode()


def _damaged() -> UserError:
    return UserError(
        tr(
            "This file cannot be read as a workbook. It is damaged, is of another kind, "
            "or has cells far beyond the limits. Try saving the table as CSV."
        )
    )


def _refusal(code: str, options: ReadOptions, report: Report) -> UserError:
    if code == "sheet":
        message = tr(
            "The workbook has no sheet “{sheet}”. Its sheets are: {names}.",
            sheet=shorten(str(options.sheet)),
            names=listing(map(shorten, report.sheets)),
        )
        return UserError(message, "sheet")
    if code == "password":
        return UserError(tr("The workbook has a password. Save a copy without one."))
    return {
        "rows": limits.too_many_rows,
        "columns": limits.too_many_columns,
        "size": limits.too_large_unpacked,
    }[code]()
