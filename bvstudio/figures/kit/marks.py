"""The marks of a plot: curves, points, areas and images, given in the data's units."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainterPath, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsPixmapItem

from bvstudio.engine.basics import Bools, Floats, Ints
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.panel import Panel, Spots
from bvstudio.figures.kit.shapes import Area, Box, Shape, Sketch
from bvstudio.figures.kit.theme import Dash, pen

# One pixel at 1920 × 1080. Qt draws lines this thin many times faster than thicker ones.
HAIRLINE = 0.66
_FAR = 1e5


@dataclass(frozen=True, eq=False)
class Mark:
    """What was plotted under a key, in the data's units."""

    x: Floats
    y: Floats
    role: str


def _floats(*values: ArrayLike) -> Sequence[Floats]:
    return np.broadcast_arrays(*(np.atleast_1d(np.asarray(v, dtype=np.float64)) for v in values))


def _polygon(at: Floats) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(pg.functions.arrayToQPolygonF(at[:, 0], at[:, 1]))
    path.closeSubpath()
    return path


def _curve_item() -> Any:
    return pg.PlotCurveItem(antialias=True)


def _scatter_item() -> Any:
    return pg.ScatterPlotItem(antialias=True)


class Marks(Panel):
    """Every method takes a key that is unique in the plot, and later marks lie over earlier ones.

    Marks stop at the frame. NaN leaves a gap.
    """

    x: Axis
    y: Axis
    inner: QRectF
    unit: float

    def begin(self) -> None:
        super().begin()
        self.marks: dict[str, Mark] = {}
        self.strays: list[str] = []  # The keys of points of which some lie outside.
        # Where ink lies, for labels to keep clear of: places, and whether a line joins them.
        self.ink: list[tuple[Floats, bool]] = []

    def place(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Data to the figure's units, with shape (…, 2)."""
        x, y = _floats(x, y)
        inner = self.inner
        across = (np.clip(self.x.share(x), -1e100, 1e100) - 0.5) * inner.width()
        down = (0.5 - np.clip(self.y.share(y), -1e100, 1e100)) * inner.height()
        # Qt cannot draw to far places. Bring them nearer along the same direction.
        nearer = np.maximum(np.minimum(np.abs(across), np.abs(down)) / (_FAR / 20), 1)
        at: Floats = np.clip(np.stack([across / nearer, down / nearer], axis=-1), -_FAR, _FAR)
        at += inner.center().x(), inner.center().y()
        return at

    def data_at(self, x: float, y: float) -> tuple[float, float]:
        """The figure's units to data, kept inside the frame."""
        across = (x - self.inner.left()) / self.inner.width()
        up = (self.inner.bottom() - y) / self.inner.height()
        return self.x.value(min(max(across, 0), 1)), self.y.value(min(max(up, 0), 1))

    def inside(self, at: Floats) -> Bools:
        r = self.inner.adjusted(-0.5, -0.5, 0.5, 0.5)
        x, y = at[..., 0], at[..., 1]
        return (x >= r.left()) & (x <= r.right()) & (y >= r.top()) & (y <= r.bottom())

    def _note(self, key: str, x: ArrayLike, y: ArrayLike, role: str) -> Floats:
        x, y = _floats(x, y)
        self.marks[key] = Mark(x, y, role)
        return self.place(x, y)

    def curve(
        self,
        key: str,
        x: ArrayLike,
        y: ArrayLike,
        role: str,
        width: float = 3.5,
        *,
        dash: Dash | None = None,
        alpha: float = 1.0,
    ) -> None:
        """One line. Its dash is the role's own unless one is given."""
        at = self._note(key, x, y, role)
        self._stroke(key, at, role, width, dash or self.theme.dash(role), alpha, "finite")
        if width > HAIRLINE:
            self.ink.append((at, True))

    def curves(
        self, key: str, x: ArrayLike, y: ArrayLike, role: str, *, alpha: float = 0.6
    ) -> None:
        """Many hairlines in one item. x and y broadcast to (curves, points)."""
        at = self._note(key, x, y, role)
        gaps = np.full((*at.shape[:-2], 1, 2), np.nan)
        at = np.concatenate([at, gaps], axis=-2).reshape(-1, 2)
        self._stroke(key, at, role, HAIRLINE, "solid", alpha, "finite")

    def segments(
        self,
        key: str,
        x0: ArrayLike,
        y0: ArrayLike,
        x1: ArrayLike,
        y1: ArrayLike,
        role: str,
        width: float = 1.5,
        *,
        dash: Dash = "solid",
        alpha: float = 1.0,
    ) -> None:
        """Separate straight lines, such as residuals. The mark's arrays have shape (lines, 2)."""
        x0, y0, x1, y1 = _floats(x0, y0, x1, y1)
        at = self._note(key, np.stack([x0, x1], -1), np.stack([y0, y1], -1), role)
        at = at[np.isfinite(at).all(axis=(1, 2))].reshape(-1, 2)
        self._stroke(key, at, role, width, dash, alpha, "pairs")

    def vertical(
        self, key: str, x: float, role: str, width: float = 1.5, *, dash: Dash = "dash"
    ) -> None:
        self.curve(key, x, [self.y.value(0), self.y.value(1)], role, width, dash=dash)

    def horizontal(
        self, key: str, y: float, role: str, width: float = 1.5, *, dash: Dash = "dash"
    ) -> None:
        self.curve(key, [self.x.value(0), self.x.value(1)], y, role, width, dash=dash)

    def _stroke(
        self, key: str, at: Floats, role: str, width: float, dash: Dash, alpha: float, connect: str
    ) -> None:
        if not np.isfinite(at).all(axis=-1).any():
            return
        style = self.theme.colour(role, alpha), width, dash
        slot = self.slot(key, _curve_item, self.clip)
        state = at.tobytes(), style, connect
        if slot.state != state:
            slot.state = state
            slot.item.setSegmentedLineMode("on" if connect == "pairs" else "off")
            slot.item.setData(at[:, 0], at[:, 1], pen=pen(*style), connect=connect, antialias=True)

    def points(
        self,
        key: str,
        x: ArrayLike,
        y: ArrayLike,
        role: str,
        size: float = 12,
        *,
        symbol: str | None = None,
        alpha: float = 1.0,
        hollow: bool = False,
        hover: Callable[[int], str] | None = None,
        click: Callable[[int], None] | None = None,
        right_click: Callable[[int], None] | None = None,
        drag: Callable[[int, float, float], None] | None = None,
    ) -> None:
        """Markers in the role's shape, or a pyqtgraph `symbol`. Those outside get an edge marker.

        The callbacks get a point's index; `drag` also gets its new x and y.
        """
        at = self._note(key, x, y, role)
        mark, inside = self.marks[key], self.inside(at)
        colour = self.theme.colour(role, alpha)
        self._dots(key, at[inside], symbol or self.theme.symbol(role), size, colour, hollow)
        r = self.inner
        edge = np.clip(at, (r.left(), r.top()), (r.right(), r.bottom()))
        if not inside.all():
            self.strays.append(key)
            way = np.sign(at - edge)
            level = way[:, 1] == 0
            sides = way[:, 1] < 0, level & (way[:, 0] > 0), way[:, 1] > 0, level & (way[:, 0] < 0)
            for arrow, mask in zip(_ARROWS, sides, strict=True):
                self._dots(f"{key} {arrow}", edge[mask & ~inside], arrow, 12, colour, False)
        self.ink.append((edge, False))
        x_axis, y_axis = self.x, self.y

        def values(i: int) -> str:
            return f"({x_axis.text(mark.x[i])}, {y_axis.text(mark.y[i])})"

        def dragged(i: int, to_x: float, to_y: float) -> None:
            assert drag
            drag(i, *self.data_at(to_x, to_y))

        hover = hover or (values if x_axis.ticks != () or y_axis.ticks != () else None)
        self.targets.append(Spots(edge, hover, click, right_click, dragged if drag else None))

    def _dots(
        self, key: str, at: Floats, symbol: str, size: float, colour: str, hollow: bool
    ) -> None:
        if not len(at):
            return
        slot = self.slot(key, _scatter_item, self.over)
        # A circle looks larger than a triangle or diamond of its width.
        size *= 1.0 if symbol in "os" else 1.2
        state = at.tobytes(), symbol, size * self.unit, colour, hollow
        if slot.state != state:
            slot.state = state
            # The symbol is one unit wide when its outline is drawn. A rim parts crowded markers.
            rim = self.theme.colour("ground") if size >= 9 and colour[1:3] == "FF" else ""
            outline = pen(colour, 2 * _INSET / size) if hollow else pen(rim, _INSET / size)
            fill = QBrush(Qt.BrushStyle.NoBrush) if hollow else QBrush(QColor(colour))
            slot.item.setData(
                at[:, 0],
                at[:, 1],
                symbol=_inset(symbol),
                size=size * self.unit / _INSET,
                pen=outline,
                brush=fill,
            )

    def boxes(
        self,
        key: str,
        x0: ArrayLike,
        y0: ArrayLike,
        x1: ArrayLike,
        y1: ArrayLike,
        role: str,
        *,
        alpha: float = 1.0,
        outline: str = "",
        width: float = 1.5,
        radius: float = 0,
    ) -> None:
        """Rectangles between two corners: bars, cells, regions. `role` may be "" for no fill."""
        x0, y0, x1, y1 = _floats(x0, y0, x1, y1)
        at = self._note(key, np.stack([x0, x1], -1), np.stack([y0, y1], -1), role)
        fill, line = self._paints(role, alpha, outline)
        shapes = [
            Box(QRectF(QPointF(*a), QPointF(*b)).normalized(), fill, line, width, radius)
            for a, b in at[np.isfinite(at).all(axis=(1, 2))].tolist()
        ]
        self.sketch(key, shapes, self.clip)

    def area(
        self,
        key: str,
        x: ArrayLike,
        y: ArrayLike,
        role: str,
        *,
        alpha: float = 0.2,
        outline: str = "",
    ) -> None:
        """One filled polygon."""
        at = self._note(key, x, y, role)
        at = at[np.isfinite(at).all(axis=-1)]
        shapes = [Area(_polygon(at), *self._paints(role, alpha, outline))] if len(at) else []
        self.sketch(key, shapes, self.clip)

    def band(
        self,
        key: str,
        x: ArrayLike,
        low: ArrayLike,
        high: ArrayLike,
        role: str,
        *,
        alpha: float = 0.2,
    ) -> None:
        """The area between two curves."""
        x, low, high = _floats(x, low, high)
        self.area(key, np.r_[x, x[::-1]], np.r_[low, high[::-1]], role, alpha=alpha)

    def facets(self, key: str, x: Floats, y: Floats, shades: Floats, role: str) -> None:
        """Opaque polygons (facets, corners), back to front, shaded from ground (0) to role (1)."""
        at = self._note(key, x, y, role)
        slot = self.slot(key, Sketch, self.clip)
        state = at.tobytes(), shades.tobytes(), role
        if slot.state != state:
            slot.state = state
            ground, full = (
                np.array(list(bytes.fromhex(self.theme.colour(r)[3:]))) for r in ("ground", role)
            )
            tints = np.rint(ground + np.clip(shades, 0, 1)[:, None] * (full - ground)).astype(int)
            line = self.theme.colour(role, 0.7)
            shapes = [
                Area(_polygon(corners), "#{:02X}{:02X}{:02X}".format(*tint), line, HAIRLINE)
                for corners, tint in zip(at, tints.tolist(), strict=True)
            ]
            slot.item.set(shapes, self.inner)

    def arrow(
        self, key: str, x0: float, y0: float, x1: float, y1: float, role: str, width: float = 3
    ) -> None:
        at = self._note(key, [x0, x1], [y0, y1], role)
        length = float(np.hypot(*(at[1] - at[0])))
        shapes: list[Shape] = []
        if length > 0.5:
            along = (at[1] - at[0]) / length
            across = np.array([-along[1], along[0]])
            head = min(6 + 3.2 * width, 0.7 * length)
            neck, shaft, barb = at[1] - along * head, across * width / 2, across * head * 0.42
            corners = [
                at[0] + shaft,
                neck + shaft,
                neck + barb,
                at[1],
                neck - barb,
                neck - shaft,
                at[0] - shaft,
            ]
            shapes.append(Area(_polygon(np.array(corners)), self.theme.colour(role)))
            self.ink.append((at, True))
        self.sketch(key, shapes, self.clip)

    def density(
        self, key: str, values: ArrayLike, x: tuple[float, float], y: tuple[float, float], role: str
    ) -> None:
        """An image of opacities from 0 to 1, with shape (rows from the bottom, columns)."""
        levels = np.clip(np.nan_to_num(np.asarray(values)) * 255, 0, 255).astype(np.uint8)
        rgb = QColor(self.theme.colour(role)).rgb() & 0xFFFFFF
        self._image(key, levels, [alpha << 24 | rgb for alpha in range(256)], x, y, role)

    def patches(
        self,
        key: str,
        codes: Ints,
        x: tuple[float, float],
        y: tuple[float, float],
        roles: Sequence[str],
        *,
        alpha: float = 0.18,
    ) -> None:
        """An image whose cells take `roles[code]`, laid out as `density` is."""
        table = [QColor(self.theme.colour(role, alpha)).rgba() for role in roles]
        self._image(key, codes.astype(np.uint8), table, x, y, "")

    def _image(
        self,
        key: str,
        cells: Any,
        table: list[int],
        x: tuple[float, float],
        y: tuple[float, float],
        role: str,
    ) -> None:
        (left, bottom), (right, top) = self._note(key, x, y, role).tolist()
        slot = self.slot(key, QGraphicsPixmapItem, self.clip)
        data, (rows, columns) = cells[::-1].tobytes(), cells.shape
        state = data, table, left, bottom, right, top
        if slot.state != state:
            slot.state = state
            image = QImage(data, columns, rows, columns, QImage.Format.Format_Indexed8)
            image.setColorTable(table)
            slot.item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
            slot.item.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
            slot.item.setPixmap(QPixmap.fromImage(image))
            slot.item.setTransform(
                QTransform((right - left) / columns, 0, 0, (bottom - top) / rows, left, top)
            )

    def _paints(self, role: str, alpha: float, outline: str) -> tuple[str, str]:
        return (role and self.theme.colour(role, alpha)), (outline and self.theme.colour(outline))


# pyqtgraph leaves one pixel round a symbol, too little for an outline at large sizes.
_INSET = 0.8


# Edge markers: a shape that no role has, in the order of a clock.
_ARROWS = ("up", "right", "down", "left")
_ARROW = np.array([(0, -5), (4.5, 1), (1.2, 0), (1.2, 5), (-1.2, 5), (-1.2, 0), (-4.5, 1)]) / 10


@cache
def _inset(symbol: str) -> QPainterPath:
    shrink = QTransform.fromScale(_INSET, _INSET)
    if symbol in _ARROWS:
        return shrink.rotate(90 * _ARROWS.index(symbol)).map(_polygon(_ARROW))
    path: QPainterPath = shrink.map(Symbols[symbol])
    return path
