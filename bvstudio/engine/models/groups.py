"""The group model: ŷ = Σ δ(group) · (b + w₁x + w₂x² + …) + Σ features (v₁z + v₂z² + …).

It minimises Σ(y − ŷ)² + λ Σ (s·w)² over every weight but the intercepts. s is 1 for raw weights,
or the standard deviation of the weight's column, such as δ(group) · x², over all training rows.
As in exact.py, each polynomial is fitted in Newton's basis and penalised on its raw weights.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, partial

import numpy as np

from bvstudio.engine.basics import Floats, Ints, Tick, no_tick
from bvstudio.engine.models.model import Fit, Scale
from bvstudio.engine.models.solvers.exact import NewtonBasis
from bvstudio.engine.models.solvers.ridge import RidgeProblem, triangle_of

CHUNK_CELLS = 100_000


@dataclass(frozen=True, eq=False)
class Inputs:
    """x (N,), each row's group counted from 0 (N,), and the further features (N, F)."""

    x: Floats
    group: Ints
    features: Floats

    @staticmethod
    def of(x: Floats) -> "Inputs":
        """One group, from x of shape (N, 1 + F)."""
        return Inputs(x[:, 0], np.zeros(len(x), dtype=np.intp), x[:, 1:])

    def __len__(self) -> int:
        return len(self.x)

    def __getitem__(self, rows: slice | Ints) -> "Inputs":
        return Inputs(self.x[rows], self.group[rows], self.features[rows])


