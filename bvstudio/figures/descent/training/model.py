"""The model at one step: its curve, its boundary or its predictions; and its weights as bars."""

from dataclasses import dataclass

import numpy as np

from bvstudio.demos.common.contour_lines import lines_at
from bvstudio.demos.common.terms import term_text
from bvstudio.demos.descent.common.trail import FAR
from bvstudio.demos.descent.training.picture import (
    PLANE_CELLS,
    ModelFrame,
    TrainingPicture,
    total_of,
)
from bvstudio.demos.descent.training.words import term_name
from bvstudio.engine.basics import Floats
from bvstudio.figures.common.plane import class_heading, point_size
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.theme import class_role
from bvstudio.text import num, tr

UPRIGHT_BARS, LEVEL_BARS = 15, 7


@dataclass(frozen=True, eq=False)
class OtherModel:
    """A second curve or boundary: its name, z on the grid, and its colour."""

    name: str
    totals: Floats
    role: str


def draw_model(figure: Figure, picture: TrainingPicture, at: int, other: OtherModel | None) -> None:
    if picture.model_frame.kind == "plane":
        _boundary(figure, picture, at, other)
    elif picture.model_frame.kind == "curve":
        _curve(figure, picture, at, other)
    else:
        _predictions(figure, picture, at)


def _input_axis(picture: TrainingPicture, index: int) -> Axis:
    table, name = picture.result.rows.source.table, picture.result.rows.source.inputs[index]
    ends = picture.model_frame.window[2 * index : 2 * index + 2]
    label = term_text(table, [name], (0,), 90)
    return Axis(ends[0], ends[1], label, dates=table.column(name).kind == "date")


def _class_names(picture: TrainingPicture) -> tuple[str, str]:
    source = picture.result.rows.source
    names = [source.table.word(name, 24, source.classes) for name in source.classes]
    positive = names.pop(source.positive)
    return names[0] if len(names) == 1 else tr("the rest"), positive


def _output_axis(picture: TrainingPicture) -> Axis:
    source, drawn = picture.result.rows.source, picture.model_frame
    if source.classes:
        return Axis(-0.08, 1.08, tr("probability of {name}", name=_class_names(picture)[1]))
    return Axis(
        *span(drawn.train.y, drawn.validation.y, pad=0.12), source.table.word(source.output)
    )


def _set_keys(picture: TrainingPicture) -> list[Key]:
    keys = [Key(tr("training set"), "train", "point")]
    return keys + [Key(tr("validation set"), "validation", "point")] * bool(picture.validation)


def _size(drawn: ModelFrame) -> float:
    return point_size(len(drawn.train.y) + len(drawn.validation.y))


def _points(plot: Plot, picture: TrainingPicture, train_x: Floats, validation_x: Floats) -> None:
    drawn = picture.model_frame
    plot.points(
        "validation", validation_x, drawn.validation.y, "validation", _size(drawn), alpha=0.5
    )
    few = len(drawn.train.y) <= 60
    size, alpha = (13, 1.0) if few else (_size(drawn), 0.6)
    plot.points("train", train_x, drawn.train.y, "train", size, alpha=alpha)


def _curve(figure: Figure, picture: TrainingPicture, at: int, other: OtherModel | None) -> None:
    drawn = picture.model_frame
    x, y = _input_axis(picture, 0), _output_axis(picture)
    plot = figure.plot("model", x, y, legend=_set_keys(picture))
    _points(plot, picture, drawn.train.x[:, 0], drawn.validation.x[:, 0])
    totals = total_of(drawn.columns, picture.weights_at(at))
    plot.curve("fit", drawn.grid, picture.predicted(totals), "fit")
    if other:
        heights = picture.predicted(other.totals)
        plot.curve("other", drawn.grid, heights, other.role, 2.5, dash="dash")
        plot.label_curve("other", other.name, along=0.25)
    plot.label_curve("fit", tr("step {step}", step=f"{at:,}"), along=0.7)


def _boundary(figure: Figure, picture: TrainingPicture, at: int, other: OtherModel | None) -> None:
    drawn, shape = picture.model_frame, PLANE_CELLS[::-1]
    source = picture.result.rows.source
    keys = [class_heading(source.table.word(source.output))]
    # A class has the colour that it has in every other figure.
    rest = class_role(1 - source.positive) if len(source.classes) == 2 else "muted"
    roles = rest, class_role(source.positive)
    keys += [
        Key(name, role, "point") for name, role in zip(_class_names(picture), roles, strict=True)
    ]
    keys += [Key(tr("validation set"), "muted", "hollow")] * bool(picture.validation)
    x, y = _input_axis(picture, 0), _input_axis(picture, 1)
    plot = figure.plot("model", x, y, legend=keys)
    totals = total_of(drawn.columns, picture.weights_at(at)).reshape(shape)
    across, up, size = drawn.window[:2], drawn.window[2:], _size(drawn)
    for k, sign in enumerate((-1, 1)):
        role, sure = roles[k], np.maximum(2 * picture.predicted(sign * totals) - 1, 0)
        plot.density(f"class {k}", 0.2 * sure, across, up, role)
        for key, rows in (("train", drawn.train), ("validation", drawn.validation)):
            x1, x2 = rows.x[rows.y == k].T
            plot.points(f"{key} {k}", x1, x2, role, size, hollow=key == "validation")
    x1, x2 = (axis.reshape(shape) for axis in drawn.grid.T)
    plot.curve("fit", *lines_at(x1, x2, totals, [0]), "ink", 3)
    if other:
        line = lines_at(x1, x2, other.totals.reshape(shape), [0])
        plot.curve("other", *line, other.role, 2.5, dash="dash")
        plot.label_curve("other", other.name, along=0.2)
    plot.label_curve("fit", tr("step {step}", step=f"{at:,}"), along=0.8)


