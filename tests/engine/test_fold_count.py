import numpy as np
import pytest
from sklearn.model_selection import KFold

from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.engine.selection import fold_count
from bvstudio.engine.selection.folds import fold_batches, fold_errors, refit_folds


@pytest.mark.parametrize("folds", [2, 3, 11])
def test_errors_and_variances_match_plain_loops(folds):
    random = np.random.RandomState(0)
    x, y = random.uniform(-1, 1, (4, 11)), random.standard_normal((4, 11))
    grid = (np.arange(4000) + 0.5) / 2000 - 1
    errors, curves = np.empty((4, folds)), np.empty((4, folds, len(grid)))
    for u in range(4):
        for k, (trains, validates) in enumerate(KFold(folds).split(x[u])):
            fit = np.polynomial.Polynomial.fit(x[u, trains], y[u, trains], 2)
            errors[u, k] = np.mean((y[u, validates] - fit(x[u, validates])) ** 2)
            curves[u, k] = fit(grid)

    at, weights = fold_count.probes(Polynomial(2))
    trial = refit_folds([Polynomial(2)], x, y, fold_batches(x.shape[1], folds), at)
    assert fold_errors(trial.residuals[0], folds, "mse") == pytest.approx(errors)
    assert fold_count.fit_variances(trial.curves[0].mean(1), trial.curves[0].var(1), weights) == (
        pytest.approx((curves.var(axis=(0, 1)).mean(), curves.var(axis=1).mean()), rel=1e-5)
    )
