"""Descent on the loss of a line: the numbers."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from bvstudio.data.world import Data
from bvstudio.demos.common.equation import equation_of
from bvstudio.demos.common.sample import Sample, load_sample
from bvstudio.demos.core.demo import Result
from bvstudio.demos.descent.common.rates import round_rate
from bvstudio.demos.descent.surface.settings import SurfaceSettings
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.engine.descent.line_loss import Batches, LineLoss, centre_of
from bvstudio.engine.descent.optimizers import RULES, Constants
from bvstudio.engine.descent.run import Run, descend_line
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, exact, tr

MAX_DRAWN = 1_000
# Rows dealt into batches, over all steps and optimizers. A step on all rows reuses their sums.
MAX_WORK = 200_000_000


@dataclass(frozen=True, eq=False)
class Problem:
    """The loss that is descended: that of ŷ = b′ + w′z, where z = (x − shift) / unit.

    With raw weights the shift is 0 and the unit 1, so that w′ and b′ are w and b.
    """

    sample: Sample
    loss: LineLoss
    shift: float
    unit: float

    @staticmethod
    def of(data: Data, settings: SurfaceSettings) -> "Problem":
        sample = load_sample(data, settings)
        x, shift, unit = sample.train.x, 0.0, 1.0
        if settings.scale == "standard":
            shift = centre_of(x)
            unit = math.sqrt(((x - shift) ** 2).mean()) or 1.0
        loss = LineLoss((x - shift) / unit, sample.train.y, settings.reduction == "mean")
        return Problem(sample, loss, shift, unit)

    def scaled(self, w: float, b: float) -> tuple[float, float]:
        return w * self.unit, b + w * self.shift

    def raw(self, w: Any, b: Any) -> tuple[Any, Any]:
        """In the data's units, w = w′ / unit and b = b′ − w · shift."""
        with np.errstate(all="ignore"):
            return w / self.unit, b - w * (self.shift / self.unit)

    def digits(self, w: float, b: float, fewest: int = 3) -> int:
        """How many digits raw weights need, to give their line to three over the data's x."""
        if not math.isfinite(w + b):
            return fewest
        return equation_of((b, w), self.x_range, digits=fewest, centred=False).digits

    @cached_property
    def x_range(self) -> Floats:
        return np.array([self.sample.train.x.min(), self.sample.train.x.max()])


@dataclass(frozen=True, eq=False)
class Racer:
    optimizer: str
    constants: Constants
    batches: Batches
    run: Run

    @property
    def limited(self) -> bool:
        steady = self.constants.schedule == "constant"
        return self.optimizer == "plain" and self.batches.whole and steady


@dataclass(frozen=True, kw_only=True, eq=False)
class SurfaceResult(Result):
    settings: SurfaceSettings
    problem: Problem
    # The chosen optimizer, and then those that race it.
    runners: tuple[Racer, ...]

    @property
    def run(self) -> Run:
        return self.runners[0].run

    @property
    def batches(self) -> Batches:
        return self.runners[0].batches

    @property
    def standard(self) -> bool:
        return self.settings.scale == "standard"

    @property
    def limited(self) -> bool:
        """Whether the rate limit holds for this run."""
        return self.runners[0].limited

    def numbers(self) -> Mapping[str, object]:
        loss = self.problem.loss
        best_w, best_b = self.problem.raw(*loss.best)
        numbers = self._path(self.run) | {
            "rate_limit": loss.rate_limit,
            "best_w": best_w if loss.spread else None,
            "best_b": best_b if loss.spread else None,
            "least_loss": loss.least,
            "racers": [
                {
                    "optimizer": racer.optimizer,
                    "rate": racer.constants.rate,
                    "batch": racer.batches.size,
                }
                | self._path(racer.run)
                for racer in self.runners[1:]
            ],
        }
        if self.standard:
            numbers["standard_w"], numbers["standard_b"] = self.run.weights.T
        return numbers

    def _path(self, run: Run) -> dict[str, object]:
        # Step 0 is the start as it was given, not as it returns from standardised units.
        w, b = self.problem.raw(*run.weights[1:].T)
        return {
            "w": np.append(self.settings.start_w, w),
            "b": np.append(self.settings.start_b, b),
            "loss": run.loss,
            "status": run.status,
        }


def _check_work(dealt: list[Batches], steps: int) -> None:
    each = sum(batches.size for batches in dealt if not batches.whole)
    if steps * each > MAX_WORK:
        message = tr(
            "The batches would hold {work:,} rows in all, and the limit is {limit:,}. "
            "Use at most {most:,} steps, or a smaller batch.",
            work=steps * each,
            limit=MAX_WORK,
            most=MAX_WORK // each,
        )
        raise UserError(message, "steps")


def compute(data: Data, settings: SurfaceSettings, tick: Tick) -> SurfaceResult:
    problem = Problem.of(data, settings)
    start, entries = problem.scaled(settings.start_w, settings.start_b), settings.entries
    dealt = [Batches(len(problem.loss.x), entry.batch, settings.seed) for entry in entries]
    _check_work(dealt, settings.steps)
    runners: list[Racer] = []
    for place, ((optimizer, rate, _), batches) in enumerate(zip(entries, dealt, strict=True)):
        constants = replace(settings.constants, rate=rate)
        progress = part_of(tick, place / len(entries), (place + 1) / len(entries))
        remember = place == 0 and optimizer != "plain"
        rule = RULES[optimizer]
        run = descend_line(
            problem.loss, start, rule, constants, settings.steps, batches, progress, remember
        )
        runners.append(Racer(optimizer, constants, batches, run))
    notices = (*problem.sample.notices, *_notices(problem, dealt[0], runners[0]))
    return SurfaceResult(
        settings=settings, problem=problem, runners=tuple(runners), notices=notices
    )


def _notices(problem: Problem, batches: Batches, runner: Racer) -> list[Notice]:
    run, rate, limit = runner.run, runner.constants.rate, problem.loss.rate_limit
    notices = []
    if run.status == "diverged":
        if not math.isfinite(run.loss[0]):
            template = N_("The start is so far out that its loss is too large to compute.")
        elif not runner.limited or rate < limit:
            template = N_("The run diverges at step {step}. Try a rate below {rate}.")
        elif round_rate(limit) > limit:
            template = N_(
                "The run diverges: the rate limit {limit} is below every rate. Standardise x."
            )
        else:
            template = N_(
                "The run diverges at step {step}: η = {rate} is above the rate limit {limit}."
            )
        values = {"step": f"{run.last:,}", "rate": exact(rate), "limit": exact(limit, 4)}
        notices.append(Notice("diverged", template, **values))
    if not problem.loss.spread:
        template = N_("Every x is the same, so the slope is undetermined: many lines fit best.")
        notices.append(Notice("undetermined", template))
    if batches.rows > MAX_DRAWN:
        template = N_("The picture shows {shown} of the {rows} points; the numbers use them all.")
        notices.append(
            Notice("sample_drawn", template, shown=f"{MAX_DRAWN:,}", rows=f"{batches.rows:,}")
        )
    return notices
