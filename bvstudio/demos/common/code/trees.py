"""The lines that grow a tree.

They are NumPy, since scikit-learn breaks ties by chance, rounds x to seven digits, and has no
multiway split, gain ratio or sharing of rows.
"""

from collections.abc import Mapping

from bvstudio.demos.common.code.rows import write_likeliest
from bvstudio.demos.core.script import Script
from bvstudio.engine.trees.splits import Method
from bvstudio.text import tr

_IMPURITY = """
def tally(Y, w):
    return np.column_stack([np.ceil(w), w, w[:, None] * Y])  #unless squares
    e = Y[:, 0] - w @ Y[:, 0] / w.sum()  #if squares
    return np.column_stack([np.ceil(w), w, w * e, w * e**2])  #if squares

def impurity(sums):
    weight = np.maximum(sums[..., 1], 1e-300)
    return sums[..., 3] - sums[..., 2] ** 2 / weight  #if squares
    p = sums[..., 2:] / weight[..., None]  #unless squares
    return weight * (1 - (p**2).sum(axis=-1))  #if gini
    return -weight * (p * np.log2(np.where(p > 0, p, 1))).sum(axis=-1)  #if entropy
"""
_BEST_CUT = """
def best_cut(X, j, terms):
    known = ~np.isnan(X[:, j])
    values, place = np.unique(X[known, j], return_inverse=True)
    if len(values) < 2:
        return -np.inf, None
    sums = np.zeros((len(values), terms.shape[1]))
    np.add.at(sums, place, terms[known])
    whole, first = sums.sum(axis=0), sums.cumsum(axis=0)[:-1]
    low, high = values[:-1], values[1:]
    cuts = np.round((low + high) / 2, 14 - int(np.log10(np.abs(values).max()) // 1))
    cuts = np.where((low <= cuts) & (cuts < high), cuts, low)
    if features[j] in levels:  #if binary
        first, cuts = sums, values  #if binary
    branches = np.stack([first, whole - first], axis=1)
    if features[j] in levels:  #if multiway
        branches, cuts = sums[None], [np.nan]  #if multiway
    falls = impurity(whole) - impurity(branches).sum(axis=1)
    falls /= terms[:, 1].sum()  #unless squares
    falls /= terms[:, 3].sum() or 1  #if squares
    falls[branches[..., 0].min(axis=1) < $min_leaf] = -np.inf  #if limited
    best = first_best(falls)
    p = np.append(branches[best, :, 1], terms[~known, 1].sum()) / terms[:, 1].sum()  #if ratio
    information = -p[p > 0] @ np.log2(p[p > 0])  #if ratio
    return falls[best] / max(information, 1e-12), cuts[best]  #if ratio
    return falls[best], cuts[best]  #unless ratio

def branch_of(X, j, cut):
    x = X[:, j]
    if features[j] in levels:  #if text
        return x if np.isnan(cut) else np.where(np.isnan(x), np.nan, x != cut)  #if text
    return np.where(np.isnan(x), np.nan, x > cut)
"""
_GROW = """
def grow(X, Y, w, depth):  #unless by_hand
def grow(X, Y, w, depth, path=()):  #if by_hand
    terms = tally(Y, w)
    node = {"value": w @ Y / w.sum(), "weight": w.sum(), "children": {}}
    node["impurity"] = impurity(terms.sum(axis=0))  #if costs
    if depth == 0 or w.sum() <= 1 + 1e-9 or (Y == Y[0]).all() or not X.size:
        return node
    offers = [best_cut(X, j, terms) for j in range(X.shape[1])]
    merits = np.array([merit for merit, _ in offers])
    j = first_best(merits)  #unless tries
    order = random.permutation(len(merits))  #if tries
    if merits[order[:$tries]].max() > -np.inf:  #if tries
        order = order[:$tries]  #if tries
    j = order[first_best(merits[order])]  #if tries
    cut = offers[j][1] if merits[j] > -np.inf else None
    if path in by_hand and by_hand[path] is None:  #if by_hand
        return node  #if by_hand
    if path in by_hand:  #if by_hand
        k, chosen = by_hand[path]  #if by_hand
        if chosen is None and merits[k] > -np.inf:  #if by_hand
            chosen = offers[k][1]  #if by_hand
        if chosen is not None and not np.isnan(X[:, k]).all():  #if by_hand
            j, cut = k, chosen  #if by_hand
    if cut is None:
        return node
    node["feature"], node["cut"] = j, cut
    branch = branch_of(X, j, cut)
    lacking = np.isnan(branch)  #if gaps
    keys = (0, 1)  #if text
    if np.isnan(cut):  #if text
        keys = seen[j] if len(seen[j]) <= 12 else np.unique(branch[branch >= 0])  #if text
    for key in keys:  #if text
    for key in (0, 1):  #unless text
        own = w * (branch == key)
        own[lacking] = w[lacking] * own.sum() / w[~lacking].sum()  #if gaps
        rows = own > 0
        child = {"value": node["value"], "weight": 0, "impurity": 0, "children": {}}
        if rows.any():
            child = grow(X[rows], Y[rows], own[rows], depth - 1)  #unless by_hand
            below = (*path, condition(node, key))  #if by_hand
            child = grow(X[rows], Y[rows], own[rows], depth - 1, below)  #if by_hand
        node["children"][key] = child
    return node
"""
_ESTIMATE = """
def estimate(node, X):
    values = np.tile(node["value"], (len(X), 1))
    if node["children"] and len(X):
        branch = branch_of(X, node["feature"], node["cut"])
        lacking = np.isnan(branch)  #if gaps
        values[lacking] = 0  #if gaps
        for key, child in node["children"].items():
            values[branch == key] = estimate(child, X[branch == key])
            share = child["weight"] / node["weight"]  #if gaps
            values[lacking] += share * estimate(child, X[lacking])  #if gaps
    return values
"""


def write_search(script: Script, method: Method, text: bool = False) -> None:
    """Define `tally`, `impurity`, `best_cut` and `branch_of`.

    With `text`, some of the script's `features` are in its `levels`.
    """
    criterion = method.criterion
    flags = {
        "squares": criterion == "squares",
        "gini": criterion == "gini",
        "entropy": criterion in ("gain", "gain_ratio"),
        "ratio": criterion == "gain_ratio",
        "binary": text and method.binary,
        "multiway": text and not method.binary,
        "limited": method.min_leaf > 1,
    }
    write_likeliest(script)
    comment = tr(
        "What each row of weight w adds to a node, and a node's total impurity from the sums."
    )
    script.add(comment, _IMPURITY, **flags)
    comment = tr("Feature j's best split and its score. A value equal to a threshold goes left.")
    script.add(comment, _BEST_CUT, **flags, text=text, min_leaf=method.min_leaf)


def write_grower(script: Script, method: Method, needs: Mapping[str, object] = {}) -> None:
    """Define `grow` and `estimate`. Y has one column of numbers, or an indicator for each class.

    `needs` may hold: `text` (the script has `seen`, each feature's values), `gaps`, `costs`,
    `by_hand` (it has that, and `condition`), and how many features a split `tries` by `random`.
    """
    flags = dict.fromkeys(("text", "gaps", "costs", "by_hand", "tries")) | dict(needs)
    write_search(script, method, bool(flags["text"]))
    comment = tr("Give each mixed node its best split, down to the depth.")
    if flags["gaps"]:
        comment += "\n" + tr("A row that lacks the feature is shared among the branches.")
    script.add(comment, _GROW, **flags)
    script.add(tr("A row's estimate is that of the node where it ends."), _ESTIMATE, **flags)
