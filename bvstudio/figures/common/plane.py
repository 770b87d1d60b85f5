"""Labelled points in the plane of two features, and editing them by hand."""

from collections.abc import Callable
from functools import partial

import numpy as np

from bvstudio.data.labelled import CLASSES
from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.engine.basics import Floats, Ints
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.theme import class_role
from bvstudio.text import tr

_CROWD, _GRADES = 400, 5


def feature_axis(rows: LabelledRows, index: int) -> Axis:
    feature = rows.features[index]
    low, high = span([feature.low, feature.high])
    return Axis(low, high, rows.feature_word(index), dates=feature.kind == "date")


def class_heading(name: str) -> Key:
    """What leads a legend of classes."""
    return Key(tr("{label}:", label=name), "ink", "heading")


def point_size(count: int) -> float:
    return 14 if count <= 40 else 10 if count <= _CROWD else 6


def sample_title(drawn: int, count: int) -> str:
    """Says so when the points are only a sample."""
    title = tr("{drawn} of {count} drawn", drawn=f"{drawn:,}", count=f"{count:,}")
    return title if drawn < count else ""


def row_words(rows: LabelledRows, features: tuple[int, ...], members: Ints, i: int) -> str:
    index = members[i]
    name = rows.label_word(rows.everyone.y[index])
    values = (
        f"{rows.feature_word(f)} = {rows.value_word(f, rows.everyone.x[f, index])}"
        for f in features
    )
    return "\n".join([tr("Row {row}: {name}", row=rows.numbers[index], name=name), *values])


def label_axis(rows: LabelledRows) -> Axis:
    return Axis(*span(list(rows.label_range)), rows.table.word(rows.label))


def label_share(rows: LabelledRows, y: Floats) -> Floats:
    """From 0 at the label's least number to 1 at its greatest."""
    low, high = rows.label_range
    return np.clip((y - low) / (high - low or 1), 0, 1)


def _draw_numbers(
    plot: Plot,
    rows: LabelledRows,
    drawn: Ints,
    hollow: bool,
    click: Callable[[Ints, int], None] | None,
) -> None:
    """Against one feature y runs upwards. In the plane, a greater y has a larger mark."""
    x, y = rows.everyone.x, rows.everyone.y.astype(float)
    grades = np.minimum(label_share(rows, y[drawn]) * _GRADES, _GRADES - 1).astype(int) * rows.plane
    for grade in np.unique(grades).tolist():
        members, role = drawn[grades == grade], "test" if hollow else "train"
        plot.points(
            f"{role} {grade}",
            x[0, members],
            x[1, members] if rows.plane else y[members],
            role,
            point_size(len(drawn)) * (0.4 + 0.25 * grade if rows.plane else 0.8),
            alpha=0.55 if len(drawn) > 40 else 1,
            hollow=hollow,
            hover=partial(row_words, rows, (0, 1)[: len(x)], members),
            click=partial(click, members) if click else None,
        )


def draw_points(
    figure: Figure,
    plot: Plot,
    rows: LabelledRows,
    drawn: Ints,
    across: int = 0,
    *,
    brush: str = "",
    hollow: bool = False,
    traces: bool = False,
) -> None:
    """`drawn` indexes all the rows, and feature `across` runs across.

    With a `brush`, a world's points can be edited. With `traces`, a click picks the row to trace.
    """
    x, y = rows.everyone.x, rows.everyone.y
    editable = rows.editable and bool(brush)

    def place(row: int, first: float, second: float, label: int) -> None:
        others = tuple(entry for entry in rows.placed if entry[0] != row)
        figure.edit(placed=(*others, (row, first, second, label)))

    def put(row: int, label: int, at_x: float, at_y: float) -> None:
        at = round(at_x, 2), round(at_y, 2)
        place(row, at[across], at[1 - across], label)

    def move(members: Ints, i: int, at_x: float, at_y: float) -> None:
        put(int(rows.numbers[members[i]]), int(y[members[i]]), at_x, at_y)

    def relabel(members: Ints, i: int) -> None:
        first, second = x[:, members[i]].tolist()
        label = (int(y[members[i]]) + 1) % len(rows.classes)
        place(int(rows.numbers[members[i]]), first, second, label)

    def remove(members: Ints, i: int) -> None:
        figure.edit(removed=(*rows.removed, int(rows.numbers[members[i]])))

    def trace(members: Ints, i: int) -> None:
        figure.edit(row=int(rows.numbers[members[i]]))

    if not rows.classes:
        _draw_numbers(plot, rows, drawn, hollow, trace if traces else None)
    for k in range(len(rows.classes)):
        members = drawn[y[drawn] == k]
        click = trace if traces else relabel if editable else None
        plot.points(
            f"{'test' if hollow else 'class'} {k}",
            x[across, members],
            x[1 - across, members],
            class_role(k),
            point_size(len(drawn)),
            # The cuts must show through a crowd.
            alpha=0.5 if len(drawn) > _CROWD else 1,
            hollow=hollow,
            hover=partial(row_words, rows, (0, 1), members),
            click=partial(click, members) if click else None,
            right_click=partial(remove, members) if editable else None,
            drag=partial(move, members) if editable else None,
        )
    if editable and not hollow:
        plot.respond(
            hover=lambda x, y: tr("Double-click: add {name}", name=brush.upper()),
            double_click=partial(put, rows.next_row, CLASSES.index(brush.upper())),
        )
