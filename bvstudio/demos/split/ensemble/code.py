"""The script of split.ensemble."""

from bvstudio.demos.core.script import Script
from bvstudio.demos.split.common.code import (
    write_trees,
)
from bvstudio.demos.split.ensemble.compute import EnsembleResult
from bvstudio.demos.split.ensemble.settings import EnsembleValues
from bvstudio.text import tr

_BOOSTING = """
n, errors = train.sum(), []
estimates = np.full(Y.shape, y[train].mean())
for _ in range($trees):
    tree = grow(X[train], (Y - estimates)[train], np.ones(n), depth=$max_depth)
    estimates += $shrinkage * estimate(tree, X)
    errors.append([error(estimates[rows], y[rows]) for rows in (train, test)])
"""
_FOREST = """
random, n, errors = np.random.RandomState($seed), train.sum(), []
totals, out_totals, out_votes = np.zeros(Y.shape), np.zeros(Y.shape), np.zeros((len(y), 1))
for count in range(1, $trees + 1):
    w = np.bincount(random.randint(n, size=n), minlength=len(y)).astype(float)
    own = estimate(grow(X[w > 0], Y[w > 0], w[w > 0], depth=$max_depth), X)
    totals += own
    out = train & (w == 0)
    out_totals[out] += own[out]
    out_votes[out] += 1
    judged = out_votes[:, 0] > 0
    out_of_bag = error(out_totals[judged] / out_votes[judged], y[judged])
    errors.append([*(error(totals[rows] / count, y[rows]) for rows in (train, test)), out_of_bag])
"""
_PLOT = """
figure, axes = plt.subplots(layout="constrained")
for curve, label in zip(result.values(), $labels):
    if np.isfinite(curve).any():
        axes.plot(np.arange(1, len(curve) + 1), curve, label=label)
axes.set(xlabel=$trees, ylabel=$error)
axes.legend()
"""


def write(script: Script, result: EnsembleResult, now: EnsembleValues) -> None:
    rows, settings = result.rows, result.settings
    tries = 0 if result.adds_up else max(round(settings.feature_share * len(rows.features)), 1)
    write_trees(script, rows, settings.splitting, tries=tries)
    if result.adds_up:
        comment = tr("Boosting: from the mean, each tree is fitted to the residuals.")
    else:
        comment = tr("This forest draws its own rows and features, so it agrees up to chance.")
    script.add(comment, _BOOSTING if result.adds_up else _FOREST, **vars(settings))
    keys = ["train_error", "test_error", *["oob_error"] * (not result.adds_up)]
    script.result("result = dict(zip($keys, np.transpose(errors)))", keys=keys)
    labels = [tr("training set"), tr("test set"), tr("out of bag")]
    script.plot(_PLOT, labels=labels[: len(keys)], trees=tr("trees"), error=tr("error"))
