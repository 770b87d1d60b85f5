"""The ranges of the tab's plots. They come from the data, so that models compare."""

import math
from dataclasses import dataclass

import numpy as np

from bvstudio.data.table import date_text
from bvstudio.demos.bias.common.universes import Resampled, ResampledFeatures, Simulated
from bvstudio.demos.common.ranges import round_up
from bvstudio.demos.common.thinning import drawn_among
from bvstudio.engine.basics import Floats
from bvstudio.engine.decomposition import closest_polynomial
from bvstudio.engine.models.encoding import as_matrix
from bvstudio.text import exact, tr

# How many fits are drawn one by one.
SINGLE_CURVES = 20


def radius_for(darts: Floats, usual: float) -> float:
    """The usual radius, unless that leaves the target nearly empty: then one that holds most."""
    few, most = np.quantile(np.hypot(*darts.T), [0.2, 0.9])
    return usual if few <= usual else round_up(1.1 * float(most))


@dataclass(frozen=True, eq=False)
class PlotLimits:
    """`radius` is the target's, and `most_error` the end of an axis of squared errors."""

    grid: Floats
    truth: Floats | None
    y_range: tuple[float, float]
    radius: float
    most_error: float
    labels: tuple[str, str] | None = None
    table: Resampled | None = None
    # The x and y of the table's rows that are drawn.
    rows: tuple[Floats, ...] = ()

    @staticmethod
    def of(universes: Simulated | Resampled) -> "PlotLimits":
        if isinstance(universes, Resampled):
            return PlotLimits._of_table(universes)
        truth = universes.truth
        low, high = float(truth.min()), float(truth.max())
        if universes.labels:
            # As on a table, the scatter about a straight line is the size of error to expect.
            error = np.mean((truth - closest_polynomial(truth, 1)) ** 2) + universes.noise
            room = 0.15 * (high - low) + universes.noise**0.5
            sizes = round_up(1.3 * error**0.5), round_up(1.7 * error)
            y_range = low - room, high + room
            return PlotLimits(universes.grid, truth, y_range, *sizes, universes.labels)
        unit = float(truth.std()) if high > low else max(0.75, 0.1 * abs(low))
        unit = max(unit, 1e-100)
        # The ranges give way to the noise only in whole doublings, so they seldom move.
        unit *= 2.0 ** math.ceil(math.log2(max(universes.settings.noise / unit, 1.0)))
        y_range = low - 1.5 * unit, high + 1.5 * unit
        return PlotLimits(
            universes.grid, truth, y_range, round_up(1.3 * unit), round_up(2 * unit**2)
        )

    @staticmethod
    def _of_table(table: Resampled) -> "PlotLimits":
        first = as_matrix(table.x)[:, 0]
        x, y = first - first.mean(), table.y - table.y.mean()
        x /= np.abs(x).max() or 1.0
        spread = max(float(y.std()), 1e-6 * abs(table.y[0]), 1e-100) if y.any() else 1.0
        # The scatter about a straight line is the size of error to expect.
        scatter = float(np.std(y - x * (x @ y) / (x @ x or 1.0)))
        if scatter < 1e-6 * spread:  # The points lie on a line.
            scatter = 0.02 * spread
        y_range = float(table.y.min()) - 0.6 * spread, float(table.y.max()) + 0.6 * spread
        radius = round_up(scatter * min(8 / math.sqrt(len(x)), 2))
        most_error = round_up(min(2 * spread**2, 4 * scatter**2))
        drawn = drawn_among(np.arange(len(x)))
        rows = first[drawn], table.y[drawn]
        if isinstance(table, ResampledFeatures):
            # Further inputs leave less error, and no curve needs room to swing.
            y_range = y_range[0] + 0.35 * spread, y_range[1] - 0.35 * spread
            radius, most_error = round_up(0.7 * scatter), round_up(1.5 * scatter**2)
        return PlotLimits(table.grid, None, y_range, radius, most_error, table.labels, table, rows)

    @property
    def features(self) -> ResampledFeatures | None:
        """The table, if it has several inputs, so that there are no curves."""
        return self.table if isinstance(self.table, ResampledFeatures) else None

    @property
    def error_name(self) -> str:
        """What one fit's own error is."""
        if self.table:
            return tr("squared error on the rows left out")
        return tr("squared distance from the truth")

    def x_text(self, x: float) -> str:
        """With enough digits to tell neighbouring x of the grid apart."""
        if self.table and self.table.sample.x_dates and not self.features:
            return date_text(round(x))
        step = max(self.grid[1] - self.grid[0], 1e-15 * abs(x), 1e-300)
        return exact(x, max(3, math.ceil(math.log10(abs(x) / step + 1)) + 1))
