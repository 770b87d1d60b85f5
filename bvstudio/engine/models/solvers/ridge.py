"""Least squares and ridge on any columns A: minimise |y − Aw|² + λ|Pw|²."""

import numpy as np

from bvstudio.engine.basics import RANK_TOLERANCE, Bools, Floats


class RidgeProblem:
    """From the R of [A | y], and P. Only the `used` weights are fitted, and the others are 0."""

    def __init__(self, triangle: Floats, penalised: Floats, used: Bools) -> None:
        self.used, self.size = used, int(used.sum())
        self.penalised = penalised[used][:, used]
        matrix, target = np.ascontiguousarray(triangle[:, :-1][:, used]), triangle[:, -1]
        # Keep only directions that the rows determine, or rounding would outweigh a small λ.
        lengths = np.linalg.norm(matrix, axis=0)
        live = lengths > 0
        left, strengths, right = np.linalg.svd(matrix[:, live] / lengths[live], full_matrices=False)
        self.rank = int((strengths > RANK_TOLERANCE * strengths[0]).sum())
        left, strengths, right = left[:, : self.rank], strengths[: self.rank], right[: self.rank]
        self._reduced = np.column_stack([left.T @ matrix, left.T @ target])
        self._unpenalised = np.zeros(self.size)
        self._unpenalised[live] = right.T @ (left.T @ target / strengths) / lengths[live]

    def solve(self, penalty: float) -> Floats:
        return np.asarray(self.solve_each(np.array([penalty]))[0])

    def solve_each(self, penalties: Floats) -> Floats:
        """The best weights at each λ: least squares on the rows with √λ·P stacked below them."""
        solutions, some = np.tile(self._unpenalised, (len(penalties), 1)), penalties > 0
        if some.any():
            stack = np.zeros((int(some.sum()), self.rank + self.size, self.size + 1))
            stack[:, : self.rank] = self._reduced
            stack[:, self.rank :, :-1] = np.sqrt(penalties[some, None, None]) * self.penalised
            # With the largest rows first, QR keeps the digits of the smallest.
            order = np.argsort(-np.abs(stack[..., :-1]).max(axis=2), kind="stable")
            triangles = triangle_of(np.take_along_axis(stack, order[..., None], 1))[:, : self.size]
            squares = triangles[..., :-1]
            squares += np.eye(self.size) * (squares == 0)
            solutions[some] = np.linalg.solve(squares, triangles[..., -1:])[..., 0]
        weights = np.zeros((len(penalties), len(self.used)))
        weights[:, self.used] = solutions
        return weights

    def parameters(self, penalties: Floats) -> Floats:
        """The trace of the hat matrix at each λ: Σ c / (c + λ(1 − c)), with c its values at 1."""
        stack = np.vstack([self._reduced[:, :-1], self.penalised])
        order = np.argsort(-np.abs(stack).max(axis=1), kind="stable")
        of_rows = np.linalg.qr(stack[order])[0][order < self.rank]
        shares = np.linalg.eigvalsh(of_rows @ of_rows.T).clip(1e-300, 1)
        return np.asarray((shares / (shares + np.outer(penalties, 1 - shares))).sum(axis=1))


def triangle_of(matrix: Floats) -> Floats:
    """R of the QR factorisation."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))
