"""Drawing a question's plot, in the greys of print."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from bvstudio.export.look import Look, Size
from bvstudio.export.renderer import Renderer
from bvstudio.figures import canvas as figures
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.offscreen import hidden_canvas
from bvstudio.worksheets.question import Chart, Scale, n

# In the units of a sheet, which are also the figure's.
CHART_SIZE = 760, 380
_LOOK = Look(Size(*(2 * side for side in CHART_SIZE)), "print")


def _axis(scale: Scale, margin: float) -> Axis:
    ticks = scale.ticks
    ends = ticks[0] - margin * ticks.step, ticks[-1] + margin * ticks.step
    return Axis(*ends, scale.label, ticks=[(tick, n(tick)) for tick in ticks])


@contextmanager
def drawn(chart: Chart) -> Iterator[Renderer]:
    zoom = figures.HEIGHT / CHART_SIZE[1]
    with hidden_canvas(CHART_SIZE, _LOOK.theme, zoom, False) as canvas:
        canvas.setUpdatesEnabled(False)
        with canvas.drawing("chart") as figure:
            figure.arrange("chart")
            plot = figure.plot("chart", _axis(chart.x, 0.4), _axis(chart.y, 0.2))
            levels, ones = np.array(chart.y.ticks), np.ones(len(chart.y.ticks))
            plot.segments("grid", plot.x.low * ones, levels, plot.x.high * ones, levels, "grid", 1)
            for index, series in enumerate(chart.series):
                if series.joined:
                    plot.curve(f"curve{index}", series.x, series.y, series.role, 2.5)
                if series.dotted:
                    plot.points(f"points{index}", series.x, series.y, series.role, 10)
            for index, series in enumerate(chart.series):
                if series.name:
                    plot.label_curve(f"curve{index}", series.name, along=series.along)
        yield Renderer(canvas, _LOOK)


def chart_image(chart: Chart) -> QImage:
    with drawn(chart) as renderer:
        return renderer.image()


@dataclass(frozen=True)
class PlacedChart:
    chart: Chart
    rect: QRectF

    def paint(self, painter: QPainter) -> None:
        with drawn(self.chart) as renderer:
            renderer.paint(painter, painter.transform().mapRect(self.rect))
