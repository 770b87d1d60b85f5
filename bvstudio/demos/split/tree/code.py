"""The script of split.tree."""

from bvstudio.demos.core.script import Script, Source, shown
from bvstudio.text import tr
import numpy as np
from bvstudio.demos.common.code.families import write_fit, write_universes
from bvstudio.demos.common.code.formula import function_source, write_formula_world
from bvstudio.demos.common.code.rows import joined, write_error, write_inputs, write_labelled, write_likeliest, write_table
from bvstudio.demos.common.code.sweeps import write_sweep
from bvstudio.demos.common.inputs import load_regression
from bvstudio.engine.models.encoding import RawInputs, weight_names
from bvstudio.demos.split.common.code import has_text, plot_tree, write_columns, write_trees, write_walks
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
