import pytest

from bvstudio import compute
from bvstudio.api import open_data
from bvstudio.demos.core.description import plain_text
from bvstudio.scenes.outcome import report, run
from bvstudio.scenes.scene import new_scene


def tree(data=None, **settings):
    return compute("split.tree", data, **settings)["result"]


def rules(data, **values):
    scene = new_scene("split.tree", open_data(data), values)
    return plain_text(run(scene).describe(scene.view).working["rules"]).splitlines()


def test_play_tennis_grows_its_textbook_tree(reference_dir):
    result = tree(reference_dir / "play_tennis.csv")
    asked = {tuple(n["path"]): n["feature"] for n in result["nodes"] if n["feature"]}
    assert asked == {(): "Outlook", ("Outlook=Sunny",): "Humidity", ("Outlook=Rain",): "Wind"}
    assert (result["leaves"], result["train_accuracy"], result["test_accuracy"]) == (5, 1, None)


def test_the_help_pages_tree():
    assert (tree("late")["depth"], tree("late")["leaves"]) == (3, 6)
    assert "If Travel = Bus and Weather = Wet → Late (4 of 4)" in rules("late")


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio", "gini"])
def test_xor_is_learnt_though_the_first_split_gains_nothing(criterion):
    assert tree("lamp", criterion=criterion)["train_accuracy"] == 1


def test_an_empty_branch_answers_as_its_parent():
    data = {"f": list("uuuvvvv"), "g": list("ppqppqr"), "y": list("BBACCCC")}
    assert "If f = u and g = r → B (no rows: as its parent)" in rules(data)


@pytest.mark.parametrize(
    ("x", "y", "accuracy"), [([1], "A", 1), ([1, 2], "AA", 1), ([3, 3], "AB", 0.5)]
)
def test_one_row_one_class_or_a_constant_feature_give_one_leaf(x, y, accuracy):
    result = tree({"x": x, "y": list(y)})
    assert (result["leaves"], result["depth"], result["train_accuracy"]) == (1, 0, accuracy)


@pytest.mark.parametrize("branching", ["multiway", "binary"])
def test_a_test_row_with_an_unseen_category_gets_an_answer_and_a_notice(branching):
    f, y = list("uuuvvvvvvv"), list("AAABBBBBBB")
    (row,) = tree({"f": f, "y": y}, test_share=0.1)["test_rows"]
    f[row - 1], y[row - 1] = "new", "B"
    out = compute("split.tree", {"f": f, "y": y}, test_share=0.1, branching=branching)
    assert out["result"]["test_accuracy"] == 1
    assert "unseen_category" in [notice["code"] for notice in out["notices"]]


def test_a_rule_drops_the_conditions_that_later_ones_imply():
    data = {"x": [1, 2, 3, 4, 5, 6, 7], "y": list("ABBCCCC")}
    assert rules(data)[0] == "If x ≤ 1.5 → A (1 of 1)"


def test_an_overruled_split_is_made_and_a_stale_one_is_reported():
    assert tree("late", overruled=[[[], ""]])["leaves"] == 1
    out = compute("split.tree", "late", overruled=[[[], "Alarm"], [["Travel=Bus"], "Breakfast"]])
    assert out["result"]["nodes"][0]["feature"] == "Alarm"
    assert [notice["code"] for notice in out["notices"]] == ["overrule_unused"]


def test_the_opening_world_overfits():
    shallow, deep = tree(max_depth=2), tree(max_depth=15)
    assert deep["train_accuracy"] == 1
    assert deep["test_accuracy"] < shallow["test_accuracy"] - 0.05


def test_a_node_opened_from_the_tree_has_the_trees_rows():
    listed = tree()["nodes"][4]
    scene = new_scene("split.tree", None, {"path": listed["path"], "page": "node"})
    link = next(action for action in scene.demo.actions if action.demo == "split.node")
    result = report(scene.after(link, run(scene).picture))["result"]
    assert (result["counts"], result["best"]) == (listed["counts"], listed["feature"])


def test_the_splits_picked_in_a_node_carry_into_the_tree():
    scene = new_scene("split.node", None, {"path": ["Alarm=Rang"], "tried": "Breakfast"})
    link = next(action for action in scene.demo.actions if action.demo == "split.tree")
    nodes = report(scene.after(link, run(scene).picture))["result"]["nodes"]
    assert [node["feature"] for node in nodes[:2]] == ["Alarm", "Breakfast"]
