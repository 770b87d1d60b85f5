"""The numbers of split.tree."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.core.demo import Result
from bvstudio.demos.split.common.conditions import read_path
from bvstudio.demos.split.common.listing import listed_nodes
from bvstudio.demos.split.common.overruling import read_overruled, unused_notices
from bvstudio.demos.split.common.settings import rows_for
from bvstudio.demos.split.tree.grower import Grower, grower_for
from bvstudio.demos.split.tree.settings import TreeSettings
from bvstudio.engine.basics import Tick
from bvstudio.engine.trees.predicting import estimates, losses, reach
from bvstudio.engine.trees.splits import Path
from bvstudio.engine.trees.tree import Tree
from bvstudio.notices import Notice
from bvstudio.text import N_, spans


@dataclass(frozen=True, kw_only=True, eq=False)
class TreeResult(Result):
    settings: TreeSettings
    grower: Grower
    tree: Tree
    path: Path
    # The misclassification rate, or the mean squared error.
    train_error: float
    test_error: float

    def numbers(self) -> Mapping[str, object]:
        rows, tree = self.grower.rows, self.tree
        return {
            "leaves": tree.leaves,
            "depth": tree.depth,
            "train_accuracy": self._accuracy(self.train_error, len(rows.trains)),
            "test_accuracy": self._accuracy(self.test_error, len(rows.tests)),
            "train_error": self.train_error,
            "test_error": self.test_error,
            "squares": None
            if rows.classes
            else tree.impurities[tree.questions.branches == 0].sum(),
            "classes": rows.classes,
            "train_rows": rows.numbers[rows.trains],
            "test_rows": rows.numbers[rows.tests],
            "node_count": len(tree.parents),
            "nodes": listed_nodes(rows, tree),
        }

    def _accuracy(self, error: float, rows: int) -> float | None:
        return (rows - round(error * rows)) / rows if rows and self.grower.rows.classes else None


def compute(data: Data, settings: TreeSettings, tick: Tick) -> TreeResult:
    rows = rows_for(data, settings, settings.test_share)
    overruled = read_overruled(rows, settings.overruled)
    grower = grower_for(rows, settings.splitting, overruled, settings.seed)
    tree = grower.tree(settings.max_depth, tick)
    everyone = rows.everyone
    loss = losses(estimates(tree, everyone.x, tick)[0], everyone.y, everyone.classes)
    notices = [*rows.notices, *_unseen(rows, tree), *unused_notices(tree, overruled)]
    return TreeResult(
        settings=settings,
        grower=grower,
        tree=tree,
        path=read_path(rows, settings.path),
        train_error=float(loss[rows.trains].mean()),
        test_error=float(loss[rows.tests].mean()) if len(rows.tests) else np.nan,
        notices=tuple(notices),
    )


def _unseen(rows: LabelledRows, tree: Tree) -> list[Notice]:
    """Test rows that meet a question about a category that training never saw there."""
    if not len(rows.tests) or rows.test.is_number.all():
        return []
    ends, unseen = reach(tree, rows.test.x), np.zeros(len(rows.tests), dtype=bool)
    unseen[ends.rows[np.isin(ends.nodes, tree.split_order)]] = True
    for feature in {
        fork.split.feature for fork in tree.forks.values() if fork.split.kind == "value"
    }:
        values = rows.test.x[feature]
        unseen |= ~np.isin(values, rows.train.values_seen[feature]) & ~np.isnan(values)
    if not unseen.any():
        return []
    template = (
        N_("Test rows with a category that training never saw go with the rest: {rows}.")
        if any(fork.split.kind == "value" for fork in tree.forks.values())
        else N_(
            "Test rows with a category unseen in training take the node's commonest class: {rows}."
        )
    )
    if not rows.classes and not any(fork.split.kind == "value" for fork in tree.forks.values()):
        template = N_("Test rows with a category unseen in training take the node's mean: {rows}.")
    return [Notice("unseen_category", template, rows=spans(rows.numbers[rows.tests][unseen], 4))]
