import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from bvstudio.engine.models.polynomial import Polynomial

RANDOM = np.random.RandomState(0)
SAMPLES = {
    "unit": RANDOM.uniform(-1, 1, (3, 20)),
    "few": RANDOM.uniform(-1, 1, (3, 6)),
    "hundreds": RANDOM.uniform(10, 600, (3, 60)),
    "repeated years": 2000.0 + RANDOM.randint(0, 10, (3, 30)),
    "outlier": np.c_[RANDOM.rand(3, 30), np.full(3, 1e4)],
    "tiny": RANDOM.rand(3, 30) * 1e-8,
    "huge": RANDOM.rand(3, 30) * 1e90,
    "one x": np.full((3, 3), 0.1),
    "one point": RANDOM.rand(3, 1),
}


@pytest.mark.parametrize("points", [10, 100])
def test_agrees_with_polyfit(points):
    random = np.random.RandomState(1)
    x, y, own = random.uniform(-1, 1, (3, 700, points))
    fits = next(Polynomial.fit_many([Polynomial(4)], x, y))
    grid = np.linspace(-1, 1, 50)
    for universe in (0, 350, 699):
        weights = np.polyfit(x[universe], y[universe], 4)
        assert fits.predict(grid)[universe] == pytest.approx(np.polyval(weights, grid))
        assert fits.predict(own)[universe] == pytest.approx(np.polyval(weights, own[universe]))
    assert fits.determined.all()


@pytest.mark.parametrize("scale", ["none", "standard"])
def test_penalty_agrees_with_scikit_learn(scale):
    x, y = np.random.RandomState(2).uniform(-2, 3, (2, 4, 12))
    predictions = next(Polynomial.fit_many([Polynomial(5, 0.7, scale)], x, y)).predict(x)
    for a, b, ours in zip(x, y, predictions, strict=True):
        columns = a[:, None] ** np.arange(1, 6)
        columns = StandardScaler().fit_transform(columns) if scale == "standard" else columns
        assert ours == pytest.approx(Ridge(0.7).fit(columns, b).predict(columns))


@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize("name", SAMPLES)
def test_agrees_with_the_single_fit_on_hard_samples(name, scale):
    x = SAMPLES[name]
    y = np.random.RandomState(3).standard_normal(x.shape)
    grid = np.linspace(x.min(), x.max(), 7)
    for penalty in (0, 1e-9, 1, 1e12):
        models = [Polynomial(degree, penalty, scale) for degree in (0, 1, 5, 15)]
        for model, fits in zip(models, Polynomial.fit_many(models, x, y), strict=True):
            single = model.fit(x[1], y[1])
            assert fits.determined[1] == single.determined
            assert fits.predict(grid)[1] == pytest.approx(single.predict(grid), rel=1e-5, abs=1e-5)


def test_each_universe_has_its_own_rank():
    x = np.array([[0.0, 0, 0], [0, 1, 2]])
    fits = next(Polynomial.fit_many([Polynomial(1)], x, np.array([[1.0, 2, 3], [1, 2, 3]])))
    assert fits.determined.tolist() == [False, True]
    assert fits.predict(np.array([5.0]))[:, 0] == pytest.approx([2, 6])
