"""The numbers of the Folds demo."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.data.world import Data, World
from bvstudio.demos.common.sample import Sample, load_sample
from bvstudio.demos.core.demo import Result
from bvstudio.demos.validation.common.notices import sample_notice
from bvstudio.demos.validation.folds.settings import FoldsSettings, by_degree
from bvstudio.engine.basics import Bools, Floats, Ints, Tick, part_of, stream
from bvstudio.engine.metrics import error
from bvstudio.engine.models.solvers.exact import PolynomialFit, PolynomialProblem
from bvstudio.engine.selection import folds as validation
from bvstudio.engine.selection.folds import Model
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, tr

# Folds × rows, where every fold is really refitted: a few seconds of work.
MOST_REFITTED = 25_000_000


@dataclass(frozen=True, kw_only=True, eq=False)
class FoldsResult(Result):
    """Arrays have a line a model. Fold k is the training rows order[edges[k]:edges[k + 1]]."""

    settings: FoldsSettings
    sample: Sample
    models: tuple[Model, ...]
    order: Ints
    edges: Ints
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
    refit: PolynomialFit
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
        return {
            "folds": self.folds,
            "degrees": [model.degree for model in self.models],
            "penalties": [model.penalty for model in self.models],
            "cv_error": self.cv_error,
            "standard_error": self.standard_error,
            "pooled_error": self.pooled_error,
            "fold_errors": self.fold_errors,
            "determined": self.determined,
            "train_rows": self.sample.train.rows,
            "fold_of_row": self.fold_of_row,
            "fold_winners": self.fold_winners,
            "best_degree": self.models[self.best].degree,
            "best_penalty": self.models[self.best].penalty,
            "tie": self.tie,
            "coefficients": self.refit.coefficients,
            "train_error": self.train_error,
            "test_error": self.test_error,
        }


def cross_validate(data: Data, settings: FoldsSettings, tick: Tick) -> FoldsResult:
    sample = _enough_rows(data, settings)
    train, test, metric = sample.train, sample.test, settings.metric
    rows, folds = len(train), min(settings.folds, len(train))
    if by_degree(settings):
        models = tuple(Model(d, settings.penalty) for d in range(settings.max_degree + 1))
    else:
        models = tuple(Model(settings.max_degree, penalty) for penalty in settings.penalties)
    _check_size(rows, folds, models)

    order = (
        stream(settings.seed, "folds").permutation(rows) if settings.shuffle else np.arange(rows)
    )
    residuals, determined = validation.validation_residuals(
        train.x[order], train.y[order], folds, models, settings.scale, part_of(tick, 0, 0.8)
    )
    errors = validation.fold_errors(residuals, folds, metric)
    with np.errstate(over="ignore"):
        means = errors.mean(axis=1)

    def winners(scores: Floats) -> tuple[Ints, Bools]:
        # A tie goes to the simpler model: the lower degree, or the larger penalty.
        simplest_first = np.arange(len(models))[:: 1 if by_degree(settings) else -1]
        allowed = simplest_first[determined[simplest_first] | ~determined.any()]
        index, tie = validation.lowest(scores[allowed], validation.rounding_error(train.y, metric))
        return allowed[index], tie

    best, tie = winners(means)
    problem = PolynomialProblem(train.x, train.y, settings.max_degree, settings.scale)
    if by_degree(settings):
        fits = problem.fits([model.degree for model in models], settings.penalty)
    else:
        fits = [problem.fit(*model) for model in models]
    train_error = np.empty(len(models))
    for index, fit in enumerate(fits):
        tick(0.8 + 0.2 * index / len(fits))
        train_error[index] = error(train.y - fit.predict(train.x), metric)
    refit = fits[int(best)]
    return FoldsResult(
        notices=(
            *sample.notices,
            *_undetermined(models, determined),
            *sample_notice(max(rows, len(test))),
        ),
        settings=settings,
        sample=sample,
        models=models,
        order=order,
        edges=validation.fold_edges(rows, folds),
        fold_errors=errors,
        cv_error=means,
        standard_error=validation.spread(errors) / np.sqrt(folds),
        pooled_error=error(residuals, metric),
        train_error=train_error,
        determined=determined,
        best=int(best),
        tie=bool(tie),
        fold_winners=winners(errors)[0],
        refit=refit,
        test_error=float(error(test.y - refit.predict(test.x), metric)),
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
    if rows < 2:
        raise UserError(tr("Cross-validation needs at least two training rows."))
    if validation.needs_refits(rows, folds, models) and rows * folds > MOST_REFITTED:
        message = tr(
            "Folds × rows may be at most {limit}, so {rows} rows allow {most} folds. "
            "Leave-one-out with no penalty has no limit.",
            limit=f"{MOST_REFITTED:,}",
            rows=f"{rows:,}",
            most=f"{MOST_REFITTED // rows:,}",
        )
        raise UserError(message, "folds")


def _undetermined(models: tuple[Model, ...], determined: Bools) -> list[Notice]:
    if determined.all():
        return []
    template = N_(
        "* With no penalty, some folds leave too few distinct x for degree {degree} or more. "
        "Such errors are not unique."
    )
    return [Notice("undetermined", template, degree=models[int(determined.argmin())].degree)]
