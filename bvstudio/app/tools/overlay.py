"""A clear sheet over a figure, which shows the ink and takes the pointer while a tool draws."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QSinglePointEvent,
    QTabletEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from bvstudio.app.tools.ink import Ink, InkStroke
from bvstudio.figures.canvas import Canvas
from bvstudio.figures.kit.theme import pen

# On a light ground and on a dark one. No mark of a figure has these colours.
_COLOURS = {"pen": ("#FF6A1FE0", "#FFC9A6FF"), "highlighter": ("#66FFDD00", "#55FFE94D")}
_LASER = "#FF1F3D"
# In the figure's units.
_WIDTHS = {"pen": 4.0, "highlighter": 26.0}
_TRAIL_WIDTH, _DOT, _REACH = 7, 7, 15


class InkOverlay(QWidget):
    def __init__(self, ink: Ink, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.ink, self.canvas = ink, canvas
        self.setMouseTracking(True)
        self.setTabletTracking(True)
        ink.touched.connect(self._repaint)
        ink.tool_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        tool, shapes = self.ink.tool, Qt.CursorShape
        self.canvas.let_go()
        self.canvas.tool = tool if tool == "zoom" or tool == "pan" else ""
        self.canvas.viewport().unsetCursor()
        self.setAttribute(
            Qt.WidgetAttribute.WA_TransparentForMouseEvents, not tool or bool(self.canvas.tool)
        )
        self.setCursor(shapes.BlankCursor if tool == "laser" else shapes.CrossCursor)

    def _pixels(self, share: QPointF) -> QPointF:
        return QPointF(share.x() * self.width(), share.y() * self.height())

    def _repaint(self, part: QRectF) -> None:
        reach = _REACH * self.canvas.unit + 2
        rect = QRectF(self._pixels(part.topLeft()), self._pixels(part.bottomRight()))
        self.update(rect.adjusted(-reach, -reach, reach, reach).toAlignedRect())

    def _point(self, event: QSinglePointEvent) -> None:
        ink, place = self.ink, event.position()
        at = QPointF(place.x() / max(self.width(), 1), place.y() / max(self.height(), 1))
        down = bool(event.buttons() & Qt.MouseButton.LeftButton)
        if ink.tool == "laser":
            ink.point_at(at, down)
        elif not down:
            ink.lift()
        elif event.button() != Qt.MouseButton.LeftButton:
            ink.extend(at)
        elif ink.tool == "pen" or ink.tool == "highlighter":
            ink.begin(ink.tool, at)
        event.accept()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._point(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._point(event)

    def tabletEvent(self, event: QTabletEvent) -> None:
        self._point(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.canvas.wheelEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.ink.point_at(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        ink, unit = self.ink, self.canvas.unit
        if not (ink.strokes or ink.trail) and ink.dot is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for stroke in ink.strokes:
                self._paint_stroke(painter, stroke, QRectF(event.rect()))
            for dash in ink.trail:
                # It fades by thinning, since translucent dashes would darken where they meet.
                painter.setPen(pen(_LASER, round(_TRAIL_WIDTH * unit * dash.strength(), 1)))
                painter.drawLine(self._pixels(dash.start), self._pixels(dash.end))
            if ink.dot is not None:
                painter.setPen(pen("#55" + _LASER[1:], 2 * _DOT * unit))
                painter.setBrush(QColor(_LASER))
                painter.drawEllipse(self._pixels(ink.dot), _DOT * unit, _DOT * unit)

    def _paint_stroke(self, painter: QPainter, stroke: InkStroke, part: QRectF) -> None:
        """Only what passes through `part`, so that a long stroke grows as quickly as a short."""
        width = _WIDTHS[stroke.nib] * self.canvas.unit
        near = part.adjusted(-width, -width, width, width)
        at = np.array(stroke.points) * (self.width(), self.height())
        low, high = np.minimum(at[:-1], at[1:]), np.maximum(at[:-1], at[1:])
        crossing = (high >= (near.left(), near.top())) & (low <= (near.right(), near.bottom()))
        path, joined = QPainterPath(), -1
        for index in np.flatnonzero(crossing.all(axis=1)).tolist():
            if index != joined:
                path.moveTo(*at[index])
            # Qt would draw nothing for a tap, which has no length.
            path.lineTo(at[index + 1, 0] + 0.01, at[index + 1, 1])
            joined = index + 1
        colour = _COLOURS[stroke.nib][self.canvas.theme == "dark"]
        painter.strokePath(path, pen(colour, width))
