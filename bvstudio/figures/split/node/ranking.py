"""The features of a node, ranked under the three criteria side by side."""

from functools import partial

from bvstudio.demos.core.description import HELD_BACK
from bvstudio.demos.split.common.node_scores import SplitScores
from bvstudio.demos.split.common.scoreboard import bar_heading, bar_share, listed, ranked_words
from bvstudio.demos.split.node.picture import NodePicture
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.kit.fonts import elide_apart, text_width
from bvstudio.figures.split.common.parts import fitting
from bvstudio.text import fixed, tr

_GUTTER, _HEAD, _FOOT, _NAME = 56, 62, 28, 26
_LEAST_PITCH, _MOST_PITCH = 54, 160


def draw_rankings(
    figure: Figure, picture: NodePicture, shown: SplitScores | None, reveal: bool
) -> None:
    """A column of bars for each criterion, best first. Lines follow a feature across them."""
    board, count = figure.board("ranking"), len(picture.scoring.trials)
    width, room = (board.inner.width() - 2 * _GUTTER) / 3, board.inner.height() - _HEAD - _FOOT
    fit = min(max(int(room // _LEAST_PITCH), 1), count)
    pitch = max(min(room / fit, _MOST_PITCH), _LEAST_PITCH)
    thick = min(pitch - _NAME - 4, 0.55 * pitch)
    before: dict[int, float] = {}

    def pick(feature: int, x: float, y: float) -> None:
        figure.edit(tried=picture.pick(feature, reveal))

    for column, (criterion, scoring) in enumerate(picture.by_criterion.items()):
        left, right = column * (width + _GUTTER), column * (width + _GUTTER) + width
        heading, measure = bar_heading(scoring, criterion)
        board.text(criterion, heading, left, 12, side="e", size=22, bold=True)
        board.text(f"{criterion} measure", measure, left, 38, "muted", "e", width=width + _GUTTER)
        trials = (scoring.ranking(criterion) if reveal else listed(scoring, shown, reveal))[:fit]
        winners = scoring.winners(criterion) if reveal else []
        known = [reveal or trial is shown for trial in trials]
        names = [
            fitting(partial(ranked_words, scoring, trial, winners), width, trial in winners)
            if told
            else scoring.rows.feature_word(trial.feature)
            for trial, told in zip(trials, known, strict=True)
        ]
        names, middles = elide_apart(names, width), {}
        for place, (trial, name, told) in enumerate(zip(trials, names, known, strict=True)):
            key, top, wins = f"{criterion} {place}", _HEAD + place * pitch + _NAME, trial in winners
            middle = middles[trial.feature] = top + thick / 2
            board.respond(
                (left, top - _NAME, right, top + thick), click=partial(pick, trial.feature)
            )
            picked = picture.tried is not None and picture.tried.feature == trial.feature
            board.boxes(
                f"{key} track", left, top, right, top + thick, "shade", outline="hand" * picked
            )
            board.text(f"{key} name", name, left, top - 13, side="e", bold=wins)
            value = fixed(trial.score(criterion))
            if criterion == "gini":
                value = f"{fixed(scoring.gini)} → {value}"
            end = left + width * min(bar_share(scoring, trial, criterion) * told, 1)
            if end > left:
                role = "chosen" if wins else "noise"
                board.boxes(
                    key,
                    left,
                    top,
                    end,
                    top + thick,
                    role,
                    alpha=0.22 if figure.theme.grey else 0.35,
                    outline=role,
                )
            # The value stands at the track's end, or inside a bar that reaches that far.
            value = value if told else HELD_BACK
            x = end if end > right - text_width(value, bold=wins) - 16 else right
            board.text(f"{key} value", value, x - 8, middle, side="w", bold=wins)
            if reveal and trial.feature in before:
                y = before[trial.feature], middle
                board.curve(
                    f"{key} link",
                    (left - _GUTTER + 6, left - 6),
                    y,
                    "faint" if y[0] == y[1] else "ink",
                    2,
                )
        before = middles
        end = _HEAD + (fit - 1) * pitch + _NAME + thick
        board.text(f"{criterion} least", "0", left, end + 2, "muted", "se")
        board.text(f"{criterion} most", "100%", right, end + 2, "muted", "sw")
        if fit < count:
            more = tr("{shown} of {count} features", shown=fit, count=f"{count:,}")
            board.text(f"{criterion} more", more, (left + right) / 2, end + 2, "muted", "s")
