"""Questions on choosing a model."""

import numpy as np
from numpy.random import RandomState

from bvstudio.demos.core.description import Words
from bvstudio.text import tr
from bvstudio.worksheets.question import TOLERANCE, Exercise, comes_to, n, row, stated


def one_standard_error(chance: RandomState) -> Exercise:
    # In tenths, and with no mean on the limit itself.
    while True:
        best, rises = chance.randint(2, 6), chance.randint(1, 5, 7)
        means = chance.randint(20, 40) + np.abs(np.cumsum(rises) - np.cumsum(rises)[best])
        means[0] += chance.randint(10, 25)
        errors = chance.randint(2, 9, 7)
        if (limit := means[best] + errors[best]) not in means:
            break
    chosen, highest = int(np.argmax(means < limit)), tr("the highest error allowed")
    return Exercise(
        tr("Cross-validation gives each degree a mean error, and a standard error of that mean."),
        [
            row(tr("degree"), range(1, 8)),
            row(tr("mean error"), means / 10),
            row(tr("standard error"), errors / 10),
        ],
        [
            tr("Which degree has the lowest mean error?"),
            tr("What is the highest mean error that the one-standard-error rule allows?"),
            tr("Which degree does the rule choose?"),
        ],
        [
            [stated(tr("the degree with the lowest error"), best + 1)],
            [[f"{n(means[best] / 10)} + {n(errors[best] / 10)}", comes_to(limit / 10, highest)]],
            [
                [Words(tr("The rule takes the simplest model within that limit."))],
                stated(tr("the degree that the rule chooses"), chosen + 1),
            ],
        ],
        {"means": means.tolist(), "errors": errors.tolist()},
        room=3,
    )


def honest_error(chance: RandomState) -> Exercise:
    while True:
        validation, test = (chance.permutation(np.arange(20, 40))[:6] for _ in range(2))
        winner = int(validation.argmin())
        if winner != test.argmin() and test[winner] > validation[winner] + 2:
            break
    seen, fresh = validation[winner] / 100, test[winner] / 100
    reason = tr("Choosing favours a model that was lucky on the validation set.")
    return Exercise(
        tr("Six models are scored on a validation set. The test set is opened only afterwards."),
        [
            row(tr("model"), range(1, 7)),
            row(tr("validation error"), validation / 100),
            row(tr("test error"), test / 100),
        ],
        [
            tr("Which model is chosen?"),
            tr("What error should be reported for it?"),
            tr("By how much was its validation error too low? Why is that to be expected?"),
        ],
        [
            [stated(tr("the chosen model"), winner + 1)],
            [
                [Words(tr("Only the test set had no part in the choice."))],
                stated(tr("the error to report"), fresh, TOLERANCE),
            ],
            [[f"{n(fresh)} − {n(seen)}", comes_to(fresh - seen, tr("the gap"))], [Words(reason)]],
        ],
        {"validation": validation.tolist(), "test": test.tolist()},
        room=3,
        quizzed=1,
    )
