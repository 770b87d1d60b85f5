"""What the Weights, Paths and Zeros pages of fit.features say."""

import numpy as np

from bvstudio.demos.core.description import Cell, Description, Grid, Line, Math, Words, Working
from bvstudio.demos.fit.common.words import loss_line, scale_note
from bvstudio.demos.fit.features.compute import FeaturesResult
from bvstudio.demos.fit.features.picture import FeaturesPicture
from bvstudio.demos.fit.features.settings import FeaturesView
from bvstudio.demos.fit.features.term_names import term_name
from bvstudio.engine.selection.chance import beyond_chance, difference_p
from bvstudio.text import bracket, exact, listing, num, percent, sentences, tr


def picked_weight(picture: FeaturesPicture, view: FeaturesView) -> int:
    """The weight that was clicked, or else the first that is no intercept."""
    names = picture.result.names
    return names.index(view.weight) if view.weight in names else min(picture.paths.order, default=0)


def _facts(result: FeaturesResult) -> dict[str, str]:
    return {
        "penalty": exact(result.settings.penalty, 3),
        "r_squared": num(result.r_squared),
        "kept": str(np.count_nonzero(result.penalised)),
        "count": str(len(result.model.slopes)),
    }


def describe_weights(picture: FeaturesPicture, view: FeaturesView) -> Description:
    result, picked = picture.result, picked_weight(picture, view)
    facts, weights, errors = _facts(result), picture.shown_weights, result.standard_errors
    names = [term_name(result, index) for index in range(len(weights))]
    rows = [[name, exact(weight, 4)] for name, weight in zip(names, weights, strict=True)]
    header = [tr("Term"), tr("Weight")]
    line: Line = [Words(names[picked] + "   ", "ink", True), f"w = {rows[picked][1]}"]
    if errors is not None:
        header += [tr("Standard error"), "t"]
        ratios = weights / np.where(errors > 0, errors, np.nan)
        for row, error, t in zip(rows, errors, ratios, strict=True):
            row += [num(error), num(t)]
        if errors[picked] > 0:
            _, weight, error, t = rows[picked]
            line = [line[0], f"t = w / SE = {weight} / {error} = ", Math(t, "ink", True)]
    lead = tr("Every y is the same, so R² is undefined.")
    factors = result.rows.features.get(result.terms[picked].column, ())
    if bases := [result.rows.bases[column] for column, level in factors if level is not None]:
        base = listing(result.rows.sample.table.word(level, 20) for level in bases)
        line = [*line, Words("      " + tr("The base level is {base}.", base=base), "muted")]
    lines = [line]
    if not np.isnan(result.r_squared):
        # Only an exact fit explains 100%.
        shares = (percent(result.r_squared, decimals) for decimals in range(1, 7))
        share = next((text for text in shares if not text.startswith("100")), percent(1))
        lead = tr(
            "The model explains {share} of the variance of y on the training rows.", share=share
        )
        total = float(result.rows.sample.train.y.var()) * len(result.rows.train)
        sums = f" = 1 − {exact(result.squares, 4)} / {exact(total, 4)}"
        lines.append(
            [
                "R² = 1 − Σ(y − ŷ)² / Σ(y − ȳ)²",
                sums,
                Math(" = " + num(result.r_squared, 4), "ink", True),
            ]
        )
    lines.append(scale_note("standard"))
    caption = sentences(lead, _finding(picture, picked, names[picked]))
    table = Grid(tr("Click a weight"), header, rows, picked)
    return Description(caption, {"weights": table}, {"weight": Working("", lines)}, facts)


