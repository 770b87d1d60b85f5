"""The script of fit.boundary."""

from bvstudio.demos.common.code.families import write_fit
from bvstudio.demos.common.code.rows import (
    write_error,
    write_inputs,
    write_labelled,
)
from bvstudio.demos.common.code.sweeps import write_sweep
from bvstudio.demos.common.labelled.positive import sorted_classes
from bvstudio.demos.core.script import Script, Source, shown
from bvstudio.demos.fit.boundary.compute import BoundaryResult
from bvstudio.demos.fit.boundary.settings import BoundaryValues
from bvstudio.engine.models.encoding import weight_names
from bvstudio.text import tr

_FIT = """
model, positive = fit(X[train], y[train]), $positive

def classify(X):
    return model.predict(X)  #unless two
    margin = model.predict_proba(X)[:, positive] - $threshold  #if two
    return np.where(margin $beyond, positive, 1 - positive)  #if two

predicted, scored = classify(X), $scored
rivals = (fit(X[train], y[train], $setting=value) for value in values)
errors = np.array([[error(y[r], m.predict(X[r])) for r in (train, test)] for m in rivals])
"""
_RESULT = """
scores = model.predict_proba(X[scored])[:, positive]  #if roc
scores = scores.round(12)  #if votes
result = {
    "weights": dict(zip($names, ($sign * weights_of(model, $degree)).tolist())),  #if names
    "train_accuracy": 1 - error(y[train], predicted[train]),
    "test_accuracy": 1 - error(y[test], predicted[test]),
    "classes": [classes[k] for k in $order],
    "confusion": confusion_matrix(y[scored], predicted[scored], labels=$order),
    "auc": roc_auc_score(y[scored] == positive, scores),  #if roc
    "values": values,
    "train_errors": errors[:, 0],
    "test_errors": errors[:, 1],
}
"""
_PLOT = """
figure, (left, right) = plt.subplots(1, 2, figsize=(11, 4.5), layout="constrained")
across, up = table[$across], table[$up]
u, v = np.meshgrid(*(np.linspace(own.min(), own.max(), 120) for own in (across, up)))  #if plane
regions = classify(np.column_stack([u.ravel(), v.ravel()])).reshape(u.shape)  #if plane
left.pcolormesh(u, v, regions, cmap="tab10", vmin=-0.5, vmax=9.5, alpha=0.2)  #if plane
for k, name in enumerate($labels):
    left.scatter(across[y == k], up[y == k], s=14, color=f"C{k}", label=name)
left.scatter(across[predicted != y], up[predicted != y], s=60, color="none", edgecolor="black")
left.set(xlabel=$x, ylabel=$y)
left.legend()
right.plot(values, errors[:, 0], "o-", color="black", label=$train)
right.plot(values, errors[:, 1], "s-", color="C1", label=$test)  #if tests
right.set_ylabel($error)
draw_axis(right)
"""


def write(script: Script, result: BoundaryResult, now: BoundaryValues) -> None:
    rows, model, sweep = result.rows, result.model, result.errors.sweep
    count, weights = len(rows.classes), result.weights is not None
    write_labelled(script, rows)
    write_inputs(script, rows.inputs)
    write_fit(script, model, rows.inputs.single, count, sweep.models, weights)
    write_error(script, "misclassification")
    write_sweep(script, sweep)
    script.add(
        tr("Fit the chosen model, and one for each value."),
        _FIT,
        positive=result.positive,
        two=count == 2,
        threshold=now.threshold,
        beyond=Source("> 1e-12" if result.positive else ">= -1e-12"),
        scored=Source("test" if len(rows.tests) else "train"),
        setting=Source(sweep.setting),
    )
    script.result(
        _RESULT,
        names=weight_names(result.inputs, model.products(len(result.inputs))) * weights,
        sign=1 if result.positive else -1,
        degree=model.level,
        order=sorted_classes(rows),
        roc=result.roc,
        votes=result.roc and not weights,
    )
    names = [feature.name for feature in rows.features]
    chosen = [] if rows.plane else [name for name in (now.across, now.up) if name in names]
    across, up = [*dict.fromkeys([*chosen, *names]), names[0]][:2]
    script.plot(
        _PLOT,
        across=across,
        up=up,
        x=shown(rows.table.word(across)),
        y=shown(rows.table.word(up)),
        plane=rows.plane,
        labels=[shown(rows.class_word(k)) for k in range(count)],
        tests=len(rows.tests),
        train=tr("training set"),
        test=tr("test set"),
        error=tr("error"),
    )
