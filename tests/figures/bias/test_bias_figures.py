import numpy as np
import pytest

from bvstudio import compute
from bvstudio.text import num, set_language
from tests.look import click, drag, faults, marks, texts

GRID = np.linspace(-1, 1, 201)


def test_clicking_a_dart_shows_its_sample_and_its_fit(show, qtbot):
    canvas = show("bias.target", degree=3, universes=3000)
    darts = canvas.outcome.result.darts
    # A late universe, which is only in the shade, and lies clear of the single darts.
    clear = np.hypot(*(darts[2500:, None] - darts[:60]).T).min(axis=0)
    index = 2500 + int((clear * (np.hypot(*darts[2500:].T) < 0.9)).argmax())
    click(qtbot, canvas, "target", *darts[index])
    assert canvas.current.view.selected == index + 1
    shown = marks(canvas, "universes")
    expected = np.polyval(np.polyfit(shown["sample"].x, shown["sample"].y, 3), GRID)
    assert shown["one fit"].y == pytest.approx(expected)
    click(qtbot, canvas, "target", -1.2, 0.6)
    assert "sample" not in marks(canvas, "universes")


def test_dragging_the_probe_moves_the_terms(show, qtbot):
    canvas = show("bias.target", page="probe", truth="x^2", model="constant", constant=1)
    drag(qtbot, canvas, "universes", (0.5, 0.5), (-0.3, 0.5))
    assert marks(canvas, "universes")["probe"].x == pytest.approx([-0.3, -0.3])
    assert marks(canvas, "predictions")["bias"].y == pytest.approx([0.09, 1])
    assert "the bias is 0.910" in canvas.figure.caption


def test_the_bars_stack_the_terms_beside_the_measured_error(show):
    bars, found = marks(show("bias.target"), "terms"), compute("bias.target")["result"]
    widths = [np.ptp(bars[key].x) for key in ("bias", "variance", "noise", "measured")]
    keys = "bias_squared", "variance", "noise_variance", "measured_error"
    assert widths == pytest.approx([found[key] for key in keys])
    assert bars["noise"].x.max() == pytest.approx(found["total"])


def test_axes_and_rings_hold_still_under_the_sliders(show):
    def ranges(**values):
        plots = show("bias.target", universes=100, **values).figure.plots()
        return [(plot.x.low, plot.x.high, plot.y.low, plot.y.high) for plot in plots.values()]

    assert ranges() == ranges(degree=8, noise=0.6, points=12) != ranges(rescale=True)


def test_wild_fits_bring_the_median_and_band(show):
    canvas = show("bias.target", degree=5, design="random")
    shown, curves = marks(canvas, "universes"), canvas.outcome.picture.trial.bundle.curves(2)
    assert shown["median"].y == pytest.approx(np.median(curves, axis=0), abs=0.03)
    assert shown["band"].y[20:80] == pytest.approx(
        np.quantile(curves, 0.05, axis=0)[20:80], abs=0.03
    )
    assert "median" not in marks(show("bias.target", degree=5), "universes")


def test_a_hidden_truth_leaves_no_trace(show):
    canvas = show("bias.target", show_truth=False)
    assert "truth" not in marks(canvas, "universes") | marks(canvas, "target")
    assert marks(canvas, "target")["centre"].x == pytest.approx([0])
    assert np.ptp(marks(canvas, "terms")["bias"].x) == 0


