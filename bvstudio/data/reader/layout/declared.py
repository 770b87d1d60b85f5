"""Files that describe their own columns, so that nothing is guessed: Weka's and Orange's."""

import re

from bvstudio.data.reader.grid import CellGrid, TableCells
from bvstudio.data.reader.layout.table import rows_to_columns, say_of_rows, up_to_last_row
from bvstudio.data.reader.options import ReadOptions
from bvstudio.data.reader.report import Report
from bvstudio.data.reader.workbook.sheet_dump import SEP
from bvstudio.engine.basics import Tick
from bvstudio.notices import UserError
from bvstudio.text import tr

ARFF = re.compile(r"(?i)[\s\ufeff]*+(%.*+\s*+)*+@relation\s")
_QUOTED = "|".join(rf"{mark}(?:\\.|[^{mark}\\])*+{mark}" for mark in "'\"")
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(?:\{{(.*)\}}|(\w+)).*")
_CELL = re.compile(rf"(?:{_QUOTED}|[^,\t%'\"]|(?<=\w)['\"])++|%.*")
_KINDS = dict.fromkeys(("c", "continuous", "numeric", "real", "integer"), "number")
_KINDS |= dict.fromkeys(("d", "discrete", "s", "string", "text"), "text")
_KINDS |= dict.fromkeys(("t", "time", "date"), "")
_FLAG = re.compile(r"c(lass)?|m(eta)?|i(gnore)?|w(eight)?|\S+=.*")


def arff_cells(lines: list[str], options: ReadOptions, report: Report, tick: Tick) -> TableCells:
    report.has_lines = True
    grid, names, kinds, classes = CellGrid(), [], [], []
    for number, line in enumerate(map(str.strip, lines), 1):
        tick(0.5 * number / len(lines))
        if attribute := _ATTRIBUTE.fullmatch(line):
            names.append(_unquoted(attribute[1]))
            kinds.append(_KINDS.get((attribute[3] or "text").lower(), ""))
            classes.append([*map(_unquoted, _cells(attribute[2] or ""))])
        elif line[:1] not in "%@":
            cells = _cells(line)
            if line[0] == "{":  # A sparse row leaves out zeros and first classes.
                given = dict(c.partition(" ")[::2] for c in _cells(line.strip("{}")))
                cells = [given.pop(str(j), [*own, "0"][0]) for j, own in enumerate(classes)]
                cells += given
            if len(cells) != len(names):
                message = tr("Line {n} does not have one value for each attribute.", n=number)
                raise UserError(message)
            grid.add(number, SEP.join(map(_unquoted, cells)))
    rows = up_to_last_row(grid, list(range(len(grid.rows))), options, report)
    block = rows_to_columns(grid, rows, names, len(names), report, lambda _: tick(0.5))
    block.kinds.update(zip(block.names, kinds, strict=False))
    block.classes.update(zip(block.names, classes, strict=False))
    block.roles[block.names[-1]] = "target"
    return block


def _cells(line: str) -> list[str]:
    return [cell for cell in map(str.strip, _CELL.findall(line)) if cell[:1] not in "%"]


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return re.sub(r"\\(['\"%\\])", r"\1", cell[1:-1]) if cell[:1] in "'\"" else cell


def orange_cells(
    grid: CellGrid, options: ReadOptions, report: Report, tick: Tick
) -> TableCells | None:
    """The table, if its first three lines are names, types and flags."""
    if grid.lines[:2] != [1, 2] or len(grid.rows) < 3 or options.header_row not in (None, 1):
        return None
    start = 3 if grid.lines[2] == 3 else 2
    names, types, flags = grid.cells(0), grid.cells(1), grid.cells(2) if start == 3 else []
    # A type may be a list of the classes. Single letters in both rows may well be data.
    typed = any(t in _KINDS for t in types) and all(t in _KINDS or " " in (t or " ") for t in types)
    letters = len(flags) == len(names) and {len(cell) for cell in types + flags} == {1}
    if not typed or letters or not all(map(_FLAG.fullmatch, " ".join(flags).split())):
        return None
    report.header_row = 1
    say_of_rows(grid, report, "units_skipped", list(range(1, start)))
    rows = up_to_last_row(grid, list(range(start, len(grid.rows))), options, report)
    width = max(row.count(SEP) + 1 for row in grid.rows)
    block = rows_to_columns(grid, rows, names, width, report, tick)
    for name, kind in zip(block.names, types, strict=False):
        block.kinds[name] = _KINDS.get(kind, "text" if kind else "")
    for name, flag in zip(block.names, flags, strict=False):
        if marks := [word[0] for word in flag.split() if "=" not in word]:
            first = "target" not in block.roles.values()
            block.roles[name] = "target" if "c" in marks and first else "ignored"
    return block
