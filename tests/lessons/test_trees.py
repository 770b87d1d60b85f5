"""The claims that the lesson on trees makes in its captions and notes."""

import math
from functools import partial

import numpy as np
import pytest

from bvstudio.demos.core.description import plain_text
from bvstudio.scenes.marking import right_number
from bvstudio.scenes.outcome import report, run
from tests.lessons.stops import moments, step_titled

step = partial(step_titled, "trees")
near = partial(pytest.approx, abs=5e-4)


def entropy(*counts):
    return -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts if n)


def varied(moment, **changes):
    """The result after a change that the notes suggest."""
    return report(moment.scene.edited(changes))["result"]


def answer(moment):
    return right_number(moment.step, moment.outcome)


def decision(moment):
    """The ringed node's training and validation rows by class, and its score before and after."""
    result = moment.outcome.result
    own = result.decisions[moment.scene.view.frame - 1]
    held = np.bincount(result.rows.test.y[own.rows].astype(int), minlength=2)
    right = [(lost == 0).sum() for lost in (own.before, own.after)]
    return result.full.counts[own.node].tolist(), held.tolist(), *right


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


def test_no_class_is_named_by_a_letter_of_the_formulas():
    for moment in (moment for moment in moments("trees") if moment.outcome):
        if moment.scene.demo_id == "split.information":
            words = moment.outcome.describe(moment.scene.view)
            names = {row[0].text for row in words.tables["classes"].rows}
        else:
            names = {level for column in moment.scene.data.columns for level in column.levels}
        assert not names & set("ADHST"), moment.number


def test_each_halving_adds_a_bit():
    rarer = [moment.result for moment in step("Rare news tells more")]
    assert [(r["shares"][1], r["surprises"][1]) for r in rarer] == [(0.5, 1), (0.25, 2), (0.125, 3)]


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
    uneven, four, moment = step("More classes, more entropy")
    assert uneven.result["entropy"] < four.result["entropy"] == 2
    assert moment.result["entropy"] == 3
    assert varied(moment, counts=[11] + [10] * 7)["entropy"] < 3


def test_the_arch_stands_at_our_mornings():
    moment = step("Entropy for two classes")[-1]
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
    _, walk, bus = (moment.result for moment in step("Ask again in each branch"))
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
    fooled = step("An ID column")[-1].result
    assert (fooled["best"], fooled["features"]["ID"]["gain"]) == ("ID", near(entropy(9, 7)))
    cured = step("Gain ratio")[-1].result
    assert cured["best"] == "Travel"
    assert cured["features"]["ID"]["gain_ratio"] == near(0.247)
    assert cured["features"]["ID"]["split_information"] == 4
    assert cured["features"]["Travel"]["split_information"] == near(entropy(5, 6, 5))


def test_without_travel_the_id_wins_on_the_ratio_too():
    result = step("The ratio without Travel")[-1].result
    assert ranking(result, "gain_ratio")[:2] == ["ID", "Weather"]
    assert result["features"]["Weather"]["gain_ratio"] == near(0.106)
    assert result["features"]["ID"]["gain_ratio"] == near(entropy(9, 7) / math.log2(16))


def test_gini_lies_below_half_the_entropy():
    picture = step("The Gini index")[-1].outcome.picture
    gap = (picture.entropy / 2 - picture.gini).round(12)
    assert gap.min() == 0
    assert picture.p[gap == 0] == near([0, 0.5, 1])


def test_gini_picks_the_bus_and_gain_the_bike():
    bike, best = step("CART splits in two")
    travel = best.result["features"]["Travel"]
    assert (best.result["best"], travel["value"]) == ("Travel", "Bus")
    assert travel["gini"] == near(0.304)
    assert varied(best, tried="Travel=Walk")["tried"]["gini"] == near(0.491)
    assert travel["gini"] < bike.result["tried"]["gini"]
    assert varied(best, criterion="gain")["features"]["Travel"]["value"] == "Bike"
    assert varied(best, add_id=True)["best"] == "Travel"


def test_the_best_cut_parts_apples_from_plums():
    guess, best = step("Cutting a number")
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
    features = step("A lamp with two switches")[-1].result["features"].values()
    assert [feature["counts"] for feature in features] == [[[1, 1], [1, 1]]] * 2
    nodes = step("Two questions together")[-1].result["nodes"]
    assert (nodes[0]["feature"], nodes[0]["tie"]) == ("Hall switch", True)
    assert [node["entropy"] for node in nodes] == [1, 1, 1, 0, 0, 0, 0]


def test_both_sides_are_cut_again_and_most_points_are_held_out():
    result = step("A tree cuts the plane into boxes")[-1].result
    assert (result["leaves"], len(result["classes"])) == (4, 3)
    assert len(result["test_rows"]) == 3 * sum(result["nodes"][0]["counts"])


def test_the_full_tree_overfits():
    shallow, _, deep = step("Letting the tree grow")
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
    trees = step("Another sample")[-1].outcome.picture.regrown
    assert len(trees) == 6
    original, second = (regrown.tree.forks[0].split for regrown in trees[:2])
    assert original.feature == second.feature
    assert original.cut != second.cut
    assert 0 < trees[1].disputed < trees[-1].disputed


