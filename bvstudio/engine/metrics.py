"""Measures of error."""

from typing import Literal, assert_never

import numpy as np

from bvstudio.engine.basics import Floats

Metric = Literal["mse", "rmse", "mae", "lecture", "misclassification"]


def error(residuals: Floats, metric: Metric) -> Floats:
    """Score residuals e along the last axis. With no residuals the error is NaN.

    mse = Σe²/N, rmse = √(Σe²/N), mae = Σ|e|/N, lecture = √(Σe²)/N. For classes, counted from 0,
    misclassification is the share of the e that are not 0.
    """
    if metric == "misclassification":
        residuals, metric = np.sign(residuals), "mae"
    count = residuals.shape[-1]
    with np.errstate(over="ignore", invalid="ignore"):
        total = (np.abs(residuals) if metric == "mae" else residuals**2).sum(axis=-1)
        match metric:
            case "mse" | "mae":
                return np.asarray(total / count)
            case "rmse":
                return np.asarray(np.sqrt(total / count))
            case "lecture":
                return np.asarray(np.sqrt(total) / count)
    assert_never(metric)


def rounding_error(y: Floats, metric: Metric) -> float:
    """The error that rounding alone can leave in a perfect fit of y."""
    if metric == "misclassification":
        return 0.0
    residual = 1e-11 * np.ptp(y) + 4 * np.spacing(np.abs(y).max())
    return float(error(np.array([residual]), metric))
