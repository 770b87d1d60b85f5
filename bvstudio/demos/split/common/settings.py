"""The settings that the node and the tree share."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from bvstudio.data.roles import MAX_CLASSES, counts, is_continuous, number_target
from bvstudio.data.table import Table
from bvstudio.data.world import Data
from bvstudio.demos.common.columns import default_features, target_of_amounts
from bvstudio.demos.common.families import CLASS_CRITERIA
from bvstudio.demos.common.labelled.loading import RowOptions, load_labelled
from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.common.labelled.settings import (
    LabelledSettings,
    LabelledValues,
    default_labelled,
    label_changes,
    new_class,
)
from bvstudio.demos.common.settings import HoldoutSettings, on_table, on_world
from bvstudio.demos.core.scene_values import Changes, Predicate
from bvstudio.demos.core.settings import check, choice, gesture, inherit, number
from bvstudio.engine.trees.splits import Criterion, Method
from bvstudio.notices import UserError
from bvstudio.text import N_

CRITERIA: dict[Criterion, str] = dict([*CLASS_CRITERIA.items(), ("squares", N_("Sum of squares"))])


If = Predicate["SplitValues"]


def _has_categories(now: "SplitValues") -> bool:
    text = now.data.names("text") if isinstance(now.data, Table) else ()
    return now.add_id or any(name in text or name in now.categories for name in now.features)


def _has_gaps(now: "SplitValues") -> bool:
    columns = now.data.columns if isinstance(now.data, Table) else ()
    return any(column.missing for column in columns if column.name in now.features)


def _holds_amounts(data: Data, label: str, categories: Collection[str]) -> bool:
    """Whether the label's numbers cannot be classes."""
    if not isinstance(data, Table):
        return False
    column = data.column(label, "label")
    return is_continuous(column) and (
        label not in categories or counts(column).distinct > MAX_CLASSES
    )


def _suits(now: "SplitValues", criterion: Criterion) -> bool:
    if criterion == "squares":
        return isinstance(now.data, Table) and now.label in now.data.names("number")
    return not _holds_amounts(now.data, now.label, now.categories)


@dataclass(frozen=True, kw_only=True)
class SplitSettings(LabelledSettings):
    label: str = inherit(
        LabelledSettings, "label", "", help=N_("The column to predict: classes, or numbers.")
    )
    criterion: Criterion = choice(
        "gain", N_("Criterion"), N_("How splits are scored."), CRITERIA, offers=_suits, main=True
    )
    branching: Literal["multiway", "binary"] = choice(
        "multiway",
        N_("Branches"),
        N_("How a feature with categories splits. A number always splits in two."),
        {"multiway": N_("One for each value"), "binary": N_("One value against the rest")},
        when=_has_categories,
        main=True,
    )
    missing: Literal["share", "drop"] = choice(
        "share",
        N_("Missing values"),
        N_(
            "A row that lacks a feature goes down every branch with part of its weight, "
            "or is left out."
        ),
        {"share": N_("Share among branches (C4.5)"), "drop": N_("Leave the row out")},
        when=_has_gaps,
    )
    train_rows: str = inherit(HoldoutSettings, "train_rows", "", when=on_table)
    test_rows: str = inherit(HoldoutSettings, "test_rows", "", when=on_table)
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
    def splitting(self) -> Method:
        return Method(self.criterion, self.branching == "binary", self.min_leaf)


class SplitValues(SplitSettings, LabelledValues): ...


def is_plane(now: SplitValues) -> bool:
    return len(now.features) == 2 and not _has_categories(now)


def is_line(now: SplitValues) -> bool:
    return now.criterion == "squares" and len(now.features) == 1 and not _has_categories(now)


def brush(*pages: str) -> str:
    return new_class(If(lambda now: on_world(now) and is_plane(now) and now.page in pages))


def default_split(data: Data, given: Changes) -> dict[str, object]:
    """The label is the table's target, and a label of amounts is split by squares."""
    if not isinstance(data, Table):
        return default_labelled(data, given, default_features, halve=False)
    label, features, criterion = (
        given.get("label"),
        given.get("features", ()),
        given.get("criterion"),
    )
    if label and not criterion and _holds_amounts(data, label, given.get("categories", ())):
        criterion = "squares"
    target = None if label else number_target(data, features)
    if not (label or criterion) and target_of_amounts(data, features):
        criterion = "squares"
    if criterion != "squares" or not (label or target):
        try:
            return default_labelled(data, given, default_features, halve=False)
        except UserError:
            if criterion or not target:
                raise
    label = target.name if target else str(label)
    features = features or default_features(data, label)
    # As in CART. A branch for each value would give a leaf to nearly every row.
    binary = {} if data.builtin else {"branching": "binary"}
    return {"label": label, "features": features, "criterion": "squares", **binary}


def implied_changes(now: SplitValues, changes: Changes) -> dict[str, object]:
    """A label brings a criterion that suits it, and a path means nothing on other rows."""
    further = label_changes(now, changes, default_features)
    label, categories = changes.get("label", now.label), changes.get("categories", now.categories)
    if label != now.label or (label in categories) != (label in now.categories):
        if _holds_amounts(now.data, label, categories):
            further["criterion"] = "squares"
        elif now.criterion == "squares":
            further["criterion"] = "gain"
    if now.changed(
        changes, "label", "features", "categories", "add_id", "missing", "train_rows", "test_rows"
    ):
        further |= {"path": (), "ranges": ()}
    return further


def rows_for(data: Data, settings: SplitSettings, test_share: float) -> LabelledRows:
    keep_gaps, numbers = settings.missing == "share", settings.criterion == "squares"
    options = RowOptions(
        settings.add_id, keep_gaps, numbers, settings.train_rows, settings.test_rows, halve=False
    )
    return load_labelled(data, settings, test_share, options)
