"""The numbers of fit.boundary."""

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

import bvstudio
from bvstudio.api import open_data
from bvstudio.data.builtin import builtin
from bvstudio.engine.selection.chance import sign_p
from bvstudio.engine.selection.verdict import judge
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene

SIX = {"x": [1, 2, 3, 4, 5, 6], "y": list("aababb")}


def boundary(data=None, **settings):
    found = bvstudio.compute("fit.boundary", data, **settings)
    return found["result"] | {"notices": [notice["code"] for notice in found["notices"]]}


def table(seed, classes=2):
    random = np.random.RandomState(seed)
    x = random.normal(size=(90, 3)) * [1, 5, 0.2]
    y = np.digitize(x @ [1, -0.2, 2] + random.logistic(size=90), [0, 1.5][: classes - 1])
    return x, y, {"a": x[:, 0], "b": x[:, 1], "c": x[:, 2], "y": y}


def test_the_worked_example_of_the_help():
    found = boundary(SIX, label="y")
    assert found["weights"] == pytest.approx({"intercept": -4.249, "x": 1.214}, abs=5e-4)
    assert (found["confusion"], found["test_accuracy"]) == ([[2, 1], [1, 2]], None)
    assert (found["train_accuracy"], found["auc"]) == pytest.approx((4 / 6, 8 / 9))
    assert boundary(SIX, label="y", threshold=0.3)["confusion"] == [[2, 1], [0, 3]]
    assert boundary(SIX, label="y", threshold=0)["confusion"] == [[0, 3], [0, 3]]
    assert boundary(SIX, label="y", threshold=1)["confusion"] == [[3, 0], [3, 0]]


def test_the_positive_class_is_the_last_in_sorted_order_unless_chosen():
    backwards = {name: values[::-1] for name, values in SIX.items()}
    usual, chosen = boundary(backwards, label="y"), boundary(SIX, label="y", positive="a")
    assert (usual["positive"], usual["classes"], chosen["positive"]) == ("b", ["a", "b"], "a")
    assert (usual["weights"]["x"], chosen["weights"]["x"]) == pytest.approx((1.214, -1.214), 1e-3)
    assert boundary(backwards, label="y", threshold=0.3)["confusion"] == [[2, 1], [0, 3]]
    assert boundary(SIX, label="y", positive="a", threshold=0.3)["confusion"] == [[3, 0], [1, 2]]
    with pytest.raises(ValueError, match="“c” is not one of a, b"):
        boundary(SIX, label="y", positive="c")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("settings", "library"),
    [
        ({"penalty": 2}, LogisticRegression(C=1 / 4, solver="newton-cholesky", tol=1e-12)),
        ({"model": "neighbours", "neighbours": 7}, KNeighborsClassifier(7)),
        (
            {"model": "tree", "max_depth": 1, "criterion": "gini"},
            DecisionTreeClassifier(max_depth=1),
        ),
    ],
)
def test_the_test_rows_score_as_in_scikit_learn(seed, settings, library):
    x, y, columns = table(seed)
    given = {"label": "y", "scale": "none", "threshold": 0.37, "test_share": 0.4, **settings}
    given["features"] = "a,b,c"
    result = run(new_scene("fit.boundary", open_data(columns), given)).result
    found, trains, tests = result.numbers(), result.rows.trains, result.rows.tests
    p = library.fit(x[trains], y[trains]).predict_proba(x)[:, 1]
    assert found["auc"] == pytest.approx(metrics.roc_auc_score(y[tests], p[tests]))
    assert (found["confusion"] == metrics.confusion_matrix(y[tests], p[tests] > 0.37)).all()
    assert found["train_accuracy"] == pytest.approx(((p > 0.37) == y)[trains].mean())
    assert found["test_accuracy"] == pytest.approx(((p > 0.37) == y)[tests].mean())
    if found["weights"]:
        weights = [*library.intercept_, *library.coef_[0]]
        assert list(found["weights"].values()) == pytest.approx(weights, abs=1e-6)


