"""Growing a decision tree, and sending rows down it."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bvstudio.engine.basics import Floats, Ints, Tick, no_tick
from bvstudio.engine.information import entropy, gini
from bvstudio.engine.trees.split_search import offers
from bvstudio.engine.trees.splits import NO_BRANCH, Examples, Method, Path, Split, split_at


class Choice(NamedTuple):
    """A split made by hand. With no `cut`, the feature's best is taken."""

    feature: int
    cut: float | None = None


# The choice at each overruled node. None keeps the node a leaf.
Overruled = Mapping[Path, Choice | None]


@dataclass(frozen=True, eq=False)
class Fork:
    """A node's split. Its children are numbered from `first_child`, a branch each."""

    split: Split
    first_child: int
    tied: bool
    by_hand: bool

    @property
    def children(self) -> range:
        return range(self.first_child, self.first_child + self.split.branches)


@dataclass(frozen=True, eq=False)
class Tree:
    """Nodes are numbered level by level from the root, 0, so a shallower tree is a prefix.

    `counts` is (nodes, classes). `forks` holds the nodes that split, in that order.
    """

    parents: Ints
    depths: Ints
    counts: Ints
    forks: Mapping[int, Fork]

    @property
    def leaves(self) -> int:
        return len(self.parents) - len(self.forks)

    @property
    def depth(self) -> int:
        return int(self.depths[-1])

    @cached_property
    def split_order(self) -> list[int]:
        return list(self.forks)

    @cached_property
    def leaves_below(self) -> Ints:
        below = np.ones_like(self.parents)
        for node, fork in reversed(list(self.forks.items())):
            below[node] = below[fork.first_child : fork.children.stop].sum()
        return below

    @cached_property
    def answers(self) -> Ints:
        """Each node's commonest class: the earlier in a tie, the parent's if it is empty."""
        commonest: Ints = self.counts.argmax(axis=1)
        return np.where(self.counts.any(axis=1), commonest, commonest[self.parents])

    @cached_property
    def entropies(self) -> Floats:
        return entropy(self.counts)

    @cached_property
    def ginis(self) -> Floats:
        return gini(self.counts)

    def cut_to(self, depth: int) -> "Tree":
        """The tree that growing only to this depth gives."""
        size = int(np.searchsorted(self.depths, depth, side="right"))
        forks = {node: fork for node, fork in self.forks.items() if fork.first_child < size}
        return Tree(self.parents[:size], self.depths[:size], self.counts[:size], forks)

    def size_after(self, splits: int) -> int:
        """How many nodes the tree had after this many of its splits."""
        return self.forks[self.split_order[splits - 1]].children.stop if splits else 1

    def lineage(self, node: int) -> list[int]:
        """The nodes from the root to this one."""
        nodes = [node]
        while nodes[-1]:
            nodes.append(int(self.parents[nodes[-1]]))
        return nodes[::-1]

    def path(self, node: int) -> Path:
        steps = [(self.forks[int(self.parents[n])], n) for n in self.lineage(node)[1:]]
        return tuple(fork.split.condition(n - fork.first_child) for fork, n in steps)

    def follow(self, path: Path) -> int:
        """The last node that the path reaches before it leaves the tree."""
        node = 0
        for condition in path:
            fork = self.forks.get(node)
            if fork is None:
                break
            branch = int(fork.split.branch_of(np.array(condition.value)))
            if condition.relation in (">", "!="):
                branch = 1
            if (
                branch not in range(fork.split.branches)
                or fork.split.condition(branch) != condition
            ):
                break
            node = fork.first_child + branch
        return node

    def depth_first(self) -> Iterator[int]:
        waiting = [0]
        while waiting:
            node = waiting.pop()
            yield node
            if node in self.forks:
                waiting.extend(reversed(self.forks[node].children))

    def reach(self, x: Floats, tick: Tick = no_tick) -> Ints:
        """Where each row of x (features, rows) ends: a leaf, or a node with no branch for it."""
        ends = np.zeros(x.shape[1], dtype=np.intp)
        waiting = [(0, np.arange(len(ends)))] if self.forks else []
        while waiting:
            tick(1.0)
            node, rows = waiting.pop()
            fork = self.forks[node]
            branch = fork.split.branch_of(x[fork.split.feature, rows])
            reached = np.where(branch == NO_BRANCH, node, fork.first_child + branch)
            ends[rows] = reached
            for child in fork.children:
                if child in self.forks and len(below := rows[reached == child]):
                    waiting.append((child, below))
        return ends

    def right_answers(self, ends: Ints, y: Ints) -> Ints:
        """(nodes,): of the rows that pass through each node, how many its answer gets right."""
        passing = np.zeros_like(self.counts)
        np.add.at(passing, (ends, y), 1)
        for depth in range(self.depth, 0, -1):
            level = np.flatnonzero(self.depths == depth)
            np.add.at(passing, self.parents[level], passing[level])
        right: Ints = passing[np.arange(len(passing)), self.answers]
        return right

    def accuracy_by_split(self, ends: Ints, y: Ints) -> Floats:
        """(forks + 1,): the share of rows answered rightly before any split, and after each."""
        if not len(y):
            return np.full(len(self.forks) + 1, np.nan)
        right = self.right_answers(ends, y)
        below = np.bincount(self.parents[1:], right[1:], len(right))
        stopped = np.bincount(ends, self.answers[ends] == y, len(right))
        gained = (below + stopped - right)[self.split_order]
        accuracy: Floats = np.concatenate([right[:1], gained]).cumsum() / len(y)
        return accuracy

    @cached_property
    def boxes(self) -> Floats:
        """(nodes, features 0 and 1, low and high): each node's part of the plane."""
        boxes = np.tile([-np.inf, np.inf], (len(self.parents), 2, 1))
        for node, fork in self.forks.items():
            left, right = fork.children
            boxes[left] = boxes[right] = boxes[node]
            f = fork.split.feature
            low, high = boxes[node, f]
            boxes[left, f, 1] = boxes[right, f, 0] = min(max(fork.split.cut, low), high)
        return boxes


