"""Whether each column holds numbers, dates or classes."""

import math
import re
import unicodedata
from collections import defaultdict
from dataclasses import replace
from itertools import islice

import numpy as np

from bvstudio.data.reader.grid import TableCells, tidy
from bvstudio.data.reader.options import ReadOptions
from bvstudio.data.reader.report import Report
from bvstudio.data.reader.values.cells import Cells, quoted
from bvstudio.data.reader.values.dates import date_order, explain_dates, read_date
from bvstudio.data.reader.values.number_columns import (
    digits,
    hours,
    in_one_unit,
    number_column,
    plain_numbers,
    settle,
)
from bvstudio.data.reader.values.numerals import MISSING, lacks_value, read_number
from bvstudio.data.reader.workbook.sheet_dump import EXACT, SEP
from bvstudio.data.table import Column
from bvstudio.engine.basics import Tick, part_of
from bvstudio.notices import UserError
from bvstudio.text import N_, listing, shorten, tr

_BARE = re.compile(f"-?(?!0[0-9])[0-9.,]+{EXACT}?")
_SEASON = re.compile(r"([12][0-9]{3})[-/–]([0-9]{2}|[0-9]{4})")
_GENOTYPE = re.compile(r"(?:([a-z])\1)+")
# NA is North America or Namibia among such codes.
_CODES = re.compile(r"(?:[A-Z]{2} )+|.*\b(EU|EMEA|APAC|LATAM) .*")


def read_cells(
    block: TableCells, options: ReadOptions, report: Report, tick: Tick
) -> tuple[Column, ...]:
    mark = options.decimal or _shown_mark(block, tick) or ("." if report.delimiter == "," else "")
    missing: dict[str, set[int]] = defaultdict(set)
    columns, count = [], len(block.names)
    report.kinds = dict.fromkeys(block.names, "")
    kinds, blanks, kept = (
        options.by_column(o, block.names) for o in ("kind", "missing", "not_missing")
    )
    for j, (name, packed) in enumerate(zip(block.names, block.columns, strict=True)):
        part = part_of(tick, j / count, (j + 1) / count)
        part(0)
        cells = list(map(str.strip, packed.split(SEP)))
        kind = [block.kinds.get(name, ""), *kinds[name]][-1].lower()
        column = Cells(name, cells, block.lines, options, report, missing, part, kind)
        if blanks[name]:
            column.blank(blanks[name])
        words = kept[name] + block.classes.get(name, [])
        text = kind == "text" or (not kind and any(word in column.counts for word in words))
        read = None if text else _values(column, packed, mark)
        if kinds[name] and not text and (not read or read.kind != kind):
            message = tr("No cell of “{name}” can be read as that kind.", name=shorten(name))
            raise UserError(message, "kind")
        columns.append(_with_cells(read, column) if read else _classes(column, words))
        report.kinds[name] = columns[-1].kind
    for word, lines in islice(missing.items(), 20):
        template = N_("“{cell}” is read as a missing value ({where}).")
        report.say("missing_values", template, sorted(lines), cell=shorten(word))
    return tuple(columns)


def _with_cells(read: Column, column: Cells) -> Column:
    """Keep the cells of what could be categories, if the numbers do not tell them all."""
    if read.kind != "number" or len({*column.cells[:999]}) > 200 or len(column.counts) > 200:
        return read
    filled = [cell for cell in column.counts if not lacks_value(cell)]
    if (np.unique(read.values) < np.inf).sum() == len(filled) and all(map(_BARE.fullmatch, filled)):
        return read
    pairs = dict(zip(column.cells, np.nan_to_num(read.values, nan=np.inf).tolist(), strict=True))
    levels = tuple(dict.fromkeys(map(tidy, sorted(filled, key=pairs.__getitem__))))
    codes = {cell: levels.index(tidy(cell)) for cell in filled}
    values = np.array([*map(codes.get, column.cells)], float)
    return replace(read, written=Column(read.name, "text", values, levels))


def _shown_mark(block: TableCells, tick: Tick) -> str:
    """The decimal mark, if the first rows show one and not the other."""
    marks = set()
    for column in block.columns:
        tick(0)
        cells = column[:2_000].split(SEP)[: -1 if len(column) > 2_000 else None]
        numbers = [read_number(cell.strip()) for cell in cells[:100]]
        if 2 * sum(map(bool, numbers)) >= sum(map(bool, cells[:100])):
            marks |= {n.mark for n in numbers if n and n.mark and n.whole is None}
    return marks.pop() if len(marks) == 1 else ""


