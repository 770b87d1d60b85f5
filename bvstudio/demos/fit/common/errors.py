"""Training and test error along a row of models, and which of them is best."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bvstudio.demos.common.sample import Points, Sample
from bvstudio.demos.fit.common.drawn_points import Span
from bvstudio.engine.basics import Floats
from bvstudio.engine.metrics import error
from bvstudio.engine.models.solvers.exact import PolynomialFit
from bvstudio.engine.selection.verdict import Judgement, Verdict, judge


def score(y: Floats, predicted: Floats, metric: str) -> Floats:
    """The error along the last axis. A curve that misses by rounding alone scores exactly 0."""
    residuals = y - predicted
    rounding = 1e-14 * np.abs(y).max(initial=0) + 1e-13 * (np.ptp(y) if len(y) else 0)
    hits = np.abs(residuals).max(axis=-1, initial=0, keepdims=True) <= rounding
    return error(np.where(hits, 0.0, residuals), metric)


def judge_fits(
    y: Floats, squares: Floats, parameters: Floats, residuals: Floats
) -> list[Judgement]:
    """`judge` for fits to y. High degrees magnify rounding, which must not count as a miss."""
    rounding = 1e-13 * np.abs(y).max() + 1e-9 * np.ptp(y)
    squares = np.where(squares <= len(y) * rounding**2, 0.0, squares)
    return judge(squares, parameters, len(y), np.where(np.abs(residuals) <= rounding, 0, residuals))


def without_noise(weights: Floats, reach: Floats | float, powers: Floats, y: Floats) -> Floats:
    """For showing: 0 for a weight that moves ŷ by mere rounding, on inputs within ±`reach`."""
    with np.errstate(over="ignore", invalid="ignore"):
        return np.where(np.abs(weights) * reach**powers < 1e-14 * np.abs(y).max(), 0.0, weights)


def shown_weights(fit: PolynomialFit, points: Points) -> Floats:
    powers = np.arange(fit.degree + 1.0)
    return without_noise(fit.coefficients, float(np.abs(points.x).max()), powers, points.y)


def path_penalties(scale: str, rows: int, chosen: float) -> Floats:
    """0, the chosen λ, and a grid that reaches the flat line."""
    top = 12 if scale == "none" else max(4, np.ceil(np.log10(rows)) + 2)
    grid = [float(f"{10**power:.3g}") for power in np.arange(-6, top + 0.25, 0.5)]
    return np.unique([0.0, chosen, *grid])


def error_span(sample: Sample, metric: str, least_squares: float) -> Span:
    """From above the flat line's error to below that of a fit with this Σ(y − ŷ)²."""
    y = sample.train.y
    flat = [float(score(p.y, y.mean(), metric)) for p in (sample.train, sample.test) if len(p)]
    if not min(flat) > 1e-280:
        return (max(flat) / 1000, max(flat) * 4) if max(flat) > 1e-280 else (0.01, 1.0)
    share = min(max(least_squares / (float(y.var()) * len(y) or 1.0), 1e-6) / 2, 0.4)
    power = 1.0 if metric == "mse" else 0.5
    return min(flat) * share**power, max(flat) * 3**power


@dataclass(frozen=True)
class Finding:
    """A `Judgement` whose better model is named by the settings in which it differs."""

    verdict: Verdict | None
    tested: bool
    better: tuple[tuple[str, float], ...]


@dataclass(frozen=True, eq=False)
class ErrorCurves:
    """Errors as `setting` (degree or penalty) takes `values`. NaN marks an undetermined model."""

    setting: str
    values: Floats
    train: Floats
    test: Floats
    findings: list[Finding]

    @cached_property
    def winners(self) -> Floats:
        """The values with the lowest test error, the simplest model first."""
        if not np.isfinite(self.test).any():
            return self.values[:0]
        tied = self.values[self.test <= self.lowest * (1 + 1e-9)]
        return tied if self.setting == "degree" else tied[::-1]

    @property
    def best(self) -> float | None:
        return float(self.winners[0]) if len(self.winners) else None

    @property
    def lowest(self) -> float:
        return float(np.fmin.reduce(self.test))

    def finding(self, value: float) -> Finding:
        return self.findings[int((self.values == value).argmax())]
