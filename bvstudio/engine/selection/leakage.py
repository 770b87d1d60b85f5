"""Cross-validation of a learner that keeps the columns most correlated with the label, and then
copies the label of the nearest row. Labels are 0 and 1.

Whatever looks at the labels is part of the fit, and so must not see the rows that validate it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bvstudio.engine.basics import Floats, Ints
from bvstudio.engine.selection.contest import leaders
from bvstudio.engine.selection.schemes import Folds, stratified_folds


class Screening:
    """One table: x of shape (N, columns), with values about 0, and its labels."""

    def __init__(self, x: Floats, y: Ints) -> None:
        self.x, self.y, self._squares = x, y, x * x

    def correlations(self, sets: Sequence[Ints]) -> Floats:
        """Each column's correlation with the label, on each set of rows. NaN for one class."""
        # Weights on all rows serve every set with one pass over the table, and no copy of it.
        shares, centred = np.zeros((2, len(sets), len(self.y)))
        for at, rows in enumerate(sets):
            shares[at, rows], centred[at, rows] = 1 / len(rows), self.y[rows] - self.y[rows].mean()
        means, covariances = np.split(np.vstack([shares, shares * centred]) @ self.x, 2)
        label_variances = (shares * centred**2).sum(axis=1, keepdims=True)
        with np.errstate(invalid="ignore"):
            spreads = np.sqrt((shares @ self._squares - means**2) * label_variances)
            return np.asarray(covariances / spreads)

    def strongest(self, sets: Sequence[Ints], count: int) -> Ints:
        """For each set of rows, the columns with the largest |correlation|, the largest first."""
        weakness = -np.abs(self.correlations(sets))
        kept = np.argpartition(weakness, count - 1)[:, :count]
        return np.take_along_axis(kept, np.take_along_axis(weakness, kept, 1).argsort(), 1)

    def misses(self, trains: Ints, validates: Ints, ranked: Ints, counts: Sequence[int]) -> Ints:
        """The validation rows that are misclassified with the first so many `ranked` columns.

        `counts` rise, so that each adds its columns to the distances of the one before.
        """
        kept = self.x[:, ranked]
        train, held = kept[trains], kept[validates]
        # |a − b|², less the |a|² that is the same for every neighbour b.
        distances, nearest = np.zeros((len(validates), len(trains))), []
        for part in map(slice, (0, *counts), counts):
            distances += (train[:, part] ** 2).sum(axis=1) - 2 * held[:, part] @ train[:, part].T
            nearest.append(distances.argmin(axis=1))
        return np.asarray((self.y[trains][nearest] != self.y[validates]).sum(axis=1))

    def folds(self, rows: Ints, count: int) -> Folds:
        """Stratified folds, as places among `rows`."""
        return stratified_folds(np.arange(len(rows)), count, self.y[rows])

    def fold_misses(
        self, rows: Ints, folds: Folds, counts: Sequence[int], ranked: Ints | None = None
    ) -> Ints:
        """Of shape (counts, folds). Each fold ranks the columns itself, unless they are given."""
        trains = [rows[folds.trains(fold)] for fold in range(len(folds))]
        rankings = self.strongest(trains, counts[-1]) if ranked is None else [ranked] * len(folds)
        each = [
            self.misses(trains[fold], rows[folds.validates(fold)], own, counts)
            for fold, own in enumerate(rankings)
        ]
        return np.array(each).T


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


def nested_validation(table: Screening, folds: Folds, counts: Sequence[int]) -> Nested:
    """Choose among the `counts` of columns inside each fold. A tie goes to the fewest."""
    misses, inner = table.fold_misses(np.arange(len(table.y)), folds, counts), []
    for fold in range(len(folds)):
        rows = folds.trains(fold)
        own = table.folds(rows, len(folds))
        inner.append(mean_rate(table.fold_misses(rows, own, counts), own))
    plain, errors = mean_rate(misses, folds), np.array(inner).T
    best, chosen = int(leaders(plain[:, None])[-1, 0]), leaders(errors)[-1]
    return Nested(plain, best, errors, chosen, misses[chosen, np.arange(len(folds))])