def _values(column: Cells, packed: str, mark: str) -> Column | None:
    """Numbers or dates, or None for text. `mark` is the table's decimal mark, if that is known."""
    as_text = N_("“{name}” is read as text because of {cells} ({where}).")
    if not column.kind and re.search(f"{SEP} *0[0-9]", SEP + packed):
        codes = [cell for cell in column.counts if cell.isdecimal()]
        if len({code.lstrip("0") for code in codes}) < len(codes):  # 1 and 01 are two codes.
            padded = dict.fromkeys(code for code in codes if code[0] == "0")
            column.say("mixed_column", as_text, padded, cells=quoted(padded))
            return None
    if (plain := plain_numbers(column, packed, mark)) is not None:
        return number_column(column, plain)
    filled = [cell for cell in column.paced(column.counts) if not lacks_value(cell)]
    numbers = in_one_unit(column, column.parse(filled, read_number))
    # Such as 3+ or 700 g among kilograms: values, which only a rare slip may cost.
    odd = (cell for cell in filled if cell not in numbers and re.match(r"\W*\d", cell))
    rare = column.kind == "number" or 20 * column.total(odd) <= len(column.cells)
    if rare and column.is_mostly(numbers, filled):
        return number_column(column, column.values(settle(column, numbers, mark), "number"))
    if column.is_mostly(times := hours(column, filled), filled):
        template = N_("“{name}” counts in hours: “{cell}” is read as {value} ({where}).")
        column.say("times_as_hours", template, times, value=digits(next(iter(times.values()))))
        return Column(column.name, "number", column.values(times, "number"))
    seasons = column.parse(filled, _SEASON.fullmatch).items()
    spans = {c: float(m[1]) for c, m in seasons if str(int(m[1]) + 1).endswith(m[2])}
    if len(spans) == len(filled) > 1 and column.kind != "date":  # Alone, 2005-06 is a month.
        template = N_("“{name}” has spans of years: “{cell}” is read as {value} ({where}).")
        column.say("year_spans", template, spans, value=digits(spans[filled[0]]))
        return Column(column.name, "number", column.values(spans, "number"))
    dates = column.parse(filled, read_date)
    order, rivals = date_order(column, dates)
    days = {
        c: d.days[order] for c, d in column.paced(dates.items()) if math.isfinite(d.days[order])
    }
    if column.is_mostly(days, filled):
        explain_dates(column, dates, days, order, rivals)
        return Column(column.name, "date", column.values(days, "date"))
    values = max(numbers.keys(), days.keys(), key=len)
    if 2 * column.total(values) >= column.total(filled) > 0:
        others = dict.fromkeys(cell for cell in filled if cell not in values)
        column.say("mixed_column", as_text, others, cells=quoted(others))
    return None


def _classes(column: Cells, kept: list[str]) -> Column:
    """`kept` cells are never missing. Unless the kind is given, spellings of a class are merged."""
    # Beside "+", "-" is a class.
    absent = MISSING.difference(kept, ("-", "--") if "+" in column.counts else ())
    if "NA" in column.counts and "NA" in absent:
        others = "".join(f"{cell} " for cell in islice(column.counts, 300) if cell not in absent)
        if _CODES.fullmatch(others):
            absent -= {"NA"}
            template = N_("In “{name}”, “{cell}” is read as a class, not as missing ({where}).")
            column.say("missing_word_kept", template, ["NA"])
    shown = {cell: tidy(cell) for cell in column.paced(column.counts) if cell not in absent}
    keys = shown if column.kind else {c: _class_key(w) for c, w in column.paced(shown.items())}
    leaders: dict[str, str] = {}

    def rank(cell: str) -> tuple[int, bool, bool]:
        return column.counts[cell], shown[cell].casefold() == keys[cell], not cell.isupper()

    for cell, key in column.paced(keys.items()):
        leader = leaders.setdefault(key, cell)
        if leader != cell and rank(cell) > rank(leader):
            leaders[key] = cell
    merged = {c: k for c, k in column.paced(keys.items()) if shown[c] != shown[leaders[k]]}
    if merged:
        pairs = [(shown[cell], shown[leaders[key]]) for cell, key in islice(merged.items(), 5)]
        words = [f"“{shorten(old, 24)}” → “{shorten(new, 24)}”" for old, new in pairs]
        template = N_("In “{name}”, spellings of one class are merged: {pairs} ({where}).")
        column.say("classes_merged", template, merged, pairs=lambda: listing(words, 4))
    if not shown:
        column.report.say("empty_column", N_("“{name}” has no values."), name=shorten(column.name))
    index = {key: float(code) for code, key in enumerate(column.paced(leaders))}
    codes = column.values({cell: index[key] for cell, key in column.paced(keys.items())}, "text")
    return Column(column.name, "text", codes, tuple(shown[cell] for cell in leaders.values()))


def _class_key(word: str) -> str:
    """What is left of a class without its letter case, its letters' width and a full stop."""
    key = unicodedata.normalize("NFKC", word).casefold()
    if _GENOTYPE.fullmatch(key):  # AA, Aa and aa differ
        return word
    return key[:-1] if key[-1:] in (".", "。") and key[-2:-1].isalpha() else key
