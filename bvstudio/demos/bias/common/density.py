"""Thousands of curves or darts as a shade."""

import numpy as np

from bvstudio.demos.bias.common.universes import GRID
from bvstudio.engine.basics import Bools, Floats, Ints, Tick, blocks
from bvstudio.engine.decomposition import Bundle

# The cells of the curves' density. Its columns are every other x of the grid.
ROWS, COLUMNS = 200, GRID // 2 + 1
DART_CELLS = 150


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
