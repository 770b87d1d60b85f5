"""Formulas and conditions over a table's columns: log(Salary), age > 30 and League = A.

Names are found first, and the rest goes to the grammar of `notation`, so nothing can run.
"""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import reduce
from itertools import groupby, pairwise
from typing import Any, Literal, NamedTuple

import numpy as np

from bvstudio.data.notation import FUNCTIONS, MAX_DEPTH, is_known_word, parse_parts
from bvstudio.data.table import EPOCH, Column, Table
from bvstudio.engine.basics import Floats
from bvstudio.notices import UserError
from bvstudio.text import listing, shorten, tr

MAX_LENGTH = 1000
MAX_NAMES = 30

_COMPARISONS: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("<=", "≤"), np.less_equal),
    **dict.fromkeys((">=", "≥"), np.greater_equal),
    **dict.fromkeys(("!=", "<>", "≠"), np.not_equal),
    **dict.fromkeys(("==", "=", "＝"), np.equal),
    **dict.fromkeys(("<", "＜"), np.less),
    **dict.fromkeys((">", "＞"), np.greater),
}
_JOINS = {"and": "and", "&": "and", "&&": "and", "且": "and", "or": "or", "||": "or", "或": "or"}
# To Python, ² is a letter.
_LETTER = r"[^\W²³¹⁰-⁹且或]"
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'|`[^`]*`|“[^”]*”|\[[^\]]*\]")
_OTHER = re.compile(
    rf"\s+|[0-9.]+(?:e[-+]?[0-9]+)?|{_LETTER}+|{'|'.join(_COMPARISONS)}|&&|\|\||.", re.I
)
# Unquoted, a name such as a+b or 2019 would change the meaning of a formula.
_NEEDS_QUOTES = re.compile(r"^[\d\s.]*$|[-−–+*×·⋅/÷^<>=≤≥≠]")
_IS_MISSING = re.compile(r"\s*is\s+(not\s+)?missing\s*", re.I)


class _Piece(NamedTuple):
    kind: Literal["column", "comparison", "and", "or", "other"]
    text: str
    column: Column | None = None


Pieces = Sequence[_Piece]


def evaluate(table: Table, text: str) -> tuple[Floats, list[str]]:
    """A formula's value in each row, or a condition's 1 or 0; and the columns that it reads."""
    pieces = _pieces(table, text)
    values = _condition(table, pieces) if _is_condition(pieces) else _formula(table, pieces)
    return values, list(dict.fromkeys(piece.column.name for piece in pieces if piece.column))


def meets(table: Table, text: str) -> Floats:
    """1 in the rows that meet a condition, 0 in those that do not, and NaN where a gap hides it."""
    return _condition(table, _pieces(table, text))


def written(name: str) -> str:
    """A column's name as a formula takes it."""
    if not _NEEDS_QUOTES.search(name):
        return name
    return f"`{name}`" if '"' in name else f'"{name}"'


def _pieces(table: Table, text: str) -> list[_Piece]:
    if len(text) > MAX_LENGTH:
        message = tr(
            "The formula is too long: {count} characters, and the most is {most}.",
            count=len(text),
            most=MAX_LENGTH,
        )
        raise UserError(message)
    columns = {column.name: column for column in table.columns}
    plain = sorted((n for n in columns if not _NEEDS_QUOTES.search(n)), key=len, reverse=True)
    names = re.compile("|".join(map(_name_pattern, plain)) or "(?!)", re.I)
    pieces, place = [], 0
    while place < len(text):
        found = names.match(text, place) or _QUOTED.match(text, place)
        word = (found or _OTHER.match(text, place) or [""])[0]
        name = word if found and found.re is names else _unquoted(word)
        if found and (column := columns.get(table.spelling(name))):
            pieces.append(_Piece("column", word, column))
        elif word.lower() in _JOINS:
            pieces.append(_Piece("and" if _JOINS[word.lower()] == "and" else "or", word))
        else:
            pieces.append(_Piece("comparison" if word in _COMPARISONS else "other", word))
        place += len(word)
    return pieces


def _name_pattern(name: str) -> str:
    # Before a bracket, max is the function even if a column has that name.
    call = r"(?!\s*\()" if name.lower() in FUNCTIONS else ""
    return f"{re.escape(name)}(?!{_LETTER}){call}"


def _unquoted(text: str) -> str:
    return text[1:-1] if _QUOTED.fullmatch(text) else text


def _text(pieces: Pieces) -> str:
    return "".join(piece.text for piece in pieces).strip()


def _formula(table: Table, pieces: Pieces) -> Floats:
    used = list(dict.fromkeys(piece.column for piece in pieces if piece.column))
    if len(used) > MAX_NAMES:
        raise UserError(tr("A formula can use {most} columns at most.", most=MAX_NAMES))
    for piece in pieces:
        if piece.column and piece.column.kind == "text":
            name = shorten(piece.column.name)
            raise UserError(tr("“{name}” holds text, and a formula needs numbers.", name=name))
        wordy = piece.text[0].isalpha() and not is_known_word(piece.text)
        if not piece.column and (wordy or _QUOTED.fullmatch(piece.text)):
            raise _unknown(table, _unquoted(piece.text))
    if not _text(pieces):
        raise UserError(tr("A formula or a value is missing."))
    parts: list[str | int] = []
    for column, run in groupby(pieces, lambda piece: piece.column):
        together = list(run)
        parts += [used.index(column)] * len(together) if column else [_text(together)]
    inputs = [column.values for column in used] or [np.zeros(table.rows)]
    values = parse_parts(parts, len(inputs))(*inputs)
    # NaN to the power 0 is 1, but a gap must stay a gap.
    return np.where(np.isfinite(values) & ~np.isnan(inputs).any(axis=0), values, np.nan)


