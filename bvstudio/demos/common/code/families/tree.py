"""The lines of a decision tree."""

from bvstudio.demos.common.code.families import Fitting
from bvstudio.demos.common.code.trees import write_grower
from bvstudio.demos.core.script import Script
from bvstudio.engine.models.tree import DecisionTree
from bvstudio.engine.trees.splits import Method
from bvstudio.text import tr

_TEMPLATE = """
def fit(X, y, max_depth=$max_depth):
    tree = grow(X, y[:, None], np.ones(len(y)), max_depth)  #unless classes
    return SimpleNamespace(predict=lambda X: estimate(tree, X)[:, 0])  #unless classes
    tree = grow(X, np.eye($classes)[y], np.ones(len(y)), max_depth)  #if classes
    return classifier(lambda X: estimate(tree, X))  #if classes
"""


def write(script: Script, model: DecisionTree, fitting: Fitting) -> None:
    criterion = model.criterion if fitting.classes else "squares"
    write_grower(script, Method(criterion, min_leaf=model.min_leaf))
    comment = tr("One tree, in which every row weighs 1.")
    script.add(comment, _TEMPLATE, max_depth=model.max_depth, classes=fitting.classes)


def effort(model: DecisionTree) -> int:
    """The time of one fit, against a plain polynomial's."""
    return 1 + 2 * model.max_depth
