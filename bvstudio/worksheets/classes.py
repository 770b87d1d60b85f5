"""Questions on classification."""

from math import exp

import numpy as np
from numpy.random import RandomState

from bvstudio.demos.core.description import Fraction, Words
from bvstudio.text import listing, tr
from bvstudio.worksheets.question import (
    Exercise,
    comes_to,
    factor,
    n,
    pick,
    row,
    squares,
    stated,
    total,
)


def nearest_neighbours(chance: RandomState) -> Exercise:
    while True:
        points, new = chance.randint(0, 8, (7, 2)), chance.randint(2, 6, 2)
        distances = ((points - new) ** 2).sum(axis=1)
        if len(set(distances)) == 7 and distances.min() > 0:
            break
    classes = chance.permutation([*"AAABBB", pick(chance, "A", "B")])
    order, k = np.argsort(distances), pick(chance, 3, 5)
    votes = int((classes[order[:k]] == "A").sum())
    return Exercise(
        tr(
            "Classify the new point ({first}, {second}) by k-nearest neighbours.",
            first=new[0],
            second=new[1],
        ),
        [
            row(tr("row"), range(1, 8)),
            row("x₁", points[:, 0]),
            row("x₂", points[:, 1]),
            [tr("class"), *map(str, classes)],
        ],
        [
            tr("Find each row's squared distance from it. Which row is nearest?"),
            tr("With k = {k}, what share of the votes does class A get?", k=k),
            tr("Which class is predicted with that k?"),
        ],
        [
            [
                *(
                    [f"d²({i + 1}) = {squares(points[i] - new)}", comes_to(distances[i])]
                    for i in range(7)
                ),
                stated(tr("the nearest row"), int(order[0]) + 1),
            ],
            [
                [Words(tr("Rows {rows} vote.", rows=listing(map(n, order[:k] + 1))))],
                ["P(A) = ", Fraction(n(votes), n(k)), comes_to(votes / k, "P(A)")],
            ],
            [stated(tr("predicted class"), "A" if 2 * votes > k else "B")],
        ],
        {"points": points.tolist(), "new": new.tolist(), "classes": classes.tolist(), "k": k},
        room=6,
        quizzed=1,
    )


def logistic_prediction(chance: RandomState) -> Exercise:
    while True:
        b, w, v = chance.randint(-4, 5), pick(chance, 0.5, 1.5, 2), pick(chance, -2, -0.5, 0.5, 2)
        (first, second), threshold = chance.randint(1, 6, 2), pick(chance, 0.3, 0.5, 0.7, 0.8)
        z = b + w * first + v * second
        p = 1 / (1 + exp(-z))
        if b and 0 < abs(z) <= 3 and abs(p - threshold) > 0.01:
            break
    return Exercise(
        tr(
            "A logistic regression has z = {sum}.",
            sum=f"{total([b, w])}x₁ {'−' if v < 0 else '+'} {n(abs(v))}x₂",
        ),
        [row("x₁", [first]), row("x₂", [second])],
        [
            tr("Find z for this row, and the probability p of the positive class."),
            tr("Which class is predicted with the threshold {threshold}?", threshold=n(threshold)),
            tr("Keep x₁ as it is. At what x₂ is p exactly 0.5?"),
        ],
        [
            [
                [f"z = {n(b)} + {n(w)} × {first} + {factor(v)} × {second}", comes_to(z, "z")],
                ["p = ", Fraction("1", f"1 + exp({n(-z)})"), comes_to(p, "p")],
            ],
            [stated(tr("predicted class"), tr("positive") if p > threshold else tr("negative"))],
            [
                [Words(tr("p is 0.5 on the decision boundary, where z = 0."))],
                [
                    *("x₂ = −", Fraction(total([b, w * first]), n(v))),
                    comes_to(-(b + w * first) / v, "x₂"),
                ],
            ],
        ],
        {"weights": [b, w, v], "row": [first, second], "threshold": threshold},
        hint="p = 1 / (1 + exp(−z))",
        room=5,
        quizzed=1,
    )


def confusion_matrix(chance: RandomState) -> Exercise:
    rows = pick(chance, 100, 200)
    tp, fn, fp = chance.randint((8, 2, 2), (28, 13, 16))
    tn = rows - tp - fn - fp
    rate, recall, precision = tr("misclassification rate"), tr("recall"), tr("precision")
    idle = tr("the rate if nothing is called spam")
    return Exercise(
        tr("A spam filter is tried on {rows} messages. Spam is the positive class.", rows=rows),
        [
            ["", tr("called spam"), tr("let through")],
            row(tr("spam"), (tp, fn)),
            row(tr("not spam"), (fp, tn)),
        ],
        [
            tr("Find the misclassification rate, as a decimal."),
            tr("Find the recall (the true positive rate) and the precision."),
            tr("What misclassification rate has a filter that lets everything through?"),
        ],
        [
            [[Fraction(f"{fn} + {fp}", n(rows)), comes_to((fn + fp) / rows, rate)]],
            [
                [
                    *(Words(name), " = ", Fraction("TP", f"TP + {wrong}"), " = "),
                    *(Fraction(n(tp), f"{tp} + {count}"), comes_to(tp / (tp + count), name)),
                ]
                for name, wrong, count in ((recall, "FN", fn), (precision, "FP", fp))
            ],
            [[Fraction(f"{tp} + {fn}", n(rows)), comes_to((tp + fn) / rows, idle)]],
        ],
        {"counts": [tp, fn, fp, tn]},
        room=5,
        quizzed=2,
    )
