"""Descent on a typed curve L(w): the numbers."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bvstudio.data.expression import Expression
from bvstudio.data.formula import Gap, gaps_text, read_formula, undefined_parts
from bvstudio.data.world import Data
from bvstudio.demos.core.demo import Result
from bvstudio.demos.descent.common.stepping import stop_notice
from bvstudio.demos.descent.common.trail import widened
from bvstudio.demos.descent.slope.settings import SlopeSettings
from bvstudio.engine.basics import Floats, Tick, part_of
from bvstudio.engine.descent.optimizers import plain
from bvstudio.engine.descent.run import Run, descend_function
from bvstudio.engine.descent.search import lowest_near, valleys
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, exact, sentences, tr


@dataclass(frozen=True, kw_only=True, eq=False)
class SlopeResult(Result):
    settings: SlopeSettings
    function: Expression
    # The run from `start`, and then those from `starts`.
    runs: tuple[Run, ...]
    # The stretch of w that is shown, and where the function is undefined in it.
    stretch: tuple[float, float]
    gaps: tuple[Gap, ...]

    def numbers(self) -> Mapping[str, object]:
        first, *others = (
            {"w": run.weights[:, 0], "loss": run.loss, "status": run.status} for run in self.runs
        )
        derivatives = self.function.derivative(self.runs[0].weights[:, 0])
        return {**first, "slope": derivatives, "starts": others}


def minima_of(function: Expression, low: float, high: float) -> Floats:
    """The w at the bottom of each valley. The dip beside a pole is none."""
    w = np.linspace(low, high, 2001)
    loss = function(w)
    found = valleys(np.where(np.isfinite(loss), loss, np.nan))[:200]
    places = lowest_near(function, w[found - 1], w[found + 1])
    places = np.where(np.abs(places) < 1e-7 * (high - low), 0, places)
    for start, end in undefined_parts(function, low, high):
        places = places[(places < start - (w[1] - w[0])) | (places > end + (w[1] - w[0]))]
    return places


def _stretch(function: Expression, starts: tuple[float, ...]) -> tuple[float, float]:
    """Around the valleys and level places nearest 0; wider only if a start lies outside."""
    middle, half = 0.0, 5.0
    for reach in (5, 50, 500, 5e3, 5e4):
        if len(minima := minima_of(function, -reach, reach)):
            w = np.linspace(-reach, reach, 2001)
            level = np.append(minima, w[valleys(np.abs(function.derivative(w)))])
            first, last = float(level.min()), float(level.max())
            middle = (first + last) / 2
            half = (
                0.95 * (last - first) if last - first > reach / 100 else max(4.0, 1.2 * abs(middle))
            )
            break
    half = widened(half, 1.03 * max(abs(start - middle) for start in starts))
    return middle - half, middle + half


def compute(data: Data, settings: SlopeSettings, tick: Tick) -> SlopeResult:
    function, starts = read_formula(settings.function, "w"), (settings.start, *settings.starts)
    stretch = _stretch(function, starts)
    gaps = undefined_parts(function, *stretch)
    for start in starts:
        # Far out, a formula may merely overflow. That is a run which diverges at once.
        if not math.isfinite(function.at(start)) and abs(start) < 1e6:
            message = tr("There is no loss at the start, w = {start}.", start=exact(start))
            setting = "start" if start == settings.start else "starts"
            message = sentences(gaps_text(gaps, "w") if gaps else "", message)
            raise UserError(message, "function" if gaps == (stretch,) else setting)
    runs = tuple(
        descend_function(
            function,
            [function.derivative.at],
            [start],
            plain,
            settings.constants,
            settings.steps,
            part_of(tick, place / len(starts), (place + 1) / len(starts)),
        )
        for place, start in enumerate(starts)
    )
    notices = [_stop_notice(function, runs[0])] if runs[0].status == "diverged" else []
    if gaps and all(math.isfinite(run.loss[0]) for run in runs):
        notices.append(Notice("undefined", "{text}", text=lambda: gaps_text(gaps, "w")))
    return SlopeResult(
        settings=settings,
        function=function,
        runs=runs,
        stretch=stretch,
        gaps=gaps,
        notices=tuple(notices),
    )


def _stop_notice(function: Expression, run: Run) -> Notice:
    w = float(run.weights[-1, 0])
    if not run.beyond:
        return stop_notice(run)
    if not math.isfinite(function.derivative.at(w)):
        template = N_(
            "The run stops at step {step}: the curve has no finite derivative at w = {w}."
        )
    else:
        w = run.beyond[0]
        template = N_("The run stops at step {step}: the next, to w = {w}, has no finite loss.")
    return Notice("diverged", template, step=f"{run.last:,}", w=exact(w, 4))
