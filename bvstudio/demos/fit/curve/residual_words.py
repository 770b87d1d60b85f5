"""What the Residuals page of fit.curve says."""

import numpy as np

from bvstudio.demos.common.families import FAMILY, model_name
from bvstudio.demos.core.description import Description, Line, Words, Working
from bvstudio.demos.fit.common.words import difference
from bvstudio.demos.fit.curve.picture import CurvePicture
from bvstudio.demos.fit.curve.settings import CurveView
from bvstudio.text import exact, listing, num, sentences, tr


def shows_absolute(picture: CurvePicture, view: CurveView) -> bool:
    return view.show_absolute and picture.result.settings.chosen.curve_degree == 1


def describe_residuals(picture: CurvePicture, view: CurveView) -> Description:
    result = picture.result
    model = result.errors.sweep.models[result.errors.chosen]
    facts = {"r_squared": num(result.r_squared)}
    lead = tr("{model} has R² = {r_squared}.", model=model_name(model), **facts)
    if np.isnan(result.r_squared):
        lead = tr("Every y is the same, so R² is undefined.")
    lines = [_fit_line(picture) or [Words(tr(FAMILY[model.key].rule), "fit")]]
    if shows_absolute(picture, view):
        name = Words(tr("Least absolute error:") + " ", "ghost", True)
        lines.append([name, "ŷ = ", *picture.absolute_equation.terms()])
        if not result.absolute.unique:
            lines[-1] = [*lines[-1], Words("    " + tr("Other lines do as well."), "muted")]
    lines += [_row_line(picture)] if result.squares else []
    caption = sentences(lead, *_findings(picture))
    return Description(caption, working={"residuals": Working("", lines)}, facts=facts)


def _fit_line(picture: CurvePicture) -> Line:
    result, equation = picture.result, picture.equation
    if equation is None:
        return []
    name = tr("Penalised fit:") if result.settings.penalty else tr("Least squares:")
    line: Line = [Words(name + " ", "fit", True), "ŷ = ", *equation.terms(4)]
    errors = result.standard_errors
    if errors is None or np.isnan(errors).any() or equation.centre or len(errors) > 4:
        return line
    listed = listing(num(error) for error in errors)
    return [*line, Words("    " + tr("standard errors {errors}", errors=listed), "muted")]


def _findings(picture: CurvePicture) -> list[str]:
    influence, rows = picture.influence, picture.result.sample.train.rows
    if not picture.result.squares:
        return [tr("It fits every row exactly.")]
    found = []
    if influence.outliers:
        row = rows[influence.outliers[0]]
        found.append(tr("Row {row} is an outlier: it is missed by more than chance.", row=row))
    if influence.high is not None and influence.leverages is not None:
        found.append(
            tr(
                "Row {row} has high leverage: move its y by 1, and its ŷ follows by {h}.",
                row=rows[influence.high],
                h=exact(influence.leverages[influence.high], 3),
            )
        )
    return found or [tr("A bend or a fan in the residuals would show what the model lacks.")]


def _row_line(picture: CurvePicture) -> Line:
    """The farthest point's residual, worked out."""
    influence, train = picture.influence, picture.result.sample.train
    at = influence.farthest
    name = Words(tr("Row {row}:", row=train.rows[at]) + " ", "ink", True)
    line: Line = [
        name,
        "y − ŷ = ",
        *difference(float(train.y[at]), float(influence.fitted[at]), "ink"),
    ]
    if influence.leverages is None or influence.t is None or np.isnan(influence.t[at]):
        return line
    note = tr(
        "leverage {h}, studentised residual {t}",
        h=num(influence.leverages[at]),
        t=num(influence.t[at]),
    )
    return [*line, Words("    " + note, "muted")]
