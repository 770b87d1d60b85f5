"""The claims that the lesson on trees makes in its captions and notes."""

import math
from functools import partial

import pytest

from bvstudio.demos.core.description import plain_text
from bvstudio.scenes.outcome import report
from tests.lessons.stops import step_titled

step = partial(step_titled, "trees")
near = partial(pytest.approx, abs=5e-4)


def entropy(*counts):
    return -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts if n)


def varied(moment, **changes):
    """The result after a change that the notes suggest."""
    return report(moment.scene.edited(changes))["result"]


def ranking(result, key, sign=-1):
    return sorted(result["features"], key=lambda name: sign * result["features"][name][key])


def leaves(result):
    return [node for node in result["nodes"] if node["feature"] is None]


def test_sixteen_mornings():
    opening = step("Sixteen mornings")[0]
    result = opening.result
    assert (result["classes"], result["counts"]) == (["On time", "Late"], [9, 7])
    assert list(result["features"]) == ["Travel", "Weather", "Alarm", "Breakfast"]
    assert varied(opening, path="Travel=Bike")["counts"] == [5, 0]


def test_each_halving_adds_a_bit_and_certainty_brings_none():
    *rarer, certain = (moment.result for moment in step("Rare news tells more"))
    assert [(r["shares"][1], r["surprises"][1]) for r in rarer] == [(0.5, 1), (0.25, 2), (0.125, 3)]
    assert (certain["shares"][0], certain["surprises"][0]) == (1, 0)


def test_entropy_is_the_mean_number_of_questions():
    result = step("Entropy is the average surprise")[-1].result
    assert result["surprises"] == [1, 2, 3, 3]
    assert result["entropy"] == 1 / 2 + 2 / 4 + 3 / 8 + 3 / 8 == 1.75


def test_uneven_classes_have_less_entropy_and_pure_ones_none():
    _, uneven, pure = step("Pure and mixed")
    assert uneven.result["entropy"] == near(3 / 4 * 0.415 + 1 / 4 * 2)
    assert uneven.result["terms"][1] > uneven.result["terms"][0]
    assert varied(uneven, counts=[24, 8])["entropy"] == uneven.result["entropy"]
    assert uneven.result["gini"] == 0.375
    assert pure.result["entropy"] == 0


def test_equal_classes_have_the_most_entropy():
    moment = step("More classes, more entropy")[-1]
    assert moment.result["entropy"] == 3
    assert varied(moment, counts=[11] + [10] * 7)["entropy"] < 3


def test_the_arch_stands_at_our_mornings():
    moment = step("The two-class arch")[-1]
    assert moment.result["entropy"] == step("Sixteen mornings")[0].result["entropy"]
    assert moment.outcome.picture.entropy[[0, 80, -1]] == near([0, 1, 0])


def test_both_weather_branches_are_purer():
    tried = step("A question splits the rows")[-1].result["tried"]
    assert (tried["branches"], tried["counts"]) == (["Dry", "Wet"], [[6, 2], [3, 5]])
    assert tried["entropies"] == near([entropy(6, 2), entropy(3, 5)])
    assert max(tried["entropies"]) < entropy(9, 7)


def test_the_alarm_gains_about_a_tenth():
    after = 10 / 16 * entropy(7, 3) + 6 / 16 * entropy(2, 4)
    assert step("Conditional entropy")[-1].result["tried"]["conditional_entropy"] == near(after)
    gain = step("Information gain")[-1].result["tried"]["gain"]
    assert gain == near(entropy(9, 7) - after)
    assert round(gain / entropy(9, 7), 1) == 0.1


def test_travel_gains_four_times_the_next():
    result = step("The best split")[-1].result
    first, second = (result["features"][name] for name in ranking(result, "gain")[:2])
    assert (result["best"], first["counts"]) == ("Travel", [[5, 0], [1, 5], [3, 2]])
    assert round(first["gain"] / second["gain"]) == 4


def test_branches_choose_different_features():
    _, bus, walk = (moment.result for moment in step("Ask again in each branch"))
    assert (bus["best"], bus["features"]["Travel"]["gain"]) == ("Weather", 0)
    assert (walk["best"], walk["features"]["Alarm"]["entropies"]) == ("Alarm", [0, 0])


def test_the_tree_grows_until_it_is_pure():
    stops = step("Growing the tree")
    nodes = stops[0].result["nodes"]
    splits = [node for node in nodes if node["feature"]]
    assert [node["feature"] for node in splits] == ["Travel", "Weather", "Alarm", "Alarm"]
    assert [moment.scene.view.frame for moment in stops] == [0, 1, 3, 4]
    assert splits[-1]["counts"] == [1, 1]
    assert [node["entropy"] for node in leaves(stops[0].result)] == [0] * 6


def test_morning_13_needs_two_questions():
    last = step("Following a row")[-1]
    words = last.outcome.describe(last.scene.view)
    assert [value for _, value in words.tables["row"].rows][:3] == ["Walk", "Dry", "Failed"]
    assert plain_text(words.working["trace"]) == "Travel = Walk\nAlarm = Failed\nAnswer: Late"


