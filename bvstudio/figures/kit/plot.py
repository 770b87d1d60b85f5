"""A plot: marks in a frame, with labels that keep clear of them, and its answers to the pointer."""

import math
from collections.abc import Callable, Iterable
from typing import Literal, get_args

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from bvstudio.demos.core.description import Line, Words
from bvstudio.engine.basics import Floats
from bvstudio.figures.kit.curve_names import Clearings
from bvstudio.figures.kit.fonts import SMALL, elide_apart, text_width
from bvstudio.figures.kit.frame import SAMPLE, Frame, Key, key_sample
from bvstudio.figures.kit.lines import Block, set_lines
from bvstudio.figures.kit.marks import Marks
from bvstudio.figures.kit.panel import Region
from bvstudio.figures.kit.shapes import Box, Shape, Sketch, Text

# Where text lies, seen from its point: north is above it, and "c" is on it.
Side = Literal["n", "s", "e", "w", "ne", "nw", "se", "sw", "c"]
_AROUND: tuple[Side, ...] = get_args(Side)[:-1]
# How far a marker reaches from its place.
_CORNERS = np.array([(-6, -6), (-6, 6), (6, -6), (6, 6)])
_ALONG = np.linspace(0.02, 1, 12).tolist()
Bounds = tuple[float, float, float, float]


def _beside(x: float, y: float, block: Block, side: Side, gap: float) -> QRectF:
    dx, dy = ("e" in side) - ("w" in side), ("s" in side) - ("n" in side)
    gap *= 0.6 if dx and dy else 1
    rect = QRectF(0, 0, block.width, block.height)
    rect.moveCenter(QPointF(x + dx * (gap + block.width / 2), y + dy * (gap + block.height / 2)))
    return rect


