"""What the captions, questions and notes of the lesson on error claim."""

import numpy as np
from pytest import approx

from tests.lessons.stops import right_choice, step_titled, tried


def stops(title):
    return step_titled("error", title)


def results(title):
    return [stop.result for stop in stops(title)]


def falls(values):
    return bool((np.diff(values) < 0).all())


def rises(values):
    return falls(values[::-1])


def test_the_line_and_the_flexible_model_are_about_equally_wrong():
    line, flexible, _ = stops("Two ways to be wrong")
    assert 1 <= flexible.result["test_error"] / line.result["test_error"] < 1.15
    assert flexible.result["train_error"] < 0.1 * line.result["train_error"]
    errors = [[tried(s, seed=n)["test_error"] for n in range(8)] for s in (line, flexible)]
    assert np.std(errors[1]) > 5 * np.std(errors[0])


def test_the_dies_numbers():
    assert results("Expectation and average")[-1]["mean_of_draws"] == approx(3.5, abs=0.05)
    assert np.var(np.arange(1, 7)) == approx(2 * (2.5**2 + 1.5**2 + 0.5**2) / 6)
    assert "Answer: 2.917" in stops("Centre and spread")[-1].words


def test_the_mean_is_unbiased_and_four_times_the_data_quarter_its_variance():
    few = results("More data, less scatter")[-1]
    assert few == results("The sample mean")[-1]
    for found, rolls in ((few, 4), (few["other"], 16)):
        assert found["mean_of_means"] == approx(3.5, abs=0.03)
        assert found["variance_of_means"] == approx(35 / 12 / rolls, rel=0.05)
    assert results("Check: how many draws?")[-1]["variance_of_means"] == approx(0.2**2, rel=0.05)


def test_s_squared_is_biased_until_divided_by_n_minus_one():
    for title, mean in {
        "Estimating the variance": 3 / 4,
        "The extreme case": 0,
        "How much too low": 1 / 2,
        "Check: the die’s s²": 35 / 12 * 2 / 3,
    }.items():
        assert results(title)[-1]["mean_of_s2"] == approx(mean, rel=0.03)
    found = results("The correction")[-1]
    assert found["mean_of_corrected_s2"] == approx(1, abs=0.02)
    assert found["other"]["mean_of_corrected_s2"] == approx(1, abs=0.02)


def test_a_line_has_bias_a_flexible_model_variance_and_a_cubic_lies_between():
    line = results("A line in parallel universes")[-1]
    flexible = stops("A flexible model in parallel universes")[-1]
    assert line["bias_squared"] > 5 * line["variance"]
    assert flexible.result["variance"] > 10 * line["variance"]
    assert flexible.result["bias_squared"] < 0.001
    spread = flexible.outcome.result.trial.bundle.curves().var(axis=0)
    assert min(spread[0], spread[-1]) > 5 * spread[20:-20].max()
    cubic = results("Every fit is a dart")[-1]
    assert flexible.result["bias_squared"] < cubic["bias_squared"] < line["bias_squared"] / 20
    assert line["variance"] < cubic["variance"] < flexible.result["variance"] / 5


def test_only_the_constant_has_no_variance():
    fitted, constant = results("A model with no variance")
    assert fitted["variance"] > 0 == constant["variance"]
    assert np.ptp(constant["darts"], axis=0).max() == 0
    assert constant["bias_squared"] > fitted["bias_squared"]


def test_the_rows_of_targets_differ_in_bias_and_the_columns_in_variance():
    found = results("The four targets")[-1]
    bias, variance = (np.reshape(found[key], (2, 2)) for key in ("bias_squared", "variance"))
    assert bias[1].min() > 10 * bias[0].max()
    assert variance[:, 1].min() > 5 * variance[:, 0].max()
    assert right_choice(stops("The four targets")) == "Lower left"


def test_on_the_creatures_a_line_has_bias_and_degree_five_variance():
    _, line, flexible = stops("Check: the lecture’s creatures")
    assert line.result["bias_squared"] > 10 * line.result["variance"]
    assert flexible.result["variance"] > 5 * flexible.result["bias_squared"]
    spread = flexible.outcome.result.trial.bundle.curves().var(axis=0)
    assert spread[-40:].sum() > 0.8 * spread.sum()
    cubic = tried(line, degree=3, universes=500)
    assert cubic["total"] < min(line.result["total"], flexible.result["total"])


def test_the_measured_error_needs_the_noise_too():
    for title, noise in (("The error on fresh points", 0.4), ("Check: predict the error", 0.7)):
        found = results(title)[-1]
        expected = found["bias_squared"] + found["variance"] + noise**2
        assert [found["total"], found["measured_error"]] == approx([expected] * 2, rel=0.02)


def test_the_bias_vanishes_where_the_mean_fit_crosses_the_truth():
    low, crossing = stops("The three terms at one x")
    x = np.array(low.result["grid"])
    bias = low.result["mean_fit"] - (np.sin(np.pi * x) + 0.8 * x**2)
    at = [np.interp(stop.scene.now.probe, x, bias) for stop in (low, crossing)]
    assert at[0] < -0.3 and abs(at[1]) < 0.02
    variance = low.outcome.result.trial.bundle.curves().var(axis=0)
    assert np.interp(crossing.scene.now.probe, x, variance) < 0.16 / 7


