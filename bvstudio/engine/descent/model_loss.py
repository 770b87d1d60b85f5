"""The loss of a weighted sum z = Σ wₖ·columnₖ, with a ridge penalty, and descent on it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count

import numpy as np

from bvstudio.engine.basics import Floats, Ints, Tick, blocks, no_tick
from bvstudio.engine.descent.line_loss import CONVERGED, Batches
from bvstudio.engine.descent.optimizers import Constants, Rule, plain
from bvstudio.engine.descent.run import Run, descend, walk
from bvstudio.engine.models.logistic import sigmoid

# From z and y to a number for each row. Classes are y = 0 and y = 1, and p = σ(z).
ByRow = Callable[[Floats, Floats], Floats]
_CELLS_A_BLOCK = 500_000
# With more weights, one QR of many rows would be too long to wait for a cancel.
_MOST_CONDENSED = 24


@dataclass(frozen=True)
class RowLoss:
    """One row's loss, its derivative by z, and the most that its second derivative can be."""

    value: ByRow
    derivative: ByRow
    bend: float


def _log_loss(z: Floats, y: Floats) -> Floats:
    """−ln of the probability of the true class."""
    return np.asarray(np.maximum(z * (1 - 2 * y), 0) + np.log1p(np.exp(-np.abs(z))))


def _squared_probability_derivative(z: Floats, y: Floats) -> Floats:
    p = sigmoid(z)
    return 2 * (p - y) * p * (1 - p)


def misclassified(z: Floats, y: Floats) -> Floats:
    """p = ½ counts as class 0."""
    return np.asarray((z > 0) != y, dtype=np.float64)


SQUARED = RowLoss(lambda z, y: (y - z) ** 2, lambda z, y: 2 * (z - y), 2.0)
LOG_LOSS = RowLoss(_log_loss, lambda z, y: sigmoid(z) - y, 0.25)
SQUARED_PROBABILITY = RowLoss(
    lambda z, y: (y - sigmoid(z)) ** 2, _squared_probability_derivative, 0.16
)


def mean_errors(
    error: ByRow, columns: Floats, y: Floats, weights: Floats, tick: Tick = no_tick
) -> Floats:
    """The mean error over the rows (N, P), for each row of `weights` (T, P)."""
    means = np.empty(len(weights))
    with np.errstate(all="ignore"):
        for part in blocks(len(weights), len(y), _CELLS_A_BLOCK):
            tick(part.start / len(weights))
            means[part] = error(weights[part] @ columns.T, y).mean(axis=1)
    return means


def condensed(row: RowLoss, columns: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Rows with the same mean loss at all weights. For squares, R of a QR needs only P + 1."""
    rows, weights = columns.shape
    if row is not SQUARED or weights > _MOST_CONDENSED or rows < 100:
        return columns, y
    triangle = np.asarray(np.linalg.qr(np.column_stack([columns, y]), mode="r"))
    triangle *= (len(triangle) / rows) ** 0.5
    return triangle[:, :-1].copy(), triangle[:, -1].copy()


@dataclass(frozen=True, eq=False)
class ModelLoss:
    """Σ row loss + λ Σw², all divided by N with `mean`. Column 0 is the intercept's, and is free.

    A batch of n rows bears n / N of the penalty, so that an epoch bears it once.
    """

    columns: Floats
    y: Floats
    row: RowLoss
    penalty: float = 0.0
    mean: bool = True

    @property
    def factor(self) -> float:
        return 1 / len(self.y) if self.mean else 1.0

    @cached_property
    def whole(self) -> tuple[Floats, Floats]:
        """The columns and y that stand for all rows."""
        return condensed(self.row, self.columns, self.y)

    def __call__(self, weights: Floats) -> Floats:
        """For each row of `weights` (T, P)."""
        total = len(self.y) * mean_errors(self.row.value, *self.whole, weights)
        if self.penalty:
            total += self.penalty * (weights[:, 1:] ** 2).sum(axis=1)
        return self.factor * total

    def gradient_parts(self, weights: Floats, rows: Ints | None = None) -> tuple[Floats, Floats]:
        """What the rows, or a batch of them, and the penalty each give to ∇L."""
        columns, y = self.whole if rows is None else (self.columns[rows], self.y[rows])
        count = 1 if self.mean else len(self.y if rows is None else rows)
        pull = (2 * self.penalty * count / len(self.y)) * weights
        pull[0] = 0
        return (self.row.derivative(columns @ weights, y) @ columns) * (count / len(y)), pull

    @cached_property
    def hessian(self) -> Floats:
        """For classes that is at z = 0, where it is most."""
        summed = self.row.bend * (self.columns.T @ self.columns)
        summed[1:, 1:] += 2 * self.penalty * np.eye(len(summed) - 1)
        return self.factor * summed

    @cached_property
    def rate_limit(self) -> float:
        return 2 / float(np.linalg.eigvalsh(self.hessian)[-1])

    def batch_limit(self, size: int) -> float:
        """About where plain descent on batches begins to diverge, as for a line."""
        rows = len(self.y)
        if not 0 < size < rows:
            return self.rate_limit
        own = self.row.bend * np.einsum("np,np->n", self.columns, self.columns)
        together = 2 / self.rate_limit / self.factor / rows
        summed = max(float(own @ (own / own.sum())), together) + (size - 1) * together
        return 2 / summed * (size if self.mean else 1)


def _plain_steps(loss: ModelLoss, rate: float, start: Floats, steps: int) -> Floats:
    """θ after each plain step on squares.

    There a step is linear: each move is the last one times I − ηH. So n moves give the next n.
    """
    moves = -rate * np.add(*loss.gradient_parts(start))[None]
    factor = np.eye(len(start)) - rate * loss.hessian
    while len(moves) < steps:
        moves, factor = np.vstack([moves, moves @ factor]), factor @ factor
    return np.asarray(start + moves[:steps].cumsum(axis=0))


def descend_model(
    loss: ModelLoss,
    start: Floats,
    rule: Rule,
    constants: Constants,
    steps: int,
    batches: Batches,
    least: float,
    tick: Tick = no_tick,
    remember: bool = False,
) -> Run:
    """It has converged if its loss ends near `least`."""

    def gradient(weights: list[Floats], rows: Ints | None) -> list[Floats]:
        from_rows, from_penalty = loss.gradient_parts(weights[0], rows)
        return [from_rows + from_penalty]

    dealt = None if batches.whole else map(batches.rows_of, count(1))
    first = float(loss(start[None])[0])
    level = loss.factor * float(((loss.y - loss.y.mean()) ** 2).sum()) or first
    cells = loss.whole[0].size + (0 if batches.whole else batches.size * len(start))
    linear = loss.row is SQUARED and rule is plain and constants.schedule == "constant"
    leaps = linear and batches.whole and len(start) <= _MOST_CONDENSED
    return descend(
        partial(_plain_steps, loss, constants.rate)
        if leaps
        else walk(gradient, [start], rule, constants, dealt),
        loss,
        start.tolist(),
        steps,
        size=first,
        converged=lambda end: loss(end[None])[0] - least <= max(CONVERGED * least, 1e-12 * level),
        tick=tick,
        chunk=min(max(4 * _CELLS_A_BLOCK // cells, 1), 512),
        remember=remember,
    )
