"""What every family of model promises, in the engine and in each demo that offers it."""

from dataclasses import replace

import numpy as np
import pytest

import bvstudio
from bvstudio.demos import DEMOS
from bvstudio.engine.models.model import Model
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import declarations, new_scene
from bvstudio.text import speaking
from tests.common.cases import pages
from tests.common.families import every_family, reference, settings_of
from tests.look import faults, marks

OFFERING = ["fit.curve", "bias.target", "bias.tradeoff", "validation.folds", "validation.choose_k"]
RANDOM = np.random.RandomState(4)
X = RANDOM.uniform(0, 3, 40)
Y = np.sin(2 * X) + 0.3 * RANDOM.standard_normal(40)
WAVE = {"x": X, "y": Y}


def given(family, demo):
    """The family's settings under this demo's names."""
    settings = {"model": family.model.key, **settings_of(family)}
    if "degree" in settings and "degree" not in declarations(demo):
        settings["max_degree"] = settings.pop("degree")
    return settings


def test_the_demos_with_a_model_are_all_tested_here():
    # fit.boundary takes only classes, and its own tests hold it to the same library.
    offering = [demo for demo in DEMOS if "neighbours" in declarations(demo)]
    assert set(offering) == {*OFFERING, "fit.boundary"}


@every_family
@pytest.mark.parametrize("seed", range(4))
def test_a_fit_agrees_with_the_library_also_beyond_the_points(family, seed):
    random = np.random.RandomState(seed)
    x, y, at = random.lognormal(size=30), random.normal(size=30), np.linspace(-0.5, 6, 50)
    fit = family.model(**settings_of(family)).fit(x, y)
    assert fit.predict(at) == pytest.approx(reference(family, x, y, at), rel=1e-7, abs=1e-9)


@every_family
@pytest.mark.parametrize("digits", [0, 1, 8])
def test_the_short_cuts_equal_the_plain_loop_also_with_equal_x(family, digits):
    random = np.random.RandomState(digits)
    x, y = random.uniform(0, 4, (6, 25)).round(digits), random.normal(size=(6, 25))
    model = family.model(**settings_of(family))
    models = [replace(model, **{model.flexibility: value}) for value in model.usual(25)[:7]]
    loop = list(Model.fit_many.__func__(family.model, models, x, y))
    for quick, plain in zip(family.model.fit_many(models, x, y), loop, strict=True):
        assert quick.determined.tolist() == plain.determined.tolist()
        for at in (x, np.linspace(0, 4, 30), np.array([3.0, 1.0])):
            assert quick.predict(at) == pytest.approx(plain.predict(at), abs=1e-7)
    for fit, plain in zip(family.model.fit_each(models, x[0], y[0]), loop, strict=True):
        assert fit.predict(x[0]) == pytest.approx(plain.predict(x)[0], abs=1e-7)


@every_family
@pytest.mark.parametrize("x", [[2.0], [2.0, 2.0, 2.0], [1.0, 2.0], [1e9, 1e9 + 1, 1e9 + 3]])
def test_a_constant_y_is_predicted_from_very_few_rows(family, x):
    fit = family.model(**settings_of(family)).fit(np.array(x), np.full(len(x), 7.0))
    # The least norm counts the intercept too, so between too few points it sags towards 0.
    assert fit.predict(np.array(x) + 0.5 * (not family.model.peaks)) == pytest.approx(7)


@every_family
def test_fit_sweeps_the_flexibility(family):
    result = bvstudio.compute("fit.curve", WAVE, test_rows="31-40", **given(family, "fit.curve"))
    result, name = result["result"], family.model.flexibility
    for value, error in list(zip(result["values"], result["test_errors"], strict=True))[:6]:
        predicted = reference(family, X[:30], Y[:30], X[30:], **{name: int(value)})
        assert error == pytest.approx(np.mean((Y[30:] - predicted) ** 2))
    chosen = result["values"].index(settings_of(family)[name])
    assert result["test_error"] == result["test_errors"][chosen]


