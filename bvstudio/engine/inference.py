"""How sure least squares is: standard errors, leverage, outliers and R².

With the model's columns as A, the weights have covariance σ²(AᵀA)⁻¹, and σ² is estimated by
Σe² / (N − p). That assumes independent noise of one variance, around a model of the right form.
"""

from dataclasses import dataclass

import numpy as np

from bvstudio.engine.basics import RANK_TOLERANCE, Floats
from bvstudio.engine.selection.chance import beyond_chance, difference_p

# A leverage is high above this many times the mean, p / N.
HIGH_LEVERAGE = 3


@dataclass(frozen=True, eq=False)
class Precision:
    """What the rows tell of the weights. `root` (p, rank) times its transpose inverts AᵀA.

    `free` (p, p − rank) holds the changes of the weights that move no training prediction.
    """

    root: Floats
    free: Floats

    @staticmethod
    def of(columns: Floats) -> "Precision":
        """`columns` is A, or the triangle of its QR factorisation."""
        triangle = np.linalg.qr(columns, mode="r")
        lengths = np.linalg.norm(triangle, axis=0)
        lengths[lengths == 0] = 1
        _, strengths, right = np.linalg.svd(triangle / lengths)
        rank = int((strengths > RANK_TOLERANCE * strengths[0]).sum())
        free = np.where(np.abs(right[rank:]) > 1e-9, right[rank:], 0)
        return Precision((right[:rank] / lengths).T / strengths[:rank], (free / lengths).T)

    @property
    def rank(self) -> int:
        return int(self.root.shape[1])

    def leverages(self, columns: Floats) -> Floats:
        """hᵢ = aᵢᵀ(AᵀA)⁻¹aᵢ, which is also ∂ŷᵢ/∂yᵢ."""
        return np.asarray(((columns @ self.root) ** 2).sum(axis=1).clip(0, 1))

    @np.errstate(over="ignore", invalid="ignore")
    def standard_errors(self, sums: Floats, squares: float, rows: int) -> Floats:
        """Of each weighted sum `sums @ w`. NaN where the rows leave it free, or no row is spare."""
        if rows <= self.rank:
            return np.full(len(sums), np.nan)
        errors = np.sqrt(squares / (rows - self.rank)) * np.hypot.reduce(sums @ self.root, axis=1)
        moves = np.abs(sums @ self.free) > 1e-7 * (np.abs(sums) @ np.abs(self.free))
        return np.where(moves.any(axis=1), np.nan, errors)


def r_squared(y: Floats, squares: float) -> float:
    """1 − Σe² / Σ(y − ȳ)². NaN if y never varies."""
    total = float(y.var()) * len(y) if np.ptp(y) else 0.0
    share = 1 - squares / total if total else np.nan
    return 0.0 if abs(share) < 1e-13 else share


def studentised(residuals: Floats, leverages: Floats, parameters: int) -> Floats:
    """Each residual over its standard error, with σ taken from the other rows. NaN if undefined."""
    spare, slack = len(residuals) - parameters - 1, 1 - leverages
    squares = float(residuals @ residuals)
    if spare < 1 or not squares:
        return np.full(len(residuals), np.nan)
    slack = np.where(slack > 1e-9, slack, np.nan)
    others = squares - residuals**2 / slack
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(
            residuals / np.sqrt(np.where(others < 1e-14 * squares, 0, others) / spare * slack)
        )


def is_outlier(t: float, rows: int, parameters: int) -> bool:
    """Whether a studentised residual is beyond chance, for either sign and any of the rows."""
    return beyond_chance(difference_p(abs(t), 1.0, rows - parameters - 1), 2 * rows)
