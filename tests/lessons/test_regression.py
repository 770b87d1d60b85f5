"""The claims that the captions and notes of the lesson on regression make."""

import numpy as np
import pytest

from tests.lessons.stops import step_titled, tried, tries


def stops(title):
    return step_titled("regression", title)


def results(title):
    return [stop.result for stop in stops(title)]


def creatures():
    return stops("Predicting a number")[0].outcome.result.sample


def polyfit(degree):
    return np.polynomial.Polynomial.fit(creatures().train.x, creatures().train.y, degree)


def mse(curve, points):
    return np.mean((points.y - curve(points.x)) ** 2)


def turns(path):
    return int((np.diff(np.sign(np.diff(path))) != 0).sum())


def test_a_fair_guess_at_500_is_about_1100():
    x, y = creatures().train.x, creatures().train.y
    assert all(1050 < polyfit(degree)(500) < 1200 for degree in (1, 2, 3))
    assert x.max() == 642 and y.max() < 1600 and (y[np.abs(x - 320) < 10] > 600).all()


def test_the_small_losses_and_lines_match_pencil_and_paper():
    assert [got["hand_loss"] for got in tries(stops("A loss by hand"))] == [6, 5, 9]
    worked = results("The best line by formula")[-1]
    assert [*worked["coefficients"], worked["loss"]] == pytest.approx([-1, 2.5, 1.5])
    slopes = [got["coefficients"][1] for got in tries(stops("Check: the best line"))]
    assert slopes == pytest.approx([-3, 2, -1.5])


def test_the_losses_by_hand_fall_towards_that_of_the_best_line():
    train = creatures().train
    first = results("Step 2: the loss")[1]
    second = results("Step 3: search for the least loss")[1]
    residuals = train.y - 150 - train.x
    assert residuals.min() < 0 < residuals.max()
    assert first["hand_loss"] == pytest.approx(residuals @ residuals)
    assert first["hand_loss"] > second["hand_loss"] > second["loss"] > 0
    assert second["loss"] == pytest.approx(24 * mse(polyfit(1), train))
    assert stops("Step 1: a model is a set of functions")[-1].scene.settings.hand_w < 0


def test_the_first_step_on_the_bowl():
    words = " ".join(stop.words for stop in stops("One step downhill"))
    assert all(text in words for text in ("is −7,", "w = −0.8,", "8.84"))


def test_each_step_is_four_fifths_of_the_last():
    result = results("Repeat until the ground is level")[0]
    moves = np.diff(result["w"])
    assert moves[1:] / moves[:-1] == pytest.approx(0.8)
    assert abs(result["slope"][-1]) < 0.01 and result["w"][-1] == pytest.approx(2, abs=0.005)


def test_the_four_rates():
    steps = stops("Choosing the learning rate")
    small, right, swinging, diverging = (np.array(stop.result["w"]) - 2 for stop in steps[:4])
    assert small[-1] < -2.5 and abs(right[-4]) < 0.01
    assert swinging[1:] / swinging[:-1] == pytest.approx(1 - 2 * 0.9)
    assert diverging[1:] / diverging[:-1] == pytest.approx(1 - 2 * 1.1)
    assert steps[4].words.endswith("η = 1.")
    assert tried(steps[0], rate=0.5)["w"][1] == 2


def test_two_starts_end_in_two_valleys():
    result = results("Local minima")[1]
    lowest, _, local = np.sort(np.roots([1, 0, -2, 0.5]))
    assert (result["w"][-1], result["starts"][0]["w"][-1]) == pytest.approx(
        (local, lowest), abs=1e-3
    )
    assert result["loss"][-1] > result["starts"][0]["loss"][-1]


def test_the_plateau_stalls_thirty_steps_but_not_a_hundred():
    stop = stops("Flat ground")[1]
    assert stop.result["w"][-1] < -1
    assert tried(stop, steps=100)["w"][-1] == pytest.approx(2, abs=0.01)


def test_every_start_on_the_map_ends_at_the_best_line():
    walk = results("Two parameters: the gradient")[-1]
    assert walk["w"][3] > walk["w"][0] and walk["b"][3] > walk["b"][0]
    for result in (walk, *results("The loss as a surface")):
        ends = result["w"][-1], result["b"][-1]
        assert ends == pytest.approx((result["best_w"], result["best_b"]), abs=1e-3)


