import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from bvstudio import compute
from bvstudio.engine.trees.growing import grow
from bvstudio.engine.trees.predicting import estimates, losses
from bvstudio.engine.trees.pruning import (
    collapse_alphas,
    cost_path,
    errors_by_alpha,
    kept_nodes,
    post_prune,
    pre_prune,
)
from bvstudio.engine.trees.splits import Examples, Method
from bvstudio.notices import UserError

ZHOU = {"validation_rows": [4, 5, 8, 9, 11, 12, 13], "overruled": [[[], "脐部"]]}


def prune(data=None, **settings):
    return compute("split.prune", data, **settings)["result"]


def random_rows(seed, classes=0, gaps=0.0, count=60):
    random = np.random.RandomState(seed)
    x = random.rand(3, count).astype(np.float32).astype(float)
    y = x[0] + x[1] + 0.4 * random.randn(count)
    x[random.rand(3, count) < gaps] = np.nan
    return Examples(x, (y > 1).astype(np.intp) if classes else y, np.ones(3, bool), classes)


def loss(tree, splitting, data):
    pruned = tree.keeping(kept_nodes(tree, splitting))
    return losses(estimates(pruned, data.x)[0], data.y, data.classes).sum()


@pytest.mark.parametrize(
    ("method", "leaves", "right"),
    [("pre", 3, [(3, 5), (5, 4), (5, 5)]), ("post", 7, [(3, 4), (4, 4), (4, 5), (5, 5), (5, 3)])],
)
def test_zhous_decisions_in_his_order(reference_dir, method, leaves, right):
    result = prune(reference_dir / "textbooks/watermelon_2.0.csv", method=method, **ZHOU)
    assert (result["full_leaves"], result["leaves"]) == (11, leaves)
    assert (result["full_accuracy"], result["validation_accuracy"]) == (3 / 7, 5 / 7)
    errors = [(own["error_before"], own["error_after"]) for own in result["decisions"]]
    assert 7 - 7 * np.array(errors) == pytest.approx(np.array(right))


def test_the_hitters_of_james_et_al(reference_dir):
    table = np.genfromtxt(reference_dir / "textbooks/hitters.csv", delimiter=",", names=True)
    table = table[~np.isnan(table["Salary"])]
    x, y = np.array([table["Years"], table["Hits"]]), np.log(table["Salary"])
    result = prune({"Years": x[0], "Hits": x[1], "y": y}, label="y", method="cost_complexity")
    assert result["alphas"][-3:] == pytest.approx([10.320, 23.729, 92.095], abs=5e-4)
    assert result["leaves_by_alpha"][-3:] == [3, 2, 1]
    tree = grow(Examples(x, y, np.ones(2, bool), 0), Method("squares"), 30)
    three = tree.keeping(kept_nodes(tree, collapse_alphas(tree) > 15))
    assert three.questions.cuts[three.split_order].tolist() == [4.5, 117.5]
    assert three.estimates[[1, 3, 4], 0] == pytest.approx([5.107, 5.998, 6.740], abs=5e-4)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("criterion", ["squares", "gini", "gain"])
def test_the_cost_path_is_the_librarys(seed, criterion):
    data = random_rows(seed, 0 if criterion == "squares" else 2, count=200)
    # Small nodes of classes tie.
    depth = 3 if data.classes else 30
    library = DecisionTreeRegressor(random_state=0)
    if data.classes:
        name = criterion.replace("gain", "entropy")
        library = DecisionTreeClassifier(criterion=name, max_depth=depth, random_state=0)
    expected = library.cost_complexity_pruning_path(data.x.T, data.y)
    path = cost_path(grow(data, Method(criterion), depth))
    assert path.alphas == pytest.approx(200 * expected.ccp_alphas, abs=1e-9)
    assert path.impurities == pytest.approx(200 * expected.impurities, abs=1e-9)


def test_cross_validation_scores_each_alpha_as_the_library_does():
    data = random_rows(0, count=12)
    x, y = data.x[:1].T, data.y
    table = {"x": x[:, 0], "y": y}
    result = prune(table, label="y", criterion="squares", method="cost_complexity", folds=12)
    alphas = np.array(result["alphas"])

    def left_out(alpha, row):
        tree = DecisionTreeRegressor(ccp_alpha=alpha / 12)
        return (tree.fit(np.delete(x, row, 0), np.delete(y, row)).predict(x)[row] - y[row]) ** 2

    middles = [*np.sqrt(alphas[:-1] * alphas[1:]), 1e9]
    expected = [np.mean([left_out(alpha, row) for row in range(12)]) for alpha in middles]
    assert result["cv_error"] == pytest.approx(expected)
    assert expected[result["alphas"].index(result["alpha"])] == pytest.approx(min(expected))


@pytest.mark.parametrize("classes", [0, 2])
def test_with_missing_values_each_step_equals_predicting_afresh(classes):
    train, held = (random_rows(seed, classes, gaps=0.2) for seed in (1, 2))
    tree = grow(train, Method("gini" if classes else "squares"), 5)
    for method in (pre_prune, post_prune):
        splitting = np.full(len(tree.depths), method is post_prune)
        for decision in method(tree, held):
            other = splitting.copy()
            other[decision.node] ^= True
            before, after = loss(tree, splitting, held), loss(tree, other, held)
            assert (decision.total, decision.total_after) == pytest.approx((before, after))
            assert decision.taken == (after < before - 1e-9)
            splitting = other if decision.taken else splitting
    alphas, own = cost_path(tree).typical_alphas, collapse_alphas(tree)
    expected = [loss(tree, own > alpha, held) / 60 for alpha in alphas]
    assert errors_by_alpha(tree, held, alphas) == pytest.approx(expected)


def test_the_help_pages_table():
    for method, leaves in (("post", 4), ("pre", 3)):
        result = prune("late", validation_rows="1-5", method=method)
        assert (result["full_leaves"], result["full_accuracy"]) == (5, 0.8)
        assert (result["leaves"], result["validation_accuracy"]) == (leaves, 1)


@pytest.mark.parametrize("method", ["pre", "post", "cost_complexity"])
def test_one_class_is_one_leaf(method):
    result = prune({"x": [3, 1, 4, 1], "kind": ["a"] * 4}, label="kind", method=method)
    assert (result["full_leaves"], result["leaves"]) == (1, 1)


@pytest.mark.parametrize("rows", ["1-16", "99", "two"])
def test_bad_validation_rows_are_refused_by_name(rows):
    with pytest.raises(UserError) as refusal:
        prune("late", validation_rows=rows)
    assert refusal.value.setting == "validation_rows"
