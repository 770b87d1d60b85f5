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
        """The best weights: least squares on the rows with √λ·P stacked below them."""
        if penalty:
            below = np.column_stack([np.sqrt(penalty) * self.penalised, np.zeros(self.size)])
            stack = np.vstack([self._reduced, below])
            # With the largest rows first, QR keeps the digits of the smallest.
            order = np.argsort(-np.abs(stack[:, :-1]).max(axis=1), kind="stable")
            triangle = triangle_of(stack[order])[: self.size]
            square = triangle[:, :-1]
            solution = np.linalg.solve(square + np.diag(square.diagonal() == 0), triangle[:, -1])
        else:
            solution = self._unpenalised
        weights = np.zeros(len(self.used))
        weights[self.used] = solution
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
