"""Text to cells."""

import csv
import re
from dataclasses import replace

from bvstudio.data.reader.grid import INVISIBLE, CellGrid
from bvstudio.data.reader.limits import MAX_LINES, refusal
from bvstudio.data.reader.options import END, NO_SEPARATOR, SPACES, ReadOptions
from bvstudio.data.reader.report import Report
from bvstudio.data.reader.text.separators import Alignment, commonest, find_separator, is_value
from bvstudio.data.reader.workbook.sheet_dump import SEP
from bvstudio.engine.basics import Tick
from bvstudio.text import N_

_OTHER_FORMAT = re.compile(
    r'(?i)\s*(%PDF-|\{\\rtf|<(\?xml|!doctype|html|table|meta)\b|(\[\s*)?\{\s*"|\[\s*\[)'
)
_HINT = re.compile(r'(?i)"?sep=([^\w"])"?\W*')
_UNSAMPLED = re.compile(r"\s*(# |##|//|```|[-=+|:\s]*$)")
# A quote that is still open after this many lines is taken for a slip.
_MAX_CELL_LINES = 100
_POINT = re.compile(r" *[(\[（]([^()\[\]（）]*[,，;][^()\[\]（）]*)[)\]）][,，;]? *")
# Someone who types Chinese switches between the two commas without noticing.
_TWINS = {",": "，", "，": ","}


def text_grid(text: str, options: ReadOptions, report: Report, tick: Tick) -> CellGrid:
    report.has_lines = True
    lines = lines_of(text)
    delimiter = options.delimiter
    if hint := _HINT.fullmatch(lines[0]):
        delimiter, lines[0] = delimiter or hint[1], ""
    sample = _sample(lines, options)
    if delimiter != NO_SEPARATOR and _are_points(sample):
        lines = [point[1] if (point := _POINT.fullmatch(line)) else line for line in lines]
        sample = _sample(lines, options)
    report.delimiter = delimiter = delimiter or find_separator(sample, options.decimal, report)
    alignment = Alignment.of(sample) if delimiter == SPACES else None
    quote = _quote_mark(sample, delimiter)
    twin, usual = _TWINS.get(delimiter), commonest(line.count(delimiter) for line in sample)[0]

    grid = CellGrid()
    joined: list[int] = []
    unclosed: list[int] = []
    index = work = 0
    while index < len(lines):
        line, used = lines[index], 1
        if alignment:
            row = SEP.join(alignment.split(line))
        elif quote not in line or line.startswith("# "):
            row = line.replace(delimiter, SEP)
            if twin and twin in row and row.count(SEP) + row.count(twin) == usual:
                mended = row.replace(twin, SEP)
                # A title may have a comma too, but no number stands alone in it.
                row = mended if any(map(is_value, map(str.strip, mended.split(SEP)))) else row
        else:
            cells, used = _quoted_row(lines, index, delimiter, quote)
            row = SEP.join(cells)
            if used > 1:
                joined.extend(range(index + 1, index + used + 1))
            elif not used:
                unclosed.append(index + 1)
        grid.add(index + 1, row)
        index += used or 1
        work += len(line) + 50
        if work > 100_000:
            work = 0
            tick(index / len(lines))
    if joined:
        template = N_("Line breaks inside quotes are read as part of a cell ({where}).")
        report.say("lines_joined", template, joined)
    if unclosed:
        template = N_("A quotation mark is never closed, and is ignored ({where}).")
        report.say("open_quote", template, unclosed)
    return grid


def split_again(grid: CellGrid, options: ReadOptions, report: Report, tick: Tick) -> CellGrid:
    """The true cells, if a spreadsheet has put each line of a text whole into its first column."""
    rows = grid.rows[:300]
    if len(rows) < 2 or any(SEP in row for row in grid.rows) or is_value(rows[0].strip()):
        return grid
    for sign in options.delimiter or ";,\t":
        count = rows[0].count(sign)
        alike = sum(row.count(sign) == count for row in rows)
        # In "price, EUR" over 1,5 the comma is prose.
        prose = sign + " " in rows[0] and sign + " " not in rows[1]
        if count and 5 * alike >= 4 * len(rows) and not prose and sign != SPACES:
            lines = dict(zip(grid.lines, grid.rows, strict=True))
            text = "\n".join(lines.get(line, "") for line in range(1, grid.lines[-1] + 1))
            template = N_(
                "Each row is one cell, and is split at its separators. "
                "To keep it whole, set the separator to one column."
            )
            report.say("cells_split", template)
            return text_grid(text, replace(options, delimiter=sign), report, tick)
    return grid


def lines_of(text: str) -> list[str]:
    start = text[:8_000].lstrip("\ufeff").rstrip("\0")
    controls = len(re.findall("[\x00-\x08\x0e-\x19]", start))
    if controls > 2 + len(start) / 20 or _OTHER_FORMAT.match(start):
        raise refusal("format")
    if "\r" in text:
        # Python's csv module on Windows often ends its lines with two returns.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise refusal("rows")
    return [INVISIBLE.sub("", line) for line in text.split("\n")]  # All at once stalls the window.


def _sample(lines: list[str], options: ReadOptions) -> list[str]:
    start = max(int(options.header_row or 0) - 1, 0)
    sample, size = [], 0
    for line in lines[start : int(options.last_row or END)]:
        if line and not _UNSAMPLED.match(line):
            sample.append(line[:20_000])
            size += len(sample[-1])
            if len(sample) == 300 or (size > 40_000 and len(sample) > 10):
                break
    return sample


def _are_points(sample: list[str]) -> bool:
    """Whether the lines are typed like (1, 2)."""
    return 2 * sum(bool(_POINT.fullmatch(line)) for line in sample) > len(sample)


def _quote_mark(sample: list[str], delimiter: str) -> str:
    """The apostrophe, only where it encloses whole cells in most lines."""
    edge = re.escape(delimiter)
    enclosed = re.compile(f"(^|{edge}) *'[^']*' *($|{edge})")
    lines = sum(1 for line in sample if "'" in line and enclosed.search(line))
    return "'" if 2 * lines > len(sample) and not any('"' in line for line in sample) else '"'


def _quoted_row(lines: list[str], index: int, delimiter: str, quote: str) -> tuple[list[str], int]:
    """The cells of the row that starts here, and its count of lines: 0 if a quote stays open."""
    line = lines[index]
    sign = SEP if delimiter == NO_SEPARATOR else delimiter
    ahead = (lines[i] + "\n" for i in range(index, min(index + _MAX_CELL_LINES, len(lines))))
    attempts = (
        (ahead, True, None),
        ([line], True, "\\"),
        # Spaces after a closing quote are harmless, if every quote is closed.
        ([] if line.count(quote) % 2 else [line], False, None),
    )
    for source, strict, escape in attempts:
        reader = csv.reader(
            source,
            delimiter=sign,
            quotechar=quote,
            escapechar=None if escape == sign else escape,
            skipinitialspace=True,
            strict=strict,
        )
        try:
            return next(reader), reader.line_num
        except (csv.Error, StopIteration):
            continue
    return [cell.strip().strip(quote) for cell in line.split(sign)], 0
