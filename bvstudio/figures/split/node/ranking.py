"""The features of a node, ranked under the three criteria side by side."""

from functools import partial

from PySide6.QtCore import QRectF

from bvstudio.demos.core.description import HELD_BACK
from bvstudio.demos.split.common.node_scores import SplitScores
from bvstudio.demos.split.common.scoreboard import listed, ranked_words
from bvstudio.demos.split.common.settings import CRITERIA
from bvstudio.demos.split.node.picture import NodePicture
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import SMALL, elide, text_width
from bvstudio.figures.kit.shapes import Box, Shape, Text
from bvstudio.text import fixed, tr

_GUTTER, _HEAD = 44, 32
_LEAST_PITCH, _MOST_PITCH = 36, 72


def draw_rankings(
    figure: Figure, picture: NodePicture, shown: SplitScores | None, reveal: bool
) -> None:
    """A column of bars for each criterion, best first. The table beneath says if there are more."""
    board, colour = figure.board("ranking"), figure.theme.colour
    origin, width = board.inner.topLeft(), (board.inner.width() - 2 * _GUTTER) / 3
    room = board.inner.height() - _HEAD
    fit = min(max(int(room // _LEAST_PITCH), 1), len(picture.scoring.trials))
    pitch = min(room / fit, _MOST_PITCH)
    shapes: list[Shape] = []

    def write(x: float, y: float, name: str, value: str, bold: bool, role: str = "ink") -> None:
        """A name at the left of a column and a value at its right."""
        left, strong = origin.x() + x, bold and role == "ink"
        right = left + width - text_width(value, SMALL, strong)
        name = elide(name, right - left - 12, SMALL, bold)
        shapes.append(Text(name, left, origin.y() + y + 11, colour("ink"), SMALL, bold))
        shapes.append(Text(value, right, origin.y() + y + 11, colour(role), SMALL, strong))

    def bar(x: float, y: float, share: float, role: str) -> None:
        place = QRectF(x, y + 23, width * share, 0.55 * (pitch - 23)).translated(origin)
        shapes.append(Box(place, colour(role), radius=2))

    def pick(feature: int, x: float, y: float) -> None:
        figure.edit(tried=picture.pick(feature, reveal))

    for column, (criterion, scoring) in enumerate(picture.by_criterion.items()):
        x = column * (width + _GUTTER)
        hint = tr("lower is better") if criterion == "gini" else tr("higher is better")
        cart = criterion == "gini" and all(len(trial.counts) <= 2 for trial in scoring.trials)
        write(x, 0, tr("Gini (CART)") if cart else tr(CRITERIA[criterion]), hint, True, "muted")
        trials = scoring.ranking(criterion) if reveal else listed(scoring, shown, reveal)
        winners = scoring.winners(criterion) if reveal else []
        # A full bar is all that there is to gain, or all the impurity left.
        full = {"gain": scoring.entropy, "gain_ratio": 1.0, "gini": scoring.gini}[criterion] or 1.0
        for place, trial in enumerate(trials[:fit]):
            y, wins, score = _HEAD + place * pitch, trial in winners, trial.score(criterion)
            board.respond((x, y, x + width, y + pitch), click=partial(pick, trial.feature))
            bar(x, y, 1, "shade")
            if not reveal and trial is not shown:
                write(x, y, scoring.rows.feature_word(trial.feature), HELD_BACK, False)
                continue
            write(x, y, ranked_words(scoring, trial, winners), fixed(score), wins)
            if score > 0:
                bar(x, y, min(score / full, 1), "chosen" if wins else "noise")
    board.sketch("bars", shapes)
