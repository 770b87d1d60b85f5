import numpy as np
import pytest

from bvstudio import compute
from bvstudio.api import open_data
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene


def result(data=None, **settings):
    return compute("bias.tradeoff", data, **settings)["result"]


def described(**values):
    scene = new_scene("bias.tradeoff", None, values)
    return run(scene).describe(scene.view)


def diagnosis(**values):
    lines = described(**values).working["diagnosis"].lines
    return " ".join(part.text for line in lines for part in line)


@pytest.mark.parametrize("sweep", ["degree", "penalty"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_both_ends_of_the_u_are_twice_its_bottom(sweep, seed):
    total = result(sweep=sweep, seed=seed)["total"]
    assert min(total[0], total[-1]) > 2 * min(total)


def test_a_penalty_trades_variance_for_bias():
    found = result(sweep="penalty")
    assert found["values"][0] == 0
    assert (np.diff(found["variance"]) < 0).all()
    assert found["bias_squared"][-1] > 100 * found["bias_squared"][0]


def test_training_error_follows_theory():
    # A model that holds the truth leaves σ²(N − p)/N, with p parameters.
    found = result(truth="2*x + 1", noise=0.5, points=10, max_degree=5)
    expected = [0.25 * (10 - (degree + 1)) / 10 for degree in range(1, 6)]
    assert found["train_error"][1:] == pytest.approx(expected, rel=0.05)


def test_the_learning_curve_follows_theory():
    found = result(sweep="points", degree=0, truth="1", noise=2)
    assert found["variance"] == pytest.approx([4 / n for n in found["values"]], rel=0.12)
    assert found["values"][-1] == 200


@pytest.mark.parametrize(
    ("model", "setting"),
    [("polynomial", "degree"), ("neighbours", "neighbours"), ("tree", "max_depth")],
)
@pytest.mark.parametrize("data", [None, "evolution", "lecture"])
def test_a_sweep_uses_the_samples_of_the_target(data, model, setting):
    found = result(data, model=model, universes=200)
    single = compute("bias.target", data, model=model, universes=200, **{setting: 3})["result"]
    for key in ("variance", "bias_squared_plus_noise", "total"):
        assert found[key][found["values"].index(3)] == pytest.approx(single[key])
    assert (found["bias_squared"] is None) == (data == "lecture")


def test_the_diagnosis_names_the_fault_and_its_cure():
    assert "Underfitting" in diagnosis(marked=[1])
    assert "richer model" in diagnosis(marked=[1])
    assert "Balanced" in diagnosis()
    assert "more data, or a penalty" in diagnosis(marked=[6])
    assert "Overfitting" in diagnosis(model="neighbours", points=40, marked=[1])
    assert "Underfitting" in diagnosis(sweep="points", degree=1)
    assert "fitting" not in diagnosis(marked=[1], show_best=False)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({}, "least at degree 3"),
        ({"truth": "1"}, "no U here: no model clearly beats the simplest"),
        ({"max_degree": 3}, "no U here: no model clearly beats the richest"),
        (
            {"truth": "x^2", "noise": 0, "design": "fixed"},
            "tie, which goes to the simplest: degree 2",
        ),
        ({"sweep": "points", "degree": 1}, "cures variance, but not bias"),
        ({"sweep": "points", "model": "neighbours"}, "Against the usual rule"),
        (
            # Runge's example: through evenly spaced points, a high degree swings more.
            {
                "truth": "1/(1 + 25*x^2)",
                "design": "fixed",
                "points": 9,
                "max_degree": 8,
                "noise": 0.05,
            },
            "Against the usual rule, bias² is higher",
        ),
        # Wild fits make bias² large by chance alone, which contradicts nothing.
        ({"truth": "x", "design": "random"}, "through variance"),
    ],
)
def test_captions_say_what_was_measured(values, words):
    assert words in described(**values).caption


def test_only_polynomials_sweep_a_penalty():
    with pytest.raises(ValueError, match="no penalty"):
        result(sweep="penalty", model="tree")
    scene = new_scene("bias.tradeoff", None, {"model": "tree"}).edited({"sweep": "penalty"})
    assert scene.settings.model == "polynomial"
    assert scene.edited({"model": "tree"}).settings.sweep == "degree"


def test_links_keep_the_marked_model():
    scene = new_scene("bias.tradeoff", None, {"marked": [5], "universes": 50})
    [link] = (action for action in scene.demo.actions if action.demo == "bias.target")
    target = scene.after(link, run(scene).picture)
    assert (target.demo_id, target.settings.degree) == ("bias.target", 5)


def test_a_flat_line_on_a_steep_trend_is_no_surprise():
    x = np.arange(40.0)
    data = open_data({"x": x, "y": 5 * x + np.random.default_rng(0).normal(size=40)})
    scene = new_scene("bias.tradeoff", data, {"max_degree": 3})
    outcome = run(scene)
    assert outcome.result.variance[0] > 100 * outcome.result.variance[1]
    assert "usual rule" not in outcome.describe(scene.view).caption
