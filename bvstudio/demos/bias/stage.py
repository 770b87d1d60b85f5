"""The ranges of the tab's plots, and densities. Ranges come from the data, never from a fit."""

import math
from dataclasses import dataclass

import numpy as np

from bvstudio.data.table import date_text
from bvstudio.demos.bias.universes import GRID, Resampled, Simulated
from bvstudio.engine.basics import Bools, Floats, Ints, Tick
from bvstudio.engine.batch import blocks
from bvstudio.engine.decomposition import Bundle
from bvstudio.text import exact

# How many fits are drawn one by one, and the most points of a table that are drawn.
SINGLE_CURVES, MOST_POINTS = 20, 2000
# The cells of the curves' density. Its columns are every other x of the grid.
ROWS, COLUMNS = 200, GRID // 2 + 1
DART_CELLS = 150


def round_up(value: float) -> float:
    """The next round number."""
    if not 1e-300 < value < 1e300:
        return 1.0
    power = 10.0 ** math.floor(math.log10(value))
    return next(m for m in (1, 1.2, 1.6, 2, 3, 4, 6, 8, 10) if m * power >= value * 0.999) * power


@dataclass(frozen=True, eq=False)
class Stage:
    """`radius` is the target's, and `most_error` the end of an axis of squared errors."""

    grid: Floats
    truth: Floats | None
    y_range: tuple[float, float]
    radius: float
    most_error: float
    table: Resampled | None = None

    @staticmethod
    def of(universes: Simulated | Resampled) -> "Stage":
        if isinstance(universes, Resampled):
            return Stage._of_table(universes)
        truth = universes.truth
        low, high = float(truth.min()), float(truth.max())
        unit = float(truth.std()) if high > low else max(0.75, 0.1 * abs(low))
        unit = max(unit, 1e-100)
        # The ranges give way to the noise only in whole doublings, so they seldom move.
        unit *= 2.0 ** math.ceil(math.log2(max(universes.noise / unit, 1.0)))
        y_range = low - 1.5 * unit, high + 1.5 * unit
        return Stage(universes.grid, truth, y_range, round_up(1.3 * unit), round_up(2 * unit**2))

    @staticmethod
    def _of_table(table: Resampled) -> "Stage":
        x, y = table.x - table.x.mean(), table.y - table.y.mean()
        x /= np.abs(x).max() or 1.0
        spread = max(float(y.std()), 1e-6 * abs(table.y[0]), 1e-100) if y.any() else 1.0
        # The scatter about a straight line is the size of error to expect.
        scatter = max(float(np.std(y - x * (x @ y) / (x @ x or 1.0))), 0.02 * spread)
        y_range = float(table.y.min()) - 0.6 * spread, float(table.y.max()) + 0.6 * spread
        radius = round_up(scatter * min(8 / math.sqrt(len(x)), 2))
        most_error = round_up(min(2 * spread**2, 4 * scatter**2))
        return Stage(table.grid, None, y_range, radius, most_error, table)

    def x_text(self, x: float) -> str:
        """With enough digits to tell neighbouring x of the grid apart."""
        if self.table and self.table.sample.x_dates:
            return date_text(round(x))
        step = max(self.grid[1] - self.grid[0], 1e-15 * abs(x), 1e-300)
        return exact(x, max(3, math.ceil(math.log10(abs(x) / step + 1)) + 1))

    @property
    def drawn_rows(self) -> slice:
        """The table's rows that are drawn: an even selection, if there are too many."""
        return slice(None, None, -(-len(self.table.x) // MOST_POINTS) if self.table else None)


class Density:
    """How many curves cross each cell of the plot, for any number of the first universes."""

    def __init__(self, bundle: Bundle, y_range: tuple[float, float], tick: Tick) -> None:
        self._bundle, self._range = bundle, y_range
        self._step = max(500, len(bundle) // 100)
        self._totals = [np.zeros((ROWS + 2, COLUMNS), dtype=np.intp)]
        for part in blocks(len(bundle), 1, self._step):
            tick(part.start / len(bundle))
            self._totals.append(self._totals[-1] + self._count(part))

    def _count(self, part: slice) -> Ints:
        """The first and last rows count the curves that pass below and above the plot."""
        low, high = self._range
        rows = self._bundle[part].curves(every=2) - low
        rows *= ROWS / (high - low)
        rows += 1
        cells = np.clip(rows, 0, ROWS + 1, out=rows).astype(np.int32)
        cells *= COLUMNS
        cells += np.arange(COLUMNS, dtype=np.int32)
        counts = np.bincount(cells.ravel(), minlength=(ROWS + 2) * COLUMNS)
        return counts.reshape(ROWS + 2, COLUMNS)

    def counts(self, count: int) -> Ints:
        """Shape (ROWS + 2, COLUMNS), from the bottom."""
        if count == len(self._bundle):
            return self._totals[-1]
        whole = count // self._step
        return self._totals[whole] + self._count(slice(whole * self._step, count))

    def shade(self, counts: Ints) -> Floats:
        """Opacities. One share of the fits has one shade in every model, so models compare."""
        smooth = (counts[1:-1] * 2.0 + counts[:-2] + counts[2:]) / 4
        smooth[[0, -1]] = counts[[1, -2]]
        thickness = np.sqrt(smooth * (ROWS / counts[:, 0].sum()))
        return np.asarray(0.8 * thickness / (2.6 + thickness))

    def quantile(self, counts: Ints, share: float) -> Floats:
        """The height, to within a cell, that this share of the curves lies under at each x."""
        below = counts.cumsum(axis=0)
        wanted, each = share * below[-1, 0], np.arange(COLUMNS)
        row = (below >= wanted).argmax(axis=0)
        place = row - (below[row, each] - wanted) / counts[row, each]
        # Beyond the plot only the side is known, so the line must leave the frame.
        place = np.where(row == 0, -ROWS, np.where(row > ROWS, 2 * ROWS, place))
        low, high = self._range
        return np.asarray(low + place * (high - low) / ROWS)


def off_target(darts: Floats, radius: float) -> Bools:
    return np.asarray(np.einsum("uk,uk->u", darts, darts) > radius**2)


def dart_shade(darts: Floats, reach: float) -> Floats:
    """Opacities of the darts on the target, in the square ±reach, from the bottom."""
    near = darts.compress(~off_target(darts, reach), axis=0)
    column, row = np.minimum((near / reach + 1) * (DART_CELLS / 2), DART_CELLS - 1).astype(int).T
    counts = np.bincount(row * DART_CELLS + column, minlength=DART_CELLS**2)
    thickness = counts.reshape(DART_CELLS, DART_CELLS) * min(1.0, 5000 / len(darts))
    return np.asarray(0.85 * thickness / (1.6 + thickness))
