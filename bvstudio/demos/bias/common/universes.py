"""Parallel universes: fresh samples from a formula or a world, or resamples of a table's rows."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bvstudio.data.world import FORMULA, Data, Truth
from bvstudio.demos.bias.common.settings import UniverseSettings, world_truth
from bvstudio.demos.common.inputs import encode, load_regression
from bvstudio.demos.common.sample import (
    Sample,
    draw_points,
    truth_at,
)
from bvstudio.demos.common.settings import WorldSettings
from bvstudio.demos.core.timeline import Timeline
from bvstudio.engine.basics import Bools, Floats, Ints, blocks, stream
from bvstudio.notices import UserError
from bvstudio.text import tr

GRID = 201
# Each batch of universes has streams of its own, so any one universe can be drawn again cheaply.
# A saved seed keeps its samples only while these two stay as they are.
BATCH_POINTS, BATCH_UNIVERSES = 60_000, 2500
# With several inputs, the fits are compared and drawn at so many rows.
SHOWN_ROWS = 100


@dataclass(frozen=True, eq=False)
class Batch:
    """Some universes' samples, of shape (universes, N). `rows` are the table's rows drawn."""

    part: slice
    x: Floats
    y: Floats
    rows: Ints | None = None

    def left_out(self, count: int) -> Bools:
        """Shape (universes, rows of the table)."""
        assert self.rows is not None
        mask = np.ones((len(self.rows), count), dtype=bool)
        np.put_along_axis(mask, self.rows, False, axis=1)
        return mask


@dataclass(frozen=True, eq=False)
class Universes(ABC):
    """`count` samples of `points` points. The first ones are the same however many there are."""

    count: int
    points: int
    seed: int

    @cached_property
    @abstractmethod
    def y_size(self) -> float:
        """The largest size of the values to be predicted."""

    @cached_property
    @abstractmethod
    def grid(self) -> Floats:
        """The x at which the fits are compared."""

    @property
    def inputs(self) -> int:
        return 1

    @property
    def width(self) -> int:
        """How many times a point counts against the limit on work: once for each ten inputs."""
        return -(-self.inputs // 10)

    @property
    def labels(self) -> tuple[str, str] | None:
        """The names of x and y, where they are columns."""
        return None

    def tidy(self, value: float, power: int = 1) -> float:
        """0 for what is only rounding, such as an exact fit's error. `power` is 2 for squares."""
        return value if abs(value) > (1e-13 * self.y_size) ** power else 0.0

    @cached_property
    def parts(self) -> list[slice]:
        return blocks(self.count, self.points, min(BATCH_POINTS, BATCH_UNIVERSES * self.points))

    @abstractmethod
    def batch(self, part: slice) -> Batch:
        """The samples of one of `parts`, or of its first universes."""

    def one(self, universe: int) -> Batch:
        """The universe with this index, alone."""
        start = self.parts[universe // self.parts[0].stop].start
        batch = self.batch(slice(start, universe + 1))
        rows = None if batch.rows is None else batch.rows[-1:]
        return Batch(slice(universe, universe + 1), batch.x[-1:], batch.y[-1:], rows)

    def use(self, name: str, part: slice) -> str:
        return f"universes {name} from {part.start}"

    def random(self, name: str, part: slice) -> np.random.RandomState:
        return stream(self.seed, self.use(name, part))


@dataclass(frozen=True, eq=False)
class Simulated(Universes):
    """y = f(x) + ε, where ε is normal with standard deviation `noise`."""

    settings: WorldSettings

    @staticmethod
    def of(settings: WorldSettings, count: int) -> "Simulated":
        return Simulated(count, settings.points, settings.seed, settings)

    @cached_property
    def grid(self) -> Floats:
        return np.arange(-(GRID // 2), GRID // 2 + 1) / (GRID // 2)

    @cached_property
    def truth(self) -> Floats:
        return truth_at(self.settings, self.grid)

    @cached_property
    def y_size(self) -> float:
        return float(np.abs(self.truth).max())

    @cached_property
    def noises(self) -> Floats:
        """The variance of y at each x of the grid."""
        return np.full(GRID, self.settings.noise**2)

    @cached_property
    def noise(self) -> float:
        """The irreducible error."""
        return self.settings.noise**2

    @property
    def leaves_gaps(self) -> bool:
        """Whether two noisy points may lie as close as you like, which sends a fit off."""
        return self.settings.design == "random" and self.noise > 0

    def batch(self, part: slice) -> Batch:
        shape = part.stop - part.start, self.points
        uses = self.use("x", part), self.use("noise", part)
        return Batch(part, *draw_points(self.settings, shape, self.settings.design, *uses))

    def fresh(self, part: slice) -> tuple[Floats, Floats]:
        """New noisy points in each universe, spread over the grid with every x equally likely."""
        each = min(max(100_000 // self.count, 20), GRID)
        offsets = self.random("fresh x", part).randint(GRID, size=part.stop - part.start)
        places = (np.arange(GRID)[:, None] + GRID * np.arange(each)) // each
        places = places[offsets]
        return self.grid[places], self._new_y(self.random("fresh noise", part), places)

    def _new_y(self, random: np.random.RandomState, places: Ints) -> Floats:
        return self.truth[places] + self.settings.noise * random.standard_normal(places.shape)


@dataclass(frozen=True, eq=False)
class SimulatedWorld(Simulated):
    """The truth is the mean of y at each x, and the noise is all that x does not explain."""

    world: Truth

    @cached_property
    def grid(self) -> Floats:
        return np.linspace(*self.world.x_range, GRID)

    @cached_property
    def truth(self) -> Floats:
        return self.world.mean(self.grid)

    @cached_property
    def noises(self) -> Floats:
        return self.world.variance(self.grid, self.settings.noise)

    @cached_property
    def noise(self) -> float:
        return float(self.noises.mean())

    @property
    def leaves_gaps(self) -> bool:
        return False

    @property
    def labels(self) -> tuple[str, str]:
        return tr(self.world.x), tr(self.world.y)

    def batch(self, part: slice) -> Batch:
        shape = part.stop - part.start, self.points
        return Batch(part, *self.world.draw(self.random("rows", part), shape, self.settings.noise))

    def _new_y(self, random: np.random.RandomState, places: Ints) -> Floats:
        return self.world.draw_at(random, self.grid[places], self.settings.noise)


@dataclass(frozen=True, eq=False)
class Resampled(Universes):
    """The bootstrap: each universe draws rows with replacement. `x` and `y` are in order of x."""

    sample: Sample
    x: Floats
    y: Floats

    @cached_property
    def grid(self) -> Floats:
        low, high = self.x[0], self.x[-1]
        margin = 0.0 if high > low else max(0.1 * abs(low), 1.0)
        return np.linspace(low - margin, high + margin, GRID)

    @cached_property
    def y_size(self) -> float:
        return float(np.abs(self.y).max())

    @property
    def labels(self) -> tuple[str, str]:
        return self.sample.x_label, self.sample.y_label

    def batch(self, part: slice) -> Batch:
        shape = part.stop - part.start, self.points
        rows = self.random("rows", part).randint(len(self.x), size=shape)
        return Batch(part, self.x[rows], self.y[rows], rows)


@dataclass(frozen=True, eq=False)
class ResampledFeatures(Resampled):
    """With several inputs `x` has shape (rows, inputs), and the rows are in order of y.

    There is no curve, so the fits are compared at `shown` rows, whose y are the grid.
    """

    @cached_property
    def shown(self) -> Ints:
        return np.linspace(0, len(self.y) - 1, min(len(self.y), SHOWN_ROWS)).round().astype(np.intp)

    @cached_property
    def grid(self) -> Floats:
        return self.y[self.shown]

    @property
    def inputs(self) -> int:
        return int(self.x.shape[1])

    @cached_property
    def parts(self) -> list[slice]:
        return blocks(self.count, max(self.points * self.inputs, len(self.y)), BATCH_POINTS)


def load_universes(data: Data, settings: UniverseSettings) -> Simulated | Resampled:
    count = settings.universes
    if data is FORMULA and not settings.features:
        return Simulated.of(settings, count)
    if (truth := world_truth(data, settings)) and not settings.bootstrap:
        return SimulatedWorld(count, settings.points, settings.seed, settings, truth)
    rows = load_regression(data, settings, settings.features)
    sample = rows.sample
    if len(sample.train) < 2:
        raise UserError(tr("The bootstrap needs at least two rows."))
    if settings.features:
        order = np.argsort(sample.train.y, kind="stable")
        x, y = encode(rows.train, rows.test).train[order], sample.train.y[order]
        return ResampledFeatures(count, len(order), settings.seed, sample, x, y)
    order = np.argsort(sample.train.x, kind="stable")
    x, y = sample.train.x[order], sample.train.y[order]
    return Resampled(count, len(order), settings.seed, sample, x, y)


def universes_timeline(count: int) -> Timeline:
    """The universes arrive one by one. A clicker stops at one, two, ten, a hundred and all."""
    return Timeline(
        1,
        count,
        lambda frame: tr("{frame:,} of {count:,} universes", frame=frame, count=count),
        stops=(*(stop for stop in (1, 2, 10, 100) if stop < count), count),
    )
