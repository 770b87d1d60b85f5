"""A panel with two axes: from the data's units to the figure's, and back."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from bvstudio.engine.basics import Bools, Floats
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.panel import Panel

# In widths or heights of the plot.
_NEAR = 5
# In the figure's units.
_FAR = 1e5


class Space(Panel):
    x: Axis
    y: Axis
    inner: QRectF

    def place(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Data to the figure's units, with shape (…, 2)."""
        across, up = self.x.share(x), self.y.share(y)
        at: Floats = np.empty((*(np.broadcast(across, up).shape or (1,)), 2))
        # Each column by itself, since NumPy is slow along an axis of two.
        right, down = at[..., 0], at[..., 1]
        right[:], down[:] = across - 0.5, 0.5 - up
        if far := np.count_nonzero(np.abs(at) > _NEAR):
            at.clip(-1e100, 1e100, out=at)
        right *= self.inner.width()
        down *= self.inner.height()
        if far:
            # Qt cannot draw to far places. Bring them nearer along the same direction.
            at /= np.maximum(np.abs(at).min(axis=-1, keepdims=True) / (_FAR / 20), 1)
            at.clip(-_FAR, _FAR, out=at)
        centre = self.inner.center()
        right += centre.x()
        down += centre.y()
        return at

    def data_at(self, x: float, y: float) -> tuple[float, float]:
        """The figure's units to data, kept inside the frame."""
        across = (x - self.inner.left()) / self.inner.width()
        up = (self.inner.bottom() - y) / self.inner.height()
        return self.x.value(min(max(across, 0), 1)), self.y.value(min(max(up, 0), 1))

    def inside(self, at: Floats) -> Bools:
        r = self.inner.adjusted(-0.5, -0.5, 0.5, 0.5)
        x, y = at[..., 0], at[..., 1]
        return (x >= r.left()) & (x <= r.right()) & (y >= r.top()) & (y <= r.bottom())
