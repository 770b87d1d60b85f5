import math
from string import ascii_lowercase

import pytest

from bvstudio import compute
from bvstudio.api import open_data
from bvstudio.assets import resource
from bvstudio.demos.core.description import plain_text
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from bvstudio.text import LANGUAGES


def node(data=None, **settings):
    return compute("split.node", data, **settings)["result"]


def words(data=None, **values):
    scene = new_scene("split.node", open_data(data), values)
    return run(scene).describe(scene.view)


@pytest.mark.parametrize("file", ["play_tennis.csv", "watermelon_3.0.csv", "lihang_loan.csv"])
def test_textbook_tables_give_their_published_values(file, reference, reference_dir):
    published, path = reference["splits"][file], reference_dir / file
    out = compute("split.node", path)
    assert out["settings"]["label"] == published["label"]
    assert out["result"]["features"].keys() == published["gain"].keys()
    assert out["result"]["entropy"] == pytest.approx(published["entropy"], abs=5e-4)
    for key in ("gain", "gain_ratio", "threshold"):
        for name, value in published.get(key, {}).items():
            assert out["result"]["features"][name][key] == pytest.approx(value, abs=5e-4)
    binary = node(path, criterion="gini", branching="binary")["features"]
    for name, value in published.get("best_binary_gini", {}).items():
        assert binary[name]["gini"] == pytest.approx(value, abs=5e-4)


def test_the_ratio_cures_the_id_column_on_our_table():
    assert node(add_id=True)["best"] == "ID"
    assert node(add_id=True, criterion="gain_ratio")["best"] == "Travel"


def test_the_ratio_does_not_cure_it_on_play_tennis(reference_dir):
    result = node(reference_dir / "play_tennis.csv", add_id=True, criterion="gain_ratio")
    assert result["best"] == "ID"
    assert result["features"]["ID"]["gain_ratio"] == pytest.approx(0.247, abs=5e-4)


def test_a_tie_goes_to_the_earlier_column_and_is_marked():
    data = {"a": [0, 1], "b": [0, 1], "y": ["A", "B"]}
    result = node(data, features=["b", "a"])
    assert (result["best"], result["tie"], result["features"]["a"]["threshold"]) == ("a", True, 0.5)
    assert words(data).tables["scores"].rows[0][0].text == "a ≤ 0.5 (tie)"


def test_a_threshold_is_printed_with_enough_digits():
    assert "x ≤ 16777216.5 " in words({"x": [16777216, 16777217], "y": ["A", "B"]}).caption


def test_a_long_name_is_cut_short_but_its_threshold_is_not():
    assert "… ≤ 1.5 " in words({"long name " * 9 + "x": [1, 2], "y": ["A", "B"]}).caption


def test_no_gain_is_exactly_zero_and_a_pure_node_has_no_best():
    data = {"f": ["u"] * 4 + ["v"] * 20, "y": list("ABBB" * 6)}
    assert repr(node(data)["features"]["f"]["gain"]) == "0.0"
    pure = node(path="Travel=Bike")
    assert (repr(pure["entropy"]), pure["best"]) == ("0.0", None)


@pytest.mark.parametrize(("criterion", "cut"), [("gain", 4.5), ("gain_ratio", 4.5), ("gini", 7.5)])
def test_the_cut_and_its_words_follow_the_criterion(criterion, cut):
    data = {"x": list(range(1, 9)), "y": [0, 0, 0, 0, 1, 0, 0, 1]}
    assert node(data, criterion=criterion)["features"]["x"]["threshold"] == cut
    caption = words(data, criterion=criterion, page="cuts").caption
    assert f"x ≤ {cut}" in caption
    assert ("Gini" in caption) == (criterion == "gini")


@pytest.mark.parametrize("classes", [12, 20])
def test_a_label_of_its_own_for_each_row(classes):
    data = {"x": list(range(classes)), "y": list(ascii_lowercase[:classes])}
    assert node(data)["entropy"] == pytest.approx(math.log2(classes))


def test_a_constant_feature_has_no_ratio():
    result = node({"c": [5, 5], "t": ["u", "u"], "y": ["A", "B"]}, criterion="gain_ratio")
    assert result["best"] is None
    assert [(f["gain"], f["gain_ratio"]) for f in result["features"].values()] == [(0, None)] * 2


def test_numbers_can_be_categories():
    data = {"x": [1, 2, 3, 1, 2, 3], "y": list("ABAABA")}
    scores = node(data, categories="x")["features"]["x"]
    assert (scores["branches"], scores["conditional_entropy"]) == (["1", "2", "3"], 0)
    assert node(data)["features"]["x"]["conditional_entropy"] == pytest.approx(2 / 3)


def test_a_row_that_lacks_a_value_is_named():
    out = compute("split.node", {"x": [1, None, 3], "y": ["A", "A", "B"]})
    assert out["result"]["features"]["x"]["threshold"] == 2
    assert any("Row 2" in notice["message"] for notice in out["notices"])


