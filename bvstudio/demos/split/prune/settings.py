"""The settings and view of split.prune."""

from dataclasses import dataclass
from typing import Literal

from bvstudio.demos.core.scene_values import Predicate
from bvstudio.demos.core.settings import choice, inherit, number
from bvstudio.demos.split.common.folding import FoldingView
from bvstudio.demos.split.common.overruling import Overrule
from bvstudio.demos.split.common.settings import SplitSettings, SplitValues
from bvstudio.demos.split.tree.settings import TreeSettings
from bvstudio.text import N_

If = Predicate["PruneValues"]
Pruning = Literal["pre", "post", "cost_complexity"]
PRUNINGS: dict[Pruning, str] = {
    "pre": N_("Pre-pruning"),
    "post": N_("Post-pruning"),
    "cost_complexity": N_("Cost complexity"),
}


@dataclass(frozen=True, kw_only=True)
class PruneSettings(SplitSettings):
    method: Pruning = choice(
        "post", N_("Pruning"), N_("How the splits to keep are chosen."), PRUNINGS, main=True
    )
    noise: float = inherit(SplitSettings, "noise", 1.3)
    points: int = inherit(SplitSettings, "points", 78, minimum=2, maximum=5000)
    branching: Literal["multiway", "binary"] = inherit(
        SplitSettings, "branching", "multiway", main=False
    )
    max_depth: int = inherit(TreeSettings, "max_depth", 30, main=False)
    validation_share: float = number(
        0.5,
        N_("Validation share"),
        N_("The share of the rows held out at random to judge each decision."),
        (0.01, 0.9),
        when=If(
            lambda now: (
                now.method != "cost_complexity"
                and not (now.validation_rows or now.train_rows or now.test_rows)
            )
        ),
        main=True,
    )
    validation_rows: str = inherit(
        SplitSettings,
        "test_rows",
        "",
        label=N_("Validation rows"),
        help=N_("The rows to hold out, such as 4, 5, 11-13. The others grow the tree."),
        main=True,
    )
    folds: int = number(
        10,
        N_("Folds K"),
        N_("The number of folds that choose α. With fewer training rows, each is a fold."),
        (2, 20),
        when=If(lambda now: now.method == "cost_complexity"),
        main=True,
    )
    overruled: tuple[Overrule, ...] = inherit(TreeSettings, "overruled", ())


class PruneValues(PruneSettings, FoldingView, SplitValues): ...
