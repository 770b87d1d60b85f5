"""The path of lasso.py in many samples at once, from their sums [Z | y]ᵀ[Z | y] alone.

The sums are kept swept on the free columns F. They then hold −(ZᵀZ)⁻¹ among those, each other
column's least-squares weights on them, and the sums of what those fits leave. Sums square the
rows' condition, so a sample whose free columns are nearly dependent goes to lasso.py instead.
"""

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints, Tick
from bvstudio.engine.models.solvers.lasso import lasso_weights

# The least share of a free column's squared length that must lie outside the others' span.
LEAST_OWN = 1e-6


def lasso_weights_each(rows: Floats, penalties: Floats, factors: Floats, tick: Tick) -> Floats:
    """Of shape (penalties, samples, p), for `rows` [Z | y] (samples, N, p + 1)."""
    sums = np.ascontiguousarray((rows.transpose(0, 2, 1) @ rows).transpose(1, 2, 0))
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        weights, solved = _follow(sums, penalties / 2, np.ascontiguousarray(factors.T), tick)
    for sample in np.flatnonzero(~solved):
        own = rows[sample]
        weights[:, sample] = lasso_weights(
            own[:, :-1], own[:, -1], penalties, factors[sample], tick
        )
    return weights


def _follow(sums: Floats, halves: Floats, factors: Floats, tick: Tick) -> tuple[Floats, Bools]:
    """The weights, and the samples that have them all. Here the sample is the last axis."""
    size, samples = factors.shape
    weights, solved = np.zeros((len(halves), samples, size)), np.full(samples, not size)
    going, waiting = np.arange(samples), np.ones((len(halves), samples), dtype=bool)
    sums, lengths = sums[:size], np.einsum("kku->ku", sums[:size, :size]).copy()
    signs, t, last = np.zeros((size, samples)), np.full(samples, np.inf), np.zeros(samples, np.intp)
    for step in range(10 * size):
        tick(step / (step + size))
        # A free weight is p + t·q. For any other column, that is its Σ z·residual.
        p, q = sums[:, size], np.einsum("jku,ku->ju", sums[:, :size], factors * signs)
        room, each = factors - np.sign(p) * q, np.arange(len(going))
        bends = np.where(signs == 0, np.abs(p) / room, -p / q)
        bends[~np.where(signs == 0, room > 0, signs * q > 0)] = 0.0
        # Rounding must not undo the last bend on the spot.
        bends[last, each] *= bends[last, each] < t * (1 - 1e-9)
        t = np.clip(bends.max(axis=0), 0.0, t)
        penalty, at = (waiting & (halves[:, None] >= t * (1 - 1e-12))).nonzero()
        line = p[:, at] + halves[penalty] * q[:, at]
        weights[penalty, going[at]] = np.where(line * signs[:, at] > 0, line, 0.0).T
        waiting[penalty, at] = False
        solved[going] = done = ~waiting.any(axis=0)

        last = (bends >= t * (1 - 1e-11)).argmax(axis=0)
        signs[last, each] = np.where(signs[last, each] == 0, np.sign(p[last, each]), 0.0)
        _sweep(sums, last, joins=signs[last, each] != 0)
        inflation = -np.einsum("kku->ku", sums[:, :size]) * lengths
        sound = ((signs == 0) | ((inflation > 0) & (inflation < 1 / LEAST_OWN))).all(axis=0)
        (kept,) = (sound & ~done).nonzero()
        if not len(kept):
            break
        if len(kept) < len(going):
            state = going, waiting, sums, lengths, factors, signs, t, last
            going, waiting, sums, lengths, factors, signs, t, last = (
                part.take(kept, axis=-1) for part in state
            )
    return weights, solved


def _sweep(sums: Floats, column: Ints, joins: Bools) -> None:
    """In place: free each sample's column, or take it out again."""
    each = np.arange(len(column))
    row = np.ascontiguousarray(sums[column, :, each].T)
    pivot = row[column, each]
    shares = row / pivot
    sums -= row[:-1, None] * shares
    shares *= np.where(joins, 1.0, -1.0)
    shares[column, each] = -1 / pivot
    sums[column, :, each], sums[:, column, each] = shares.T, shares[:-1]
