"""The lasso: minimise Σ(y − Zw)² + λ Σ fⱼ|wⱼ|, for columns Z and a y that are centred.

While the same weights are free of 0, with signs s, they are a straight line in t = λ/2:

    w = a − t·b,  where a is their least-squares fit and b = (ZᵀZ)⁻¹·f·s.

So the whole path is followed down from the λ at which all are 0 (homotopy). It bends where a
weight returns to 0, or where another column's Σ z·residual reaches ±t·f. Every other weight is
exactly 0. Of identical columns, the first takes the weight.
"""

import numpy as np

from bvstudio.engine.basics import Floats, Tick, no_tick
from bvstudio.engine.models.solvers.ridge import triangle_of

# A column with less than this share of its length outside the free columns' span adds nothing.
DEPENDENT = 1e-9


def lasso_weights(
    columns: Floats, y: Floats, penalties: Floats, factors: Floats, tick: Tick = no_tick
) -> Floats:
    """Of shape (penalties, columns). The R of a QR factorisation of [Z | y] serves as the rows."""
    size = columns.shape[1]
    weights, halves = np.zeros((len(penalties), size)), np.asarray(penalties) / 2
    # The rows are kept rotated so that the free columns form a triangle at the top.
    rows = np.column_stack([columns, y])
    if len(rows) > size + 1:
        rows = triangle_of(rows)
    least = DEPENDENT**2 * (rows[:, :size] ** 2).sum(axis=0)
    free: list[int] = []
    waiting: list[int] = np.argsort(halves).tolist()
    (signs, at_bend), t, last = np.zeros((2, size)), np.inf, -1
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        for step in range(100 * size):
            tick(step / (step + size))
            top, rest = rows[: len(free)], rows[len(free) :]
            inverse = np.linalg.inv(top[:, free])
            pull = (factors * signs)[free] @ inverse
            a, b = inverse @ top[:, size], inverse @ pull
            # Each column's Σ z·residual is p + t·q.
            p, q = rest[:, size] @ rest[:, :size], pull @ top[:, :size]
            room = factors - np.sign(p) * q
            can_join = (room > 0) & ((rest[:, :size] ** 2).sum(axis=0) > least)
            bends = np.where(can_join, np.abs(p) / room, 0.0)
            bends[free] = np.where(signs[free] * b < 0, a / b, 0.0)
            # Rounding must not undo the last bend on the spot.
            if last >= 0 and bends[last] >= t * (1 - 1e-9):
                bends[last] = 0.0
            bend = min(max(float(bends.max()), 0.0), t)
            while waiting and halves[waiting[-1]] >= bend * (1 - 1e-12):
                line = a - halves[waiting[-1]] * b
                weights[waiting.pop(), free] = np.where(line * signs[free] > 0, line, 0.0)
            if not waiting:
                return weights
            at_bend[:] = 0.0
            at_bend[free] = a - bend * b
            t, last = bend, int((bends >= bend * (1 - 1e-11)).argmax())
            if signs[last]:
                _release(rows, free, last)
                signs[last] = 0.0
            else:
                _reflect(rest, last)
                free.append(last)
                signs[last] = np.sign(p[last])
    # Only rounding can make the path so long, and its last bend then stands for the rest.
    weights[waiting] = at_bend
    return weights


def _reflect(rows: Floats, column: int) -> None:
    """Householder's reflection, in place, that leaves only the column's first entry."""
    normal = rows[:, column].copy()
    normal[0] += np.copysign(np.sqrt(normal @ normal), normal[0])
    rows -= normal[:, None] * (2 / (normal @ normal) * (normal @ rows))
    rows[1:, column] = 0.0


def _release(rows: Floats, free: list[int], column: int) -> None:
    """Take a column out of the triangle, and close the gap."""
    place = free.index(column)
    free.remove(column)
    for row in range(place, len(free)):
        _reflect(rows[row : row + 2], free[row])
