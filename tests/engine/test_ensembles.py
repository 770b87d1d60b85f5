import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from bvstudio.engine.models.boosting import Boosting
from bvstudio.engine.models.forest import Forest
from bvstudio.engine.models.tree import DecisionTree
from bvstudio.engine.trees.ensembles import boost, grow_forest, resamples
from bvstudio.engine.trees.splits import Examples, Method

RANDOM = np.random.RandomState(0)
# scikit-learn works in single precision.
X, FRESH = RANDOM.standard_normal((2, 200, 4)).astype(np.float32).astype(float)
Y = 2 * X[:, 0] + X[:, 1] * X[:, 2] + 0.3 * RANDOM.standard_normal(200)
LABELS = np.searchsorted([-1, 1], Y)
NUMBERS, CLASSES = (Examples(X.T, y, np.ones(4, bool), k) for y, k in ((Y, 0), (LABELS, 3)))


def test_trees_on_several_inputs_are_scikit_learns():
    theirs = DecisionTreeRegressor(max_depth=5, min_samples_leaf=6).fit(X, Y)
    assert DecisionTree(5, 6).fit(X, Y).predict(FRESH) == pytest.approx(theirs.predict(FRESH))
    theirs = DecisionTreeClassifier(max_depth=2).fit(X, LABELS)
    fit = DecisionTree(2, criterion="gini").classify(X, LABELS, 3)
    assert fit.probabilities(FRESH) == pytest.approx(theirs.predict_proba(FRESH))
    assert fit.predict(FRESH).tolist() == theirs.predict(FRESH).tolist()


def test_boosting_is_scikit_learns_at_every_stage():
    theirs = GradientBoostingRegressor(n_estimators=12, learning_rate=0.3, min_samples_leaf=8)
    ours = boost(NUMBERS, Method("squares", min_leaf=8), 3, 12, 0.3)
    staged = np.array(list(theirs.fit(X, Y).staged_predict(FRESH)))
    assert np.array(list(ours.staged(FRESH.T)))[..., 0] == pytest.approx(staged)
    assert ours.errors(NUMBERS) == pytest.approx(theirs.train_score_)
    assert ours.importance == pytest.approx(theirs.feature_importances_)


def test_bagging_and_its_out_of_bag_error_are_those_of_scikit_learns_trees():
    forest = grow_forest(NUMBERS, Method("squares"), 2, 6, 1, seed=5)
    counts = resamples(NUMBERS, 6, 5)[0][:, 0]
    assert (counts.sum(axis=1) == 200).all()
    assert (counts == 0).mean() == pytest.approx(1 / np.e, abs=0.03)
    trees = [DecisionTreeRegressor(max_depth=2).fit(X, Y, weights) for weights in counts]
    each = np.array([tree.predict(X) for tree in trees])
    errors = [np.mean((each[:n].mean(axis=0) - Y) ** 2) for n in range(1, 7)]
    assert forest.errors(NUMBERS) == pytest.approx(errors)
    unseen = np.ma.array(each, mask=counts > 0)
    errors = [((unseen[:n].mean(axis=0) - Y) ** 2).mean() for n in range(1, 7)]
    assert forest.out_of_bag_errors(NUMBERS) == pytest.approx(errors)
    assert forest.tree(4).questions.cuts[0] == pytest.approx(trees[4].tree_.threshold[0])


def test_a_forest_draws_its_features_and_keeps_its_first_trees():
    few, many, other = (
        grow_forest(CLASSES, Method("gini"), 3, trees, 0.25, seed)
        for trees, seed in ((5, 1), (400, 1), (5, 2))
    )
    assert many.first(5).errors(CLASSES).tolist() == few.errors(CLASSES).tolist()
    assert other.errors(CLASSES).tolist() != few.errors(CLASSES).tolist()
    roots = [many.tree(i).questions.features[0] for i in range(400)]
    assert np.bincount(roots) == pytest.approx(100, abs=30)
    assert many.importance.argmax() == 0


def test_a_split_tries_more_features_when_those_drawn_cannot_part_the_rows():
    x = np.column_stack([np.zeros((200, 5)), X[:, 0]])
    fit = Forest(5, 1, 0.1).classify(x, (X[:, 0] > 0).astype(int), 2)
    assert fit.probabilities(np.full((1, 6), 3.0)).tolist() == [[0, 1]]


def test_universes_with_the_same_x_leave_out_different_rows():
    data = Examples(np.tile(np.arange(20.0), (1, 10)), Y, np.ones(1, bool), 0)
    assert len(np.unique(resamples(data, 1, 1, samples=10)[0][0], axis=0)) == 10


@pytest.mark.parametrize(
    "models",
    [
        [DecisionTree(depth) for depth in (0, 1, 4)],
        [Forest(trees, 4, 0.5) for trees in (1, 4)],
        [Boosting(trees, 2) for trees in (1, 4)],
    ],
)
def test_samples_grown_together_equal_those_grown_alone(models):
    family, x, at = type(models[0]), X.reshape(5, 40, 4), FRESH.reshape(5, 40, 4)
    y, labels = Y.reshape(5, 40), LABELS.reshape(5, 40)
    alone = np.array([[m.fit(x[i], y[i]).predict(at[i]) for i in range(5)] for m in models])
    together = [fits.predict(at) for fits in family.fit_many(models, x, y)]
    assert together == pytest.approx(alone)
    swept = family.predict_each(family.fit_each(models, x[0], y[0]), at[0])
    assert swept == pytest.approx(alone[:, 0])
    if "classes" in family.predicts:
        for model, fits in zip(models, family.classify_many(models, x, labels, 3), strict=True):
            alone = [model.classify(x[i], labels[i], 3).predict(FRESH) for i in range(5)]
            assert np.array_equal(fits.predict(FRESH), alone)


def test_a_grid_is_painted_as_scikit_learn_predicts_it():
    # Whole numbers put cuts at halves, where cells of the grid lie too.
    x, axis = np.round(3 * X[:, :2]), np.arange(-9, 9, 0.5)
    ours = boost(Examples(x.T, Y, np.ones(2, bool), 0), Method("squares", min_leaf=8), 3, 4, 0.3)
    theirs = GradientBoostingRegressor(n_estimators=4, learning_rate=0.3, min_samples_leaf=8)
    cells = np.reshape(np.meshgrid(axis, axis[5:]), (2, -1)).T
    painted = np.array([*ours.staged_on_grid(axis, axis[5:])])[..., 0]
    assert painted == pytest.approx(np.array([*theirs.fit(x, Y).staged_predict(cells)]))


def test_with_no_inputs_a_tree_gives_the_commonest_class():
    fit = DecisionTree(3).classify(np.empty((3, 0)), np.array([1, 0, 1]), 2)
    assert fit.predict(np.empty((2, 0))).tolist() == [1, 1]
