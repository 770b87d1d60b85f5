"""The mathematics, against scikit-learn and numpy.polyfit."""

from functools import partial

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import bvstudio
from bvstudio.data.builtin import builtin
from bvstudio.demos.bias.common.universes import Simulated
from bvstudio.engine.decomposition import Bundle, decompose
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.engine.trees.growing import grow
from bvstudio.engine.trees.splits import Examples, Method
from bvstudio.scenes.scene import new_scene
from tests.benchmarks.models import models
from tests.benchmarks.timing import Lap, figure, table, verdict

DEGREE = 5


def computing(plan):
    rows = []
    timed = *fits(plan), leave_one_out(plan), tree(plan), *models(plan, against)
    for work, ours, baseline, theirs, target in timed:
        ratio = theirs.median / ours.median
        cells = [f"{figure(ratio)}×", f"≥ {target:,}×", verdict(ratio >= target)]
        rows.append([work, ours, baseline, theirs, *cells])
    header = ["work", "bvstudio, ms", "baseline", "baseline, ms", "faster", "target", ""]
    return table("Computing", header, rows)


def against(plan, rounds, baseline, *ours):
    """A baseline takes so long that ours can have many turns after each of its own."""
    slow, quick = [], [[] for _ in ours]
    for _ in range(1 if plan.quick else rounds):
        slow.append(plan.timed(baseline))
        for laps, lap in zip(quick, plan.race(15, *ours), strict=True):
            laps.append(lap)
    return (
        Lap([seconds for seconds, _ in slow], slow[-1][1]),
        *(Lap([s for lap in laps for s in lap.times], laps[-1].answer) for laps in quick),
    )


def polynomial(degree):
    return make_pipeline(PolynomialFeatures(degree), LinearRegression(fit_intercept=False))


def fits(plan):
    """All get the very samples that bias.target draws, and give bias² and variance."""
    settings = {"degree": DEGREE, "points": 10, "universes": 20 if plan.quick else 5000}
    world = Simulated.of(new_scene("bias.target", None, settings).settings, settings["universes"])
    batches = [world.batch(part) for part in world.parts]
    x, y = np.concatenate([b.x for b in batches]), np.concatenate([b.y for b in batches])

    def engine():
        terms = decompose(
            Bundle.of(
                Polynomial(DEGREE),
                next(Polynomial.fit_many([Polynomial(DEGREE)], x, y)),
                world.grid,
            )
        )
        return terms.bias_squared(world.truth), terms.variance

    def public():
        result = bvstudio.compute("bias.target", **settings)["result"]
        return result["bias_squared"], result["variance"]

    def loop(curve):
        curves = np.array([curve(*sample) for sample in zip(x, y, strict=True)])
        return np.mean((curves.mean(axis=0) - world.truth) ** 2), curves.var(axis=0).mean()

    def by_polyfit(x, y):
        return np.polyval(np.polyfit(x, y, DEGREE), world.grid)

    def by_scikit(x, y):
        return polynomial(DEGREE).fit(x[:, None], y).predict(world.grid[:, None])

    scikit, first = against(plan, 2, partial(loop, by_scikit), engine)
    polyfit, second, whole = against(plan, 7, partial(loop, by_polyfit), engine, public)
    for lap in (polyfit, first, whole):
        assert_allclose(lap.answer, scikit.answer, rtol=1e-7)
    work = "5,000 fits of degree 5, decomposed (engine)"
    return [
        (work, first, "scikit-learn loop", scikit, 1000),
        ("The same", second, "`polyfit` loop", polyfit, 40),
        ('The same through `compute("bias.target")`', whole, "`polyfit` loop", polyfit, 10),
    ]


def leave_one_out(plan):
    degrees = range(1, 2 if plan.quick else 11)
    columns = {column.name: column.values for column in builtin("auto").columns}
    known = np.isfinite(columns["horsepower"] + columns["mpg"])
    x, y = columns["horsepower"][known, None], columns["mpg"][known]
    settings = {"x": "horsepower", "y": "mpg", "test_share": 0, "folds": len(y)}

    def ours():
        found = bvstudio.compute("validation.folds", "auto", max_degree=degrees[-1], **settings)
        return found["result"]["cv_error"][1:]

    def theirs():
        # Raw powers of horsepower would cost scikit-learn its digits.
        z = StandardScaler().fit_transform(x)
        score = partial(cross_val_score, cv=LeaveOneOut(), scoring="neg_mean_squared_error")
        return [-score(polynomial(degree), z, y).mean() for degree in degrees]

    slow, quick = against(plan, 1, theirs, ours)
    assert_allclose(quick.answer, slow.answer, rtol=1e-6)
    work = "Leave-one-out on `auto`, degrees to 10, through `compute`"
    return work, quick, "`cross_val_score`", slow, 300


def labelled(rows, features=10):
    """Features exact in the single precision that scikit-learn uses, and noisy classes."""
    chance = np.random.RandomState(0)
    x = chance.normal(size=(features, rows)).astype(np.float32).astype(np.float64)
    return x, (x[0] + x[1] * x[2] + np.sin(2 * x[3]) + chance.normal(size=rows) > 0).astype(np.intp)


def grown(x, y, depth=6):
    return grow(Examples(x, y, np.ones(len(x), dtype=bool), 2), Method("gain"), depth)


def tree(plan):
    x, y = labelled(2000 if plan.quick else 10_000)
    depth, rows = 3 if plan.quick else 6, np.ascontiguousarray(x.T)
    model = DecisionTreeClassifier(criterion="entropy", max_depth=depth, random_state=0)
    ours, theirs = plan.race(15, partial(grown, x, y, depth), partial(model.fit, rows, y))
    # Tied features may differ, but the nodes then hold the same numbers of rows.
    assert_array_equal(np.sort(ours.answer.counts.sum(axis=1)), np.sort(model.tree_.n_node_samples))
    return "A tree of depth 6 on 10,000 × 10 (engine)", ours, "scikit-learn's tree", theirs, 1
