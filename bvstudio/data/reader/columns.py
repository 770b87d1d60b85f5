"""Cells to columns of numbers, dates or text."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from typing import TypeVar

import numpy as np

from bvstudio.data.reader.dates import Date, day_number, read_date
from bvstudio.data.reader.grid import Block, tidy
from bvstudio.data.reader.numerals import (
    CURRENCY,
    MISSING,
    Number,
    lacks_value,
    read_number,
    read_plain,
)
from bvstudio.data.reader.options import DATE_ORDERS, ReadOptions
from bvstudio.data.reader.report import Report
from bvstudio.data.reader.sheet_dump import SEP
from bvstudio.data.table import Column, Kind, date_text
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.text import N_, listing, shorten

T = TypeVar("T")

_STEP = 2_000
# In a workbook, the decimal mark matters only to numbers like these that are stored as text.
_TYPED_EITHER = re.compile(f"[.,][0-9]{{3}}(?:{SEP}|$)")
_DATE_NAME = re.compile(r"(?i)(.*[ _])?date([ _](of|sold|time).*)?|day|datum|.*日期")
_GENOTYPE = re.compile(r"(?:([a-z])\1)+")
_SERIAL_1970 = 25_569
_DATE_GUESSES = {
    "short_year": N_("“{name}” has two-digit years: “{cell}” is read as {value} ({where})."),
    "minguo_year": N_("“{name}” has Minguo (ROC) years: “{cell}” is read as {value} ({where})."),
    "time_zone": N_("“{name}” has time zones: “{cell}” is read as {value} UTC ({where})."),
}


def read_cells(
    block: Block, options: ReadOptions, report: Report, tick: Tick
) -> tuple[Column, ...]:
    mark = options.decimal or _shown_mark(block, tick) or ("." if report.delimiter == "," else "")
    missing: dict[str, set[int]] = defaultdict(set)
    count = len(block.names)
    columns = tuple(
        _Reader(
            name, block.lines, options, report, missing, part_of(tick, j / count, (j + 1) / count)
        ).read(cells, mark)
        for j, (name, cells) in enumerate(zip(block.names, block.columns, strict=True))
    )
    for word, lines in islice(missing.items(), 20):
        template = N_("“{cell}” is read as a missing value ({where}).")
        report.say("missing_values", template, sorted(lines), cell=shorten(word))
    return columns


def _shown_mark(block: Block, tick: Tick) -> str:
    """The decimal mark, if the first rows show one and not the other."""
    marks = set()
    for column in block.columns:
        tick(0)
        cells = column[:2_000].split(SEP)[: -1 if len(column) > 2_000 else None]
        numbers = [read_number(cell.strip()) for cell in cells[:100]]
        if 2 * sum(map(bool, numbers)) >= sum(map(bool, cells[:100])):
            marks |= {n.mark for n in numbers if n and n.mark and n.whole is None}
    return marks.pop() if len(marks) == 1 else ""


def _quoted(cells: Iterable[str]) -> Callable[[], str]:
    first = [shorten(tidy(cell), 24) for cell in islice(cells, 5)]
    return lambda: listing((f"“{cell}”" for cell in first), 4)


def _digits(value: float) -> str:
    return f"{value:z.15g}".replace("-", "−")


class _Reader:
    """Reads one column. Each different cell is looked at once."""

    def __init__(
        self,
        name: str,
        lines: list[int],
        options: ReadOptions,
        report: Report,
        missing: dict[str, set[int]],
        tick: Tick,
    ) -> None:
        self.name, self.lines, self.options, self.report = name, lines, options, report
        # The lines of each word for "missing", gathered over the whole table.
        self.missing = missing
        self.tick = tick
        self.share = 0.0
        self.cells: list[str] = []
        self.counts = Counter[str]()

    def read(self, packed: str, mark: str) -> Column:
        """`mark` is the table's decimal mark, if that is known."""
        self.tick(0)
        self.cells = list(map(str.strip, packed.split(SEP)))
        if (plain := self._plain_numbers(packed, mark)) is not None:
            return self._numbers_or_dates(plain)
        self.counts = Counter(self._paced(self.cells))
        filled = [cell for cell in self._paced(self.counts) if not lacks_value(cell)]
        numbers = self._one_unit(self._parse(filled, read_number))
        if self._is_mostly(numbers, filled):
            return self._numbers_or_dates(self._values(self._settle(numbers, mark), "number"))
        dates = self._parse(filled, read_date)
        order, rivals = self._date_order(dates)
        days = {
            c: d.days[order] for c, d in self._paced(dates.items()) if math.isfinite(d.days[order])
        }
        if self._is_mostly(days, filled):
            self._explain_dates(dates, days, order, rivals)
            return Column(self.name, "date", self._values(days, "date"))
        values = max(numbers.keys(), days.keys(), key=len)
        if 2 * self._total(values) >= self._total(filled) > 0:
            others = dict.fromkeys(cell for cell in filled if cell not in values)
            template = N_("“{name}” is read as text because of {cells} ({where}).")
            self._say("mixed_column", template, others, cells=_quoted(others))
        return self._text()

    def _paced(self, items: Iterable[T]) -> Iterator[T]:
        source = iter(items)
        while part := list(islice(source, _STEP)):
            # How many passes a column takes is not known beforehand.
            self.share += (1 - self.share) * len(part) / (4 * len(self.lines))
            self.tick(self.share)
            yield from part

    def _total(self, cells: Iterable[str]) -> int:
        return sum(map(self.counts.__getitem__, self._paced(cells)))

    def _lines_of(self, cells: Collection[str]) -> Iterator[int]:
        pairs = zip(self.lines, self._paced(self.cells), strict=True)
        return (line for line, cell in pairs if cell in cells)

    def _say(self, code: str, template: str, at: Collection[str], **values: object) -> None:
        """A notice about these cells; the first of them fills {cell}."""
        cell = shorten(tidy(next(iter(at))))
        lines = self._lines_of(at)
        self.report.say(code, template, lines, name=shorten(self.name), cell=cell, **values)

    def _plain_numbers(self, packed: str, mark: str) -> Floats | None:
        """The quick way, for a column of numbers about which there is nothing to guess."""
        values = []
        for at in range(0, len(self.cells), _STEP):
            self.share = 0.5 * at / len(self.cells)
            self.tick(self.share)
            if (part := read_plain(self.cells[at : at + _STEP], mark)) is None:
                return None
            values += part
        array = np.array(values)
        if np.isinf(array).any() or np.isnan(array).all():
            return None
        for row in self._paced(np.flatnonzero(np.isnan(array)).tolist()):
            if self.cells[row]:
                self.missing[self.cells[row]].add(self.lines[row])
        if mark and mark in packed and (self.report.has_lines or _TYPED_EITHER.search(packed)):
            self.report.decimal = self.report.decimal or mark
        return array

    def _parse(self, cells: list[str], read: Callable[[str], T | None]) -> dict[str, T]:
        """The cells that can be read this way; none if a spread of them shows it is hopeless."""
        if len(cells) > 1_000 and sum(bool(read(c)) for c in cells[:: len(cells) // 200]) < 20:
            return {}
        return {cell: value for cell in self._paced(cells) if (value := read(cell))}

    def _is_mostly(self, good: Collection[str], filled: list[str]) -> bool:
        """Whether the other cells are slips, and do not make this a column of text."""
        values = self._total(good)
        strays, kinds = self._total(filled) - values, len(filled) - len(good)
        if strays <= 1:
            return values > 0
        classes = len(good) <= 10 and strays >= max(3, 2 * kinds)  # as in 0, 1, 2, 3+
        return values > strays and not classes and (4 * strays <= values or kinds <= 3)

    def _one_unit(self, numbers: dict[str, Number]) -> dict[str, Number]:
        """Keep the numbers in the commonest unit: 5 kg and 5 g must not both become 5."""
        units = Counter[str]()
        for cell, number in self._paced(numbers.items()):
            units[number.unit] += self.counts[cell]
        if len(units) < 2:
            return numbers
        money = [unit for unit, _ in units.most_common() if CURRENCY.fullmatch(unit)]
        usual = units.most_common(1)[0][0]
        kept = {"", money[0]} if money and usual in ("", money[0]) else {usual}
        return {c: n for c, n in self._paced(numbers.items()) if n.unit in kept or not n.value}

    def _settle(self, numbers: dict[str, Number], table_mark: str) -> dict[str, float]:
        """Choose the decimal mark, which settles cells such as 1,234, and say what was assumed."""
        shown: dict[str, dict[str, Number]] = {".": {}, ",": {}, "": {}}
        either: dict[str, Number] = {}
        for cell, number in self._paced(numbers.items()):
            (shown[number.mark] if number.whole is None else either)[cell] = number
        own = max(".,", key=lambda mark: len(shown[mark])) if shown["."] or shown[","] else ""
        known = self.options.decimal or own or table_mark
        commas = any(number.mark == "," for number in either.values())
        mark = known or ("," if commas and self.report.delimiter == ";" else ".")
        if either or (own and self.report.has_lines):
            self.report.decimal = mark if either else self.report.decimal or mark
        values = {
            cell: n.value if n.whole is None or n.mark == mark else n.whole
            for cell, n in self._paced(numbers.items())
        }

        def say(code: str, template: str, cells: Collection[str], **more: object) -> None:
            if cells:
                value = _digits(values[next(iter(cells))])
                self._say(code, template, cells, value=value, **more)

        doubtful = {c: n for c, n in either.items() if not known or n.mark != mark}
        if (
            doubtful
            and not self.options.decimal
            and not any(n.grouped for n in shown[mark].values())
        ):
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
        if mark == "." or self.report.has_lines:
            say("mixed_decimals", template, shown["," if mark == "." else "."])
        template = N_("In “{name}”, the unit is dropped: “{cell}” is read as {value} ({where}).")
        say("unit_dropped", template, {c: n for c, n in self._paced(numbers.items()) if n.unit})
        template = N_("In “{name}”, “{cell}” is read as the negative number {value} ({where}).")
        say("negative_guessed", template, {c: n for c, n in numbers.items() if n.accounting})
        return values

    def _values(self, known: dict[str, float], kind: Kind) -> Floats:
        """The column's values. Any other cell is missing, and is named."""
        others = [cell for cell in self._paced(self.counts) if cell and cell not in known]
        strays = dict.fromkeys(cell for cell in others if kind != "text" and not lacks_value(cell))
        if words := set(others).difference(strays):
            for line, cell in zip(self.lines, self._paced(self.cells), strict=True):
                if cell in words:
                    self.missing[cell].add(line)
        if strays:
            template = (
                N_("In “{name}”, what is not a number is read as missing: {cells} ({where}).")
                if kind == "number"
                else N_("In “{name}”, what is not a date is read as missing: {cells} ({where}).")
            )
            self._say("stray_text", template, strays, cells=_quoted(strays))
        return np.array([known.get(cell, math.nan) for cell in self._paced(self.cells)], float)

    def _numbers_or_dates(self, values: Floats) -> Column:
        """Under a name such as "date", 20240131 and a spreadsheet's 45322 are dates."""
        values = values + 0.0  # no −0
        rows = np.flatnonzero(~np.isnan(values))
        given, days = values[rows], None
        if _DATE_NAME.fullmatch(self.name):
            if given.min() > 20_000 and given.max() < 60_000:
                days = values - _SERIAL_1970
            elif given.min() > 18e6 and given.max() < 22e6 and not (given % 1).any():
                days = values.copy()
                whole = self._paced(given.astype(int).tolist())
                days[rows] = [day_number(n // 10_000, n // 100 % 100, n % 100) for n in whole]
        if days is None or np.isnan(days[rows]).any():
            return Column(self.name, "number", values)
        self.report.say(
            "numbers_as_dates",
            N_("“{name}” is taken for dates: {cell} is read as {value} ({where})."),
            [self.lines[rows[0]]],
            name=shorten(self.name),
            cell=_digits(given[0]),
            value=date_text(days[rows[0]]),
        )
        return Column(self.name, "date", days)

    def _date_order(self, dates: dict[str, Date]) -> tuple[int, list[int]]:
        """The order that reads most cells, and the others that read as many."""
        unsure = [date.days for date in self._paced(dates.values()) if date.needs_order]
        scores = [sum(math.isfinite(days[i]) for days in self._paced(unsure)) for i in range(3)]
        if self.options.date_order and any(scores):
            return DATE_ORDERS.index(self.options.date_order), []
        best, *rivals = (i for i in range(3) if scores[i] == max(scores))
        return best, rivals

    def _explain_dates(
        self, dates: dict[str, Date], days: dict[str, float], order: int, rivals: list[int]
    ) -> None:
        if any(date.needs_order for date in dates.values()):
            self.report.date_order = self.report.date_order or DATE_ORDERS[order]
        for rival in rivals:
            other = {c: dates[c].days[rival] for c in self._paced(days)}
            if differing := {c: day for c, day in other.items() if abs(day - days[c]) > 0}:
                first = next(iter(differing))
                template = N_(
                    "In “{name}”, “{cell}” is read as {value} but could be {other} ({where}). "
                    "Set the date order to settle it."
                )
                value, instead = date_text(days[first]), date_text(differing[first])
                self._say("ambiguous_date", template, differing, value=value, other=instead)
                break
        for code, template in _DATE_GUESSES.items():
            if cells := {c: day for c, day in self._paced(days.items()) if dates[c].guess == code}:
                self._say(code, template, cells, value=date_text(next(iter(cells.values()))))

    def _text(self) -> Column:
        """Spellings of one class take the commonest of them."""
        # Beside "+", "-" is a class.
        absent = MISSING - {"-", "--"} if "+" in self.counts else MISSING
        shown = {cell: tidy(cell) for cell in self._paced(self.counts) if cell not in absent}
        keys = {cell: _class_key(word) for cell, word in self._paced(shown.items())}
        leaders: dict[str, str] = {}

        def rank(cell: str) -> tuple[int, bool, bool]:
            return self.counts[cell], shown[cell].casefold() == keys[cell], not cell.isupper()

        for cell, key in self._paced(keys.items()):
            leader = leaders.setdefault(key, cell)
            if leader != cell and rank(cell) > rank(leader):
                leaders[key] = cell
        merged = {c: k for c, k in self._paced(keys.items()) if shown[c] != shown[leaders[k]]}
        if merged:
            pairs = [
                (shorten(shown[cell], 24), shorten(shown[leaders[key]], 24))
                for cell, key in islice(merged.items(), 5)
            ]
            self._say(
                "classes_merged",
                N_("In “{name}”, spellings of one class are merged: {pairs} ({where})."),
                merged,
                pairs=lambda: listing((f"“{old}” → “{new}”" for old, new in pairs), 4),
            )
        if not shown:
            self.report.say("empty_column", N_("“{name}” has no values."), name=shorten(self.name))
        index = {key: float(code) for code, key in enumerate(self._paced(leaders))}
        codes = self._values({cell: index[key] for cell, key in self._paced(keys.items())}, "text")
        return Column(self.name, "text", codes, tuple(shown[cell] for cell in leaders.values()))


def _class_key(word: str) -> str:
    """What is left of a class without its letter case, its letters' width and a full stop."""
    key = unicodedata.normalize("NFKC", word).casefold()
    if _GENOTYPE.fullmatch(key):  # AA, Aa and aa differ
        return word
    return key[:-1] if key[-1:] in (".", "。") and key[-2:-1].isalpha() else key
