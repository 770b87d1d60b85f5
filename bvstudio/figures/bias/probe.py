"""The probe of bias.target: its handle, and the predictions at its x."""

import numpy as np

from bvstudio.demos.bias.target_picture import Moment
from bvstudio.figures.bias.parts import bin_text, ends_beyond
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.plot import Plot
from bvstudio.text import exact, percent, tr


def draw_probe(figure: Figure, plot: Plot, moment: Moment) -> None:
    probe, (low, high) = moment.probe, moment.picture.stage.grid[[0, -1]]

    def move(x: float, y: float) -> None:
        figure.edit(probe=float(np.clip(x, low, high)))

    plot.vertical("probe", probe.x, "chosen", 2.5, dash="solid")
    handle = plot.y.value(0.03)
    plot.points(
        "handle", probe.x, handle, "chosen", 18, symbol="t1", hover=lambda _: tr("Probe x₀")
    )
    at_right = plot.x.share(probe.x) > 0.9
    plot.text(
        "probe name", "x₀", probe.x, handle, "chosen", "w" if at_right else "e", gap=14, bold=True
    )
    plot.respond(click=move, drag=move)


def draw_predictions(figure: Figure, moment: Moment, y: Axis) -> None:
    """The predictions at the probe, on their side so that heights match the curves'."""
    probe = moment.probe
    edges, shares = probe.histogram(y.low, y.high)
    most = max(0.2, 1.1 * shares.max())
    x = Axis(0, most, tr("share of fits"), ticks=[(0, "0"), (most / 1.25, percent(most / 1.25))])
    plot = figure.plot("predictions", x, y, title=tr("Predictions at x₀"))
    some = shares > 0
    plot.boxes("shares", 0, edges[:-1][some], shares[some], edges[1:][some], "fit", alpha=0.55)
    plot.respond(hover=lambda _, at: bin_text(edges, shares, at))
    if beyond := ends_beyond(probe.predictions, y):
        plot.points("beyond", most / 10, beyond, "fit", hover=lambda i: exact(beyond[i]))
    plot.horizontal("mean", probe.mean, "mean_fit", 3, dash="solid")
    above = probe.truth is None or probe.mean >= probe.truth
    if probe.truth is not None:
        plot.horizontal("truth", probe.truth, "truth", 3)
        plot.arrow("bias", 0.93 * most, probe.truth, 0.93 * most, probe.mean, "bias")
        plot.label(
            "truth name",
            tr("truth"),
            0.72 * most,
            probe.truth,
            "truth",
            "s" if above else "n",
            gap=5,
        )
    plot.label(
        "mean name",
        tr("mean fit"),
        0.72 * most,
        probe.mean,
        "mean_fit",
        "n" if above else "s",
        gap=5,
    )
