"""Every demo's and every family's script gives `compute`'s numbers."""

import numpy as np
import pytest

from bvstudio.api import open_data
from bvstudio.demos import DEMOS
from bvstudio.demos.common.families import FAMILY
from bvstudio.export.code import python_text, script_of
from bvstudio.export.subject import Subject
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from bvstudio.text import speaking
from tests.common.cases import every_demo
from tests.common.families import every_family, settings_of
from tests.common.scripts import assert_agrees, both_results

SMALL = {
    "descent.training": "steps=200",
    "bias.target": "universes=40",
    "bias.tradeoff": "universes=8",
    "bias.quadrants": "universes=20",
    "bias.estimators": "universes=50",
    "validation.choose_k": "universes=4",
    "validation.leaderboard": "universes=3 models=12",
    "validation.leakage": "universes=2 columns=12 kept=4 folds=3 points=20",
    "split.ensemble": "trees=3",
}
CARS = "data=auto x=horsepower y=mpg"
BIRDS = "data=penguins x=flipper_length_mm y=body_mass_g"
# A demo, and settings that each change what its script must do.
CASES = f"""
fit.curve degree=5 penalty=3 metric=rmse moved=[[2,100,900],[200,50,60]] deleted=[3] page=hand
fit.curve degree=3 penalty=1e5 scale=none sweep=penalty metric=lecture
fit.curve data=formula degree=5 penalty=0.3 penalty_kind=lasso sweep=penalty metric=mae
fit.curve data=three_points degree=2
fit.curve {CARS} model=neighbours neighbours=4
fit.features group=species degree=2 features=hp,weight feature_degree=2 penalty=2
fit.features {BIRDS} features=species,sex*bill_length_mm degree=2
fit.features {BIRDS} group=island features=sex penalty=4000 penalty_kind=lasso
fit.features data=sparse penalty=20 penalty_kind=lasso scale=none
fit.features {BIRDS} group=species train_rows=1-6 penalty=1 scale=none
fit.boundary data=moons points=60 degree=3 penalty=0.5 threshold=0.3 positive=A sweep=penalty
fit.boundary data=moons points=60 degree=2 penalty=2 scale=none sweep=penalty
fit.boundary data=blobs points=40 model=neighbours
fit.boundary data=auto label=mpg features=horsepower,weight
fit.boundary data=penguins label=sex model=tree criterion=gain_ratio min_leaf=3
descent.surface optimizer=adam batch=3 schedule=step reduction=mean racers=momentum,rmsprop,adagrad
descent.surface {CARS} schedule=inverse_root racers=momentum
descent.surface rate=1
descent.slope function=|w-1|^1.5/(2+cos(w))-2^-w*exp(-w^2)+max(w,0) starts=2
descent.slope rate=1.5 steps=200
descent.landscape optimizer=rmsprop schedule=step
descent.training optimizer=momentum rate=0.01 batch=5 penalty=0.5 reduction=sum scale=none
descent.training data=moons label=class points=40 degree=2 start=wrong optimizer=adam penalty=1
descent.training {BIRDS} features=species degree=2
bias.target data=evolution degree=2
bias.target {CARS} degree=2 penalty=5
bias.target {BIRDS} features=species universes=10
bias.target model=constant constant=0.5 design=fixed
bias.tradeoff sweep=penalty design=random degree=3 universes=2
bias.tradeoff {CARS} sweep=points degree=1 max_points=40
bias.estimators distribution=skewed page=spread
bias.estimators distribution=normal page=bootstrap
bias.estimators page=average
validation.folds data=sparse sweep=penalty penalty_kind=lasso penalties=1,30 folds=3
validation.folds data=patients scheme=groups group=patient
validation.folds data=prices scheme=time max_degree=3
validation.folds {BIRDS} features=species,island model=neighbours candidates=1,5 scale=none
validation.folds data=penguins label=species model=tree candidates=1,3
validation.folds data=moons label=class points=50 model=logistic max_degree=2 penalty=1
validation.choose_k data=moons label=class model=neighbours scheme=stratified points=20
validation.leaderboard {CARS} penalty=1 universe=2
validation.leakage page=nested
split.node data=fruit criterion=gain_ratio add_id=true
split.node data=penguins branching=binary criterion=gini path=["sex=male"] tried=body_mass_g<=4000
split.node data=auto label=mpg
split.tree data=penguins criterion=gain_ratio max_depth=5 features=island,sex,bill_depth_mm
split.tree data=penguins criterion=gini branching=binary min_leaf=4 max_depth=4
split.tree data=late overruled=[[[],"Weather"]]
split.tree data=auto label=mpg max_depth=3
split.prune method=pre
split.prune method=post data=penguins features=island,sex,bill_depth_mm
split.prune method=cost_complexity folds=3
split.ensemble data=auto label=mpg model=boosting max_depth=2
split.information counts=3,0,5 page=surprise
""".strip().splitlines()


