"""How much the fits of K folds vary, within one universe and over many."""

from numpy.polynomial.legendre import leggauss

from bvstudio.engine.basics import Floats
from bvstudio.engine.models.model import Model


def probes(model: Model) -> tuple[Floats, Floats]:
    """x and weights that average the square of a fit over −1…1: for a polynomial, exactly."""
    x, weights = leggauss(100 if model.curve_degree is None else model.curve_degree + 1)
    return x, weights / 2


def fit_variances(means: Floats, within: Floats, weights: Floats) -> tuple[float, float]:
    """The variance of all folds' fits in all universes, and its part among one universe's folds.

    Var(f*) = mean of Var(f* | universe) + Var(mean of f* | universe), averaged over x. `means` and
    `within` (universes, probes) are the mean and the variance of each universe's K fits.
    """
    among_folds = float(within.mean(axis=0) @ weights)
    return among_folds + float(means.var(axis=0) @ weights), among_folds