class GroupProblem:
    """The training rows, reduced once to serve any penalty. Every group must have a row.

    Weights are ordered b, w₁, … for each group in turn, then v₁, v₂, … for each feature.
    `feature_degree` is one for all the features, or one for each.
    """

    def __init__(
        self,
        rows: Inputs,
        y: Floats,
        degree: int,
        feature_degree: int | Sequence[int],
        scale: Scale,
        tick: Tick = no_tick,
    ) -> None:
        self.degree = degree
        members = [rows.x[rows.group == g] for g in range(rows.group.max() + 1)]
        self._curves = [NewtonBasis.on(x, degree) for x in members]
        self._shared = self.size = len(members) * (degree + 1)
        self._features: list[tuple[NewtonBasis, slice]] = []
        degrees = np.broadcast_to(feature_degree, rows.features.shape[1]).tolist()
        for z, count in zip(rows.features.T, degrees, strict=True):
            tick(0)
            self._features.append((NewtonBasis.on(z, count), slice(self.size, self.size + count)))
            self.size += count
        self.intercepts = list(range(0, self._shared, degree + 1))

        # `powers` turns Newton weights into raw ones, and `penalised` into s·w.
        powers = np.full((self.size, self.size), Decimal(0))
        deviations: list[Decimal] = []
        for start, basis, x in zip(self.intercepts, self._curves, members, strict=True):
            block = slice(start, start + degree + 1)
            powers[block, block] = basis.powers(degree)
            deviations += [Decimal(0), *_deviations(x, len(rows), degree)]
        for (basis, block), z in zip(self._features, rows.features.T, strict=True):
            tick(0)
            own = basis.powers(len(basis.nodes))
            powers[block, block], powers[self.intercepts, block] = own[1:, 1:], own[0, 1:]
            deviations += _deviations(z, len(rows), len(basis.nodes))
        spreads = deviations if scale == "standard" else [Decimal(bool(s)) for s in deviations]
        # Each column's standard deviation, and its s.
        self.deviations, self.spreads = np.array([deviations, spreads], dtype=np.float64)
        penalised, filled = np.zeros(powers.shape), np.nonzero(powers)
        penalised[filled] = np.array(spreads)[filled[0]] * powers[filled]
        self.powers = np.zeros(powers.shape)
        self.powers[filled] = powers[filled]
        self.penalised = penalised.clip(-1e140, 1e140)

        self._mean = float(y.mean())
        triangle: Floats = np.zeros((0, self.size + 1))
        for part, columns in self._chunks(rows, tick):
            block_rows = np.column_stack([columns, y[part] - self._mean])
            triangle = triangle_of(np.vstack([triangle, block_rows]))
        self._triangle = triangle

    def reduced(self, degree: int) -> RidgeProblem:
        """The same rows for curves of a lower degree, whose higher Newton weights stay 0."""
        place = np.arange(self.size)
        used = (place >= self._shared) | (place % (self.degree + 1) <= degree)
        return RidgeProblem(self._triangle, self.penalised, used)

    @cached_property
    def _whole(self) -> RidgeProblem:
        return self.reduced(self.degree)

    @property
    def rank(self) -> int:
        return self._whole.rank

    def solve(self, penalty: float, within: RidgeProblem | None = None) -> Floats:
        """The best Newton weights."""
        solution = (within or self._whole).solve(penalty)
        solution[self.intercepts] += self._mean
        return solution

    def parameters(self, penalties: Floats) -> Floats:
        return self._whole.parameters(penalties)

    def columns(self, rows: Inputs) -> Floats:
        """The model's columns in Newton's basis, of shape (N, size)."""
        columns = np.zeros((len(rows), self.size))
        for group, (start, basis) in enumerate(zip(self.intercepts, self._curves, strict=True)):
            mine = rows.group == group
            columns[mine, start : start + self.degree + 1] = basis.columns(
                rows.x[mine], self.degree
            )
        for (basis, block), z in zip(self._features, rows.features.T, strict=True):
            columns[:, block] = basis.columns(z, len(basis.nodes))[:, 1:]
        return columns

    def parts(self, solution: Floats) -> list[Callable[[Floats], Floats]]:
        """The polynomials that add up to ŷ: each group's in x, then each feature's."""
        own = solution[: self._shared].reshape(len(self._curves), -1)
        pairs = list(zip(self._curves, own, strict=True))
        pairs += [(basis, np.append(0, solution[block])) for basis, block in self._features]
        return [partial(_polynomial, basis, some) for basis, some in pairs]

    def predict(self, rows: Inputs, solutions: Floats, tick: Tick = no_tick) -> Floats:
        """ŷ of shape (..., N) for solutions of shape (..., size)."""
        predicted = np.empty((*solutions.shape[:-1], len(rows)))
        with np.errstate(over="ignore", invalid="ignore"):
            for part, columns in self._chunks(rows, tick):
                predicted[..., part] = solutions @ columns.T
        return predicted

    def _chunks(self, rows: Inputs, tick: Tick) -> Iterator[tuple[slice, Floats]]:
        step = max(CHUNK_CELLS // self.size, 2 * self.size)
        for start in range(0, len(rows), step):
            tick(start / len(rows))
            part = slice(start, start + step)
            yield part, self.columns(rows[part])


@dataclass(frozen=True, eq=False)
class FeatureFit(Fit):
    """One group: a polynomial in the first input, and a weight for each further one."""

    problem: GroupProblem
    reduced: RidgeProblem
    penalty: float
    solution: Floats
    determined: bool = True

    def predict(self, x: Floats) -> Floats:
        return self.problem.predict(Inputs.of(x), self.solution)

    @property
    def parameters(self) -> float:
        if not self.penalty:
            return self.reduced.rank
        return float(self.reduced.parameters(np.array([self.penalty]))[0])

    @property
    def coefficients(self) -> Floats:
        return np.asarray(self.problem.powers @ self.solution)[self.reduced.used]

    @property
    def penalised_weights(self) -> Floats:
        return np.asarray(self.problem.penalised @ self.solution)[self.reduced.used][1:]


def _polynomial(basis: NewtonBasis, weights: Floats, x: Floats) -> Floats:
    return basis.columns(x, len(weights) - 1) @ weights


def _deviations(values: Floats, rows: int, degree: int) -> list[Decimal]:
    """Of the powers of a column that holds `values`, and 0 in the rest of its `rows`."""
    reach = float(np.abs(values).max()) or 1.0
    share = len(values) / rows
    spreads = []
    for k in range(1, degree + 1):
        power = (values / reach) ** k
        variance = share * (power.var() + (1 - share) * power.mean() ** 2)
        spreads.append(Decimal(float(np.sqrt(variance)) or 1.0) * Decimal(reach) ** k)
    return spreads
