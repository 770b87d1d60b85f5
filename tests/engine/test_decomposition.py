import numpy as np
import pytest
from sklearn.decomposition import PCA

from bvstudio.engine.decomposition import (
    Bundle,
    LeftOut,
    closest_polynomial,
    darts,
    decompose,
    pooled,
)
from bvstudio.engine.models.polynomial import Polynomial

GRID = np.linspace(-1, 1, 201)
TRUTH = np.sin(3 * GRID)


@pytest.fixture(scope="module")
def fitted():
    random = np.random.RandomState(0)
    x = random.uniform(-1, 1, (300, 25))
    y = np.sin(3 * x) + 0.3 * random.standard_normal(x.shape)
    curves = np.array([np.polyval(np.polyfit(a, b, 4), GRID) for a, b in zip(x, y, strict=True)])
    return Bundle.of(Polynomial(4), next(Polynomial.fit_many([Polynomial(4)], x, y)), GRID), curves


def test_a_whole_number_truth_does_not_round_the_fits():
    terms = decompose(Bundle(np.array([[0.2], [0.6]])))
    assert terms.bias_squared(np.array([0])) == pytest.approx(0.16)
    assert terms.variance == pytest.approx(0.04)


def test_bias_has_a_sign_and_its_square_has_none():
    terms = decompose(Bundle(np.full((7, 3), -2.0)))
    assert terms.bias(np.ones(3)).tolist() == [-3, -3, -3]
    assert (terms.bias_squared(np.ones(3)), terms.variance) == (9, 0)


def test_coordinates_give_the_terms_of_the_curves(fitted):
    bundle, curves = fitted
    assert bundle.curves() == pytest.approx(curves)
    assert bundle.at(150) == pytest.approx(curves[:, 150])
    assert bundle.distances(TRUTH) == pytest.approx(((curves - TRUTH) ** 2).mean(axis=1))
    for terms in (decompose(bundle), pooled([decompose(bundle[:7]), decompose(bundle[7:])])):
        assert terms.mean == pytest.approx(curves.mean(axis=0))
        assert terms.variance == pytest.approx(curves.var(axis=0).mean())


def test_darts_are_the_leading_principal_components(fitted):
    bundle, curves = fitted
    points = darts(bundle, curves.mean(axis=0), 0.25, 2.0)
    expected = PCA(2, svd_solver="full").fit_transform(curves)
    expected *= np.sqrt(2.0 / expected.var(axis=0).sum())
    assert np.abs(points - (0.5, 0)) == pytest.approx(np.abs(expected))
    assert darts(Bundle(curves), curves.mean(axis=0), 0.25, 2.0) == pytest.approx(points)


def test_closest_polynomial_is_the_least_squares_one():
    expected = np.polyval(np.polyfit(GRID, TRUTH, 3), GRID)
    assert closest_polynomial(TRUTH, 3) == pytest.approx(expected)


def test_a_row_is_scored_only_where_it_was_left_out():
    tally = LeftOut(3)
    residuals = np.array([[1.0, 99, 99], [3, 4, 99]])
    squares = tally.add(residuals, residuals < 99)
    # Row 1: mean 2, variance 1. Row 2: mean 4, variance 0. Row 3 is never left out.
    assert squares.tolist() == [1, 25]
    assert tally.terms() == (10, 0.5)
