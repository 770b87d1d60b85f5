"""Which models of a row, from the simplest to the richest, underfit or overfit beyond chance.

A model overfits if a simpler one does better on the test rows, though worse on the training rows.
Otherwise it underfits if any other does better on the test rows, or if a richer one does on the
training rows, by the F-test of its extra parameters.

Two tests compare test residuals. The paired t-test of their sizes finds many small gains, but
never a few huge misses, which swell its standard error too. The F-test of the ratio of the two
sums of squares finds those; it ignores the pairing, which makes it cautious.

Classifiers are compared by the sign test on the rows that only one of the two gets right (McNemar).
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints
from bvstudio.engine.selection.chance import (
    beyond_chance,
    difference_p,
    extra_terms_p,
    mean_p,
    sign_p,
)

Verdict = Literal["underfits", "overfits", "adequate"]
# On a huge table even a trifle is beyond chance. A sum of squares must differ by this factor.
TRIFLE = 1.01
# A richer model is as good as an adequate one if its test error is surely within this factor.
AS_GOOD = 1.25
# With fewer rows to spare than this, to find no fault says nothing.
FEWEST_SPARE = 5
# No difference of fewer standard deviations is beyond chance, so its slow tail is not worked out.
HOPELESS = 2.3


@dataclass(frozen=True)
class Judgement:
    """`verdict` is None if the data cannot tell.

    `better` is the model that shows up a fault: on the test rows if `tested`, else in training.
    """

    verdict: Verdict | None = None
    better: int | None = None
    tested: bool = False


def judge(
    squares: Floats, parameters: Floats, rows: int, residuals: Floats | Bools
) -> list[Judgement]:
    """A judgement for each of M models, given from the simplest to the richest.

    `squares` (M,) is Σ(y − ŷ)² on the `rows` training rows; NaN leaves a model out. `parameters`
    (M,) is the trace of the hat matrix; where it is NaN only the test rows count. `residuals`
    (M, T) is y − ŷ on the test rows, and T may be 0. Misses by mere rounding must be given as 0.
    For classifiers, `squares` counts the misclassified rows, and boolean `residuals` mark them.
    """
    judgements = [Judgement()] * len(squares)
    known = np.flatnonzero(~np.isnan(squares))
    kind = _TestMisses if residuals.dtype == bool else _TestRows
    tests = kind(np.asarray(residuals, dtype=np.float64))
    for place, model in enumerate(known.tolist()):
        simpler, richer = known[:place], known[place + 1 :]
        if (better := tests.better(model, simpler, 2 * len(simpler))) is not None:
            # A penalty can leave a model many parameters, and yet too stiff to follow the rows.
            stiff = squares[model] > squares[better]
            judgements[model] = Judgement("underfits" if stiff else "overfits", better, True)
        else:
            judgements[model] = _against_richer(model, richer, squares, parameters, rows, tests)
    passed = [model for model in known.tolist() if not judgements[model].verdict]
    if not passed or len(known) < 2:
        return judgements

    # The simplest model with no fault is adequate. What a richer one adds may be noise.
    first = passed[0]
    if np.nan_to_num(rows - parameters[first]) + tests.count >= FEWEST_SPARE:
        for model in passed:
            alike = model == first or parameters[model] - parameters[first] < 0.999
            if alike or tests.as_good(model, first):
                judgements[model] = Judgement("adequate")
    return judgements


def _against_richer(
    model: int, richer: Ints, squares: Floats, parameters: Floats, rows: int, tests: "_TestRows"
) -> Judgement:
    """The next model is the likeliest, so it has half the level and all other tries share half."""
    tries = 2 * 3 * len(richer)
    extras, spares = parameters[richer] - parameters[model], rows - parameters[richer]
    before, after = float(squares[model]), squares[richer]
    with np.errstate(over="ignore", invalid="ignore"):
        # A fraction of a parameter can gain by chance nearly what a whole one does.
        counted = np.maximum(extras, 1)
        hopeful = (before - after) * spares > after * (counted + HOPELESS * np.sqrt(2 * counted))
        hopeful &= (extras > 0) & (spares >= 1) & (before > TRIFLE * after)
    for place in np.flatnonzero(hopeful).tolist():
        p = extra_terms_p(before, float(after[place]), float(counted[place]), float(spares[place]))
        other = int(richer[place])
        found = beyond_chance(p, tries if place else 2)
        if found and tests.better(other, np.array([model]), 2) is None:
            return Judgement("underfits", other)
    better = tests.better(model, richer, tries)
    return Judgement() if better is None else Judgement("underfits", better, True)


class _TestRows:
    """The sums that compare any two models on the test rows."""

    def __init__(self, residuals: Floats) -> None:
        self.count = residuals.shape[1]
        self._sizes = np.fmin(np.abs(residuals), 1e140)
        self._squares = np.einsum("mt,mt->m", self._sizes, self._sizes)
        self._means = self._sizes.sum(axis=1) / max(self.count, 1)
        centred = self._sizes - self._means[:, None]
        self._products = centred @ centred.T

    def better(self, model: int, others: Ints, tries: int) -> int | None:
        """One of the others that does better than this model, beyond chance."""
        count, squares, products = self.count, self._squares, self._products
        others = others[squares[model] > TRIFLE * squares[others]]
        if count < 2 or not len(others):
            return None
        lowest = int(others[squares[others].argmin()])
        least = float(squares[lowest])
        own = float(squares[model])
        # The logarithm of their ratio has a standard deviation of at least 2 / √count.
        hopeful = own > least * np.exp(2 * HOPELESS / count**0.5)
        if hopeful and beyond_chance(extra_terms_p(own + least, least, count, count), tries):
            return lowest
        gains = self._means[model] - self._means[others]
        spreads = products[model, model] + products[others, others] - 2 * products[model, others]
        errors = np.sqrt(spreads.clip(0) / (count * (count - 1)))
        surest = int(np.arctan2(gains, errors).argmax())
        if gains[surest] < HOPELESS * errors[surest]:
            return None
        p = difference_p(float(gains[surest]), float(errors[surest]), count - 1)
        return int(others[surest]) if beyond_chance(p, tries) else None

    def as_good(self, model: int, other: int) -> bool:
        """Whether this model's test error is, beyond chance, not much above the other's."""
        margins = AS_GOOD * self._sizes[other] ** 2 - self._sizes[model] ** 2
        return self.count > 1 and (not self._squares[model] or beyond_chance(mean_p(margins)))


class _TestMisses(_TestRows):
    """Residuals of 0 and 1, of which the F-test would take a handful for proof."""

    def better(self, model: int, others: Ints, tries: int) -> int | None:
        # There is just this one test for each rival, and simpler and richer ones share the level.
        tries = 2 * len(others)
        others = others[self._squares[model] > TRIFLE * self._squares[others]]
        both = self._sizes[others] @ self._sizes[model]
        pairs = zip(self._squares[model] - both, self._squares[others] - both, strict=True)
        chances = [sign_p(int(wins), int(losses)) for wins, losses in pairs]
        found = chances and beyond_chance(min(chances), tries)
        return int(others[np.argmin(chances)]) if found else None
