"""A comparison: one panel of a figure for each value of a setting, on shared axes.

What the sides share is known only once they have been drawn. So a pass draws with the last
pass's plan, and is repeated in the rare frame that calls for another.
"""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QRectF

from bvstudio.demos.core.description import Description, Words
from bvstudio.figures.drawing import drawing_of
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import SIDE_MARK, Figure, PlotRequest
from bvstudio.figures.kit.fonts import BODY, SMALL, elide, text_width
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.lines import fit_lines
from bvstudio.figures.kit.panel import Region
from bvstudio.figures.kit.shapes import Box, Text
from bvstudio.figures.kit.side import SideFigure
from bvstudio.scenes.outcome import ShownSide

_GAP_X, _GAP_Y, _HEADING = 30, 8, 30
_LABEL = 26
# The height of each side's own caption, by the number of sides. Two rows leave no room for them.
_CAPTION_HEIGHTS = {2: 80, 3: 104}


@dataclass(frozen=True)
class _Sharing:
    """Each side's panel, and what those panels asked for."""

    panels: tuple[str, ...] = ()
    requests: tuple[PlotRequest, ...] = ()

    @property
    def title(self) -> str:
        return _common(request.title for request in self.requests)

    @property
    def legend(self) -> tuple[Key, ...]:
        """The entries that no other side words differently."""
        keys = dict.fromkeys(key for request in self.requests for key in request.legend)

        def disputed(key: Key) -> bool:
            without = (request.legend for request in self.requests if key not in request.legend)
            return any(replace(k, label=key.label) == key for legend in without for k in legend)

        return tuple(key for key in keys if not disputed(key))

    @property
    def labels(self) -> tuple[str, str]:
        """The x and y labels that stand once for all sides, where two rows leave little room."""
        if len(self.requests) <= 3:
            return "", ""
        return _common(r.x.label for r in self.requests), _common(r.y.label for r in self.requests)

    def restyle(self, request: PlotRequest) -> PlotRequest:
        x = _shared(request.x, [other.x for other in self.requests])
        y = _shared(request.y, [other.y for other in self.requests])
        return PlotRequest(
            replace(x, label="") if self.labels[0] else x,
            replace(y, label="") if self.labels[1] else y,
            "" if self.title else request.title,
            tuple(key for key in request.legend if key not in self.legend),
        )


def _common(texts: Iterable[str]) -> str:
    distinct = set(texts)
    return distinct.pop() if len(distinct) == 1 else ""


def _shared(axis: Axis, axes: Sequence[Axis]) -> Axis:
    """The axis, widened to hold all that measure the same thing on the same scale."""

    def meaning(of: Axis) -> object:
        return replace(of, low=0, high=0), of.low < of.high

    alike = (other for other in (axis, *axes) if meaning(other) == meaning(axis))
    ends = sorted((end for a in alike for end in (a.low, a.high)), reverse=axis.low > axis.high)
    return replace(axis, low=ends[0], high=ends[-1])


class ComparisonDrawing:
    def __init__(self, figure: Figure, count: int) -> None:
        self.figure = figure
        self._sides = [SideFigure(figure, number) for number in range(1, count + 1)]
        self._sharing = _Sharing(("",) * count)

    @property
    def choices(self) -> list[str]:
        """The panels that can be compared, the main plot first."""
        return self._sides[0].drawn()

    def draw(self, sides: Sequence[ShownSide], words: Sequence[Description], panel: str) -> bool:
        """One pass. Returns whether it was the right one."""
        sharing = self._sharing
        cells = _cells(self._draw_labels(self._draw_key()), len(sides))
        for index, (side, figure) in enumerate(zip(sides, self._sides, strict=True)):
            cell = self._draw_words(index + 1, side.title, words[index].caption, cells[index])
            draw = drawing_of(side.outcome.scene.demo_id, side.view.page)
            with figure.showing(sharing.panels[index], cell, sharing.restyle):
                draw(figure, side.outcome.picture, side.view, words[index])
        wanted = panel if panel in self.choices else self.choices[0]
        panels = tuple(wanted if wanted in f.drawn() else f.drawn()[0] for f in self._sides)
        pairs = zip(self._sides, panels, strict=True)
        self._sharing = _Sharing(
            panels, tuple(f.requests[name] for f, name in pairs if name in f.requests)
        )
        return self._sharing == sharing

    def _draw_key(self) -> QRectF:
        """The title and legend of all sides. Returns the room under them."""
        figure, sharing, room = self.figure, self._sharing, self.figure.room
        if sharing.title or sharing.legend:
            figure.arrange(SIDE_MARK)
            key = figure.board(SIDE_MARK, title=sharing.title, legend=sharing.legend)
            room.setTop(key.inner.top() + 4)
        return room

    def _draw_labels(self, room: QRectF) -> QRectF:
        """The axis labels of all sides. Returns the room inside them."""
        figure, (x, y), plot = self.figure, self._sharing.labels, self._sharing.panels[0]
        inside = room.adjusted(_LABEL * bool(y), 0, 0, -_LABEL * bool(x))
        middle, colour, shapes = inside.center(), figure.theme.colour("ink"), []
        if x:
            x = elide(figure.axis_label(plot, "x", x), inside.width())
            shapes.append(Text(x, middle.x() - text_width(x) / 2, room.bottom() - 10, colour))
        if y:
            y = elide(figure.axis_label(plot, "y", y), inside.height())
            start = middle.y() + text_width(y) / 2
            shapes.append(Text(y, room.left() + 9, start, colour, upward=True))
        figure.margins.sketch("axis labels", shapes)
        return inside

    def _draw_words(self, number: int, title: str, caption: str, cell: QRectF) -> QRectF:
        """A side's heading and caption. Returns the room between them."""
        theme, panel = self.figure.theme, self.figure.margins
        head = QRectF(cell.left(), cell.top(), cell.width(), _HEADING)
        text = elide(title, head.width() - 20, BODY, True)
        panel.sketch(
            f"heading {number}",
            [
                Box(head, theme.colour("shade"), radius=6),
                Text(text, head.left() + 10, head.center().y(), theme.colour("ink"), BODY, True),
            ],
        )
        panel.targets.append(Region(head, hover=partial(_wrapped, caption)))
        height = _CAPTION_HEIGHTS.get(len(self._sides), 0) if self.figure.caption else 0
        if height := min(height, round(0.3 * cell.height())):
            box = cell.adjusted(0, cell.height() - height + 8, 0, 0)
            lines = [[Words(line)] for line in caption.splitlines()]
            block = fit_lines(lines, box, (SMALL, 16, 14), theme, gap=0, hang=0)
            panel.sketch(f"caption {number}", block.shapes(box))
        return cell.adjusted(0, _HEADING + 4, 0, -height)


def _wrapped(caption: str, x: float, y: float) -> str:
    return textwrap.fill(caption, 70)


def _cells(room: QRectF, count: int) -> list[QRectF]:
    across, down = (count, 1) if count <= 3 else ((count + 1) // 2, 2)
    width, height = (room.width() + _GAP_X) / across, (room.height() + _GAP_Y) / down
    first = QRectF(room.left(), room.top(), width - _GAP_X, height - _GAP_Y)
    return [first.translated(i % across * width, i // across * height) for i in range(count)]
