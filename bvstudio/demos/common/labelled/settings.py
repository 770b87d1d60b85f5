"""The settings that choose labelled rows."""

from collections.abc import Callable
from dataclasses import dataclass

from bvstudio.data.labelled import CLASSES
from bvstudio.data.table import Table
from bvstudio.data.world import Data, World
from bvstudio.demos.common.columns import (
    check_label,
    default_label,
    filled_features,
    is_halved,
    target_of_amounts,
)
from bvstudio.demos.common.settings import on_table, on_world
from bvstudio.demos.core.demo import Seeded, table_of
from bvstudio.demos.core.scene_values import Changes, Predicate, SceneValues
from bvstudio.demos.core.settings import When, choice, column, columns, gesture, number
from bvstudio.text import N_

# From a table and its label to the features that a demo takes by itself.
UsualFeatures = Callable[[Table, str], tuple[str, ...]]


@dataclass(frozen=True, kw_only=True)
class LabelledSettings(Seeded):
    label: str = column(
        N_("Label"),
        N_("The column of classes to predict. Amounts are cut at their median."),
        when=on_table,
        main=True,
    )
    features: tuple[str, ...] = columns(
        N_("Features"),
        N_("The columns to split on. With none, all that are not ignored."),
        apart=("label",),
    )
    categories: tuple[str, ...] = columns(
        N_("Treat as categories"),
        N_("Number columns whose values are names, not amounts."),
        "number",
        "date",
        when=Predicate[SceneValues](
            lambda now: isinstance(now.data, Table) and now.data.names("number", "date")
        ),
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
    placed: tuple[tuple[int, float, float, int], ...] = gesture(
        (),
        N_("A world's points placed by hand: row, x1, x2, class from 0. A new row adds a point."),
        of_data=True,
    )
    removed: tuple[int, ...] = gesture((), N_("Rows deleted by hand."), of_data=True)


class LabelledValues(LabelledSettings, SceneValues): ...


def new_class(when: When) -> str:
    """The view value for the class of new points, on the pages that show a world's points."""
    return choice(
        "a",
        N_("New points"),
        N_(
            "Double-click the plane to add a point of this class. Drag a point to move it, "
            "click it to relabel it, and right-click to delete it."
        ),
        {name.lower(): name for name in CLASSES},
        when=when,
        main=True,
    )


def default_labelled(
    data: Data, given: Changes, usual: UsualFeatures = filled_features, *, halve: bool = True
) -> dict[str, object]:
    """With `halve`, amounts can be the label."""
    table = table_of(data)
    assert table is not None
    features, categories = given.get("features", ()), given.get("categories", ())
    label = given.get("label") or (halve and target_of_amounts(table, features))
    label = label or default_label(table, features)
    if not (halve and is_halved(table.column(label, "label"), categories)):
        check_label(table, label, categories)
    drawn = data.defaults if isinstance(data, World) else {}
    return {**drawn, "label": label, "features": features or usual(table, label)}


def label_changes(
    now: LabelledValues, changes: Changes, usual: UsualFeatures = filled_features
) -> dict[str, object]:
    """A new label brings its features, and edits by hand mean nothing on another draw."""
    changed = now.changed(changes)
    further: dict[str, object] = {}
    if "label" in changed and isinstance(now.data, Table):
        label = changes["label"]
        kept = tuple(name for name in now.features if name != label)
        if not kept or now.features == usual(now.data, now.label):
            kept = usual(now.data, label)
        further["features"] = kept
    if changed & {"seed", "points"} and isinstance(now.data, World):
        further |= {"placed": (), "removed": ()}
    return further
