"""The probe of bias.target: its handle, and the predictions at its x."""

import numpy as np

from bvstudio.demos.bias.target.picture import Probe, TargetFrame
from bvstudio.demos.core.description import Line, Typeset, Words
from bvstudio.figures.bias.common.parts import bin_text, ends_beyond
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.plot import Plot
from bvstudio.text import exact, percent, tr


def draw_probe(figure: Figure, plot: Plot, moment: TargetFrame) -> None:
    probe, (low, high) = moment.probe, moment.picture.limits.grid[[0, -1]]

    def move(x: float, y: float) -> None:
        figure.edit(probe=float(np.clip(x, low, high)))

    plot.vertical("probe", probe.x, "hand", 2.5, dash="solid")
    handle = plot.y.value(0.03)
    plot.points("handle", probe.x, handle, "hand", 18, symbol="t1", hover=lambda _: tr("Probe x₀"))
    at_right = plot.x.share(probe.x) > 0.9
    plot.text(
        "probe name", "x₀", probe.x, handle, "hand", "w" if at_right else "e", gap=14, bold=True
    )
    plot.respond(click=move, drag=move)


def draw_predictions(figure: Figure, moment: TargetFrame, y: Axis) -> None:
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
    if probe.truth is not None:
        plot.horizontal("truth", probe.truth, "truth", 3)
        plot.arrow("bias", 0.93 * most, probe.truth, 0.93 * most, probe.mean, "bias")
    proof = moment.view.page == "proof"
    if proof and moment.view.frame > 1:
        _draw_parts(plot, probe)

    def name(text: str, symbol: str, height: float, role: str, above: bool) -> None:
        line: str | Line = (Words(text + " ", role), Typeset(symbol, role)) if proof else text
        plot.label(f"{role} name", line, 0.72 * most, height, role, "n" if above else "s", gap=5)

    higher = probe.truth is None or probe.mean >= probe.truth
    if probe.truth is not None:
        name(tr("truth"), "f", probe.truth, "truth", not higher)
    name(tr("mean fit"), r"\bar{f}", probe.mean, "mean_fit", higher)


def _draw_parts(plot: Plot, probe: Probe) -> None:
    """The proof's u, and its v for a fit that lies clear of both lines."""
    side = -1 if (probe.bias or 0.0) < 0 else 1
    aim = probe.mean + 2 * side * probe.variance**0.5
    fit = float(probe.predictions[np.abs(probe.predictions - aim).argmin()])
    x = plot.x.value(0.3)
    plot.points("one fit", x, fit, "ink", 11)
    plot.arrow("v", x, probe.mean, x, fit, "ink")
    plot.label("fit name", [Typeset("f^*")], x, fit, side="n" if side > 0 else "s")
    plot.label("v name", [Typeset("v")], x, (probe.mean + 2 * fit) / 3, side="e", size=24)
    if probe.truth is not None:
        x, y = plot.x.value(0.93), (probe.truth + probe.mean) / 2
        plot.label("u name", [Typeset("u", "bias")], x, y, side="w", size=24)
