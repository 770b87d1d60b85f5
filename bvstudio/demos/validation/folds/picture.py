"""The stages of the Folds demo's timeline, and what its figure needs."""

from enum import IntEnum
from functools import lru_cache

import numpy as np

from bvstudio.demos.common.sample import Points
from bvstudio.demos.validation.common.notices import GRID_POINTS, MOST_DRAWN, error_range
from bvstudio.demos.validation.folds.compute import FoldsResult
from bvstudio.demos.validation.folds.settings import FoldsView, by_degree
from bvstudio.engine.basics import Floats, Ints, Tick, stream
from bvstudio.engine.models.solvers.exact import PolynomialFit, PolynomialProblem
from bvstudio.engine.selection.folds import fold_errors
from bvstudio.text import exact, tr

# How many folds' curves are drawn together.
BUNDLE = 10


class FoldsStage(IntEnum):
    """Frame 0 cuts the rows, frames 1 to K are the folds, and each later stage is one frame."""

    CUT = -1
    FOLD = 0
    MEANS = 1
    WINNER = 2
    REFIT = 3
    TEST = 4


class FoldsPicture:
    """Leave-one-out may have 200,000 folds, so a fold's curve is fitted when it is first shown."""

    def __init__(self, result: FoldsResult, tick: Tick) -> None:
        self.result, self.sample, self.folds = result, result.sample, result.folds
        settings, train, test = result.settings, result.sample.train, result.sample.test
        self.by_degree = by_degree(settings)
        self.x_ends, self.y_ends = (
            (float(values.min()), float(values.max()))
            for values in (np.r_[train.x, test.x], np.r_[train.y, test.y])
        )
        self.grid = np.linspace(*self.x_ends, GRID_POINTS)
        self.truth = self.sample.truth(self.grid) if self.sample.truth else None
        self.refit = result.refit.predict(self.grid)

        random = stream(settings.seed, "rows drawn")
        self._drawn = np.sort(random.permutation(len(train))[:MOST_DRAWN])
        self._fold_of_drawn = result.fold_of_row[self._drawn]
        self.train, self.test = train[self._drawn], test[random.permutation(len(test))[:MOST_DRAWN]]

        deviations = (train.y - train.y.mean())[result.order]
        flat = float(fold_errors(deviations, self.folds, settings.metric).mean())
        # A training error near 0 may leave the frame, rather than squash the rest.
        trained = np.maximum(result.train_error, result.cv_error / 5)
        self.error_ends = error_range(flat, result.cv_error / 2, trained)
        self.fold_error_ends = error_range(1.5 * flat, result.fold_errors[:, :MOST_DRAWN])

        self._problem = lru_cache(4 * BUNDLE)(self._make_problem)
        self.fit = lru_cache(256)(self._make_fit)
        for fold in range(min(self.folds, BUNDLE)):
            tick(fold / BUNDLE)
            self._problem(fold)

    def fold_rows(self, fold: int) -> Ints:
        """Where a fold's rows stand among the training rows."""
        return self.result.order[self.result.edges[fold] : self.result.edges[fold + 1]]

    def parts(self, fold: int) -> tuple[Points, Points]:
        """The drawn points that train, and those that validate: always at least one."""
        held = self._fold_of_drawn == fold
        validates = self.train[held] if held.any() else self.sample.train[self.fold_rows(fold)[:1]]
        return self.train[~held], validates

    def bundle(self, model: int) -> Floats:
        """The first folds' fits on the grid."""
        folds = range(min(self.folds, BUNDLE))
        return np.array([self.fit(fold, model).predict(self.grid) for fold in folds])

    def _make_problem(self, fold: int) -> PolynomialProblem:
        train, settings = self.sample.train, self.result.settings
        x, y = (np.delete(values, self.fold_rows(fold)) for values in (train.x, train.y))
        return PolynomialProblem(x, y, settings.max_degree, settings.scale)

    def _make_fit(self, fold: int, model: int) -> PolynomialFit:
        return self._problem(fold).fit(*self.result.models[model])

    def stage_at(self, frame: int) -> FoldsStage:
        return FoldsStage(max(frame - self.folds, FoldsStage.FOLD)) if frame else FoldsStage.CUT

    def stage(self, view: FoldsView) -> FoldsStage:
        """The frame's stage, stopped short of any answer that is hidden."""
        last = FoldsStage.TEST if view.show_test else FoldsStage.REFIT
        return min(self.stage_at(view.frame), last if view.show_winner else FoldsStage.MEANS)

    def shown(self, view: FoldsView) -> int:
        """The model that the view asks for, or the nearest one."""
        if self.by_degree:
            return min(view.shown_degree, len(self.result.models) - 1)
        penalties = np.array([model.penalty for model in self.result.models])
        distances = np.log(penalties + 1e-300) - np.log(view.shown_penalty + 1e-300)
        return int(np.abs(distances).argmin())

    def value(self, model: int) -> str:
        """The degree or penalty that tells a model from the others."""
        degree, penalty = self.result.models[model]
        return str(degree) if self.by_degree else exact(penalty, 3)

    def name(self, model: int) -> str:
        value = self.value(model)
        return tr("degree {degree}", degree=value) if self.by_degree else f"λ = {value}"

    def showing(self, model: int) -> dict[str, float]:
        """The edit that shows a model."""
        degree, penalty = self.result.models[model]
        return {"shown_degree": degree} if self.by_degree else {"shown_penalty": penalty}
