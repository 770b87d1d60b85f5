"""The tree at each position of the timeline."""

from dataclasses import dataclass

import numpy as np

from bvstudio.demos.common.thinning import drawn_sample
from bvstudio.demos.core.timeline import END
from bvstudio.demos.split.prune.compute import PruneResult
from bvstudio.demos.split.tree.grower import ready
from bvstudio.engine.basics import Ints, Tick
from bvstudio.engine.trees.pruning import kept_nodes
from bvstudio.engine.trees.tree import Tree

_WHOLE_LEAVES, _WHOLE_DEPTH = 14, 4


@dataclass(frozen=True, eq=False)
class PrunePicture:
    """Frame 0 is the start, each further one a decision, and the last the pruned tree."""

    result: PruneResult
    drawn: Ints

    @property
    def steps(self) -> int:
        result = self.result
        return len(result.costs.path.alphas) - 1 if result.costs else len(result.decisions)

    def shown(self, frame: int, phase: int) -> tuple[Tree, list[int], int | None]:
        """The tree, its faded nodes, and the node in question, which splits until it is decided.

        A small tree stays whole, so that its nodes hold still, and what is cut away fades.
        """
        result, full, node = self.result, self.result.full, None
        if frame > self.steps:
            splitting = result.splitting(result.costs.best if result.costs else self.steps)
        else:
            splitting = result.splitting(frame if phase == END or not frame else frame - 1)
        if 0 < frame <= self.steps:
            if result.costs:
                node = int(np.argmax(result.costs.path.last_step == frame))
            else:
                node = result.decisions[frame - 1].node
            splitting[node] |= phase != END
        kept = kept_nodes(full, splitting)
        if full.leaves <= _WHOLE_LEAVES and full.depth <= _WHOLE_DEPTH:
            return full, np.flatnonzero(~kept).tolist(), node
        tree = result.pruned if frame > self.steps else full.keeping(kept)
        return tree, [], node and int(kept[:node].sum())


def prepare(result: PruneResult, tick: Tick) -> PrunePicture:
    rows = result.rows
    ready(result.full, rows)
    ready(result.pruned, rows)
    return PrunePicture(result, drawn_sample(rows.placeable(rows.trains)))
