"""A path from the root to a leaf, in words: as a rule, and as one row's way down."""

from functools import reduce

from bvstudio.demos.core.description import Grid, Line, Math, Words, Working
from bvstudio.demos.split.common.blackboard import class_role
from bvstudio.demos.split.common.conditions import branch_words, condition_words, simplified, spoken
from bvstudio.demos.split.common.lazy import Lazy
from bvstudio.demos.split.tree.picture import TreePicture
from bvstudio.text import sentences, tr


def rule(picture: TreePicture, leaf: int) -> Line:
    tree, rows = picture.tree, picture.rows
    conditions = [condition_words(rows, c) for c in simplified(tree.path(leaf))]
    start = tr("Always")
    if conditions:
        both = reduce(lambda a, b: tr("{conditions} and {next}", conditions=a, next=b), conditions)
        start = tr("If {conditions}", conditions=both)
    answer, counts = int(tree.answers[leaf]), tree.counts[leaf]
    if not counts.any():
        support = tr("(no rows: as its parent)")
    elif (counts == counts[answer]).sum() > 1:
        support = tr("({right} of {count}, a tie)", right=counts[answer], count=counts.sum())
    else:
        support = tr("({right} of {count})", right=counts[answer], count=counts.sum())
    return [
        Words(start + " "),
        Math("→ " + rows.class_word(answer) + " ", class_role(answer), bold=True),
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
    answer, truth = int(tree.answers[walk[-1]]), int(rows.everyone.y[index])
    said = rows.class_word(answer)
    if walk[-1] in tree.forks:
        lines.append([Words(value_at(walk[-1])), Math(" → " + tr("no such branch"), "warning")])
        caption = tr(
            "No branch has the value of row {row}, so it takes this node's commonest class, "
            "{name}.",
            row=row,
            name=said,
        )
    else:
        caption = tr("Row {row} ends in a leaf that answers {name}.", row=row, name=said)
    lines.append([Words(tr("Answer: {name}", name=said), class_role(answer), bold=True)])
    if tests and not show_test:
        return caption, Working(title, lines)
    verdict = tr("That is right.")
    if answer != truth:
        verdict = tr("That is wrong: its class is {name}.", name=rows.class_word(truth))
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
