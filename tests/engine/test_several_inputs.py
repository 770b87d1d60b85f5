"""The families with several inputs and with classes, against scikit-learn."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from bvstudio.engine.metrics import error
from bvstudio.engine.models.encoding import Encoding, RawInputs, weight_names
from bvstudio.engine.models.logistic import Logistic
from bvstudio.engine.models.neighbours import Neighbours
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.engine.models.spline import Spline
from tests.common.families import spline

every_scale = pytest.mark.parametrize("scale", ["none", "standard"])


def table(rows, columns, seed=0):
    random = np.random.RandomState(seed)
    z = random.normal(size=(rows, columns)) + random.normal(size=(rows, 1))
    y = z[:, 0] - 2 * z[:, 1] + random.normal(size=rows)
    return z * random.uniform(0.5, 4, columns) + 1, y


def scaled(scale, model):
    return make_pipeline(StandardScaler(with_std=scale == "standard"), model)


@every_scale
@pytest.mark.parametrize(("rows", "columns"), [(50, 8), (12, 30)])
@pytest.mark.parametrize("twice", [False, True])
def test_the_lasso_and_its_zeros(scale, rows, columns, twice):
    x, y = table(rows, columns)
    x = np.column_stack([x, x[:, 1], np.full(rows, 0.1)]) if twice else x
    models = [Polynomial(1, penalty, scale, "lasso") for penalty in (0.3, 3, 30, 1e4)]
    for model, fit in zip(models, Polynomial.fit_each(models, x, y), strict=True):
        lasso = Lasso(model.penalty / (2 * rows), tol=1e-13, max_iter=10**6)
        assert fit.predict(x) == pytest.approx(scaled(scale, lasso).fit(x, y).predict(x), abs=1e-7)
        expected = lasso.coef_.copy()
        if twice:
            expected[1], expected[-2] = expected[1] + expected[-2], 0
        assert fit.penalised_weights == pytest.approx(expected, abs=1e-6)
        assert (fit.coefficients[1:] == 0).tolist() == (np.abs(expected) < 1e-12).tolist()
        assert fit.coefficients[0] + x @ fit.coefficients[1:] == pytest.approx(fit.predict(x))


@pytest.mark.parametrize("seed", range(30))
def test_the_lasso_is_optimal_among_ties_and_high_powers(seed):
    random = np.random.RandomState(seed)
    x, y = random.randint(0, 2, (8, 14)).astype(float), random.randint(0, 3, 8).astype(float)
    degree = 1
    if seed % 2:
        x, y, degree = random.uniform(-1, 1, 20), random.normal(size=20), 15
    for penalty in (1e-3, 0.1, 1):
        fit = Polynomial(degree, penalty, "standard", "lasso").fit(x, y)
        slopes, w = 2 * (y - fit.predict(x)) @ fit.terms(x) / penalty, fit.penalised_weights
        assert np.abs(slopes).max() <= 1 + 1e-5
        assert slopes[np.abs(w) > 1e-9] == pytest.approx(np.sign(w[np.abs(w) > 1e-9]), abs=1e-5)


@every_scale
@pytest.mark.parametrize("penalty", [0, 2.0])
def test_powers_of_x_beside_further_features(scale, penalty):
    x, y = table(40, 4)
    models = [Polynomial(degree, penalty, scale) for degree in range(4)]
    fits = Polynomial.fit_each(models, x, y)
    for degree, predicted in enumerate(Polynomial.predict_each(fits, x)):
        columns = np.column_stack([x[:, :1] ** np.arange(1, degree + 1), x[:, 1:]])
        ridge = Ridge(penalty, solver="svd") if penalty else LinearRegression()
        assert predicted == pytest.approx(scaled(scale, ridge).fit(columns, y).predict(columns))
        assert fits[degree].penalised_weights == pytest.approx(ridge.coef_)
    [many] = Polynomial.fit_many(models[-1:], np.array([x, x]), np.array([y, -y]))
    assert many.predict(x) == pytest.approx(np.array([predicted, -predicted]))


@every_scale
def test_neighbours_for_numbers_and_classes(scale):
    (x, y), (at, _) = table(60, 5), table(25, 5, 1)
    models, labels = [Neighbours(k, scale) for k in (1, 2, 6, 60)], np.digitize(y, [-1, 1])
    for fits, library, target in (
        (Neighbours.fit_each(models, x, y), KNeighborsRegressor, y),
        (Neighbours.classify_each(models, x, labels, 3), KNeighborsClassifier, labels),
    ):
        expected = [scaled(scale, library(m.neighbours)).fit(x, target).predict(at) for m in models]
        assert Neighbours.predict_each(fits, at) == pytest.approx(np.array(expected))
        assert fits[2].predict(at) == pytest.approx(expected[2])
        assert Neighbours.predict_each(fits, at[:0]).shape == (4, 0)


def test_ties_go_to_the_earlier_row_and_the_earlier_class():
    x, y = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]]), np.array([1, 0, 0, 1])
    fits = Neighbours.classify_each([Neighbours(1), Neighbours(2)], x, y, 2)
    assert Neighbours.predict_each(fits, np.zeros((1, 2))).tolist() == [[1], [0]]
    assert error(np.array([0.0, 2, -1, 0]), "misclassification") == 0.5


@every_scale
@pytest.mark.parametrize(("degree", "penalty"), [(1, 0), (2, 0), (3, 0.5)])
def test_logistic_weights(scale, degree, penalty):
    x, y = table(150, 2)
    labels, columns = (y > 0).astype(int), PolynomialFeatures(degree).fit_transform(x)[:, 1:]
    library = LogisticRegression(
        C=1 / (2 * penalty) if penalty else np.inf, solver="newton-cholesky", tol=1e-12
    )
    expected = scaled(scale, library).fit(columns, labels).predict_proba(columns)
    fit = Logistic(degree, penalty, scale).classify(x, labels, 2)
    assert fit.penalised_weights == pytest.approx(library.coef_[0], rel=1e-6)
    assert fit.probabilities(x) == pytest.approx(expected, abs=1e-7)
    assert not fit.separable


@pytest.mark.parametrize(
    ("x", "separable"), [([1, 2, 3, 4], True), ([1, 2, 2, 4], True), ([1, 3, 2, 4], False)]
)
def test_separable_classes_are_noticed(x, separable):
    x, y = np.array(x, dtype=float), np.array([0, 0, 1, 1])
    fit = Logistic().classify(x, y, 2)
    assert (fit.separable, fit.predict(x[[0, 3]]).tolist()) == (separable, [0, 1])
    assert not Logistic(1, 0.1).classify(x, y, 2).separable
    assert Logistic().classify(x, 0 * y, 2).predict(x).tolist() == [0] * 4


def test_indicators_products_and_names():
    values = np.array([[2.0, 0], [3, 1], [5, 2]])
    rows = RawInputs(("a", "t"), ((), ("red", "blue", "amber")), ((0,), (1,), (0, 1)), values)
    encoding = Encoding(rows[:2])
    assert encoding.names == ["a", "t=red", "a*t=red"]
    assert encoding(rows).tolist() == [[2, 1, 2], [3, 0, 0], [5, 0, 0]]
    assert encoding.unseen(rows)[:, 1].tolist() == [False, False, True]
    names = weight_names(["a", "b"], Logistic(2).products(2))
    assert names == ["intercept", "a", "b", "a^2", "a*b", "b^2"]


@every_scale
@pytest.mark.parametrize("twice", [False, True])
def test_the_lasso_in_many_samples_at_once(scale, twice):
    x, y = map(np.array, zip(*(table(30, 6, seed) for seed in range(5)), strict=True))
    x = np.dstack([x, x[..., 1], np.full(y.shape, 0.1)]) if twice else x
    models = [Polynomial(1, penalty, scale, "lasso") for penalty in (0.03, 3, 30, 1e4)]
    for model, fits in zip(models, Polynomial.fit_many(models, x, y), strict=True):
        lasso = scaled(scale, Lasso(model.penalty / 60, tol=1e-13, max_iter=10**6))
        expected = [lasso.fit(*sample).predict(sample[0]) for sample in zip(x, y, strict=True)]
        assert fits.predict(x) == pytest.approx(np.array(expected), abs=1e-7)


@pytest.mark.parametrize("penalty", [1e-6, 1e-3, 1])
@pytest.mark.parametrize(("degree", "low"), [(0, -1), (15, -1), (4, 2000)])
def test_many_lassos_keep_their_digits_on_powers_that_are_nearly_parallel(penalty, degree, low):
    random = np.random.RandomState(0)
    x, y = low + random.uniform(0, 2, (20, 12)).round(1), random.normal(size=(20, 12))
    model = Polynomial(degree, penalty, "standard", "lasso")
    [fits] = Polynomial.fit_many([model], x, y)
    alone = [model.fit(*sample).predict(x[0]) for sample in zip(x, y, strict=True)]
    assert fits.predict(x[0]) == pytest.approx(np.array(alone), rel=1e-7, abs=1e-7)


def test_a_spline_in_many_samples_is_scipys_also_where_rows_are_few():
    random = np.random.RandomState(0)
    x, y = random.lognormal(size=(2, 60, 9))
    at = np.linspace(-1, 9, 30)
    for knots in (1, 6, 9):
        [fits] = Spline.fit_many([Spline(knots)], x, y)
        assert fits.determined.all() == (knots < 9)
        if knots < 9:
            expected = [spline(*sample, at, knots=knots) for sample in zip(x, y, strict=True)]
            assert fits.predict(at) == pytest.approx(np.array(expected), rel=1e-7, abs=1e-8)
