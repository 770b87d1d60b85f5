"""Choosing a rate, and raw or standardised weights, to suit the data."""

import math
from dataclasses import replace

from bvstudio.data.world import Data
from bvstudio.demos.descent.common.optimizers import ADAPTIVE
from bvstudio.demos.descent.common.rates import RATE_SHARES, round_rate
from bvstudio.demos.descent.common.stepping import MAX_RATE
from bvstudio.demos.descent.surface.compute import Problem
from bvstudio.demos.descent.surface.settings import SurfaceSettings
from bvstudio.engine.descent.line_loss import Batches
from bvstudio.engine.descent.optimizers import RULES
from bvstudio.engine.descent.run import Run, descend_line

# A table this short is worked by hand, in raw weights, if they bring the slope this near the best.
_BY_HAND, _NEAR = 5, 0.03


def top_rate(problem: Problem, settings: SurfaceSettings) -> float:
    """About where the optimizer stops making headway. For plain descent on all rows, the limit."""
    loss = problem.loss
    if settings.optimizer in ADAPTIVE:
        start = problem.scaled(settings.start_w, settings.start_b)
        w, b = (abs(a - b) for a, b in zip(start, loss.best, strict=True))
        # The way that the weight which matters more to the loss has to go.
        far = w if w * w * loss.sums[0] > b * b * loss.sums[2] else b
        # Both weights move about as far, which must not throw the other one out of the valley.
        far = min(far, 2 * math.sqrt(2 * loss.excess(*start) / max(loss.sums[0], loss.sums[2])))
        return 2 * far if 0 < far < math.inf else 2.0
    return loss.batch_limit(settings.batch)


def good_rate(problem: Problem, settings: SurfaceSettings) -> float:
    """A round rate at which each of the first steps can be seen."""
    top = top_rate(problem, settings)
    whole = not 0 < settings.batch < len(problem.loss.x)
    if settings.optimizer == "plain" and settings.scale == "standard" and whole:
        return round_rate(RATE_SHARES["right"] * top, 1)  # Thirty such steps converge.
    parts = {"plain": 4, "momentum": 16, "adagrad": 4, "rmsprop": 20, "adam": 20}
    return round_rate(top / parts[settings.optimizer])


def rate_for(kind: str, problem: Problem, settings: SurfaceSettings) -> float:
    """A rate of one of the four kinds, for this optimizer and batch size."""
    top = top_rate(problem, settings)
    if settings.optimizer != "plain" and kind in ("small", "right"):
        return round_rate(good_rate(problem, settings) / (100 if kind == "small" else 1), 2)
    if settings.optimizer == "momentum":
        top *= 1 + settings.momentum
    rate = round_rate(RATE_SHARES[kind] * top, 2)
    steady = settings.schedule == "constant" and not 0 < settings.batch < len(problem.loss.x)
    if steady or kind in ("small", "right"):
        return rate
    # Batches and schedules have no exact limit, so wild rates are tried out.
    grow = kind == "diverging"
    rates = [round_rate(rate * (1.3 if grow else 0.7) ** k, 2) for k in range(12)]

    def fits(rate: float) -> bool:
        run = _trial(problem, settings, rate)
        return run.status == "diverged" if grow else run.loss.max() <= 10 * run.loss[0]

    return next(filter(fits, rates), rate)


def good_scale(data: Data, settings: SurfaceSettings) -> str:
    """Standardised, unless raw weights arrive too."""
    standard = replace(settings, scale="standard")
    # An adaptive rate is a distance, and b′ = ȳ may be further off than the largest rate carries.
    if (
        settings.optimizer in ADAPTIVE
        and good_rate(Problem.of(data, standard), standard) == MAX_RATE
    ):
        return "none"
    return "none" if _raw_arrives(data, settings) else "standard"


def _raw_arrives(data: Data, settings: SurfaceSettings) -> bool:
    """Whether plain steps on raw weights, as many as by default, get from 0 to the best line."""
    plain = replace(settings, scale="none", optimizer="plain", batch=0, schedule="constant")
    plain = replace(plain, start_w=0.0, start_b=0.0)
    problem = Problem.of(data, plain)
    loss, run = problem.loss, _trial(problem, plain, good_rate(problem, plain))
    near = run.loss[-1] - loss.least <= _NEAR**2 * loss.excess(0.0, loss.centre[1])
    return run.status == "converged" or bool(near and len(loss.x) <= _BY_HAND)


def _trial(problem: Problem, settings: SurfaceSettings, rate: float) -> Run:
    return descend_line(
        problem.loss,
        problem.scaled(settings.start_w, settings.start_b),
        RULES[settings.optimizer],
        replace(settings.constants, rate=rate),
        SurfaceSettings.steps,
        Batches(len(problem.loss.x), settings.batch, settings.seed),
    )
