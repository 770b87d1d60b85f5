import numpy as np
import pytest
from sklearn.model_selection import KFold

from bvstudio.engine.selection import fold_count
from bvstudio.engine.selection.folds import Model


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

    at, weights = fold_count.probes(2)
    trial = fold_count.cross_validate(x, y, folds, Model(2, 0.0), "standard", at)
    assert trial.errors == pytest.approx(errors)
    assert fold_count.fit_variances(trial.fits.mean(1), trial.fits.var(1), weights) == (
        pytest.approx((curves.var(axis=(0, 1)).mean(), curves.var(axis=1).mean()), rel=1e-5)
    )
