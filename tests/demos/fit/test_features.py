import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

import bvstudio
from bvstudio.assets import resource
from bvstudio.data.builtin import builtin

TWO_GROUPS = {"x": [1, 2, 3] * 2, "y": [2, 4, 6, 1, 2, 3], "g": list("AAABBB")}


def result(data, **settings):
    return bvstudio.compute("fit.features", data, **settings)["result"]


def test_longley_to_nine_digits(reference, reference_dir):
    case, features = reference["nist"]["Longley"], ["x2", "x3", "x4", "x5", "x6"]
    weights = result(reference_dir / case["file"], x="x1", y="y", features=features)["weights"]
    found = [weights[name] for name in ("intercept", "x1", *features)]
    assert found == pytest.approx(case["coefficients"], rel=1e-9, abs=0)


@pytest.mark.parametrize("scale", ["none", "standard"])
def test_ridge_agrees_with_scikit_learn(scale):
    x, y, z = (builtin("auto").column(name).values for name in ("horsepower", "mpg", "year"))
    columns = np.column_stack([x, x**2, z, z**2])
    scaler = StandardScaler(with_std=scale == "standard").fit(columns)
    ridge = Ridge(alpha=30, solver="svd").fit(scaler.transform(columns), y)
    model = {"degree": 2, "features": "year", "feature_degree": 2, "test_share": 0}
    weights = result("auto", **model, penalty=30, scale=scale)["weights"]
    assert list(weights) == ["intercept", "horsepower", "horsepower^2", "year", "year^2"]
    expected = ridge.coef_ / (scaler.scale_ if scale == "standard" else 1)
    assert list(weights.values())[1:] == pytest.approx(expected)


def test_a_huge_penalty_leaves_each_group_at_its_mean():
    weights = result(TWO_GROUPS, group="g", penalty=1e12)["weights"]
    expected = {"A: intercept": 4, "A: x": 0, "B: intercept": 2, "B: x": 0}
    assert weights == pytest.approx(expected, abs=1e-9)


def test_a_group_unseen_in_training_is_predicted_without_groups():
    data = {"x": [1, 2, 3, 1, 2, 3, 4], "y": [2, 4, 6, 1, 2, 3, 9], "g": list("AAABBBC")}
    made = bvstudio.compute("fit.features", data, group="g", test_rows="7")
    assert made["result"]["test_error"] == pytest.approx((9 - 1.5 * 4) ** 2)
    assert [notice["code"] for notice in made["notices"]] == ["unseen_group"]
    assert "group C" in made["notices"][0]["message"]


def test_too_few_rows_in_a_group_get_a_notice():
    made = bvstudio.compute("fit.features", TWO_GROUPS, group="g", degree=3)
    assert made["result"]["train_error"] == 0
    assert "only 6 of the 8" in made["notices"][0]["message"]


def test_an_added_point_counts_only_where_it_has_every_column():
    added = {"moved": [[7, 2, 10]]}
    assert result(TWO_GROUPS, **added)["train_count"] == 7
    made = bvstudio.compute("fit.features", TWO_GROUPS, group="g", **added)
    assert made["result"]["train_count"] == 6
    assert made["notices"][0]["code"] == "added_points_left_out"


def test_a_feature_keeps_its_name_when_another_weight_wants_it():
    data = {"x": [0, 1, 0, 1], "y": [5, 7, 8, 10], "intercept": [0, 0, 1, 1]}
    weights = result(data, features=["intercept"])["weights"]
    assert weights == pytest.approx({"intercept'": 5, "x": 2, "intercept": 3})


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"group": "year"}, "not a text column"),
        ({"features": "name,year*name"}, "the limit is 300"),
        ({"features": "year*yaer"}, "no column “yaer”"),
        ({"x": "horsepower", "y": "mpg", "features": "mpg"}, "is the output y"),
        ({"features": "year,year"}, "in the model already"),
        ({"group": "name"}, "the limit is 300"),
    ],
)
def test_refusals_name_the_cause(settings, words):
    with pytest.raises(ValueError, match=words):
        result("auto", **settings)


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_help_pages_example(language):
    page = resource("help", language, "fit.features.md").read_text(encoding="utf-8")
    single = result(TWO_GROUPS)
    assert f"\\hat y = {single['weights']['x']:g} x$" in page and f"L = {single['loss']:g}$" in page
    assert result(TWO_GROUPS, group="g")["loss"] == 0
    fit = result(TWO_GROUPS, group="g", penalty=2, scale="none")
    assert list(fit["weights"].values()) == pytest.approx([2, 1, 1, 0.5])
    lasso = result(TWO_GROUPS, group="g", penalty=4, penalty_kind="lasso", scale="none")["weights"]
    assert (lasso["A: x"], lasso["B: x"]) == (pytest.approx(1), 0)
    assert "(2 + x)" in page and "(1 + 0.5 x)" in page
    assert f"L = {fit['squares']:g} + {fit['penalty_term']:g} = {fit['loss']:g}" in page
