"""What split.node says."""

from bvstudio.demos.core.description import HELD_BACK, Description, Working
from bvstudio.demos.split.common.blackboard import branch_name, branch_steps, worked, working_title
from bvstudio.demos.split.common.conditions import brief_words
from bvstudio.demos.split.common.node_scores import NodeScores, SplitScores
from bvstudio.demos.split.common.scoreboard import score_table, trial_words
from bvstudio.demos.split.node.picture import NodePicture, Thresholds, Values
from bvstudio.demos.split.node.tables import row_table, value_table
from bvstudio.engine.information import TIE
from bvstudio.engine.trees.splits import Criterion
from bvstudio.text import fixed, sentences, subscript, tr, trn


def worked_criterion(scoring: NodeScores, page: str) -> Criterion:
    """The page of all the sums works out the gain ratio, which takes in the gain."""
    return "gain_ratio" if page == "working" else scoring.method.criterion


def step_name(trial: SplitScores | None, criterion: Criterion, step: int) -> str:
    if step == 0:
        return tr("The parent")
    if step <= branch_steps(trial):
        return tr("Branch {n}", n=step)
    if criterion == "gini":
        return tr("Gini after")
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

    if page == "rows":
        caption = trn(
            "This node holds {n} row, with entropy {entropy} and Gini {gini}.",
            "This node holds {n} rows, with entropy {entropy} and Gini {gini}.",
            len(scoring.members),
            entropy=fixed(scoring.entropy),
            gini=fixed(scoring.gini),
        )
    elif trial is None or trial.split is None:
        caption = _without_split(scoring, trial, reveal)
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
    if reveal and scoring.best is not None:
        facts["best"] = trial_words(scoring, scoring.trials[scoring.best])
    return facts


def _name(scoring: NodeScores, trial: SplitScores) -> str:
    rows = scoring.rows
    return brief_words(rows, trial.split) if trial.split else rows.feature_word(trial.feature)


def _without_split(scoring: NodeScores, trial: SplitScores | None, reveal: bool) -> str:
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
        "best? Click one in the table.",
        count=f"{len(scoring.members):,}",
        entropy=fixed(scoring.entropy),
        gini=fixed(scoring.gini),
    )


def score_sentence(scoring: NodeScores, trial: SplitScores) -> str:
    split, criterion = _name(scoring, trial), scoring.method.criterion
    if criterion == "gini":
        return tr(
            "Splitting on {split} takes Gini from {before} to {after}.",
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
    if all(other.gain == 0 for other in scoring.trials):
        return tr("No feature gains anything alone; a tree still splits, on the first.")
    if trial.merit(criterion) < best.merit(criterion) - TIE:
        score = fixed(best.score(criterion))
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
    if step == 0:
        return tr(
            "Before the split, the {count} rows of D have {measure} = {value}.",
            count=f"{len(scoring.members):,}",
            measure="Gini(D)" if by_gini else "H(D)",
            value=fixed(scoring.gini if by_gini else scoring.entropy),
        )
    if step <= branches:
        return trn(
            "{n} row flows down the branch “{branch}”, where {measure} = {value}.",
            "{n} rows flow down the branch “{branch}”, where {measure} = {value}.",
            int(trial.counts[step - 1].sum()),
            branch=branch_name(scoring, trial, step - 1),
            measure=f"{'Gini' if by_gini else 'H'}(D{subscript(step)})",
            value=fixed((trial.ginis if by_gini else trial.entropies)[step - 1]),
        )
    if step == branches + 1:
        return tr(
            "Weigh each branch by its share of the rows: H(D|A) = {value} bits remain.",
            value=fixed(trial.conditional_entropy),
        )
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
        return sentences(first, tr("Click a value to set it against the rest."))
    best = scoring.trials[trial.feature]
    assert best.split and trial.split
    if not reveal:
        return sentences(first, tr("Drag the threshold: can you do better?"))
    if best.split.cut != trial.split.cut:
        cut = scoring.rows.value_word(best.feature, best.split.cut)
        return sentences(first, tr("This feature's best cut is at {cut}.", cut=cut))
    if best.tied:
        return sentences(first, tr("Other midpoints tie with it; the lowest wins."))
    count = len(candidates.cuts)
    if count > 1 and scoring.method.criterion == "gain_ratio":
        return sentences(first, tr("C4.5 takes the midpoint with the most gain."))
    return sentences(
        first, trn("It is the only midpoint.", "It is the best of {n} midpoints.", count)
    )
