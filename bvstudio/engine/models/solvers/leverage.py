"""A polynomial's leave-one-out residuals, from one fit."""

import numpy as np

from bvstudio.engine.basics import Floats, Ints, Tick
from bvstudio.engine.models.solvers.exact import NewtonBasis

# Dividing by a 1 − h smaller than this would cost too many digits.
LEAST_SLACK = 1e-4


def left_out_residuals(x: Floats, y: Floats, degree: int, tick: Tick) -> tuple[Floats, Ints, int]:
    """eᵢ / (1 − hᵢ), where e is the residual of the fit on all rows and hᵢ is row i's leverage.

    With orthonormal columns q₀, q₁, … of rising degree, hᵢ = Σₖ qₖ(xᵢ)², so one QR serves every
    degree. Gives residuals (degree + 1, N), the rows that need a real refit, and the rank.
    """
    basis = NewtonBasis.on(x, degree)
    q = np.ascontiguousarray(basis.columns(x, basis.rank - 1).T)
    residuals, left, slack = np.empty((degree + 1, len(x))), y.copy(), np.ones(len(x))
    for k in range(degree + 1):
        tick(k / (degree + 1))
        if k < basis.rank:
            # Gram–Schmidt is orthogonal to rounding when it is done twice.
            for _ in range(2):
                q[k] -= (q[:k] @ q[k]) @ q[:k]
            q[k] /= np.linalg.norm(q[k])
            left -= (q[k] @ left) * q[k]
            slack -= q[k] ** 2
        residuals[k] = left / np.maximum(slack, LEAST_SLACK)
    return residuals, np.flatnonzero(slack < LEAST_SLACK), basis.rank
