"""The shape and paint of a point's marker."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtGui import QPainterPath, QTransform

from bvstudio.figures.kit.shapes import Area, polygon
from bvstudio.figures.kit.theme import Theme

# Edge markers: a shape that no role has, in the order of a clock.
ARROWS = ("up", "right", "down", "left")
_ARROW = np.array([(0, -5), (4.5, 1), (1.2, 0), (1.2, 5), (-1.2, 5), (-1.2, 0), (-4.5, 1)]) / 10


@lru_cache(maxsize=256)
def outline_of(symbol: str, size: float) -> QPainterPath:
    """One of pyqtgraph's symbols, or an edge marker, about the origin."""
    scale = QTransform.fromScale(size, size)
    if symbol in ARROWS:
        return scale.rotate(90 * ARROWS.index(symbol)).map(polygon(_ARROW))
    path: QPainterPath = scale.map(Symbols[symbol])
    return path


@dataclass(frozen=True)
class Marker:
    symbol: str
    size: float
    fill: str
    outline: str = ""
    width: float = 1.0

    def at(self, x: float, y: float) -> Area:
        path = outline_of(self.symbol, self.size).translated(x, y)
        return Area(path, self.fill, self.outline, self.width)


@lru_cache(maxsize=256)
def marker(symbol: str, size: float, colour: str, hollow: bool, theme: Theme) -> Marker:
    # A circle looks larger than a triangle or diamond of its width.
    size *= 1.0 if symbol in ("o", "s") else 1.2
    if hollow:
        return Marker(symbol, size, "", colour, 2)
    # A rim parts crowded markers.
    rimmed = size >= 9 and colour.startswith("#FF")
    return Marker(symbol, size, colour, theme.colour("ground") if rimmed else "")
