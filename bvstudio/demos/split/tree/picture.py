"""What the tree's figure needs beyond the tree: its errors by depth, and the selected node."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.common.thinning import drawn_sample
from bvstudio.demos.core.cache import cached
from bvstudio.demos.split.common.conditions import path_key
from bvstudio.demos.split.common.node_scores import NodeScores, SplitScores, scores_of_node
from bvstudio.demos.split.common.overruling import Overrule, with_split
from bvstudio.demos.split.tree.grower import Grower, Regrown, ready
from bvstudio.engine.basics import Floats, Ints, Tick, part_of
from bvstudio.engine.selection.chance import beyond_chance, mean_p
from bvstudio.engine.trees.growing import TooManyCopiesError
from bvstudio.engine.trees.predicting import error_by_split, estimates, losses, reach
from bvstudio.engine.trees.splits import Path
from bvstudio.engine.trees.tree import Tree as Tree
from bvstudio.notices import UserError
from bvstudio.text import num, percent

# Error against depth goes this deep, or less deep on a large table.
HORIZON, LARGE_HORIZON, LARGE = 15, 10, 20_000
# Tables with fewer rows than this are homework: all their rows train, and their trees grow whole.
SMALL = 20


@dataclass(frozen=True, eq=False)
class TreePicture:
    rows: LabelledRows
    tree: Tree
    max_depth: int
    overruled: tuple[Overrule, ...]
    # The misclassification rate or the mean squared error before any split and after each, in the
    # order of growth. These go on past `max_depth`.
    train_error: Floats
    test_error: Floats
    # For each depth from 0, how many splits the tree of that depth has.
    splits_by_depth: Ints
    # The tree itself, and then one for each resample.
    regrown: tuple[Regrown, ...]
    resamples: int
    # The node that `path` names, all its possible splits, and the one that it has.
    selected: int
    scoring: NodeScores
    trial: SplitScores | None
    # The rows that are drawn as points, as indexes of `rows.everyone`.
    drawn_trains: Ints
    drawn_tests: Ints
    # Whether the tree does worse on the test rows than the best depth, by more than chance.
    clearly_worse: bool = False

    @cached_property
    def leaves(self) -> list[int]:
        """From left to right."""
        return [node for node in self.tree.depth_first() if node not in self.tree.forks]

    @cached_property
    def train_errors(self) -> Floats:
        return self.train_error[self.splits_by_depth]

    @cached_property
    def test_errors(self) -> Floats:
        return self.test_error[self.splits_by_depth]

    @property
    def depth_limit(self) -> int:
        """The greatest depth, as far as the error curves go."""
        return min(self.max_depth, len(self.splits_by_depth) - 1)

    @property
    def best_depth(self) -> int | None:
        """The shallowest depth with the least test error."""
        errors = self.test_errors
        return int((errors <= errors.min() * (1 + 1e-9)).argmax()) if len(self.rows.tests) else None

    def path(self, node: int) -> tuple[str, ...]:
        return path_key(self.rows, self.tree.path(node))

    def find_row(self, number: int) -> int | None:
        """A row's index in `rows.everyone`, if the row is in use."""
        index = int(self.rows.numbers.searchsorted(number))
        return index if number in self.rows.numbers[index : index + 1] else None

    def walk(self, number: int) -> list[int]:
        """The nodes that a row passes, until one is a leaf or has no one branch for it."""
        index = self.find_row(number)
        if index is None:
            return []
        nodes, x = [0], self.rows.everyone.x[:, index]
        while fork := self.tree.forks.get(nodes[-1]):
            if (branch := int(fork.split.branch_of(x[fork.split.feature]))) < 0:
                break
            nodes.append(fork.first_child + branch)
        return nodes

    def shared_ends(self, number: int) -> list[tuple[int, float]]:
        """If a row lacks a feature on its way: where it ends, and its weights there, most first."""
        index, walk = self.find_row(number), self.walk(number)
        fork = self.tree.forks.get(walk[-1]) if walk else None
        if (
            index is None
            or not fork
            or not np.isnan(self.rows.everyone.x[fork.split.feature, index])
        ):
            return []
        ends = reach(self.tree, self.rows.everyone.x[:, [index]])
        pairs = zip(ends.nodes.tolist(), ends.weights.tolist(), strict=True)
        return sorted(pairs, key=lambda end: -end[1])

    def error_text(self, error: float) -> str:
        if self.rows.classes:
            return percent(error, 1)
        # Errors are kept as running sums, which leave a trace of the first where 0 is meant.
        return num(0 if error < 1e-13 * self.train_error[0] else error)

    def overrule(self, node: int, split: str | None) -> tuple[Overrule, ...]:
        return with_split(self.overruled, self.path(node), split)


def prepare_tree(
    grower: Grower,
    max_depth: int,
    overruled: tuple[Overrule, ...],
    path: Path,
    resamples: int,
    tick: Tick,
) -> TreePicture:
    rows = grower.rows
    horizon = max(max_depth, HORIZON if len(rows.trains) <= LARGE else LARGE_HORIZON)
    curves = _deepen(grower, horizon, tick=part_of(tick, 0, 0.5))
    tree = ready(grower.tree(max_depth, tick), rows)
    regrown = grower.regrown(max_depth, resamples, part_of(tick, 0.5, 0.95))
    node = tree.follow(path)
    scoring = scores_of_node(rows, grower.method, tree.path(node), tick=part_of(tick, 0.95, 1))
    trial = scoring.trial_of(tree.forks[node].split) if node in tree.forks else None
    drawn = drawn_sample(rows.placeable(rows.trains)), drawn_sample(rows.placeable(rows.tests))
    picture = TreePicture(
        rows, tree, max_depth, overruled, *curves, regrown, resamples, node, scoring, trial, *drawn
    )
    if picture.best_depth in (None, tree.depth):
        return picture
    own, best = (
        losses(estimates(each, rows.test.x, part_of(tick, 1, 1))[0], rows.test.y, rows.test.classes)
        for each in (tree, grower.tree(picture.best_depth or 0, part_of(tick, 1, 1)))
    )
    # The depths past the full tree are no further tries.
    tries = len(np.unique(picture.splits_by_depth)) - 1
    return replace(picture, clearly_worse=beyond_chance(mean_p(own - best), tries))


@cached
def _deepen(grower: Grower, horizon: int, *, tick: Tick) -> tuple[Floats, Floats, Ints]:
    try:
        tree = grower.tree(horizon, tick)
    except UserError as error:
        # The curve stops where sharing rows becomes too much work.
        if not isinstance(error.__cause__, TooManyCopiesError):
            raise
        horizon = error.__cause__.depth
        tree = grower.tree(horizon, tick)
    train, test = (
        error_by_split(tree, data, part_of(tick, 1, 1))
        for data in (grower.rows.train, grower.rows.test)
    )
    # The curve runs on flat past the full tree, so that its axis holds still under the sliders.
    last = (
        tree.depth if len(grower.rows.numbers) < SMALL else max(tree.depth, min(horizon, HORIZON))
    )
    return train, test, tree.depths[tree.split_order].searchsorted(np.arange(last + 1))
