"""The one rule for verdicts: a difference is real if chance gives it less than once in a hundred.

Whoever picks the largest of several differences has had several `tries`, and each must pass a
level that many times stricter (Bonferroni).
"""

import math

import numpy as np

from bvstudio.engine.basics import Floats

LEVEL = 0.01


def beyond_chance(p: float, tries: int = 1) -> bool:
    """`p` is how often chance alone gives so large a difference. NaN is no evidence."""
    return p * tries < LEVEL


def extra_terms_p(before: float, after: float, extra: float, spare: float) -> float:
    """The F-test of `extra` parameters that lower a sum of squares, and leave `spare` rows over.

    F = ((before − after) / extra) / (after / spare).
    """
    if not (extra > 0 and spare > 0 and before > after >= 0):
        return 1.0
    return _beta(after / before, spare / 2, extra / 2)


def difference_p(difference: float, standard_error: float, freedom: float) -> float:
    """The one-sided t-test of a difference that should be positive: t = difference / error."""
    if not (difference > 0 and freedom > 0 and standard_error >= 0):
        return 1.0
    ratio = min(standard_error / difference, 1e100) ** 2 * freedom
    return _beta(ratio / (1 + ratio), freedom / 2, 0.5) / 2


def mean_p(differences: Floats) -> float:
    """The one-sided t-test of independent differences whose mean should be positive."""
    count, size = len(differences), float(np.abs(differences).max(initial=0))
    if count < 2 or not 0 < size < math.inf:
        return 1.0
    scaled = differences / size
    return difference_p(float(scaled.mean()), float(scaled.std(ddof=1)) / count**0.5, count - 1)


def larger_p(first: Floats, second: Floats) -> float:
    """The test that paired errors, none negative, are larger in `first`.

    One wild error hides any gap from the t-test, so each gap is also tried as a share of its pair.
    """
    with np.errstate(over="ignore", invalid="ignore"):
        gaps = first - second
        shares = np.nan_to_num(gaps / (first + second))
    return min(2 * mean_p(gaps), 2 * mean_p(shares), 1.0)


def sign_p(wins: int, losses: int) -> float:
    """The one-sided sign test: how often a fair coin wins so many of wins + losses tosses."""
    return _beta(0.5, wins, losses + 1) if wins else 1.0


def _beta(x: float, a: float, b: float) -> float:
    """The regularised incomplete beta function, which gives the tails of F and t."""
    if not 0 < x < 1:
        return float(x >= 1)
    # The continued fraction converges quickly on this side of the mean.
    if x > (a + 1) / (a + b + 2):
        return 1 - _beta(1 - x, b, a)
    # Lentz's method, which works the fraction out from the top and so can stop when it settles.
    fraction, above, below = 1.0, 1.0, 0.0
    for m in range(1, 31 + round(2 * math.sqrt(min(a, b)))):
        odd = -(a + m - 1) * (a + b + m - 1) * x / ((a + 2 * m - 2) * (a + 2 * m - 1))
        even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
        for term in (odd, even):
            above, below = 1 + term / above, 1 / (1 + term * below)
            fraction *= above * below
        if abs(above * below - 1) < 1e-15:
            break
    scale = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
    return math.exp(scale + a * math.log(x) + b * math.log1p(-x)) / (a * fraction)
