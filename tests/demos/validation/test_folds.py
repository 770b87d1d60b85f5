import mpmath
import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import bvstudio
from bvstudio.assets import resource
from bvstudio.data.builtin import builtin

RANDOM = np.random.RandomState(0)
X = RANDOM.uniform(0, 3, 23)
WAVE = {"x": X, "y": np.sin(2 * X) + 0.3 * RANDOM.standard_normal(23)}


def folds(data=None, **settings):
    return bvstudio.compute("validation.folds", data, **settings)["result"]


def constant(y, k):
    return folds({"x": list(range(len(y))), "y": y}, folds=k, max_degree=0, shuffle=False)


def scikit_errors(fold_of_row, degree, penalty, scale, scoring="neg_mean_squared_error"):
    scaler = StandardScaler(with_std=scale == "standard")
    model = make_pipeline(
        PolynomialFeatures(degree, include_bias=False), scaler, Ridge(penalty, solver="svd")
    )
    split = PredefinedSplit(fold_of_row)
    return -cross_val_score(model, X[:, None], WAVE["y"], cv=split, scoring=scoring)


@pytest.mark.parametrize("k", [4, 23])
@pytest.mark.parametrize(("penalty", "scale"), [(0, "standard"), (0.7, "standard"), (0.7, "none")])
def test_agrees_with_scikit_learn(k, penalty, scale):
    result = folds(WAVE, test_share=0, folds=k, max_degree=5, penalty=penalty, scale=scale)
    for degree in (1, 5):
        expected = scikit_errors(result["fold_of_row"], degree, penalty, scale)
        assert result["fold_errors"][degree] == pytest.approx(expected, rel=1e-7)
        assert result["cv_error"][degree] == pytest.approx(expected.mean(), rel=1e-7)
        assert result["standard_error"][degree] == pytest.approx(expected.std(ddof=1) / k**0.5)
    assert result["best_degree"] == np.argmin(result["cv_error"])
    assert result["fold_winners"] == np.argmin(result["fold_errors"], axis=0).tolist()


@pytest.mark.parametrize(
    ("metric", "scoring"),
    [("mae", "neg_mean_absolute_error"), ("rmse", "neg_root_mean_squared_error")],
)
def test_chooses_among_penalties(metric, scoring):
    result = folds(
        WAVE, test_share=0, sweep="penalty", penalties="10,0.01,0", max_degree=6, metric=metric
    )
    expected = [
        scikit_errors(result["fold_of_row"], 6, penalty, "standard", scoring).mean()
        for penalty in (0, 0.01, 10)
    ]
    assert result["cv_error"] == pytest.approx(expected)
    assert result["best_penalty"] == (0, 0.01, 10)[np.argmin(expected)]


def test_leave_one_out_on_auto():
    result = folds("auto", x="horsepower", y="mpg", test_share=0, folds=1000, max_degree=4)
    assert result["folds"] == 392
    assert result["cv_error"][1:] == pytest.approx(
        [24.23151, 19.24821, 19.33498, 19.42443], abs=5e-6
    )


def test_cases_worked_by_hand():
    assert constant([1, 2, 3, 4, 10], 5)["cv_error"] == pytest.approx([15.625])
    assert constant([0, 1, 2, 3, 4, 5], 2)["cv_error"] == pytest.approx([29 / 3])
    two = constant([1, 2, 3, 4, 10], 2)
    assert two["fold_of_row"] == [0, 0, 0, 1, 1]
    assert two["fold_errors"][0] == pytest.approx([77 / 3, 34])
    assert two["cv_error"] + two["pooled_error"] == pytest.approx([179 / 6, 29])


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_help_page_works_its_example(language):
    page = resource("help", language, "validation.folds.md").read_text(encoding="utf-8")
    two = constant([1, 2, 3, 4, 10], 2)
    for value in (
        *two["fold_errors"][0],
        *two["cv_error"],
        *two["standard_error"],
        *two["pooled_error"],
    ):
        assert f"{value:.3f}".removesuffix(".000") in page


