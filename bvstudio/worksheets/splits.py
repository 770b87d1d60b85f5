"""Questions on entropy, and on choosing a split."""

from collections.abc import Sequence
from math import log2

import numpy as np
from numpy.random import RandomState

from bvstudio.demos.core.description import Fraction, Line, Part, Words
from bvstudio.engine.basics import Ints
from bvstudio.engine.information import Scores, entropy, scores
from bvstudio.text import fixed, listing, tr
from bvstudio.worksheets.question import Exercise, comes_to, pick, row, squares, stated

_ROWS = 8


def _counts(values: Ints, labels: Ints) -> Ints:
    """Shape (values, classes)."""
    counts = np.zeros((values.max() + 1, 2), dtype=np.intp)
    np.add.at(counts, (values, labels), 1)
    return counts


def _draw(chance: RandomState) -> tuple[Ints, list[Ints], list[Scores]]:
    """A table on which every criterion has a clear winner, even with rounding by hand."""
    while True:
        labels = chance.permutation(np.arange(_ROWS) < chance.randint(3, 6)).astype(np.intp)
        features = [chance.randint(0, values, _ROWS) for values in (3, 2)]
        sizes = np.r_[np.bincount(features[0], minlength=3), np.bincount(features[1], minlength=2)]
        a, b = (scores(_counts(values, labels)) for values in features)
        gaps = a.gain - b.gain, a.gain_ratio - b.gain_ratio, a.gini - b.gini, a.gain, b.gain
        if sizes.min() >= 2 and np.abs(gaps).min() > 0.02:
            return labels, features, [a, b]


def _about(value: object, name: str = "") -> Part:
    return comes_to(float(np.asarray(value)), name)


def _entropy_sum(counts: Ints) -> list[Part]:
    parts: list[Part] = []
    for count in counts[counts > 0]:
        share = Fraction(str(count), str(counts.sum()))
        parts += [" − " if parts else "−", share, " log₂ ", share]
    return parts


def _weighted(counts: Ints, terms: Sequence[Sequence[Part]]) -> list[Part]:
    parts: list[Part] = []
    for size, term in zip(counts.sum(axis=1), terms, strict=True):
        parts += [" + " if parts else "", Fraction(str(size), str(_ROWS)), " × ", *term]
    return parts


def _gini_term(counts: Ints) -> list[Part]:
    return ["(1 − ", Fraction(squares(counts[::-1]), f"{counts.sum()}²"), ")"]


def class_entropy(chance: RandomState) -> Exercise:
    size = pick(chance, 16, 20, 24, 32, 40)
    counts = np.diff([0, *np.sort(chance.permutation(size - 1)[:2] + 1), size])
    share, surprise = Fraction(str(counts[0]), str(size)), tr("the surprise")
    return Exercise(
        tr("One of these {rows} rows is drawn at random, and you are told its class.", rows=size),
        [[tr("class"), "A", "B", "C"], row(tr("rows"), counts)],
        [
            tr("Find the surprise of class A, in bits."),
            tr("Find the entropy of the class, in bits."),
            tr("What is the highest entropy that three classes can have?"),
        ],
        [
            [["−log₂ ", share, _about(log2(size / counts[0]), surprise)]],
            [[*_entropy_sum(counts), _about(entropy(counts), tr("the entropy"))]],
            [
                [Words(tr("It is highest when the classes are equally likely."))],
                ["log₂ 3", _about(log2(3), tr("the highest entropy"))],
            ],
        ],
        {"counts": counts.tolist()},
        room=4,
        quizzed=1,
    )


def best_split(chance: RandomState) -> Exercise:
    labels, features, found = _draw(chance)
    names, classes = (tr("sky"), tr("wind")), (tr("no"), tr("yes"))
    words = (tr("sun"), tr("cloud"), tr("rain")), (tr("weak"), tr("strong"))
    whole = np.bincount(labels)
    before = float(entropy(whole))
    gains: list[Line] = []
    share = Fraction("|Dᵢ|", "|D|")
    ratios: list[Line] = [
        [Words(tr("The split information is")), " S = −Σ ", share, " log₂ ", share]
    ]
    ginis: list[Line] = [["Gini(Dᵢ) = 1 − Σp²"]]
    for name, values, spoken, score in zip(names, features, words, found, strict=True):
        counts = _counts(values, labels)
        for word, branch in zip(spoken, counts, strict=True):
            start = Words(
                tr("{value} ({yes} yes, {no} no):", value=word, yes=branch[1], no=branch[0])
            )
            gains.append([start, "  H = ", *_entropy_sum(branch[::-1]), _about(entropy(branch))])
        after, gain = float(score.conditional_entropy), float(score.gain)
        entropies = [[fixed(float(value), 4)] for value in entropy(counts)]
        gains += [
            [f"H(D | {name}) = ", *_weighted(counts, entropies), _about(after)],
            [
                Words(tr("gain({feature})", feature=name)),
                f" = {fixed(before, 4)} − {fixed(after, 4)}",
                _about(gain, tr("gain({feature})", feature=name)),
            ],
        ]
        information = float(score.split_information)
        ratios += [
            [f"S({name}) = ", *_entropy_sum(counts.sum(axis=1)), _about(information)],
            [
                Words(tr("ratio({feature})", feature=name)),
                " = ",
                Fraction(fixed(gain, 4), fixed(information, 4)),
                _about(score.gain_ratio, tr("ratio({feature})", feature=name)),
            ],
        ]
        terms = [_gini_term(branch) for branch in counts]
        gini = f"Gini(D, {name})"
        ginis.append([f"{gini} = ", *_weighted(counts, terms), _about(score.gini, gini)])
    a, b = found
    winners = [int(b.gain > a.gain), int(b.gain_ratio > a.gain_ratio), int(b.gini < a.gini)]
    criteria = tr("chosen by gain"), tr("chosen by gain ratio"), tr("chosen by the Gini index")
    return Exercise(
        tr("On eight days a club did or did not sail. A split makes one branch for each value."),
        [
            row(tr("day"), range(1, _ROWS + 1)),
            *(
                [name, *(spoken[value] for value in values)]
                for name, values, spoken in zip(names, features, words, strict=True)
            ),
            [tr("sailed"), *(classes[label] for label in labels)],
        ],
        [
            tr("Find the entropy H(D) of the last row, in bits."),
            tr("Find the information gain of each feature."),
            tr("Find the gain ratio of each feature."),
            tr("Find the weighted Gini index after each split."),
            tr("Which feature does each of the three criteria choose?"),
        ],
        [
            [["H(D) = ", *_entropy_sum(whole[::-1]), _about(before, "H(D)")]],
            gains,
            ratios,
            ginis,
            [stated(by, names[i]) for by, i in zip(criteria, winners, strict=True)],
        ],
        {"labels": labels.tolist(), "features": [values.tolist() for values in features]},
        hint=listing(f"log₂ {k} ≈ {fixed(log2(k), 4)}" for k in (3, 5, 6, 7)),
        room=20,
        quizzed=1,
    )
