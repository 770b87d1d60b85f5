"""What the captions, questions and notes of the lesson on choosing a model claim."""

import numpy as np
from pytest import approx

from bvstudio import compute
from tests.lessons.stops import right_choice, step_titled, tried, tries


def stops(title):
    return step_titled("selection", title)


def results(title):
    return [stop.result for stop in stops(title)]


def optimism(way):
    return way["mean_private_error"] - way["mean_public_error"]


def within_a_standard_error(found):
    best = np.argmin(found["cv_error"])
    limit = found["cv_error"][best] + found["standard_error"][best]
    return np.flatnonzero(np.array(found["cv_error"]) <= limit).tolist()


def test_training_error_picks_the_highest_degree_on_the_rows_that_come_back_later():
    cubic, highest = results("Training error cannot choose")
    assert highest["train_error"] < cubic["train_error"] / 3
    assert highest["test_error"] > 10 * cubic["test_error"]
    later = results("One hold-out")[0]["train_error"]
    assert (np.diff(later) <= 0).all()
    assert later[3] == approx(cubic["train_error"])


def test_the_winners_gap_comes_from_choosing_and_not_from_easy_public_rows():
    found = results("Climbing the leaderboard")[-1]
    winner, gaps = found["winner"], np.subtract(found["private_errors"], found["public_errors"])
    assert winner["private_error"] > 2 * winner["public_error"]
    assert winner["private_rank"] > 20
    assert gaps[0] < 0 and gaps.mean() < 0 and (gaps < 0).mean() > 0.5
    alike = gaps[np.equal(found["degrees"], winner["degree"])]
    assert np.median(alike) < gaps[winner["model"] - 1] / 3
    assert winner["public_error"] < stops("Too good to be true")[0].scene.now.noise ** 2 == 0.25


def test_optimism_grows_with_peeks_and_shrinks_with_rows():
    usual, large = results("Bad luck, or bias?")
    public, private = usual["mean_public_by_peeks"], usual["mean_private_by_peeks"]
    assert public[0] == approx(private[0], rel=0.03)
    assert (np.diff(np.subtract(private, public)) > 0).all()
    assert private[2] < 0.8 * private[0] and private[-1] == approx(private[2], rel=0.05)
    assert abs(optimism(large["winner"])) < optimism(usual["winner"]) / 10


def test_only_the_score_that_chose_is_biased():
    found = results("Three sets, three jobs")[-1]
    assert optimism(found["winner"]) > 0.15
    assert 0.4 < found["honest"]["share_worse_in_private"] < 0.6
    assert abs(optimism(found["honest"])) < 0.02
    assert found["honest"]["mean_private_error"] < found["winner"]["mean_private_error"]


def test_hold_outs_disagree_and_the_best_cell_is_a_poor_models():
    found = results("The mean of the folds")[-1]
    errors, picks = np.array(found["fold_errors"]), found["fold_winners"]
    assert errors.shape == (11, 5)
    assert picks[0] == 8 and len(set(picks)) == 4
    assert errors[8, 0] == errors.min()
    assert (errors[8] > 2 * errors.min(axis=0)).sum() >= 2
    assert min(found["cv_error"][0], found["cv_error"][-1]) > 5 * min(found["cv_error"])


def test_the_sums_by_hand():
    found = results("Leave one out, by hand")[-1]
    assert found["fold_errors"][0] == approx([9, 0, 9])
    assert (found["cv_error"], found["train_error"]) == (approx([6]), approx([8 / 3]))
    rows = {"x": [1, 2, 3, 4, 5, 6], "y": [1, 3, 3, 5, 5, 7]}
    found = compute("validation.folds", rows, max_degree=0, folds=3, shuffle=False, test_share=0)
    assert found["result"]["fold_errors"][0] == approx([10, 1, 10])
    assert found["result"]["train_error"] == approx([3.67], abs=0.005)
    assert float(right_choice(stops("Check: three folds of two"))) == (10 + 1 + 10) / 3


def test_unshuffled_folds_raise_every_models_error():
    stop = stops("Why shuffle?")[-1]
    assert (np.diff(stop.outcome.result.sample.train.x) > 0).all()
    shuffled = tried(stop, shuffle=True)["cv_error"]
    assert np.greater(stop.result["cv_error"], shuffled).all()
    assert min(stop.result["cv_error"]) > 3 * min(shuffled)


