"""How often captions judge where there is nothing to find, and where there plainly is."""

import numpy as np
import pytest

from bvstudio.api import open_data
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene

SEEDS = range(40)


def described(demo, data=None, **values):
    scene = new_scene(demo, open_data(data), values)
    return run(scene).describe(scene.view)


def rate(demo, *words, **values):
    captions = [described(demo, seed=seed, **values).caption for seed in SEEDS]
    return np.mean([any(word in caption for word in words) for caption in captions])


def test_a_few_universes_do_not_blame_a_true_line_for_bias():
    words = "Bias rules", "the mean fit misses"
    assert rate("bias.target", *words, truth="x", degree=1, universes=3, selected=0) <= 0.05
    assert rate("bias.target", *words, degree=1, universes=12) >= 0.9


@pytest.mark.parametrize(("bend", "least", "most"), [(0, 0, 0.05), (3, 0.9, 1)])
def test_a_line_underfits_a_small_table_only_if_the_table_bends(bend, least, most):
    said = []
    for seed in SEEDS:
        random = np.random.RandomState(seed)
        x = random.uniform(-1, 1, 24 + 16 * bool(bend))
        table = {"x": x, "y": x + bend * x**2 + random.normal(0, 0.3, len(x))}
        words = described("bias.tradeoff", table, marked=[1], max_degree=4, universes=100)
        said.append(words.working["diagnosis"].lines[0][0].text in ("Underfitting.", "High bias."))
    assert least <= np.mean(said) <= most


def test_a_few_universes_do_not_go_against_the_usual_rule():
    assert rate("bias.tradeoff", "Against the usual", truth="x", universes=3) <= 0.05
    assert rate("bias.tradeoff", "through variance", universes=100) >= 0.9


def test_four_equal_targets_are_not_told_apart():
    same = {"rich_degree": 1, "many_points": 7, "truth": "x", "universes": 3}
    assert rate("bias.quadrants", "raises bias²", "raise the variance", **same) <= 0.05
    assert rate("bias.quadrants", "do not clearly", universes=50) <= 0.1


def test_peeking_is_blamed_only_where_there_was_a_choice():
    values = {"page": "universes", "show_honest": True}
    assert rate("validation.leaderboard", "honest way", models=1, universes=20, **values) <= 0.05
    assert rate("validation.leaderboard", "honest way", models=30, universes=60, **values) >= 0.9


def test_the_spread_has_a_trend_only_beyond_chance():
    words = "spread falls", "spread rises", "least in between"
    close = {"fold_counts": [9, 10], "leave_one_out": False, "universes": 10}
    assert rate("validation.choose_k", *words, **close) <= 0.05
    assert rate("validation.choose_k", "spread falls", fold_counts=[2], universes=100) >= 0.9


@pytest.mark.parametrize(("flipped", "least", "most"), [(0.5, 0, 0.05), (0.1, 0.9, 1)])
def test_a_tree_is_judged_only_where_depth_matters(flipped, least, most):
    said = []
    for seed in SEEDS:
        random = np.random.RandomState(seed)
        x = random.uniform(-1, 1, 300)
        label = np.where((abs(x) < 0.5) ^ (random.uniform(size=300) < flipped), "in", "out")
        table = {"x": x, "label": label.tolist()}
        caption = described("split.tree", table, page="depth", max_depth=0).caption
        said.append("It underfits" in caption or "It overfits" in caption)
    assert least <= np.mean(said) <= most
