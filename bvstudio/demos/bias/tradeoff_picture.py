"""The result, view and picture of bias.tradeoff."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bvstudio.demos.bias.experiment import Trial
from bvstudio.demos.bias.stage import Stage
from bvstudio.demos.demo import Result, View
from bvstudio.demos.regression import on_formula
from bvstudio.demos.settings import check, gesture, layer, typed
from bvstudio.engine.basics import Floats
from bvstudio.notices import UserError
from bvstudio.text import N_, exact, tr

COMPARED = 3
# A change smaller than this share of the least total error is too small to remark on.
NOTABLE = 0.05


def _clean_compare(values: tuple[float, ...]) -> tuple[float, ...]:
    if len(values) > COMPARED:
        raise UserError(tr("At most three can be compared."))
    return values


@dataclass(frozen=True, kw_only=True)
class TradeoffView(View):
    marked: tuple[float, ...] = gesture(
        (), N_("The value whose fits and diagnosis are shown, or none for the best."), of_data=True
    )
    compare: tuple[float, ...] = typed(
        (),
        N_("Compare"),
        N_("Up to three values along the axis, such as 1,3,5. Leave it empty for the usual ones."),
        of_data=True,
        when=lambda now: now.page == "bundles",
        clean=_clean_compare,
    )
    show_terms: bool = layer(
        True,
        N_("Bias² and variance"),
        N_("The terms that add up to the total error."),
        answer=True,
        when=lambda now: now.page == "curve",
    )
    show_train: bool = layer(
        False,
        N_("Training error"),
        N_("The mean squared error of each fit on its own sample."),
        when=lambda now: now.page == "curve" and now.sweep != "points",
    )
    show_best: bool = layer(
        True,
        N_("Best and diagnosis"),
        N_("The least error, what is wrong with the marked model, and the cure."),
        answer=True,
        when=lambda now: now.page == "curve",
    )
    show_truth: bool = layer(
        True, N_("Truth"), N_("The true function."), answer=True, when=on_formula
    )
    show_closest: bool = layer(
        False,
        N_("Best curve in the set"),
        N_("Of all the curves that the model can make, the closest to the truth."),
        when=lambda now: on_formula(now) and now.show_truth and now.model != "neighbours",
    )
    log_errors: bool = check(
        False,
        N_("Errors on a log scale"),
        N_("Shows very small and very large errors together."),
        when=lambda now: now.page == "curve",
    )


@dataclass(frozen=True, kw_only=True, eq=False)
class Sweep(Result):
    """A trial for each of `values`."""

    sweep: str
    values: list[float]
    trials: list[Trial]

    @cached_property
    def missed(self) -> Floats:
        """bias², or on a table bias² + noise."""
        return np.array([trial.split.missed for trial in self.trials])

    @cached_property
    def surely_missed(self) -> Floats:
        """`missed`, less what chance may have added. Wild fits add a great deal."""
        return np.array([trial.split.missed - trial.chance for trial in self.trials])

    @cached_property
    def variance(self) -> Floats:
        return np.array([trial.split.variance for trial in self.trials])

    @cached_property
    def total(self) -> Floats:
        return np.array([trial.split.total for trial in self.trials])

    @cached_property
    def train_error(self) -> Floats:
        return np.array([trial.universes.tidy(trial.train_error, 2) for trial in self.trials])

    @property
    def noise(self) -> float | None:
        return self.trials[0].split.noise

    @property
    def kind(self) -> str:
        """What the axis counts: penalty, points, or else the kind of model."""
        return self.trials[0].model.kind if self.sweep == "degree" else self.sweep

    @cached_property
    def by_flexibility(self) -> list[int]:
        """The indices from the simplest model to the richest. A large k or λ is simple."""
        order = list(range(len(self.values)))
        return order[::-1] if self.kind in ("neighbours", "penalty") else order

    @cached_property
    def tied(self) -> list[int]:
        """The indices with the least error, the simplest first."""
        return [i for i in self.by_flexibility if self.total[i] <= self.total.min() * (1 + 1e-9)]

    @property
    def best(self) -> int:
        return self.tied[0]

    def clearly_worse(self, index: int) -> bool:
        return bool(self.total[index] > (1 + NOTABLE) * self.total[self.best])

    def nearest(self, value: float) -> int:
        return int(np.abs(np.array(self.values) - np.clip(value, 0, self.values[-1])).argmin())

    def name(self, index: int) -> str:
        if self.sweep == "points":
            return f"N = {self.values[index]:,}"
        if self.sweep == "penalty":
            return f"λ = {exact(self.values[index])}"
        return self.trials[index].model.name

    def place(self, index: int) -> str:
        """A value along the axis, for the middle of a sentence."""
        value = exact(self.values[index])
        if self.kind == "polynomial":
            return tr("degree {value}", value=value)
        if self.kind == "tree":
            return tr("depth {value}", value=value)
        return f"k = {value}" if self.kind == "neighbours" else self.name(index)

    @property
    def missed_name(self) -> str:
        return tr("bias² + noise") if self.noise is None else tr("bias²")

    def numbers(self) -> Mapping[str, object]:
        return {
            "values": self.values,
            "bias_squared": None if self.noise is None else self.missed,
            "variance": self.variance,
            "noise_variance": self.noise,
            "bias_squared_plus_noise": self.missed + (self.noise or 0.0),
            "total": self.total,
            "train_error": self.train_error,
            "best": self.values[self.best],
        }


@dataclass(frozen=True, eq=False)
class Picture:
    """`closest` holds the best curve of each model's set, where there is a truth and a set."""

    sweep: Sweep
    stage: Stage
    closest: list[Floats] | None

    def finished(self, view: TradeoffView) -> bool:
        """The timeline has a frame for each value, and then one for the whole."""
        return view.page != "curve" or view.frame >= len(self.sweep.values)

    def shows_terms(self, view: TradeoffView) -> bool:
        return view.show_terms or view.page != "curve"

    def hides_bias(self, view: TradeoffView) -> bool:
        """Beside the bundles, bias² would tell which mean fit is nearest a hidden truth."""
        return view.page == "bundles" and self.stage.truth is not None and not view.show_truth

    def shows_train(self, view: TradeoffView) -> bool:
        """A learning curve is the training error beside the total."""
        return view.show_train or self.sweep.sweep == "points"

    def marked(self, view: TradeoffView) -> int:
        if not self.finished(view) and view.frame >= 0:
            return view.frame
        if view.marked:
            return self.sweep.nearest(view.marked[0])
        return self.sweep.best if view.show_best else 0

    def compared(self, view: TradeoffView) -> list[int]:
        sweep, last = self.sweep, len(self.sweep.values) - 1
        if view.compare or (sweep.kind == "polynomial" and last >= 5):
            return list(dict.fromkeys(sweep.nearest(value) for value in view.compare or (1, 3, 5)))
        return sorted({0, sweep.best if 0 < sweep.best < last else last // 2, last})

    def gap(self, index: int) -> float:
        """The mean squared distance of the set's best curve from the truth."""
        assert self.closest and self.stage.truth is not None
        gap = float(np.mean((self.closest[index] - self.stage.truth) ** 2))
        return self.sweep.trials[index].universes.tidy(gap, 2)

    def shows_closest(self, view: TradeoffView) -> bool:
        return bool(self.closest) and view.show_closest and view.show_truth
