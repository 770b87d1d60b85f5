"""The stages of the Folds demo's timeline, and what its figure needs."""

from dataclasses import replace
from enum import IntEnum

import numpy as np

from bvstudio.demos.common.families import ModelSettings
from bvstudio.demos.common.ranges import error_range, round_up
from bvstudio.demos.common.settings import METRICS
from bvstudio.demos.common.sweep import phrase, value_text
from bvstudio.demos.common.thinning import MOST_DRAWN, drawn_among
from bvstudio.demos.core.settings import declared
from bvstudio.demos.validation.folds.candidates import in_batches, is_lasso
from bvstudio.demos.validation.folds.compute import MOST_CURVES, FoldsResult
from bvstudio.demos.validation.folds.contrast import contrast
from bvstudio.demos.validation.folds.settings import FoldsView
from bvstudio.engine.basics import Floats, Ints, Tick, part_of
from bvstudio.engine.metrics import rounding_error
from bvstudio.engine.selection.folds import fold_batches, refit_folds
from bvstudio.engine.selection.validation import errors_by_fold
from bvstudio.text import percent, tr

# How many folds' curves are drawn together.
BUNDLE = 10
# Beyond MOST_CURVES folds, so many keep their curves, as far as so many rows can be refitted.
MOST_KEPT, MOST_REDRAWN = 400, 2_000_000
# More runs of a class or a group than this are too thin to see.
MOST_RUNS = 400


class FoldsStage(IntEnum):
    """Frame 0 cuts the rows, frames 1 to K are the folds, and each later stage is one frame."""

    CUT = -1
    FOLD = 0
    MEANS = 1
    WINNER = 2
    REFIT = 3
    TEST = 4


