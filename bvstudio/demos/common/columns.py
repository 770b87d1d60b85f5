"""The columns that a demo takes when none are named. All follow from the table's roles.

A regression calls `default_xy`. A classifier calls `default_label`, and `default_features` or
one of its narrower kin.
"""

import re
from collections.abc import Collection, Sequence

import numpy as np

from bvstudio.data.roles import (
    MAX_CLASSES,
    columns_in,
    counts,
    holds_amounts,
    holds_classes,
    is_continuous,
    is_named,
    number_target,
    why_ignored,
)
from bvstudio.data.table import Column, Table
from bvstudio.demos.core.scene_values import Changes
from bvstudio.engine.basics import Bools, Floats
from bvstudio.notices import UserError
from bvstudio.text import exact, listing, shorten, tr

# This many evenly spaced rows tell well enough which input is most related to the target.
_ROWS_COMPARED = 1000
# Default features must leave this share of the rows without a gap.
_ROWS_KEPT = 2 / 3


def default_xy(table: Table, given: Changes) -> dict[str, str]:
    """`x` and `y`, as given or else chosen, apart from any given `features`."""
    x, y = given.get("x", ""), given.get("y", "")
    taken = [name for name in (x, y, *given.get("features", ())) if name]
    numbers = [c for c in table.columns if c.kind == "number" and c.name not in taken]
    if table.builtin:
        # Our own tables begin with their x and y, unless a column is named y.
        y = y or next((column.name for column in numbers if column.name == "y"), "")
        free = (column.name for column in numbers if column.name != y)
        x, y = x or next(free, ""), y or next(free, "")
    elif not y and (target := number_target(table, taken) or next(reversed(numbers), None)):
        y = target.name
    if y and not x:
        x = _default_x(table, table.column(y, "y"), [y, *taken])
    if not x or not y:
        message = tr(
            "This demo needs two columns of numbers, and {table} has {count}.",
            table=shorten(table.name),
            count=len(table.names("number")),
        )
        raise UserError(message)
    return {"x": x, "y": y}


def _default_x(table: Table, y: Column, taken: Collection[str]) -> str:
    """The input named x, or else the most related. Another column serves if there is no input."""
    # y2 goes with x2.
    partner = re.sub(r"^y(?=\d+$)|.+", "x", y.name.casefold(), count=1)
    for columns in (columns_in(table, "input"), columns_in(table, "target"), table.columns):
        free = [c for c in columns if c.kind != "text" and c.name not in taken]
        named = [column for column in free if is_named(column, "x", partner)]
        # A curve through two or three values of x shows nothing.
        varied = [column for column in free if counts(column).distinct > 3]
        if free:
            return most_related(named or varied or free, y)[0].name
    return ""


def most_related(columns: Sequence[Column], target: Column) -> list[Column]:
    """By the size of the rank correlation with the target, and then of the linear one."""
    rows = _compared_rows(len(target.values))
    y = target.values[rows]

    def relation(column: Column) -> tuple[float, float]:
        x = column.values[rows]
        both = np.isfinite(x) & np.isfinite(y)
        ranked = _correlation(_centred_ranks(x[both]), _centred_ranks(y[both]))
        return ranked, _correlation(x[both], y[both]) if ranked else 0.0

    return sorted(columns, key=relation, reverse=True)


def _correlation(x: Floats, y: Floats) -> float:
    """Its size, rounded so that a tie is one."""
    if not (x.any() and y.any()):
        return 0.0
    # Scaled first, since squares may overflow.
    u, v = (w - w.mean() for w in (x / np.abs(x).max(), y / np.abs(y).max()))
    scale = np.sqrt((u @ u) * (v @ v))
    return round(float(abs(u @ v) / scale), 12) if scale else 0.0


