"""E[(y − f*)²] = (f̄ − f)² + E[(f* − f̄)²] + σ²: error = bias² + variance + noise.

f is the truth, f* one universe's fit and f̄ the mean fit. E is the mean over the M universes, with
divisor M, and each term is then averaged over a grid of G evenly spaced x.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.polynomial import chebyshev

from bvstudio.engine.basics import BLOCK, Bools, Floats, Tick, blocks, no_tick
from bvstudio.engine.models.model import Fits, Model


@dataclass(frozen=True, eq=False)
class Bundle:
    """Curves on the grid, one a universe: curves = coordinates (M, K) @ basis (K, G).

    The rows of the basis are orthonormal, so distances between coordinates are distances between
    curves. A polynomial then needs degree + 1 numbers, not G. With no basis, the coordinates are
    the curves themselves.
    """

    coordinates: Floats
    basis: Floats | None = None

    @staticmethod
    def of(model: Model, fits: Fits, grid: Floats) -> "Bundle":
        if model.curve_degree is None:
            return Bundle(fits.predict(grid))
        shares, to_coordinates, basis = _polynomial_basis(model.curve_degree, len(grid))
        return Bundle(fits.predict(grid[0] + shares * (grid[-1] - grid[0])) @ to_coordinates, basis)

    def __len__(self) -> int:
        return len(self.coordinates)

    def __getitem__(self, universes: slice) -> "Bundle":
        return Bundle(self.coordinates[universes], self.basis)

    @property
    def grid_size(self) -> int:
        return int((self.coordinates if self.basis is None else self.basis).shape[1])

    def to_curves(self, coordinates: Floats) -> Floats:
        return coordinates if self.basis is None else coordinates @ self.basis

    def to_coordinates(self, curve: Floats) -> Floats:
        """Those of the closest curve that the basis can make."""
        return curve if self.basis is None else self.basis @ curve

    def curves(self, every: int = 1) -> Floats:
        """Shape (M, G), or fewer columns if not `every` x of the grid is wanted."""
        if self.basis is None:
            return self.coordinates[:, ::every]
        return self.coordinates @ np.ascontiguousarray(self.basis[:, ::every])

    def at(self, place: int) -> Floats:
        """Every universe's prediction at one x of the grid. Shape (M,)."""
        if self.basis is None:
            return self.coordinates[:, place]
        return self.coordinates @ self.basis[:, place]

    def distances(self, curve: Floats) -> Floats:
        """Each fit's mean squared distance from a curve. Shape (M,)."""
        near = self.to_coordinates(curve)
        beyond = np.mean((curve - self.to_curves(near)) ** 2)
        squares = np.empty(len(self))
        for part in blocks(len(self), len(near)):
            gaps = self.coordinates[part] - near
            squares[part] = np.einsum("uk,uk->u", gaps, gaps)
        return np.asarray(squares / self.grid_size + beyond)


@cache
def _polynomial_basis(degree: int, size: int) -> tuple[Floats, Floats, Floats]:
    """Where to read a polynomial (0…1), the map from those values to coordinates, and the basis."""
    nodes = chebyshev.chebpts1(degree + 1)
    basis, triangle = np.linalg.qr(chebyshev.chebvander(np.linspace(-1, 1, size), degree))
    to_coordinates = np.linalg.solve(chebyshev.chebvander(nodes, degree).T, triangle.T)
    return (nodes + 1) / 2, to_coordinates, np.ascontiguousarray(basis.T)


@dataclass(frozen=True, eq=False)
class Decomposition:
    """`mean` is f̄ on the grid, and `variance` is E[(f* − f̄)²], over `count` universes."""

    count: int
    mean: Floats
    variance: float

    def bias(self, truth: Floats) -> Floats:
        """f̄ − f, at each x."""
        return self.mean - truth

    def bias_squared(self, truth: Floats) -> float:
        return float(np.mean(self.bias(truth) ** 2))


def decompose(bundle: Bundle) -> Decomposition:
    if len(parts := blocks(len(bundle), bundle.coordinates.shape[1], 2 * BLOCK)) > 1:
        return pooled([decompose(bundle[part]) for part in parts])
    # Measured from the first fit, equal fits have a variance of exactly 0.
    first = bundle.coordinates[0]
    gaps = bundle.coordinates - first
    shift = np.full(len(gaps), 1 / len(gaps)) @ gaps
    gaps -= shift
    variance = float(np.einsum("uk,uk->", gaps, gaps)) / len(gaps) / bundle.grid_size
    return Decomposition(len(gaps), bundle.to_curves(first + shift), variance)


