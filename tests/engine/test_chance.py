import numpy as np
import pytest
from scipy import stats

from bvstudio.engine.selection.chance import beyond_chance, difference_p, extra_terms_p, mean_p


@pytest.mark.parametrize("extra", [1, 2.5, 14, 300])
@pytest.mark.parametrize("spare", [1, 7, 180, 200_000])
@pytest.mark.parametrize("f", [0.01, 0.9, 1.1, 3, 40])
def test_the_f_test_agrees_with_scipy(extra, spare, f):
    after = 2.0
    before = after + f * extra * after / spare
    expected = stats.f.sf(f, extra, spare)
    assert extra_terms_p(before, after, extra, spare) == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("count", [2, 5, 60, 5000])
def test_the_t_test_agrees_with_scipy(count):
    values = np.random.RandomState(count).normal(2 / count**0.5, 1, count) + 1 / count
    expected = stats.ttest_1samp(values, 0, alternative="greater").pvalue
    assert mean_p(values * 1e200) == pytest.approx(expected, rel=1e-6)


def test_no_evidence_is_no_verdict():
    assert not beyond_chance(extra_terms_p(1.0, 0.0, 3, 0))
    assert not beyond_chance(extra_terms_p(np.nan, 1.0, 1, 5))
    assert not beyond_chance(mean_p(np.array([3.0])))
    assert not beyond_chance(mean_p(np.zeros(9)))
    assert not beyond_chance(difference_p(-1.0, 0.0, 9))
    assert beyond_chance(difference_p(1.0, 0.0, 9))


def test_more_tries_need_more_evidence():
    assert beyond_chance(0.004, tries=2)
    assert not beyond_chance(0.004, tries=3)
