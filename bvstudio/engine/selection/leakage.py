"""Cross-validation of a learner that keeps the columns most correlated with the label, and then
copies the label of the nearest row. Labels are 0 and 1.

Whatever looks at the labels is part of the fit, and so must not see the rows that validate it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints
from bvstudio.engine.selection.contest import leaders
from bvstudio.engine.selection.schemes import Folds, stratified_folds


@dataclass(frozen=True, eq=False)
class FoldMasks:
    """Some folds, which are all run at once. Both masks have the shape (folds, N)."""

    trains: Bools
    validates: Bools

    @staticmethod
    def of(rows: Ints, folds: Folds, size: int) -> "FoldMasks":
        """`folds` deals the `rows` of a table of this size."""
        fold = np.full(size, -1)
        fold[rows] = folds.of_row
        validates = fold == np.arange(len(folds))[:, None]
        return FoldMasks(~validates & (fold >= 0), validates)


def dealt(y: Ints, count: int) -> Folds:
    return stratified_folds(np.arange(len(y)), count, y)


class Screening:
    """One table: x of shape (N, columns), with values about 0, and its labels."""

    def __init__(self, x: Floats, y: Ints) -> None:
        self.x, self.y, self._squares = x, y, x * x

    def _moments(self, sets: Bools) -> tuple[Floats, Floats]:
        """On each set of rows: each column's variance, and its covariance with the label over the
        label's spread. Weights on all rows serve every set in one pass over the table.
        """
        shares = sets / sets.sum(axis=1, keepdims=True)
        centred = self.y - shares @ self.y[:, None]
        with np.errstate(invalid="ignore"):
            weights = shares * centred / np.sqrt((shares * centred**2).sum(axis=1, keepdims=True))
        return shares @ self._squares - (shares @ self.x) ** 2, weights @ self.x

    def correlations(self, sets: Bools) -> Floats:
        """Each column's correlation with the label, on each set of rows. NaN for one class."""
        variances, covariances = self._moments(sets)
        with np.errstate(invalid="ignore"):
            return np.asarray(covariances / np.sqrt(variances))

    def strongest(self, sets: Bools, count: int) -> Ints:
        """For each set of rows, the columns with the largest |correlation|, the largest first."""
        variances, covariances = self._moments(sets)
        weakness = covariances**2 / -variances
        kept = np.argpartition(weakness, count - 1)[:, :count]
        return np.take_along_axis(kept, np.take_along_axis(weakness, kept, 1).argsort(), 1)

    def misses(self, masks: FoldMasks, counts: Sequence[int], ranked: Ints | None = None) -> Ints:
        """(counts, folds): the validation rows that the first so many columns misclassify.

        Each fold ranks the columns itself, unless they are given. `counts` rise, so that each
        adds its columns to the distances of the one before.
        """
        each = np.arange(len(masks.trains))[:, None]
        kept = self.x.T[self.strongest(masks.trains, counts[-1]) if ranked is None else ranked]
        kept = np.broadcast_to(kept, (len(each), *kept.shape[-2:])).transpose(0, 2, 1)
        # A fold with fewer rows is filled up with others, which do not count.
        rows = np.argsort(~masks.validates, axis=1)[:, : masks.validates.sum(axis=1).max()]
        held = kept[each, rows]
        # |a − b|², less the |a|² that is the same for every neighbour b.
        distances, nearest = np.where(masks.trains, 0, np.inf)[:, None], []
        for part in map(slice, (0, *counts), counts):
            b = kept[..., part].transpose(0, 2, 1)
            distances = distances + (b * b).sum(axis=1, keepdims=True) - 2 * held[..., part] @ b
            nearest.append(distances.argmin(axis=2))
        wrong = (self.y[np.array(nearest)] != self.y[rows]) & masks.validates[each, rows]
        return np.asarray(wrong.sum(axis=2))


def mean_rate(misses: Ints, folds: Folds) -> Floats:
    """The mean of the folds' misclassification rates, along the last axis."""
    return np.asarray((misses / np.diff(folds.edges)).mean(axis=-1))


@dataclass(frozen=True, eq=False)
class Nested:
    """`plain` (counts,) is each count's cross-validation on all rows, and `best` its winner.

    Each outer fold has its own `inner` errors (counts, folds), their winner in `chosen`, and the
    `misses` of that winner on the outer fold.
    """

    plain: Floats
    best: int
    inner: Floats
    chosen: Ints
    misses: Ints


def inner_folds(y: Ints, folds: Folds) -> list[FoldMasks]:
    """For each outer fold, as many folds of its training rows."""
    trains = map(folds.trains, range(len(folds)))
    return [FoldMasks.of(rows, dealt(y[rows], len(folds)), len(y)) for rows in trains]


def nested_validation(
    table: Screening, outer: FoldMasks, inner: Sequence[FoldMasks], counts: Sequence[int]
) -> Nested:
    """Choose among the `counts` of columns inside each fold. A tie goes to the fewest."""

    def mean_rates(masks: FoldMasks, misses: Ints) -> Floats:
        return np.asarray((misses / masks.validates.sum(axis=1)).mean(axis=1))

    misses = table.misses(outer, counts)
    plain = mean_rates(outer, misses)
    errors = np.array([mean_rates(own, table.misses(own, counts)) for own in inner]).T
    best, chosen = int(leaders(plain[:, None])[-1, 0]), leaders(errors)[-1]
    return Nested(plain, best, errors, chosen, misses[chosen, np.arange(len(inner))])
