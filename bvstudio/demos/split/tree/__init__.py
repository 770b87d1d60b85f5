"""split.tree: a whole tree, grown a node at a time."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bvstudio.data.table import Table
from bvstudio.data.world import Data
from bvstudio.demos.core.demo import Action, Changes, Demo, Result
from bvstudio.demos.core.description import Description
from bvstudio.demos.core.settings import SceneValues, declared
from bvstudio.demos.core.timeline import Timeline
from bvstudio.demos.split.common.conditions import path_key, read_choice, read_path
from bvstudio.demos.split.common.loading import rows_for
from bvstudio.demos.split.common.rows import LabelledRows
from bvstudio.demos.split.common.settings import default_columns, implied_changes
from bvstudio.demos.split.tree.grower import Grower, grower_for
from bvstudio.demos.split.tree.picture import HORIZON, LARGE, SMALL, TreePicture, prepare_tree
from bvstudio.demos.split.tree.settings import TreeSettings, TreeView
from bvstudio.demos.split.tree.words import describe_tree, tree_timeline
from bvstudio.engine.basics import Ints, Tick
from bvstudio.engine.trees.splits import Path
from bvstudio.engine.trees.tree import Tree
from bvstudio.notices import Notice
from bvstudio.text import N_, spans

MAX_LISTED_NODES = 5000


@dataclass(frozen=True, kw_only=True, eq=False)
class TreeResult(Result):
    settings: TreeSettings
    grower: Grower
    tree: Tree
    path: Path
    train_accuracy: float
    test_accuracy: float

    def numbers(self) -> Mapping[str, object]:
        rows, tree = self.grower.rows, self.tree
        return {
            "leaves": tree.leaves,
            "depth": tree.depth,
            "train_accuracy": self.train_accuracy,
            "test_accuracy": self.test_accuracy,
            "classes": rows.classes,
            "test_rows": rows.numbers[rows.tests],
            "node_count": len(tree.parents),
            "nodes": [self._node(n) for n in range(min(len(tree.parents), MAX_LISTED_NODES))],
        }

    def _node(self, node: int) -> dict[str, object]:
        rows, tree = self.grower.rows, self.tree
        listed: dict[str, object] = {
            "path": path_key(rows, tree.path(node)),
            "counts": tree.counts[node],
            "class": rows.classes[tree.answers[node]],
            "entropy": tree.entropies[node],
            "gini": tree.ginis[node],
            "feature": None,
        }
        if fork := tree.forks.get(node):
            feature, cut = rows.features[fork.split.feature], fork.split.cut
            listed |= {"feature": feature.name, "tie": fork.tied, "overruled": fork.by_hand}
            if fork.split.kind == "threshold":
                listed["threshold"] = cut
            elif fork.split.kind == "value":
                listed["value"] = feature.levels[int(cut)]
        return listed


def _on_node_page(now: SceneValues) -> bool:
    return bool(now.page == "node")


class TreeDemo(Demo[TreeSettings, TreeView, TreeResult, TreePicture]):
    settings = TreeSettings
    view = TreeView
    uses = ("labelled",)
    opens_on = "blobs"
    order = ("label", "max_depth", "min_leaf", "criterion", "branching", "features", "test_share")
    pages = {  # noqa: RUF012
        "tree": N_("Growing"),
        "node": N_("A node's sums"),
        "rules": N_("Rules"),
        "trace": N_("Trace a row"),
        "depth": N_("Error by depth"),
        "regrow": N_("Regrow"),
    }
    actions = (
        Action(N_("Copy the rules"), N_("Put the tree's rules on the clipboard."), copies="rules"),
        Action(
            N_("Open this node"),
            N_("See the selected node in full, on the tree's training rows."),
            lambda now, picture: {
                "path": picture.path(picture.selected),
                "held_out": now.test_share,
            },
            demo="split.node",
            when=_on_node_page,
        ),
        Action(
            N_("Make it a leaf"),
            N_("Overrule the selected node: do not split it at all."),
            lambda _, picture: {"overruled": picture.overrule(picture.selected, "")},
            when=_on_node_page,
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
    )

    def defaults_for(self, data: Data, given: Changes) -> Changes:
        suited = default_columns(data, given)
        if isinstance(data, Table):
            small = data.rows < SMALL
            suited |= {"test_share": 0.0 if small else 0.25, "max_depth": HORIZON if small else 4}
            suited |= {"resamples": 2} if data.rows > LARGE else {}
        return suited

    def implied_changes(self, now: SceneValues, changes: Changes) -> Changes:
        further = implied_changes(now, changes)
        if "path" in further:
            further["overruled"] = ()
        changed = {key for key, value in changes.items() if value != getattr(now, key)}
        # Nodes are known by number, and numbers change with the tree.
        if changed & declared(TreeSettings).keys() - {"path", "max_depth", "resamples"}:
            further |= {"opened": -1, "folded": ()}
        elif changed & {"frame", "page", "row", "path"}:
            further["opened"] = -1
        return further

    def compute(self, data: Data, settings: TreeSettings, tick: Tick) -> TreeResult:
        rows = rows_for(data, settings, settings.test_share)
        overruled = {
            read_path(rows, path, "overruled"): read_choice(rows, split, "overruled")
            if split
            else None
            for path, split in settings.overruled
        }
        grower = grower_for(rows, settings.method, overruled, settings.seed)
        tree = grower.tree(settings.max_depth, tick)
        ends = tree.reach(rows.everyone.x, tick)
        right = tree.answers[ends] == rows.everyone.y
        notices = [*rows.notices, *_unseen(rows, tree, ends)]
        if any(
            tree.path(node := tree.follow(path)) != path
            or (choice and node in tree.forks and not tree.forks[node].by_hand)
            for path, choice in overruled.items()
        ):
            template = N_("A split made by hand does not fit this tree, and is not used.")
            notices.append(Notice("overrule_unused", template))
        return TreeResult(
            settings=settings,
            grower=grower,
            tree=tree,
            path=read_path(rows, settings.path),
            train_accuracy=float(right[rows.trains].mean()),
            test_accuracy=float(right[rows.tests].mean()) if len(rows.tests) else np.nan,
            notices=tuple(notices),
        )

    def prepare(self, result: TreeResult, tick: Tick) -> TreePicture:
        s = result.settings
        return prepare_tree(result.grower, s.max_depth, s.overruled, result.path, s.resamples, tick)

    def timeline(self, picture: TreePicture, view: TreeView) -> Timeline | None:
        return tree_timeline(picture, view.page, view.row)

    def describe(self, picture: TreePicture, view: TreeView) -> Description:
        frame = max(view.frame, 0) if self.timeline(picture, view) else 0
        return describe_tree(picture, view.page, frame, view.row, view.show_test)


def _unseen(rows: LabelledRows, tree: Tree, ends: Ints) -> list[Notice]:
    """Test rows that meet a question about a category that training never saw there."""
    unseen = np.isin(ends[rows.tests], tree.split_order)
    for feature in {
        fork.split.feature for fork in tree.forks.values() if fork.split.kind == "value"
    }:
        unseen |= ~np.isin(rows.test.x[feature], rows.train.values_seen[feature])
    if not unseen.any():
        return []
    template = (
        N_("Test rows with a category that training never saw go with the rest: {rows}.")
        if any(fork.split.kind == "value" for fork in tree.forks.values())
        else N_(
            "Test rows with a category unseen in training take the node's commonest class: {rows}."
        )
    )
    return [Notice("unseen_category", template, rows=spans(rows.numbers[rows.tests][unseen], 4))]


DEMO = TreeDemo()
