"""What the pictures of the loss surface need: ranges, contours, paths and one step's numbers.

The map is in the weights that are descended on, which may be the standardised ones.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bvstudio.demos.descent.common.contours import LEVELS, Contours
from bvstudio.demos.descent.common.optimizers import ADAPTIVE
from bvstudio.demos.descent.common.stepping import StepPhase, StepProgress, progress_of
from bvstudio.demos.descent.common.trail import FAR, VISIBLE, Trail, widened
from bvstudio.demos.descent.common.update import WeightStep, weight_steps
from bvstudio.demos.descent.surface.compute import MAX_DRAWN, SurfaceResult
from bvstudio.demos.descent.surface.settings import SurfaceView
from bvstudio.engine.basics import Floats, Ints, Tick, stream
from bvstudio.engine.descent.line_loss import LineLoss
from bvstudio.text import num

Range = tuple[float, float]
Pair = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Shares:
    """For the points at `index`: y − ŷ, and their terms of ∂L/∂w and ∂L/∂b."""

    index: Ints
    residual: Floats
    w: Floats
    b: Floats


@dataclass(frozen=True, eq=False)
class SurfacePicture:
    result: SurfaceResult
    trails: tuple[Trail, ...]
    # The points that are drawn, as indexes into the training points.
    drawn: Ints
    # The map is centred on the best fit, and reaches this far along w and b.
    reach: Pair
    # The loss above its least at the map's highest corner.
    top: float

    @property
    def loss(self) -> LineLoss:
        return self.result.problem.loss

    @property
    def map_ranges(self) -> tuple[Range, Range]:
        (w, b), (across, up) = self.loss.best, self.reach
        return (w - across, w + across), (b - up, b + up)

    def one_scale(self, view: SurfaceView) -> bool:
        alike = self.result.standard or max(self.reach) < 4 * min(self.reach)
        return view.axes == "equal" or (view.axes == "auto" and alike)

    def map_sides(self, view: SurfaceView) -> Pair:
        """About how much of w and of b the map shows, taken as a square."""
        zoomed = [(r[2] - r[1], r[4] - r[3]) for r in view.ranges if r[0] == "map"]
        across, up = (2 * half for half in self.reach)
        if view.page == "solid":
            return across, up
        if zoomed and all(zoomed[0]):
            across, up = map(abs, zoomed[0])
        return (max(across, up),) * 2 if self.one_scale(view) else (across, up)

    def elongation(self, view: SurfaceView) -> float:
        """How many times longer than wide the contours are drawn."""
        across, up = self.map_sides(view)
        steep, gentle = self.loss.curvatures
        if not gentle:
            return math.inf
        # Stretching the axes changes the Hessian's trace and determinant, which give r + 1/r.
        xx, _, ones = self.loss.sums[:3]
        both = (xx * (across / up) + ones * (up / across)) / math.sqrt(steep) / math.sqrt(gentle)
        return (both + math.sqrt(max(both * both - 4, 0))) / 2

    def swinging_weight(self, view: SurfaceView) -> int | None:
        """0 for w or 1 for b, if steps overshoot along it alone, and so overlap on the map."""
        settings, (xx, x, ones) = self.result.settings, self.loss.sums[:3]
        overshoots = settings.rate > 0.55 * self.loss.batch_limit(settings.batch)
        if settings.optimizer in ADAPTIVE or len(self.trails) > 1 or not overshoots:
            return None
        # A step across the valley runs along the Hessian's longer column.
        across, up = self.map_sides(view)
        if xx > 100 * ones and abs(x) / up < 0.03 * xx / across:
            return 0
        return 1 if ones > 100 * xx and abs(x) / across < 0.03 * ones / up else None

    @property
    def travels(self) -> bool:
        """Whether the run is long enough to be seen to move along the valley."""
        run, rate = self.result.run, self.result.settings.rate
        return run.status != "diverged" and rate * self.loss.curvatures[1] * run.last > 0.02

    def turns(self, view: SurfaceView) -> int:
        """How often the drawn path turns by over 60° between two strokes long enough to see."""
        trail = self.trails[0]
        with np.errstate(all="ignore"):
            strokes = np.diff(trail.weights(trail.steps).T, axis=0) / self.map_sides(view)
            lengths = np.hypot(*strokes.T)
            cosines = (strokes[1:] * strokes[:-1]).sum(axis=1) / lengths[1:] / lengths[:-1]
        return int(((cosines < 0.5) & (np.minimum(lengths[1:], lengths[:-1]) > VISIBLE)).sum())

    def written(self, weights: Pair, fewest: int = 3, *, trim: bool = False) -> tuple[str, str]:
        """w and b in the data's units, with digits enough to give the line that is drawn."""
        w, b = self.result.problem.raw(*weights)
        digits = self.digits(weights, fewest)
        return num(w, digits, trim=trim), num(b, digits, trim=trim)

    def digits(self, weights: Pair, fewest: int = 3) -> int:
        """More than the fewest only where w·x and b dwarf what the plot shows, as with years."""
        w, b = self.result.problem.raw(*weights)
        x, y = (tuple(map(float, ends)) for ends in self.data_ranges)
        shown = max(y[1] - y[0], *(abs(b + w * end - y[0]) for end in x))
        if max(abs(b), *(abs(w * end) for end in x)) <= 2 * shown:
            return fewest
        return self.result.problem.digits(w, b, fewest)

    @cached_property
    def loss_range(self) -> Range:
        """From the least loss to above the start's. Only a run that diverges stretches it."""
        run = self.result.run
        start = float(run.loss.max() if run.status == "diverged" else run.loss[0])
        high = max(self.loss.least + self.top / 8, min(start, FAR * FAR))
        return max(self.loss.least, 1e-7 * self.top) / 1.6, high * 2.5

    def contours(self, w: Range, b: Range) -> Contours:
        return _contours(self.loss, w, b)

    def heights(self, w: Floats, b: Floats) -> Floats:
        return _heights(self.loss, self.top, w, b)

    def settled(self, step: int) -> bool:
        """Whether the loss is so near its least that the gradient has no direction to speak of."""
        return bool(self.loss.excess(*self.weights_at(step)) < 1e-12 * self.top)

    @cached_property
    def data_ranges(self) -> tuple[Range, Range]:
        train = self.result.problem.sample.train
        return (train.x.min(), train.x.max()), (train.y.min(), train.y.max())

    def line(self, weights: Pair, x: Range | Floats) -> Floats:
        """ŷ at `x`, which is in the data's units."""
        problem = self.result.problem
        with np.errstate(all="ignore"):
            return np.asarray(
                weights[1] + weights[0] * ((np.array(x) - problem.shift) / problem.unit)
            )

    def weights_at(self, step: int) -> Pair:
        """In a race the timeline may outlast the run, which then stays at its last step."""
        run = self.result.run
        w, b = run.weights[min(step, run.last)].tolist()
        return w, b

    def progress(self, view: SurfaceView) -> StepProgress:
        """The page of shares always looks at the gradient of the step to come."""
        progress = progress_of(view)
        return (
            StepProgress(progress.at + 1, StepPhase.DERIVATIVE)
            if view.page == "shares"
            else progress
        )

    def gradient(self, step: int) -> Pair:
        """The gradient that a step (from 1) follows: that of its batch."""
        batches = self.result.batches
        rows = None if batches.whole else batches.rows_of(step)
        return self.loss.gradient(*self.weights_at(step - 1), rows)

    def step(self, step: int) -> list[WeightStep]:
        """A step's numbers, for w and for b."""
        runner = self.result.runners[0]
        gradient = self.gradient(step)
        return weight_steps(runner.run, runner.optimizer, runner.constants, step, gradient)

    def shares(self, step: int) -> Shares:
        index = self.result.batches.rows_of(step)
        return Shares(index, *self.loss.shares(*self.weights_at(step - 1), index, len(index)))


