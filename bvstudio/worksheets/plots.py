"""Questions that ask for a reading of a plot, and a diagnosis."""

import numpy as np
from numpy.random import RandomState

from bvstudio.demos.core.description import Line, Words
from bvstudio.text import tr
from bvstudio.worksheets.question import Chart, Exercise, Scale, Series, n, pick, stated

# How far a reading may be off: a quarter of the way between two ticks.
_READING = 0.5


def _error_curves(chance: RandomState, x: Scale, text: str, choose: str, judge: str) -> Exercise:
    """Training error that keeps falling, and validation error that turns, at nine places."""
    best, lowest = chance.randint(2, 7), pick(chance, 2.5, 3, 3.5, 4)
    first, last = lowest + chance.randint(9, 13, 2) / 2
    validation = np.interp(range(9), (0, best, 8), (first, lowest, last))
    train = validation - np.linspace(0.6, 1.8, 9)
    train[best:] = train[best] * pick(chance, 0.6, 0.7, 0.8) ** np.arange(9 - best)
    asked, places = pick(chance, 0, 8), list(x.ticks)
    if asked:
        verdict = tr("overfits")
        reason = tr("The training error is low, and the validation error has risen far above it.")
    else:
        verdict = tr("underfits")
        reason = tr("Both errors are high, and both fall further to the right.")
    gap = round(validation[8] - train[8], 1)
    curves = [
        Series(tr("training error"), places, train.tolist(), "train", dotted=True),
        Series(tr("validation error"), places, validation.tolist(), "validation", dotted=True),
    ]
    return Exercise(
        text,
        [],
        [
            choose,
            judge.format(places[asked]),
            tr("At the right end, about how far is the validation error above the training error?"),
        ],
        [
            [
                [Words(tr("Take the lowest validation error, not the lowest training error."))],
                stated(x.label, places[best]),
            ],
            [[Words(reason)], stated(tr("diagnosis"), verdict)],
            [stated(tr("the gap"), gap, _READING)],
        ],
        {"train": train.tolist(), "validation": validation.tolist(), "asked": asked},
        room=2,
        chart=Chart(x, Scale(tr("error"), range(0, 11, 2)), curves),
        quizzed=0,
    )


def errors_by_degree(chance: RandomState) -> Exercise:
    return _error_curves(
        chance,
        Scale(tr("polynomial degree"), range(1, 10)),
        tr("Polynomials are fitted to one training set, and scored on a validation set."),
        tr("Which degree would you choose?"),
        tr("Does degree {degree} underfit or overfit? How can you tell?", degree="{}"),
    )


def early_stopping(chance: RandomState) -> Exercise:
    return _error_curves(
        chance,
        Scale(tr("step"), range(100, 1000, 100)),
        tr("A flexible model is trained by gradient descent, and scored every 100 steps."),
        tr("At which step would you stop?"),
        tr("Does the model at step {step} underfit or overfit? How can you tell?", step="{}"),
    )


def learning_rates(chance: RandomState) -> Exercise:
    start, steps = chance.randint(4, 7), np.arange(11)
    # On a parabola each step multiplies the loss by the same number.
    factors = chance.randint((104, 91, 40), (108, 97, 66)) / 100 - (0.005, 0, 0)
    high, low, good = runs = (chance.permutation(3) + 1).tolist()
    curves = [
        Series(tr("run {n}", n=run), steps.tolist(), (start * f**steps).tolist(), along=0.6)
        for run, f in zip(runs, factors, strict=True)
    ]
    rising = tr("Each step overshoots the minimum by more than the last, so the loss grows.")
    return Exercise(
        tr("Gradient descent runs three times on one parabola, with three learning rates."),
        [],
        [
            tr("Which run has the highest rate? What has gone wrong?"),
            tr("Which run would you keep?"),
            tr("One run has a rate that is too low. Which?"),
        ],
        [
            [[Words(rising)], stated(tr("the run whose rate is too high"), high)],
            [stated(tr("the run to keep"), good)],
            [
                [Words(tr("Its loss falls at every step, but slowly."))],
                stated(tr("the run whose rate is too low"), low),
            ],
        ],
        {"start": start, "factors": factors.tolist(), "runs": runs},
        room=2,
        chart=Chart(Scale(tr("step"), range(11)), Scale(tr("loss"), range(0, 13, 2)), curves),
    )