def grow(
    data: Examples,
    method: Method,
    max_depth: int,
    overruled: Overruled | None = None,
    tick: Tick = no_tick,
) -> Tree:
    """Give every mixed node its best split, level by level, down to `max_depth`.

    A split with no gain is still made, or XOR could never be learnt. Rows are sorted once, and
    children inherit the order, so the time is N log N for the sort and N for each level.
    """
    overruled = overruled or {}
    everyone = np.arange(len(data.y))
    parents, depths, counts = [0], [0], [data.counts(everyone)[None]]
    forks: dict[int, Fork] = {}
    waiting: deque[tuple[int, Path, Ints, Ints]] = deque()
    if max_depth and np.count_nonzero(counts[0]) > 1:
        waiting.append((0, (), everyone, data.in_order(everyone, lambda _: tick(0.0))))
    branch_of_row = np.empty_like(everyone)

    while waiting:
        node, path, rows, order = waiting.popleft()
        done = len(path) / max_depth
        chosen = _choose(data, rows, order, method, overruled, path, lambda _: tick(done))  # noqa: B023
        if chosen is None:
            continue
        split, tied, by_hand = chosen
        fork = forks[node] = Fork(split, len(parents), tied, by_hand)
        branch = branch_of_row[rows] = split.branch_of(data.x[split.feature, rows])
        counts.append(data.counts_by(rows, branch, split.branches))
        parents += [node] * split.branches
        depths += [len(path) + 1] * split.branches
        if len(path) + 1 == max_depth:
            continue
        mixed = np.flatnonzero((counts[-1] > 0).sum(axis=1) > 1).tolist()
        sorted_branches = branch_of_row.take(order).ravel()
        for i in mixed:
            tick(done)
            below = rows[branch == i]
            inherited = order.compress(sorted_branches == i).reshape(len(order), len(below))
            waiting.append((fork.first_child + i, (*path, split.condition(i)), below, inherited))
    return Tree(np.array(parents), np.array(depths), np.concatenate(counts), forks)


def _choose(
    data: Examples,
    rows: Ints,
    order: Ints,
    method: Method,
    overruled: Overruled,
    path: Path,
    tick: Tick,
) -> tuple[Split, bool, bool] | None:
    """A node's split, whether it won a tie, and whether it was made by hand."""
    found = offers(data, rows, order, method, tick)
    if path in overruled:
        choice = overruled[path]
        if choice is None:
            return None
        if choice.cut is not None or np.isfinite(found.merits[choice.feature]):
            cut = found.cuts[choice.feature] if choice.cut is None else choice.cut
            return split_at(data, rows, choice.feature, float(cut)), False, True
    if (winner := found.winner()) is None:
        return None
    feature, tied = winner
    return split_at(data, rows, feature, float(found.cuts[feature])), tied, False
