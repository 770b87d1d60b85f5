"""The settings and view of split.ensemble."""

from dataclasses import dataclass
from typing import Literal

from bvstudio.data.table import Table
from bvstudio.demos.common.families import FamilySettings
from bvstudio.demos.core.scene_values import Predicate
from bvstudio.demos.core.settings import choice, gesture, inherit
from bvstudio.demos.split.common.folding import FoldingView
from bvstudio.demos.split.common.settings import SplitSettings, SplitValues
from bvstudio.demos.split.tree.settings import TreeSettings, TreeView
from bvstudio.engine.models.tree_family import MAX_DEPTH
from bvstudio.engine.trees.splits import Criterion
from bvstudio.text import N_

If = Predicate["EnsembleValues"]


def label_holds_numbers(now: "EnsembleValues") -> bool:
    return isinstance(now.data, Table) and now.label in now.data.names("number")


@dataclass(frozen=True, kw_only=True)
class EnsembleSettings(SplitSettings):
    model: Literal["forest", "boosting"] = choice(
        "forest",
        N_("Model"),
        N_("A forest averages deep trees. Boosting adds up shallow ones, and predicts numbers."),
        {"forest": N_("Random forest"), "boosting": N_("Boosting")},
        when=If(label_holds_numbers),
        offers=lambda now, model: model == "forest" or label_holds_numbers(now),
        main=True,
    )
    noise: float = inherit(SplitSettings, "noise", 1.0)
    points: int = inherit(SplitSettings, "points", 400, maximum=5000)
    criterion: Criterion = inherit(
        SplitSettings, "criterion", "gini", main=False, when=If(lambda now: not now.adds_up)
    )
    trees: int = inherit(FamilySettings, "trees", 25, when=None)
    max_depth: int = inherit(
        TreeSettings, "max_depth", MAX_DEPTH, minimum=1, maximum=MAX_DEPTH, slider=(1, MAX_DEPTH)
    )
    feature_share: float = inherit(
        FamilySettings,
        "feature_share",
        0.33,
        when=If(lambda now: not now.adds_up and len(now.features) + now.add_id > 1),
        main=True,
    )
    shrinkage: float = inherit(
        FamilySettings, "shrinkage", 0.1, when=If(lambda now: now.adds_up), main=True
    )
    test_share: float = inherit(TreeSettings, "test_share", 0.5)

    @property
    def adds_up(self) -> bool:
        """Whether the trees are added up, or else averaged."""
        return self.model == "boosting"


@dataclass(frozen=True, kw_only=True)
class EnsembleView(FoldingView):
    show_test: bool = inherit(TreeView, "show_test", True)
    row: int = gesture(
        0, N_("The row whose vote is written out; 0 is the most disputed."), of_data=True
    )


class EnsembleValues(EnsembleSettings, EnsembleView, SplitValues): ...
