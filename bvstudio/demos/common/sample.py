"""From regression data and its settings to training and test points."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.data.formula import read_formula
from bvstudio.data.table import Table
from bvstudio.data.world import Data, Design, World, design_points
from bvstudio.demos.common.columns import default_xy
from bvstudio.demos.common.settings import HoldoutSettings, SampleSettings, WorldSettings, row_list
from bvstudio.demos.core.demo import table_of
from bvstudio.demos.core.scene_values import Changes, SceneValues
from bvstudio.engine.basics import Bools, Floats, Ints, Samples, stream
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, shorten, spans, tr

# Squares and sums of squares of values up to this size stay finite.
MAX_VALUE = 1e100
MAX_ROW = 2**31 - 1


@dataclass(frozen=True, eq=False)
class Points:
    """`rows` counts from 1 among the table's rows; a point added by hand comes after the last."""

    x: Floats
    y: Floats
    rows: Ints

    def __len__(self) -> int:
        return len(self.x)

    def __getitem__(self, which: Bools | Ints) -> "Points":
        return Points(self.x[which], self.y[which], self.rows[which])


@dataclass(frozen=True, eq=False)
class Sample:
    """A world's table holds its training rows and then its test rows."""

    table: Table
    x_name: str
    y_name: str
    train: Points
    test: Points
    # The training points before any edit by hand, so that axes can hold still during a drag.
    source: Points
    truth: Callable[[Floats], Floats] | None
    notices: tuple[Notice, ...]

    @property
    def x_label(self) -> str:
        return self.table.word(self.x_name)

    @property
    def y_label(self) -> str:
        return self.table.word(self.y_name)

    @property
    def x_dates(self) -> bool:
        return self.table.column(self.x_name).kind == "date"


def default_columns(data: Data, given: Changes) -> dict[str, object]:
    """x and y, and no test rows on a small table."""
    table = table_of(data)
    if table is None:
        return {}
    small = isinstance(data, Table) and data.rows < 20
    return {**default_xy(table, given), **({"test_share": 0.0} if small else {})}


def forget_edits(now: SceneValues, changes: Changes) -> Changes:
    """Points edited by hand, and zoomed ranges, mean nothing on other columns or draws."""
    redrawn = ("seed", "points", "design") if isinstance(now.data, World) else ()
    if now.changed(changes, "x", "y", *redrawn):
        return {"moved": (), "deleted": (), "ranges": ()}
    return {}


def load_sample(data: Data, settings: SampleSettings, also: Sequence[str] = ()) -> Sample:
    """The points. Rows must also have a value in the columns `also`."""
    assert data is not None
    truth = None
    x_name, y_name = settings.x, settings.y
    if isinstance(data, World):
        if data.draw is None:
            truth, x_name, y_name = read_formula(settings.truth, "x"), "x", "y"
        table = _draw(data, settings)
    else:
        table = data
    x, y = _numbers(table, x_name, "x"), _numbers(table, y_name, "y")
    usable = ~(np.isnan(x) | np.isnan(y))
    for name in also:
        usable &= ~np.isnan(table.column(name).values)
    if isinstance(data, World):
        trains = np.arange(table.rows) < settings.points
        tests = ~trains
    else:
        trains, tests = split_rows(usable, settings)

    notices = lacking_notices(np.flatnonzero((trains | tests) & ~usable) + 1)

    source, test = (
        Points(x[mask], y[mask], np.flatnonzero(mask) + 1)
        for mask in (trains & usable, tests & usable)
    )
    # A world's added points must outlive a change in the number of its test points.
    train = _edited(source, settings, settings.points if isinstance(data, World) else table.rows)
    if not len(train):
        raise UserError(tr("No row is left to train on."))
    return Sample(table, x_name, y_name, train, test, source, truth, tuple(notices))


def lacking_notices(rows: Ints) -> list[Notice]:
    template = (
        N_("Row {rows} lacks a needed value and is left out.")
        if len(rows) == 1
        else N_("{count} rows lack a needed value and are left out: {rows}.")
    )
    return [Notice("rows_left_out", template, count=len(rows), rows=spans(rows))] * bool(len(rows))


def _numbers(table: Table, name: str, setting: str) -> Floats:
    column = table.column(name, setting)
    if column.kind == "text":
        message = tr(
            "“{name}” holds text, and {setting} needs numbers.", name=shorten(name), setting=setting
        )
        raise UserError(message, setting)
    if (np.abs(column.values) > MAX_VALUE).any():
        raise UserError(tr("“{name}” holds numbers beyond ±1e100.", name=shorten(name)), setting)
    return column.values


def draw_points(
    settings: WorldSettings, shape: tuple[int, ...], design: Design, use: str, noise_use: str = ""
) -> Samples:
    """y = f(x) + ε, for the formula world. The uses name the streams, and so must never change."""
    x = design_points(stream(settings.seed, use), design, shape)
    noise = stream(settings.seed, noise_use or f"{use} noise").standard_normal(shape)
    return Samples(x, truth_at(settings, x) + settings.noise * noise)


