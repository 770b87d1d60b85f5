"""Questions on a sample's mean, and on resampling."""

import numpy as np
from numpy.random import RandomState

from bvstudio.demos.core.description import Fraction, Words
from bvstudio.text import subscript, tr
from bvstudio.worksheets.question import Exercise, comes_to, mean_of, n, pick, row, squares


def sample_mean(chance: RandomState) -> Exercise:
    values, sigma = chance.randint(1, 16, 4).tolist(), chance.randint(2, 7)
    times, variance = pick(chance, 2, 3, 4, 5), tr("the variance of m")
    return Exercise(
        tr(
            "Four values are drawn independently from a distribution with σ = {sigma}.", sigma=sigma
        ),
        [row("x", values)],
        [
            tr("Find the sample mean m."),
            tr("Find the variance of m's sampling distribution."),
            tr("How many values would divide m's standard deviation by {times}?", times=times),
        ],
        [
            [["m = ", *mean_of(values, "m")]],
            [
                [
                    *(Fraction("σ²", "N"), " = ", Fraction(f"{sigma}²", "4")),
                    comes_to(sigma**2 / 4, variance),
                ]
            ],
            [
                [Words(tr("The standard deviation of m is σ/√N."))],
                [f"N = 4 × {times}²", comes_to(4 * times**2, "N")],
            ],
        ],
        {"values": values, "sigma": sigma, "times": times},
        room=4,
        quizzed=1,
    )


def bootstrap_error(chance: RandomState) -> Exercise:
    while True:
        sample = np.sort(chance.permutation(np.arange(1, 16))[:4])
        resamples = sample[chance.randint(4, size=(3, 4))]
        means = resamples.mean(axis=1)
        if resamples.sum() % 3 == 0 and np.ptp(means) >= 1:
            break
    gaps, names = means - means.mean(), [f"m{subscript(i + 1)}" for i in range(3)]
    variance = float(gaps @ gaps / 2)
    return Exercise(
        tr("The bootstrap draws resamples from one sample, with replacement. Here are three."),
        [
            row(tr("sample"), sample),
            *(row(tr("resample {n}", n=i + 1), values) for i, values in enumerate(resamples)),
        ],
        [
            tr("Find each resample's mean."),
            tr("Estimate the standard error SE of the sample's mean. Divide by 2, not by 3."),
            tr("What is the chance that a resample leaves out the value {value}?", value=sample[0]),
        ],
        [
            [
                [f"{name} = ", *mean_of(values.tolist(), name)]
                for name, values in zip(names, resamples, strict=True)
            ],
            [
                ["m̄ = ", *mean_of(means.tolist())],
                ["SE² = ", Fraction(squares(gaps), "2"), comes_to(variance)],
                [f"SE = √{n(variance)}", comes_to(variance**0.5, "SE")],
            ],
            [["P = (1 − ", Fraction("1", "4"), ")⁴", comes_to(0.75**4, "P")]],
        ],
        {"sample": sample.tolist(), "resamples": resamples.tolist()},
        room=6,
        quizzed=3,
    )
