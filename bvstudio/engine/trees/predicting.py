"""Sending rows down grown trees. x is (features, rows).

A row that lacks a split's feature goes down every branch, in the shares of the training rows, and
its estimate is the weighted mean of those where it ends.
"""

from collections.abc import Iterator

import numpy as np

from bvstudio.engine.basics import BLOCK, Floats, Ints, Tick, blocks, no_tick
from bvstudio.engine.trees.questions import Visits
from bvstudio.engine.trees.runs import running_sums, sorted_with, starts_of
from bvstudio.engine.trees.splits import NO_BRANCH, Examples
from bvstudio.engine.trees.tree import Tree
from bvstudio.engine.votes import winners


def descend(tree: Tree, x: Floats, rows: Ints, roots: Ints) -> Iterator[tuple[Visits, Visits]]:
    """Start each of `rows` at its root. For each depth: the visits there, and those that end there.

    They end at a leaf, or at a node with no branch for them. Their `rows` index those given.
    """
    asked, here = tree.questions, Visits(np.arange(len(rows)), roots, np.ones(len(rows)))
    while len(here.rows):
        stops = asked.branches.take(here.nodes) == 0
        (going,) = (~stops).nonzero()
        below = Visits(*(each.take(going) for each in here))
        branch = asked.branch_of(x, rows.take(below.rows), below.nodes)
        if branch.min(initial=0) < 0:
            stops[going[branch == NO_BRANCH]] = True
            below = asked.sent_down(below, branch, tree.branch_shares)
            branch = below.nodes
        (ending,) = stops.nonzero()
        yield here, Visits(*(each.take(ending) for each in here))
        here = Visits(below.rows, branch + tree.roots, below.weights)


def reach(tree: Tree, x: Floats) -> Visits:
    """Where one or more rows end in one tree. Only one with a missing value ends more than once."""
    rows = np.arange(x.shape[1])
    return _joined([ending for _, ending in descend(tree, x, rows, 0 * rows)])


def estimates_from(tree: Tree, x: Floats, rows: Ints, roots: Ints, tick: Tick = no_tick) -> Floats:
    """(rows, classes) shares or (rows, 1) means, each by the tree of its own root."""
    estimates = np.zeros((len(rows), tree.estimates.shape[1]))
    plain = tree.questions.is_number.all() and not np.isnan(x).any()
    for part in _parts(tree, x, len(rows)):
        tick(part.start / len(rows))
        if plain:
            estimates[part] = tree.estimates.take(_leaves(tree, x, rows[part], roots[part]), axis=0)
            continue
        ends = _joined([ending for _, ending in descend(tree, x, rows[part], roots[part])])
        for column, own in zip(estimates[part].T, tree.estimates.T, strict=True):
            column += np.bincount(ends.rows, own.take(ends.nodes) * ends.weights, len(column))
    return estimates


def _leaves(tree: Tree, x: Floats, rows: Ints, nodes: Ints) -> Ints:
    """The short cut of `descend` for numbers with no gaps. A row waits at its leaf for the rest."""
    asked = tree.questions
    for _ in range(tree.depth):
        forks = asked.branches.take(nodes) > 0
        if not forks.any():
            break
        right = x[asked.features.take(nodes), rows] > asked.cuts.take(nodes)
        nodes = np.where(forks, asked.first_branch.take(nodes) + tree.roots + right, nodes)
    return nodes


def estimates_on_grid(tree: Tree, across: Floats, up: Floats) -> Iterator[Floats]:
    """Each root's estimates (cells, …) on a plane, row by row. Both axes rise.

    Painting each leaf's box is much quicker than sending each cell down the tree.
    """
    (leaves,) = (tree.questions.branches == 0).nonzero()
    boxes, roots = tree.boxes[leaves], tree.root_of[leaves]
    edges = [axis.searchsorted(boxes[:, f], side="right") for f, axis in enumerate((across, up))]
    painted, cells = np.column_stack([leaves, *edges]), np.empty((len(up), len(across)), np.intp)
    by_class = np.ascontiguousarray(tree.estimates.T)
    for root in range(tree.roots):
        for leaf, left, right, bottom, top in painted[roots == root].tolist():
            cells[bottom:top, left:right] = leaf
        yield by_class.take(cells.ravel(), axis=1).T


def estimates(tree: Tree, x: Floats, tick: Tick = no_tick) -> Floats:
    """(roots, rows, classes or 1): every tree's estimates for every row."""
    roots, rows = np.divmod(np.arange(tree.roots * x.shape[1]), max(x.shape[1], 1))
    each = estimates_from(tree, x, rows, roots, tick)
    return each.reshape(tree.roots, x.shape[1], each.shape[1])


def answers(estimates: Floats, classes: int) -> Floats:
    """ŷ: the mean, or the class with the largest share. The earlier class wins a tie."""
    return winners(estimates) if classes else estimates[..., 0]


def losses(estimates: Floats, y: Ints | Floats, classes: int) -> Floats:
    """For each row, 1 if its class is missed, or its squared error."""
    said = answers(estimates, classes)
    return (said != y).astype(np.float64) if classes else (said - y) ** 2


def error_by_split(
    tree: Tree, data: Examples, tick: Tick = no_tick, splits: Ints | None = None
) -> Floats:
    """(forks + 1,): one tree's mean loss before any split, and after each in their order.

    `splits` gives another order, in which each still follows its parent.
    """
    count, size = len(data.y), len(tree.depths)
    if not count:
        return np.full(len(tree.split_order) + 1, np.nan)
    # Going on to a child moves a row's estimate by its weight times this step.
    steps, changes = (tree.estimates - tree.estimates[tree.parents]).T, np.zeros(size)
    for part in _parts(tree, data.x, count):
        tick(part.start / count)
        rows = np.arange(part.start, part.stop)
        seen = _joined([here for here, _ in descend(tree, data.x, rows, 0 * rows)])
        if splits is not None:
            turn = np.zeros(size, np.intp)
            turn[splits] = np.arange(len(splits))
            in_turn = turn[tree.parents[seen.nodes]].argsort(kind="stable")
            seen = Visits(*(each[in_turn] for each in seen))
        own, order = sorted_with(seen.rows, np.arange(len(seen.rows)), len(seen.rows))
        nodes, sizes = seen.nodes[order], np.bincount(own)
        moved, _ = running_sums(steps[:, nodes] * seen.weights[order], starts_of(sizes), sizes)
        loss = losses(tree.estimates[0] + moved.T, data.y[rows[own]], data.classes)
        changes += np.bincount(nodes, np.where(nodes, np.diff(loss, prepend=0), loss), size)
    by_split = np.bincount(tree.parents[1:], changes[1:], size)
    by_split = by_split[tree.split_order if splits is None else splits]
    errors: Floats = np.maximum(np.concatenate([changes[:1], by_split]).cumsum(), 0) / count
    return errors


def _joined(visits: list[Visits]) -> Visits:
    return Visits(*map(np.concatenate, zip(*visits, strict=True)))


def _parts(tree: Tree, x: Floats, rows: int) -> list[slice]:
    """Few enough rows at a time, even if each of them reaches every leaf."""
    if np.isnan(x).any():
        return blocks(rows, tree.leaves // tree.roots, 100 * BLOCK)
    return blocks(rows, 1, BLOCK // 2)
