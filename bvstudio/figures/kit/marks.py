"""The marks of a plot: curves, points, areas and images, given in the data's units."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from bvstudio.engine.basics import Bools, Floats
from bvstudio.figures.kit.items import Crowd, Raster, Stroke, keep_pixels
from bvstudio.figures.kit.markers import ARROWS, Marker, marker
from bvstudio.figures.kit.panel import Spots
from bvstudio.figures.kit.shapes import Area, Box, Shape, Sketch, Tiles, bounds_of, polygon
from bvstudio.figures.kit.space import Space
from bvstudio.figures.kit.theme import Dash

# One pixel at 1920 × 1080. Qt draws lines this thin many times faster than thicker ones.
HAIRLINE = 0.66
# Up to this many markers are quicker to draw as shapes than to stamp.
_FEW = 8
# From this many corners on, hairlines take longer to draw than their pixels take to copy.
_COSTLY = 400


@dataclass(frozen=True, eq=False)
class Mark:
    """What was plotted under a key, in the data's units."""

    x: Floats
    y: Floats
    role: str


def _floats(*values: ArrayLike) -> Sequence[Floats]:
    arrays = [np.array(v, np.float64, copy=None, ndmin=1) for v in values]
    return arrays if len({a.shape for a in arrays}) == 1 else np.broadcast_arrays(*arrays)


def _pairs(first: Floats, second: Floats) -> Floats:
    return np.concatenate([first[..., None], second[..., None]], axis=-1)


def _boxes(corners: Floats, fill: str, line: str, width: float, radius: float) -> list[Shape]:
    start, end = np.minimum(corners[:, 0], corners[:, 1]), np.maximum(corners[:, 0], corners[:, 1])
    rects = [QRectF(*rect) for rect in np.hstack([start, end - start]).tolist()]
    if radius or len(rects) < 2:
        return [Box(rect, fill, line, width, radius) for rect in rects]
    return [Tiles(bounds_of(corners.reshape(-1, 2)), rects, fill, line, width)]


