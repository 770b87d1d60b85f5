"""The settings and view of the Folds demo."""

from dataclasses import dataclass
from typing import Literal

from bvstudio.demos.common.families import titles
from bvstudio.demos.common.labelled.settings import LabelledSettings, LabelledValues
from bvstudio.demos.common.settings import (
    HoldoutSettings,
    MetricSettings,
    has_columns,
    on_formula,
    on_table,
)
from bvstudio.demos.common.sweep import SweepSettings, SweepValues, Swept
from bvstudio.demos.core.demo import View
from bvstudio.demos.core.scene_values import Predicate, on_page
from bvstudio.demos.core.settings import check, choice, column, inherit, layer, number, typed
from bvstudio.engine.metrics import Metric
from bvstudio.engine.models.model import Task
from bvstudio.engine.models.polynomial import MAX_DEGREE, Polynomial
from bvstudio.notices import UserError
from bvstudio.text import N_, tr

MOST_MODELS = 100
RIDGE_PENALTIES = (0.0, 0.0001, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0)
Scheme = Literal["plain", "stratified", "groups", "time"]
SCHEMES: dict[Scheme, str] = {
    "plain": N_("Plain folds"),
    "stratified": N_("Stratified folds"),
    "groups": N_("Folds by group"),
    "time": N_("Folds in time"),
}


def by_degree(now: "FoldsSettings") -> bool:
    return now.sweep == "degree" and now.chosen.flexibility == "degree"


def by_penalty(now: "FoldsSettings") -> bool:
    return now.sweep == "penalty"


def _clean_penalties(penalties: tuple[float, ...]) -> tuple[float, ...]:
    if len(set(penalties)) > MOST_MODELS or not all(0 <= p <= 1e12 for p in penalties):
        message = tr("penalties may list {most} numbers, each from 0 to 1e12.", most=MOST_MODELS)
        raise UserError(message)
    return tuple(sorted({penalty + 0.0 for penalty in penalties}))


def _offers_scheme(now: "FoldsValues", scheme: Scheme) -> bool:
    return {"stratified": bool(now.label), "groups": on_table(now)}.get(scheme, True)


If = Predicate["FoldsValues"]


