"""The keys of a .bvs file. A new key needs a default that leaves older files as they were."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from bvstudio.data.table import MAX_COLUMNS, MAX_ROWS, Kind, Role
from bvstudio.scenes.lesson import MAX_STEPS, MAX_STOPS, MAX_TITLE, MAX_WORDS
from bvstudio.scenes.question import MAX_CHOICES, MAX_PARTS, QuestionKind, Relation

_Title = dict[str, Annotated[str, Meta(max_length=MAX_TITLE)]]
# Escaping can double the words of an older file, and they must open again once saved.
_Words = dict[str, Annotated[str, Meta(max_length=2 * MAX_WORDS)]]
_Key = Annotated[str, Meta(max_length=MAX_TITLE)]
_Index = Annotated[int, Meta(ge=0)]
_FEW = Meta(max_length=MAX_PARTS)
Values = Annotated[list[float | None], Meta(min_length=1, max_length=MAX_ROWS)]


class _Record(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class ColumnRecord(_Record):
    name: str
    kind: Kind
    # `Values`, decoded a column at a time: one long call would hold up the window's thread.
    values: msgspec.Raw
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


class SectionRecord(_Record):
    title: _Title = msgspec.field(default_factory=dict)
    goal: _Words = msgspec.field(default_factory=dict)
    side_topic: bool = False


class ChoiceRecord(_Record):
    text: _Words = msgspec.field(default_factory=dict)
    reason: _Words = msgspec.field(default_factory=dict)


class ConditionRecord(_Record):
    key: _Key
    relation: Relation = msgspec.field(name="is")
    value: bool | float | _Key


class VariantRecord(_Record):
    changes: dict[str, Any] = msgspec.field(default_factory=dict)
    solution: dict[str, Any] = msgspec.field(default_factory=dict)
    right: _Index | None = None


class QuestionRecord(_Record):
    kind: QuestionKind
    prompt: _Words = msgspec.field(default_factory=dict)
    stop: Annotated[int, Meta(ge=0, lt=MAX_STOPS)] = 0
    hints: Annotated[list[_Words], _FEW] = msgspec.field(default_factory=list)
    explanation: _Words = msgspec.field(default_factory=dict)
    choices: Annotated[list[ChoiceRecord], Meta(max_length=MAX_CHOICES)] = msgspec.field(
        default_factory=list
    )
    right: _Index = 0
    answer: _Key = ""
    tolerance: Annotated[float, Meta(ge=0)] | None = None
    relative_tolerance: Annotated[float, Meta(ge=0)] | None = None
    conditions: Annotated[list[ConditionRecord], _FEW] = msgspec.field(default_factory=list)
    variants: Annotated[list[VariantRecord], _FEW] = msgspec.field(default_factory=list)
    new_seed: bool = False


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
    section: SectionRecord | None = None
    question: QuestionRecord | None = None
    picture: bytes | None = None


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
