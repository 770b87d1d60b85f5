"""One row's prediction in fit.boundary, worked out."""

from math import isclose

import numpy as np

from bvstudio.demos.common.terms import term_text
from bvstudio.demos.core.description import Description, Fraction, Grid, Line, Working
from bvstudio.demos.fit.boundary.picture import BoundaryPicture
from bvstudio.demos.fit.boundary.settings import BoundaryView
from bvstudio.demos.fit.boundary.words import facts_of
from bvstudio.engine.basics import Floats
from bvstudio.engine.models.encoding import as_matrix, multiplied
from bvstudio.engine.models.tree_family import EnsembleModel
from bvstudio.text import exact, fixed, num, sentences, tr


def _digits(weights: Floats, values: Floats, total: float) -> int:
    """Terms may nearly cancel. So many digits give their sum by hand."""
    for digits in range(4, 15):
        rounded = np.array([[float(f"{v:.{digits}g}") for v in own] for own in (weights, values)])
        if abs(rounded[0] @ rounded[1] - total) <= 0.002 * max(abs(total), 1):
            return digits
    return 15


@np.errstate(over="ignore", invalid="ignore")
def _weighted_sum(picture: BoundaryPicture, weights: Floats) -> tuple[Grid, list[Line]]:
    result, row = picture.result, picture.traced
    terms, table = result.model.products(len(result.inputs)), result.rows.table
    values = np.append(1, multiplied(as_matrix(result.x)[[row]], terms))
    z = float(result.beliefs.scores(result.positive)[row])
    digits = _digits(weights, values, z)
    names = [tr("intercept"), *(term_text(table, result.inputs, term, 54) for term in terms)]
    body = [
        [name, num(weight, digits), exact(value, digits), num(weight * value, digits)]
        for name, weight, value in zip(names, weights.tolist(), values.tolist(), strict=True)
    ]
    p = fixed(result.beliefs.shares[row, result.positive])
    line: Line = ["p = ", Fraction("1", f"1 + exp({num(-z)})"), f" = {p}"]
    title = tr("Log odds of {name}", name=result.rows.class_word(result.positive, 20))
    # "weight" in lower case is translated as a car's.
    header = [tr("term"), tr("Weight").lower(), tr("value"), tr("product")]
    return Grid(title, header, body), [line]


def _vote(picture: BoundaryPicture) -> Grid:
    result, row, voters = picture.result, picture.traced, len(picture.voters)
    title = tr("Its leaf's training rows")
    if voters:
        title = tr("The vote of its nearest training rows")
    elif isinstance(result.model, EnsembleModel):
        title = tr("Its leaves' shares, averaged over the trees")
    body = []
    for k, share in enumerate(result.beliefs.shares[row].tolist()):
        worked = f"{round(share * voters)}/{voters} = " * bool(voters) + fixed(share)
        body.append([result.rows.class_word(k, 30), worked])
    return Grid(title, [tr("class"), tr("share")], body, int(result.predicted[row]))


def _reason(picture: BoundaryPicture) -> str:
    result = picture.result
    rows, threshold = result.rows, result.settings.threshold
    if len(rows.classes) != 2:
        return tr("No class has a larger share.")
    p = float(result.beliefs.shares[picture.traced, result.positive])
    sign = "=" if isclose(p, threshold, rel_tol=1e-12) else ">" if p > threshold else "<"
    # The caption must not break inside the brackets.
    name = rows.class_word(result.positive, 20).replace(" ", "\N{NO-BREAK SPACE}")
    comparison = f"P({name}) = {fixed(p)} {sign} {exact(threshold)}"
    return tr("The reason: {comparison}.", comparison=comparison)


def describe_row(picture: BoundaryPicture, view: BoundaryView) -> Description:
    result, row, facts = picture.result, picture.traced, facts_of(picture)
    rows, weights = result.rows, result.weights
    grid, lines = (_vote(picture), []) if weights is None else _weighted_sum(picture, weights)
    caption = tr(
        "{model}: row {row} is predicted to be {predicted}, and its true class is {true}.",
        model=facts["model"],
        row=rows.numbers[row],
        predicted=rows.class_word(int(result.predicted[row]), 20),
        true=rows.class_word(int(rows.everyone.y[row]), 20),
    )
    working = {"sigmoid": Working("", lines)} if lines else {}
    return Description(sentences(caption, _reason(picture)), {"row": grid}, working, facts)
