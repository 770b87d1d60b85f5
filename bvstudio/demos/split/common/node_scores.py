"""One node: its rows, and the best split of every feature with all its scores."""

from dataclasses import dataclass, replace

import numpy as np

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.core.cache import cached
from bvstudio.engine.basics import Floats, Ints, Tick
from bvstudio.engine.information import TIE, entropy, first_best, gini, scores
from bvstudio.engine.trees.nodes import NodeRows, Tally, rows_at, tally
from bvstudio.engine.trees.split_search import Search
from bvstudio.engine.trees.splits import Criterion, Examples, Method, Path, Split, Weights, split_at


@dataclass(frozen=True, eq=False)
class SplitScores:
    """A feature's split and its scores. With no split, the node's rows stay in one branch.

    `branches` and `known` add up the rows that have the feature, and `lacking` counts the others.
    """

    feature: int
    split: Split | None
    branches: Tally
    known: Tally
    lacking: Weights
    entropies: Floats
    ginis: Floats
    conditional_entropy: float
    gain: float
    split_information: float
    gain_ratio: float
    gini: float
    # The node's sum of squares less the fall that the split brings, and that fall's share of it.
    squares: float
    explained: float
    # Another cut of this feature is as good.
    tied: bool = False

    @property
    def counts(self) -> Weights:
        return self.branches.counts

    @property
    def shares_rows(self) -> bool:
        """Whether some rows lack the feature, and go down every branch."""
        return bool(self.split and self.lacking.any())

    @property
    def known_share(self) -> float:
        """ρ."""
        return float(self.counts.sum() / (self.counts.sum() + self.lacking.sum() or 1))

    def known_impurity(self, criterion: Criterion) -> float:
        """The entropy or Gini of the rows that have the feature."""
        return float((gini if criterion == "gini" else entropy)(self.known.counts[0]))

    def score(self, criterion: Criterion) -> float:
        return float(getattr(self, criterion))

    def merit(self, criterion: Criterion) -> float:
        """More is better."""
        score = self.explained if criterion == "squares" else self.score(criterion)
        if self.split is None or score != score:
            return -np.inf
        return -score if criterion == "gini" else score


@dataclass(frozen=True, eq=False)
class NodeScores:
    """`best` is None if the node is pure or cannot split."""

    rows: LabelledRows
    method: Method
    path: Path
    node: NodeRows
    tally: Tally
    entropy: float
    gini: float
    trials: tuple[SplitScores, ...]
    best: int | None
    tied: bool

    @property
    def mixed(self) -> bool:
        return bool(self.tally.mixed[0])

    @property
    def weight(self) -> float:
        return float(self.counts.sum())

    @property
    def members(self) -> Ints:
        """The node's rows, among the training rows."""
        return self.node.rows

    @property
    def counts(self) -> Weights:
        counts: Weights = self.tally.counts[0]
        return counts

    @property
    def mean(self) -> float:
        return float(self.tally.means[0])

    @property
    def squares(self) -> float:
        return float(self.tally.squares[0])

    def ranking(self, criterion: Criterion | None = None) -> list[SplitScores]:
        """Best first. Scores that only rounding tells apart keep the columns' order."""
        criterion = criterion or self.method.criterion
        ranked = sorted(self.trials, key=lambda trial: -trial.merit(criterion))
        places, leader = {}, np.inf
        for trial in ranked:
            if trial.merit(criterion) < leader - TIE:
                leader = trial.merit(criterion)
            places[trial.feature] = -leader
        return sorted(self.trials, key=lambda trial: places[trial.feature])

    def winners(self, criterion: Criterion | None = None) -> list[SplitScores]:
        """The features that tie for best."""
        criterion = criterion or self.method.criterion
        top = max(trial.merit(criterion) for trial in self.trials)
        level = [trial for trial in self.trials if trial.merit(criterion) >= top - TIE]
        return level if self.mixed and top > -np.inf else []

    def trial_of(self, split: Split) -> SplitScores:
        return _split_scores(self.rows.train, self.node, self.tally, split.feature, split)


def _split_scores(
    data: Examples, node: NodeRows, whole: Tally, feature: int, split: Split | None
) -> SplitScores:
    x, branches, known, lacking = data.x[feature, node.rows], whole, whole, 0 * whole.counts[0]
    has = ~np.isnan(x)
    if not has.all():
        both = tally(data, node.rows, node.weights, has.astype(np.intp), 2)
        lacking, known = both.counts[0], both[1:]
    if split and has.any():
        branch = split.branch_of(x[has])
        branches = tally(data, node.rows[has], node.weights[has], branch, split.branches)
    else:
        split = None
    counts, before = branches.counts, float(whole.squares[0])
    scored = vars(scores(counts, lacking if split else None))
    squares = float(max(before - known.squares[0], 0) + branches.squares.sum()) if split else before
    return SplitScores(
        feature,
        split,
        branches,
        known,
        lacking,
        entropy(counts),
        gini(counts),
        squares=squares,
        explained=1 - squares / before if before else 0.0,
        tied=False,
        **{name: float(value) for name, value in scored.items()},
    )


def score_node(rows: LabelledRows, method: Method, path: Path, *, tick: Tick) -> NodeScores:
    data, count = rows.train, len(rows.features)
    node = rows_at(data, path)
    whole = node.tally(data)
    cuts, merits, ties = np.zeros(count), np.full(count, -np.inf), np.zeros(count, bool)
    if len(node.rows) > 1:
        found = Search(data, node, whole, method).offers(np.arange(count)[None], tick)
        cuts, merits, ties = found.cuts(0, slice(None)), found.merits[0], found.tied[0]
    trials = []
    for feature, cut in enumerate(cuts.tolist()):
        tick(1.0)
        split = split_at(data, node.rows, feature, cut) if merits[feature] > -np.inf else None
        trial = _split_scores(data, node, whole, feature, split)
        trials.append(replace(trial, tied=True) if split and ties[feature] else trial)
    best, tied = None, False
    if whole.mixed[0] and np.isfinite(merits).any():
        first, level = first_best(merits)
        best, tied = int(first), bool(level > 1 or ties[first])
    impurities = float(entropy(whole.counts[0])), float(gini(whole.counts[0]))
    return NodeScores(rows, method, path, node, whole, *impurities, tuple(trials), best, tied)


scores_of_node = cached(score_node)
