"""The claims that the captions, answers and notes of the lesson on many features make."""

import numpy as np
import pytest

from bvstudio.data.builtin import builtin
from bvstudio.data.sparse import NAMES, WEIGHTS
from tests.lessons.stops import step_titled, tried, tries

USEFUL = {"x1", "x6", "x12"}


def stops(title):
    return step_titled("features", title)


def results(title):
    return [stop.result for stop in stops(title)]


def kept(result):
    return {name for name in NAMES if result["weights"][name]}


def slopes(title):
    return [got["coefficients"][1] for got in tries(stops(title))]


def cars(name):
    return builtin("auto").column(name).values


def test_the_year_and_then_the_product_lower_the_test_error():
    alone, _, both = results("More than one feature")
    before, product = results("One effect depends on another")
    assert alone["test_error"] > both["test_error"] == before["test_error"] > product["test_error"]


def test_horsepower_has_the_smaller_weight_and_the_larger_effect():
    weights = results("Comparing weights")[0]["weights"]
    power, year = abs(weights["horsepower"]), abs(weights["year"])
    assert power < year and power * cars("horsepower").std() > year * cars("year").std()
    assert np.ptp(cars("year")) == 12 and np.ptp(cars("horsepower")) == pytest.approx(180, abs=5)


def test_horsepower_reverses_the_weight_of_acceleration():
    alone, both = (got["weights"]["acceleration"] for got in results("Correlated features"))
    assert alone > 0 > both
    assert np.corrcoef(cars("acceleration"), cars("horsepower"))[0, 1] < -0.6
    # At equal horsepower the slow cars are the heavy ones.
    columns = np.c_[cars("acceleration"), cars("horsepower"), np.ones(len(cars("year")))]
    assert np.linalg.lstsq(columns, cars("weight"))[0][0] > 0


def test_the_base_levels_have_no_weight():
    origins = set(results("A category as a feature")[0]["weights"])
    assert origins == {"intercept", "horsepower", "year", "origin=Europe", "origin=Japan"}
    penguins = results("Check: read a model")[0]["weights"]
    assert penguins["sex=male"] > 0 and not {"sex=female", "species=Adelie"} & set(penguins)


def test_least_squares_fits_noise_on_forty_rows_and_finds_the_three_on_400():
    stop = stops("Twenty features, forty rows")[1]
    assert {name: w for name, w in zip(NAMES, WEIGHTS, strict=True) if w} == {
        "x1": 3,
        "x6": -2,
        "x12": 1.5,
    }
    assert stop.result["train_error"] < stop.scene.settings.noise**2 == 4
    assert stop.result["test_error"] == pytest.approx(7.14, abs=0.005)
    few, many = results("Uncertain weights")
    assert kept(few) == set(NAMES)
    assert all(many["standard_errors"][name] < few["standard_errors"][name] / 2 for name in NAMES)
    assert {name for name in NAMES if abs(many["weights"][name]) > 0.4} == USEFUL


def test_ridge_raises_the_training_error_and_makes_a_u_of_the_test_error():
    stop = stops("A price on large weights")[1]
    path = stop.outcome.picture.path
    assert (np.diff(path.train) > -1e-9).all() and min(path.test[[0, -1]]) > 1.15 * path.lowest
    assert path.best == stop.scene.settings.penalty and kept(stop.result) == set(NAMES)


def test_the_ridge_weights_match_pencil_and_paper():
    plain, *_, last = stops("Ridge by hand")
    x, y = np.array(plain.scene.settings.ghost).T
    assert plain.result["coefficients"] == pytest.approx([13 / 3 - 6, 3])
    assert y == pytest.approx(13 / 3 + 3 * (x - 2))
    assert last.result["loss"] == pytest.approx(43 / 6 + 4.5)
    assert slopes("Ridge by hand") == pytest.approx([6 / 4, 6 / 3, 6 / 12])
    assert results("How far ridge shrinks")[1]["coefficients"][1] == pytest.approx(6 / 1002)
    assert slopes("Check: a ridge weight") == pytest.approx([-6 / 6, 8 / 5, 3 / 6])


def test_the_lasso_weights_match_pencil_and_paper():
    assert slopes("The lasso by hand") == pytest.approx([2, 1.5, 0.5])
    assert slopes("Check: a lasso weight") == pytest.approx([-2.5, 0, 3])
    stop = stops("Exactly zero")[0]
    zero = [tried(stop, penalty=penalty)["coefficients"][1] == 0 for penalty in (11.9, 12, 100)]
    assert zero == [False, True, True]


def test_the_lasso_keeps_the_three_shrunk_but_not_on_every_sample():
    found = results("The paths of the weights")[1]
    assert kept(found) == USEFUL
    assert all(0 < found["weights"][name] / WEIGHTS[NAMES.index(name)] < 1 for name in USEFUL)
    first, other = results("Another sample")
    assert kept(first) == USEFUL < kept(other)
    assert kept(results("The disc and the diamond")[0]) & {"x6", "x7"} == {"x6"}


def test_the_two_rules_keep_six_and_three_features():
    stop = stops("Choosing by the test error")[0]
    assert stop.outcome.picture.path.best == pytest.approx(stop.scene.settings.penalty, rel=0.01)
    got = results("The lowest mean")[1]
    assert (got["best"], got["one_se_best"]) == (25, 40)
    assert [len(kept(tried(stop, penalty=penalty))) for penalty in (25, 40)] == [6, 3]
    best = got["values"].index(25)
    assert max(got["cv_error"][best - 1 : best + 2]) < (
        got["cv_error"][best] + got["standard_error"][best]
    )
    assert results("Refit, then test once")[1]["test_error"] < 0.7 * 7.14


def test_the_rule_can_be_applied_to_the_rounded_table():
    for got in tries(stops("Check: apply the rule")):
        folds = np.array(got["fold_errors"])
        means, errors = folds.mean(axis=1), folds.std(axis=1, ddof=1) / 5**0.5
        line = means.min() + errors[means.argmin()]
        assert got["best"] < got["one_se_best"] == np.array(got["values"])[means <= line].max()
        assert np.abs(means - line).min() > 0.06


def test_training_on_overfits_and_the_step_shown_is_the_best():
    stop = stops("Stop at the best step")[1]
    train, validation = stop.result["train_error"], stop.result["validation_error"]
    assert (np.diff(train) < 0).all()
    assert validation[100] < validation[0] / 3 and validation[-1] > 1.5 * validation[100]
    shown = stop.scene.view.frame, stops("Stopping acts like a penalty")[1].scene.view.frame
    assert set(shown) == {np.argmin(validation)}


def test_too_few_steps_and_too_many_miss_the_goal():
    errors = np.array(results("Check: stop in time")[0]["validation_error"])
    assert errors[100:201].max() < 0.26 < min(errors[:15].min(), errors[600:].min())
