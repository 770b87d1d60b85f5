"""The numbers of split.node."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.core.demo import Result
from bvstudio.demos.split.common.conditions import read_choice, read_path
from bvstudio.demos.split.common.node_scores import NodeScores, SplitScores, scores_of_node
from bvstudio.demos.split.common.settings import rows_for
from bvstudio.demos.split.node.settings import NodeSettings
from bvstudio.engine.basics import Tick
from bvstudio.engine.trees.splits import split_at
from bvstudio.notices import Notice
from bvstudio.text import N_


@dataclass(frozen=True, kw_only=True, eq=False)
class NodeResult(Result):
    scoring: NodeScores
    tried: SplitScores | None

    def numbers(self) -> Mapping[str, object]:
        scoring, rows = self.scoring, self.scoring.rows
        classes = bool(rows.classes)
        return {
            "entropy": scoring.entropy if classes else None,
            "gini": scoring.gini if classes else None,
            "mean": None if classes or not scoring.weight else scoring.mean,
            "squares": None if classes else scoring.squares,
            "best": None if scoring.best is None else rows.features[scoring.best].name,
            "tie": scoring.tied,
            "rows": len(scoring.members),
            "weight": scoring.weight,
            "classes": rows.classes,
            "counts": scoring.counts,
            "features": {rows.features[t.feature].name: self._scores(t) for t in scoring.trials},
            "tried": self.tried and self._scores(self.tried),
        }

    def _scores(self, trial: SplitScores) -> dict[str, object]:
        names = "conditional_entropy", "gain", "split_information", "gain_ratio", "gini"
        classes, branches = self.scoring.rows.classes, trial.branches
        scores: dict[str, object] = {
            n: getattr(trial, n) for n in (names if classes else ["squares"])
        }
        levels, split = self.scoring.rows.features[trial.feature].levels, trial.split
        if split is None:
            return scores
        if split.values is not None:
            scores["branches"] = [levels[value] for value in split.values.tolist()]
        elif split.kind == "value":
            scores["value"] = levels[int(split.cut)]
        else:
            scores["threshold"] = split.cut
        scores |= {"counts": trial.counts, "known_share": trial.known_share}
        scores["weights"] = branches.weights / branches.weights.sum()
        if classes:
            scores |= {"entropies": trial.entropies, "ginis": trial.ginis}
        else:
            scores["means"] = np.where(branches.weights > 0, branches.means, np.nan)
        return scores | {"tie": trial.tied}


def compute(data: Data, settings: NodeSettings, tick: Tick) -> NodeResult:
    rows = rows_for(data, settings, settings.held_out)
    scoring = scores_of_node(rows, settings.splitting, read_path(rows, settings.path), tick=tick)
    tried = None
    if settings.tried:
        feature, cut = read_choice(rows, settings.tried, "tried")
        tried = scoring.trials[feature]
        if (
            cut is not None
            and len(scoring.members)
            and not (tried.split and tried.split.cut == cut)
        ):
            tried = scoring.trial_of(split_at(rows.train, scoring.members, feature, cut))
    notices = list(rows.notices)
    if len(rows.tests) and not settings.train_rows:
        template = N_("The tree's {count} test rows are left out.")
        notices.append(Notice("rows_held_out", template, count=len(rows.tests)))
    return NodeResult(scoring=scoring, tried=tried, notices=tuple(notices))
