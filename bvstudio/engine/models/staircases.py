"""The short cuts of neighbours and trees on one x: many universes at once.

All fit a staircase: ŷ is constant from one edge to the next.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints
from bvstudio.engine.models.model import Fit
from bvstudio.engine.trees.ensembles import Ensemble
from bvstudio.engine.trees.runs import sorted_with, spread
from bvstudio.engine.trees.split_search import midpoint
from bvstudio.engine.trees.tree import Tree


@dataclass(frozen=True, eq=False)
class Staircase(Fit):
    """ŷ = heights[i] for edges[i − 1] < x ≤ edges[i]."""

    edges: Floats
    heights: Floats

    def predict(self, x: Floats) -> Floats:
        return self.heights[np.searchsorted(self.edges, x)]


@dataclass(frozen=True, eq=False)
class StepFits:
    """A staircase in each universe. The shapes are (universes, S − 1) and (universes, S)."""

    edges: Floats
    heights: Floats

    @property
    def determined(self) -> Bools:
        return np.ones(len(self.heights), dtype=bool)

    def predict(self, x: Floats) -> Floats:
        """ŷ of shape (universes, G), for x of shape (G,) or (universes, G)."""
        return self.heights.take(steps_at(self.edges, x))


def steps_at(edges: Floats, x: Floats) -> Ints:
    """The step that each x is on, counting through those of all the universes: (universes, G)."""
    universes, steps = len(edges), edges.shape[1] + 1
    if x.ndim == 1 and (x[:-1] <= x[1:]).all():
        widths = np.diff(np.searchsorted(x, edges, side="right"), prepend=0, append=len(x))
        return np.arange(universes * steps).repeat(widths.ravel()).reshape(universes, len(x))
    # A binary search, with every universe taking its steps together.
    padded = np.full((universes, steps), np.inf)
    padded[:, :-1] = edges
    found, padded = np.repeat(steps * np.arange(universes)[:, None], x.shape[-1], 1), padded.ravel()
    while half := steps // 2:
        found += half * (padded[half - 1 :].take(found) < x)
        steps -= half
    return found


class SortedSamples:
    """x, y (shape (universes, N)) in order of x. Rows with equal x keep their order."""

    def __init__(self, x: Floats, y: Floats) -> None:
        order = np.argsort(x, axis=1, kind="stable")
        self.x, self.y = np.take_along_axis(x, order, 1), np.take_along_axis(y, order, 1)
        self.mean = self.y.mean(axis=1, keepdims=True)
        # totals[:, i] = Σ (y − ȳ) over the first i rows, so any run's sum is one subtraction.
        self.totals = np.zeros((len(x), x.shape[1] + 1))
        np.cumsum(self.y - self.mean, axis=1, out=self.totals[:, 1:])

    def neighbours(self, k: int) -> StepFits:
        heights = self.mean + (self.totals[:, k:] - self.totals[:, :-k]) / k
        return StepFits(midpoints(self.x[:, :-k], self.x[:, k:]), heights)

    def trees(self, min_leaf: int = 1) -> Iterator[StepFits]:
        """The trees of depth 0, 1, 2, …, without end."""
        universes, count = self.x.shape
        edges = midpoint(self.x[:, :-1], self.x[:, 1:])
        # All universes lie end to end, and a leaf is a run of that one long list.
        before, through = self.totals[:, :-1].ravel(), self.totals[:, 1:].ravel()
        rows = np.arange(universes * count)
        can_cut = (np.diff(self.x, axis=1, append=self.x[:, -1:]) > 0).ravel()
        opens_leaf = rows % count == 0
        while True:
            starts = np.flatnonzero(opens_leaf)
            sizes = np.diff(starts, append=len(rows))
            means = np.repeat((through[starts + sizes - 1] - before[starts]) / sizes, sizes)
            yield StepFits(edges, self.mean + means.reshape(universes, count))

            left = rows + 1 - np.repeat(starts, sizes)
            right = np.repeat(sizes, sizes) - left
            surplus = through - np.repeat(before[starts], sizes) - left * means
            fall = surplus**2 * (left + right) / np.maximum(left * right, 1)
            fall[~can_cut | (np.minimum(left, right) < min_leaf)] = -1.0
            most = np.repeat(np.maximum.reduceat(fall, starts), sizes)
            best = np.where((fall >= most * (1 - 1e-12)) & (fall >= 0), rows, len(rows))
            cuts = np.minimum.reduceat(best, starts)
            opens_leaf[cuts[cuts < len(rows)] + 1] = True


def summed_staircases(ensembles: Sequence[Ensemble]) -> Iterator[StepFits]:
    """Trees on one x add up to a staircase with a step at every cut. All share their trees."""
    batches, samples = ensembles[0].batches, ensembles[0].samples
    lowest, roots, cuts, rises = zip(*map(_steps, batches), strict=True)
    root = np.concatenate([own + i * batches[0].roots for i, own in enumerate(roots)])
    tree, sample = np.divmod(root, samples)
    # A row for each sample, filled up with steps that never come.
    sizes = np.bincount(sample, minlength=samples)
    width = int(sizes.max())
    places = np.full((samples, width), len(root))
    by_sample = sorted_with(sample, np.arange(len(root)), len(root))[1]
    places.put(spread(np.arange(samples) * width, sizes), by_sample)
    cut = np.concatenate([*cuts, [np.inf]])
    places = np.take_along_axis(places, cut.take(places).argsort(axis=1), axis=1)
    edges, rise = cut.take(places), np.concatenate([*rises, [0.0]]).take(places)
    tree, starts = np.append(tree, 0).take(places), np.concatenate(lowest).reshape(-1, samples)
    for ensemble in ensembles:
        totals = np.zeros((samples, width + 1))
        np.cumsum(rise * (tree < ensemble.count), axis=1, out=totals[:, 1:])
        totals += starts[: ensemble.count].sum(axis=0)[:, None]
        yield StepFits(edges, ensemble.combined(totals, ensemble.count))


def _steps(tree: Tree) -> tuple[Floats, Ints, Floats, Floats]:
    """Each root's ŷ at the lowest x. Then for each cut: its root, its place, and the rise in ŷ."""
    first, last = tree.tally.means.copy(), tree.tally.means.copy()
    forks = tree.parents[tree.roots :: 2]
    for level in tree.levels[:0:-1]:
        parents = tree.parents[level][::2]
        first[parents], last[parents] = first[level][::2], last[level][1::2]
    rises = first[tree.roots + 1 :: 2] - last[tree.roots :: 2]
    return first[: tree.roots], tree.root_of[forks], tree.questions.cuts[forks], rises


