"""Growing trees on one set of rows, and on resamples of them, each only once."""

from dataclasses import dataclass

import numpy as np

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.common.thinning import drawn_sample
from bvstudio.demos.core.cache import cached
from bvstudio.engine.basics import Ints, Tick, part_of, stream
from bvstudio.engine.trees.splits import Method, Path
from bvstudio.engine.trees.tree import Choice, Tree, grow


@dataclass(frozen=True, eq=False)
class Regrown:
    """`disputed` is the share of all rows on which this tree and those before do not all agree."""

    tree: Tree
    test_accuracy: float
    disputed: float
    # Those rows, or a sample of too many.
    drawn_disputed: Ints


class Grower:
    """Grows trees on one set of rows. A shallower tree is cut from a deeper one."""

    def __init__(
        self, rows: LabelledRows, method: Method, overruled: dict[Path, Choice | None], seed: int
    ) -> None:
        self.rows, self.method, self.overruled, self.seed = rows, method, overruled, seed
        self._deepest: dict[int, tuple[int, Tree]] = {}
        self._regrown: dict[tuple[int, int], tuple[Regrown, ...]] = {}

    def tree(self, depth: int, tick: Tick, resample: int = 0) -> Tree:
        """On the training rows, or on a bootstrap resample of them, counted from 1."""
        reached, tree = self._deepest.get(resample, (-1, None))
        if tree is None or tree.depth == reached < depth:
            data = self.rows.train
            if resample:
                random = stream(self.seed, f"resample {resample}")
                data = data.take(random.randint(len(data.y), size=len(data.y), dtype=np.int64))
            tree = grow(data, self.method, depth, self.overruled, tick)
            self._deepest[resample] = depth, tree
        return tree.cut_to(depth)

    def regrown(self, depth: int, resamples: int, tick: Tick) -> tuple[Regrown, ...]:
        if (depth, resamples) not in self._regrown:
            self._regrown[depth, resamples] = _regrow(self, depth, resamples, tick)
        return self._regrown[depth, resamples]


grower_for = cached(Grower)


def ready(tree: Tree, rows: LabelledRows) -> Tree:
    """Fill the caches that drawing reads, which for a large tree would stall the window."""
    _: object = (
        tree.leaves_below,
        tree.answers,
        tree.entropies,
        tree.ginis,
        rows.plane and tree.boxes,
    )
    for feature in {fork.split.feature for fork in tree.forks.values()}:
        _ = rows.features[feature].distinct
    return tree


def _regrow(grower: Grower, depth: int, resamples: int, tick: Tick) -> tuple[Regrown, ...]:
    rows, made = grower.rows, []
    disputed = np.zeros(len(rows.numbers), dtype=bool)
    for i in range(resamples + 1):
        share = part_of(tick, i / (resamples + 1), (i + 1) / (resamples + 1))
        tree = ready(grower.tree(depth, share, i), rows)
        answers = tree.answers[tree.reach(rows.everyone.x, share)]
        if i == 0:
            first = answers
        disputed |= answers != first
        right = (answers == rows.everyone.y)[rows.tests]
        accuracy, drawn = (
            right.mean() if len(right) else np.nan,
            drawn_sample(np.flatnonzero(disputed)),
        )
        made.append(Regrown(tree, accuracy, float(disputed.mean()), drawn))
    return tuple(made)
