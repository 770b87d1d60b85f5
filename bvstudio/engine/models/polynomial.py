"""ŷ = b + w₁x + w₂x² + …, with the weights that minimise Σ(y − ŷ)² + λ Σ(sₖwₖ)².

With the columns 1, x, x², … as A, they solve the normal equations (AᵀA + λS²)w = Aᵀy. sₖ is 1 for
raw weights, or the standard deviation of xᵏ for standardised ones, and 0 for b.

Only this file chooses a solver: the exact one for a single sample, and floats for many, unless
floats would lose their digits.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Self

import numpy as np

from bvstudio.engine.basics import Bools, Floats, Ints, Tick, no_tick, part_of
from bvstudio.engine.decomposition import closest_polynomial
from bvstudio.engine.models.model import LeaveOneOut, Model, Scale
from bvstudio.engine.models.solvers.batched import PolynomialFits as PolynomialFits
from bvstudio.engine.models.solvers.batched import PolynomialProblems
from bvstudio.engine.models.solvers.exact import PolynomialFit as PolynomialFit
from bvstudio.engine.models.solvers.exact import PolynomialProblem
from bvstudio.engine.models.solvers.leverage import left_out_residuals

MAX_DEGREE = 15


@dataclass(frozen=True)
class Polynomial(Model):
    degree: int
    penalty: float = 0.0
    scale: Scale = "standard"

    key, flexibility = "polynomial", "degree"

    def fit(self, x: Floats, y: Floats) -> PolynomialFit:
        return PolynomialProblem(x, y, self.degree, self.scale).fit(self.degree, self.penalty)

    def usual(self, rows: int) -> range:
        return range(MAX_DEGREE + 1)

    @classmethod
    def fit_each(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> list[PolynomialFit]:
        problem = PolynomialProblem(x, y, max(m.degree for m in models), models[0].scale)
        fits: list[PolynomialFit] = []
        for penalty, alike in groupby(models, lambda model: model.penalty):
            degrees = [model.degree for model in alike]
            shares = len(fits) / len(models), (len(fits) + len(degrees)) / len(models)
            fits += problem.fits(degrees, penalty, part_of(tick, *shares), counted=True)
        return fits

    @classmethod
    def fit_many(
        cls, models: Sequence[Self], x: Floats, y: Floats, tick: Tick = no_tick
    ) -> Iterator[PolynomialFits]:
        problems = PolynomialProblems(x, y, max(m.degree for m in models), models[0].scale)
        for model in models:
            fits = problems.fit(model.degree, model.penalty)
            lost = problems.lost(model.degree, model.penalty)
            for done, sample in enumerate(lost):
                tick(done / len(lost))
                fit = model.fit(x[sample], y[sample])
                basis = fit.problem.basis
                fits.nodes[:, sample], fits.sizes[:, sample] = basis.nodes, basis.sizes
                fits.weights[:, sample] = fit.newton_weights
            yield fits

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