class Plot(Marks):
    """Text is a string, which breaks at newlines, or a worked line with fractions and colours."""

    def begin(self) -> None:
        super().begin()
        # The keys of a legend whose curves are named where they run, once all else is drawn.
        self.names: tuple[Key, ...] = ()
        self._labelled: set[str] = set()
        self._filled: list[Floats] = []

    def end(self) -> None:
        if self.names:
            self._draw_names()
        super().end()

    def _draw_names(self) -> None:
        slot = self.slot("curve names", Sketch, self.over)
        drawn = [at.tobytes() for at, _ in self.ink]
        if slot.changes(drawn, self.names, self.inner, self._taken, list(self.lines)):
            slot.item.set(self._curve_names())

    def _curve_names(self) -> list[Shape]:
        """A curve with no clear place beside it gets its key, in the clearest part of the plot."""
        markers = (
            at[:, None] + _CORNERS for at, joined in self.ink if not joined and len(at) < 300
        )
        ink = [np.empty((0, 2)), *self._inked(), *(at.reshape(-1, 2) for at in markers)]
        clearings = Clearings(self.inner, np.concatenate(ink), self._taken)
        texts = elide_apart([key.label for key in self.names], self.inner.width() - SAMPLE - 20)
        shapes: list[Shape] = []
        for key, text in zip(self.names, texts, strict=True):
            lines = self.lines.get((key.role, key.dash or self.theme.dash(key.role)), [])
            if any(name in self._labelled for name, _ in lines):
                continue
            shown = (at[self.inside(at)] for at in (_filled(at) for _, at in lines[-4:]))
            curve = max((at for at in shown if len(at)), key=_extent, default=None)
            width, lead = text_width(text), 0
            rect = None if curve is None else clearings.beside(curve, width)
            if rect is None:
                lead = SAMPLE + 7
                rect = clearings.anywhere(width + lead)
            if rect is not None:
                x, y = rect.left(), rect.center().y()
                shapes.append(self._backing(rect))
                shapes += key_sample(key, x, y, self.theme) if lead else []
                shapes.append(Text(text, x + lead, y, self.theme.colour(key.role)))
        return shapes

    def _inked(self) -> list[Floats]:
        fresh = self.ink[len(self._filled) :]
        self._filled += [_filled(at) if joined else at[:2000] for at, joined in fresh]
        return self._filled

    def _backing(self, rect: QRectF) -> Box:
        return Box(rect.adjusted(-3, 1, 3, -1), self.theme.colour("ground", 0.8), radius=4)

    def set_frame(self, frame: Frame, unit: float, zoomable: bool) -> None:
        self.x, self.y, self.inner = frame.x, frame.y, frame.inner
        self.unit, self.zoomable = unit, zoomable
        self._taken: list[QRectF] = []
        # Without axes, an outline on the very edge would lose half its width.
        self.clip.setRect(self.inner if zoomable else self.inner.adjusted(-3, -3, 3, 3))
        self.sketch("frame", frame.shapes, self.under)

    def text(
        self,
        key: str,
        text: str | Line,
        x: float,
        y: float,
        role: str = "ink",
        side: Side = "c",
        *,
        size: int = SMALL,
        bold: bool = False,
        width: float = 1e4,
        gap: float = 0,
        backed: bool = False,
    ) -> QRectF:
        """Text exactly here, wrapped to `width` units. Returns its place in the figure's units."""
        block = self._block(key, text, role, size, bold, width)
        rect = _beside(*self._spot(key, x, y), block, side, gap)
        self._write(key, block, rect, width, centred="e" not in side, backed=backed)
        return rect

    def label(
        self,
        key: str,
        text: str | Line,
        x: float,
        y: float,
        role: str = "ink",
        side: Side = "n",
        *,
        size: int = SMALL,
        bold: bool = False,
        gap: float = 10,
    ) -> bool:
        """Text by a point: on `side` if that is clear, else on the clearest side in the frame.

        It never covers earlier text, and is left out if it would have to. Draw labels last.
        """
        r = self.inner
        across, down = self._spot(key, x, y)
        if math.isnan(across + down):
            return False
        at = min(max(across, r.left()), r.right()), min(max(down, r.top()), r.bottom())
        block = self._block(key, text, role, size, bold, r.width())
        places = (
            _beside(*at, block, option, reach)
            for reach in (gap, gap + 18)
            for option in (side, *_AROUND)
        )
        return self._settle(key, block, places)

    def label_curve(
        self,
        curve: str,
        text: str | Line,
        *,
        along: float = 0.85,
        size: int = SMALL,
        bold: bool = False,
    ) -> bool:
        """Name a curve in its own colour, at a clear place near the share `along` of what shows."""
        mark = self.marks[curve]
        self._labelled.add(curve)
        at = _filled(self.place(mark.x, mark.y))
        at = at[self.inside(at)]
        if not len(at):
            return False
        block = self._block(f"{curve} label", text, mark.role, size, bold, self.inner.width())
        shares = sorted(_ALONG, key=lambda share: abs(share - along))
        places = (
            _beside(x, y, block, side, 8)
            for x, y in (at[round(share * (len(at) - 1))] for share in (along, *shares))
            for side in ("n", "s", "ne", "nw", "se", "sw")
        )
        return self._settle(f"{curve} label", block, places)

    def _spot(self, key: str, x: float, y: float) -> tuple[float, float]:
        inputs = self.x, self.y, self.inner, x, y
        across, down = self.reused((key, "spot"), inputs, lambda: self.place(x, y)[0].tolist())
        return across, down

    def _block(
        self, key: str, text: str | Line, role: str, size: int, bold: bool, width: float
    ) -> Block:
        def make() -> Block:
            lines = (
                [[Words(row, role, bold)] for row in text.split("\n")]
                if isinstance(text, str)
                else [text]
            )
            return set_lines(lines, width, size, self.theme, gap=0, hang=0)

        return self.reused((key, "block"), (text, role, size, bold, width), make)

    def _settle(self, key: str, block: Block, places: Iterable[QRectF]) -> bool:
        x, y = np.concatenate([np.empty((0, 2)), *self._inked()]).T.copy()
        room = self.inner.adjusted(4, -2, 6, -2)
        best: tuple[float, QRectF] | None = None
        for rank, wanted in enumerate(places):
            rect = QRectF(wanted)
            rect.moveLeft(max(min(rect.left(), room.right() - rect.width()), room.left()))
            rect.moveTop(max(min(rect.top(), room.bottom() - rect.height()), room.top()))
            if any(rect.adjusted(-5, 1, 5, -1).intersects(taken) for taken in self._taken):
                continue
            near = rect.adjusted(-5, -2, 5, 2)
            covered = (
                (x > near.left()) & (x < near.right()) & (y > near.top()) & (y < near.bottom())
            )
            count = np.count_nonzero(covered)
            cost = count + rank / 50
            if best is None or cost < best[0]:
                best = cost, rect
            if not count:
                break
        if best:
            self._write(key, block, best[1], block.width, centred=True, backed=True)
        return best is not None

    def _write(
        self, key: str, block: Block, rect: QRectF, width: float, centred: bool, backed: bool
    ) -> None:
        if rect.width() > width:  # One word is too long, and will be cut short.
            rect, centred = (
                QRectF(rect.center().x() - width / 2, rect.top(), width, rect.height()),
                False,
            )
        self._taken.append(rect)
        slot = self.slot(key, Sketch, self.over)
        if slot.changes(block, QRectF(rect), centred, backed):
            shapes: list[Shape] = [self._backing(rect)] if backed else []
            slot.item.set(shapes + block.shapes(rect, centred))

    def respond(
        self,
        bounds: Bounds | None = None,
        *,
        hover: Callable[[float, float], str] | None = None,
        click: Callable[[float, float], None] | None = None,
        double_click: Callable[[float, float], None] | None = None,
        drag: Callable[[float, float], None] | None = None,
        turn: Callable[[float, float], None] | None = None,
    ) -> None:
        """Answer the pointer in the frame, or within (x0, y0, x1, y1). Points answer first.

        Callbacks get x and y in the data's units, except `turn`, which gets how many of the
        figure's units the pointer has moved right and down since the press.
        """
        rect = self.inner
        if bounds:
            a, b = self.place(bounds[::2], bounds[1::2]).tolist()
            rect = QRectF(QPointF(*a), QPointF(*b)).normalized()

        def dragged(x: float, y: float, dx: float, dy: float) -> None:
            if turn:
                turn(dx, dy)
            elif drag:
                drag(*self.data_at(x, y))

        self.targets.append(
            Region(
                rect,
                (lambda x, y: hover(*self.data_at(x, y))) if hover else None,
                (lambda x, y: click(*self.data_at(x, y))) if click else None,
                (lambda x, y: double_click(*self.data_at(x, y))) if double_click else None,
                dragged if drag or turn else None,
            )
        )


def _extent(at: Floats) -> float:
    """How far a line runs, across above all, so that a guide of its colour is not taken for it."""
    across, down = np.ptp(at, axis=0)
    return float(across + down / 100)


def _filled(at: Floats) -> Floats:
    """About a hundred places or more along a line, however few corners it has."""
    if not 1 < len(at) < 100:
        return at[:: len(at) // 400 + 1]
    count = 100 // (len(at) - 1) + 1
    steps = np.arange(count)[:, None] / count
    between: Floats = at[:-1, None] + steps * (at[1:] - at[:-1])[:, None]
    return np.concatenate([between.reshape(-1, 2), at[-1:]])
