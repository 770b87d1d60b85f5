import mpmath
import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.engine.models.solvers.exact import PolynomialProblem


def exact_fit(x, y, degree, penalty, scale, at, digits=400):
    """The textbook's normal equations on raw powers, in long arithmetic."""
    with mpmath.workdps(digits):
        powers = mpmath.matrix([[mpmath.mpf(v) ** k for k in range(degree + 1)] for v in x])
        left = powers.T * powers
        for k in range(1, degree + 1):
            variance = left[k, k] / len(x) - (left[0, k] / len(x)) ** 2
            left[k, k] += penalty * (variance if scale == "standard" else 1)
        weights = list(mpmath.lu_solve(left, powers.T * mpmath.matrix(list(y))))
        curve = [sum(w * mpmath.mpf(v) ** k for k, w in enumerate(weights)) for v in at]
        return np.array(weights, dtype=float), np.array(curve, dtype=float)


@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize(
    ("low", "high", "count", "penalty"),
    [
        (10, 600, 30, 0),
        (10, 600, 30, 1e12),
        (10, 600, 8, 1e-6),
        (2000, 2020, 30, 1e-6),
        (2000, 2020, 8, 100),
        (-1, 1, 20, 1e-3),
        (1e-5, 2e-5, 20, 1),
    ],
)
def test_degree_15_agrees_with_long_arithmetic(low, high, count, penalty, scale):
    random = np.random.RandomState(0)
    x, y = random.uniform(low, high, count), random.normal(50, 10, count)
    x[1] = x[0]
    at = np.linspace(low, high, 7)
    weights, curve = exact_fit(x, y, 15, penalty, scale, at)
    fit = Polynomial(15, penalty, scale).fit(x, y)
    assert fit.predict(at) == pytest.approx(curve, rel=1e-9)
    assert fit.coefficients == pytest.approx(weights, rel=1e-8, abs=0)


@pytest.mark.parametrize("count", [2, 4, 9])
@pytest.mark.parametrize("size", [1e-100, 1e-30, 1e30, 1e99])
def test_a_raw_penalty_keeps_its_digits_at_any_size_of_x(size, count):
    random = np.random.RandomState(3)
    x, y = size * random.uniform(1, 9, count), random.normal(50, 10, count)
    at = size * np.linspace(1, 9, 5)
    weights, curve = exact_fit(x, y, 6, 2.0, "none", at, 3000)
    fit = PolynomialProblem(x, y, 15, "none").fit(6, 2.0)
    assert fit.predict(at) == pytest.approx(curve, rel=1e-9)
    assert fit.coefficients == pytest.approx(weights, rel=1e-8, abs=1e-300)


@pytest.mark.parametrize(
    ("name", "digits"),
    [("Norris", 9), ("Pontius", 9), ("Filip", 9), ("Wampler4", 7), ("Wampler5", 5)],
)
def test_nist_certified_coefficients(reference, reference_dir, name, digits):
    case = reference["nist"][name]
    table = np.genfromtxt(reference_dir / case["file"], delimiter=",", names=True)
    fit = Polynomial(case["degree"]).fit(table["x"], table["y"])
    assert fit.coefficients == pytest.approx(case["coefficients"], rel=10.0**-digits, abs=0)


@pytest.mark.parametrize("scale", ["none", "standard"])
def test_ridge_agrees_with_scikit_learn(scale):
    random = np.random.RandomState(1)
    x, y = random.uniform(-2, 3, 25), random.normal(size=25)
    powers = np.vander(x, 5, increasing=True)[:, 1:]
    columns = StandardScaler().fit_transform(powers) if scale == "standard" else powers
    ridge = Ridge(alpha=0.7).fit(columns, y)
    fit = Polynomial(4, 0.7, scale).fit(x, y)
    assert fit.predict(x) == pytest.approx(ridge.predict(columns))
    assert fit.penalised_weights == pytest.approx(ridge.coef_)


@pytest.mark.parametrize("penalty", [0, 0.5])
def test_one_problem_gives_every_lower_degree(penalty):
    random = np.random.RandomState(2)
    x, y = random.uniform(0, 9, 12), random.normal(size=12)
    for degree, fit in enumerate(PolynomialProblem(x, y, 6).fits(list(range(7)), penalty)):
        assert fit.coefficients == pytest.approx(
            exact_fit(x, y, degree, penalty, "standard", [])[0]
        )


def test_too_few_distinct_x_gives_the_lowest_curve_and_says_so():
    fit = Polynomial(4).fit(np.array([1, 1, 3]), np.array([1, 3, 6]))
    assert not fit.determined
    assert fit.coefficients == pytest.approx([0, 2, 0, 0, 0])
    assert Polynomial(4, 1e-3).fit(np.array([1, 1, 3]), np.array([1, 3, 6])).determined


@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize("x", [[0, 0, 0], [7, 7, 7], [1e100, 1e100, 1e100]])
def test_a_constant_column_gets_no_weight(x, scale):
    fit = Polynomial(3, 1.0, scale).fit(np.array(x), np.array([1, 2, 3]))
    assert fit.coefficients == pytest.approx([2, 0, 0, 0])
