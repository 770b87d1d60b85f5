"""The .bvs file: JSON that holds inputs only. docs/format.md describes it."""

from dataclasses import replace
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
import numpy as np
from msgspec import Struct

from bvstudio.data.builtin import BUILTINS, builtin
from bvstudio.data.roles import with_roles
from bvstudio.data.table import Column, Table
from bvstudio.data.world import Data
from bvstudio.files import cause_of, replacing
from bvstudio.notices import UserError
from bvstudio.scenes.card_picture import stored_picture
from bvstudio.scenes.lesson import Lesson, Section, Step, Stop
from bvstudio.scenes.migration import migrated
from bvstudio.scenes.question_file import question_record, read_question
from bvstudio.scenes.records import (
    ColumnRecord,
    FileRecord,
    ScreenRecord,
    SectionRecord,
    StepRecord,
    StopRecord,
    TableRecord,
    Values,
)
from bvstudio.scenes.scene import Scene, new_scene, read_values
from bvstudio.scenes.work import Work
from bvstudio.text import N_, shorten, tr

FORMAT = 2
SUFFIX = ".bvs"
# Room for the largest table that the reader accepts.
MAX_MEGABYTES = 250
# Days since 1970 of the years 1 and 9999.
_DAYS = (-719_162, 2_932_896)
_encoded: WeakKeyDictionary[Column, msgspec.Raw] = WeakKeyDictionary()


class _Version(Struct):
    format: int


def save(work: Work, path: Path) -> None:
    content = encode(work)
    if len(content) > MAX_MEGABYTES * 1e6:
        message = N_("The tables are too large to save: the limit is {most} MB.")
        if any(step.picture for step in work.lesson.steps):
            message = N_("The tables and pictures are too large to save: the limit is {most} MB.")
        raise UserError(tr(message, most=MAX_MEGABYTES))
    with replacing(path) as draft:
        draft.write_bytes(content)


def load(path: Path) -> Work:
    try:
        if path.exists() and not path.is_file():
            raise UserError(tr("{file} is not a file.", file=path))
        if path.stat().st_size > MAX_MEGABYTES * 1e6:
            message = tr(
                "{file} is too large: the limit is {most} MB.", file=path.name, most=MAX_MEGABYTES
            )
            raise UserError(message)
        return decode(path.read_bytes(), path.name)
    except OSError as error:
        message = tr("Could not read {file}: {cause}.", file=path, cause=cause_of(error))
        raise UserError(message) from error


def encode(work: Work) -> bytes:
    # A further try is saved as the figure that it shows.
    work = replace(work, attempt=0)
    tables = list(work.tables)

    def scene_record(scene: Scene | None) -> StepRecord:
        if scene is None:
            return StepRecord()
        # Built-in tables are stored too, so that retuning one cannot change saved numbers.
        if isinstance(scene.data, Table) and scene.data not in tables:
            tables.append(scene.data)
        data = (
            tables.index(scene.data)
            if isinstance(scene.data, Table)
            else getattr(scene.data, "name", None)
        )
        return StepRecord(
            demo=scene.demo_id, data=data, settings=vars(scene.settings), view=vars(scene.view)
        )

    def step_record(step: Step) -> StepRecord:
        return msgspec.structs.replace(
            scene_record(step.scene),
            title=step.title,
            caption=step.caption,
            notes=step.notes,
            controls=step.controls,
            section=step.section and SectionRecord(**vars(step.section)),
            question=step.question and question_record(step.question),
            picture=step.picture and step.picture.content,
            stops=[StopRecord(dict(stop.changes), dict(stop.caption)) for stop in step.stops],
        )

    exploring = not work.lesson.steps
    others = sorted(work.explored - ({work.demo_id} if exploring else set()))
    screen = ScreenRecord(*work.place, off_step=not work.on_step)
    if work.on_detour and (not work.on_step or work.demo_id not in work.explored):
        screen.scene = scene_record(work.scene)
    record = FileRecord(
        FORMAT,
        [step_record(step) for step in work.as_lesson().steps],
        dict(work.lesson.title),
        exploring,
        [scene_record(work.scenes[name]) for name in others],
        None if exploring or screen == ScreenRecord() else screen,
    )
    readable = msgspec.json.format(msgspec.json.encode(record), indent=1)
    # Tables go on one line, since a line for each cell would double the file.
    cells = msgspec.json.encode([_table_record(table) for table in tables])
    return b"".join([readable.removesuffix(b"\n}"), b',\n "tables": ', cells, b"\n}\n"])


def decode(content: bytes, name: str) -> Work:
    try:
        text = content.decode("utf-8-sig")
        version = msgspec.json.decode(text, type=_Version).format
        if version > FORMAT:
            raise UserError(
                tr(
                    "{file} was saved by a newer bvstudio "
                    "(format {found}; this one reads up to {known}). Please upgrade.",
                    file=name,
                    found=shorten(str(version)),
                    known=FORMAT,
                )
            )
        if version < 1:
            raise msgspec.ValidationError("`format` must be 1 or more")
        return _work(msgspec.json.decode(text, type=FileRecord), name)
    except RecursionError as error:
        raise UserError(tr("{file} is too deeply nested to be a lesson.", file=name)) from error
    except (msgspec.MsgspecError, UnicodeError) as error:
        cause = shorten(str(error), 160)
        raise UserError(
            tr("{file} is damaged, or not a lesson: {cause}", file=name, cause=cause)
        ) from error


