import numpy as np
import pytest

from bvstudio import compute
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_four_look_like_the_textbooks(seed):
    found = compute("bias.quadrants", seed=seed)["result"]
    bias, variance = (np.reshape(found[key], (2, 2)) for key in ("bias_squared", "variance"))
    assert bias[1].min() > 20 * bias[0].max()
    assert variance[:, 1].min() > 5 * variance[:, 0].max()


@pytest.mark.parametrize(
    ("values", "words"), [({"truth": "2*x"}, "more bias"), ({"points": 80}, "more variance")]
)
def test_the_caption_says_when_they_do_not(values, words):
    scene = new_scene("bias.quadrants", None, values)
    assert f"do not clearly have {words}" in run(scene).describe(scene.view).caption
