"""The classifier over its points: a curve along one feature, or regions in the plane of two."""

from functools import partial

import numpy as np

from bvstudio.demos.common.terms import term_text
from bvstudio.demos.fit.boundary.picture import BoundaryPicture
from bvstudio.engine.basics import Floats, Ints
from bvstudio.figures.common.plane import (
    class_heading,
    draw_points,
    point_size,
    row_words,
    sample_title,
)
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.marks import HAIRLINE
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.theme import class_role
from bvstudio.text import exact, tr

_MOST_LEVELS = 8
# With more classes than this, depths of tint and thick borders would hide the points.
FEW_COLOURS = 4


def _axis(picture: BoundaryPicture, index: int) -> Axis:
    rows, ends = picture.regions.rows, picture.regions.spans[index]
    feature = rows.features[index]
    name = term_text(rows.table, [feature.name], (0,), 90)
    if feature.kind != "text":
        return Axis(*ends, name, dates=feature.kind == "date")
    levels = range(0, len(feature.levels), -(-len(feature.levels) // _MOST_LEVELS))
    most = 36 if index or len(levels) <= 3 else max(60 // len(levels), 8)
    return Axis(*ends, name, ticks=[(k + 0.5, rows.value_word(index, k, most)) for k in levels])


def _title(picture: BoundaryPicture) -> str:
    rows = picture.result.rows
    if len(rows.features) > 2:
        return tr("2 of {count} features; the others at typical values", count=len(rows.features))
    return sample_title(len(picture.drawn_trains) + len(picture.drawn_tests), len(rows.numbers))


def places(picture: BoundaryPicture, members: Ints) -> tuple[Floats, Floats]:
    """Where rows are drawn. Along one feature, a positive row lies at 1 and any other at 0."""
    everyone = picture.regions.rows.everyone
    if len(everyone.x) == 2:
        return everyone.x[0, members], everyone.x[1, members]
    return everyone.x[0, members], (everyone.y[members] == picture.result.positive) * 1.0


def draw_model(
    figure: Figure,
    picture: BoundaryPicture,
    *,
    brush: str = "",
    traces: bool = False,
    fit: bool = True,
    trains: bool = True,
    tests: bool = True,
) -> Plot:
    rows, plane = picture.regions.rows, picture.cells.ndim == 2
    keys = [class_heading(rows.table.word(rows.label, 48))]
    keys += [Key(rows.class_word(k, 20), class_role(k), "point") for k in range(len(rows.classes))]
    if tests and len(rows.tests):
        keys.append(Key(tr("test rows"), "muted", "hollow"))
    name = tr("probability of {name}", name=rows.class_word(picture.result.positive, 20))
    y = _axis(picture, 1) if plane else Axis(-0.08, 1.08, name)
    plot = figure.plot("data", _axis(picture, 0), y, title=_title(picture), legend=keys)
    if fit:
        _tint(plot, picture, y)
        if plane:
            few = len(rows.classes) <= FEW_COLOURS
            plot.curve("boundary", *picture.boundary, "ink", 2.2 if few else HAIRLINE)
        else:
            _curve(figure, plot, picture)
    for drawn, hollow in [(picture.drawn_trains, False)] * trains + [
        (picture.drawn_tests, True)
    ] * tests:
        if plane:
            draw_points(figure, plot, rows, drawn, brush=brush, hollow=hollow, traces=traces)
        else:
            _points_along(figure, plot, picture, drawn, hollow, traces)
    if fit and not plane and len(rows.classes) == 2:
        threshold = picture.result.settings.threshold
        plot.label_curve("threshold", threshold_name(threshold), along=0.1)
    return plot


def threshold_name(threshold: float) -> str:
    return tr("threshold {value}", value=exact(threshold))


def set_threshold(figure: Figure, value: float) -> None:
    figure.edit(threshold=round(min(max(value, 0.0), 1.0), 2))


def _tint(plot: Plot, picture: BoundaryPicture, y: Axis) -> None:
    """Each region in its class's colour: the surer the model, the deeper."""
    cells, regions = np.atleast_2d(picture.cells), picture.regions
    graded = len(cells) > 1 and len(regions.rows.classes) <= FEW_COLOURS
    for k in np.unique(cells).tolist():
        share = regions.beliefs.shares[:, k].reshape(cells.shape)
        depth = 0.04 + 0.18 * share**2 if graded else 0.09
        role = class_role(k)
        plot.density(f"region {k}", (cells == k) * depth, regions.spans[0], (y.low, y.high), role)


def _curve(figure: Figure, plot: Plot, picture: BoundaryPicture) -> None:
    result, regions = picture.result, picture.regions
    plot.curve("fit", regions.grid[0], regions.beliefs.shares[:, result.positive], "ink", 3)
    if len(result.rows.classes) == 2:
        at, ends = result.settings.threshold, regions.spans[0]
        plot.curve("threshold", ends, [at, at], "hand", 2, dash="dash")
        near = ends[0], at - 0.04, ends[1], at + 0.04
        plot.respond(near, drag=lambda x, y: set_threshold(figure, y))


def _points_along(
    figure: Figure, plot: Plot, picture: BoundaryPicture, drawn: Ints, hollow: bool, traces: bool
) -> None:
    rows = picture.regions.rows

    def trace(members: Ints, i: int) -> None:
        figure.edit(row=int(rows.numbers[members[i]]))

    for k in range(len(rows.classes)):
        members = drawn[rows.everyone.y[drawn] == k]
        plot.points(
            f"{'test' if hollow else 'class'} {k}",
            *places(picture, members),
            class_role(k),
            point_size(len(drawn)),
            alpha=0.6,
            hollow=hollow,
            hover=partial(row_words, rows, (0,), members),
            click=partial(trace, members) if traces else None,
        )
