"""The numbers of fit.boundary."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.common.families import within_sample
from bvstudio.demos.common.inputs import SEPARABLE, EncodedRows, check_terms, encode
from bvstudio.demos.common.labelled.loading import load_labelled
from bvstudio.demos.common.labelled.positive import positive_class, sorted_classes
from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.core.cache import cached
from bvstudio.demos.core.demo import Result
from bvstudio.demos.fit.boundary.scores import one_class, sweep_errors
from bvstudio.demos.fit.boundary.settings import BoundarySettings
from bvstudio.demos.fit.common.errors import ErrorCurves
from bvstudio.engine.basics import Bools, Floats, Ints, Tick, blocks, part_of
from bvstudio.engine.models.encoding import weight_names
from bvstudio.engine.models.linear import WeightedSum
from bvstudio.engine.models.model import ClassFit, Model
from bvstudio.engine.roc import Roc, confusion_matrix, roc_curve
from bvstudio.engine.votes import winners
from bvstudio.notices import Notice
from bvstudio.text import N_

UNDETERMINED = Notice(
    "undetermined",
    N_("Some terms repeat what others say, so these weights are one of many equally good sets."),
)


@dataclass(frozen=True, eq=False)
class Beliefs:
    """`shares` (G, classes) are the probabilities, and `log_odds` those of class 1, if it has any.

    Log odds keep their order where probabilities round to 0 or 1.
    """

    shares: Floats
    log_odds: Floats | None

    @staticmethod
    def of(fit: ClassFit, x: Floats, tick: Tick) -> "Beliefs":
        shares = []
        for part in blocks(len(x), 1, 4000):
            tick(part.start / len(x))
            shares.append(fit.probabilities(x[part]))
        log_odds = np.nan_to_num(fit.total(x)) if isinstance(fit, WeightedSum) else None
        return Beliefs(np.concatenate(shares), log_odds)

    def scores(self, positive: int) -> Floats:
        """They rise with the positive class's probability. Votes that differ by rounding tie."""
        if self.log_odds is None:
            return self.shares[:, positive].round(12)
        return self.log_odds if positive else -self.log_odds

    def cut(self, threshold: float) -> float:
        """The score at this probability."""
        if self.log_odds is None:
            return round(threshold, 12)
        with np.errstate(divide="ignore"):
            return float(np.log(threshold) - np.log1p(-threshold))

    def called(self, positive: int, threshold: float) -> Bools:
        """Where the positive class is called. As in any vote, a tie goes to the earlier class."""
        margins = self.scores(positive) - self.cut(threshold)
        return np.asarray(margins > 1e-12 if positive else margins >= -1e-12)

    def predicted(self, positive: int, threshold: float) -> Ints:
        """Of two classes the threshold decides, and of more the likeliest wins."""
        if self.shares.shape[1] != 2:
            return winners(self.shares).astype(np.intp)
        return np.where(self.called(positive, threshold), positive, 1 - positive)


@dataclass(frozen=True, kw_only=True, eq=False)
class BoundaryResult(Result):
    """`x` and `beliefs` cover all the rows."""

    settings: BoundarySettings
    rows: LabelledRows
    inputs: list[str]
    x: Floats
    model: Model
    fit: ClassFit
    errors: ErrorCurves
    positive: int
    beliefs: Beliefs
    predicted: Ints
    # The rows that the matrices and the ROC curve count: those that test, or else all.
    scored: Ints
    confusion: Ints
    # The positive class against the rest, at the threshold: [[TN, FP], [FN, TP]].
    calls: Ints
    roc: Roc | None

    @cached_property
    def wrong(self) -> Bools:
        return np.asarray(self.predicted != self.rows.everyone.y)

    def accuracy(self, rows: Ints) -> float:
        return float((~self.wrong[rows]).mean()) if len(rows) else np.nan

    @property
    def rates(self) -> list[float]:
        """The false and the true positive rate."""
        return [yes / (no + yes) if no + yes else np.nan for no, yes in self.calls.tolist()]

    @property
    def weights(self) -> Floats | None:
        """The intercept and weights of the positive class's log odds."""
        found = self.fit.coefficients
        return None if found is None else (found if self.positive else -found) + 0.0

    def numbers(self) -> Mapping[str, object]:
        rows, errors, order = self.rows, self.errors, sorted_classes(self.rows)
        names = weight_names(self.inputs, self.model.products(len(self.inputs)))
        weights = self.weights
        return {
            "weights": None if weights is None else dict(zip(names, weights.tolist(), strict=True)),
            "train_accuracy": self.accuracy(rows.trains),
            "test_accuracy": self.accuracy(rows.tests),
            "classes": [rows.classes[k] for k in order],
            "positive": rows.classes[self.positive],
            "confusion": self.confusion[np.ix_(order, order)],
            "auc": self.roc and self.roc.area,
            "false_positive_rate": self.rates[0],
            "true_positive_rate": self.rates[1],
            "train_count": len(rows.trains),
            "test_count": len(rows.tests),
            "values": np.array(errors.sweep.values, dtype=np.float64),
            "train_errors": errors.train,
            "test_errors": errors.test,
            "best": errors.best,
            "verdict": errors.findings[errors.chosen].verdict,
        }


@cached
def _encoded(rows: LabelledRows) -> tuple[EncodedRows, Floats]:
    """The training and the test rows, and all rows in the table's order."""
    x = encode(rows.inputs[rows.trains], rows.inputs[rows.tests])
    return x, np.concatenate([x.train, x.test])[np.argsort(np.append(rows.trains, rows.tests))]


@cached
def _beliefs(fit: ClassFit, rows: LabelledRows, *, tick: Tick) -> Beliefs:
    return Beliefs.of(fit, _encoded(rows)[1], tick)


def compute_boundary(data: Data, settings: BoundarySettings, tick: Tick) -> BoundaryResult:
    rows = load_labelled(data, settings, settings.test_share)
    settings.check_model(len(rows.trains), len(rows.classes))
    positive, (x, every_x) = positive_class(rows, settings.positive), _encoded(rows)
    model, notices = within_sample(settings.chosen, len(rows.trains))
    check_terms(model.weight_count(len(x.names)) - 1, len(rows.trains))
    fit, errors = sweep_errors(rows, x, settings, model, part_of(tick, 0, 0.8))
    beliefs = _beliefs(fit, rows, tick=part_of(tick, 0.8, 1))
    if one_class(rows):
        template = N_("Every training row is “{name}”, so every model predicts that everywhere.")
        only = int(rows.train.y[0])
        notices.append(Notice("one_class", template, name=lambda: rows.class_word(only)))
    notices += [SEPARABLE] if fit.separable else [] if fit.determined else [UNDETERMINED]

    scored = rows.tests if len(rows.tests) else rows.trains
    y, predicted = rows.everyone.y[scored], beliefs.predicted(positive, settings.threshold)
    called = beliefs.called(positive, settings.threshold)[scored]
    return BoundaryResult(
        notices=(*notices, *rows.notices, *x.notices),
        settings=settings,
        rows=rows,
        inputs=x.names,
        x=every_x,
        model=model,
        fit=fit,
        errors=errors,
        positive=positive,
        beliefs=beliefs,
        predicted=predicted,
        scored=scored,
        confusion=confusion_matrix(y.astype(np.intp), predicted[scored], len(rows.classes)),
        calls=confusion_matrix(y == positive, called, 2),
        roc=roc_curve(beliefs.scores(positive)[scored], y == positive),
    )
