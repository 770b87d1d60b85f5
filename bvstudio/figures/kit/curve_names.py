"""Where the names of curves go, when they stand in place of a legend."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from bvstudio.engine.basics import Floats
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.theme import Theme

# In units: the cells in which ink is counted, and the gap between a curve and its name.
_CELL, _GAP = 5, 8
HEIGHT = 22
_MOST_KEYS = 6
# Along a curve from its end, and then the sides of each such place, best first.
_SHARES = np.linspace(1, 0, 21)
_SIDES = np.array([(0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)])


def can_name_curves(legend: Sequence[Key], theme: Theme) -> bool:
    """Whether each key is a line of its own. A faded one stands for a bundle of them."""
    styles = {(key.role, key.dash or theme.dash(key.role)) for key in legend}
    lines = all(key.kind in ("line", "line_point") and key.alpha == 1 for key in legend)
    return lines and 0 < len(legend) == len(styles) <= _MOST_KEYS


class Clearings:
    """A plot's ink as a summed-area table, so that many places can be tried in one step."""

    def __init__(self, inner: QRectF, ink: Floats, taken: Sequence[QRectF]) -> None:
        self._corner = np.array([inner.left(), inner.top()])
        self._size = np.maximum([inner.width(), inner.height()], 1)
        self._taken = list(taken)
        at = ink - self._corner
        across, down = (at[((at >= 0) & (at <= self._size)).all(axis=1)] // _CELL).astype(int).T
        shape = int(self._size[0] // _CELL) + 2, int(self._size[1] // _CELL) + 2
        inked = np.zeros(shape, np.int32)
        inked[across + 1, down + 1] = 1
        self._sums = inked.cumsum(0, dtype=np.int32).cumsum(1, dtype=np.int32)

    def beside(self, curve: Floats, width: float) -> QRectF | None:
        """A place by the curve, as near its end as is clear. None if there is none."""
        half = np.array([width, HEIGHT]) / 2
        at = curve[np.rint(_SHARES * (len(curve) - 1)).astype(int)]
        reach = half + np.where(_SIDES.all(axis=1, keepdims=True), 0.6, 1) * _GAP
        return self._best((at[:, None] + _SIDES * reach).reshape(-1, 2), half, most=0.03 * width)

    def anywhere(self, width: float) -> QRectF | None:
        """The clearest place, from the top right."""
        half = np.array([width, HEIGHT]) / 2
        rows = np.arange(half[1], self._size[1] - half[1] + 1, HEIGHT + 2)
        columns = np.linspace(self._size[0] - half[0], half[0] + 8, 5)
        return self._best(self._corner + np.dstack(np.meshgrid(columns, rows)).reshape(-1, 2), half)

    def _best(self, centres: Floats, half: Floats, most: float = 1e9) -> QRectF | None:
        at = centres - self._corner
        sound = ((at >= half) & (at <= self._size - half + 0.5)).all(axis=1)
        for rect in self._taken:
            apart = np.abs(centres - (rect.center().x(), rect.center().y()))
            sound &= (apart >= half + np.array([rect.width() / 2 + 6, rect.height() / 2])).any(
                axis=1
            )
        covered = self._ink(at, half - 2)
        sound &= covered <= most
        if not sound.any():
            return None
        # Ink a little further off is mostly other curves, to which the name might seem to belong.
        cost = 4 * covered + 0.25 * self._ink(at, half + 16) + 12 * np.arange(len(at)) / len(at)
        x, y = centres[np.where(sound, cost, np.inf).argmin()] - half
        self._taken.append(rect := QRectF(x, y, *(2 * half)))
        return rect

    def _ink(self, at: Floats, half: Floats) -> Floats:
        last = np.array(self._sums.shape) - 1
        x0, y0 = np.clip((at - half) // _CELL, 0, last).astype(int).T
        x1, y1 = np.clip((at + half) // _CELL + 1, 0, last).astype(int).T
        sums = self._sums
        return np.asarray(sums[x1, y1] - sums[x0, y1] - sums[x1, y0] + sums[x0, y0], np.float64)
