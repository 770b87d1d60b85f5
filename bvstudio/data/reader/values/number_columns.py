"""A column of numbers: its decimal mark, its unit, and numbers that stand for something else."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np

from bvstudio.data.reader.values.cells import STEP, Cells
from bvstudio.data.reader.values.dates import day_number
from bvstudio.data.reader.values.numerals import CURRENCY, MISSING, Number, read_plain
from bvstudio.data.reader.workbook.sheet_dump import SEP
from bvstudio.data.table import Column, date_text
from bvstudio.engine.basics import Floats
from bvstudio.text import N_, shorten

# In a workbook, the decimal mark matters only to numbers like these that are stored as text.
_TYPED_EITHER = re.compile(f"[.,][0-9]{{3}}(?:{SEP}|$)")
_DATE_NAME = re.compile(r"(?i)(.*[ _])?date([ _](of|sold|time).*)?|day|datum|.*日期")
_SERIAL_1970 = 25_569
_NO_READING = re.compile(r"-9{2,}(\.9+)?")
_SIGNED = re.compile(r"-?([$€£¥]?)[0-9][0-9.,]*(\s?[$€£¥%]|)")
_UNIT_DROPPED = N_("In “{name}”, the unit is dropped: “{cell}” is read as {value} ({where}).")
_SEASON = re.compile(r"([12][0-9]{3})[-/–]([0-9]{2}|[0-9]{4})")


def plain_numbers(column: Cells, packed: str, mark: str) -> Floats | None:
    """The quick way, for a column of numbers about which there is nothing to guess."""
    cells, values = _without_sign(column.cells), []
    for at in range(0, len(cells), STEP):
        column.share = 0.5 * at / len(cells)
        column.tick(column.share)
        if (part := read_plain(cells[at : at + STEP], mark)) is None:
            return None
        values += part
    array = np.array(values)
    if np.isinf(array).any() or np.isnan(array).all():
        return None
    for row in column.paced(np.flatnonzero(np.isnan(array)).tolist()):
        if column.cells[row]:
            column.missing[column.cells[row]].add(column.lines[row])
    if mark and mark in packed and (column.report.has_lines or _TYPED_EITHER.search(packed)):
        column.report.decimal = column.report.decimal or mark
    if cells is not column.cells:
        filled = dict.fromkeys(cell for cell in column.cells if cell not in MISSING)
        column.say("unit_dropped", _UNIT_DROPPED, filled, value=_digits(array[~np.isnan(array)][0]))
    return array


def _without_sign(cells: list[str]) -> list[str]:
    """The cells without the % or currency sign that all of them have; or else as they are."""
    first = next((cell for cell in cells if cell not in MISSING), "")
    if not (match := _SIGNED.fullmatch(first)) or bool(match[1]) == bool(match[2]):
        return cells
    front, back, bare = match[1], match[2], []
    for cell in cells:
        if cell in MISSING:
            bare.append(cell)
            continue
        digits = cell.replace("-" + front, front + "-", 1).removeprefix(front).removesuffix(back)
        if len(digits) == len(cell) or digits in MISSING:
            return cells
        bare.append(digits)
    return bare


def in_one_unit(column: Cells, numbers: dict[str, Number]) -> dict[str, Number]:
    """Keep the numbers in the commonest unit: 5 kg and 5 g must not both become 5."""
    units = Counter[str]()
    for cell, number in column.paced(numbers.items()):
        units[number.unit] += column.counts[cell]
    if len(units) < 2:
        return numbers
    money = [unit for unit, _ in units.most_common() if CURRENCY.fullmatch(unit)]
    usual = units.most_common(1)[0][0]
    kept = {"", money[0]} if money and usual in ("", money[0]) else {usual}
    return {c: n for c, n in column.paced(numbers.items()) if n.unit in kept or not n.value}


def settle(column: Cells, numbers: dict[str, Number], table_mark: str) -> dict[str, float]:
    """Choose the decimal mark, which settles cells such as 1,234, and say what was assumed."""
    shown: dict[str, dict[str, Number]] = {".": {}, ",": {}, "": {}}
    either: dict[str, Number] = {}
    for cell, number in column.paced(numbers.items()):
        (shown[number.mark] if number.whole is None else either)[cell] = number
    own = max(".,", key=lambda mark: len(shown[mark])) if shown["."] or shown[","] else ""
    known = column.options.decimal or own or table_mark
    commas = any(number.mark == "," for number in either.values())
    mark = known or ("," if commas and column.report.delimiter == ";" else ".")
    if either or (own and column.report.has_lines):
        column.report.decimal = mark if either else column.report.decimal or mark
    values = {
        cell: n.value if n.whole is None or n.mark == mark else n.whole
        for cell, n in column.paced(numbers.items())
    }

    def say(code: str, template: str, cells: Collection[str], **more: object) -> None:
        if cells:
            value = _digits(values[next(iter(cells))])
            column.say(code, template, cells, value=value, **more)

    doubtful = {c: n for c, n in either.items() if not known or n.mark != mark}
    if doubtful and not column.options.decimal and not any(n.grouped for n in shown[mark].values()):
        first = next(iter(doubtful.values()))
        say(
            "ambiguous_number",
            N_(
                "In “{name}”, “{cell}” is read as {value} but could be {other} ({where}). "
                "Set the decimal mark to settle it."
            ),
            doubtful,
            other=_digits(first.whole or 0 if first.mark == mark else first.value),
        )
    template = N_("“{name}” has another decimal mark in “{cell}”, read as {value} ({where}).")
    # A workbook's own numbers come with a point, whatever its text has.
    if mark == "." or column.report.has_lines:
        say("mixed_decimals", template, shown["," if mark == "." else "."])
    say("unit_dropped", _UNIT_DROPPED, {c: n for c, n in column.paced(numbers.items()) if n.unit})
    template = N_("In “{name}”, “{cell}” is read as the negative number {value} ({where}).")
    say("negative_guessed", template, {c: n for c, n in numbers.items() if n.accounting})
    return values


def seasons(column: Cells, filled: list[str]) -> dict[str, float]:
    """The first years, if all cells are like 2005-06, which alone would be a month."""
    years = {}
    for cell in filled:
        match = _SEASON.fullmatch(cell)
        if not match or not str(int(match[1]) + 1).endswith(match[2]):
            return {}
        years[cell] = float(match[1])
    if len(years) < 2:
        return {}
    template = N_("“{name}” has spans of years: “{cell}” is read as {value} ({where}).")
    column.say("year_spans", template, years, value=_digits(years[filled[0]]))
    return years


def number_column(column: Cells, values: Floats) -> Column:
    """Under a name such as "date", 20240131 and a spreadsheet's 45322 are dates."""
    values = values + 0.0  # no −0
    rows = np.flatnonzero(~np.isnan(values))
    given, days = values[rows], None
    if _DATE_NAME.fullmatch(column.name):
        if given.min() > 20_000 and given.max() < 60_000:
            days = values - _SERIAL_1970
        elif given.min() > 18e6 and given.max() < 22e6 and not (given % 1).any():
            days = values.copy()
            whole = column.paced(given.astype(int).tolist())
            days[rows] = [day_number(n // 10_000, n // 100 % 100, n % 100) for n in whole]
    if days is None or np.isnan(days[rows]).any():
        _doubt(column, values)
        return Column(column.name, "number", values)
    column.report.say(
        "numbers_as_dates",
        N_("“{name}” is taken for dates: {cell} is read as {value} ({where})."),
        [column.lines[rows[0]]],
        name=shorten(column.name),
        cell=_digits(given[0]),
        value=date_text(days[rows[0]]),
    )
    return Column(column.name, "date", days)


def _doubt(column: Cells, values: Floats) -> None:
    """Name numbers that are read as written, but may not be meant so."""
    least = np.nanmin(values)
    others = values[values > least]
    if _NO_READING.fullmatch(f"{least:.15g}") and len(others) and others.min() > least / 4:
        cells = {column.cells[row]: None for row in np.flatnonzero(values == least)}
        template = N_("In “{name}”, “{cell}” is read as a number, but may mean missing ({where}).")
        column.say("missing_code", template, cells)
    long = (column.cells[row] for row in np.flatnonzero(abs(values) >= 2**53))
    if cells := {cell: None for cell in long if cell.isdecimal() and int(cell) != float(cell)}:
        template = N_("In “{name}”, “{cell}” keeps only its first 15 digits ({where}).")
        column.say("digits_lost", template, cells)


def _digits(value: float) -> str:
    return f"{value:z.15g}".replace("-", "−")
