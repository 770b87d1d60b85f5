"""The lines of a polynomial."""

from bvstudio.demos.common.code.families import Fitting
from bvstudio.demos.common.code.weights import write_solve
from bvstudio.demos.core.script import Script
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.text import tr

_PLAIN = """
def fit(X, y, degree=$degree):
    x = X[:, 0]
    curve = Polynomial.fit(x, y, min(degree, len(set(x)) - 1))
    return SimpleNamespace(predict=lambda X: curve(X[:, 0]), curve=curve)
"""
_GENERAL = """
def fit(X, y, degree=$degree, penalty=$penalty):
    centre = 0 if penalty else X[:, 0].mean()
    if not penalty:  #if single
        degree = min(degree, len(set(X[:, 0])) - 1)  #if single

    def terms(X):
        return np.column_stack([(X[:, :1] - centre) ** np.arange(degree + 1), X[:, 1:]])

    scaler = StandardScaler().fit(terms(X))
    w = solve(scaler.transform(terms(X)), y - y.mean(), penalty, scaler.scale_) / scaler.scale_
    w[0] = y.mean() - w[1:] @ scaler.mean_[1:]
    curve = Polynomial(w[: degree + 1], domain=[centre - 1, centre + 1])
    return SimpleNamespace(predict=lambda X: terms(X) @ w, curve=curve, further=w[degree + 1 :])
"""
_WEIGHTS = """
def weights_of(model, degree):
    powers = model.curve.convert().coef
    powers = np.pad(powers, (0, degree + 1 - len(powers)))
    return powers  #if plain
    return np.append(powers, model.further)  #unless plain
"""


def write(script: Script, model: Polynomial, fitting: Fitting) -> None:
    if fitting.single and not fitting.penalised:
        script.add(tr("A polynomial by least squares."), _PLAIN, degree=model.degree)
        return
    write_solve(script, fitting.penalised, model.penalty_kind, model.scale)
    comment = tr("Powers of the first input, and a weight for each further one.")
    script.add(comment, _GENERAL, **vars(model), single=fitting.single)


def write_weights(script: Script, model: Polynomial, fitting: Fitting) -> None:
    comment = tr("The intercept and the weights, in the data's units.")
    script.add(comment, _WEIGHTS, plain=fitting.single and not fitting.penalised)


def effort(model: Polynomial) -> int:
    """The time of one fit, against a plain polynomial's."""
    return 8 if model.penalty else 1
