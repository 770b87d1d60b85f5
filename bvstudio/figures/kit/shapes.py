"""Text and simple shapes as plain values, and the graphics item that paints a set of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import compress, zip_longest
from operator import or_
from typing import Protocol

import numpy as np
from pyqtgraph import arrayToQPath
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from bvstudio.engine.basics import Floats
from bvstudio.figures.kit.fonts import SMALL, font, text_width
from bvstudio.figures.kit.theme import Dash, pen

# From the middle of a line of text down to its baseline, as a share of the size.
BASELINE = 0.35
_FEW_SHAPES = 4
_CONTROLS = re.compile("[\x00-\x1f\x7f\ufffe\uffff]")


@lru_cache(maxsize=1024)
def brush(colour: str) -> QBrush:
    return QBrush(QColor(colour)) if colour else QBrush(Qt.BrushStyle.NoBrush)


def bounds_of(at: Floats, margin: float = 0) -> QRectF:
    """The rectangle round places (n, 2), of which some may be NaN."""
    x, y = at.T
    left, top, right, bottom = (f.reduce(v) for f in (np.fmin, np.fmax) for v in (x, y))
    return QRectF(left, top, right - left, bottom - top).adjusted(-margin, -margin, margin, margin)


def polygon(corners: Floats) -> QPainterPath:
    path: QPainterPath = arrayToQPath(*corners.T, finiteCheck=False)
    path.closeSubpath()
    return path


def quick_pen(line: QPen, painter: QPainter) -> QPen:
    """On a fine screen a line under one unit stays one pixel wide, and darkens to make up.

    Thirty curves take Qt 1 ms at that width, and 100 ms at any greater one.
    """
    if line.widthF() >= 1 or not isinstance(painter.device(), QWidget | QPixmap):
        return line
    pixels = line.widthF() * painter.deviceTransform().m11()
    if pixels <= 1:
        return line
    thin, colour = QPen(line), line.color()
    colour.setAlphaF(min(colour.alphaF() * pixels, 1))
    thin.setColor(colour)
    thin.setWidthF(0.999 * line.widthF() / pixels)
    return thin


class Shape(Protocol):
    @property
    def rect(self) -> QRectF: ...

    def paint(self, painter: QPainter) -> None: ...


@dataclass(frozen=True, slots=True)
class Text:
    """One run of plain text. It starts at x, with its middle at y; `upward` text reads upwards."""

    text: str
    x: float
    y: float
    colour: str
    size: int = SMALL
    bold: bool = False
    upward: bool = False

    @property
    def rect(self) -> QRectF:
        width = text_width(self.text, self.size, self.bold)
        if self.upward:
            return QRectF(self.x - self.size / 2, self.y - width, self.size, width)
        return QRectF(self.x, self.y - self.size / 2, width, self.size)

    def paint(self, painter: QPainter) -> None:
        text = _CONTROLS.sub(" ", self.text)  # They would make an SVG invalid.
        painter.setFont(font(self.size, self.bold))
        painter.setPen(pen(self.colour, 1))
        if self.upward:
            painter.save()
            painter.translate(self.x, self.y)
            painter.rotate(-90)
            painter.drawText(QPointF(0, BASELINE * self.size), text)
            painter.restore()
        else:
            # Fonts sink the bar of f̄ into the top of the f, so it is drawn apart.
            pieces = text.split("f\u0304")
            painter.drawText(QPointF(self.x, self.y + BASELINE * self.size), "f".join(pieces))
            for count in range(1, len(pieces)):
                x = self.x + text_width("f".join(pieces[:count]), self.size, self.bold)
                y = self.y - 0.54 * self.size
                Rule(x, y, x + 0.36 * self.size, y, self.colour, self.size / 14).paint(painter)


@dataclass(frozen=True, slots=True)
class Rule:
    x0: float
    y0: float
    x1: float
    y1: float
    colour: str
    width: float = 1.0
    dash: Dash = "solid"

    @property
    def rect(self) -> QRectF:
        return QRectF(QPointF(self.x0, self.y0), QPointF(self.x1, self.y1)).normalized()

    def paint(self, painter: QPainter) -> None:
        painter.setPen(pen(self.colour, self.width, self.dash))
        painter.drawLine(QPointF(self.x0, self.y0), QPointF(self.x1, self.y1))


@dataclass(frozen=True, slots=True)
class Box:
    rect: QRectF
    fill: str
    outline: str = ""
    width: float = 1.5
    radius: float = 0.0

    def paint(self, painter: QPainter) -> None:
        painter.setPen(pen(self.outline, self.width))
        painter.setBrush(brush(self.fill))
        painter.drawRoundedRect(self.rect, self.radius, self.radius)


@dataclass(frozen=True, slots=True)
class Tiles:
    """Any number of square-cornered boxes within `rect`, painted in one call."""

    rect: QRectF
    tiles: Sequence[QRectF]
    fill: str
    outline: str
    width: float

    def paint(self, painter: QPainter) -> None:
        painter.setPen(pen(self.outline, self.width))
        painter.setBrush(brush(self.fill))
        painter.drawRects(self.tiles)


@dataclass(frozen=True, slots=True)
class Area:
    path: QPainterPath
    fill: str
    outline: str = ""
    width: float = 1.5
    dash: Dash = "solid"

    @property
    def rect(self) -> QRectF:
        return self.path.controlPointRect()

    def paint(self, painter: QPainter) -> None:
        painter.setPen(quick_pen(pen(self.outline, self.width, self.dash), painter))
        painter.setBrush(brush(self.fill))
        painter.drawPath(self.path)


@dataclass(frozen=True, slots=True)
class Formula:
    rect: QRectF
    renderer: QSvgRenderer

    def paint(self, painter: QPainter) -> None:
        self.renderer.render(painter, self.rect)


@dataclass(frozen=True, slots=True)
class Photo:
    rect: QRectF
    image: QImage

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(self.rect, self.image)


@dataclass(frozen=True, slots=True)
class OnScreen:
    """A shape that is only there to be clicked, and that exports leave out."""

    shape: "Box | Rule | Text | OnScreen"

    @property
    def rect(self) -> QRectF:
        return self.shape.rect

    def paint(self, painter: QPainter) -> None:
        if isinstance(painter.device(), QWidget | QPixmap):
            self.shape.paint(painter)


def _reach(shape: Shape) -> QRectF:
    """Outlines, and the tails of letters, pass a shape's own rectangle."""
    more = 2 + (shape.size / 5 if isinstance(shape, Text) else getattr(shape, "width", 0))
    return shape.rect.adjusted(-more, -more, more, more)


class Sketch(QGraphicsItem):
    """Paints shapes in order, and repaints only those that changed or were uncovered."""

    def __init__(self) -> None:
        super().__init__()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self.shapes: Sequence[Shape] = ()
        self._reaches: list[QRectF] = []
        self._bounds = QRectF()

    def set(self, shapes: Sequence[Shape]) -> None:
        if shapes is self.shapes:
            return
        reaches, changed = [], QRectF()
        for shape, old, reach in zip_longest(shapes, self.shapes, self._reaches):
            if shape != old:
                changed |= reach or QRectF()
                if shape is not None:
                    changed |= (reach := _reach(shape))
            reaches.append(reach)
        self.shapes, self._reaches = shapes, reaches[: len(shapes)]
        if changed.isEmpty():
            return
        # New bounds repaint it all, so a sketch of many shapes lets them grow but not shrink.
        if len(shapes) <= _FEW_SHAPES or not self._bounds.contains(changed):
            self.prepareGeometryChange()
            self._bounds = reduce(or_, self._reaches, QRectF())
        self.update(changed)

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # An export names no part, and wants it all.
        wanted = option.exposedRect or self._bounds
        for shape in compress(self.shapes, map(wanted.intersects, self._reaches)):
            shape.paint(painter)
