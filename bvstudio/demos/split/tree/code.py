"""The script of split.tree."""

from bvstudio.demos.core.script import Script
from bvstudio.demos.split.common.code import plot_tree, write_trees, write_walks
from bvstudio.demos.split.tree.compute import TreeResult
from bvstudio.demos.split.tree.settings import TreeValues

_RESULT = """
tree = grow(X[train], Y[train], np.ones(train.sum()), depth=$depth)
result = {"leaves": len(leaves(tree)), "depth": depth_of(tree)}
for name, rows in (("train", train), ("test", test)):
    result[f"{name}_accuracy"] = 1 - error(estimate(tree, X[rows]), y[rows])  #if classes
    result[f"{name}_error"] = error(estimate(tree, X[rows]), y[rows])  #unless classes
"""


def write(script: Script, result: TreeResult, now: TreeValues) -> None:
    grower = result.grower
    write_trees(script, grower.rows, grower.method, grower.overruled)
    write_walks(script, grower.rows)
    script.result(_RESULT, depth=now.max_depth, classes=grower.rows.classes)
    plot_tree(script, grower.rows)
