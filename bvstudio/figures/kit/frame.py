"""What surrounds a plot: its title, legend, axes and ticks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from PySide6.QtCore import QRectF

from bvstudio.figures.kit.axis import Axis, Ticks
from bvstudio.figures.kit.fonts import SMALL, elide, elide_apart, text_width
from bvstudio.figures.kit.lines import two_rows
from bvstudio.figures.kit.markers import Marker
from bvstudio.figures.kit.names import LEADING, stacked, wrap_apart
from bvstudio.figures.kit.shapes import Box, Rule, Shape, Text
from bvstudio.figures.kit.theme import Dash, Theme

_ROW = 26
SAMPLE = 26
_LEGEND_ROWS = 3
_SECOND_ROW = LEADING * SMALL


@dataclass(frozen=True)
class Key:
    """An entry of a legend. A heading has no sample, and says what the next entries are."""

    label: str
    role: str
    kind: Literal["line", "point", "line_point", "area", "hollow", "heading"] = "line"
    dash: Dash | None = None
    alpha: float = 1.0


@dataclass(frozen=True)
class Frame:
    inner: QRectF
    x: Axis
    y: Axis
    shapes: Sequence[Shape]


@lru_cache(maxsize=64)
def frame(
    place: tuple[float, float, float, float],
    x: Axis,
    y: Axis,
    title: str,
    legend: tuple[Key, ...],
    equal: bool,
    bare: bool,
    theme: Theme,
) -> Frame:
    rect = QRectF(*place)
    shapes, top = _header(rect, title, legend, theme)
    inner = QRectF(rect)
    inner.setTop(min(top, rect.bottom() - 90))
    if bare:
        return Frame(inner, *(_equal(x, y, inner) if equal else (x, y)), shapes)

    x_label = two_rows(x.label, rect.width() - 8, SMALL)
    y_label = two_rows(y.label, rect.bottom() - inner.top() - 8, SMALL)
    inner.adjust(0, 8, -8, -(28 * (x.ticks != ()) + _depth(x_label, 24)))
    margin = _depth(y_label, 26) + 10
    given = x, y
    # With one scale the ticks depend on the margin, and the margin on the ticks.
    widest = 0.0
    for _ in range(2 if equal else 1):
        inner.setLeft(rect.left() + margin + widest)
        x, y = _equal(*given, inner) if equal else given
        y_ticks = _fitting(y, inner.height(), 62, 4, lambda at, _: (at - SMALL / 2, at + SMALL / 2))
        wraps = _spacing(y, y_ticks, inner.height()) > 2 * _SECOND_ROW + 2
        # Names too close to take two rows get more of the width, if that leaves a plot.
        room = max(0.4 * rect.width(), min(0.58 * rect.width(), rect.width() - 230) * (not wraps))
        widths = [min(text_width(text), room) for _, text in y_ticks]
        widest = max([widest, *widths])
    inner.setLeft(rect.left() + margin + widest)
    x_rows = _wrapped_names(x, inner.width())
    if any(len(rows) > 1 for rows in x_rows.values()):
        inner.adjust(0, 0, 0, -_SECOND_ROW)
    x, y = _equal(*given, inner) if equal else given

    def under(at: float, text: str) -> tuple[float, float]:
        """A label is centred under its tick, unless it would then leave the panel."""
        width = max(map(text_width, x_rows.get(text, [text])), default=0)
        start = min(max(inner.left() + at - width / 2, rect.left()), rect.right() + 6 - width)
        return start, start + width

    x_ticks = _fitting(x, inner.width(), 70, 16, under)

    muted, ink = theme.colour("muted"), theme.colour("ink")
    left, bottom = inner.left(), inner.bottom()
    shapes += [
        Rule(left, inner.top(), left, bottom, muted, 1.3),
        Rule(left, bottom, inner.right(), bottom, muted, 1.3),
    ]
    y_texts = [text for _, text in y_ticks]
    y_rows = wrap_apart(y_texts, widest) if wraps else [[t] for t in elide_apart(y_texts, widest)]
    for (value, _), rows in zip(y_ticks, y_rows, strict=True):
        at = bottom - float(y.share(value)) * inner.height()
        shapes.append(Rule(left - 5, at, left, at, muted, 1.3))
        shapes += [
            Text(row, left - 9 - text_width(row), up, muted) for row, up in stacked(rows, at)
        ]
    for value, text in x_ticks:
        at = left + float(x.share(value)) * inner.width()
        shapes.append(Rule(at, bottom, at, bottom + 5, muted, 1.3))
        middle = sum(under(at - left, text)) / 2
        for i, row in enumerate(x_rows.get(text, [text])):
            shapes.append(
                Text(row, middle - text_width(row) / 2, bottom + 19 + i * _SECOND_ROW, muted)
            )
    for i, row in enumerate(reversed(x_label)):
        start = min(inner.center().x() - text_width(row) / 2, inner.right() - text_width(row))
        shapes.append(Text(row, start, rect.bottom() - 10 - i * _SECOND_ROW, ink))
    for i, row in enumerate(y_label):
        start = max(inner.center().y() + text_width(row) / 2, inner.top() + text_width(row))
        shapes.append(Text(row, rect.left() + 9 + i * _SECOND_ROW, start, ink, upward=True))
    return Frame(inner, x, y, shapes)


def _depth(rows: Sequence[str], first: float) -> float:
    return first + _SECOND_ROW * (len(rows) - 1) if rows else 0


def _spacing(axis: Axis, ticks: Ticks, length: float) -> float:
    """How near two ticks come."""
    places = sorted((axis.share([value for value, _ in ticks]) * length).tolist())
    return min((b - a for a, b in pairwise(places)), default=length)


def _wrapped_names(axis: Axis, length: float) -> dict[str, list[str]]:
    """The rows of the names under an axis, if each has room for a word or two."""
    room = _spacing(axis, axis.ticks or (), length) - 17
    names = [text for _, text in axis.ticks or ()]
    return dict(zip(names, wrap_apart(names, room), strict=True)) if room >= 70 else {}


def _fitting(
    axis: Axis,
    length: float,
    spacing: float,
    gap: float,
    ends: Callable[[float, str], tuple[float, float]],
) -> Ticks:
    """The most ticks, about `spacing` apart or more, whose labels' `ends` keep `gap` apart."""
    most = min(round(length / spacing) + 1, 9)
    # One tick gives no scale.
    most += 2 * (len(next(axis.tick_choices(most))) < 2)
    for ticks in axis.tick_choices(most):
        places = (axis.share([value for value, _ in ticks]) * length).tolist()
        labels = sorted(ends(at, text) for at, (_, text) in zip(places, ticks, strict=True))
        if all(start - end >= gap for (_, end), (start, _) in pairwise(labels)):
            return ticks
    return ()


