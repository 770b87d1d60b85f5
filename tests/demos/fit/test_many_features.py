"""Text columns, products, standard errors and the lasso."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso

import bvstudio
from bvstudio.engine.contours import PairContours
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene

RANDOM = np.random.RandomState(3)
X, Z, NOISE = RANDOM.randn(3, 18)
KIND = np.array(list("cab") * 6)
Y = 1 + 2 * X - Z + 3 * (KIND == "b") + X * (KIND == "c") + 0.5 * NOISE
TABLE = {"x": X, "y": Y, "z": Z, "kind": KIND.tolist()}


def made(data=TABLE, demo="fit.features", **settings):
    return bvstudio.compute(demo, data, x="x", y="y", test_share=0, **settings)


def library_lasso(columns, y, penalty, spreads):
    lasso = Lasso(alpha=penalty / 2 / len(y), tol=1e-13, max_iter=10**6).fit(columns / spreads, y)
    return lasso.intercept_, lasso.coef_ / spreads


def test_text_and_products_agree_with_the_normal_equations():
    result = made(features="z,kind,x*kind", feature_degree=2)["result"]
    b, c = KIND == "b", KIND == "c"
    terms = {"intercept": X**0, "x": X, "z": Z, "z^2": Z**2, "kind=b": b, "kind=c": c}
    terms |= {"x*kind=b": X * b, "x*kind=c": X * c}
    columns = np.column_stack(list(terms.values()))
    weights, (squares,), *_ = np.linalg.lstsq(columns, Y)
    errors = np.sqrt(squares / (18 - 8) * np.linalg.inv(columns.T @ columns).diagonal())
    assert result["weights"] == pytest.approx(dict(zip(terms, weights, strict=True)))
    assert result["standard_errors"] == pytest.approx(dict(zip(terms, errors, strict=True)))
    assert result["r_squared"] == pytest.approx(np.corrcoef(Y, columns @ weights)[0, 1] ** 2)


@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize("count", [4, 30])
def test_the_lasso_agrees_with_scikit_learn_also_with_more_weights_than_rows(scale, count):
    others = {f"z{k}": k * np.random.RandomState(k).randn(18) for k in range(4, 4 + count)}
    given = {"features": list(others), "degree": 2, "penalty_kind": "lasso", "scale": scale}
    result = made(TABLE | others, **given, penalty=14)["result"]
    columns = np.column_stack([X, X**2, *others.values()])
    spreads = columns.std(axis=0) if scale == "standard" else 1
    intercept, expected = library_lasso(columns, Y, 14, spreads)
    found = np.array(list(result["weights"].values()))
    assert found == pytest.approx([intercept, *expected], abs=1e-7)
    assert list(found[1:] == 0) == list(expected == 0)
    assert result["penalty_term"] == pytest.approx(14 * np.abs(expected * spreads).sum())
    assert result["standard_errors"] is None and result["determined"]


def test_the_lasso_leaves_each_groups_intercept_free():
    weights = made(group="kind", penalty=10, penalty_kind="lasso", scale="none")["result"][
        "weights"
    ]
    for level in "abc":
        x, y = X[level == KIND], Y[level == KIND]
        pull = (x - x.mean()) @ y
        slope = np.sign(pull) * max(abs(pull) - 5, 0) / ((x - x.mean()) ** 2).sum()
        assert weights[f"{level}: x"] == pytest.approx(slope)
        assert weights[f"{level}: intercept"] == pytest.approx(y.mean() - slope * x.mean())


def test_the_lasso_in_the_curve_demo():
    result = made(demo="fit.curve", degree=4, penalty=6, penalty_kind="lasso")["result"]
    columns = np.vander(X, 5, increasing=True)[:, 1:]
    intercept, expected = library_lasso(columns, Y, 6, columns.std(axis=0))
    assert result["coefficients"] == pytest.approx([intercept, *expected], abs=1e-7)
    assert result["penalty_term"] == pytest.approx(6 * np.abs(expected) @ columns.std(axis=0))
    assert 0 in result["coefficients"] and result["standard_errors"] is None


def test_a_lasso_sweep_reaches_the_flat_line_in_any_units():
    table = {"x": X, "y": 1e6 * Y}
    result = made(table, "fit.curve", penalty_kind="lasso", sweep="penalty")["result"]
    assert result["train_errors"][-1] == pytest.approx(table["y"].var())


@pytest.mark.parametrize("twin", [Z, np.full(18, 7.0)])
@pytest.mark.parametrize("penalty", [0, 3])
def test_an_identical_or_constant_column_changes_no_prediction(twin, penalty):
    given = {"penalty": penalty, "penalty_kind": "lasso"}
    alone = made(features="z", **given)["result"]
    both = made(TABLE | {"twin": twin}, features="z,twin", **given)
    weights, errors = both["result"]["weights"], both["result"]["standard_errors"]
    assert both["result"]["loss"] == pytest.approx(alone["loss"])
    assert weights["z"] + weights["twin"] == pytest.approx(alone["weights"]["z"])
    codes = [notice["code"] for notice in both["notices"]]
    assert codes == ["undetermined"] * (twin is Z or not penalty)
    if not penalty:
        assert errors["twin"] is None
        assert errors["x"] == pytest.approx(alone["standard_errors"]["x"])


def test_an_unseen_level_counts_as_the_base_and_changes_no_weight():
    table = TABLE | {"kind": ["A new one", *KIND[1:]]}
    held = made(table, features="kind", test_rows="1")
    weights = held["result"]["weights"]
    assert weights == pytest.approx(made(features="kind", test_rows="1")["result"]["weights"])
    miss = Y[0] - weights["intercept"] - weights["x"] * X[0]
    assert held["result"]["test_error"] == pytest.approx(miss**2)
    assert [notice["code"] for notice in held["notices"]] == ["unseen_level"]


def test_a_text_column_with_one_level_gets_a_sentence():
    lone = made(TABLE | {"kind": ["a"] * 18}, features="kind")
    assert list(lone["result"]["weights"]) == ["intercept", "x"]
    assert "same level of kind" in lone["notices"][0]["message"]


@pytest.mark.parametrize("penalty", [2, 25, 45])
def test_a_contour_touches_the_disc_and_the_diamond_at_the_penalised_fits(penalty):
    columns = np.column_stack([X, Z + X / 2])
    columns, y = columns - columns.mean(axis=0), Y - Y.mean()
    ridge = np.linalg.solve(columns.T @ columns + penalty * np.eye(2), columns.T @ y)
    lasso = library_lasso(columns, y, penalty, 1)[1]
    assert PairContours.of(columns, y - columns @ ridge, ridge).on_disc() == pytest.approx(
        ridge, 1e-5
    )
    contours = PairContours.of(columns, y - columns @ lasso, lasso)
    assert contours.on_diamond() == pytest.approx(lasso, rel=1e-6, abs=0)
    squares = ((y[:, None] - columns @ contours.ellipse()) ** 2).sum(axis=0)
    assert squares == pytest.approx(((y - columns @ lasso) ** 2).sum())


def test_a_link_carries_groups_and_powers_as_products():
    """This demo stands in for any other that takes features."""
    scene = new_scene("fit.features", None, {"features": ["hp"], "degree": 2, "feature_degree": 2})
    plain = scene.carried_to("fit.features", {"group": "", "feature_degree": 1}, None)
    assert plain.settings.features == ("hp", "hp*hp", "species", "cp*species", "cp*cp*species")
    assert run(plain).result.test_error == pytest.approx(run(scene).result.test_error)


def test_a_forest_gets_no_verdict_on_its_number_of_trees():
    assert (
        made(demo="fit.curve", model="forest", trees=2, test_rows="1-9")["result"]["verdict"]
        is None
    )
