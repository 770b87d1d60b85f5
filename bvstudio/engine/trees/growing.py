"""The tree grower. It grows many trees together, a level at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bvstudio.engine.basics import Bools, Floats, Ints, Tick, no_tick, part_of
from bvstudio.engine.information import TIE, first_best
from bvstudio.engine.trees.nodes import NodeRows, Tally
from bvstudio.engine.trees.questions import SPAN, Questions, Visits
from bvstudio.engine.trees.runs import sorted_with
from bvstudio.engine.trees.split_search import Offers, Search
from bvstudio.engine.trees.splits import (
    EVERY_BRANCH,
    MAX_EMPTY_BRANCHES,
    Examples,
    Method,
    Path,
)
from bvstudio.engine.trees.tree import Tree

# Sharing rows among branches copies them. A level may hold this many a row, and this many more.
MAX_COPIES_A_ROW, MAX_FURTHER_COPIES = 10, 500_000

Seeds = NDArray[np.uint64]


class TooManyCopiesError(Exception):
    """The trees can be grown only to `depth`."""

    def __init__(self, depth: int) -> None:
        super().__init__(depth)
        self.depth = depth


class HandSplit(NamedTuple):
    """A split made by hand. With no `cut`, the feature's best is taken."""

    feature: int
    cut: float | None = None


# The choice at each overruled node. None keeps the node a leaf.
Overruled = Mapping[Path, HandSplit | None]


class FeatureDraw(NamedTuple):
    """Each split tries only so many `features`, drawn by a seed that its tree hands down."""

    features: int
    seeds: Seeds


@dataclass(frozen=True, eq=False)
class _Picks:
    """The split of each node of a level. A leaf has the feature −1."""

    features: Ints
    cuts: Floats
    tied: Bools
    by_hand: Bools
    rivals: Ints


def grow(
    data: Examples,
    method: Method,
    max_depth: int,
    overruled: Overruled | None = None,
    tick: Tick = no_tick,
    *,
    roots: NodeRows | None = None,
    draw: FeatureDraw | None = None,
) -> Tree:
    """Give every mixed node its best split, down to `max_depth`: one tree, or one for each root.

    A split with no gain is still made, or XOR could never be learnt. A node that weighs no more
    than one row is a leaf. Each tree is the same as if it had been grown alone.
    """
    nodes = roots = roots or NodeRows.equal_runs(1, len(data.y))
    trees, seeds = np.arange(len(roots.sizes)), draw.seeds if draw else None
    # The paths of this level's nodes that are overruled, or on the way to one that is.
    ways = {path[:depth] for path in overruled or () for depth in range(len(path) + 1)}
    paths: dict[int, Path] = dict.fromkeys(trees.tolist(), ()) if ways else {}
    levels: list[tuple[Tally, _Picks, Questions]] = []
    for depth in range(max_depth + 1):
        tally, count = nodes.tally(data), len(nodes.sizes)
        (features, rivals), (tied, by_hand) = np.full((2, count), -1), np.zeros((2, count), bool)
        picks = _Picks(features, np.zeros(count), tied, by_hand, rivals)
        if depth < max_depth and (ready := tally.mixed & (tally.weights > 1 + 1e-9)).any():
            share = part_of(tick, depth / max_depth, (depth + 1) / max_depth)
            search = Search(data, nodes.only(ready), tally[ready], method)
            found = _pick(picks, search, ready.nonzero()[0], draw, seeds, share)
            for node, path in paths.items():
                if overruled and ready[node] and path in overruled:
                    _overrule(picks, node, overruled[path], search, found, int(ready[:node].sum()))
            (splitting,) = (picks.features >= 0).take(nodes.node).nonzero()
            visits = Visits(*(a.take(splitting) for a in (nodes.rows, nodes.node, nodes.weights)))
        else:
            visits = Visits(trees[:0], trees[:0], trees[:0])
        questions = _questions(data, picks, visits, roots, trees)
        levels.append((tally, picks, questions))
        if not len(visits.rows):
            break
        nodes = _children(data, questions, visits, depth, len(roots.rows))
        parents = questions.node_of_branch
        trees = trees[parents]
        if seeds is not None:
            seeds = _scrambled(seeds[parents], -1 - questions.values)
        paths = _paths_below(paths, questions, ways)
    return _joined(levels, data, method)


def _pick(
    picks: _Picks,
    search: Search,
    nodes: Ints,
    draw: FeatureDraw | None,
    seeds: Seeds | None,
    tick: Tick,
) -> Offers:
    """Fill in the best splits of `nodes`. A tie goes to the earlier feature, or the first drawn."""
    order = np.arange(len(search.data.x))[None].repeat(len(nodes), axis=0)
    if seeds is not None:
        order = _scrambled(seeds[nodes, None], order).argsort(axis=1)
    tried = order[:, : draw.features] if draw else order
    found = search.offers(tried, tick)
    if not tried.size:
        return found
    best, level = first_best(found.merits)
    can = found.merits.max(axis=1) > -np.inf
    (own,) = can.nonzero()
    at, best = nodes[own], best[own]
    picks.features[at], picks.cuts[at] = tried[own, best], found.cuts(own, best)
    picks.tied[at] = (level[own] > 1) | found.tied[own, best]
    if seeds is None and len(ties := own[level[own] > 1]):
        picks.rivals[nodes[ties]] = _rivals(found.merits[ties], picks.features[nodes[ties]])
    if tried.size < order.size and not can.all():
        # Where no feature drawn can split, all of them are tried.
        stuck = search.nodes.only(~can)
        again = Search(search.data, stuck, stuck.tally(search.data), search.method)
        _pick(picks, again, nodes[~can], None, seeds, part_of(tick, 1, 1))
    return found


