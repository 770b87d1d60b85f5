"""The settings and view of the Choosing K demo."""

from dataclasses import dataclass
from typing import Literal

from bvstudio.data.world import Design
from bvstudio.demos.common.families import ModelSettings, titles
from bvstudio.demos.common.settings import WorldSettings
from bvstudio.demos.core.demo import View
from bvstudio.demos.core.scene_values import Predicate, SceneValues, on_page
from bvstudio.demos.core.settings import check, choice, gesture, inherit, layer, number, typed
from bvstudio.demos.validation.folds.settings import SCHEMES
from bvstudio.engine.metrics import Metric
from bvstudio.engine.models.model import Task
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.notices import UserError
from bvstudio.text import N_, tr

MOST_COUNTS = 6
# Rows fitted in all folds of all universes: a few seconds of work. A labelled row counts for more.
MOST_WORK, CLASS_COST = 100_000_000, 5
# The single hold-out is the first of this many folds.
HOLDOUT_FOLDS = 5


def _clean_counts(counts: tuple[int, ...]) -> tuple[int, ...]:
    if not 1 <= len(set(counts)) <= MOST_COUNTS or min(counts) < 2:
        message = tr(
            "fold_counts must list 1 to {most} whole numbers, each 2 or more.", most=MOST_COUNTS
        )
        raise UserError(message)
    return tuple(sorted(set(counts)))


@dataclass(frozen=True, kw_only=True)
class ChooseKSettings(ModelSettings, WorldSettings):
    label: str = gesture("", N_("The column of classes, in a world that has one."), of_data=True)
    model: str = inherit(
        ModelSettings, "model", Polynomial.key, choices=titles("numbers", "classes")
    )
    degree: int = inherit(ModelSettings, "degree", 3)
    points: int = inherit(
        WorldSettings, "points", 30, minimum=2, maximum=1000, slider=(4, 200), main=True
    )
    # Cross-validation assumes independent rows, which one x in each bin does not give.
    design: Design = inherit(WorldSettings, "design", "random")
    universes: int = number(
        300,
        N_("Universes"),
        N_("How many samples are drawn. Each is cross-validated with every K."),
        (2, 10_000),
        slider=(10, 2000),
        log=True,
        main=True,
    )
    fold_counts: tuple[int, ...] = typed(
        (2, 3, 5, 10),
        N_("Values of K"),
        N_("The numbers of folds to compare, with commas between them."),
        clean=_clean_counts,
    )
    leave_one_out: bool = check(True, N_("Leave-one-out too"), N_("Add K = N to the values of K."))
    scheme: Literal["plain", "stratified"] = choice(
        "stratified",
        N_("Kind of folds"),
        N_("Stratified folds each get their share of every class."),
        {"plain": SCHEMES["plain"], "stratified": SCHEMES["stratified"]},
        when=Predicate["ChooseKSettings"](lambda now: now.label),
    )

    @property
    def task(self) -> Task:
        return "classes" if self.label else "numbers"

    @property
    def several_inputs(self) -> bool:
        return bool(self.label)

    @property
    def measure(self) -> Metric:
        return "misclassification" if self.label else "mse"

    @property
    def folds(self) -> tuple[int, ...]:
        wanted = (*self.fold_counts, *[self.points] * self.leave_one_out)
        return tuple(sorted({min(count, self.points) for count in wanted}))

    @property
    def runs(self) -> tuple[int, ...]:
        """The hold-out's K is run whether or not it is shown."""
        return tuple(dict.fromkeys((*self.folds, min(HOLDOUT_FOLDS, self.points))))

    @property
    def most_universes(self) -> int:
        cost = self.chosen.cost * (CLASS_COST if self.label else 1)
        return MOST_WORK // (sum(self.runs) * self.points * cost)


@dataclass(frozen=True, kw_only=True)
class ChooseKView(View):
    show_truth: bool = layer(
        True,
        N_("Truth"),
        N_("The true function, and the true error of the model that is fitted on all N points."),
        answer=True,
    )
    show_verdict: bool = layer(
        True,
        N_("Means and verdict"),
        N_("What each K gives over all the universes, beside what textbooks say."),
        answer=True,
    )
    show_holdout: bool = layer(
        False,
        N_("One hold-out"),
        N_("The estimate from a single validation set of a fifth of the rows."),
        when=on_page("estimate"),
    )


class ChooseKValues(ChooseKSettings, ChooseKView, SceneValues): ...
