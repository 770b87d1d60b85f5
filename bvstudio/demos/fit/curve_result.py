"""What fit.curve computes: the numbers, and then the curves that draw them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.demo import Result
from bvstudio.demos.fit.cloud import Cloud, Span
from bvstudio.demos.fit.curve_settings import MAX_DEGREE, CurveSettings, Knots
from bvstudio.demos.fit.sweep import Sweep, error_span, path_penalties, score, shown_weights
from bvstudio.demos.sample import MAX_VALUE, Points, Sample, load_sample
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.engine.linear import PolynomialFit, PolynomialProblem, fit_polynomial
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, tr

DEGREES = list(range(MAX_DEGREE + 1))
MOST_MISSES = 10


@dataclass(frozen=True, kw_only=True, eq=False)
class CurveResult(Result):
    settings: CurveSettings
    sample: Sample
    fit: PolynomialFit
    train_error: float
    test_error: float
    squares: float
    penalty_term: float
    sweep: Sweep
    # The fit of each degree with no penalty, and its Σ(y − ŷ)².
    plain_fits: list[PolynomialFit]
    least_squares: Floats
    hand_loss: float

    def numbers(self) -> Mapping[str, object]:
        best = self.sweep.best
        return {
            "coefficients": self.fit.coefficients,
            "train_error": self.train_error,
            "test_error": self.test_error,
            "determined": self.fit.determined,
            "loss": self.squares + self.penalty_term,
            "squares": self.squares,
            "penalty_term": self.penalty_term,
            "train_count": len(self.sample.train),
            "test_count": len(self.sample.test),
            "hand_loss": self.hand_loss,
            "values": self.sweep.values,
            "train_errors": self.sweep.train,
            "test_errors": self.sweep.test,
            "best": int(best) if best is not None and self.sweep.setting == "degree" else best,
            "tie": len(self.sweep.winners) > 1,
        }


def compute_curve(data: Data, settings: CurveSettings, tick: Tick) -> CurveResult:
    for name in ("hand_w", "hand_b"):
        if abs(getattr(settings, name)) > MAX_VALUE:
            raise UserError(tr("{name} must lie within ±1e100.", name=name), name)
    sample = load_sample(data, settings)
    train = sample.train
    tick(0.1)
    problem = PolynomialProblem(train.x, train.y, MAX_DEGREE, settings.scale)
    tick(0.2)
    plain_fits = problem.fits(DEGREES)
    if settings.sweep == "degree":
        values, chosen = np.array(DEGREES, dtype=np.float64), settings.degree
        fits = problem.fits(DEGREES, settings.penalty) if settings.penalty else plain_fits
    else:
        values, fits = path_penalties(settings.scale, len(train), settings.penalty), []
        chosen = int(np.searchsorted(values, settings.penalty))
        for penalty in values:
            tick(0.2 + 0.2 * len(fits) / len(values))
            fits.append(problem.fit(settings.degree, float(penalty)))
    fit = fits[chosen]

    def errors(of: list[PolynomialFit], columns: Floats, y: Floats, metric: str) -> Floats:
        """All the fits share one basis, so its columns are worked out once."""
        weights = np.zeros((len(of), MAX_DEGREE + 1))
        for row, one in zip(weights, of, strict=True):
            row[: one.degree + 1] = one.newton_weights
        scores = []
        step = max(1, 400_000 // max(len(y), 1))
        for start in range(0, len(of), step):
            scoring(start / len(of))
            with np.errstate(over="ignore", invalid="ignore"):
                scores.append(score(y, weights[start : start + step] @ columns.T, metric))
        return np.concatenate(scores)

    scoring = part_of(tick, 0.4, 0.6)
    columns = problem.basis.columns(train.x, MAX_DEGREE)
    train_errors = errors(fits, columns, train.y, settings.metric)
    scoring = part_of(tick, 0.6, 0.8)
    squares = errors([*plain_fits, fit], columns, train.y, "mse") * len(train)
    scoring = part_of(tick, 0.8, 1)
    columns = np.nan_to_num(problem.basis.columns(sample.test.x, MAX_DEGREE))
    test_errors = errors(fits, columns, sample.test.y, settings.metric)
    determined = np.array([one.determined for one in fits])
    with np.errstate(over="ignore"):
        penalty_term = settings.penalty and settings.penalty * (fit.penalised_weights**2).sum()
        by_hand = score(train.y, settings.hand_b + settings.hand_w * train.x, "mse") * len(train)
    return CurveResult(
        notices=sample.notices + (() if fit.determined else (_undetermined(fit),)),
        settings=settings,
        sample=sample,
        fit=fit,
        train_error=float(train_errors[chosen]),
        test_error=float(test_errors[chosen]),
        squares=float(squares[-1]),
        penalty_term=float(penalty_term),
        sweep=Sweep(
            settings.sweep,
            values,
            np.where(determined, train_errors, np.nan),
            np.where(determined, test_errors, np.nan),
        ),
        plain_fits=plain_fits,
        least_squares=squares[:-1],
        hand_loss=float(by_hand),
    )


def _undetermined(fit: PolynomialFit) -> Notice:
    distinct = fit.problem.basis.rank
    if distinct == 1:
        template = N_(
            "Every x is the same, so the slope is undetermined. One of many fits is shown."
        )
    else:
        template = N_(
            "With {distinct} different x, degree {degree} is undetermined. One of many equally"
            " good fits is shown."
        )
    return Notice("undetermined", template, distinct=distinct, degree=fit.degree)


@dataclass(frozen=True, kw_only=True, eq=False)
class CurvePicture:
    """Curves are values on `grid`. `reach` is the range of the training x before any edit."""

    result: CurveResult
    cloud: Cloud
    grid: Floats
    curve: Floats
    # The coefficients to show, of the fit and of the best line.
    weights: Floats
    line_weights: Floats
    # ŷ at the drawn training points, and |s·w| with no penalty.
    predicted: Floats
    free_sizes: Floats
    plain_curves: list[Floats]
    truth: Floats | None
    ghost: Floats | None
    reach: Span
    error_span: Span
    # The points that the line by hand misses most.
    worst: Points

    def nudged(self, probe: float, nudge: float) -> tuple[Floats, Floats]:
        """x before and after the nudge, and ŷ there."""
        low, high = self.reach
        x = np.array([low + probe * (high - low), low + (probe + nudge) * (high - low)])
        return x, self.result.fit.predict(x)


def prepare_curve(result: CurveResult) -> CurvePicture:
    sample, settings = result.sample, result.settings
    cloud = Cloud.of(sample, settings)
    # The points' own x are on the grid, so even a steep curve is seen to pass through them.
    grid = np.union1d(np.linspace(*cloud.x_span, 301), cloud.train.x[:60])
    columns = np.nan_to_num(result.fit.problem.basis.columns(grid, MAX_DEGREE))
    with np.errstate(over="ignore", invalid="ignore"):
        plain = [columns[:, : fit.degree + 1] @ fit.newton_weights for fit in result.plain_fits]
    ghost = None
    if settings.ghost:
        x, y = np.array(settings.ghost).T
        ghost = fit_polynomial(x, y, len(x) - 1).predict(grid)
    by_hand = np.abs(sample.train.y - settings.hand_b - settings.hand_w * sample.train.x)
    count = min(MOST_MISSES, len(by_hand))
    worst = np.sort(np.argpartition(-by_hand, count - 1)[:count])
    if count < len(by_hand):
        worst = worst[np.argsort(-by_hand[worst], kind="stable")]
    source = sample.source.x
    spread = len(source) and source.max() > source.min()
    return CurvePicture(
        result=result,
        cloud=cloud,
        grid=grid,
        curve=result.fit.predict(grid),
        weights=shown_weights(result.fit, sample.train),
        line_weights=shown_weights(result.plain_fits[1], sample.train),
        predicted=result.fit.predict(cloud.train.x),
        free_sizes=np.abs(result.plain_fits[settings.degree].penalised_weights),
        plain_curves=plain,
        truth=sample.truth(grid) if sample.truth else None,
        ghost=ghost,
        reach=(float(source.min()), float(source.max())) if spread else cloud.x_span,
        error_span=_steady_error_span(result),
        worst=sample.train[worst],
    )


def _steady_error_span(result: CurveResult) -> Span:
    """From the points before any edit, so that the errors are seen to move during a drag."""
    sample, losses = result.sample, result.least_squares
    source = sample.source
    if sample.train is not source and len(source) > 1:
        richest = fit_polynomial(source.x, source.y, min(MAX_DEGREE, len(source) - 2))
        losses = score(source.y, richest.predict(source.x), "mse")[None] * len(source)
        sample = replace(sample, train=source)
    misses = losses[losses > 0]
    return error_span(sample, result.settings.metric, float(misses.min()) if len(misses) else 0.0)


def knots_of(fit: PolynomialFit, reach: Span) -> Knots:
    """Points that fix this polynomial. Chebyshev's nodes lose the fewest digits."""
    count = fit.degree + 1
    shares = (1 - np.cos(np.pi * (np.arange(count) + 0.5) / count)) / 2
    x = reach[0] + shares * (reach[1] - reach[0])
    return tuple(zip(x.tolist(), fit.predict(x).tolist(), strict=True))
