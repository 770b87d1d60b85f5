import numpy as np
import pytest

from bvstudio import compute
from bvstudio.assets import resource
from bvstudio.demos.core.description import plain_text
from bvstudio.demos.descent.slope.settings import LANDSCAPES
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from bvstudio.text import LANGUAGES, exact

DEMO = "descent.slope"
NAMED = {landscape.title: text for text, landscape in LANDSCAPES.items()}


def result(**settings):
    return compute(DEMO, **settings)["result"]


def words(**values):
    scene = new_scene(DEMO, None, values)
    return run(scene).describe(scene.view)


def test_steps_by_hand():
    got = result(function="w²", start=3, rate=0.25, steps=2)
    assert (got["w"], got["loss"]) == ([3, 1.5, 0.75], [9, 2.25, 0.5625])
    assert got["status"] == "unfinished"


@pytest.mark.parametrize(
    ("rate", "status"),
    [(1e-4, "unfinished"), (0.5, "converged"), (1, "unfinished"), (2, "diverged")],
)
def test_the_status_on_a_parabola(rate, status):
    got = result(function="w^2", start=1, rate=rate, steps=100)
    assert got["status"] == status
    assert (len(got["w"]) == 101) == (status != "diverged")


def test_a_million_steps():
    got = result(function="w^2", start=1, rate=1e-6, steps=1_000_000)
    assert len(got["w"]) == 1_000_001
    assert got["w"][-1] == pytest.approx((1 - 2e-6) ** 1_000_000)


def test_starts_end_in_the_valleys_of_their_own_side():
    got = result(function=NAMED["Two valleys"], start=2, starts="-2, 0.3, 0.2", steps=2000)
    left, _, right = np.sort(np.roots([1, 0, -2, 0.5]))
    ends = [run["w"][-1] for run in (got, *got["starts"])]
    assert ends == pytest.approx([right, left, right, left])


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Bowl", "global minimum"),
        ("Two valleys", "local minimum"),
        ("Saddle", "flat ground"),
        ("Corner", "swings"),
    ],
)
def test_each_landscape_makes_its_point(name, said):
    assert said in words(function=NAMED[name], frame=-1).caption


def test_hidden_minima_are_not_named():
    said = words(function=NAMED["Two valleys"], frame=-1, page="compare", show_minima=False)
    assert "minimum" not in str(said)


def test_a_step_into_the_undefined_ends_the_run_and_says_where():
    report = compute(DEMO, function="w + sqrt(w)", start=1, rate=1)
    assert (report["result"]["w"], report["result"]["status"]) == ([1], "diverged")
    stop, gap = (notice["message"] for notice in report["notices"])
    assert "w = −0.5" in stop and "w from −5 to 0" in gap


def test_a_start_with_no_loss_is_refused():
    with pytest.raises(ValueError, match=r"from −\d+ to 0.*at the start, w = −1"):
        result(function="w - ln w", start=-1)


def test_typing_a_function_moves_the_start_only_if_it_must():
    scene = new_scene(DEMO, None, {"start": -2})
    assert scene.edited({"function": "w^4"}).settings.start == -2
    assert scene.edited({"function": "w - ln w"}).settings.start > 0


def test_the_rate_limit_is_two_over_the_bend_of_the_valley_ahead():
    scene = new_scene(DEMO, None, {"function": "w^4 - 2w^2", "start": 0.2})
    assert scene.demo.slider_marks(run(scene).picture)["rate"][0] == pytest.approx(2 / 8)


@pytest.mark.parametrize("name", ["Bowl", "Two valleys"])
def test_the_four_rates_do_what_they_say(name):
    scene = new_scene(DEMO, None, {"function": NAMED[name]})
    picture = run(scene).picture
    small, right, swinging, diverging = (
        run(scene.after(action, picture)).result.runs[0] for action in scene.demo.actions[:4]
    )
    assert small.loss[0] > small.loss[-1] > right.loss[-1] + 0.5
    assert (np.diff(right.loss) <= 1e-12).all()
    assert np.diff(np.sign(np.diff(swinging.weights[-5:, 0]))).all()
    assert (swinging.status != "diverged", diverging.status) == (True, "diverged")


def test_the_working_unfolds_in_phases():
    def text(phase):
        return plain_text(words(in_phases=True, frame=1, phase=phase).working["update"])

    assert "0.1 × (−7) = ?" in text(0)
    assert "−1.5 − (−0.7) = ?" in text(1)
    assert "−1.5 − (−0.7) = −0.8" in text(-1)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_help_pages_numbers(language):
    page = resource("help", language, f"{DEMO}.md").read_text(encoding="utf-8")
    got = result(steps=2)
    for value in (*got["w"], *got["loss"][:2], *got["slope"][:2]):
        assert f" {exact(value)}" in page
