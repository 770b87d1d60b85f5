"""Gradient descent, θ ← θ − η∇L(θ): the one loop, and its use on formulas and on a line's loss.

θ is a list of floats, which are many times faster than small arrays, or of arrays.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat
from math import hypot, isfinite
from typing import Any, Literal

import numpy as np

from bvstudio.engine.basics import Floats, Tick, no_tick
from bvstudio.engine.descent.line_loss import CHUNK, Batches, LineLoss, line_gradient
from bvstudio.engine.descent.optimizers import Constants, Rule, Value, plain

MILLIONFOLD = 1e6
# Relative to the terms of a sum, what is smaller than this is rounding.
ROUNDING = 1e-14

Status = Literal["converged", "diverged", "unfinished"]
# From θ and a step's batch to the derivative by each item of θ.
Gradient = Callable[[list[Value], Any], Sequence[Value]]
# From θ and a number of steps to θ after each of them, for a rule with no memory.
Leap = Callable[[Floats, int], Floats]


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


def walk(
    gradient: Gradient,
    start: Sequence[Value],
    rule: Rule,
    constants: Constants,
    batches: Iterable[Any] | None = None,
) -> Iterator[list[Value]]:
    """θ, then m, then s, in one list after each step. All derivatives are taken before any move.

    The next step starts from that very list.
    """
    count = len(start)
    state = [*start, *(0.0 * value for value in (*start, *start))]
    places = [(k, k + count, k + 2 * count) for k in range(count)]
    for t, batch in enumerate(repeat(None) if batches is None else batches, 1):
        derivatives, state = gradient(state[:count], batch), state.copy()
        for k, m, s in places:
            move, state[m], state[s] = rule(derivatives[k], state[m], state[s], t, constants)
            state[k] = state[k] - move
        yield state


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


def descend(
    steps_taken: Iterator[list[Value]] | Leap,
    loss: Callable[[Floats], Floats],
    start: Sequence[float],
    steps: int,
    *,
    size: float,
    converged: Callable[[Floats], bool],
    tick: Tick = no_tick,
    chunk: int = 512,
    remember: bool = False,
    rests: bool = False,
) -> Run:
    """Record a walk, until it ends or its loss passes a million times `size`.

    `loss` takes rows of weights. With `rests`, a step that changes nothing is followed by its like.
    """
    count = len(start)
    first = [*start, *[0.0] * (2 * count)]
    with np.errstate(all="ignore"):
        record = _Record(first, float(loss(np.array([start]))[0]), MILLIONFOLD * size, steps)
        resting = False
        while record.left:
            if resting:
                states = np.tile(record.states[record.done], (min(record.left, 50_000), 1))
            elif callable(steps_taken):
                states = np.zeros((min(record.left, chunk), 3 * count))
                states[:, :count] = steps_taken(record.states[record.done, :count], len(states))
            else:
                taken = islice(steps_taken, min(record.left, chunk))
                states = np.array(list(chain.from_iterable(taken))).reshape(-1, 3 * count)
                resting = rests and len(states) > 1 and bool((states[-1] == states[-2]).all())
            record.add(states, loss(states[:, :count]))
            tick(record.done / steps)
        arrived = not record.diverged and converged(record.states[record.done, :count])
    return record.run(count, arrived, remember)


def descend_function(
    loss: Callable[..., Floats],
    derivatives: Sequence[Callable[..., float]],
    start: Sequence[float],
    rule: Rule,
    constants: Constants,
    steps: int,
    tick: Tick = no_tick,
    remember: bool = False,
) -> Run:
    """On any function, with a derivative for each weight. Converged: ∇L shrank a millionfold."""

    def gradient(weights: Sequence[float], batch: None = None) -> list[float]:
        return [derivative(*weights) for derivative in derivatives]

    first_loss, steepness = abs(float(loss(*map(np.array, start)))), hypot(*gradient(start))
    # A function may pass through 0 at the start. Growth is then measured by the first step's drop.
    drop = constants.rate * steepness * steepness
    return descend(
        walk(gradient, start, rule, constants),
        lambda weights: loss(*weights.T),
        start,
        steps,
        size=first_loss if first_loss * MILLIONFOLD > drop else drop,
        converged=lambda end: hypot(*gradient(end.tolist())) * MILLIONFOLD <= steepness,
        tick=tick,
        chunk=256,
        remember=remember,
        rests=rule is plain,
    )


def descend_curve(
    loss: Callable[[Floats], Floats],
    derivative: Callable[[float], float],
    start: float,
    rate: float,
    steps: int,
) -> Run:
    """w ← w − η·dL/dw."""
    return descend_function(loss, [derivative], [start], plain, Constants(rate), steps)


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
    """w ← w − rule(∂L/∂w) and b ← b − rule(∂L/∂b)."""
    # From a perfect fit any jitter would be a millionfold, so the line ŷ = 0 is the measure then.
    first_loss, flat = loss(*start), loss(0.0, 0.0)
    return descend(
        walk(line_gradient, start, rule, constants, chain.from_iterable(batches.chunks(loss))),
        lambda weights: loss(*weights.T),
        start,
        steps,
        size=first_loss if first_loss > ROUNDING**2 * flat else flat,
        converged=lambda end: loss.excess(*end) <= loss.tolerance,
        tick=tick,
        chunk=CHUNK if batches.whole else max(CHUNK // batches.size, 1),
        remember=remember,
    )