def test_rows_are_shuffled_by_default_and_each_validates_once():
    dealt = folds(points=23)["fold_of_row"]
    assert np.bincount(dealt).tolist() == [5, 5, 5, 4, 4]
    assert dealt != sorted(dealt)
    assert dealt == folds(points=23, max_degree=2, noise=1, penalty=1)["fold_of_row"]


def test_the_test_rows_change_no_choice():
    before = folds(WAVE, test_rows="1-5")
    after = folds({"x": X, "y": WAVE["y"] + 1e9 * (np.arange(23) < 5)}, test_rows="1-5")
    assert before.pop("test_error") != after.pop("test_error")
    assert before == after


def test_the_winner_is_refitted_on_all_training_rows():
    result = folds(WAVE, test_rows="1-5")
    weights = np.polyfit(X[5:], WAVE["y"][5:], result["best_degree"])
    assert result["coefficients"] == pytest.approx(weights[::-1])
    assert result["test_error"] == pytest.approx(
        np.mean((np.polyval(weights, X) - WAVE["y"])[:5] ** 2)
    )


def test_a_tie_goes_to_the_simpler_model():
    exact = folds(truth="x^2", noise=0)
    assert (exact["best_degree"], exact["tie"]) == (2, True)
    flat = folds(sweep="penalty", max_degree=0)
    assert (flat["best_penalty"], flat["tie"]) == (100, True)


def test_undetermined_degrees_are_named():
    report = bvstudio.compute("validation.folds", "lecture", max_degree=9)
    assert report["result"]["determined"] == [True] * 8 + [False] * 2
    assert "degree 8 or more" in report["notices"][0]["message"]


def test_big_tables_leave_one_out_or_are_refused():
    x = np.linspace(0, 1, 20_000)
    big, y = {"x": x, "y": np.cos(1e3 * x)}, np.cos(1e3 * x)
    result = folds(big, test_share=0, folds=20_000, max_degree=1)
    assert result["cv_error"][0] == pytest.approx(y.var() * (20_000 / 19_999) ** 2)
    with pytest.raises(ValueError, match="20,000 rows allow 1,250 folds"):
        folds(big, test_share=0, folds=20_000, penalty=1)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"points": 2, "deleted": [1]}, "two training rows"),
        ({"penalties": "-1"}, "penalties"),
        ({"folds": 1}, "folds"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        folds(**settings)


def test_raw_penalties_on_too_few_rows_score_the_exact_fits():
    run = bvstudio.compute(
        "validation.folds", "lecture", sweep="penalty", scale="none", max_degree=15
    )["result"]
    x, y = (builtin("lecture").column(name).values for name in "xy")
    held = np.array(run["fold_of_row"]) == 1
    with mpmath.workdps(200):
        a, b = (
            mpmath.matrix([[mpmath.mpf(v) ** k for k in range(16)] for v in part])
            for part in (x[~held], x[held])
        )
        weights = mpmath.lu_solve(
            a.T * a + mpmath.diag([0] + [10] * 15), a.T * mpmath.matrix(y[~held].tolist())
        )
        error = float(mpmath.norm(b * weights - mpmath.matrix(y[held].tolist())) ** 2 / held.sum())
    assert error == pytest.approx(3.08e25, rel=2e-3)
    assert run["fold_errors"][run["penalties"].index(10)][1] == pytest.approx(error)
    # In exact arithmetic the penalised means agree to 25 digits, so the simplest model wins.
    assert (run["best_penalty"], run["tie"]) == (100, True)


def test_the_least_number_of_points_is_stated_truly():
    one, two = (bvstudio.compute("validation.folds", points=n) for n in (1, 2))
    assert one["result"]["cv_error"] == two["result"]["cv_error"]
    assert "two_points" in [notice["code"] for notice in one["notices"]]
