"""A path from the root to a leaf, in words: as a rule, and as one row's way down."""

from functools import reduce

import numpy as np

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.core.description import Grid, Line, Math, Words, Working
from bvstudio.demos.split.common.amounts import amount, quantity, row_weight
from bvstudio.demos.split.common.blackboard import class_role
from bvstudio.demos.split.common.conditions import branch_words, condition_words, simplified, spoken
from bvstudio.demos.split.common.lazy import Lazy
from bvstudio.demos.split.tree.picture import TreePicture
from bvstudio.engine.basics import Floats
from bvstudio.engine.information import first_best
from bvstudio.text import N_, bracket, exact, sentences, tr

# A shared row's working lists this many of its ends.
_ENDS_LISTED = 4


def answer_words(rows: LabelledRows, estimate: Floats) -> tuple[str, str]:
    """The commonest class or the mean, and its colour."""
    if not rows.classes:
        return quantity(estimate[0]), "fit"
    answer = int(first_best(estimate)[0])
    return rows.class_word(answer), class_role(answer)


def _shared_lines(picture: TreePicture, ends: list[tuple[int, float]]) -> tuple[Floats, Line]:
    """A shared row's estimate, and the weighted sum that gives its mean or its class's share."""
    rows, (nodes, weights) = picture.rows, map(list, zip(*ends, strict=True))
    each = picture.tree.estimates[nodes]
    estimate: Floats = np.array(weights) @ each
    k = int(first_best(estimate)[0])
    terms = [
        f" {'+' if i else '='} {row_weight(weight)} × {bracket(exact(value, 4))}"
        for i, (weight, value) in enumerate(zip(weights[:_ENDS_LISTED], each[:, k], strict=False))
    ]
    name = Words(f"P({rows.class_word(k, 16)})" if rows.classes else "ŷ")
    more = [" + ⋯"] * (len(ends) > _ENDS_LISTED)
    return estimate, [name, *terms, *more, f" = {exact(estimate[k], 4)}"]


def rule(picture: TreePicture, leaf: int) -> Line:
    tree, rows = picture.tree, picture.rows
    conditions = [condition_words(rows, c) for c in simplified(tree.path(leaf))]
    start = tr("Always")
    if conditions:
        both = reduce(lambda a, b: tr("{conditions} and {next}", conditions=a, next=b), conditions)
        start = tr("If {conditions}", conditions=both)
    answer, counts = int(tree.answers[leaf]), tree.counts[leaf]
    right, count = amount(counts[answer], 2), amount(counts.sum(), 2)
    if not counts.any():
        support = tr("(no rows: as its parent)")
    elif not rows.classes:
        support = f"(n = {count})"
    elif tree.answer_ties(leaf):
        support = tr("({right} of {count}, a tie)", right=right, count=count)
    else:
        support = tr("({right} of {count})", right=right, count=count)
    said, role = answer_words(rows, tree.estimates[leaf])
    return [
        Words(start + " "),
        Math(f"→ {said} ", role, bold=True),
        Math(support, "muted"),
    ]


def trace(picture: TreePicture, row: int, frame: int, show_test: bool) -> tuple[str, Working]:
    tree, rows, index = picture.tree, picture.rows, picture.find_row(row)
    if index is None:
        caption = tr("Row {row} is not among the rows in use. Choose another to trace.", row=row)
        return caption, Working("", [])
    walk, tests = picture.walk(row), index in rows.tests
    title = tr("Row {row} (test)", row=row) if tests else tr("Row {row} (training)", row=row)

    def value_at(node: int) -> str:
        feature = tree.forks[node].split.feature
        value = rows.value_word(feature, rows.everyone.x[feature, index])
        return f"{rows.feature_word(feature)} = {value}"

    lines: list[Line] = []
    for node, condition in zip(walk, tree.path(walk[frame]), strict=False):
        test = (
            "" if spoken(rows, condition).relation == "=" else " " + branch_words(rows, condition)
        )
        lines.append([Words(value_at(node)), Math(test, "chosen", bold=True)])
    if frame < len(walk) - 1:
        feature = rows.feature_word(tree.forks[walk[frame]].split.feature)
        lines.append([Words(value_at(walk[frame]), "muted")])
        caption = tr(
            "Row {row} is asked about {feature}. Which way will it go?", row=row, feature=feature
        )
        return caption, Working(title, lines)
    estimate, truth = tree.estimates[walk[-1]], rows.everyone.y[index]
    if ends := picture.shared_ends(row):
        estimate, weighted = _shared_lines(picture, ends)
    said, role = answer_words(rows, estimate)
    if ends:
        lines += [[Words(value_at(walk[-1])), Math(" → " + tr("every branch"), "chosen")], weighted]
        caption = tr(
            "Row {row} lacks {feature}, so it goes down every branch. "
            "Weighed together, its leaves answer {name}.",
            row=row,
            feature=rows.feature_word(tree.forks[walk[-1]].split.feature),
            name=said,
        )
    elif walk[-1] in tree.forks:
        lines.append([Words(value_at(walk[-1])), Math(" → " + tr("no such branch"), "warning")])
        caption = tr(
            N_(
                "No branch has the value of row {row}, so it takes this node's commonest class, "
                "{name}."
            )
            if rows.classes
            else N_("No branch has the value of row {row}, so it takes this node's mean, {name}."),
            row=row,
            name=said,
        )
    else:
        caption = tr("Row {row} ends in a leaf that answers {name}.", row=row, name=said)
    lines.append([Words(tr("Answer: {name}", name=said), role, bold=True)])
    if tests and not show_test:
        return caption, Working(title, lines)
    verdict = tr("That is right.")
    if not rows.classes:
        verdict = tr("Its true value is {value}.", value=rows.label_word(truth))
    elif first_best(estimate)[0] != truth:
        verdict = tr("That is wrong: its class is {name}.", name=rows.label_word(truth))
    return sentences(caption, verdict), Working(title, lines)


def row_values(picture: TreePicture, row: int, frame: int) -> Grid:
    """The traced row's features. The current one is that which the tree asks about."""
    rows, index, header = picture.rows, picture.find_row(row), [tr("Feature"), tr("Its value")]
    if index is None:
        return Grid("", header, [], names=2)
    fork = picture.tree.forks.get(picture.walk(row)[frame])
    body = Lazy(
        len(rows.features),
        lambda f: [rows.feature_word(f), rows.value_word(f, rows.everyone.x[f, index])],
    )
    return Grid("", header, body, fork.split.feature if fork else None, names=2)
