"""What the captions and notes of the lesson on error claim."""

import numpy as np
import pytest
from pytest import approx

from bvstudio.scenes.outcome import report
from tests.lessons.stops import step_titled


def stops(title):
    return step_titled("error", title)


def results(title):
    return [stop.result for stop in stops(title)]


def tried(stop, **changes):
    """The result after a change that the notes suggest."""
    return report(stop.scene.edited(changes))["result"]


def falls(values):
    return bool((np.diff(values) < 0).all())


def rises(values):
    return falls(values[::-1])


def test_the_line_and_the_rich_model_are_about_equally_wrong():
    line, rich = stops("Two ways to be wrong")
    assert 1 <= rich.result["test_error"] / line.result["test_error"] < 1.15
    assert rich.result["train_error"] < 0.1 * line.result["train_error"]
    spreads = [np.std([tried(s, seed=n)["test_error"] for n in range(8)]) for s in (line, rich)]
    assert spreads[1] > 5 * spreads[0]


def test_the_dies_numbers():
    assert results("Expectation and average")[-1]["mean_of_draws"] == approx(3.5, abs=0.05)
    assert np.var(np.arange(1, 7)) == approx(2.917, abs=5e-4)
    assert "2.917" in stops("Centre and spread")[0].words
    first = stops("The sample mean")[0].outcome.result.samples
    assert all(abs(samples.means[0] - 3.5) > 0.3 for samples in first)


@pytest.mark.parametrize("distribution", ["die", "skewed"])
def test_the_mean_is_unbiased_and_four_times_the_data_quarter_its_variance(distribution):
    stop = stops("More data, less scatter")[-1]
    few = tried(stop, distribution=distribution)
    assert stop.scene.now.other_points == 4 * stop.scene.now.points
    for found in (few, few["other"]):
        assert found["mean_of_means"] == approx(few["true_mean"], abs=0.03)
    assert few["variance_of_means"] / few["other"]["variance_of_means"] == approx(4, rel=0.1)


def test_s_squared_is_biased_until_divided_by_n_minus_one():
    stop = stops("A biased estimator")[-1]
    found = stop.result
    assert found["true_variance"] == 1
    assert found["mean_of_s2"] == approx(3 / 4, abs=0.02)
    assert found["mean_of_s2"] < found["other"]["mean_of_s2"] < 1
    assert found["mean_of_corrected_s2"] == approx(1, abs=0.02)
    assert found["other"]["mean_of_corrected_s2"] == approx(1, abs=0.02)
    assert tried(stop, points=1)["mean_of_s2"] == 0


def test_a_line_has_bias_a_rich_model_variance_and_a_cubic_little_of_either():
    line = results("A line in parallel universes")[-1]
    rich = stops("A rich model in parallel universes")[-1]
    assert line["bias_squared"] > 5 * line["variance"]
    assert rich.result["variance"] > 10 * line["variance"]
    assert rich.result["bias_squared"] < 0.001
    spread = rich.outcome.result.trial.bundle.curves().var(axis=0)
    assert min(spread[0], spread[-1]) > 5 * spread[20:-20].max()
    cubic = results("Every fit is a dart")[-1]
    assert cubic["bias_squared"] < line["bias_squared"] / 20
    assert cubic["variance"] < rich.result["variance"] / 5


def test_the_rows_of_targets_differ_in_bias_and_the_columns_in_variance():
    found = results("The four targets")[-1]
    bias, variance = (np.reshape(found[key], (2, 2)) for key in ("bias_squared", "variance"))
    assert bias[1].min() > 10 * bias[0].max()
    assert variance[:, 1].min() > 5 * variance[:, 0].max()


def test_the_measured_error_needs_the_noise_too():
    for found in results("The third source: noise"):
        assert found["noise_variance"] == approx(0.4**2)
        assert found["measured_error"] > found["bias_squared"] + found["variance"] + 0.1
        assert found["measured_error"] == approx(found["total"], rel=0.02)


def test_the_bias_changes_sign_along_x_and_the_variance_is_least_in_the_middle():
    low, crossing, high = stops("The three terms at one x")
    x = np.array(low.result["grid"])
    bias = low.result["mean_fit"] - (np.sin(np.pi * x) + 0.8 * x**2)
    at = [np.interp(stop.scene.now.probe, x, bias) for stop in (low, crossing, high)]
    assert at[0] < -0.3 and abs(at[1]) < 0.01 and at[2] > 0.3
    variance = low.outcome.result.trial.bundle.curves().var(axis=0)
    assert abs(x[variance.argmin()]) < 0.2
    assert np.interp(crossing.scene.now.probe, x, variance) < 0.16 / 7


