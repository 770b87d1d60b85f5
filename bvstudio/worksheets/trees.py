"""Questions on regression trees, pruning and forests."""

import numpy as np
from numpy.random import RandomState

from bvstudio.demos.core.description import Line, Words
from bvstudio.text import listing, tr
from bvstudio.worksheets.question import (
    Exercise,
    comes_to,
    mean_of,
    n,
    pick,
    row,
    squares,
    stated,
)


def regression_split(chance: RandomState) -> Exercise:
    # Each pair's sum is even, so every mean is a whole number or a half.
    while True:
        y = chance.randint(1, 12, 6)
        y[1::2] += (y[::2] + y[1::2]) % 2
        sums = [2 * y[:2].var() + 4 * y[2:].var(), 4 * y[:4].var() + 2 * y[4:].var()]
        if abs(sums[0] - sums[1]) > 1:
            break
    lines: list[Line] = []
    for cut, after in zip((2, 4), sums, strict=True):
        left, right, name = y[:cut], y[cut:], f"RSS({cut}.5)"
        lines += [
            [f"x < {cut}.5:  ȳ = ", *mean_of(left.tolist())],
            [f"x > {cut}.5:  ȳ = ", *mean_of(right.tolist())],
            [
                f"{name} = {squares(left - left.mean())}",
                f" + {squares(right - right.mean())}",
                comes_to(after, name),
            ],
        ]
    cut, new = 2 + 2 * int(np.argmin(sums)), pick(chance, 3, 4)
    leaf = y[:cut] if new <= cut else y[cut:]
    return Exercise(
        tr("A regression tree makes one split. Each leaf predicts the mean y of its rows."),
        [row("x", range(1, 7)), row("y", y)],
        [
            tr("Find the sum of squared residuals, RSS, after a split at 2.5, and at 4.5."),
            tr("Which of the two thresholds is better?"),
            tr("With that split, predict y at x = {x}.", x=new),
        ],
        [
            lines,
            [stated(tr("threshold"), cut + 0.5)],
            [["ŷ = ", *mean_of(leaf.tolist(), "ŷ")]],
        ],
        {"y": y.tolist(), "new": new},
        quizzed=1,
    )


def post_pruning(chance: RandomState) -> Exercise:
    while True:
        # Rows by leaf and class. The left leaf says yes and the right one no.
        train = chance.randint(((4, 0), (0, 4)), ((10, 4), (4, 10)))
        held = chance.randint(0, 7, (2, 2))
        says = int(train.sum(axis=0).argmax())
        split, leaf = int(held.trace()), int(held[:, says].sum())
        if np.ptp(train.sum(axis=0)) and split != leaf and held.sum(axis=1).min():
            break
    classes = tr("yes"), tr("no")
    with_split, as_leaf = tr("rows right with the split"), tr("rows right with one leaf")
    majority = tr("Most of its training rows are “{name}”, so it says that.", name=classes[says])
    return Exercise(
        tr(
            "A node of a tree has two leaves. The table counts the rows that reach them, by class."
            " A leaf predicts the commoner class of its training rows."
        ),
        [
            ["", tr("left leaf"), tr("right leaf")],
            *(row(tr("training, {name}", name=classes[i]), train[:, i]) for i in (0, 1)),
            *(row(tr("validation, {name}", name=classes[i]), held[:, i]) for i in (0, 1)),
        ],
        [
            tr("How many validation rows do the two leaves get right?"),
            tr("How many would the node get right as one leaf?"),
            tr("Should the split be kept, or pruned?"),
        ],
        [
            [
                [Words(tr("The left leaf says “yes”, and the right one “no”."))],
                [f"{held[0, 0]} + {held[1, 1]}", comes_to(split, with_split)],
            ],
            [[Words(majority)], [f"{held[0, says]} + {held[1, says]}", comes_to(leaf, as_leaf)]],
            [stated(tr("decision"), tr("prune it") if leaf > split else tr("keep it"))],
        ],
        {"train": train.tolist(), "held": held.tolist()},
        room=3,
        quizzed=1,
    )


def cost_complexity(chance: RandomState) -> Exercise:
    while True:
        leaves = np.cumsum([1, *chance.randint(1, 3, 3)])
        # What each further leaf saves falls, as along a true sequence of subtrees.
        savings = np.sort(chance.permutation(np.arange(1, 13))[:3])[::-1]
        drops = np.cumsum([0, *savings * np.diff(leaves)])
        impurities, alpha = drops[-1] - drops + chance.randint(2, 10), chance.randint(2, 10)
        if alpha not in savings:
            break
    costs = impurities + alpha * leaves
    return Exercise(
        tr("Pruning a tree gives four subtrees T, each with |T| leaves and total impurity R(T)."),
        [row("|T|", leaves), row("R(T)", impurities)],
        [
            tr("Find each subtree's cost R(T) + α|T| for α = {alpha}.", alpha=alpha),
            tr("How many leaves has the subtree that this α chooses?"),
        ],
        [
            [
                [f"{r} + {alpha} × {size}", comes_to(cost, tr("the cost for |T| = {n}", n=size))]
                for r, size, cost in zip(impurities, leaves, costs, strict=True)
            ],
            [
                [Words(tr("It chooses the lowest cost."))],
                stated(tr("the number of leaves"), int(leaves[costs.argmin()])),
            ],
        ],
        {"leaves": leaves.tolist(), "impurities": impurities.tolist(), "alpha": alpha},
        room=4,
    )


def out_of_bag(chance: RandomState) -> Exercise:
    fits, y = chance.randint(8, 21, 5), chance.randint(11, 18)
    unseen = np.sort(chance.permutation(5)[:2])
    mean, name = fits[unseen].mean(), tr("the out-of-bag prediction")
    return Exercise(
        tr(
            "A forest has five trees, each grown on its own bootstrap resample. The table is about"
            " one training row, which has y = {y}.",
            y=y,
        ),
        [
            row(tr("tree"), range(1, 6)),
            row(tr("prediction"), fits),
            [tr("trained on the row"), *(tr("no") if i in unseen else tr("yes") for i in range(5))],
        ],
        [
            tr("Find the forest's prediction for the row."),
            tr("Find its out-of-bag prediction, and the squared error of that."),
        ],
        [
            [["ŷ = ", *mean_of(fits.tolist(), "ŷ")]],
            [
                [Words(tr("Only trees {trees} never saw it.", trees=listing(map(n, unseen + 1))))],
                mean_of(fits[unseen].tolist(), name),
                [f"({y} − {n(mean)})²", comes_to((y - mean) ** 2, tr("its squared error"))],
            ],
        ],
        {"fits": fits.tolist(), "y": y, "unseen": unseen.tolist()},
        room=3,
        quizzed=1,
    )