@pytest.mark.parametrize(
    ("data", "settings", "message"),
    [
        ("auto", {"label": "mpg", "criterion": "gain"}, "continuous.*Better labels: origin"),
        ("auto", {"label": "name"}, "20 at most.*origin"),
        ("late", {"label": "Arrival", "features": "Arrival"}, "is the label"),
        ("late", {"path": "Travel=Boat"}, "no value “Boat”"),
        ("fruit", {"path": "Grams<=nan"}, "not a condition"),
        (
            {"x": [1] * 21, "y": list(ascii_lowercase[:21])},
            {"label": "y"},
            "21 classes.*20 at most",
        ),
        ({"y": ["A", "B"]}, {}, "no column to split on"),
    ],
)
def test_mistakes_name_their_cause(data, settings, message):
    with pytest.raises(ValueError, match=message):
        node(data, **settings)


def test_the_working_has_the_counts_as_fractions():
    text = plain_text(words(path="Travel=Bus", criterion="gain_ratio").working["sums"])
    assert "H(D) = −1/6 log 1/6 − 5/6 log 5/6 = 0.6500" in text
    assert "= 2/6 × 1 + 4/6 × 0 = 0.3333" in text
    assert "= −2/6 log 2/6 − 4/6 log 4/6 = 0.9183" in text


@pytest.mark.parametrize("page", ["split", "cuts", "ranking", "working"])
def test_a_hidden_best_split_is_not_given_away(page):
    """Travel has gain 0.442, gain ratio 0.280 and Gini 0.254."""
    hidden = repr(words(show_best=False, tried="Alarm", page=page))
    assert [score for score in ("0.442", "0.280", "0.254") if score in hidden] == []
    assert "0.442" in repr(words(tried="Alarm", page=page))


def test_an_unnamed_label_is_the_last_suitable_column_that_is_not_a_feature():
    data = {"u": list("AABB"), "v": [0, 0, 1, 1]}
    assert compute("split.node", data)["settings"]["label"] == "v"
    assert compute("split.node", data, features="v")["settings"]["label"] == "u"


def test_a_hidden_score_waits_for_the_working():
    def alarm(frame):
        table = words(show_best=False, tried="Alarm", frame=frame).tables["scores"]
        return [cell.text for cell in table.rows[table.current]]

    assert [alarm(frame)[1:] for frame in (2, 3, 4)] == [
        ["?", "?"],
        ["0.895", "?"],
        ["0.895", "0.094"],
    ]


def test_many_pure_branches_share_a_line():
    lines = plain_text(words(add_id=True).working["sums"]).splitlines()
    assert lines[1:3] == ["H(D₁) = −1/1 log 1/1 = 0", "Every other branch also has H(Dᵢ) = 0"]
    assert lines[4].endswith("= 16 × 1/16 × 0 = 0")


@pytest.mark.parametrize("counts", [[], [0, 0], [-1, 2], [1] * 21])
def test_impossible_counts_are_refused(counts):
    with pytest.raises(ValueError, match="counts"):
        compute("split.information", counts=counts)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_help_pages_worked_examples(lang):
    pair = compute("split.information", counts=[12, 4])["result"]
    root, bus = node(), node(path="Travel=Bus")
    keys = "conditional_entropy", "gain", "split_information", "gain_ratio", "gini"
    examples = {
        "information": [pair["entropy"], pair["gini"], *pair["terms"]],
        "node": [root["entropy"], *(root["features"]["Travel"][key] for key in keys)],
        "tree": [bus["entropy"], *(bus["features"][f]["gain"] for f in ("Weather", "Alarm"))],
    }
    for name, values in examples.items():
        page = resource("help", lang, f"split.{name}.md").read_text(encoding="utf-8")
        assert [value for value in values if f"{value:.3f}" not in page] == []


def test_a_line_that_rounding_keeps_from_adding_up_says_so():
    """Counts 2 : 3, 4 : 0 and 3 : 2 gain 0.24675, but 0.9403 − 0.6935 is 0.2468."""
    data = {"f": list("uuuuuvvvvwwwww"), "y": list("AABBBAAAAAAABB")}
    assert plain_text(words(data).working["sums"]).endswith("0.9403 − 0.6935 ≈ 0.2467")
    assert plain_text(words().working["sums"]).endswith("0.9887 − 0.5472 = 0.4415")


def test_the_working_for_gini_names_no_logarithm():
    assert words(criterion="gini").working["sums"].title == "A: Travel"


def test_a_column_that_is_left_out_has_its_reason():
    data = {"id": [1, 2, 3], "x": [1, 2, 2], "note": ["n", None, None], "y": list("ABB")}
    assert [notice["message"] for notice in compute("split.node", data)["notices"]] == [
        "Left out as a row identifier: id.",
        "Left out as mostly empty: note.",
    ]


def test_of_two_values_the_rest_is_the_other():
    assert "“Wet”" in words(branching="binary", tried="Weather=Dry", frame=2).caption
    assert "“≠ Bus”" in words(branching="binary", tried="Travel=Bus", frame=2).caption