@pytest.mark.parametrize(
    ("demo", "values", "secrets"),
    [
        ("target", {"show_truth": False}, ("bias_squared", "total", "measured_error")),
        ("target", {"show_mean": False}, ("bias_squared", "total", "measured_error")),
        ("tradeoff", {"show_terms": False}, ("bias_squared", "variance")),
        ("tradeoff", {"show_terms": False, "frame": 2}, ("bias_squared", "variance")),
        ("tradeoff", {"show_truth": False, "page": "bundles"}, ("bias_squared", "total")),
        ("quadrants", {"show_verdict": False}, ("bias_squared", "variance")),
        ("estimators", {"show_theory": False}, ("expected_variance_of_means",)),
    ],
    ids=str,
)
def test_a_hidden_layers_numbers_are_in_no_text_and_no_table(show, demo, values, secrets):
    canvas = show(f"bias.{demo}", **values)
    found, words = canvas.outcome.result.numbers(), canvas.outcome.describe(canvas.current.view)
    said = " ".join(texts(canvas)) + str(words.tables) + str(words.facts)
    for key in secrets:
        assert not [number for number in map(num, np.ravel(found[key])) if number in said], key


def test_the_target_and_the_bars_can_wait(show):
    canvas = show("bias.target", show_darts=False, show_bars=False)
    assert list(canvas.figure.plots()) == ["universes"]
    assert set(show("bias.target", show_darts=False).figure.plots()) == {"universes", "terms"}


def test_an_early_universe_shows_its_rolls_and_their_mean(show):
    canvas = show("bias.estimators", frame=2)
    shown = marks(canvas, "first")
    assert shown["values"].x[-1] == shown["sample"].x.mean()
    assert " + ".join(str(int(roll)) for roll in shown["sample"].x) in texts(canvas)


def test_only_a_side_that_is_clearly_worse_is_named(show):
    assert {"underfitting", "overfitting"} <= set(texts(show("bias.tradeoff")))
    assert "overfitting" not in texts(show("bias.tradeoff", points=500, universes=50))


def test_clicking_the_error_curve_chooses_a_model(show, qtbot):
    canvas = show("bias.tradeoff", show_closest=True)
    click(qtbot, canvas, "errors", 1.1, 0.6)
    assert {"Degree 1", "Underfitting."} <= set(texts(canvas))
    shown = marks(canvas, "fits")
    line = np.polyval(np.polyfit(GRID, shown["truth"].y, 1), GRID)
    assert shown["closest"].y == pytest.approx(line)


def test_without_the_other_universes_one_sample_has_its_own_fit(show):
    shown = marks(show("bias.tradeoff", show_bundle=False, marked=[2]), "fits")
    expected = np.polyval(np.polyfit(shown["sample"].x, shown["sample"].y, 2), GRID)
    assert shown["one fit"].y == pytest.approx(expected)
    assert not {"fits", "mean"} & set(shown)


def test_errors_that_would_all_leave_the_frame_get_a_log_axis(show):
    for values, log in (({}, False), ({"sweep": "points", "degree": 9, "max_points": 11}, True)):
        canvas = show("bias.tradeoff", universes=200, **values)
        assert canvas.figure.plots()["errors"].y.log == log


def test_the_proofs_arrows_lead_from_the_truth_by_the_mean_to_a_real_fit(show):
    canvas = show("bias.target", page="proof", truth="x^2")
    shown, fits = marks(canvas, "predictions"), canvas.outcome.picture.trial.bundle.at(150)
    assert shown["bias"].y == pytest.approx([0.25, fits.mean()])
    assert shown["v"].y[0] == pytest.approx(fits.mean())
    assert shown["v"].y[1] in fits


def test_a_dies_bars_are_shares_of_its_rolls_and_the_expectation_can_wait(show):
    canvas = show("bias.estimators", page="average", frame=3, show_theory=False)
    counts = np.unique(canvas.outcome.result.draws[:3], return_counts=True)[1]
    assert marks(canvas, "draws")["pile"].y[:, 1] == pytest.approx(counts / 3)
    assert "Expectation" not in " ".join(texts(canvas))


def test_three_models_share_their_axes(show):
    canvas = show("bias.tradeoff", page="bundles")
    assert {"Degree 1", "Degree 3", "Degree 5"} <= set(texts(canvas))
    assert len({(p.x, p.y) for name, p in canvas.figure.plots().items() if name != "key"}) == 1


