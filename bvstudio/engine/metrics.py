"""Measures of error."""

import numpy as np

from bvstudio.engine.basics import Floats


def error(residuals: Floats, metric: str) -> Floats:
    """Score residuals e along the last axis. With no residuals the error is NaN.

    mse = Σe²/N, rmse = √(Σe²/N), mae = Σ|e|/N, lecture = √(Σe²)/N.
    """
    count = residuals.shape[-1]
    with np.errstate(over="ignore", invalid="ignore"):
        total = (np.abs(residuals) if metric == "mae" else residuals**2).sum(axis=-1)
        if metric == "rmse":
            return np.asarray(np.sqrt(total / count))
        return np.asarray((np.sqrt(total) if metric == "lecture" else total) / count)
