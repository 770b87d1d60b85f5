"""Forests and boosting. Each is grown on one sample, or on many of one size that lie end to end."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from typing import Self

import numpy as np

from bvstudio.engine.basics import BLOCK, Bools, Floats, Ints, Tick, blocks, no_tick, part_of
from bvstudio.engine.information import shares
from bvstudio.engine.trees.growing import FeatureDraw, grow
from bvstudio.engine.trees.nodes import NodeRows
from bvstudio.engine.trees.predicting import estimates_from, estimates_on_grid, losses
from bvstudio.engine.trees.splits import Examples, Method, Weights
from bvstudio.engine.trees.tree import Tree


@dataclass(frozen=True, eq=False)
class Ensemble:
    """`count` trees for each sample, whose estimates are averaged.

    The roots of the `batches` run through the samples for the first tree, then for the second.
    x is (features, rows), and estimates are (classes) shares or (1) mean along the last axis.
    """

    batches: tuple[Tree, ...]
    samples: int
    count: int

    def first(self, count: int) -> Self:
        return replace(self, count=count)

    def tree(self, index: int) -> Tree:
        """One of the first sample's trees."""
        batch, root = divmod(index * self.samples, self.batches[0].roots)
        return self.batches[batch].one(root)

    def combined(self, totals: Floats, count: int) -> Floats:
        """From the sums of the first trees' estimates, with the samples along the first axis."""
        return totals / count

    def each(self, x: Floats, rows: Ints, tick: Tick = no_tick) -> Iterator[Floats]:
        """Each tree's estimates (samples, G, …), for each sample's `rows` (samples, G) of x."""
        done, (samples, width) = 0, rows.shape
        for batch in self.batches:
            for part in blocks(min(batch.roots // samples, self.count - done), rows.size):
                tick(done / self.count)
                trees = part.stop - part.start
                roots = np.arange(part.start * samples, part.stop * samples).repeat(width)
                own = estimates_from(batch, x, np.tile(rows.ravel(), trees), roots)
                yield from own.reshape(trees, samples, width, own.shape[1])
                done += trees

    def estimates(self, x: Floats, rows: Ints, tick: Tick = no_tick) -> Floats:
        return self.combined(sum(self.each(x, rows, tick), np.zeros(1)), self.count)

    def staged(self, x: Floats, tick: Tick = no_tick) -> Iterator[Floats]:
        """With one sample: the estimates (rows, …) of the first tree, the first two, and so on."""
        return self._staged((own for (own,) in self.each(x, np.arange(x.shape[1])[None])), tick)

    def staged_on_grid(self, across: Floats, up: Floats, tick: Tick = no_tick) -> Iterator[Floats]:
        """`staged`, for the cells of a plane of two number features, row by row."""
        each = (own for batch in self.batches for own in estimates_on_grid(batch, across, up))
        return self._staged(islice(each, self.count), tick)

    def _staged(self, each: Iterator[Floats], tick: Tick) -> Iterator[Floats]:
        for count, totals in enumerate(accumulate(each), 1):
            tick(count / self.count)
            yield self.combined(totals[None], count)[0]

    def errors(self, data: Examples, tick: Tick = no_tick) -> Floats:
        """(count,): the misclassification rate or the mean squared error at each stage."""
        if not len(data.y):
            return np.full(self.count, np.nan)
        return np.array([losses(e, data.y, data.classes).mean() for e in self.staged(data.x, tick)])

    @property
    def importance(self) -> Floats:
        """(features,): each one's share of all the fall in impurity in the first sample's trees."""
        falls = np.concatenate([batch.falls[:: self.samples] for batch in self.batches])
        return shares(falls[: self.count].sum(axis=0))


@dataclass(frozen=True, eq=False)
class GrownForest(Ensemble):
    # (trees, rows): whether each tree's resample drew each row.
    in_bag: Bools

    def out_of_bag_errors(self, data: Examples, tick: Tick = no_tick) -> Floats:
        """(count,): the error on the training rows, each judged by the trees so far that never
        drew it. Rows that all of them drew are left out, and with no row left it is NaN.
        """
        size = len(data.y)
        totals, votes = np.zeros((size, max(data.classes, 1))), np.zeros((size, 1))
        errors = np.full(self.count, np.nan)
        for index, (own,) in enumerate(self.each(data.x, np.arange(size)[None], tick)):
            out = ~self.in_bag[index, :, None]
            totals += own * out
            votes += out
            if (judged := votes[:, 0] > 0).any():
                loss = losses(totals / np.maximum(votes, 1), data.y, data.classes)
                errors[index] = loss[judged].mean()
        return errors


@dataclass(frozen=True, eq=False)
class BoostedTrees(Ensemble):
    """ŷ = the sample's mean + shrinkage × the sum of its trees."""

    means: Floats
    shrinkage: float

    def combined(self, totals: Floats, count: int) -> Floats:
        return self.means.reshape(-1, *[1] * (totals.ndim - 1)) + self.shrinkage * totals


def resamples(data: Examples, trees: int, seed: int, samples: int = 1) -> tuple[Weights, Ints]:
    """How often each tree draws each row: (trees, samples, N). And each sample's own seed.

    That seed takes in the sample's end rows. Otherwise every universe would leave out the same
    rows, and that chance would pass for bias.
    """
    size, random = len(data.y) // samples, np.random.RandomState(0)
    # A difference, to a few digits, so that shifting y changes nothing.
    firsts = np.column_stack([data.x[:, ::size].T, data.y[::size] - data.y[size - 1 :: size]])
    firsts = np.frexp(firsts)[0].astype(np.float32)
    seeds = np.array([zlib.crc32(row.tobytes(), seed % 2**32) for row in firsts])
    counts, parts = np.empty((trees, samples, size), np.uint8), blocks(trees, size)
    starts = np.arange(parts[0].stop).repeat(size) * size
    offsets = [starts[: (part.stop - part.start) * size] for part in parts]
    for sample, own in enumerate(seeds.tolist()):
        random.seed(own)
        for part, own_offsets in zip(parts, offsets, strict=True):
            drawn = random.randint(size, size=len(own_offsets), dtype=np.int64) + own_offsets
            counts[part, sample] = np.bincount(drawn, None, len(drawn)).reshape(-1, size)
    return counts, seeds


def grow_forest(
    data: Examples,
    method: Method,
    max_depth: int,
    trees: int,
    feature_share: float,
    seed: int,
    tick: Tick = no_tick,
    samples: int = 1,
) -> GrownForest:
    """Each tree grows on N rows drawn with replacement, and each split tries a share of the
    features. More trees leave the earlier ones as they were.
    """
    counts, seeds = resamples(data, trees, seed, samples)
    size, features, batches = counts.shape[2], len(data.x), []
    for part in blocks(trees, len(data.y), 2 * BLOCK):
        roots = NodeRows.weighted(counts[part].reshape(-1, size).astype(np.intp))
        roots = replace(roots, rows=roots.rows + roots.node % samples * size)
        own = (seeds << 20) + np.arange(part.start, part.stop)[:, None]
        draw = FeatureDraw(max(round(feature_share * features), 1), own.ravel().astype(np.uint64))
        share = part_of(tick, part.start / trees, part.stop / trees)
        batches.append(
            grow(
                data,
                method,
                max_depth,
                None,
                share,
                roots=roots,
                draw=draw if features > 1 else None,
            )
        )
    return GrownForest(tuple(batches), samples, trees, counts.reshape(trees, -1) > 0)


def boost(
    data: Examples,
    method: Method,
    max_depth: int,
    trees: int,
    shrinkage: float,
    tick: Tick = no_tick,
    samples: int = 1,
) -> BoostedTrees:
    """Starting from the mean, each tree is fitted to what those before it leave."""
    roots = NodeRows.equal_runs(samples, len(data.y) // samples)
    means, batches = roots.tally(data).means, []
    residuals = data.y - means[roots.node]
    for done in range(trees):
        share = part_of(tick, done / trees, (done + 1) / trees)
        share(0.0)
        tree = grow(data.relabelled(residuals), method, max_depth, None, share, roots=roots)
        residuals = (
            residuals - shrinkage * estimates_from(tree, data.x, roots.rows, roots.node)[:, 0]
        )
        batches.append(tree)
    return BoostedTrees(tuple(batches), samples, trees, means, shrinkage)
