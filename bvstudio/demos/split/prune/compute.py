"""The numbers of split.prune."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.core.demo import Result
from bvstudio.demos.split.common.conditions import path_key
from bvstudio.demos.split.common.growth import check_work, within_copies
from bvstudio.demos.split.common.listing import MAX_LISTED_NODES, listed_nodes
from bvstudio.demos.split.common.overruling import read_overruled, unused_notices
from bvstudio.demos.split.common.settings import rows_for
from bvstudio.demos.split.prune.settings import PruneSettings
from bvstudio.demos.split.tree.grower import Grower, grower_for
from bvstudio.engine.basics import Bools, Floats, Tick, part_of, stream
from bvstudio.engine.selection.folds import fold_edges
from bvstudio.engine.trees.growing import grow
from bvstudio.engine.trees.predicting import estimates, losses
from bvstudio.engine.trees.pruning import (
    CostPath,
    Decision,
    cost_path,
    errors_by_alpha,
    kept_nodes,
    post_prune,
    pre_prune,
)
from bvstudio.engine.trees.tree import Tree
from bvstudio.notices import UserError
from bvstudio.text import tr


@dataclass(frozen=True, eq=False)
class CostChoice:
    """The cheapest trees, and the cross-validation error of each."""

    path: CostPath
    folds: int
    errors: Floats

    @property
    def best(self) -> int:
        """The smallest tree with the least error."""
        return int(np.flatnonzero(self.errors <= self.errors.min() + 1e-9 * self.errors.max())[-1])


@dataclass(frozen=True, kw_only=True, eq=False)
class PruneResult(Result):
    settings: PruneSettings
    rows: LabelledRows
    full: Tree
    pruned: Tree
    decisions: tuple[Decision, ...] = ()
    costs: CostChoice | None = None
    # The misclassification rate or the mean squared error on the validation rows.
    error: float = np.nan
    full_error: float = np.nan

    def splitting(self, steps: int) -> Bools:
        """The nodes that may split after so many decisions."""
        if self.costs:
            return self.costs.path.last_step > steps
        changed = np.zeros(len(self.full.depths), bool)
        changed[[own.node for own in self.decisions[:steps] if own.taken]] = True
        return changed if self.settings.method == "pre" else ~changed

    def numbers(self) -> Mapping[str, object]:
        rows, count = self.rows, len(self.rows.tests)

        def accuracy(error: float) -> float | None:
            return (count - round(error * count)) / count if count and rows.classes else None

        numbers: dict[str, object] = {
            "leaves": self.pruned.leaves,
            "full_leaves": self.full.leaves,
            "validation_accuracy": accuracy(self.error),
            "full_accuracy": accuracy(self.full_error),
            "validation_error": self.error,
            "full_error": self.full_error,
            "validation_rows": rows.numbers[rows.tests],
            "nodes": listed_nodes(rows, self.pruned),
            "decisions": [
                {
                    "path": path_key(rows, self.full.path(own.node)),
                    "error_before": own.total / count,
                    "error_after": own.total_after / count,
                    "taken": own.taken,
                }
                for own in self.decisions[:MAX_LISTED_NODES]
            ],
        }
        if costs := self.costs:
            numbers |= {"alphas": costs.path.alphas, "leaves_by_alpha": costs.path.leaves}
            numbers |= {"cv_error": costs.errors, "alpha": costs.path.alphas[costs.best]}
        return numbers


def compute(data: Data, settings: PruneSettings, tick: Tick) -> PruneResult:
    by_cost, rows = settings.method == "cost_complexity", _rows(data, settings)
    folds = min(settings.folds, len(rows.trains)) if by_cost else 0
    check_work(rows, folds + 1, settings.max_depth, "folds" if by_cost else "max_depth")
    overruled = read_overruled(rows, settings.overruled)
    grower = grower_for(rows, settings.splitting, overruled, settings.seed)
    grown = 0.7 / (folds + 1)
    full, rest = grower.tree(settings.max_depth, part_of(tick, 0, grown)), part_of(tick, grown, 1)
    result = PruneResult(
        settings=settings,
        rows=rows,
        full=full,
        pruned=full,
        notices=(*rows.notices, *unused_notices(full, overruled)),
    )
    if by_cost:
        costs = _choose_alpha(grower, full, settings.max_depth, folds, rest)
        result, steps = replace(result, costs=costs), costs.best
    else:
        decisions = (pre_prune if settings.method == "pre" else post_prune)(full, rows.test, rest)
        result, steps = replace(result, decisions=tuple(decisions)), len(decisions)
    result = replace(result, pruned=full.keeping(kept_nodes(full, result.splitting(steps))))
    if not len(rows.tests):
        return result
    error, full_error = (
        losses(estimates(tree, rows.test.x, part_of(tick, 1, 1))[0], rows.test.y, len(rows.classes))
        for tree in (result.pruned, full)
    )
    return replace(result, error=float(error.mean()), full_error=float(full_error.mean()))


def _rows(data: Data, settings: PruneSettings) -> LabelledRows:
    """The validation rows take the place of the tree's test rows. Cross-validation needs none."""
    by_cost, listed = settings.method == "cost_complexity", settings.validation_rows
    try:
        own = replace(settings, test_rows=listed or settings.test_rows)
        rows = rows_for(data, own, 0.0 if by_cost else settings.validation_share)
    except UserError as error:
        if listed and error.setting == "test_rows":
            raise UserError(str(error), "validation_rows") from error
        raise
    if len(rows.trains) < 2 if by_cost else not len(rows.tests):
        message = tr("Pruning needs rows to grow the tree on, and other rows to validate on.")
        raise UserError(message, "validation_rows")
    return rows


def _choose_alpha(grower: Grower, full: Tree, depth: int, folds: int, tick: Tick) -> CostChoice:
    """Each fold grows its own tree. Impurity is a total, so α shrinks with that tree's rows."""
    data, path = grower.rows.train, cost_path(full, part_of(tick, 0, 0))
    count, errors = len(data.y), np.zeros(len(path.alphas))
    order = stream(grower.seed, "folds").permutation(count)
    for fold, (start, stop) in enumerate(pairwise(fold_edges(count, folds).tolist())):
        share = part_of(tick, fold / folds, (fold + 1) / folds)
        train = data.take(np.sort(np.delete(order, slice(start, stop))))
        with within_copies():
            tree = grow(train, grower.method, depth, grower.overruled, part_of(share, 0, 0.8))
        alphas = path.typical_alphas * len(train.y) / count
        own = errors_by_alpha(tree, data.take(order[start:stop]), alphas, part_of(share, 0.8, 1))
        errors += own * (stop - start) / count
    return CostChoice(path, folds, errors)
