"""A sheet of an xlsx, xls or ods workbook to cells."""

import io
import json
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from itertools import count

from bvstudio.data.reader.grid import CellGrid
from bvstudio.data.reader.limits import MAX_GRID_COLUMNS, MAX_GRID_ROWS, MAX_UNPACKED, refusal
from bvstudio.data.reader.options import ReadOptions
from bvstudio.data.reader.report import Report
from bvstudio.data.reader.workbook import sheet_dump
from bvstudio.engine.basics import Tick
from bvstudio.notices import UserError
from bvstudio.text import N_, listing, shorten, tr

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def workbook_grid(data: bytes, options: ReadOptions, report: Report, tick: Tick) -> CellGrid:
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(_ZIP) else []
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
        raise refusal("damaged") from None
    if sum(part.file_size for part in parts) > MAX_UNPACKED:
        raise refusal("unpacked")
    _, first, *rows = _run_dump(data, options.sheet, tick).split("\n")
    head = json.loads(first)
    report.sheets, report.sheet = tuple(head.get("sheets", ())), head.get("sheet")
    if head.get("refusal") == "sheet":
        template = N_("The workbook has no sheet “{sheet}”. Its sheets are: {names}.")
        names = listing(map(shorten, report.sheets))
        raise UserError(tr(template, sheet=shorten(str(options.sheet)), names=names), "sheet")
    if "refusal" in head:
        raise refusal(head["refusal"])
    if head.get("others"):
        others = partial(listing, [shorten(name) for name in head["others"]])
        template = N_("Sheet “{sheet}” is read. The other sheets are: {others}.")
        report.say("sheet_chosen", template, sheet=shorten(head["sheet"]), others=others)
    if head.get("merged"):
        template = N_("A merged cell's value is repeated in each of its rows ({where}).")
        report.say("merged_cells", template, head["merged"])
    grid = CellGrid()
    for line, row in enumerate(rows, 1):
        if line % 2_000 == 0:
            tick(0.9 + 0.1 * line / len(rows))
        grid.add(line, row)
    return grid


def _run_dump(data: bytes, sheet: int | str | None, tick: Tick) -> str:
    request = [sheet, MAX_GRID_ROWS, MAX_GRID_COLUMNS, MAX_UNPACKED]
    # A frozen app is its own Python, and runs the script when it is given this flag.
    script = ["--dump-sheet"] if getattr(sys, "frozen", False) else ["-P", sheet_dump.__file__]
    command, pipe = [sys.executable or "", *script, json.dumps(request)], subprocess.PIPE
    try:
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
    except OSError as error:
        raise refusal("process", str(error)) from error
    with process, ThreadPoolExecutor(1) as pool:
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
    text, errors = (part.decode(errors="replace") for part in output.result())
    if not text.startswith("\n"):
        raise refusal("process", errors.strip().rpartition("\n")[2] or command[0])
    if process.returncode:
        raise refusal("damaged")
    return text
