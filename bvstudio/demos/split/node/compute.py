"""The numbers of split.node."""

from collections.abc import Mapping
from dataclasses import dataclass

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
        return {
            "entropy": scoring.entropy,
            "gini": scoring.gini,
            "best": None if scoring.best is None else rows.features[scoring.best].name,
            "tie": scoring.tied,
            "rows": len(scoring.members),
            "classes": rows.classes,
            "counts": scoring.counts,
            "features": {rows.features[t.feature].name: self._scores(t) for t in scoring.trials},
            "tried": self.tried and self._scores(self.tried),
        }

    def _scores(self, trial: SplitScores) -> dict[str, object]:
        names = "conditional_entropy", "gain", "split_information", "gain_ratio", "gini"
        scores: dict[str, object] = {name: getattr(trial, name) for name in names}
        levels, split = self.scoring.rows.features[trial.feature].levels, trial.split
        if split is None:
            return scores
        if split.values is not None:
            scores["branches"] = [levels[value] for value in split.values.tolist()]
        elif split.kind == "value":
            scores["value"] = levels[int(split.cut)]
        else:
            scores["threshold"] = split.cut
        each = {"counts": trial.counts, "entropies": trial.entropies, "ginis": trial.ginis}
        return scores | each | {"tie": trial.tied}


def compute(data: Data, settings: NodeSettings, tick: Tick) -> NodeResult:
    rows = rows_for(data, settings, settings.held_out)
    scoring = scores_of_node(rows, settings.method, read_path(rows, settings.path), tick=tick)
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
    if len(rows.tests):
        template = N_("The tree's {count} test rows are left out.")
        notices.append(Notice("rows_held_out", template, count=len(rows.tests)))
    return NodeResult(scoring=scoring, tried=tried, notices=tuple(notices))
