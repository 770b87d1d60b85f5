"""Labelled rows, and the ways to split them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bvstudio.engine.basics import Bools, Floats, Ints

# With more values than this, a split gets no branch for the values that its node lacks.
MAX_EMPTY_BRANCHES = 12
# In place of a branch: the split has none for this value, or the value is missing.
NO_BRANCH, EVERY_BRANCH = -1, -2

Criterion = Literal["gain", "gain_ratio", "gini", "squares"]
Relation = Literal["<=", ">", "=", "!="]
# Whole numbers, until a row is shared among branches.
Weights = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Examples:
    """`x` is (features, rows), with NaN where a value is missing, and `y` is (rows,).

    Classes and categories are codes from 0. With no `classes`, y holds numbers.
    """

    x: Floats
    y: Ints | Floats
    is_number: Bools
    classes: int

    @cached_property
    def has_gaps(self) -> bool:
        return bool(np.isnan(self.x).any())

    @cached_property
    def values_seen(self) -> dict[int, Ints]:
        """For each category feature, the values that occur."""
        features = np.flatnonzero(~self.is_number).tolist()
        return {f: np.unique(self.x[f, self.x[f] >= 0]).astype(np.intp) for f in features}

    @cached_property
    def ranks(self) -> Ints:
        """x as whole numbers in the same order, which sort faster. A missing value is len(y)."""
        ranks = np.zeros(self.x.shape, dtype=np.intp)
        for values, own in zip(self.x, ranks, strict=True):
            order = values.argsort()
            rising = values.take(order)
            own[order[1:]] = (rising[1:] != rising[:-1]).cumsum()
        ranks[np.isnan(self.x)] = len(self.y)
        return ranks

    def take(self, rows: Ints) -> "Examples":
        return Examples(self.x.take(rows, axis=1), self.y[rows], self.is_number, self.classes)

    def relabelled(self, y: Floats) -> "Examples":
        """The same rows with other numbers to predict. They need not be ranked again."""
        other = replace(self, y=y)
        vars(other).update(ranks=self.ranks, has_gaps=self.has_gaps)
        return other


@dataclass(frozen=True)
class Method:
    """`binary` sets one category against the rest. Numbers need the criterion `squares`."""

    criterion: Criterion = "gain"
    binary: bool = False
    min_leaf: int = 1

    @property
    def cuts_by(self) -> Criterion:
        """What picks the cut within a feature. For the gain ratio it is the gain, as in C4.5."""
        return "gain" if self.criterion == "gain_ratio" else self.criterion


class Condition(NamedTuple):
    """What is true of the rows in a branch."""

    feature: int
    relation: Relation
    value: float

    def holds(self, x: Floats) -> Bools:
        """It does not hold where the value is missing."""
        values = x[self.feature]
        first = values <= self.value if self.relation in ("<=", ">") else values == self.value
        holds: Bools = first if self.relation in ("<=", "=") else ~first & ~np.isnan(values)
        return holds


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
            branch = (x > self.cut if self.kind == "threshold" else x != self.cut).astype(np.intp)
        else:
            place = np.minimum(np.searchsorted(self.values, x), len(self.values) - 1)
            branch = np.where(self.values[place] == x, place, NO_BRANCH)
        return np.where(np.isnan(x), EVERY_BRANCH, branch)


def split_at(data: Examples, rows: Ints, feature: int, cut: float) -> Split:
    if data.is_number[feature]:
        return Split(feature, "threshold", cut)
    if not np.isnan(cut):
        return Split(feature, "value", cut)
    values = data.values_seen[feature]
    if len(values) > MAX_EMPTY_BRANCHES:
        own = data.x[feature, rows]
        values = np.unique(own[own >= 0]).astype(np.intp)
    return Split(feature, "multiway", cut, values)
