"""An ensemble's errors against its trees, and its features' importance."""

import numpy as np

from bvstudio.demos.split.ensemble.picture import EnsemblePicture
from bvstudio.demos.split.ensemble.settings import EnsembleView
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.text import percent, tr

_MOST_BARS = 12


def draw_errors(figure: Figure, picture: EnsemblePicture, view: EnsembleView) -> None:
    result, trees, count = picture.result, max(view.frame, 1), len(picture.trees)
    scale, label = (100, tr("Error (%)")) if result.rows.everyone.classes else (1, tr("MSE"))
    curves = [
        ("train", tr("Training error"), result.train_error),
        ("validation", tr("Out-of-bag error"), result.oob_error),
        *[("test", tr("Test error"), result.test_error)] * view.show_test,
    ]
    curves = [(role, name, scale * own) for role, name, own in curves if np.isfinite(own).any()]
    top = max(np.nanmax(errors) for *_, errors in curves)
    plot = figure.plot(
        "errors",
        Axis(*span([1, max(count, 2)], pad=0.03), tr("Trees"), whole=True),
        Axis(0, 1.12 * top or 1, label),
    )

    def go(x: float, y: float) -> None:
        figure.edit(frame=min(max(round(x), 1), count))

    plot.respond(click=go, drag=go)
    for role, _, errors in curves:
        plot.curve(role, np.arange(trees) + 1, errors[:trees], role, 3)
        plot.points(f"{role} now", trees, errors[trees - 1], role, 12)
    for place, (role, name, errors) in enumerate(curves):
        if trees > count / 2:
            plot.label_curve(role, name, along=0.8 - 0.2 * place)
        else:
            plot.label(f"{role} name", name, trees, errors[trees - 1], role, "e")


def draw_importance(figure: Figure, picture: EnsemblePicture, trees: int) -> None:
    """The bars keep the order that they have with all the trees."""
    rows, grown = picture.result.rows, picture.result.grown
    order = np.argsort(-grown.importance, kind="stable")[:_MOST_BARS]
    shares, places = 100 * grown.first(trees).importance[order], -np.arange(len(order))
    ticks = [(-i, rows.feature_word(f)) for i, f in enumerate(order.tolist())]
    title = tr("The {n} largest of {count}", n=len(order), count=len(rows.features))
    plot = figure.plot(
        "importance",
        Axis(
            0,
            1.15 * max(shares.max(), 100 * grown.importance.max(), 20),
            tr("Share of the fall in impurity (%)"),
        ),
        Axis(0.4 - len(order), 0.6, ticks=ticks),
        title=title if len(order) < len(rows.features) else "",
    )
    half = min(0.3, 0.06 * len(order))
    plot.boxes("bars", 0 * shares, places - half, shares, places + half, "fit")
    for place, share in zip(places.tolist(), shares.tolist(), strict=True):
        plot.text(f"share {place}", percent(share / 100, 1), share, place, "ink", "e", gap=8)
