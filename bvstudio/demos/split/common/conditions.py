"""Conditions such as `Travel=Bus` or `x1<=4.5`: as settings hold them, and as they are shown."""

import math
import re

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.engine.trees.growing import HandSplit
from bvstudio.engine.trees.splits import Condition, Path, Relation, Split
from bvstudio.notices import UserError
from bvstudio.text import listing, shorten, shorten_among, tr

SIGNS = {"<=": "≤", ">": ">", "=": "=", "!=": "≠"}
RELATIONS: dict[str, Relation] = {"<=": "<=", "≤": "<=", ">": ">", "=": "=", "!=": "!=", "≠": "!="}
AFTER_NAME = re.compile(r"\s*(<=|≤|>|=|!=|≠)(.*)", re.DOTALL)
# Dates are days since 1970, and only these can be written out.
DATES = (-719_162, 2_932_896)


def condition_key(rows: LabelledRows, condition: Condition) -> str:
    feature = rows.features[condition.feature]
    value = condition.value
    text = feature.levels[int(value)] if feature.kind == "text" else repr(float(value))
    return f"{feature.name}{condition.relation}{text}"


def cut_key(rows: LabelledRows, feature: int, cut: float) -> str:
    """A threshold, or one value against the rest."""
    relation: Relation = "<=" if rows.everyone.is_number[feature] else "="
    return condition_key(rows, Condition(feature, relation, float(cut)))


def path_key(rows: LabelledRows, path: Path) -> tuple[str, ...]:
    return tuple(condition_key(rows, condition) for condition in path)


def read_condition(rows: LabelledRows, text: str, setting: str) -> Condition:
    # A name may itself hold a sign, so the names lead the search and the longest goes first.
    for index, feature in sorted(enumerate(rows.features), key=lambda item: -len(item[1].name)):
        match = text.startswith(feature.name) and AFTER_NAME.fullmatch(text, len(feature.name))
        if not match:
            continue
        relation, value = RELATIONS[match[1]], match[2]
        if feature.kind == "text" and relation in ("=", "!="):
            for level in (value, value.strip()):
                if level in feature.levels:
                    return Condition(index, relation, float(feature.levels.index(level)))
            message = tr(
                "“{name}” has no value “{value}”. Its values are: {values}.",
                name=shorten(feature.name),
                value=shorten(value),
                values=listing(shorten_among(v, feature.levels) for v in feature.levels),
            )
            raise UserError(message, setting)
        if feature.kind != "text" and relation in ("<=", ">"):
            low, high = DATES if feature.kind == "date" else (-1e100, 1e100)
            if low <= (threshold := _number(value)) <= high:
                return Condition(index, relation, threshold)
    message = tr(
        "“{text}” is not a condition on a feature. Write name=value or name!=value for categories, "
        "and name<=4.5 or name>4.5 for numbers. The features are: {names}.",
        text=shorten(text),
        names=listing(shorten_among(own.name, tuple(rows.table.names())) for own in rows.features),
    )
    raise UserError(message, setting)


def _number(text: str) -> float:
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        return math.nan


def read_path(rows: LabelledRows, texts: tuple[str, ...], setting: str = "path") -> Path:
    return tuple(read_condition(rows, text, setting) for text in texts)


def read_choice(rows: LabelledRows, text: str, setting: str) -> HandSplit:
    """A feature's name, for its best cut, or a condition, for that very cut."""
    for index, feature in enumerate(rows.features):
        if feature.name == text:
            return HandSplit(index)
    condition = read_condition(rows, text, setting)
    return HandSplit(condition.feature, condition.value)


def spoken(rows: LabelledRows, condition: Condition) -> Condition:
    """Of two values, "not the one" is the other."""
    if condition.relation == "!=" and len(rows.features[condition.feature].levels) == 2:
        return Condition(condition.feature, "=", 1 - condition.value)
    return condition


def branch_words(rows: LabelledRows, condition: Condition, most: int = 40) -> str:
    """`Bus`, `≠ Bus` or `≤ 4.5`: what stands on a branch below the feature's name."""
    condition = spoken(rows, condition)
    value = rows.cut_word(condition.feature, condition.value, most)
    return value if condition.relation == "=" else f"{SIGNS[condition.relation]} {value}"


def condition_words(rows: LabelledRows, condition: Condition) -> str:
    condition = spoken(rows, condition)
    value = rows.cut_word(condition.feature, condition.value)
    return f"{rows.feature_word(condition.feature)} {SIGNS[condition.relation]} {value}"


def path_words(rows: LabelledRows, path: Path) -> str:
    return listing((condition_words(rows, condition) for condition in path), len(path))


def split_words(rows: LabelledRows, split: Split) -> str:
    if split.kind == "multiway":
        return rows.feature_word(split.feature)
    return condition_words(rows, split.condition(0))


def brief_words(rows: LabelledRows, split: Split, most: int = 40) -> str:
    """`split_words` for a sentence. A long name is cut short, and a threshold never is."""
    name = rows.feature_word(split.feature, most)
    if split.kind == "multiway":
        return name
    condition = split.condition(0)
    value = rows.cut_word(split.feature, split.cut, 16)
    return f"{name} {SIGNS[condition.relation]} {value}"


def cell_words(rows: LabelledRows, split: Split, most: int) -> str:
    """`split_words` in `most` characters, where the name gives way to the sign and the value."""
    rest = len(brief_words(rows, split)) - len(rows.feature_word(split.feature))
    return brief_words(rows, split, max(most - rest, 4))


def simplified(path: Path) -> Path:
    """The path without the conditions that a later one implies."""

    def implies(later: Condition, earlier: Condition) -> bool:
        if later.feature != earlier.feature:
            return False
        if later.relation == earlier.relation == "<=":
            return later.value <= earlier.value
        if later.relation == earlier.relation == ">":
            return later.value >= earlier.value
        return (earlier.relation, later.relation) == ("!=", "=") and later.value != earlier.value

    return tuple(c for i, c in enumerate(path) if not any(implies(d, c) for d in path[i + 1 :]))
