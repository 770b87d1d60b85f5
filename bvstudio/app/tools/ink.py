"""What has been drawn by hand. It is no part of the work: never saved, undone or exported."""

from collections import deque
from dataclasses import dataclass
from time import monotonic
from typing import Literal

from PySide6.QtCore import QObject, QPointF, QRectF, QTimer, Signal

from bvstudio.app.store import Store

Nib = Literal["pen", "highlighter"]
Tool = Literal["", "pen", "highlighter", "laser", "zoom", "pan"]

# Seconds for which the laser's trail lasts: in passing, and with the button down.
_TRAIL, _PRESSED_TRAIL = 0.35, 1.5


@dataclass(frozen=True)
class InkStroke:
    nib: Nib
    points: list[tuple[float, float]]


@dataclass(frozen=True)
class LaserDash:
    start: QPointF
    end: QPointF
    lit: float
    seconds: float

    def strength(self) -> float:
        return max(1 - (monotonic() - self.lit) / self.seconds, 0)


class Ink(QObject):
    """Places are shares of the figure's width and height, so that any display can show them.

    Each step and page keeps its own strokes, through its stops and until they are cleared.
    """

    # The part of the figure to paint again, without the width of the line.
    touched = Signal(QRectF)
    tool_changed = Signal()

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self.store = store
        self.tool: Tool = ""
        self.strokes: list[InkStroke] = []
        self.trail: deque[LaserDash] = deque(maxlen=200)
        self.dot: QPointF | None = None
        self._open: InkStroke | None = None
        self._sheets: dict[object, list[InkStroke]] = {}
        self._document: object = None
        self._fading = QTimer(self, interval=33)
        self._fading.timeout.connect(self._fade)
        store.changed.connect(self._follow)
        self._follow()

    def take(self, tool: Tool) -> None:
        if tool == self.tool:
            return
        self.tool = tool
        self.lift()
        self.point_at(None)
        self.tool_changed.emit()

    def begin(self, nib: Nib, at: QPointF) -> None:
        self._open = InkStroke(nib, [(at.x(), at.y())])
        self.strokes.append(self._open)
        self.extend(at)

    def extend(self, at: QPointF) -> None:
        if self._open:
            last = QPointF(*self._open.points[-1])
            self._open.points.append((at.x(), at.y()))
            self._touch(last, at)

    def lift(self) -> None:
        self._open = None

    def point_at(self, at: QPointF | None, pressed: bool = False) -> None:
        """Move the laser's dot, or with None put it out."""
        before, self.dot = self.dot, at
        if before is not None and at is not None:
            seconds = _PRESSED_TRAIL if pressed else _TRAIL
            if len(self.trail) == self.trail.maxlen:
                self._touch(self.trail[0].start, self.trail[0].end)
            self.trail.append(LaserDash(before, at, monotonic(), seconds))
            self._touch(before, at)
            if not self._fading.isActive():
                self._fading.start()
        elif (place := before if at is None else at) is not None:
            self._touch(place, place)

    def clear(self) -> None:
        self.lift()
        if self.strokes:
            self.strokes.clear()
            self.touched.emit(QRectF(0, 0, 1, 1))

    def _touch(self, start: QPointF, end: QPointF) -> None:
        self.touched.emit(QRectF(start, end).normalized())

    def _fade(self) -> None:
        for dash in list(self.trail):
            self._touch(dash.start, dash.end)
            if not dash.strength():
                self.trail.remove(dash)
        if not self.trail:
            self._fading.stop()

    def _follow(self) -> None:
        work = self.store.work
        # Another file brings another history, and a new or deleted step renumbers the rest.
        document = self.store.history, len(work.lesson.steps)
        if document != self._document:
            self._document, self._sheets = document, {}
        scene = work.scene
        figure = scene.demo_id, scene.data and scene.data.name, scene.now.page, scene.view.compared
        sheet = work.place[0] if work.on_step else None, None if work.on_card else figure
        strokes = self._sheets.setdefault(sheet, [])
        if strokes is not self.strokes:
            inked, self.strokes = bool(strokes or self.strokes), strokes
            self.lift()
            if inked:
                self.touched.emit(QRectF(0, 0, 1, 1))