def test_the_step_by_hand():
    moved = stops("One step by hand")[1]
    assert "from 83 to 37.0" in moved.words
    assert moved.result["w"][1:3] == pytest.approx([0.68, 1.1336])
    assert moved.result["b"][1:3] == pytest.approx([0.3, 0.5004])
    long = tried(moved, steps=5000)
    assert (long["w"][-1], long["b"][-1]) == pytest.approx((2, 1))


def test_only_middling_rates_reach_the_goal_on_the_steep_bowl():
    stop = stops("Check: find a rate")[0]
    met = [tried(stop, rate=rate)["loss"][-1] < 0.001 for rate in (0.03, 0.04, 0.16, 0.17)]
    assert met == [False, True, True, False] and tried(stop, rate=0.1)["w"][1] == 1


def test_only_standardising_rescues_the_run_on_the_cars():
    stop = stops("Check: rescue a slow run")[0]
    assert stop.result["rate_limit"] == pytest.approx(2e-7, rel=0.05)
    assert all(min(tried(stop, rate=rate)["loss"]) > 80_000 for rate in (1e-8, 2e-7, 1e-6))
    assert tried(stop, scale="standard")["loss"][-1] < 9500


def test_mini_batches_jitter_and_come_near():
    result = results("Every point has a share")[1]
    assert (np.diff(result["loss"]) > 0).sum() > 5
    assert result["loss"][-1] < 1.2 * result["least_loss"]


def test_no_rate_gets_along_the_narrow_valley():
    slow, faster, wild = results("Stuck in a narrow valley")
    assert (slow["b"][-1], faster["b"][-1]) == pytest.approx((-123.69, -149.23), abs=0.01)
    assert turns(slow["w"][:10]) == 0 and turns(faster["w"][:10]) == 8
    assert wild["status"] == "diverged" and len(wild["w"]) < 6
    assert wild["rate_limit"] == pytest.approx(1.145e-6, rel=1e-3)


def test_both_cures_reach_the_lectures_line():
    adagrad = results("Second cure: a rate for each parameter")[1]
    standard = results("First cure: standardise")[1]
    for result in (adagrad, standard):
        assert (result["w"][-1], result["b"][-1]) == pytest.approx((2.67, -188.4), rel=2e-3)
    assert [abs(np.diff(adagrad[key][:2])[0]) for key in "wb"] == pytest.approx([1, 1])
    heading = np.diff(standard["standard_b"]) / np.diff(standard["standard_w"])
    assert heading == pytest.approx(heading[0])


def test_only_momentum_and_adam_overshoot_and_all_end_near():
    result = results("Five optimizers race")[1]
    runs = {"plain": result} | {racer["optimizer"]: racer for racer in result["racers"]}
    past = {name for name, run in runs.items() if max(run["w"]) > result["best_w"] + 0.2}
    assert len(runs) == 5 and past == {"momentum", "adam"}
    assert all(run["loss"][-1] < 1.1 * result["least_loss"] for run in runs.values())


def test_the_line_is_too_low_for_the_weak_and_the_strong():
    test, line = creatures().test, polyfit(1)
    assert (test.y > line(test.x))[(test.x < 60) | (test.x > 400) & (test.x < 550)].all()
    assert results("The error that matters")[1]["test_error"] == pytest.approx(mse(line, test))


def test_the_pinned_curve_is_the_best_line():
    x, y = np.array(stops("A richer model")[0].scene.settings.ghost).T
    assert y == pytest.approx(polyfit(1)(x), abs=1e-3)


def test_training_error_only_falls_and_degree_3_wins():
    last = stops("Choosing the degree")[-1]
    train, test = last.result["train_errors"], last.result["test_errors"]
    assert test[:8] == pytest.approx([mse(polyfit(k), creatures().test) for k in range(8)])
    assert (np.diff(train) <= 0).all()
    assert (np.diff(test[:4]) < 0).all() and (np.diff(test[3:10]) > 0).all()
    assert last.result["best"] == last.scene.settings.degree == 3
    verdicts = [tried(last, degree=degree)["verdict"] for degree in (0, 1, 3, 7, 15)]
    assert verdicts == ["underfits", "underfits", "adequate", "overfits", "overfits"]