def test_the_sums_on_the_cards():
    worked, asked = np.array([6, 7, 8, 9, 10]), np.array([8, 8, 11, 14, 14])
    assert (worked.mean(), worked.var(), np.mean((worked - 10) ** 2) + 1) == (8, 2, 7)
    assert float(right_choice(stops("The three terms by hand"))) == approx(
        np.mean((asked - 10) ** 2) + 1
    )
    means = np.mean([(1, 1, 3, 7), (1, 3, 5, 7), (3, 5, 5, 7)], axis=1)
    assert means.tolist() == [3, 4, 5] and means.std(ddof=1) == 1
    assert float(right_choice(stops("A standard error by hand"))) == np.std([2, 4, 6], ddof=1)


def test_the_lines_bias_is_that_of_its_set():
    found = results("Why a simple model is biased")[-1]
    bias, variance = (np.take(found[key], [1, 3, 6]) for key in ("bias_squared", "variance"))
    assert falls(bias) and rises(variance)
    x = np.linspace(-1, 1, 201)
    truth = np.sin(np.pi * x) + 0.8 * x**2
    gap = np.mean((np.polyval(np.polyfit(x, truth, 1), x) - truth) ** 2)
    assert bias[0] == approx(gap, rel=0.01)


def test_degree_three_is_the_bottom_of_the_u():
    found = results("The trade-off")[-1]
    assert found["best"] == 3
    assert falls(found["total"][:4]) and rises(found["total"][3:])
    assert falls(found["bias_squared"][:4]) and rises(found["variance"])


def test_the_training_error_tells_underfitting_from_overfitting():
    found = results("Underfitting and overfitting")[-1]
    train, total, noise = found["train_error"], found["total"], found["noise_variance"]
    assert 2 * noise < train[1] < total[1] < 1.3 * train[1]
    assert train[6] < noise / 3 and total[6] > 10 * train[6]
    other = results("Check: pick the cure")[-1]
    assert other["total"][3] < 1.1 * other["train_error"][3]
    assert other["total"][3] - other["total"][7] > 20 * other["variance"][3]


def test_more_data_cures_variance_but_not_bias():
    flexible = results("More data for a flexible model")[-1]
    assert falls(flexible["variance"]) and rises(flexible["train_error"])
    assert [flexible["total"][-1], flexible["train_error"][-1]] == approx([0.16, 0.16], rel=0.05)
    line = results("More data for a line")[-1]
    assert line["bias_squared"][-1] == approx(line["bias_squared"][0], rel=0.05)
    assert line["train_error"][-1] == approx(line["total"][-1], rel=0.03)
    assert line["total"][-1] == approx(line["bias_squared"][-1] + 0.16, rel=0.01)


def test_a_little_penalty_halves_the_error_and_a_large_one_brings_it_back():
    none, some, much = results("A penalty steadies the hand")
    assert some["total"] < none["total"] / 2
    assert much["total"] == approx(none["total"], rel=0.1)
    assert falls([found["variance"] for found in (none, some, much)])
    assert rises([found["bias_squared"] for found in (none, some, much)])


def test_neighbours_and_trees_have_a_u_too():
    near, trees = results("Nearest neighbours")[-1], results("Regression trees")[-1]
    for found in (near, trees):
        assert min(found["total"][0], found["total"][-1]) > 1.3 * min(found["total"])
    assert near["variance"] == approx(0.36 / np.array(near["values"]), rel=0.25)
    assert rises(near["bias_squared"][1:])
    assert [trees["variance"][-1], near["variance"][0]] == approx([0.36, 0.36], rel=0.05)


def test_wild_fits_move_the_mean_far_more_than_the_median():
    calm, wild = stops("Wild fits")
    runs = [wild.result, *(tried(wild, seed=seed) for seed in (2, 3))]
    means, medians = ([run[key] for run in runs] for key in ("total", "median_error"))
    assert min(means) > 1000 * calm.result["total"] and max(means) > 2 * min(means)
    assert max(medians) < min(4 * calm.result["median_error"], 1.2 * min(medians))


def test_the_error_peaks_at_as_many_terms_as_points_and_falls_again():
    assert results("More terms than points")[-1] == results("Check: find the peak")[0]
    errors = []
    for stop in stops("Check: find the peak"):
        error = dict(zip(stop.result["values"], stop.result["median_distance"], strict=True))
        assert max(error, key=error.get) == stop.scene.now.points
        assert error[4] < error[max(error)] < error[stop.scene.now.points] / 1000
        errors.append(error)
    assert errors[1][24] > errors[0][22] > errors[0][30]
    assert right_choice(stops("Check: find the peak")) == "24"


def test_the_bootstrap_finds_the_standard_error_and_leaves_values_out():
    found = results("Resampling")[-1]["bootstrap"]
    assert found["standard_error"] == approx((35 / 12 / 20) ** 0.5, rel=0.1)
    few = results("The values left out")[-1]["bootstrap"]
    assert [few["expected_left_out"], few["left_out"]] == approx([0.75**4] * 2, rel=0.02)


def test_on_real_tables_more_rows_would_gain_little():
    _, line, parabola = results("Real data: cars")
    gain = line["bias_squared_plus_noise"] - parabola["bias_squared_plus_noise"]
    assert gain > 20 * max(line["variance"], parabola["variance"])
    penguins = results("Check: are more penguins worth it?")[-1]
    assert penguins["variance"] < penguins["total"] / 100
