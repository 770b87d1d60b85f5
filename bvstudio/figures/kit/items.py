"""The graphics items for lines, crowds of points and images. Their places are in units.

Each is told its bounds, because pyqtgraph would measure them anew at every paint.
"""

from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPixmapItem, QStyleOptionGraphicsItem, QWidget

from bvstudio.engine.basics import Floats
from bvstudio.figures.kit.markers import Marker, outline_of
from bvstudio.figures.kit.shapes import bounds_of, brush, quick_pen
from bvstudio.figures.kit.theme import Dash, pen

# pyqtgraph leaves one pixel round a symbol, too little for an outline at large sizes.
_INSET = 0.8
# With more corners than this a line is smooth, and round joins would only cost time.
_SMOOTH = 64


def keep_pixels(item: QGraphicsItem, kept: bool) -> None:
    """Paint a costly item once, and copy its pixels while the marks over it move."""
    modes = QGraphicsItem.CacheMode
    mode = modes.DeviceCoordinateCache if kept else modes.NoCache
    if item.cacheMode() != mode:
        item.setCacheMode(mode)


class Stroke(pg.PlotCurveItem):  # type: ignore[misc]
    bounds = QRectF()

    def set(
        self, at: Floats, colour: str, width: float, dash: Dash, pairs: bool, clip: QRectF
    ) -> None:
        """A line through the places, broken at NaN; or with `pairs`, one between each two."""
        self.prepareGeometryChange()
        self.bounds = bounds_of(at, width + 1) & clip
        self.line_pen = QPen(pen(colour, width, dash))
        if len(at) > _SMOOTH:
            self.line_pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
        self.setSegmentedLineMode("on" if pairs else "off")
        self.setData(at[:, 0], at[:, 1], connect="pairs" if pairs else "finite", antialias=True)

    def boundingRect(self) -> QRectF:
        return self.bounds

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        self.opts["pen"] = quick_pen(self.line_pen, painter)
        super().paint(painter, option, widget)


class Crowd(pg.ScatterPlotItem):  # type: ignore[misc]
    """Many markers, stamped from one small picture."""

    area = QRectF()

    def set(self, at: Floats, marker: Marker, unit: float) -> None:
        self.prepareGeometryChange()
        self.area = bounds_of(at, marker.size + 2)
        self.setData(
            at[:, 0],
            at[:, 1],
            symbol=outline_of(marker.symbol, _INSET),
            size=marker.size * unit / _INSET,
            # The symbol is one unit wide when its outline is drawn.
            pen=pen(marker.outline, marker.width * _INSET / marker.size),
            brush=brush(marker.fill),
            antialias=True,
        )

    def boundingRect(self) -> QRectF:
        return self.area

    def _maskAt(self, rect: QRectF) -> Any:
        # All lie in the frame. pyqtgraph would cull by a view that it forgets to resize.
        return self.data["visible"]


class Raster(QGraphicsPixmapItem):
    def __init__(self) -> None:
        super().__init__()
        self.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        self.setTransformationMode(Qt.TransformationMode.SmoothTransformation)

    def set(self, cells: NDArray[np.uint8], colours: list[int], corners: list[list[float]]) -> None:
        """Cells, in rows from the bottom, that index ARGB `colours`; two opposite corners."""
        (left, bottom), (right, top) = corners
        data, (rows, columns) = cells[::-1].tobytes(), cells.shape
        image = QImage(data, columns, rows, columns, QImage.Format.Format_Indexed8)
        image.setColorTable(colours)
        self.setPixmap(QPixmap.fromImage(image))
        self.setTransform(
            QTransform((right - left) / columns, 0, 0, (bottom - top) / rows, left, top)
        )
