"""What the picture of descent on a curve needs: the curve, its valleys, and telling rates."""

import math
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.demos.descent.common.rates import RATE_SHARES, round_rate
from bvstudio.demos.descent.common.trail import FAR, Trail
from bvstudio.demos.descent.slope.compute import SlopeResult, minima_of
from bvstudio.engine.basics import Floats, Tick
from bvstudio.engine.descent.optimizers import plain
from bvstudio.engine.descent.run import Run, descend_function


@dataclass(frozen=True)
class Minimum:
    """`lowest` holds if nothing is lower, as far as ten times the plot's width."""

    w: float
    loss: float
    lowest: bool


@dataclass(frozen=True, eq=False)
class SlopePicture:
    result: SlopeResult
    trails: tuple[Trail, ...]
    minima: tuple[Minimum, ...]
    loss_range: tuple[float, float]

    def curve(self, low: float, high: float) -> tuple[Floats, Floats]:
        """The curve over any range, broken where it is undefined."""
        poles = [start for start, _ in self.result.gaps]
        w = np.sort(
            np.concatenate([np.linspace(low, high, 500), poles, [m.w for m in self.minima]])
        )
        loss = self.result.function(w)
        return w, np.where(np.isfinite(loss) & ~np.isin(w, poles), loss, np.nan)

    def state(self, step: int, start: int = 0) -> tuple[float, float, float]:
        """w, L and dL/dw after a step, or after the run's last."""
        run = self.result.runs[start]
        w = float(run.weights[min(step, run.last), 0])
        return w, float(run.loss[min(step, run.last)]), self.result.function.derivative.at(w)

    def minimum_at(self, w: float) -> Minimum | None:
        low, high = self.result.stretch
        return next((m for m in self.minima if abs(m.w - w) < 0.004 * (high - low)), None)

    @property
    def valley(self) -> Minimum | None:
        """The first minimum downhill from the start."""
        w, _, derivative = self.state(0)
        downhill = [m for m in self.minima if (m.w - w) * derivative <= 0]
        return min(downhill, key=lambda m: abs(m.w - w), default=None)

    @property
    def rate_limit(self) -> float | None:
        """2 / L″ at that minimum. Above it, a run cannot settle there."""
        if self.valley is None:
            return None
        bend = self.result.function.derivative.derivative.at(self.valley.w)
        return 2 / bend if 1e-6 < bend < math.inf else None

    def rate_for(self, kind: str) -> float:
        """A rate of one of the four kinds. A curve's bend varies, so wild ones are tried out."""
        function, start = self.result.function, self.result.settings.start
        way = (start, self.valley.w) if self.valley else self.result.stretch
        bends = function.derivative.derivative(np.linspace(*way, 200))
        safe = 2 / (float(np.abs(bends[np.isfinite(bends)]).max(initial=0)) or 1.0)
        rate = round_rate(RATE_SHARES[kind] * safe, 2)

        if kind == "diverging":
            rates = [round_rate(rate * 1.15**k, 2) for k in range(20)]
            return next((r for r in rates if self._trial(r).status == "diverged"), rates[8])
        if kind == "swinging":
            top = RATE_SHARES[kind] * (self.rate_limit or safe)
            rates = [round_rate(top * 0.95**k, 2) for k in range(30)]
            return next((r for r in rates if swings(self._trial(r))), rate)
        return rate

    def frame_for(self, rate: float) -> tuple[float, float, float, float]:
        """Left, right, bottom and top, with room for the first few swings of a run outwards."""
        run, (bottom, top) = self._trial(rate), self.loss_range
        w, loss = run.weights[:5, 0], run.loss[:5]
        near = (loss < bottom + 25 * (top - bottom)) & (np.abs(w) < FAR)
        w, top = np.append(w[near], self.result.stretch), max([top, *loss[near]])
        across, up = 0.06 * np.ptp(w), 0.08 * (top - bottom)
        return float(w.min() - across), float(w.max() + across), float(bottom - up), float(top + up)

    def _trial(self, rate: float) -> Run:
        function, settings = self.result.function, self.result.settings
        derivatives, constants = [function.derivative.at], replace(settings.constants, rate=rate)
        return descend_function(function, derivatives, [settings.start], plain, constants, 30)


def swings(run: Run) -> bool:
    """Whether a run that has not diverged turns round at each of its last steps."""
    ways = np.sign(np.diff(run.weights[-6:, 0]))
    return run.status != "diverged" and len(ways) > 1 and bool((ways[1:] * ways[:-1] < 0).all())


def prepare(result: SlopeResult, tick: Tick) -> SlopePicture:
    function, (low, high) = result.function, result.stretch
    loss = function(np.linspace(low, high, 601))
    loss = np.clip(loss[np.isfinite(loss)], -FAR, FAR)
    places = minima_of(function, low, high)
    depths = np.clip(function(places), -FAR, FAR)
    starts = np.clip(np.nan_to_num([run.loss[0] for run in result.runs]), -FAR, FAR)
    # A pole or a steep wall would flatten all the rest.
    shares = (0.05, 0.9) if result.gaps else (0, 0.96)
    shown = np.concatenate([np.quantile(loss, shares) if len(loss) else [], depths, starts])
    bottom, top = float(shown.min()), float(shown.max())
    room = top - bottom or abs(top) or 1.0

    around = function(np.linspace(low - 4.5 * (high - low), high + 4.5 * (high - low), 4001))
    floor = min(float(np.fmin.reduce(around, initial=np.inf)), *depths.tolist(), math.inf)
    minima = tuple(
        Minimum(w, depth, depth <= floor + 1e-9 * room)
        for w, depth in zip(places.tolist(), depths.tolist(), strict=True)
    )
    trails = tuple(map(Trail.of, result.runs))
    return SlopePicture(result, trails, minima, (bottom - 0.16 * room, top + 0.1 * room))
