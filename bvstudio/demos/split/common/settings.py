"""The settings that the node and the tree share."""

from dataclasses import dataclass
from typing import Literal

from bvstudio.data.table import Table
from bvstudio.data.world import Data
from bvstudio.demos.common.families import CLASS_CRITERIA
from bvstudio.demos.common.labelled.loading import load_labelled
from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.common.labelled.settings import (
    LabelledSettings,
    LabelledValues,
    label_changes,
    new_class,
)
from bvstudio.demos.common.settings import on_world
from bvstudio.demos.core.scene_values import Changes, Predicate
from bvstudio.demos.core.settings import check, choice, gesture, number
from bvstudio.engine.trees.splits import Criterion, Method
from bvstudio.text import N_

CRITERIA: dict[Criterion, str] = dict(CLASS_CRITERIA.items())


If = Predicate["SplitValues"]


def _has_categories(now: "SplitValues") -> bool:
    text = now.data.names("text") if isinstance(now.data, Table) else ()
    return now.add_id or any(name in text or name in now.categories for name in now.features)


@dataclass(frozen=True, kw_only=True)
class SplitSettings(LabelledSettings):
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
    path: tuple[str, ...] = gesture(
        (),
        N_("The node, as conditions from the root: Travel=Bus, Colour!=Red, x1<=4.5 or x1>4.5."),
        of_data=True,
    )

    @property
    def method(self) -> Method:
        return Method(self.criterion, self.branching == "binary", self.min_leaf)


class SplitValues(SplitSettings, LabelledValues): ...


def is_plane(now: SplitValues) -> bool:
    return len(now.features) == 2 and not _has_categories(now)


def brush(*pages: str) -> str:
    return new_class(If(lambda now: on_world(now) and is_plane(now) and now.page in pages))


def implied_changes(now: SplitValues, changes: Changes) -> dict[str, object]:
    """A path means nothing on other columns."""
    further = label_changes(now, changes)
    if now.changed(changes, "label", "features", "categories", "add_id"):
        further |= {"path": (), "ranges": ()}
    return further


def rows_for(data: Data, settings: SplitSettings, test_share: float) -> LabelledRows:
    return load_labelled(data, settings, test_share, settings.add_id)
