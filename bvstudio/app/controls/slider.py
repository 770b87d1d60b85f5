"""A slider that jumps to a click, ignores the wheel and can carry a mark."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QSlider

from bvstudio.demos.core.settings import Setting

_HANDLE = 16
_COARSE = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
_FINE = (1, 1.1, 1.2, 1.3, 1.4, 1.6, 1.8, 2, 2.2, 2.5, 2.8, 3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9)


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


def notches(setting: Setting) -> list[float]:
    """The round values that a setting's slider stops at."""
    assert setting.slider
    low, high = setting.slider
    whole = setting.type is int
    if setting.log:
        start = low or (1 if whole else high / 1e6)
        powers = range(math.floor(math.log10(start)), math.ceil(math.log10(high)) + 1)
        leads = _FINE if len(powers) <= 7 else _COARSE
        values = [float(f"{lead}e{power}") for power in powers for lead in leads]
    else:
        power = math.floor(math.log10((high - low) / 100))
        step = next(m * 10.0**power for m in (1, 2, 5) if (high - low) / (m * 10.0**power) <= 200)
        step = max(step, 1) if whole else step
        values = [
            float(f"{k * step:.12g}") for k in range(math.ceil(low / step), int(high / step) + 1)
        ]
    values = [low, high, *(value for value in values if low < value < high)]
    values += [0] if setting.log and setting.minimum == 0 else []
    return sorted({round(value) for value in values} if whole else set(values))
