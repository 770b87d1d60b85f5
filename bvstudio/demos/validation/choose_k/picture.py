"""What the figure of the Choosing K demo needs."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bvstudio.data.formula import read_formula
from bvstudio.demos.validation.choose_k.compute import MOST_DOTS, ChooseKResult
from bvstudio.demos.validation.choose_k.settings import ChooseKView
from bvstudio.demos.validation.common.notices import GRID_POINTS, rounded
from bvstudio.engine.basics import Floats, Tick, stream
from bvstudio.engine.selection import fold_count
from bvstudio.engine.selection.folds import Model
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
    settings, grid = result.settings, np.linspace(-1.0, 1.0, GRID_POINTS)
    model = Model(settings.degree, settings.penalty)
    bundles = {
        count: fold_count.cross_validate(
            *result.first, count, model, settings.scale, grid, tick
        ).fits[0, :MOST_CURVES]
        for count in (result.folds[0], result.folds[-1])
    }
    # The median shrugs off wild universes, which leave the frame instead.
    typical = float(np.median(result.estimates[-2]))
    return ChooseKPicture(
        result,
        result.mean,
        result.spread,
        result.pessimism,
        stream(0, "jitter").uniform(-1, 1, min(settings.universes, MOST_DOTS)),
        2 * rounded(1.4 * typical, up=True) if typical > result.floor else 1.0,
        grid,
        read_formula(settings.truth, "x")(grid),
        bundles,
    )
