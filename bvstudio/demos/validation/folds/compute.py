"""The numbers of the Folds demo."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.common.families import kind_of, penalty_of, within_sample
from bvstudio.demos.common.inputs import encode, unseen_notices
from bvstudio.demos.common.sample import Sample
from bvstudio.demos.common.sweep import level_phrase, phrase
from bvstudio.demos.common.thinning import curve_grid, thinning_notices
from bvstudio.demos.core.demo import Result
from bvstudio.demos.validation.folds.candidates import (
    check_work,
    competing,
    in_batches,
    lasso_penalties,
)
from bvstudio.demos.validation.folds.rows import FoldRows, deal, load_fold_rows
from bvstudio.demos.validation.folds.settings import FoldsSettings
from bvstudio.engine.basics import Bools, Floats, Ints, Tick, part_of
from bvstudio.engine.metrics import error, rounding_error
from bvstudio.engine.models.encoding import weight_names
from bvstudio.engine.models.model import Fit
from bvstudio.engine.selection.folds import spread, validate_together
from bvstudio.engine.selection.schemes import Folds
from bvstudio.engine.selection.sweep import Sweep
from bvstudio.engine.selection.validation import errors_by_fold, fit_all, validate
from bvstudio.notices import Notice
from bvstudio.text import N_

# Up to so many folds, each keeps its curves.
MOST_CURVES = 100


@dataclass(frozen=True, kw_only=True, eq=False)
class FoldsResult(Result):
    """Arrays have a line a model."""

    settings: FoldsSettings
    rows: FoldRows
    sweep: Sweep
    dealt: Folds
    # y − ŷ of each training row, in the folds' order, while its fold is held out.
    residuals: Floats
    # The folds' fits (models, folds, G) on `grid`, if those came at no cost; otherwise no folds.
    grid: Floats
    curves: Floats
    fold_errors: Floats
    cv_error: Floats
    standard_error: Floats
    pooled_error: Floats
    train_error: Floats
    determined: Bools
    best: int
    tie: bool
    # The simplest model within one standard error of the best.
    one_se_best: int
    # The model that each fold would pick, were it the only validation set.
    fold_winners: Ints
    # Every model, fitted to all the training rows.
    refits: Sequence[Fit]
    input_names: list[str]
    # The refitted winner's ŷ.
    train_predicted: Floats
    test_predicted: Floats
    test_error: float

    @property
    def sample(self) -> Sample:
        return self.rows.sample

    @property
    def folds(self) -> int:
        return len(self.dealt)

    @property
    def near_limit(self) -> float:
        """A mean up to this is within one standard error of the winner's."""
        return float(self.cv_error[self.best]) + float(self.standard_error[self.best])

    @property
    def weights(self) -> dict[str, float] | None:
        """The refitted winner's, by name."""
        if (weights := self.refits[self.best].coefficients) is None:
            return None
        terms = self.sweep.models[self.best].products(len(self.input_names))
        return dict(zip(weight_names(self.input_names, terms), weights.tolist(), strict=True))

    def numbers(self) -> Mapping[str, object]:
        degrees = [model.curve_degree for model in self.sweep.models]
        penalties = [penalty_of(model) for model in self.sweep.models]
        return {
            "folds": self.folds,
            "values": self.sweep.values,
            "best": self.sweep.values[self.best],
            "one_se_best": self.sweep.values[self.one_se_best],
            "degrees": degrees,
            "penalties": penalties,
            "cv_error": self.cv_error,
            "standard_error": self.standard_error,
            "pooled_error": self.pooled_error,
            "fold_errors": self.fold_errors,
            "determined": self.determined,
            "train_rows": self.sample.train.rows,
            "fold_of_row": self.dealt.of_row,
            "fold_winners": self.fold_winners,
            "best_degree": degrees[self.best],
            "best_penalty": penalties[self.best],
            "tie": self.tie,
            "coefficients": self.refits[self.best].coefficients,
            "train_error": self.train_error,
            "test_error": self.test_error,
            "weights": self.weights,
            "accuracy": 1 - self.cv_error if self.rows.classes else None,
            "test_accuracy": 1 - self.test_error if self.rows.classes else None,
        }


