"""The numbers of the Folds demo."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from bvstudio.data.world import Data, World
from bvstudio.demos.common.families import penalty_of, within_sample
from bvstudio.demos.common.sample import Sample, load_sample
from bvstudio.demos.common.sweep import level_phrase
from bvstudio.demos.common.thinning import thinning_notices
from bvstudio.demos.core.demo import Result
from bvstudio.demos.core.settings import declared
from bvstudio.demos.validation.folds.settings import MOST_MODELS, FoldsSettings
from bvstudio.engine.basics import Bools, Floats, Ints, Tick, part_of, stream
from bvstudio.engine.metrics import error, rounding_error
from bvstudio.engine.models.model import Fit, Model
from bvstudio.engine.selection.folds import (
    fold_edges,
    fold_errors,
    needs_refits,
    spread,
    validation_residuals,
)
from bvstudio.engine.selection.sweep import Sweep
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, tr

# Folds × rows, where every fold is really refitted: a few seconds of work.
MOST_REFITTED = 25_000_000


@dataclass(frozen=True, kw_only=True, eq=False)
class FoldsResult(Result):
    """Arrays have a line a model. Fold k is the training rows order[edges[k]:edges[k + 1]]."""

    settings: FoldsSettings
    sample: Sample
    sweep: Sweep
    order: Ints
    edges: Ints
    # y − ŷ of each training row, in `order`, while its fold is held out.
    residuals: Floats
    fold_errors: Floats
    cv_error: Floats
    standard_error: Floats
    pooled_error: Floats
    train_error: Floats
    determined: Bools
    best: int
    tie: bool
    # The model that each fold would pick, were it the only validation set.
    fold_winners: Ints
    # Every model, fitted to all the training rows.
    refits: Sequence[Fit]
    test_error: float

    @property
    def folds(self) -> int:
        return len(self.edges) - 1

    @property
    def near_limit(self) -> float:
        """A mean up to this is within one standard error of the winner's."""
        return float(self.cv_error[self.best]) + float(self.standard_error[self.best])

    @property
    def fold_of_row(self) -> Ints:
        folds = np.empty_like(self.order)
        folds[self.order] = np.repeat(np.arange(self.folds), np.diff(self.edges))
        return folds

    def numbers(self) -> Mapping[str, object]:
        degrees = [model.curve_degree for model in self.sweep.models]
        penalties = [penalty_of(model) for model in self.sweep.models]
        return {
            "folds": self.folds,
            "values": self.sweep.values,
            "best": self.sweep.values[self.best],
            "degrees": degrees,
            "penalties": penalties,
            "cv_error": self.cv_error,
            "standard_error": self.standard_error,
            "pooled_error": self.pooled_error,
            "fold_errors": self.fold_errors,
            "determined": self.determined,
            "train_rows": self.sample.train.rows,
            "fold_of_row": self.fold_of_row,
            "fold_winners": self.fold_winners,
            "best_degree": degrees[self.best],
            "best_penalty": penalties[self.best],
            "tie": self.tie,
            "coefficients": self.refits[self.best].coefficients,
            "train_error": self.train_error,
            "test_error": self.test_error,
        }


def cross_validate(data: Data, settings: FoldsSettings, tick: Tick) -> FoldsResult:
    sample = _enough_rows(data, settings)
    train, test, metric = sample.train, sample.test, settings.metric
    rows, folds = len(train), min(settings.folds, len(train))
    if rows < 2:
        raise UserError(tr("Cross-validation needs at least two training rows."))
    fitted = rows - math.ceil(rows / folds)
    sweep = settings.swept(_flexibilities(settings, fitted), settings.penalties)
    models = sweep.models
    _check_size(rows, folds, models)

    order = (
        stream(settings.seed, "folds").permutation(rows) if settings.shuffle else np.arange(rows)
    )
    residuals, determined = validation_residuals(
        models, train.x[order], train.y[order], folds, part_of(tick, 0, 0.8)
    )
    errors = fold_errors(residuals, folds, metric)
    with np.errstate(over="ignore"):
        means = errors.mean(axis=1)

    floor = rounding_error(train.y, metric)
    # A model that the rows do not determine cannot beat one that they do.
    allowed = determined | ~determined.any()
    best, tie = sweep.best(np.where(allowed, means, np.nan), floor)
    fits = models[0].fit_each(models, train.x, train.y, part_of(tick, 0.8, 1))
    return FoldsResult(
        notices=(
            *sample.notices,
            *_undetermined(sweep, determined),
            *within_sample(models[-1], fitted)[1],
            *thinning_notices(max(rows, len(test))),
        ),
        settings=settings,
        sample=sample,
        sweep=sweep,
        order=order,
        edges=fold_edges(rows, folds),
        residuals=residuals,
        fold_errors=errors,
        cv_error=means,
        standard_error=spread(errors) / np.sqrt(folds),
        pooled_error=error(residuals, metric),
        train_error=np.array([error(train.y - fit.predict(train.x), metric) for fit in fits]),
        determined=determined,
        best=int(best),
        tie=bool(tie),
        fold_winners=sweep.best(np.where(allowed[:, None], errors, np.nan), floor)[0],
        refits=fits,
        test_error=float(error(test.y - fits[int(best)].predict(test.x), metric)),
    )


def _enough_rows(data: Data, settings: FoldsSettings) -> Sample:
    """One point cannot be cut into folds, so a world then gives two."""
    sample = load_sample(data, settings)
    if not (isinstance(data, World) and settings.points == len(sample.train) == 1):
        return sample
    sample = load_sample(data, replace(settings, points=2))
    notice = Notice("two_points", N_("One point cannot be cut into folds, so two are drawn."))
    return replace(sample, notices=(*sample.notices, notice))


def _check_size(rows: int, folds: int, models: tuple[Model, ...]) -> None:
    limit = MOST_REFITTED // max(model.cost for model in models)
    if needs_refits(rows, folds, models) and rows * folds > limit:
        message = tr(
            "Folds × rows may be at most {limit}, so {rows} rows allow {most} folds. "
            "Leave-one-out of polynomials with no penalty has no limit.",
            limit=f"{limit:,}",
            rows=f"{rows:,}",
            most=f"{limit // rows:,}",
        )
        raise UserError(message, "folds")


def _flexibilities(settings: FoldsSettings, rows: int) -> Iterable[float]:
    model = settings.chosen
    if "degree" in settings.taken:
        if settings.candidates:
            raise UserError(
                tr("Polynomials compete up to max_degree, not as candidates."), "candidates"
            )
        return range(settings.max_degree + 1)
    if len(settings.candidates) > MOST_MODELS:
        raise UserError(
            tr("At most {most} candidates can compete.", most=MOST_MODELS), "candidates"
        )
    try:
        listed = [declared(FoldsSettings)[model.flexibility].read(v) for v in settings.candidates]
    except UserError as refusal:
        raise UserError(str(refusal), "candidates") from refusal
    return listed or [*model.usual(rows), model.within(rows).level]


def _undetermined(sweep: Sweep, determined: Bools) -> list[Notice]:
    template = N_(
        "* With no penalty, some folds leave too few distinct x for {model} or more. "
        "Such errors are not unique."
    )
    notice = Notice(
        "undetermined",
        template,
        model=partial(level_phrase, sweep.models[int(determined.argmin())]),
    )
    return [notice] * (not determined.all())
