"""The evolution world's truth, against the world's own rows."""

import json

import numpy as np
import pytest

from bvstudio import compute
from bvstudio.data.evolution import EVOLUTION, TRUTH
from bvstudio.scenes.file import decode
from bvstudio.scenes.outcome import run
from tests.look import marks


def test_the_truth_by_hand():
    # At CP 100, Finchet (3 in 8, over 310 CP) has 190; Grubbet and Mothlet (2 in 8) have 110.
    chances = np.array([3 / 310, 2 / 180 + 2 / 190])
    share = chances[0] / chances.sum()
    # At CP 450 there is only Vulpet, halfway up, with a luck that is even over 0.75 × 0.6.
    cp = np.array([100.0, 450.0])
    assert TRUTH.mean(cp) == pytest.approx([110 + 80 * share, 450 * 2.4])
    expected = [80**2 * share * (1 - share) + 64, (450 * 0.45) ** 2 / 12 + 64]
    assert TRUTH.variance(cp, 8.0) == pytest.approx(expected)


def test_the_worlds_rows_scatter_about_the_truth_by_its_variance():
    table = EVOLUTION.draw(np.random.RandomState(0), 200_000, 8.0)
    x, y = (table.column(name).values for name in ("cp", "cp_new"))
    for drawn in (y, TRUTH.draw_at(np.random.RandomState(1), x, 8.0)):
        scores = (drawn - TRUTH.mean(x)) / np.sqrt(TRUTH.variance(x, 8.0))
        for part in np.array_split(scores[np.argsort(x)], 20):
            assert (part.mean(), part.std()) == pytest.approx((0, 1), abs=0.04)


def test_the_target_shows_the_bias_of_a_line(show):
    canvas = show("bias.target", "evolution", universes=200)
    trial, shown = canvas.outcome.result.trial, marks(canvas, "universes")
    samples = (trial.universes.one(index) for index in range(200))
    lines = np.array([np.polyval(np.polyfit(s.x[0], s.y[0], 1), shown["truth"].x) for s in samples])
    found = canvas.outcome.result.numbers()
    assert shown["mean"].y == pytest.approx(lines.mean(axis=0))
    assert found["bias_squared"] == pytest.approx(np.mean((lines.mean(0) - shown["truth"].y) ** 2))
    assert found["measured_error"] == pytest.approx(found["total"], rel=0.02)


@pytest.mark.parametrize("settings", [{"x": "hp"}, {"bootstrap": True}, {"deleted": [1]}])
def test_without_its_truth_the_world_is_a_table(settings):
    found = compute("bias.target", "evolution", universes=20, **settings)["result"]
    assert found["bias_squared"] is None


@pytest.mark.parametrize("demo", ["bias.target", "bias.tradeoff"])
def test_format_1_keeps_the_numbers_that_it_was_saved_with(demo):
    step = {"demo": demo, "data": "evolution", "settings": {"universes": 50}}
    work = decode(json.dumps({"format": 1, "steps": [step]}).encode(), "a.bvs")
    total = run(work.scene).result.numbers()["total"]
    # The line's error, as the first release computes it.
    assert np.ravel(total)[:2][-1] == pytest.approx(7645.7116482)
