"""What bias.tradeoff shows in one view."""

from dataclasses import dataclass

import numpy as np

from bvstudio.demos.bias.common.limits import PlotLimits
from bvstudio.demos.bias.tradeoff.compute import TradeoffResult
from bvstudio.demos.bias.tradeoff.settings import TradeoffView
from bvstudio.engine.basics import Floats, Tick


@dataclass(frozen=True, eq=False)
class TradeoffPicture:
    """`closest` holds the best curve of each model's set, where there is a truth and a set."""

    result: TradeoffResult
    limits: PlotLimits
    closest: list[Floats]

    def finished(self, view: TradeoffView) -> bool:
        """The timeline has a frame for each value, and then one for the whole."""
        return view.page != "curve" or view.frame >= len(self.result.sweep.values)

    def shows_terms(self, view: TradeoffView) -> bool:
        return (view.show_terms or view.page != "curve") and not self.result.by_median

    def hides_bias(self, view: TradeoffView) -> bool:
        """Beside the bundles, bias² would tell which mean fit is nearest a hidden truth."""
        return view.page == "bundles" and self.limits.truth is not None and not view.show_truth

    def shows_train(self, view: TradeoffView) -> bool:
        """A learning curve is the training error beside the total."""
        return view.show_train or self.result.sweep.setting == "points"

    def marked(self, view: TradeoffView) -> int:
        if not self.finished(view) and view.frame >= 0:
            return view.frame
        if view.marked:
            return self.result.sweep.nearest(view.marked[0])
        return self.result.best if view.show_best else 0

    def compared(self, view: TradeoffView) -> list[int]:
        result, last = self.result, len(self.result.sweep.values) - 1
        if view.compare or (result.sweep.setting == "degree" and last >= 5):
            return list(
                dict.fromkeys(result.sweep.nearest(value) for value in view.compare or (1, 3, 5))
            )
        if result.averaging:
            return sorted({0, last // 2, last})
        if result.by_median:
            return sorted({result.best, int(result.median.argmax()), last})
        return sorted({0, result.best if 0 < result.best < last else last // 2, last})

    def gap(self, index: int) -> float:
        """The mean squared distance of the set's best curve from the truth."""
        assert self.closest and self.limits.truth is not None
        gap = float(np.mean((self.closest[index] - self.limits.truth) ** 2))
        return self.result.trials[index].universes.tidy(gap, 2)

    def shows_closest(self, view: TradeoffView) -> bool:
        return bool(self.closest) and view.show_closest and view.show_truth


def prepare(result: TradeoffResult, tick: Tick) -> TradeoffPicture:
    limits = PlotLimits.of(result.trials[0].universes)
    truth, models = limits.truth, result.sweep.models
    closest = [] if truth is None else [model.closest(truth) for model in models if model.closest]
    return TradeoffPicture(result, limits, closest)
