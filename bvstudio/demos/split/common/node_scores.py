"""One node: its rows, and the best split of every feature with all its scores."""

from dataclasses import dataclass, replace

import numpy as np

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.core.cache import cached
from bvstudio.engine.basics import Floats, Ints, Tick
from bvstudio.engine.information import TIE, entropy, gini, scores
from bvstudio.engine.trees.split_search import offers
from bvstudio.engine.trees.splits import Criterion, Method, Path, Split, branch_counts, split_at


@dataclass(frozen=True, eq=False)
class SplitScores:
    """A feature's split and its scores. With no split, the node's rows stay in one branch."""

    feature: int
    split: Split | None
    counts: Ints
    entropies: Floats
    ginis: Floats
    conditional_entropy: float
    gain: float
    split_information: float
    gain_ratio: float
    gini: float
    # Another cut of this feature is as good.
    tied: bool = False

    def score(self, criterion: Criterion) -> float:
        return {"gain": self.gain, "gain_ratio": self.gain_ratio, "gini": self.gini}[criterion]

    def merit(self, criterion: Criterion) -> float:
        """More is better."""
        score = self.score(criterion)
        if self.split is None or score != score:
            return -np.inf
        return -score if criterion == "gini" else score


@dataclass(frozen=True, eq=False)
class NodeScores:
    """`members` indexes the training rows. `best` is None if the node is pure or cannot split."""

    rows: LabelledRows
    method: Method
    path: Path
    members: Ints
    counts: Ints
    entropy: float
    gini: float
    trials: tuple[SplitScores, ...]
    best: int | None
    tied: bool

    @property
    def mixed(self) -> bool:
        return bool(np.count_nonzero(self.counts) > 1)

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
        return _split_scores(
            split.feature, split, branch_counts(self.rows.train, self.members, split)
        )


def _split_scores(feature: int, split: Split | None, counts: Ints) -> SplitScores:
    scored = {name: float(value) for name, value in vars(scores(counts)).items()}
    return SplitScores(feature, split, counts, entropy(counts), gini(counts), tied=False, **scored)


def score_node(rows: LabelledRows, method: Method, path: Path, *, tick: Tick) -> NodeScores:
    data = rows.train
    inside = np.ones(len(data.y), dtype=bool)
    for condition in path:
        inside &= condition.holds(data.x)
    members = np.flatnonzero(inside)
    counts = data.counts(members)
    found = offers(data, members, data.in_order(members, lambda _: tick(0.0)), method, tick)
    trials = []
    for feature, cut in enumerate(found.cuts.tolist()):
        tick(1.0)
        if found.merits[feature] == -np.inf:
            trials.append(_split_scores(feature, None, counts[None]))
        else:
            split = split_at(data, members, feature, cut)
            trial = _split_scores(feature, split, branch_counts(data, members, split))
            trials.append(replace(trial, tied=bool(found.tied[feature])))
    winner = found.winner() if np.count_nonzero(counts) > 1 else None
    best, tied = winner or (None, False)
    impurities = float(entropy(counts)), float(gini(counts))
    return NodeScores(rows, method, path, members, counts, *impurities, tuple(trials), best, tied)


scores_of_node = cached(score_node)
