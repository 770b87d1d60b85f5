import numpy as np
import pytest
from scipy import stats

from bvstudio import compute
from tests.look import marks


def found(**settings):
    return compute("bias.estimators", **settings)["result"]["bootstrap"]


def test_the_standard_error_and_interval_agree_with_scipy():
    ours = found(distribution="skewed", sample_points=30, universes=20_000)
    theirs = stats.bootstrap([ours["sample"]], np.mean, method="percentile", random_state=0)
    assert ours["standard_error"] == pytest.approx(np.std(ours["sample"]) / 30**0.5, rel=0.02)
    assert ours["interval"] == pytest.approx(list(theirs.confidence_interval), rel=0.02)


@pytest.mark.parametrize(("points", "share"), [(2, 0.25), (20, 0.3585), (1000, 0.368)])
def test_the_share_left_out(points, share):
    ours = found(sample_points=points, universes=3000)
    assert ours["expected_left_out"] == pytest.approx(share, abs=5e-4)
    assert ours["left_out"] == pytest.approx(share, abs=0.012)


def test_one_resample_has_no_standard_error():
    assert found(universes=1)["standard_error"] is None


def test_the_picks_that_are_drawn_give_the_mean_that_is_drawn(show):
    canvas = show("bias.estimators", page="bootstrap", frame=3, universes=50)
    sample, picks = canvas.outcome.result.resamples.sample, marks(canvas, "picks")
    picked = picks["picked"].x.astype(int)
    assert len(picked) == 20
    assert set(picks["left out"].x) == set(range(20)) - set(picked)
    assert marks(canvas, "means")["values"].x[2] == pytest.approx(sample[picked].mean())
