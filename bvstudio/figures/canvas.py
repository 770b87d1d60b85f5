"""The widget that shows a figure. It knows nothing of the window, and only emits edits."""

import html
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPaintEvent,
    QPixmapCache,
    QResizeEvent,
    QSinglePointEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QGraphicsItem,
    QGraphicsRectItem,
    QGraphicsScene,
    QGraphicsView,
    QToolTip,
    QWidget,
)

from bvstudio.demos.core.demo import View
from bvstudio.demos.core.description import Description, Words
from bvstudio.figures.card import CardLayout, draw_card
from bvstudio.figures.comparison import ComparisonDrawing
from bvstudio.figures.drawing import drawing_of
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.pointer import Answer, answer
from bvstudio.figures.kit.shapes import Box, Sketch
from bvstudio.figures.kit.theme import THEMES, pen
from bvstudio.figures.kit.zooming import HeldPlot, plot_at, refitted
from bvstudio.scenes.lesson import NO_SLIDE, Slide
from bvstudio.scenes.markup import plain
from bvstudio.scenes.outcome import Outcome, ShownSide
from bvstudio.text import sentences, tr

import pyqtgraph as pg  # isort: skip

WIDTH, HEIGHT = 1280, 720
# Room for the kept pixels of costly marks, on a 4K screen and a projector at once.
_KEPT_KILOBYTES = 96 * 1024
# In units. A smaller box is a slip of the hand.
_LEAST_BOX = 8


