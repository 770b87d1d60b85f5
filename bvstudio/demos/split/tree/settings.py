"""The settings and view of split.tree."""

from dataclasses import dataclass

from bvstudio.data.table import MAX_ROWS
from bvstudio.demos.core.scene_values import Predicate
from bvstudio.demos.core.settings import gesture, inherit, layer, number
from bvstudio.demos.split.common.folding import FoldingView
from bvstudio.demos.split.common.overruling import Overrule
from bvstudio.demos.split.common.settings import (
    SplitSettings,
    SplitValues,
    brush,
    is_line,
    is_plane,
)
from bvstudio.demos.split.tree.picture import HORIZON
from bvstudio.text import N_

If = Predicate["TreeValues"]


@dataclass(frozen=True, kw_only=True)
class TreeSettings(SplitSettings):
    max_depth: int = number(
        3,
        N_("Greatest depth"),
        N_("The most questions on the way from the root to a leaf."),
        (0, 100),
        slider=(0, HORIZON),
        main=True,
    )
    min_leaf: int = inherit(SplitSettings, "min_leaf", 1, main=True)
    test_share: float = number(
        0.5,
        N_("Test share"),
        N_("The share of the rows held out at random for testing."),
        (0, 0.9),
        of_data=True,
        when=If(lambda now: not (now.train_rows or now.test_rows)),
    )
    resamples: int = number(
        5,
        N_("Regrown trees"),
        N_("How many trees are regrown, each on training rows drawn with replacement."),
        (1, 30),
        when=If(lambda now: now.page == "regrow"),
        main=True,
    )
    overruled: tuple[Overrule, ...] = gesture(
        (),
        N_("Splits made by hand: a node's path, then a feature, a condition, or “” for a leaf."),
        of_data=True,
    )


def _tests(now: "TreeValues") -> bool:
    return bool(now.test_share > 0 or now.train_rows or now.test_rows)


def _shows_points(now: "TreeValues") -> bool:
    return (
        _tests(now) and (is_plane(now) or is_line(now)) and now.page in ("tree", "depth", "trace")
    )


@dataclass(frozen=True, kw_only=True)
class TreeView(FoldingView):
    show_test: bool = layer(
        True,
        N_("Test error"),
        N_("How the tree does on the rows held out."),
        answer=True,
        when=_tests,
    )
    show_test_points: bool = layer(
        False,
        N_("Test points"),
        N_("The rows held out, as hollow marks."),
        answer=True,
        when=_shows_points,
    )
    row: int = number(
        1,
        N_("Row to trace"),
        N_("The row to follow from the root to its leaf, counted from 1."),
        (1, MAX_ROWS),
        slider=(1, float("inf")),
        of_data=True,
        when=If(lambda now: now.page == "trace"),
        main=True,
    )
    brush: str = brush("tree", "depth")


class TreeValues(TreeSettings, TreeView, SplitValues): ...
