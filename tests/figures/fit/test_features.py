import numpy as np
import pytest

from bvstudio.figures.kit.shapes import Text
from tests.look import click, faults, marks, texts

TWO_GROUPS = {"x": [1, 2, 3] * 2, "y": [2, 4, 6, 1, 2, 3], "g": list("AAABBB")}
EVERYTHING = {"degree": 2, "features": "hp,height,weight", "feature_degree": 2}


def test_a_grey_cloud_is_coloured_and_then_gets_a_curve_a_group(show):
    grey, coloured, curves = (
        marks(show("fit.features", TWO_GROUPS, group="g", frame=frame), "data")
        for frame in range(3)
    )
    assert grey["train 0"].role == grey["train 1"].role
    assert coloured["train 0"].role != coloured["train 1"].role
    assert coloured["single"].y == pytest.approx(1.5 * coloured["single"].x)
    assert curves["curve 0"].y == pytest.approx(2 * curves["curve 0"].x)
    assert curves["curve 1"].y == pytest.approx(curves["curve 1"].x)


def test_picking_a_group_fades_the_terms_that_are_zero(show, qtbot):
    canvas = show("fit.features", TWO_GROUPS, group="g")
    assert {"δ(A)", "δ(B)"} <= set(texts(canvas))
    click(qtbot, canvas, "data", 3, 3)
    panel = next(panel for (name, _), panel in canvas.figure.panels.items() if name == "model")
    faint = canvas.figure.theme.colour("faint")
    faded = {s.text: s.colour == faint for s in panel.shapes() if isinstance(s, Text)}
    assert (faded["0"], faded["·(0 + 2·x)   A"], faded["1"], faded["B"]) == (
        True,
        True,
        False,
        False,
    )
    click(qtbot, canvas, "data", 1.2, 5)
    assert "δ(A)" in texts(canvas)


def test_residuals_open_on_the_hidden_factor(show):
    canvas = show("fit.features", TWO_GROUPS, page="residuals")
    assert marks(canvas, "residuals")["train 0"].y == pytest.approx([0.5, 1, 1.5, -0.5, -1, -1.5])
    assert "A line for each value of g explains 100%" in canvas.figure.caption
    drawn = marks(canvas, "residuals")
    assert drawn["train 0"].x == pytest.approx([-0.35, 0, 0.35, 0.65, 1, 1.35])
    assert drawn["trend"].y.ravel() == pytest.approx([0.5, 1.5, -0.5, -1.5])
    canvas.acted.emit(next(a for a in canvas.current.demo.actions if a.label == "Next column"))
    assert list(marks(canvas, "residuals")["train 0"].x) == TWO_GROUPS["x"]


def test_the_example_finds_the_species(show):
    canvas = show("fit.features")
    actions = canvas.current.demo.actions
    canvas.acted.emit(next(a for a in actions if a.label == "Find the hidden factor"))
    assert "species" in canvas.figure.caption and "lacks this factor" in canvas.figure.caption


def test_predictions_and_parameters_against_rows(show):
    canvas = show("fit.features", TWO_GROUPS, group="g", page="predictions", degree=0)
    points = marks(canvas, "predictions")["train 0"]
    assert list(points.x) == [2, 4, 6] and points.y == pytest.approx(4)
    assert {"2 : 6", "1 : 3"} <= set(texts(canvas))


def test_clicking_the_path_shrinks_the_weights(show, qtbot):
    canvas = show("fit.features", TWO_GROUPS, group="g", page="penalty", scale="none")
    click(qtbot, canvas, "errors", 1, 1)
    assert canvas.current.settings.penalty == 1
    assert marks(canvas, "weights")["class0"].x[0, 1] == pytest.approx(4 / 3)


@pytest.mark.parametrize(
    "page", ["groups", "residuals", "predictions", "weights", "penalty", "paths", "zeros"]
)
def test_everything_in_fits_and_hidden_test_errors_stay_hidden(show, page):
    canvas = show("fit.features", page=page, penalty=0.1, **EVERYTHING)
    assert faults(canvas) == []
    error = canvas.outcome.describe(canvas.current.edited({"page": "penalty"}).view).facts[
        "test_error"
    ]
    canvas.edited.emit({"show_test": False})
    assert error not in " ".join(texts(canvas)).split()
    assert not any("test" in key for plot in canvas.figure.plots().values() for key in plot.marks)


