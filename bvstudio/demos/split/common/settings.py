"""The settings that the node and the tree share."""

from dataclasses import dataclass
from typing import Literal

from bvstudio.data.labelled import CLASSES
from bvstudio.data.table import Table
from bvstudio.data.world import Data, World
from bvstudio.demos.common.settings import on_table, on_world
from bvstudio.demos.core.demo import Seeded, table_of
from bvstudio.demos.core.scene_values import Changes, Predicate, SceneValues
from bvstudio.demos.core.settings import check, choice, column, columns, gesture, number
from bvstudio.demos.split.common.columns import check_label, default_features, default_label
from bvstudio.engine.trees.splits import Criterion, Method
from bvstudio.text import N_

CRITERIA: dict[Criterion, str] = {
    "gain": N_("Gain (ID3)"),
    "gain_ratio": N_("Gain ratio (C4.5)"),
    "gini": N_("Gini"),
}


If = Predicate["SplitValues"]


def _has_categories(now: "SplitValues") -> bool:
    text = now.data.names("text") if isinstance(now.data, Table) else ()
    return now.add_id or any(name in text or name in now.categories for name in now.features)


@dataclass(frozen=True, kw_only=True)
class SplitSettings(Seeded):
    label: str = column(
        N_("Label"), N_("The column of classes to predict."), when=on_table, main=True
    )
    features: tuple[str, ...] = columns(
        N_("Features"),
        N_("The columns to split on. With none, all but identifiers and mostly empty ones."),
        apart=("label",),
    )
    categories: tuple[str, ...] = columns(
        N_("Treat as categories"),
        N_("Number columns whose values are names, not amounts."),
        "number",
        "date",
        when=If(lambda now: isinstance(now.data, Table) and now.data.names("number", "date")),
    )
    criterion: Criterion = choice(
        "gain", N_("Criterion"), N_("How splits are scored."), CRITERIA, main=True
    )
    branching: Literal["multiway", "binary"] = choice(
        "multiway",
        N_("Branches"),
        N_("How a feature with categories splits. A number always splits in two."),
        {"multiway": N_("One for each value"), "binary": N_("One value against the rest")},
        when=_has_categories,
        main=True,
    )
    add_id: bool = check(
        False, N_("Add an ID column"), N_("Adds a text column with a different value in each row.")
    )
    min_leaf: int = number(
        1,
        N_("Smallest leaf"),
        N_("A split must leave at least this many rows in each branch that gets any."),
        (1, 100_000),
        slider=(1, 50),
    )
    noise: float = number(
        1.5,
        N_("Noise σ"),
        N_("The standard deviation of the noise that scatters the points."),
        (0, 100),
        slider=(0, 3),
        when=on_world,
    )
    points: int = number(
        240,
        N_("Points N"),
        N_("How many points are drawn."),
        (1, 100_000),
        slider=(4, 2000),
        log=True,
        when=on_world,
    )
    path: tuple[str, ...] = gesture(
        (),
        N_("The node, as conditions from the root: Travel=Bus, Colour!=Red, x1<=4.5 or x1>4.5."),
        of_data=True,
    )
    placed: tuple[tuple[int, float, float, int], ...] = gesture(
        (),
        N_("A world's points placed by hand: row, x1, x2, class from 0. A new row adds a point."),
        of_data=True,
    )
    removed: tuple[int, ...] = gesture((), N_("Rows deleted by hand."), of_data=True)

    @property
    def method(self) -> Method:
        return Method(self.criterion, self.branching == "binary", self.min_leaf)


class SplitValues(SplitSettings, SceneValues): ...


def is_plane(now: SplitValues) -> bool:
    return len(now.features) == 2 and not _has_categories(now)


def brush(*pages: str) -> str:
    """The view value for the class of new points, on the pages that show a world's points."""
    return choice(
        "a",
        N_("New points"),
        N_(
            "Double-click the plane to add a point of this class. Drag a point to move it, "
            "click it to relabel it, and right-click to delete it."
        ),
        {name.lower(): name for name in CLASSES},
        when=If(lambda now: on_world(now) and is_plane(now) and now.page in pages),
        main=True,
    )


def default_columns(data: Data, given: Changes) -> dict[str, object]:
    table = table_of(data)
    assert table is not None
    features = given.get("features", ())
    label = given.get("label") or default_label(table, features)
    check_label(table, label, given.get("categories", ()))
    drawn = data.defaults if isinstance(data, World) else {}
    return {**drawn, "label": label, "features": features or default_features(table, label)}


def implied_changes(now: SplitValues, changes: Changes) -> dict[str, object]:
    """A new label brings its features, and a path means nothing on other columns."""
    changed = now.changed(changes)
    further: dict[str, object] = {}
    if "label" in changed and isinstance(now.data, Table):
        label = changes["label"]
        kept = tuple(name for name in now.features if name != label)
        if not kept or now.features == default_features(now.data, now.label):
            kept = default_features(now.data, label)
        further["features"] = kept
    if changed & {"label", "features", "categories", "add_id"}:
        further |= {"path": (), "ranges": ()}
    if changed & {"seed", "points"} and isinstance(now.data, World):
        further |= {"placed": (), "removed": ()}
    return further