def test_clicking_one_of_the_four_targets_opens_the_same_darts(show, qtbot):
    canvas = show("bias.quadrants")
    darts = canvas.outcome.result.darts[2]
    click(qtbot, canvas, "target 3", -0.5, 0)
    assert canvas.current.demo_id == "bias.target"
    assert canvas.outcome.result.darts == pytest.approx(darts)


def test_the_divisor_moves_the_pile_on_to_the_truth(show):
    for corrected, expected in ((False, 0.5), (True, 1.0)):
        canvas = show(
            "bias.estimators", page="spread", distribution="normal", points=2, corrected=corrected
        )
        assert marks(canvas, "first")["mean"].x[0] == pytest.approx(expected, rel=0.08)


@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize(
    ("demo", "data", "values"),
    [
        ("target", None, {"degree": 5, "design": "random"}),
        ("target", None, {"frame": 1}),
        ("target", "auto", {"selected": 2}),
        ("target", "evolution", {"page": "probe"}),
        ("target", "evolution", {"page": "proof"}),
        ("tradeoff", None, {"sweep": "penalty", "show_train": True, "show_closest": True}),
        ("target", None, {"page": "proof", "degree": 6}),
        ("tradeoff", "auto", {"page": "bundles", "show_bundle": False}),
        ("tradeoff", None, {"model": "neighbours", "marked": [1], "log_errors": True}),
        ("tradeoff", "auto", {"page": "bundles", "model": "tree"}),
        ("quadrants", None, {"show_aim": True}),
        ("estimators", None, {"page": "spread", "points": 1, "corrected": True}),
        ("estimators", None, {"page": "average", "distribution": "skewed", "frame": 10}),
    ],
    ids=str,
)
def test_no_text_overlaps_or_is_cut(show, language, demo, data, values):
    set_language(language)
    assert faults(show(f"bias.{demo}", data, universes=300, **values)) == []


def test_with_no_known_truth_there_is_no_bulls_eye(show):
    assert {"ring 0", "ring 2", "truth"} <= set(marks(show("bias.target", universes=50), "target"))
    for canvas in (
        show("bias.target", "auto", degree=1, universes=50),
        show("bias.target", show_truth=False, universes=50),
    ):
        shown = marks(canvas, "target")
        assert not {"ring 0", "ring 2", "truth"} & set(shown)
        distances = np.hypot(shown["rings"].x, shown["rings"].y)
        assert np.nanmin(distances) == pytest.approx(np.nanmax(distances))


def test_darts_are_seen_however_far_they_fly(show):
    random = np.random.RandomState(0)
    skewed = {"x": random.lognormal(0, 1, 200), "y": random.normal(size=200)}
    for canvas in (
        show("bias.target", skewed, degree=9, universes=300),
        show("bias.target", model="constant", constant=50, universes=300),
    ):
        assert len(marks(canvas, "target")["darts"].x) >= 45


def test_the_worst_fit_is_drawn_with_its_sample_and_another_can_be_picked(show, qtbot):
    canvas = show("bias.target", degree=5, design="random", page="errors", universes=300)
    shown, pile = marks(canvas, "universes"), marks(canvas, "errors")
    curve = np.polynomial.Polynomial.fit(shown["sample"].x, shown["sample"].y, 5)(GRID)
    assert pile["worst"].x.max() == pytest.approx(np.mean((curve - shown["truth"].y) ** 2))
    assert pile["pile"].y[:, 1].sum() == 300
    assert pile["mean"].x[0] > 100 * pile["median"].x[0]
    second = np.sort(pile["worst"].x)[-2]
    click(qtbot, canvas, "errors", second, pile["worst"].y[0])
    assert marks(canvas, "errors")["picked"].x[0] == second


def test_the_bars_have_a_length_where_a_line_nearly_fits(show):
    x = np.arange(30.0)
    data = {"x": x, "y": 100 * x + np.random.default_rng(0).normal(size=30)}
    plot = show("bias.target", data, universes=200).figure.plots()["terms"]
    assert plot.marks["measured"].x.max() > plot.x.high / 10
