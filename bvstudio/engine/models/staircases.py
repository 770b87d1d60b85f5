"""The short cuts of neighbours, trees, forests and boosting on one x: many universes at once.

All fit a staircase: ŷ is constant from one edge to the next.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints, Tick, blocks
from bvstudio.engine.models.model import Fit, Model
from bvstudio.engine.trees.runs import sorted_with, spread
from bvstudio.engine.trees.split_search import midpoint
from bvstudio.engine.trees.splits import Weights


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


def at_levels(
    stages: Iterator[StepFits], models: Sequence[Model], tick: Tick
) -> Iterator[StepFits]:
    """Each model's fits, out of those of the flexibilities 0, 1, 2, …."""
    levels, found = [int(model.level) for model in models], {}
    for level, fits in enumerate(islice(stages, max(levels) + 1)):
        tick(level / (max(levels) + 1))
        if level in levels:
            found[level] = fits
    return (found[level] for level in levels)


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
        self.order = np.argsort(x, axis=1, kind="stable")
        self.x, y = np.take_along_axis(x, self.order, 1), np.take_along_axis(y, self.order, 1)
        self.mean = y.mean(axis=1, keepdims=True)
        self.centred = y - self.mean

    @cached_property
    def _totals(self) -> Floats:
        """Σ (y − ȳ) over the first i rows, so that any run's sum is one subtraction."""
        return np.pad(self.centred.cumsum(axis=1), ((0, 0), (1, 0)))

    @cached_property
    def _edges(self) -> Floats:
        return midpoint(self.x[:, :-1], self.x[:, 1:])

    def neighbours(self, k: int) -> StepFits:
        heights = self.mean + (self._totals[:, k:] - self._totals[:, :-k]) / k
        return StepFits(midpoints(self.x[:, :-k], self.x[:, k:]), heights)

    def trees(self, min_leaf: int = 1) -> Iterator[StepFits]:
        """The trees of depth 0, 1, 2, …, without end."""
        for means in _leaf_means(self.x, self.centred, min_leaf):
            yield StepFits(self._edges, self.mean + means)

    def boosted(self, depth: int, shrinkage: float) -> Iterator[StepFits]:
        """Boosting with 0, 1, 2, … trees, without end."""
        fitted = np.zeros(self.x.shape)
        while True:
            yield StepFits(self._edges, self.mean + fitted)
            fitted += shrinkage * _tree(self.x, self.centred - fitted, depth)

    def forests(
        self, draws: Weights, depth: int, counts: Sequence[int], tick: Tick
    ) -> Iterator[StepFits]:
        """The means of the first so many trees. `draws` (trees, universes, N) is how often each
        tree draws each row. Their sum is a staircase with a step at every cut.
        """
        (universes, rows), lowest, found = self.x.shape, [], []
        for part in blocks(len(draws), self.x.size):
            tick(part.start / len(draws))
            drawn = np.take_along_axis(draws[part], self.order[None], 2)
            at = np.tile(np.arange(self.x.size), len(drawn)).repeat(drawn.ravel()).reshape(-1, rows)
            x = self.x.take(at)
            heights = _tree(x, self.centred.take(at), depth)
            rises = np.diff(heights)
            root, row = np.divmod(np.flatnonzero(rises != 0), max(rows - 1, 1))
            cuts = midpoint(x[root, row], x[root, row + 1])
            lowest.append(heights[:, 0].reshape(-1, universes).copy())
            found.append((root + part.start * universes, cuts, rises[root, row]))
        root, cut, rise = map(np.concatenate, zip(*found, strict=True))
        tree, universe = np.divmod(root, universes)
        # A row for each universe, filled up with steps that never come.
        sizes = np.bincount(universe, minlength=universes)
        places = np.full((universes, sizes.max()), len(root))
        in_turn = sorted_with(universe, np.arange(len(root)), len(root))[1]
        places.put(spread(np.arange(universes) * sizes.max(), sizes), in_turn)
        cut = np.append(cut, np.inf)
        places = np.take_along_axis(places, cut.take(places).argsort(axis=1), axis=1)
        edges, rise, tree = (a.take(places) for a in (cut, np.append(rise, 0), np.append(tree, 0)))
        for count in counts:
            start = np.concatenate(lowest)[:count].sum(axis=0)
            totals = np.column_stack([start, rise * (tree < count)]).cumsum(axis=1)
            yield StepFits(edges, self.mean + totals / count)


def _tree(x: Floats, y: Floats, depth: int) -> Floats:
    return next(islice(_leaf_means(x, y), depth, None))


def _leaf_means(x: Floats, y: Floats, min_leaf: int = 1) -> Iterator[Floats]:
    """For rows (universes, N) in order of x: the mean y of each one's leaf, at depth 0, 1, 2, ….

    All universes lie end to end, and a leaf is a run of that one long list. A cut that leaves l and
    r rows lowers its squares by s²(l + r) / (l·r), where s is Σ (y − mean) over the first l.
    """
    starts, ends = np.arange(0, y.size, y.shape[1]), np.arange(1.0, y.size + 1)
    (barred,) = (x.ravel()[:-1] == x.ravel()[1:]).nonzero()
    while True:
        sizes = np.append(starts[1:], y.size) - starts
        means = (np.add.reduceat(y.ravel(), starts) / sizes).repeat(sizes).reshape(y.shape)
        yield means

        left = ends - starts.astype(np.float64).repeat(sizes)
        right = sizes.astype(np.float64).repeat(sizes) - left
        right[starts + sizes - 1] = np.inf
        fall = (y - means).cumsum(axis=1).ravel()
        fall *= fall
        fall /= left * right
        fall[barred] = 0.0
        if min_leaf > 1:
            fall[np.minimum(left, right) < min_leaf] = 0.0
        most = np.maximum.reduceat(fall, starts)
        (best,) = (fall >= np.where(most > 0, most * (1 - 1e-12), np.inf).repeat(sizes)).nonzero()
        cuts = best[best.searchsorted(starts[most > 0])]
        starts = np.sort(np.concatenate([starts, cuts + 1]))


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
