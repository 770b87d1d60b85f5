"""split.ensemble: a forest or boosting, a tree at a time."""

from bvstudio.data.table import Table
from bvstudio.data.world import Data, World
from bvstudio.demos.core.demo import EXAMPLES, Action, Demo, Page, example
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.split.common.settings import default_split, implied_changes
from bvstudio.demos.split.ensemble.compute import compute
from bvstudio.demos.split.ensemble.picture import prepare
from bvstudio.demos.split.ensemble.settings import (
    EnsembleSettings,
    EnsembleValues,
    EnsembleView,
    If,
)
from bvstudio.demos.split.ensemble.words import describe, timeline
from bvstudio.demos.split.tree.picture import LARGE, SMALL
from bvstudio.engine.models.tree_family import MAX_DEPTH
from bvstudio.text import N_

_OPENS_ON = "moons"


def _usual_depth(settings: EnsembleSettings) -> int:
    return 1 if settings.adds_up else MAX_DEPTH


def _defaults_for(data: Data, given: Changes) -> Changes:
    now = EnsembleValues.of(given)
    suited = default_split(data, {**given, "criterion": "squares"} if now.adds_up else given)
    if isinstance(data, World) and data.name == _OPENS_ON:
        suited = {name: suited[name] for name in ("label", "features")}
    if isinstance(data, Table):
        suited["test_share"] = 0.0 if data.rows < SMALL else 0.25
        suited |= {"trees": 10} if data.rows > LARGE else {}
    return suited | ({"max_depth": _usual_depth(now)} if now.adds_up else {})


def _implied_changes(now: EnsembleValues, changes: Changes) -> Changes:
    """A model brings its usual depth, and a label of classes brings the forest."""
    further, model = implied_changes(now, changes), changes.get("model", now.model)
    numbers = now.data.names("number") if isinstance(now.data, Table) else ()
    if now.changed(changes, "label") and changes["label"] not in numbers:
        further["model"] = model = "forest"
    if model != now.model:
        further["max_depth"] = _usual_depth(EnsembleValues.of({"model": model}))
    if further.get("criterion") == "gain":
        further["criterion"] = "gini"
    # Nodes are known by number, and numbers change with the tree.
    if now.changed(changes) - {"opened", "folded"}:
        further |= {"opened": -1, "folded": ()}
    return further


DEMO = Demo(
    settings=EnsembleSettings,
    view=EnsembleView,
    values=EnsembleValues,
    uses=("labelled",),
    opens_on=_OPENS_ON,
    order=("label", "model", "trees", "max_depth", "feature_share", "shrinkage", "features"),
    actions=(
        example(
            N_("A forest's vote"), N_("Each tree is ragged, and their vote is not."), data="moons"
        ),
        Action(
            N_("Boosting"),
            N_("Stumps add up to the curve of the cars' mileage."),
            {"label": "mpg", "features": ("horsepower",), "model": "boosting", "shrinkage": 0.3},
            data="auto",
            heading=EXAMPLES,
        ),
        example(
            N_("Which features matter?"),
            N_("A forest ranks what tells the penguins apart."),
            data="penguins",
            page="importance",
        ),
    ),
    defaults_for=_defaults_for,
    implied_changes=_implied_changes,
    compute=compute,
    prepare=prepare,
    pages=(
        Page("trees", N_("Adding trees"), describe, timeline),
        Page("errors", N_("Error by trees"), describe, timeline),
        Page(
            "importance",
            N_("Importance"),
            describe,
            timeline,
            when=If(lambda now: len(now.features) + now.add_id > 1),
        ),
    ),
)
