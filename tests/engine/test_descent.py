from itertools import islice

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

from bvstudio.engine.descent.line_loss import Batches, LineLoss
from bvstudio.engine.descent.optimizers import RULES, Constants
from bvstudio.engine.descent.run import descend_curve, descend_line
from bvstudio.engine.descent.search import lowest_near, valleys

RANDOM = np.random.RandomState(0)
X = RANDOM.uniform(0, 3, 7)
Y = 2 * X + 1 + RANDOM.normal(0, 0.5, 7)
ALL = Batches(7, 0, 1)


def squares(w, b, rows=slice(None)):
    return (Y[rows] - b - w * X[rows]) ** 2


def differences(f, theta, h=1e-4):
    return np.array([(f(*(theta + d)) - f(*(theta - d))) / (2 * h) for d in h * np.eye(2)])


def gradient(theta):
    e = Y - theta[1] - theta[0] * X
    return np.array([-2 * e @ X, -2 * e.sum()])


def path(optimizer, steps=25, **constants):
    rule = RULES[optimizer]
    return descend_line(LineLoss(X, Y), (-1, 4), rule, Constants(**constants), steps, ALL).weights


@pytest.mark.parametrize("reduce", [np.sum, np.mean])
def test_loss_gradient_shares_and_hessian_agree_with_finite_differences(reduce):
    loss, theta = LineLoss(X, Y, reduce is np.mean), np.array([-0.3, 2.2])
    assert loss(*theta) == pytest.approx(reduce(squares(*theta)))
    slope = differences(lambda w, b: reduce(squares(w, b)), theta)
    assert loss.gradient(*theta) == pytest.approx(slope)
    assert np.sum(loss.shares(*theta, np.arange(7), 7)[1:], axis=1) == pytest.approx(slope)
    hessian = differences(lambda w, b: np.array(loss.gradient(w, b)), theta)
    assert loss.curvatures == pytest.approx(np.linalg.eigvalsh(hessian)[::-1])


def test_the_lowest_point_is_the_least_squares_line():
    theirs = LinearRegression().fit(X[:, None], Y)
    assert LineLoss(X, Y).best == pytest.approx((theirs.coef_[0], theirs.intercept_))


def test_the_loss_is_level_along_a_contour():
    loss = LineLoss(X, Y)
    along = [squares(w, b).sum() for w, b in zip(*loss.contour(5, 100), strict=True)]
    assert along == pytest.approx([loss.least + 5] * len(along))


@pytest.mark.parametrize(("share", "status"), [(0.99, "converged"), (1.01, "diverged")])
def test_the_rate_limit_divides_convergence_from_divergence(share, status):
    loss = LineLoss(X, Y)
    constants = Constants(share * loss.rate_limit)
    assert descend_line(loss, (0, 0), RULES["plain"], constants, 5000, ALL).status == status


@pytest.mark.parametrize(
    ("optimizer", "make"),
    [
        ("plain", lambda p: SGDOptimizer(p, 0.01, momentum=0, nesterov=False)),
        ("momentum", lambda p: SGDOptimizer(p, 0.01, momentum=0.9, nesterov=False)),
        ("adam", lambda p: AdamOptimizer(p, 0.01, epsilon=1e-16)),
    ],
)
def test_optimizers_agree_with_scikit_learn(optimizer, make):
    theta = np.array([-1.0, 4.0])
    theirs = make([theta])
    for ours in path(optimizer, rate=0.01, epsilon=1e-16):
        assert ours == pytest.approx(theta, rel=1e-10)
        theirs.update_params([theta], [gradient(theta)])


@pytest.mark.parametrize("optimizer", ["adagrad", "rmsprop", "adam"])
def test_adaptive_optimizers_follow_their_published_sums(optimizer):
    """Each running average is written here as a weighted sum over all past slopes."""
    weights = path(optimizer, rate=0.1, decay=0.8, beta1=0.7, beta2=0.95, epsilon=0.01)
    slopes = np.array([gradient(theta) for theta in weights])
    for t in range(1, len(weights)):
        g, age = slopes[:t], np.arange(t)[::-1]
        top, bottom = {
            "adagrad": (g[-1], (g**2).sum(axis=0)),
            "rmsprop": (g[-1], 0.2 * 0.8**age @ g**2),
            "adam": (np.average(g, 0, 0.7**age), np.average(g**2, 0, 0.95**age)),
        }[optimizer]
        assert weights[t] == pytest.approx(weights[t - 1] - 0.1 * top / (np.sqrt(bottom) + 0.01))


@pytest.mark.parametrize(("rows", "size"), [(7, 3), (7, 1), (5000, 1), (5000, 1200)])
def test_an_epoch_uses_each_row_once(rows, size):
    batches = Batches(rows, size, 1)
    steps = iter(range(1, 10**6))
    first, second = (
        np.concatenate([batches.rows_of(step) for step in islice(steps, batches.per_epoch)])
        for _ in range(2)
    )
    assert sorted(first) == sorted(second) == list(range(rows))
    assert list(first) != list(second)


@pytest.mark.parametrize("reduce", [np.sum, np.mean])
def test_a_step_follows_the_gradient_of_its_own_batch(reduce):
    batches, loss = Batches(7, 3, 5), LineLoss(X, Y, reduce is np.mean)
    run = descend_line(loss, (0, 0), RULES["plain"], Constants(0.01), 4000, batches)
    for step in (1, 2, 3, 4, 1755, 1756, 4000):
        rows, before = batches.rows_of(step), run.weights[step - 1]
        slope = differences(lambda w, b, rows=rows: reduce(squares(w, b, rows)), before)
        assert run.weights[step] == pytest.approx(before - 0.01 * slope)
        assert run.loss[step] == pytest.approx(reduce(squares(*run.weights[step])))


def test_descent_on_a_parabola_is_geometric():
    run = descend_curve(np.square, lambda w: 2 * w, 3.0, 0.1, 1000)
    assert run.weights[:, 0] == pytest.approx(3 * 0.8 ** np.arange(1001))
    assert run.status == "converged"


def test_a_run_stops_when_its_loss_has_grown_a_millionfold():
    run = descend_curve(np.square, lambda w: 2 * w, 1.0, 1.5, 100)
    assert (run.status, run.last, run.loss[-1]) == ("diverged", 10, 4**10)


def test_passing_through_zero_loss_at_the_start_is_not_divergence():
    run = descend_curve(np.sin, np.cos, 0.0, 4.0, 50)
    assert run.last == 50 and run.loss.max() > 0


def test_valleys_are_found_between_samples():
    x = np.linspace(0, 12, 30)
    found = valleys(np.sin(x))
    places = lowest_near(np.sin, x[found - 1], x[found + 1])
    assert places == pytest.approx([1.5 * np.pi, 3.5 * np.pi], abs=1e-7)
    assert list(valleys(np.array([3.0, 1, 1, 1, 2, 2, 0]))) == [2]
