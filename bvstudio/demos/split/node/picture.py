"""What the node's figure needs beyond its scores: every candidate cut, and all three rankings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.demos.common.thinning import drawn_sample
from bvstudio.demos.core.cache import cached
from bvstudio.demos.split.common.conditions import cut_key, path_key
from bvstudio.demos.split.common.node_scores import NodeScores, SplitScores, score_node
from bvstudio.engine.basics import Floats, Ints, Tick
from bvstudio.engine.information import scores
from bvstudio.engine.trees.nodes import tally
from bvstudio.engine.trees.split_search import Search
from bvstudio.engine.trees.splits import Criterion, Weights

MAX_CURVE_POINTS = 400


@dataclass(frozen=True, eq=False)
class Thresholds:
    """A number feature's candidates with their scores. `drawn` indexes those to plot.

    A score holds from one value of the feature to the next, so the drawn ones are steps on `edges`.
    """

    cuts: Floats
    scores: Floats
    drawn: Ints
    edges: Floats


@dataclass(frozen=True, eq=False)
class Values:
    """Each value of a category feature against the rest."""

    cuts: Ints
    sizes: Weights
    scores: Mapping[str, Floats]


@dataclass(frozen=True, eq=False)
class NodePicture:
    """`by_criterion` holds a survey for each criterion, since Gini may cut elsewhere than gain."""

    scoring: NodeScores
    tried: SplitScores | None
    by_criterion: Mapping[Criterion, NodeScores]
    candidates: Thresholds | Values | None
    # The training rows that are drawn as points.
    sample: Ints

    def shown(self, reveal: bool) -> SplitScores | None:
        """The split to work out: the one tried, or else the best if that may be seen."""
        best = self.scoring.best
        return self.tried or (self.scoring.trials[best] if reveal and best is not None else None)

    def pick(self, feature: int, reveal: bool) -> str:
        """`tried` for a feature. While the answer is hidden, its best cut is not given away."""
        rows, split = self.scoring.rows, self.scoring.trials[feature].split
        if reveal or split is None or split.kind == "multiway":
            return rows.features[feature].name
        cuts = _candidates(self.scoring, feature).cuts
        return cut_key(rows, feature, cuts[len(cuts) // 2 if split.kind == "threshold" else 0])

    @property
    def parent_path(self) -> tuple[str, ...]:
        return path_key(self.scoring.rows, self.scoring.path[:-1])

    def child_path(self, trial: SplitScores, branch: int) -> tuple[str, ...]:
        assert trial.split
        return path_key(self.scoring.rows, (*self.scoring.path, trial.split.condition(branch)))

    def child_rows(self, trial: SplitScores, branch: int) -> Ints:
        """The table's row numbers in a branch."""
        assert trial.split
        rows, members = self.scoring.rows, self.scoring.members
        inside = trial.split.branch_of(rows.train.x[trial.feature, members]) == branch
        numbers: Ints = rows.numbers[rows.trains[members[inside]]]
        return numbers


def _values(node: NodeScores, feature: int) -> Values:
    trial, x = node.trials[feature], node.rows.train.x[feature, node.members]
    has, known = ~np.isnan(x), trial.known
    values, group = np.unique(x[has].astype(np.intp), return_inverse=True)
    own = tally(node.rows.train, node.members[has], node.node.weights[has], group, len(values))
    halves = np.stack([own.counts, np.maximum(known.counts - own.counts, 0)], axis=1)
    # Setting n₁ of n rows apart lowers the sum of squares by n₁n / (n − n₁) · (ȳ₁ − ȳ)².
    fall = own.weights * known.weights / halves[:, 1].sum(axis=1) * (own.means - known.means) ** 2
    squares = np.maximum(node.squares - fall, 0)
    return Values(values, own.weights, vars(scores(halves, trial.lacking)) | {"squares": squares})


def _candidates(node: NodeScores, feature: int) -> Thresholds | Values:
    data = node.rows.train
    if not data.is_number[feature]:
        return _values(node, feature)
    x = data.x[feature, node.members]
    cuts, curve = Search(data, node.node, node.tally, node.method).threshold_curve(feature)
    if node.method.criterion in ("gini", "squares"):
        left = node.gini - curve if data.classes else node.squares * (1 - curve)
        curve = np.maximum(left, 0)
    drawn = np.arange(0, len(cuts), len(cuts) // MAX_CURVE_POINTS + 1)
    if len(drawn) < len(cuts):
        # With the next candidate drawn too, the best step keeps its true width.
        kept = np.array([curve.argmin(), curve.argmax(), len(cuts) - 1])
        drawn = np.union1d(drawn, np.minimum([kept, kept + 1], len(cuts) - 1))
    distinct = np.unique(x[~np.isnan(x)])
    above = distinct.searchsorted(cuts[drawn], side="right")
    return Thresholds(cuts, curve, drawn, distinct[np.r_[above - 1, above[-1:]]])


_other_scores, _shown_candidates = cached(score_node), cached(_candidates)


def _by_criterion(node: NodeScores, tick: Tick) -> dict[Criterion, NodeScores]:
    if node.method.criterion == "squares":
        return {"squares": node}
    by_gini = node.method.criterion == "gini"
    method = replace(node.method, criterion="gain" if by_gini else "gini")
    other = _other_scores(node.rows, method, node.path, tick=tick)
    gain, gini = (other, node) if by_gini else (node, other)
    return {"gain": gain, "gain_ratio": gain, "gini": gini}


def prepare_node(node: NodeScores, tried: SplitScores | None, tick: Tick) -> NodePicture:
    picture = NodePicture(node, tried, _by_criterion(node, tick), None, drawn_sample(node.members))
    trial = picture.shown(reveal=True)
    if trial is None or node.trials[trial.feature].split is None:
        return picture
    candidates = _shown_candidates(node, trial.feature)
    return replace(picture, candidates=candidates)