def _compared_rows(count: int) -> slice:
    return slice(None, None, -(-count // _ROWS_COMPARED))


def _centred_ranks(values: Floats) -> Floats:
    _, which, ties = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray(np.cumsum(ties) - (ties + len(values)) / 2, dtype=np.float64)[which]


def can_be_label(column: Column) -> bool:
    few = 0 < counts(column).distinct <= MAX_CLASSES
    return few and not is_continuous(column) and why_ignored(column) != "empty"


def target_of_amounts(table: Table, features: Collection[str]) -> str:
    """The target of the user's own table, if it holds amounts and is still free."""
    targets = () if table.builtin else columns_in(table, "target")
    return next((c.name for c in targets if holds_amounts(c) and c.name not in features), "")


def is_table_of_classes(table: Table) -> bool:
    """Whether a regression would have to predict something other than the target."""
    target = next(iter(columns_in(table, "target")), None)
    return target is not None and holds_classes(target) and number_target(table) is not target


def is_halved(label: Column, categories: Collection[str]) -> bool:
    """Whether a classifier cuts this label at its median, to make two classes of it."""
    named = label.name in categories and counts(label).distinct <= MAX_CLASSES
    return holds_amounts(label) and not named


def default_label(table: Table, features: Collection[str]) -> str:
    """The target, or on a table of amounts the last input that holds classes."""
    target, inputs = (
        [c for c in columns_in(table, role) if c.name not in features and can_be_label(c)]
        for role in ("target", "input")
    )

    def repeats(column: Column) -> bool:
        present, distinct, _ = counts(column)
        return column.kind == "number" and distinct <= max(present / 3, 2)

    # An input that is nearly all one class leaves nothing to split.
    inputs = [column for column in inputs if not _lopsided(column)] or inputs
    choices = (
        [column for column in target if column.kind != "date" and not holds_amounts(column)]
        or [column for column in inputs if holds_classes(column)]
        or [column for column in inputs if repeats(column)]
        # A set may be all of one class, and naming the features may leave one column over.
        or [
            column
            for column in table.columns
            if column.name not in features and can_be_label(column)
            if features or (column.kind == "text" and why_ignored(column) == "constant")
        ]
    )
    if not choices:
        message = tr(
            "{table} has no column that can be a label: a label needs at most {most} classes, "
            "and cannot be continuous.",
            table=shorten(table.name),
            most=MAX_CLASSES,
        )
        raise UserError(message, "label")
    return choices[-1].name


def _lopsided(column: Column) -> bool:
    sizes = np.unique(column.values[~np.isnan(column.values)], return_counts=True)[1]
    return bool(sizes.max() > 0.9 * sizes.sum())


def default_features(table: Table, label: str) -> tuple[str, ...]:
    """All columns but the label and the ignored ones, unless nothing else is left."""
    used = [c.name for c in columns_in(table, "input", "target") if c.name != label]
    return tuple(used or [name for name in table.names() if name != label])


def filled_features(table: Table, label: str) -> tuple[str, ...]:
    """For a model that needs whole rows: without the features that would cost most of them."""
    names = default_features(table, label)
    whole = ~np.isnan(table.column(label).values)
    least, kept = whole.sum() * _ROWS_KEPT, set[str]()
    for column in sorted(map(table.column, names), key=lambda column: column.missing):
        left = whole & ~np.isnan(column.values)
        if left.sum() >= least or not kept:
            whole = left
            kept.add(column.name)
    return tuple(name for name in names if name in kept)


def plane_features(table: Table, label: str) -> tuple[str, ...]:
    """The two that part the classes most, amounts first, so that a plot shows the whole model."""
    names = filled_features(table, label)
    if table.builtin or len(names) <= 2:
        return names
    column, rows = table.column(label), _compared_rows(table.rows)
    y = (halves(column) if holds_amounts(column) else column).values[rows]

    def rank(feature: Column) -> tuple[bool, float]:
        x = feature.values[rows]
        both = ~np.isnan(x) & ~np.isnan(y)
        if feature.kind == "text":
            each = [_share_between(y[both] == k, x[both]) for k in np.unique(y)[:MAX_CLASSES]]
            return False, sum(each) / max(len(each), 1)
        return counts(feature).distinct > 3, _share_between(_centred_ranks(x[both]), y[both])

    best = [c.name for c in sorted(map(table.column, names), key=rank, reverse=True)[:2]]
    return tuple(name for name in names if name in best)


def _share_between(values: Floats | Bools, groups: Floats) -> float:
    """The share of the values' variance that lies between the groups, less what chance gives."""
    _, which, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    if len(values) <= len(sizes) or not values.std():
        return 0.0
    sums = np.bincount(which, (values - values.mean()) / values.std())
    within = 1 - (sums**2 / sizes).sum() / len(values)
    return round(float(1 - within * (len(values) - 1) / (len(values) - len(sizes))), 12)


def halves(column: Column) -> Column:
    """Two classes: below the median, and from it up. Neither is empty."""
    values = np.sort(column.values[~np.isnan(column.values)])
    median = values[max(len(values) // 2, int(values.searchsorted(values[0], "right")))]
    below = values[values < median][-1]
    # The fewest digits that leave every row on its side.
    digits = next(d for d in range(3, 18) if below < float(f"{median:.{d}g}") <= median)
    cut = float(f"{median:.{digits}g}")
    codes = np.where(np.isnan(column.values), np.nan, column.values >= cut)
    # A legend has no room for a long name twice.
    name = column.name if len(column.name) <= 10 else "y"
    levels = tuple(f"{name} {sign} {exact(cut, max(digits, 6))}" for sign in "<≥")
    return Column(column.name, "text", codes, levels)


def check_label(table: Table, label: str, categories: Collection[str]) -> None:
    column = table.column(label, "label")
    distinct = counts(column).distinct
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
        filter(can_be_label, table.columns),
        key=lambda c: (counts(c).distinct < 2, c.kind != "text", counts(c).distinct),
    )
    if not better:
        raise UserError(tr("{problem} No column of this table suits.", problem=problem), "label")
    names = listing((shorten(column.name) for column in better), 5)
    raise UserError(tr("{problem} Better labels: {names}.", problem=problem, names=names), "label")
