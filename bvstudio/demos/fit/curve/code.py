"""The script of fit.curve."""

import numpy as np

from bvstudio.demos.common.code.families import write_fit
from bvstudio.demos.common.code.rows import (
    write_error,
    write_inputs,
    write_table,
)
from bvstudio.demos.common.code.sweeps import write_sweep
from bvstudio.demos.core.script import Script, Source, shown
from bvstudio.demos.fit.curve.compute import CurveResult
from bvstudio.demos.fit.curve.settings import CurveValues
from bvstudio.engine.models.encoding import RawInputs
from bvstudio.text import tr

_FIT = """
def errors_of(model):
    return [error(y[rows], model.predict(X[rows])) for rows in (train, test)]

model = fit(X[train], y[train])
errors = np.array([errors_of(fit(X[train], y[train], $setting=value)) for value in values])
"""
_RESULT = """
squares = np.sum((y[train] - model.predict(X[train])) ** 2)
result = {
    "coefficients": weights_of(model, $degree),  #if weights
    "train_error": errors_of(model)[0],
    "test_error": errors_of(model)[1],
    "r_squared": 1 - squares / np.sum((y[train] - y[train].mean()) ** 2),  #if varies
    "hand_loss": np.sum((y[train] - ($b + $w * X[train, 0])) ** 2),  #if hand
    "values": values,
    "train_errors": errors[:, 0],
    "test_errors": errors[:, 1],
}
"""
_PLOT = """
figure, (left, right) = plt.subplots(1, 2, figsize=(11, 4.5), layout="constrained")
left.scatter(X[test, 0], y[test], s=12, color="C1", alpha=0.6, label=$test)  #if tests
left.scatter(X[train, 0], y[train], s=20, color="black", label=$train)
left.set(xlabel=$x, ylabel=$y, ylim=left.get_ylim())
grid = np.linspace(X.min(), X.max(), 400)
left.plot(grid, model.predict(grid[:, None]), label=$fit)
left.plot(grid, $b + $w * grid, "C2--", label=$by_hand)  #if hand
left.legend()
right.plot(values, errors[:, 0], "o-", color="black", label=$train)
right.plot(values, errors[:, 1], "s-", color="C1", label=$test)  #if tests
right.set(ylabel=$error, yscale="log")  #if varies
top = 30 * error(y, y[train].mean())  #if varies
right.set_ylim(max(np.nanmin(errors) / 2, top / 1e8), top)  #if varies
draw_axis(right)
"""


def write(script: Script, result: CurveResult, now: CurveValues) -> None:
    sample, errors = result.sample, result.errors
    train, test, sweep = sample.train, sample.test, errors.sweep
    model, weights = sweep.models[errors.chosen], result.fit.coefficients is not None
    inputs = RawInputs((sample.x_name,), ((),), ((0,),), np.append(train.x, test.x)[:, None])
    write_table(script, inputs, sample.y_name, np.append(train.y, test.y), len(train))
    write_inputs(script, inputs)
    write_fit(script, model, True, rivals=sweep.models, weights=weights)
    write_error(script, now.metric)
    write_sweep(script, sweep)
    script.add(
        tr("Fit the chosen model, and one for each value."), _FIT, setting=Source(sweep.setting)
    )
    if free := np.flatnonzero(np.isnan(errors.train)).tolist():
        comment = tr("The rows do not determine these models.")
        script.add(comment, "errors[$free] = np.nan", free=free)
    both = {"hand": now.page == "hand", "w": now.hand_w, "b": now.hand_b, "varies": np.ptp(train.y)}
    script.result(_RESULT, **both, weights=weights, degree=model.curve_degree)
    script.plot(
        _PLOT,
        **both,
        tests=len(test),
        x=shown(sample.x_label),
        y=shown(sample.y_label),
        train=tr("training set"),
        test=tr("test set"),
        fit=tr("fit"),
        by_hand=tr("by hand"),
        error=tr("error"),
    )
