"""What split.node says."""

from bvstudio.demos.core.description import HELD_BACK, Description, Working
from bvstudio.demos.split.common.amounts import amount, quantity, row_count
from bvstudio.demos.split.common.blackboard import (
    KNOWN,
    branch_name,
    branch_steps,
    worked,
    working_title,
)
from bvstudio.demos.split.common.conditions import brief_words
from bvstudio.demos.split.common.node_scores import NodeScores, SplitScores
from bvstudio.demos.split.common.scoreboard import SQUARES, score_table, score_text, trial_words
from bvstudio.demos.split.node.picture import NodePicture, Thresholds, Values
from bvstudio.demos.split.node.tables import row_table, value_table
from bvstudio.engine.information import TIE
from bvstudio.engine.trees.splits import Criterion
from bvstudio.text import N_, fixed, sentences, subscript, tr, trn


def worked_criterion(scoring: NodeScores, page: str) -> Criterion:
    """The page of all the sums works out the gain ratio, which takes in the gain."""
    return "gain_ratio" if page == "working" and scoring.rows.classes else scoring.method.criterion


def step_name(trial: SplitScores | None, criterion: Criterion, step: int) -> str:
    if step == 0:
        return tr("The parent")
    if step <= branch_steps(trial):
        return tr("Branch {n}", n=step)
    if criterion in ("gini", "squares"):
        return tr("Gini after") if criterion == "gini" else tr(SQUARES)
    names = tr("Conditional entropy"), tr("Gain"), tr("Split information S"), tr("Gain ratio")
    return names[step - branch_steps(trial) - 1]


def describe_node(
    picture: NodePicture, page: str, step: int | None, reveal: bool, row: int
) -> Description:
    """`step` is None when the working is complete. A long list of rows shows those about `row`."""
    scoring, trial = picture.scoring, picture.shown(reveal)
    criterion = worked_criterion(scoring, page)
    title = working_title(scoring, trial, criterion)
    working = {"sums": Working(title, worked(scoring, trial, criterion, step))}
    if page == "working":
        working["gini"] = Working(
            tr("The same split by Gini"), worked(scoring, trial, "gini", step)
        )
    tables = {"scores": score_table(scoring, trial, reveal, page, step)}
    if page == "cuts" and trial and isinstance(picture.candidates, Values):
        tables["values"] = value_table(scoring, trial, picture.candidates, reveal)

    if page == "rows" or trial is None:
        tables["rows"] = row_table(scoring, trial, 9 if page == "rows" else 5, row)

    if page == "rows" and scoring.weight < len(scoring.members):
        caption = tr(
            "Rows that lack a feature above came here with part of their weight. "
            "These {count} rows weigh {weight} in all.",
            count=f"{len(scoring.members):,}",
            weight=amount(scoring.weight, 3),
        )
    elif page == "rows" and not scoring.rows.classes:
        caption = _numbers_caption(scoring)
    elif page == "rows":
        caption = trn(
            "This node holds {n} row, with entropy {entropy} and Gini index {gini}.",
            "This node holds {n} rows, with entropy {entropy} and Gini index {gini}.",
            len(scoring.members),
            entropy=fixed(scoring.entropy),
            gini=fixed(scoring.gini),
        )
    elif trial is None or trial.split is None:
        caption = without_split(scoring, trial, reveal)
    elif step is not None:
        caption = _step_caption(scoring, trial, criterion, step)
    elif page == "ranking" and reveal and scoring.best is not None:
        caption = _three_winners(picture)
    elif page == "cuts":
        caption = _cut_caption(picture, trial, reveal)
    else:
        caption = sentences(
            score_sentence(scoring, trial), _verdict(scoring, trial) if reveal else ""
        )
    return Description(caption, tables, working, _facts(scoring, trial, reveal))


def _facts(scoring: NodeScores, trial: SplitScores | None, reveal: bool) -> dict[str, str]:
    facts = {
        "rows": f"{len(scoring.members):,}",
        "entropy": fixed(scoring.entropy),
        "gini": fixed(scoring.gini),
        "best": HELD_BACK,
        "split": trial_words(scoring, trial) if trial else HELD_BACK,
        "gini_after": fixed(trial.gini) if trial else HELD_BACK,
    }
    for key in ("conditional_entropy", "gain", "split_information", "gain_ratio"):
        facts[key] = fixed(getattr(trial, key)) if trial else HELD_BACK
    if not scoring.rows.classes:
        facts |= {"mean": quantity(scoring.mean), "squares": quantity(scoring.squares)}
        facts["squares_after"] = quantity(trial.squares) if trial else HELD_BACK
    if reveal and scoring.best is not None:
        facts["best"] = trial_words(scoring, scoring.trials[scoring.best])
    return facts


