"""A threshold to drag over a number feature's rows, and along its score curve."""

from functools import partial

import numpy as np

from bvstudio.demos.split.common.amounts import quantity
from bvstudio.demos.split.common.conditions import cut_key
from bvstudio.demos.split.common.node_scores import SplitScores
from bvstudio.demos.split.common.scoreboard import SCORES, SQUARES, score_text
from bvstudio.demos.split.node.picture import NodePicture, Thresholds
from bvstudio.demos.split.node.settings import NodeView
from bvstudio.figures.common.plane import (
    draw_points,
    feature_axis,
    point_size,
    row_words,
    sample_title,
)
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.theme import class_role
from bvstudio.figures.split.common.legend import add_legend
from bvstudio.text import tr


def draw_thresholds(
    figure: Figure, picture: NodePicture, view: NodeView, trial: SplitScores, candidates: Thresholds
) -> None:
    scoring, feature = picture.scoring, trial.feature
    rows, key = scoring.rows, scoring.method.cuts_by
    assert trial.split
    cut, score = trial.split.cut, trial.score(key)
    across = feature_axis(rows, feature)
    top = {"gain": scoring.entropy, "gini": scoring.gini, "squares": scoring.squares}[key]
    if view.show_best and key == "gain":
        top = float(candidates.scores.max())
    up = Axis(0, 1.25 * top or 1.0, tr(SCORES.get(key, SQUARES)))
    curve = figure.plot("curve", across, up)
    points = _points(figure, picture, view, feature, curve)

    def slide(x: float, y: float) -> None:
        nearest = candidates.cuts[np.abs(candidates.cuts - x).argmin()]
        figure.edit(tried=cut_key(rows, feature, nearest))

    curve.respond(click=slide, drag=slide)
    points.respond(drag=slide, click=None if rows.editable else slide)
    for plot in (points, curve):
        plot.vertical("threshold", cut, "hand", 3, dash="solid")
    if view.show_best:
        cuts, scores = candidates.cuts[candidates.drawn], candidates.scores[candidates.drawn]
        curve.curve("score", candidates.edges.repeat(2)[1:-1], scores.repeat(2), "fit", 2.5)
        if len(cuts) <= 60:
            curve.points("candidates", cuts, scores, "fit", 9)
        best = scoring.trials[feature]
        if best.split and best.split.cut != cut:
            at = best.split.cut, best.score(key)
            curve.points("best", *at, "fit", 18, hollow=True)
            curve.label("best label", tr("best"), *at, "fit", "n" if key == "gain" else "s")
    curve.points("here", cut, score, "hand", 15)
    curve.label("score label", score_text(key, score), cut, score, "hand", "ne", bold=True)
    for i, ends in enumerate(() if rows.classes else ((across.low, cut), (cut, across.high))):
        if trial.counts[i].any():
            mean = trial.branches.means[i]
            points.curve(f"mean {i}", ends, [mean, mean], "fit")
            text = f"ȳ{'₁₂'[i]} = {quantity(mean)}"
            points.label(f"mean label {i}", text, sum(ends) / 2, mean, "fit", bold=True)
    text, top = "D₁: ≤ " + rows.cut_word(feature, cut), points.y.value(0.97)
    points.label("threshold label", text, cut, top, "hand", "w", bold=True)
    points.label("right label", "D₂", cut, top, "hand", "e", bold=True)


def _points(
    figure: Figure, picture: NodePicture, view: NodeView, feature: int, curve: Plot
) -> Plot:
    """The rows along the feature, exactly above the score curve."""
    rows, drawn = picture.scoring.rows, picture.scoring.rows.trains[picture.sample]
    drawn = rows.placeable(drawn[~np.isnan(rows.everyone.x[feature, drawn])])
    left = (curve.rect.left() - curve.inner.left()) / curve.inner.width()
    right = (curve.rect.right() - curve.inner.left()) / curve.inner.width()
    across = Axis(curve.x.value(left), curve.x.value(right), ticks=())
    title = sample_title(len(drawn), len(picture.scoring.members))
    if not rows.classes:
        up = Axis(*span(list(rows.label_range), pad=0.15), ticks=())
        plot = figure.plot("points", across, up, title=title, bare=True)
        add_legend(plot, rows)
        x, y = rows.everyone.x[feature, drawn], rows.everyone.y[drawn]
        size, hover = 0.8 * point_size(len(drawn)), partial(row_words, rows, (feature,), drawn)
        plot.points("rows", x, y, "train", size, alpha=0.55 if len(x) > 40 else 1, hover=hover)
        return plot
    if rows.plane:
        other = rows.features[1 - feature]
        up = Axis(*span([other.low, other.high], pad=0.1), ticks=())
        plot = figure.plot("points", across, up, title=title, bare=True)
        add_legend(plot, rows)
        draw_points(figure, plot, rows, drawn, feature, brush=view.brush)
        name = "↑ " + rows.feature_word(1 - feature)
        plot.label("up", name, across.low, up.value(0.97), "muted", "e", gap=0)
        return plot

    classes = len(rows.classes)
    up = Axis(classes - 0.4, -0.6 - 0.12 * classes, ticks=())
    plot = figure.plot("points", across, up, title=title, bare=True)
    add_legend(plot, rows)
    size = min(point_size(len(drawn)), max(plot.inner.height() / (1.2 * classes), 6))
    plot.segments("lanes", curve.x.low, range(classes), curve.x.high, range(classes), "grid")
    for k in range(classes):
        members = drawn[rows.everyone.y[drawn] == k]
        x = rows.everyone.x[feature, members]
        # Crowded rows are spread over their lane, by the golden ratio so that none hides another.
        crowded = bool((np.diff(np.sort(plot.place(x, k)[:, 0])) < 0.8 * size).any())
        spread = (x.argsort().argsort() * 0.618034 % 1 - 0.5) * (0.6 if crowded else 0)
        plot.points(
            f"class {k}",
            x,
            k + spread,
            class_role(k),
            size,
            hover=partial(row_words, rows, (feature,), members),
        )
    return plot
