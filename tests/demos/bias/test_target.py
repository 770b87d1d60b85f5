import numpy as np
import pytest

from bvstudio import compute
from bvstudio.api import open_data
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene

FIXED = {"truth": "sin(pi*x)", "noise": 0.3, "points": 10, "design": "fixed"}
GRID = np.linspace(-1, 1, 201)


def result(data=None, **settings):
    return compute("bias.target", data, **settings)["result"]


def codes(data=None, **settings):
    return [notice["code"] for notice in compute("bias.target", data, **settings)["notices"]]


def described(data=None, **values):
    scene = new_scene("bias.target", open_data(data), values)
    return run(scene).describe(scene.view)


@pytest.mark.parametrize(
    ("degree", "bias_squared", "variance"),
    [(1, 0.223472, 0.016437), (3, 0.006598, 0.029945), (5, 0.000031, 0.046863)],
)
def test_fixed_design_gives_the_closed_form(degree, bias_squared, variance):
    found = result(degree=degree, universes=50_000, **FIXED)
    assert found["bias_squared"] == pytest.approx(bias_squared, rel=0.01, abs=1e-5)
    assert found["variance"] == pytest.approx(variance, rel=0.015)
    assert found["noise_variance"] == pytest.approx(0.09)
    exact = result(degree=degree, universes=2, **FIXED | {"noise": 0})
    assert exact["bias_squared"] == pytest.approx(bias_squared, abs=5e-7)
    assert exact["variance"] == 0


@pytest.mark.parametrize(
    "model",
    [
        {"degree": 0},
        {"degree": 4},
        {"degree": 9, "penalty": 0.1},
        {"model": "neighbours"},
        {"model": "tree"},
        {"model": "constant"},
    ],
    ids=str,
)
def test_terms_agree_with_the_measured_error_and_the_darts(model):
    found = result(**model)
    total = found["bias_squared"] + found["variance"] + found["noise_variance"]
    assert found["total"] == pytest.approx(total)
    assert 0 < abs(found["measured_error"] - total) < 4 * found["measured_standard_error"]
    darts = np.array(found["darts"])
    assert darts.shape == (5000, 2)
    assert darts.mean(axis=0) == pytest.approx([found["bias_squared"] ** 0.5, 0], abs=1e-10)
    assert darts.var(axis=0).sum() == pytest.approx(found["variance"], rel=1e-10)


def test_only_a_constant_that_ignores_the_data_has_no_variance():
    ignoring = result(model="constant", constant=-2, truth="1")
    assert (ignoring["mean_bias"], ignoring["bias_squared"], ignoring["variance"]) == (-3, 9, 0)
    assert result(degree=0, **FIXED)["variance"] == pytest.approx(0.09 / 10, rel=0.08)
    facts = described(model="constant", constant=-2, truth="1", page="probe").facts
    assert (facts["probe_bias"], facts["probe_bias_squared"]) == ("−3.00", "9.00")


def test_neighbours_have_variance_sigma_squared_over_k():
    found = result(model="neighbours", neighbours=4, **FIXED)
    assert found["variance"] == pytest.approx(0.09 / 4, rel=0.05)
    assert codes(model="neighbours", neighbours=11, universes=5) == ["neighbours_limited"]


def test_the_cloud_does_not_flip_as_the_penalty_moves():
    a, b = (np.array(result(degree=3, penalty=p, universes=500)["darts"]) for p in (1, 1.5))
    assert min(np.corrcoef(a[:, i], b[:, i])[0, 1] for i in (0, 1)) > 0.9


def test_wild_fits_are_reported_and_kept():
    wild = result(degree=5, design="random")
    assert wild["variance"] > 100 * wild["median_error"]
    assert len(wild["darts"]) == 5000
    assert codes(degree=5, design="random") == ["wild_fits"]
    assert codes(degree=5) == codes(degree=2, design="random", points=40) == []
    assert codes(degree=10, design="fixed", universes=10) == ["undetermined"]


def test_a_position_on_the_timeline_is_a_shorter_run():
    for count in (1, 2, 2600):
        facts = described(frame=count, degree=3).facts
        shorter = result(universes=count, degree=3)
        assert float(facts["variance"]) == pytest.approx(shorter["variance"], rel=6e-3)
        assert float(facts["bias_squared"]) == pytest.approx(shorter["bias_squared"], rel=6e-3)


