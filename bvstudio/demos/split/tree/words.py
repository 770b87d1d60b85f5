"""What split.tree says."""

from bvstudio.demos.core.description import HELD_BACK, Description, Grid, Working
from bvstudio.demos.core.timeline import Timeline
from bvstudio.demos.split.common.amounts import row_count
from bvstudio.demos.split.common.blackboard import worked, working_title
from bvstudio.demos.split.common.conditions import brief_words, cell_words
from bvstudio.demos.split.common.lazy import Lazy
from bvstudio.demos.split.common.scoreboard import score_table
from bvstudio.demos.split.node.words import score_sentence, without_split
from bvstudio.demos.split.tree.paths import answer_words, row_values, rule, trace
from bvstudio.demos.split.tree.picture import TreePicture
from bvstudio.engine.trees.tree import Tree
from bvstudio.text import UNDEFINED, num, percent, sentences, tr, trn


def tree_timeline(picture: TreePicture, page: str, row: int) -> Timeline | None:
    splits, rules = len(picture.tree.forks), picture.tree.leaves
    if page == "tree" and splits:
        stops = tuple(sorted({*range(4), *picture.splits_by_depth.tolist()})) if splits > 12 else ()
        return Timeline(0, splits, lambda i: tr("Split {i} of {n}", i=i, n=splits), stops, pace=1)
    if page == "rules" and splits:
        return Timeline(0, rules - 1, lambda i: tr("Rule {i} of {n}", i=i + 1, n=rules), pace=0.7)
    if page == "trace" and len(walk := picture.walk(row)) > 1:
        return Timeline(0, len(walk) - 1, lambda i: tr("At depth {depth}", depth=i), pace=1)
    if page == "regrow":
        return Timeline(0, picture.resamples, tree_name, pace=1)
    return None


def tree_name(resample: int) -> str:
    return tr("Resample {i}", i=resample) if resample else tr("Original rows")


def describe_tree(
    picture: TreePicture, page: str, frame: int, row: int, show_test: bool
) -> Description:
    tree, tables = picture.tree, {}
    splits = frame if page == "tree" else len(tree.forks)
    rules = Lazy(tree.leaves, lambda i: rule(picture, picture.leaves[i]))
    working = {"rules": Working(tr("Rules"), rules)}
    test = percent(1 - picture.test_error[splits], 1) if show_test else HELD_BACK
    facts = {
        "leaves": f"{tree.size_after(splits) - splits:,}",
        "depth": str(tree.depths[tree.size_after(splits) - 1]),
        "train_accuracy": percent(1 - picture.train_error[splits], 1),
        "test_accuracy": test,
        "train_error": picture.error_text(picture.train_error[splits]),
        "test_error": picture.error_text(picture.test_error[splits]) if show_test else HELD_BACK,
        "best_depth": HELD_BACK if not show_test else str(picture.best_depth),
        "first_split": _first_split(picture, tree, 60),
    }
    if not picture.rows.classes:
        facts |= {"train_accuracy": UNDEFINED, "test_accuracy": UNDEFINED}
    if picture.best_depth is None:
        facts["best_depth"] = UNDEFINED
    tested = show_test and len(picture.rows.tests) > 0

    if page == "node":
        scoring, trial = picture.scoring, picture.trial
        lines = worked(scoring, trial, scoring.method.criterion)
        working["sums"] = Working(working_title(scoring, trial, scoring.method.criterion), lines)
        tables["scores"] = score_table(scoring, trial, reveal=True)
        caption = _node_caption(picture)
    elif page == "rules":
        caption = trn(
            "The tree is {n} rule, which every row meets.",
            "The tree is {n} rules, one for each leaf. A row meets only one of them.",
            tree.leaves,
        )
        if picture.rows.train.has_gaps and tree.forks:
            caption = sentences(caption, tr("One that lacks a feature is shared among several."))
    elif page == "trace":
        caption, working["trace"] = trace(picture, row, frame, show_test)
        tables["row"] = row_values(picture, row, frame)
    elif page == "depth":
        caption = _depth_caption(picture, facts, tested)
    elif page == "regrow":
        facts["disputed"] = (percent if picture.rows.classes else num)(
            picture.regrown[frame].disputed
        )
        tables["trees"] = _regrown_table(picture, frame, show_test)
        caption = _regrow_caption(picture, frame, facts)
    else:
        caption = sentences(
            _growth(picture, splits, facts),
            (_accuracy if picture.rows.classes else _squared_error)(facts, tested),
        )
    return Description(caption, tables, working, facts)


def _first_split(picture: TreePicture, tree: Tree, most: int) -> str:
    fork = tree.forks.get(0)
    return cell_words(picture.rows, fork.split, most) if fork else UNDEFINED