def _rivals(merits: Floats, features: Ints) -> Ints:
    """For each node, the next feature that ties for best, going round; −1 unless its own does."""
    best, count = merits >= merits.max(axis=1, keepdims=True) - TIE, merits.shape[1]
    steps = np.where(best, (np.arange(count) - features[:, None] - 1) % count, count)
    return np.where(best[np.arange(len(best)), features], steps.argmin(axis=1), -1)


def _overrule(
    picks: _Picks, node: int, choice: HandSplit | None, search: Search, found: Offers, own: int
) -> None:
    """`own` is the node's number in the search. A choice that cannot be made there is ignored."""
    if choice is None:
        picks.features[node], picks.tied[node] = -1, False
        return
    feature, cut = choice
    if cut is None and np.isfinite(found.merits[own, feature]):
        cut = float(found.cuts(own, feature))
    rows = search.nodes.rows[search.nodes.node == own]
    if cut is not None and not np.isnan(search.data.x[feature, rows]).all():
        picks.features[node], picks.cuts[node] = feature, cut
        picks.tied[node], picks.by_hand[node] = False, True
        if picks.rivals[node] >= 0:
            (rival,) = _rivals(found.merits[[own]], np.array([feature]))
            picks.rivals[node] = rival if choice.cut is None else -1


def _questions(
    data: Examples, picks: _Picks, visits: Visits, roots: NodeRows, trees: Ints
) -> Questions:
    """A multiway split has a branch for each value that its tree has seen, if those are few."""
    multiway = np.isnan(picks.cuts) & (picks.features >= 0)
    (halved,) = ((picks.features >= 0) & ~multiway).nonzero()
    keys = (halved[:, None] * SPAN + (0, 1)).ravel()
    if multiway.any():
        rows, nodes, _ = (each[multiway[visits.nodes]] for each in visits)
        values = data.x[picks.features[nodes], rows]
        found = [keys, nodes[values >= 0] * SPAN + values[values >= 0].astype(np.intp)]
        for feature in np.unique(picks.features[multiway]).tolist():
            if len(seen := data.values_seen[feature]) <= MAX_EMPTY_BRANCHES:
                has = np.logical_or.reduceat(
                    data.x[feature, roots.rows, None] == seen, roots.starts
                )
                (asking,) = (multiway & (picks.features == feature)).nonzero()
                found.append((asking[:, None] * SPAN + seen)[has[trees[asking]]])
        keys = np.unique(np.concatenate(found))
    branches = np.bincount(keys // SPAN, minlength=len(multiway))
    return Questions(data.is_number, picks.features, picks.cuts, branches, keys & (SPAN - 1))


def _children(
    data: Examples, questions: Questions, visits: Visits, depth: int, first_rows: int
) -> NodeRows:
    """A row that lacks the feature goes down every branch, in the shares of the others."""
    rows, weights, count = visits.rows, visits.weights, len(questions.values)
    branch = questions.branch_of(data.x, rows, visits.nodes)
    if data.has_gaps and (missing := branch == EVERY_BRANCH).any():
        copies = np.where(missing, questions.branches[visits.nodes], 1).sum()
        if copies > MAX_COPIES_A_ROW * first_rows + MAX_FURTHER_COPIES:
            raise TooManyCopiesError(depth)
        known, parents = (
            np.bincount(branch[~missing], weights[~missing], count),
            questions.node_of_branch,
        )
        shares = known / np.bincount(parents, known)[parents]
        rows, branch, weights = questions.sent_down(visits, branch, shares)
    _, order = sorted_with(branch, np.arange(len(branch)), len(branch))
    return NodeRows(rows.take(order), weights.take(order), np.bincount(branch, minlength=count))


def _paths_below(paths: dict[int, Path], questions: Questions, ways: set[Path]) -> dict[int, Path]:
    below: dict[int, Path] = {}
    for node, path in paths.items():
        if questions.branches[node]:
            split, first = questions.split(node), int(questions.first_branch[node])
            below |= {first + i: (*path, split.condition(i)) for i in range(split.branches)}
    return {node: path for node, path in below.items() if path in ways}


def _scrambled(seeds: Seeds, steps: Ints) -> Seeds:
    """Random numbers that depend on nothing but a seed and a step: SplitMix64."""
    z = seeds + (steps * 2 + 1).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    scrambled: Seeds = z ^ (z >> np.uint64(31))
    return scrambled


def _joined(levels: list[tuple[Tally, _Picks, Questions]], data: Examples, method: Method) -> Tree:
    tallies, picks, questions = zip(*levels, strict=True)

    def joined(parts: tuple[object, ...], *names: str) -> list[NDArray[Any]]:
        return [np.concatenate([getattr(part, name) for part in parts]) for name in names]

    return Tree(
        method.criterion,
        np.arange(len(levels)).repeat([len(tally.counts) for tally in tallies]),
        Tally(*joined(tallies, "counts", "means", "squares")),
        Questions(data.is_number, *joined(questions, "features", "cuts", "branches", "values")),
        *joined(picks, "tied", "by_hand", "rivals"),
    )
