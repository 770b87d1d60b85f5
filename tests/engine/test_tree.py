import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from bvstudio.engine.trees.growing import grow
from bvstudio.engine.trees.predicting import error_by_split, estimates, reach
from bvstudio.engine.trees.split_search import midpoint
from bvstudio.engine.trees.splits import Examples, Method


def problem(seed, classes, rows=600):
    random = np.random.RandomState(seed)
    # scikit-learn works in single precision.
    x = random.standard_normal((4, rows)).astype(np.float32).astype(float)
    score = x[0] + x[1] * x[2] + 0.5 * random.standard_normal(rows)
    y = np.searchsorted(np.quantile(score, np.arange(1, classes) / classes), score)
    return Examples(x, y, np.ones(4, bool), classes)


@pytest.mark.parametrize(("ours", "theirs"), [("gain", "entropy"), ("gini", "gini")])
@pytest.mark.parametrize(("seed", "classes", "min_leaf"), [(0, 2, 1), (1, 3, 7), (2, 20, 1)])
def test_splits_without_ties_are_scikit_learns(ours, theirs, seed, classes, min_leaf):
    data = problem(seed, classes)
    tree = grow(data, Method(ours, min_leaf=min_leaf), 5)
    model = DecisionTreeClassifier(
        criterion=theirs, max_depth=5, min_samples_leaf=min_leaf, random_state=0
    )
    other = model.fit(data.x.T, data.y).tree_
    pairs, compared = [(0, 0)], 0
    for node, twin in pairs:
        fork = tree.forks.get(node)
        assert tree.counts[node].sum() == other.n_node_samples[twin]
        assert (fork is None) == (other.children_left[twin] < 0)
        if fork and not fork.tied:
            assert fork.split.feature == other.feature[twin]
            assert fork.split.cut == pytest.approx(other.threshold[twin])
            twins = other.children_left[twin], other.children_right[twin]
            pairs += zip(fork.children, twins, strict=True)
            compared += 1
    assert compared >= 10


def test_a_deep_tree_holds_every_shallower_one_and_its_accuracy():
    data, fresh = problem(3, 3), problem(4, 3)
    deep = grow(data, Method(), 8)
    accuracy = 1 - error_by_split(deep, fresh)
    for depth in range(8):
        tree = grow(data, Method(), depth)
        assert np.array_equal(deep.cut_to(depth).counts, tree.counts)
        right = estimates(tree, fresh.x)[0].argmax(axis=1) == fresh.y
        assert accuracy[len(tree.forks)] == pytest.approx(right.mean())


def test_every_row_lies_in_its_leafs_box_and_on_its_path():
    data = problem(5, 2)
    data = Examples(data.x[:2], data.y, np.ones(2, bool), 2)
    tree = grow(data, Method(), 6)
    ends = reach(tree, data.x)
    (low, high), x = tree.boxes[ends.nodes].T, data.x[:, ends.rows]
    assert sorted(ends.rows) == list(range(600))
    assert ((low < x) & (x <= high)).all()
    assert all(tree.follow(tree.path(node)) == node for node in range(len(tree.parents)))


@pytest.mark.parametrize(
    ("low", "high", "middle"),
    [
        (0.1, 0.7, 0.4),
        (-1.1, 1.2, 0.05),
        (16777216, 16777217, 16777216.5),
        (1 + 2**-52, 1 + 2**-51, 1 + 2**-52),
        (0, 5e-324, 0),
        (-1e100, 1e100, 0),
    ],
)
def test_a_midpoint_is_the_blackboards_and_below_the_higher_value(low, high, middle):
    assert midpoint(np.array([low], float), np.array([high], float)) == middle
