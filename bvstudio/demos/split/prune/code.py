"""The script of split.prune."""

from bvstudio.demos.core.script import Script
from bvstudio.demos.split.common.code import (
    plot_tree,
    write_trees,
    write_walks,
)
from bvstudio.demos.split.common.overruling import read_overruled
from bvstudio.demos.split.prune.compute import PruneResult
from bvstudio.demos.split.prune.settings import PruneValues
from bvstudio.text import tr

_FULL = """
def grown(rows):
    return grow(X[rows], Y[rows], np.ones(rows.sum()), depth=$depth)

def error_on(rows, tree):
    return error(estimate(tree, X[rows]), y[rows])

tree = grown(train)
full_leaves, full_error = len(leaves(tree)), error_on(test, tree)
"""
_PRE = """
for node in nodes(tree):
    node["spare"], node["children"] = node["children"], {}
waiting = [tree]
for node in waiting:
    before, node["children"] = error_on(test, tree), node["spare"]
    if error_on(test, tree) < before * (1 - 1e-10):
        waiting += node["children"].values()
    else:
        node["children"] = {}
"""
_POST = """
layers = [[tree]]
while layers[-1]:
    layers.append([child for node in layers[-1] for child in node["children"].values()])
for node in [node for layer in layers[::-1] for node in layer if node["children"]]:
    before, children = error_on(test, tree), node["children"]
    node["children"] = {}
    if not error_on(test, tree) < before * (1 - 1e-10):
        node["children"] = children
"""
_COST = """
def saving(node):
    ends = leaves(node)
    saved = node["impurity"] - sum(end["impurity"] for end in ends)
    return saved / max(len(ends) - 1, 1) if saved > 1e-10 * node["impurity"] else 0

def cheapest(node, alpha):
    kept = {**node, "children": {k: cheapest(c, alpha) for k, c in node["children"].items()}}
    return kept if saving(kept) > alpha * (1 + 1e-10) else {**node, "children": {}}

alphas, trees = [0], [cheapest(tree, 0)]
while trees[-1]["children"]:
    alphas.append(min(saving(node) for node in nodes(trees[-1]) if node["children"]))
    trees.append(cheapest(trees[-1], alphas[-1]))
"""
_VALIDATE = """
n, cv_error = train.sum(), np.zeros(len(alphas))
middles = np.append(np.sqrt(np.multiply(alphas[:-1], alphas[1:])), np.inf)
for part in np.array_split(stream("folds").permutation(n), $folds):
    held = np.isin(np.arange(len(y)), part)
    own = grown(train & ~held)
    for k, alpha in enumerate(middles * (n - len(part)) / n):
        own = cheapest(own, alpha)
        cv_error[k] += error_on(held, own) * len(part) / n
best = np.flatnonzero(cv_error <= cv_error.min() + 1e-9 * cv_error.max())[-1]
tree = trees[best]
"""
_RESULT = """
result = {
    "leaves": len(leaves(tree)),
    "full_leaves": full_leaves,
    "validation_error": error_on(test, tree),  #if tests
    "full_error": full_error,  #if tests
    "validation_accuracy": 1 - error_on(test, tree),  #if accuracy
    "full_accuracy": 1 - full_error,  #if accuracy
    "alphas": np.array(alphas),  #if costs
    "leaves_by_alpha": [len(leaves(own)) for own in trees],  #if costs
    "cv_error": cv_error,  #if costs
    "alpha": alphas[best],  #if costs
}
"""


def write(script: Script, result: PruneResult, now: PruneValues) -> None:
    rows, costs = result.rows, result.costs
    write_trees(script, rows, now.splitting, read_overruled(rows, now.overruled), costs=costs)
    write_walks(script, rows)
    script.add(
        tr("The full tree. The test rows are the validation set."), _FULL, depth=now.max_depth
    )
    if costs:
        script.add(
            tr("Cost = total impurity + α × leaves. Cut the weakest link, again and again."), _COST
        )
        script.streams(now.seed)
        comment = tr("Cross-validate the middle of each tree's range of α, and keep the best tree.")
        script.add(comment, _VALIDATE, folds=costs.folds)
    elif now.method == "pre":
        script.add(tr("From the root, make a split only if the validation error falls."), _PRE)
    else:
        script.add(
            tr("From the deepest level, make a node a leaf only if the validation error falls."),
            _POST,
        )
    tests = len(rows.tests)
    script.result(_RESULT, tests=tests, accuracy=tests and rows.classes, costs=costs)
    plot_tree(script, rows)
