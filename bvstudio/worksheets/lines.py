"""Questions on fitting a line, and on descending to one."""

import numpy as np
from numpy.random import RandomState

from bvstudio.demos.core.description import Fraction, Line, Math, Words
from bvstudio.engine.basics import Floats
from bvstudio.engine.descent.line_loss import Batches, LineLoss
from bvstudio.engine.descent.optimizers import Constants, plain
from bvstudio.engine.descent.run import descend_curve, descend_line
from bvstudio.engine.metrics import error
from bvstudio.text import listing, tr
from bvstudio.worksheets.question import (
    Exercise,
    comes_to,
    factor,
    n,
    pick,
    row,
    squares,
    total,
)


def _points(chance: RandomState, count: int, highest: int) -> Floats:
    return np.sort(chance.permutation(highest + 1)[:count]).astype(float)


def _line(w: float, b: float) -> str:
    return f"ŷ = {total([b, w])}x"


def line_loss(chance: RandomState) -> Exercise:
    x, w, b = _points(chance, 4, 6), pick(chance, -2, 2, 3), pick(chance, 1, 2, 3, 4, 5)
    b += 10 * (w < 0)
    y = b + w * x + chance.permutation([-3, -2, -1, 0, 1, 2, 3])[:4]
    penalty = pick(chance, 0.5, 2, 3, 10)
    e, loss = y - (b + w * x), LineLoss(x, y)(w, b)
    mse, penalised = float(error(e, "mse")), loss + penalty * w * w
    return Exercise(
        tr("The line {line} is offered for these four points.", line=_line(w, b)),
        [row("x", x), row("y", y)],
        [
            tr("Find each residual y − ŷ, and the loss L = Σ(y − ŷ)²."),
            tr("Find the mean squared error."),
            tr("Find the loss with the penalty λw² added, for λ = {penalty}.", penalty=n(penalty)),
        ],
        [
            [
                [f"ŷ = {listing(map(n, y - e))}"],
                [f"y − ŷ = {listing(map(n, e))}"],
                [f"L = {squares(e)}", f" = {total(e * e)}", comes_to(loss, "L")],
            ],
            [["MSE = ", Fraction("L", "N"), " = ", Fraction(n(loss), "4"), comes_to(mse, "MSE")]],
            [
                [
                    f"L + λw² = {n(loss)} + {n(penalty)} × {factor(w)}²",
                    comes_to(penalised, "L + λw²"),
                ]
            ],
        ],
        {"x": x.tolist(), "y": y.tolist(), "w": w, "b": b, "penalty": penalty},
        quizzed=1,
    )


def best_line(chance: RandomState) -> Exercise:
    # Whole means and Σ(x − x̄)² = 10 keep every step to one decimal.
    x = np.arange(5.0) + chance.randint(4)
    y = pick(chance, 1, 2) * x + chance.randint(0, 5, 5) + chance.randint(4)
    y[chance.randint(5)] += -y.sum() % 5
    loss = LineLoss(x, y)
    (w, b), (x_mean, y_mean), ahead = loss.best, loss.centre, x[-1] + 2
    dx, dy = x - x_mean, y - y_mean
    return Exercise(
        tr("Least squares gives w = Σ(x − x̄)(y − ȳ) / Σ(x − x̄)² and b = ȳ − wx̄."),
        [row("x", x), row("y", y)],
        [tr("Find w and b for these points."), tr("Predict y at x = {x}.", x=n(ahead))],
        [
            [
                ["x̄ = ", Fraction(total(x), "5"), comes_to(x_mean)],
                ["ȳ = ", Fraction(total(y), "5"), comes_to(y_mean)],
                [
                    "w = ",
                    Fraction(
                        " + ".join(f"{factor(p)}×{factor(q)}" for p, q in zip(dx, dy, strict=True)),
                        squares(dx),
                    ),
                    " = ",
                    Fraction(n(dx @ dy), n(loss.spread)),
                    comes_to(w, "w"),
                ],
                [f"b = {n(y_mean)} − {factor(w)} × {n(x_mean)}", comes_to(b, "b")],
            ],
            [[f"ŷ = {n(b)} + {factor(w)} × {n(ahead)}", comes_to(b + w * ahead, "ŷ")]],
        ],
        {"x": x.tolist(), "y": y.tolist(), "ahead": ahead},
    )


