"""The Folds demo's defaults for its data, and what else an edit changes."""

from math import comb

from bvstudio.data.builtin import BUILTINS
from bvstudio.data.roles import counts
from bvstudio.data.table import Table
from bvstudio.data.world import Data, World
from bvstudio.demos.common.columns import is_table_of_classes
from bvstudio.demos.common.families import penalty_of
from bvstudio.demos.common.labelled.settings import default_labelled, label_changes
from bvstudio.demos.common.sample import default_columns, forget_edits
from bvstudio.demos.common.sweep import sweep_changes
from bvstudio.demos.core.demo import table_of
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.validation.folds.settings import RIDGE_PENALTIES, FoldsSettings, FoldsValues
from bvstudio.engine.models.model import Model
from bvstudio.engine.models.neighbours import Neighbours
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.engine.models.tree import DecisionTree

# The usual degrees of a classifier keep to this many weights.
USUAL_WEIGHTS = 60
# On more rows, neighbours and deep trees are too slow to open on.
MANY_ROWS, SHALLOW = 2000, (1, 2, 3, 4, 5, 6)


def defaults_for(data: Data, given: Changes) -> Changes:
    table, found = table_of(data), dict(data.defaults if isinstance(data, World) else {})
    if table is None:
        found = {}
    elif _classifies(data, table, given):
        found = default_labelled(data, given) | {
            "scheme": "stratified",
            "model": _classifier(table),
        }
        found |= {"test_share": 0.0} if isinstance(data, Table) and data.rows < 20 else {}
        if table.rows > MANY_ROWS and "model" not in given:
            found["candidates"] = SHALLOW
        inputs = _values(found).features
        found["features"] = tuple(n for n in inputs if n != given.get("group")) or inputs
    else:
        features = _values(found).features
        found = default_columns(data, given)
        if features:
            found["features"] = tuple(n for n in features if n not in (found["x"], found["y"]))
            found["model"] = Polynomial.key
    if given.get("group") or given.get("time"):
        found["scheme"] = "groups" if given.get("group") else "time"
    # Only this page has frames.
    found |= {"page": "folds"} if "frame" in given else {}
    now = _values({**found, **given})
    usual = {"max_degree": _usual_degree(now), "penalties": _usual_penalties(now)}
    return found | {k: v for k, v in usual.items() if v != getattr(FoldsSettings, k)}


def _classifier(table: Table | None) -> str:
    return DecisionTree.key if table and table.rows > MANY_ROWS else Neighbours.key


def _values(values: Changes) -> FoldsValues:
    """The declared defaults stand in for what is not given."""
    return FoldsValues.of(values)


def _classifies(data: Data, table: Table, given: Changes) -> bool:
    if "label" in given or given.get("x") or given.get("y"):
        return bool(given.get("label"))
    if not _values(given).suits(_values(given).model):
        return "classes" in _values(given).chosen.predicts
    if table.builtin:
        return "regression" not in BUILTINS[table.name].uses
    return is_table_of_classes(table) or not table.names("number")


def _usual_degree(now: FoldsSettings) -> int:
    if now.sweep == "penalty" and (now.label or now.features):
        return 1
    if not now.label:
        return FoldsSettings.max_degree
    return max(d for d in range(1, 6) if d == 1 or comb(len(now.features) + d, d) <= USUAL_WEIGHTS)


def _usual_penalties(now: FoldsSettings) -> tuple[float, ...]:
    """The lasso's depend on the data, so they are left open."""
    return () if now.penalty_kind == "lasso" and not now.label else RIDGE_PENALTIES


def implied_changes(now: FoldsValues, changes: Changes) -> Changes:
    further = {**forget_edits(now, changes), **_task_changes(now, changes)}
    further |= sweep_changes(now, {**further, **changes})
    after = _values({**vars(now), **further, **changes})
    if "model" not in changes and not after.suits(after.model):
        further["model"] = _classifier(table_of(now.data)) if after.label else Polynomial.key
        further |= {"sweep": "degree"} if after.label else {}
    if after.scheme == "groups" and isinstance(now.data, Table) and now.scheme != "groups":
        further["group"] = after.group or _likely_group(now.data, after)
    if taken := {changes[name] for name in now.changed(changes, "x", "y")}:
        further["features"] = tuple(name for name in after.features if name not in taken)
    after = _values({**vars(now), **further, **changes})
    for name, usual in (("max_degree", _usual_degree), ("penalties", _usual_penalties)):
        if getattr(now, name) == usual(now) or now.task != after.task:
            further[name] = usual(after)
    further |= {"candidates": ()} if after.model != now.model else {}
    return further | ({"ranges": ()} if now.changed(changes, "metric", "label", "features") else {})


def _task_changes(now: FoldsValues, changes: Changes) -> Changes:
    """Between numbers and classes, the columns start afresh."""
    label = changes.get("label", now.label)
    if bool(label) == bool(now.label):
        return label_changes(now, changes) if label else {}
    fresh = {"x": "", "y": "", "features": (), "moved": (), "deleted": (), "scheme": "plain"}
    found = fresh | dict(defaults_for(now.data, {"label": label}))
    kept = {"model", "candidates", "test_share", *(["scheme"] * (now.scheme in ("groups", "time")))}
    return {name: value for name, value in found.items() if name not in kept}


def _likely_group(table: Table, now: FoldsSettings) -> str:
    """A column whose values repeat: text before numbers, and then the one with most groups."""
    free = [c for c in table.columns if c.name not in (now.label, now.y)]
    repeating = [c for c in free if 1 < counts(c).distinct < counts(c).present]
    ranked = sorted(repeating, key=lambda c: (c.kind != "text", -counts(c).distinct))
    return ranked[0].name if ranked else ""


def showing(model: Model, given: Changes) -> Changes:
    degree, penalty = given.get("degree", 0), penalty_of(model)
    if given.get("sweep") != "penalty":
        usual = _usual_degree(_values(given))
        return {"max_degree": max(degree, usual), "shown_degree": degree}
    penalties = (*RIDGE_PENALTIES, penalty)
    return {"max_degree": degree, "penalties": penalties, "shown_penalty": penalty}
