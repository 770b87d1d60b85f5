"""The baseline for all drawing: a bare pyqtgraph window with three 4-pixel antialiased curves."""

import numpy as np
import PySide6.QtWidgets  # noqa: F401

import pyqtgraph as pg  # isort: skip


class Bare(pg.PlotWidget):
    def __init__(self, size):
        super().__init__(background="w")
        self.x_values, self.phase = np.linspace(-1, 1, 201), 0.0
        self.curves = [self.plot(pen=pg.mkPen(c, width=4), antialias=True) for c in "brk"]
        self.setRange(xRange=(-1, 1), yRange=(-1.5, 1.5))
        self.resize(*size)
        self.move_curves()
        self.show()

    def move_curves(self):
        self.phase += 0.05
        for index, curve in enumerate(self.curves):
            curve.setData(self.x_values, np.sin(np.pi * self.x_values + self.phase + index))