@dataclass(frozen=True)
class _Press:
    """Where a button went down, and what a click or a drag from there does."""

    button: Qt.MouseButton
    at: QPointF
    click: Answer = None
    drag: Answer = None
    ringed: bool = False
    # The plot in which the drag draws a box to zoom to.
    box: HeldPlot | None = None

    def box_to(self, corner: QPointF) -> QRectF:
        return QRectF(self.at, corner).normalized() & self.box.inner if self.box else QRectF()


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """Two canvases of one size that are given one scene paint the same pixels."""

    edited = Signal(dict)
    acted = Signal(object)
    # True at the start of a drag and False at its end, so that it can be one step of history.
    dragging = Signal(bool)
    # The wheel turned over a plot, and did nothing.
    scrolled = Signal()

    def __init__(self, theme: str = "light", parent: QWidget | None = None) -> None:
        self._redraw: Callable[[], None] | None = None
        super().__init__(parent)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.MinimalViewportUpdate)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), _KEPT_KILOBYTES))
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.theme, self.zoom, self.captioned = theme, 1.0, True
        self.outcome: Outcome | None = None
        # The layout of the last card that was shown.
        self.card: CardLayout | None = None
        self.view = View()
        self._root: QGraphicsRectItem | None = None
        self._subject: object = None
        self.comparison: ComparisonDrawing | None = None
        # With a tool, the pointer moves the axes and leaves the marks alone.
        self.tool: Literal["", "zoom", "pan"] = ""
        self._press: _Press | None = None
        self._moving = False
        self._handle = Sketch()
        self._handle.setZValue(1)
        self.scene().addItem(self._handle)
        self.show_card("")

    def show_outcome(
        self, outcome: Outcome, view: View, caption: str | None = None, slide: Slide = NO_SLIDE
    ) -> None:
        """Draw a result. `caption` is markup, and replaces the demo's own, which is not."""

        def redraw() -> None:
            self.outcome, self.view = outcome, outcome.settle(view)
            self.words = outcome.describe(self.view)
            words = (caption or self.words.caption) if self.captioned else None
            if sides := outcome.shown_sides(self.view):
                self._draw_comparison(sides, words, slide, bool(caption))
            else:
                self.comparison, demo_id = None, outcome.scene.demo_id
                notice = Words(sentences(*_notices(outcome, self.words)), _notice_role(outcome))
                with self.drawing(
                    demo_id, words, notice, self.view, slide, bool(caption)
                ) as figure:
                    draw = drawing_of(demo_id, self.view.page)
                    draw(figure, outcome.picture, self.view, self.words)
            self.setAccessibleDescription(self.figure.caption)

        self._redraw = redraw
        redraw()

    def _draw_comparison(
        self, sides: Sequence[ShownSide], caption: str | None, slide: Slide, marked: bool
    ) -> None:
        words = [side.outcome.describe(side.view) for side in sides]
        each = [_notices(side.outcome, own) for side, own in zip(sides, words, strict=True)]
        notices = dict.fromkeys(
            text
            if all(text in other for other in each)
            else tr("{setting}: {value}", setting=side.title, value=text)
            for side, texts in zip(sides, each, strict=True)
            for text in texts
        )
        notice = Words(sentences(*notices), _notice_role(*(side.outcome for side in sides)))
        subject = f"{sides[0].outcome.scene.demo_id} in {len(sides)}"
        for _ in range(3):
            with self.drawing(subject, caption, notice, self.view, slide, marked) as figure:
                if self.comparison is None or self.comparison.figure is not figure:
                    self.comparison = ComparisonDrawing(figure, len(sides))
                if self.comparison.draw(sides, words, self.view.compared_panel):
                    break

    def show_card(self, text: str, slide: Slide = NO_SLIDE) -> None:
        """Draw a card. The first line is its title, and the rest is markup."""

        def redraw() -> None:
            self.outcome = self.comparison = None
            with self.drawing("card", slide=Slide(number=slide.number)) as figure:
                self.card = draw_card(figure, text, slide.picture)
            self.setAccessibleDescription(plain(text))

        self._redraw = redraw
        redraw()

    def set_look(self, theme: str, zoom: float = 1.0, captioned: bool = True) -> None:
        self.theme, self.zoom, self.captioned = theme, zoom, captioned
        self.redraw()

    def redraw(self) -> None:
        if self._redraw:
            self._redraw()

    @property
    def notes(self) -> str:
        """What there is to say about the data, which the figure leaves out."""
        return sentences(*_notices(self.outcome, self.words, True)) if self.outcome else ""

    def refit(self) -> None:
        if self.outcome:
            self.edited.emit({"ranges": refitted(self.figure, self.view.ranges)})

    @property
    def unit(self) -> float:
        """Pixels to a unit."""
        return float(max(min(self.width() / WIDTH, self.height() / HEIGHT), 0.05) * self.zoom)

    def drawing(
        self,
        subject: str,
        caption: str | None = None,
        notice: str | Words = "",
        view: View | None = None,
        slide: Slide = NO_SLIDE,
        marked: bool = False,
    ) -> AbstractContextManager[Figure]:
        """One pass over the figure, which keeps its items until the subject or theme changes."""
        if self._subject != (subject, self.theme):
            self._subject = subject, self.theme
            if self._root:
                self._take_apart(self._root)
            self._root = QGraphicsRectItem()
            self._root.setPen(pen("", 0))
            self.scene().addItem(self._root)
            self.figure = Figure(self._root, THEMES[self.theme], self.edited.emit, self.acted.emit)
            self.setBackground(QColor(self.figure.theme.colour("ground")))
        self.setAccessibleName(tr("Figure"))
        unit, self._resized = self.unit, False
        rect = QRectF(0, 0, max(self.width() / unit, 640), max(self.height() / unit, 360))
        if rect != self.sceneRect() or unit != self.transform().m11():
            self.setSceneRect(rect)
            self.setTransform(QTransform.fromScale(unit, unit))
        view = view or View()
        ranges = {name: ends for name, *ends in view.ranges}
        return self.figure.drawing(
            rect, unit, caption, notice, ranges, view.axis_labels, slide, marked
        )

    def _take_apart(self, item: QGraphicsItem) -> None:
        """Children first. Left to delete a whole tree of Python's items, Qt can crash."""
        for child in item.childItems():
            self._take_apart(child)
        self.scene().removeItem(item)

    def close(self) -> bool:
        # pyqtgraph's own close destroys the items that a later redraw needs.
        return QWidget.close(self)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        # A layout may try several sizes before one is painted.
        self._resized = True

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._resized:
            self.redraw()
        super().paintEvent(event)

    def _place(self, event: QSinglePointEvent) -> QPointF:
        return event.position() / self.unit

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, button = self._place(event), event.button()
        if self._press and event.buttons() & self._press.button and button != self._press.button:
            return
        self.let_go()
        if button == Qt.MouseButton.MiddleButton:
            self._press = _Press(button, at, drag=self._pan(at))
        elif button == Qt.MouseButton.LeftButton and self.tool == "zoom":
            self._press = _Press(button, at, box=plot_at(self.figure, at))
        elif button == Qt.MouseButton.LeftButton and self.tool == "pan":
            self._press = _Press(button, at, drag=self._pan(at))
        elif button == Qt.MouseButton.LeftButton:
            click, drag = answer(self.figure, at, "click"), answer(self.figure, at, "drag")
            self._press = _Press(button, at, click, drag or self._pan(at, True), ringed=bool(drag))
        elif button == Qt.MouseButton.RightButton:
            call = answer(self.figure, at, "right_click")
            if call and not self.tool:
                call()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        call = (
            self._unzoom if self.tool else answer(self.figure, self._place(event), "double_click")
        )
        if call and event.button() == Qt.MouseButton.LeftButton:
            call()
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self._place(event)
        if self._press and not event.buttons() & self._press.button:
            # The release went elsewhere, as when a dialog opens during a drag.
            self.let_go()
        press, chosen = self._press, self.figure.theme.colour
        if press is None:
            self.viewport().setCursor(self._cursor(at))
            return
        far = (at - press.at).manhattanLength() * self.unit >= QApplication.startDragDistance() / 2
        if press.box:
            self._handle.set([Box(press.box_to(at), chosen("chosen", 0.12), chosen("chosen"), 2)])
        elif press.drag and (self._moving or far):
            if not self._moving:
                self._moving = True
                self.dragging.emit(True)
            if press.ringed:
                # The ring follows the pointer at once, however late the result comes.
                ring = QRectF(at.x() - 11, at.y() - 11, 22, 22)
                self._handle.set([Box(ring, "", chosen("chosen"), 2.5, 11)])
            press.drag(at)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, moved = self._press, self._moving
        if press is None or event.button() != press.button:
            return
        self.let_go()
        box = press.box_to(self._place(event))
        if press.box and min(box.width(), box.height()) >= _LEAST_BOX:
            self.edited.emit({"ranges": press.box.boxed(self.view.ranges, box)})
        elif press.click and not moved:
            press.click()

    def let_go(self) -> None:
        """End any drag, as when another scene takes this one's place."""
        moved, self._press, self._moving = self._moving, None, False
        self._handle.set([])
        if moved:
            self.dragging.emit(False)

    def _cursor(self, at: QPointF) -> Qt.CursorShape:
        shapes = Qt.CursorShape
        if self.tool:
            shape = shapes.CrossCursor if self.tool == "zoom" else shapes.SizeAllCursor
            return shape if plot_at(self.figure, at) else shapes.ArrowCursor
        if answer(self.figure, at, "drag"):
            return shapes.OpenHandCursor
        if answer(self.figure, at, "click"):
            return shapes.PointingHandCursor
        return shapes.SizeAllCursor if self._pan(at, True) else shapes.ArrowCursor

    def _pan(self, at: QPointF, only_zoomed: bool = False) -> Answer:
        plot, ranges = plot_at(self.figure, at), self.view.ranges
        if plot is None or (only_zoomed and all(entry[0] != plot.name for entry in ranges)):
            return None
        return lambda to: self.edited.emit({"ranges": plot.panned(ranges, to - at)})

    def _zoom(self, at: QPointF, factor: float) -> None:
        if self.outcome and (plot := plot_at(self.figure, at)):
            self.edited.emit({"ranges": plot.zoomed(self.view.ranges, at, factor)})

    def _unzoom(self) -> None:
        if self.outcome and self.view.ranges:
            self.refit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        # A stray turn changes nothing; zooming takes Ctrl, or a tool.
        at = self._place(event)
        if self.tool or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._zoom(at, 0.8 ** max(min(event.angleDelta().y() / 120, 5), -5))
        elif plot_at(self.figure, at):
            self.scrolled.emit()

    def _pinch(self, event: QNativeGestureEvent) -> None:
        kind, kinds = event.gestureType(), Qt.NativeGestureType
        if kind == kinds.ZoomNativeGesture:
            self._zoom(self._place(event), 1 / max(1 + event.value(), 0.2))
        elif kind in (kinds.BeginNativeGesture, kinds.EndNativeGesture):
            self.dragging.emit(kind == kinds.BeginNativeGesture)

    def keyPressEvent(self, event: QEvent) -> None:
        event.ignore()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            self._pinch(event)
            return True
        if not isinstance(event, QHelpEvent):
            return bool(super().viewportEvent(event))
        call = answer(self.figure, QPointF(event.pos()) / self.unit, "hover")
        text = html.escape(call()) if call else ""
        QToolTip.showText(
            event.globalPos(), text and f"<p style='white-space:pre'>{text}</p>", self
        )
        return True


def _notice_role(*outcomes: Outcome) -> str:
    notices = (notice for outcome in outcomes for notice in outcome.result.notices)
    return "warning" if any(notice.is_trouble for notice in notices) else "muted"


def _notices(outcome: Outcome, words: Description, about_data: bool = False) -> list[str]:
    told = (notice for notice in outcome.result.notices if notice.code not in words.spoilers)
    return [notice.message for notice in told if notice.about_data == about_data]
