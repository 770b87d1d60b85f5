"""A slider that jumps to a click, ignores the wheel and can carry a mark."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QSlider

_HANDLE = 16


class Slider(QSlider):
    def __init__(self, name: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        # After a click, the arrows move it a notch at a time.
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.mark: float | None = None

    def follow(self, position: int) -> None:
        """Move without signalling, unless the user holds the handle."""
        if not self.isSliderDown():
            self.blockSignals(True)
            self.setValue(position)
            self.blockSignals(False)

    def set_mark(self, position: float | None) -> None:
        if position != self.mark:
            self.mark = position
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            share = (event.position().x() - _HANDLE / 2) / max(self.width() - _HANDLE, 1)
            self.setValue(round(min(max(share, 0), 1) * self.maximum()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def hideEvent(self, event: object) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.mark is not None:
            x = _HANDLE / 2 + self.mark / max(self.maximum(), 1) * (self.width() - _HANDLE)
            with QPainter(self) as painter:
                painter.setPen(QPen(self.palette().text(), 2))
                painter.drawLine(QPointF(x, 1), QPointF(x, self.height() - 1))