class FoldsPicture:
    """`curves` (models, first folds, G) and `refits` (models, G) are fits on `grid`, for one x."""

    def __init__(self, result: FoldsResult, tick: Tick) -> None:
        result = _without_rounding(result)
        self.result, self.sample, self.folds = result, result.sample, result.folds
        settings, train, test = result.settings, result.sample.train, result.sample.test
        self.sweep, self.rows, self.dealt = result.sweep, result.rows, result.dealt
        self.x_ends, self.y_ends = (
            (float(values.min()), float(values.max()))
            for values in (np.r_[train.x, test.x], np.r_[train.y, test.y])
        )
        # Where the drawn rows stand among the training rows, and among the test rows.
        self.drawn, self.drawn_tests = drawn_among(train.rows), drawn_among(test.rows)
        self.train, self.test = train[self.drawn], test[self.drawn_tests]
        self._place = self.dealt.order.argsort()

        self.has_curves = self.rows.train.single and not self.rows.classes
        self.grid = result.grid
        self.truth = self.sample.truth(self.grid) if self.sample.truth else None
        self.refits = [fit.predict(self.grid) for fit in result.refits if self.has_curves]
        self.curves = self._fold_curves(part_of(tick, 0, 0.5))
        self.contrast = (
            None if settings.scheme == "plain" else contrast(result, part_of(tick, 0.5, 1))
        )
        lasso = is_lasso(settings)
        # For the lasso, how many of each model's weights are not 0.
        self.kept = [np.count_nonzero(fit.penalised_weights) for fit in result.refits if lasso]

        self.runs = self._runs()

        some = result.fold_errors[:, :MOST_DRAWN]
        # A log axis has no place for the 0 of an exact fit.
        self.log = not self.rows.classes and bool(result.cv_error[result.best] > 0)
        if self.rows.classes:
            self.error_ends = _rate_ends(result.cv_error + result.standard_error)
            self.fold_error_ends = _rate_ends(some)
            return
        deviations = (train.y - train.y.mean())[None, self.dealt.order]
        flat = float(errors_by_fold(deviations, self.dealt, settings.metric).mean())
        if not self.log:
            top = round_up(2 * flat)
            self.error_ends = self.fold_error_ends = -0.05 * top, top
            return
        if self.dealt.in_time:
            # The future may lie far from the mean of the past.
            flat = max(flat, float(result.cv_error[result.best]))
        # A training error near 0 may leave the frame, rather than squash the rest.
        trained = np.maximum(result.train_error, result.cv_error / 5)
        self.error_ends = error_range(flat, result.cv_error / 2, trained)
        if not self.has_curves:
            # With many features even the worst model may be far better than the mean.
            worst = min(flat, float(result.cv_error.max()))
            low = np.maximum(result.cv_error - 2 * result.standard_error, result.cv_error / 2)
            self.error_ends = error_range(max(0.65 * worst, result.cv_error[result.best]), low)
        elif self.truth is None:
            # A table has no sliders to hold the axis still for, so its curve may fill more of it.
            self.error_ends = error_range(0.65 * flat, result.cv_error / 1.5, trained)
        self.fold_error_ends = error_range(1.5 * flat, some)
        best = float(result.cv_error[result.best])
        if best < 1.5 * self.error_ends[0] < flat / 100:
            # Where a fit is far better than the mean, the mean leaves the frame and not the winner.
            self.error_ends = error_range(50 * best, result.cv_error / 2)
            self.fold_error_ends = error_range(50 * best, some)

    def _fold_curves(self, tick: Tick) -> Floats:
        if self.result.curves.shape[1]:
            return self.result.curves
        train, models, rows = self.sample.train, self.sweep.models, len(self.sample.train)
        kept = (
            min(max(MOST_REDRAWN // rows, BUNDLE), MOST_KEPT)
            if self.folds > MOST_CURVES
            else self.folds
        )
        if not self.has_curves:
            return np.empty((len(models), 0, 0))
        if in_batches(self.result.settings):
            dealt, batches = train[self.dealt.order], fold_batches(rows, self.folds, most=kept)
            found = refit_folds(models, dealt.x[None], dealt.y[None], batches, self.grid, tick)
            return found.curves[:, 0]
        curves, count = [], min(kept, self.folds)
        for fold in range(count):
            own = train[self.dealt.trains(fold)]
            share = part_of(tick, fold / count, (fold + 1) / count)
            fits = models[0].fit_each(models, own.x, own.y, share)
            curves.append(models[0].predict_each(fits, self.grid))
        return np.stack(curves, axis=1)

    def _runs(self) -> tuple[Floats, Ints, Ints]:
        """The dealt rows' runs of one group or class within a fold: which, start and stop."""
        by_group, order = self.result.settings.scheme == "groups", self.dealt.order
        kinds = (self.rows.keys if by_group else self.sample.train.y)[order]
        new = (np.diff(kinds, prepend=np.nan) != 0) | np.isin(
            np.arange(len(order)), self.dealt.edges
        )
        starts = np.flatnonzero(new)
        stops = np.append(starts[1:], len(order))
        count = len(starts) if (by_group or self.rows.classes) and len(starts) <= MOST_RUNS else 0
        return kinds[starts[:count]], starts[:count], stops[:count]

    def parts(self, fold: int) -> tuple[Ints, Ints]:
        """The drawn training rows that train in a fold, and at least one that validates."""
        folds = self.dealt.of_row[self.drawn]
        held = self.drawn[folds == fold]
        trains = folds < fold if self.dealt.in_time else folds != fold
        return self.drawn[trains], held if len(held) else self.dealt.validates(fold)[:1]

    def predicted(self, model: int, rows: Ints) -> Floats:
        """ŷ of these training rows, each while its fold was held out."""
        residuals: Floats = self.result.residuals[model, self._place[rows]]
        return self.sample.train.y[rows] - residuals

    @property
    def measure(self) -> str:
        own = self.result.settings.metric
        return tr("Misclassification rate") if self.rows.classes else tr(METRICS[own])

    def with_accuracy(self, text: str, error: float) -> str:
        """Accuracy stands beside a misclassification rate."""
        if not self.rows.classes:
            return text
        return tr("{error} (accuracy {accuracy})", error=text, accuracy=percent(1 - error, 1))

    def stage_at(self, frame: int) -> FoldsStage:
        return FoldsStage(max(frame - self.folds, FoldsStage.FOLD)) if frame else FoldsStage.CUT

    def stage(self, view: FoldsView) -> FoldsStage:
        """The frame's stage, stopped short of any answer that is hidden."""
        last = FoldsStage.TEST if view.show_test else FoldsStage.REFIT
        return min(self.stage_at(view.frame), last if view.show_winner else FoldsStage.MEANS)

    def shown(self, view: FoldsView) -> int:
        """The model that the view asks for, or the nearest one."""
        own = {"degree": view.shown_degree, "penalty": view.shown_penalty}
        return self.sweep.nearest(own.get(self.sweep.setting, self.result.settings.chosen.level))

    @property
    def heading(self) -> str:
        return tr(declared(ModelSettings)[self.sweep.setting].label)

    def value(self, model: int) -> str:
        return value_text(self.sweep, model)

    def name(self, model: int) -> str:
        return phrase(self.sweep, model)

    def showing(self, model: int) -> dict[str, float]:
        """The edit that shows a model."""
        setting = self.sweep.setting
        return {"shown_" * (setting in ("degree", "penalty")) + setting: self.sweep.values[model]}


def _without_rounding(result: FoldsResult) -> FoldsResult:
    """When the winner is exact, errors that are mere rounding are shown as the 0 that they are."""
    floor = rounding_error(result.sample.train.y, result.settings.measure)
    if result.cv_error[result.best] > floor:
        return result

    def cleaned(errors: Floats) -> Floats:
        return np.where(errors <= floor, 0.0, errors)

    return replace(
        result,
        fold_errors=cleaned(result.fold_errors),
        cv_error=cleaned(result.cv_error),
        standard_error=cleaned(result.standard_error),
        pooled_error=cleaned(result.pooled_error),
        train_error=cleaned(result.train_error),
        test_error=0.0 if result.test_error <= floor else result.test_error,
    )


def _rate_ends(rates: Floats) -> tuple[float, float]:
    """An axis of misclassification rates, with room below 0 for the winner's ring."""
    top = min(round_up(max(1.05 * float(rates.max()), 0.05)), 1.05)
    return -0.05 * top, top
