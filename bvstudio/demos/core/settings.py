"""Declaring a setting once: its control, validation, --set key and docs all come from this.

Settings and views are frozen dataclasses whose fields are made by the functions below.
"""

import dataclasses
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypedDict, TypeVar, Unpack, get_args, get_origin

import msgspec
import numpy as np

from bvstudio.data.table import Kind
from bvstudio.notices import UserError
from bvstudio.text import listing, shorten, tr

T = TypeVar("T")
Key = TypeVar("Key", bound=str)
Number = TypeVar("Number", int, float)
Control = Literal["number", "choice", "check", "layer", "text", "column", "columns", "none"]

# Given a demo's SceneValues.
When = Callable[[Any], object]

MAX_TEXT = 100_000
MAX_ITEMS = 2_000
MAX_MAGNITUDE = 1e300


class Options(TypedDict, total=False):
    main: bool  # one of the few controls that show without opening More
    when: When  # the control is hidden while this is false
    of_data: bool  # belongs to the data, so other data resets it
    apart: tuple[str, ...]  # column settings whose chosen columns this one does not offer
    products: bool  # a list of columns also takes products, of its columns and of x
    offers: Callable[[Any, Any], object]  # whether a choice shows, given the SceneValues
    clean: Callable[[Any], Any]  # checks or tidies a typed value; raises UserError


@dataclass(frozen=True)
class Setting:
    control: Control
    label: str
    help: str
    minimum: float | None = None
    maximum: float | None = None
    slider: tuple[float, float] | None = None
    log: bool = False
    choices: Mapping[Any, str] = dataclasses.field(default_factory=dict)
    kinds: tuple[Kind, ...] = ()
    optional: bool = False
    answer: bool = False
    main: bool = False
    when: When | None = None
    of_data: bool = False
    apart: tuple[str, ...] = ()
    products: bool = False
    offers: Callable[[Any, Any], object] | None = None
    clean: Callable[[Any], Any] | None = None
    # These three are filled in by `declared`.
    name: str = ""
    type: Any = None
    default: Any = None

    def read(self, given: object) -> Any:
        """A valid value from a Python value, JSON or the command line's text."""
        value = self._convert(given)
        if self.control == "choice" and value not in self.choices:
            raise self._refusal(given)
        self._check_size(value)
        if self.control == "number" and not self.within(value):
            raise self._refusal(given)
        try:
            return self.clean(value) if self.clean else value
        except UserError as error:
            raise UserError(str(error), self.name) from error

    def within(self, value: float) -> bool:
        return (self.minimum is None or value >= self.minimum) and (
            self.maximum is None or value <= self.maximum
        )

    def _convert(self, given: object) -> Any:
        value = given.tolist() if isinstance(given, np.generic | np.ndarray) else given
        try:
            if isinstance(value, str) and self.type is not str:
                value = self._from_text(value.strip())
            elif isinstance(value, str) and self.control == "choice":
                value = value.strip().lower()
            elif self.type is str and self.control == "text" and not isinstance(value, str):
                items = value if isinstance(value, list | tuple | range) else [value]
                value = ",".join(str(item) for item in items if item is not None)
            elif value is None and self.optional:
                value = ""
            elif isinstance(value, list | tuple):
                value = [v.tolist() if isinstance(v, np.generic) else v for v in value]
            return msgspec.convert(value, self.type, strict=False)
        except (ValueError, OverflowError, RecursionError, msgspec.MsgspecError) as error:
            raise self._refusal(given) from error

    def _from_text(self, text: str) -> object:
        if self.type is bool:
            return {"yes": True, "on": True, "no": False, "off": False}.get(text.lower(), text)
        if self.type in (int, float):
            return float(text.replace("−", "-"))
        if text.startswith("["):
            return msgspec.json.decode(text)
        return [item.strip() for item in text.replace("，", ",").split(",")] if text else []

    def _check_size(self, value: object) -> None:
        if isinstance(value, tuple):
            if len(value) > MAX_ITEMS:
                message = tr("{name} holds at most {most} items.", name=self.name, most=MAX_ITEMS)
                raise UserError(message, self.name)
            for item in value:
                self._check_size(item)
        elif isinstance(value, str) and len(value) > MAX_TEXT:
            raise UserError(tr("The text of {name} is too long.", name=self.name), self.name)
        elif isinstance(value, int | float) and not abs(value) <= MAX_MAGNITUDE:
            raise self._refusal(value)

    def _refusal(self, given: object) -> UserError:
        value = shorten(str(given))
        message = tr(
            "{name} must be {wanted}, not “{value}”.",
            name=self.name,
            wanted=self.wanted(),
            value=value,
        )
        return UserError(message, self.name)

    def wanted(self) -> str:
        """What values are allowed, in words."""
        if self.control == "choice":
            return tr("one of {choices}", choices=listing(self.choices, 20))
        if self.type is bool:
            return tr("true or false")
        if self.control == "columns":
            return tr("column names with commas between them")
        if self.type == tuple[int, ...]:
            return tr("whole numbers with commas between them")
        if self.type == tuple[float, ...]:
            return tr("numbers with commas between them")
        if self.type == tuple[str, ...]:
            return tr("texts with commas between them")
        if get_origin(self.type) is tuple:
            return tr("a JSON list of the form {form}", form=_form(self.type))
        if self.control == "column":
            return tr("a column's name")
        if self.type is str:
            return tr("text")
        if self.minimum is None or self.maximum is None:
            return tr("a whole number") if self.type is int else tr("a finite number")
        if self.type is int:
            return tr("a whole number from {low} to {high}", low=self.minimum, high=self.maximum)
        return tr(
            "a number from {low} to {high}", low=f"{self.minimum:g}", high=f"{self.maximum:g}"
        )


