"""The keys of a .bvs file. A new key needs a default that leaves older files as they were."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from bvstudio.data.table import MAX_COLUMNS, MAX_ROWS, Kind, Role
from bvstudio.scenes.lesson import MAX_STEPS, MAX_STOPS, MAX_TITLE, MAX_WORDS

_Title = dict[str, Annotated[str, Meta(max_length=MAX_TITLE)]]
_Words = dict[str, Annotated[str, Meta(max_length=MAX_WORDS)]]


class _Record(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class ColumnRecord(_Record):
    name: str
    kind: Kind
    values: Annotated[list[float | None], Meta(min_length=1, max_length=MAX_ROWS)]
    levels: list[str] = msgspec.field(default_factory=list)
    written: "ColumnRecord | None" = None


class TableRecord(_Record):
    name: str
    columns: Annotated[list[ColumnRecord], Meta(min_length=1, max_length=MAX_COLUMNS)]
    builtin: bool = False
    roles: dict[str, Role] = msgspec.field(default_factory=dict)


class StopRecord(_Record):
    changes: dict[str, Any] = msgspec.field(default_factory=dict)
    caption: _Words = msgspec.field(default_factory=dict)


class StepRecord(_Record):
    title: _Title = msgspec.field(default_factory=dict)
    caption: _Words = msgspec.field(default_factory=dict)
    notes: _Words = msgspec.field(default_factory=dict)
    demo: str | None = None
    data: str | int | None = None
    settings: dict[str, Any] = msgspec.field(default_factory=dict)
    view: dict[str, Any] = msgspec.field(default_factory=dict)
    stops: Annotated[list[StopRecord], Meta(max_length=MAX_STOPS)] = msgspec.field(
        default_factory=list
    )
    controls: list[str] | None = None


class ScreenRecord(_Record):
    step: Annotated[int, Meta(ge=0)] = 0
    stop: Annotated[int, Meta(ge=0)] = 0
    off_step: bool = False
    scene: StepRecord | None = None


class FileRecord(_Record):
    format: int
    steps: Annotated[list[StepRecord], Meta(min_length=1, max_length=MAX_STEPS)]
    title: _Title = msgspec.field(default_factory=dict)
    exploring: bool = False
    explored: Annotated[list[StepRecord], Meta(max_length=MAX_STEPS)] = msgspec.field(
        default_factory=list
    )
    screen: ScreenRecord | None = None
    tables: list[TableRecord] = msgspec.field(default_factory=list)
