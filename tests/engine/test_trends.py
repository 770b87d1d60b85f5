import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression

from bvstudio.engine.trends import Trends


def test_the_share_is_the_adjusted_r_squared_of_a_line_for_each_group():
    random = np.random.RandomState(0)
    x, groups = random.uniform(0, 9, 30), np.arange(30) % 3
    y = x * groups + random.normal(0, 3, 30)
    switches = np.eye(3)[groups]
    columns = np.column_stack([switches, switches * x[:, None]])
    r_squared = LinearRegression().fit(columns, y).score(columns, y)
    assert Trends.of(x, y, groups).share == pytest.approx(1 - (1 - r_squared) * 29 / 24)
    one_line = stats.linregress(x, y)
    f = (r_squared - one_line.rvalue**2) / 4 / ((1 - r_squared) / 24)
    assert Trends.of(x, y, groups).p == pytest.approx(stats.f.sf(f, 4, 24), rel=1e-6, abs=0)
    assert Trends.of(x, y, 0 * groups).p == pytest.approx(one_line.pvalue)


def test_a_group_with_one_x_gets_a_level_line_and_one_parameter():
    x, y = np.array([0.1, 0.1, 0.1, 0, 2]), np.array([1.0, 2, 3, 4, 10])
    trends = Trends.of(x, y, np.array([0, 0, 0, 1, 1]))
    assert trends.heights.ravel() == pytest.approx([2, 2, 4, 10])
    assert trends.share == pytest.approx(1 - (2 / 2) / (50 / 4))


def test_lines_with_no_row_to_spare_explain_nothing():
    assert Trends.of(np.arange(2.0), np.array([1.0, 5]), np.zeros(2, dtype=int)).share == 0
