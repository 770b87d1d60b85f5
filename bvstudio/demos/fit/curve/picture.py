"""What the pages of fit.curve draw: curves on a grid, and ranges that hold still."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.demos.common.equation import ALL_DIGITS, Equation, equation_of
from bvstudio.demos.common.ranges import round_up
from bvstudio.demos.common.sample import Points, Sample
from bvstudio.demos.common.thinning import curve_grid
from bvstudio.demos.core.cache import cached
from bvstudio.demos.fit.common.drawn_points import DrawnPoints, Span, span_of
from bvstudio.demos.fit.common.errors import error_span, score, shown_weights
from bvstudio.demos.fit.common.settings import every_x
from bvstudio.demos.fit.curve.compute import CurveResult
from bvstudio.demos.fit.curve.influence import Influence, influence_of
from bvstudio.demos.fit.curve.settings import Knots
from bvstudio.engine.absolute_line import AbsoluteLine
from bvstudio.engine.basics import Floats, Tick
from bvstudio.engine.models.model import Fit
from bvstudio.engine.models.polynomial import MAX_DEGREE, Polynomial

MOST_MISSES = 10


@dataclass(frozen=True, kw_only=True, eq=False)
class CurvePicture:
    """Curves are values on `grid`. `reach` is the range of the training x before any edit."""

    result: CurveResult
    plotted: DrawnPoints
    grid: Floats
    curve: Floats
    equation: Equation | None
    full_equation: Equation | None
    # These two have no centre, because the page by hand asks for w and b.
    best_line: Equation
    hand_line: Equation
    absolute_equation: Equation
    influence: Influence
    fitted_span: Span
    residual_span: Span
    # s·w with no penalty.
    free_weights: Floats
    plain_curves: Mapping[int, Floats]
    truth: Floats | None
    ghost: Floats | None
    reach: Span
    error_span: Span
    # The points that the line by hand misses most.
    worst: Points

    @property
    def predicted(self) -> Floats:
        """ŷ at the drawn training points."""
        return self.influence.fitted[self.plotted.train_at]

    def nudged(self, probe: float, nudge: float) -> tuple[Floats, Floats]:
        """x before and after the nudge, and ŷ there."""
        low, high = self.reach
        x = np.array([low + probe * (high - low), low + (probe + nudge) * (high - low)])
        return x, self.result.fit.predict(x)


@cached
def _least_lines(sample: Sample, line: Fit, absolute: AbsoluteLine) -> list[Equation]:
    """The equations of least squares and of least absolute error."""
    weights = shown_weights(line, sample.train), np.array([absolute.b, absolute.w])
    return [equation_of(pair, every_x(sample), centred=False) for pair in weights]


@cached
def _hand_line(sample: Sample, b: float, w: float) -> Equation:
    return equation_of([b, w], every_x(sample), digits=6, centred=False)


def prepare_curve(result: CurveResult, tick: Tick) -> CurvePicture:
    sample, settings = result.sample, result.settings
    plotted = DrawnPoints.of(sample, settings)
    # The points' own x are on the grid, so even a steep curve is seen to pass through them.
    grid = np.union1d(curve_grid(settings.chosen, *plotted.x_span, 301), plotted.train.x[:60])
    shown = 1, settings.degree, max(settings.degree - 1, 0)
    plain = {degree: result.plain_fits[degree].predict(grid) for degree in shown}
    ghost = None
    if settings.ghost:
        x, y = np.array(settings.ghost).T
        ghost = Polynomial(len(x) - 1).fit(x, y).predict(grid)
    by_hand = np.abs(sample.train.y - settings.hand_b - settings.hand_w * sample.train.x)
    count = min(MOST_MISSES, len(by_hand))
    worst = np.sort(np.argpartition(-by_hand, count - 1)[:count])
    if count < len(by_hand):
        worst = worst[np.argsort(-by_hand[worst], kind="stable")]
    source = sample.source.x
    spread = len(source) and source.max() > source.min()
    best_line, absolute_equation = _least_lines(sample, result.plain_fits[1], result.absolute)
    influence = influence_of(result.fit, sample.train, result.precision, result.squares)
    height = plotted.y_span[1] - plotted.y_span[0]
    farthest = round_up(max(1.15 * float(np.abs(influence.residuals).max()), height / 1000))
    return CurvePicture(
        result=result,
        plotted=plotted,
        grid=grid,
        curve=result.fit.predict(grid),
        equation=result.equation(),
        full_equation=result.equation(ALL_DIGITS),
        best_line=best_line,
        hand_line=_hand_line(sample, settings.hand_b, settings.hand_w),
        absolute_equation=absolute_equation,
        influence=influence,
        fitted_span=span_of(influence.fitted)
        if np.ptp(influence.fitted) > height / 100
        else plotted.y_span,
        residual_span=(-farthest, farthest),
        free_weights=result.plain_fits[settings.degree].penalised_weights,
        plain_curves=plain,
        truth=sample.truth(grid) if sample.truth else None,
        ghost=ghost,
        reach=(float(source.min()), float(source.max())) if spread else plotted.x_span,
        error_span=_steady_error_span(result),
        worst=sample.train[worst],
    )


def _steady_error_span(result: CurveResult) -> Span:
    """From the points before any edit, so that the errors are seen to move during a drag."""
    sample, losses = result.sample, result.least_squares
    source = sample.source
    if sample.train is not source and len(source) > 1:
        richest = Polynomial(min(MAX_DEGREE, len(source) - 2)).fit(source.x, source.y)
        losses = score(source.y, richest.predict(source.x), "mse")[None] * len(source)
        sample = replace(sample, train=source)
    misses = losses[losses > 0]
    least = float(misses.min()) if len(misses) else 0.0
    low, high = error_span(sample, result.settings.metric, least)
    # Other families may follow the points more closely than any polynomial.
    others = result.errors.train[(result.errors.train > 0) & (result.fit.coefficients is None)]
    return max(float(others.min(initial=2 * low)) / 2, low / 10), high


def knots_of(fit: Fit, degree: int, reach: Span) -> Knots:
    """Points that fix this polynomial. Chebyshev's nodes lose the fewest digits."""
    count = degree + 1
    shares = (1 - np.cos(np.pi * (np.arange(count) + 0.5) / count)) / 2
    x = reach[0] + shares * (reach[1] - reach[0])
    return tuple(zip(x.tolist(), fit.predict(x).tolist(), strict=True))
