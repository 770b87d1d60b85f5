"""ŷ = b + w₁x + w₂x² + …, with the weights that minimise Σ(y − ŷ)² + λ Σ(sₖwₖ)².

With the columns 1, x, x², … as A, they solve the normal equations (AᵀA + λS²)w = Aᵀy. sₖ is 1 for
raw weights, or the standard deviation of xᵏ for standardised ones, and 0 for b.
The lasso adds λ Σ|sₖwₖ| instead. Further inputs get one weight each, after the powers of the first.

Only this file chooses a solver. For one input it is the exact one for a single sample, and floats
for many, unless floats would lose their digits. Several inputs go to ridge.py, and the lasso to
its path, alone or in many samples at once.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Self, TypeVar

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints, Tick, no_tick, part_of
from bvstudio.engine.decomposition import closest_polynomial
from bvstudio.engine.models.encoding import Product, as_matrix
from bvstudio.engine.models.groups import FeatureFit, GroupProblem, Inputs
from bvstudio.engine.models.linear import (
    PenaltyKind,
    WeightedSum,
    lasso_fits,
    lasso_fits_each,
    weighted_sums,
)
from bvstudio.engine.models.model import Fit, Fits, LeaveOneOut, Model, Scale, by_sample
from bvstudio.engine.models.solvers.batched import PolynomialFits as PolynomialFits
from bvstudio.engine.models.solvers.batched import PolynomialProblems
from bvstudio.engine.models.solvers.exact import PolynomialFit as PolynomialFit
from bvstudio.engine.models.solvers.exact import PolynomialProblem
from bvstudio.engine.models.solvers.leverage import left_out_residuals
from bvstudio.engine.models.solvers.ridge import RidgeProblem

MAX_DEGREE = 15
# Fewer samples than this follow their lasso paths sooner one by one.
FEWEST_TOGETHER = 3

T = TypeVar("T")


@dataclass(frozen=True)
class Polynomial(Model):
    degree: int
    penalty: float = 0.0
    scale: Scale = "standard"
    penalty_kind: PenaltyKind = "ridge"

    key, flexibility, several_inputs = "polynomial", "degree", True

    @property
    def is_lasso(self) -> bool:
        return self.penalty_kind == "lasso" and self.penalty > 0

    def products(self, inputs: int) -> list[Product]:
        return [(0,) * k for k in range(1, self.degree + 1)] + [(j,) for j in range(1, inputs)]

    def fit(self, x: Floats, y: Floats) -> Fit:
        if x.ndim > 1 or self.is_lasso:
            return self.fit_each([self], x, y)[0]
        return self._exact(x, y)

    def _exact(self, x: Floats, y: Floats) -> PolynomialFit:
        return PolynomialProblem(x, y, self.degree, self.scale).fit(self.degree, self.penalty)

    def usual(self, rows: int) -> range:
        return range(MAX_DEGREE + 1)

    @classmethod
    def fit_each(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Sequence[Fit]:
        fits: dict[Self, Fit] = {}
        lassos, ridges = ([m for m in models if m.is_lasso == lasso] for lasso in (True, False))
        if ridges:
            solve = cls._one_input if x.ndim == 1 else cls._several
            share = len(ridges) / len(models)
            fits |= zip(ridges, solve(ridges, x, y, part_of(tick, 0, share)), strict=True)
        rest = part_of(tick, len(ridges) / len(models), 1)
        fits |= cls._along_paths(lassos, partial(lasso_fits, x, y), as_matrix(x).shape[1], rest)
        return [fits[model] for model in models]

    @classmethod
    def _along_paths(
        cls,
        lassos: Sequence[Self],
        path: Callable[[list[Product], list[float], Scale, Tick], Sequence[T]],
        inputs: int,
        tick: Tick,
    ) -> dict[Self, T]:
        """One path serves all the penalties of a degree."""
        fits: dict[Self, T] = {}
        for degree in dict.fromkeys(model.degree for model in lassos):
            alike = [model for model in lassos if model.degree == degree]
            terms, penalties = alike[0].products(inputs), [model.penalty for model in alike]
            own = part_of(tick, len(fits) / len(lassos), (len(fits) + len(alike)) / len(lassos))
            fits |= zip(alike, path(terms, penalties, alike[0].scale, own), strict=True)
        return fits

    @classmethod
    def _several(cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick) -> Sequence[Fit]:
        degrees, scale = {model.degree for model in models}, models[0].scale
        problem = GroupProblem(Inputs.of(x), y, max(degrees), 1, scale, part_of(tick, 0, 0.7))
        reduced: dict[int, RidgeProblem] = {}
        fits = []
        for done, model in enumerate(models):
            tick(0.7 + 0.3 * done / len(models))
            own = reduced[model.degree] = reduced.get(model.degree) or problem.reduced(model.degree)
            determined = own.rank == own.size or model.penalty > 0
            solution = problem.solve(model.penalty, own)
            fits.append(FeatureFit(problem, own, model.penalty, solution, determined))
        return fits

    @classmethod
    def predict_each(cls, fits: Sequence[Fit], x: Floats, tick: Tick = no_tick) -> Floats:
        path = [fit for fit in fits if isinstance(fit, WeightedSum)]
        if len(path) == len(fits) and all(fit.terms is path[0].terms for fit in path):
            return weighted_sums(path[0].terms, np.array([fit.weights for fit in path]), x, tick)
        shared = [fit for fit in fits if isinstance(fit, FeatureFit)]
        if len(shared) < len(fits):
            return super().predict_each(fits, x, tick)
        return shared[0].problem.predict(Inputs.of(x), np.array([f.solution for f in shared]), tick)

    @classmethod
    def _one_input(cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick) -> Sequence[Fit]:
        problem = PolynomialProblem(x, y, max(m.degree for m in models), models[0].scale)
        return cls._solved(models, problem, tick)

    @classmethod
    def refit_each(
        cls, models: Sequence[Self], earlier: Fit, x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Sequence[Fit]:
        if isinstance(earlier, PolynomialFit) and all(
            m.degree <= earlier.degree and m.scale == earlier.problem.scale and not m.is_lasso
            for m in models
        ):
            return cls._solved(models, earlier.problem, tick)
        return cls.fit_each(models, x, y, tick)

    @classmethod
    def _solved(
        cls, models: Sequence[Self], problem: PolynomialProblem, tick: Tick
    ) -> Sequence[Fit]:
        fits: list[PolynomialFit] = []
        for penalty, alike in groupby(models, lambda model: model.penalty):
            degrees = [model.degree for model in alike]
            shares = len(fits) / len(models), (len(fits) + len(degrees)) / len(models)
            fits += problem.fits(degrees, penalty, part_of(tick, *shares), counted=True)
        return fits

    @classmethod
    def fit_many(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Iterator[Fits]:
        lassos, ridges = ([m for m in models if m.is_lasso == lasso] for lasso in (True, False))
        if x.ndim == 2 and not lassos:
            return cls.ridge_many(models, x, y, tick)
        if not lassos or len(x) < FEWEST_TOGETHER:
            return by_sample(lambda at, own: cls.fit_each(models, x[at], y[at], own), x, tick)
        fits: dict[Self, Fits] = {}
        if ridges:
            fits |= zip(ridges, cls.fit_many(ridges, x, y, part_of(tick, 0, 0)), strict=True)
        inputs = np.atleast_3d(x).shape[2]
        fits |= cls._along_paths(lassos, partial(lasso_fits_each, x, y), inputs, tick)
        return (fits[model] for model in models)

    @classmethod
    def ridge_many(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Iterator[PolynomialFits]:
        """`fit_many`, for one input and no lasso."""
        problems = PolynomialProblems(x, y, max(m.degree for m in models), models[0].scale)
        for model in models:
            fits = problems.fit(model.degree, model.penalty)
            lost = problems.lost(model.degree, model.penalty)
            for done, sample in enumerate(lost):
                tick(done / len(lost))
                fit = model._exact(x[sample], y[sample])
                basis = fit.problem.basis
                fits.nodes[:, sample], fits.sizes[:, sample] = basis.nodes, basis.sizes
                fits.weights[:, sample] = fit.newton_weights
            yield fits

    @property
    def cost(self) -> int:
        return 100 if self.is_lasso else 1

    @property
    def leave_one_out(self) -> LeaveOneOut | None:
        return None if self.penalty else _leave_one_out

    @property
    def curve_degree(self) -> int:
        return self.degree

    @property
    def least_rows(self) -> int:
        return self.degree + 3

    @property
    def steady_rows(self) -> int:
        return 0 if self.penalty else 4 * self.degree

    @property
    def closest(self) -> Callable[[Floats], Floats]:
        return partial(closest_polynomial, degree=self.degree)


def _leave_one_out(
    models: Sequence[Polynomial], x: Floats, y: Floats, tick: Tick
) -> tuple[Floats, Ints, Bools]:
    degrees = np.array([model.degree for model in models])
    residuals, unsafe, rank = left_out_residuals(x, y, int(degrees.max()), tick)
    return residuals[degrees], unsafe, degrees < rank
