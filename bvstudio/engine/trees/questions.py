"""The splits of many nodes as arrays, and sending rows down them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints
from bvstudio.engine.trees.runs import spread, starts_of
from bvstudio.engine.trees.splits import EVERY_BRANCH, NO_BRANCH, Split, Weights

# More than any category's code, so that node × SPAN + code sorts by node and then by code.
SPAN = 1 << 31


class Visits(NamedTuple):
    """Rows at nodes, with their weights there."""

    rows: Ints
    nodes: Ints
    weights: Weights


@dataclass(frozen=True, eq=False)
class Questions:
    """What each node asks. A leaf has no `branches`, and a multiway split's cut is NaN.

    Branches are numbered from 0 through all the nodes. `values` holds each one's category, or
    any numbers that rise within a node that splits in two.
    """

    is_number: Bools
    features: Ints
    cuts: Floats
    branches: Ints
    values: Ints

    @cached_property
    def first_branch(self) -> Ints:
        return starts_of(self.branches)

    @cached_property
    def node_of_branch(self) -> Ints:
        return np.arange(len(self.branches)).repeat(self.branches)

    @cached_property
    def _keys(self) -> Ints:
        return self.node_of_branch * SPAN + self.values

    def split(self, node: int) -> Split:
        feature, cut = int(self.features[node]), float(self.cuts[node])
        if cut == cut:
            return Split(feature, "threshold" if self.is_number[feature] else "value", cut)
        values = self.values[self.first_branch[node] :][: self.branches[node]]
        return Split(feature, "multiway", cut, values)

    def branch_of(self, x: Floats, rows: Ints, nodes: Ints) -> Ints:
        """`Split.branch_of` for rows of x (features, rows), at nodes that all split."""
        features, cuts = self.features.take(nodes), self.cuts.take(nodes)
        values = x[features, rows]
        second = values > cuts
        if self.is_number.all():
            branch: Ints = self.first_branch.take(nodes) + second
        else:
            second = np.where(self.is_number[features], second, values != cuts)
            branch = self.first_branch.take(nodes) + second
            (many,) = (np.isnan(cuts) & (values >= 0)).nonzero()
            keys = nodes[many] * SPAN + values[many].astype(np.intp)
            place = np.minimum(self._keys.searchsorted(keys), len(self._keys) - 1)
            branch[many] = np.where(self._keys[place] == keys, place, NO_BRANCH)
        branch[np.isnan(values)] = EVERY_BRANCH
        return branch

    def sent_down(self, visits: Visits, branch: Ints, shares: Floats) -> Visits:
        """The visits to the branches, in the same order. `shares` has one for each branch."""
        shared = branch == EVERY_BRANCH
        copies = np.where(shared, self.branches[visits.nodes], branch >= 0)
        branch = spread(np.where(shared, self.first_branch[visits.nodes], branch), copies)
        weights = visits.weights.repeat(copies) * np.where(shared.repeat(copies), shares[branch], 1)
        kept = weights > 0
        return Visits(visits.rows.repeat(copies)[kept], branch[kept], weights[kept])
