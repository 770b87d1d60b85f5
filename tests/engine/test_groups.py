import mpmath
import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from bvstudio.engine.models.groups import GroupProblem, Inputs


def make_rows(count, low, high, seed=0):
    random = np.random.RandomState(seed)
    features = random.uniform((20, 0.2), (80, 0.5), (count, 2))
    rows = Inputs(random.uniform(low, high, count), np.arange(count) % 2, features)
    return rows, random.normal(300, 100, count)


def raw_columns(rows, degree, number=float):
    return [
        [(group == g) * number(x) ** k for g in range(2) for k in range(degree + 1)]
        + [number(z) ** k for z in features for k in (1, 2)]
        for x, group, features in zip(rows.x, rows.group.tolist(), rows.features, strict=True)
    ]


@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize(
    ("count", "low", "high", "degree", "penalty"),
    [
        (40, 10, 600, 5, 0),
        (40, 10, 600, 5, 1e10),
        (8, 10, 600, 5, 1e-3),
        (8, 10, 600, 2, 1e-6),
        (40, 2000, 2020, 5, 1),
        (40, 10, 600, 8, 1),
        (40, 2000, 2020, 8, 1),
    ],
)
def test_agrees_with_long_arithmetic(count, low, high, degree, penalty, scale):
    rows, y = make_rows(count, low, high)
    fresh, _ = make_rows(6, low, high, seed=1)
    with mpmath.workdps(200):
        columns = mpmath.matrix(raw_columns(rows, degree, mpmath.mpf))
        left = columns.T * columns
        for k in set(range(columns.cols)) - {0, degree + 1}:
            variance = left[k, k] / count - (sum(columns[:, k]) / count) ** 2
            left[k, k] += penalty * (variance if scale == "standard" else 1)
        weights = mpmath.lu_solve(left, columns.T * mpmath.matrix(list(y)))
        expected = list(mpmath.matrix(raw_columns(fresh, degree, mpmath.mpf)) * weights)
    problem = GroupProblem(rows, y, degree, 2, scale)
    predicted = problem.predict(fresh, problem.solve(penalty))
    assert predicted == pytest.approx(np.array(expected, dtype=float), rel=1e-5)


def test_many_rows_are_reduced_in_chunks_with_progress():
    rows, y = make_rows(30_000, -1, 1)
    shares = []
    problem = GroupProblem(rows, y, 1, 2, "none", shares.append)
    expected = LinearRegression(fit_intercept=False).fit(raw_columns(rows, 1), y).coef_
    assert problem.powers @ problem.solve(0) == pytest.approx(expected)
    assert len(shares) > 1


def test_a_repeated_feature_lowers_the_rank_and_shares_its_weight():
    z = np.array([1.0, 2, 4, 8])
    rows = Inputs(np.array([0.0, 1, 0, 1]), np.zeros(4, dtype=int), np.column_stack([z, z]))
    problem = GroupProblem(rows, 6 * z, 1, 1, "none")
    assert (problem.size, problem.rank) == (4, 3)
    assert problem.powers @ problem.solve(1e-12) == pytest.approx([0, 0, 3, 3], abs=1e-6)