def test_three_classes_get_a_model_that_works_and_the_last_against_the_rest():
    x, y, columns = table(0, classes=3)
    found = boundary(columns, label="y", features="a,b,c", scale="none", test_share=0, neighbours=5)
    library = KNeighborsClassifier(5).fit(x, y)
    assert found["confusion"] == metrics.confusion_matrix(y, library.predict(x)).tolist()
    p = library.predict_proba(x)[:, 2]
    assert found["auc"] == pytest.approx(metrics.roc_auc_score(y == 2, p))
    with pytest.raises(ValueError, match="tells two classes apart, and this label has 3"):
        boundary(columns, label="y", model="logistic")
    third = new_scene("fit.boundary").edited({"placed": [(9999, 5.0, 5.0, 2)]})
    assert run(third).result.numbers()["classes"] == ["A", "B", "C"]


@pytest.mark.parametrize("model", ["logistic", "neighbours", "tree", "forest"])
def test_one_class_is_predicted_everywhere(model):
    found = boundary(SIX | {"y": ["a"] * 6}, label="y", features="x", model=model)
    assert (found["train_accuracy"], found["auc"], found["weights"]) == (1, None, None)
    assert (found["confusion"], found["notices"]) == ([[6]], ["one_class"])


def test_separable_classes_get_a_notice_until_there_is_a_penalty():
    apart = SIX | {"y": list("aaabbb")}
    found = boundary(apart, label="y")
    assert (found["train_accuracy"], found["auc"], found["notices"]) == (1, 1, ["separable"])
    assert boundary(apart, label="y", penalty=0.1)["notices"] == []


def test_a_text_feature_gives_its_log_odds_ratio_and_gaps_are_left_out():
    columns = {"kind": [*"uuuuvvvv", None, "v"], "y": [*"aaababbb", "a", None]}
    found = boundary(columns, label="y")
    assert found["weights"] == pytest.approx({"intercept": -np.log(3), "kind=v": np.log(9)})
    assert (found["train_count"], len(found["notices"])) == (8, 1)


def test_the_sweep_holds_each_models_own_errors_and_verdicts_follow_the_data():
    swept = boundary("xor", points=200)
    assert swept["verdict"] == "underfits"
    own = boundary("xor", points=200, degree=2)
    assert swept["test_errors"][2] == pytest.approx(1 - own["test_accuracy"])
    assert own["verdict"] == "adequate"
    noisy = {"noise": 2, "points": 1500, "test_share": 0.7, "model": "neighbours"}
    assert boundary(**noisy, neighbours=1)["verdict"] == "overfits"


def test_a_handful_of_misses_proves_nothing():
    assert sign_p(9, 2) == pytest.approx(binomtest(9, 11, alternative="greater").pvalue)
    for misses, verdict in ((4, "adequate"), (12, "underfits")):
        wrong = np.array([np.arange(200) < misses, np.zeros(200, dtype=bool)])
        assert judge(np.array([9.0, 5.0]), np.full(2, np.nan), 50, wrong)[0].verdict == verdict


def test_the_link_cross_validates_this_model_on_these_training_rows():
    given = {"label": "sex", "model": "neighbours", "neighbours": 9, "test_share": 0.4}
    scene = new_scene("fit.boundary", builtin("penguins"), given)
    outcome, (link,) = run(scene), (action for action in scene.demo.actions if action.demo)
    after = scene.after(link, outcome.picture)
    found = run(after).result.numbers()
    assert (after.settings.chosen, after.settings.label) == (scene.settings.chosen, "sex")
    assert 9 in list(found["values"])
    assert len(found["fold_of_row"]) == outcome.result.numbers()["train_count"]


def test_published_numbers(reference_dir):
    found = boundary(reference_dir / "textbooks/ng_admissions.csv", test_share=0)
    intercept, *weights = found["weights"].values()
    assert (round(intercept, 3), found["train_accuracy"]) == (-25.161, 0.89)
    assert weights == pytest.approx([0.2062, 0.2015], abs=5e-5)
    for k, error in ((1, 0), (7, 0.145), (15, 0.155)):
        given = {"model": "neighbours", "neighbours": k, "scale": "none", "test_share": 0}
        found = boundary(reference_dir / "textbooks/esl_mixture.csv", **given)
        assert 1 - found["train_accuracy"] == pytest.approx(error)
