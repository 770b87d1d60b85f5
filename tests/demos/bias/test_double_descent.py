import numpy as np
import pytest

from bvstudio import compute
from bvstudio.engine.models.least_norm import LeastNorm
from tests.common.families import least_norm
from tests.look import faults, marks, texts

SETTINGS = {"model": "least_norm", "points": 15, "noise": 0.3}


@pytest.mark.parametrize("terms", [1, 12, 13, 120, 500])
@pytest.mark.parametrize("ends", [(-0.9, 0.8), (1990, 2020)])
def test_the_weights_are_those_of_least_norm_also_with_repeated_x(terms, ends):
    random = np.random.RandomState(terms)
    x, y = np.linspace(*ends, 13)[[*range(13), 2, 2]], random.normal(size=15)
    at = np.linspace(ends[0] - 1, ends[1] + 1, 40)
    assert LeastNorm(terms).fit(x, y).predict(at) == pytest.approx(least_norm(x, y, at, terms))


def test_the_medians_fall_peak_and_fall_again(show, usual_fonts):
    canvas = show("bias.tradeoff", universes=600, **SETTINGS)
    curve = marks(canvas, "errors")["total"]
    medians = dict(zip(curve.x, curve.y, strict=True))
    assert [medians[4], medians[120]] == pytest.approx([0.025, 0.07], rel=0.1)
    assert medians[15] == max(curve.y) == pytest.approx(9000, rel=0.4)
    assert "These are medians" in " ".join(texts(canvas))
    assert not canvas.outcome.result.notices
    assert faults(canvas) == []


def test_against_n_the_peak_is_at_as_many_points_as_terms():
    settings = SETTINGS | {"sweep": "points", "terms": 12, "max_points": 40, "universes": 50}
    found = compute("bias.tradeoff", **settings)["result"]
    assert found["values"][np.argmax(found["median_distance"])] == 12
