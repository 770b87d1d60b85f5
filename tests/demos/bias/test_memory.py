"""A run must stay under 1 GB, of which Qt and the libraries take up to a third."""

import tracemalloc

import numpy as np
import pytest

from bvstudio import compute
from bvstudio.api import open_data
from bvstudio.demos.bias.common import experiment
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene


def peak_megabytes(demo, data=None, **settings):
    scene = new_scene(demo, open_data(data), settings)
    tracemalloc.start()
    try:
        run(scene)
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("demo", "settings"),
    [
        # A staircase is kept as a whole curve, so it takes the most room.
        ("target", {"model": "neighbours"}),
        ("tradeoff", {"max_degree": 2}),
        ("quadrants", {"many_points": 10}),
    ],
)
def test_a_hundred_thousand_universes_fit_in_memory(demo, settings):
    assert peak_megabytes(f"bias.{demo}", universes=100_000, **settings) < 400


def test_tiny_resamples_of_a_long_table_fit_in_memory():
    x = np.linspace(0, 1, 100_000)
    settings = {"sweep": "points", "max_points": 2, "degree": 0, "universes": 300}
    assert peak_megabytes("bias.tradeoff", {"x": x, "y": x**2}, **settings) < 200


@pytest.mark.parametrize("model", ["polynomial", "tree"])
def test_scoring_a_table_in_parts_changes_no_number(monkeypatch, model):
    def terms():
        found = compute("bias.target", "auto", model=model, universes=50)["result"]
        return [found[key] for key in ("variance", "bias_squared_plus_noise", "measured_error")]

    whole = terms()
    monkeypatch.setattr(experiment, "MOST_SCORED", 1000)
    assert terms() == pytest.approx(whole)
