import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import KFold

from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.engine.selection import folds as validation
from bvstudio.engine.selection.sweep import Sweep


@given(st.integers(2, 60), st.integers(2, 60), st.integers(1, 500))
def test_batches_are_scikit_learns_folds(rows, folds, budget):
    folds = min(folds, rows)
    ours = [
        (trains.tolist(), validates.tolist())
        for batch in validation.fold_batches(rows, folds, budget)
        for trains, validates in zip(*batch, strict=True)
    ]
    assert ours == [(a.tolist(), b.tolist()) for a, b in KFold(folds).split(np.zeros(rows))]


def left_out(x, y, row, degree):
    """The residual of a row that is left out, in 200 digits."""
    with mpmath.workdps(200):
        powers = [[mpmath.mpf(v) ** k for k in range(degree + 1)] for v in x]
        a = mpmath.matrix(powers[:row] + powers[row + 1 :])
        weights = mpmath.lu_solve(a.T * a, a.T * mpmath.matrix(np.delete(y, row).tolist()))
        return float(y[row] - mpmath.fdot(powers[row], weights))


@pytest.mark.parametrize(
    ("x", "degree"),
    [
        (np.arange(2000.0, 2012.0), 7),
        (np.r_[np.linspace(0, 1, 11), 1e4], 4),  # The last row's leverage rounds to 1.
        (np.linspace(-1, 1, 12), 10),  # Every refit passes through its points.
    ],
)
def test_leave_one_out_keeps_its_digits(x, degree):
    y = 1e6 + np.random.RandomState(0).standard_normal(len(x))
    models = [Polynomial(1, 0.0), Polynomial(degree, 0.0)]
    found = validation.validate_together(models, x, y, len(x))
    expected = [[left_out(x, y, row, m.degree) for row in range(len(x))] for m in models]
    assert found.residuals[:, 0] == pytest.approx(np.array(expected), rel=1e-7)
    assert found.determined.all()


def test_leaving_out_a_lone_x_leaves_a_degree_undetermined():
    x, y = np.array([0.0, 0, 1, 1, 2]), np.array([1.0, 2, 3, 5, 4])
    models = [Polynomial(degree, 0.0) for degree in range(4)]
    determined = validation.validate_together(models, x, y, 5).determined
    assert determined.tolist() == [True, True, False, False]


@pytest.mark.parametrize(
    ("errors", "floor", "expected"),
    [
        ([3, 1, 2], 0, (1, False)),
        ([3, 1 + 1e-13, 1], 0, (1, True)),
        ([1, 1e-29, 1e-31], 1e-22, (1, True)),
        ([np.nan, np.inf, 2], 0, (2, False)),
    ],
)
def test_the_lowest_error_wins_and_rounding_is_a_tie(errors, floor, expected):
    assert (
        Sweep.of(Polynomial(0), "degree", range(len(errors))).best(
            np.array(errors, dtype=float), floor
        )
        == expected
    )


def test_spread_survives_huge_errors():
    assert validation.spread(np.array([1e200, 3e200])) == pytest.approx(2**0.5 * 1e200)
