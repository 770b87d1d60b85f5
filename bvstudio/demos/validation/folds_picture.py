"""The view of the Folds demo, the stages of its timeline, and what its figure needs."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np

from bvstudio.demos.demo import View
from bvstudio.demos.regression import on_formula
from bvstudio.demos.sample import Points
from bvstudio.demos.settings import Now, layer, number
from bvstudio.demos.validation.folds_model import FoldsResult, by_degree, by_penalty
from bvstudio.demos.validation.shared import GRID_POINTS, MOST_DRAWN, error_range
from bvstudio.engine.basics import Floats, Ints, Tick, stream
from bvstudio.engine.linear import PolynomialFit, PolynomialProblem
from bvstudio.engine.validation import fold_errors
from bvstudio.text import N_

# How many folds' curves are drawn together.
BUNDLE = 10


def _on(*pages: str) -> Callable[[Now], bool]:
    return lambda now: now.page in pages


@dataclass(frozen=True, kw_only=True)
class FoldsView(View):
    shown_degree: int = number(
        3,
        N_("Degree shown"),
        N_("The model whose fits and working are shown until the winner is known."),
        (0, 15),
        main=True,
        when=lambda now: by_degree(now) and now.page != "holdout",
    )
    shown_penalty: float = number(
        0.0,
        N_("Penalty shown"),
        N_("The model whose fits and working are shown until the winner is known."),
        (0, 1e12),
        slider=(1e-6, 1e6),
        log=True,
        when=lambda now: by_penalty(now) and now.page != "holdout",
    )
    show_winner: bool = layer(
        True, N_("Means and winner"), N_("The mean errors, and the model they pick."), answer=True
    )
    show_test: bool = layer(
        True,
        N_("Test rows"),
        N_("Open the sealed test rows at the last step."),
        answer=True,
        when=_on("folds"),
    )
    show_truth: bool = layer(
        False,
        N_("Truth"),
        N_("The function that made the data."),
        answer=True,
        when=lambda now: on_formula(now) and now.page != "errors",
    )
    show_fold_errors: bool = layer(
        True, N_("Each fold's errors"), N_("One thin line for each fold."), when=_on("errors")
    )
    show_train_error: bool = layer(
        False,
        N_("Training error"),
        N_("Each model's error on the rows that it was fitted on."),
        when=_on("errors"),
    )


class Stage(IntEnum):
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

    def stage_at(self, frame: int) -> Stage:
        return Stage(max(frame - self.folds, Stage.FOLD)) if frame else Stage.CUT

    def stage(self, view: FoldsView) -> Stage:
        """The frame's stage, stopped short of any answer that is hidden."""
        last = Stage.TEST if view.show_test else Stage.REFIT
        return min(self.stage_at(view.frame), last if view.show_winner else Stage.MEANS)

    def shown(self, view: FoldsView) -> int:
        """The model that the view asks for, or the nearest one."""
        if self.by_degree:
            return min(view.shown_degree, len(self.result.models) - 1)
        penalties = np.array([model.penalty for model in self.result.models])
        distances = np.log(penalties + 1e-300) - np.log(view.shown_penalty + 1e-300)
        return int(np.abs(distances).argmin())

    def showing(self, model: int) -> dict[str, float]:
        """The edit that shows a model."""
        degree, penalty = self.result.models[model]
        return {"shown_degree": degree} if self.by_degree else {"shown_penalty": penalty}
