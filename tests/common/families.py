"""For each family of model: some settings, and the same model in an independent library."""

import numpy as np
import pytest
from scipy.interpolate import CubicSpline
from scipy.linalg import lstsq
from scipy.special import eval_legendre
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeRegressor

from bvstudio.demos.common.families import FAMILIES
from bvstudio.engine.trees.ensembles import resamples
from bvstudio.engine.trees.splits import Examples

every_family = pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.model.key)


def polynomial(x, y, at, degree, penalty=0.0, **_):
    steps = PolynomialFeatures(degree), StandardScaler(), Ridge(penalty, solver="svd")
    return make_pipeline(*steps).fit(x[:, None], y).predict(at[:, None])


def spline(x, y, at, knots):
    places = np.quantile(x, np.linspace(0, 1, knots + 2))
    basis = CubicSpline(places, np.eye(knots + 2), bc_type="natural")
    weights, inside = np.linalg.lstsq(basis(x), y)[0], np.clip(at, x.min(), x.max())
    return basis(inside) @ weights + basis(inside, 1) @ weights * (at - inside)


def least_norm(x, y, at, terms):
    ends = (-1, 1) if np.abs(x).max() <= 1 else (x.min(), x.max())
    train, new = (
        eval_legendre(range(terms), np.interp(v, ends, (-1, 1))[:, None]) for v in (x, at)
    )
    return new @ lstsq(train, y)[0]


def neighbours(x, y, at, neighbours):
    return KNeighborsRegressor(neighbours).fit(x[:, None], y).predict(at[:, None])


def tree(x, y, at, max_depth, min_leaf=1, **_):
    if not max_depth:
        return np.full(len(at), y.mean())
    model = DecisionTreeRegressor(max_depth=max_depth, min_samples_leaf=min_leaf)
    return model.fit(x[:, None], y).predict(at[:, None])


def forest(x, y, at, trees, max_depth, seed=1):
    """The library's trees, on the forest's own resamples."""
    counts, _ = resamples(Examples(x[None], y, np.ones(1, bool), 0), trees, seed)
    drawn = ((x.repeat(times), y.repeat(times)) for (times,) in counts)
    return np.mean([tree(*rows, at, max_depth) for rows in drawn], axis=0)


def boosting(x, y, at, trees, max_depth, shrinkage):
    model = GradientBoostingRegressor(
        n_estimators=trees, max_depth=max_depth, learning_rate=shrinkage
    )
    return model.fit(x[:, None], y).predict(at[:, None])


REFERENCES = {
    "polynomial": (polynomial, {"degree": 4, "penalty": 0.3}),
    "spline": (spline, {"knots": 3}),
    "least_norm": (least_norm, {"terms": 4}),
    "neighbours": (neighbours, {"neighbours": 4}),
    "tree": (tree, {"max_depth": 3, "min_leaf": 2}),
    "forest": (forest, {"trees": 3, "max_depth": 3}),
    "boosting": (boosting, {"trees": 5, "max_depth": 2, "shrinkage": 0.5}),
}


def settings_of(family):
    return REFERENCES[family.model.key][1]


def reference(family, x, y, at, **changes):
    """The library's ŷ at `at`."""
    return REFERENCES[family.model.key][0](x, y, at, **settings_of(family) | changes)
