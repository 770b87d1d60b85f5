"""A view's ranges after a plot is zoomed, panned or refitted."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure, own_name
from bvstudio.figures.kit.pointer import Ranges

Ends = tuple[float, float]


def with_range(ranges: Ranges, name: str, x: Ends, y: Ends) -> Ranges:
    return (*(entry for entry in ranges if entry[0] != name), (name, *x, *y))


@dataclass(frozen=True)
class HeldPlot:
    """A plot's axes as they were when the pointer took hold of it."""

    name: str
    x: Axis
    y: Axis
    inner: QRectF

    def zoomed(self, ranges: Ranges, at: QPointF, factor: float) -> Ranges:
        part = QRectF(at + (self.inner.topLeft() - at) * factor, self.inner.size() * factor)
        return self._showing(ranges, part, exactly=False)

    def panned(self, ranges: Ranges, by: QPointF) -> Ranges:
        return self._showing(ranges, self.inner.translated(-by), exactly=False)

    def boxed(self, ranges: Ranges, box: QRectF) -> Ranges:
        return self._showing(ranges, box, exactly=True)

    def _showing(self, ranges: Ranges, part: QRectF, exactly: bool) -> Ranges:
        r = self.inner
        across = ((side - r.left()) / r.width() for side in (part.left(), part.right()))
        up = ((r.bottom() - side) / r.height() for side in (part.bottom(), part.top()))
        x, y = _between(self.x, exactly, *across), _between(self.y, exactly, *up)
        return with_range(ranges, self.name, x, y)


def _between(axis: Axis, exactly: bool, *shares: float) -> Ends:
    """The values at two shares. A log axis keeps its place for 0, so only a box allows for it."""
    if exactly and axis.zero:
        low, high = (max(axis.value(share), axis.low) for share in shares)
    else:
        low, high = map(Axis(axis.low, axis.high, log=axis.log).value, shares)
    ends = Axis(low, high, log=axis.log).sound()
    return ends.low, ends.high


def plot_at(figure: Figure, at: QPointF) -> HeldPlot | None:
    """The plot with axes that lies under a place."""
    for key, plot in figure.plots().items():
        if plot.zoomable and plot.inner.contains(at):
            return HeldPlot(own_name(key), plot.x, plot.y, plot.inner)
    return None


def refitted(figure: Figure, ranges: Ranges) -> Ranges:
    """Undo any zoom; without one, widen each plot to hold the points that have left it."""
    if ranges:
        return ()
    for key, plot in figure.plots().items():
        strays = [plot.marks[name] for name in plot.strays]
        if plot.zoomable and strays:
            # The sides of a comparison widen one range between them.
            held = [entry for entry in ranges if entry[0] == own_name(key)]
            xs = [plot.x.low, plot.x.high, *(end for entry in held for end in entry[1:3])]
            ys = [plot.y.low, plot.y.high, *(end for entry in held for end in entry[3:])]
            x = span(xs, *(mark.x for mark in strays), log=plot.x.log, pad=0.03)
            y = span(ys, *(mark.y for mark in strays), log=plot.y.log, pad=0.03)
            ranges = with_range(ranges, own_name(key), x, y)
    return ranges
