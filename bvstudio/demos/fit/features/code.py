"""The script of fit.features."""

import numpy as np

from bvstudio.demos.common.code.rows import joined, write_error, write_inputs, write_table
from bvstudio.demos.common.code.weights import write_solve
from bvstudio.demos.common.inputs import load_regression
from bvstudio.demos.core.script import Script, shown
from bvstudio.demos.fit.features.compute import FeaturesResult
from bvstudio.demos.fit.features.settings import FeaturesValues
from bvstudio.text import tr

_FIT = """
degree, further_degrees, penalty = $degree, $degrees, $penalty

def design(group):
    count = group.max() + 1
    own = [(group == g) * X[:, 0] ** k for g in range(count) for k in range(degree + 1)]
    shared = [X[:, j] ** k for j, top in enumerate(further_degrees, 1) for k in range(1, top + 1)]
    return np.column_stack(own + shared), np.arange(count) * (degree + 1)

def fit(A, intercepts):
    A, target = A[train], y[train]
    ones = A[:, intercepts]
    means = np.linalg.pinv(ones)
    spread = StandardScaler().fit(A).scale_
    Z = (A - ones @ (means @ A)) / spread
    Z[:, intercepts] = 0
    w = solve(Z, target - ones @ (means @ target), penalty, spread) / spread
    w[intercepts] = 0
    w[intercepts] = means @ (target - A @ w)
    return w

A, intercepts = design(group)
weights = fit(A, intercepts)
predicted = A @ weights
"""
_STRANGERS = """
pooled, intercept = design(0 * group)
predicted[group < 0] = pooled[group < 0] @ fit(pooled, intercept)
"""
_RESULT = """
names = $names
squares = np.sum((y - predicted)[train] ** 2)
lengths = np.linalg.norm(A[train], axis=0)  #if sure
unit_errors = np.linalg.norm(np.linalg.pinv(A[train] / lengths), axis=1) / lengths  #if sure
sigma = np.sqrt(squares / (train.sum() - len(weights)))  #if sure
result = {
    "weights": dict(zip(names, weights.tolist())),
    "standard_errors": dict(zip(names, (sigma * unit_errors).tolist())),  #if sure
    "train_error": error(y[train], predicted[train]),
    "test_error": error(y[test], predicted[test]),
    "r_squared": 1 - squares / np.sum((y[train] - y[train].mean()) ** 2),  #if varies
}
"""
_CURVES = """
figure, axes = plt.subplots(layout="constrained")
for g, name in enumerate($groups):
    mine, colour = group == g, f"C{g}"
    axes.scatter(X[mine & train, 0], y[mine & train], color=colour, label=name)
    axes.scatter(X[mine & test, 0], y[mine & test], color=colour, marker="x", alpha=0.4)
    grid = np.linspace(X[mine, 0].min(), X[mine, 0].max(), 200)
    axes.plot(grid, Polynomial(weights[intercepts[g] :][: degree + 1])(grid), color=colour)
axes.set(xlabel=$x, ylabel=$y)
axes.legend()
"""
_PREDICTIONS = """
figure, axes = plt.subplots(layout="constrained")
axes.scatter(y[test], predicted[test], s=12, color="C1", alpha=0.6, label=$test)  #if tests
axes.scatter(y[train], predicted[train], s=20, color="black", label=$train)
axes.axline((y.mean(), y.mean()), slope=1)
axes.set(xlabel=$y, ylabel="ŷ")
axes.legend()
"""


def write(script: Script, result: FeaturesResult, now: FeaturesValues) -> None:
    rows, sample = result.rows, result.rows.sample
    raw = load_regression(now.data, result.settings, now.features, [now.group] * bool(now.group))
    inputs, y = joined(raw.train, raw.test), np.append(sample.train.y, sample.test.y)
    group = np.append(rows.train.group, rows.test.group)
    write_table(script, inputs, sample.y_name, y, len(sample.train), further={"group": group})
    write_inputs(script, inputs)
    write_solve(script, now.penalty > 0, now.penalty_kind, now.scale)
    script.add(
        tr("Each group has its own curve in x. Its intercept is never penalised."),
        _FIT,
        degree=now.degree,
        degrees=list(result.model.degrees),
        penalty=now.penalty,
    )
    if (group < 0).any():
        script.add(
            tr("The model without groups predicts the rows of a group that never trains."),
            _STRANGERS,
        )
    write_error(script, now.metric)
    errors = result.standard_errors
    sure = errors is not None and np.isfinite(errors).all()
    script.result(_RESULT, names=result.names, sure=sure, varies=np.ptp(sample.train.y))
    script.plot(
        _PREDICTIONS if rows.features or now.page == "predictions" else _CURVES,
        groups=[shown(sample.table.word(level)) or tr("training set") for level in rows.levels],
        x=shown(sample.x_label),
        y=shown(sample.y_label),
        tests=len(sample.test),
        train=tr("training set"),
        test=tr("test set"),
    )
