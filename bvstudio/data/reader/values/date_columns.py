"""A column of dates: the order of day, month and year, and what was guessed."""

import math

from bvstudio.data.reader.options import DATE_ORDERS
from bvstudio.data.reader.values.cells import Cells
from bvstudio.data.reader.values.dates import Date
from bvstudio.data.table import date_text
from bvstudio.text import N_

_DATE_GUESSES = {
    "short_year": N_("“{name}” has two-digit years: “{cell}” is read as {value} ({where})."),
    "minguo_year": N_("“{name}” has Minguo (ROC) years: “{cell}” is read as {value} ({where})."),
    "time_zone": N_("“{name}” has time zones: “{cell}” is read as {value} UTC ({where})."),
}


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
