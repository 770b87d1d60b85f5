"""The claims that the captions and notes of the lesson on regression make."""

import numpy as np
import pytest

from bvstudio.scenes.outcome import plain, run
from tests.lessons.stops import moments, step_titled


def stops(title):
    return step_titled("regression", title)


def results(title):
    return [stop.result for stop in stops(title)]


def tried(stop, **changes):
    """The result of an edit that the notes suggest."""
    return plain(run(stop.scene.edited(changes)).result.numbers())


def creatures():
    return stops("Our example: creatures that evolve")[0].outcome.result.sample


def polyfit(degree):
    return np.polynomial.Polynomial.fit(creatures().train.x, creatures().train.y, degree)


def mse(curve, points):
    return np.mean((points.y - curve(points.x)) ** 2)


def turns(path):
    return int((np.diff(np.sign(np.diff(path))) != 0).sum())


def test_a_fair_guess_at_500_is_a_little_above_1100():
    assert all(1100 < polyfit(degree)(500) < 1250 for degree in (1, 2, 3))


def test_the_losses_by_hand_fall_towards_that_of_the_best_line():
    train = creatures().train
    first = results("Step 2: the loss")[1]
    second = results("The best line has the least loss")[1]
    residuals = train.y - 150 - train.x
    assert residuals.min() < 0 < residuals.max()
    assert first["hand_loss"] == pytest.approx(residuals @ residuals)
    assert first["hand_loss"] > second["hand_loss"] > second["loss"] > 0
    assert second["loss"] == pytest.approx(24 * mse(polyfit(1), train))
    assert stops("Step 1: a model is a set of functions")[2].scene.settings.hand_w < 0


def test_the_first_step_on_the_bowl():
    words = " ".join(stop.words for stop in stops("One step downhill"))
    assert all(text in words for text in ("w = −1.5,", "13.25", "is −7.", "w = −0.8,", "8.84"))


def test_each_step_is_four_fifths_of_the_last():
    result = results("Repeat until the ground is level")[0]
    moves = np.diff(result["w"])
    assert moves[1:] / moves[:-1] == pytest.approx(0.8)
    assert abs(result["slope"][-1]) < 0.01 and result["w"][-1] == pytest.approx(2, abs=0.005)


def test_the_four_rates():
    steps = stops("Choosing the learning rate")
    small, right, swinging, diverging = (np.array(stop.result["w"]) - 2 for stop in steps)
    assert small[-1] < -2.5 and abs(right[-4]) < 0.01
    assert steps[2].scene.settings.rate == pytest.approx(3 * steps[1].scene.settings.rate)
    assert swinging[1:] / swinging[:-1] == pytest.approx(1 - 2 * 0.9)
    assert diverging[1:] / diverging[:-1] == pytest.approx(1 - 2 * 1.1)
    assert steps[3].words.endswith("η = 1.")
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
    walk = results("A map of the loss")[-1]
    assert walk["w"][3] > walk["w"][0] and walk["b"][3] > walk["b"][0]
    for result in (walk, *results("One bowl, one minimum")):
        ends = result["w"][-1], result["b"][-1]
        assert ends == pytest.approx((result["best_w"], result["best_b"]), abs=1e-3)


def test_the_step_by_hand():
    first, slopes, moved = stops("One step by hand")
    assert "loss is 83." in first.words and "−68" in slopes.words and "−30" in slopes.words
    assert moved.result["w"][1:3] == pytest.approx([0.68, 1.1336])
    assert moved.result["b"][1:3] == pytest.approx([0.3, 0.5004])
    long = tried(moved, steps=5000)
    assert (long["w"][-1], long["b"][-1]) == pytest.approx((2, 1))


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
    adagrad = results("First cure: a rate for each parameter")[1]
    standard = results("Second cure: standardise")[1]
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


def test_the_line_is_too_low_at_both_ends():
    test, line = creatures().test, polyfit(1)
    assert (test.y > line(test.x))[(test.x < 60) | (test.x > 470)].all()
    assert results("The error that matters")[1]["test_error"] == pytest.approx(mse(line, test))