def results(demo, text="", draw=False, **more):
    settings = dict(word.split("=", 1) for word in f"{SMALL.get(demo, '')} {text}".split())
    return both_results(demo, settings.pop("data", None), settings | more, draw)


def assert_near(found, expected, key, rel):
    """A forest draws its own resamples, so it agrees only up to chance."""
    assert np.ravel(found[key])[-1] == pytest.approx(np.ravel(expected[key])[-1], rel=rel)


@every_demo
def test_each_demo_as_it_opens(demo):
    with speaking("zh_CN" if list(DEMOS).index(demo) % 2 else "en"):
        found, expected, _ = results(demo)
    assert len(found) > 2
    if demo == "split.ensemble":
        found, expected, _ = results(demo, "trees=20 max_depth=3")
        assert_near(found, expected, "test_error", 0.3)
        assert_near(found, expected, "oob_error", 0.3)
    else:
        assert_agrees(found, expected)


@pytest.mark.parametrize("case", CASES)
def test_the_script_follows_the_settings(case):
    found, expected, _ = results(*case.split(" ", 1))
    assert_agrees(found, expected, 1e-5)


@every_family
@pytest.mark.parametrize("demo", ["fit.curve", "bias.target"])
def test_each_family(demo, family):
    settings = settings_of(family) | {"model": family.model.key}
    if not family.model.averages:
        # Where a curve just passes through every point, rounding takes most of the digits.
        assert_agrees(*results(demo, **settings)[:2], 1e-3 if family.model.peaks else 1e-6)
    elif demo == "bias.target":
        assert_near(*results(demo, "universes=60", **settings)[:2], "total", 0.1)
    else:
        found, expected, _ = results(demo, f"{CARS} trees=40 max_depth=3", model=family.model.key)
        assert_near(found, expected, "test_error", 0.05)


def test_every_classifier_has_a_case():
    tried = " ".join(CASES) + " model=forest"
    classifiers = [key for key, family in FAMILY.items() if "classes" in family.model.predicts]
    assert [key for key in classifiers if f"model={key}" not in tried] == []
    text = "data=blobs label=class model=forest candidates=15 folds=3"
    assert_near(*results("validation.folds", text)[:2], "accuracy", 0.08)


NAMES = ['a""" raise SystemExit #', "it's $x$ $\\frac{", "_${y} #if levels", "=1+1\\"]


@pytest.mark.parametrize("demo", ["fit.features", "fit.boundary", "split.node", "split.tree"])
def test_names_and_levels_stay_text(demo):
    x, y, text, label = NAMES
    rows = np.arange(24)
    table = {x: rows * 1.5, y: np.sin(rows) + rows, text: NAMES[:3] * 8, label: NAMES[:2] * 12}
    table[text][2::3] = ["line\nbreak\u2028 = 1"] * 8
    settings = {"label": label, "features": [x, text]}
    if demo == "fit.features":
        settings = {"x": x, "y": y, "group": text}
    elif demo == "fit.boundary":
        settings |= {"model": "tree"}
    found, expected, variables = both_results(demo, table, settings, draw=True)
    assert_agrees(found, expected)
    assert x in variables["table"]
    assert any("raise SystemExit" in drawn for drawn in variables["drawn"])


def test_a_script_warns_where_floats_cannot_give_the_weights():
    years = 2012 + np.arange(30) / 29
    outcome = run(
        new_scene("fit.features", open_data({"x": years, "y": np.sin(9 * years)}), {"degree": 5})
    )
    text = python_text(script_of(Subject(outcome, outcome.scene.view)))
    with pytest.warns(UserWarning, match="may not be the figure's"):
        exec(text.partition("# The plot.")[0], {})
