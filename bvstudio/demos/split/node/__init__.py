"""split.node: every way to split one node, scored and worked out."""

from collections.abc import Mapping
from dataclasses import dataclass

from bvstudio.data.table import MAX_ROWS
from bvstudio.data.world import Data
from bvstudio.demos.common.settings import on_world
from bvstudio.demos.core.demo import Action, Changes, Demo, Result, Seeded, View
from bvstudio.demos.core.description import Description
from bvstudio.demos.core.settings import SceneValues, gesture, inherit, layer, number
from bvstudio.demos.core.timeline import Timeline
from bvstudio.demos.split.common.blackboard import last_step
from bvstudio.demos.split.common.conditions import condition_key, path_key, read_choice, read_path
from bvstudio.demos.split.common.loading import rows_for
from bvstudio.demos.split.common.node_scores import NodeScores, SplitScores, scores_of_node
from bvstudio.demos.split.common.scoreboard import listed
from bvstudio.demos.split.common.settings import (
    SplitSettings,
    brush,
    default_columns,
    implied_changes,
)
from bvstudio.demos.split.node.picture import NodePicture, prepare_node
from bvstudio.demos.split.node.words import describe_node, step_name, worked_criterion
from bvstudio.engine.basics import Tick
from bvstudio.engine.trees.splits import split_at
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, tr


def _clean_share(share: float) -> float:
    if not 0 <= share <= 0.9:
        raise UserError(tr("The share of rows held out must be from 0 to 0.9."))
    return share


@dataclass(frozen=True, kw_only=True)
class NodeSettings(SplitSettings):
    seed: int = inherit(Seeded, "seed", 1, when=lambda now: on_world(now) or now.held_out > 0)
    add_id: bool = inherit(SplitSettings, "add_id", False, main=True)
    tried: str = gesture(
        "",
        N_("The split that is worked out: a feature's name, or a condition. Empty for the best."),
        of_data=True,
    )
    held_out: float = gesture(
        0.0,
        N_("The test share of the tree that this node was opened from. 0 uses every row."),
        of_data=True,
        clean=_clean_share,
    )


@dataclass(frozen=True, kw_only=True)
class NodeView(View):
    show_best: bool = layer(
        True,
        N_("Best split"),
        N_("Every feature's score. Turn it off to let the class pick a split first."),
        answer=True,
    )
    show_scores: bool = layer(
        True,
        N_("Table of features"),
        N_("Turn it off to give the split the whole height."),
        when=lambda now: now.page == "split",
    )
    row: int = number(
        1,
        N_("Go to row"),
        N_("A long table shows the rows around this one."),
        (1, MAX_ROWS),
        slider=(1, float("inf")),
        of_data=True,
        when=lambda now: now.page == "rows",
        main=True,
    )
    brush: str = brush("cuts")


@dataclass(frozen=True, kw_only=True, eq=False)
class NodeResult(Result):
    scoring: NodeScores
    tried: SplitScores | None

    def numbers(self) -> Mapping[str, object]:
        scoring, rows = self.scoring, self.scoring.rows
        return {
            "entropy": scoring.entropy,
            "gini": scoring.gini,
            "best": None if scoring.best is None else rows.features[scoring.best].name,
            "tie": scoring.tied,
            "rows": len(scoring.members),
            "classes": rows.classes,
            "counts": scoring.counts,
            "features": {rows.features[t.feature].name: self._scores(t) for t in scoring.trials},
            "tried": self.tried and self._scores(self.tried),
        }

    def _scores(self, trial: SplitScores) -> dict[str, object]:
        names = "conditional_entropy", "gain", "split_information", "gain_ratio", "gini"
        scores: dict[str, object] = {name: getattr(trial, name) for name in names}
        levels, split = self.scoring.rows.features[trial.feature].levels, trial.split
        if split is None:
            return scores
        if split.values is not None:
            scores["branches"] = [levels[value] for value in split.values.tolist()]
        elif split.kind == "value":
            scores["value"] = levels[int(split.cut)]
        else:
            scores["threshold"] = split.cut
        each = {"counts": trial.counts, "entropies": trial.entropies, "ginis": trial.ginis}
        return scores | each | {"tie": trial.tied}


def _next_feature(now: SceneValues, picture: NodePicture) -> Changes:
    shown = picture.shown(now.show_best)
    order = [trial.feature for trial in listed(picture.scoring, shown, now.show_best)]
    place = (order.index(shown.feature) + 1) % len(order) if shown else 0
    return {"tried": picture.pick(order[place], now.show_best)}


def _into_tree(now: SceneValues, picture: NodePicture) -> Changes:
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


class NodeDemo(Demo[NodeSettings, NodeView, NodeResult, NodePicture]):
    settings = NodeSettings
    view = NodeView
    uses = ("labelled",)
    opens_on = "late"
    order = ("label", "criterion", "branching", "add_id", "features", "categories")
    pages = {  # noqa: RUF012
        "split": N_("One split"),
        "cuts": N_("Where to cut"),
        "ranking": N_("Three criteria"),
        "working": N_("All the sums"),
        "rows": N_("The rows"),
    }
    actions = (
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
            {"held_out": 0.0},
            when=lambda now: now.held_out > 0,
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
            N_("No gain anywhere"),
            N_("Neither switch alone says anything about the lamp."),
            data="lamp",
            heading=N_("Examples"),
        ),
    )

    def defaults_for(self, data: Data, given: Changes) -> Changes:
        return default_columns(data, given)

    def implied_changes(self, now: SceneValues, changes: Changes) -> Changes:
        further = implied_changes(now, changes)
        moved = "path" in further or changes.get("path", now.path) != now.path
        return further | ({"tried": "", "ranges": ()} if moved else {})

    def compute(self, data: Data, settings: NodeSettings, tick: Tick) -> NodeResult:
        rows = rows_for(data, settings, settings.held_out)
        scoring = scores_of_node(rows, settings.method, read_path(rows, settings.path), tick)
        tried = None
        if settings.tried:
            feature, cut = read_choice(rows, settings.tried, "tried")
            tried = scoring.trials[feature]
            if (
                cut is not None
                and len(scoring.members)
                and not (tried.split and tried.split.cut == cut)
            ):
                tried = scoring.trial_of(split_at(rows.train, scoring.members, feature, cut))
        notices = list(rows.notices)
        if len(rows.tests):
            template = N_("The tree's {count} test rows are left out.")
            notices.append(Notice("rows_held_out", template, count=len(rows.tests)))
        return NodeResult(scoring=scoring, tried=tried, notices=tuple(notices))

    def prepare(self, result: NodeResult, tick: Tick) -> NodePicture:
        return prepare_node(result.scoring, result.tried, tick)

    def timeline(self, picture: NodePicture, view: NodeView) -> Timeline | None:
        trial = picture.shown(view.show_best)
        criterion = worked_criterion(picture.scoring, view.page)
        last = last_step(trial, criterion)
        if not last or view.page not in ("split", "working"):
            return None
        return Timeline(0, last, lambda step: step_name(trial, criterion, step), pace=0.7)

    def describe(self, picture: NodePicture, view: NodeView) -> Description:
        timeline = self.timeline(picture, view)
        step = view.frame if timeline and view.frame < timeline.last else None
        return describe_node(picture, view.page, step, view.show_best, view.row)


DEMO = NodeDemo()
