"""Finding the best split of one node."""

from dataclasses import dataclass

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints, Tick, no_tick
from bvstudio.engine.information import TIE, entropy, entropy_terms, first_best, scores
from bvstudio.engine.trees.splits import Examples, Method

# Class counts worked on at once: few enough to stay in the processor's cache.
BLOCK = 60_000


def midpoint(low: Floats, high: Floats) -> Floats:
    """(low + high) / 2, or `low` where that rounds up to `high`, which must go right."""
    middle = low / 2 + high / 2
    # In binary, (0.1 + 0.7) / 2 falls just short of 0.4, and a row at 0.4 would go right.
    # Rounding to 15 digits gives the midpoint that the blackboard has.
    size = np.maximum(np.maximum(-low, high), 1e-300)
    scale = 10.0 ** np.minimum(14 - np.floor(np.log10(size)), 22)
    decimal = np.rint(middle * scale) / scale
    middle = np.where(
        (low < decimal) & (decimal < high) & (size > 1e-8) & (size < 1e15), decimal, middle
    )
    return np.where(middle < high, middle, low)


def impurity_after(data: Examples, order: Ints, classes: Ints, by_gini: bool) -> Floats:
    """H(D|A) or Gini(D, A) for a cut after each row but the last: (features, rows − 1).

    For a branch of n rows, n·H = n log n − Σ nₖ log nₖ and n·Gini = n − Σ nₖ² / n.
    """
    size = order.shape[1]
    running = (data.y.take(order) == classes[:, None, None]).cumsum(axis=2)
    left = running[:, :, :-1]
    right = running[:, :, -1:] - left
    n_left = np.arange(1, size)
    n_right = size - n_left
    if by_gini:
        squares = "kfr,kfr->fr"
        total = size - np.einsum(squares, left, left) / n_left
        total -= np.einsum(squares, right, right) / n_right
    else:
        table = data.n_log_n
        total = table[n_left] + table[n_right] - (table.take(left) + table.take(right)).sum(axis=0)
    impurity: Floats = total / size
    return impurity


def can_cut(x: Floats, min_leaf: int) -> Bools:
    """Along sorted values: cuts between different values that leave `min_leaf` rows each side."""
    allowed = x[..., :-1] < x[..., 1:]
    if min_leaf > 1:
        allowed[..., : min_leaf - 1] = allowed[..., 1 - min_leaf :] = False
    return allowed


def threshold_curve(
    data: Examples, rows: Ints, feature: int, method: Method
) -> tuple[Floats, Floats]:
    """Every candidate threshold of a number feature, and its gain, or Gini under that criterion."""
    order = rows[data.x[feature, rows].argsort()]
    x, counts = data.x[feature, order], data.counts(rows)
    by_gini = method.criterion == "gini"
    after = impurity_after(data, order[None], np.flatnonzero(counts), by_gini)[0]
    score = after if by_gini else entropy(counts) - after
    allowed = can_cut(x, method.min_leaf)
    return midpoint(x[:-1], x[1:])[allowed], np.where(score > TIE, score, 0.0)[allowed]


def value_counts(data: Examples, rows: Ints, feature: int) -> tuple[Ints, Ints]:
    """The values of a category feature among the rows, and their counts (values, classes)."""
    values, group = np.unique(data.x[feature, rows].astype(np.intp), return_inverse=True)
    return values, data.counts_by(rows, group, len(values))


def against_rest(counts: Ints) -> Ints:
    """(values, classes) to (values, 2, classes): each value, and all the others together."""
    return np.stack([counts, counts.sum(axis=0) - counts], axis=1)


@dataclass(frozen=True, eq=False)
class Offers:
    """Each feature's best cut. More merit is better; a feature that cannot split has −∞."""

    cuts: Floats
    merits: Floats
    # Another cut of the same feature is as good.
    tied: Bools

    def winner(self) -> tuple[int, bool] | None:
        """The best feature, and whether it won a tie. Ties go to the earlier feature."""
        if not np.isfinite(self.merits).any():
            return None
        best, level = first_best(self.merits)
        return int(best), bool(level > 1 or self.tied[best])


def offers(data: Examples, rows: Ints, order: Ints, method: Method, tick: Tick = no_tick) -> Offers:
    """The best cut of every feature. `order` is `data.in_order(rows)`.

    Within a feature, gini picks the cut by Gini; the other two pick it by gain, as C4.5 does.
    """
    features = len(data.x)
    found = Offers(np.full(features, np.nan), np.full(features, -np.inf), np.zeros(features, bool))
    if len(rows) < 2:
        return found
    counts = data.counts(rows)
    step = max(BLOCK // (len(rows) * int(np.count_nonzero(counts))), 1)
    low, high = np.empty((2, len(order)))
    for start in range(0, len(order), step):
        tick(start / features)
        part = slice(start, start + step)
        block = data.numbers[part]
        low[part], high[part], found.merits[block], found.tied[block] = _number_offers(
            data, block, order[part], counts, method
        )
    found.cuts[data.numbers] = midpoint(low, high)
    for done, f in enumerate(data.values_seen, len(order)):
        tick(done / features)
        found.cuts[f], found.merits[f], found.tied[f] = _category_offer(data, rows, f, method)
    return found


def _number_offers(
    data: Examples, features: Ints, order: Ints, counts: Ints, method: Method
) -> tuple[Floats, Floats, Floats, Bools]:
    """For each feature: the values either side of its best cut, the merit, and whether it ties."""
    x = data.x.take(order + features[:, None] * len(data.y))
    after = impurity_after(data, order, counts.nonzero()[0], method.criterion == "gini")
    merits = np.where(can_cut(x, method.min_leaf), -after, -np.inf)
    best, level = first_best(merits)
    each = np.arange(len(features))
    merit = merits[each, best]
    if method.criterion == "gain_ratio":
        gain, share = entropy(counts) + merit, (best + 1) / order.shape[1]
        gain[np.abs(gain) <= TIE] = 0.0
        merit = gain / (entropy_terms(share) + entropy_terms(1 - share))
    elif method.criterion == "gain":
        size = order.shape[1]
        merit += (data.n_log_n[size] - data.n_log_n[counts].sum()) / size
    return x[each, best], x[each, best + 1], merit, (level > 1) & (merit > -np.inf)


def _category_offer(
    data: Examples, rows: Ints, feature: int, method: Method
) -> tuple[float, float, bool]:
    values, counts = value_counts(data, rows, feature)
    # With two values, the second against the rest is the first split again.
    ways = (
        against_rest(counts)[: 1 if len(values) == 2 else None] if method.binary else counts[None]
    )
    allowed = ways.sum(axis=2).min(axis=1) >= method.min_leaf
    if len(values) < 2 or not allowed.any():
        return np.nan, -np.inf, False
    scored = scores(ways)
    picks = -scored.gini if method.criterion == "gini" else scored.gain
    best, level = first_best(np.where(allowed, picks, -np.inf))
    merits = scored.gain_ratio if method.criterion == "gain_ratio" else picks
    return float(values[best]) if method.binary else np.nan, float(merits[best]), bool(level > 1)
