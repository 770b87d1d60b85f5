"""split.node: every way to split one node, scored and worked out."""

from bvstudio.demos.core.demo import Action, Demo, Page
from bvstudio.demos.core.description import Description
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.timeline import Timeline
from bvstudio.demos.split.common.blackboard import last_step
from bvstudio.demos.split.common.conditions import condition_key, path_key
from bvstudio.demos.split.common.scoreboard import listed
from bvstudio.demos.split.common.settings import (
    default_split,
    implied_changes,
)
from bvstudio.demos.split.node.compute import NodeResult, compute
from bvstudio.demos.split.node.picture import NodePicture, prepare_node
from bvstudio.demos.split.node.settings import NodeSettings, NodeValues, NodeView
from bvstudio.demos.split.node.words import describe_node, step_name, worked_criterion
from bvstudio.engine.basics import Tick
from bvstudio.text import N_


def _next_feature(now: NodeValues, picture: NodePicture) -> Changes:
    shown = picture.shown(now.show_best)
    order = [trial.feature for trial in listed(picture.scoring, shown, now.show_best)]
    place = (order.index(shown.feature) + 1) % len(order) if shown else 0
    return {"tried": picture.pick(order[place], now.show_best)}


def _into_tree(now: NodeValues, picture: NodePicture) -> Changes:
    """The splits that lead to this node, and the one that shows, as a tree's overruled splits."""
    rows, path = picture.scoring.rows, picture.scoring.path
    overruled = []
    for depth, condition in enumerate(path):
        multiway = condition.relation == "=" and now.branching == "multiway"
        name = rows.features[condition.feature].name
        split = name if multiway else condition_key(rows, condition)
        overruled.append((path_key(rows, path[:depth]), split))
    if now.tried:
        overruled.append((path_key(rows, path), now.tried))
    return {"overruled": overruled} | ({"test_share": now.held_out} if now.held_out else {})


def _implied_changes(now: NodeValues, changes: Changes) -> Changes:
    further = implied_changes(now, changes)
    criterion = changes.get("criterion", further.get("criterion"))
    if criterion == "squares" and now.page in ("ranking", "working"):
        further["page"] = "split"
    moved = "path" in further or now.changed(changes, "path")
    return further | ({"tried": "", "ranges": ()} if moved else {})


def _has_classes(now: NodeValues) -> bool:
    return now.criterion != "squares"


def _prepare(result: NodeResult, tick: Tick) -> NodePicture:
    return prepare_node(result.scoring, result.tried, tick)


def _timeline(picture: NodePicture, view: NodeView) -> Timeline | None:
    trial = picture.shown(view.show_best)
    criterion = worked_criterion(picture.scoring, view.page)
    last = last_step(trial, criterion)
    if not last or view.page not in ("split", "working"):
        return None
    return Timeline(0, last, lambda step: step_name(trial, criterion, step), pace=0.7)


def _describe(picture: NodePicture, view: NodeView) -> Description:
    timeline = _timeline(picture, view)
    step = view.frame if timeline and view.frame < timeline.last else None
    return describe_node(picture, view.page, step, view.show_best, view.row)


ACTIONS: tuple[Action[NodeValues, NodePicture], ...] = (
    Action(N_("Next feature"), N_("Work out the next feature's split."), _next_feature),
    Action(
        N_("Best split"),
        N_("Reveal the best split and work it out."),
        {"tried": "", "show_best": True},
        when=lambda now: bool(now.tried) or not now.show_best,
    ),
    Action(
        N_("Up to the parent"),
        N_("Go back to the node above. Click a branch's box to go down."),
        lambda now, _: {"path": now.path[:-1]},
        when=lambda now: bool(now.path),
    ),
    Action(
        N_("Use every row"),
        N_("Take back the rows that the tree held out for testing."),
        lambda now, _: {"held_out": 0.0, "train_rows": "", "test_rows": "", "path": now.path},
        when=lambda now: now.held_out > 0 or bool(now.train_rows or now.test_rows),
    ),
    Action(
        N_("Grow a tree from here"),
        N_("Open the tree, keeping the splits that were picked here."),
        _into_tree,
        demo="split.tree",
    ),
    Action(
        N_("An ID fools gain"),
        N_("A column with one value a row wins on gain, and loses on gain ratio."),
        {"add_id": True, "page": "ranking"},
        data="late",
        heading=N_("Examples"),
    ),
    Action(
        N_("Cut a number"),
        N_("Drag a threshold over the fruits' weights."),
        {"tried": "Grams", "page": "cuts"},
        data="fruit",
        heading=N_("Examples"),
    ),
    Action(
        N_("Predict a number"),
        N_("Cut the cars' weights where the squared error of their mileage falls most."),
        {"label": "mpg", "features": ("weight",), "page": "cuts"},
        data="auto",
        heading=N_("Examples"),
    ),
    Action(
        N_("No gain anywhere"),
        N_("Neither switch alone says anything about the lamp."),
        data="lamp",
        heading=N_("Examples"),
    ),
)

DEMO = Demo(
    settings=NodeSettings,
    view=NodeView,
    values=NodeValues,
    uses=("labelled",),
    opens_on="late",
    order=("label", "criterion", "branching", "add_id", "features", "categories"),
    actions=ACTIONS,
    defaults_for=default_split,
    implied_changes=_implied_changes,
    compute=compute,
    prepare=_prepare,
    pages=(
        Page("split", N_("One split"), _describe, _timeline),
        Page("cuts", N_("Where to cut"), _describe, _timeline),
        Page("ranking", N_("Three criteria"), _describe, _timeline, _has_classes),
        Page("working", N_("All the sums"), _describe, _timeline, _has_classes),
        Page("rows", N_("The rows"), _describe, _timeline),
    ),
)