def _name(scoring: NodeScores, trial: SplitScores) -> str:
    rows = scoring.rows
    return brief_words(rows, trial.split) if trial.split else rows.feature_word(trial.feature)


def _numbers_caption(scoring: NodeScores) -> str:
    if not len(scoring.members):
        return tr("No row reaches this node. In a tree it takes its parent's mean.")
    return trn(
        "This node holds {n} row, with mean {mean} and sum of squares {squares}.",
        "This node holds {n} rows, with mean {mean} and sum of squares {squares}.",
        len(scoring.members),
        mean=quantity(scoring.mean),
        squares=quantity(scoring.squares),
    )


def without_split(scoring: NodeScores, trial: SplitScores | None, reveal: bool) -> str:
    if trial and scoring.weight and not trial.known.counts.any():
        return tr(
            "No row here has a value of {feature}, so it cannot split this node.",
            feature=_name(scoring, trial),
        )
    if not scoring.rows.classes:
        if not scoring.mixed:
            more = tr("It needs no split.") if scoring.weight else ""
        elif scoring.best is None:
            more = tr("No feature can part these rows. This is a leaf.")
        elif trial:
            more = tr("{feature} cannot part these rows.", feature=_name(scoring, trial))
        else:
            more = tr("Which feature would lower it most?")
        return sentences(_numbers_caption(scoring), more)
    if not len(scoring.members):
        return tr("No row reaches this node. In a tree it takes its parent's commonest class.")
    if not scoring.mixed:
        return tr(
            "Every row here is {name}. The node is pure: its entropy is 0, and it needs no split.",
            name=scoring.rows.class_word(int(scoring.counts.argmax())),
        )
    if scoring.best is None:
        return tr("The classes are mixed, but no feature can part these rows. This is a leaf.")
    if trial:
        return tr(
            "{feature} cannot part these rows: its gain is 0, and with S = 0 its ratio is "
            "undefined.",
            feature=_name(scoring, trial),
        )
    return tr(
        "These {count} rows have entropy {entropy} and Gini {gini}. Which feature would sort them "
        "best?",
        count=f"{len(scoring.members):,}",
        entropy=fixed(scoring.entropy),
        gini=fixed(scoring.gini),
    )


def score_sentence(scoring: NodeScores, trial: SplitScores) -> str:
    split, criterion = _name(scoring, trial), scoring.method.criterion
    if criterion == "squares":
        return tr(
            "Splitting on {split} takes the sum of squares from {before} to {after}.",
            split=split,
            before=quantity(scoring.squares),
            after=quantity(trial.squares),
        )
    if trial.shares_rows and criterion == "gain":
        return tr(
            "{split} gains {known_gain} bits on the {known} of {count} rows that have it. "
            "Times their share, the gain is {gain}.",
            split=split,
            known_gain=fixed(trial.gain / trial.known_share),
            known=row_count(trial.counts.sum()),
            count=row_count(scoring.weight),
            gain=fixed(trial.gain),
        )
    if criterion == "gini":
        return tr(
            "Splitting on {split} takes the Gini index from {before} to {after}.",
            split=split,
            before=fixed(scoring.gini),
            after=fixed(trial.gini),
        )
    if criterion == "gain" or not trial.split_information:
        return tr(
            "Splitting on {split} takes the entropy from {before} to {after} bits, "
            "a gain of {gain}.",
            split=split,
            before=fixed(scoring.entropy),
            after=fixed(trial.conditional_entropy),
            gain=fixed(trial.gain),
        )
    return tr(
        "Splitting on {split} gains {gain} bits for {cost} of split information, "
        "a ratio of {ratio}.",
        split=split,
        gain=fixed(trial.gain),
        cost=fixed(trial.split_information),
        ratio=fixed(trial.gain_ratio),
    )


def _verdict(scoring: NodeScores, trial: SplitScores) -> str:
    if scoring.best is None:
        return ""
    best, criterion = scoring.trials[scoring.best], scoring.method.criterion
    if all(other.gain == 0 and other.explained <= TIE for other in scoring.trials):
        return tr("No feature gains anything alone; a tree still splits, on the first.")
    if trial.merit(criterion) < best.merit(criterion) - TIE:
        score = score_text(criterion, best.score(criterion))
        return tr("The best is {split}, with {score}.", split=_name(scoring, best), score=score)
    if trial.merit(criterion) > best.merit(criterion) + TIE:
        return tr(
            "The search does not try this cut, and picks {split}.", split=_name(scoring, best)
        )
    if scoring.tied:
        return tr("It ties for best; the earlier column or the lower cut wins.")
    return tr("No split does better.")


