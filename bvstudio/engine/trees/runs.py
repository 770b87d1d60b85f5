"""Working on many nodes at once: their rows lie end to end in one array, a run for each."""

from itertools import pairwise

import numpy as np

from bvstudio.engine.basics import Floats, Ints
from bvstudio.engine.trees.splits import Weights


def starts_of(sizes: Ints) -> Ints:
    starts: Ints = sizes.cumsum() - sizes
    return starts


def spread(starts: Ints, sizes: Ints) -> Ints:
    """start, start + 1, … for each run in turn."""
    offsets = (starts - starts_of(sizes)).repeat(sizes)
    return offsets + np.arange(len(offsets))


def batches(sizes: Ints, budget: int) -> list[slice]:
    """Neighbouring runs that hold about `budget` values together."""
    batch = starts_of(sizes) // budget
    if not len(sizes) or not batch[-1]:
        return [slice(0, len(sizes))] * bool(len(sizes))
    edges = [0, *(np.flatnonzero(batch[1:] != batch[:-1]) + 1).tolist(), len(sizes)]
    return [slice(*pair) for pair in pairwise(edges)]


def sorted_with(keys: Ints, places: Ints, limit: int) -> tuple[Ints, Ints]:
    """Both in order of the keys. Sorting them as one number is much faster than `argsort`."""
    bits = limit.bit_length()
    packed = keys << bits
    packed |= places
    packed.sort()
    return packed >> bits, packed & ((1 << bits) - 1)


def running_sums(values: Weights, starts: Ints, sizes: Ints) -> tuple[Weights, Weights]:
    """Along the last axis: the sums so far within each run, and each run's total.

    No run is empty, and `values` is overwritten.
    """
    totals, firsts = np.add.reduceat(values, starts, axis=-1), values.take(starts, axis=-1)
    # Starting each run from 0 keeps the digits that one long sum would lose.
    values[..., starts[1:]] -= totals[..., :-1]
    sums = values.cumsum(axis=-1, out=values)
    if sums.dtype.kind == "f":
        sums -= (sums.take(starts, axis=-1) - firsts).repeat(sizes, axis=-1)
    return sums, totals


def first_largest(values: Floats, starts: Ints, sizes: Ints, slack: Floats) -> tuple[Ints, Ints]:
    """For each run: the place of its first largest value, give or take `slack`, and its ties."""
    least = np.maximum.reduceat(values, starts) - slack
    (level,) = (values >= least.repeat(sizes)).nonzero()
    first = level.searchsorted(starts)
    ties = -first
    ties[:-1] += first[1:]
    ties[-1] += len(level)
    return level[first], ties
