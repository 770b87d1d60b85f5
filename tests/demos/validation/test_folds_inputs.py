"""Cross-validation with features, classes and every scheme, against scikit-learn."""

import json

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LogisticRegression
from sklearn.model_selection import PredefinedSplit, TimeSeriesSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import bvstudio
from bvstudio.api import open_data
from bvstudio.data.builtin import builtin
from bvstudio.scenes.file import decode
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene

RANDOM = np.random.RandomState(2)
X = RANDOM.normal(size=(62, 3)) * [1, 30, 0.1]
Y = X @ [1, 0.02, 0] + RANDOM.normal(size=62)
KIND = RANDOM.choice(["oak", "elm", "ash"], 62)
TABLE = {"a": X[:, 0], "b": X[:, 1], "c": X[:, 2], "y": Y, "kind": KIND.tolist()}
TABLE["sign"] = np.where(Y > 0.4, "up", "down").tolist()
NUMBERS = {"x": "a", "y": "y", "test_share": 0}
CLASSES = {"label": "sign", "features": "a,b,c", "test_share": 0}


def folds(data=TABLE, **settings):
    found = bvstudio.compute("validation.folds", data, **settings)
    return found["result"] | {"codes": [notice["code"] for notice in found["notices"]]}


def library(model, x, y, split, scoring="neg_mean_squared_error"):
    split = PredefinedSplit(split["fold_of_row"]) if isinstance(split, dict) else split
    scores = cross_val_score(
        make_pipeline(StandardScaler(), model), x, y, cv=split, scoring=scoring
    )
    return 1 - scores if scoring == "accuracy" else -scores


def test_the_lasso_on_text_and_products():
    given = {"sweep": "penalty", "penalty_kind": "lasso", "penalties": "2,20", "folds": 2}
    result = folds(features="b,kind,a*c", **given, **NUMBERS)
    columns = np.column_stack([X[:, :2], KIND == "elm", KIND == "oak", X[:, 0] * X[:, 2]])
    for penalty, errors in zip(result["values"], result["fold_errors"], strict=True):
        assert errors == pytest.approx(library(Lasso(penalty / 62, tol=1e-12), columns, Y, result))
    assert list(result["weights"]) == ["intercept", "a", "b", "kind=elm", "kind=oak", "a*c"]


def test_the_one_standard_error_rule_finds_the_features_that_matter():
    result = folds("sparse", sweep="penalty", penalty_kind="lasso", folds=10, points=60)
    best = np.argmin(result["cv_error"])
    limit = result["cv_error"][best] + result["standard_error"][best]
    within = np.array(result["values"])[np.array(result["cv_error"]) <= limit]
    assert result["one_se_best"] == within.max() > result["best"]
    chosen = folds(
        "sparse", sweep="penalty", penalty_kind="lasso", points=60, penalties=[within.max()]
    )
    assert [name for name, w in chosen["weights"].items() if w][1:] == ["x1", "x6", "x12"]


@pytest.mark.parametrize(
    ("settings", "model"),
    [
        ({"candidates": [5]}, KNeighborsClassifier(5)),
        (
            {"model": "tree", "candidates": [1]},
            DecisionTreeClassifier(criterion="entropy", max_depth=1),
        ),
        (
            {"model": "logistic", "sweep": "penalty", "penalties": [2]},
            LogisticRegression(C=0.25, tol=1e-10),
        ),
    ],
)
def test_classifiers_on_stratified_folds(settings, model):
    result, up = folds(**CLASSES, **settings), Y > 0.4
    assert result["fold_errors"][0] == pytest.approx(library(model, X, up, result, "accuracy"))
    assert result["accuracy"][0] == pytest.approx(1 - result["cv_error"][0])
    for rows in (up, ~up, up | ~up):
        assert np.ptp(np.bincount(np.array(result["fold_of_row"])[rows])) <= 1


def test_folds_in_time_train_on_the_past_alone():
    given = {"model": "neighbours", "candidates": [3], "features": "b", "time": "c"}
    result, order = folds(**given, **NUMBERS), np.argsort(X[:, 2])
    expected = library(KNeighborsRegressor(3), X[order, :2], Y[order], TimeSeriesSplit(5))
    assert result["fold_errors"][0] == pytest.approx(expected)
    assert folds("prices", time="day")["train_rows"] == list(range(1, 91))
    tied = folds({"x": [1, 1, 2, 2, 2, 3], "y": range(6)}, time="x", max_degree=0)
    assert (tied["fold_of_row"], tied["codes"]) == ([-1, -1, 0, 0, 0, 1], ["folds_limited"])
    assert tied["fold_errors"] == [pytest.approx([(1.5**2 + 2.5**2 + 3.5**2) / 3, 9])]