def truth_at(settings: WorldSettings, x: Floats) -> Floats:
    values = read_formula(settings.truth, "x")(x)
    if not np.abs(values).max() <= MAX_VALUE:
        raise UserError(tr("The truth must stay within ±1e100 from −1 to 1."), "truth")
    return values


def _draw(world: World, settings: SampleSettings) -> Table:
    def part(use: str, count: int, design: Design) -> Table:
        if world.draw:
            return world.draw(stream(settings.seed, use), count, settings.noise)
        return Table.of(world.name, draw_points(settings, (count,), design, use)._asdict())

    train = part("train", settings.points, settings.design)
    if not isinstance(settings, HoldoutSettings) or not settings.test_points:
        return train
    test = part("test", settings.test_points, "spread")
    # A world's text columns have the same levels in every draw.
    joined = (
        replace(a, values=np.concatenate([a.values, b.values]))
        for a, b in zip(train.columns, test.columns, strict=True)
    )
    return replace(train, columns=tuple(joined))


def held_out(usable: Bools, share: float, seed: int) -> Bools:
    """A seeded random share of the usable rows. At least one row tests, and one is left."""
    rows = np.flatnonzero(usable)
    count = min(max(round(share * len(rows)), 1), max(len(rows) - 1, 0)) if share else 0
    tests = np.zeros(len(usable), dtype=bool)
    tests[stream(seed, "test rows").permutation(rows)[:count]] = True
    return tests


def split_rows(usable: Bools, settings: SampleSettings) -> tuple[Bools, Bools]:
    if not isinstance(settings, HoldoutSettings):
        return np.ones_like(usable), np.zeros_like(usable)
    if not settings.train_rows and not settings.test_rows:
        tests = held_out(usable, settings.test_share, settings.seed)
        return ~tests, tests
    return listed_rows(settings.train_rows, settings.test_rows, len(usable))


def listed_rows(train_rows: str, test_rows: str, count: int) -> tuple[Bools, Bools]:
    """Which rows train and which test, when at least one of the lists is given."""
    trains, tests = _listed(train_rows, count, "train_rows"), _listed(test_rows, count, "test_rows")
    if (trains & tests).any():
        both = spans(np.flatnonzero(trains & tests) + 1)
        raise UserError(tr("A row cannot both train and test: {rows}.", rows=both), "test_rows")
    # A list that is not given holds the rest.
    return (trains if train_rows else ~tests), (tests if test_rows else ~trains)


def _listed(text: str, count: int, setting: str) -> Bools:
    rows = row_list(text)
    if rows and rows[-1] > count:
        message = tr(
            "{setting} names row {row}, but the table has {count} rows.",
            setting=setting,
            row=rows[-1],
            count=count,
        )
        raise UserError(message, setting)
    mask = np.zeros(count, dtype=bool)
    mask[np.array(rows, dtype=np.intp) - 1] = True
    return mask


def _edited(source: Points, settings: SampleSettings, last_row: int) -> Points:
    if not settings.moved and not settings.deleted:
        return source
    placed = {row: (x, y) for row, x, y in settings.moved}
    for row, point in placed.items():
        if max(map(abs, point)) > MAX_VALUE or not 0 < row <= MAX_ROW:
            raise UserError(tr("Point {row} is out of range.", row=shorten(str(row))), "moved")
    added = np.array(sorted(row for row in placed if row > last_row), dtype=np.intp)
    rows = np.concatenate([source.rows, added])
    x, y = (np.pad(values, (0, len(added))) for values in (source.x, source.y))
    for index in np.flatnonzero(np.isin(rows, list(placed))):
        x[index], y[index] = placed[int(rows[index])]
    kept = ~np.isin(rows, [row for row in settings.deleted if 0 < row <= MAX_ROW])
    return Points(x[kept], y[kept], rows[kept])


def move_point(settings: SampleSettings, row: int, x: float, y: float) -> Changes:
    """The edit that puts a row's point here."""
    return {"moved": (*(point for point in settings.moved if point[0] != row), (row, x, y))}


def add_point(sample: Sample, settings: SampleSettings, x: float, y: float) -> Changes:
    """The edit that adds a point, in a row that nothing has used."""
    last = max((sample.table.rows, *settings.deleted, *(point[0] for point in settings.moved)))
    return move_point(settings, last + 1, x, y)


def delete_points(settings: SampleSettings, rows: Collection[int]) -> Changes:
    """The edit that deletes these rows' points."""
    return {
        "moved": tuple(point for point in settings.moved if point[0] not in rows),
        "deleted": tuple(sorted({*settings.deleted, *rows})),
    }
