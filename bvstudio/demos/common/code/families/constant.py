"""The lines of a constant."""

from bvstudio.demos.common.code.families import Fitting
from bvstudio.demos.core.script import Script
from bvstudio.engine.models.constant import Constant
from bvstudio.text import tr

_TEMPLATE = """
def fit(X, y, constant=$constant):
    return SimpleNamespace(predict=lambda X: np.full(len(X), constant))
"""


def write(script: Script, model: Constant, fitting: Fitting) -> None:
    script.add(tr("This model ignores the data."), _TEMPLATE, constant=model.constant)


def effort(model: Constant) -> int:
    """The time of one fit, against a plain polynomial's."""
    return 1
