"""Questions on several features, and on penalties."""

import numpy as np
from numpy.random import RandomState

from bvstudio.demos.core.description import Fraction, Line, Words
from bvstudio.text import tr
from bvstudio.worksheets.question import Exercise, comes_to, factor, n, pick, row


def weighted_sum(chance: RandomState) -> Exercise:
    b, by_area, by_age, by_garden = chance.randint((20, 2, -4, 10), (60, 5, -1, 30))
    area, age, older = 10 * chance.randint(5, 13), chance.randint(2, 16), chance.randint(3, 9)
    garden, miss = chance.randint(2), pick(chance, -12, -9, -7, -4, 5, 6, 8, 11)
    fit = b + by_area * area + by_age * age + by_garden * garden
    return Exercise(
        tr(
            "A flat's price is predicted by ŷ = {b} + {w}x₁ − {v}x₂ + {u}x₃. Here x₁ is its area,"
            " x₂ is its age, and x₃ is 1 if it has a garden and 0 if not.",
            b=b,
            w=by_area,
            v=-by_age,
            u=by_garden,
        ),
        [
            [tr("area"), n(area)],
            [tr("building's age"), n(age)],
            [tr("garden"), tr("yes") if garden else tr("no")],
            [tr("price"), n(fit + miss)],
        ],
        [
            tr("Find the prediction for this flat, and its residual y − ŷ."),
            tr(
                "How does ŷ change for a flat that is {years} years older and otherwise the same?",
                years=older,
            ),
        ],
        [
            [
                [
                    f"ŷ = {b} + {by_area} × {area} − {-by_age} × {age} + {by_garden} × {garden}",
                    comes_to(fit, "ŷ"),
                ],
                [f"y − ŷ = {n(fit + miss)} − {n(fit)}", comes_to(miss, "y − ŷ")],
            ],
            [[f"Δŷ = {n(by_age)} × {older}", comes_to(by_age * older, "Δŷ")]],
        ],
        {"weights": [b, by_area, by_age, by_garden], "flat": [area, age, garden, miss]},
        room=4,
        quizzed=1,
    )


def ridge_and_lasso(chance: RandomState) -> Exercise:
    penalty = pick(chance, 10, 12, 16, 20, 30)
    spreads = [pick(chance, 4, 5, 8, 10, 20) for _ in range(2)]
    # The lasso keeps the first weight and drops the second.
    sizes = chance.randint((penalty // 2 + 2, 1), (40, penalty // 2))
    products = sizes * chance.choice([-1, 1], 2)
    plain: list[Line] = []
    ridge: list[Line] = []
    lasso: list[Line] = []
    for w, spread, product in zip(("w₁", "w₂"), spreads, products, strict=True):
        name = tr("{weight} by least squares", weight=w)
        plain.append([f"{w} = ", Fraction(n(product), n(spread)), comes_to(product / spread, name)])
        ridge.append(
            [
                *(f"{w} = ", Fraction(n(product), f"{spread} + {penalty}")),
                comes_to(product / (spread + penalty), tr("{weight} by ridge", weight=w)),
            ]
        )
        name, pull = tr("{weight} by the lasso", weight=w), penalty / 2
        if abs(product) > pull:
            moved = Fraction(f"{n(product)} {'−' if product > 0 else '+'} {n(pull)}", n(spread))
            shrunk = (product - np.sign(product) * pull) / spread
            lasso.append([f"{w} = ", moved, comes_to(shrunk, name)])
        else:
            reason = Words(tr("|C| is less than λ/2 = {half}, so", half=n(pull)))
            lasso.append([reason, f" {w}", comes_to(0, name)])
    return Exercise(
        tr(
            "Two features are centred and uncorrelated, so each weight can be found alone. Ridge"
            " adds λΣw² to the sum of squared residuals, and the lasso adds λΣ|w|."
        ),
        [[tr("feature"), "x₁", "x₂"], row("S = Σx²", spreads), row("C = Σxy", products)],
        [
            tr("Find the least squares weights."),
            tr("Find the ridge weights for λ = {penalty}.", penalty=penalty),
            tr("Find the lasso weights for the same λ."),
            tr("What is the smallest λ at which the lasso sets both weights to 0?"),
        ],
        [plain, ridge, lasso, [[f"λ = 2 × {factor(sizes[0])}", comes_to(2 * sizes[0], "λ")]]],
        {"spreads": spreads, "products": products.tolist(), "penalty": penalty},
        hint=tr(
            "w = C/S for least squares, and C/(S + λ) for ridge. The lasso moves C towards 0 by"
            " λ/2, stopping at 0, and then divides by S."
        ),
        room=7,
        quizzed=4,
    )
