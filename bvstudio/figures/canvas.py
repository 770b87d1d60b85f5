"""The widget that shows a figure. It knows nothing of the window, and only emits edits."""

import html
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QMouseEvent,
    QPixmapCache,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QGraphicsRectItem,
    QGraphicsScene,
    QGraphicsView,
    QToolTip,
    QWidget,
)

from bvstudio.demos.core.demo import View
from bvstudio.figures.card import draw_card
from bvstudio.figures.drawing import drawing_of
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.pointer import Answer, answer, refitted, zoomed
from bvstudio.figures.kit.shapes import Box, Sketch
from bvstudio.figures.kit.theme import THEMES, pen
from bvstudio.scenes.outcome import Outcome
from bvstudio.text import sentences, tr

import pyqtgraph as pg  # isort: skip

WIDTH, HEIGHT = 1280, 720
# Room for the kept pixels of costly marks, on a 4K screen and a projector at once.
_KEPT_KILOBYTES = 96 * 1024


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """Two canvases of one size that are given one scene paint the same pixels."""

    edited = Signal(dict)
    acted = Signal(object)
    # True at the start of a drag and False at its end, so that it can be one step of history.
    dragging = Signal(bool)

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
        self.view = View()
        self._root: QGraphicsRectItem | None = None
        self._subject: object = None
        # Where the button went down, and what a click or a drag from there calls.
        self._press: tuple[QPointF, Answer, Answer] | None = None
        self._moving = False
        self._handle = Sketch()
        self._handle.setZValue(1)
        self.scene().addItem(self._handle)
        self.show_card("")

    def show_outcome(self, outcome: Outcome, view: View, caption: str | None = None) -> None:
        """Draw a result. `caption` replaces the demo's own."""

        def redraw() -> None:
            self.outcome, self.view = outcome, outcome.settle(view)
            self.words = outcome.describe(self.view)
            notices = [
                n.message for n in outcome.result.notices if n.code not in self.words.spoilers
            ]
            with self.drawing(
                outcome.scene.demo_id,
                (caption or self.words.caption) if self.captioned else None,
                sentences(*notices),
                {name: ends for name, *ends in view.ranges},
            ) as figure:
                draw = drawing_of(outcome.scene.demo_id, self.view.page)
                draw(figure, outcome.picture, self.view, self.words)
            self.setAccessibleDescription(self.figure.caption)

        self._redraw = redraw
        redraw()

    def show_card(self, text: str) -> None:
        """Draw a card of text and formulas."""

        def redraw() -> None:
            self.outcome = None
            with self.drawing("card") as figure:
                draw_card(figure, text)
            self.setAccessibleDescription(text)

        self._redraw = redraw
        redraw()

    def set_look(self, theme: str, zoom: float = 1.0, captioned: bool = True) -> None:
        self.theme, self.zoom, self.captioned = theme, zoom, captioned
        self.redraw()

    def redraw(self) -> None:
        if self._redraw:
            self._redraw()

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
        notice: str = "",
        ranges: Mapping[str, Sequence[float]] | None = None,
    ) -> AbstractContextManager[Figure]:
        """One pass over the figure, which keeps its items until the subject or theme changes."""
        if self._subject != (subject, self.theme):
            self._subject = subject, self.theme
            if self._root:
                self.scene().removeItem(self._root)
            self._root = QGraphicsRectItem()
            self._root.setPen(pen("", 0))
            self.scene().addItem(self._root)
            self.figure = Figure(self._root, THEMES[self.theme], self.edited.emit, self.acted.emit)
            self.setBackground(QColor(self.figure.theme.colour("ground")))
        self.setAccessibleName(tr("Figure"))
        unit = self.unit
        rect = QRectF(0, 0, max(self.width() / unit, 640), max(self.height() / unit, 360))
        if rect != self.sceneRect() or unit != self.transform().m11():
            self.setSceneRect(rect)
            self.setTransform(QTransform.fromScale(unit, unit))
        return self.figure.drawing(rect, unit, caption, notice, ranges)

    def close(self) -> bool:
        # pyqtgraph's own close destroys the items that a later redraw needs.
        return QWidget.close(self)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self.redraw()

    def _place(self, event: QMouseEvent | QWheelEvent) -> QPointF:
        return event.position() / self.unit

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = self._place(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._press = at, answer(self.figure, at, "click"), answer(self.figure, at, "drag")
        elif event.button() == Qt.MouseButton.RightButton:
            call = answer(self.figure, at, "right_click")
            if call and not self._moving:
                call()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        call = answer(self.figure, self._place(event), "double_click")
        if call and event.button() == Qt.MouseButton.LeftButton:
            call()
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self._place(event)
        if self._press and not event.buttons() & Qt.MouseButton.LeftButton:
            # The release went elsewhere, as when a dialog opens during a drag.
            self.let_go()
        if self._press is None:
            shape = Qt.CursorShape.ArrowCursor
            if answer(self.figure, at, "drag"):
                shape = Qt.CursorShape.OpenHandCursor
            elif answer(self.figure, at, "click"):
                shape = Qt.CursorShape.PointingHandCursor
            self.viewport().setCursor(shape)
            return
        start, _, drag = self._press
        far = (at - start).manhattanLength() * self.unit >= QApplication.startDragDistance() / 2
        if drag and (self._moving or far):
            if not self._moving:
                self._moving = True
                self.dragging.emit(True)
            # The ring follows the pointer at once, however late the result comes.
            ring = QRectF(at.x() - 11, at.y() - 11, 22, 22)
            self._handle.set([Box(ring, "", self.figure.theme.colour("chosen"), 2.5, 11)])
            drag(at)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._press is None:
            return
        click, moved = self._press[1], self._moving
        self.let_go()
        if click and not moved:
            click()

    def let_go(self) -> None:
        """End any drag, as when another scene takes this one's place."""
        moved, self._press, self._moving = self._moving, None, False
        self._handle.set([])
        if moved:
            self.dragging.emit(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # A stray turn changes nothing; zooming takes Ctrl.
        if self.outcome and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            factor = 0.8 ** max(min(event.angleDelta().y() / 120, 5), -5)
            self.edited.emit(
                {"ranges": zoomed(self.figure, self.view.ranges, self._place(event), factor)}
            )

    def keyPressEvent(self, event: QEvent) -> None:
        event.ignore()

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return bool(super().viewportEvent(event))
        call = answer(self.figure, QPointF(event.pos()) / self.unit, "hover")
        text = html.escape(call()) if call else ""
        QToolTip.showText(
            event.globalPos(), text and f"<p style='white-space:pre'>{text}</p>", self
        )
        return True
