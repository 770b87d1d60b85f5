"""Dates: one cell, and the order of day, month and year in a column."""

import math
import re
from datetime import date
from typing import NamedTuple

from bvstudio.data.reader.options import DATE_ORDERS
from bvstudio.data.reader.values.cells import Cells
from bvstudio.data.reader.values.numerals import PLAIN_SIGNS
from bvstudio.data.table import EPOCH, date_text
from bvstudio.text import N_

# Spelled out, because the calendar module's names follow the locale.
_NAMES = "january february march april may june july august september october november december"
_MONTHS = {
    spelling: number
    for number, name in enumerate(_NAMES.split(), 1)
    for spelling in (name, name[:3])
} | {"sept": 9}
_MINGUO_OFFSET = 1911
_DAY_ZERO = EPOCH.toordinal()

_TIME = re.compile(
    r"(?:t|,? +)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?"
    r"(?:z|utc|gmt|([-+])(\d\d):?(\d\d)?)?$"
)
_CHINESE_HALF = re.compile(r" ?([上下])午 ?([0-9:]+)")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_THREE = re.compile(r"(\d{1,4})([-/.]) ?(\d\d?)\2 ?(\d{1,4})")
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th)?"
_MONTH = r"(?P<m>[a-z]{3,9})\.?"
_YEAR = r"(?P<y>\d{4}|\d\d)"
_SPELLINGS = tuple(
    re.compile(pattern)
    for pattern in (
        r"(?P<y>\d{4})[-/m](?P<m>\d\d?)",
        r"(?P<m>\d\d?)[-/](?P<y>\d{4})",
        r"(?:民國|民国)?(?P<y>\d{3,4}) ?年 ?(?P<m>\d\d?) ?月(?: ?(?P<d>\d\d?) ?[日号號]?)?",
        rf"{_DAY}\.?[-/ ]?{_MONTH},?[-/ ]?{_YEAR}",
        rf"{_MONTH}[-/ ]{_DAY}(?:, ?|[-/ ]){_YEAR}",
        # Jan-15 is how a spreadsheet writes a month, but Jan 15 is a day without its year.
        rf"{_MONTH}(?:[-/]|,? (?=\d{{4}})|,? '){_YEAR}",
        rf"(?P<y>\d{{4}})[-/ ]{_MONTH}(?:[-/ ]{_DAY})?",
        r"(?P<y>\d{4})[- ]?q(?P<q>[1-4])",
        r"q(?P<q>[1-4])[- ](?P<y>\d{4})",
    )
)
_DATE_GUESSES = {
    "short_year": N_("“{name}” has two-digit years: “{cell}” is read as {value} ({where})."),
    "minguo_year": N_("“{name}” has Minguo (ROC) years: “{cell}” is read as {value} ({where})."),
    "time_zone": N_("“{name}” has time zones: “{cell}” is read as {value} UTC ({where})."),
}


class Date(NamedTuple):
    """`days` since 1970 in each of DATE_ORDERS, or NaN where that order gives no date.

    `guess` is the code of a notice: "short_year", "minguo_year" or "time_zone".
    """

    days: tuple[float, ...]
    needs_order: bool = False
    guess: str = ""


def day_number(year: int, month: int, day: int) -> float:
    """Days since 1970, or NaN. The year 9999 is left out: databases use it for "never"."""
    try:
        return date(year, month, day).toordinal() - _DAY_ZERO if 999 < year < 9999 else math.nan
    except ValueError:
        return math.nan


def read_date(cell: str) -> Date | None:
    if not 5 < len(cell) < 50:
        return None
    text = (cell if cell.isascii() else cell.translate(PLAIN_SIGNS)).lower()
    if "午" in text:
        text = _CHINESE_HALF.sub(lambda m: f" {m[2]} {'am' if m[1] == '上' else 'pm'}", text)
    share, shift = 0.0, 0.0
    if ":" in text and (clock := _TIME.search(text)):
        text = text[: clock.start()]
        share, shift = _time_of_day(clock)
    found = _numeric(text) or _spelled(_WEEKDAY.sub("", text))
    if found is None:
        return None
    days, needs_order, year = found
    days = tuple(day + share - shift for day in days)
    if all(map(math.isnan, days)):
        return None
    guess = {2: "short_year", 3: "minguo_year"}.get(len(year), "time_zone" if shift else "")
    return Date(days, needs_order, guess)


