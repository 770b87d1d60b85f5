"""The figure of split.information: bars to drag, the sum of their terms, and the arch."""

from functools import partial

import numpy as np

from bvstudio.demos.core.description import Description
from bvstudio.demos.split.information import (
    CLASS_NAMES,
    DEMO,
    MAX_COUNT,
    InformationPicture,
    InformationView,
)
from bvstudio.figures.common.layout import rows_share
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import text_width
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.plot import Side
from bvstudio.figures.kit.theme import class_role
from bvstudio.figures.split.common.blackboard import blackboard
from bvstudio.figures.split.information.surprise import draw_average, draw_surprise
from bvstudio.text import exact, fixed, tr

_TOPS = [lead * 10**power for power in range(1, 10) for lead in (2, 5, 10)]


@draws(DEMO)
def draw(
    figure: Figure, picture: InformationPicture, view: InformationView, words: Description
) -> None:
    classes = len(picture.result.counts)
    table = rows_share(figure, classes + 1)
    if view.page == "arch":
        figure.arrange("arch", "counts", "sums", upper=0.5)
        _arch(figure, picture, view)
        blackboard(figure, "sums", words.working["sums"])
    elif view.page in ("surprise", "average"):
        upper = max(1 - table, 0.36)
        figure.arrange(view.page, "counts", "classes", main=0.55, upper=upper)
        (draw_surprise if view.page == "surprise" else draw_average)(figure, picture, view)
        figure.table("classes", words.tables["classes"])
    else:
        if classes <= 6:
            figure.place(counts=(0, 0, 0.5, 0.76), classes=(0.5, 0, 0.5, table))
            figure.place(sums=(0.5, table + 0.04, 0.5, 0.73 - table), terms=(0, 0.77, 1, 0.23))
        else:
            figure.place(counts=(0, 0, 0.58, 0.52), terms=(0, 0.52, 0.58, 0.23))
            figure.place(sums=(0, 0.75, 0.58, 0.25), classes=(0.58, 0, 0.42, 1))
        figure.table("classes", words.tables["classes"])
        blackboard(figure, "sums", words.working["sums"])
        _terms(figure, picture, view)
    _bars(figure, picture)


def _bars(figure: Figure, picture: InformationPicture) -> None:
    counts = picture.result.counts.tolist()
    top = next(top for top in _TOPS if top >= max(counts))
    across = Axis(-0.6, len(counts) - 0.4, ticks=list(enumerate(CLASS_NAMES[: len(counts)])))
    up = Axis(0, 1.16 * top, tr("Count"), whole=True)
    plot = figure.plot("counts", across, up)
    # The range is pinned during a drag, or the bar would run away from the pointer.
    pinned = (("counts", plot.x.low, plot.x.high, plot.y.low, plot.y.high),)
    slot = plot.inner.width() / (len(counts) + 0.2)
    labelled = all(text_width(f"{count:,}", bold=True) + 4 <= slot for count in counts)

    def drag(k: int, x: float, y: float) -> None:
        changed = [*counts[:k], min(max(round(y), 0), MAX_COUNT), *counts[k + 1 :]]
        if any(changed):
            figure.edit(counts=changed, ranges=pinned)

    plot.respond(hover=lambda x, y: tr("Drag a bar"))
    for k, count in enumerate(counts):
        role = class_role(k)
        plot.boxes(f"bar {k}", k - 0.34, 0, k + 0.34, count, role, alpha=0.3, outline=role)
        plot.points(f"handle {k}", k, count, role, min(16, slot * 0.6))
        lane = k - 0.5, plot.y.low, k + 0.5, plot.y.high
        plot.respond(lane, drag=partial(drag, k), click=partial(drag, k))
        if labelled and plot.inside(plot.place(k, count))[0]:
            plot.text(f"count {k}", f"{count:,}", k, count, role, "n", gap=9, bold=True)


def _terms(figure: Figure, picture: InformationPicture, view: InformationView) -> None:
    """The terms laid end to end, on a track as long as the entropy can be."""
    result = picture.result
    board = figure.board("terms", title=tr("The terms add up to the entropy"))
    width, most = board.inner.width(), picture.most or 1.0
    board.boxes("track", 0, 8, width, 44, "shade")
    ends = width * np.r_[0, result.terms.cumsum()] / most
    for k, term in enumerate(result.terms.tolist() if view.show_entropy else ()):
        role, text = class_role(k), fixed(term)
        if term:
            board.boxes(f"term {k}", ends[k], 8, ends[k + 1], 44, role, alpha=0.3, outline=role)
        if text_width(text) + 6 < ends[k + 1] - ends[k]:
            board.text(f"value {k}", text, (ends[k] + ends[k + 1]) / 2, 26)
    # For equal classes the limit is the answer.
    if view.show_entropy:
        limit = f"log₂ {len(result.counts)} = {exact(picture.most, 4)}" if picture.most else "1"
        board.text("least", "0", 0, 46, "muted", "se")
        board.text("most", limit, width, 46, "muted", "sw")


def _arch(figure: Figure, picture: InformationPicture, view: InformationView) -> None:
    pair, counts = picture.pair, picture.result.counts.tolist()
    p = float(pair.shares[0])
    arches = [
        ("entropy", picture.entropy, pair.entropy, Key(tr("Entropy H"), "fit"), view.show_entropy),
        (
            "half",
            picture.entropy / 2,
            pair.entropy / 2,
            Key("H / 2", "fit", dash="dash"),
            view.show_half and view.show_entropy,
        ),
        ("gini", picture.gini, pair.gini, Key("Gini = 2p(1 − p)", "mean_fit"), view.show_gini),
    ]
    arches = [arch for arch in arches if arch[-1]]
    plot = figure.plot(
        "arch",
        Axis(0, 1, tr("Share p of class I")),
        Axis(0, 1.08, tr("Impurity") if view.show_gini else tr("Entropy H (bits)")),
        legend=[key for *_, key, _ in arches],
    )
    plot.vertical("p", p, "hand", 2)
    for name, curve, value, key, _ in arches:
        plot.curve(name, picture.p, curve, key.role, 2.5 if key.dash else 3.5, dash=key.dash)
        plot.points(f"{name} here", p, value, key.role, 14, hollow=bool(key.dash))
    # Gini is the lowest arch, so its value goes inside it and the others' outside.
    inside: Side = "sw" if p > 0.5 else "se"
    outside: Side = "ne" if p > 0.5 else "nw"
    for name, _, value, key, _ in arches:
        side = inside if name == "gini" else outside
        plot.label(f"{name} value", fixed(value), p, value, key.role, side, bold=True)
    plot.label("p label", f"p = {fixed(p)}", p, 0.03, "hand", "w" if p > 0.5 else "e")

    def slide(x: float, y: float) -> None:
        """Two classes trade rows. With more, the first grows or shrinks against the rest."""
        share, total, rest = min(max(x, 0), 1), sum(counts), sum(counts[1:])
        if len(counts) <= 2:
            first = min(max(round(share * total), total - MAX_COUNT), MAX_COUNT)
            figure.edit(counts=[first, total - first])
        elif rest:
            first = round(rest * share / max(1 - share, 0.02))
            figure.edit(counts=[min(first, MAX_COUNT), *counts[1:]])

    plot.respond(click=slide, drag=slide)
