"""From a table or a world, and the settings, to the labelled rows that the engine takes."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from bvstudio.data.labelled import CLASSES
from bvstudio.data.roles import Reason, why_ignored
from bvstudio.data.table import Column, Table, date_text
from bvstudio.data.world import Data, World
from bvstudio.demos.common.columns import check_label, default_features, halves, is_halved
from bvstudio.demos.common.labelled.rows import Feature, LabelledRows
from bvstudio.demos.common.labelled.settings import LabelledSettings
from bvstudio.demos.common.sample import MAX_VALUE, held_out, lacking_notices, listed_rows
from bvstudio.demos.core.cache import cached
from bvstudio.demos.core.settings import declared
from bvstudio.engine.basics import Floats, Ints, stream
from bvstudio.engine.trees.splits import Examples
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, listing, shorten, spans, tr

_LEFT_OUT: dict[Reason | None, str] = {
    "identifier": N_("Left out as a row identifier: {names}."),
    "empty": N_("Left out as mostly empty: {names}."),
    "constant": N_("Left out for having one value: {names}."),
    "text": N_("Left out as free text: {names}."),
    "holdout": N_("Left out for marking training and test rows: {names}."),
    None: N_("Left out as ignored: {names}."),
}


@dataclass(frozen=True)
class RowOptions:
    """With `keep_gaps`, a row needs only its label. With `numbers`, the label holds amounts.

    Otherwise amounts are cut into two classes, if `halve` allows it.
    """

    add_id: bool = False
    keep_gaps: bool = False
    numbers: bool = False
    train_rows: str = ""
    test_rows: str = ""
    halve: bool = True


def load_labelled(
    data: Data, settings: LabelledSettings, test_share: float, options: RowOptions | None = None
) -> LabelledRows:
    """On a worker, the very same object while only the model changes."""
    own = {name: getattr(settings, name) for name in declared(LabelledSettings)}
    return _load(data, LabelledSettings(**own), test_share, options or RowOptions())


@cached
def _load(
    data: Data, settings: LabelledSettings, test_share: float, options: RowOptions
) -> LabelledRows:
    assert data is not None
    source = table = _drawn(data, settings) if isinstance(data, World) else data
    numbers = np.arange(table.rows) + 1
    if isinstance(data, World):
        table, numbers = _edited(source, settings)
    halved = options.halve and is_halved(table.column(settings.label, "label"), settings.categories)
    if not (options.numbers or halved):
        check_label(table, settings.label, settings.categories)
    names, notices = _feature_names(table, settings, options.add_id)

    label, *chosen = (
        _as_written(column) if column.name in settings.categories else column
        for column in map(table.column, (settings.label, *names))
    )
    if options.numbers:
        label = _amounts(table.column(settings.label))
    elif halved:
        label = halves(table.column(settings.label))
    # A word among a label's numbers is a class, and costs no row.
    elif label.written and label.written.missing < label.missing:
        label = _as_written(label)
    usable, whole = ~np.isnan(label.values), np.ones(table.rows, dtype=bool)
    for column in chosen:
        whole &= ~np.isnan(column.values)
    usable &= whole | options.keep_gaps
    # Drawn before any edit, so that adding or deleting a point changes no other point's role.
    tests = np.zeros_like(usable)
    tests[: source.rows] = held_out(usable[: source.rows], test_share, settings.seed)
    wanted = np.ones_like(usable)
    if isinstance(data, World):
        wanted = ~np.isin(numbers, settings.removed)
    elif options.train_rows or options.test_rows:
        trains, tests = listed_rows(options.train_rows, options.test_rows, table.rows)
        wanted = trains | tests
        if not trains.any():
            raise UserError(tr("No row is left to train on."), "test_rows")
    notices += lacking_notices(numbers[wanted & ~usable])
    usable &= wanted
    if (shared := usable & ~whole).any():
        template = (
            N_("Row {rows} lacks a feature, and is shared among branches.")
            if shared.sum() == 1
            else N_("{count} rows lack a feature, and are shared among branches.")
        )
        count, rows = f"{shared.sum():,}", spans(numbers[shared][:1])
        notices.append(Notice("rows_shared", template, count=count, rows=rows))
    if not (usable & ~tests).any():
        raise UserError(tr("No row has the label and all the features."), "features")

    kept = np.flatnonzero(usable)
    features = [_feature(c, source.column(c.name), kept, settings) for c in chosen]
    if options.add_id:
        features.insert(0, _identifier(numbers[kept], {label.name, *names}))
    y, classes = label.values[kept], label.levels
    if not isinstance(data, World) and not options.numbers:
        y, classes = _as_categories(label, kept)
    x = np.array([feature.values for feature in features]).reshape(len(features), len(kept))
    is_number = np.array([feature.kind != "text" for feature in features], dtype=bool)
    return LabelledRows(
        table,
        label.name,
        classes,
        tuple(replace(feature, values=row) for feature, row in zip(features, x, strict=True)),
        Examples(x, y if options.numbers else y.astype(np.intp), is_number, len(classes)),
        numbers[kept],
        np.flatnonzero(~tests[kept]),
        np.flatnonzero(tests[kept]),
        isinstance(data, World),
        settings.placed,
        settings.removed,
        int(numbers.max()) + 1,
        tuple(notices),
    )


def _feature_names(
    table: Table, settings: LabelledSettings, add_id: bool
) -> tuple[list[str], list[Notice]]:
    """In the table's order, since a tie goes to the earlier column."""
    for setting in ("features", "categories"):
        for name in getattr(settings, setting):
            table.column(name, setting)
    if settings.label in settings.features:
        message = tr(
            "“{name}” is the label, so it cannot be a feature.", name=shorten(settings.label)
        )
        raise UserError(message, "features")
    usual = default_features(table, settings.label)
    names = [name for name in table.names() if name in (settings.features or usual)]
    if not names and not add_id:
        raise UserError(tr("There is no column to split on besides the label."), "features")
    left_out = [name for name in table.names() if name != settings.label and name not in names]
    if tuple(names) != usual:
        return names, []
    reasons: dict[str, list[str]] = {}
    for name in left_out:
        reasons.setdefault(_LEFT_OUT[why_ignored(table.column(name))], []).append(name)

    def listed(columns: list[str]) -> str:
        return listing(map(table.word, columns), 4)

    return names, [
        Notice("columns_left_out", template, names=partial(listed, columns))
        for template, columns in reasons.items()
    ]


