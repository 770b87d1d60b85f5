"""What the figure of the Choosing K demo needs."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bvstudio.demos.common.ranges import round_up, rounded
from bvstudio.demos.common.sample import truth_at
from bvstudio.demos.common.thinning import curve_grid
from bvstudio.demos.validation.choose_k.compute import MOST_DOTS, ChooseKResult
from bvstudio.demos.validation.choose_k.settings import ChooseKView
from bvstudio.engine.basics import Floats, Tick, stream
from bvstudio.engine.selection.folds import fold_batches, refit_folds
from bvstudio.text import tr

MOST_CURVES = 30


@dataclass(frozen=True, eq=False)
class ChooseKPicture:
    """`bundles` holds the first universe's fits on `grid`, for the least and the greatest K."""

    result: ChooseKResult
    mean: Floats
    spread: Floats
    pessimism: Floats
    # Sideways shifts that keep the universes' dots apart.
    jitter: Floats
    top: float
    grid: Floats
    truth: Floats
    bundles: Mapping[int, Floats]

    def name(self, index: int) -> str:
        """The name of a line of the estimates."""
        folds = self.result.folds
        if index == len(folds):
            return tr("hold-out")
        return (
            f"{folds[index]} = N"
            if folds[index] == self.result.settings.points
            else str(folds[index])
        )

    def lines(self, view: ChooseKView) -> list[int]:
        """The lines of the estimates that show, from left to right."""
        count = len(self.result.folds)
        return [count] * view.show_holdout + list(range(count))


def prepare(result: ChooseKResult, tick: Tick) -> ChooseKPicture:
    settings, model = result.settings, result.settings.chosen
    grid, bundles = curve_grid(model, -1.0, 1.0), {}
    for count in () if settings.label else (result.folds[0], result.folds[-1]):
        batches = fold_batches(settings.points, count, most=MOST_CURVES)
        bundles[count] = refit_folds([model], *result.first, batches, grid, tick).curves[0, 0]
    # The median shrugs off wild universes, which leave the frame instead.
    typical = float(np.median(result.estimates[-2]))
    top = 2 * rounded(1.4 * typical, up=True) if typical > result.floor else 1.0
    if settings.label:
        top = min(round_up(max(1.05 * float(result.estimates.max()), 0.1)), 1.04)
    return ChooseKPicture(
        result,
        result.mean,
        result.spread,
        result.pessimism,
        stream(0, "jitter").uniform(-1, 1, min(settings.universes, MOST_DOTS)),
        top,
        grid,
        grid[:0] if settings.label else truth_at(settings, grid),
        bundles,
    )