def slope_steps(chance: RandomState) -> Exercise:
    a, floor, rate = pick(chance, 1, 2, 3), chance.randint(1, 10), pick(chance, 0.1, 0.2, 0.3)
    best = chance.randint(1, 7)
    start = best + pick(chance, -5, -4, -3, -2, 2, 3, 4, 5)

    def slope(w: float) -> float:
        return float(2 * a * (w - best))

    run = descend_curve(lambda w: a * (w - best) ** 2 + floor, slope, start, rate, 2)
    path = run.weights[:, 0].tolist()
    steps: list[Line] = [[f"dL/dw = {2 * a}(w − {best})"]]
    for name, old, new in zip(("w₁", "w₂"), path, path[1:], strict=False):
        steps.append(
            [
                f"{name} = {n(old)} − {n(rate)} × {2 * a} × ({n(old)} − {best})",
                f" = {n(old)} − {n(rate)} × {factor(slope(old))}",
                comes_to(new, name),
            ]
        )
    return Exercise(
        tr(
            "The loss is {loss}. Gradient descent starts at w₀ = {start}, with η = {rate}.",
            loss=f"L(w) = {a if a > 1 else ''}(w − {best})² + {floor}",
            start=n(start),
            rate=n(rate),
        ),
        [],
        [
            tr("Find w₁ and w₂, using w ← w − η·dL/dw."),
            tr("Above what learning rate would the steps grow instead of shrink?"),
        ],
        [
            steps,
            [
                [
                    Words(
                        tr(
                            "Each step multiplies w − {best} by 1 − {twice}η, which must not fall"
                            " below −1.",
                            best=best,
                            twice=2 * a,
                        )
                    )
                ],
                ["η = ", Fraction("2", str(2 * a)), comes_to(1 / a, "η")],
            ],
        ],
        {"a": a, "best": best, "floor": floor, "start": start, "rate": rate},
        quizzed=1,
    )


def line_steps(chance: RandomState) -> Exercise:
    # Small x and η = 0.05 converge, and two steps need only two decimals.
    x = np.array(pick(chance, (0, 1, 2), (-1, 0, 1), (-1, 1, 2), (-1, 0, 2), (1, 2, 3)), float)
    y = pick(chance, 2, 3) * x + chance.randint(0, 3, 3) + chance.randint(2, 6)
    start, rate, loss = (chance.randint(2), chance.randint(2)), 0.05, LineLoss(x, y)
    run = descend_line(loss, start, plain, Constants(rate=rate), 2, Batches(rows=3, size=0, seed=0))
    working: list[list[Line]] = []
    for step, mark in enumerate("₁₂"):
        (w, b), (new_w, new_b) = run.weights[step], run.weights[step + 1]
        e, (by_w, by_b) = y - (b + w * x), loss.gradient(w, b)
        products = " + ".join(f"{factor(p)}×{factor(q)}" for p, q in zip(e, x, strict=True))
        working.append(
            [
                [f"y − ŷ = {listing(map(n, e))}"],
                [Fraction("∂L", "∂w"), f" = −2[{products}]", Math(f" = {n(by_w)}")],
                [Fraction("∂L", "∂b"), f" = −2[{total(e)}]", Math(f" = {n(by_b)}")],
                [f"w{mark} = {n(w)} − {n(rate)} × {factor(by_w)}", comes_to(new_w, f"w{mark}")],
                [f"b{mark} = {n(b)} − {n(rate)} × {factor(by_b)}", comes_to(new_b, f"b{mark}")],
            ]
        )
    return Exercise(
        tr(
            "The model is ŷ = b + wx, and the loss is L = Σ(y − ŷ)². Gradient descent starts at"
            " w₀ = {w}, b₀ = {b}, with η = {rate}.",
            w=start[0],
            b=start[1],
            rate=n(rate),
        ),
        [row("x", x), row("y", y)],
        [
            tr("Find ∂L/∂w and ∂L/∂b at the start, and then w₁ and b₁."),
            tr("Take a second step, to w₂ and b₂."),
        ],
        working,
        {"x": x.tolist(), "y": y.tolist(), "start": start, "rate": rate},
        hint="∂L/∂w = −2Σ(y − ŷ)x,  ∂L/∂b = −2Σ(y − ŷ)",
        room=12,
        quizzed=2,
    )
