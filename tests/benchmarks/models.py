"""The newer models beside scikit-learn's, on its breast cancer and diabetes tables."""

from functools import partial

import numpy as np
from numpy.testing import assert_allclose
from scipy.linalg import null_space
from sklearn.datasets import load_breast_cancer, load_diabetes
from sklearn.ensemble import BaggingRegressor, RandomForestClassifier
from sklearn.linear_model import LassoCV, LinearRegression
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer, StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import bvstudio
from bvstudio.api import open_data
from bvstudio.scenes.outcome import report, run
from bvstudio.scenes.scene import new_scene


def columns(x, y):
    return {**{f"f{k}": column for k, column in enumerate(x.T)}, "y": y}


def cancer():
    x, y = load_breast_cancer(return_X_y=True)
    return x, y, columns(x, np.array(["ill", "well"])[y].tolist())


def grid_search(plan, against, work, model, values, theirs, name, target, tolerance, **more):
    x, y, data = cancer()
    values = list(values)[: 2 if plan.quick else None]
    settings = {"label": "y", "test_share": 0, "folds": 10, "candidates": values, **more}

    def ours():
        return bvstudio.compute("validation.folds", data, model=model, **settings)["result"]

    search = GridSearchCV(theirs, {name: values}, cv=PredefinedSplit(ours()["fold_of_row"]))
    slow, quick = against(plan, 2, lambda: search.fit(x, y).cv_results_["mean_test_score"], ours)
    assert_allclose(1 - np.array(quick.answer["cv_error"]), slow.answer, atol=tolerance)
    return work, quick, "`GridSearchCV`", slow, target


def lasso(plan, against):
    x, y = load_diabetes(return_X_y=True)
    x, penalties = StandardScaler().fit_transform(x), np.geomspace(10, 40_000, 20)
    # Folds of one size, so that one α is one λ in all of them.
    x, y = x[:440], y[:440]
    data = columns(x, y)
    settings = {"x": "f0", "y": "y", "features": list(data)[1:-1], "test_share": 0, "folds": 10}
    settings |= {"sweep": "penalty", "penalty_kind": "lasso", "max_degree": 1, "scale": "none"}

    def ours():
        return bvstudio.compute("validation.folds", data, penalties=penalties, **settings)["result"]

    theirs = LassoCV(alphas=penalties / 2 / 396, cv=PredefinedSplit(ours()["fold_of_row"]))
    slow, quick = against(plan, 5, lambda: theirs.fit(x, y).mse_path_.mean(axis=1)[::-1], ours)
    assert_allclose(quick.answer["cv_error"], slow.answer, rtol=1e-3)
    return "Ten-fold lasso, 440 × 10, 20 penalties, through `compute`", quick, "`LassoCV`", slow, 2


def forest(plan, against):
    x, y, data = cancer()
    trees = 30 if plan.quick else 100
    settings = {"trees": trees, "max_depth": 12, "feature_share": 5 / 30, "test_share": 0}
    scene = new_scene("split.ensemble", open_data(data), {"model": "forest", **settings})
    theirs = RandomForestClassifier(trees, max_depth=12, oob_score=True, random_state=0)
    slow, quick = against(
        plan,
        3,
        lambda: 1 - theirs.fit(x, y).oob_score_,
        lambda: report(scene)["result"]["oob_error"][-1],
    )
    assert_allclose(quick.answer, slow.answer, atol=0.025)
    work = "A forest of 100 trees on 569 × 30, with its out-of-bag errors"
    return work, quick, "scikit-learn's forest", slow, 1


def universes(plan, against, name, curve, tolerance, **settings):
    """Both get the very samples that bias.target draws, and give the variance."""
    settings |= {"universes": 20 if plan.quick else 1000, "points": 20}
    world = run(new_scene("bias.target", None, settings)).result.trial.universes
    samples = [pair for b in map(world.batch, world.parts) for pair in zip(b.x, b.y, strict=True)]
    slow, quick = against(
        plan,
        1,
        lambda: np.var([curve(x, y, world.grid) for x, y in samples], axis=0).mean(),
        lambda: bvstudio.compute("bias.target", **settings)["result"]["variance"],
    )
    assert_allclose(quick.answer, slow.answer, rtol=tolerance)
    return f"1,000 universes of {name}, through `compute`", quick, "scikit-learn loop", slow, 50


def natural_spline(x, y, at):
    """Cubic B-splines on three inner knots, less what bends at the ends; straight beyond them."""
    knots = np.quantile(x, np.linspace(0, 1, 5))[:, None]
    terms = SplineTransformer(knots=knots, extrapolation="linear").fit(x[:, None])
    straight = null_space(terms.bsplines_[0](knots[[0, -1], 0], 2))
    train, new = (terms.transform(v[:, None]) @ straight for v in (x, at))
    return LinearRegression(fit_intercept=False).fit(train, y).predict(new)


def models(plan, against):
    def by(model):
        return lambda x, y, at: model.fit(x[:, None], y).predict(at[:, None])

    search, many = partial(grid_search, plan, against), partial(universes, plan, against)
    nearest = make_pipeline(StandardScaler(), KNeighborsClassifier())
    bagged = BaggingRegressor(DecisionTreeRegressor(max_depth=4), 25)
    return [
        search(
            "Ten-fold choice of k from 1 to 30, 569 × 30, through `compute`",
            *("neighbours", range(1, 31), nearest, "kneighborsclassifier__n_neighbors", 30, 1e-9),
        ),
        # Equally good splits are common, and the two break such ties differently.
        search(
            "The same for tree depths 1 to 12",
            *("tree", range(1, 13), DecisionTreeClassifier(random_state=0), "max_depth", 5, 0.03),
            criterion="gini",
        ),
        lasso(plan, against),
        forest(plan, against),
        many("a spline", natural_spline, 1e-6, model="spline", knots=3),
        many("neighbours", by(KNeighborsRegressor(3)), 1e-3, model="neighbours", neighbours=3),
        many("a tree", by(DecisionTreeRegressor(max_depth=4)), 1e-3, model="tree", max_depth=4),
        many("25 bagged trees", by(bagged), 0.15, model="forest", trees=25, max_depth=4),
    ]
