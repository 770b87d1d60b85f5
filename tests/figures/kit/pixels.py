"""Reading what a canvas has painted."""

import numpy as np
from PySide6.QtGui import QImage


def darkness(canvas):
    """From 0 for white to 1 for black, by row and column."""
    image = canvas.grab().toImage().convertToFormat(QImage.Format.Format_Grayscale8)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)
    return 1 - rows[:, : image.width()] / 255


def ink_box(canvas):
    """The left, top, right and bottom of all that is dark, in pixels."""
    rows, columns = np.nonzero(darkness(canvas) > 0.5)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])