def _equal(x: Axis, y: Axis, inner: QRectF) -> tuple[Axis, Axis]:
    """Widen one axis so that both have the same scale."""
    scale = max((x.high - x.low) / max(inner.width(), 1), (y.high - y.low) / max(inner.height(), 1))

    def widened(axis: Axis, length: float) -> Axis:
        middle = (axis.low + axis.high) / 2
        return replace(
            axis, low=middle - scale * length / 2, high=middle + scale * length / 2
        ).sound()

    return widened(x, inner.width()), widened(y, inner.height())


def _header(
    rect: QRectF, title: str, legend: Sequence[Key], theme: Theme
) -> tuple[list[Shape], float]:
    """The title and legend, and where they end. The legend shares the title's row if it fits."""
    shapes: list[Shape] = []
    ink = theme.colour("ink")
    labels = elide_apart([key.label for key in legend], rect.width() - SAMPLE - 30)
    leads = [0 if key.kind == "heading" else SAMPLE + 7 for key in legend]
    widths = [
        lead + text_width(label) + 20 * bool(lead)
        for lead, label in zip(leads, labels, strict=True)
    ]
    x, y = rect.left(), rect.top() + 11
    if title:
        title = elide(title, rect.width(), SMALL, True)
        shapes.append(Text(title, x, y, ink, SMALL, True))
        if legend and text_width(title, SMALL, True) + sum(widths) + 4 > rect.width():
            y += _ROW
        else:
            x = rect.right() - sum(widths) + 16
    last = y + _ROW * (_LEGEND_ROWS - 1)
    for key, label, lead, width in zip(legend, labels, leads, widths, strict=True):
        if x + width - 20 > rect.right():
            if y >= last:
                shapes.append(Text("…", x - 14, y, ink))
                break
            x, y = rect.left(), y + _ROW
        shapes += [*key_sample(key, x, y, theme), Text(label, x + lead, y, ink)]
        x += width
    return shapes, y + 17 if shapes else rect.top()


def key_sample(key: Key, x: float, y: float, theme: Theme) -> list[Shape]:
    colour = theme.colour(key.role, key.alpha)
    if key.kind == "heading":
        return []
    if key.kind == "hollow":
        return [Marker(theme.symbol(key.role), 12, "", colour, 2).at(x + SAMPLE - 7, y)]
    if key.kind == "area":
        return [Box(QRectF(x + 4, y - 8, SAMPLE - 4, 16), colour)]
    line = Rule(x, y, x + SAMPLE, y, colour, 3, key.dash or theme.dash(key.role))
    centre = x + (SAMPLE - 7 if key.kind == "point" else SAMPLE / 2)
    point = Marker(theme.symbol(key.role), 13, colour).at(centre, y)
    if key.kind == "line_point":
        return [line, point]
    return [line if key.kind == "line" else point]
