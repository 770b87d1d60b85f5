"""The table of every feature's best split and its scores."""

from collections.abc import Sequence

from bvstudio.demos.core.description import HELD_BACK, Cell, Grid
from bvstudio.demos.split.common.blackboard import branch_steps
from bvstudio.demos.split.common.conditions import split_words
from bvstudio.demos.split.common.node_scores import Survey, Trial
from bvstudio.text import N_, fixed, tr

SCORES = {"gain": N_("Gain"), "gain_ratio": N_("Gain ratio"), "gini": N_("Gini after")}


def trial_words(survey: Survey, trial: Trial) -> str:
    rows = survey.rows
    return split_words(rows, trial.split) if trial.split else rows.feature_word(trial.feature)


def ranked_words(survey: Survey, trial: Trial, winners: Sequence[Trial]) -> str:
    """A split's name in a ranking, marked if it is best only by a tie."""
    name = trial_words(survey, trial)
    tied = trial in winners and (len(winners) > 1 or trial.tied)
    return tr("{split} (tie)", split=name) if tied else name


def listed(survey: Survey, shown: Trial | None, reveal: bool) -> list[Trial]:
    """The features in a table's order: best first, unless that would give the answer away."""
    trials = survey.ranking() if reveal else survey.trials
    return [shown if shown and t.feature == shown.feature and not reveal else t for t in trials]


def score_table(
    survey: Survey, shown: Trial | None, reveal: bool, page: str = "", step: int | None = None
) -> Grid:
    """Every feature's best split, with the scores that its criterion needs or its page compares.

    While answers are hidden, a score shows only once the working's `step` has reached it.
    """
    criterion = survey.method.criterion
    columns = {
        "conditional_entropy": "H(D|A)",
        "gain": tr("Gain"),
        "split_information": tr("Split information S") if page == "ranking" else "S",
        "gain_ratio": tr("Gain ratio"),
        "gini": tr("Gini after"),
    }
    brief = {
        "gain": ("conditional_entropy", "gain"),
        "gain_ratio": ("gain", "split_information", "gain_ratio"),
        "gini": ("gini",),
    }
    keys = {"ranking": tuple(columns), "working": tuple(SCORES)}.get(page, brief[criterion])
    reached = tuple(columns)[
        : None if reveal or step is None else max(step - branch_steps(shown), 0)
    ]
    winners = survey.winners() if reveal else []
    body, current = [], None
    for place, trial in enumerate(listed(survey, shown, reveal)):
        if shown and trial.feature == shown.feature:
            current = place
        if not reveal and trial is not shown:
            body.append(
                [Cell(survey.rows.feature_word(trial.feature))] + [Cell(HELD_BACK)] * len(keys)
            )
            continue
        name, wins = ranked_words(survey, trial, winners), trial in winners
        role = "ink" if trial.split else "muted"
        row = [Cell(name, role, wins)]
        for key in keys:
            text = fixed(getattr(trial, key)) if key in reached else HELD_BACK
            best = wins and key == criterion
            row.append(Cell(text, role, best, best))
        body.append(row)
    return Grid("", [tr("Feature A"), *(columns[key] for key in keys)], body, current)