def test_a_group_is_never_split_not_even_by_the_test_rows():
    result, table = folds("patients", group="patient", model="neighbours"), builtin("patients")
    rows = np.array(result["train_rows"]) - 1
    assert np.ptp(np.reshape(result["fold_of_row"], (18, 4)), axis=1).max() == 0
    assert set(np.bincount(rows // 4)) == {0, 4}
    x, y = (table.column(name).values[rows] for name in ("age", "pressure"))
    expected = library(KNeighborsRegressor(1), x[:, None], y, result)
    assert result["fold_errors"][0] == pytest.approx(expected)
    assert folds("patients", model="neighbours")["cv_error"][0] < expected.mean() / 3


@pytest.mark.parametrize(
    "settings", [{"penalty": 5}, {"penalty": 5, "penalty_kind": "lasso"}, {"model": "neighbours"}]
)
def test_a_validation_row_changes_no_other_prediction_of_its_fold(settings):
    changed = TABLE | {"b": np.r_[1e6, X[1:, 1]], "kind": ["acacia", *KIND[1:].tolist()]}
    given = NUMBERS | settings | {"features": "b,kind,a*b", "max_degree": 2, "shuffle": False}
    before, after = (
        run(new_scene("validation.folds", open_data(table), given)).result
        for table in (TABLE, changed)
    )
    assert before.residuals[:, 1:13].tolist() == after.residuals[:, 1:13].tolist()
    assert before.residuals[:, 13:].tolist() != after.residuals[:, 13:].tolist()
    assert [notice.code for notice in after.notices] == ["unseen_level"]


def test_constant_and_identical_columns_change_no_least_squares_error():
    table = TABLE | {"twin": X[:, 1], "flat": np.full(62, 0.1)}
    plain, odd = (folds(table, features=f, max_degree=2, **NUMBERS) for f in ("b", "b,twin,flat"))
    assert odd["cv_error"] == pytest.approx(plain["cv_error"])
    assert odd["codes"] == ["undetermined"]


@pytest.mark.parametrize("model", ["neighbours", "tree", "logistic"])
def test_one_class_and_a_rare_class(model):
    one = folds(TABLE | {"sign": ["up"] * 62}, model=model, **CLASSES)
    assert (max(one["cv_error"]), one["codes"]) == (0, ["one_class"])
    rare = folds(TABLE | {"sign": ["up"] + ["down"] * 61}, model=model, **CLASSES)
    assert "rare_class" in rare["codes"]
    assert min(rare["pooled_error"]) == pytest.approx(1 / 62)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (CLASSES | {"model": "polynomial"}, "predicts numbers"),
        (NUMBERS | {"model": "logistic"}, "needs a label"),
        (NUMBERS | {"model": "spline", "features": "b"}, "one input"),
        (CLASSES | {"model": "logistic", "label": "kind"}, "this label has 3"),
        (CLASSES | {"model": "logistic", "max_degree": 15}, "815 terms"),
        (NUMBERS | {"scheme": "stratified"}, "need a label"),
        (NUMBERS | {"scheme": "groups"}, "Choose the column"),
        (NUMBERS | {"time": "kind"}, "dates or numbers"),
        (NUMBERS | {"features": "b*y"}, "is the output"),
    ],
)
def test_what_cannot_work_gets_a_sentence(settings, message):
    with pytest.raises(ValueError, match=message):
        folds(**settings)


def test_a_label_brings_its_model_and_folds_and_takes_them_away():
    numbers = new_scene("validation.folds", builtin("penguins"))
    classes = numbers.edited({"label": "species"})
    assert (classes.now.model, classes.now.scheme, classes.now.x) == (
        "neighbours",
        "stratified",
        "",
    )
    assert run(classes).result.cv_error.min() < 0.05
    assert classes.edited({"label": "", "model": "polynomial"}).settings == numbers.settings
    assert run(numbers.edited({"scheme": "groups"})).result.folds == 2


def test_work_saved_in_format_1_opens_fold_by_fold():
    saved = json.dumps({"format": 1, "steps": [{"demo": "validation.folds"}]})
    assert decode(saved.encode(), "a.bvs").scene.view.page == "folds"


@pytest.mark.parametrize("scheme", ["plain", "stratified"])
def test_choosing_k_for_classes_averages_the_librarys_folds(scheme):
    given = {"model": "neighbours", "universes": 2, "fold_counts": "60", "scheme": scheme}
    result = run(new_scene("validation.choose_k", builtin("moons"), given)).result
    (x,), (y,) = result.first
    errors = library(KNeighborsClassifier(3), x, y, PredefinedSplit(range(60)), "accuracy")
    assert result.estimates[0, 0] == pytest.approx(errors.mean())


def test_on_coin_flips_a_larger_k_raises_the_spread():
    given = {"fold_counts": "2,5,10", "scheme": "plain"}
    result = bvstudio.compute("validation.choose_k", "coins", **given)["result"]
    assert result["cv_spread"] == pytest.approx([0.078, 0.086, 0.095, 0.152], rel=0.15)
    assert result["true_error"] == pytest.approx(0.5, abs=0.01)


def test_a_product_lets_logistic_regression_learn_xor():
    given = {"model": "logistic", "candidates": [1], "penalty": 0.001, "noise": 0}
    plain, crossed = (folds("xor", features=f, **given) for f in ("x1,x2", "x1,x2,x1*x2"))
    assert crossed["cv_error"][0] < 0.02 < 0.3 < plain["cv_error"][0]
