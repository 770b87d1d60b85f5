"""In every demo that fits, the errors, the drawn curve and the printed equation agree."""

from pathlib import Path

import numpy as np
import pytest
from scipy.interpolate import CubicSpline

import bvstudio
from bvstudio.demos.core.description import plain_text
from tests.equations import worked_out
from tests.look import marks

random = np.random.RandomState(0)
SHARES = np.sort(random.uniform(0, 1, 48))
HEIGHTS = 3 + np.sin(4 * SHARES) + random.normal(0, 0.1, 48)
TABLES = {
    "lecture": "lecture",
    "years": Path(__file__).parents[1] / "cases" / "years.csv",
    "timestamps": {"x": 1.7e9 + 3600 * SHARES, "y": HEIGHTS},
    "tiny x, high y": {"x": -1e-7 * (30 + SHARES), "y": 1000 + HEIGHTS},
    "repeated x": {"x": 1990 + np.round(11 * SHARES), "y": 1e6 * (HEIGHTS - 3)},
}
tables = pytest.mark.parametrize("data", TABLES.values(), ids=TABLES)


def on(curve, x):
    """The drawn curve's height at x."""
    places, first = np.unique(curve.x, return_index=True)
    return CubicSpline(places, np.ravel(curve.y)[first])(x)


def mse(curve, points):
    return np.mean((points.y - on(curve, points.x)) ** 2)


def number(cell):
    return float(worked_out(getattr(cell, "text", cell), x=0))


def three_digits(value):
    return pytest.approx(value, rel=6e-3)


def assert_gives(found, heights):
    """To three digits, which must also resolve a curve that lies far above 0."""
    size = np.maximum(np.abs(heights), np.median(np.abs(heights)))
    allowed = 3e-3 * np.minimum(size, np.maximum(np.ptp(heights), size / 100))
    assert (np.abs(found - heights) <= allowed).all()


@tables
@pytest.mark.parametrize(
    "model",
    [{"degree": 1}, {"degree": 2}, {"degree": 7}, {"degree": 9, "penalty": 10, "scale": "none"}],
    ids=str,
)
def test_fit_curve(show, data, model):
    canvas, report = show("fit.curve", data, **model), bvstudio.compute("fit.curve", data, **model)
    drawn, words, result = marks(canvas, "data"), canvas.words, report["result"]
    for part in {"train", "test"} & set(drawn):
        error = mse(drawn["fit"], drawn[part])
        assert result[f"{part}_error"] == three_digits(error)
        assert number(words.facts[f"{part}_error"]) == three_digits(error)
        assert marks(canvas, "errors")[f"{part} chosen"].y == three_digits([error])
    x = drawn["train"].x
    heights = on(drawn["fit"], x)
    shown = plain_text(words.working["fit"]).splitlines()[0]
    equations = [words.facts["equation"], plain_text(words.working["equation"])]
    for equation in equations + [shown] * ("…" not in shown):
        assert_gives(worked_out(equation, x=x), heights)
    if not any(notice["code"] == "imprecise_coefficients" for notice in report["notices"]):
        assert_gives(np.polyval(result["coefficients"][::-1], x), heights)


@tables
def test_the_lines_by_hand(show, data):
    canvas = show("fit.curve", data, page="hand", show_best_line=True)
    facts = canvas.words.facts
    canvas.edited.emit({"hand_w": number(facts["w"]), "hand_b": number(facts["b"])})
    drawn, facts = marks(canvas, "data"), canvas.words.facts
    x, lines = drawn["train"].x, plain_text(canvas.words.working["loss"]).splitlines()
    for key, line, fact in (("hand", lines[0], "hand_loss"), ("best line", lines[2], "best_loss")):
        assert_gives(worked_out(line, x=x), on(drawn[key], x))
        assert number(facts[fact]) == three_digits(len(x) * mse(drawn[key], drawn["train"]))
    assert_gives(on(drawn["hand"], x), on(drawn["best line"], x))


@tables
@pytest.mark.parametrize(
    "model", [{"degree": 2}, {"degree": 5}, {"degree": 4, "penalty": 1}], ids=str
)
def test_fit_features_with_one_curve(show, data, model):
    canvas = show("fit.features", data, **model)
    drawn, words = marks(canvas, "data"), canvas.words
    curve, points = drawn["curve 0"], drawn["train 0"]
    assert number(words.tables["ladder"].rows[-1][2]) == three_digits(mse(curve, points))
    assert_gives(worked_out(plain_text(words.working["model"]), x=points.x), on(curve, points.x))


@pytest.mark.parametrize("features", ["", "z"])
@pytest.mark.parametrize("start", [0, 2000, 1e6])
def test_fit_features_with_groups(show, start, features):
    x, z, group = start + 12 * SHARES, start + np.arange(48) % 7, np.array(["A", "B"] * 24)
    y = HEIGHTS * np.where(group == "A", 1, 2) + (z - z.mean()) ** 2 / 7
    model = {"x": "x", "y": "y", "group": "g", "features": features, "test_share": 0}
    data = {"x": x, "y": y, "z": z, "g": group.tolist()}
    canvas = show("fit.features", data, **model, degree=2, feature_degree=2)
    equation = plain_text(canvas.words.working["model"]).split("Curves use")[0]
    error, curves = number(canvas.words.tables["ladder"].rows[-1][2]), marks(canvas, "data").copy()
    canvas.edited.emit({"page": "predictions"})
    misses = []
    for index, name in enumerate("AB"):
        mine, drawn = group == name, marks(canvas, "predictions")[f"train {index}"]
        assert_gives(worked_out(equation, name, x=x[mine], z=z[mine]), drawn.y)
        misses += list(drawn.x - drawn.y)
        if not features:
            assert_gives(on(curves[f"curve {index}"], x[mine]), drawn.y)
    assert error == three_digits(np.mean(np.square(misses)))


