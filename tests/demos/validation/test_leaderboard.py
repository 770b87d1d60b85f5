import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import bvstudio
from bvstudio.api import open_data
from bvstudio.assets import resource
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene


def contest(data=None, **settings):
    return bvstudio.compute("validation.leaderboard", data, **settings)["result"]


def outcome(data=None, **settings):
    return run(new_scene("validation.leaderboard", open_data(data), settings))


def scores(x, y, degree, sets):
    model = make_pipeline(
        PolynomialFeatures(degree, include_bias=False), StandardScaler(), Ridge(0.1)
    )
    model.fit(x[:, None], y)
    return [np.mean((model.predict(rows.x[:, None]) - rows.y) ** 2) for rows in sets]


@pytest.mark.parametrize("data", [None, "auto"])
def test_both_ways_agree_with_scikit_learn(data):
    result = outcome(data, models=12, universes=5, universe=3).result
    (x, y), *scored = result.sets
    entries, numbers = result.entries, result.numbers()
    validation, public, private = np.transpose(
        [
            scores(x[rows], y[rows], d, scored)
            for d, rows in zip(entries.degrees, entries.rows, strict=True)
        ]
    )
    assert numbers["public_errors"] == pytest.approx(public)
    assert numbers["private_errors"] == pytest.approx(private)
    winner, honest = numbers["winner"], numbers["honest"]
    assert (winner["model"], honest["model"]) == (public.argmin() + 1, validation.argmin() + 1)
    assert winner["private_error"] == pytest.approx(private[public.argmin()])
    assert winner["private_rank"] == sorted(private).index(private[public.argmin()]) + 1
    refit = scores(np.r_[x, scored[0].x], np.r_[y, scored[0].y], honest["degree"], scored[1:])
    assert [honest["public_error"], honest["private_error"]] == pytest.approx(refit)


def test_a_table_is_dealt_into_sets_that_share_no_row():
    result = outcome({"x": list(range(50)), "y": list(range(50))}).result
    assert sorted(np.concatenate([rows.x for rows in result.sets])) == list(range(50))


def test_test_rows_that_choose_nothing_change_no_choice():
    before, more_private, more_public = (
        contest(),
        contest(private_points=50),
        contest(public_points=50),
    )
    assert before["winner"]["public_errors"] == more_private["winner"]["public_errors"]
    assert before["honest"]["private_errors"] == more_public["honest"]["private_errors"]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_peeking_is_optimistic_and_one_look_is_fair(seed):
    result = contest(seed=seed, universes=300)
    winner, honest = result["winner"], result["honest"]
    assert winner["mean_private_error"] > 1.8 * winner["mean_public_error"]
    assert winner["mean_public_error"] < 0.5**2  # Below the noise, which no model really beats.
    gaps = np.subtract(honest["private_errors"], honest["public_errors"])
    assert abs(gaps.mean()) < 4 * gaps.std() / 300**0.5
    assert (np.diff(result["mean_public_by_peeks"]) <= 0).all()


def test_more_universes_keep_the_first():
    assert contest(universes=2)["public_errors"] == pytest.approx(contest()["public_errors"])


def test_captions_say_what_happened():
    usual, fair = outcome(), outcome(models=1, public_points=2000, private_points=2000)
    assert "drops to place 78 of 100" in usual.describe(usual.scene.view).caption
    assert "stays first" in fair.describe(fair.scene.view).caption
    assert (
        "not enough to tell" in fair.describe(fair.scene.edited({"page": "universes"}).view).caption
    )


@pytest.mark.parametrize(
    ("data", "settings", "message"),
    [
        ("three_points", {}, "at least four rows"),
        ("lecture", {"public_points": 5}, "take 10 rows, and the data has 10"),
        (None, {"models": 1000, "universes": 2000}, "universes may be at most"),
    ],
)
def test_refusals_name_their_cause(data, settings, message):
    with pytest.raises(ValueError, match=message):
        contest(data, **settings)


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_help_page_works_its_example(language):
    page = resource("help", language, "validation.leaderboard.md").read_text(encoding="utf-8")
    result = contest()
    assert f" {result['winner']['private_rank']} " in page
    for way in ("winner", "honest"):
        for key in ("public_error", "private_error", "mean_public_error", "mean_private_error"):
            assert f"{result[way][key]:.3f}" in page
