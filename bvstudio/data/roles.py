"""What each column of a table is for: the target, an input, or ignored."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from bvstudio.data.table import Column, Role, Table

MAX_CLASSES = 20
# Text with more values than this is free text, however long the table.
MAX_LEVELS = 100

Reason = Literal["identifier", "constant", "empty", "text", "holdout"]

_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?id|id[ _.-].*|no\.?|nr|#|index|row|rownames|obs|example|instance|unnamed.*)"
    r"|.*[a-z]I[dD]|.*(编号|序号|学号|編號|序號)"
)
# These name a row number only if the column counts. The reader calls a blank heading "column 1".
_COUNTER_NAME = re.compile(r"column \d+|\.\.\.\d+|.*id|(row|serial|case)[ _.]?(no\.?|number)", re.I)
_PERSON_NAME = re.compile(r"name|姓名|名称", re.I)
_REMARK_NAME = re.compile(r"remarks?|notes|comments?|备注|備註", re.I)
_HOLDOUT_NAME = re.compile(r"train|is[ _.]?(train|test)", re.I)
_HOLDOUT_LEVEL = re.compile(r"(train|test)(ing)?|val(id(ation)?)?|dev|(训练|测试|验证)集?", re.I)
_NUMBERED_Y = re.compile(r"y\d+", re.I)
# In order of strength: beside a column "class", y is a coordinate.
_TARGET_NAMES = ("target", "label", "class", "目标", "标签", "类别", "y")


class Counts(NamedTuple):
    present: int
    distinct: int
    whole: bool


# Sorting a long column is slow, and every edit asks again.
_counted: WeakKeyDictionary[Column, Counts] = WeakKeyDictionary()


def counts(column: Column) -> Counts:
    if column not in _counted:
        values = column.values[~np.isnan(column.values)]
        whole = bool((values == np.floor(values)).all())
        _counted[column] = Counts(len(values), len(np.unique(values)), whole)
    return _counted[column]


def is_named(column: Column, *names: str) -> bool:
    return column.name.strip().casefold() in names


def why_ignored(column: Column) -> Reason | None:
    """Why a column is of no use by its name and cells, if it is not."""
    present, distinct, _ = counts(column)
    if present < len(column.values) / 2:
        return "empty"
    if _is_identifier(column):
        return "identifier"
    # Two rows can agree by chance.
    if distinct == 1 and present > 2:
        return "constant"
    if _marks_holdout(column):
        return "holdout"
    free = distinct > MAX_LEVELS or _REMARK_NAME.fullmatch(column.name.strip())
    return "text" if column.kind == "text" and free else None


def _marks_holdout(column: Column) -> bool:
    if counts(column).distinct == 2 and _HOLDOUT_NAME.fullmatch(column.name.strip()):
        return True
    return len(column.levels) > 1 and all(map(_HOLDOUT_LEVEL.fullmatch, column.levels))


def _is_identifier(column: Column) -> bool:
    """Numbers count only under a name such as ID: week = 1…8 is an input."""
    present, distinct, whole = counts(column)
    name, unique = column.name.strip(), distinct == present > 2
    named_target = is_named(column, *_TARGET_NAMES) and distinct <= MAX_CLASSES
    if column.kind == "date" or not whole or named_target:
        return False
    if _ID_NAME.fullmatch(name) and (unique or distinct > MAX_CLASSES):
        return True
    if column.kind == "text":
        if unique and (_PERSON_NAME.fullmatch(name) or _COUNTER_NAME.fullmatch(name)):
            return True
        return distinct == present > 7 or distinct > max(MAX_CLASSES, present / 2)
    if not unique or not _COUNTER_NAME.fullmatch(name):
        return False
    # The rows of a data frame may have been shuffled since they were numbered.
    return bool(np.nanmin(column.values) in (0, 1) and np.nanmax(column.values) <= present)


def roles_of(table: Table) -> dict[str, Role]:
    """Every column's role: the table's own where it has one, and otherwise a guess."""
    unsettled = [column for column in table.columns if column.name not in table.roles]
    usable = [column for column in unsettled if not why_ignored(column)]
    if len(usable) + sum(role != "ignored" for role in table.roles.values()) < 2:
        # With nothing else to plot against, a row number is an input.
        usable = [c for c in unsettled if c in usable or _is_row_number(c)]
    roles: dict[str, Role] = dict.fromkeys(table.names(), "ignored")
    roles |= {column.name: "input" for column in usable}
    roles |= table.roles
    if usable and "target" not in roles.values():
        roles[likeliest_target(usable).name] = "target"
    return roles


def _is_row_number(column: Column) -> bool:
    return column.kind == "number" and why_ignored(column) == "identifier"


def likeliest_target(columns: Sequence[Column]) -> Column:
    """The one that is named as a target, or else the last that a demo could predict.

    Of y1, y2 and so on, it is the first.
    """
    usable = [
        column
        for column in columns
        if not is_named(column, "x")
        and (
            column.kind == "number"
            or (column.kind == "text" and counts(column).distinct <= MAX_CLASSES)
        )
    ]
    named = (column for name in _TARGET_NAMES for column in usable if is_named(column, name))
    last = (usable or columns)[-1]
    if _NUMBERED_Y.fullmatch(last.name):
        last = next(column for column in columns if _NUMBERED_Y.fullmatch(column.name))
    return next(named, last)


def with_roles(table: Table, chosen: Mapping[str, Role] | None = None) -> Table:
    """The table with every role settled. A new target makes the old one an input."""
    chosen = {table.column(table.spelling(n)).name: role for n, role in (chosen or {}).items()}
    roles = roles_of(table)
    if "target" in chosen.values():
        roles = {name: "input" if role == "target" else role for name, role in roles.items()}
    roles |= chosen
    inputs = [c for c in table.columns if roles[c.name] == "input" and c.name not in chosen]
    if chosen and inputs and "target" not in roles.values():
        roles[likeliest_target(inputs).name] = "target"
    return replace(table, roles=roles)


def columns_in(table: Table, *wanted: Role) -> list[Column]:
    """The columns with these roles, in the table's order."""
    roles = roles_of(table)
    return [column for column in table.columns if roles[column.name] in wanted]