def _predictions(figure: Figure, picture: TrainingPicture, at: int) -> None:
    """With many inputs, each row's y against the weighted sum of them."""
    drawn, y = picture.model_frame, _output_axis(picture)
    classes = picture.result.settings.classifies
    x = Axis(y.low, y.high, tr("prediction ŷ"))
    if classes:
        last = total_of(drawn.train.columns, picture.weights_at(picture.result.run.last))
        x = Axis(*span(last, [-4, 4]), tr("log odds, the weighted sum"))
    plot = figure.plot("model", x, y, legend=_set_keys(picture))
    grid = np.linspace(plot.x.low, plot.x.high, 201 if classes else 2)
    plot.curve("fit", grid, picture.predicted(grid), "fit" if classes else "ghost", 2.5)
    weights = picture.weights_at(at)
    totals = (total_of(rows.columns, weights) for rows in (drawn.train, drawn.validation))
    _points(plot, picture, *totals)
    plot.label_curve("fit", "p" if classes else "ŷ = y", along=0.55 if classes else 0.95)


def draw_weights(
    figure: Figure,
    picture: TrainingPicture,
    at: int,
    chosen: int | None = None,
    penalised: tuple[str, Floats] | None = None,
) -> None:
    """Bars, which can be clicked if one is `chosen`. `penalised` marks other weights on them."""
    rows, weights = picture.result.rows, np.clip(picture.weights_at(at), -FAR, FAR)
    # The intercept is in y's units, and would dwarf a row of others.
    places = np.arange(
        0 if chosen is not None or (len(weights) <= 2 and not penalised) else 1, len(weights)
    )
    upright = len(places) <= UPRIGHT_BARS and picture.model_frame.kind == "curve" and places[0] > 0
    title = tr("Standardised weights") if rows.standard else tr("Weights")
    most = 2 * LEVEL_BARS if chosen is not None or penalised else LEVEL_BARS
    if not upright and len(places) > most:
        sizes = np.abs(picture.weights_at(picture.result.run.last)[places])
        title = tr(
            "{title}: the largest {most} of {count}", title=title, most=most, count=len(places)
        )
        places = np.sort(places[np.argsort(-sizes, kind="stable")[:most]])
    slots = np.arange(len(places), dtype=np.float64)
    ticks = [
        (slot, term_name(picture, place))
        for slot, place in zip(slots, places.tolist(), strict=True)
    ]
    room = 0.6 + max((3 if chosen is None else 6) - len(places), 0) / 2
    ends = (-room, len(places) - 1 + room)
    names = Axis(*(ends if upright else ends[::-1]), ticks=ticks)
    values = Axis(*span(picture.extremes[:, places], [0]))
    keys = [Key(penalised[0], "ink", "point")] if penalised else []
    x, y = (names, values) if upright else (values, names)
    plot = figure.plot("weights", x, y, title=title, legend=keys)
    (plot.horizontal if upright else plot.vertical)("zero", 0, "faint", dash="solid")
    for key, role, which in (
        ("bars", "fit", places != chosen),
        ("chosen", "chosen", places == chosen),
    ):
        low, high, value = slots[which] - 0.35, slots[which] + 0.35, weights[places[which]]
        corners = (low, 0 * value, high, value) if upright else (0 * value, low, value, high)
        plot.boxes(key, *corners, role, alpha=0.55 if chosen is not None and key == "bars" else 1)
    if penalised:
        marks = penalised[1][places - 1]
        across, up = (slots, marks) if upright else (marks, slots)
        plot.points("other", across, up, "ink", 12)

    def place_at(x: float, y: float) -> int:
        return int(places[int(np.clip(round(x if upright else y), 0, len(places) - 1))])

    def hover(x: float, y: float) -> str:
        return f"{term_name(picture, place_at(x, y))}: {num(weights[place_at(x, y)], 4)}"

    plot.respond(hover=hover, click=lambda x, y: figure.edit(weight=place_at(x, y), page="update"))
