"""Captions judge only beyond chance: at most 5% of verdicts false, and at least 90% found."""

from pathlib import Path

import numpy as np
import pytest

import bvstudio
from bvstudio.api import open_data
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from tests.look import faults, marks, texts

STRAIGHT = Path(__file__).parents[2] / "cases" / "straight_line.csv"
TABLES = 60
sizes = pytest.mark.parametrize("rows", [24, 60, 200])


def tables(rows, bend=0.0, factor=0.0):
    """y = 1 + 2x + bend·(x − 5)² + factor·z, with noise of standard deviation 2."""
    for seed in range(TABLES):
        random = np.random.RandomState([rows, seed])
        x, z = random.uniform(0, 10, rows), random.normal(size=rows)
        y = 1 + 2 * x + bend * (x - 5) ** 2 + factor * z + random.normal(0, 2, rows)
        yield {"x": x, "y": y, "z": z, "g": random.choice(list("ABC"), rows).tolist()}


def verdicts(made, **settings):
    reports = (bvstudio.compute("fit.curve", one, x="x", y="y", **settings) for one in made)
    return [report["result"]["verdict"] for report in reports]


def caption(demo, data, **settings):
    scene = new_scene(demo, open_data(data), settings)
    return run(scene).describe(scene.view).caption


def share(words, made, **settings):
    said = (caption("fit.features", one, x="x", y="y", **settings) for one in made)
    return np.mean([any(word in one for word in words) for one in said])


@sizes
@pytest.mark.parametrize(("degree", "bend"), [(1, 0), (2, 0.5)])
def test_the_true_degree_is_seldom_faulted(rows, degree, bend):
    found = verdicts(tables(rows, bend), degree=degree)
    assert found.count("underfits") + found.count("overfits") <= 0.05 * TABLES
    assert found.count("adequate") >= 0.9 * TABLES


@sizes
def test_a_line_through_a_parabola_underfits(rows):
    assert verdicts(tables(rows, 0.5)).count("underfits") >= 0.9 * TABLES


def test_no_penalty_makes_a_line_adequate_for_a_parabola():
    assert verdicts([next(tables(60, 0.5))], sweep="penalty") == ["underfits"]


@sizes
def test_a_slight_penalty_on_the_true_model_is_seldom_faulted(rows):
    assert share(["underfits:", "overfits:"], tables(rows), page="penalty", penalty=0.01) <= 0.05


@sizes
def test_columns_of_noise_are_seldom_called_a_factor(rows):
    assert share(["lacks", "beyond chance"], tables(rows), page="residuals") <= 0.05


@sizes
def test_a_real_factor_is_found(rows):
    assert share(["lacks this factor"], tables(rows, factor=4), page="residuals") >= 0.9


def test_a_column_that_the_penalty_holds_back_is_not_lacking():
    settings = {"x": "x", "y": "y", "page": "residuals", "penalty": 1e6}
    made = next(tables(60))
    assert "the penalty holds it back" in caption("fit.features", made, against="x", **settings)
    assert "cannot tell" in caption("fit.features", made, against="g", **settings)


def test_a_straight_line_is_adequate_though_degree_15_is_lucky(show):
    result = bvstudio.compute("fit.curve", STRAIGHT)["result"]
    assert (result["best"], result["verdict"]) == (15, "adequate")
    canvas = show("fit.curve", STRAIGHT)
    assert "underfits" not in canvas.figure.caption and faults(canvas) == []
    assert marks(canvas, "errors")["underfits"].x.max() == pytest.approx(0.5)
    assert {"← underfits", "lowest"} <= set(texts(canvas))
    canvas.edited.emit({"degree": 15})
    assert "cannot tell" in canvas.figure.caption


def test_rounding_is_no_fault():
    x = np.arange(40) / 7
    found = {verdicts([{"x": x, "y": 0.1 + x / 3}], degree=degree)[0] for degree in range(1, 16)}
    assert found == {"adequate"}


@pytest.mark.parametrize(
    ("demo", "setting", "settings"),
    [
        ("fit.curve", "degree", {}),
        ("fit.curve", "penalty", {"degree": 7, "sweep": "penalty"}),
        ("fit.features", "penalty", {"degree": 2, "features": "hp,height", "page": "penalty"}),
    ],
)
def test_the_shading_follows_the_captions(show, demo, setting, settings):
    canvas = show(demo, **settings)
    drawn = marks(canvas, "errors")
    assert {"underfits", "overfits"} <= {text.strip("← →") for text in texts(canvas)}
    for value in drawn["test"].x[1::2].tolist():
        said = caption(demo, None, **settings, **{setting: value})
        for verdict in ("underfits", "overfits"):
            shaded = any(start <= value <= end for start, end in drawn[verdict].x)
            assert shaded == (f"It {verdict}:" in said)


def test_the_overfit_example_overfits():
    assert bvstudio.compute("fit.curve", degree=7)["result"]["verdict"] == "overfits"
