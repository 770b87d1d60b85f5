"""Bringing a step of an older format up to date.

Where a default has changed since a format was released, a rule here writes out the old value.
"""

import re
from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from bvstudio.data.evolution import EVOLUTION
from bvstudio.data.table import Column, Table
from bvstudio.data.world import Data
from bvstudio.demos.core.scene_values import Changes
from bvstudio.scenes.markup import FORMULA, escaped
from bvstudio.scenes.records import StepRecord
from bvstudio.scenes.scene import read_values

# From a demo's id, its data and the settings that the file gives, to the settings to lay over them.
Rule = Callable[[str, Data, Changes], Changes]

_ROW_NAMES = re.compile(
    r"(.*[ _.])?id|no\.?|nr|#|index|row|day|example|instance|unnamed.*"
    r"|.*(编号|序号|学号|編號|序號)",
    re.IGNORECASE,
)


def migrated(step: StepRecord, data: Data, version: int) -> StepRecord:
    """`data` is None for a step that leaves its data to the demo."""
    if version == 1:
        step = _words_as_typed(step)
    if step.demo is None:
        return step
    for older, rules in RULES.items():
        for rule in rules if version <= older else ():
            given = read_values(step.demo, step.settings, data)
            step = replace(step, settings={**step.settings, **rule(step.demo, data, given)})
    return _fold_by_fold_first(step) if version == 1 else step


def _fold_by_fold_first(step: StepRecord) -> StepRecord:
    """Cross-validation opened on the page that is now its second."""
    if step.demo != "validation.folds":
        return step
    stops = [
        replace(stop, changes={**stop.changes, "page": "folds"})
        if stop.changes.get("page") == ""
        else stop
        for stop in step.stops
    ]
    return replace(step, view={**step.view, "page": step.view.get("page") or "folds"}, stops=stops)


def _words_as_typed(step: StepRecord) -> StepRecord:
    """In format 1 a card's formulas were the only markup."""
    # What would now be a mark. Lone stars and plain brackets stay as they are, for the editor.
    marks = r"\*{2,}|[\\$]|\](?=\()"
    pattern = re.compile(
        f"{FORMULA}|(?P<mark>{marks})" if step.demo is None else f"(?P<mark>{marks})"
    )

    def kept(texts: dict[str, str]) -> dict[str, str]:
        return {
            code: pattern.sub(lambda found: escaped(found[0]) if found["mark"] else found[0], text)
            for code, text in texts.items()
        }

    stops = [replace(stop, caption=kept(stop.caption)) for stop in step.stops]
    return replace(step, caption=kept(step.caption), stops=stops)


def _first_number_columns(demo_id: str, data: Data, given: Changes) -> Changes:
    """Before roles, x and y were the first number columns not yet chosen."""
    if not isinstance(data, Table) or data.builtin or demo_id.startswith("split."):
        return {}
    wanted = [key for key in ("x", "y") if not given.get(key)]
    taken = {given.get("x"), given.get("y"), *given.get("features", ())}
    free = [name for name in data.names("number") if name not in taken]
    if "x" in wanted and len(free) < len(wanted):
        free = data.names("date")[:1] + free
    return dict(zip(wanted, free, strict=False))


def _last_label_column(demo_id: str, data: Data, given: Changes) -> Changes:
    """Before roles, the label was the last column of classes, and fewer columns were ignored."""
    if not isinstance(data, Table) or data.builtin or demo_id not in ("split.node", "split.tree"):
        return {}
    features = given.get("features", ())
    labels = (c.name for c in reversed(data.columns) if c.name not in features and _had_classes(c))
    label = given.get("label") or next(labels, "")
    if not features:
        others = [column for column in data.columns if column.name != label]
        filled = [column for column in others if column.missing <= data.rows / 2] or others
        features = [c.name for c in [c for c in filled if not _named_rows(c)] or filled]
    return {"label": label, "features": features}


def _rows_with_gaps_dropped(demo_id: str, data: Data, given: Changes) -> Changes:
    """Trees left out the rows that lacked a feature."""
    return {"missing": "drop"} if demo_id in ("split.node", "split.tree") else {}


def _counts(column: Column) -> tuple[int, int, bool]:
    values = column.values[~np.isnan(column.values)]
    return len(values), len(np.unique(values)), bool((values == np.floor(values)).all())


def _had_classes(column: Column) -> bool:
    present, distinct, whole = _counts(column)
    measured = column.kind == "number" and not whole and distinct > max(present / 2, 2)
    return 0 < distinct <= 20 and not measured and present >= column.missing


def _named_rows(column: Column) -> bool:
    present, distinct, whole = _counts(column)
    if _ROW_NAMES.fullmatch(column.name.strip()) and whole and distinct == present > 2:
        return True
    return column.kind == "text" and (distinct == present > 7 or distinct > max(20, present / 2))


def _evolution_as_table(demo_id: str, data: Data, given: Changes) -> Changes:
    """Before it had a truth, one sample of the evolution world was resampled."""
    if demo_id in ("bias.target", "bias.tradeoff") and data is EVOLUTION:
        return {"bootstrap": True, "points": given.get("points", EVOLUTION.defaults["points"])}
    return {}


# For each format, the rules that lead to the next.
RULES: dict[int, tuple[Rule, ...]] = {
    1: (_first_number_columns, _last_label_column, _rows_with_gaps_dropped, _evolution_as_table)
}
