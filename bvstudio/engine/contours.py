"""Two weights of a least-squares model, with the others held still.

Their squared error is its least value plus (u − c)ᵀG(u − c), so its contours are ellipses about c.
A penalised fit is the point of its contour with the least penalty: there the contour touches a
diamond |u₁| + |u₂| ≤ t, or a disc u₁² + u₂² ≤ t².
"""

from dataclasses import dataclass

import numpy as np

from bvstudio.engine.basics import Floats

_ANGLES = np.linspace(0, 2 * np.pi, 241)
# Identical columns have straight contours. An ellipse this thin stands in for them.
_THINNEST = 1e-10


@dataclass(frozen=True, eq=False)
class PairContours:
    """`gram` is G, `centre` is c, and `level` is (u − c)ᵀG(u − c) at the fit."""

    gram: Floats
    centre: Floats
    level: float

    @staticmethod
    def of(columns: Floats, residuals: Floats, weights: Floats) -> "PairContours":
        """`columns` (N, 2) are the two weights' own, and `residuals` those of the whole fit."""
        gram = columns.T @ columns
        step = np.linalg.lstsq(columns, residuals, rcond=_THINNEST**0.5)[0]
        gram = gram + _THINNEST * np.diag(np.where(gram.diagonal(), gram.diagonal(), 1))
        return PairContours(gram, weights + step, float(step @ gram @ step))

    def ellipse(self, size: float = 1.0) -> Floats:
        """The contour through the fit, or one `size` times as wide. Shape (2, points)."""
        circle = size * np.sqrt(self.level) * np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
        return self.centre[:, None] + np.linalg.solve(np.linalg.cholesky(self.gram).T, circle)

    def _rise(self, points: Floats) -> Floats:
        offsets = points - self.centre
        return np.asarray(np.einsum("pi,ij,pj->p", offsets, self.gram, offsets))

    def on_diamond(self) -> Floats:
        """The contour's point of least |u₁| + |u₂|: at a corner, or where a side is a tangent."""
        if self._rise(np.zeros((1, 2)))[0] <= self.level * (1 + 1e-9):
            return np.zeros(2)
        points = []
        for signs in np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]]):
            way = np.linalg.solve(self.gram, signs)
            points.append(self.centre - way * np.sqrt(self.level / (signs @ way)))
        for axis, own in zip(np.eye(2), self.gram.diagonal(), strict=True):
            best = axis @ self.gram @ self.centre / own
            if (room := self.level - self._rise(best * axis[None])[0]) >= 0:
                points.append(axis * (best - np.sign(best) * np.sqrt(room / own)))
        return np.asarray(min(points, key=lambda point: np.abs(point).sum()))

    def on_disc(self) -> Floats:
        """The contour's point nearest to 0, where the path of ridge crosses it."""
        if self._rise(np.zeros((1, 2)))[0] <= self.level * (1 + 1e-9):
            return np.zeros(2)
        sizes, axes = np.linalg.eigh(self.gram)
        along, penalties = self.centre @ axes, sizes[1] * np.logspace(-24, 12, 37)
        # The rise grows with λ, so each round narrows it down to one step of the last.
        for _ in range(6):
            points = (along * sizes / (sizes + penalties[:, None])) @ axes.T
            at = int(np.clip((self._rise(points) < self.level).sum(), 1, len(penalties) - 1))
            penalties = np.geomspace(penalties[at - 1], penalties[at], len(penalties))
        return np.asarray(points[at])
