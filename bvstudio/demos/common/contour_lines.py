"""The lines along which a grid of heights has given levels."""

import numpy as np
from contourpy import LineType, contour_generator

from bvstudio.engine.basics import Floats


def lines_at(x: Floats, y: Floats, heights: Floats, levels: list[float]) -> tuple[Floats, Floats]:
    """x and y along all contours at these levels of a grid, with NaN between them."""
    tracer, gap = (
        contour_generator(x, y, heights, line_type=LineType.Separate),
        np.full((1, 2), np.nan),
    )
    lines = [np.asarray(line) for level in levels for line in tracer.lines(level)]
    line_x, line_y = np.concatenate([gap, *(part for line in lines for part in (line, gap))]).T
    return line_x, line_y
