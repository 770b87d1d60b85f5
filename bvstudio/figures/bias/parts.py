"""What the tab's figures share: the plot of the universes' curves, histograms, and the target."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from bvstudio.demos.bias.models import Model
from bvstudio.demos.bias.stage import Stage, dart_shade, off_target
from bvstudio.engine.basics import Floats, Ints
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Plot
from bvstudio.text import exact, num, percent, tr

T = TypeVar("T")

RINGS = 4
# In radii: how far the plot reaches, and where the markers of darts that miss the target lie.
REACH, RIM = 1.08, 1.04
# Every dart is in the shade; the first ones are also drawn as points.
SINGLE_DARTS, EDGE_MARKERS = 60, 80
_TURN = np.linspace(0, 2 * np.pi, 73)


def curves_plot(
    figure: Figure, name: str, stage: Stage, *, title: str = "", legend: Sequence[Key] = ()
) -> Plot:
    sample = stage.table.sample if stage.table else None
    low, high = stage.grid[[0, -1]]
    margin = 0.015 * (high - low)
    x = Axis(
        low - margin,
        high + margin,
        sample.x_label if sample else "x",
        dates=bool(sample and sample.x_dates),
    )
    y = Axis(*stage.y_range, sample.y_label if sample else "y")
    return figure.plot(name, x, y, title=title, legend=legend)


def draw_rows(plot: Plot, stage: Stage) -> None:
    """A table's own points."""
    if stage.table:
        x, y = stage.table.x[stage.drawn_rows], stage.table.y[stage.drawn_rows]
        plot.points(
            "rows",
            x,
            y,
            "train",
            point_size(len(x)),
            alpha=0.75 if len(x) <= 60 else 0.55 if len(x) <= 200 else 0.3,
        )


def stride(model: Model) -> int:
    """Single fits that are smooth enough are drawn through fewer x, which is quicker."""
    return 1 if model.kind != "polynomial" or model.size > 8 else 4 if model.size < 4 else 2


def point_size(count: int) -> float:
    return 11 if count <= 60 else 6 if count <= 500 else 4


def ends_beyond(values: Floats, axis: Axis) -> list[float]:
    """The least and the greatest value, where a histogram on this axis leaves them out."""
    return [end for end in (values.min(), values.max()) if not axis.low <= end <= axis.high]


def bin_text(edges: Floats, shares: Floats, at: float) -> str:
    """What hovering over a histogram says."""
    index = int(np.clip(np.searchsorted(edges, at) - 1, 0, len(shares) - 1))
    # An edge that is 0 but for rounding is shown as 0.
    low, high = (num(e * (abs(e) > 1e-6 * np.ptp(edges)), 4) for e in edges[index : index + 2])
    return tr("{share} from {low} to {high}", share=percent(shares[index], 1), low=low, high=high)


def height_share(figure: Figure, units: float) -> float:
    """The share of the room under the caption that is about this high, at any zoom."""
    return units / (figure.rect.height() - 106)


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
    """Rings and darts. An `aimed` target has the truth as its bull's-eye."""
    radii = radius * np.arange(RINGS, 0, -1)[:, None] / RINGS
    x, y = radii * np.cos(_TURN), radii * np.sin(_TURN)
    for outer in range(0, RINGS, 2):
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


def circle(x: float, y: float, radius: float) -> tuple[Floats, Floats]:
    return x + radius * np.cos(_TURN), y + radius * np.sin(_TURN)


def on_rim(points: Floats, radius: float) -> Floats:
    """Points off the target are brought to its rim, in their own direction."""
    distance = np.hypot(points[..., 0], points[..., 1])[..., None]
    return np.where(distance > radius, points / np.maximum(distance, radius) * RIM * radius, points)


def draw_aim(plot: Plot, radius: float, darts: Floats, *, aimed: bool) -> None:
    """The darts' centre, the circle of their spread, and the arrow of the bias."""
    centre = darts.mean(axis=0)
    x, y = on_rim(centre, radius)
    around = np.stack(circle(centre[0], centre[1], np.sqrt(darts.var(axis=0).sum())))
    around[:, np.hypot(*around) > RIM * radius] = np.nan
    plot.curve("spread", around[0], around[1], "ink", 2.4, dash="dot")
    if aimed:
        plot.arrow("bias", 0, 0, x, y, "bias", 4)
    off = bool(np.hypot(*centre) > radius)
    plot.points("centre", x, y, "mean_fit", 12, hollow=off, hover=lambda _: tr("mean fit"))


def label_rings(plot: Plot, radius: float) -> None:
    for share in (0.5, 1.0):
        r = share * radius
        plot.text(f"radius {share}", exact(r, 3), -r * 0.7071, -r * 0.7071, "muted", backed=True)
