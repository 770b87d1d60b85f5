"""How large a table may be, and why one is refused."""

from bvstudio.data.table import MAX_COLUMNS, MAX_ROWS
from bvstudio.notices import UserError
from bvstudio.text import N_, tr

MAX_BYTES = 50 * 2**20
MAX_UNPACKED = 200 * 2**20
# Reading stops here, before the table is found: there is room for titles, notes and margins.
MAX_GRID_ROWS = MAX_ROWS + 2_000
MAX_GRID_COLUMNS = 2 * MAX_COLUMNS
# A spreadsheet can save a million empty lines below its data.
MAX_LINES = 1_100_000

_LIMITS = {"bytes": MAX_BYTES >> 20, "unpacked": MAX_UNPACKED >> 20}
_LIMITS |= {"rows": MAX_ROWS, "columns": MAX_COLUMNS}
_REFUSALS = {
    "bytes": N_("The table is larger than the limit of {n} MB."),
    "unpacked": N_("The workbook unpacks to more than the limit of {n} MB."),
    "rows": N_("The table has more than the limit of {n} rows."),
    "columns": N_("The table has more than the limit of {n} columns."),
    "empty": N_("The table is empty: it has no rows of data."),
    "password": N_("The workbook has a password. Save a copy without one."),
    "process": N_("The process that reads workbooks did not start ({cause}). Try a CSV file."),
    "damaged": N_(
        "This file cannot be read as a workbook. It is damaged, is of another kind, "
        "or has cells far beyond the limits. Try saving the table as CSV."
    ),
    "format": N_(
        "This is not a table, or its encoding is unknown. "
        "Tables can be CSV, TSV, aligned text, ARFF, xlsx, xls or ods."
    ),
}


def refusal(reason: str, cause: str = "") -> UserError:
    return UserError(tr(_REFUSALS[reason], n=format(_LIMITS.get(reason, 0), ","), cause=cause))
