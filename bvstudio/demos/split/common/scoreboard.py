"""The table of every feature's best split and its scores."""

from collections.abc import Sequence

from bvstudio.demos.core.description import HELD_BACK, Cell, Grid
from bvstudio.demos.split.common.amounts import amount, quantity
from bvstudio.demos.split.common.blackboard import KNOWN, branch_steps
from bvstudio.demos.split.common.conditions import brief_words, split_words
from bvstudio.demos.split.common.node_scores import NodeScores, SplitScores
from bvstudio.demos.split.common.settings import CRITERIA
from bvstudio.engine.trees.splits import Criterion
from bvstudio.text import N_, fixed, tr

SCORES = {"gain": N_("Gain"), "gain_ratio": N_("Gain ratio"), "gini": N_("Gini after")}
SQUARES = N_("RSS after")


def score_text(key: str, value: float) -> str:
    return quantity(value) if key == "squares" else fixed(value)


def trial_words(scoring: NodeScores, trial: SplitScores) -> str:
    rows = scoring.rows
    return split_words(rows, trial.split) if trial.split else rows.feature_word(trial.feature)


def ranked_words(
    scoring: NodeScores, trial: SplitScores, winners: Sequence[SplitScores], most: int = 40
) -> str:
    """A split's name in a ranking, marked if it is best only by a tie. `most` cuts the feature."""
    name = trial_words(scoring, trial)
    if trial.split and most < 40:
        name = brief_words(scoring.rows, trial.split, most)
    tied = trial in winners and (len(winners) > 1 or trial.tied)
    return tr("{split} (tie)", split=name) if tied else name


def listed(scoring: NodeScores, shown: SplitScores | None, reveal: bool) -> list[SplitScores]:
    """The features in a table's order: best first, unless that would give the answer away."""
    trials = scoring.ranking() if reveal else scoring.trials
    return [shown if shown and t.feature == shown.feature and not reveal else t for t in trials]


def bar_share(scoring: NodeScores, trial: SplitScores, criterion: Criterion) -> float:
    """From 0 for a split that does nothing to 1 for a perfect one, whatever the criterion."""
    if criterion == "gini":
        return 1 - trial.gini / scoring.gini if scoring.gini else 0.0
    return trial.score(criterion) / ((criterion == "gain" and scoring.entropy) or 1.0)


def bar_heading(scoring: NodeScores, criterion: Criterion) -> tuple[str, str]:
    """A criterion's name, and what its bars measure."""
    name = tr(CRITERIA[criterion])
    if criterion == "gain":
        return name, tr("bar: the share of H(D) removed")
    if criterion == "gain_ratio":
        return name, tr("bar: the gain as a share of S")
    cart = all(len(trial.counts) <= 2 for trial in scoring.trials)
    return tr("Gini (CART)") if cart else name, tr("bar: the share of Gini(D) removed")


def score_table(
    scoring: NodeScores,
    shown: SplitScores | None,
    reveal: bool,
    page: str = "",
    step: int | None = None,
) -> Grid:
    """Every feature's best split, with the scores that its criterion needs or its page compares.

    While answers are hidden, a score shows only once the working's `step` has reached it.
    """
    criterion = scoring.method.criterion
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
        "squares": ("squares",),
    }
    gaps = any(trial.lacking.any() for trial in scoring.trials)
    if criterion == "squares":
        columns, page = {"squares": tr(SQUARES)}, ""
    elif gaps:
        columns["conditional_entropy"] = f"H({KNOWN}|A)"
    keys = {"ranking": tuple(columns), "working": tuple(SCORES)}.get(page, brief[criterion])
    reached = tuple(columns)[
        : None if reveal or step is None else max(step - branch_steps(shown), 0)
    ]
    winners = scoring.winners() if reveal else []
    body, current = [], None
    for place, trial in enumerate(listed(scoring, shown, reveal)):
        if shown and trial.feature == shown.feature:
            current = place
        if not reveal and trial is not shown:
            body.append(
                [Cell(scoring.rows.feature_word(trial.feature))]
                + [Cell(HELD_BACK)] * (gaps + len(keys))
            )
            continue
        name, wins = ranked_words(scoring, trial, winners), trial in winners
        role = "ink" if trial.split else "muted"
        row = [Cell(name, role, wins)]
        if gaps:
            row.append(
                Cell(f"{amount(trial.known.counts.sum(), 2)}/{amount(scoring.weight, 2)}", role)
            )
        for key in keys:
            text = score_text(key, getattr(trial, key)) if key in reached else HELD_BACK
            best = wins and key == criterion
            row.append(Cell(text, role, best, best))
        body.append(row)
    return Grid(
        "", [tr("Feature A"), *["ρ"] * gaps, *(columns[key] for key in keys)], body, current
    )
