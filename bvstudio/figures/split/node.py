"""The figure of split.node."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from bvstudio.demos.description import HELD_BACK, Description
from bvstudio.demos.split.blackboard import SCORES, last_step, listed, trial_words, worked
from bvstudio.demos.split.conditions import cut_key
from bvstudio.demos.split.inputs import CRITERIA
from bvstudio.demos.split.node import NodeView
from bvstudio.demos.split.node_picture import NodePicture, Thresholds, Values
from bvstudio.demos.split.survey import Trial
from bvstudio.figures.kit.axis import Axis, span
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import SMALL, elide, text_width
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.shapes import Box, Shape, Text
from bvstudio.figures.kit.theme import class_role
from bvstudio.figures.split.flow import draw_flow
from bvstudio.figures.split.parts import blackboard, class_keys
from bvstudio.figures.split.plane import (
    brush_hint,
    draw_points,
    feature_axis,
    point_size,
    row_words,
)
from bvstudio.text import fixed, tr

_BAR_ROW = 46


def draw(figure: Figure, picture: NodePicture, view: NodeView, words: Description) -> None:
    survey, trial, candidates = picture.survey, picture.shown(view.show_best), picture.candidates
    upper = 0.7 if figure.tall else 0.66
    if view.page == "rows":
        figure.arrange("rows")
        figure.table("rows", words.tables["rows"])
        return
    if view.page == "ranking":
        figure.place(ranking=(0, 0, 1, 0.56), scores=(0, 0.56, 1, 0.44))
        _rankings(figure, picture, view, trial)
    elif view.page == "working":
        figure.place(sums=(0, 0, 0.5, 1), gini=(0.5, 0, 0.5, upper))
        figure.place(scores=(0.5, upper, 0.5, 1 - upper))
        blackboard(figure, "gini", words.working["gini"], worked(survey, trial, "gini"))
    elif view.page == "cuts" and trial and trial.split and isinstance(candidates, Thresholds):
        figure.place(
            points=(0, 0, 0.53, 0.55), curve=(0, 0.55, 0.53, 0.45), sums=(0.53, 0, 0.47, 1)
        )
        _thresholds(figure, picture, view, trial, candidates)
        blackboard(figure, "sums", words.working["sums"])
        return
    else:
        figure.place(flow=(0, 0, 0.53, upper), scores=(0, upper, 0.53, 1 - upper))
        figure.place(sums=(0.53, 0, 0.47, 1))
        stepping = view.page == "split" and 0 <= view.frame < last_step(
            trial, survey.method.criterion
        )
        draw_flow(figure, picture, trial, view.frame if stepping else None)
    if trial is None and view.page in ("split", "cuts"):
        # With no split to work out, the class needs the rows to choose one.
        figure.table("sums", words.tables["rows"])
    elif view.page != "ranking":
        criterion = "gain_ratio" if view.page == "working" else survey.method.criterion
        blackboard(figure, "sums", words.working["sums"], worked(survey, trial, criterion))

    def pick_value(row: int, column: int) -> None:
        assert trial and isinstance(candidates, Values)
        figure.edit(tried=cut_key(survey.rows, trial.feature, candidates.cuts[row]))

    def pick_feature(row: int, column: int) -> None:
        feature = listed(survey, trial, view.show_best)[row].feature
        figure.edit(tried=picture.pick(feature, view.show_best))

    if "values" in words.tables:
        figure.table("scores", words.tables["values"], pick_value)
    else:
        figure.table("scores", words.tables["scores"], pick_feature)


def _rankings(figure: Figure, picture: NodePicture, view: NodeView, shown: Trial | None) -> None:
    """A column of bars for each criterion, best first."""
    board, theme, reveal = figure.board("ranking"), figure.theme, view.show_best
    origin, width = board.inner.topLeft(), (board.inner.width() - 2 * 44) / 3
    fit = max(int((board.inner.height() - 30) // _BAR_ROW), 1)
    shapes: list[Shape] = []

    def pick(feature: int, x: float, y: float) -> None:
        figure.edit(tried=picture.pick(feature, reveal))

    for column, (criterion, survey) in enumerate(picture.by_criterion.items()):
        x = column * (width + 44)
        left, right = origin.x() + x, origin.x() + x + width
        hint = tr("lower is better") if criterion == "gini" else tr("higher is better")
        title = tr(CRITERIA[criterion])
        shapes.append(Text(title, left, origin.y() + 11, theme.colour("ink"), SMALL, True))
        shapes.append(Text(hint, right - text_width(hint), origin.y() + 11, theme.colour("muted")))
        trials = survey.ranking(criterion) if reveal else listed(survey, shown, reveal)
        winners = survey.winners(criterion) if reveal else []
        # A full bar is all that there is to gain, or all the impurity left.
        full = {"gain": survey.entropy, "gain_ratio": 1.0, "gini": survey.gini}[criterion] or 1.0
        for place, trial in enumerate(trials[:fit]):
            top, wins = origin.y() + 32 + place * _BAR_ROW, trial in winners
            known, score = reveal or trial is shown, trial.score(criterion)
            name = trial_words(survey, trial) if known else survey.rows.feature_word(trial.feature)
            if wins and (len(winners) > 1 or trial.tied):
                name = tr("{split} (tie)", split=name)
            value, colour = fixed(score) if known else HELD_BACK, theme.colour("ink")
            shapes += [
                Text(elide(name, width - 64, SMALL, wins), left, top + 11, colour, SMALL, wins),
                Text(value, right - text_width(value, SMALL, wins), top + 11, colour, SMALL, wins),
                Box(QRectF(left, top + 25, width, 12), theme.colour("shade"), radius=2),
            ]
            if known and score > 0:
                bar = QRectF(left, top + 25, width * min(score / full, 1), 12)
                shapes.append(Box(bar, theme.colour("chosen" if wins else "noise"), radius=2))
            y = top - origin.y()
            board.respond((x, y, x + width, y + _BAR_ROW), click=partial(pick, trial.feature))
    board.sketch("bars", shapes)


def _thresholds(
    figure: Figure, picture: NodePicture, view: NodeView, trial: Trial, candidates: Thresholds
) -> None:
    survey, feature = picture.survey, trial.feature
    rows, by_gini = survey.rows, survey.method.criterion == "gini"
    assert trial.split
    cut, score = trial.split.cut, trial.gini if by_gini else trial.gain
    across = feature_axis(rows, feature)
    if not view.show_best:
        top = survey.gini if by_gini else survey.entropy
    else:
        top = survey.gini if by_gini else float(candidates.scores.max())
    up = Axis(0, 1.25 * top or 1.0, tr(SCORES["gini" if by_gini else "gain"]))
    curve = figure.plot("curve", across, up)
    points = _points(figure, picture, view, feature, curve)

    def slide(x: float, y: float) -> None:
        nearest = candidates.cuts[np.abs(candidates.cuts - x).argmin()]
        figure.edit(tried=cut_key(rows, feature, nearest))

    curve.respond(click=slide, drag=slide)
    points.respond(drag=slide, click=None if rows.editable else slide)
    for plot in (points, curve):
        plot.vertical("threshold", cut, "chosen", 3, dash="solid")
    if view.show_best:
        cuts, scores = candidates.cuts[candidates.drawn], candidates.scores[candidates.drawn]
        curve.curve("score", cuts, scores, "fit", 2.5 if len(cuts) < 400 else 0.66)
        if len(cuts) <= 60:
            curve.points("candidates", cuts, scores, "fit", 9)
        best = survey.trials[feature]
        if best.split and best.split.cut != cut:
            at = best.split.cut, best.gini if by_gini else best.gain
            curve.points("best", *at, "fit", 18, hollow=True)
            curve.label("best label", tr("best"), *at, "fit", "s" if by_gini else "n")
    curve.points("here", cut, score, "chosen", 15)
    curve.label("score label", fixed(score), cut, score, "chosen", "ne", bold=True)
    text = "≤ " + rows.value_word(feature, cut)
    points.label("threshold label", text, cut, points.y.value(0.97), "chosen", "w", bold=True)


def _points(
    figure: Figure, picture: NodePicture, view: NodeView, feature: int, curve: Plot
) -> Plot:
    """The rows along the feature, exactly above the score curve."""
    rows, drawn = picture.survey.rows, picture.survey.rows.trains[picture.sample]
    left = (curve.rect.left() - curve.inner.left()) / curve.inner.width()
    right = (curve.rect.right() - curve.inner.left()) / curve.inner.width()
    across = Axis(curve.x.value(left), curve.x.value(right), ticks=())
    if rows.plane:
        other = rows.features[1 - feature]
        up = Axis(*span([other.low, other.high], pad=0.1), ticks=())
        hint = brush_hint(rows, view.brush)
        plot = figure.plot("points", across, up, title=hint, legend=class_keys(rows), bare=True)
        draw_points(figure, plot, rows, drawn, feature, brush=view.brush)
        name = "↑ " + rows.feature_word(1 - feature)
        plot.label("up", name, across.low, up.value(0.97), "muted", "e", gap=0)
        return plot

    classes = len(rows.classes)
    up = Axis(classes - 0.4, -0.6 - 0.12 * classes, ticks=())
    plot = figure.plot("points", across, up, legend=class_keys(rows), bare=True)
    plot.segments("lanes", curve.x.low, range(classes), curve.x.high, range(classes), "grid")
    for k in range(classes):
        members = drawn[rows.everyone.y[drawn] == k]
        x = rows.everyone.x[feature, members]
        # Crowded rows are spread over their lane, by the golden ratio so that none hides another.
        crowded = len(x) > 25 or len(np.unique(x)) < len(x)
        spread = (np.arange(len(x)) * 0.618034 % 1 - 0.5) * (0.7 if crowded else 0)
        plot.points(
            f"class {k}",
            x,
            k + spread,
            class_role(k),
            point_size(len(drawn)),
            hover=lambda i, members=members: row_words(rows, members[i], (feature,)),  # type: ignore[misc]
        )
    return plot
