from itertools import combinations

import numpy as np
import pytest

from bvstudio.engine.absolute_line import absolute_line
from bvstudio.engine.inference import Precision, is_outlier, r_squared, studentised


@pytest.mark.parametrize("whole", [False, True])
def test_no_line_through_two_points_has_less_absolute_error(whole):
    """Whole numbers give ties, and many points on one line."""
    random = np.random.RandomState(0)
    for rows in list(range(3, 13)) * 12:
        x, y = random.randint(0, 4, (2, rows)) * 1.0 if whole else random.randn(2, rows)
        lines = {
            (round(y[i] - w * x[i], 9), round(w, 9))
            for i, j in combinations(range(rows), 2)
            if x[i] != x[j]
            for w in [(y[j] - y[i]) / (x[j] - x[i])]
        }
        if lines:
            losses = np.array([np.abs(y - b - w * x).sum() for b, w in lines])
            line = absolute_line(x, y)
            assert np.abs(y - line.b - line.w * x).sum() == pytest.approx(losses.min(), abs=1e-6)
            assert line.unique == ((losses < losses.min() + 1e-6).sum() == 1)


def test_one_x_gives_the_median():
    line = absolute_line(np.ones(3), np.array([1.0, 9, 2]))
    assert (line.b, line.w, line.loss, line.unique) == (2, 0, 8, False)


def test_leverage_and_studentised_residuals_agree_with_leaving_a_row_out():
    x, y = np.random.RandomState(1).randn(2, 9)
    columns = np.vander(x, 3)
    leverages = Precision.of(columns).leverages(columns)
    assert leverages == pytest.approx(np.diag(columns @ np.linalg.pinv(columns)))
    t = studentised(y - columns @ np.linalg.lstsq(columns, y)[0], leverages, 3)
    weights, (squares,), *_ = np.linalg.lstsq(columns[1:], y[1:])
    spread = 1 + columns[0] @ np.linalg.inv(columns[1:].T @ columns[1:]) @ columns[0]
    assert t[0] == pytest.approx((y[0] - columns[0] @ weights) / np.sqrt(squares / 5 * spread))


def test_an_outlier_needs_the_tabled_t():
    """With 10 rows the level is 0.01 / 20 a side, and t(7) is 5.408 there."""
    assert is_outlier(-5.42, 10, 2) and not is_outlier(5.40, 10, 2)


def test_identical_columns_have_no_standard_error_but_their_sum_has():
    x = np.array([-1.0, 0, 0, 1])
    sums = np.array([[1.0, 0, 0], [0, 1, 0], [0, 1, 1]])
    errors = Precision.of(np.column_stack([x**0, x, x])).standard_errors(sums, 8.0, 4)
    assert errors == pytest.approx([1, np.nan, 2**0.5], nan_ok=True)


def test_r_squared_of_a_constant_is_undefined():
    assert np.isnan(r_squared(np.full(3, 0.1), 0.0))
    assert r_squared(np.array([0.0, 2]), 0.5) == 0.75
