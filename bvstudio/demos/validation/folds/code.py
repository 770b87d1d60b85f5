"""The script of validation.folds."""

import numpy as np

from bvstudio.demos.common.code.families import write_fit
from bvstudio.demos.common.code.rows import (
    joined,
    write_error,
    write_inputs,
    write_table,
)
from bvstudio.demos.common.code.sweeps import write_sweep
from bvstudio.demos.core.script import Script, Source
from bvstudio.demos.validation.folds.compute import FoldsResult
from bvstudio.demos.validation.folds.settings import FoldsSettings
from bvstudio.engine.metrics import rounding_error
from bvstudio.text import tr

_VALIDATE = """
def fold_errors_of(k):
    trains = train & (fold < k)  #if in_time
    trains = train & (fold != k)  #unless in_time
    held = train & (fold == k)
    X = encode(trains)  #if text
    models = (fit(X[trains], y[trains], $setting=value) for value in values)
    return [error(y[held], model.predict(X[held])) for model in models]

fold_errors = np.array([fold_errors_of(k) for k in range($folds)]).T
cv_error = fold_errors.mean(axis=1)
standard_error = fold_errors.std(axis=1, ddof=1) / np.sqrt($folds)
"""
_CHOOSE = """
competing = $competing
least = max(cv_error[competing].min(), $floor)
best = next(m for m in competing if cv_error[m] * (1 - 1e-9) <= least)
limit = cv_error[best] + standard_error[best]
near = next(m for m in competing if cv_error[m] * (1 - 1e-9) <= limit)
model = fit(X[train], y[train], $setting=values[best])
"""
_RESULT = """
result = {
    "values": values,
    "fold_errors": fold_errors,
    "cv_error": cv_error,
    "standard_error": standard_error,
    "accuracy": 1 - cv_error,  #if classes
    "best": values[best],
    "one_se_best": values[near],
    "weights": dict(zip($names, weights_of(model, $degree).tolist())),  #if names
    "test_error": error(y[test], model.predict(X[test])),
}
"""
_PLOT = """
figure, axes = plt.subplots(layout="constrained")
axes.plot(values, fold_errors, ".", color="lightgrey")
axes.errorbar(values, cv_error, standard_error, fmt="o-", capsize=3, label=$cv)
axes.plot(values[best], cv_error[best], "*", markersize=16, zorder=3, label=$least)
axes.set_yscale("log")  #if steep
axes.set_ylabel($error)
draw_axis(axes)
"""


def write(script: Script, result: FoldsResult, now: FoldsSettings) -> None:
    rows, sample, sweep = result.rows, result.sample, result.sweep
    inputs, y = joined(rows.train, rows.test), np.append(sample.train.y, sample.test.y)
    write_table(
        script,
        inputs,
        sample.y_name,
        y.astype(np.intp) if rows.classes else y,
        len(sample.train),
        rows.labelled.classes if rows.labelled else (),
        {"fold": np.append(result.dealt.of_row, np.full(len(sample.test), -1))},
    )
    write_inputs(script, inputs)
    winner, names = sweep.models[result.best], list(result.weights or ())
    write_fit(script, winner, inputs.single, rows.classes, sweep.models, bool(names))
    write_error(script, now.measure)
    write_sweep(script, sweep)
    setting, in_time = Source(sweep.setting), result.dealt.in_time
    comment = (
        tr("Each fold is predicted from the earlier rows alone.")
        if in_time
        else tr("Each fold is predicted by models that were fitted without it.")
    )
    script.add(
        comment,
        _VALIDATE,
        setting=setting,
        folds=result.folds,
        in_time=in_time,
        text=inputs.has_text,
    )
    allowed = result.determined | ~result.determined.any()
    script.add(
        tr("Of the models that the rows determine, simplest first, pick the best and refit it."),
        _CHOOSE,
        setting=setting,
        competing=[index for index in sweep.simplest_first if allowed[index]],
        floor=float(f"{rounding_error(sample.train.y, now.measure):.2g}"),
    )
    script.result(_RESULT, classes=rows.classes, names=names, degree=winner.curve_degree)
    steep = result.fold_errors.max() > 30 * result.cv_error.min() > 0 and not rows.classes
    words = {"cv": tr("cross-validation"), "least": tr("best"), "error": tr("error")}
    script.plot(_PLOT, **words, steep=steep)