def pooled(groups: Sequence[Decomposition]) -> Decomposition:
    """Groups of universes as one: variance = mean variance within + variance of the means."""
    counts = np.array([group.count for group in groups])
    shares = counts / counts.sum()
    gaps = np.array([group.mean for group in groups]) - groups[0].mean
    shift = shares @ gaps
    within = np.array([group.variance for group in groups])
    between = np.mean((gaps - shift) ** 2, axis=1)
    return Decomposition(
        int(counts.sum()), groups[0].mean + shift, float(shares @ (within + between))
    )


def closest_polynomial(curve: Floats, degree: int) -> Floats:
    """The polynomial with the least mean squared distance from a curve on the grid."""
    basis = _polynomial_basis(degree, len(curve))[2]
    return basis @ curve @ basis


def darts(
    bundle: Bundle,
    mean: Floats,
    bias_squared: float,
    variance: float,
    tick: Tick = no_tick,
    truth: Floats | None = None,
) -> Floats:
    """One point a fit, shape (M, 2), with centre (√bias², 0) and mean squared spread `variance`.

    A point is f* − f̄ along the two directions in which the fits differ most. Given the `truth`,
    they are turned so that f̄ − f points right: wild fits drag f̄ along these very directions, and
    the other fits then lie near the bull's-eye, as they should.
    """
    centre = bundle.to_coordinates(mean)
    parts = blocks(len(bundle), len(centre), 2 * BLOCK)
    scatter = np.zeros((len(centre), len(centre)))
    for part in parts:
        tick(part.start / len(bundle))
        gaps = bundle.coordinates[part] - centre
        scatter += gaps.T @ gaps
    leading = np.linalg.eigh(scatter / (scatter.trace() or 1.0))[1][:, :-3:-1]
    # A direction's sign is arbitrary. Each is made to lean the way of one fixed rising curve.
    rising = bundle.to_coordinates(np.linspace(0.3, 1.7, bundle.grid_size))
    leading = leading * np.where(rising @ leading < 0, -1.0, 1.0)
    if truth is not None and leading.shape[1] == 2:
        u, v = (centre - bundle.to_coordinates(truth)) @ leading
        turn = np.arctan2(v, u)
        leading = leading @ [[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]
    points = np.zeros((len(bundle), 2))
    for part in parts:
        tick(1.0)
        points[part, : leading.shape[1]] = (bundle.coordinates[part] - centre) @ leading
    points -= points.mean(axis=0)
    spread = np.einsum("uk,uk->", points, points) / len(points)
    points *= np.sqrt(variance / spread) if spread else 0.0
    points[:, 0] += np.sqrt(bias_squared)
    return points


class LeftOut:
    """The bootstrap's terms: E[(y − f*)²] = (y − f̄)² + E[(f* − f̄)²] at each of N rows.

    At a row, E and f̄ take only the universes that left it out. The first term is bias² + noise.
    """

    def __init__(self, rows: int) -> None:
        self.counts, self._sums, self._squares = np.zeros((3, rows))

    def add(self, residuals: Floats, left_out: Bools, rows: slice = slice(None)) -> Floats:
        """Take in y − f*, of shape (universes, rows). Gives each universe's Σe² where left out."""
        residuals = residuals * left_out
        self.counts[rows] += left_out.sum(axis=0)
        self._sums[rows] += residuals.sum(axis=0)
        self._squares[rows] += np.einsum("un,un->n", residuals, residuals)
        return np.asarray(np.einsum("un,un->u", residuals, residuals))

    def by_row(self) -> tuple[Floats, Floats]:
        """Each row's bias² + noise, and its total error. NaN if it was never left out."""
        counts = np.where(self.counts > 0, self.counts, np.nan)
        return (self._sums / counts) ** 2, self._squares / counts

    def misses(self) -> tuple[Floats, Floats]:
        """Each row's y − f̄, and the standard deviation of its fits. NaN if never left out."""
        missed, total = self.by_row()
        return np.sign(self._sums) * np.sqrt(missed), np.sqrt(np.maximum(total - missed, 0))

    def terms(self) -> tuple[float, float]:
        """bias² + noise, and variance: means over the rows that were ever left out."""
        missed, total = (float(np.mean(term[self.counts > 0])) for term in self.by_row())
        # The subtraction leaves rounding where all fits are equal.
        return missed, 0.0 if total - missed < 1e-12 * total else total - missed
