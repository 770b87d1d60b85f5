import numpy as np
import pytest

import bvstudio
from bvstudio.assets import resource
from bvstudio.demos.validation.choose_k.words import trend
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene

# A constant fitted to pure noise, for which everything is known.
NOISE = {
    "truth": "0",
    "noise": 1,
    "degree": 0,
    "points": 10,
    "fold_counts": "2,5",
    "universes": 10_000,
}


def compare(**settings):
    return bvstudio.compute("validation.choose_k", **settings)["result"]


def caption(**settings):
    scene = new_scene("validation.choose_k", None, settings)
    return run(scene).describe(scene.view).caption


def test_a_mean_of_noise_agrees_with_theory():
    result, fitted = compare(**NOISE), np.array([5, 8, 9])
    assert result["folds"] == [2, 5, 10]
    # The mean of n points has variance 1/n, and so error 1 + 1/n.
    errors = np.array(result["cv_spread"]) / 100
    assert (np.abs(result["cv_mean"] - (1 + 1 / fitted)) < 4 * errors).all()
    assert result["true_error"] == pytest.approx(1.1, abs=4 * 0.1 * 2**0.5 / 100)
    assert result["holdout_mean"] == pytest.approx(1.125, abs=4 * result["holdout_spread"] / 100)
    assert result["fit_variance"] == pytest.approx(1 / fitted, rel=4 * 2**0.5 / 100)
    assert result["variance_among_folds"] == pytest.approx(1 / fitted - 0.1, rel=4 * 2**0.5 / 100)
    # Leave-one-out gives χ² with 9 degrees of freedom, times 10/81.
    assert result["cv_spread"][-1] == pytest.approx(18**0.5 * 10 / 81, rel=0.04)


def test_the_default_shows_pessimism_fall_and_a_hold_out_wobble():
    result = compare()
    assert result["pessimism"][0] > 0.25 > 0.05 > abs(result["pessimism"][-1])
    assert result["holdout_spread"] > 1.5 * result["cv_spread"][result["folds"].index(5)]


def test_the_caption_contradicts_the_textbooks_when_the_run_does():
    line = {"truth": "sin(pi*x)", "degree": 1, "points": 20}
    assert compare(**line)["cv_spread"][0] > compare(**line)["cv_spread"][-1]
    assert "spread falls" in caption(**line)
    assert "though textbooks say that it rises" in caption(**line)
    assert "exact" in caption(truth="x", noise=0)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([3, 2, 1], "falls"),
        ([1, 2, 3], "rises"),
        ([2, 1, 3], "turns"),
        ([1, 1.01, 1.02], "unclear"),
    ],
)
def test_trends(values, expected):
    samples = np.array(values)[:, None] * np.random.RandomState(0).uniform(0.5, 1.5, (3, 100))
    assert trend(samples.mean(axis=1), samples) == expected


def test_more_folds_than_points_is_leave_one_out():
    assert compare(points=8, degree=1, fold_counts=[50, 4], leave_one_out=False)["folds"] == [4, 8]


def test_wild_and_undetermined_fits_get_notices():
    notices = bvstudio.compute("validation.choose_k", points=10, degree=6)["notices"]
    assert [notice["code"] for notice in notices] == ["undetermined", "wild_fits"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"fold_counts": "1,2"}, "each 2 or more"), ({"points": 1000}, "universes may be at most 98")],
)
def test_refusals_name_their_cause(settings, message):
    with pytest.raises(ValueError, match=message):
        compare(**settings)


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_help_page_works_its_example(language):
    page = resource("help", language, "validation.choose_k.md").read_text(encoding="utf-8")
    result = compare(**NOISE)
    for value in (*result["cv_mean"], *result["cv_spread"], result["true_error"]):
        assert f"{value:.3f}" in page
