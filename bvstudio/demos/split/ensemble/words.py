"""What split.ensemble says."""

import numpy as np

from bvstudio.demos.core.description import (
    HELD_BACK,
    Description,
    Fraction,
    Line,
    Math,
    Part,
    Words,
    Working,
)
from bvstudio.demos.core.timeline import Timeline
from bvstudio.demos.split.common.blackboard import class_role
from bvstudio.demos.split.common.conditions import brief_words
from bvstudio.demos.split.ensemble.picture import EnsemblePicture
from bvstudio.demos.split.ensemble.settings import EnsembleView
from bvstudio.engine.basics import Floats
from bvstudio.text import bracket, exact, num, percent, sentences, subscript, tr, trn

_TERMS = 4


def timeline(picture: EnsemblePicture, view: EnsembleView) -> Timeline:
    count = len(picture.trees)
    stops = tuple(n for n in (1, 2, 3, 4, 5, 6, 10, 25, 50, 100, 250) if n < count)
    return Timeline(1, count, lambda i: tr("Tree {i} of {n}", i=i, n=count), (*stops, count))


def tree_count(trees: int) -> str:
    return trn("{n} tree", "{n} trees", trees)


def describe(picture: EnsemblePicture, view: EnsembleView) -> Description:
    result, trees = picture.result, max(view.frame, 1)
    tested = view.show_test and len(result.rows.tests) > 0

    def error(value: float) -> str:
        return percent(value, 1) if result.rows.everyone.classes else num(value)

    facts = {
        "trees": tree_count(trees),
        "train_error": error(result.train_error[trees - 1]),
        "test_error": error(result.test_error[trees - 1]) if view.show_test else HELD_BACK,
        "first_test_error": error(result.test_error[0]) if view.show_test else HELD_BACK,
        "oob_error": error(result.oob_error[trees - 1]),
    }
    if view.page == "importance":
        return Description(_importance(picture, trees), facts=facts)
    errors = tr("With {trees}, the training error is {train_error}.", **facts)
    if tested:
        errors = tr(
            "With {trees}, the training error is {train_error} and the test error {test_error}.",
            **facts,
        )
        if trees > 1:
            errors = sentences(errors, tr("The first tree alone had {first_test_error}.", **facts))
    if result.adds_up:
        first, working = tr("Each tree fits what the earlier ones leave."), _step(picture, trees)
    else:
        first = tr("Each tree grows on its own resample, and their answers are averaged.")
        working = _vote(picture, trees, picture.followed(view.row))
    if view.page == "errors":
        first = ""
        if not np.isnan(result.oob_error[trees - 1]):
            bag = tr("Out of bag it is {oob_error}, with no rows held out.", **facts)
            errors = sentences(errors, bag)
    return Description(sentences(first, errors), {}, {"step": working}, facts)


def _importance(picture: EnsemblePicture, trees: int) -> str:
    shares = picture.result.grown.first(trees).importance
    if not shares.any():
        return tr("No split has lowered the impurity, so no feature has any importance.")
    return tr(
        "Splits on {feature} bring {share} of the fall in impurity on the training rows. This "
        "measure favours features with many values.",
        feature=picture.result.rows.feature_word(int(shares.argmax())),
        share=percent(shares.max()),
    )


def _mean(values: Floats) -> list[Part]:
    """A long sum shows the first trees' terms and the latest one's."""
    count = str(len(values))
    written = values if len(values) <= _TERMS + 1 else np.r_[values[: _TERMS - 1], values[-1]]
    first, *rest = (exact(value, 3) for value in written)
    terms = [first, *map(bracket, rest)]
    parts: list[Part] = []
    if len(written) < len(values):
        terms.insert(-1, "⋯")
        parts = [" = ", Fraction(exact(values.sum(), 4), count)]
    mean = Math(f" = {num(values.mean())}", bold=True)
    return [Fraction(" + ".join(terms), count), *parts, mean]


def _vote(picture: EnsemblePicture, trees: int, place: int) -> Working:
    rows, each = picture.result.rows, picture.each[:trees, place]
    row = rows.numbers[picture.drawn[place]]
    lines: list[Line] = [["ŷ = ", *_mean(each[:, 0])]]
    if rows.everyone.classes:
        winner = int(each.mean(axis=0).round(12).argmax())
        name = tr("Share of {name}", name=rows.class_word(winner, 14))
        lines = [[Words(name, class_role(winner), bold=True), " = ", *_mean(each[:, winner])]]
    return Working(tr("Row {row}: the mean of the trees", row=row), lines)


def _step(picture: EnsemblePicture, trees: int) -> Working:
    result, tree = picture.result, picture.trees[trees - 1]
    now, before = subscript(trees), subscript(trees - 1)
    start = num(result.rows.train.y.mean(), 4) if trees == 1 else f"f{before}"
    lines: list[Line] = [[f"f{now} = {start} + {exact(result.settings.shrinkage)} × T{now}"]]
    if len(tree.forks) == 1 and tree.forks[0].split.kind != "multiway":
        left, right = (num(value) for value in tree.estimates[1:, 0])
        split = brief_words(result.rows, tree.forks[0].split)
        text = tr("{left} if {split}, else {right}", left=left, split=split, right=right)
        lines.insert(0, [f"T{now} = ", Words(text)])
    squares = result.train_error[trees - 1] * len(result.rows.trains)
    change = f"Σ(y − f)²: {num(tree.tally.squares[0], 4)} → "
    lines.append([change, Math(num(squares, 4), bold=True)])
    return Working("", lines)