@tables
@pytest.mark.parametrize(
    ("settings", "shown", "row"),
    [
        ({"max_degree": 5}, {"shown_degree": 5}, 5),
        ({"sweep": "penalty", "scale": "none", "max_degree": 15}, {"shown_penalty": 10}, 6),
    ],
    ids=["degrees", "raw penalties"],
)
def test_validation_folds(show, data, settings, shown, row):
    canvas = show("validation.folds", data, **settings, **shown, frame=1)
    result = bvstudio.compute("validation.folds", data, **settings)["result"]
    for fold in range(1, 6):
        canvas.edited.emit({"frame": fold})
        drawn = marks(canvas, "data")
        error = mse(drawn["fit"], drawn["validation"])
        assert result["fold_errors"][row][fold - 1] == three_digits(error)
        assert number(canvas.words.facts["fold_error"]) == three_digits(error)
        # The table may name a unit, and gives very small or large errors fewer digits.
        table = canvas.words.tables["errors"]
        unit = number(table.title.partition("in units of")[2] or "1")
        cell = number(table.rows[row][fold])
        assert cell in [pytest.approx(float(f"{error / unit:.{n}g}"), rel=0.011) for n in (1, 2, 3)]
    canvas.edited.emit({"frame": -1})
    drawn = marks(canvas, "data")
    # Between the places of a wild curve, its height is known only to a share of its swing.
    unseen = (1e-5 * np.abs(drawn["fit"].y).max()) ** 2
    error = pytest.approx(mse(drawn["fit"], drawn["train"]), rel=6e-3, abs=unseen)
    assert number(canvas.words.facts["train_error"]) == error
    if "test" in drawn:
        assert result["test_error"] == three_digits(mse(drawn["fit"], drawn["test"]))


@pytest.mark.parametrize(
    "data", [None, *list(TABLES.values())[2:]], ids=["world", *list(TABLES)[2:]]
)
@pytest.mark.parametrize("model", [{}, {"max_degree": 12, "penalty": 10, "scale": "none"}], ids=str)
def test_validation_leaderboard(show, data, model):
    settings = {"universes": 2, "models": 20, "private_points": 10, **model}
    canvas = show("validation.leaderboard", data, **settings, page="sets")
    result = bvstudio.compute("validation.leaderboard", data, **settings)["result"]
    drawn = marks(canvas, "data")
    for way, fact in (("winner", ""), ("honest", "honest_")):
        for name, points in (("public_error", drawn["test"]), ("private_error", drawn["private"])):
            assert result[way][name] == three_digits(mse(drawn[way], points))
            assert number(canvas.words.facts[fact + name]) == three_digits(result[way][name])


@pytest.mark.parametrize("data", [None, *TABLES.values()], ids=["world", *TABLES])
@pytest.mark.parametrize(
    "model", [{"degree": 3}, {"degree": 9, "penalty": 10, "scale": "none"}], ids=str
)
def test_bias_target(show, data, model):
    settings = {"universes": 8, **model}
    canvas = show("bias.target", data, **settings)
    result, drawn = (
        bvstudio.compute("bias.target", data, **settings)["result"],
        marks(canvas, "universes"),
    )
    fits = np.array([on(drawn[f"fit {index}"], result["grid"]) for index in range(8)])
    assert_gives(fits.mean(axis=0), np.array(result["mean_fit"]))
    assert_gives(on(drawn["mean"], result["grid"]), np.array(result["mean_fit"]))
    assert number(canvas.words.facts["variance"]) == three_digits(result["variance"])
    if data is None:
        assert result["variance"] == pytest.approx(fits.var(axis=0).mean(), rel=0.05)


@tables
@pytest.mark.parametrize("scale", ["none", "standard"])
def test_descent_surface(show, data, scale):
    canvas = show("descent.surface", data, scale=scale, frame=-1, show_residuals=True)
    result = bvstudio.compute("descent.surface", data, scale=scale)["result"]
    drawn, facts = marks(canvas, "data"), canvas.words.facts
    x = drawn["points"].x
    loss = len(x) * mse(drawn["line"], drawn["points"])
    assert result["loss"][-1] == three_digits(loss) and number(facts["loss"]) == three_digits(loss)
    assert_gives(result["b"][-1] + result["w"][-1] * x, on(drawn["line"], x))
    for key, prefix in (("line", ""), ("best", "best_")):
        printed = number(facts[f"{prefix}b"]) + number(facts[f"{prefix}w"]) * x
        heights = on(drawn[key], x)
        assert printed == pytest.approx(heights, abs=0.01 * np.abs(heights).max())
