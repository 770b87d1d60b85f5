"""The script of split.node."""

import numpy as np

from bvstudio.demos.common.code.rows import write_table
from bvstudio.demos.common.code.trees import write_search
from bvstudio.demos.core.script import Script, shown
from bvstudio.demos.split.common.code import (
    has_text,
    write_columns,
)
from bvstudio.demos.split.common.settings import CRITERIA
from bvstudio.demos.split.node.compute import NodeResult
from bvstudio.demos.split.node.settings import NodeValues
from bvstudio.notices import UserError
from bvstudio.text import tr

_CLASS_SCORES = """
def entropy(counts):
    p = counts[counts > 0] / counts.sum()
    return np.sum(p * np.log2(1 / p))

def gini(counts):
    return 1 - np.sum((counts / counts.sum()) ** 2)

def scores(branches):
    counts = np.array([w[rows] @ Y[rows] for rows in branches])
    sizes, known = counts.sum(axis=1), counts.sum(axis=0)
    rho, shares = sizes.sum() / w.sum(), sizes / sizes.sum()
    gain = rho * (entropy(known) - shares @ [entropy(own) for own in counts])
    information = entropy(np.append(sizes, w[~np.any(branches, axis=0)].sum()))
    return {
        "gain": gain,
        "split_information": information,
        "gain_ratio": gain / information if information else np.nan,
        "gini": gini(w @ Y) - rho * (gini(known) - shares @ [gini(own) for own in counts]),
    }
"""
_SQUARE_SCORES = """
def squares(rows):
    return w[rows] @ (y[rows] - np.average(y[rows], weights=w[rows])) ** 2

def scores(branches):
    fall = squares(np.any(branches, axis=0)) - sum(map(squares, branches))
    return {"squares": squares(w > 0) - fall}
"""
_RESULT = """
def split(j, cut):
    branch = branch_of(X, j, cut)
    found = scores([branch == key for key in np.unique(branch[branch >= 0])])
    return found if features[j] in levels else {**found, "threshold": cut}  #if text
    return {**found, "threshold": cut}  #unless text

merits, cuts = zip(*(best_cut(X, j, tally(Y, w)) for j in range(len(features))))
can_split = max(merits) > -np.inf and (y != y[0]).any()
result = {
    "entropy": entropy(w @ Y),  #if classes
    "gini": gini(w @ Y),  #if classes
    "mean": np.average(y, weights=w),  #unless classes
    "squares": squares(w > 0),  #unless classes
    "best": features[first_best(np.array(merits))] if can_split else None,
    "features": {
        name: split(j, cuts[j]) if merits[j] > -np.inf else scores([w > 0])
        for j, name in enumerate(features)
    },
    "tried": split(*$tried),  #if tried
}
"""
_PLOT = """
figure, axes = plt.subplots(layout="constrained")
heights = [own[$criterion] for own in result["features"].values()]
axes.bar_label(axes.barh(range(len(heights)), heights, tick_label=$names), fmt="%.3f", padding=3)
axes.invert_yaxis()
axes.margins(x=0.15)
axes.set_xlabel($label)
"""


def write(script: Script, result: NodeResult, now: NodeValues) -> None:
    scoring = result.scoring
    rows, node = scoring.rows, scoring.node
    if not len(node.rows):
        raise UserError(tr("No row reaches this node, so there is nothing to compute."))
    members = rows.trains[node.rows]
    y = rows.everyone.y[members]
    weighted = bool((node.weights != 1).any())
    further = {"w": node.weights.astype(np.float64)} if weighted else {}
    write_table(script, rows.inputs[members], rows.label, y, None, rows.classes, further)
    write_columns(script, rows)
    if not weighted:
        script.add(
            tr("These are the rows that reach the node, and each weighs 1."), "w = np.ones(len(y))"
        )
    write_search(script, scoring.method, has_text(rows))
    comment = tr("A split's scores, from the rows of each branch.")
    script.add(comment, _CLASS_SCORES if rows.classes else _SQUARE_SCORES)
    tried = result.tried and result.tried.split
    script.result(
        _RESULT,
        classes=rows.classes,
        text=has_text(rows),
        tried=tried and (tried.feature, tried.cut),
    )
    names = [shown(rows.feature_word(index)) for index in range(len(rows.features))]
    script.plot(_PLOT, criterion=now.criterion, names=names, label=tr(CRITERIA[now.criterion]))