def _step_caption(scoring: NodeScores, trial: SplitScores, criterion: Criterion, step: int) -> str:
    by_gini, branches = criterion == "gini", branch_steps(trial)
    symbol, d = "Gini" if by_gini else "H", KNOWN if trial.shares_rows else "D"
    before, each = trial.known_impurity(criterion), trial.ginis if by_gini else trial.entropies
    if criterion == "squares":
        symbol, before, each = "RSS", float(trial.known.squares[0]), trial.branches.squares
    if step == 0:
        return tr(
            N_(
                "Only the {count} rows that have the feature are scored. "
                "They have {measure} = {value}."
            )
            if trial.shares_rows
            else N_("Before the split, the {count} rows of D have {measure} = {value}."),
            count=row_count(trial.counts.sum()),
            measure=f"{symbol}({d})",
            value=score_text(criterion, before),
        )
    if step <= branches:
        weight = trial.counts[step - 1].sum()
        words = {
            "branch": branch_name(scoring, trial, step - 1),
            "measure": f"{symbol}({d}{subscript(step)})",
            "value": score_text(criterion, each[step - 1]),
        }
        if weight != round(weight):
            return tr(
                "Rows that weigh {weight} flow down the branch “{branch}”, "
                "where {measure} = {value}.",
                weight=amount(weight, 3),
                **words,
            )
        return trn(
            "{n} row flows down the branch “{branch}”, where {measure} = {value}.",
            "{n} rows flow down the branch “{branch}”, where {measure} = {value}.",
            round(weight),
            **words,
        )
    if step == branches + 1:
        return tr(
            "Weigh each branch by its share of the rows: {measure} = {value} bits remain.",
            measure=f"H({d}|A)",
            value=fixed(trial.conditional_entropy),
        )
    if step == branches + 2 and trial.shares_rows:
        return tr("The gain is the fall in entropy times ρ: {value} bits.", value=fixed(trial.gain))
    if step == branches + 2:
        return tr("The gain is what the split took away: {value} bits.", value=fixed(trial.gain))
    return tr(
        "The split information is the entropy of the branch sizes, S = {value}. Many small "
        "branches make it large.",
        value=fixed(trial.split_information),
    )


def _three_winners(picture: NodePicture) -> str:
    picks = {key: scoring.winners(key)[0] for key, scoring in picture.by_criterion.items()}
    names = {key: _name(picture.scoring, trial) for key, trial in picks.items()}
    if len(set(names.values())) == 1:
        return tr(
            "All three criteria pick {split}: gain {gain}, gain ratio {gain_ratio}, Gini {gini}.",
            split=names["gain"],
            **{key: fixed(trial.score(key)) for key, trial in picks.items()},
        )
    return tr(
        "The criteria disagree. Gain picks {gain} ({a}), gain ratio picks {gain_ratio} ({b}), "
        "and Gini picks {gini} ({c}).",
        **names,
        **{mark: fixed(picks[key].score(key)) for mark, key in zip("abc", picks, strict=True)},
    )


def _cut_caption(picture: NodePicture, trial: SplitScores, reveal: bool) -> str:
    scoring, candidates = picture.scoring, picture.candidates
    first = score_sentence(scoring, trial)
    if not isinstance(candidates, Thresholds):
        return sentences(first, tr("The table sets each value against the rest."))
    best = scoring.trials[trial.feature]
    assert best.split and trial.split
    if not reveal:
        return sentences(first, tr("Drag the threshold: can you do better?"))
    if best.split.cut != trial.split.cut:
        cut = scoring.rows.cut_word(best.feature, best.split.cut)
        return sentences(first, tr("This feature's best cut is at {cut}.", cut=cut))
    if best.tied:
        return sentences(first, tr("Other midpoints tie with it; the lowest wins."))
    count = len(candidates.cuts)
    if count > 1 and scoring.method.criterion == "gain_ratio":
        return sentences(first, tr("C4.5 takes the midpoint with the most gain."))
    return sentences(
        first, trn("It is the only midpoint.", "It is the best of {n} midpoints.", count)
    )
