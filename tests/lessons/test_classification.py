"""The claims that the lesson on classification makes in its captions and notes."""

import math
from functools import partial

import numpy as np
import pytest

from bvstudio.scenes.marking import right_number
from bvstudio.scenes.outcome import report
from tests.lessons.stops import step_titled

step = partial(step_titled, "classification")
near = partial(pytest.approx, abs=5e-4)


def answer(moment):
    return right_number(moment.step, moment.outcome)


def varied(moment, **changes):
    return report(moment.scene.edited(changes))["result"]


def size(result):
    return math.hypot(result["weights"]["age"], result["weights"]["marker"])


def by_distance(moment):
    """Each training row's squared distance from the last row, and its class."""
    x1, x2, y = moment.scene.data.columns
    squares = (x1.values - x1.values[-1]) ** 2 + (x2.values - x2.values[-1]) ** 2
    return sorted(zip(squares[:-1], (y.levels[int(k)] for k in y.values[:-1]), strict=True))


def test_the_misclassification_rate_counts_both_errors():
    asked = step("Counting the errors")[0]
    (_, false), (missed, _) = asked.result["confusion"]
    assert answer(asked) == near((false + missed) / 200)


def test_the_vote_turns_between_three_and_five_neighbours():
    stops = step("Ask the neighbours")
    assert by_distance(stops[0])[:5] == [(1, "A"), (2, "B"), (5, "A"), (8, "B"), (9, "B")]
    assert [moment.result["test_accuracy"] for moment in stops] == [1, 1, 0]
    assert "3/5 = 0.600" in stops[-1].words


def test_one_neighbour_overfits_and_all_of_them_underfit():
    one, every = step("One neighbour")[-1].result, step("Too many neighbours")[-1]
    assert (one["train_accuracy"], one["verdict"]) == (1, "overfits")
    assert one["test_accuracy"] < step("Counting the errors")[0].result["test_accuracy"] - 0.05
    assert every.scene.settings.neighbours == every.result["train_count"]
    assert every.result["verdict"] == "underfits"
    assert 0 in np.sum(every.result["confusion"], axis=0)


def test_cross_validation_picks_a_k_in_a_wide_valley():
    result = step("Choosing k")[-1].result
    errors = np.array(result["cv_error"])
    assert min(errors[0], errors[-1]) > errors.min() + 0.05
    assert (errors < errors.min() + 0.015).sum() >= 4


def test_the_vote_to_check():
    asked = step("Check: a vote by hand")[0]
    assert by_distance(asked) == list(zip((2, 5, 5, 8, 9, 13, 20), "BABAABB", strict=True))
    assert answer(asked) == near(2 / 5)


def test_the_boundary_crosses_the_axis_where_the_caption_says():
    weights = step("Where the boundary lies")[-1].result["weights"]
    assert round(-weights["intercept"] / weights["x2"], 1) == 2.6


def test_descent_ends_at_one_loss_from_either_start():
    zero, wrong = (step(title)[-1].result for title in ("The log loss", "The boundary moves"))
    assert zero["train_error"][0] == near(math.log(2))
    assert wrong["train_error"][0] > 5
    assert wrong["train_error"][-1] == near(zero["train_error"][-1])


def test_xor_needs_degree_two():
    line, bent = (moment.result for moment in step("When no line will do"))
    assert line["train_accuracy"] < 0.7 < 0.9 < bent["test_accuracy"]


def test_the_probability_to_check_follows_from_the_printed_weights():
    asked = step("Check: a probability by hand")[0]
    b, w1, w2 = (round(weight, 3) for weight in asked.result["weights"].values())
    assert answer(asked) == pytest.approx(1 / (1 + math.exp(-b - 6 * w1 - 4 * w2)), abs=0.002)


def test_only_the_log_loss_recovers():
    moment = step("Why not squared loss?")[-1]
    early = moment.outcome.describe(moment.scene.edited({"frame": 20}).view).caption
    late = moment.outcome.describe(moment.scene.view).caption
    for caption in (early, late):
        log, squared = (int(word.rstrip("%,.")) for word in caption.split() if "%" in word)
        assert log < 20 < 80 < squared


def test_separable_weights_grow_until_a_penalty_holds_them():
    free, held = step("Classes that a line can part")[-1], step("A penalty holds the weights")[-1]
    assert size(free.result) > 1.5 * size(varied(free, steps=200))
    assert held.result["status"] == "converged"
    assert size(held.result) < size(free.result) / 2


def test_the_training_check_needs_both_a_degree_and_a_rate():
    asked = step("Check: train it yourself")[0]
    assert varied(asked, degree=2)["train_error"][-1] > 0.4
    assert varied(asked, rate=1.5)["train_error"][-1] > 0.4


def test_calling_everyone_healthy_is_accurate():
    asked = step("Accuracy can mislead")[0]
    assert asked.result["confusion"] == [[55, 0], [5, 0]]
    assert answer(asked) == near(55 / 60)


def test_a_lower_threshold_trades_precision_for_recall():
    scores = []
    for moment in step("Precision and recall"):
        (_, false), (missed, found) = moment.result["confusion"]
        scores.append((found / (found + false), found / (found + missed)))
        assert all(f"{score:.3f}" in moment.words for score in scores[-1])
    (precision, recall), (lower, higher) = scores
    assert lower < precision
    assert higher > recall


def test_useless_features_give_half_the_area():
    useful, useless = step("The ROC curve")
    assert useful.scene.settings.noise == 1.2
    assert useful.result["auc"] > 0.9
    assert useless.result["auc"] == pytest.approx(0.5, abs=0.05)


def test_only_stratified_folds_each_have_an_ill_patient():
    moment = step("Folds for a rare class")[-1]
    result = moment.scene.data.columns[-1]
    ill = result.values == result.levels.index("ill")
    assert sorted(np.array(moment.result["fold_of_row"])[ill]) == [0, 1, 2, 3, 4]
    assert len(set(np.array(varied(moment, scheme="plain")["fold_of_row"])[ill])) < 5


def test_the_precision_to_check():
    asked = step("Check: read a matrix")[0]
    (_, false), (_, found) = asked.result["confusion"]
    assert answer(asked) == near(found / (found + false))
