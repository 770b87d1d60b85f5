import numpy as np
import pytest

from bvstudio import compute
from bvstudio.api import open_data
from bvstudio.assets import resource
from bvstudio.demos.core.description import plain_text
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from bvstudio.text import LANGUAGES, exact, fixed

DEMO = "descent.surface"
LECTURE = {"start_w": -4, "start_b": -120, "steps": 100_000}


def result(data=None, **settings):
    return compute(DEMO, data, **settings)["result"]


def words(data=None, **values):
    scene = new_scene(DEMO, open_data(data), values)
    return run(scene).describe(scene.view)


def pressed(label, scene=None):
    scene = scene or new_scene(DEMO)
    action = next(action for action in scene.demo.actions if action.label == label)
    scene = scene.after(action, run(scene).picture)
    return scene, run(scene)


def test_the_steps_worked_by_hand():
    got = result("three_points", rate=0.01, steps=2)
    assert got["loss"][0] == 83
    assert got["w"] == pytest.approx([0, 0.68, 1.1336])
    assert got["b"] == pytest.approx([0, 0.30, 0.5004])
    assert got["status"] == "unfinished"
    # The Hessian [[28, 12], [12, 6]] has the eigenvalues 17 ± √265.
    assert got["rate_limit"] == pytest.approx(2 / (17 + 265**0.5))


def test_a_mean_loss_is_the_sum_at_a_third_of_the_rate():
    mean, total = result("three_points", rate=0.03, reduction="mean"), result("three_points")
    assert mean["w"] == pytest.approx(total["w"])
    assert mean["loss"][0] == pytest.approx(83 / 3)


@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize("start", [(0, 0), (-7, 30), (2, 1)])
def test_every_start_and_either_scale_ends_at_the_best_line(scale, start):
    got = result("three_points", scale=scale, steps=5000, start_w=start[0], start_b=start[1])
    assert (got["w"][0], got["b"][0]) == start
    assert (got["w"][-1], got["b"][-1]) == pytest.approx((2, 1))
    assert (got["status"], len(got["loss"])) == ("converged", 5001)


def test_a_standardised_step_by_hand():
    # z = −√1.5, 0, √1.5, so the slopes are −8√1.5 and −30, and w = w′ / √(2/3).
    got = result("three_points", scale="standard", rate=0.01, steps=1)
    assert (got["standard_w"][1], got["standard_b"][1]) == pytest.approx((0.08 * 1.5**0.5, 0.3))
    assert (got["w"][1], got["b"][1], got["rate_limit"]) == pytest.approx((0.12, 0.06, 1 / 3))


@pytest.mark.parametrize(
    ("settings", "w", "b"),
    [
        ({"rate": 1e-7}, "2.483", "-123.69"),
        ({"rate": 1e-6}, "2.557", "-149.23"),
        ({"rate": 1, "optimizer": "adagrad"}, "2.66926", "-188.3668"),
    ],
)
def test_the_lectures_runs(settings, w, b):
    got = result("lecture", **LECTURE, **settings)
    for printed, value in ((w, got["w"][-1]), (b, got["b"][-1])):
        assert round(value, len(printed.partition(".")[2])) == float(printed)


@pytest.mark.parametrize(
    ("data", "rate", "limit"), [("three_points", 1, "0.0601"), ("lecture", 1e-5, "1.145×10⁻⁶")]
)
def test_a_diverging_run_keeps_its_finite_frames_and_names_the_limit(data, rate, limit):
    report = compute(DEMO, data, rate=rate, steps=1000)
    loss = report["result"]["loss"]
    assert report["result"]["status"] == "diverged"
    assert loss[-2] <= 1e6 * loss[0] < loss[-1]
    assert limit in report["notices"][0]["message"]


def test_a_start_whose_loss_overflows_diverges_at_once():
    report = compute(DEMO, "three_points", start_w=1e300)
    assert (report["result"]["w"], report["result"]["status"]) == ([1e300], "diverged")
    assert "so far out" in report["notices"][0]["message"]


def test_one_x_leaves_the_slope_undetermined():
    report = compute(DEMO, {"x": [0.1] * 3, "y": [1, 2, 3]}, scale="standard", steps=100)
    assert [notice["code"] for notice in report["notices"]] == ["undetermined"]
    assert report["result"]["best_w"] is None
    assert report["result"]["loss"][-1] == pytest.approx(2)


