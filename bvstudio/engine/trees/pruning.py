"""Pruning a grown tree: by validation rows, from the root or from the leaves, and by cost."""

from dataclasses import dataclass
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints, Tick, no_tick
from bvstudio.engine.trees.predicting import descend, error_by_split, losses
from bvstudio.engine.trees.splits import Examples
from bvstudio.engine.trees.tree import Tree

# Values that differ by less than this share differ only by rounding.
_ROUNDING = 1e-10


def kept_nodes(tree: Tree, splitting: Bools) -> Bools:
    """The nodes that remain when only these may split."""
    kept = np.ones(len(splitting), bool)
    for level in tree.levels[1:]:
        kept[level] = (kept & splitting)[tree.parents[level]]
    return kept


class Decision(NamedTuple):
    """Whether to change one node: to split it, or to make it a leaf.

    `rows` are the validation rows that reach it, with their losses before and after the change.
    `total` is the loss of all the validation rows before it.
    """

    node: int
    rows: Ints
    before: Floats
    after: Floats
    total: float
    taken: bool

    @property
    def total_after(self) -> float:
        return max(self.total + float(self.after.sum() - self.before.sum()), 0.0)


class _Validation:
    """The validation rows' estimates, as the tree changes a node at a time."""

    def __init__(self, tree: Tree, data: Examples) -> None:
        self.tree, self.data, everyone = tree, data, np.arange(len(data.y))
        visits = (here for here, _ in descend(tree, data.x, everyone, 0 * everyone))
        rows, nodes, weights = map(np.concatenate, zip(*visits, strict=True))
        order = np.lexsort((rows, nodes))
        self.rows, nodes = rows[order], nodes[order]
        edges = nodes.searchsorted(np.arange(len(tree.depths) + 1)).tolist()
        self.at = [slice(*edges[node : node + 2]) for node in range(len(tree.depths))]
        self.nodes, self.weights = nodes, weights[order]
        self.estimates = np.tile(tree.estimates[0], (len(everyone), 1))
        self.total = float(losses(self.estimates, data.y, data.classes).sum())

    def moves(self, node: int, below: dict[int, Floats]) -> Floats:
        """How a node's split moves the estimates of its rows. `below` has its children's moves."""
        tree, rows = self.tree, self.rows[self.at[node]]
        moves = np.zeros((len(rows), self.estimates.shape[1]))
        for child in tree.forks[node].children:
            at, step = self.at[child], tree.estimates[child] - tree.estimates[node]
            moves[rows.searchsorted(self.rows[at])] += self.weights[at, None] * step + below.pop(
                child, 0.0
            )
        return moves

    def decide(self, node: int, moves: Floats) -> Decision:
        rows, data = self.rows[self.at[node]], self.data
        now = self.estimates[rows]
        before, after = (losses(own, data.y[rows], data.classes) for own in (now, now + moves))
        taken = bool(after.sum() < before.sum() * (1 - _ROUNDING))
        decision = Decision(node, rows, before, after, self.total, taken)
        if taken:
            self.estimates[rows] += moves
            self.total = decision.total_after
        return decision


def pre_prune(tree: Tree, data: Examples, tick: Tick = no_tick) -> list[Decision]:
    """Level by level from the root, make each of the full tree's splits only for a strict gain."""
    state, reached, decisions = _Validation(tree, data), {0}, []
    for node in tree.split_order:
        if node in reached:
            tick(node / len(tree.depths))
            decisions.append(state.decide(node, state.moves(node, {})))
            if decisions[-1].taken:
                reached.update(tree.forks[node].children)
    return decisions