def _finding(picture: FeaturesPicture, picked: int, name: str) -> str:
    result = picture.result
    if result.standard_errors is None:
        return tr("A penalty biases the weights, so no standard errors are given.")
    spare, error = (
        len(result.rows.train) - result.model.problem.rank,
        result.standard_errors[picked],
    )
    if not spare:
        return tr("No row is left over to measure the noise, so there are no standard errors.")
    if np.isnan(error):
        return tr("The rows cannot tell {name} apart from the other terms.", name=name)
    if not error:
        return tr("It fits every row exactly.")
    # Whoever reads down the table has tried every weight, and either sign.
    p = difference_p(abs(float(result.weights[picked])), float(error), spare)
    if beyond_chance(p, 2 * max(len(result.model.slopes), 1)):
        return tr("The weight of {name} differs from 0 beyond chance.", name=name)
    return tr("The data cannot tell the weight of {name} from 0.", name=name)


def describe_paths(picture: FeaturesPicture, view: FeaturesView) -> Description:
    result = picture.result
    settings, facts = result.settings, _facts(result)
    if not picture.paths.order:
        caption = tr("This model has no weight to penalise. Raise the degree or add a feature.")
    else:
        now = tr("Click a plot to choose λ.")
        if settings.penalty and settings.penalty_kind == "lasso":
            now = tr("With λ = {penalty} the lasso keeps {kept} of {count}.", **facts)
        elif settings.penalty:
            now = tr("With λ = {penalty} ridge keeps {kept} of {count}.", **facts)
        lead = tr(
            "As λ grows, ridge shrinks the weights towards 0, and the lasso sets them to exactly 0."
        )
        caption = sentences(lead, now)
    line = loss_line(result.squares, result.penalty_term, settings)
    line = [*line, "    ", *scale_note(settings.scale)]
    return Description(caption, working={"loss": Working("", [line])}, facts=facts)


def describe_zeros(picture: FeaturesPicture, view: FeaturesView) -> Description:
    result, pair = picture.result, picture.pair
    settings, facts = result.settings, _facts(result)
    if pair is None:
        caption = tr("This page needs two weights of ordinary size. Add a further feature.")
        return Description(caption, working={"zeros": Working("", [])}, facts=facts)
    names = [term_name(result, place) for place in pair.places]
    zeros = [name for name, u in zip(names, pair.touching["lasso"], strict=True) if not u]
    if not settings.penalty:
        caption = tr(
            "With λ = 0 the fit has the least error. Raise λ to shrink the disc and the diamond."
        )
    elif not (pair.apart or zeros):
        caption = tr(
            "So small a λ leaves the fit near the least error. Raise λ to see the contour."
        )
    elif len(zeros) == 2:
        caption = tr("The penalty is so strong that both weights are 0. Lower λ.")
    elif zeros:
        caption = tr(
            "The contour of equal error touches the diamond at a corner, where the weight of {name}"
            " is exactly 0. The disc has no corners.",
            name=zeros[0],
        )
    else:
        caption = tr(
            "The contour of equal error touches the diamond on a side, so the lasso keeps both"
            " weights. Raise λ until one of them is 0."
        )
    slopes = result.model.slopes.tolist()
    rows = [
        [
            Cell(text, "ink", at in pair.places, at in pair.places)
            for text in (term_name(result, at), num(result.penalised[at]))
        ]
        for at in slopes
    ]
    header = [tr("Term"), "s·w" if settings.scale == "standard" else "w"]
    table = Grid(tr("Click a weight"), header, rows, slopes.index(pair.places[1]))
    disc, diamond = ([num(u) for u in pair.touching[kind]] for kind in ("ridge", "lasso"))
    sums = (
        num(float((pair.touching["ridge"] ** 2).sum())),
        num(float(np.abs(pair.touching["lasso"]).sum())),
    )
    held = tr("The other weights are held at their fitted values.") if len(slopes) > 2 else ""
    lines: list[Line] = [
        [
            Words(tr("Disc:") + " ", "fit", True),
            f"{bracket(disc[0])}² + {bracket(disc[1])}² ≈ {sums[0]}      ",
            Words(tr("Diamond:") + " ", "fit", True),
            f"|{diamond[0]}| + |{diamond[1]}| ≈ {sums[1]}",
        ],
        [*scale_note(settings.scale), Words(" " + held, "muted")],
    ]
    return Description(caption, {"weights": table}, {"zeros": Working("", lines)}, facts)
