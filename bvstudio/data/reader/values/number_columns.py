"""A column of numbers: its decimal mark, its unit, and numbers that stand for something else."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np

from bvstudio.data.reader.values.cells import Cells
from bvstudio.data.reader.values.dates import day_number
from bvstudio.data.reader.values.numerals import CURRENCY, FOOTNOTE, MISSING, Number
from bvstudio.data.reader.workbook.sheet_dump import EXACT, SEP
from bvstudio.data.table import Column, date_text
from bvstudio.engine.basics import Floats
from bvstudio.text import N_

# In a workbook, the decimal mark matters only to numbers like these that are stored as text.
_TYPED_EITHER = re.compile(f"[.,][0-9]{{3}}(?:{SEP}|$)")
_DATE_NAME = re.compile(r"(?i)(.*[ _])?date([ _](of|sold|time).*)?|day|datum|.*日期")
_SERIAL_1970 = 25_569
_NO_READING = re.compile(r"-9{2,}(\.9+)?")
_UNIT_DROPPED = N_(
    "In “{name}”, the unit or mark is dropped: “{cell}” is read as {value} ({where})."
)
_THOUSANDS = re.compile(r"(?<![0-9.,eE])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])")
_THOUSAND_POINTS = re.compile(r"(?<![0-9.,eE])[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?=,[0-9])")
_CLOCK = re.compile(r"(?i)(\d{1,5}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?([ap]m)?")


def plain_numbers(column: Cells, packed: str, mark: str) -> Floats | None:
    """The quick way, for a column of numbers about which there is nothing to guess."""
    full = MISSING.isdisjoint(column.cells)
    text = SEP.join(column.cells if full else ["" if c in MISSING else c for c in column.cells])
    # One currency, percent sign or unit, at the edge of every cell. A k means thousands.
    if sign := re.match(f"{SEP}*-?(?:([$€£¥])|[0-9.,]+( ?[$€£¥%]| (?!k\\b)[a-zA-Z]{{1,9}}))", text):
        edged = (SEP + text + SEP).replace(f"-{sign[1]}", f"{sign[1]}-")
        edge = SEP + sign[1] if sign[1] else sign[2] + SEP
        if edged.count(edge) == sum(map(bool, text.split(SEP))):
            text = edged.replace(edge, SEP)[1:-1]
    if mark == "." and "," in text and re.search(r",[0-9]{3}\.", text):
        text = text if "," in _THOUSANDS.sub("", text) else text.replace(",", "")
    elif mark == "," and "." in text:  # Cells have few shapes, such as 9.999,90.
        shapes = SEP.join({*text.translate(str.maketrans("12345678", "9" * 8)).split(SEP)})
        text = text if "." in _THOUSAND_POINTS.sub("", shapes) else text.replace(".", "")
    if not re.fullmatch(f"[-+0-9eE{mark}{SEP}{EXACT}]*", text):
        return None
    text = text.replace(EXACT, "").replace(",", ".")
    cells = column.paced(column.cells if full and text == packed else text.split(SEP))
    try:
        array = np.fromiter(map(float, cells if full else (c or "nan" for c in cells)), float)
    except ValueError:
        return None
    gaps = [column.cells[row] for row in np.flatnonzero(np.isnan(array))]
    if np.isinf(array).any() or len(gaps) == len(array) or not MISSING.issuperset(gaps):
        return None
    column.note_missing(set(gaps))
    if sign:
        signed = dict.fromkeys(cell for cell in column.cells if cell not in MISSING)
        column.say("unit_dropped", _UNIT_DROPPED, signed, value=digits(array[~np.isnan(array)][0]))
    if mark and mark in packed and (column.report.has_lines or _TYPED_EITHER.search(packed)):
        column.report.decimal = column.report.decimal or mark
    return array


def in_one_unit(column: Cells, numbers: dict[str, Number]) -> dict[str, Number]:
    """Keep the numbers in the commonest unit: 5 kg and 5 g must not both become 5."""
    units = Counter[str]()
    for cell, number in column.paced(numbers.items()):
        units[number.unit] += column.counts[cell]
    if len(units) < 2:
        return numbers
    money = [unit for unit, _ in units.most_common() if CURRENCY.fullmatch(unit)][:1]
    usual, bare = units.most_common(1)[0][0], {"", FOOTNOTE, *money}
    kept = bare if usual in bare else {usual}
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
    values = {cell: n.by_mark(mark) for cell, n in column.paced(numbers.items())}

    def say(code: str, template: str, cells: Collection[str], **more: object) -> None:
        if cells:
            value = digits(values[next(iter(cells))])
            column.say(code, template, cells, value=value, **more)

    doubtful = {c: n for c, n in either.items() if not known or n.mark != mark}
    if doubtful and not column.options.decimal and not any(n.grouped for n in shown[mark].values()):
        first = next(iter(doubtful.values()))
        other = digits(first.by_mark("," if mark == "." else "."))
        template = N_(
            "In “{name}”, “{cell}” is read as {value} but could be {other} ({where}). "
            "Set the decimal mark to settle it."
        )
        say("ambiguous_number", template, doubtful, other=other)
    template = N_("“{name}” has another decimal mark in “{cell}”, read as {value} ({where}).")
    # A workbook's own numbers come with a point, whatever its text has.
    if mark == "." or column.report.has_lines:
        say("mixed_decimals", template, shown["," if mark == "." else "."])
    say("unit_dropped", _UNIT_DROPPED, {c: n for c, n in column.paced(numbers.items()) if n.unit})
    template = N_("In “{name}”, “{cell}” is read as the negative number {value} ({where}).")
    say("negative_guessed", template, {c: n for c, n in numbers.items() if n.accounting})
    return values


def hours(column: Cells, filled: list[str]) -> dict[str, float]:
    """Times of day and durations. None if they differ in form: beside 1:02:10, 59:30 is minutes."""
    times = column.parse(filled, _CLOCK.fullmatch)
    if len({bool(time[3]) for time in times.values()}) > 1 and column.kind != "number":
        return {}
    values = {}
    for cell, time in column.paced(times.items()):
        hour = int(time[1]) % 12 + 12 * (time[4].lower() == "pm") if time[4] else int(time[1])
        values[cell] = (3_600 * hour + 60 * int(time[2]) + float(time[3] or 0)) / 3_600
    return values


def number_column(column: Cells, values: Floats) -> Column:
    """Under a name such as "date", 20240131 and a spreadsheet's 45322 are dates."""
    values = values + 0.0  # no −0
    rows = np.flatnonzero(~np.isnan(values))
    given, days = values[rows], None
    if column.kind == "date" or (not column.kind and _DATE_NAME.fullmatch(column.name)):
        if given.min() > 20_000 and given.max() < 60_000:
            days = values - _SERIAL_1970
        elif given.min() > 18e6 and given.max() < 22e6 and not (given % 1).any():
            days, whole = values.copy(), column.paced(given.astype(int).tolist())
            days[rows] = [day_number(n // 10_000, n // 100 % 100, n % 100) for n in whole]
    if days is None or np.isnan(days[rows]).any():
        _doubt(column, values)
        return Column(column.name, "number", values)
    template = N_("“{name}” is taken for dates: {cell} is read as {value} ({where}).")
    first = rows[0]
    column.say("numbers_as_dates", template, [column.cells[first]], value=date_text(days[first]))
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


def digits(value: float) -> str:
    return f"{value:z.15g}".replace("-", "−")
