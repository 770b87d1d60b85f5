"""Ways to deal rows into folds. Each takes the rows in an `order`, shuffled or not."""

import heapq
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bvstudio.engine.basics import Floats, Ints
from bvstudio.engine.selection.folds import fold_edges


@dataclass(frozen=True, eq=False)
class Folds:
    """Fold k validates the rows order[edges[k]:edges[k + 1]].

    Folds in time have rows before edges[0] that only train, and never train on later rows.
    """

    order: Ints
    edges: Ints

    def __len__(self) -> int:
        return len(self.edges) - 1

    @property
    def in_time(self) -> bool:
        return bool(self.edges[0])

    def validates(self, fold: int) -> Ints:
        return self.order[self.edges[fold] : self.edges[fold + 1]]

    def trains(self, fold: int) -> Ints:
        """In the table's order."""
        return np.flatnonzero(self.of_row < fold if self.in_time else self.of_row != fold)

    @cached_property
    def train_counts(self) -> Ints:
        return self.edges[:-1] if self.in_time else len(self.order) - np.diff(self.edges)

    @cached_property
    def of_row(self) -> Ints:
        """Each row's fold, or −1 if it never validates."""
        folds = np.empty_like(self.order)
        folds[self.order] = np.repeat(np.arange(-1, len(self)), np.diff(self.edges, prepend=0))
        return folds


def plain_folds(order: Ints, count: int) -> Folds:
    return Folds(order, fold_edges(len(order), count))


def stratified_folds(order: Ints, count: int, classes: Ints) -> Folds:
    """The classes are dealt round like cards, so each one's count differs by at most 1 a fold."""
    by_class = order[np.argsort(classes[order], kind="stable")]
    dealt = np.arange(len(order)) % count
    # Within a class, each fold takes a run of rows.
    return _gathered(by_class, dealt[np.lexsort((dealt, classes[by_class]))])


def group_folds(order: Ints, count: int, groups: Floats) -> Folds:
    """Whole groups, the largest first, each to the fold that is smallest so far."""
    _, first, group, sizes = np.unique(
        groups[order], return_index=True, return_inverse=True, return_counts=True
    )
    filled, fold_of_group = [(0, fold) for fold in range(count)], np.empty_like(sizes)
    for index in np.lexsort((first, -sizes)).tolist():
        size, fold = filled[0]
        heapq.heapreplace(filled, (size + int(sizes[index]), fold))
        fold_of_group[index] = fold
    together = np.argsort(first[group], kind="stable")
    return _gathered(order[together], fold_of_group[group[together]])


def time_folds(count: int, times: Floats) -> Folds:
    """The times are cut into K + 1 runs. The first, with any left over, only trains."""
    order = np.argsort(times, kind="stable")
    starts = np.append(np.unique(times[order], return_index=True)[1], len(order))
    step = (len(starts) - 1) // (count + 1)
    return Folds(order, starts[len(starts) - 1 - step * np.arange(count, -1, -1)])


def _gathered(rows: Ints, folds: Ints) -> Folds:
    return Folds(rows[np.argsort(folds, kind="stable")], np.append(0, np.bincount(folds).cumsum()))
