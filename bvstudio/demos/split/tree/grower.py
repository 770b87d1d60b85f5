"""Growing trees on one set of rows, and on resamples of them, each only once."""

from dataclasses import dataclass

import numpy as np

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.common.thinning import drawn_sample
from bvstudio.demos.core.cache import cached
from bvstudio.demos.split.common.growth import within_copies
from bvstudio.engine.basics import Floats, Ints, Tick, blocks, part_of, stream
from bvstudio.engine.trees.growing import HandSplit, grow
from bvstudio.engine.trees.nodes import NodeRows
from bvstudio.engine.trees.predicting import answers, estimates, losses
from bvstudio.engine.trees.splits import Method, Path
from bvstudio.engine.trees.tree import Tree

# The resamples' trees are grown together, on this many rows at a time.
_ROWS_TOGETHER = 60_000


@dataclass(frozen=True, eq=False)
class Regrown:
    """`disputed` is the share of all rows on which this tree and those before do not all agree.

    For numbers, it is the root of their estimates' mean variance.
    """

    tree: Tree
    test_error: float
    disputed: float
    # Those rows, or a sample of too many.
    drawn_disputed: Ints


class Grower:
    """Grows trees on one set of rows. A shallower tree is cut from a deeper one."""

    def __init__(
        self, rows: LabelledRows, method: Method, overruled: dict[Path, HandSplit | None], seed: int
    ) -> None:
        self.rows, self.method, self.overruled, self.seed = rows, method, overruled, seed
        self._deepest: dict[tuple[int, ...], tuple[int, Tree]] = {}
        self._regrown: dict[tuple[int, int], tuple[Regrown, ...]] = {}

    def tree(self, depth: int, tick: Tick, resamples: tuple[int, ...] = ()) -> Tree:
        """On the training rows, or on each of some bootstrap resamples of them, counted from 1."""
        reached, tree = self._deepest.get(resamples, (-1, None))
        if tree is None or tree.depth == reached < depth:
            data = self.rows.train
            roots = _resamples(self.seed, len(data.y), resamples) if resamples else None
            with within_copies():
                tree = grow(data, self.method, depth, self.overruled, tick, roots=roots)
            self._deepest[resamples] = depth, tree
        return tree.cut_to(depth)

    def regrown(self, depth: int, resamples: int, tick: Tick) -> tuple[Regrown, ...]:
        if (depth, resamples) not in self._regrown:
            self._regrown[depth, resamples] = _regrow(self, depth, resamples, tick)
        return self._regrown[depth, resamples]


@cached
def _resamples(seed: int, rows: int, numbers: tuple[int, ...]) -> NodeRows:
    streams = (stream(seed, f"resample {number}") for number in numbers)
    drawn = (random.randint(rows, size=rows, dtype=np.int64) for random in streams)
    return NodeRows.weighted(np.array([np.bincount(own, minlength=rows) for own in drawn]))


grower_for = cached(Grower)


def ready(tree: Tree, rows: LabelledRows) -> Tree:
    """Fill the caches that drawing reads, which for a large tree would stall the window."""
    _: object = (
        tree.leaves_below,
        tree.parents,
        tree.answers,
        tree.entropies,
        tree.ginis,
        (rows.plane or rows.line) and tree.boxes,
        rows.label_range,
        tree.branch_shares,
    )
    for feature in {fork.split.feature for fork in tree.forks.values()}:
        _ = rows.features[feature].distinct
    return tree


def _regrow(grower: Grower, depth: int, resamples: int, tick: Tick) -> tuple[Regrown, ...]:
    rows, data = grower.rows, grower.rows.everyone
    numbers = tuple(range(1, resamples + 1))
    groups = [(), *(numbers[at] for at in blocks(resamples, len(rows.trains), _ROWS_TOGETHER))]
    made: list[Regrown] = []
    # The sums of each row's answers and of their squares, measured from the first tree's.
    first, sums, squares = np.empty(0), *np.zeros((2, len(data.y)))
    for i, group in enumerate(groups):
        share = part_of(tick, i / len(groups), (i + 1) / len(groups))
        grown = grower.tree(depth, part_of(share, 0, 0.8), group)
        for root, own in enumerate(estimates(grown, data.x, part_of(share, 0.8, 1))):
            said: Floats = answers(own, data.classes)
            first = first if made else said
            sums, squares, count = (
                sums + (said - first),
                squares + (said - first) ** 2,
                len(made) + 1,
            )
            disputed = np.mean(squares > 0)
            if not data.classes:
                disputed = np.sqrt(np.maximum(squares / count - (sums / count) ** 2, 0).mean())
            wrong = losses(own[rows.tests], rows.test.y, data.classes)
            tree = ready(grown.one(root) if group else grown, rows)
            drawn = drawn_sample(rows.placeable(np.flatnonzero(squares)))
            made.append(
                Regrown(tree, wrong.mean() if len(wrong) else np.nan, float(disputed), drawn)
            )
    return tuple(made)
