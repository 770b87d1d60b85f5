"""Cells, before and after the table is found among them.

A row or a column is kept as one string with SEP between its cells. Millions of separate strings
would take ten times the memory.
"""

import re
import unicodedata
from dataclasses import dataclass, field

from bvstudio.data.reader.limits import MAX_GRID_COLUMNS, MAX_GRID_ROWS, refusal
from bvstudio.data.reader.workbook.sheet_dump import EXACT, SEP
from bvstudio.data.table import Role

_BLANK = SEP + " \t\xa0\u3000"
# Colour codes, control codes and marks without width. Tabs and line breaks stay.
INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\u200e\u200f\ufeff]")


def tidy(cell: str) -> str:
    """A cell as it is shown: single spaces, and accents joined to their letters."""
    return unicodedata.normalize("NFC", " ".join(cell.replace(EXACT, "").split()))


@dataclass
class CellGrid:
    """The rows that hold anything, without their trailing empty cells."""

    rows: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    # How many cells each row had, counting the empty ones.
    lengths: list[int] = field(default_factory=list)
    # The empty lines just above a row, by the row's index.
    gaps: dict[int, range] = field(default_factory=dict)

    def add(self, line: int, row: str) -> None:
        trimmed = row.rstrip(_BLANK)
        index = len(self.rows)
        if not trimmed or trimmed.isspace():
            self.gaps[index] = range(self.gaps[index][0] if index in self.gaps else line, line + 1)
            return
        length = row.count(SEP) + 1
        if length > MAX_GRID_COLUMNS and trimmed.count(SEP) >= MAX_GRID_COLUMNS:
            raise refusal("columns")
        if index >= MAX_GRID_ROWS:
            raise refusal("rows")
        self.rows.append(trimmed)
        self.lines.append(line)
        self.lengths.append(length)

    def cells(self, index: int) -> list[str]:
        return [cell.strip() for cell in self.rows[index].split(SEP)]

    def quote(self, index: int) -> str:
        """A row as words, for a notice."""
        return tidy(self.rows[index][:200].replace(SEP, " "))


@dataclass(frozen=True)
class TableCells:
    """The table's own cells, by column, and the line of each row."""

    names: list[str]
    columns: list[str]
    lines: list[int]
    # What the file itself says of its columns, by name: kinds, classes and roles.
    kinds: dict[str, str] = field(default_factory=dict)
    classes: dict[str, list[str]] = field(default_factory=dict)
    roles: dict[str, Role] = field(default_factory=dict)
