"""The script of validation.choose_k."""

import numpy as np

from bvstudio.demos.common.code.families import write_fit, write_universes
from bvstudio.demos.common.code.formula import write_formula_world
from bvstudio.demos.common.code.rows import write_error
from bvstudio.demos.core.script import Script
from bvstudio.demos.validation.choose_k.compute import ChooseKResult
from bvstudio.demos.validation.choose_k.settings import ChooseKValues
from bvstudio.demos.validation.choose_k.universes import TEST_POINTS, class_count, draw_universes
from bvstudio.text import tr

_NUMBERS = """
xs, ys = draw((universes, $points), "universes", "universes noise")
xs, grid = xs[..., None], (np.arange($tests) + 0.5) * 2 / $tests - 1

def true_error(model, universe):
    return error(truth(grid), model.predict(grid[:, None])) + noise**2
"""
_CLASSES = """
cells = np.stack(list(table.values()), axis=-1).reshape(-1, $points + $tests, len(table))
xs, ys = cells[:, :$points, :-1], cells[:, :$points, -1].astype(int)

def true_error(model, universe):
    fresh = cells[universe, $points:]
    return error(fresh[:, -1], model.predict(fresh[:, :-1]))
"""
_VALIDATE = """
def cross_validate(X, y, k):
    order = np.arange(len(y))
    by_class, dealt = np.argsort(y, kind="stable"), order % k  #if stratified
    dealt = dealt[np.lexsort((dealt, y[by_class]))]  #if stratified
    order = by_class[np.argsort(dealt, kind="stable")]  #if stratified
    errors = []
    for held in np.array_split(order, k):
        trains = order[~np.isin(order, held)]
        errors.append(error(y[held], fit(X[trains], y[trains]).predict(X[held])))
    return np.mean(errors)

folds, estimates, true_errors = $folds, [], []
for universe, order in enumerate(stream("folds").rand(universes, $points).argsort(axis=1)):
    X, y = xs[universe, order], ys[universe, order]
    estimates.append([cross_validate(X, y, k) for k in folds])
    true_errors.append(true_error(fit(X, y), universe))
"""
_RESULT = """
result = {
    "folds": folds,
    "true_error": np.mean(true_errors),
    "cv_mean": np.mean(estimates, axis=0),
    "cv_spread": np.std(estimates, axis=0, ddof=1),
}
"""
_PLOT = """
figure, axes = plt.subplots(layout="constrained")
axes.errorbar(list(map(str, folds)), result["cv_mean"], result["cv_spread"], fmt="o", capsize=4)
axes.axhline(result["true_error"], color="black", linestyle="--", label=$true)
axes.set(xlabel="K", ylabel=$cv)
axes.legend()
"""


def write(script: Script, result: ChooseKResult, now: ChooseKValues) -> None:
    classes, sizes = class_count(now.data, now), {"points": now.points, "tests": TEST_POINTS}
    write_universes(script, now.universes, [now.chosen], sum(result.folds) + 1)
    if classes:
        drawn = draw_universes(now.data, now, classes)
        x, y = (np.hstack(pair) for pair in zip(drawn.samples, drawn.tests, strict=True))
        columns = {f"x{j + 1}": x[..., j].ravel() for j in range(x.shape[-1])}
        comment = tr("Universe by universe: its sample, and then fresh points for its true error.")
        script.table(comment, {**columns, "class": y.ravel()})
        script.streams(now.seed)
    else:
        write_formula_world(script, now)
    write_fit(script, now.chosen, not classes, classes)
    write_error(script, now.measure)
    comment = tr("Each universe's sample, and the true error of a model.")
    script.add(comment, _CLASSES if classes else _NUMBERS, **sizes)
    script.add(
        tr("In each universe, shuffle the rows and cross-validate with each K."),
        _VALIDATE,
        **sizes,
        folds=list(result.folds),
        stratified=classes and now.scheme == "stratified",
    )
    script.result(_RESULT)
    script.plot(_PLOT, true=tr("true error"), cv=tr("cross-validation"))
