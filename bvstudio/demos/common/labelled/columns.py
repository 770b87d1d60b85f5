"""Which columns of a table can be the label, and which are worth using as features."""

import re
from collections.abc import Collection
from weakref import WeakKeyDictionary

import numpy as np

from bvstudio.data.table import Column, Table
from bvstudio.notices import UserError
from bvstudio.text import listing, shorten, tr

MAX_CLASSES = 20
ROW_NAMES = re.compile(
    r"(.*[ _.])?id|no\.?|nr|#|index|row|day|example|instance|unnamed.*"
    r"|.*(编号|序号|学号|編號|序號)",
    re.IGNORECASE,
)


# Sorting a long column is slow, and every edit asks again.
_counted: WeakKeyDictionary[Column, tuple[int, int, bool]] = WeakKeyDictionary()


def _distinct(column: Column) -> tuple[int, int, bool]:
    """How many values a column has, how many different ones, and whether all are whole."""
    if column not in _counted:
        values = column.values[~np.isnan(column.values)]
        whole = bool((values == np.floor(values)).all())
        _counted[column] = len(values), len(np.unique(values)), whole
    return _counted[column]


def is_continuous(column: Column) -> bool:
    """Numbers are measurements, not classes, when there are many, or fractions seldom repeat."""
    present, distinct, whole = _distinct(column)
    return column.kind == "number" and (
        distinct > MAX_CLASSES or (not whole and distinct > max(present / 2, 2))
    )


def is_mostly_empty(column: Column) -> bool:
    return _distinct(column)[0] < len(column.values) / 2


def is_identifier(column: Column) -> bool:
    """A name for each row. Numbers count only under a name such as ID: x = 1…8 is a feature."""
    present, distinct, whole = _distinct(column)
    if ROW_NAMES.fullmatch(column.name.strip()) and whole and distinct == present > 2:
        return True
    many = distinct == present > 7 or distinct > max(MAX_CLASSES, present / 2)
    return column.kind == "text" and many


def label_columns(table: Table) -> list[str]:
    return [
        column.name
        for column in table.columns
        if 0 < _distinct(column)[1] <= MAX_CLASSES
        and not is_continuous(column)
        and not is_mostly_empty(column)
    ]


def default_label(table: Table, features: Collection[str]) -> str:
    """The last column that can be a label."""
    names = [name for name in label_columns(table) if name not in features]
    if not names:
        message = tr(
            "{table} has no column that can be a label: a label needs at most {most} classes, "
            "and cannot be continuous.",
            table=shorten(table.name),
            most=MAX_CLASSES,
        )
        raise UserError(message, "label")
    return names[-1]


def check_label(table: Table, label: str, categories: Collection[str]) -> None:
    column = table.column(label, "label")
    distinct = _distinct(column)[1]
    if is_continuous(column) and (label not in categories or distinct > MAX_CLASSES):
        problem = tr(
            "“{name}” is continuous, with {count} different numbers. A label needs classes, "
            "{most} at most.",
            name=shorten(label),
            count=distinct,
            most=MAX_CLASSES,
        )
    elif distinct > MAX_CLASSES:
        problem = tr(
            "“{name}” has {count} classes, and a label can have {most} at most.",
            name=shorten(label),
            count=distinct,
            most=MAX_CLASSES,
        )
    else:
        return
    # Text with few classes makes the best label.
    better = sorted(
        (table.column(name) for name in label_columns(table)),
        key=lambda c: (_distinct(c)[1] < 2, c.kind != "text", _distinct(c)[1]),
    )
    if not better:
        raise UserError(tr("{problem} No column of this table suits.", problem=problem), "label")
    names = listing((shorten(column.name) for column in better), 5)
    raise UserError(tr("{problem} Better labels: {names}.", problem=problem, names=names), "label")


def default_features(table: Table, label: str) -> tuple[str, ...]:
    """All other columns but row identifiers and mostly empty ones, unless nothing else is left."""
    others = [column for column in table.columns if column.name != label]
    filled = [column for column in others if not is_mostly_empty(column)] or others
    return tuple(c.name for c in [c for c in filled if not is_identifier(c)] or filled)