def test_the_rule_chooses_the_cubic_that_is_refitted_and_tested():
    errors = results("How sure is a mean of five?")[-1]["fold_errors"][3]
    assert np.std(errors, ddof=1) == approx(0.029, abs=5e-4)
    found = results("The one-standard-error rule")[-1]
    assert within_a_standard_error(found)[0] == found["best"] == found["one_se_best"] == 3
    assert min(found["cv_error"][:3]) > 3 * found["cv_error"][3]
    stop = stops("The final model")[-1]
    assert stop.result == found and len(found["coefficients"]) == 4
    assert stop.scene.now.noise**2 == approx(0.09)
    assert found["cv_error"][3] < found["test_error"] < 1.3 * 0.09


def test_on_the_cars_the_lowest_mean_is_degree_seven_and_the_rule_takes_two():
    found = results("Real data: cars")[-1]
    assert np.argmin(found["cv_error"]) == 7
    assert within_a_standard_error(found) == list(range(2, 11))
    assert "Answer: 2" in stops("Real data: cars")[-1].words


def test_the_rule_takes_the_largest_penalty_of_a_broad_valley():
    stop = stops("Choosing a penalty")[-1]
    found, near = stop.result, within_a_standard_error(stop.result)
    assert np.argmin(found["train_error"]) == 0
    assert found["cv_error"][0] > 5 * min(found["cv_error"])
    assert len(near) >= 4
    assert found["penalties"][near[-1]] == found["one_se_best"] == stop.scene.now.shown_penalty


def test_each_try_at_the_rule_can_be_answered_from_the_degrees_listed():
    answers = []
    for found in tries(stops("Check: apply the rule")):
        listed = {key: np.round(found[key][1:], 3) for key in ("cv_error", "standard_error")}
        answers.append(within_a_standard_error(listed)[0] + 1)
        assert answers[-1] == found["one_se_best"]
    assert len(set(answers)) == 3


def test_pessimism_falls_with_k_and_with_more_rows():
    two, three, five, ten, every = results("The bias of the estimate")[-1]["pessimism"]
    assert two > 0.25 > three > five > ten and max(ten, abs(every)) < 0.02
    few, many = results("Check: when K hardly matters")
    assert few["pessimism"][0] > 0.25 and many["pessimism"][0] < 0.05


def test_folds_agree_far_more_than_universes():
    found = results("What K does to the fits")[-1]
    assert found["fit_variance"][-1] > 10 * found["variance_among_folds"][-1]


def test_a_larger_k_lowers_a_cubics_spread_and_raises_a_stumps():
    assert (np.diff(results("The spread of the estimate")[-1]["cv_spread"]) < 0).all()
    stop = stops("An unstable learner")[-1]
    assert (stop.scene.now.model, stop.scene.now.max_depth) == ("tree", 1)
    spread = stop.result["cv_spread"]
    assert (np.diff(spread) > 0).all() and spread[-1] > 1.8 * spread[0]
    assert stop.result["true_error"] == approx(0.5, abs=0.01)


def test_plain_folds_flatter_repeated_patients_and_forecasts():
    for title in ("Rows that come in groups", "Rows that come in time"):
        stop = stops(title)[-1]
        plain = tried(stop, scheme="plain")
        assert min(plain["cv_error"]) < min(stop.result["cv_error"]) / 5
        assert plain["best"] <= 3


def test_five_ill_people_fill_five_stratified_folds_but_not_ten():
    for stop, empty in zip(stops("A rare class"), (0, 5), strict=True):
        column = stop.scene.data.column(stop.scene.now.label)
        ill = (column.values == column.levels.index("ill"))[np.array(stop.result["train_rows"]) - 1]
        counts = np.bincount(stop.result["fold_of_row"], ill)
        assert (ill.sum(), (counts == 0).sum()) == (5, empty)


def test_only_choices_made_inside_the_folds_give_a_coins_error():
    found = results("Choosing columns before the folds")[-1]
    assert found == results("Nested cross-validation")[-1]
    assert found["wrong_error"] < 0.1 and found["lowest_error"] < 0.45
    assert [found["right_error"], found["nested_error"]] == approx([0.5, 0.5], abs=0.03)
