"""A figure: a caption over named panels. A demo's `draw` says what is in them on every frame."""

import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QGraphicsItem

from bvstudio.demos.core.demo import Action
from bvstudio.demos.core.description import Grid, Words, Working
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.fonts import BODY, LARGE, SMALL, text_width
from bvstudio.figures.kit.frame import Key, frame
from bvstudio.figures.kit.lines import fit_lines, two_rows
from bvstudio.figures.kit.panel import Panel, Region
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.shapes import Text
from bvstudio.figures.kit.table import draw_table
from bvstudio.figures.kit.theme import Theme

P = TypeVar("P", bound=Panel)
Fractions = tuple[float, float, float, float]

MARGIN = 24
_GUTTER_X, _GUTTER_Y = 36, 18
_CAPTION_HEIGHT = 68
_FOOT_HEIGHT = 32
_FINE = 14


class Figure:
    """Panels and marks that a pass does not draw are taken away, so `draw` keeps no state."""

    def __init__(
        self,
        root: QGraphicsItem,
        theme: Theme,
        on_edit: Callable[[dict[str, Any]], None],
        on_action: Callable[[Action[Any, Any]], None],
    ) -> None:
        self.theme = theme
        self.panels: dict[tuple[str, type], Panel] = {}
        self.caption = self.notice = ""
        self.only = ""  # The one panel to show, in the whole room.
        self._root, self._on_edit, self._on_action = root, on_edit, on_action
        self._places: dict[str, QRectF] = {}

    # What a demo's `draw` calls.

    def arrange(self, *names: str, main: float = 0.58, upper: float = 0.5) -> None:
        """One panel; or one with the share `main` on the left, and one or two on the right."""
        if len(names) == 1:
            self.place(**{names[0]: (0, 0, 1, 1)})
            return
        upper = upper if len(names) == 3 else 1
        places = ((0, 0, main, 1), (main, 0, 1 - main, upper), (main, upper, 1 - main, 1 - upper))
        self.place(**dict(zip(names, places, strict=False)))

    def place(self, **panels: Fractions) -> None:
        """Any layout: each panel's left, top, width and height as shares of the room."""
        room = self._room.adjusted(0, 0, _GUTTER_X, _GUTTER_Y)
        for name, (left, top, width, height) in panels.items():
            self._places[name] = QRectF(
                room.left() + left * room.width(),
                room.top() + top * room.height(),
                width * room.width() - _GUTTER_X,
                height * room.height() - _GUTTER_Y,
            )

    @property
    def tall(self) -> bool:
        """Whether the figure is nearer 4:3 than 16:9."""
        return self.rect.width() < 1.5 * self.rect.height()

    def plot(
        self,
        name: str,
        x: Axis,
        y: Axis,
        *,
        title: str = "",
        legend: Sequence[Key] = (),
        equal: bool = False,
        bare: bool = False,
    ) -> Plot:
        """`equal` widens an axis so that both have one scale. `bare` leaves the axes undrawn."""
        plot = self._panel(name, Plot)
        if name in self._ranges and not bare:
            left, right, bottom, top = self._ranges[name]
            x, y = replace(x, low=left, high=right), replace(y, low=bottom, high=top)
        r = plot.rect
        made = frame(
            (r.x(), r.y(), r.width(), r.height()),
            x.sound(),
            y.sound(),
            title,
            tuple(legend),
            equal,
            bare,
            self.theme,
        )
        plot.set_frame(made, self._unit, zoomable=not bare)
        return plot

    def board(self, name: str, *, title: str = "", legend: Sequence[Key] = ()) -> Plot:
        """A plot for diagrams, in the figure's units: x runs right to `inner.width()`, y down."""
        blank = Axis(0, 1, ticks=())
        plot = self.plot(name, blank, blank, title=title, legend=legend, bare=True)
        plot.x = replace(blank, high=plot.inner.width()).sound()
        plot.y = replace(blank, low=plot.inner.height(), high=0).sound()
        return plot

    def table(self, name: str, grid: Grid, click: Callable[[int, int], None] | None = None) -> None:
        """`click` gets the row and column of a cell."""
        draw_table(self._panel(name, Panel), grid, click)

    def working(self, name: str, working: Working, size: int = BODY) -> None:
        """Worked lines, at `size` if they fit."""
        panel = self._panel(name, Panel)
        box = panel.heading(working.title)
        sizes = (*range(size, SMALL, -2), SMALL, 16, 14)
        panel.sketch(
            "working", fit_lines(working.lines, box, sizes, self.theme).shapes(box), bounds=box
        )

    def edit(self, **changes: Any) -> None:
        """From a pointer callback: ask for settings or view values to change."""
        self._on_edit(changes)

    def go(self, demo_id: str, **changes: Any) -> None:
        """From a pointer callback: open another demo on this data and these settings."""
        self._on_action(Action("", "", changes, demo=demo_id))

    # What the canvas calls.

    @contextmanager
    def drawing(
        self,
        rect: QRectF,
        unit: float,
        caption: str | None,
        notice: str = "",
        ranges: Mapping[str, Sequence[float]] | None = None,
    ) -> Iterator["Figure"]:
        """One pass. With a `caption` of None the panels take its room."""
        self.rect, self._unit, self._ranges = rect, unit, ranges or {}
        self.caption, self.notice = caption or "", notice
        top = 16 if caption is None else 16 + _CAPTION_HEIGHT + 8
        self._room = rect.adjusted(MARGIN, top, -MARGIN, -_FOOT_HEIGHT)
        for panel in self.panels.values():
            panel.begin()
        self._places = {"margins": rect}
        self._draw_margins()
        try:
            yield self
        finally:
            for panel in self.panels.values():
                panel.end()

    def plots(self) -> dict[str, Plot]:
        """The plots that show."""
        return {
            name: panel
            for (name, _), panel in self.panels.items()
            if isinstance(panel, Plot) and panel.showing
        }

    def _draw_margins(self) -> None:
        panel, width = self._panel("margins", Panel), self._room.width()
        if self.caption:
            box = QRectF(MARGIN, 14, width, _CAPTION_HEIGHT)
            lines = [[Words(line)] for line in self.caption.splitlines()]
            block = fit_lines(
                lines, box, (LARGE, 22, BODY, SMALL, 16, 14), self.theme, gap=0, hang=0
            )
            panel.sketch("caption", block.shapes(box), bounds=box)
        if self.notice:
            self._draw_notice(panel)

    def _draw_notice(self, panel: Panel) -> None:
        """Long trouble takes two small rows rather than move the panels. Hovering shows it all."""
        foot = QRectF(MARGIN, self._room.bottom(), self._room.width(), _FOOT_HEIGHT)
        size, rows = SMALL, [self.notice]
        if text_width(self.notice) > foot.width():
            size, rows = _FINE, two_rows(self.notice, foot.width(), _FINE)
        colour, step = self.theme.colour("warning"), _FOOT_HEIGHT / len(rows)
        shapes = [
            Text(row, MARGIN, foot.top() + (i + 0.45) * step, colour, size)
            for i, row in enumerate(rows)
        ]
        panel.sketch("notice", shapes)
        panel.targets.append(Region(foot, hover=lambda x, y: textwrap.fill(self.notice, 70)))

    def _panel(self, name: str, kind: type[P]) -> P:
        panel = self.panels.get((name, kind))
        if not isinstance(panel, kind):
            panel = self.panels[name, kind] = kind(self._root, self.theme)
            panel.begin()
        panel.rect = self._places[name]
        if self.only and name != "margins":
            away = panel.rect.translated(0, 2 * self.rect.height())
            panel.rect = QRectF(self._room) if name == self.only else away
        return panel
