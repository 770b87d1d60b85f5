import numpy as np
import pytest
from scipy import stats

from bvstudio.engine.models.groups import GroupProblem, Inputs
from bvstudio.engine.models.solvers.exact import PolynomialProblem
from bvstudio.engine.selection.verdict import Judgement, judge

UNKNOWN = np.full(2, np.nan)
NOISE = np.random.RandomState(0).normal(size=40)


def verdicts(squares, parameters, rows, residuals):
    arrays = (np.array(part, dtype=float) for part in (squares, parameters, residuals))
    squares, parameters, residuals = arrays
    return [found.verdict for found in judge(squares, parameters, rows, residuals)]


@pytest.mark.parametrize("extra", [1, 2.5])
@pytest.mark.parametrize(("share", "verdict"), [(0.99, "adequate"), (1.01, "underfits")])
def test_the_next_model_is_tried_at_half_the_level(extra, share, verdict):
    gain = share * stats.f.isf(0.005, extra, 20 - extra) * extra / (20 - extra)
    assert verdicts([1 + gain, 1], [2, 2 + extra], 22, [[], []])[0] == verdict


def test_two_huge_misses_are_overfitting_though_a_t_test_cannot_see_them():
    wild = NOISE + np.append([300, -90], np.zeros(38))
    assert stats.ttest_rel(wild**2, NOISE**2).pvalue > 0.2
    found = judge(np.array([9.0, 8]), UNKNOWN, 10, np.array([NOISE, wild]))
    assert found == [Judgement("adequate"), Judgement("overfits", 0, True)]


def test_a_miss_that_both_models_share_is_no_fault_of_either():
    outlier = np.append(300, np.zeros(39))
    found = verdicts([9, 8], UNKNOWN, 10, [NOISE + outlier, NOISE[::-1] + 1.05 * outlier])
    assert found == ["adequate", None]


def test_many_small_gains_count_with_no_parameters_known():
    assert verdicts([9, 8], UNKNOWN, 10, [1.2 * NOISE, NOISE]) == ["underfits", "adequate"]
    assert verdicts([9, 8], UNKNOWN, 10, [1.001 * NOISE, NOISE]) == ["adequate", "adequate"]


def test_a_model_that_is_worse_on_both_sets_never_overfits():
    assert verdicts([8, 9], [2, 2.5], 10, [NOISE, 3 * NOISE]) == ["adequate", "underfits"]


def test_a_model_that_overfits_shows_up_no_other():
    assert verdicts([9, 0.01], [2, 3], 10, [NOISE, 9 * NOISE]) == ["adequate", "overfits"]


def test_few_rows_and_models_left_out_get_no_verdict():
    assert verdicts([3, 2, np.nan], [1, 2, 3], 3, [[1], [2], [np.nan]]) == [None] * 3


@pytest.mark.parametrize("penalty", [0, 1e-3, 5, 1e9])
def test_effective_parameters_are_the_trace_of_the_hat_matrix(penalty):
    x = np.linspace(-1, 3, 40)

    def trace(degree):
        powers = x[:, None] ** np.arange(1, degree + 1)
        strengths = np.linalg.svd(stats.zscore(powers), compute_uv=False) ** 2
        return 1 + (strengths / (strengths + penalty)).sum()

    fits = PolynomialProblem(x, NOISE, 5).fits([2, 5], penalty, counted=True)
    assert [fit.parameters for fit in fits] == pytest.approx([trace(2), trace(5)])
    rows = Inputs(x, np.zeros(40, dtype=int), np.zeros((40, 0)))
    problem = GroupProblem(rows, NOISE, 5, 1, "standard")
    assert problem.parameters(np.array([penalty])) == pytest.approx([trace(5)], rel=1e-5)
