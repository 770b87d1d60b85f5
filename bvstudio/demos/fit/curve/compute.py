"""The numbers of fit.curve."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.common.equation import ALL_DIGITS, Equation, agrees, equation_of, from_powers
from bvstudio.demos.common.sample import MAX_VALUE, Sample, load_sample
from bvstudio.demos.common.settings import HoldoutSettings
from bvstudio.demos.core.demo import Result
from bvstudio.demos.core.settings import declared
from bvstudio.demos.fit.common.errors import ErrorCurves, score, shown_weights
from bvstudio.demos.fit.common.settings import IMPRECISE, every_x
from bvstudio.demos.fit.curve.polynomials import Polynomials, Scored
from bvstudio.demos.fit.curve.settings import CurveSettings
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.engine.models.solvers.exact import PolynomialFit
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, tr


@dataclass(frozen=True, kw_only=True, eq=False)
class CurveResult(Result):
    settings: CurveSettings
    sample: Sample
    fit: PolynomialFit
    train_error: float
    test_error: float
    squares: float
    penalty_term: float
    sweep: ErrorCurves
    # The fit of each degree with no penalty, and its Σ(y − ŷ)².
    plain_fits: list[PolynomialFit]
    least_squares: Floats
    hand_loss: float

    def equation(self, digits: int = 4) -> Equation:
        weights = shown_weights(self.fit, self.sample.train)
        # With all its digits it is for calculating, so it must keep more than three.
        within = 1e-7 * np.abs(self.sample.train.y).max() if digits == ALL_DIGITS else np.inf
        return equation_of(weights, every_x(self.sample), self.fit.predict, digits, within=within)

    def numbers(self) -> Mapping[str, object]:
        best = self.sweep.best
        return {
            "coefficients": self.fit.coefficients,
            "equation": self.equation(ALL_DIGITS).typed(),
            "verdict": self.sweep.finding(getattr(self.settings, self.sweep.setting)).verdict,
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


@lru_cache(maxsize=1)
def _polynomials(data: Data, points: HoldoutSettings, scale: str, metric: str) -> Polynomials:
    """The same object while only the model changes."""
    return Polynomials(load_sample(data, points), scale, metric)


def compute_curve(data: Data, settings: CurveSettings, tick: Tick) -> CurveResult:
    for name in ("hand_w", "hand_b"):
        if abs(getattr(settings, name)) > MAX_VALUE:
            raise UserError(tr("{name} must lie within ±1e100.", name=name), name)
    points = HoldoutSettings(**{key: getattr(settings, key) for key in declared(HoldoutSettings)})
    polynomials = _polynomials(data, points, settings.scale, settings.metric)
    plain, rest = polynomials.by_degree(0.0, part_of(tick, 0.1, 0.3)), part_of(tick, 0.3, 1)
    swept: Mapping[float, Scored]
    if settings.sweep == "degree":
        swept = dict(enumerate(polynomials.by_degree(settings.penalty, rest)))
    else:
        swept = polynomials.by_penalty(settings.degree, settings.penalty, rest)
    chosen = swept[getattr(settings, settings.sweep)]
    fit, sample, train = chosen.fit, polynomials.sample, polynomials.sample.train
    errors = [
        (one.train_error, one.test_error) if one.fit.determined else (np.nan, np.nan)
        for one in swept.values()
    ]
    with np.errstate(over="ignore"):
        penalty_term = settings.penalty and settings.penalty * (fit.penalised_weights**2).sum()
        by_hand = score(train.y, settings.hand_b + settings.hand_w * train.x, "mse") * len(train)
    notices = sample.notices + (() if fit.determined else (_undetermined(fit),))
    x = every_x(sample)
    with np.errstate(over="ignore", invalid="ignore"):
        if not agrees(from_powers(fit.coefficients, x), fit.predict(x)):
            notices += (IMPRECISE,)
    values = np.array(list(swept), dtype=np.float64)
    train_errors, test_errors = np.array(errors).T
    findings = polynomials.findings(list(swept.values()), plain)
    return CurveResult(
        notices=notices,
        settings=settings,
        sample=sample,
        fit=fit,
        train_error=chosen.train_error,
        test_error=chosen.test_error,
        squares=chosen.squares,
        penalty_term=float(penalty_term),
        sweep=ErrorCurves(settings.sweep, values, train_errors, test_errors, findings),
        plain_fits=[one.fit for one in plain],
        least_squares=np.array([one.squares for one in plain]),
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