@every_family
def test_no_model_is_said_to_underfit_pure_noise(family):
    verdicts = [
        bvstudio.compute(
            "fit.curve",
            truth="0",
            data="formula",
            seed=seed,
            points=40,
            **given(family, "fit.curve"),
        )["result"]["verdict"]
        for seed in range(40)
    ]
    assert verdicts.count("underfits") <= 2


@every_family
@pytest.mark.parametrize("folds", [4, 40])
def test_cross_validation_scores_each_fold_as_the_library_does(family, folds):
    # A model that resamples its rows must get them in the library's order.
    settings = given(family, "validation.folds") | {"shuffle": not hasattr(family.model, "seed")}
    result = bvstudio.compute("validation.folds", WAVE, test_share=0, folds=folds, **settings)
    result, name = result["result"], family.model.flexibility
    for value, errors in list(zip(result["values"], result["fold_errors"], strict=True))[:5]:
        for fold in range(4):
            held = np.array(result["fold_of_row"]) == fold
            predicted = reference(family, X[~held], Y[~held], X[held], **{name: value})
            assert errors[fold] == pytest.approx(np.mean((Y[held] - predicted) ** 2))
    assert result["best"] == result["values"][np.argmin(result["cv_error"])]


def test_candidates_are_checked_like_the_setting_that_they_stand_for():
    result = bvstudio.compute("validation.folds", model="neighbours", candidates="9,1,3")["result"]
    assert result["values"] == [1, 3, 9]
    for model, candidates in (("neighbours", [0]), ("tree", [99]), ("polynomial", [1])):
        with pytest.raises(ValueError, match=r"must be|max_degree"):
            bvstudio.compute("validation.folds", model=model, candidates=candidates)


@every_family
def test_the_target_decomposes_the_librarys_fits(family):
    scene = new_scene("bias.target", None, given(family, "bias.target") | {"universes": 12})
    result = run(scene).result
    universes = result.trial.universes
    samples = (universes.one(index) for index in range(12))
    curves = np.array([reference(family, s.x[0], s.y[0], universes.grid) for s in samples])
    assert result.numbers()["variance"] == pytest.approx(curves.var(axis=0).mean())
    bias = curves.mean(axis=0) - np.sin(np.pi * universes.grid) - 0.8 * universes.grid**2
    assert result.numbers()["bias_squared"] == pytest.approx(np.mean(bias**2))


@every_family
def test_the_trade_off_passes_through_the_target(family):
    shared, name = given(family, "bias.target") | {"universes": 50}, family.model.flexibility
    one, swept = (bvstudio.compute(demo, **shared)["result"] for demo in OFFERING[1:3])
    assert swept["variance"][swept["values"].index(shared[name])] == pytest.approx(one["variance"])


@every_family
def test_choosing_k_averages_the_librarys_folds(family):
    settings = given(family, "validation.choose_k") | {"universes": 3, "fold_counts": "3"}
    result = run(new_scene("validation.choose_k", None, settings)).result
    (x,), (y,) = result.first
    errors = [
        np.mean((y[held] - reference(family, x[~held], y[~held], x[held])) ** 2)
        for held in np.arange(30) // 10 == np.arange(3)[:, None]
    ]
    assert result.estimates[0, 0] == pytest.approx(np.mean(errors))


@every_family
@pytest.mark.parametrize("demo", OFFERING)
@pytest.mark.parametrize("lang", ["en", "zh_CN"])
def test_every_page_draws_cleanly(family, demo, lang, show, usual_fonts):
    few = {"universes": 100} if "universes" in declarations(demo) else {}
    with speaking(lang):
        canvas = show(demo, model=family.model.key, **few)
        for scene in pages(canvas.outcome.scene):
            canvas.show_outcome(canvas.outcome, scene.view)
            assert faults(canvas) == []


@every_family
def test_the_drawn_fit_is_the_librarys(family, show):
    canvas = show("fit.curve", WAVE, test_share=0, **given(family, "fit.curve"))
    drawn = marks(canvas, "data")["fit"]
    assert drawn.y == pytest.approx(reference(family, X, Y, drawn.x), abs=1e-7)