def prepare(result: SurfaceResult, tick: Tick) -> SurfacePicture:
    loss, rows = result.problem.loss, result.batches.rows
    drawn = np.arange(rows)
    if rows > MAX_DRAWN:
        drawn = np.sort(stream(0, "drawn points").permutation(rows)[:MAX_DRAWN])
    reach = _reach(loss, result.run.weights[0].tolist())
    (w, b), (across, up) = loss.best, reach
    top = _top(loss, (w - across, w + across), (b - up, b + up))
    trails = tuple(Trail.of(runner.run) for runner in result.runners)
    return SurfacePicture(result, trails, drawn, reach, top)


def _reach(loss: LineLoss, start: list[float]) -> Pair:
    """Room for the origin and for lines as steep as the data, and more only if the start is far."""
    rise = float(loss.y.std()) or abs(loss.centre[1]) or 1.0
    run = math.sqrt(loss.spread / len(loss.x)) or abs(loss.centre[0]) or 1.0
    w, b = loss.best
    # Where x is well scaled, w and b reach about as far and can share one scale.
    heights = 2.4 if 0.25 < run < 4 else 0.5
    across, up = 1.8 * max(abs(w), rise / run), max(1.5 * abs(b), heights * rise)
    return widened(across, 1.04 * abs(start[0] - w)), widened(up, 1.04 * abs(start[1] - b))


def _top(loss: LineLoss, w: Range, b: Range) -> float:
    corners = np.nan_to_num(loss.excess(np.array(w), np.array(b)[:, None]), nan=np.inf)
    return float(np.clip(corners.max(), 1 / FAR / FAR, FAR * FAR))


def _heights(loss: LineLoss, top: float, w: Floats, b: Floats) -> Floats:
    """The loss as a share of the way from its least to `top` above that."""
    with np.errstate(all="ignore"):
        return np.asarray(np.nan_to_num(loss.excess(w, b) / top, nan=FAR, posinf=FAR))


def _contours(loss: LineLoss, w: Range, b: Range) -> Contours:
    """Evenly spaced rings at round losses, and smaller ones until one closes within the frame."""
    top, (x_mean, _) = _top(loss, w, b), loss.centre
    levels = [top * (ring / LEVELS) ** 2 for ring in range(1, LEVELS)]
    along = min(w[1] - w[0], (b[1] - b[0]) / abs(x_mean) if x_mean else math.inf)
    closing = 0.05 * loss.factor * loss.spread * along * along
    while 0 < closing < levels[0] and len(levels) < LEVELS + 2:
        levels.insert(0, levels[0] / 5)
    rounded = (round(loss.least + e, 1 - math.floor(math.log10(e))) - loss.least for e in levels)
    levels = [max(near, level / 2) for near, level in zip(rounded, levels, strict=True)]
    reach = 1.02 * max(abs(end - loss.best[0]) for end in w)
    with np.errstate(all="ignore"):
        ring_w, ring_b = zip(*(loss.contour(level, reach) for level in levels), strict=True)
    across, up = (low + (high - low) * (np.arange(64) + 0.5) / 64 for low, high in (w, b))
    depth = 0.2 * (1 - np.sqrt(np.minimum(_heights(loss, top, across, up[:, None]), 1))) ** 2
    return Contours(tuple(levels), np.array(ring_w), np.array(ring_b), depth)
