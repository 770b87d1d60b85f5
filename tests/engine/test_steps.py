from itertools import combinations, islice

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor

from bvstudio.engine.models.staircases import SortedSamples, closest_staircase

X, Y, OWN = np.random.RandomState(0).uniform(-1, 1, (3, 6, 25))
GRID = np.linspace(-1.2, 1.2, 61)


def agree(fits, model, x=X):
    for universe in range(len(x)):
        model.fit(x[universe, :, None], Y[universe])
        for ours, at in ((GRID, GRID), (GRID[::-1], GRID[::-1]), (OWN, OWN[universe])):
            assert fits.predict(ours)[universe] == pytest.approx(model.predict(at[:, None]))


@pytest.mark.parametrize("k", [1, 2, 9, 25])
def test_neighbours_agree_with_scikit_learn(k):
    agree(SortedSamples(X, Y).neighbours(k), KNeighborsRegressor(k))


@pytest.mark.parametrize("depth", [1, 2, 4, 12])
@pytest.mark.parametrize("x", [X, np.round(X * 4) / 4 + 0.001], ids=["distinct", "repeated"])
def test_trees_agree_with_scikit_learn(depth, x):
    trees = next(islice(SortedSamples(x, Y).trees(), depth, None))
    agree(trees, DecisionTreeRegressor(max_depth=depth), x)


def test_ties_go_to_the_lower_x():
    samples = SortedSamples(np.array([[0.0, 2, 4]]), np.array([[0.0, 6, 0]]))
    assert samples.neighbours(1).predict(np.array([1.0, 3.0])).tolist() == [[0, 6]]
    root, stump = islice(samples.trees(), 2)
    assert root.predict(np.array([9.0])).tolist() == [[2]]
    assert stump.predict(np.array([1.0, 1.1, 4.0])).tolist() == [[0, 3, 3]]


def test_closest_staircase_beats_every_other():
    curve = np.random.RandomState(1).rand(9)
    least = min(
        sum(len(run) * run.var() for run in np.split(curve, cuts))
        for cuts in combinations(range(1, 9), 3)
    )
    flat, four, exact = (closest_staircase(curve, count) for count in (1, 4, 16))
    assert flat == pytest.approx(np.full(9, curve.mean()))
    assert ((four - curve) ** 2).sum() == pytest.approx(least)
    assert exact == pytest.approx(curve)
