"""What bagging and boosting do to the terms, in the examples that claim it."""

import pytest

from bvstudio.demos.bias.target import ACTIONS
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from tests.look import marks, texts


def terms(label):
    [action] = (action for action in ACTIONS if action.label == label)
    return run(
        new_scene("bias.target", None, action.changes | {"universes": 100})
    ).result.trial.split


def test_bagging_cuts_a_deep_trees_variance_and_leaves_its_bias():
    tree, bagged = terms("A deep tree"), terms("Deep trees, bagged")
    assert bagged.variance < 0.6 * tree.variance
    assert bagged.missed == pytest.approx(tree.missed, abs=0.05 * tree.variance)


def test_boosting_cuts_a_stumps_bias():
    stump, boosted = terms("A stump"), terms("Stumps, boosted")
    assert stump.missed > 2 * stump.variance
    assert boosted.missed < 0.2 * stump.missed


def test_more_trees_in_a_forest_are_not_called_overfitting(show):
    canvas = show("bias.tradeoff", model="forest", points=20, universes=60, marked=[1])
    said = " ".join(texts(canvas))
    assert "averaging more trees lowers the variance" in said
    assert "Cure: more trees." in said
    assert "fitting" not in said
    assert "best" not in marks(canvas, "errors")
