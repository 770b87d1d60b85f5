"""Labelled rows, and the ways to split them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints, Tick, no_tick

# With more values than this, a split gets no branch for the values that its node lacks.
MAX_EMPTY_BRANCHES = 12
NO_BRANCH = -1

Criterion = Literal["gain", "gain_ratio", "gini"]
Relation = Literal["<=", ">", "=", "!="]


@dataclass(frozen=True, eq=False)
class Examples:
    """`x` is (features, rows) and `y` is (rows,). Classes and categories are codes from 0."""

    x: Floats
    y: Ints
    is_number: Bools
    classes: int

    @cached_property
    def numbers(self) -> Ints:
        return np.flatnonzero(self.is_number)

    @cached_property
    def values_seen(self) -> dict[int, Ints]:
        """For each category feature, the values that occur."""
        features = np.flatnonzero(~self.is_number).tolist()
        return {f: np.unique(self.x[f]).astype(np.intp) for f in features}

    @cached_property
    def n_log_n(self) -> Floats:
        """n log n for every possible count, since looking up is faster than a logarithm."""
        n = np.arange(len(self.y) + 1.0)
        table: Floats = n * np.log2(np.maximum(n, 1))
        return table

    def take(self, rows: Ints) -> "Examples":
        return Examples(self.x.take(rows, axis=1), self.y[rows], self.is_number, self.classes)

    def counts(self, rows: Ints) -> Ints:
        return np.bincount(self.y[rows], minlength=self.classes)

    def counts_by(self, rows: Ints, group: Ints, groups: int) -> Ints:
        """(groups, classes): how many of each group's rows are in each class."""
        cells = np.bincount(group * self.classes + self.y[rows], minlength=groups * self.classes)
        return cells.reshape(groups, self.classes)

    def in_order(self, rows: Ints, tick: Tick = no_tick) -> Ints:
        """(number features, rows): the rows sorted by each number feature."""
        order = np.empty((len(self.numbers), len(rows)), dtype=np.intp)
        for i, feature in enumerate(self.numbers):
            tick(i / len(order))
            order[i] = rows[self.x[feature, rows].argsort()]
        return order


@dataclass(frozen=True)
class Method:
    """`binary` sets one category against the rest."""

    criterion: Criterion = "gain"
    binary: bool = False
    min_leaf: int = 1


class Condition(NamedTuple):
    """What is true of the rows in a branch."""

    feature: int
    relation: Relation
    value: float

    def holds(self, x: Floats) -> Bools:
        values = x[self.feature]
        first: Bools = (
            values <= self.value if self.relation in ("<=", ">") else values == self.value
        )
        return first if self.relation in ("<=", "=") else ~first


Path = tuple[Condition, ...]


@dataclass(frozen=True, eq=False)
class Split:
    """A threshold, one value against the rest, or a branch for each of `values`.

    `cut` is the threshold or the one value, and NaN for a multiway split.
    """

    feature: int
    kind: Literal["threshold", "value", "multiway"]
    cut: float
    values: Ints | None = None

    @property
    def branches(self) -> int:
        return 2 if self.values is None else len(self.values)

    def condition(self, branch: int) -> Condition:
        if self.values is not None:
            return Condition(self.feature, "=", float(self.values[branch]))
        if self.kind == "threshold":
            return Condition(self.feature, ">" if branch else "<=", self.cut)
        return Condition(self.feature, "!=" if branch else "=", self.cut)

    def branch_of(self, x: Floats) -> Ints:
        """The branch for each value of the feature. A value equal to a threshold goes left."""
        if self.values is None:
            return (x > self.cut if self.kind == "threshold" else x != self.cut).astype(np.intp)
        place = np.minimum(np.searchsorted(self.values, x), len(self.values) - 1)
        return np.where(self.values[place] == x, place, NO_BRANCH)


def split_at(data: Examples, rows: Ints, feature: int, cut: float) -> Split:
    if data.is_number[feature]:
        return Split(feature, "threshold", cut)
    if not np.isnan(cut):
        return Split(feature, "value", cut)
    values = data.values_seen[feature]
    if len(values) > MAX_EMPTY_BRANCHES:
        values = np.unique(data.x[feature, rows]).astype(np.intp)
    return Split(feature, "multiway", cut, values)


def branch_counts(data: Examples, rows: Ints, split: Split) -> Ints:
    """(branches, classes)."""
    return data.counts_by(rows, split.branch_of(data.x[split.feature, rows]), split.branches)