def test_only_the_constant_has_no_variance():
    fitted, constant = results("Why a simple model is steady")
    assert fitted["variance"] > 0 == constant["variance"]
    assert np.ptp(fitted["darts"], axis=0)[1] == 0
    assert np.ptp(constant["darts"], axis=0).max() == 0
    assert constant["bias_squared"] > fitted["bias_squared"]


def test_the_lines_bias_is_that_of_its_set():
    stop = stops("Why a simple model is biased")[-1]
    bias, variance = (np.take(stop.result[key], [1, 3, 6]) for key in ("bias_squared", "variance"))
    assert falls(bias) and rises(variance)
    x = np.linspace(-1, 1, 201)
    truth = np.sin(np.pi * x) + 0.8 * x**2
    gap = np.mean((np.polyval(np.polyfit(x, truth, 1), x) - truth) ** 2)
    assert bias[0] == approx(gap, rel=0.01)
    assert tried(stop, truth="2*x + 1")["bias_squared"][1] < 1e-4


def test_degree_three_is_the_bottom_of_the_u():
    found = results("The trade-off")[-1]
    assert found["best"] == 3
    assert falls(found["total"][:4]) and rises(found["total"][3:])
    assert falls(found["bias_squared"][:4]) and rises(found["variance"])
    assert max(found["bias_squared"][3:]) < 0.01


def test_the_training_error_tells_underfitting_from_overfitting():
    found = results("Underfitting and overfitting")[-1]
    train, total, noise = found["train_error"], found["total"], found["noise_variance"]
    assert 2 * noise < train[1] < total[1] < 1.3 * train[1]
    assert train[6] < noise / 3 and total[6] > 10 * train[6]


def test_more_data_cures_variance_but_not_bias():
    rich = results("More data cures variance")[-1]
    assert falls(rich["variance"]) and rises(rich["train_error"])
    assert np.ptp(np.multiply(rich["variance"], rich["values"])[-4:]) < 0.15
    assert [rich["total"][-1], rich["train_error"][-1]] == approx([0.16, 0.16], rel=0.05)
    stop = stops("More data does not cure bias")[-1]
    line = stop.result
    assert line["bias_squared"][-1] == approx(line["bias_squared"][0], rel=0.05)
    assert line["train_error"][-1] == approx(line["total"][-1], rel=0.03)
    assert line["variance"][-1] < 0.01
    assert tried(stop, degree=3)["total"][-1] < 0.17


def test_a_little_penalty_halves_the_error_and_a_large_one_brings_it_back():
    none, some, much = results("A penalty steadies the hand")
    assert some["total"] < none["total"] / 2
    assert much["total"] == approx(none["total"], rel=0.1)
    assert falls([found["variance"] for found in (none, some, much)])
    assert rises([found["bias_squared"] for found in (none, some, much)])
    swept = results("The same U for the penalty")[-1]
    assert swept["variance"][0] > 0.7 * swept["total"][0]
    assert falls(swept["variance"]) and rises(swept["bias_squared"][4:])
    assert min(swept["total"][0], swept["total"][-1]) > 2 * min(swept["total"])


def test_neighbours_and_trees_have_a_u_too():
    near = results("Not only polynomials: neighbours")[-1]
    trees = results("Not only polynomials: trees")[-1]
    for found in (near, trees):
        assert min(found["total"][0], found["total"][-1]) > 1.4 * min(found["total"])
    assert near["variance"] == approx(0.36 / np.array(near["values"]), rel=0.2)
    assert rises(near["bias_squared"][1:])
    assert rises(trees["variance"]) and falls(trees["bias_squared"][:5])
    assert trees["variance"][-1] == approx(0.36, rel=0.05)


def test_wild_fits_move_the_mean_but_not_the_median():
    calm, wild = stops("A warning: wild fits")
    runs = [wild.result, *(tried(wild, seed=seed) for seed in (2, 3))]
    variances, medians = ([run[key] for run in runs] for key in ("variance", "median_error"))
    assert min(variances) > 1000 * calm.result["variance"]
    assert max(variances) > 10 * min(variances)
    assert max(medians) < min(1.0, 1.2 * min(medians))
    median = np.median(wild.outcome.result.trial.bundle.curves(), axis=0)
    assert median == approx(wild.outcome.picture.limits.truth, abs=0.1)


def test_on_the_cars_a_richer_model_gains_more_than_all_the_variance():
    first, line, parabola = stops("Real data has one universe")
    assert first.outcome.result.trial.scored.mean() / 392 == approx(1 / 3, abs=0.05)
    gain = line.result["bias_squared_plus_noise"] - parabola.result["bias_squared_plus_noise"]
    assert gain > 20 * max(line.result["variance"], parabola.result["variance"])
