"""The script of validation.leakage."""

from bvstudio.demos.core.script import Script
from bvstudio.demos.validation.leakage.compute import LeakageResult
from bvstudio.demos.validation.leakage.settings import LeakageValues
from bvstudio.text import tr

_LEARNER = """
def ranking(X, y):
    X, y = X - X.mean(axis=0), y - y.mean()
    return np.argsort(-np.abs(y @ X) / np.linalg.norm(X, axis=0))

def misses(X, y, held, columns):
    kept = X[:, columns]
    distances = np.linalg.norm(kept[held, None] - kept[~held], axis=2)
    return np.mean(y[~held][distances.argmin(axis=1)] != y[held])

def folds(y):
    by_class, dealt = np.argsort(y, kind="stable"), np.arange(len(y)) % $folds
    fold = np.empty(len(y))
    fold[by_class] = dealt[np.lexsort((dealt, y[by_class]))]
    return [fold == k for k in range($folds)]
"""
_VALIDATE = """
def cross_validate(X, y, counts, leak=False):
    errors = []
    for held in folds(y):
        ranked = ranking(X, y) if leak else ranking(X[~held], y[~held])
        errors.append([misses(X, y, held, ranked[:count]) for count in counts])
    return np.mean(errors, axis=0)
"""
_NESTED = """
candidates = $candidates

def nested(X, y):
    errors = []
    for held in folds(y):
        count = candidates[cross_validate(X[~held], y[~held], candidates).round(12).argmin()]
        errors.append(misses(X, y, held, ranking(X[~held], y[~held])[:count]))
    return np.mean(errors)
"""
_RESULT = """
random, y, errors = stream("noise"), np.arange($points) % 2, []
for _ in range($universes):
    X = random.standard_normal(($points, $columns))
    wrong, right = (cross_validate(X, y, [$kept], leak)[0] for leak in (True, False))
    errors.append([wrong, right, cross_validate(X, y, candidates).min(), nested(X, y)])
keys = "wrong_error", "right_error", "lowest_error", "nested_error"
result = dict(zip(keys, np.mean(errors, axis=0)))
"""
_PLOT = """
figure, axes = plt.subplots(layout="constrained")
pair = np.transpose(errors)[$first : $first + 2]
axes.plot($labels, pair, "o-", color="grey", alpha=0.4)
axes.plot(pair.mean(axis=1), "o", markersize=12)
axes.axhline(0.5, color="black", linestyle="--", label=$true)
axes.set(ylabel=$error, xlim=(-0.5, 1.5))
axes.legend()
"""


def write(script: Script, result: LeakageResult, now: LeakageValues) -> None:
    script.streams(now.seed)
    comment = tr("Rank the columns by their correlation with y, and copy the nearest row's label.")
    script.add(comment, _LEARNER, folds=now.folds)
    script.add(tr("With a leak, the validation rows help to choose the columns."), _VALIDATE)
    comment = tr("Nested cross-validation chooses the number of columns inside each fold.")
    script.add(comment, _NESTED, candidates=result.candidates)
    script.result(_RESULT, **vars(result.settings) | {"kept": result.kept})
    labels = [tr("chosen before the folds"), tr("chosen inside each fold")]
    if tuned := now.page != "columns":
        labels = [tr("best"), tr("nested")]
    script.plot(_PLOT, first=2 * tuned, labels=labels, true=tr("true error"), error=tr("error"))
