"""Questions on where error comes from, and on estimating it."""

import numpy as np
from numpy.random import RandomState

from bvstudio.demos.core.description import Fraction, Line, Words
from bvstudio.engine.decomposition import Bundle, decompose
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.engine.selection.folds import fold_errors, validate_together
from bvstudio.text import subscript, tr
from bvstudio.worksheets.question import (
    Exercise,
    comes_to,
    factor,
    mean_of,
    n,
    pick,
    row,
    squares,
    total,
)


def bias_and_variance(chance: RandomState) -> Exercise:
    truth, noise = chance.randint(7, 13), pick(chance, 0.5, 1, 2)
    gaps = chance.permutation(np.arange(-3, 4))[:4]
    while abs(gaps.sum()) > 4:
        gaps = chance.permutation(np.arange(-3, 4))[:4]
    fits = (truth + pick(chance, -3, -2, -1, 1, 2, 3) + np.r_[gaps, -gaps.sum()]).astype(float)
    terms = decompose(Bundle(fits[:, None]))
    mean, variance = float(terms.mean[0]), terms.variance
    bias_squared = terms.bias_squared(np.array([truth]))
    error = bias_squared + variance + noise**2
    return Exercise(
        tr(
            "One model is fitted to five different samples. The table gives each fit's prediction"
            " f* at one x, where the truth is f = {truth}. The noise has σ = {noise}.",
            truth=truth,
            noise=n(noise),
        ),
        [row(tr("sample"), range(1, 6)), row("f*", fits)],
        [
            tr("Find the mean fit f̄, and bias²."),
            tr("Find the variance of the fits. Divide by 5, not by 4."),
            tr("Find the expected squared error on a new noisy point at this x."),
        ],
        [
            [
                ["f̄ = ", *mean_of(fits.tolist(), "f̄")],
                [f"(f̄ − f)² = ({n(mean)} − {truth})²", comes_to(bias_squared, tr("bias²"))],
            ],
            [
                [
                    *(Fraction("Σ(f* − f̄)²", "5"), " = ", Fraction(squares(fits - mean), "5")),
                    *(" = ", Fraction(n(5 * variance), "5"), comes_to(variance, tr("variance"))),
                ]
            ],
            [
                [
                    Words(tr("bias² + variance + σ²")),
                    f" = {n(bias_squared)} + {n(variance)} + {factor(noise)}²",
                    comes_to(error, tr("the expected squared error")),
                ]
            ],
        ],
        {"fits": fits.tolist(), "truth": truth, "noise": noise},
    )


def k_fold(chance: RandomState) -> Exercise:
    # Each fold's sum is even, so every mean of four rows is a whole number or a half.
    sums = chance.permutation(np.arange(4, 18, 2))[:3]
    firsts = chance.randint(np.maximum(sums - 9, 1), np.minimum(sums, 10))
    y = np.stack([firsts, sums - firsts], axis=1).ravel().astype(float)
    residuals = validate_together([Polynomial(0)], np.arange(6.0), y, 3).residuals[0, 0]
    errors = fold_errors(residuals, 3, "mse")
    means = (y - residuals)[::2]
    fits: list[Line] = []
    scores: list[Line] = []
    for k, mean in enumerate(means):
        held, mark = [2 * k, 2 * k + 1], subscript(k + 1)
        fits.append([f"ŷ{mark} = ", *mean_of(np.delete(y, held).tolist(), f"ŷ{mark}")])
        gaps = " + ".join(f"({n(value)} − {n(mean)})²" for value in y[held])
        scores.append([f"E{mark} = ", Fraction(gaps, "2"), comes_to(errors[k], f"E{mark}")])
    overall = float(errors.mean())
    return Exercise(
        tr("The model is a constant: it predicts the mean y of the rows that it is trained on."),
        [row(tr("fold"), (1, 1, 2, 2, 3, 3)), row("y", y)],
        [
            tr("Leave out each fold in turn, and find the prediction for it."),
            tr("Find each fold's mean squared error."),
            tr("Find the cross-validation error, which is the mean of the three."),
        ],
        [
            fits,
            scores,
            [
                [
                    *("CV = ", Fraction(total(errors), "3"), " = "),
                    *(
                        Fraction(n(errors.sum()), "3"),
                        comes_to(overall, tr("the cross-validation error")),
                    ),
                ]
            ],
        ],
        {"y": y.tolist()},
        room=10,
    )
