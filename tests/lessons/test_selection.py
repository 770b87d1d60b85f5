"""What the captions and notes of the lesson on choosing a model claim."""

import numpy as np
from pytest import approx

from bvstudio import compute
from tests.lessons.stops import step_titled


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


def test_the_leaderboards_winner_is_a_lucky_line():
    found = results("Climbing the leaderboard")[-1]
    winner, public, private = found["winner"], found["public_errors"], found["private_errors"]
    assert min(public) < min(public[:10]) < public[0]
    assert set(found["degrees"]) == {1, 2, 3, 4, 5}
    assert 3 < winner["private_error"] / winner["public_error"] < 3.5
    assert winner["private_rank"] > 50
    assert private[np.argmin(public[: winner["model"] - 1])] < winner["private_error"]
    assert winner["degree"] == 1
    assert stops("Too good to be true")[0].scene.now.noise ** 2 == 0.25
    assert winner["public_error"] < 0.25
    assert (np.array(public) < 0.25).sum() > 20


def test_the_honest_score_looks_worse_and_holds_up():
    found = results("The honest way")[-1]
    honest, winner = found["honest"], found["winner"]
    assert honest["public_error"] > winner["public_error"]
    assert honest["private_error"] == approx(honest["public_error"], rel=0.2)
    assert honest["private_error"] < winner["private_error"]


def test_only_the_score_that_chose_is_biased():
    found = results("Bad luck, or bias?")[-1]
    assert 0.8 < found["winner"]["share_worse_in_private"] < 1
    assert optimism(found["winner"]) > 0.15
    assert 0.4 < found["honest"]["share_worse_in_private"] < 0.6
    assert abs(optimism(found["honest"])) < 0.02
    assert found["honest"]["mean_private_error"] < found["winner"]["mean_private_error"]


def test_optimism_grows_with_peeks_and_shrinks_with_rows():
    usual, keen, large = results("More peeks, more optimism")
    public, private = usual["mean_public_by_peeks"], usual["mean_private_by_peeks"]
    assert public[0] == approx(private[0], rel=0.03)
    assert private[2] < 0.8 * private[0] and private[-1] == approx(private[2], rel=0.05)
    assert keen["peeks"][-1] == 10 * usual["peeks"][-1]
    assert keen["winner"]["mean_public_error"] < public[-1]
    assert keen["winner"]["mean_private_error"] >= private[-1]
    assert abs(optimism(large["winner"])) < optimism(usual["winner"]) / 10


def test_hold_outs_disagree_and_their_mean_picks_degree_three():
    found = results("The mean picks the winner")[-1]
    errors, picks = np.array(found["fold_errors"]), found["fold_winners"]
    assert errors.shape == (11, 5)
    assert picks[0] == 8 != picks[1] and len(set(picks)) == 4
    assert errors[8, 0] == errors.min()
    assert (errors[8] > 2 * errors.min(axis=0)).sum() >= 2
    assert errors[3].max() == errors.max(axis=1).min()
    assert found["best_degree"] == 3


def test_the_test_error_is_near_the_cross_validation_error_and_the_noise_floor():
    stop = stops("Refit, and test once")[-1]
    assert stop.scene.now.noise**2 == approx(0.09)
    assert 1 < stop.result["test_error"] / stop.result["cv_error"][3] < 1.2
    assert stop.result["test_error"] < 1.3 * 0.09


def test_the_exercise():
    rows = {"x": [1, 2, 3, 4, 5], "y": [1, 2, 3, 4, 10]}
    found = compute("validation.folds", rows, max_degree=0, shuffle=False)["result"]
    assert np.sqrt(found["fold_errors"][0]) == approx([3.75, 2.5, 1.25, 0, 7.5])
    assert (found["cv_error"], found["train_error"]) == (approx([15.625]), approx([10]))
    assert "15.625" in stops("Your turn")[-1].words


def test_the_curve_is_a_u_and_degree_four_is_about_as_good():
    found = results("The U, from one sample")[-1]
    assert min(found["cv_error"][0], found["cv_error"][-1]) > 5 * min(found["cv_error"])
    assert within_a_standard_error(found) == [3, 4]


def test_unshuffled_folds_triple_the_error():
    stop = stops("Why shuffle?")[-1]
    assert (np.diff(stop.outcome.result.sample.train.x) > 0).all()
    assert min(stop.result["cv_error"]) / stop.result["test_error"] == approx(3, abs=0.3)


def test_the_folds_want_some_penalty_but_are_not_particular():
    found = results("Choosing a penalty")[-1]
    assert len(found["penalties"]) == 8
    assert np.argmin(found["train_error"]) == 0
    assert found["cv_error"][0] > 5 * min(found["cv_error"])
    assert found["best_penalty"] == stops("Choosing a penalty")[-1].scene.now.shown_penalty
    assert len(within_a_standard_error(found)) >= 4
    assert found["penalties"][max(within_a_standard_error(found))] == 1


def test_leave_one_out_picks_degree_four_by_a_hair():
    found = results("Leave one out")[-1]
    assert found["folds"] == len(found["train_rows"])
    assert found["best_degree"] == 4
    assert found["cv_error"][3] - found["cv_error"][4] < found["standard_error"][4] / 10


def test_on_the_cars_the_simplest_near_the_best_is_the_parabola():
    found = results("Real data: cars")[-1]
    assert found["cv_error"][1:3] == approx([24.23151, 19.24821], abs=1e-5)
    assert found["best_degree"] > 2
    assert within_a_standard_error(found) == list(range(2, 11))


def test_pessimism_falls_with_k_and_so_does_the_spread():
    cubic, line = results("Does a large K vary more?")
    assert cubic == results("A small K is pessimistic")[-1]
    two, _, five, ten, every = cubic["pessimism"]
    assert two > 0.25 and five < two / 4 and ten < two / 10 and abs(every) < 0.02
    for found in (cubic, line):
        assert (np.diff(found["cv_spread"]) < 0).all()


def test_folds_agree_far_more_than_universes():
    found = results("What K does to the fits")[-1]
    assert found["fit_variance"][-1] / found["variance_among_folds"][-1] == approx(20, abs=4)


def test_five_folds_beat_a_hold_out_and_with_more_data_k_hardly_matters():
    _, few, many = results("Five or ten will do")
    assert few["folds"][2] == 5
    assert few["holdout_spread"] / few["cv_spread"][2] == approx(2, abs=0.2)
    assert few["holdout_mean"] == approx(few["cv_mean"][2], rel=0.03)
    assert few["cv_spread"][-1] > 0.95 * few["cv_spread"][-2]
    assert many["pessimism"][0] < 0.05
    assert max(many["cv_spread"]) < 1.25 * min(many["cv_spread"])


def test_training_longer_lowers_the_training_error_and_raises_the_validation_error():
    got = step_titled("selection", "Choosing when to stop")[-1].result
    assert got["train_error"][-1] < got["train_error"][200]
    assert got["validation_error"][-1] > 1.5 * got["validation_error"][200]
