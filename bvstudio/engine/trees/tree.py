"""A grown tree, or several that were grown together."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints
from bvstudio.engine.information import entropy, first_best, gini
from bvstudio.engine.trees.nodes import Tally
from bvstudio.engine.trees.questions import Questions
from bvstudio.engine.trees.splits import Criterion, Path, Split, Weights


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

    Trees that were grown together share the numbering, with their roots first. `one` takes one out.
    """

    criterion: Criterion
    depths: Ints
    tally: Tally
    questions: Questions
    # Whether each node's split won a tie, and whether it was made by hand.
    tied: Bools
    by_hand: Bools
    # The next feature that would split each node just as well, or −1.
    rivals: Ints

    @property
    def roots(self) -> int:
        return len(self.depths) - len(self.questions.values)

    @property
    def counts(self) -> Weights:
        return self.tally.counts

    @property
    def for_numbers(self) -> bool:
        return self.criterion == "squares"

    @cached_property
    def leaves(self) -> int:
        return int(np.count_nonzero(self.questions.branches == 0))

    @property
    def depth(self) -> int:
        return int(self.depths[-1])

    @cached_property
    def parents(self) -> Ints:
        """A root is its own parent."""
        return np.concatenate([np.arange(self.roots), self.questions.node_of_branch])

    @cached_property
    def levels(self) -> list[slice]:
        edges = self.depths.searchsorted(np.arange(self.depth + 2)).tolist()
        return [slice(edges[depth], edges[depth + 1]) for depth in range(self.depth + 1)]

    @cached_property
    def root_of(self) -> Ints:
        roots: Ints = np.arange(len(self.depths))
        for level in self.levels[1:]:
            roots[level] = roots[self.parents[level]]
        return roots

    @cached_property
    def split_order(self) -> list[int]:
        order: list[int] = np.flatnonzero(self.questions.branches).tolist()
        return order

    @cached_property
    def forks(self) -> dict[int, Fork]:
        """The nodes that split, in their order."""
        firsts = (self.questions.first_branch + self.roots).tolist()
        tied, by_hand = self.tied.tolist(), self.by_hand.tolist()
        return {
            n: Fork(self.questions.split(n), firsts[n], tied[n], by_hand[n])
            for n in self.split_order
        }

    @cached_property
    def leaves_below(self) -> Ints:
        below: Ints = (self.questions.branches == 0).astype(np.intp)
        for level in self.levels[:0:-1]:
            np.add.at(below, self.parents[level], below[level].copy())
        return below

    @cached_property
    def estimates(self) -> Floats:
        """(nodes, classes) shares, or (nodes, 1) means. An empty node has its parent's."""
        own = self.tally.estimates(self.criterion)
        return np.where(self.counts.any(axis=1, keepdims=True), own, own[self.parents])

    @cached_property
    def answers(self) -> Ints:
        """Each node's commonest class: the earlier in a tie, the parent's if it is empty."""
        return first_best(self.estimates)[0]

    @cached_property
    def branch_shares(self) -> Floats:
        """Each branch's share of its node's training rows."""
        weights = self.tally.weights
        shares: Floats = weights[self.roots :] / weights[self.questions.node_of_branch]
        return shares

    @cached_property
    def entropies(self) -> Floats:
        return entropy(self.counts)

    @cached_property
    def ginis(self) -> Floats:
        return gini(self.counts)

    @cached_property
    def impurities(self) -> Floats:
        """Each node's total, by the tree's criterion."""
        return self.tally.impurities(self.criterion)

    @property
    def falls(self) -> Floats:
        """(roots, features): how far each feature's splits lower each tree's total impurity."""
        asked, count = self.questions, len(self.questions.is_number)
        after = np.bincount(asked.node_of_branch, self.impurities[self.roots :], len(self.depths))
        splits = asked.branches > 0
        cells = (self.root_of * count + asked.features)[splits]
        falls = np.bincount(cells, (self.impurities - after)[splits], self.roots * count)
        clipped: Floats = np.maximum(falls, 0.0).reshape(self.roots, count)
        return clipped

    def keeping(self, kept: Bools) -> "Tree":
        """Only these nodes. With each must be kept its parent and its siblings."""
        asked, children = self.questions, kept[self.roots :]
        branches = np.bincount(asked.node_of_branch[children], minlength=len(kept))[kept]
        features = np.where(branches > 0, asked.features[kept], -1)
        return Tree(
            self.criterion,
            self.depths[kept],
            self.tally[kept],
            Questions(
                asked.is_number, features, asked.cuts[kept], branches, asked.values[children]
            ),
            self.tied[kept],
            self.by_hand[kept],
            self.rivals[kept],
        )

    def cut_to(self, depth: int) -> "Tree":
        """The tree that growing only to this depth gives."""
        return self if depth >= self.depth else self.keeping(self.depths <= depth)

    def one(self, root: int) -> "Tree":
        return self.keeping(self.root_of == root)

    def answer_ties(self, node: int) -> bool:
        """Whether another class has as many of the node's rows as its answer."""
        return bool(self.counts[node].any() and first_best(self.estimates[node])[1] > 1)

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

    @cached_property
    def boxes(self) -> Floats:
        """(nodes, features 0 and 1, low and high): each node's part of the line or the plane."""
        boxes = np.tile([-np.inf, np.inf], (len(self.parents), 2, 1))
        for level in self.levels[1:]:
            forks = self.parents[level][::2]
            f, own = self.questions.features[forks], np.arange(len(forks))
            left, right = boxes[level][::2], boxes[level][1::2]
            left[:] = right[:] = boxes[forks]
            cuts = self.questions.cuts[forks].clip(*boxes[forks, f].T)
            left[own, f, 1] = right[own, f, 0] = cuts
        return boxes
