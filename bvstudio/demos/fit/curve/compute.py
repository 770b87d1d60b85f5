"""The numbers of fit.curve."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.common.equation import ALL_DIGITS, Equation, agrees, equation_of, from_powers
from bvstudio.demos.common.families import penalty_of, within_sample
from bvstudio.demos.common.sample import MAX_VALUE, Points, Sample, load_sample
from bvstudio.demos.common.settings import HoldoutSettings
from bvstudio.demos.common.sweep import level_phrase
from bvstudio.demos.core.cache import cached
from bvstudio.demos.core.demo import Result
from bvstudio.demos.core.settings import declared
from bvstudio.demos.fit.common.errors import (
    ErrorCurves,
    lasso_penalties,
    path_penalties,
    penalty_term,
    score,
    shown_weights,
)
from bvstudio.demos.fit.common.settings import IMPRECISE, every_x
from bvstudio.demos.fit.curve.scores import Scored, findings_of, score_models
from bvstudio.demos.fit.curve.settings import CurveSettings
from bvstudio.engine.absolute_line import AbsoluteLine, absolute_line
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.engine.inference import Precision, r_squared
from bvstudio.engine.metrics import Metric
from bvstudio.engine.models.encoding import StandardTerms
from bvstudio.engine.models.linear import PenaltyKind
from bvstudio.engine.models.model import Fit, Model, Scale
from bvstudio.engine.models.polynomial import MAX_DEGREE, Polynomial
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, tr


@dataclass(frozen=True, kw_only=True, eq=False)
class CurveResult(Result):
    settings: CurveSettings
    sample: Sample
    fit: Fit
    train_error: float
    test_error: float
    squares: float
    penalty_term: float
    errors: ErrorCurves
    # The polynomial of each degree with no penalty, and its Σ(y − ŷ)².
    plain_fits: list[Fit]
    least_squares: Floats
    hand_loss: float
    absolute: AbsoluteLine
    r_squared: float
    # These two need a fit by plain least squares, and the second a polynomial.
    precision: Precision | None
    standard_errors: Floats | None

    def equation(self, digits: int = 4) -> Equation | None:
        if self.fit.coefficients is None:
            return None
        weights = shown_weights(self.fit, self.sample.train)
        # With all its digits it is for calculating, so it must keep more than three.
        within = 1e-7 * np.abs(self.sample.train.y).max() if digits == ALL_DIGITS else np.inf
        found = equation_of(weights, every_x(self.sample), self.fit.predict, digits, within=within)
        lasso = self.settings.penalty > 0 and self.settings.penalty_kind == "lasso"
        return replace(found, sparse=lasso)

    def numbers(self) -> Mapping[str, object]:
        errors, equation = self.errors, self.equation(ALL_DIGITS)
        return {
            "coefficients": self.fit.coefficients,
            "equation": equation and equation.typed(),
            "standard_errors": self.standard_errors,
            "r_squared": self.r_squared,
            "absolute_line": [self.absolute.b, self.absolute.w],
            "verdict": errors.findings[errors.chosen].verdict,
            "train_error": self.train_error,
            "test_error": self.test_error,
            "determined": self.fit.determined,
            "loss": self.squares + self.penalty_term,
            "squares": self.squares,
            "penalty_term": self.penalty_term,
            "train_count": len(self.sample.train),
            "test_count": len(self.sample.test),
            "hand_loss": self.hand_loss,
            "values": np.array(errors.sweep.values, dtype=np.float64),
            "train_errors": errors.train,
            "test_errors": errors.test,
            "best": errors.best,
            "tie": errors.tie,
        }


# While a slider moves, the points, the plain polynomials and the usual sweep are kept.
_sample, _usual = cached(load_sample), cached(score_models)


@cached
def _plain(
    sample: Sample, scale: Scale, kind: PenaltyKind, metric: Metric, *, tick: Tick
) -> dict[Model, Scored]:
    models = [Polynomial(degree, 0.0, scale, kind) for degree in range(MAX_DEGREE + 1)]
    return score_models(sample, models, metric, None, tick=tick)


def _penalties(train: Points, settings: CurveSettings) -> list[float]:
    if settings.penalty_kind == "ridge":
        return path_penalties(settings.scale, len(train))
    # No column can pull harder than one that follows y exactly.
    flat = 2 * len(train) * float(train.y.std())
    if settings.scale == "none":
        terms = StandardTerms(train.x, Polynomial(max(settings.degree, 1)).products(1))
        flat *= float(terms.spreads.max())
    return lasso_penalties(
        flat,
        7 if settings.scale == "standard" else 14,
        1 / 4 if settings.scale == "standard" else 1 / 2,
    )


@cached
def _absolute(sample: Sample, *, tick: Tick) -> AbsoluteLine:
    return absolute_line(sample.train.x, sample.train.y, tick)


def compute_curve(data: Data, settings: CurveSettings, tick: Tick) -> CurveResult:
    for name in ("hand_w", "hand_b"):
        if abs(getattr(settings, name)) > MAX_VALUE:
            raise UserError(tr("{name} must lie within ±1e100.", name=name), name)
    points = HoldoutSettings(**{key: getattr(settings, key) for key in declared(HoldoutSettings)})
    sample, metric = _sample(data, points), settings.metric
    train = sample.train
    model, notices = within_sample(settings.chosen, len(train))
    levels, penalties = model.usual(len(train)), _penalties(train, settings)
    sweep = settings.swept([*levels, model.level], [*penalties, settings.penalty])
    steady = levels if sweep.by_flexibility else penalties
    usual = [m for m, value in zip(sweep.models, sweep.values, strict=True) if value in steady]
    plain = _plain(
        sample, settings.scale, settings.penalty_kind, metric, tick=part_of(tick, 0, 0.3)
    )
    richest = list(plain.values())[-1].fit
    # Plain degrees always compete, or some λ would be adequate for a line through a parabola.
    scored = {rival: one for rival, one in plain.items() if type(rival) is type(model)}
    scored |= _usual(
        sample, [m for m in usual if m not in scored], metric, richest, tick=part_of(tick, 0.3, 0.8)
    )
    scored |= score_models(
        sample, [model] * (model not in scored), metric, richest, tick=part_of(tick, 0.8, 0.9)
    )
    chosen, swept = scored[model], [scored[m] for m in sweep.models]
    fit, errors = chosen.fit, np.array([(one.train_error, one.test_error) for one in swept])
    errors[[not one.fit.determined for one in swept]] = np.nan
    with np.errstate(over="ignore"):
        by_hand = score(train.y, settings.hand_b + settings.hand_w * train.x, "mse") * len(train)
    notices += [] if fit.determined else [_undetermined(model, len(np.unique(train.x)))]
    x = every_x(sample)
    with np.errstate(over="ignore", invalid="ignore"):
        if fit.coefficients is not None and not agrees(
            from_powers(fit.coefficients, x), fit.predict(x)
        ):
            notices.append(IMPRECISE)
    findings = findings_of(sweep, scored, sample)
    columns = None if penalty_of(model) else fit.columns(train.x)
    precision, standard_errors = None if columns is None else Precision.of(columns), None
    if precision and fit.to_coefficients is not None:
        standard_errors = precision.standard_errors(fit.to_coefficients, chosen.squares, len(train))
    return CurveResult(
        notices=(*sample.notices, *notices),
        settings=settings,
        sample=sample,
        fit=fit,
        train_error=chosen.train_error,
        test_error=chosen.test_error,
        squares=chosen.squares,
        penalty_term=penalty_term(fit.penalised_weights, settings) if penalty_of(model) else 0.0,
        errors=ErrorCurves(
            sweep,
            sweep.models.index(model),
            errors[:, 0],
            errors[:, 1],
            findings,
            (penalties[1], penalties[-1]),
        ),
        plain_fits=[one.fit for one in plain.values()],
        least_squares=np.array([one.squares for one in plain.values()]),
        hand_loss=float(by_hand),
        absolute=_absolute(sample, tick=part_of(tick, 0.9, 1)),
        r_squared=r_squared(train.y, chosen.squares),
        precision=precision,
        standard_errors=standard_errors,
    )


def _undetermined(model: Model, distinct: int) -> Notice:
    if distinct == 1:
        template = N_(
            "Every x is the same, so the slope is undetermined. One of many fits is shown."
        )
    else:
        template = N_(
            "With {distinct} different x, {model} is undetermined. One of many equally"
            " good fits is shown."
        )
    return Notice("undetermined", template, distinct=distinct, model=partial(level_phrase, model))
