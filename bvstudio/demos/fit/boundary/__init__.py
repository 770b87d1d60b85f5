"""fit.boundary: a classifier's regions, its errors, and what its threshold trades."""

from bvstudio.data.table import Table
from bvstudio.data.world import Data, World
from bvstudio.demos.common.columns import plane_features
from bvstudio.demos.common.families import MODEL_CONTROLS
from bvstudio.demos.common.labelled.settings import default_labelled, label_changes
from bvstudio.demos.common.sweep import sweep_changes
from bvstudio.demos.core.demo import Action, Demo, Page, example
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.fit.boundary.compute import compute_boundary
from bvstudio.demos.fit.boundary.picture import BoundaryPicture, prepare_boundary
from bvstudio.demos.fit.boundary.row_words import describe_row
from bvstudio.demos.fit.boundary.settings import (
    BoundarySettings,
    BoundaryValues,
    BoundaryView,
    can_classify,
    class_count,
)
from bvstudio.demos.fit.boundary.words import (
    describe_confusion,
    describe_errors,
    describe_threshold,
)
from bvstudio.demos.fit.common.settings import NEXT, RESTORE
from bvstudio.engine.models.neighbours import Neighbours
from bvstudio.engine.models.tree import DecisionTree
from bvstudio.text import N_

OPENS_ON = "moons"
# These moons overlap, and have enough test rows to show a line underfit and degree 6 do worse.
OPENING = {"noise": 0.7, "points": 400, "test_share": 0.5}
# A smaller table has no rows to spare for testing, and on a larger one neighbours are slow.
FEW_ROWS, MANY_ROWS = 20, 5000


def _working_model(data: Data, now: BoundarySettings) -> Changes:
    """Another model, if this one cannot tell so many classes apart."""
    if can_classify(now.model, class_count(data, now)):
        return {}
    large = isinstance(data, Table) and data.rows > MANY_ROWS
    return {"model": DecisionTree.key if large else Neighbours.key, "sweep": "degree"}


def _defaults_for(data: Data, given: Changes) -> Changes:
    found = default_labelled(data, given, plane_features)
    if isinstance(data, World) and data.name == OPENS_ON:
        found |= OPENING
    if isinstance(data, Table) and data.rows < FEW_ROWS:
        found["test_share"] = 0.0
    now = BoundaryValues.of({**given, **found, "model": BoundarySettings.model})
    return found | dict(_working_model(data, now))


def _implied_changes(now: BoundaryValues, changes: Changes) -> Changes:
    further = label_changes(now, changes, plane_features) | sweep_changes(now, changes)
    after = BoundaryValues.of({**vars(now), **further, **changes})
    if now.changed(changes, "label", "placed") and "model" not in changes:
        further |= _working_model(now.data, after)
    further |= {"positive": ""} if now.changed(changes, "label") else {}
    for axis, other in (("across", "up"), ("up", "across")):
        name = getattr(now, axis)
        if name and (name not in after.features or name == changes.get(other)):
            further[axis] = ""
    moved = now.changed(changes, "label", "features", "across", "up")
    return further | ({"ranges": ()} if moved else {})


ACTIONS: tuple[Action[BoundaryValues, BoundaryPicture], ...] = (
    Action(
        RESTORE.label,
        RESTORE.help,
        {"placed": (), "removed": ()},
        when=lambda now: now.placed or now.removed,
    ),
    example(
        N_("The logistic curve"),
        N_("One feature, and the probability of a class along it."),
        data="moons",
        features=("x2",),
    ),
    example(
        N_("One neighbour"),
        N_("No training error, and an island around every stray point."),
        data="moons",
        model=Neighbours.key,
        neighbours=1,
    ),
    example(
        N_("No line will do"),
        N_("On XOR, degree 1 is no better than a coin. Try degree 2."),
        data="xor",
        noise=0.6,
    ),
    example(
        N_("A forest of three classes"),
        N_("Many trees smooth the corners of one."),
        data="blobs",
        model="forest",
        max_depth=5,
    ),
    Action(
        N_("Cross-validation"),
        N_("Choose the model without looking at the test points."),
        lambda now, picture: {"test_share": now.test_share},
        demo="validation.folds",
        heading=NEXT,
    ),
)

DEMO = Demo(
    settings=BoundarySettings,
    view=BoundaryView,
    values=BoundaryValues,
    uses=("labelled",),
    opens_on=OPENS_ON,
    order=("label", "features", *MODEL_CONTROLS, "penalty", "threshold", "positive"),
    actions=ACTIONS,
    compute=compute_boundary,
    prepare=prepare_boundary,
    model_shown=lambda now, picture: picture.result.model,
    defaults_for=_defaults_for,
    implied_changes=_implied_changes,
    pages=(
        Page("errors", N_("Errors"), describe_errors),
        Page("row", N_("One prediction"), describe_row),
        Page("confusion", N_("Confusion matrix"), describe_confusion),
        Page("threshold", N_("Threshold and ROC"), describe_threshold),
    ),
)