def _form(kind: Any) -> str:
    """A type as it is written in JSON, such as [[number, number], …]."""
    if get_origin(kind) is tuple:
        return "[" + ", ".join(_form(part) for part in get_args(kind)) + "]"
    return {int: tr("whole number"), float: tr("number"), str: tr('"text"'), ...: "…"}[kind]


def _field(default: T, setting: Setting) -> T:
    return dataclasses.field(default=default, metadata={"setting": setting})


def number(
    default: Number,
    label: str,
    help: str,
    limits: tuple[float, float] | None,
    *,
    slider: tuple[float, float] | None = None,
    log: bool = False,
    **options: Unpack[Options],
) -> Number:
    """A slider with a box. `slider` narrows the slider's reach; with no reach there is just a box.

    A `log` slider whose lower limit is 0 needs `slider`, and gets a notch for exactly 0.
    """
    low, high = limits or (None, None)
    reach = slider or limits
    if reach and not math.isfinite(reach[1] - reach[0]):
        reach = None
    return _field(default, Setting("number", label, help, low, high, reach, log, **options))


def choice(
    default: Key, label: str, help: str, choices: Mapping[Key, str], **options: Unpack[Options]
) -> Key:
    """One of `choices`, which maps each key to its label."""
    return _field(default, Setting("choice", label, help, choices=choices, **options))


def check(default: bool, label: str, help: str, **options: Unpack[Options]) -> bool:
    return _field(default, Setting("check", label, help, **options))


def layer(
    default: bool, label: str, help: str, *, answer: bool = False, **options: Unpack[Options]
) -> bool:
    """A part of the picture listed under Show. An `answer` can be hidden until it is guessed."""
    return _field(default, Setting("layer", label, help, answer=answer, **options))


def typed(
    default: T,
    label: str,
    help: str,
    examples: Mapping[str, str] | None = None,
    **options: Unpack[Options],
) -> T:
    """Text, or a flat list typed with commas. `examples` maps ready-made texts to their labels."""
    return _field(default, Setting("text", label, help, choices=examples or {}, **options))


def column(
    label: str, help: str, *kinds: Kind, optional: bool = False, **options: Unpack[Options]
) -> str:
    """The name of a column of these kinds, or of any kind."""
    options["of_data"] = True
    return _field("", Setting("column", label, help, kinds=kinds, optional=optional, **options))


def columns(label: str, help: str, *kinds: Kind, **options: Unpack[Options]) -> tuple[str, ...]:
    """Any number of column names."""
    options["of_data"] = True
    return _field((), Setting("columns", label, help, kinds=kinds, **options))


def gesture(default: T, help: str, **options: Unpack[Options]) -> T:
    """A value with no control, set by a click, a drag or an action. Lists are (nested) tuples."""
    return _field(default, Setting("none", "", help, **options))


def inherit(owner: type, name: str, default: T, **changes: Any) -> T:
    """A setting of a base class again, with another default or other options."""
    return _field(default, dataclasses.replace(declared(owner)[name], **changes))


def declared(owner: Any) -> dict[str, Setting]:
    """The settings of a settings or view class, by name."""
    return _declared(owner)


@cache
def _declared(owner: Any) -> dict[str, Setting]:
    return {
        field.name: dataclasses.replace(
            field.metadata["setting"],
            name=field.name,
            type=str if get_origin(field.type) is Literal else field.type,
            default=field.default,
        )
        for field in dataclasses.fields(owner)
    }
