"""The lines of boosting."""

from bvstudio.demos.common.code.families import Fitting
from bvstudio.demos.common.code.trees import write_grower
from bvstudio.demos.core.script import Script
from bvstudio.engine.models.boosting import Boosting
from bvstudio.engine.trees.splits import Method
from bvstudio.text import tr

_TEMPLATE = """
def fit(X, y, trees=$trees, max_depth=$max_depth, shrinkage=$shrinkage):
    grown, residuals = [], y - y.mean()
    for _ in range(trees):
        grown.append(grow(X, residuals[:, None], np.ones(len(y)), max_depth))
        residuals = residuals - shrinkage * estimate(grown[-1], X)[:, 0]

    def predict(X):
        return y.mean() + shrinkage * sum(estimate(tree, X)[:, 0] for tree in grown)

    return SimpleNamespace(predict=predict)
"""


def write(script: Script, model: Boosting, fitting: Fitting) -> None:
    write_grower(script, Method("squares"))
    script.add(
        tr("Boosting: from the mean, each tree is fitted to the residuals."),
        _TEMPLATE,
        **vars(model),
    )


def effort(model: Boosting) -> int:
    """The time of one fit, against a plain polynomial's."""
    return model.trees * (1 + 2 * model.max_depth)
