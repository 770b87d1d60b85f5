"""A figure: a caption over named panels. A demo's `draw` says what is in them on every frame."""

import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QGraphicsItem

from bvstudio.demos.core.demo import Action
from bvstudio.demos.core.description import Grid, Words, Working
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.caption import caption_shapes, title_text
from bvstudio.figures.kit.curve_names import can_name_curves
from bvstudio.figures.kit.fonts import BODY, SMALL, text_width
from bvstudio.figures.kit.frame import Key, frame
from bvstudio.figures.kit.lines import fit_lines, two_rows
from bvstudio.figures.kit.panel import Panel, Region
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.shapes import Sketch, Text
from bvstudio.figures.kit.table import draw_table
from bvstudio.figures.kit.theme import Theme
from bvstudio.scenes.lesson import NO_SLIDE, Slide
from bvstudio.scenes.markup import plain
from bvstudio.text import catalogue, shorten

P = TypeVar("P", bound=Panel)
Fractions = tuple[float, float, float, float]

MARGIN = 24
_GUTTER_X, _GUTTER_Y = 36, 18
_CAPTION_HEIGHT = 68
_TITLE_HEIGHT = 46
_NUMBER_WIDTH = 50
_FOOT_HEIGHT = 32
_FINE = 14
MAX_LABEL = 200
# In a comparison, it joins a panel's name to the number of its side.
SIDE_MARK = "#"


def own_name(key: str) -> str:
    """A panel's name in its demo's drawing."""
    return key.partition(SIDE_MARK)[0]


def label_key(plot: str, way: str, label: str) -> str:
    """What a typed label is kept under. It follows the axis's meaning, and so lapses when
    another column or metric takes that place. An axis with no label goes by its plot.
    """
    return label or f"{own_name(plot)}.{way}"


def same_label(one: str, other: str) -> bool:
    """Whether they are one label, in either language."""
    chinese = catalogue("zh_CN")
    return chinese.get(one, one) == chinese.get(other, other)


@dataclass(frozen=True)
class PlotRequest:
    """What a drawing asks of a plot, before any ranges and labels given by hand."""

    x: Axis
    y: Axis
    title: str
    legend: tuple[Key, ...]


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
        self.requests: dict[str, PlotRequest] = {}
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
        crowded: bool = False,
    ) -> Plot:
        """`equal` widens an axis so that both have one scale. `bare` leaves the axes undrawn.

        A legend of lines alone becomes names beside its curves, unless the plot is too `crowded`.
        """
        plot = self._panel(name, Plot)
        asked = self._granted(name, PlotRequest(x.sound(), y.sound(), title, tuple(legend)))
        x, y = asked.x, asked.y
        if not bare:
            ends = self._ranges.get(name, ())
            x, y = self._by_hand(name, "x", x, ends[:2]), self._by_hand(name, "y", y, ends[2:])
        r = plot.rect
        named = not (bare or crowded) and can_name_curves(asked.legend, self.theme)
        made = frame(
            (r.x(), r.y(), r.width(), r.height()),
            x.sound(),
            y.sound(),
            asked.title,
            () if named else asked.legend,
            equal,
            bare,
            self.theme,
        )
        plot.set_frame(made, self._unit, zoomable=not bare)
        plot.zoomed = name in self._ranges
        plot.names = asked.legend if named else ()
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
        slot = panel.slot("working", Sketch, panel.over)
        if slot.changes(working, QRectF(box), size):
            slot.item.set(fit_lines(working.lines, box, sizes, self.theme).shapes(box))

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
        notice: str | Words = "",
        ranges: Mapping[str, Sequence[float]] | None = None,
        labels: Sequence[tuple[str, str]] = (),
        slide: Slide = NO_SLIDE,
        marked: bool = False,
    ) -> Iterator["Figure"]:
        """One pass. With a `caption` of None the panels take its room. A `marked` one is markup."""
        self.rect, self._unit, self._ranges = rect, unit, ranges or {}
        self._labels, self.requests = labels, {}
        caption_text = caption or ""
        self.caption = plain(caption_text) if marked else caption_text
        told = notice if isinstance(notice, Words) else Words(notice, "warning")
        self.notice, self._notice_role = told.text, told.role
        self.slide = slide
        # Where the title stands, for a deck to put its own there.
        self.title_box = QRectF(MARGIN, 6, rect.width() - 2 * MARGIN, _TITLE_HEIGHT - 6)
        top = _TITLE_HEIGHT if slide.title else 14
        # Under a title it holds three rows, since a question takes one of its own.
        box = MARGIN, top, rect.width() - 2 * MARGIN, _CAPTION_HEIGHT + 6 * bool(slide.title)
        top += 2 if caption is None else _CAPTION_HEIGHT + 10
        self._room = rect.adjusted(MARGIN, top, -MARGIN, -_FOOT_HEIGHT)
        for panel in self.panels.values():
            panel.begin()
        self._places = {"margins": rect}
        self._draw_margins()
        if caption:
            shapes = caption_shapes(caption, marked, box, bool(slide.title), self.theme)
            self.margins.sketch("caption", shapes)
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

    @property
    def room(self) -> QRectF:
        """What the caption and margins leave to the panels."""
        return QRectF(self._room)

    @property
    def margins(self) -> Panel:
        return self._panel("margins", Panel)

    def axis_label(self, plot: str, way: str, usual: str) -> str:
        """The label that was typed for an axis, or else its usual one."""
        key = label_key(plot, way, usual)
        typed = (shorten(new, MAX_LABEL) for old, new in self._labels if same_label(old, key))
        return next(typed, usual)

    def _granted(self, name: str, request: PlotRequest) -> PlotRequest:
        self.requests[name] = request
        return request

    def _by_hand(self, plot: str, way: str, axis: Axis, ends: Sequence[float]) -> Axis:
        if ends:
            low, high = sorted(ends, reverse=axis.low > axis.high)
            axis = replace(axis, low=low, high=high)
        return replace(axis, label=self.axis_label(plot, way, axis.label)) if self._labels else axis

    def _draw_margins(self) -> None:
        panel, slide = self.margins, self.slide
        if slide.title:
            panel.sketch("title", [title_text(slide.title, self.title_box, self.theme)])
        if slide.number:
            text, y = str(slide.number), self._room.bottom() + _FOOT_HEIGHT / 2
            x = self._room.right() - text_width(text)
            panel.sketch("number", [Text(text, x, y, self.theme.colour("muted"))])
        if self.notice:
            self._draw_notice(panel)

    def _draw_notice(self, panel: Panel) -> None:
        """Long trouble takes two small rows rather than move the panels. Hovering shows it all."""
        width = self._room.width() - _NUMBER_WIDTH * bool(self.slide.number)
        foot = QRectF(MARGIN, self._room.bottom(), width, _FOOT_HEIGHT)
        size, rows = SMALL, [self.notice]
        if text_width(self.notice) > foot.width():
            size, rows = _FINE, two_rows(self.notice, foot.width(), _FINE)
        colour, step = self.theme.colour(self._notice_role), _FOOT_HEIGHT / len(rows)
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
