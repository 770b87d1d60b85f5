"""The contours of a loss in two weights."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bvstudio.demos.common.contour_lines import lines_at
from bvstudio.demos.descent.common.trail import FAR
from bvstudio.engine.basics import Floats
from bvstudio.engine.descent.basins import Window, cells

LEVELS = 12


@dataclass(frozen=True, eq=False)
class Contours:
    """Lines at `levels`; w and b are (lines, points), in which NaN leaves a gap.

    `depth` tints the frame's cells, with rows from the bottom: the lower, the deeper.
    """

    levels: tuple[float, ...]
    w: Floats
    b: Floats
    depth: Floats


def traced(loss: Callable[[Floats, Floats], Floats], window: Window) -> Contours:
    """The contours of any loss. Levels part the map into like areas, and finer near the floor."""
    w, b = cells(window, 168, 120)
    heights = loss(w, b)
    known = np.abs(heights) < FAR * FAR
    if not known.any():
        return Contours((), w[:1, :1] * np.nan, b[:1, :1] * np.nan, np.zeros((1, 1)))
    ordered = np.sort(heights[known])
    shares = (np.arange(1, LEVELS + 3) / (LEVELS + 3)) ** 1.8
    levels = np.unique(ordered[(shares * len(ordered)).astype(int)])
    line_w, line_b = lines_at(w, b, np.where(known, heights, np.nan), levels.tolist())
    depth = np.where(
        known, 0.2 * (1 - ordered.searchsorted(heights, "right") / len(ordered)) ** 2, 0
    )
    return Contours(tuple(levels.tolist()), line_w[None], line_b[None], depth)