def test_the_lit_rule_is_the_wet_bus():
    last = step("A tree is a list of rules")[-1]
    rules = plain_text(last.outcome.describe(last.scene.view).working["rules"]).splitlines()
    assert rules[last.scene.view.frame] == "If Travel = Bus and Weather = Wet → Late (4 of 4)"
    assert rules[0].endswith("(5 of 5)")
    assert rules[1].endswith("(1 of 1)")


def test_a_worse_root_needs_more_leaves():
    best, worse = (moment.result for moment in step("A worse first question"))
    assert worse["nodes"][0]["feature"] == "Breakfast"
    assert worse["leaves"] > best["leaves"]
    assert worse["train_accuracy"] == best["train_accuracy"] == 1


def test_an_id_gains_everything_and_loses_on_the_ratio():
    fooled = step("An ID fools gain")[-1].result
    assert (fooled["best"], fooled["features"]["ID"]["gain"]) == ("ID", near(entropy(9, 7)))
    cured = step("Gain ratio")[-1].result
    assert cured["best"] == "Travel"
    assert cured["features"]["ID"]["split_information"] == 4
    assert cured["features"]["Travel"]["split_information"] == near(entropy(5, 6, 5))


def test_without_travel_the_id_wins_on_the_ratio_too():
    result = step("The cure can fail")[-1].result
    assert ranking(result, "gain_ratio")[:2] == ["ID", "Weather"]
    assert result["features"]["ID"]["gain_ratio"] == near(entropy(9, 7) / math.log2(16))


def test_gini_lies_below_half_the_entropy():
    picture = step("Gini beside entropy")[-1].outcome.picture
    gap = (picture.entropy / 2 - picture.gini).round(12)
    assert gap.min() == 0
    assert picture.p[gap == 0] == near([0, 0.5, 1])


def test_gini_picks_the_bus_and_gain_the_bike():
    bike, best = step("CART splits in two")
    travel = best.result["features"]["Travel"]
    assert (best.result["best"], travel["value"]) == ("Travel", "Bus")
    assert travel["gini"] < bike.result["tried"]["gini"]
    assert varied(best, criterion="gain")["features"]["Travel"]["value"] == "Bike"
    assert varied(best, add_id=True)["best"] == "Travel"


def test_the_best_cut_parts_apples_from_plums():
    _, guess, best = step("Cutting a number")
    assert len(best.outcome.picture.candidates.cuts) == 13
    assert best.result["tried"]["gain"] > guess.result["tried"]["gain"]
    left, right = (
        dict(zip(best.result["classes"], counts, strict=True))
        for counts in best.result["tried"]["counts"]
    )
    assert left["Apple"] == right["Plum"] == 0


def test_the_criteria_differ_on_second_place():
    moment = step("Three criteria side by side")[-1]
    by_gini = ranking(varied(moment, criterion="gini"), "gini", 1)
    assert ranking(moment.result, "gain") == by_gini == ["Grams", "Colour", "Skin"]
    assert ranking(moment.result, "gain_ratio") == ["Grams", "Skin", "Colour"]
    assert [len(moment.result["features"][f]["branches"]) for f in ("Colour", "Skin")] == [4, 2]
    picks = [varied(moment, add_id=True, criterion=c)["best"] for c in ("gain", "gini")]
    assert picks == ["ID", "ID"]
    assert varied(moment, add_id=True, criterion="gain_ratio")["best"] == "Grams"


def test_xor_gains_nothing_and_then_a_whole_bit():
    features = step("No gain anywhere")[-1].result["features"].values()
    assert [feature["counts"] for feature in features] == [[[1, 1], [1, 1]]] * 2
    nodes = step("Two questions together")[-1].result["nodes"]
    assert (nodes[0]["feature"], nodes[0]["tie"]) == ("Hall switch", True)
    assert [node["entropy"] for node in nodes] == [1, 1, 1, 0, 0, 0, 0]


def test_both_sides_are_cut_again_and_half_the_points_are_held_out():
    result = step("A tree cuts the plane into boxes")[-1].result
    assert (result["leaves"], len(result["classes"])) == (4, 3)
    assert len(result["test_rows"]) == sum(result["nodes"][0]["counts"])


def test_the_full_tree_overfits():
    shallow, _, deep = step("A tree that overfits")
    assert deep.result["train_accuracy"] == 1
    assert deep.result["test_accuracy"] < shallow.result["test_accuracy"] - 0.05
    assert deep.outcome.picture.clearly_worse
    assert deep.outcome.picture.best_depth == shallow.result["depth"] == 2
    assert sum(sum(leaf["counts"]) <= 2 for leaf in leaves(deep.result)) >= 8


def test_a_smallest_leaf_trades_training_error_for_test_error():
    free, held = step("Holding a tree back")
    assert held.result["train_accuracy"] < free.result["train_accuracy"]
    assert held.result["test_accuracy"] > free.result["test_accuracy"]
    assert min(sum(leaf["counts"]) for leaf in leaves(held.result)) >= 7
    stump = varied(held, min_leaf=40)
    assert stump["leaves"] == 2
    assert stump["test_accuracy"] < free.result["test_accuracy"]


def test_resampled_trees_differ_from_their_first_split():
    trees = step("A tree's variance")[-1].outcome.picture.regrown
    assert len(trees) == 6
    original, second = (regrown.tree.forks[0].split for regrown in trees[:2])
    assert original.feature == second.feature
    assert original.cut != second.cut
    assert 0 < trees[1].disputed < trees[-1].disputed
