"""What the descent demos say, and the rates that they pick, on data in awkward units."""

import re
from pathlib import Path

import numpy as np
import pytest

from bvstudio import compute
from bvstudio.api import open_data
from bvstudio.demos.core.description import plain_text
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from tests.demos.descent.test_surface import DEMO, pressed, result, words
from tests.look import faults, texts

YEARS = Path(__file__).parents[2] / "cases" / "years.csv"
_random = np.random.RandomState(0)
_metres = _random.exponential(1100, 400)
FLATS = {"metres": _metres, "price": 46 - 0.007 * _metres + _random.normal(0, 10, 400)}


def flats(**values):
    return new_scene(DEMO, open_data(FLATS), values)


def ending(scene):
    return run(scene).describe(scene.edited({"frame": -1}).view).caption


@pytest.mark.parametrize("data", ["auto", "penguins", "lecture", YEARS, FLATS])
def test_on_a_table_the_default_run_arrives(data):
    scene = new_scene(DEMO, open_data(data))
    got = run(scene).result
    train, numbers = got.problem.sample.train, got.numbers()
    line = numbers["w"][-1], numbers["b"][-1]
    assert line == pytest.approx(np.polyfit(train.x, train.y, 1), rel=1e-4)
    assert numbers["status"] == "converged"


def test_a_given_rate_keeps_raw_weights():
    assert compute(DEMO, "auto", rate=1e-7)["settings"]["scale"] == "none"


def test_other_data_gets_a_scale_and_a_rate_that_go_together():
    scene = new_scene(DEMO, None, {"scale": "standard"})
    assert run(scene.on_data(open_data("auto"))).result.run.status == "converged"


def test_on_raw_weights_no_racer_is_thrown_out_of_the_valley():
    runners = pressed("Race all five", flats(scale="none"))[1].result.runners
    assert all(runner.run.loss[-1] < runner.run.loss[0] for runner in runners)


def test_the_rate_follows_the_scale_both_ways():
    standard = flats(scale="none").edited({"scale": "standard"})
    assert run(standard).result.run.status == "converged"
    assert run(standard.edited({"scale": "none"})).result.run.status == "unfinished"
    assert standard.edited({"scale": "none", "rate": 0.5}).settings.rate == 0.5


def test_the_racers_rates_follow_the_scale():
    scene = pressed("Race all five", flats(scale="none"))[0].edited({"scale": "standard"})
    assert all(r.run.loss[-1] < r.run.loss[0] / 4 for r in run(scene).result.runners)


@pytest.mark.parametrize("way", [{"batch": 1}, {"batch": 16}, {"optimizer": "momentum"}])
def test_a_rate_button_changes_only_the_rate_and_does_what_it_says(way):
    scene, runs = flats(scale="standard", **way), []
    for label in ("Too small", "About right", "Oscillating", "Diverging"):
        after, outcome = pressed(label, scene)
        assert after.with_values({"rate": scene.settings.rate}).settings == scene.settings
        runs.append(outcome.result.run)
    assert runs[0].loss[-1] > 2 * runs[1].loss[-1]
    assert [r.status == "diverged" for r in runs] == [False, False, False, True]


@pytest.mark.parametrize(("rate", "said"), [(2e-10, "too small"), (0.1, "jitters")])
def test_only_a_path_that_is_seen_to_jitter_is_said_to(rate, said):
    assert said in ending(flats(scale="standard", batch=1, rate=rate))


def test_a_zigzag_too_small_to_see_is_not_named():
    # Standardised, the limit is 1/400, and each step at 0.501 of it leaves −0.002 of the way.
    assert "zigzags" not in ending(flats(scale="standard", rate=0.501 / 400, steps=1))
    assert "zigzags" in ending(flats(scale="standard", rate=0.95 / 400))


def test_a_valley_is_narrow_only_where_it_is_drawn_so():
    assert "safe for w is slow for b" in ending(flats(scale="none"))
    assert "narrow" in ending(flats(scale="none", axes="equal"))


@pytest.mark.parametrize("page", ["linked", "update", "shares", "race"])
@pytest.mark.parametrize("scale", ["none", "standard"])
def test_the_map_has_one_scale_or_says_that_it_has_not(show, page, scale):
    canvas = show(DEMO, FLATS, scale=scale, page=page)
    across, up = np.abs(np.diff(canvas.figure.plots()["map"].place([0, 1], [0, 1]), axis=0)[0])
    assert any("Stretched" in text for text in texts(canvas)) == (across != pytest.approx(up))
    assert faults(canvas) == []


def test_a_run_stalled_on_a_valleys_floor_has_not_converged():
    got = result(YEARS, scale="none", steps=100)
    assert got["loss"][-1] > 2 * got["least_loss"]
    assert got["status"] == "unfinished"


def test_the_race_has_one_standard_and_shows_it():
    scene, outcome = pressed("Race all five")
    table = outcome.describe(scene.view).tables["race"]
    train = outcome.result.problem.sample.train
    least = np.polyfit(train.x, train.y, 1, full=True)[1][0]
    near = [runner.run.loss[-1] <= 1.0001 * least for runner in outcome.result.runners]
    assert [row[-1] == "converged" for row in table.rows] == near
    assert near[0] and not all(near)
    assert "9.7×10⁻⁵" in table.title


def test_nobody_leads_a_race_in_which_all_diverge():
    assert "leads" not in words(page="race", rate=5, racers="momentum 9", frame=-1).caption


@pytest.mark.parametrize("frame", [3, -1])
def test_printed_weights_give_the_drawn_line(frame):
    said, got = words(YEARS, scale="standard", frame=frame), result(YEARS, scale="standard")
    for text in (said.caption, plain_text(said.working["update"])):
        text = text.replace("−", "-").replace(",", "")
        w, b = (float(re.search(rf"\b{name} = (-?\d+\.?\d*)", text)[1]) for name in "wb")
        assert b + 2016 * w == pytest.approx(got["b"][frame] + 2016 * got["w"][frame], abs=0.05)


def test_too_much_work_is_refused():
    with pytest.raises(ValueError, match=r"200,000,000\. Use at most 666,666 steps"):
        result(FLATS, steps=1_000_000, batch=300, rate=1)


def test_a_run_on_batches_reports_progress():
    shares = []
    run(flats(steps=2000, batch=300), shares.append)
    assert np.diff([0, *shares]).max() < 0.02 and shares[-1] >= 0.8


@pytest.mark.parametrize(
    ("values", "unsaid"),
    [
        ({"rate": 0.7, "steps": 10}, "swings"),
        ({"function": "1 - cos w + w^2/1e6", "start": 1, "rate": 30, "steps": 1}, "on its way"),
    ],
)
def test_the_curves_captions_rest_on_the_drawn_path(values, unsaid):
    assert unsaid not in ending(new_scene("descent.slope", None, values))