# The columns are at right angles, with Σx² = Σz² = 4, and y = 3x − z.
SQUARE = {"x": [1, 1, -1, -1], "y": [2, 4, -4, -2], "z": [1, -1, 1, -1]}
ON_SQUARE = {"x": "x", "y": "y", "features": "z"}


def test_clicking_a_path_chooses_the_kind_and_the_penalty(show, qtbot):
    canvas = show("fit.features", SQUARE, page="paths", **ON_SQUARE)
    ridge, lasso = (marks(canvas, kind)["path 2"] for kind in ("ridge", "lasso"))
    assert ridge.y == pytest.approx(-4 / (4 + ridge.x))
    assert lasso.y == pytest.approx(-np.maximum(1 - lasso.x / 8, 0))
    click(qtbot, canvas, "lasso", 12, 1)
    assert marks(canvas, "lasso")["chosen weights"].y == pytest.approx([1.5, 0], abs=0.02)
    assert "the lasso keeps 1 of 2" in canvas.figure.caption
    assert "chosen" not in marks(canvas, "ridge")


def test_one_contour_touches_a_corner_of_the_diamond_and_the_disc_off_its_axes(show):
    """The contours are circles about (3, −1), so the disc is touched on the way there."""
    canvas = show(
        "fit.features", SQUARE, page="zeros", penalty=12, penalty_kind="lasso", **ON_SQUARE
    )
    diamond, disc = marks(canvas, "lasso"), marks(canvas, "ridge")
    assert (diamond["touch"].x, diamond["touch"].y) == (pytest.approx([1.5]), [0])
    assert np.abs(diamond["region"].x) + np.abs(diamond["region"].y) == pytest.approx(1.5)
    assert np.hypot(disc["contour"].x - 3, disc["contour"].y + 1) == pytest.approx(3.25**0.5)
    share = 1 - (3.25 / 10) ** 0.5
    assert [*disc["touch"].x, *disc["touch"].y] == pytest.approx([3 * share, -share], 1e-5)
    assert "the weight of z is exactly 0" in canvas.figure.caption


def test_the_table_of_weights_and_their_intervals(show, qtbot):
    """The residuals are ±1 with one row to spare, so each standard error is √(4 / 4)."""
    table = SQUARE | {"y": [3, 3, -5, -1]}
    canvas = show("fit.features", table, page="weights", **ON_SQUARE)
    assert marks(canvas, "intervals")["fit margins"].x.ravel() == pytest.approx([1, 5, -3, 1])
    click(qtbot, canvas, "intervals", 2, 1)
    assert "cannot tell the weight of z from 0" in canvas.figure.caption
    assert canvas.words.tables["weights"].rows[2] == ["z", "−1", "1.00", "−1.00"]


def test_the_lasso_example_keeps_the_three_features_that_matter(show):
    canvas = show("fit.features")
    actions = {action.label: action for action in canvas.current.demo.actions}
    canvas.acted.emit(actions["The lasso finds the few"])
    assert "keeps 3 of 20" in canvas.figure.caption and faults(canvas) == []
    assert {text for text in texts(canvas) if text[0] == "x"} == {"x1", "x6", "x12"}
    canvas.acted.emit(actions["Why it gives zeros"])
    assert "at a corner" in canvas.figure.caption and faults(canvas) == []
    canvas.acted.emit(actions["Next weight"])
    assert canvas.figure.plots()["lasso"].y.label == "x8"


@pytest.mark.parametrize("page", ["groups", "residuals", "weights", "penalty", "paths", "zeros"])
def test_long_names_show_whole(show, page):
    near, shops = "distance to the nearest railway station", "number of convenience stores nearby"
    a, b, noise = np.random.default_rng(0).normal(size=(3, 40))
    data = {near: a, shops: b, "price": a - b + noise}
    canvas = show("fit.features", data, x=near, y="price", features=shops, page=page)
    assert shops in " ".join(texts(canvas)) and faults(canvas) == []


@pytest.mark.parametrize(("penalty", "seen"), [(0.01, False), (90, True)])
def test_a_contour_is_spoken_of_only_when_it_can_be_seen(show, penalty, seen):
    canvas = show("fit.features", "sparse", page="zeros", penalty_kind="lasso", penalty=penalty)
    assert ("touches" in canvas.figure.caption) == seen
    for plot in canvas.figure.plots().values():
        region = plot.marks["region"]
        assert plot.inside(plot.place(region.x, region.y)).all()
