"""Training and test error along a row of models, and which of them is best."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bvstudio.demos.common.sample import Points, Sample
from bvstudio.demos.fit.common.drawn_points import Span
from bvstudio.demos.fit.common.settings import FitSettings
from bvstudio.engine.basics import Floats
from bvstudio.engine.metrics import Metric, error
from bvstudio.engine.models.linear import penalty_size
from bvstudio.engine.models.model import Fit, Model, Scale
from bvstudio.engine.selection.sweep import Sweep
from bvstudio.engine.selection.verdict import Judgement, Verdict, judge


def score(y: Floats, predicted: Floats, metric: Metric) -> Floats:
    """The error along the last axis. A curve that misses by rounding alone scores exactly 0."""
    residuals = y - predicted
    rounding = 1e-14 * np.abs(y).max(initial=0) + 1e-13 * (np.ptp(y) if len(y) else 0)
    hits = np.abs(residuals).max(axis=-1, initial=0, keepdims=True) <= rounding
    return error(np.where(hits, 0.0, residuals), metric)


@dataclass(frozen=True)
class Finding:
    """A `Judgement` that holds the better model itself."""

    verdict: Verdict | None
    tested: bool
    better: Model | None


def judge_fits(
    models: Sequence[Model], y: Floats, squares: Floats, parameters: Floats, residuals: Floats
) -> dict[Model, Finding]:
    """`judge` for fits to y. High degrees magnify rounding, which must not count as a miss."""
    rounding = 1e-13 * np.abs(y).max() + 1e-9 * np.ptp(y)
    squares = np.where(squares <= len(y) * rounding**2, 0.0, squares)
    found = judge(
        squares, parameters, len(y), np.where(np.abs(residuals) <= rounding, 0, residuals)
    )
    return findings_for(models, found)


def findings_for(models: Sequence[Model], found: Sequence[Judgement]) -> dict[Model, Finding]:
    return {
        model: Finding(one.verdict, one.tested, None if one.better is None else models[one.better])
        for model, one in zip(models, found, strict=True)
    }


def without_noise(weights: Floats, reach: Floats | float, powers: Floats, y: Floats) -> Floats:
    """For showing: 0 for a weight that moves ŷ by mere rounding, on inputs within ±`reach`."""
    with np.errstate(over="ignore", invalid="ignore"):
        return np.where(np.abs(weights) * reach**powers < 1e-14 * np.abs(y).max(), 0.0, weights)


def shown_weights(fit: Fit, points: Points) -> Floats:
    assert fit.coefficients is not None
    powers = np.arange(len(fit.coefficients), dtype=np.float64)
    return without_noise(fit.coefficients, float(np.abs(points.x).max()), powers, points.y)


def _grid(first: float, last: float, step: float) -> list[float]:
    powers = np.arange(round(first / step), round(last / step) + 1) * step
    return [0.0, *(float(f"{10**power:.3g}") for power in powers)]


def path_penalties(scale: Scale, rows: int, step: float = 0.5) -> list[float]:
    """0, and a grid with this step in the power of ten, along which ridge reaches the flat line."""
    return _grid(-6, 12 if scale == "none" else max(4, np.ceil(np.log10(rows)) + 2), step)


def lasso_penalties(flat: float, decades: int, step: float) -> list[float]:
    """The same for the lasso, which is flat from the penalty `flat` on. That follows y's units."""
    top = min(np.ceil(np.log10(flat) + 0.15), 12) if flat > 1e-250 else 0
    return _grid(top - decades, top, step)


@np.errstate(over="ignore")
def penalty_term(weights: Floats, settings: FitSettings) -> float:
    return settings.penalty and settings.penalty * penalty_size(weights, settings.penalty_kind)


def error_span(sample: Sample, metric: Metric, least_squares: float) -> Span:
    """From above the flat line's error to below that of a fit with this Σ(y − ŷ)²."""
    y = sample.train.y
    flat = [float(score(p.y, y.mean(), metric)) for p in (sample.train, sample.test) if len(p)]
    if not min(flat) > 1e-280:
        return (max(flat) / 1000, max(flat) * 4) if max(flat) > 1e-280 else (0.01, 1.0)
    share = min(max(least_squares / (float(y.var()) * len(y) or 1.0), 1e-9) / 2, 0.4)
    power = 1.0 if metric == "mse" else 0.5
    # A little lower still, for the names that stand at the foot of the plot.
    return min(flat) * share ** (1.1 * power), max(flat) * 3**power


@dataclass(frozen=True, eq=False)
class ErrorCurves:
    """The errors along a sweep, whose model number `chosen` is on show. NaN is undetermined."""

    sweep: Sweep
    chosen: int
    train: Floats
    test: Floats
    findings: list[Finding]
    # The ends of the usual grid of λ.
    penalties: Span

    @property
    def lowest(self) -> float:
        return float(np.fmin.reduce(self.test))

    @property
    def best(self) -> float | None:
        """The value with the lowest test error."""
        return self.sweep.values[self.sweep.best(self.test)[0]] if self.lowest < np.inf else None

    @property
    def tie(self) -> bool:
        return self.lowest < np.inf and bool(self.sweep.best(self.test)[1])