def test_the_checks_agree_with_a_hand_calculation():
    assert answer(step("Check: an entropy by hand")[0]) == near(entropy(5, 3, 2))
    after = 10 / 14 * entropy(5, 1, 4) + 4 / 14 * entropy(1, 3)
    assert answer(step("Check: a gain by hand")[0]) == near(entropy(6, 4, 4) - after)
    assert answer(step("Check: a Gini index by hand")[0]) == near(11 / 14 * (1 - 53 / 121))
    assert answer(step("Check: a regression split")[0]) == near(1 + 1 + 1 + 1 + 4 + 4)


def test_the_new_fruit_is_a_lemon():
    moment = step("Check: use a tree")[0]
    rules = moment.outcome.describe(moment.scene.edited({"page": "rules"}).view).working["rules"]
    lemons = [rule for rule in plain_text(rules).splitlines() if "Lemon (3 of 3)" in rule]
    assert all(part in lemons[0] for part in ("≤ 115", "80", "≠ Purple"))


def test_the_cross_validated_depth_beats_the_full_tree_on_the_same_test_rows():
    chosen, full = step("Choosing the depth")[-1], step("Letting the tree grow")[-1]
    error = 1 - varied(full, max_depth=int(chosen.result["best"]))["test_accuracy"]
    assert chosen.result["test_error"] == near(error)
    assert error < 1 - full.result["test_accuracy"] - 0.05


@pytest.mark.parametrize("attempt", range(3))
def test_the_printed_fold_errors_leave_no_doubt_about_the_depth(attempt):
    asked = step("Check: choose a depth")[0].step.on_try(attempt)
    result = run(asked.scenes[0]).result.numbers()
    means = np.round(result["fold_errors"], 2).mean(axis=1)
    assert result["values"][means.argmin()] == result["best"]
    assert np.diff(np.sort(means))[0] > 0.005


def test_pre_pruning_accepts_the_root_and_stops_early():
    result = step("Pre-pruning")[-1].result
    assert len(result["validation_rows"]) == sum(result["nodes"][0]["counts"]) == 18
    assert result["decisions"][0]["taken"]
    assert result["leaves"] < result["full_leaves"]


def test_the_pruning_decisions_have_the_counts_that_the_captions_give():
    asked, _, further = step("Post-pruning")
    assert decision(asked) == ([4, 1], [3, 0], 2, 3)
    *_, split, leaf = decision(further)
    assert split - leaf == 3
    assert decision(step("Check: a pruning decision")[0]) == ([3, 4], [2, 9], 8, 9)


def test_the_weakest_link_and_its_price():
    result = step("A price for each leaf")[-1].result
    assert result["leaves_by_alpha"][:2] == [5, 3]
    assert round(19 * entropy(18, 1), 2) == 5.65
    assert result["alphas"][1] == near(19 * entropy(18, 1) / 2)
    first, second = sorted(step("Choosing the price")[-1].result["cv_error"])[:2]
    assert second - first == near(1 / 36)


def test_a_regression_split_lowers_the_sum_of_squares():
    first = step("A leaf predicts a mean")[-1]
    assert first.scene.data.columns[1].values.tolist() == [2, 4, 3, 9, 8, 10]
    assert first.result["tried"]["squares"] == near(1 + 1 + 20.25 + 2.25 + 0.25 + 6.25)
    best = step("The best cut for a number")[-1].result["tried"]
    assert [best["threshold"], best["squares"], *best["means"]] == near([3.5, 4, 3, 9])
    stump, stairs = (moment.result["test_error"] for moment in step("A tree for a wave"))
    assert stairs < stump / 3


def test_rows_with_gaps_are_shared():
    tried = step("A feature with gaps")[-1].result["tried"]
    assert [sum(counts) for counts in tried["counts"]] == [5, 3, 4]
    assert tried["gain"] == near(12 / 16 * (entropy(7, 5) - 4 / 12))
    assert step("Sharing a row")[-1].result["weight"] == near(3 + 4 / 4)


def test_a_forest_beats_one_tree_and_levels_off_near_its_out_of_bag_error():
    bagged, forest = (step(title)[-1].result for title in ("Let the trees vote", "Out of bag"))
    assert bagged["test_error"][-1] < bagged["test_error"][0]
    errors = step("A random forest")[-1].result["test_error"]
    assert bagged["test_error"][-1] <= errors[-1] < errors[0]
    assert np.ptp(errors[20:]) < 0.015
    assert forest["oob_error"][-1] == pytest.approx(errors[-1], abs=0.025)


def test_boosting_cures_bias_and_then_fits_noise():
    stumps = step("Boosting")[-1].result["test_error"]
    assert stumps[-1] < stumps[0] / 4
    moment = step("Boosting on and on")[-1]
    x, y = (column.values for column in moment.scene.data.columns)
    assert np.var(y - 3 * np.sin(0.8 * x)) == pytest.approx(0.64, rel=0.2)
    errors = moment.result["test_error"]
    assert np.argmin(errors) < 6
    assert errors[-1] > 1.25 * min(errors)
    assert moment.result["train_error"][-1] < 0.1


def test_more_stumps_do_not_mend_the_forest():
    asked = step("Check: mend a forest")[0]
    assert asked.result["train_error"][-1] > 0.2
    assert min(varied(asked, trees=200)["test_error"]) > 0.2