def _growth(picture: TreePicture, splits: int, facts: dict[str, str]) -> str:
    tree, rows = picture.tree, picture.rows
    if not splits:
        answer = answer_words(rows, tree.estimates[0])[0]
        return tr("With no split, the tree always answers {name}.", name=answer)
    if splits == len(tree.forks):
        return tr("Depth {depth}, with {leaves} leaves.", **facts)
    node = tree.split_order[splits - 1]
    split, count = brief_words(rows, tree.forks[node].split), row_count(tree.counts[node].sum())
    if tree.forks[node].tied:
        return tr("{split} wins a tie, and splits {count} rows.", split=split, count=count)
    return tr("{split} splits {count} rows.", split=split, count=count)


def _accuracy(facts: dict[str, str], tested: bool) -> str:
    if tested:
        return tr(
            "The tree is right on {train_accuracy} of the training rows and {test_accuracy} of "
            "the test rows.",
            **facts,
        )
    return tr("The tree is right on {train_accuracy} of the training rows.", **facts)


def _squared_error(facts: dict[str, str], tested: bool) -> str:
    if tested:
        return tr(
            "The mean squared error is {train_error} on the training rows and {test_error} on "
            "the test rows.",
            **facts,
        )
    return tr("The mean squared error on the training rows is {train_error}.", **facts)


def _node_caption(picture: TreePicture) -> str:
    scoring, node = picture.scoring, picture.selected
    if picture.trial:
        fork = picture.tree.forks[node]
        more = tr("You chose this split.") if fork.by_hand else tr("It won a tie.") * fork.tied
        return sentences(score_sentence(scoring, picture.trial), more)
    if not scoring.rows.classes and scoring.best is None:
        return without_split(scoring, None, reveal=True)
    if not len(scoring.members):
        return tr("No training row reaches this leaf, so it takes its parent's commonest class.")
    if not scoring.mixed:
        return tr("This leaf is pure: its entropy and Gini are 0.")
    if scoring.best is None:
        return tr("The classes are mixed, but no feature can part these rows. This is a leaf.")
    if len(scoring.path) >= picture.max_depth:
        return tr("This leaf is at the greatest depth. The table shows how it could split further.")
    if scoring.weight <= 1 + 1e-9:
        return tr("These parts of rows weigh no more than one row, so the node is a leaf.")
    return tr("You made this node a leaf.")


def _depth_caption(picture: TreePicture, facts: dict[str, str], tested: bool) -> str:
    facts = facts | {"depth": str(picture.depth_limit)}
    if not tested:
        first = tr("With depth up to {depth}, the training error is {train_error}.", **facts)
        if len(picture.rows.tests):
            return sentences(first, tr("What will the test error do as the tree gets deeper?"))
        return sentences(first, tr("Hold out some test rows to see whether the tree overfits."))
    first = tr(
        "With depth up to {depth}, the training error is {train_error} and the test error "
        "{test_error}.",
        **facts,
    )
    best = picture.best_depth
    assert best is not None
    least = picture.error_text(picture.test_errors[best])
    if picture.tree.depth == best:
        return sentences(first, tr("No depth has a lower test error."))
    if picture.tree.depth > best and least == facts["test_error"]:
        more = tr("Depth {best} does as well with fewer leaves.", best=best)
    elif not picture.clearly_worse:
        more = tr("Depth {best} gives {error}, but that gap may be chance.", best=best, error=least)
    elif picture.tree.depth < best:
        more = tr("It underfits: depth {best} gives {error}.", best=best, error=least)
    else:
        more = tr("It overfits: depth {best} gives {error}.", best=best, error=least)
    return sentences(first, more)


def _regrown_table(picture: TreePicture, frame: int, show_test: bool) -> Grid:
    tested = len(picture.rows.tests) > 0
    body = [
        [tree_name(i), _first_split(picture, regrown.tree, 30), f"{regrown.tree.leaves:,}"]
        + [picture.error_text(regrown.test_error) if show_test else HELD_BACK] * tested
        for i, regrown in enumerate(picture.regrown[: frame + 1])
    ]
    header = ["", tr("First split"), tr("Leaves")] + [tr("Test error")] * tested
    return Grid("", header, body, frame, names=2)


def _regrow_caption(picture: TreePicture, frame: int, facts: dict[str, str]) -> str:
    if not frame:
        return tr(
            "This is the tree of the original rows. Draw the rows again, with replacement: "
            "will the same tree grow?"
        )
    if not picture.rows.classes:
        return tr(
            "Each resample of the training rows grows its own tree. These {count} trees' answers "
            "spread by {disputed} (standard deviation): that shows a tree's variance.",
            count=frame + 1,
            disputed=facts["disputed"],
        )
    return tr(
        "Each resample of the training rows grows its own tree. These {count} trees disagree on "
        "{disputed} of the rows: that is a tree's variance.",
        count=frame + 1,
        disputed=facts["disputed"],
    )