def _work(record: FileRecord, name: str) -> Work:
    tables = [_table(table) for table in record.tables]
    tables = [
        table if table.builtin or record.format > 1 else with_roles(table) for table in tables
    ]

    def data(source: str | int | None) -> Data:
        if isinstance(source, int) and 0 <= source < len(tables):
            return tables[source]
        if isinstance(source, str) and source in BUILTINS:
            return builtin(source)
        if source is not None:
            raise UserError(tr("There is no data “{name}”.", name=shorten(str(source))))
        return None

    def read(step: StepRecord, number: int) -> Step:
        try:
            source = None if step.demo is None else data(step.data)
            return _step(migrated(step, source, record.format), source)
        except UserError as error:
            message = tr("{file}, step {number}: {cause}", file=name, number=number, cause=error)
            raise UserError(message) from error

    steps = [read(step, number) for number, step in enumerate(record.steps, 1)]
    explored = [read(step, len(steps)).scene for step in record.explored]
    if record.exploring and len(steps) == 1 and steps[0].scene:
        explored.append(steps.pop().scene)
    work = Work.start(next((step.scene for step in steps if step.scene), None))
    own = tuple(dict.fromkeys(table for table in tables if not table.builtin))
    screen = record.screen or ScreenRecord()
    work = replace(work, tables=own, lesson=Lesson(record.title, tuple(steps)))
    work = opening = work.at((screen.step, screen.stop))
    for scene in filter(None, explored):
        work = work.exploring(scene)
    if not steps:
        return work
    work = replace(work, demo_id=opening.demo_id, on_step=True)
    if screen.scene and (shown := read(screen.scene, work.place[0] + 1).scene):
        work = work.showing(shown)
    return replace(work, on_step=work.on_step and not screen.off_step)


def _step(record: StepRecord, data: Data) -> Step:
    scene = None
    if record.demo is not None:
        values = record.settings | record.view
        # The page may be one that an earlier model or table had. The first is then shown.
        page = {"page": values.pop("page")} if "page" in values else {}
        scene = new_scene(record.demo, data, values).with_values(read_values(record.demo, page))
    stops = tuple(
        Stop(read_values(scene.demo_id, stop.changes) if scene else {}, stop.caption)
        for stop in record.stops
    )
    controls = None if record.controls is None else tuple(record.controls)
    if scene and record.picture is not None:
        raise UserError(tr("Only a card can hold a picture."))
    picture = None if record.picture is None else stored_picture(record.picture)
    section = Section(**msgspec.structs.asdict(record.section)) if record.section else None
    question = read_question(record.question, scene, len(stops)) if record.question else None
    if question and question.stop == len(stops):
        stops += (Stop({}),)
    step = Step(scene, record.title, record.caption, record.notes, stops, controls)
    return replace(step, section=section, question=question, picture=picture)


def _table_record(table: Table) -> TableRecord:
    return TableRecord(
        table.name, [_column_record(c) for c in table.columns], table.builtin, dict(table.roles)
    )


def _column_record(column: Column) -> Any:
    """Encoded once: the recovery copy follows every change, and encoding holds up the window."""
    if column not in _encoded:
        # msgspec writes NaN as null.
        values = msgspec.Raw(msgspec.json.encode(column.values.tolist()))
        record = ColumnRecord(column.name, column.kind, values, list(column.levels))
        record.written = _column_record(column.written) if column.written else None
        _encoded[column] = msgspec.Raw(msgspec.json.encode(record))
    return _encoded[column]


def _broken(column: str) -> str:
    return tr("the column “{name}” is broken", name=shorten(column))


def _column(record: ColumnRecord) -> Column:
    try:
        values = np.array(msgspec.json.decode(record.values, type=Values), dtype=np.float64)
    except msgspec.ValidationError as error:
        raise msgspec.ValidationError(f"{_broken(record.name)}: {error}") from error
    written = _column(record.written) if record.written else None
    return Column(record.name, record.kind, values, tuple(record.levels), written)


def _table(record: TableRecord) -> Table:
    columns = tuple(map(_column, record.columns))
    for column in (*columns, *(c.written for c in columns if c.written)):
        values = column.values[~np.isnan(column.values)]
        sound = len(column.values) == len(columns[0].values)
        if column.kind == "text":
            sound &= bool(np.isin(values, np.arange(len(column.levels))).all())
            sound &= len(set(column.levels)) == len(column.levels)
        elif column.kind == "date":
            sound &= bool(((values >= _DAYS[0]) & (values <= _DAYS[1] + 0.99999)).all())
        if not sound or sum(other.name == column.name for other in columns) > 1:
            raise msgspec.ValidationError(_broken(column.name))
    table = Table(record.name, columns, builtin=record.builtin, roles=record.roles)
    if record.roles.keys() - table.names() or [*record.roles.values()].count("target") > 1:
        raise msgspec.ValidationError("`roles` must name columns, and one target at most")
    return table
