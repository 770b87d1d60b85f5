"""What the map of a surface needs: its window, minima and basins."""

import math
from dataclasses import dataclass

import numpy as np

from bvstudio.demos.core.cache import cached
from bvstudio.demos.descent.common.contours import Contours, traced
from bvstudio.demos.descent.common.trail import FAR, Trail, widened
from bvstudio.demos.descent.common.update import WeightStep, weight_steps
from bvstudio.demos.descent.landscape.compute import LandscapeResult, TypedSurface
from bvstudio.demos.descent.landscape.settings import SURFACES, USUAL_WINDOW, Start
from bvstudio.engine.basics import Floats, Ints, Tick
from bvstudio.engine.descent.basins import NOWHERE, Window, basins, cells, minima_in, reached
from bvstudio.engine.descent.optimizers import RULES, Constants
from bvstudio.engine.descent.run import walk

# The colours are of runs this long, or as long as the shown ones within these limits.
BASIN_STEPS = 200, 1_000
BASIN_CELLS = 112, 80
MOST_BASINS = 8


@dataclass(frozen=True, eq=False)
class LandscapePicture:
    result: LandscapeResult
    trails: tuple[Trail, ...]
    window: Window
    contours: Contours
    # (w, b) of each minimum in the window, and its loss; lowest first.
    minima: Floats
    depths: Floats
    # The least loss that was met, on the map or as far as ten times its width.
    floor: float
    # For each cell of the window, the minimum that it reaches. None if there is no choice.
    basins: Ints | None
    # For each run, the minimum at which it ends.
    ends: tuple[int, ...]
    # Whether the first run ends stalled at a saddle point.
    at_saddle: bool
    # 2 / the largest curvature, at the minimum nearest the first run's end or else its start.
    rate_limit: float | None

    def state(self, step: int, start: int = 0) -> tuple[float, float, float]:
        """w, b and L after a step, or after the run's last."""
        run = self.result.runs[start]
        w, b = run.weights[min(step, run.last)].tolist()
        return w, b, float(run.loss[min(step, run.last)])

    def gradient(self, step: int) -> tuple[float, float]:
        """The gradient that a step (from 1) follows."""
        return self.result.surface.gradient(*self.state(step - 1)[:2])

    def step(self, step: int) -> list[WeightStep]:
        settings, run = self.result.settings, self.result.runs[0]
        return weight_steps(run, settings.optimizer, settings.constants, step, self.gradient(step))

    def lowest(self, minimum: int) -> bool:
        """Whether it is a global minimum."""
        room = 1e-6 * (np.ptp(self.contours.levels) if self.contours.levels else 1)
        return bool(self.depths[minimum] <= self.floor + room)

    def contours_in(self, window: Window) -> Contours:
        return self.contours if window == self.window else traced(self.result.surface.loss, window)


def _window(function: str, starts: tuple[Start, ...]) -> Window:
    """The surface's own, and wider only if a start lies outside."""
    window = SURFACES[function].window if function in SURFACES else USUAL_WINDOW
    (w, b), (across, up) = np.reshape(window, (2, 2)).mean(axis=1), np.diff(window)[::2] / 2
    needed = np.abs((np.clip(starts, -FAR, FAR) - (w, b)) / (across, up)).max()
    if (grown := widened(1.0, float(needed))) == 1:
        return window
    left, right = float(w - grown * across), float(w + grown * across)
    return left, right, float(b - grown * up), float(b + grown * up)


@cached
def _ground(surface: TypedSurface, window: Window) -> tuple[Contours, Floats, float]:
    minima, (w, b) = minima_in(surface.loss, window), cells(window, 200, 200)
    wide = (at.mean() + 10 * (at - at.mean()) for at in (w, b))
    met = surface.loss(*minima.T), surface.loss(w, b), surface.loss(*wide)
    floor = min(float(np.fmin.reduce(part, axis=None, initial=np.inf)) for part in met)
    return traced(surface.loss, window), minima, floor


@cached
def _basins(
    surface: TypedSurface,
    window: Window,
    minima: tuple[Start, ...],
    optimizer: str,
    constants: Constants,
    steps: int,
    tick: Tick,
) -> Ints:
    def gradient(weights: list[Floats], batch: None) -> list[Floats]:
        # A run ends where it has no loss, though ln w still has a derivative there.
        ended = 0 * surface.loss(*weights)
        return [partial(*weights) + ended for partial in surface.partials]

    w, b = cells(window, *BASIN_CELLS)
    walks = walk(gradient, (w.ravel(), b.ravel()), RULES[optimizer], constants)
    rests = optimizer == "plain"
    return basins(walks, steps, np.array(minima), window, tick, rests).reshape(w.shape)


def prepare(result: LandscapeResult, tick: Tick) -> LandscapePicture:
    settings, surface, first = result.settings, result.surface, result.runs[0]
    window = _window(settings.function, ((settings.start_w, settings.start_b), *settings.starts))
    contours, minima, floor = _ground(surface, window)
    coloured = None
    if 1 < len(minima) <= MOST_BASINS:
        steps = min(max(settings.steps, BASIN_STEPS[0]), BASIN_STEPS[1])
        places = tuple((w, b) for w, b in minima.tolist())
        way = settings.optimizer, settings.constants, steps
        coloured = _basins(surface, window, places, *way, tick=tick)
    # A run that is only passing through a minimum has not ended there.
    tails = (
        reached(run.weights[-3:, 0], run.weights[-3:, 1], minima, window) for run in result.runs
    )
    ends = tuple(int(tail[-1]) if (tail == tail[-1]).all() else NOWHERE for tail in tails)
    limit, near = None, first.weights[0 if first.status == "diverged" else -1]
    if len(minima):
        with np.errstate(all="ignore"):
            bend = surface.bends(*minima[np.hypot(*(minima - near).T).argmin()].tolist())[0]
        limit = 2 / bend if 1e-6 < bend < math.inf else None
    w, b = first.weights[-1].tolist()
    up, down = surface.bends(w, b)
    level = math.hypot(*surface.gradient(w, b)) < 0.01 * min(up, -down) * (window[1] - window[0])
    trails = tuple(map(Trail.of, result.runs))
    depths = surface.loss(*minima.T)
    return LandscapePicture(
        result, trails, window, contours, minima, depths, floor, coloured, ends, level, limit
    )