@pytest.mark.parametrize("data", ["auto", "penguins", "lecture", "evolution"])
@pytest.mark.parametrize("settings", [{}, {"scale": "standard"}, {"optimizer": "adagrad"}])
def test_a_table_gets_a_rate_that_makes_visible_progress(data, settings):
    got = result(data, **settings)
    assert (got["w"][0], got["b"][0]) == (0, 0)
    assert got["loss"][-1] - got["least_loss"] < (got["loss"][0] - got["least_loss"]) / 2


def test_other_columns_get_a_rate_of_their_own():
    scene = new_scene(DEMO, open_data("auto"), {"x": "cylinders", "scale": "none"})
    result = run(scene.edited({"x": "weight"})).result
    assert (result.settings.scale, result.run.status) == ("none", "unfinished")


def test_a_table_that_bears_no_rate_opens_standardised_unless_raw_is_asked_for():
    table = open_data({"x": 1e9 + np.arange(5.0), "y": [1, 3, 5, 7, 9]})
    raw = new_scene(DEMO, table, {"scale": "none"})
    assert "Standardise x" in run(raw).result.notices[0].message
    for scene in (new_scene(DEMO, table), raw.edited({"scale": "standard"})):
        assert scene.settings.scale == "standard"
        assert run(scene).result.numbers()["w"][-1] == pytest.approx(2)


def test_a_racer_runs_as_it_would_alone():
    racers = result(racers="Adam:0.3, momentum", rate=0.02, batch=3)["racers"]
    assert racers[0]["w"] == result(optimizer="adam", rate=0.3, batch=3)["w"]
    assert racers[1]["w"] == result(optimizer="momentum", rate=0.02, batch=3)["w"]


@pytest.mark.parametrize("racers", ["sgd", "adam fast", "adam 0", "adam nan", "adam," * 6])
def test_bad_racers_are_refused(racers):
    with pytest.raises(ValueError, match=r"not one of|A rate must|At most"):
        result(racers=racers)


def test_the_seed_deals_the_batches():
    first, second = (result("lecture", batch=2, seed=seed)["w"] for seed in (1, 2))
    assert first != second
    assert result("lecture", batch=10)["w"] == result("lecture")["w"]


def test_a_long_run_reports_progress_and_can_be_cancelled():
    shares = []

    def tick(share):
        shares.append(share)
        if len(shares) == 3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        run(new_scene(DEMO, None, {"steps": 1_000_000}), tick)
    assert 0 < shares[0] < shares[1] < shares[2] < 0.02


def test_the_working_unfolds_in_phases():
    def text(**view):
        said = words("three_points", page="update", in_phases=True, **view)
        return plain_text(said.working["update"])

    assert "−68" not in text(frame=0)
    assert "−2 × (3 × 1 + 5 × 2 + 7 × 3) = −68" in text(frame=1, phase=0)
    assert "0.68" not in text(frame=1, phase=0)
    assert "= 0 − (−0.68) = ?" in text(frame=1, phase=1)
    assert "= 0.68 − 0.01 × (−45.36) = 1.1336" in text(frame=2)


@pytest.mark.parametrize("optimizer", ["plain", "momentum", "adagrad", "rmsprop", "adam"])
def test_the_written_update_adds_up_to_the_runs_next_weight(optimizer):
    settings = {"optimizer": optimizer, "batch": 4, "rate": 0.03}
    line = plain_text(words(frame=7, **settings).working["update"]).splitlines()[0]
    _, sum_text, new = line.replace("−", "-").translate(str.maketrans("", "", "()")).split(" = ")
    old, _, rate, _, top, *under = sum_text.split()
    move = float(rate) * float(top) / float(under[-1] if under else 1)
    decimals = max(len(text.partition(".")[2]) for text in (old, new))
    assert decimals >= 2 and len(new.lstrip("-0.").replace(".", "")) <= 5
    assert round(float(old) - move, decimals) == float(new)
    assert float(new) == round(result(**settings)["w"][7], decimals)


def test_the_working_has_four_digits_and_its_product_holds():
    # To four digits the sum is 21.56, whose double would be 43.12.
    lines = plain_text(words(page="update", frame=1).working["update"]).splitlines()
    assert lines[1].endswith("= −2 × 21.563 = −43.13")
    assert lines[2].endswith("= −1 − 0.02 × (−18.87) = −0.623")


def test_each_points_share():
    rows = words("three_points", page="shares").tables["shares"].rows
    assert [cell.text for cell in rows[0][3:]] == ["−68", "−30"]
    assert [row[3:] for row in rows[1:]] == [["−6", "−6"], ["−20", "−10"], ["−42", "−14"]]


def test_hidden_answers_are_held_back():
    said = words("lecture", scale="none", frame=-1, show_best=False)
    assert "101,937" not in said.caption + str(said.facts)
    assert "101,937" in words("lecture", scale="none", frame=-1).caption
    assert "0.68" not in str(words("three_points", page="update", show_ahead=False))


