"""One side of a comparison: a demo draws its whole figure, and one panel of it shows."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QGraphicsRectItem

from bvstudio.demos.core.description import Grid, Working
from bvstudio.figures.kit.figure import SIDE_MARK, Figure, P, PlotRequest
from bvstudio.figures.kit.fonts import BODY
from bvstudio.figures.kit.plot import Plot


class SideFigure(Figure):
    """The panel that shows belongs to the whole figure. The other plots are drawn out of sight."""

    def __init__(self, whole: Figure, number: int) -> None:
        unseen = QGraphicsRectItem(whole._root)
        unseen.hide()
        super().__init__(unseen, whole.theme, whole._on_edit, whole._on_action)
        self._whole, self._number = whole, number
        self._text_panels: list[str] = []

    def showing(
        self, name: str, cell: QRectF, restyle: Callable[[PlotRequest], PlotRequest]
    ) -> AbstractContextManager[Figure]:
        """One pass, within one of the whole figure's."""
        self._shown, self._restyle, self._text_panels = name, restyle, []
        self._key = f"{name}{SIDE_MARK}{self._number}"
        whole = self._whole
        whole._places[self._key] = cell
        return self.drawing(whole.rect, whole._unit, "", "", whole._ranges, whole._labels)

    def drawn(self) -> list[str]:
        """The panels of the last pass. The main plot leads: the first placed that is no strip."""
        areas = {name: rect.width() * rect.height() for name, rect in self._places.items()}
        plots = [name for name in areas if name in self.requests and not self._is_legend(name)]
        largest = max((areas[name] for name in plots), default=0)
        return [*sorted(plots, key=lambda name: areas[name] < largest / 2), *self._text_panels]

    def _is_legend(self, name: str) -> bool:
        """Whether it is a board with a legend and nothing on it."""
        plot = self._panel(name, Plot)
        drawn = (shape for shape in plot.shapes() if plot.inner.contains(shape.rect.center()))
        return bool(self.requests[name].legend) and not (plot.zoomable or plot.marks or any(drawn))

    def table(self, name: str, grid: Grid, click: Callable[[int, int], None] | None = None) -> None:
        self._text_panels.append(name)
        if name == self._shown:
            super().table(name, grid, click)

    def working(self, name: str, working: Working, size: int = BODY) -> None:
        self._text_panels.append(name)
        if name == self._shown:
            super().working(name, working, size)

    def _granted(self, name: str, request: PlotRequest) -> PlotRequest:
        self.requests[name] = request
        if name != self._shown:
            return request
        self._whole.requests[self._key] = request
        return self._restyle(request)

    def _panel(self, name: str, kind: type[P]) -> P:
        if name == self._shown:
            return self._whole._panel(self._key, kind)
        return super()._panel(name, kind)