def _time_of_day(clock: re.Match[str]) -> tuple[float, float]:
    """The time and its zone's lead over UTC, both in days."""
    hours, minutes, seconds, half, sign, zone_hours, zone_minutes = clock.groups("0")
    hour, second = int(hours), float(seconds.replace(",", "."))
    if hour > 24 or int(minutes) > 59 or second >= 61:
        return math.nan, 0.0
    if half != "0":
        hour = hour % 12 + 12 * (half == "pm")
    shift = (60 * int(zone_hours) + int(zone_minutes)) / 1_440
    return (3_600 * hour + 60 * int(minutes) + second) / 86_400, -shift if sign == "-" else shift


def _day(year: str, month: int | str, day: int | str) -> float:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < 69 else 1900
    elif len(year) == 3 and number < 200:
        number += _MINGUO_OFFSET
    return day_number(number, int(month), int(day))


def _numeric(text: str) -> tuple[tuple[float, ...], bool, str] | None:
    if not (match := _THREE.fullmatch(text)):
        return None
    first, _, middle, last = match.groups()
    if len(first) > 2:
        return ((_day(first, middle, last),) * 3, False, first) if len(last) < 3 else None
    # With points, 1.2.10 is more often a version or a section than a date.
    if len(last) not in (2, 4) or (match[2] == "." and len(text) < 8):
        return None
    year_first = _day(first, middle, last) if len(first) == len(last) else math.nan
    return (_day(last, middle, first), _day(last, first, middle), year_first), True, last


def _spelled(text: str) -> tuple[tuple[float, ...], bool, str] | None:
    for spelling in _SPELLINGS:
        if match := spelling.fullmatch(text):
            parts = match.groupdict()
            name = parts.get("m") or str(3 * int(parts["q"]) - 2)
            month = int(name) if name.isdecimal() else _MONTHS.get(name, 0)
            return (_day(parts["y"], month, parts.get("d") or 1),) * 3, False, parts["y"]
    return None


def date_order(column: Cells, dates: dict[str, Date]) -> tuple[int, list[int]]:
    """The order that reads most cells, and the others that read as many."""
    unsure = [date.days for date in column.paced(dates.values()) if date.needs_order]
    scores = [sum(math.isfinite(days[i]) for days in column.paced(unsure)) for i in range(3)]
    if column.options.date_order and any(scores):
        return DATE_ORDERS.index(column.options.date_order), []
    best, *rivals = (i for i in range(3) if scores[i] == max(scores))
    return best, rivals


def explain_dates(
    column: Cells, dates: dict[str, Date], days: dict[str, float], order: int, rivals: list[int]
) -> None:
    if any(date.needs_order for date in dates.values()):
        column.report.date_order = column.report.date_order or DATE_ORDERS[order]
    for rival in rivals:
        other = {c: dates[c].days[rival] for c in column.paced(days)}
        if differing := {c: day for c, day in other.items() if abs(day - days[c]) > 0}:
            first = next(iter(differing))
            template = N_(
                "In “{name}”, “{cell}” is read as {value} but could be {other} ({where}). "
                "Set the date order to settle it."
            )
            value, instead = date_text(days[first]), date_text(differing[first])
            column.say("ambiguous_date", template, differing, value=value, other=instead)
            break
    for code, template in _DATE_GUESSES.items():
        if cells := {c: day for c, day in column.paced(days.items()) if dates[c].guess == code}:
            column.say(code, template, cells, value=date_text(next(iter(cells.values()))))
