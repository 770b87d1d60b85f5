"""Each class's surprise: as a point on its curve, and as a box in the average."""

from functools import partial

import numpy as np

from bvstudio.demos.split.information import (
    CLASS_NAMES,
    InformationPicture,
    InformationResult,
    InformationView,
)
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import text_width
from bvstudio.figures.kit.theme import class_role
from bvstudio.text import fixed, tr

# With more points than this, only the rarest and the commonest are named.
_MOST_NAMED = 5


def draw_surprise(figure: Figure, picture: InformationPicture, view: InformationView) -> None:
    result = picture.result
    up = _surprise_axis(result, view.show_curve, 5)
    plot = figure.plot("surprise", Axis(0, 1.02, tr("Probability p")), up)
    present = np.flatnonzero(result.counts).tolist()
    # Equal classes share a point. The first of them is drawn last, and gives it its colour.
    counts = sorted(set(result.counts[present].tolist()))
    named = counts if len(counts) <= _MOST_NAMED else [counts[0], counts[-1]]
    groups = [np.flatnonzero(result.counts == count).tolist() for count in named]
    for k, *_ in groups:
        p, bits = result.shares[k], result.surprises[k]
        plot.curve(f"guide {k}", [0, p, p], [bits, bits, 0], class_role(k), 1.5, dash="dot")
    if view.show_curve:
        plot.curve("surprise", picture.p, picture.surprise, "ink", 3)
    for k in reversed(present):
        at = result.shares[k], result.surprises[k]
        plot.points(f"class {k}", *at, class_role(k), 16, hover=partial(_words, result, k))
    for same in groups:
        k, names = same[0], [CLASS_NAMES[j] for j in same]
        text = f"{', '.join(names if len(names) <= 4 else [*names[:2], '⋯'])}: "
        at = result.shares[k], result.surprises[k]
        plot.label(f"name {k}", text + fixed(at[1], 2), *at, class_role(k), "ne", bold=True, gap=14)


def draw_average(figure: Figure, picture: InformationPicture, view: InformationView) -> None:
    """Boxes p wide and −log p high, side by side. Their area, and their mean height, is H."""
    result = picture.result
    across = Axis(0, 1, tr("The probabilities p, laid end to end"))
    plot = figure.plot("average", across, _surprise_axis(result, True, 3.5))
    edges = np.r_[0, result.shares.cumsum()]
    for k in np.flatnonzero(result.counts).tolist():
        role, bits, (left, right) = class_role(k), result.surprises[k], edges[k : k + 2]
        plot.boxes(f"term {k}", left, 0, right, bits, role, alpha=0.3, outline=role)
        plot.respond((left, 0, right, plot.y.high), hover=partial(_words, result, k))
        room, middle = (right - left) * plot.inner.width(), (left + right) / 2
        if not plot.inside(plot.place(middle, bits))[0]:
            continue
        if text_width(CLASS_NAMES[k], bold=True) + 6 <= room:
            plot.text(
                f"name {k}", CLASS_NAMES[k], middle, bits, role, "n", bold=True, gap=2, backed=True
            )
        area = fixed(result.terms[k])
        if view.show_entropy and text_width(area) + 6 <= room and bits > plot.y.high / 15:
            plot.text(f"area {k}", area, middle, 0, side="n", gap=4)
    if view.show_entropy:
        plot.horizontal("entropy", result.entropy, "ink", 3)
        text = f"H = {fixed(result.entropy)}"
        widest = int(result.shares.argmax())
        at = (edges[widest] + edges[widest + 1]) / 2
        plot.label("entropy label", text, at, result.entropy, "ink", bold=True, gap=6)


def _surprise_axis(result: InformationResult, formula: bool, least: float) -> Axis:
    top = max(least, np.ceil(np.nanmax(result.surprises)) + 0.5)
    return Axis(0, top, tr("Surprise −log₂ p (bits)") if formula else tr("Surprise (bits)"))


def _words(result: InformationResult, k: int, *pointer: float) -> str:
    p, bits = fixed(result.shares[k]), fixed(result.surprises[k])
    return f"{CLASS_NAMES[k]}: p = {p}, −log₂ p = {bits}"
