"""Keeping a run drawable, however long it is and however far it strays."""

import math
from dataclasses import dataclass

import numpy as np

from bvstudio.engine.basics import Floats, Ints
from bvstudio.engine.descent.run import Run

# Ranges and paths are kept within this, so that a plot's own arithmetic cannot overflow.
FAR = 1e140
# A move shorter than this share of a plot is hidden under its marker.
VISIBLE = 0.008


def widened(half: float, needed: float) -> float:
    """`half`, grown in a few large jumps until it covers `needed`, so that axes seldom move."""
    half, needed = min(max(half, 1 / FAR), FAR), min(needed, FAR) if needed == needed else FAR
    return half * 1.5 ** math.ceil(math.log(needed / half, 1.5)) if needed > half else half


@dataclass(frozen=True, eq=False)
class Trail:
    """A run thinned for drawing, so that a million steps cost no more than a few hundred."""

    run: Run
    steps: Ints

    @staticmethod
    def of(run: Run) -> "Trail":
        if run.last <= 300:
            return Trail(run, np.arange(run.last + 1))
        # Neighbours are kept in pairs, or a zigzag would look like one smooth side of itself.
        later = np.geomspace(100, run.last - 1, 100).round().astype(np.intp)
        return Trail(run, np.unique(np.concatenate([np.arange(100), later, later + 1])))

    def upto(self, step: int) -> Ints:
        step = min(step, self.run.last)
        return np.append(self.steps[: self.steps.searchsorted(step)], step)

    def weights(self, steps: Ints) -> Floats:
        """One row a weight, one column a step."""
        return np.clip(self.run.weights[steps].T, -FAR, FAR)

    def loss(self, steps: Ints) -> Floats:
        return np.clip(self.run.loss[steps], -FAR * FAR, FAR * FAR)