def lasso_paths(chance: RandomState) -> Exercise:
    # With uncorrelated features, each path is straight until it reaches 0.
    starts = np.r_[chance.permutation([2, 4, 6])[:2], -chance.permutation([2, 4, 6])[:2]]
    ends = 2 * (chance.permutation(6)[:4] + 1)
    asked = int(pick(chance, *np.sort(ends)[:3])) + 1
    paths = [
        Series("", [0, end], [start, 0], dotted=True)
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
    ]
    paths.append(Series("", [int(ends.min()), 14], [0, 0]))
    return Exercise(
        tr("The plot shows a model's four weights as its penalty λ grows."),
        [],
        [
            tr("Is the penalty ridge or the lasso? How can you tell?"),
            tr("How many features does the model use at λ = {penalty}?", penalty=asked),
            tr("From about what λ does it predict the same for every row?"),
        ],
        [
            [
                [Words(tr("The weights reach exactly 0. Ridge would only bring them near it."))],
                stated(tr("penalty"), tr("lasso")),
            ],
            [
                [Words(tr("Count the paths that have not yet reached 0."))],
                stated(tr("the number of features used"), int((ends > asked).sum())),
            ],
            [
                [Words(tr("Once the last weight is 0, only the intercept is left."))],
                stated("λ", int(ends.max()), _READING),
            ],
        ],
        {"paths": sorted(zip(starts.tolist(), ends.tolist(), strict=True)), "asked": asked},
        room=2,
        chart=Chart(Scale("λ", range(15)), Scale(tr("weight w"), range(-6, 7, 2)), paths),
        quizzed=1,
    )


def scattered_fits(chance: RandomState) -> Exercise:
    truth, models = chance.randint(9, 12), (chance.permutation(4) + 1).tolist()
    ideal, biased, unsteady, _ = models
    series = [Series(tr("truth"), [0.7, 4.3], [truth, truth], "truth", along=0.5)]
    for model, bias, spread in zip(models, (0, 5, 0, 4), (1, 1, 5, 4), strict=True):
        gaps = np.linspace(-1, 1, 8) + chance.uniform(-0.1, 0.1, 8)
        fits = truth + bias * pick(chance, -1, 1) + spread * (gaps - gaps.mean())
        across = model + chance.permutation(np.linspace(-0.12, 0.12, 8))
        series.append(Series("", across.tolist(), fits.tolist(), "fit", False, True))
    reasons: list[Line] = [
        [Words(tr("Its predictions agree with each other, and their mean is far from the truth."))],
        [Words(tr("Its predictions are spread widely, and their mean is on the truth."))],
        [Words(tr("Both its bias and its variance are low."))],
    ]
    answers = [
        stated(tr("the model with high bias and low variance"), biased),
        stated(tr("the model with low bias and high variance"), unsteady),
        stated(tr("the model with the lowest error"), ideal),
    ]
    return Exercise(
        tr(
            "Each of four models is fitted to eight training sets. A dot is one fit's prediction"
            " at one x, where the truth is {truth}.",
            truth=n(truth),
        ),
        [],
        [
            tr("Which model has high bias and low variance?"),
            tr("Which has low bias and high variance?"),
            tr("Which has the lowest expected squared error?"),
        ],
        list(zip(reasons, answers, strict=True)),
        {"series": series},
        room=1,
        chart=Chart(
            Scale(tr("model"), range(1, 5)), Scale(tr("prediction"), range(0, 21, 5)), series
        ),
        quizzed=1,
    )