def _unknown(table: Table, word: str) -> UserError:
    near = sorted(table.names(), key=lambda name: word.casefold() not in name.casefold())
    message = tr(
        "“{name}” is no column or function. The columns are written: {names}.",
        name=shorten(word),
        names=listing((shorten(written(name), 60) for name in near), 8),
    )
    return UserError(message)


def _is_condition(pieces: Pieces) -> bool:
    return any(p.kind == "comparison" for p in pieces) or bool(_IS_MISSING.search(_text(pieces)))


def _depths(pieces: Pieces) -> list[int]:
    """How many brackets are open after each piece."""
    steps = [(piece.text in ("(", "（")) - (piece.text in (")", "）")) for piece in pieces]
    return [int(depth) for depth in np.cumsum(steps)]


def _split(pieces: Pieces, kind: str) -> tuple[list[Pieces], list[str]]:
    """The parts between the signs of a kind outside brackets, and those signs."""
    depths = _depths(pieces)
    cuts = [i for i, piece in enumerate(pieces) if piece.kind == kind and not depths[i]]
    parts = [_trimmed(pieces[a + 1 : b]) for a, b in pairwise([-1, *cuts, len(pieces)])]
    return parts, [pieces[cut].text for cut in cuts]


def _trimmed(pieces: Pieces) -> Pieces:
    inked = [place for place, piece in enumerate(pieces) if piece.text.strip()]
    return pieces[inked[0] : inked[-1] + 1] if inked else []


def _both(u: Floats, v: Floats) -> Floats:
    return np.where((u == 0) | (v == 0), 0.0, u * v)


def _either(u: Floats, v: Floats) -> Floats:
    return 1 - _both(1 - u, 1 - v)


def _condition(table: Table, pieces: Pieces) -> Floats:
    pieces = _trimmed(pieces)
    depths = _depths(pieces)
    if max(depths, default=0) > MAX_DEPTH:
        raise UserError(tr("The formula is nested more than {most} deep.", most=MAX_DEPTH))
    for kind, join in (("or", _either), ("and", _both)):
        parts, signs = _split(pieces, kind)
        if signs:
            return reduce(join, (_condition(table, part) for part in parts))
    if len(depths) > 2 and min(depths[:-1]) > 0 and not depths[-1]:
        return _condition(table, pieces[1:-1])
    if pieces and pieces[0].column and (asked := _IS_MISSING.fullmatch(_text(pieces[1:]))):
        return np.asarray(np.isnan(pieces[0].column.values) != bool(asked[1]), dtype=np.float64)
    sides, signs = _split(pieces, "comparison")
    if not signs or not all(sides):
        message = tr(
            "“{text}” is not a condition. Write one as in x > 3, kind = a, or x is not missing.",
            text=shorten(_text(pieces)),
        )
        raise UserError(message)
    pairs = zip(signs, pairwise(sides), strict=True)
    return reduce(_both, (_compared(table, sign, *pair) for sign, pair in pairs))


def _compared(table: Table, sign: str, left: Pieces, right: Pieces) -> Floats:
    compare = _COMPARISONS[sign]
    first, second = (side[0].column if len(side) == 1 else None for side in (left, right))
    for column, other in ((first, right), (second, left)):
        if column and column.kind == "text":
            u, v = column.values, np.full(table.rows, _level(column, sign, _text(other)))
            break
    else:
        u, v = _side(table, left, second), _side(table, right, first)
    return np.where(np.isnan(u) | np.isnan(v), np.nan, compare(u, v))


def _side(table: Table, pieces: Pieces, against: Column | None) -> Floats:
    """Against a date, 2024-03-04 is a date and no subtraction."""
    if not against or against.kind != "date" or any(piece.column for piece in pieces):
        return _formula(table, pieces)
    text = _unquoted(_text(pieces))
    try:
        return np.full(table.rows, (datetime.fromisoformat(text) - EPOCH) / timedelta(days=1))
    except (ValueError, TypeError):
        message = tr("“{text}” is not a date. Write one as in 2024-03-04.", text=shorten(text))
        raise UserError(message) from None


def _level(column: Column, sign: str, text: str) -> float:
    name, text = shorten(column.name), _unquoted(text)
    if _COMPARISONS[sign] not in (np.equal, np.not_equal):
        raise UserError(tr("“{name}” holds text, so compare it by = or !=.", name=name))
    alike = [level for level in column.levels if level.casefold() == text.casefold()]
    if text not in alike and len(alike) != 1:
        message = tr(
            "“{name}” has no value “{value}”. Its values are: {values}.",
            name=name,
            value=shorten(text),
            values=listing(map(shorten, column.levels), 8),
        )
        raise UserError(message)
    return float(column.levels.index(text if text in alike else alike[0]))
