"""Gradient descent, θ ← θ − η∇L(θ): on a curve L(w), and on the loss of a line L(w, b).

The loops use plain floats, which are many times faster than small arrays.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import isfinite
from typing import Literal

import numpy as np

from bvstudio.engine.basics import Floats, Tick, no_tick
from bvstudio.engine.descent.line_loss import Batches, LineLoss
from bvstudio.engine.descent.optimizers import Constants, Rule

MILLIONFOLD = 1e6
# Relative to the terms of a sum, what is smaller than this is rounding.
ROUNDING = 1e-14

Status = Literal["converged", "diverged", "unfinished"]


@dataclass(frozen=True, eq=False)
class Run:
    """T steps on P weights. `weights` is (T + 1, P) and `loss` (T + 1,); both begin with step 0.

    A run that diverges ends with its last finite step.
    """

    weights: Floats
    loss: Floats
    status: Status
    # The weights of the step that had no finite loss, if that is what ended the run.
    beyond: tuple[float, ...] = ()
    # (T + 1, 2, P): the optimizer's m and s after each step, where they were asked for.
    memory: Floats | None = None

    @property
    def last(self) -> int:
        return len(self.loss) - 1


class _Record:
    """Keeps steps a chunk at a time, until the loss passes `ceiling` or is not finite."""

    def __init__(self, start: list[float], loss: float, ceiling: float, steps: int) -> None:
        self.states = np.empty((steps + 1, len(start)))
        self.losses = np.empty(steps + 1)
        self.states[0], self.losses[0] = start, loss
        self.ceiling, self.steps, self.done = ceiling, steps, 0
        self.diverged = not isfinite(loss)
        self.beyond: list[float] = []

    @property
    def left(self) -> int:
        return 0 if self.diverged else self.steps - self.done

    def add(self, states: Floats, losses: Floats) -> None:
        finite = np.isfinite(losses) & np.isfinite(states).all(axis=1)
        bad = np.flatnonzero(~finite | (losses > self.ceiling))
        kept = len(losses)
        if len(bad):
            self.diverged, kept = True, int(bad[0] + finite[bad[0]])
            self.beyond = [] if finite[bad[0]] else states[kept].tolist()
        span = slice(self.done + 1, self.done + 1 + kept)
        self.states[span], self.losses[span] = states[:kept], losses[:kept]
        self.done += kept

    def run(self, weights: int, converged: bool, remember: bool = False) -> Run:
        states = self.states[: self.done + 1]
        return Run(
            states[:, :weights].copy(),
            self.losses[: self.done + 1].copy(),
            "diverged" if self.diverged else "converged" if converged else "unfinished",
            tuple(self.beyond[:weights]),
            states[:, weights:].reshape(-1, 2, weights).copy() if remember else None,
        )


def descend_curve(
    loss: Callable[[Floats], Floats],
    slope: Callable[[float], float],
    start: float,
    rate: float,
    steps: int,
    tick: Tick = no_tick,
) -> Run:
    """w ← w − η·dL/dw."""
    first_loss, first_slope = float(loss(np.array(start))), slope(start)
    # A curve may pass through 0 at the start. Growth is then measured by the first step's drop.
    drop = rate * first_slope * first_slope
    size = abs(first_loss) if abs(first_loss) * MILLIONFOLD > drop else drop
    record = _Record([start], first_loss, MILLIONFOLD * size, steps)
    w = start
    while record.left:
        path = []
        if w - rate * slope(w) == w:
            trail = np.full(min(record.left, 50_000), w)  # At rest: every step is the same.
        else:
            for _ in range(min(record.left, 512)):
                w = w - rate * slope(w)
                path.append(w)
                if not isfinite(w):
                    break
            trail = np.array(path)
        record.add(trail[:, None], loss(trail))
        tick(record.done / steps)
    return record.run(1, abs(slope(w)) * MILLIONFOLD <= abs(first_slope))


def descend_line(
    loss: LineLoss,
    start: tuple[float, float],
    rule: Rule,
    constants: Constants,
    steps: int,
    batches: Batches,
    tick: Tick = no_tick,
    remember: bool = False,
) -> Run:
    """w ← w − rule(∂L/∂w) and b ← b − rule(∂L/∂b), with both slopes taken before either moves."""
    w, b = start
    m_w = m_b = s_w = s_b = 0.0
    # From a perfect fit any jitter would be a millionfold, so the line ŷ = 0 is the measure then.
    first_loss, flat = loss(w, b), loss(0.0, 0.0)
    size = first_loss if first_loss > ROUNDING**2 * flat else flat
    record = _Record([w, b, m_w, m_b, s_w, s_b], first_loss, MILLIONFOLD * size, steps)
    chunks = batches.chunks(loss)
    while record.left:
        path: list[float] = []
        for t, (xx, x, ones, xy, y) in enumerate(next(chunks)[: record.left], record.done + 1):
            move_w, m_w, s_w = rule(xx * w + x * b - xy, m_w, s_w, t, constants)
            move_b, m_b, s_b = rule(x * w + ones * b - y, m_b, s_b, t, constants)
            w, b = w - move_w, b - move_b
            path += (w, b, m_w, m_b, s_w, s_b)
        states = np.array(path).reshape(-1, 6)
        record.add(states, loss(states[:, 0], states[:, 1]))
        tick(record.done / steps)
    return record.run(2, loss.excess(w, b) <= loss.tolerance, remember)
