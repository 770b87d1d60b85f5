"""Cross-validation as an estimator: run it in many universes and see what K does to it."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import leggauss

from bvstudio.engine.basics import Floats, Tick, no_tick
from bvstudio.engine.models.solvers.batched import fit_polynomials
from bvstudio.engine.selection.folds import BATCH, Model, fold_batches, fold_errors


@dataclass(frozen=True, eq=False)
class Trial:
    """K-fold cross-validation in each universe.

    `errors` (universes, K) are the folds' mean squared errors. `fits` (universes, K, degree + 1)
    are the folds' fits at the x of `probes`.
    """

    errors: Floats
    fits: Floats
    determined: bool


def probes(degree: int) -> tuple[Floats, Floats]:
    """x and weights that average the square of a polynomial of this degree over −1…1 exactly."""
    x, weights = leggauss(degree + 1)
    return x, weights / 2


def cross_validate(
    x: Floats, y: Floats, folds: int, model: Model, scale: str, at: Floats, tick: Tick = no_tick
) -> Trial:
    """x, y have shape (universes, N), with each universe's rows shuffled already."""
    universes, rows = x.shape
    residuals, curves, determined = np.empty_like(y), [], True
    for trains, validates in fold_batches(rows, folds, BATCH // universes):
        tick(validates[0, 0] / rows)
        each = universes * len(trains)
        fits = fit_polynomials(
            x[:, trains].reshape(each, -1), y[:, trains].reshape(each, -1), *model, scale
        )
        predictions = fits.predict(x[:, validates].reshape(each, -1))
        residuals[:, validates] = y[:, validates] - predictions.reshape(-1, *validates.shape)
        curves.append(fits.predict(at).reshape(universes, len(trains), -1))
        determined &= bool(fits.determined.all())
    return Trial(fold_errors(residuals, folds, "mse"), np.concatenate(curves, axis=1), determined)


def fit_variances(means: Floats, within: Floats, weights: Floats) -> tuple[float, float]:
    """The variance of all folds' fits in all universes, and its part among one universe's folds.

    Var(f*) = mean of Var(f* | universe) + Var(mean of f* | universe), averaged over x. `means` and
    `within` (universes, probes) are the mean and the variance of each universe's K fits.
    """
    among_folds = float(within.mean(axis=0) @ weights)
    return among_folds + float(means.var(axis=0) @ weights), among_folds
