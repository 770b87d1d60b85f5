"""A table: named columns of numbers, dates or text."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal

import numpy as np

from bvstudio.engine.basics import Floats
from bvstudio.notices import Notice, UserError
from bvstudio.text import listing, shorten, shorten_among, tr

MAX_ROWS = 200_000
MAX_COLUMNS = 500
EPOCH = datetime(1970, 1, 1)

Kind = Literal["number", "date", "text"]
Role = Literal["target", "input", "ignored"]
# Columns of our own tables whose names are keys, not words.
_PLAIN_NAMES = {"cp_new": "cp after evolving"}


def date_text(days: float) -> str:
    """Days since 1970 as an ISO date, with the time if it has one."""
    moment = EPOCH + timedelta(seconds=round(days * 86_400))
    return moment.isoformat().removesuffix("T00:00:00")


@dataclass(frozen=True, eq=False)
class Column:
    """`values` holds numbers, days since 1970, or indexes into `levels`. NaN is missing.

    `written` is the same cells as text, where the numbers do not tell them all, as for 3+ or 01.
    """

    name: str
    kind: Kind
    values: Floats
    levels: tuple[str, ...] = ()
    written: "Column | None" = None

    @staticmethod
    def of_numbers(name: str, values: Floats | Iterable[float | None]) -> "Column":
        cells = values if isinstance(values, np.ndarray) else list(values)
        return Column(name, "number", np.array(cells, dtype=np.float64))

    @staticmethod
    def of_text(name: str, cells: Iterable[str | None]) -> "Column":
        """Levels are kept in the order in which they first appear."""
        index: dict[str, int] = {}
        codes = [None if cell is None else index.setdefault(cell, len(index)) for cell in cells]
        return Column(name, "text", np.array(codes, dtype=np.float64), tuple(index))

    @property
    def missing(self) -> int:
        return int(np.isnan(self.values).sum())

    def cell(self, row: int) -> float | str | None:
        """The value in a row (from 0), as JSON would hold it."""
        value = float(self.values[row])
        if value != value:
            return None
        if self.kind == "text":
            return self.levels[int(value)]
        return date_text(value) if self.kind == "date" else value


@dataclass(frozen=True, eq=False)
class Table:
    """Equal when the names, cells and roles are. `notices` say how the file was read."""

    name: str
    columns: tuple[Column, ...]
    notices: tuple[Notice, ...] = ()
    builtin: bool = False
    # By column name. A reader gives only those that the file marks, and the rest are guessed.
    roles: Mapping[str, Role] = field(default_factory=dict)

    @staticmethod
    def of(
        name: str, columns: Mapping[str, Floats | list[str]], *, builtin: bool = False
    ) -> "Table":
        """A table from arrays of numbers and lists of text that need no reading."""
        made = (
            Column.of_text(key, cells) if isinstance(cells, list) else Column.of_numbers(key, cells)
            for key, cells in columns.items()
        )
        return Table(name, tuple(made), builtin=builtin)

    @property
    def rows(self) -> int:
        return len(self.columns[0].values) if self.columns else 0

    def names(self, *kinds: Kind) -> list[str]:
        """The names of the columns of these kinds, or of all."""
        return [column.name for column in self.columns if not kinds or column.kind in kinds]

    def spelling(self, name: str) -> str:
        """The table's own spelling of a name, if just one column has it in some letter case."""
        found = [own for own in self.names() if own.casefold() == name.strip().casefold()]
        return found[0] if len(found) == 1 else name

    def column(self, name: str, setting: str = "") -> Column:
        for column in self.columns:
            if column.name == name:
                return column
        names = tuple(self.names())
        raise UserError(
            tr(
                "{table} has no column “{name}”. Its columns are: {names}.",
                table=shorten(self.name),
                name=shorten(name),
                names=listing((shorten_among(own, names) for own in names), 12),
            ),
            setting,
        )

    def word(self, text: str, most: int = 40, among: tuple[str, ...] = ()) -> str:
        """A column name, or a level `among` others, as shown: translated for our tables only."""
        if self.builtin:
            word = tr(text)
            return shorten(_PLAIN_NAMES.get(word, word), most)
        return shorten_among(text, among or tuple(self.names()), most)

    @cached_property
    def digest(self) -> str:
        sha = hashlib.sha256(repr((self.name, self.builtin, sorted(self.roles.items()))).encode())
        for column in (*self.columns, *(c.written for c in self.columns if c.written)):
            sha.update(repr((column.name, column.kind, column.levels)).encode())
            sha.update(np.where(np.isnan(column.values), np.inf, column.values).tobytes())
        return sha.hexdigest()

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Table) and self.digest == other.digest)

    def __hash__(self) -> int:
        return hash(self.digest)