def test_the_pinned_curve_is_the_best_line():
    x, y = np.array(stops("A richer model")[0].scene.settings.ghost).T
    assert y == pytest.approx(polyfit(1)(x), abs=1e-3)


def test_training_error_only_falls_and_degree_3_wins():
    last = stops("Choosing the degree")[-1]
    train, test = last.result["train_errors"], last.result["test_errors"]
    assert test[:8] == pytest.approx([mse(polyfit(k), creatures().test) for k in range(8)])
    assert (np.diff(train) < 0).all()
    assert (np.diff(test[:4]) < 0).all() and (np.diff(test[3:]) > 0).all()
    assert last.result["best"] == last.scene.settings.degree == 3
    verdicts = [tried(last, degree=degree)["verdict"] for degree in (0, 1, 3, 7, 15)]
    assert verdicts == ["underfits", "underfits", "adequate", "overfits", "overfits"]


def test_degree_7_overfits_until_it_has_200_points():
    stop = stops("Overfitting")[1]
    assert polyfit(7)(600) > 2 * polyfit(3)(600)
    assert stop.result["test_error"] > 100 * stop.result["test_errors"][3]
    assert tried(stop, points=200)["test_error"] < 1.2 * stop.result["test_errors"][3]


def test_species_helps_more_than_any_degree():
    train = creatures().train
    factors = (train.y / train.x)[np.abs(train.x - 200) < 30]
    assert factors.max() > 1.5 * factors.min()
    grouped = results("A hidden factor")[-1]
    assert grouped["test_error"] < min(results("Choosing the degree")[-1]["test_errors"]) / 2
    assert results("Four lines, one linear model")[1]["parameters"] == 8


def test_only_species_shows_in_the_residuals():
    single, grouped = (
        {trend.column.name: trend.share for trend in stop.outcome.picture.trends}
        for stop in stops("Looking for more factors")
    )
    # Eight parameters in place of one, on 24 rows.
    left = results("A hidden factor")[-1]["train_error"] / mse(polyfit(1), creatures().train)
    assert single["species"] == pytest.approx(1 - left * 23 / 16)
    assert single["species"] > 0.9 and max(grouped.values()) < 0.05


def test_everything_in_overfits_and_passes_through_the_three_vulpets():
    stop = stops("Everything in")[1]
    assert stop.result["train_error"] < 10
    assert stop.result["test_error"] > 5 * mse(polyfit(2), creatures().test)
    result = stop.outcome.result
    vulpets = result.rows.train.group == result.rows.levels.index("Vulpet")
    assert vulpets.sum() == 3
    assert result.train_predicted[vulpets] == pytest.approx(creatures().train.y[vulpets])


def test_the_penalty_smooths_and_then_flattens():
    steps = stops("Small weights, smooth function")
    free, tamed, flat = (
        np.ptp(stop.outcome.picture.nudged(stop.scene.view.probe, stop.scene.view.nudge)[1])
        for stop in steps
    )
    assert free > 8 * tamed > 800 * flat
    assert steps[2].outcome.picture.curve == pytest.approx(creatures().train.y.mean(), rel=0.02)


def test_a_middle_penalty_gives_the_lowest_test_error_of_the_lesson():
    last = stops("Choosing λ")[-1]
    path = last.outcome.picture.path
    assert path.best == last.scene.settings.penalty
    assert (np.diff(path.train) > 0).all() and min(path.test[[0, -1]]) > 10 * path.lowest
    fits = [stop for stop in moments("regression") if stop.outcome and "test_error" in stop.result]
    assert last.result["test_error"] == min(stop.result["test_error"] for stop in fits)
    free, tamed = (np.abs(stop.outcome.result.penalised) for stop in stops("Choosing λ")[1:])
    assert tamed[free.argmax()] < free.max() / 10


def test_two_of_the_three_starts_stop_at_the_local_minimum():
    got = results("Beyond one bowl")[-1]
    lowest, _, local = np.sort(np.roots([1, 0, -2, 0.5]))
    ends = [each["w"][-1] for each in (got, *got["starts"])]
    assert ends == pytest.approx([local, lowest, local], abs=0.02)