def cross_validate(data: Data, settings: FoldsSettings, tick: Tick) -> FoldsResult:
    rows = load_fold_rows(data, settings)
    train, test, metric = rows.sample.train, rows.sample.test, settings.measure
    settings.check_model(len(train), rows.classes)
    dealt, notices = deal(rows, settings)
    fitted = int(dealt.train_counts.min())
    sweep = competing(settings, fitted)
    x = encode(rows.train, rows.test, sweep.models)
    check_work(settings, sweep, len(train), len(dealt), len(x.names))
    if kind_of(settings.chosen) == "lasso" and not (settings.penalties or sweep.by_flexibility):
        usual = lasso_penalties(settings.chosen, x.train, train.y, settings.scale == "none")
        sweep = settings.swept((), usual)
    models, in_folds = sweep.models, part_of(tick, 0, 0.8)

    everyone = np.r_[train.x, test.x]
    grid = curve_grid(models[0], float(everyone.min()), float(everyone.max()))
    curves = np.empty((len(models), 0, 0))
    if in_batches(settings, rows.train.has_text):
        at = grid if rows.train.single and len(dealt) <= MOST_CURVES else None
        own = x.train[dealt.order], train.y[dealt.order]
        batched = validate_together(models, *own, len(dealt), at, in_folds)
        residuals, determined = batched.residuals[:, 0], batched.determined
        curves = batched.curves[:, 0]
    else:
        found = validate(models, rows.train, train.y, rows.classes, dealt, in_folds)
        residuals, determined = found.residuals, found.determined
        notices += unseen_notices(rows.train, found.unseen) or x.notices
        notices += _separable(sweep, found.separable)
    errors = errors_by_fold(residuals, dealt, metric)
    with np.errstate(over="ignore"):
        means, standard_errors = errors.mean(axis=1), spread(errors) / np.sqrt(len(dealt))

    floor = rounding_error(train.y, metric)
    # A model that the rows do not determine cannot beat one that they do.
    allowed = determined | ~determined.any()
    competes = np.where(allowed, means, np.nan)
    best, tie = (int(part) for part in sweep.best(competes, floor))
    limit = float(means[best]) + float(standard_errors[best])
    fits = fit_all(models, x.train, train.y, rows.classes, part_of(tick, 0.8, 0.9))
    trained = models[0].predict_each(fits, x.train, part_of(tick, 0.9, 0.97))
    [tested] = models[0].predict_each([fits[best]], x.test, part_of(tick, 0.97, 1))
    return FoldsResult(
        notices=(
            *rows.sample.notices,
            *notices,
            *_undetermined(sweep, determined, rows.train.single),
            *within_sample(models[-1], fitted)[1],
            *thinning_notices(max(len(train), len(test))),
        ),
        settings=settings,
        rows=rows,
        sweep=sweep,
        dealt=dealt,
        residuals=residuals,
        grid=grid,
        curves=curves,
        fold_errors=errors,
        cv_error=means,
        standard_error=standard_errors,
        pooled_error=error(residuals[:, dealt.edges[0] :], metric),
        train_error=error(train.y - trained, metric),
        determined=determined,
        best=best,
        tie=bool(tie),
        one_se_best=sweep.simplest_within(competes, limit, best),
        fold_winners=sweep.best(np.where(allowed[:, None], errors, np.nan), floor)[0],
        refits=fits,
        input_names=x.names,
        train_predicted=trained[best].copy(),
        test_predicted=tested,
        test_error=float(error(test.y - tested, metric)),
    )


def _separable(sweep: Sweep, separable: Bools) -> list[Notice]:
    template = N_(
        "In some folds {model} separates the classes, so its weights grow without end. "
        "A penalty keeps them finite."
    )
    model = partial(phrase, sweep, int(separable.argmax()))
    return [Notice("separable", template, model=model)] * bool(separable.any())


def _undetermined(sweep: Sweep, determined: Bools, one_input: bool) -> list[Notice]:
    several = N_(
        "* With no penalty, some folds do not determine every weight: there are too few rows, or a "
        "column is constant or repeats others."
    )
    template = N_(
        "* With no penalty, some folds leave too few distinct x for {model} or more. "
        "Such errors are not unique."
    )
    notice = Notice(
        "undetermined",
        template if one_input else several,
        model=partial(level_phrase, sweep.models[int(determined.argmin())]),
    )
    return [notice] * (not determined.all())
