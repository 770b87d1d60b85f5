"""The lines of logistic regression."""

from bvstudio.demos.common.code.families import Fitting

from bvstudio.demos.core.script import Script
from bvstudio.engine.models.logistic import Logistic
from bvstudio.text import tr

_TEMPLATE = """
def fit(X, y, degree=$degree, penalty=$penalty):
    if degree == 0 or y.min() == y.max():
        shares = np.bincount(y, minlength=$classes) / len(y)
        odds = np.log(shares[1:] / shares[0]) if shares.min() else [np.nan]
        return classifier(lambda X: np.tile(shares, (len(X), 1)), np.array(odds))
    terms = PolynomialFeatures(degree, include_bias=False).fit(X)
    scaler = StandardScaler().fit(terms.transform(X))
    spread = scaler.scale_  #if standard
    spread = 1 if penalty else scaler.scale_  #unless standard
    C = 1 / (2 * penalty) if penalty else np.inf
    model = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-10, max_iter=1000)
    model.fit((terms.transform(X) - scaler.mean_) / spread, y)
    w = model.coef_[0] / spread

    def shares(X):
        if not len(X):
            return np.empty((0, 2))
        return model.predict_proba((terms.transform(X) - scaler.mean_) / spread)

    return classifier(shares, np.append(model.intercept_ - w @ scaler.mean_, w))
"""
_WEIGHTS = """
def weights_of(model, degree):
    return model.weights
"""


def write(script: Script, model: Logistic, fitting: Fitting) -> None:
    comment = tr("Logistic regression minimises Σ log loss + λΣw², so C = 1 / (2λ).‖逻辑回归最小化 Σ 对数损失 + λΣw²，因此 C = 1 / (2λ)。")
    comment += "\n" + tr("With λ = 0 and separable classes no weights are best, so answers can differ.‖λ = 0 且类别可分时没有最优的权重，结果可能不同。")
    standard = model.scale == "standard"
    script.add(comment, _TEMPLATE, **vars(model), standard=standard, classes=fitting.classes)


def write_weights(script: Script, model: Logistic, fitting: Fitting) -> None:
    script.add(tr("The intercept and the weights, in the data's units."), _WEIGHTS)


def effort(model: Logistic) -> int:
    """The time of one fit, against a plain polynomial's."""
    return 20
