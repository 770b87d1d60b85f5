"""Descent on a typed surface L(w, b): the numbers."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from bvstudio.data.expression import Expression
from bvstudio.data.formula import read_formula
from bvstudio.data.world import Data
from bvstudio.demos.core.cache import cached
from bvstudio.demos.core.demo import Result
from bvstudio.demos.descent.common.stepping import stop_notice
from bvstudio.demos.descent.landscape.settings import LandscapeSettings
from bvstudio.engine.basics import Tick, part_of
from bvstudio.engine.descent.optimizers import RULES
from bvstudio.engine.descent.run import Run, descend_function
from bvstudio.notices import UserError
from bvstudio.text import exact, tr


@dataclass(frozen=True)
class TypedSurface:
    loss: Expression

    @cached_property
    def partials(self) -> tuple[Expression, Expression]:
        return self.loss.partial(0), self.loss.partial(1)

    @cached_property
    def _second_partials(self) -> list[Expression]:
        return [self.partials[i].partial(j) for i, j in ((0, 0), (0, 1), (1, 1))]

    def gradient(self, w: float, b: float) -> tuple[float, float]:
        return self.partials[0].at(w, b), self.partials[1].at(w, b)

    def bends(self, w: float, b: float) -> tuple[float, float]:
        """The eigenvalues of the Hessian, the larger first. At a saddle they differ in sign."""
        ww, wb, bb = (second.at(w, b) for second in self._second_partials)
        gap = math.hypot((ww - bb) / 2, wb)
        return (ww + bb) / 2 + gap, (ww + bb) / 2 - gap


@dataclass(frozen=True, kw_only=True, eq=False)
class LandscapeResult(Result):
    settings: LandscapeSettings
    surface: TypedSurface
    # The run from the start, and then those from `starts`.
    runs: tuple[Run, ...]

    def numbers(self) -> Mapping[str, object]:
        first, *others = (
            {"w": run.weights[:, 0], "b": run.weights[:, 1], "loss": run.loss, "status": run.status}
            for run in self.runs
        )
        return {**first, "starts": others}


@cached
def _surface(function: str) -> TypedSurface:
    return TypedSurface(read_formula(function, "w", "b"))


def compute(data: Data, settings: LandscapeSettings, tick: Tick) -> LandscapeResult:
    surface = _surface(settings.function)
    starts = ((settings.start_w, settings.start_b), *settings.starts)
    for place, (w, b) in enumerate(starts):
        # Far out, a formula may merely overflow. That is a run which diverges at once.
        if not math.isfinite(surface.loss.at(w, b)) and max(abs(w), abs(b)) < 1e6:
            text = tr("There is no loss at the start, w = {w}, b = {b}.", w=exact(w), b=exact(b))
            raise UserError(text, "starts" if place else "start_w")
    runs = tuple(
        descend_function(
            surface.loss,
            [partial.at for partial in surface.partials],
            (float(w), float(b)),
            RULES[settings.optimizer],
            settings.constants,
            settings.steps,
            part_of(tick, place / len(starts), (place + 1) / len(starts)),
            remember=place == 0 and settings.optimizer != "plain",
        )
        for place, (w, b) in enumerate(starts)
    )
    notices = (stop_notice(runs[0]),) if runs[0].status == "diverged" else ()
    return LandscapeResult(settings=settings, surface=surface, runs=runs, notices=notices)
