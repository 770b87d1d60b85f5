"""Whether two trials differ by more than chance.

On a formula the evidence is the universes. On a table it is the rows, since more resamples of the
same rows bring no news of where those came from.
"""

import math

import numpy as np

from bvstudio.demos.bias.common.experiment import ErrorTerms, Trial
from bvstudio.engine.basics import Floats
from bvstudio.engine.selection.chance import beyond_chance, difference_p, larger_p, mean_p


def has_bias(split: ErrorTerms, universes: int) -> bool:
    """Whether the mean fit lies further from the truth than a mean of so many fits may stray."""
    p = difference_p(split.missed**0.5, _stray(split, universes), universes - 1)
    return beyond_chance(p, 2)


def more_error(a: Trial, b: Trial, tries: int = 1) -> bool:
    on_table = a.split.noise is None
    errors = (t.left_out.by_row()[1] if on_table else t.errors for t in (a, b))
    return beyond_chance(larger_p(*_both_known(*errors)), tries)


def more_variance(a: Trial, b: Trial, tries: int = 1) -> bool:
    return beyond_chance(larger_p(*_both_known(_variances(a), _variances(b))), tries)


def more_missed(a: Trial, b: Trial, tries: int = 1) -> bool:
    """Whether `a` has more bias², or on a table more bias² + noise."""
    if a.split.noise is None:
        # The mean of n fits misses by variance / (n − 1) through chance alone.
        first, second = _both_known(
            *(
                t.left_out.by_row()[0] - _variances(t) / np.maximum(t.left_out.counts - 1, 1)
                for t in (a, b)
            )
        )
        return beyond_chance(mean_p(first - second), tries)
    count, gap = a.universes.count, a.split.missed**0.5 - b.split.missed**0.5
    error = math.hypot(_stray(a.split, count), _stray(b.split, count))
    return beyond_chance(difference_p(gap, error, count - 1), tries)


def _stray(split: ErrorTerms, universes: int) -> float:
    """The standard error of the mean fit."""
    return math.sqrt(split.variance / max(universes - 1, 1))


def _variances(trial: Trial) -> Floats:
    if trial.split.noise is not None:
        return trial.deviations
    missed, total = trial.left_out.by_row()
    return np.maximum(total - missed, 0)


def _both_known(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    known = ~np.isnan(a + b)
    return a[known], b[known]
