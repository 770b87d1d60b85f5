"""Filling a caption's {placeholders} by lookup. Nothing in a caption is evaluated."""

import re
from collections.abc import Mapping

import numpy as np

from bvstudio.data.table import Table
from bvstudio.demos.core.demo import View
from bvstudio.scenes.markup import ESCAPE, FORMULA, escaped, plain, unescaped
from bvstudio.scenes.outcome import Outcome
from bvstudio.text import UNDEFINED, exact, fixed, num, percent

# {key}, {key.part.0}, {key|2} for two decimals, {key|%} for a percentage.
PLACEHOLDER = re.compile(r"\{([^{}|]{1,200})(?:\|(\d|%))?\}")
# A formula's braces are LaTeX's own.
_FILLED = re.compile(rf"{PLACEHOLDER.pattern}|{ESCAPE}|{FORMULA}|(?P<stray>[\\$])")
_UNKNOWN = object()


def fill(caption: str, outcome: Outcome, view: View) -> str:
    """The caption as it reads, in plain text."""
    return plain(fill_markup(caption, outcome, view))


def fill_markup(caption: str, outcome: Outcome, view: View) -> str:
    """Keys are the position's facts, the result's keys and the settings. Others stay as typed.

    Values are escaped, so that a name from the data is never read as markup.
    """
    if not PLACEHOLDER.search(caption):
        return caption
    facts, numbers = outcome.describe(view).facts, outcome.result.numbers()
    settings, data = vars(outcome.scene.settings), outcome.scene.data

    def text(key: str, style: str | None) -> str | None:
        found = _lookup(numbers, key)
        value = _lookup(settings, key) if found is _UNKNOWN else found
        if key in facts and not (style and value is not _UNKNOWN):
            return facts[key]
        if value is None:
            return UNDEFINED
        if isinstance(value, str):
            return data.word(value) if isinstance(data, Table) else value
        if not isinstance(value, int | float):
            return None
        if style:
            return percent(value) if style == "%" else fixed(value, int(style))
        return exact(value, 9) if isinstance(value, int) or found is _UNKNOWN else num(value)

    def filled(match: re.Match[str]) -> str:
        value = text(unescaped(match[1]).strip(), match[2]) if match[1] else match["stray"]
        return match[0] if value is None else escaped(value)

    return _FILLED.sub(filled, caption)


def look_up(key: str, *places: object) -> object:
    """A key's value in the first place that has it, or None."""
    found = (_lookup(place, key) for place in places)
    return next((value for value in found if value is not _UNKNOWN), None)


def _lookup(value: object, key: str) -> object:
    for part in key.split("."):
        if isinstance(value, Mapping) and part in value:
            value = value[part]
        elif isinstance(value, list | tuple | np.ndarray) and re.fullmatch(r"-?\d{1,9}", part):
            try:
                value = value[int(part)]
            except IndexError:
                return _UNKNOWN
        else:
            return _UNKNOWN
    return value.item() if isinstance(value, np.generic | np.ndarray) and not value.ndim else value
