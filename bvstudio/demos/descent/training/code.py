"""The script of descent.training."""

import numpy as np

from bvstudio.demos.common.code.rows import joined, write_inputs, write_table
from bvstudio.demos.common.inputs import load_regression
from bvstudio.demos.common.labelled.loading import load_labelled
from bvstudio.demos.core.script import Script
from bvstudio.demos.descent.common.code import write_descent
from bvstudio.demos.descent.training.compute import WRONG_BY, TrainingResult
from bvstudio.demos.descent.training.settings import TrainingValues
from bvstudio.text import tr

_COLUMNS = """
A = np.column_stack([X[:, :1] ** np.arange($degree + 1), X[:, 1:]])  #unless classes
A = PolynomialFeatures($degree).fit_transform(X)  #if classes
scaler = StandardScaler().fit(A[train])  #if standard
A[:, 1:] = scaler.transform(A)[:, 1:]  #if standard
A_train, y_train, penalty = A[train], y[train], $penalty
"""
_LOSS = """
def row_losses(z, y):
    return (y - z) ** 2  #unless classes
    return np.logaddexp(0, z * (1 - 2 * y))  #if classes

def loss(w):
    total = row_losses(A_train @ w, y_train).sum() + penalty * w[1:] @ w[1:]
    return total / len(y_train)  #if mean
    return total  #unless mean

def gradient(w, rows=slice(None)):
    z = A_train[rows] @ w
    by_z = 2 * (z - y_train[rows])  #unless classes
    by_z = 1 / (1 + np.exp(-z)) - y_train[rows]  #if classes
    total = by_z @ A_train[rows] + 2 * penalty * len(z) / len(y_train) * np.append(0, w[1:])
    return total / len(z)  #if mean
    return total  #unless mean
"""
_RESULT = """
start = np.zeros(A.shape[1])
uphill = gradient(start)  #if wrong
start = uphill * $wrong_by / (np.sqrt(np.mean((A_train @ uphill) ** 2)) or 1)  #if wrong
path, losses = descend(start)

def errors_on(columns, y):
    return np.array([row_losses(columns @ w, y).mean() for w in path])

w = path[-1]
w = w / scaler.scale_  #if standard
w[0] -= w[1:] @ scaler.mean_[1:]  #if standard
result = {
    "weights": dict(zip($names, w.tolist())),
    "loss": losses,
    "train_error": errors_on(A_train, y_train),
}
errors = result["validation_error"] = errors_on(A[test], y[test])  #if held
result["best_step"] = np.argmax(errors <= np.nanmin(errors) * (1 + 1e-12))  #if held
"""
_PLOT = """
figure, axes = plt.subplots(layout="constrained")
axes.plot(result["train_error"], color="black", label=$train)
axes.plot(errors, color="C1", label=$validation)  #if held
axes.axvline(result["best_step"], color="grey", linestyle=":")  #if held
axes.set(xlabel=$step, ylabel=$error, xscale="symlog", xlim=(0, None))
axes.legend()
"""


def write(script: Script, result: TrainingResult, now: TrainingValues) -> None:
    source, settings = result.rows.source, result.settings
    if settings.classifies:
        rows = load_labelled(now.data, settings, settings.test_share)
        inputs = rows.inputs[np.append(rows.trains, rows.tests)]
    else:
        raw = load_regression(now.data, settings, settings.features)
        inputs = joined(raw.train, raw.test)
    y = np.append(source.train.y, source.validation.y)
    output = source.output + (f"={source.classes[source.positive]}" if source.classes else "")
    write_table(script, inputs, output, y, len(source.train.y))
    write_inputs(script, inputs)
    flags = {
        "classes": settings.classifies,
        "standard": settings.scale == "standard",
        "mean": settings.reduction == "mean",
        "held": len(source.validation.y),
    }
    comment = tr("A column of ones, and then the model's terms.")
    script.add(comment, _COLUMNS, **flags, degree=settings.degree, penalty=settings.penalty)
    comment = tr("The loss and its gradient. A batch bears its share of the penalty.")
    script.add(comment, _LOSS, **flags)
    write_descent(script, [now.optimizer], now.constants, now.steps, "vector", [result.batches])
    wrong = settings.start == "wrong"
    script.result(_RESULT, **flags, wrong=wrong, wrong_by=WRONG_BY, names=result.rows.names)
    words = {"train": tr("training set"), "validation": tr("validation set")}
    script.plot(_PLOT, **flags, **words, step=tr("step"), error=tr("error"))
