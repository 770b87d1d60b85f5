import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bvstudio
from bvstudio.api import open_data
from bvstudio.assets import resource
from bvstudio.demos.core.description import plain_text
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene


def report(x, y, **settings):
    return bvstudio.compute("fit.curve", {"x": list(x), "y": list(y)}, **settings)


def result(x, y, **settings):
    return report(x, y, **settings)["result"]


def test_the_lectures_degrees():
    fits = [
        bvstudio.compute("fit.curve", "lecture", degree=degree, metric="lecture")["result"]
        for degree in range(1, 6)
    ]
    assert [round(fit["train_error"], 1) for fit in fits] == [31.9, 15.4, 15.3, 14.9, 12.8]
    assert fits[0]["coefficients"] == pytest.approx([-188.4, 2.67], rel=2e-3)
    assert fits[1]["coefficients"] == pytest.approx([-10.3, 1.03, 2.66e-3], rel=5e-3)
    assert fits[0]["test_error"] is None


def test_years_as_x():
    x = np.arange(2000, 2010)
    assert result(x, (x - 2004) ** 3, degree=3)["train_error"] < 1e-20


def test_whole_numbers_do_not_wrap_round():
    x = [0, 50, 100, 200, 300, 400, 500, 550, 600]
    assert result(x, [(v / 100) ** 7 for v in x], degree=7)["coefficients"][7] == pytest.approx(
        1e-14, abs=1e-22
    )


def test_one_x_fixes_a_constant_but_no_slope():
    constant, line = (report([0, 0, 0], [1, 2, 3], degree=degree) for degree in (0, 1))
    assert (constant["result"]["coefficients"], constant["notices"]) == ([2], [])
    assert "slope is undetermined" in line["notices"][0]["message"]
    assert line["result"]["train_errors"][1:] == [None] * 15


def test_a_row_with_a_gap_is_named():
    made = report([1, 2, 3], [2, None, 6], degree=1)
    assert made["result"]["coefficients"] == pytest.approx([0, 2])
    assert any("Row 2 " in notice["message"] for notice in made["notices"])


@pytest.mark.parametrize(("penalty", "slope"), [(0, 1), (2, 0.5), (1e12, 2e-12)])
def test_the_intercept_is_never_penalised(penalty, slope):
    fit = result([-1, 0, 1], [99, 100, 101], degree=1, penalty=penalty, scale="none")
    assert fit["coefficients"] == pytest.approx([100, slope], rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("metric", "error"), [("mse", 3), ("rmse", 3**0.5), ("mae", 1.5), ("lecture", 12**0.5 / 4)]
)
def test_error_measures(metric, error):
    fit = result(range(4), [0, 0, 0, 4], degree=0, metric=metric)
    assert fit["train_error"] == pytest.approx(error)


def test_a_tie_goes_to_the_simpler_model():
    fit = result(range(8), range(1, 17, 2), test_rows="3,8")
    assert (fit["best"], fit["tie"]) == (1, True)


def test_the_penalty_sweep_holds_the_chosen_penalty_and_ends_flat():
    fit = bvstudio.compute("fit.curve", "lecture", degree=3, sweep="penalty", penalty=7)["result"]
    assert fit["train_errors"][fit["values"].index(7)] == fit["train_error"]
    variance = np.var([640, 633, 619, 393, 428, 27, 193, 66, 226, 1591])
    assert fit["train_errors"][-1] == pytest.approx(variance, rel=0.01)


@given(st.lists(st.tuples(st.integers(-50, 50), st.integers(-50, 50)), min_size=1, max_size=19))
def test_training_error_never_rises_with_the_degree(points):
    errors = [e for e in result(*zip(*points, strict=True))["train_errors"] if e is not None]
    assert (np.diff(errors) <= 1e-9).all()


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_help_pages_example(language):
    fit = bvstudio.compute("fit.curve", "three_points", penalty=2, scale="none")["result"]
    b, w = fit["coefficients"]
    page = resource("help", language, "fit.curve.md").read_text(encoding="utf-8")
    assert f"{{2 + 2}} = {w:g}," in page and f"\\bar x = {b:g}$$" in page
    assert f"L = {fit['squares']:g} + {fit['penalty_term']:g} = {fit['loss']:g}" in page
    assert f"${fit['train_error']:.3f}$" in page


def test_the_copied_equation_keeps_its_digits_and_drops_rounding_noise():
    scene = new_scene(
        "fit.curve",
        open_data({"x": [1, 2, 4], "y": [2.12345678901 * x for x in (1, 2, 4)]}),
        {"degree": 2},
    )
    working = run(scene).describe(scene.view).working["equation"]
    assert plain_text(working) == "ŷ = 0 + 2.12345678901*x + 0*x^2"


def test_a_result_does_not_depend_on_what_was_computed_before():
    def computed(**settings):
        return bvstudio.compute("fit.curve", "lecture", sweep="penalty", degree=4, **settings)

    first = computed(penalty=7)
    for other in ({"penalty": 9}, {"scale": "none"}, {"deleted": [1]}, {"metric": "mae"}):
        assert computed(**{"penalty": 7} | other)["result"] != first["result"]
        assert computed(penalty=7) == first


def test_a_slow_penalty_sweep_can_be_cancelled_within_one_fit():
    shares = []
    points = {"x": 1e99 * np.arange(1.0, 5), "y": [1, 3, 2, 5]}
    changes = {"degree": 6, "sweep": "penalty", "scale": "none"}
    run(new_scene("fit.curve", open_data(points), changes), shares.append)
    assert np.diff(shares).min() > -1e-12 and len(set(shares)) > 6 * 37


def test_the_nudges_working_adds_up_as_printed():
    """On ŷ = 1000 + x/3, x goes from 2.1 to 2.5."""
    points = open_data({"x": [0, 3], "y": [1000, 1001]})
    scene = new_scene("fit.curve", points, {"page": "nudge", "nudge": 0.4 / 3})
    working = plain_text(run(scene).describe(scene.view).working["nudge"])
    assert "= 1000.833 − 1000.7 = 0.133" in working


def test_the_axes_hold_still_while_degree_and_penalty_move():
    changes = [{}, {"degree": 15}, {"penalty": 1e6}]
    pictures = [run(new_scene("fit.curve", changes=change)).picture for change in changes]
    assert len({(p.plotted.x_span, p.plotted.y_span, p.error_span) for p in pictures}) == 1


def test_the_error_axis_holds_still_while_a_point_is_dragged():
    before, after = (
        run(new_scene("fit.curve", changes={"moved": moved})).picture.error_span
        for moved in ([], [[1, 300, 1500]])
    )
    assert after == pytest.approx(before)
