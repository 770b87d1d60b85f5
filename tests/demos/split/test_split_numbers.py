"""Regression trees, listed rows and ties."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from bvstudio import compute
from bvstudio.api import open_data
from bvstudio.data.builtin import builtin
from bvstudio.demos.split.common.overruling import with_rival
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene

STEPS = {"x": [1, 2, 3, 4, 5], "y": [1.5, 2.5, 2, 6.5, 7.5]}


def test_li_hangs_first_stump(reference_dir):
    table = reference_dir / "textbooks" / "lihang_boosting.csv"
    x = compute("split.node", table)["result"]["features"]["x"]
    assert [x["threshold"], *x["means"], x["squares"]] == pytest.approx(
        [6.5, 6.237, 8.913, 1.930], abs=6e-4
    )
    tree = compute("split.tree", table, criterion="squares", max_depth=1)["result"]
    assert [node["mean"] for node in tree["nodes"][1:]] == pytest.approx([6.237, 8.913], abs=6e-4)
    assert tree["squares"] == pytest.approx(1.930, abs=6e-4)


def test_the_help_pages_regression():
    node = compute("split.node", STEPS, label="y")["result"]
    assert (node["mean"], node["squares"], node["entropy"]) == (4, 31, None)
    x = node["features"]["x"]
    assert (x["threshold"], x["means"], x["squares"]) == (3.5, [2, 7], 1)


@pytest.mark.parametrize("seed", [0, 1])
def test_regression_trees_are_scikit_learns(seed):
    random = np.random.RandomState(seed)
    x = random.standard_normal((150, 3)).astype(np.float32).astype(float)
    y = x[:, 0] + x[:, 1] * x[:, 2] + random.standard_normal(150)
    data = dict(zip("abcy", [*x.T, y], strict=True))
    given = {"label": "y", "max_depth": 4, "min_leaf": 5, "test_rows": "101-150"}
    result = compute("split.tree", data, **given)["result"]
    model = DecisionTreeRegressor(max_depth=4, min_samples_leaf=5).fit(x[:100], y[:100])
    means, cuts = model.tree_.value.ravel(), model.tree_.threshold[model.tree_.feature >= 0]
    assert sorted(node["mean"] for node in result["nodes"]) == pytest.approx(sorted(means))
    assert not any(node.get("tie") for node in result["nodes"])
    ours = [node["threshold"] for node in result["nodes"] if node["feature"]]
    assert sorted(ours) == pytest.approx(sorted(cuts))
    assert result["test_error"] == pytest.approx(np.mean((model.predict(x[100:]) - y[100:]) ** 2))


def test_the_criterion_follows_the_label():
    scene = new_scene("split.node", builtin("auto"), {"page": "ranking"}).edited({"label": "mpg"})
    assert (scene.settings.criterion, scene.view.page) == ("squares", "split")
    assert scene.edited({"label": "origin"}).settings.criterion == "gain"
    assert scene.on_data(builtin("late")).settings.criterion == "gain"
    with pytest.raises(ValueError, match="needs numbers"):
        compute("split.node", "late", criterion="squares")


def test_listed_rows_train_and_test():
    given = {"label": "y", "train_rows": "1-2,4"}
    assert compute("split.node", STEPS, **given)["result"]["mean"] == 3.5
    tree = compute("split.tree", STEPS, **given, test_rows="5")["result"]
    assert (tree["train_rows"], tree["test_rows"], tree["test_error"]) == ([1, 2, 4], [5], 1)
    for rows, cause in (("4", "both train and test"), ("9", "has 5 rows")):
        with pytest.raises(ValueError, match=cause):
            compute("split.tree", STEPS, **given, test_rows=rows)


def test_zhous_training_set_takes_the_other_tied_root(reference_dir):
    table = open_data(reference_dir / "textbooks" / "watermelon_2.0.csv")
    scene = new_scene("split.tree", table, {"test_rows": "4,5,8,9,11-13"})
    picture = run(scene).picture
    overruled = with_rival((), picture.rows, picture.tree, 0)
    result = run(scene.edited({"overruled": overruled})).result.numbers()
    assert (result["nodes"][0]["feature"], result["leaves"]) == ("脐部", 11)
    assert result["test_accuracy"] == pytest.approx(3 / 7)


@pytest.mark.parametrize("label", ["origin", "mpg"])
def test_the_link_cross_validates_the_same_tree(label):
    given = {"label": label, "features": ["horsepower", "weight"], "min_leaf": 9}
    scene = new_scene("split.tree", builtin("auto"), given)
    (link,) = (action for action in scene.demo.actions if action.demo == "validation.folds")
    folds = run(scene.after(link, run(scene).picture)).result.numbers()
    chosen = run(scene.edited({"max_depth": int(folds["best"])})).result.numbers()
    assert list(folds["train_rows"]) == list(chosen["train_rows"])
    assert folds["test_error"] == pytest.approx(chosen["test_error"])