def _feature(column: Column, source: Column, kept: Ints, settings: LabelledSettings) -> Feature:
    if column.kind == "text" or column.name in settings.categories:
        codes, levels = _as_categories(column, kept)
        return Feature(column.name, "text", levels, codes, 0, len(levels) - 1)
    values = column.values[kept]
    if (np.abs(values) > MAX_VALUE).any():
        message = tr("“{name}” holds numbers beyond ±1e100.", name=shorten(column.name))
        raise UserError(message, "features")
    reach = values if source is column else source.values
    reach = np.zeros(1) if np.isnan(reach).all() else reach[~np.isnan(reach)]
    return Feature(column.name, column.kind, (), values, float(reach.min()), float(reach.max()))


def _amounts(label: Column) -> Column:
    if label.kind != "number":
        message = tr(
            "A sum of squares needs numbers, and “{name}” holds none.", name=shorten(label.name)
        )
        raise UserError(message, "criterion")
    if (np.abs(label.values) > MAX_VALUE).any():
        message = tr("“{name}” holds numbers beyond ±1e100.", name=shorten(label.name))
        raise UserError(message, "label")
    return label


def _as_written(column: Column) -> Column:
    return replace(column.written, name=column.name) if column.written else column


def _as_categories(column: Column, kept: Ints) -> tuple[Floats, tuple[str, ...]]:
    """Codes from 0, and the names of the values that occur."""
    codes = column.values[kept]
    known = ~np.isnan(codes)
    values, codes[known] = np.unique(codes[known], return_inverse=True)
    if column.kind == "text":
        levels = [column.levels[int(value)] for value in values]
    elif column.kind == "date":
        levels = [date_text(value) for value in values]
    else:
        levels = [repr(value + 0.0).removesuffix(".0") for value in values.tolist()]
    return codes, tuple(levels)


def _identifier(numbers: Ints, taken: set[str]) -> Feature:
    name = "ID"
    while name in taken:
        name += "′"
    levels = tuple(map(str, numbers.tolist()))
    return Feature(name, "text", levels, np.arange(len(levels), dtype=float), 0, len(levels) - 1)


def _drawn(world: World, settings: LabelledSettings) -> Table:
    assert world.draw is not None
    return world.draw(stream(settings.seed, "train"), settings.points, settings.noise)


def _edited(table: Table, settings: LabelledSettings) -> tuple[Table, Ints]:
    """A world's table with the points placed by hand, and each row's number."""
    added = sorted({row for row, *_ in settings.placed if row > table.rows})
    cells = np.pad([column.values for column in table.columns], [(0, 0), (0, len(added))])
    for row, x1, x2, class_index in settings.placed:
        if not (0 < row < 2**31 and 0 <= class_index < len(CLASSES)):
            raise UserError(tr("Point {row} is out of range.", row=row), "placed")
        place = table.rows + added.index(row) if row > table.rows else row - 1
        cells[:, place] = x1, x2, class_index
    first, second, label = (replace(c, values=v) for c, v in zip(table.columns, cells, strict=True))
    label = replace(label, levels=CLASSES[: max(len(label.levels), int(label.values.max()) + 1)])
    numbers = np.array([*range(1, table.rows + 1), *added])
    return replace(table, columns=(first, second, label)), numbers
