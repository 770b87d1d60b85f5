"""Scoring a classifier: the confusion matrix, the ROC curve and the area under it."""

from dataclasses import dataclass

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints


def confusion_matrix(true: Ints | Bools, predicted: Ints | Bools, classes: int) -> Ints:
    """Counts, with a row for each true class and a column for each predicted one."""
    cells = true.astype(np.intp) * classes + predicted
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


@dataclass(frozen=True, eq=False)
class Roc:
    """The rates as a threshold falls past each distinct score, from (0, 0) to (1, 1).

    `passed` has, for each point after the first, a row with the score that was just passed.
    """

    false_positive: Floats
    true_positive: Floats
    passed: Ints

    @property
    def area(self) -> float:
        """The chance that a positive row scores above a negative one. A tie counts a half."""
        heights = (self.true_positive[1:] + self.true_positive[:-1]) / 2
        return float(np.diff(self.false_positive) @ heights)


def roc_curve(scores: Floats, positive: Bools) -> Roc | None:
    """None unless there are both positive and negative rows."""
    if positive.all() or not positive.any():
        return None
    order = np.argsort(-scores, kind="stable")
    ends = np.flatnonzero(np.append(scores[order][1:] != scores[order][:-1], True))
    false, true = (np.append(0, kind[order].cumsum()[ends]) for kind in (~positive, positive))
    return Roc(false / false[-1], true / true[-1], order[ends])
