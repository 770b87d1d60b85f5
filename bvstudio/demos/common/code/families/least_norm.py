"""The lines of the fit of least norm."""

from bvstudio.demos.common.code.families import Fitting
from bvstudio.demos.core.script import Script
from bvstudio.engine.models.least_norm import LeastNorm
from bvstudio.text import tr

_TEMPLATE = """
def fit(X, y, terms=$terms):
    centre, reach = 0, 1
    if np.abs(X).max() > 1:
        centre, reach = (X.min() + X.max()) / 2, np.ptp(X) / 2 or 1

    def columns(X):
        x = np.clip((X[:, 0] - centre) / reach, -1, 1)
        return np.polynomial.legendre.legvander(x, terms - 1)

    w = np.linalg.lstsq(columns(X), y, rcond=1e-13)[0]
    return SimpleNamespace(predict=lambda X: columns(X) @ w)
"""


def write(script: Script, model: LeastNorm, fitting: Fitting) -> None:
    comment = tr(
        "Legendre polynomials on −1…1. Of the best weights, lstsq gives the least in norm."
    )
    script.add(comment, _TEMPLATE, terms=model.terms)


def effort(model: LeastNorm) -> int:
    """The time of one fit, against a plain polynomial's."""
    return 2 + model.terms // 10
