"""What the ensemble's figure needs: each tree, and the estimates after each."""

from dataclasses import dataclass

import numpy as np

from bvstudio.demos.common.thinning import drawn_sample
from bvstudio.demos.split.common.maps import map_places
from bvstudio.demos.split.ensemble.compute import EnsembleResult
from bvstudio.engine.basics import Floats, Ints, Tick, part_of
from bvstudio.engine.trees.predicting import answers
from bvstudio.engine.trees.tree import Tree

# Cells along a map's side. Many trees get fewer, to stay quick.
_FINE, _COARSE, _MANY = 110, 70, 100


@dataclass(frozen=True, eq=False)
class EnsemblePicture:
    result: EnsembleResult
    trees: tuple[Tree, ...]
    # The training rows that are drawn, and each tree's own estimates: (trees, drawn, classes or 1).
    drawn: Ints
    each: Floats
    # (features, places) on the map, if there is one; then, by tree and place, ŷ and its share.
    places: Floats | None
    said: Floats
    shares: Floats
    # The place among the drawn rows of the one that the trees dispute most.
    disputed: int

    def followed(self, row: int) -> int:
        """Where a row stands among those drawn. Otherwise, the disputed one."""
        (found,) = (self.result.rows.numbers[self.drawn] == row).nonzero()
        return int(found[0] if len(found) else self.disputed)

    def residuals(self, trees: int) -> Floats:
        """What boosting's first trees leave of the drawn rows' y."""
        result = self.result
        totals = self.each[:trees, :, 0].sum(axis=0)[None]
        left: Floats = result.rows.everyone.y[self.drawn] - result.grown.combined(totals, trees)[0]
        return left


def prepare(result: EnsembleResult, tick: Tick) -> EnsemblePicture:
    rows, grown = result.rows, result.grown
    placed = rows.placeable(rows.trains)
    drawn, places, said, shares = drawn_sample(placed if len(placed) else rows.trains), None, [], []
    each = np.concatenate([*grown.each(rows.everyone.x, drawn[None], part_of(tick, 0, 0.1))])
    if rows.plane or rows.line:
        side = _FINE if grown.count <= _MANY else _COARSE
        places, mapping = map_places(rows, side), part_of(tick, 0.1, 0.8)
        if rows.plane:
            stages = grown.staged_on_grid(places[0, :side], places[1, ::side], mapping)
        else:
            stages = grown.staged(places, mapping)
        for estimates in stages:
            said.append(answers(estimates, rows.everyone.classes))
            shares.append(estimates.max(axis=1) if rows.everyone.classes else ())
    trees = []
    for index in range(grown.count):
        tick(0.8 + 0.2 * index / grown.count)
        trees.append(grown.tree(index))
    disputed = int(each.var(axis=0).sum(axis=1).argmax())
    return EnsemblePicture(
        result, tuple(trees), drawn, each, places, np.array(said), np.array(shares), disputed
    )
