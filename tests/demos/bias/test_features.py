"""Several features, against scikit-learn on the same resamples."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LinearRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from bvstudio import compute
from bvstudio.api import open_data
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from bvstudio.text import speaking
from tests.common.cases import pages
from tests.look import faults, marks

RANDOM = np.random.RandomState(0)
A, B, NOISE = RANDOM.normal(size=(3, 30))
KIND = np.resize(["p", "q"], 30)
Y = np.sort(NOISE)
A, B = A + Y, 50 * (B - Y)
TABLE = {"a": A, "b": B, "kind": KIND.tolist(), "same": A, "flat": np.ones(30), "y": Y}
GIVEN = {"x": "a", "y": "y", "features": ["b", "kind"], "universes": 25}
X = np.column_stack([A, B, KIND == "q"])


def predictions(universes, model):
    """(universes, rows), with NaN where a row was drawn."""
    predicted = []
    for index in range(universes.count):
        rows = universes.one(index).rows[0]
        own = make_pipeline(StandardScaler(), model).fit(X[rows], Y[rows]).predict(X)
        own[rows] = np.nan
        predicted.append(own)
    return np.array(predicted)


@pytest.mark.parametrize(
    ("settings", "model"),
    [
        ({}, LinearRegression()),
        ({"penalty": 6, "penalty_kind": "lasso"}, Lasso(6 / 60, tol=1e-12)),
        ({"model": "neighbours", "neighbours": 3}, KNeighborsRegressor(3)),
    ],
)
def test_each_row_shows_the_predictions_of_the_universes_that_left_it_out(settings, model, show):
    canvas = show("bias.target", TABLE, **GIVEN, **settings)
    result, shown = canvas.outcome.result, marks(canvas, "universes")
    predicted = predictions(result.trial.universes, model)
    mean, spread = np.nanmean(predicted, axis=0), np.nanstd(predicted, axis=0)
    assert shown["mean"].x == pytest.approx(Y)
    assert shown["mean"].y == pytest.approx(mean)
    assert shown["spread"].y[:, 1] == pytest.approx(mean + spread, abs=1e-6)
    assert result.numbers()["variance"] == pytest.approx(np.mean(spread**2))
    assert result.numbers()["bias_squared_plus_noise"] == pytest.approx(np.mean((Y - mean) ** 2))


def test_the_trade_off_passes_through_the_target():
    swept = compute("bias.tradeoff", TABLE, max_degree=2, **GIVEN)["result"]
    one = compute("bias.target", TABLE, **GIVEN)["result"]
    assert swept["total"][1] == pytest.approx(one["total"])
    assert swept["train_error"][1] < swept["train_error"][0]


def test_a_repeated_or_constant_column_changes_no_prediction():
    plain = compute("bias.target", TABLE, **GIVEN)
    more = compute("bias.target", TABLE, **GIVEN | {"features": ["b", "kind", "same", "flat"]})
    assert more["result"]["total"] == pytest.approx(plain["result"]["total"])
    assert "undetermined" in [notice["code"] for notice in more["notices"]]


def test_more_weights_than_rows_is_said():
    found = compute("bias.target", "sparse", points=10, universes=5)
    assert "undetermined" in [notice["code"] for notice in found["notices"]]


def test_a_model_of_one_input_is_refused_but_gives_way_to_new_features():
    with pytest.raises(ValueError, match="one input"):
        compute("bias.target", TABLE, model="spline", **GIVEN)
    scene = new_scene("bias.target", open_data("auto"), {"model": "spline"})
    after = scene.edited({"features": ["year"]}).settings
    assert after.model == "polynomial"
    assert after.universes < scene.settings.universes


def test_a_number_of_universes_that_was_chosen_stays():
    scene = new_scene("bias.target", None, {"universes": 777})
    assert scene.edited({"model": "forest"}).settings.universes == 777


def test_the_lasso_lowers_the_error_where_few_features_matter():
    settings = {"sweep": "penalty", "penalty_kind": "lasso", "degree": 1, "points": 60}
    found = run(
        new_scene("bias.tradeoff", open_data("sparse"), settings | {"universes": 20})
    ).result
    assert found.total[found.best] < 0.8 * found.total[0]


@pytest.mark.parametrize("demo", ["bias.target", "bias.tradeoff"])
@pytest.mark.parametrize(("model", "lang"), [("polynomial", "en"), ("forest", "zh_CN")])
def test_every_page_draws_cleanly(demo, model, lang, show, usual_fonts):
    with speaking(lang):
        canvas = show(demo, TABLE, model=model, **GIVEN)
        for scene in pages(canvas.outcome.scene):
            canvas.show_outcome(canvas.outcome, scene.view)
            assert faults(canvas) == []


def test_the_features_go_along_to_cross_validation():
    scene = new_scene("bias.tradeoff", open_data(TABLE), GIVEN | {"max_degree": 2})
    [link] = (action for action in scene.demo.actions if action.demo == "validation.folds")
    assert scene.after(link, run(scene).picture).settings.features == ("b", "kind")
