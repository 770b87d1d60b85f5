"""Polynomial least squares in many universes at once: minimise Σ(y − ŷ)² + λ Σ (sₖwₖ)² in each.

The method is that of exact.py: Newton's basis on each universe's own rows, then the normal
equations. Here it runs in floats, and every step serves all universes. Inside this module the
universe is the last axis, so that NumPy's inner loop is the long one. `least_squares_each` does the
same for columns that are given.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from bvstudio.engine.basics import RANK_TOLERANCE, Bools, Floats, Ints, blocks
from bvstudio.engine.models.model import Scale

# Samples up to this size are summed across universes; longer ones go to matrix products.
SHORT = 40
# Elimination that shrinks a pivot further than this has cancelled too many digits.
LEAST_PIVOT = 1e-5
# A penalty on raw weights that cancel over more digits than this needs exact.py's long decimals.
MOST_DIGITS = 11


@dataclass(frozen=True, eq=False)
class PolynomialFits:
    """ŷ = Σ weights[k] · Nₖ(x), where N₀ = 1 and Nₖ₊₁ = Nₖ · (x − nodes[k]) / sizes[k].

    `determined` (universes,) is false where other curves of this degree fit equally well.
    """

    nodes: Floats
    sizes: Floats
    weights: Floats
    determined: Bools

    def predict(self, x: Floats) -> Floats:
        """ŷ of shape (universes, G), for x of shape (G,) or (universes, G)."""
        x = np.asarray(x, dtype=np.float64)
        universes, count = len(self.determined), x.shape[-1]
        order: Literal["C", "F"] = "F" if count <= SHORT else "C"
        x = np.broadcast_to(x if x.ndim == 1 else np.asarray(x, order=order), (universes, count))
        predictions = np.empty((universes, count), order=order)
        with np.errstate(over="ignore", invalid="ignore"):
            for part in blocks(universes, count):
                value = predictions[part]
                factor = np.empty_like(value)
                value[:] = self.weights[-1, part, None]
                for k in reversed(range(len(self.weights) - 1)):
                    value *= np.subtract(x[part], self.nodes[k, part, None], out=factor)
                    value *= 1 / self.sizes[k, part, None]
                    value += self.weights[k, part, None]
        return predictions


class PolynomialProblems:
    """The sums over x, y (shape (universes, N)), made once for any penalty and lower degree."""

    def __init__(self, x: Floats, y: Floats, degree: int, scale: Scale = "standard") -> None:
        self.x, self.y = np.asarray(x, dtype=np.float64), np.asarray(y, dtype=np.float64)
        self.degree, self.scale = degree, scale
        universes, count = self.x.shape
        self.nodes, self.sizes = np.zeros((degree, universes)), np.ones((degree, universes))
        # How many of the columns are independent. The others are exactly 0 on the rows.
        self.rank: Ints = np.ones(universes, dtype=np.intp)
        self.mean = self.y @ np.full(count, 1 / count)
        # [AᵀA | Aᵀy], of which only the upper half is used.
        self.sums = np.zeros((degree + 1, degree + 2, universes))
        self._last: tuple[float, Floats, Bools] | None = None
        for part in blocks(universes, count):
            self._add_up(part, self.y[part])

    def _add_up(self, part: slice, y: Floats) -> None:
        universes, count = y.shape
        size, each = self.degree + 1, np.arange(universes)
        if count <= SHORT:
            x = np.ascontiguousarray(self.x[part].T)
            columns = np.empty((size + 1, count, universes))
        else:
            x = self.x[part].T
            columns = np.empty((universes, size + 1, count)).transpose(1, 2, 0)
        columns[0], columns[size] = 1.0, y.T - self.mean[part]
        row = np.abs(x).argmin(axis=0)
        # Each node is the row where the last column is largest (Leja's order).
        for k in range(self.degree):
            self.nodes[k, part] = x[row, each]
            column = np.subtract(x, self.nodes[k, part], out=columns[k + 1])
            column *= columns[k]
            row = np.abs(column).argmax(axis=0)
            largest = np.abs(column[row, each])
            independent = largest > 1e-300
            self.rank[part] += independent
            if not independent.all():
                column *= independent
                largest = np.where(independent, largest, self.sizes[0, part])
            self.sizes[k, part] = largest
            column *= 1 / largest
        if count <= SHORT:
            for k in range(size):
                np.einsum("nu,jnu->ju", columns[k], columns[k:], out=self.sums[k, k:, part])
        else:
            rows = columns.transpose(2, 0, 1)
            self.sums[..., part] = (rows[:, :size] @ rows.transpose(0, 2, 1)).transpose(1, 2, 0)

    @cached_property
    def _plain(self) -> Floats:
        return _eliminate(self.sums.copy())

    @cached_property
    def _penalised(self) -> Floats:
        """P, which turns Newton weights into [0, s₁w₁, s₂w₂, …]. Shape (size, size, universes)."""
        size = self.degree + 1
        x = np.asarray(self.x.T, order="C" if self.x.shape[1] <= SHORT else "F")
        reach = np.abs(x).max(axis=0)
        reach[reach == 0] = 1.0
        # Powers of x / reach cannot overflow.
        powers = np.zeros((size, size, len(reach)))
        powers[0, 0] = 1.0
        for k in range(self.degree):
            powers[1 : k + 2, k + 1] = powers[: k + 1, k]
            powers[: k + 1, k + 1] -= self.nodes[k] / reach * powers[: k + 1, k]
            powers[: k + 2, k + 1] *= np.minimum(reach / self.sizes[k], 1e20)
        powers[0] = 0.0
        unit, power = x / reach, np.ones_like(x)
        for k in range(1, size):
            if self.scale == "standard":
                power *= unit
                spread = power.std(axis=0)
                powers[k] *= np.where(spread > 0, spread, 1.0)
            else:
                powers[k] *= 10.0 ** np.clip(-k * np.log10(reach), -100, 100)
        return np.clip(powers, -1e140, 1e140)

    @cached_property
    def _penalty_sums(self) -> Floats:
        """PᵀP, upper half."""
        sums = np.zeros_like(self._penalised)
        for k in range(1, self.degree + 1):
            corner = self._penalised[: k + 1, k:]
            np.einsum("nu,nju->ju", corner[:, 0], corner, out=sums[k, k:])
        return sums

    def fit(self, degree: int, penalty: float = 0.0) -> PolynomialFits:
        """Solve (AᵀA + λPᵀP)c = Aᵀy. Where the rows leave a choice, the lowest degree is taken."""
        size = degree + 1
        with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
            weights = self._ridge(size, penalty) if penalty else _substitute(self._plain, size)
        weights[0] += self.mean
        determined = (self.rank >= size) | (penalty > 0)
        nodes, sizes = self.nodes[:degree].copy(), self.sizes[:degree].copy()
        return PolynomialFits(nodes, sizes, weights, determined)

    def lost(self, degree: int, penalty: float) -> Ints:
        """The universes in which floats cannot hold the fit."""
        if not (penalty and degree and self.scale == "none"):
            return np.empty(0, dtype=np.intp)
        # High powers of years are all but parallel. And a weight that the rows leave free is
        # fixed by the penalty alone, which on large x is too small for floats to see.
        reach = np.maximum(np.abs(self.x).max(axis=1), 1e-300)
        cancels = degree * np.log10(reach / self.sizes[0]) > MOST_DIGITS
        return np.flatnonzero((reach > 1) & (cancels | (self.rank <= degree)))

    def _eliminated(self, penalty: float) -> tuple[Floats, Bools]:
        """The system, and which pivots kept their digits. Lower degrees are its corners."""
        if self._last is None or self._last[0] != penalty:
            system, diagonal = self.sums.copy(), np.diag_indices(self.degree + 1)
            system[:, :-1] += penalty * self._penalty_sums
            least = LEAST_PIVOT * system[diagonal]
            self._last = penalty, system, _eliminate(system)[diagonal] > least
        return self._last[1:]

    def _ridge(self, size: int, penalty: float) -> Floats:
        kept, (system, sound) = [*range(size), -1], self._eliminated(penalty)
        weights = _substitute(system, size)
        # Squaring P lost the data's share in these universes, so they are solved without squaring.
        hard = np.flatnonzero(~sound[:size].all(axis=0))
        for part in blocks(len(hard), size * size):
            some = hard[part]
            data = np.triu(self._plain[:size, :, some][:, kept].transpose(2, 0, 1))
            pivots = np.einsum("ukk->uk", data[:, :, :size])
            data /= np.sqrt(np.where(pivots > 0, pivots, 1.0))[:, :, None]
            prior = np.zeros_like(data)
            prior[:, :, :size] = self._penalised[:size, :size, some].transpose(2, 0, 1)
            stacked = np.concatenate([data, np.sqrt(penalty) * prior[:, 1:]], axis=1)
            weights[:, some] = _least_squares(stacked).T
        return weights


def least_squares_each(columns: Floats, y: Floats) -> tuple[Floats, Ints]:
    """For any `columns` (size, universes, N): the weights (universes, size), and the ranks.

    Where the rows leave a choice, the least weights are taken.
    """
    size, universes, _ = columns.shape
    weights, ranks = np.empty((universes, size)), np.full(universes, size)
    hard = np.ones(universes, dtype=bool)
    if universes > 2 * size:
        system, diagonal = np.zeros((size, size + 1, universes)), np.diag_indices(size)
        for k in range(size):
            system[k, k:size], system[k, size] = (
                np.vecdot(columns[k], columns[k:]),
                np.vecdot(columns[k], y),
            )
        # The normal equations keep their digits if no direction is this weak.
        lowered = system.copy()
        lowered[diagonal] -= LEAST_PIVOT * system[diagonal].max(axis=0)
        with np.errstate(over="ignore", invalid="ignore"):
            hard[:] = ~(_eliminate(lowered)[diagonal] > 0).all(axis=0)
            weights[:] = _substitute(_eliminate(system), size).T
    left, sizes, right = np.linalg.svd(columns[:, hard].transpose(1, 2, 0), full_matrices=False)
    kept = sizes > RANK_TOLERANCE * sizes[:, :1]
    along = np.einsum("unk,un->uk", left, y[hard]) / np.where(kept, sizes, np.inf)
    weights[hard], ranks[hard] = np.einsum("ukj,uk->uj", right, along), kept.sum(axis=1)
    return weights, ranks


def _eliminate(system: Floats) -> Floats:
    """Gaussian elimination, in place, on the upper half of symmetric systems [G | b]."""
    for k in range(len(system) - 1):
        shares = system[k] / np.where(system[k, k] > 0, system[k, k], np.inf)
        for row in range(k + 1, len(system)):
            system[row, row:] -= shares[row] * system[k, row:]
    return system


def _substitute(system: Floats, size: int) -> Floats:
    """Solve the first `size` rows of eliminated systems. A column of zeros gets weight 0."""
    weights = np.zeros((size, system.shape[-1]))
    for k in reversed(range(size)):
        known = np.einsum("ju,ju->u", system[k, k + 1 : size], weights[k + 1 :])
        weights[k] = (system[k, -1] - known) / np.where(system[k, k] > 0, system[k, k], np.inf)
    return weights


def _least_squares(stacked: Floats) -> Floats:
    """Minimise |Ac − b| for [A | b] of shape (universes, rows, size + 1).

    Gram–Schmidt that takes the longest column first stays accurate when rows differ hugely in size.
    """
    columns = np.ascontiguousarray(stacked.transpose(0, 2, 1))
    universes, size = len(columns), columns.shape[1] - 1
    each, steps = np.arange(universes), []
    for _ in range(size):
        lengths = np.einsum("ujn,ujn->uj", columns[:, :size], columns[:, :size])
        pick = lengths.argmax(axis=1)
        longest, length = columns[each, pick], lengths[each, pick]
        shares = np.einsum("ujn,un->uj", columns, longest)
        shares /= np.where(length > 0, length, np.inf)[:, None]
        columns -= shares[:, :, None] * longest[:, None]
        columns[each, pick] = 0.0
        steps.append((pick, shares))
    weights = np.zeros((universes, size))
    for pick, shares in reversed(steps):
        weights[each, pick] += shares[:, size] - np.einsum("uj,uj->u", shares[:, :size], weights)
    return weights
