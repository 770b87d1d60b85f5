"""split.tree: a whole tree, grown a node at a time."""

from bvstudio.data.table import Table
from bvstudio.data.world import Data
from bvstudio.demos.core.demo import Action, Demo, Page
from bvstudio.demos.core.description import Description
from bvstudio.demos.core.scene_values import Changes, on_page
from bvstudio.demos.core.settings import declared
from bvstudio.demos.core.timeline import Timeline
from bvstudio.demos.split.common.settings import default_split, implied_changes
from bvstudio.demos.split.tree.compute import TreeResult, compute
from bvstudio.demos.split.tree.picture import HORIZON, LARGE, SMALL, TreePicture, prepare_tree
from bvstudio.demos.split.tree.settings import TreeSettings, TreeValues, TreeView
from bvstudio.demos.split.tree.words import describe_tree, tree_timeline
from bvstudio.engine.basics import Tick
from bvstudio.text import N_


def _defaults_for(data: Data, given: Changes) -> Changes:
    suited = default_split(data, given)
    if isinstance(data, Table):
        small = data.rows < SMALL
        suited |= {"test_share": 0.0 if small else 0.25, "max_depth": HORIZON if small else 4}
        if suited.get("criterion") == "squares" and not data.builtin:
            # A node of amounts is never pure, so every level doubles the leaves.
            suited["max_depth"] = 2 if small else 3
        suited |= {"resamples": 2} if data.rows > LARGE else {}
    return suited


def _implied_changes(now: TreeValues, changes: Changes) -> Changes:
    further = implied_changes(now, changes)
    if "path" in further:
        further["overruled"] = ()
    changed = now.changed(changes)
    # Nodes are known by number, and numbers change with the tree.
    if changed & declared(TreeSettings).keys() - {"path", "max_depth", "resamples"}:
        further |= {"opened": -1, "folded": ()}
    elif changed & {"frame", "page", "row", "path"}:
        further["opened"] = -1
    return further


def _prepare(result: TreeResult, tick: Tick) -> TreePicture:
    s = result.settings
    return prepare_tree(result.grower, s.max_depth, s.overruled, result.path, s.resamples, tick)


def _timeline(picture: TreePicture, view: TreeView) -> Timeline | None:
    return tree_timeline(picture, view.page, view.row)


def _describe(picture: TreePicture, view: TreeView) -> Description:
    frame = max(view.frame, 0) if _timeline(picture, view) else 0
    return describe_tree(picture, view.page, frame, view.row, view.show_test)


def _number_features(now: TreeValues) -> list[str]:
    numbers = now.data.names("number", "date") if isinstance(now.data, Table) else ()
    return [name for name in now.features if name in numbers and name not in now.categories]


def _to_folds(now: TreeValues, picture: TreePicture) -> Changes:
    """The same rows and tree. There, a number is predicted as y from x and further features."""
    names = "min_leaf", "test_share", "train_rows", "test_rows"
    changes = {"model": "tree"} | {name: getattr(now, name) for name in names}
    if now.criterion != "squares":
        return changes | {"criterion": now.criterion}
    x = _number_features(now)[0]
    further = tuple(name for name in now.features if name != x)
    return changes | {"label": "", "y": now.label, "x": x, "features": further}


ACTIONS: tuple[Action[TreeValues, TreePicture], ...] = (
    Action(N_("Copy the rules"), N_("Put the tree's rules on the clipboard."), copies="rules"),
    Action(
        N_("Open this node"),
        N_("See the selected node in full, on the tree's training rows."),
        lambda now, picture: {
            "path": picture.path(picture.selected),
            "held_out": now.test_share,
        },
        demo="split.node",
        when=on_page("node"),
    ),
    Action(
        N_("Make it a leaf"),
        N_("Overrule the selected node: do not split it at all."),
        lambda _, picture: {"overruled": picture.overrule(picture.selected, "")},
        when=on_page("node"),
    ),
    Action(
        N_("Undo my splits"),
        N_("Let the criterion choose every split again."),
        {"overruled": ()},
        when=lambda now: bool(now.overruled),
    ),
    Action(
        N_("Restore the points"),
        N_("Forget the points that were added, moved, relabelled or deleted."),
        {"placed": (), "removed": ()},
        when=lambda now: bool(now.placed or now.removed),
    ),
    Action(
        N_("Choose the depth"),
        N_("Cross-validate the depths on the training rows. Rows with gaps are left out there."),
        _to_folds,
        demo="validation.folds",
        when=lambda now: now.criterion != "squares" or bool(_number_features(now)),
        heading=N_("Go on to"),
    ),
    Action(
        N_("Overfit"),
        N_("Grow the tree until it has learnt the noise."),
        {"max_depth": 12, "page": "depth"},
        data="blobs",
        heading=N_("Examples"),
    ),
    Action(
        N_("A table by hand"),
        N_("A tree small enough to check with a pencil."),
        data="late",
        heading=N_("Examples"),
    ),
    Action(
        N_("XOR"),
        N_("The first split gains nothing, and the second gains everything."),
        data="lamp",
        heading=N_("Examples"),
    ),
    Action(
        N_("Penguin bills"),
        N_("Three species from two real measurements."),
        {"features": ("bill_length_mm", "bill_depth_mm"), "max_depth": 2},
        data="penguins",
        heading=N_("Examples"),
    ),
    Action(
        N_("A staircase"),
        N_("A regression tree predicts the cars' mileage from their weight."),
        {"label": "mpg", "features": ("weight",), "max_depth": 2},
        data="auto",
        heading=N_("Examples"),
    ),
    Action(
        N_("Tiles"),
        N_("A regression tree on two features is constant on each tile."),
        {"label": "mpg", "features": ("horsepower", "weight"), "max_depth": 2},
        data="auto",
        heading=N_("Examples"),
    ),
)

DEMO = Demo(
    settings=TreeSettings,
    view=TreeView,
    values=TreeValues,
    uses=("labelled",),
    opens_on="blobs",
    order=("label", "max_depth", "min_leaf", "criterion", "branching", "features", "test_share"),
    actions=ACTIONS,
    defaults_for=_defaults_for,
    implied_changes=_implied_changes,
    compute=compute,
    prepare=_prepare,
    pages=(
        Page("tree", N_("Growing"), _describe, _timeline),
        Page("node", N_("A node's sums"), _describe, _timeline),
        Page("rules", N_("Rules"), _describe, _timeline),
        Page("trace", N_("Trace a row"), _describe, _timeline),
        Page("depth", N_("Error by depth"), _describe, _timeline),
        Page("regrow", N_("Regrow"), _describe, _timeline),
    ),
)
