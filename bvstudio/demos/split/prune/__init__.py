"""split.prune: cutting a tree back, one decision at a time."""

from bvstudio.data.table import Table
from bvstudio.data.world import Data, World
from bvstudio.demos.core.demo import EXAMPLES, Action, Demo, Page, example
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.settings import declared
from bvstudio.demos.split.common.folding import FoldingView
from bvstudio.demos.split.common.settings import default_split, implied_changes
from bvstudio.demos.split.prune.compute import compute
from bvstudio.demos.split.prune.picture import PrunePicture, prepare
from bvstudio.demos.split.prune.settings import PruneSettings, PruneValues
from bvstudio.demos.split.prune.words import describe, timeline
from bvstudio.demos.split.tree.picture import LARGE, LARGE_HORIZON
from bvstudio.text import N_

_OPENS_ON = "moons"


def _defaults_for(data: Data, given: Changes) -> Changes:
    suited = default_split(data, given)
    if isinstance(data, World) and data.name == _OPENS_ON:
        suited = {name: suited[name] for name in ("label", "features")}
    if isinstance(data, Table) and data.rows > LARGE:
        suited |= {"max_depth": LARGE_HORIZON, "folds": 5}
    return suited


def _implied_changes(now: PruneValues, changes: Changes) -> Changes:
    further = implied_changes(now, changes)
    if "path" in further:
        further["overruled"] = ()
    # Nodes are known by number, and numbers change with every decision.
    if now.changed(changes) & {*declared(PruneSettings), "frame", "phase", "page"}:
        further |= {"opened": -1, "folded": ()}
    return further


ACTIONS: tuple[Action[PruneValues, PrunePicture], ...] = (
    Action(
        N_("Undo my splits"),
        N_("Let the criterion choose every split again."),
        {"overruled": ()},
        when=lambda now: bool(now.overruled),
    ),
    example(
        N_("A table by hand"),
        N_("A tree small enough to check with a pencil."),
        data="late",
        validation_rows="1-5",
    ),
    Action(
        N_("Choose α"),
        N_("Cross-validation prunes a regression tree of the cars' mileage."),
        {"label": "mpg", "features": ("weight",), "method": "cost_complexity"},
        data="auto",
        heading=EXAMPLES,
    ),
)

DEMO = Demo(
    settings=PruneSettings,
    view=FoldingView,
    values=PruneValues,
    uses=("labelled",),
    opens_on=_OPENS_ON,
    applies=lambda now, name: name != "test_rows" or bool(now.test_rows),
    order=("label", "method", "validation_share", "folds", "validation_rows", "criterion"),
    actions=ACTIONS,
    defaults_for=_defaults_for,
    implied_changes=_implied_changes,
    compute=compute,
    prepare=prepare,
    pages=(
        Page("decisions", N_("Decisions"), describe, timeline),
        Page("regions", N_("Before and after"), describe),
    ),
)
