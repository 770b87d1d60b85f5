"""L(w, b) = Σ (y − b − wx)², the loss of a line, over all rows or over mini-batches."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import count, repeat
from math import hypot, inf
from typing import Any

import numpy as np

from bvstudio.engine.basics import Floats, Ints, stream

# Steps, or rows shuffled, between two reports of progress.
CHUNK = 4096
# The share of the least loss by which a converged run may exceed it. A small gradient would be no
# sign of convergence, since the floor of a narrow valley has one all along.
CONVERGED = 1e-4

# 2Σx², 2Σx, 2Σ1, 2Σxy and 2Σy over a step's rows, divided by their count for a mean loss. Then
# ∂L/∂w = 2Σx²·w + 2Σx·b − 2Σxy and ∂L/∂b = 2Σx·w + 2Σ1·b − 2Σy, however many rows there are.
Sums = Sequence[float]


def line_gradient(weights: Sequence[float], sums: Sums) -> tuple[float, float]:
    (w, b), (xx, x, ones, xy, y) = weights, sums
    return xx * w + x * b - xy, x * w + ones * b - y


def centre_of(values: Floats) -> float:
    """The mean, exact when all values are equal, so that their spread is exactly 0."""
    return float(values[0] + (values - values[0]).mean())


@dataclass(frozen=True, eq=False)
class LineLoss:
    """x and y are (N,). With `mean`, the loss is divided by N.

    Methods that take w and b take floats or arrays of one shape.
    """

    x: Floats
    y: Floats
    mean: bool = False

    @property
    def factor(self) -> float:
        return 1 / len(self.x) if self.mean else 1.0

    @cached_property
    def centre(self) -> tuple[float, float]:
        return centre_of(self.x), centre_of(self.y)

    @cached_property
    def spread(self) -> float:
        """Σ (x − x̄)². When it is 0, a whole line of (w, b) is best."""
        return float(((self.x - self.centre[0]) ** 2).sum())

    @cached_property
    def best(self) -> tuple[float, float]:
        """w* = Σ (x − x̄)(y − ȳ) / Σ (x − x̄)², and b* = ȳ − w*x̄."""
        x_mean, y_mean = self.centre
        w = float((self.x - x_mean) @ (self.y - y_mean)) / self.spread if self.spread else 0.0
        return w, y_mean - w * x_mean

    @cached_property
    def least(self) -> float:
        x_mean, y_mean = self.centre
        return self.factor * float(
            ((self.y - y_mean - self.best[0] * (self.x - x_mean)) ** 2).sum()
        )

    def excess(self, w: Any, b: Any) -> Any:
        """L − L* = Σ (x − x̄)² · (w − w*)² + N (b + wx̄ − ȳ)², in which no large terms cancel."""
        with np.errstate(all="ignore"):
            tilt, lift = w - self.best[0], b + w * self.centre[0] - self.centre[1]
            return self.factor * (self.spread * tilt * tilt + len(self.x) * lift * lift)

    def __call__(self, w: Any, b: Any) -> Any:
        return self.least + self.excess(w, b)

    @cached_property
    def sums(self) -> Sums:
        return self.sums_of(np.arange(len(self.x)), np.array([0]))[0]

    def sums_of(self, rows: Ints, starts: Ints) -> list[Sums]:
        """The sums of each batch; batch k is rows[starts[k]:starts[k + 1]]."""
        x, y = self.x[rows], self.y[rows]
        sums = np.add.reduceat([x * x, x, np.ones_like(x), x * y, y], starts, axis=1)
        return list((2 * sums / (sums[2] if self.mean else 1)).T.tolist())

    def gradient(self, w: float, b: float, rows: Ints | None = None) -> tuple[float, float]:
        """(∂L/∂w, ∂L/∂b) over all rows, or over a batch of them."""
        sums = self.sums if rows is None else self.sums_of(rows, np.array([0]))[0]
        return line_gradient((w, b), sums)

    def shares(self, w: float, b: float, rows: Ints, among: int) -> tuple[Floats, Floats, Floats]:
        """For `rows` of a batch of `among`: e = y − ŷ, and their terms −2ex and −2e of ∇L."""
        x, factor = self.x[rows], -2 / among if self.mean else -2
        with np.errstate(all="ignore"):
            e = self.y[rows] - (b + w * x)
            return e, factor * e * x, factor * e

    @cached_property
    def curvatures(self) -> tuple[float, float]:
        """The eigenvalues of the Hessian 2 [[Σx², Σx], [Σx, N]], the larger first."""
        xx, x, ones = self.sums[:3]
        largest = (xx + ones) / 2 + hypot((xx - ones) / 2, x)
        return largest, 2 * self.factor * self.spread / largest * ones

    @property
    def rate_limit(self) -> float:
        """2 / the largest eigenvalue. Plain descent on all rows converges below it."""
        return 2 / self.curvatures[0]

    def batch_limit(self, size: int) -> float:
        """About where plain descent on batches of `size` rows begins to diverge.

        One row's loss has curvature 2(x² + 1), and the smaller a batch, the more far rows tell.
        """
        rows = len(self.x)
        if not 0 < size < rows:
            return self.rate_limit
        own = 2 * (self.x * self.x + 1)
        alone, together = float(own @ (own / own.sum())), self.curvatures[0] / self.factor / rows
        summed = alone + (size - 1) * together
        return 2 / summed * (size if self.mean else 1)

    @cached_property
    def tolerance(self) -> float:
        """A loss this near the least has converged. A perfect fit is measured by y's variance."""
        level = self.excess(0.0, self.centre[1]) + self.least or self(0.0, 0.0)
        return float(max(CONVERGED * self.least, 1e-12 * level))

    def contour(self, excess: float, reach: float) -> tuple[Floats, Floats]:
        """w and b around the ellipse L = L* + `excess`, as far as `reach` to either side of w*."""
        height = excess / self.factor
        half = (height / self.spread) ** 0.5 if self.spread else inf
        tilt = min(half, reach) * np.cos(np.linspace(0, np.pi, 61))
        lift = np.sqrt(np.maximum(height - self.spread * tilt * tilt, 0) / len(self.x))
        w = self.best[0] + np.concatenate([tilt, tilt[::-1]])
        return w, self.centre[1] - w * self.centre[0] + np.concatenate([lift, -lift[::-1]])