def test_degree_7_overfits_inside_the_training_range_until_it_has_200_points():
    stop, train, test = stops("Degree seven")[1], creatures().train, creatures().test
    assert train.x.min() <= test.x.min() and test.x.max() <= train.x.max()
    misses = (test.y - polyfit(7)(test.x)) ** 2
    assert misses.max() < 0.2 * misses.sum()
    assert polyfit(7)(450) < polyfit(7)(350)
    assert stop.result["test_error"] > 10 * stop.result["test_errors"][3]
    assert tried(stop, points=200)["test_error"] < 1.2 * stop.result["test_errors"][3]


def test_each_diagnosis_is_the_verdict_of_the_demo():
    steps = stops("Check: diagnose a fit")
    right = [steps[0].step.on_try(attempt).question.right for attempt in range(3)]
    verdicts = ["underfits", "overfits", "adequate"]
    assert [got["verdict"] for got in tries(steps)] == [verdicts[index] for index in right]


def test_species_helps_more_than_any_degree():
    train = creatures().train
    factors = (train.y / train.x)[np.abs(train.x - 200) < 30]
    assert factors.max() > 1.5 * factors.min()
    grouped = results("A line for each species")[-1]
    assert grouped["test_error"] < min(results("Choosing the degree")[-1]["test_errors"]) / 2
    assert results("Four lines, one linear model")[1]["parameters"] == 8


def test_the_two_lowest_species_share_nearly_one_line():
    rows, train = stops("A line for each species")[0].outcome.result.rows, creatures().train
    ends = {}
    for index, name in enumerate(rows.levels):
        own = rows.train.group == index
        ends[name] = np.polyval(np.polyfit(train.x[own], train.y[own], 1), [100, 200])
    assert ends["Grubbet"] == pytest.approx(ends["Mothlet"], rel=0.05)
    assert (ends["Finchet"] > 1.5 * ends["Mothlet"]).all()


def test_only_species_meets_the_goal_on_the_penguins_and_it_reverses_the_slope():
    single, grouped = stops("Check: find the factor")
    assert all(tried(single, group=group)["test_error"] > 1.5 for group in ("island", "sex"))
    slopes = [
        [w for name, w in stop.result["weights"].items() if "bill_length_mm" in name]
        for stop in (single, grouped)
    ]
    assert [np.sign(each).tolist() for each in slopes] == [[-1], [1, 1, 1]]


def test_only_species_shows_in_the_residuals():
    single, grouped = (
        {trend.column.name: trend.share for trend in stop.outcome.picture.trends}
        for stop in stops("Residuals show what is missing")
    )
    # Eight parameters in place of one, on 24 rows.
    left = results("A line for each species")[-1]["train_error"] / mse(
        polyfit(1), creatures().train
    )
    assert single["species"] == pytest.approx(1 - left * 23 / 16)
    assert single["species"] > 0.9 and max(grouped.values()) < 0.05


def test_everything_in_overfits_and_passes_through_the_three_vulpets():
    stop = stops("Everything in")[1]
    lines = results("A line for each species")[-1]["test_error"]
    squares = tried(stop, features=())["test_error"]
    assert stop.result["test_error"] > 2 * lines
    assert squares - lines > 0.8 * (stop.result["test_error"] - lines)
    result = stop.outcome.result
    vulpets = result.rows.train.group == result.rows.levels.index("Vulpet")
    assert vulpets.sum() == 3
    assert result.train_predicted[vulpets] == pytest.approx(creatures().train.y[vulpets])


def test_the_penalty_smooths_and_then_flattens():
    first, second, _, last = stops("Small weights, smooth function")
    steps = first, second, last
    assert second.result["test_error"] < first.result["test_error"] / 5
    free, tamed, flat = (
        np.ptp(stop.outcome.picture.nudged(stop.scene.view.probe, stop.scene.view.nudge)[1])
        for stop in steps
    )
    assert free > 4 * tamed > 800 * flat
    assert steps[2].outcome.picture.curve == pytest.approx(creatures().train.y.mean(), rel=0.02)


def test_two_of_the_three_starts_stop_at_the_local_minimum():
    got = results("Beyond one bowl")[-1]
    lowest, _, local = np.sort(np.roots([1, 0, -2, 0.5]))
    ends = [each["w"][-1] for each in (got, *got["starts"])]
    assert ends == pytest.approx([local, lowest, local], abs=0.02)
