"""The settings and view of split.node."""

from dataclasses import dataclass

from bvstudio.data.table import MAX_ROWS
from bvstudio.demos.common.settings import on_world
from bvstudio.demos.core.demo import Seeded, View
from bvstudio.demos.core.scene_values import Predicate
from bvstudio.demos.core.settings import gesture, inherit, layer, number
from bvstudio.demos.split.common.settings import (
    SplitSettings,
    SplitValues,
    brush,
)
from bvstudio.notices import UserError
from bvstudio.text import N_, tr

If = Predicate["NodeValues"]


def _clean_share(share: float) -> float:
    if not 0 <= share <= 0.9:
        raise UserError(tr("The share of rows held out must be from 0 to 0.9."))
    return share


@dataclass(frozen=True, kw_only=True)
class NodeSettings(SplitSettings):
    seed: int = inherit(Seeded, "seed", 1, when=If(lambda now: on_world(now) or now.held_out > 0))
    test_rows: str = inherit(SplitSettings, "test_rows", "", when=If(lambda now: now.test_rows))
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
        when=If(lambda now: now.page == "split"),
    )
    row: int = number(
        1,
        N_("Go to row"),
        N_("A long table shows the rows around this one."),
        (1, MAX_ROWS),
        slider=(1, float("inf")),
        of_data=True,
        when=If(lambda now: now.page == "rows"),
        main=True,
    )
    brush: str = brush("cuts")


class NodeValues(NodeSettings, NodeView, SplitValues): ...
