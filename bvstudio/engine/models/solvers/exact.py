"""Polynomial least squares: minimise Σ(y − ŷ)² + λ Σ (sₖwₖ)², where ŷ = b + Σ wₖxᵏ.

sₖ is 1 for raw weights, or the standard deviation of the column xᵏ for standardised ones.

The columns 1, x, x², … are so nearly parallel that floats cannot tell them apart. So the rows
are fitted in Newton's basis, which spans the same curves and is well conditioned. The penalty is
still on the raw weights, and may span hundreds of orders of magnitude; the normal equations are
at most 16 × 16, so they are solved in long decimals.
"""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from functools import cached_property
from math import log10, nan

import numpy as np
from numpy.typing import NDArray

from bvstudio.engine.basics import Floats, Tick, no_tick
from bvstudio.engine.models.model import Fit, Scale

Decimals = NDArray[np.object_]


@dataclass(frozen=True, eq=False)
class NewtonBasis:
    """N₀ = 1, Nₖ₊₁ = Nₖ · (x − nodes[k]) / sizes[k].

    The first `rank` columns are independent on the rows, and the others are exactly 0 there.
    """

    nodes: Floats
    sizes: Floats
    rank: int

    @staticmethod
    def on(x: Floats, degree: int) -> "NewtonBasis":
        """Each node is the row where the last column is largest (Leja's order)."""
        nodes, sizes, rank = np.zeros(degree), np.ones(degree), 1
        column, row = np.ones(len(x)), int(np.argmin(np.abs(x)))
        for k in range(degree):
            nodes[k] = x[row]
            column *= x - nodes[k]
            row = int(np.argmax(np.abs(column)))
            if column[row]:
                sizes[k], rank = abs(column[row]), k + 2
                column /= sizes[k]
            else:
                sizes[k] = np.ptp(x) or 1.0
        return NewtonBasis(nodes, sizes, rank)

    def columns(self, x: Floats, degree: int) -> Floats:
        """N₀(x) … N_degree(x), of shape (*x.shape, degree + 1)."""
        columns = np.ones((degree + 1, *np.shape(x)))
        with np.errstate(over="ignore", invalid="ignore"):
            for k in range(degree):
                columns[k + 1] = columns[k] * ((x - self.nodes[k]) / self.sizes[k])
        return columns.transpose(*range(1, columns.ndim), 0)

    def powers(self, degree: int) -> Decimals:
        """Column k holds the weights of 1, x, x², … in Nₖ. Shape (degree + 1, degree + 1)."""
        powers = np.full((degree + 1, degree + 1), Decimal(0))
        powers[0, 0] = Decimal(1)
        for k in range(degree):
            powers[1 : k + 2, k + 1] = powers[: k + 1, k]
            powers[: k + 1, k + 1] -= Decimal(self.nodes[k]) * powers[: k + 1, k]
            powers[: k + 2, k + 1] /= Decimal(self.sizes[k])
        return powers


@dataclass(frozen=True, eq=False)
class PolynomialFit(Fit):
    """With a penalty, `parameters` is NaN unless it was asked for."""

    problem: "PolynomialProblem"
    solution: Decimals
    determined: bool = True
    parameters: float = np.nan

    @property
    def degree(self) -> int:
        return len(self.solution) - 1

    @cached_property
    def newton_weights(self) -> Floats:
        return self.solution.astype(np.float64)

    def predict(self, x: Floats) -> Floats:
        """ŷ, in the shape of x."""
        basis, weights = self.problem.basis, self.newton_weights
        value = np.full(np.shape(x), weights[-1])
        with np.errstate(over="ignore", invalid="ignore"):
            for k in reversed(range(self.degree)):
                value = value * ((x - basis.nodes[k]) / basis.sizes[k]) + weights[k]
        return value

    @cached_property
    def coefficients(self) -> Floats:
        """[b, w₁, …], in the data's units."""
        return self._times(self.problem.powers)

    def columns(self, x: Floats) -> Floats:
        return self.problem.basis.columns(x, self.degree)

    @cached_property
    def to_coefficients(self) -> Floats:
        return self.problem.powers[: self.degree + 1, : self.degree + 1].astype(np.float64)

    @cached_property
    def penalised_weights(self) -> Floats:
        """[s₁w₁, …]: the numbers whose squares the penalty adds up."""
        return self._times(self.problem.penalised)[1:]

    def _times(self, matrix: Decimals) -> Floats:
        size = len(self.solution)
        with self.problem.precision(size):
            return np.asarray(matrix[:size, :size] @ self.solution, dtype=np.float64)


