"""How large a table may be, and the refusals."""

from bvstudio.data.table import MAX_COLUMNS, MAX_ROWS
from bvstudio.notices import UserError
from bvstudio.text import tr

MB = 2**20
MAX_BYTES = 50 * MB
MAX_UNPACKED = 200 * MB
# Reading stops here, before the table is found: there is room for titles, notes and margins.
MAX_GRID_ROWS = MAX_ROWS + 2_000
MAX_GRID_COLUMNS = 2 * MAX_COLUMNS
# A spreadsheet can save a million empty lines below its data.
MAX_LINES = 1_100_000


def too_large() -> UserError:
    return UserError(tr("The table is larger than the limit of {limit} MB.", limit=MAX_BYTES // MB))


def too_large_unpacked() -> UserError:
    return UserError(
        tr("The workbook unpacks to more than the limit of {limit} MB.", limit=MAX_UNPACKED // MB)
    )


def too_many_rows() -> UserError:
    return UserError(tr("The table has more than the limit of {n} rows.", n=format(MAX_ROWS, ",")))


def too_many_columns() -> UserError:
    return UserError(tr("The table has more than the limit of {n} columns.", n=MAX_COLUMNS))


def no_rows() -> UserError:
    return UserError(tr("The table is empty: it has no rows of data."))
