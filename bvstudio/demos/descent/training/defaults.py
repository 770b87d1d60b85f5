"""The model, columns, rate and steps that suit the data."""

from bvstudio.data.table import Table
from bvstudio.data.world import FORMULA, Data, World
from bvstudio.demos.common.columns import is_table_of_classes
from bvstudio.demos.common.labelled.settings import default_labelled, label_changes
from bvstudio.demos.common.sample import default_columns, forget_edits
from bvstudio.demos.common.settings import WorldSettings
from bvstudio.demos.core.demo import Seeded
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.settings import declared
from bvstudio.demos.descent.training.compute import good_rate, most_steps
from bvstudio.demos.descent.training.rows import load_rows
from bvstudio.demos.descent.training.settings import TrainingSettings, TrainingValues, suits
from bvstudio.engine.models.logistic import Logistic
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.notices import UserError

STEPS_ON_DATA = 500
# A classifier on a large table starts with the steps that visit this many rows, or the fewest.
ROWS_VISITED, FEWEST_STEPS = 2_000_000, 50
# Edits that always pick a new rate, and those that do unless the user has set one.
_UNITS = ("model", "x", "y", "label", "features", "scale", "reduction")
_STEEPNESS = ("degree", "penalty", "optimizer", "batch")
_CLEARED = {"x": "", "y": "", "label": "", "features": (), "positive": "", "start": "zero"}


def _settings(values: Changes) -> TrainingSettings:
    return TrainingSettings(**{k: v for k, v in values.items() if k in declared(TrainingSettings)})


def _pace(data: Data, values: Changes) -> dict[str, object]:
    """A rate for these values, and their steps or as many as are allowed."""
    settings = _settings(values)
    try:
        rows = load_rows(data, settings)
    except UserError:
        return {}  # `compute` will say what is wrong.
    rate = good_rate(rows.loss(settings), settings)
    return {"rate": rate, "steps": min(settings.steps, most_steps(rows))}


def _columns(data: Data, model: str, given: Changes) -> dict[str, object]:
    if model == Polynomial.key:
        return default_columns(data, given)
    if not suits(data, model) or (given.get("y") and not given.get("label")):
        return {}
    small = isinstance(data, Table) and data.rows < 20
    return default_labelled(data, given) | ({"test_share": 0.0} if small else {})


def defaults_for(data: Data, given: Changes) -> Changes:
    of_classes = isinstance(data, Table) and not data.builtin and is_table_of_classes(data)
    regresses = suits(data, Polynomial.key) and (given.get("x") or not of_classes)
    by_label = given.get("label") or not (given.get("y") or regresses)
    model = given.get("model") or (Logistic.key if by_label else Polynomial.key)
    suited: dict[str, object] = {"model": model, "start": "zero", "rate": TrainingSettings.rate}
    if data is FORMULA:
        names = ("degree", "steps", "points", "noise", "design", "seed")
        suited |= {name: getattr(TrainingSettings, name) for name in names}
    else:
        drawn = data.defaults if isinstance(data, World) else {}
        # With Fit's seed, the same rows are held out as there.
        suited |= {"seed": Seeded.seed, "design": WorldSettings.design}
        suited |= {**drawn, "degree": 1, "steps": STEPS_ON_DATA, **_columns(data, model, given)}
        if model == Logistic.key and isinstance(data, Table):
            suited["steps"] = min(max(ROWS_VISITED // data.rows, FEWEST_STEPS), STEPS_ON_DATA)
    return suited if "rate" in given else suited | _pace(data, {**suited, **given})


def implied_changes(now: TrainingValues, changes: Changes) -> Changes:
    implied = dict(forget_edits(now, changes))
    if now.changed(changes, "model"):
        implied |= {**_CLEARED, "train_rows": "", "test_rows": "", "degree": 1, "ranges": ()}
        implied |= {"moved": (), "deleted": (), **_columns(now.data, changes["model"], changes)}
    elif now.classifies:
        implied |= label_changes(now, changes)
        implied |= {"positive": ""} if now.changed(changes, "label") else {}
    elif now.changed(changes, "x", "y"):
        taken = changes.get("x", now.x), changes.get("y", now.y)
        implied["features"] = tuple(name for name in now.features if name not in taken)
    if "rate" in changes:
        return implied
    follows = bool(now.changed(changes, *_UNITS))
    if not follows and now.changed(changes, *_STEEPNESS):
        follows = _pace(now.data, vars(now)).get("rate") == now.rate
    return implied | _pace(now.data, {**vars(now), **implied, **changes}) if follows else implied