class PolynomialProblem:
    """The sums over the rows x, y (shape (N,)), made once for any penalty and lower degree."""

    def __init__(self, x: Floats, y: Floats, degree: int, scale: Scale = "standard") -> None:
        self.x, y = np.asarray(x, dtype=np.float64), np.asarray(y, dtype=np.float64)
        self.degree, self.scale = degree, scale
        self.basis = NewtonBasis.on(self.x, degree)
        columns = self.basis.columns(self.x, degree)
        self._mean = float(y.mean())
        self._gram = _decimals(columns.T @ columns)
        self._moments = _decimals(columns.T @ (y - self._mean))
        self._reach = float(np.abs(self.x).max()) or 1.0
        # Each power of x widens the range of the penalty's entries by about this many digits.
        smallest = float(self.basis.sizes.min(initial=self._reach))
        width = 1 + log10(self._reach) - log10(smallest)
        self._digits = 60 + round(2 * degree * width)

    def precision(self, size: int | None = None) -> AbstractContextManager[Context]:
        """Enough digits for the first `size` weights, or for all."""
        # Where the rows leave a weight free the penalty alone fixes it. If x is large, the raw
        # penalty on each further power is smaller by a factor x², and must not be rounded away.
        free = max((size or self.degree + 1) - self.basis.rank, 0)
        extra = 2 * free * max(log10(self._reach), 0) if self.scale != "standard" else 0
        return localcontext(Context(prec=self._digits + round(extra)))

    @cached_property
    def powers(self) -> Decimals:
        with self.precision():
            return self.basis.powers(self.degree)

    @cached_property
    def penalised(self) -> Decimals:
        """P, which turns Newton weights into [0, s₁w₁, s₂w₂, …]."""
        spreads = np.full(self.degree + 1, Decimal(1))
        spreads[0] = Decimal(0)
        with self.precision():
            power = np.ones(len(self.x))
            for k in range(1, self.degree + 1 if self.scale == "standard" else 0):
                power *= self.x / self._reach
                spreads[k] = Decimal(power.std() or 1.0) * Decimal(self._reach) ** k
            return np.asarray(spreads[:, None] * self.powers)

    @cached_property
    def _penalty_gram(self) -> Decimals:
        gram = np.full(self._gram.shape, Decimal(0))
        with self.precision():
            for k, row in enumerate(self.penalised):
                gram[k:, k:] += np.outer(row[k:], row[k:])
        return gram

    def fit(self, degree: int, penalty: float = 0.0) -> PolynomialFit:
        return self.fits([degree], penalty)[0]

    def fits(
        self, degrees: list[int], penalty: float = 0.0, tick: Tick = no_tick, counted: bool = False
    ) -> list[PolynomialFit]:
        """Solve (AᵀA + λPᵀP)c = Aᵀy. Lower degrees are its corners, so one elimination serves all.

        Where the rows leave a choice, the curve of the lowest degree is taken. `counted`
        asks for the effective number of parameters, tr (AᵀA + λPᵀP)⁻¹AᵀA, at thrice the work.
        """
        size = max(degrees) + 1 if penalty else min(max(degrees) + 1, self.basis.rank)
        fits = []
        with self.precision(size):
            left, right = self._gram[:size, :size].copy(), self._moments[:size].copy()
            if penalty:
                left += Decimal(float(penalty)) * self._penalty_gram[:size, :size]
            # The matrix is symmetric, so only its upper half is kept up to date.
            for k in range(size - 1):
                tick(k / size)
                shares = left[k, k + 1 :] / left[k, k]
                right[k + 1 :] -= shares * right[k]
                for row, share in enumerate(shares, k + 1):
                    left[row, row:] -= share * left[k, row:]
            counts = np.full(size, nan) if penalty else np.arange(1.0, size + 1)
            if penalty and counted:
                counts = self._traces(left)
            for degree in degrees:
                solution = np.full(degree + 1, Decimal(0))
                used = min(degree + 1, size)
                for k in reversed(range(used)):
                    known = left[k, k + 1 : used] @ solution[k + 1 : used]
                    solution[k] = (right[k] - known) / left[k, k]
                solution[0] += Decimal(self._mean)
                fits.append(PolynomialFit(self, solution, used == degree + 1, counts[used - 1]))
        return fits

    def _traces(self, eliminated: Decimals) -> Floats:
        """Each degree's trace. The same elimination, on both sides of AᵀA, leaves its terms."""
        size = len(eliminated)
        gram = self._gram[:size, :size].copy()
        for k in range(size - 1):
            shares = eliminated[k, k + 1 :] / eliminated[k, k]
            rest = gram[k, k + 1 :] - shares * (gram[k, k] / 2)
            for at in range(len(shares)):
                row = k + 1 + at
                gram[row, row:] -= shares[at] * rest[at:] + rest[at] * shares[at:]
        return np.cumsum((gram.diagonal() / eliminated.diagonal()).astype(np.float64).clip(0, 1))


def _decimals(values: Floats) -> Decimals:
    return np.array([Decimal(v) for v in values.ravel().tolist()]).reshape(values.shape)