@dataclass(frozen=True)
class Batches:
    """Each epoch shuffles the rows and deals them `size` at a time; its last batch may be short.

    Epochs are shuffled in blocks with a stream each, so any step's rows are found without replay.
    """

    rows: int
    size: int
    seed: int

    @property
    def whole(self) -> bool:
        return not 0 < self.size < self.rows

    @property
    def per_epoch(self) -> int:
        return 1 if self.whole else -(-self.rows // self.size)

    @cached_property
    def _recent(self) -> Callable[[int], tuple[Ints, Ints]]:
        """One frame asks for the same block several times."""
        return lru_cache(2)(partial(_block, replace(self)))

    def rows_of(self, step: int) -> Ints:
        """The rows (from 0) that step `step` (from 1) uses."""
        if self.whole:
            return np.arange(self.rows)
        block, batch = divmod(step - 1, self.per_epoch * _epochs(self.rows))
        order, bounds = self._recent(block)
        return np.sort(order[bounds[batch] : bounds[batch + 1]])

    def rows_used(self, steps: int) -> int:
        """How many rows that many steps read, counting repeats."""
        epochs, rest = divmod(steps, self.per_epoch)
        return epochs * self.rows + rest * self.size

    def chunks(self, loss: LineLoss) -> Iterator[list[Sums]]:
        """Every step's sums, a few thousand at a time and without end."""
        if self.whole:
            yield from repeat([loss.sums] * CHUNK)
        for block in count():
            order, bounds = self._recent(block)
            for first in range(0, len(bounds) - 1, CHUNK):
                part = bounds[first : first + CHUNK + 1]
                yield loss.sums_of(order[part[0] : part[-1]], part[:-1] - part[0])


def _epochs(rows: int) -> int:
    return max(CHUNK // rows, 1)


def _block(batches: Batches, block: int) -> tuple[Ints, Ints]:
    """The rows of some epochs in the order dealt, and the bounds of their batches."""
    rows, epochs = batches.rows, _epochs(batches.rows)
    random = stream(batches.seed, f"batches {block}")
    order = random.permutation(rows) if epochs == 1 else random.rand(epochs, rows).argsort(axis=1)
    starts = rows * np.arange(epochs)[:, None] + np.arange(0, rows, batches.size)
    return order.ravel(), np.append(starts, rows * epochs)
