"""Finding the best cut of each feature, for all the nodes of a level at once.

A split is scored by how far it lowers the total impurity of the rows that have the feature, over
the weight of all the node's rows. That is C4.5's gain on those rows, times their share.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bvstudio.engine.basics import BLOCK, Bools, Floats, Ints, Tick, no_tick
from bvstudio.engine.information import TIE
from bvstudio.engine.trees.nodes import NodeRows, Tally
from bvstudio.engine.trees.runs import (
    batches,
    first_largest,
    running_sums,
    sorted_with,
    spread,
    starts_of,
)
from bvstudio.engine.trees.splits import Examples, Method, Weights

# A lighter branch is only what rounding leaves of an empty one.
_LIGHTEST = 1e-10


def midpoint(low: Floats, high: Floats) -> Floats:
    """(low + high) / 2, or `low` where that rounds up to `high`, which must go right."""
    middle = low / 2 + high / 2
    # In binary, (0.1 + 0.7) / 2 falls just short of 0.4, and a row at 0.4 would go right.
    # Rounding to 15 digits gives the midpoint that the blackboard has.
    size = np.maximum(np.maximum(-low, high), 1e-300)
    scale = 10.0 ** np.minimum(14 - np.floor(np.log10(size)), 22)
    decimal = np.rint(middle * scale) / scale
    middle = np.where(
        (low < decimal) & (decimal < high) & (size > 1e-8) & (size < 1e15), decimal, middle
    )
    return np.where(middle < high, middle, low)


@dataclass(frozen=True, eq=False)
class Offers:
    """Best cuts, of shape (nodes, features tried). More merit is better; −∞ cannot split.

    A threshold lies between `low` and `high`. Both are the one value that is set against the
    rest, or NaN for a multiway split.
    """

    low: Floats
    high: Floats
    merits: Floats
    # Another cut of the same feature is as good.
    tied: Bools

    def cuts(self, node: Ints | int, tried: Ints | int | slice) -> Floats:
        return midpoint(self.low[node, tried], self.high[node, tried])


@dataclass(frozen=True, eq=False)
class _Runs:
    """A run for each pair of a node and a feature: the node's rows, sorted by that feature.

    `keys` are equal within a run where the values are, and `places` index the nodes' rows.
    Missing values come last, and have no terms.
    """

    starts: Ints
    sizes: Ints
    keys: Ints
    places: Ints
    terms: Weights
    known: Bools | None


class Search:
    """The search in some nodes, none of them empty.

    Each row has terms that add up over a branch: its weight, to give n, and then its weight by
    class, to give nₖ, or times its standardised y, to give s.
    """

    def __init__(self, data: Examples, nodes: NodeRows, tally: Tally, method: Method) -> None:
        self.data, self.nodes, self.method = data, nodes, method
        self.weights = tally.weights
        y, weights = data.y.take(nodes.rows), nodes.weights
        if data.classes:
            own = y == np.flatnonzero(tally.counts.any(axis=0))[:, None]
        else:
            spreads = np.sqrt(tally.squares / self.weights)
            own = y - tally.means.repeat(nodes.sizes)
            own = own[None] / np.where(spreads > 0, spreads, 1).repeat(nodes.sizes)
        self.terms: Weights = np.concatenate([weights[None], weights * own])

    @cached_property
    def _n_log_n_table(self) -> Floats:
        return self._n_log_n(np.arange(self.weights.max() + 1.0))

    def _n_log_n(self, n: Weights) -> Floats:
        product: Floats
        if n.dtype.kind == "f":
            product = n * np.log2(np.maximum(n, _LIGHTEST))
        else:
            # Looking up is faster than a logarithm.
            product = self._n_log_n_table.take(n)
        return product

    def purity(self, sums: Weights) -> Floats:
        """Minus a branch's total impurity, but for a part that no split can change.

        n·H = n log n − Σ nₖ log nₖ,  n·Gini = n − Σ nₖ² / n,  Σ(y − ȳ)² = Σy² − s² / n.
        """
        if self.method.criterion in ("gini", "squares"):
            purity = np.einsum("kr,kr->r", sums[1:], sums[1:]) / np.maximum(sums[0], _LIGHTEST)
        else:
            logs = self._n_log_n(sums)
            purity = logs[1:].sum(axis=0)
            purity -= logs[0]
        return np.asarray(purity, dtype=np.float64)

    def offers(self, features: Ints, tick: Tick = no_tick) -> Offers:
        """`features` is (nodes, features tried). The gain ratio's cut is picked by gain."""
        shape, feature = features.shape, features.ravel()
        low, high, merits = np.empty((3, feature.size))
        tied, is_number = np.empty(feature.size, bool), self.data.is_number[feature]
        for best_of, kind in ((self._thresholds, is_number), (self._categories, ~is_number)):
            (pairs,) = kind.nonzero()
            nodes = pairs // shape[1]
            for batch in batches(self.nodes.sizes[nodes], BLOCK // len(self.terms)):
                tick(batch.start / len(pairs))
                at = pairs[batch]
                low[at], high[at], merits[at], ties = best_of(nodes[batch], feature[at])
                tied[at] = ties > 1
        return Offers(
            low.reshape(shape), high.reshape(shape), merits.reshape(shape), tied.reshape(shape)
        )

    def threshold_curve(self, feature: int) -> tuple[Floats, Floats]:
        """Every candidate threshold in the first node, and the fall in impurity for each row.

        For numbers, the fall is a share of the node's sum of squares.
        """
        runs = self._runs(np.array([0]), np.array([feature]))
        purity, _, totals = self._after_each_row(runs)
        x, (cuts,) = self._values(runs, feature, slice(None)), np.isfinite(purity).nonzero()
        fall = (purity[cuts] - self.purity(totals)) / self.weights[0]
        return midpoint(x[cuts], x[cuts + 1]), np.where(fall > TIE, fall, 0.0)

    def _runs(self, node: Ints, feature: Ints) -> _Runs:
        nodes, count = self.nodes, len(self.data.y)
        sizes = nodes.sizes[node]
        places = spread(nodes.starts[node], sizes)
        keys = self.data.ranks.take(nodes.rows.take(places) + (feature * count).repeat(sizes))
        floors = (np.arange(len(node)) * (count + 1)).repeat(sizes)
        keys += floors
        keys, places = sorted_with(keys, places, len(nodes.rows))
        terms, known = self.terms.take(places, axis=1), None
        if self.data.has_gaps:
            known = keys - floors < count
            terms *= known
        return _Runs(starts_of(sizes), sizes, keys, places, terms, known)

    def _values(self, runs: _Runs, feature: Ints | int, at: Ints | slice) -> Floats:
        values: Floats = self.data.x[feature, self.nodes.rows[runs.places[at]]]
        return values

    def _after_each_row(self, runs: _Runs) -> tuple[Floats, Weights, Weights]:
        """For a cut after each row: its purity, or −∞, and its left weight. Then the totals."""
        starts, sizes, least = runs.starts, runs.sizes, self.method.min_leaf
        barred = np.empty(len(runs.keys), bool)
        np.equal(runs.keys[:-1], runs.keys[1:], out=barred[:-1])
        barred[starts + sizes - 1] = True
        if runs.known is not None:
            barred[:-1] |= ~runs.known[1:]
        if least > 1:
            before, everyone = running_sums(_as_rows(runs.terms[0]), starts, sizes)
            barred |= np.minimum(before, everyone.repeat(sizes) - before) < least
        left, totals = running_sums(runs.terms, starts, sizes)
        purity = self.purity(left)
        purity += self.purity(totals.repeat(sizes, axis=1) - left)
        purity[barred] = -np.inf
        return purity, left[0], totals

    def _thresholds(self, node: Ints, feature: Ints) -> tuple[Floats, Floats, Floats, Ints]:
        runs = self._runs(node, feature)
        purity, left, totals = self._after_each_row(runs)
        best, ties = first_largest(purity, runs.starts, runs.sizes, TIE * self.weights[node])
        low, high = (
            self._values(runs, feature, at) for at in (best, np.minimum(best + 1, len(left) - 1))
        )
        return low, high, self._merits(node, purity[best], totals, left[best]), ties

    def _categories(self, node: Ints, feature: Ints) -> tuple[Floats, Floats, Floats, Ints]:
        """Only the values that a node has are visited, however many the feature has."""
        runs, least = self._runs(node, feature), self.method.min_leaf
        (firsts,) = np.diff(runs.keys, prepend=-1).nonzero()
        starts = firsts.searchsorted(runs.starts)
        sizes = np.diff(starts, append=len(firsts))
        each = np.add.reduceat(runs.terms, firsts, axis=1)
        rows = np.add.reduceat(_as_rows(runs.terms[0]), firsts)
        totals, values = np.add.reduceat(each, starts, axis=1), np.add.reduceat(rows > 0, starts)
        if not self.method.binary:
            purity = np.add.reduceat(self.purity(each), starts)
            purity[
                (values < 2) | np.logical_or.reduceat((rows > 0) & (rows < least), starts)
            ] = -np.inf
            merits = self._merits(node, purity, totals, each[0], starts)
            return np.full(len(node), np.nan), np.full(len(node), np.nan), merits, 0 * node
        purity = self.purity(each) + self.purity(totals.repeat(sizes, axis=1) - each)
        others = np.add.reduceat(rows, starts).repeat(sizes) - rows
        purity[np.minimum(rows, others) < least] = -np.inf
        # With two values, the second against the rest is the first split again.
        purity[starts[values == 2] + 1] = -np.inf
        best, ties = first_largest(purity, starts, sizes, TIE * self.weights[node])
        value = self._values(runs, feature, firsts[best])
        return value, value, self._merits(node, purity[best], totals, each[0, best]), ties

    def _merits(
        self, node: Ints, purity: Floats, totals: Weights, n: Weights, starts: Ints | None = None
    ) -> Floats:
        """`n` weighs each first branch of two, or every branch, with a run from each start."""
        weight = self.weights[node]
        fall: Floats = (purity - self.purity(totals)) / weight
        if self.method.criterion != "gain_ratio":
            return fall
        log = self._n_log_n
        parts = log(n) + log(totals[0] - n) if starts is None else np.add.reduceat(log(n), starts)
        # As in C4.5, the rows that lack the feature count as one more branch in S.
        information = (log(weight) - parts - log(weight - totals[0])) / weight
        fall[np.abs(fall) <= TIE] = 0.0
        ratio: Floats = fall / np.maximum(information, TIE)
        return ratio


def _as_rows(weights: Weights) -> Ints:
    """For `min_leaf`, part of a row counts as a row."""
    return np.ceil(weights).astype(np.intp)
