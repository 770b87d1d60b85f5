"""K-fold cross-validation: CV = (E₁ + … + E_K) / K.

Eₖ is the error on fold k of a model that was fitted on all the other folds. Here the folds are
runs of consecutive rows; to shuffle, reorder the rows first.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints, Tick, no_tick, part_of
from bvstudio.engine.metrics import error
from bvstudio.engine.models.solvers.batched import PolynomialProblems, blocks
from bvstudio.engine.models.solvers.exact import NewtonBasis

# The rows refitted between two ticks.
BATCH = 60_000
# Dividing by a 1 − h smaller than this would cost too many digits.
LEAST_SLACK = 1e-4
# Errors that agree to this share differ by rounding alone.
TIE = 1e-9


class Model(NamedTuple):
    degree: int
    penalty: float


def fold_edges(rows: int, folds: int) -> Ints:
    """Fold k is rows edges[k] to edges[k + 1] − 1. The first N mod K folds are one row longer."""
    k = np.arange(folds + 1)
    return k * (rows // folds) + np.minimum(k, rows % folds)


def fold_batches(rows: int, folds: int, budget: int = BATCH) -> Iterator[tuple[Ints, Ints]]:
    """A few folds of one size at a time: the rows that train and that validate, a line a fold."""
    edges, longer = fold_edges(rows, folds), rows % folds
    for starts, size in ((edges[:longer], rows // folds + 1), (edges[longer:-1], rows // folds)):
        for part in blocks(len(starts), rows, budget):
            yield _others(rows, starts[part], size), starts[part, None] + np.arange(size)


def _others(rows: int, starts: Ints, size: int) -> Ints:
    """For each start, every row but the `size` that begin there."""
    kept = np.arange(rows - size)
    return kept + size * (kept >= starts[:, None])


def needs_refits(rows: int, folds: int, models: Sequence[Model]) -> bool:
    """Only leave-one-out with no penalty has a short cut."""
    return folds < rows or any(model.penalty for model in models)


def validation_residuals(
    x: Floats, y: Floats, folds: int, models: Sequence[Model], scale: str, tick: Tick = no_tick
) -> tuple[Floats, Bools]:
    """y − ŷ of each row, from the fit that did not see its fold. x, y have shape (N,), 2 ≤ K ≤ N.

    Gives residuals (models, N), and for each model whether every fold's rows determined it.
    """
    rows, degree = len(x), max(model.degree for model in models)
    residuals, determined = np.empty((len(models), rows)), np.ones(len(models), dtype=bool)
    # The intercept absorbs a shift, and residuals keep their digits when y is far from 0.
    y = y - np.median(y)
    batches = fold_batches(rows, folds)
    if not needs_refits(rows, folds, models):
        degrees = np.array([model.degree for model in models])
        shortcut, unsafe, rank = _leave_one_out(x, y, degree, part_of(tick, 0, 0.9))
        residuals, determined = shortcut[degrees], degrees < rank
        batches = (
            (_others(rows, unsafe[part], 1), unsafe[part, None])
            for part in blocks(len(unsafe), rows, BATCH)
        )
        tick = part_of(tick, 0.9, 1)
    for trains, validates in batches:
        first, last = validates[0, 0] / rows, (validates[-1, -1] + 1) / rows
        tick(first)
        # Each fold is a problem of its own, so it is standardised on its own training rows.
        problems = PolynomialProblems(x[trains], y[trains], degree, scale)
        for index, model in enumerate(models):
            shares = np.interp([index, index + 1], [0, len(models)], [first, last])
            tick(shares[0])
            fits = problems.fit(model.degree, model.penalty, part_of(tick, *shares))
            residuals[index, validates] = y[validates] - fits.predict(x[validates])
            determined[index] &= fits.determined.all()
    return residuals, determined


def _leave_one_out(x: Floats, y: Floats, degree: int, tick: Tick) -> tuple[Floats, Ints, int]:
    """eᵢ / (1 − hᵢ), where e is the residual of the fit on all rows and hᵢ is row i's leverage.

    With orthonormal columns q₀, q₁, … of rising degree, hᵢ = Σₖ qₖ(xᵢ)², so one QR serves every
    degree. Gives residuals (degree + 1, N), the rows that need a real refit, and the rank.
    """
    basis = NewtonBasis.on(x, degree)
    q = np.ascontiguousarray(basis.columns(x, basis.rank - 1).T)
    residuals, left, slack = np.empty((degree + 1, len(x))), y.copy(), np.ones(len(x))
    for k in range(degree + 1):
        tick(k / (degree + 1))
        if k < basis.rank:
            # Gram–Schmidt is orthogonal to rounding when it is done twice.
            for _ in range(2):
                q[k] -= (q[:k] @ q[k]) @ q[:k]
            q[k] /= np.linalg.norm(q[k])
            left -= (q[k] @ left) * q[k]
            slack -= q[k] ** 2
        residuals[k] = left / np.maximum(slack, LEAST_SLACK)
    return residuals, np.flatnonzero(slack < LEAST_SLACK), basis.rank


def fold_errors(residuals: Floats, folds: int, metric: str) -> Floats:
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


def rounding_error(y: Floats, metric: str) -> float:
    """The error that rounding alone can leave in a perfect fit of y."""
    residual = 1e-11 * np.ptp(y) + 4 * np.spacing(np.abs(y).max())
    return float(error(np.array([residual]), metric))


def lowest(errors: Floats, floor: float = 0.0) -> tuple[Ints, Bools]:
    """Along the first axis: the first of the lowest errors, and whether a later one ties with it.

    Errors up to `floor` count as 0, and an undefined error never wins.
    """
    errors = np.where(np.isnan(errors), np.inf, errors)
    level = errors * (1 - TIE) <= np.maximum(errors.min(axis=0), floor)
    return np.asarray(level.argmax(axis=0)), np.asarray(level.sum(axis=0) > 1)
