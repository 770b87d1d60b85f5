"""ŷ(x) = the mean y of the k rows nearest to x, or the class that most of them have.

Distance is Euclidean. Of rows that are equally near, the earlier one counts; for numbers from a
single input, the one with the lower x.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints, Tick, blocks, no_tick
from bvstudio.engine.models.encoding import as_matrix, mean_and_spread
from bvstudio.engine.models.model import ClassFit, Fit, Fits, Model, Scale
from bvstudio.engine.models.staircases import SortedSamples, Staircase, midpoints
from bvstudio.engine.votes import winners

# The distances that are held at a time.
DISTANCES = 300_000


class NeighbourSearch:
    """The training rows. `targets` (N, T) is y as one column, or an indicator for each class."""

    def __init__(self, x: Floats, targets: Floats, scale: Scale) -> None:
        self.x, self.targets = as_matrix(x), np.asfortranarray(targets)
        self._mean, spread = mean_and_spread(self.x)
        self._spread = spread if scale == "standard" else np.ones_like(spread)
        centred = (self.x - self._mean) / self._spread
        # |a − b|² = |a|² − 2a·b + |b|², and |a|² is the same for every row b.
        self._terms = np.vstack([-2 * centred.T, (centred**2).sum(axis=1)])
        self._largest = max(self._terms[-1].max(), 1e-280)

    def nearest(self, x: Floats, k: int) -> Ints:
        """The k nearest training rows of each x (G, F), the nearest first."""
        centred = ((x - self._mean) / self._spread).clip(-1e150, 1e150)
        rough = np.column_stack([centred, np.ones(len(x))]) @ self._terms
        # Each distance carries its row in its last bits, as sorting is much faster than `argsort`.
        packed, last_bits = rough.view(np.int64), (1 << len(self.x).bit_length()) - 1
        packed &= ~last_bits
        packed |= np.arange(len(self.x))
        rough.partition(min(k, len(self.x) - 1), axis=1)
        least = np.sort(rough[:, : k + 1], axis=1)
        rows = least.view(np.int64)[:, :k] & last_bits
        # All that rounds, so near ties are settled by the true distances.
        slack = (1e-11 + last_bits * 2e-15) * (self._largest + np.vecdot(centred, centred))
        (tied,) = (~(np.diff(least) > slack[:, None]).all(axis=1)).nonzero()
        if len(tied):
            near = ~(rough[tied] > (least[tied, k - 1] + slack[tied])[:, None])
            listed = int(near.sum(axis=1).max())
            short_list = np.partition(rough[tied], listed - 1, axis=1)[:, :listed]
            rows[tied] = self._in_order(x[tied], short_list.view(np.int64) & last_bits)[:, :k]
        return rows

    def _in_order(self, x: Floats, rows: Ints) -> Ints:
        rows = np.sort(rows, axis=1)
        squares = np.empty(rows.shape)
        for part in blocks(len(x), rows.shape[1] * x.shape[1]):
            gaps = self.x[rows[part]] - x[part, None]
            gaps /= self._spread
            squares[part] = np.einsum("gkf,gkf->gk", gaps, gaps)
        return np.take_along_axis(rows, _rising(squares), axis=1)

    def means(self, x: Floats, ks: Sequence[int], tick: Tick = no_tick) -> Iterator[Floats]:
        """The mean targets (rows, ks, T), some rows at a time: one search, then running sums."""
        x, counts = as_matrix(x), np.minimum(ks, len(self.x))
        for part in blocks(len(x), len(self.x), DISTANCES) or [slice(0)]:
            tick((part.start or 0) / max(len(x), 1))
            with np.errstate(over="ignore", invalid="ignore"):
                near = self.targets.T.take(self.nearest(x[part], int(counts.max())), axis=1)
            yield (near.cumsum(axis=2)[..., counts - 1] / counts).transpose(1, 2, 0)


@dataclass(frozen=True, eq=False)
class NeighbourMean(Fit):
    search: NeighbourSearch
    k: int

    def predict(self, x: Floats) -> Floats:
        return np.concatenate(list(self.search.means(x, [self.k])))[:, 0, 0]


@dataclass(frozen=True, eq=False)
class NeighbourVote(ClassFit):
    search: NeighbourSearch
    k: int

    def probabilities(self, x: Floats) -> Floats:
        return np.concatenate(list(self.search.means(x, [self.k])))[:, 0]


@dataclass(frozen=True, eq=False)
class NeighbourVotes:
    """Many small samples at once: x (samples, N, F), and classes y (samples, N)."""

    x: Floats
    y: Ints
    classes: int
    model: "Neighbours"

    @property
    def determined(self) -> Bools:
        return np.ones(len(self.y), dtype=bool)

    def predict(self, x: Floats) -> Floats:
        samples, rows, inputs = self.x.shape
        x = np.broadcast_to(x, (samples, *x.shape[-2:]))
        predicted = np.empty(x.shape[:2])
        for part in blocks(samples, x.shape[1] * rows * inputs, DISTANCES):
            gaps = self.x[part, None] - x[part, :, None]
            if self.model.scale == "standard":
                gaps /= mean_and_spread(self.x[part].swapaxes(0, 1))[1][:, None, None]
            near = _rising(np.einsum("sgnf,sgnf->sgn", gaps, gaps))[..., : self.model.neighbours]
            votes = np.take_along_axis(self.y[part, None], near, axis=2)
            predicted[part] = winners(np.eye(self.classes)[votes].sum(axis=2))
        return predicted


def _rising(squares: Floats) -> Ints:
    """Without their last bits, distances that differ by rounding alone are equal."""
    return np.argsort((squares.view(np.int64) + 2048) >> 12, axis=-1, kind="stable")


@dataclass(frozen=True)
class Neighbours(Model):
    neighbours: int
    scale: Scale = "standard"

    key, flexibility, more_is_flexible = "neighbours", "neighbours", False
    predicts, several_inputs, most_rows = ("numbers", "classes"), True, 20_000

    def fit(self, x: Floats, y: Floats) -> Fit:
        """In order of a single x, the k nearest rows are a run. It moves on by one row wherever x
        is halfway between the run's first row and the row after its last.
        """
        if x.ndim > 1:
            return self.fit_each([self], x, y)[0]
        k, order = min(self.neighbours, len(x)), np.argsort(x, kind="stable")
        x, sums = x[order], np.r_[0.0, np.cumsum(y[order] - y.mean())]
        means = y.mean() + (sums[k:] - sums[:-k]) / k
        return Staircase(midpoints(x[:-k], x[k:]), means)

    def classify(self, x: Floats, y: Ints, classes: int) -> ClassFit:
        return self.classify_each([self], x, y, classes)[0]

    def usual(self, rows: int) -> list[int]:
        spaced = np.arange(1, rows + 1) if rows <= 16 else np.geomspace(1, rows, 16)
        return sorted({round(k) for k in spaced.tolist()})

    @classmethod
    def fit_each(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Sequence[Fit]:
        if x.ndim == 1:
            return super().fit_each(models, x, y, tick)
        search = NeighbourSearch(x, y[:, None], models[0].scale)
        return [NeighbourMean(search, model.neighbours) for model in models]

    @classmethod
    def classify_each(
        cls, models: Sequence[Self], x: Floats, y: Ints, classes: int, tick: Tick = no_tick
    ) -> Sequence[ClassFit]:
        search = NeighbourSearch(x, np.eye(classes)[y], models[0].scale)
        return [NeighbourVote(search, model.neighbours) for model in models]

    @classmethod
    def predict_each(cls, fits: Sequence[Fit], x: Floats, tick: Tick = no_tick) -> Floats:
        searched = [fit for fit in fits if isinstance(fit, NeighbourMean | NeighbourVote)]
        if not searched:
            return super().predict_each(fits, x, tick)
        means = searched[0].search.means(x, [fit.k for fit in searched], tick)
        votes = isinstance(searched[0], NeighbourVote)
        return np.concatenate([winners(part) if votes else part[..., 0] for part in means]).T

    @classmethod
    def fit_many(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Iterator[Fits]:
        if x.ndim > 2:
            return super().fit_many(models, x, y, tick)
        samples = SortedSamples(x, y)
        return (samples.neighbours(min(model.neighbours, x.shape[1])) for model in models)

    @classmethod
    def classify_many(
        cls, models: Sequence[Self], x: Floats, y: Ints, classes: int, tick: Tick = no_tick
    ) -> Iterator[Fits]:
        if x.ndim == 2:
            return super().classify_many(models, x, y, classes, tick)
        return (NeighbourVotes(x, y, classes, model) for model in models)

    @property
    def least_rows(self) -> int:
        return self.neighbours

    def within(self, rows: int) -> Self:
        return replace(self, neighbours=min(self.neighbours, rows))