class Marks(Space):
    """Every method takes a key that is unique in the plot, and later marks lie over earlier ones.

    Marks stop at the frame. NaN leaves a gap.
    """

    unit: float
    # Whether the ranges were set by hand.
    zoomed = False

    def begin(self) -> None:
        super().begin()
        self.marks: dict[str, Mark] = {}
        self.strays: list[str] = []  # The keys of points of which some lie outside.
        # Where ink lies, for labels to keep clear of: places, and whether a line joins them.
        self.ink: list[tuple[Floats, bool]] = []
        # The key and places of each line, by its role and dash.
        self.lines: dict[tuple[str, Dash], list[tuple[str, Floats]]] = {}

    def _note(self, key: str, x: ArrayLike, y: ArrayLike, role: str) -> Floats:
        across, up = _floats(x, y)
        self.marks[key] = Mark(across, up, role)
        inputs = self.x, self.y, self.inner, across.shape, across.tobytes(), up.tobytes()
        return self.reused(key, inputs, lambda: self.place(x, y))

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
        dash = dash or self.theme.dash(role)
        self._stroke(key, at, role, width, dash, alpha)
        self.lines.setdefault((role, dash), []).append((key, at))
        if width > HAIRLINE:
            self.ink.append((at, True))

    def curves(
        self, key: str, x: ArrayLike, y: ArrayLike, role: str, *, alpha: float = 0.6
    ) -> None:
        """Many hairlines in one item. x and y broadcast to (curves, points)."""
        at = self._note(key, x, y, role)
        gaps = np.full((*at.shape[:-2], 1, 2), np.nan)
        at = np.concatenate([at, gaps], axis=-2).reshape(-1, 2)
        self._stroke(key, at, role, HAIRLINE, "solid", alpha)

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
        at = self._note(key, _pairs(x0, x1), _pairs(y0, y1), role)
        at = at[np.isfinite(at).all(axis=(1, 2))].reshape(-1, 2)
        self._stroke(key, at, role, width, dash, alpha, pairs=True)

    def vertical(
        self, key: str, x: float, role: str, width: float = 1.5, *, dash: Dash = "dash"
    ) -> None:
        self.curve(key, x, [self.y.value(0), self.y.value(1)], role, width, dash=dash)

    def horizontal(
        self, key: str, y: float, role: str, width: float = 1.5, *, dash: Dash = "dash"
    ) -> None:
        self.curve(key, [self.x.value(0), self.x.value(1)], y, role, width, dash=dash)

    def _stroke(
        self,
        key: str,
        at: Floats,
        role: str,
        width: float,
        dash: Dash,
        alpha: float,
        pairs: bool = False,
    ) -> None:
        if not np.isfinite(at[..., 0] + at[..., 1]).any():
            return
        style = self.theme.colour(role, alpha), width, dash, pairs, self.clip.rect()
        slot = self.slot(key, Stroke, self.clip)
        if slot.changes(at.tobytes(), style):
            slot.item.set(at, *style)
            keep_pixels(slot.item, width <= HAIRLINE and len(at) >= _COSTLY)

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
        mark = self.marks[key]
        inside = self.reused((key, "inside"), (self.inner, at.tobytes()), lambda: self.inside(at))
        whole = np.count_nonzero(inside) == inside.size
        colour = self.theme.colour(role, alpha)
        shape = symbol or self.theme.symbol(role)
        self._dots(key, at[inside], marker(shape, size, colour, hollow, self.theme))
        edge = at if whole else self._edge_markers(key, at, ~inside, colour)
        self.ink.append((edge, False))
        x_axis, y_axis = self.x, self.y

        def values(i: int) -> str:
            return f"({x_axis.text(mark.x[i])}, {y_axis.text(mark.y[i])})"

        def dragged(i: int, to_x: float, to_y: float) -> None:
            assert drag
            drag(i, *self.data_at(to_x, to_y))

        hover = hover or (values if x_axis.ticks != () or y_axis.ticks != () else None)
        self.targets.append(Spots(edge, hover, click, right_click, dragged if drag else None))

    def _edge_markers(self, key: str, at: Floats, outside: Bools, colour: str) -> Floats:
        """Point to the places that lie outside. Returns all places, brought to the frame."""
        self.strays.append(key)
        if self.zoomed and np.count_nonzero(outside) > _FEW:
            # They were left out on purpose, and their arrows would line the frame.
            return np.where(outside[..., None], np.nan, at)
        r = self.inner
        edge: Floats = np.clip(at, (r.left(), r.top()), (r.right(), r.bottom()))
        across, down = np.sign(at - edge).T
        sides = down < 0, (down == 0) & (across > 0), down > 0, (down == 0) & (across < 0)
        for arrow, side in zip(ARROWS, sides, strict=True):
            shape = marker(arrow, 12, colour, False, self.theme)
            self._dots(f"{key} {arrow}", edge[side & outside], shape)
        return edge

    def _dots(self, key: str, at: Floats, shape: Marker) -> None:
        if len(at) > _FEW:
            slot = self.slot(key, Crowd, self.over)
            if slot.changes(at.tobytes(), shape, self.unit):
                slot.item.set(at, shape, self.unit)
        elif len(at):
            slot = self.slot(f"{key} markers", Sketch, self.over)
            if slot.changes(at.tobytes(), shape):
                slot.item.set([shape.at(x, y) for x, y in at.tolist()])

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
        at = self._note(key, _pairs(x0, x1), _pairs(y0, y1), role)
        style = *self._paints(role, alpha, outline), width, radius
        slot = self.slot(key, Sketch, self.clip)
        if slot.changes(at.tobytes(), style):
            slot.item.set(_boxes(at[np.isfinite(at).all(axis=(1, 2))], *style))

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
        paints, slot = self._paints(role, alpha, outline), self.slot(key, Sketch, self.clip)
        if slot.changes(at.tobytes(), paints):
            at = at[np.isfinite(at).all(axis=-1)]
            slot.item.set([Area(polygon(at), *paints)] if len(at) else [])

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
        self.area(key, np.append(x, x[::-1]), np.append(low, high[::-1]), role, alpha=alpha)

    def facets(self, key: str, x: Floats, y: Floats, shades: Floats, role: str) -> None:
        """Opaque polygons (facets, corners), back to front, shaded from ground (0) to role (1)."""
        at = self._note(key, x, y, role)
        slot = self.slot(key, Sketch, self.clip)
        if slot.changes(at.tobytes(), shades.tobytes(), role):
            keep_pixels(slot.item, True)
            ground, full = (
                np.array(list(bytes.fromhex(self.theme.colour(r)[3:]))) for r in ("ground", role)
            )
            tints = np.rint(ground + np.clip(shades, 0, 1)[:, None] * (full - ground)).astype(int)
            line = self.theme.colour(role, 0.7)
            shapes = [
                Area(polygon(corners), "#{:02X}{:02X}{:02X}".format(*tint), line, HAIRLINE)
                for corners, tint in zip(at, tints.tolist(), strict=True)
            ]
            slot.item.set(shapes)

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
            shapes.append(Area(polygon(np.array(corners)), self.theme.colour(role)))
            self.ink.append((at, True))
        self.sketch(key, shapes, self.clip)

    def density(
        self, key: str, values: ArrayLike, x: tuple[float, float], y: tuple[float, float], role: str
    ) -> None:
        """An image of opacities from 0 to 1, with shape (rows from the bottom, columns)."""
        cells, corners = np.asarray(values), self._note(key, x, y, role).tolist()
        slot = self.slot(key, Raster, self.clip)
        if slot.changes(cells.tobytes(), cells.shape, role, corners):
            levels = np.clip(np.nan_to_num(cells) * 255, 0, 255).astype(np.uint8)
            rgb = QColor(self.theme.colour(role)).rgb() & 0xFFFFFF
            slot.item.set(levels, [alpha << 24 | rgb for alpha in range(256)], corners)

    def _paints(self, role: str, alpha: float, outline: str) -> tuple[str, str]:
        return (role and self.theme.colour(role, alpha)), (outline and self.theme.colour(outline))
