"""K-fold cross-validation: CV = (E₁ + … + E_K) / K.

Eₖ is the error on fold k of a model that was fitted on all the other folds. Here the folds are
runs of consecutive rows; to shuffle, reorder the rows first.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints, Tick, blocks, no_tick, part_of
from bvstudio.engine.metrics import Metric, error
from bvstudio.engine.models.model import Fits, Model

# The rows refitted between two ticks.
BATCH = 60_000


def fold_edges(rows: int, folds: int) -> Ints:
    """Fold k is rows edges[k] to edges[k + 1] − 1. The first N mod K folds are one row longer."""
    k = np.arange(folds + 1)
    return k * (rows // folds) + np.minimum(k, rows % folds)


def fold_batches(
    rows: int, folds: int, budget: int = BATCH, most: int | None = None
) -> Iterator[tuple[Ints, Ints]]:
    """A few folds of one size at a time: the rows that train and that validate, a line a fold."""
    edges, longer = fold_edges(rows, folds)[:-1][:most], rows % folds
    for starts, size in ((edges[:longer], rows // folds + 1), (edges[longer:], rows // folds)):
        for part in blocks(len(starts), rows, budget):
            yield _others(rows, starts[part], size), starts[part, None] + np.arange(size)


def _others(rows: int, starts: Ints, size: int) -> Ints:
    """For each start, every row but the `size` that begin there."""
    kept = np.arange(rows - size)
    return kept + size * (kept >= starts[:, None])


def needs_refits(rows: int, folds: int, models: Sequence[Model]) -> bool:
    return folds < rows or not all(model.leave_one_out for model in models)


def fit_samples(
    models: Sequence[Model], x: Floats, y: Floats, classes: int, tick: Tick = no_tick
) -> Iterator[Fits]:
    """With `classes` of 0, y holds numbers."""
    if classes:
        return models[0].classify_many(models, x, y.astype(np.intp), classes, tick)
    return models[0].fit_many(models, x, y, tick)


@dataclass(frozen=True, eq=False)
class Validated:
    """`residuals` (models, samples, N) are y − ŷ, from the fit that did not see the row's fold.

    `curves` (models, samples, folds, G) are those fits at the x that were asked for.
    """

    residuals: Floats
    curves: Floats
    # For each model, whether the rows of every fold determined it.
    determined: Bools


def refit_folds(
    models: Sequence[Model],
    x: Floats,
    y: Floats,
    batches: Iterable[tuple[Ints, Ints]],
    at: Floats | None = None,
    tick: Tick = no_tick,
    classes: int = 0,
) -> Validated:
    """Fit the models without each fold of `batches`. y has shape (samples, N)."""
    (samples, rows), inputs = y.shape, x.shape[2:]
    residuals, determined = np.full((len(models), *y.shape), np.nan), np.ones(len(models), bool)
    curves: list[list[Floats]] = [
        [np.empty((samples, 0, 0 if at is None else len(at)))] for _ in models
    ]
    for trains, validates in batches:
        each, done = samples * len(trains), validates[0, 0] / rows
        # Each fold is a sample of its own, so it is standardised on its own training rows.
        own = x.take(trains, 1).reshape(each, -1, *inputs), y.take(trains, 1).reshape(each, -1)
        held, truth = x[:, validates].reshape(each, -1, *inputs), y[:, validates]
        for index, fits in enumerate(fit_samples(models, *own, classes, part_of(tick, done, done))):
            tick(done)
            residuals[index][:, validates] = truth - fits.predict(held).reshape(truth.shape)
            determined[index] &= fits.determined.all()
            if at is not None:
                curves[index].append(fits.predict(at).reshape(samples, len(trains), -1))
    return Validated(residuals, np.array([np.hstack(parts) for parts in curves]), determined)


def validate_together(
    models: Sequence[Model],
    x: Floats,
    y: Floats,
    folds: int,
    at: Floats | None = None,
    tick: Tick = no_tick,
) -> Validated:
    """One sample, for 2 ≤ K ≤ N. Leaving one out by a short cut gives no curves."""
    # Every model absorbs a shift, and residuals keep their digits when y is far from 0.
    rows, shift, short_cut = len(x), np.median(y), models[0].leave_one_out
    y = y - shift
    if not short_cut or x.ndim > 1 or needs_refits(rows, folds, models):
        batches = fold_batches(rows, folds, BATCH * rows // x.size)
        found = refit_folds(models, x[None], y[None], batches, at, tick)
        return replace(found, curves=found.curves + shift)
    residuals, unsafe, determined = short_cut(models, x, y, part_of(tick, 0, 0.9))
    batches = (
        (_others(rows, unsafe[part], 1), unsafe[part, None])
        for part in blocks(len(unsafe), rows, BATCH)
    )
    found = refit_folds(models, x[None], y[None], batches, tick=part_of(tick, 0.9, 1))
    residuals[:, unsafe] = found.residuals[:, 0, unsafe]
    return Validated(residuals[:, None], found.curves, determined & found.determined)


def fold_errors(residuals: Floats, folds: int, metric: Metric) -> Floats:
    """E₁ … E_K, of shape (…, K), from residuals of shape (…, N)."""
    *lead, rows = residuals.shape
    size, longer = divmod(rows, folds)
    cut = longer * (size + 1)
    long = residuals[..., :cut].reshape(*lead, longer, size + 1)
    short = residuals[..., cut:].reshape(*lead, folds - longer, size)
    return np.concatenate([error(long, metric), error(short, metric)], axis=-1)


def spread(values: Floats) -> Floats:
    """The standard deviation along the last axis, with divisor n − 1."""
    with np.errstate(over="ignore", invalid="ignore"):
        # Errors are squares already, and squaring them again could overflow.
        size = np.maximum(np.abs(values).max(axis=-1), 1e-300)
        return np.asarray(size * (values / size[..., None]).std(axis=-1, ddof=1))
