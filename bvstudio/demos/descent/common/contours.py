"""The contours of a loss in two weights."""

from dataclasses import dataclass

from bvstudio.engine.basics import Floats


@dataclass(frozen=True, eq=False)
class Contours:
    """Lines at `levels`; w and b are (lines, points), in which NaN leaves a gap.

    `depth` tints the frame's cells, with rows from the bottom: the lower, the deeper.
    """

    levels: tuple[float, ...]
    w: Floats
    b: Floats
    depth: Floats
