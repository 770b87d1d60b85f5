"""The stages of the Folds demo's timeline, and what its figure needs."""

from enum import IntEnum

import numpy as np

from bvstudio.demos.common.families import ModelSettings
from bvstudio.demos.common.ranges import error_range
from bvstudio.demos.common.sample import Points
from bvstudio.demos.common.sweep import phrase, value_text
from bvstudio.demos.common.thinning import MOST_DRAWN, curve_grid, drawn_among
from bvstudio.demos.core.settings import declared
from bvstudio.demos.validation.folds.compute import FoldsResult
from bvstudio.demos.validation.folds.settings import FoldsView
from bvstudio.engine.basics import Floats, Ints, Tick
from bvstudio.engine.selection.folds import fold_batches, fold_errors, refit_folds
from bvstudio.text import tr

# How many folds' curves are drawn together.
BUNDLE = 10
# Beyond 100 folds, so many keep their curves, as far as so many rows can be refitted.
MOST_KEPT, MOST_REDRAWN = 400, 2_000_000


class FoldsStage(IntEnum):
    """Frame 0 cuts the rows, frames 1 to K are the folds, and each later stage is one frame."""

    CUT = -1
    FOLD = 0
    MEANS = 1
    WINNER = 2
    REFIT = 3
    TEST = 4


class FoldsPicture:
    """`curves` (models, first folds, G) and `refits` (models, G) are fits on `grid`."""

    def __init__(self, result: FoldsResult, tick: Tick) -> None:
        self.result, self.sample, self.folds = result, result.sample, result.folds
        settings, train, test = result.settings, result.sample.train, result.sample.test
        self.sweep, models = result.sweep, result.sweep.models
        self.x_ends, self.y_ends = (
            (float(values.min()), float(values.max()))
            for values in (np.r_[train.x, test.x], np.r_[train.y, test.y])
        )
        self.grid = curve_grid(models[0], *self.x_ends)
        self.truth = self.sample.truth(self.grid) if self.sample.truth else None
        self.refits = [fit.predict(self.grid) for fit in result.refits]

        drawn = drawn_among(train.rows)
        self.train, self.test = train[drawn], test[drawn_among(test.rows)]
        self._fold_of_drawn = result.fold_of_row[drawn]
        self._place_of_drawn = result.order.argsort()[drawn]

        deviations = (train.y - train.y.mean())[result.order]
        flat = float(fold_errors(deviations, self.folds, settings.metric).mean())
        # A training error near 0 may leave the frame, rather than squash the rest.
        trained = np.maximum(result.train_error, result.cv_error / 5)
        self.error_ends = error_range(flat, result.cv_error / 2, trained)
        self.fold_error_ends = error_range(1.5 * flat, result.fold_errors[:, :MOST_DRAWN])

        kept = min(max(MOST_REDRAWN // len(train), BUNDLE), MOST_KEPT) if self.folds > 100 else None
        dealt, batches = train[result.order], fold_batches(len(train), self.folds, most=kept)
        found = refit_folds(models, dealt.x[None], dealt.y[None], batches, self.grid, tick)
        self.curves = found.curves[:, 0]

    def fold_rows(self, fold: int) -> Ints:
        """Where a fold's rows stand among the training rows."""
        return self.result.order[self.result.edges[fold] : self.result.edges[fold + 1]]

    def parts(self, fold: int) -> tuple[Points, Points, Floats]:
        """The drawn points that train; at least one that validates; and each model's ŷ at those."""
        held, result = self._fold_of_drawn == fold, self.result
        places = self._place_of_drawn[held] if held.any() else result.edges[[fold]]
        validates = self.sample.train[result.order[places]]
        return self.train[~held], validates, validates.y - result.residuals[:, places]

    def stage_at(self, frame: int) -> FoldsStage:
        return FoldsStage(max(frame - self.folds, FoldsStage.FOLD)) if frame else FoldsStage.CUT

    def stage(self, view: FoldsView) -> FoldsStage:
        """The frame's stage, stopped short of any answer that is hidden."""
        last = FoldsStage.TEST if view.show_test else FoldsStage.REFIT
        return min(self.stage_at(view.frame), last if view.show_winner else FoldsStage.MEANS)

    def shown(self, view: FoldsView) -> int:
        """The model that the view asks for, or the nearest one."""
        own = {"degree": view.shown_degree, "penalty": view.shown_penalty}
        return self.sweep.nearest(own.get(self.sweep.setting, self.result.settings.chosen.level))

    @property
    def heading(self) -> str:
        return tr(declared(ModelSettings)[self.sweep.setting].label)

    def value(self, model: int) -> str:
        return value_text(self.sweep, model)

    def name(self, model: int) -> str:
        return phrase(self.sweep, model)

    def showing(self, model: int) -> dict[str, float]:
        """The edit that shows a model."""
        setting = self.sweep.setting
        return {"shown_" * (setting in ("degree", "penalty")) + setting: self.sweep.values[model]}