def closest_staircase(curve: Floats, count: int) -> Floats:
    """The staircase of so many steps with the least Σ(curve − staircase)².

    least(s, j) = minᵢ least(s − 1, i) + cost(i, j), where cost is that of one step on i…j − 1.
    """
    size = len(curve)
    if count >= size:
        return curve
    centred = curve - curve.mean()
    sums, squares = (np.concatenate([[0.0], np.cumsum(centred**power)]) for power in (1, 2))
    widths = np.arange(size + 1)[:, None] - np.arange(size + 1)
    cost = squares[:, None] - squares - (sums[:, None] - sums) ** 2 / np.maximum(widths, 1)
    cost[widths < 0] = np.inf
    least, last_starts = cost[:, 0], [np.zeros(size + 1, dtype=np.intp)]
    for _ in range(count - 1):
        totals = cost + least
        last_starts.append(totals.argmin(axis=1))
        least = totals[np.arange(size + 1), last_starts[-1]]
    staircase, end = curve.copy(), size
    for starts in reversed(last_starts):
        if starts[end] < end:
            staircase[starts[end] : end] = curve[starts[end] : end].mean()
        end = starts[end]
    return staircase


def midpoints(low: Floats, high: Floats) -> Floats:
    middle = (low + high) / 2
    return np.where(middle < high, middle, low)