def test_the_four_rates_do_what_they_say():
    runs = {
        label: pressed(label)[1].result.run
        for label in ("Too small", "About right", "Oscillating", "Diverging")
    }
    turns = {label: np.diff(np.sign(np.diff(r.weights[:8, 1]))).all() for label, r in runs.items()}
    assert list(turns.values()) == [False, False, True, True]
    assert runs["Too small"].loss[-1] > 10 * runs["About right"].loss[-1]
    assert [r.status == "diverged" for r in runs.values()] == [False, False, False, True]


@pytest.mark.parametrize(
    ("label", "said"),
    [("Stuck", "narrow"), ("Cure: Adagrad", "b = −188"), ("Cure: standardise", "b = −188")],
)
def test_the_lectures_story_is_one_click_away(label, said):
    scene, outcome = pressed(label)
    assert said in outcome.describe(scene.view).caption


@pytest.mark.parametrize("data", [None, "lecture"])
def test_all_five_finish_the_race(data):
    runners = pressed("Race all five", new_scene(DEMO, open_data(data)))[1].result.runners
    assert len({runner.optimizer for runner in runners}) == 5
    assert all(runner.run.loss[-1] < runner.run.loss[0] / 4 for runner in runners)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_help_pages_numbers(language):
    page = resource("help", language, f"{DEMO}.md").read_text(encoding="utf-8")
    got, stuck = result("three_points", steps=2), result("lecture", **LECTURE, rate=1e-6)
    for value in (got["loss"][0], *got["w"][1:], *got["b"][1:]):
        assert f"= {exact(value)}" in page
    for text in (exact(got["rate_limit"], 3), fixed(stuck["b"][-1], 2), fixed(stuck["best_b"], 2)):
        assert text in page


@pytest.mark.parametrize(
    ("schedule", "rates"),
    [
        ("inverse_root", [0.01, 0.01 / 2**0.5, 0.01 / 3**0.5]),
        ("step", [0.01, 0.01, 0.005]),
    ],
)
def test_a_schedule_by_hand(schedule, rates):
    settings = {"rate": 0.01, "steps": 3, "schedule": schedule, "halve_every": 2}
    x, y, w, b = np.array([1, 2, 3]), np.array([3, 5, 7]), 0, 0
    for rate in rates:
        e = y - b - w * x
        w, b = w + 2 * rate * e @ x, b + 2 * rate * e.sum()
    got = result("three_points", **settings)
    assert (got["w"][-1], got["b"][-1]) == pytest.approx((w, b))
    said = words("three_points", page="update", frame=3, **settings).working["update"]
    lines = plain_text(said).splitlines()
    assert lines[0].endswith(f"= {exact(rates[-1], 4)}")
    assert float(lines[3].rpartition("= ")[2]) == pytest.approx(w, abs=5e-4)
    curve = compute("descent.slope", function="w^2", start=1, **settings)["result"]
    assert curve["w"][-1] == pytest.approx(np.prod(1 - 2 * np.array(rates)))


def test_a_racer_with_its_own_batch_size_runs_as_it_would_alone():
    racers = result(racers="plain batch 1, adam 0.3 batch=0, momentum", batch=3, rate=0.02)[
        "racers"
    ]
    assert [racer["batch"] for racer in racers] == [1, 0, 3]
    assert racers[0]["w"] == result(batch=1, rate=0.02)["w"]
    assert racers[1]["w"] == result(optimizer="adam", rate=0.3)["w"]


@pytest.mark.parametrize("racers", ["plain batch", "plain batch -1", "plain batch 2 0.1"])
def test_a_racers_bad_batch_size_is_refused(racers):
    with pytest.raises(ValueError, match="A batch size comes last"):
        result(racers=racers)


def test_smaller_batches_read_fewer_rows_and_jitter_more():
    scene, outcome = pressed("Batch against stochastic")
    rows = outcome.describe(scene.view).tables["race"].rows
    assert [(row[0].text, row[-1]) for row in rows] == [
        ("Full batch", "2,400"),
        ("Mini-batch 8", "480"),
        ("Stochastic", "60"),
    ]
    full, mini, single = (r.run.weights[-20:].std(axis=0).sum() for r in outcome.result.runners)
    assert full < mini < single


def test_a_settled_weight_is_not_written_to_ten_digits():
    line = plain_text(words(steps=60, frame=60).working["update"]).splitlines()[1]
    assert "= 0.9576 − " in line and line.endswith("= 0.9576")
