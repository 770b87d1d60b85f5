"""The lines of a natural cubic spline."""

from bvstudio.demos.common.code.families import Fitting
from bvstudio.demos.core.script import Script
from bvstudio.engine.models.spline import Spline
from bvstudio.text import tr

_TEMPLATE = """
def fit(X, y, knots=$knots):
    places = np.quantile(X[:, 0], np.linspace(0, 1, knots + 2))
    places = places[np.diff(places, prepend=-np.inf) > 1e-9 * np.ptp(places)]
    if len(places) == 1:
        places = np.append(places, places + np.abs(places) + 1)
    basis = CubicSpline(places, np.eye(len(places)), bc_type="natural")

    def columns(X):
        inside = np.clip(X[:, 0], places[0], places[-1])
        return basis(inside) + basis(inside, 1) * (X[:, 0] - inside)[:, None]

    heights = np.linalg.lstsq(columns(X), y - y.mean(), rcond=1e-11)[0] + y.mean()
    return SimpleNamespace(predict=lambda X: columns(X) @ heights)
"""


def write(script: Script, model: Spline, fitting: Fitting) -> None:
    comment = tr("A natural cubic spline, with knots at quantiles. It is straight beyond its ends.")
    script.add(comment, _TEMPLATE, knots=model.knots)


def effort(model: Spline) -> int:
    """The time of one fit, against a plain polynomial's."""
    return 3
