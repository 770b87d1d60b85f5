"""A canvas that never appears, for exports, previews and tests."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import QApplication

from bvstudio.figures.canvas import Canvas


def ensure_application() -> None:
    """Start Qt without a display, unless it runs already."""
    if QApplication.instance() is None:
        # Elsewhere a display is always there, and the offscreen platform finds no system fonts.
        if sys.platform not in ("win32", "darwin"):
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QApplication(["bvstudio"])


@contextmanager
def hidden_canvas(
    size: tuple[int, int], theme: str = "light", zoom: float = 1.0, captioned: bool = True
) -> Iterator[Canvas]:
    ensure_application()
    canvas = Canvas(theme)
    try:
        canvas.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        canvas.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        canvas.setFixedSize(*size)
        canvas.show()
        canvas.set_look(theme, zoom, captioned)
        yield canvas
    finally:
        canvas.hide()
        canvas.deleteLater()
        QCoreApplication.sendPostedEvents(canvas, QEvent.Type.DeferredDelete)