def post_prune(tree: Tree, data: Examples, tick: Tick = no_tick) -> list[Decision]:
    """From the deepest level up, and left to right, make a node a leaf only for a strict gain."""
    state, decisions = _Validation(tree, data), list[Decision]()
    steps = (tree.estimates - tree.estimates[tree.parents]).T
    for column, own in zip(state.estimates.T, steps, strict=True):
        column += np.bincount(state.rows, own[state.nodes] * state.weights, len(column))
    state.total = float(losses(state.estimates, data.y, data.classes).sum())
    below: dict[int, Floats] = {}
    for node in sorted(tree.split_order, key=lambda node: -tree.depths[node]):
        tick(len(decisions) / len(tree.split_order))
        moves = state.moves(node, below)
        decisions.append(state.decide(node, -moves))
        if not decisions[-1].taken:
            below[node] = moves
    return decisions


def collapse_alphas(tree: Tree, tick: Tick = no_tick) -> Floats:
    """For each node, the least α at which it does not split in the cheapest tree. 0 for a leaf.

    The cost is total impurity + α · leaves. This gives what cutting the weakest link again and
    again does, in one pass from the leaves.
    """
    impurities, alphas = tree.impurities.tolist(), np.zeros(len(tree.depths))
    # For each subtree, a heap of the links that go as one: −α, impurity saved, leaves added.
    links: dict[int, list[tuple[float, float, int]]] = {}
    for node in reversed(tree.split_order):
        tick(1 - node / len(alphas))
        children = tree.forks[node].children
        *others, heap = sorted((links.pop(child, []) for child in children), key=len)
        for other in others:
            for link in other:
                heappush(heap, link)
        saved, added = impurities[node] - sum(impurities[c] for c in children), len(children) - 1
        if saved < _ROUNDING * impurities[node]:
            saved = 0.0
        # A link that would outlast this one goes with it.
        while heap and -heap[0][0] * added > saved:
            _, more, leaves = heappop(heap)
            saved, added = saved + more, added + leaves
        alphas[node] = saved / max(added, 1)
        heappush(heap, (-alphas[node], saved, added))
        links[node] = heap
    for level in tree.levels[1:]:
        alphas[level] = np.minimum(alphas[level], alphas[tree.parents[level]])
    return alphas


@dataclass(frozen=True, eq=False)
class CostPath:
    """The cheapest trees, one for each of `alphas`, which rise from 0.

    A node splits in the trees before its `last_step`. Links that are equally weak go together.
    """

    alphas: Floats
    leaves: Ints
    impurities: Floats
    last_step: Ints

    @property
    def typical_alphas(self) -> Floats:
        """The geometric middle of each tree's range of α, at which it is cross-validated."""
        roots = np.sqrt(self.alphas)
        return np.append(roots[:-1] * roots[1:], np.inf)


def cost_path(tree: Tree, tick: Tick = no_tick) -> CostPath:
    own, asked = collapse_alphas(tree, tick), tree.questions
    alphas = np.unique(own)
    alphas = alphas[np.append(True, np.diff(alphas) > _ROUNDING * alphas[1:])]
    step = alphas.searchsorted(own, side="right") - 1
    below = np.bincount(asked.node_of_branch, tree.impurities[1:], len(own))
    saved = np.where(asked.branches > 0, tree.impurities - below, 0.0)

    def still_there(each: Floats | Ints) -> Floats:
        return np.append(np.bincount(step, each)[:0:-1].cumsum()[::-1], 0.0)

    leaves = 1 + still_there(np.maximum(asked.branches - 1, 0)).astype(np.intp)
    return CostPath(alphas, leaves, np.maximum(tree.impurities[0] - still_there(saved), 0), step)


def errors_by_alpha(tree: Tree, data: Examples, alphas: Floats, tick: Tick = no_tick) -> Floats:
    """The mean loss on `data` of the cheapest tree at each α."""
    own, splits = collapse_alphas(tree, tick), np.array(tree.split_order, np.intp)
    order = splits[np.argsort(-own[splits], kind="stable")]
    errors = error_by_split(tree, data, lambda _: tick(1.0), order)
    return errors[(-own[order]).searchsorted(-alphas * (1 + _ROUNDING))]
