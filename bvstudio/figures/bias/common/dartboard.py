"""A target with its darts, their centre and their spread."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from bvstudio.demos.bias.common.density import dart_shade, off_target
from bvstudio.engine.basics import Floats, Ints
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.plot import Plot
from bvstudio.text import exact, tr

T = TypeVar("T")
RINGS = 4
# In radii: how far the plot reaches, and where the markers of darts that miss the target lie.
REACH, RIM = 1.08, 1.04
# Every dart is in the shade; the first ones are also drawn as points.
SINGLE_DARTS, EDGE_MARKERS = 60, 80
_TURN = np.linspace(0, 2 * np.pi, 73)
_CIRCLE = np.array([np.cos(_TURN), np.sin(_TURN)])


def target_plot(figure: Figure, name: str, radius: float, below: float = 0.0) -> Plot:
    """`below` is room for a name under the target, in radii."""
    x = Axis(-REACH * radius, REACH * radius, ticks=())
    y = Axis(x.low - below * radius, x.high, ticks=())
    return figure.plot(name, x, y, equal=True, bare=True)


def draw_target(
    plot: Plot,
    radius: float,
    darts: Floats,
    *,
    aimed: bool,
    hover: Callable[[int], str] | None = None,
    click: Callable[[int], None] | None = None,
) -> None:
    """Only an `aimed` target has rings, round the truth. Any other has just its rim, for scale."""
    radii = radius * np.arange(RINGS, 0, -1)[: RINGS if aimed else 1, None] / RINGS
    x, y = radii * _CIRCLE[:, None]
    for outer in range(0, len(radii) - 1, 2):
        # Out round one circle and back round the next, which leaves the hole unpainted.
        around = [np.r_[ring[outer], ring[outer + 1, ::-1]] for ring in (x, y)]
        plot.area(f"ring {outer}", around[0], around[1], "shade", alpha=1)
    plot.curves("rings", x, y, "muted", alpha=0.8)
    missed = off_target(darts, radius)
    if len(darts) > SINGLE_DARTS:
        square = -radius, radius
        plot.density("all darts", dart_shade(darts, radius), square, square, "fit")
    for key, which, hollow in (
        ("darts", np.flatnonzero(~missed[:SINGLE_DARTS]), False),
        ("far darts", np.flatnonzero(missed)[:EDGE_MARKERS], True),
    ):
        x, y = on_rim(darts[which], radius).T
        plot.points(
            key,
            x,
            y,
            "fit",
            12 if len(darts) <= 10 else 8 if hollow else 6,
            hollow=hollow,
            hover=_through(hover, which),
            click=_through(click, which),
        )
    if aimed:
        plot.points("truth", 0, 0, "truth", 15, symbol="+", hover=lambda _: tr("truth"))


def _through(call: Callable[[int], T] | None, indices: Ints) -> Callable[[int], T] | None:
    return (lambda i: call(int(indices[i]))) if call else None


def on_rim(points: Floats, radius: float) -> Floats:
    """Points off the target are brought to its rim, in their own direction."""
    distance = np.hypot(points[..., 0], points[..., 1])[..., None]
    return np.where(distance > radius, points / np.maximum(distance, radius) * RIM * radius, points)


def draw_aim(plot: Plot, radius: float, darts: Floats, *, aimed: bool) -> None:
    """The darts' centre, the circle of their spread, and the arrow of the bias."""
    centre = darts.mean(axis=0)
    x, y = on_rim(centre, radius)
    around = centre[:, None] + np.sqrt(darts.var(axis=0).sum()) * _CIRCLE
    around[:, np.hypot(*around) > RIM * radius] = np.nan
    plot.curve("spread", around[0], around[1], "ink", 2.4, dash="dot")
    if aimed:
        plot.arrow("bias", 0, 0, x, y, "bias", 4)
    off = bool(np.hypot(*centre) > radius)
    plot.points("centre", x, y, "mean_fit", 12, hollow=off, hover=lambda _: tr("mean fit"))


def label_rings(plot: Plot, radius: float, *, aimed: bool = True) -> None:
    for share in (0.5, 1.0) if aimed else (1.0,):
        r = share * radius
        plot.text(f"radius {share}", exact(r, 3), -r * 0.7071, -r * 0.7071, "muted", backed=True)