def test_the_bootstrap_agrees_with_a_plain_loop():
    x = np.arange(30.0)
    y = np.sin(x / 5) + np.random.RandomState(0).standard_normal(30)
    scene = new_scene("bias.target", open_data({"x": x, "y": y}), {"degree": 2, "universes": 60})
    outcome = run(scene)
    predictions = np.full((60, 30), np.nan)
    for universe, row in enumerate(predictions):
        drawn = outcome.picture.sample(universe).x[0].astype(int)
        left = np.setdiff1d(np.arange(30), drawn)
        row[left] = np.polyval(np.polyfit(x[drawn], y[drawn], 2), x[left])
    found = outcome.result.numbers()
    assert found["bias_squared"] is None
    assert found["variance"] == pytest.approx(np.nanvar(predictions, axis=0).mean())
    missed = np.mean((np.nanmean(predictions, axis=0) - y) ** 2)
    assert found["bias_squared_plus_noise"] == pytest.approx(missed)
    assert found["measured_error"] == pytest.approx(np.nanmean((predictions - y) ** 2))
    assert found["darts"].mean(axis=0) == pytest.approx([0, 0])
    assert found["darts"].var(axis=0).sum() == pytest.approx(found["variance"])


@pytest.mark.parametrize("data", ["lecture", "penguins"])
@pytest.mark.parametrize("model", ["polynomial", "neighbours", "tree", "constant"])
def test_any_table_says_that_its_bias_is_unknown(data, model):
    assert "bias_unknown" in codes(data, model=model, universes=50)
    assert "no bull's-eye" in described(data, model=model, universes=50).caption


def test_a_hidden_truth_is_held_back_on_every_page():
    for page in ("target", "probe", "proof"):
        shown = described(page=page).facts
        hidden = str(described(page=page, show_truth=False))
        for key in ("bias_squared", "total", "measured_error", "probe_truth", "probe_bias_squared"):
            assert shown[key] not in hidden


def test_the_proof_unfolds_a_step_at_a_time():
    steps = [described(page="proof", frame=frame, universes=50) for frame in range(1, 8)]
    counts = [len(step.working["proof"].lines) for step in steps]
    assert counts == sorted(set(counts))
    assert "squared loss" in steps[-1].caption


@pytest.mark.parametrize(
    ("data", "settings", "message"),
    [
        (None, {"universes": 100_000, "points": 10_000}, "limit is 100,000,000"),
        (None, {"truth": "exp(500*x)"}, "1e100"),
        ({"x": [1], "y": [2]}, {}, "two rows"),
    ],
)
def test_refusals_name_the_cause(data, settings, message):
    with pytest.raises(ValueError, match=message):
        result(data, **settings)


def test_a_long_run_reports_rising_progress_and_can_be_stopped():
    shares = []

    def tick(share):
        shares.append(share)
        if share > 0.2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        run(new_scene("bias.target", None, {"universes": 100_000}), tick)
    assert shares == sorted(shares)
    assert len(set(shares)) > 10


@pytest.mark.parametrize(("degree", "terms"), [(0, (0.5, 0.25)), (1, (0.207, 1.676))])
def test_two_points_of_a_sine_have_a_finite_variance(degree, terms):
    settings = {"truth": "sin(pi*x)", "noise": 0, "points": 2, "design": "random", "degree": degree}
    found = result(universes=100_000, **settings)
    assert (found["bias_squared"], found["variance"]) == pytest.approx(terms, rel=0.02)
    assert codes(**settings) == []


def test_among_wild_fits_an_ordinary_dart_lies_as_far_out_as_its_error():
    found = compute("bias.target", degree=9, points=12, design="random")["result"]
    squares = np.square(found["darts"]).sum(axis=1)
    assert found["bias_squared"] > 1000 * found["median_distance"]
    assert np.median(squares) == pytest.approx(found["median_distance"], rel=0.5)
    assert squares.mean() == pytest.approx(found["bias_squared"] + found["variance"])