def is_continuous(column: Column) -> bool:
    """Numbers are measurements, not classes, when there are many, or fractions seldom repeat."""
    present, distinct, whole = counts(column)
    return column.kind == "number" and (
        distinct > MAX_CLASSES or (not whole and distinct > max(present / 2, 2))
    )


def holds_classes(column: Column) -> bool:
    """Text, or numbers that stand for classes: a few codes that repeat, or a name that says so."""
    present, distinct, _ = counts(column)
    if column.kind != "number" or is_continuous(column):
        return column.kind == "text"
    few = distinct <= 3 and present >= 2 * distinct
    return few or is_named(column, "label", "class", "标签", "类别")


def holds_amounts(column: Column) -> bool:
    """Numbers that make no classes, being continuous or seldom repeated."""
    present, distinct, _ = counts(column)
    scattered = column.kind == "number" and distinct > max(present / 2, 2)
    return is_continuous(column) or (scattered and not holds_classes(column))


def number_target(table: Table, taken: Sequence[str] = ()) -> Column | None:
    """What a regression predicts: the target, or on a table of classes the last number input."""
    target, inputs = (
        [c for c in columns_in(table, role) if c.kind == "number" and c.name not in taken]
        for role in ("target", "input")
    )
    amounts = [column for column in inputs if not holds_classes(column)]
    # Classes written as numbers are still predicted if only one amount is there to be x.
    if target and (not holds_classes(target[0]) or len(amounts) + len(taken) < 2):
        return target[0]
    return likeliest_target(amounts or inputs) if inputs else None