@dataclass(frozen=True, kw_only=True)
class FoldsSettings(MetricSettings, SweepSettings, HoldoutSettings, LabelledSettings):
    label: str = inherit(
        LabelledSettings,
        "label",
        "",
        optional=True,
        help=N_("The column of classes to predict. With none, the number y is predicted."),
    )
    features: tuple[str, ...] = inherit(
        LabelledSettings,
        "features",
        (),
        help=N_("The inputs for a label, or further inputs beside x: columns, or products as a*b."),
        apart=("label", "x", "y"),
        products=True,
        when=has_columns,
        main=True,
    )
    categories: tuple[str, ...] = inherit(
        LabelledSettings, "categories", (), when=If(lambda now: now.label and on_table(now))
    )
    x: str = inherit(
        HoldoutSettings, "x", "", when=If(lambda now: has_columns(now) and not now.label)
    )
    y: str = inherit(
        HoldoutSettings, "y", "", when=If(lambda now: has_columns(now) and not now.label)
    )
    test_points: int = inherit(
        HoldoutSettings, "test_points", 100, when=If(lambda now: not (on_table(now) or now.label))
    )
    test_share: float = inherit(
        HoldoutSettings,
        "test_share",
        0.25,
        help=N_("The share held out for testing: of the rows, of the groups, or the latest times."),
        when=If(lambda now: not (now.train_rows or now.test_rows) if on_table(now) else now.label),
    )
    metric: Metric = inherit(MetricSettings, "metric", "mse", when=If(lambda now: not now.label))
    model: str = inherit(
        SweepSettings, "model", Polynomial.key, choices=titles("numbers", "classes")
    )
    folds: int = number(
        5,
        N_("Folds K"),
        N_(
            "How many parts the training rows are cut into. N or more leaves one row out at a time."
        ),
        (2, 1_000_000_000),
        slider=(2, 40),
        main=True,
    )
    shuffle: bool = check(
        True,
        N_("Shuffle the rows"),
        N_(
            "Deal the rows into folds at random. Otherwise each fold is a run of neighbouring rows."
        ),
        when=If(lambda now: now.scheme != "time"),
    )
    scheme: Scheme = choice(
        "plain",
        N_("Kind of folds"),
        N_("Folds can keep the shares of the classes, keep groups together, or follow time."),
        SCHEMES,
        offers=_offers_scheme,
        of_data=True,
    )
    group: str = column(
        N_("Groups"),
        N_("Rows with the same value in this column stay in one fold."),
        optional=True,
        when=If(lambda now: now.scheme == "groups"),
    )
    time: str = column(
        N_("Time"),
        N_("The column that puts the rows in order of time. With none, they are in order already."),
        "number",
        "date",
        optional=True,
        when=If(lambda now: now.scheme == "time" and on_table(now)),
    )
    sweep: Swept = inherit(
        SweepSettings,
        "sweep",
        "degree",
        label=N_("Choose among"),
        choices={"degree": N_("Degrees"), "penalty": N_("Penalties")},
    )
    max_degree: int = number(
        10,
        N_("Highest degree"),
        N_("Degrees from 0 to this compete. When penalties compete, every model has this degree."),
        (0, MAX_DEGREE),
        when=If(lambda now: "degree" in now.taken and (by_penalty(now) or not now.candidates)),
    )
    candidates: tuple[int, ...] = typed(
        (),
        N_("Candidates"),
        N_("The flexibilities that compete, such as 1,3,9. Leave it empty for the usual ones."),
        when=If(lambda now: "degree" not in now.taken or (now.label and by_degree(now))),
    )
    penalty: float = inherit(SweepSettings, "penalty", 0.0, main=False, when=by_degree)
    penalties: tuple[float, ...] = typed(
        RIDGE_PENALTIES,
        N_("Penalties λ"),
        N_("The penalties that compete, with commas between them. Empty means the usual ones."),
        when=by_penalty,
        clean=_clean_penalties,
    )

    @property
    def degree(self) -> int:
        return self.max_degree

    @property
    def task(self) -> Task:
        return "classes" if self.label else "numbers"

    @property
    def several_inputs(self) -> bool:
        return len(self.features) != 1 if self.label else bool(self.features)

    @property
    def measure(self) -> Metric:
        return "misclassification" if self.label else self.metric


@dataclass(frozen=True, kw_only=True)
class FoldsView(View):
    shown_degree: int = number(
        3,
        N_("Degree shown"),
        N_("The model whose fits and working are shown until the winner is known."),
        (0, 15),
        main=True,
        when=If(lambda now: by_degree(now) and now.page in ("folds", "working")),
    )
    shown_penalty: float = number(
        0.0,
        N_("Penalty shown"),
        N_("The model whose fits and working are shown until the winner is known."),
        (0, 1e12),
        slider=(1e-6, 1e6),
        log=True,
        main=True,
        when=If(lambda now: by_penalty(now) and now.page in ("folds", "working")),
    )
    show_winner: bool = layer(
        True, N_("Means and winner"), N_("The mean errors, and the model they pick."), answer=True
    )
    show_spread: bool = layer(
        True,
        N_("Standard errors"),
        N_("How sure each mean is, and which models are about as good as the winner."),
        when=on_page("folds", "errors", "working"),
    )
    show_test: bool = layer(
        True,
        N_("Test rows"),
        N_("Open the sealed test rows at the last step."),
        answer=True,
        when=on_page("folds"),
    )
    show_truth: bool = layer(
        False,
        N_("Truth"),
        N_("The function that made the data."),
        answer=True,
        when=If(lambda now: on_formula(now) and now.page in ("folds", "holdout")),
    )
    show_fold_errors: bool = layer(
        True, N_("Each fold's errors"), N_("One thin line for each fold."), when=on_page("errors")
    )
    show_train_error: bool = layer(
        False,
        N_("Training error"),
        N_("Each model's error on the rows that it was fitted on."),
        when=on_page("errors", "working"),
    )


class FoldsValues(FoldsSettings, FoldsView, SweepValues, LabelledValues): ...
