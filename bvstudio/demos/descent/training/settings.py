"""The settings and view of training a model by descent."""

from dataclasses import dataclass
from typing import Literal

from bvstudio.data.builtin import BUILTINS
from bvstudio.data.roles import holds_amounts
from bvstudio.data.table import Table
from bvstudio.data.world import FORMULA, Data, Design, World
from bvstudio.demos.common.columns import can_be_label
from bvstudio.demos.common.families import FAMILY, ModelSettings
from bvstudio.demos.common.labelled.positive import PositiveSettings
from bvstudio.demos.common.labelled.settings import LabelledSettings, LabelledValues
from bvstudio.demos.common.settings import HoldoutSettings, PenaltySettings, on_table, on_world
from bvstudio.demos.core.scene_values import Predicate
from bvstudio.demos.core.settings import choice, gesture, inherit, layer
from bvstudio.demos.core.timeline import END
from bvstudio.demos.descent.common.optimizers import BatchSettings
from bvstudio.demos.descent.common.stepping import DescentView
from bvstudio.engine.models.logistic import Logistic
from bvstudio.engine.models.model import Scale
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.text import N_

MOST_STEPS = 100_000
_FOR_NUMBERS = ("x", "y", "test_points", "train_rows", "test_rows")
_FOR_CLASSES = ("label", "categories", "positive", "start")
If = Predicate["TrainingValues"]


def suits(data: Data, model: str) -> bool:
    """Whether the data has what this model predicts."""
    if isinstance(data, World):
        return ("labelled" in BUILTINS[data.name].uses) == (model == Logistic.key)
    assert isinstance(data, Table)
    if model == Logistic.key:
        return any(can_be_label(column) or holds_amounts(column) for column in data.columns)
    return bool(data.names("number")) and len(data.names("number", "date")) > 1


def applies(now: "TrainingValues", name: str) -> bool:
    if name == "in_phases":
        return now.page == "update"
    return name not in (_FOR_NUMBERS if now.classifies else _FOR_CLASSES)


def _shares_rows(now: "TrainingValues") -> bool:
    return now.classifies or (on_table(now) and not (now.train_rows or now.test_rows))


@dataclass(frozen=True, kw_only=True)
class TrainingSettings(BatchSettings, HoldoutSettings, PositiveSettings):
    model: str = choice(
        Polynomial.key,
        N_("Model"),
        N_("A polynomial predicts a number, and logistic regression one of two classes."),
        {key: FAMILY[key].title for key in (Polynomial.key, Logistic.key)},
        offers=lambda now, key: suits(now.data, key),
        when=If(lambda now: suits(now.data, Polynomial.key) and suits(now.data, Logistic.key)),
        main=True,
    )
    degree: int = inherit(ModelSettings, "degree", 9, when=None)
    penalty: float = inherit(PenaltySettings, "penalty", 0.0, slider=(1e-4, 1e4))
    scale: Scale = inherit(
        PenaltySettings,
        "scale",
        "standard",
        label=N_("Weights"),
        help=N_("Descend on raw columns, or on columns standardised on the training rows."),
    )
    rate: float = inherit(BatchSettings, "rate", 0.1)
    steps: int = inherit(BatchSettings, "steps", 5000, maximum=MOST_STEPS, slider=(1, MOST_STEPS))
    optimizer: str = inherit(BatchSettings, "optimizer", "plain", main=False)
    reduction: Literal["sum", "mean"] = choice(
        "mean",
        N_("Loss"),
        N_("Add up the rows' losses and the penalty, or divide all by the number of rows."),
        {"sum": N_("Sum over the rows"), "mean": N_("Mean over the rows")},
    )
    start: Literal["zero", "wrong"] = choice(
        "zero",
        N_("First weights"),
        N_("Start from weights of 0, or from a boundary that is confidently wrong."),
        {"zero": N_("All 0"), "wrong": N_("Confidently wrong")},
    )
    label: str = inherit(LabelledSettings, "label", "", main=False)
    features: tuple[str, ...] = inherit(
        LabelledSettings,
        "features",
        (),
        help=N_("The columns to predict from. A polynomial takes them besides x."),
        apart=("label", "x", "y"),
        when=If(lambda now: now.data is not FORMULA),
    )
    points: int = inherit(HoldoutSettings, "points", 12)
    # With points at both ends, the overfitting that is seen lies between them.
    design: Design = inherit(HoldoutSettings, "design", "fixed")
    noise: float = inherit(HoldoutSettings, "noise", 0.4)
    seed: int = inherit(
        HoldoutSettings,
        "seed",
        5,
        when=If(lambda now: on_world(now) or now.batch or (_shares_rows(now) and now.test_share)),
    )
    test_points: int = inherit(
        HoldoutSettings,
        "test_points",
        100,
        label=N_("Validation points"),
        help=N_("How many points are drawn for the validation set."),
    )
    test_share: float = inherit(
        HoldoutSettings,
        "test_share",
        0.25,
        label=N_("Validation share"),
        help=N_("The share of the rows held out at random as the validation set."),
        when=If(_shares_rows),
    )
    test_rows: str = inherit(
        HoldoutSettings,
        "test_rows",
        "",
        label=N_("Validation rows"),
        help=N_("The rows of the validation set, counted from 1, as in 4,12,20-25."),
    )

    @property
    def classifies(self) -> bool:
        return self.model == Logistic.key

    @property
    def chosen(self) -> Polynomial | Logistic:
        return (Logistic if self.classifies else Polynomial)(self.degree, self.penalty, self.scale)


@dataclass(frozen=True, kw_only=True)
class TrainingView(DescentView):
    frame: int = inherit(DescentView, "frame", END)
    show_best: bool = layer(
        True,
        N_("Early stop"),
        N_("The step with the least validation error, and its model."),
        answer=True,
        when=If(lambda now: now.page in ("training", "stopping")),
    )
    weight: int = gesture(1, N_("The weight whose step is written out; 0 is the intercept."))


class TrainingValues(TrainingSettings, TrainingView, LabelledValues): ...
