"""The lines of nearest neighbours, in NumPy since scikit-learn has no rule for ties."""

from bvstudio.demos.common.code.families import Fitting
from bvstudio.demos.core.script import Script
from bvstudio.engine.models.neighbours import Neighbours
from bvstudio.text import tr

_IN_ORDER = """
def fit(X, y, neighbours=$neighbours):
    k, order = min(neighbours, len(y)), np.argsort(X[:, 0], kind="stable")
    x = X[order, 0]
    means = np.convolve(y[order], np.ones(k) / k, "valid")
    halfway = (x[:-k] + x[k:]) / 2
    return SimpleNamespace(predict=lambda X: means[np.searchsorted(halfway, X[:, 0])])
"""
_BY_DISTANCE = """
def fit(X, y, neighbours=$neighbours):
    spread = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)  #if standard

    def nearest(row):
        squares = (((X - row) / spread) ** 2).sum(axis=1)  #if standard
        squares = ((X - row) ** 2).sum(axis=1)  #unless standard
        digits, powers = np.frexp(squares)
        return np.argsort(np.ldexp(digits.round(12), powers), kind="stable")[:neighbours]

    def mean(new):  #unless classes
        return np.array([y[nearest(row)].mean() for row in new])  #unless classes
    def shares(new):  #if classes
        votes = [np.eye($classes)[y[nearest(row)]].mean(axis=0) for row in new]  #if classes
        return np.reshape(votes, (-1, $classes))  #if classes

    return SimpleNamespace(predict=mean)  #unless classes
    return classifier(shares)  #if classes
"""


def write(script: Script, model: Neighbours, fitting: Fitting) -> None:
    if fitting.single and not fitting.classes:
        comment = tr(
            "In order of x, the k nearest rows are a run. It moves on at each halfway point."
        )
        script.add(comment, _IN_ORDER, neighbours=model.neighbours)
        return
    script.add(
        tr("The k nearest rows. Of those equally near up to rounding, the earlier one counts."),
        _BY_DISTANCE,
        neighbours=model.neighbours,
        standard=model.scale == "standard",
        classes=fitting.classes,
    )


def effort(model: Neighbours) -> int:
    """The time of one fit, against a plain polynomial's."""
    return 2
