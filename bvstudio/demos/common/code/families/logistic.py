"""The lines of logistic regression."""

from bvstudio.demos.common.code.families import Fitting
from bvstudio.demos.core.script import Script
from bvstudio.engine.models.logistic import Logistic
from bvstudio.text import tr

_NEWTON = """
def newton(A, y):
    _, strengths, directions = np.linalg.svd(A, full_matrices=False)
    kept = strengths > 1e-11 * strengths[0]
    basis = directions[kept].T / strengths[kept]
    signed, w = A @ basis * (2 * y[:, None] - 1), np.zeros(kept.sum())
    loss = lambda w: np.logaddexp(0, -signed @ w).sum()
    for _ in range(100):
        wrong = np.exp(-np.logaddexp(0, signed @ w))
        slope, hessian = -wrong @ signed, signed.T * (wrong * (1 - wrong)) @ signed
        step = np.linalg.solve(hessian + 1e-15 * np.eye(len(w)), slope)
        if step @ slope < 1e-10 + 1e-13 * loss(w):
            return basis @ (w if np.abs(signed @ step).max() > 0.3 else w - step)
        while loss(w - step) > loss(w) - 1e-4 * step @ slope:
            step /= 2
        w = w - step
    return basis @ w
"""
_TEMPLATE = """
def fit(X, y, degree=$degree, penalty=$penalty):
    if y.min() == y.max():
        shares = np.eye($classes)[y[0]]
        return classifier(lambda X: np.tile(shares, (len(X), 1)))
    terms = PolynomialFeatures(degree).fit(X)
    scaler = StandardScaler().fit(terms.transform(X))
    Z = scaler.transform(terms.transform(X))
    if penalty:  #if both
        w = penalised(Z, y, penalty, scaler.scale_)  #if both
    else:  #if both
        w = newton(np.column_stack([np.ones(len(y)), Z[:, 1:]]), y)  #if both
    w = penalised(Z, y, penalty, scaler.scale_)  #unless free
    w = newton(np.column_stack([np.ones(len(y)), Z[:, 1:]]), y)  #unless penalised
    w = w / scaler.scale_
    w[0] -= w[1:] @ scaler.mean_[1:]

    def shares(X):
        z = terms.transform(X) @ w if len(X) else np.empty(0)
        return np.exp(-np.logaddexp(0, np.column_stack([z, -z])))

    return classifier(shares, w)
"""
_PENALISED = """
def penalised(Z, y, penalty, spread):
    model = LogisticRegression(C=1 / (2 * penalty), solver="newton-cholesky", tol=1e-10)
    w = model.fit(Z, y).coef_[0]  #if standard
    w = model.fit(Z * spread, y).coef_[0] * spread  #unless standard
    return np.append(model.intercept_, w[1:])
"""
_WEIGHTS = """
def weights_of(model, degree):
    return model.weights
"""


def write(script: Script, model: Logistic, fitting: Fitting) -> None:
    if fitting.penalised:
        comment = tr("Logistic regression minimises Σ log loss + λΣw², so C = 1 / (2λ).")
        script.add(comment, _PENALISED, standard=model.scale == "standard")
    if fitting.free:
        comment = tr("Newton's method on the log loss. It also ends if the classes are separable.")
        script.add(comment, _NEWTON)
    comment = tr("The log odds are a weighted sum of all products up to the degree.")
    both = fitting.penalised and fitting.free
    script.add(comment, _TEMPLATE, **vars(model), **vars(fitting), both=both)


def write_weights(script: Script, model: Logistic, fitting: Fitting) -> None:
    script.add(tr("The intercept and the weights, in the data's units."), _WEIGHTS)


def effort(model: Logistic) -> int:
    """The time of one fit, against a plain polynomial's."""
    return 20
