"""Entropy, Gini and the scores of a split. Logarithms are base 2, and 0 · log 0 = 0."""

from dataclasses import dataclass

import numpy as np

from bvstudio.engine.basics import Floats, Ints

# Scores this close are equal: only rounding tells them apart.
TIE = 1e-12


def shares(counts: Ints | Floats) -> Floats:
    """pₖ = nₖ / n along the last axis. An empty node has all shares 0."""
    total = counts.sum(axis=-1, keepdims=True)
    p: Floats = counts / np.where(total > 0, total, 1)
    return p


def surprise(p: Floats) -> Floats:
    """−log p, for p > 0."""
    return 0.0 - np.log2(p)


def entropy_terms(p: Floats) -> Floats:
    """−p · log p."""
    return p * surprise(np.where(p > 0, p, 1.0))


def entropy(counts: Ints | Floats) -> Floats:
    """H = −Σ pₖ log pₖ. Counts (…, classes) give (…)."""
    bits: Floats = entropy_terms(shares(counts)).sum(axis=-1)
    return bits


def gini(counts: Ints | Floats) -> Floats:
    """Gini = 1 − Σ pₖ² = Σ pₖ (1 − pₖ). Counts (…, classes) give (…)."""
    p = shares(counts)
    impurity: Floats = (p * (1 - p)).sum(axis=-1)
    return impurity


@dataclass(frozen=True, eq=False)
class Scores:
    """`gini` is weighted, after the split. `gain_ratio` is NaN where S = 0."""

    conditional_entropy: Floats
    gain: Floats
    split_information: Floats
    gain_ratio: Floats
    gini: Floats


def scores(counts: Ints | Floats, lacking: Ints | Floats | None = None) -> Scores:
    """H(D|A) = Σ |Dᵢ|/|D| · H(Dᵢ), gain = H(D) − H(D|A), S = −Σ |Dᵢ|/|D| · log |Dᵢ|/|D|,
    ratio = gain / S, and Gini(D, A) = Σ |Dᵢ|/|D| · Gini(Dᵢ).

    Counts (…, branches, classes) give scores (…). `lacking` counts, by class, further rows that
    lack the feature. The fall in entropy or Gini is then multiplied by ρ, the share of the rows
    that have it, and in S the others are one more branch.
    """
    known, weights = counts.sum(axis=-2), shares(counts.sum(axis=-1))
    conditional = (weights * entropy(counts)).sum(axis=-1)
    gain, after = entropy(known) - conditional, (weights * gini(counts)).sum(axis=-1)
    information = entropy_terms(weights).sum(axis=-1)
    if lacking is not None and lacking.any():
        rho = known.sum(axis=-1) / (known + lacking).sum(axis=-1)
        gain, after = rho * gain, gini(known + lacking) - rho * (gini(known) - after)
        information = rho * information + entropy_terms(rho) + entropy_terms(1 - rho)
    gain = np.where(gain > TIE, gain, 0.0)
    ratio = gain / np.where(information > 0, information, np.nan)
    return Scores(conditional, gain, information, ratio, after)


def first_best(merits: Floats) -> tuple[Ints, Ints]:
    """Along the last axis: the first of the largest merits, and how many tie for it."""
    level = merits >= merits.max(axis=-1, keepdims=True) - TIE
    return level.argmax(axis=-1), level.sum(axis=-1)
