"""The numbers and the figure of validation.leakage."""

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

import bvstudio
from bvstudio.demos.validation.leakage.compute import noise_tables
from bvstudio.engine.basics import no_tick
from bvstudio.engine.selection.leakage import dealt
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from tests.look import click, marks, texts

SMALL = {"points": 26, "columns": 15, "kept": 4, "folds": 3, "universes": 1}


def test_choosing_before_the_folds_finds_signal_in_noise():
    found = bvstudio.compute("validation.leakage")["result"]
    assert found["wrong_error"] < 0.06
    assert (found["right_error"], found["nested_error"]) == pytest.approx((0.5, 0.5), abs=0.06)
    assert found["lowest_error"] < 0.44


@pytest.mark.parametrize("seed", range(2))
def test_every_way_agrees_with_scikit_learn(seed):
    result = run(new_scene("validation.leakage", None, SMALL | {"seed": seed})).result
    (table,), found = noise_tables(result.settings, no_tick), result.numbers()
    x, y, folds = table.x, table.y, PredefinedSplit(result.folds.of_row)
    learner = make_pipeline(SelectKBest(k=4), KNeighborsClassifier(1))
    wrong = cross_val_score(learner[1], learner[0].fit_transform(x, y), y, cv=folds)
    right = cross_val_score(learner, x, y, cv=folds)
    assert found["wrong_error"] == pytest.approx(1 - wrong.mean())
    assert found["right_error"] == pytest.approx(1 - right.mean())

    def search(rows):
        def first_best(scores):
            return int(scores["mean_test_score"].round(9).argmax())

        inner, grid = dealt(y[rows], 3).of_row, {"selectkbest__k": [1, 2, 5, 10]}
        tuned = GridSearchCV(learner, grid, cv=PredefinedSplit(inner), refit=first_best)
        return tuned.fit(x[rows], y[rows])

    highest = search(np.arange(26)).cv_results_["mean_test_score"].max()
    nested = [search(trains).score(x[held], y[held]) for trains, held in folds.split()]
    assert found["lowest_error"] == pytest.approx(1 - highest)
    assert found["nested_error"] == pytest.approx(1 - np.mean(nested))

    column, held = learner[0].scores_.argmax(), result.folds.validates(0)
    sign = np.sign(np.corrcoef(x[:, column], y)[0, 1])
    assert result.correlations[0, 0, 0] == pytest.approx(
        sign * np.corrcoef(x[held, column], y[held])[0, 1]
    )


def test_keeping_every_column_leaks_nothing():
    found = bvstudio.compute("validation.leakage", **SMALL | {"kept": 99, "universes": 5})
    assert found["result"]["wrong_errors"] == found["result"]["right_errors"]
    assert [notice["code"] for notice in found["notices"]] == ["all_columns_kept"]


def test_a_click_on_a_fold_shows_the_folds_so_far(show, qtbot):
    canvas = show("validation.leakage", **SMALL)
    assert "cannot tell" in canvas.figure.caption
    click(qtbot, canvas, "strip", 640, 45)
    assert canvas.current.view.frame == 2
    for error in marks(canvas, "errors")["way 1"].y:
        assert f"{round(9 * error)}/9" in texts(canvas)
    assert len(marks(canvas, "errors")["way 0"].y) == 2
