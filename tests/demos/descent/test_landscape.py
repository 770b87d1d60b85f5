import numpy as np
import pytest

from bvstudio import compute
from bvstudio.demos.core.description import plain_text
from bvstudio.demos.descent.landscape.settings import SURFACES
from bvstudio.engine.descent.basins import cells
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from tests.look import click, faults, marks

DEMO = "descent.landscape"
NAMED = {surface.title: text for text, surface in SURFACES.items()}
# On the floor b = w/2, the two basins' ∂L/∂w is w³ − 2w + 1/2.
LEFT, _, RIGHT = np.sort(np.roots([1, 0, -2, 0.5]))


def outcome_of(**values):
    scene = new_scene(DEMO, None, values)
    outcome = run(scene)
    return outcome, outcome.describe(scene.view)


def test_a_step_by_hand():
    got = compute(DEMO, steps=1)["result"]
    assert (got["w"], got["b"]) == (pytest.approx([0.9, 0.8396]), pytest.approx([-1.9, -1.665]))
    working = plain_text(outcome_of(page="update", frame=1)[1].working["update"])
    assert "= 0.9 − 0.1 × 0.604 = 0.8396" in working


def test_starts_end_in_different_minima():
    got = compute(DEMO, steps=500)["result"]
    ends = [(each["w"][-1], each["b"][-1]) for each in (got, *got["starts"])]
    assert np.array(ends) == pytest.approx(np.outer([RIGHT, LEFT, RIGHT], [1, 0.5]))
    assert got["status"] == "converged"


@pytest.mark.parametrize(
    ("function", "minima", "said"),
    [
        (NAMED["Two basins"], [(LEFT, LEFT / 2), (RIGHT, RIGHT / 2)], "only a local minimum"),
        (NAMED["Saddle point"], [(0, -(2**0.5)), (0, 2**0.5)], "saddle point"),
        (NAMED["Narrow valley"], [(0, 0)], "global minimum"),
        (NAMED["Rosenbrock's valley"], [(1, 1)], "global minimum"),
        ("(w - 0.37b)^2", [], "not settled"),
        ("w^2 + (b + 1)^2 - b^4/100", [(0, -1.0213)], "only a local minimum"),
        ("3", [], "not settled"),
    ],
)
def test_minima_and_endings(function, minima, said):
    outcome, words = outcome_of(function=function)
    found = sorted(outcome.picture.minima.tolist(), key=sum)
    assert np.array(found) == pytest.approx(np.array(minima), abs=1e-4)
    assert said in words.caption


@pytest.mark.parametrize("optimizer", ["plain", "adam"])
def test_a_cell_has_the_colour_of_the_minimum_that_its_own_run_reaches(optimizer):
    settings = {"optimizer": optimizer, "steps": 200, "starts": []}
    picture = outcome_of(**settings)[0].picture
    w, b = cells(picture.window, *picture.basins.shape[::-1])
    for cell in [(5, 20), (70, 50), (10, 80), (40, 90)]:
        end = compute(DEMO, start_w=w[cell], start_b=b[cell], **settings)["result"]["w"][-1]
        assert end == pytest.approx((LEFT, RIGHT)[picture.basins[cell]], abs=0.05)
    assert set(np.unique(picture.basins)) >= {0, 1}


def test_where_there_is_no_loss_there_is_no_start_and_no_colour():
    function = "sin 2w + cos 2b + ln(w + 3)"
    with pytest.raises(ValueError, match="no loss at the start, w = −4"):
        compute(DEMO, function=function, start_w=-4)
    assert (outcome_of(function=function)[0].picture.basins[:, :10] == -1).all()


def test_hidden_answers_are_not_given_away(show):
    canvas = show(DEMO, show_minima=False, show_basins=False)
    assert "minimum" not in str(canvas.words)
    assert not any(key.startswith("basin") for key in marks(canvas, "map"))


def test_clicking_starts_in_the_other_basin(qtbot, show):
    canvas = show(DEMO)
    assert marks(canvas, "map")["path0 now"].x == pytest.approx(RIGHT, abs=0.05)
    click(qtbot, canvas, "map", -2, 1)
    assert marks(canvas, "map")["path0 now"].x == pytest.approx(LEFT, abs=0.05)
    assert "global minimum" in canvas.figure.caption and faults(canvas) == []
