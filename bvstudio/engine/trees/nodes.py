"""The weighted rows of nodes, and what they add up to."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints
from bvstudio.engine.information import entropy, gini, shares
from bvstudio.engine.trees.runs import starts_of
from bvstudio.engine.trees.splits import Criterion, Examples, Path, Weights


@dataclass(frozen=True, eq=False)
class Tally:
    """For each of some nodes or branches: its weight by class, or its mean and Σ(y − mean)².

    For numbers, `counts` has one column. For classes, the other two are 0.
    """

    counts: Weights
    means: Floats
    squares: Floats

    def __getitem__(self, which: Ints | Bools | slice) -> "Tally":
        return Tally(self.counts[which], self.means[which], self.squares[which])

    @property
    def weights(self) -> Weights:
        weights: Weights = self.counts.sum(axis=1)
        return weights

    @property
    def mixed(self) -> Bools:
        if self.counts.shape[1] == 1:
            return self.squares > 0
        mixed: Bools = (self.counts > 0).sum(axis=1) > 1
        return mixed

    def impurities(self, criterion: Criterion) -> Floats:
        """Each node's total: its weight times its entropy or Gini, or its sum of squares."""
        if criterion == "squares":
            return self.squares
        return self.weights * (gini if criterion == "gini" else entropy)(self.counts)

    def estimates(self, criterion: Criterion) -> Floats:
        """(nodes, classes) shares, or (nodes, 1) means."""
        return self.means[:, None] if criterion == "squares" else shares(self.counts)


def tally(data: Examples, rows: Ints, weights: Weights, group: Ints, groups: int) -> Tally:
    y, width, zeros = data.y.take(rows), max(data.classes, 1), np.zeros(groups)
    cell = group * width + y.astype(np.intp, copy=False) if data.classes else group
    totals = np.bincount(cell, weights, groups * width)
    counts = totals.astype(weights.dtype, copy=False).reshape(groups, width)
    if data.classes:
        return Tally(counts, zeros, zeros)
    # Measured from one of the group's own values, equal values leave exactly no squares.
    origin = zeros
    origin[group] = y
    y = y - origin.take(group)
    means = np.bincount(group, weights * y, groups) / np.where(totals > 0, totals, 1)
    squares = np.bincount(group, weights * (y - means.take(group)) ** 2, groups)
    return Tally(counts, origin + means, squares.astype(np.float64, copy=False))


@dataclass(frozen=True, eq=False)
class NodeRows:
    """The rows of some nodes, end to end: the first `sizes[0]` belong to the first node.

    A row that a resample draws twice weighs 2, and one shared among branches weighs less than 1.
    """

    rows: Ints
    weights: Weights
    sizes: Ints

    @classmethod
    def weighted(cls, weights: Weights) -> "NodeRows":
        """From (nodes, rows), with 0 for the rows that a node lacks."""
        held = weights > 0
        return cls(held.nonzero()[1], weights[held], held.sum(axis=1))

    @classmethod
    def equal_runs(cls, nodes: int, rows: int) -> "NodeRows":
        """Each node has the next so many rows."""
        return cls(np.arange(nodes * rows), np.ones(nodes * rows, np.intp), np.full(nodes, rows))

    @cached_property
    def starts(self) -> Ints:
        return starts_of(self.sizes)

    @cached_property
    def node(self) -> Ints:
        return np.arange(len(self.sizes)).repeat(self.sizes)

    def tally(self, data: Examples) -> Tally:
        return tally(data, self.rows, self.weights, self.node, len(self.sizes))

    def only(self, kept: Bools) -> "NodeRows":
        (places,) = kept.repeat(self.sizes).nonzero()
        return NodeRows(self.rows.take(places), self.weights.take(places), self.sizes[kept])


def rows_at(data: Examples, path: Path) -> NodeRows:
    """The one node that a path leads to.

    A row that lacks a feature on the way goes on with the share of the others that do.
    """
    weights: Weights = np.ones(len(data.y), dtype=np.intp)
    for condition in path:
        holds, missing = condition.holds(data.x), np.isnan(data.x[condition.feature])
        if weights[missing].any():
            share = weights[holds].sum() / (weights[~missing].sum() or 1)
            weights = weights * np.where(missing, share, holds)
        else:
            weights = weights * holds
    return NodeRows.weighted(weights[None])
