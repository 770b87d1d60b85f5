"""What each page of fit.curve says."""

import numpy as np

from bvstudio.demos.common.equation import power_of
from bvstudio.demos.common.families import FAMILY, penalty_of
from bvstudio.demos.common.sweep import level_phrase
from bvstudio.demos.core.description import HELD_BACK, Description, Grid, Line, Math, Words, Working
from bvstudio.demos.fit.common.words import (
    difference,
    loss_line,
    measure,
    optimism_line,
    penalty_sum,
    scale_note,
    verdict_on,
    x_text,
)
from bvstudio.demos.fit.curve.compute import CurveResult
from bvstudio.demos.fit.curve.picture import CurvePicture
from bvstudio.demos.fit.curve.settings import CurveView
from bvstudio.engine.models.linear import penalty_size
from bvstudio.engine.models.polynomial import Polynomial
from bvstudio.text import aligned, brief, exact, num, percent, sentences, subscript, tr


def _fitted(parts: list[str]) -> Line:
    return [Math(part, "fit") for part in ("ŷ = ", *parts)]


def describe_errors(picture: CurvePicture, view: CurveView) -> Description:
    result = picture.result
    settings, errors, equation = result.settings, result.errors, picture.equation
    model = errors.sweep.models[errors.chosen]
    family, penalty = FAMILY[model.key], penalty_of(model)
    tested = bool(len(result.sample.test))
    judged = tested and view.show_test and view.show_fit and view.show_errors and view.show_verdict
    facts = {
        "degree": str(settings.degree),
        "penalty": exact(settings.penalty, 3),
        "measure": measure(settings.metric),
        "points": f"{len(result.sample.train):,}",
        "train_error": num(result.train_error) if view.show_fit else HELD_BACK,
        "test_error": num(result.test_error) if view.show_fit and view.show_test else HELD_BACK,
        "best": exact(errors.best, 3) if judged else HELD_BACK,
        "best_error": num(errors.lowest) if judged else HELD_BACK,
        "equation": HELD_BACK,
    }
    if not view.show_fit:
        caption = tr(
            "Which curve would you draw through these points, for {model}?",
            model=level_phrase(model),
        )
        if equation:
            caption = tr(
                "Which curve of degree {degree} would you draw through these points?", **facts
            )
        return Description(caption, working={"fit": Working("", [_fitted(["?"])])}, facts=facts)

    facts["equation"] = "ŷ = " + "".join(equation.terms()) if equation else tr(family.rule)
    name = tr(family.name, value=exact(model.level))
    if penalty and settings.penalty_kind == "lasso":
        name = tr("{model} with the lasso at λ = {penalty}", model=name, **facts)
    elif penalty:
        name = tr("{model} with λ = {penalty}", model=name, **facts)
    if tested and view.show_test:
        caption = tr(
            "{model} has training error {train_error} and test error {test_error} ({measure}).",
            model=name,
            **facts,
        )
    else:
        caption = tr("{model} has training error {train_error} ({measure}).", model=name, **facts)
    lines = [
        _fitted(equation.terms(6)) if equation else [Words(tr(family.rule), "fit")],
        loss_line(result.squares, result.penalty_term, settings if penalty else None),
    ]
    if penalty:
        lines[1] = [*lines[1], "    ", *scale_note(settings.scale)]
    if judged:
        caption = sentences(caption, verdict_on(errors))
        lines.append(optimism_line())
    elif not tested:
        caption = sentences(caption, tr("With no test points, overfitting cannot be measured."))
    working = {"fit": Working("", lines)}
    if picture.full_equation:
        working["equation"] = Working("", [["ŷ = ", picture.full_equation.typed()]])
    return Description(caption, working=working, facts=facts)


def describe_hand(picture: CurvePicture, view: CurveView) -> Description:
    result = picture.result
    b, w = (exact(weight, picture.best_line.digits) for weight in picture.best_line.weights)
    least = float(result.least_squares[1])
    facts = {
        "hand_loss": num(result.hand_loss) if view.show_loss else HELD_BACK,
        "best_loss": num(least) if view.show_best_line and view.show_loss else HELD_BACK,
        "w": w if view.show_best_line else HELD_BACK,
        "b": b if view.show_best_line else HELD_BACK,
    }
    lines: list[Line] = []
    shown = [(tr("Your line:"), "hand", picture.hand_line.terms(), result.hand_loss)]
    if view.show_best_line:
        shown.append((tr("Best line:"), "fit", picture.best_line.terms(), least))
    for name, role, terms, loss in shown:
        lines.append([Words(name + " ", role, True), "ŷ = ", *terms])
        if view.show_loss:
            lines.append(["L = Σ(y − ŷ)² = ", Math(brief(loss), role, True)])
    caption = tr("Each choice of w and b is one function. Drag the handles to try others.")
    if view.show_loss:
        verdict = tr("Drag its handles to make the loss as small as you can.")
        if view.show_best_line:
            verdict = _against_best(result, facts)
        caption = sentences(tr("Your line has loss {hand_loss}.", **facts), verdict)
    measured = view.show_loss or view.residuals != "none"
    tables = {"misses": _misses(picture, view)} if measured else {}
    return Description(caption, tables, {"loss": Working("", lines)}, facts)


def _against_best(result: CurveResult, facts: dict[str, str]) -> str:
    least = float(result.least_squares[1])
    if result.hand_loss <= least * (1 + 1e-9):
        verdict = tr("No line does better.")
    elif least and result.hand_loss < 2 * least:
        more = percent(result.hand_loss / least - 1, 1)
        verdict = tr("That is {more} more than the best line's {best_loss}.", more=more, **facts)
    else:
        verdict = tr("The best line has {best_loss}.", **facts)
    if result.plain_fits[1].determined:
        return verdict
    return sentences(verdict, tr("Every x is the same, so its slope is undetermined."))


def _misses(picture: CurvePicture, view: CurveView) -> Grid:
    result, points = picture.result, picture.worst
    with np.errstate(over="ignore", invalid="ignore"):
        guesses = result.settings.hand_b + result.settings.hand_w * points.x
        misses = points.y - guesses
        # Rounded at one place, y less ŷ is seen to give the miss.
        digits = 4 if np.abs(misses).max() > np.abs(points.y).max() / 2 else 5
        values = np.r_[points.y, guesses, misses].tolist()
        texts = np.reshape(aligned(values, digits), (3, -1)).tolist()
        columns = dict(zip(("y", "ŷ", "y − ŷ"), texts, strict=True))
        columns |= {"(y − ŷ)²": aligned((misses**2).tolist())} if view.show_loss else {}
    x = aligned(points.x.tolist())
    # Rounded, the years or dates of different rows could look alike.
    if result.sample.x_dates or len(set(x)) < len(set(points.x.tolist())):
        x = [x_text(result.sample, value) for value in points.x]
    rows = list(zip(x, *columns.values(), strict=True))
    whole = len(points) == len(result.sample.train)
    title = tr("Your line's misses") if whole else tr("Your line's largest misses")
    return Grid(title, ["x", *columns], rows, names=0)


def _form(degree: int) -> str:
    """The form of every function of this degree."""
    terms = ["b", *(f"w{subscript(k)}{power_of('x', k)}" for k in range(1, degree + 1))]
    return " + ".join(terms if degree < 3 else [terms[0], "…", terms[-1]])


def describe_sets(picture: CurvePicture, view: CurveView) -> Description:
    degree, losses = picture.result.settings.degree, picture.result.least_squares
    shown = [num(float(loss)) if view.show_fit else HELD_BACK for loss in losses]
    facts = {
        "degree": str(degree),
        "lower": str(max(degree - 1, 0)),
        "loss": shown[degree],
        "lower_loss": shown[max(degree - 1, 0)],
    }
    caption = tr(
        "Set {weight} = 0 and degree {degree} gives every curve of degree {lower}. So with no"
        " penalty its least loss cannot be higher: {loss} against {lower_loss}.",
        weight="w" + subscript(degree),
        **facts,
    )
    if not degree:
        caption = tr(
            "A model is a set of functions, and degree 0 holds only the flat lines. The best of"
            " them, at the mean of y, has loss {loss}.",
            **facts,
        )
    rows = [[level_phrase(Polynomial(k)), _form(k), loss] for k, loss in enumerate(shown)]
    header = [tr("Model"), tr("Its functions"), tr("Least loss")]
    sets = Grid(tr("Each set holds the one before"), header, rows, degree, names=2)
    return Description(caption, {"sets": sets}, facts=facts)


def describe_nudge(picture: CurvePicture, view: CurveView) -> Description:
    result = picture.result
    (x, to), (y, moved) = picture.nudged(view.probe, view.nudge)
    with np.errstate(over="ignore", invalid="ignore"):
        size = penalty_size(result.fit.penalised_weights, result.settings.penalty_kind)
        change = float(moved - y)

    def told(value: float) -> str:
        return exact(value, 3) if view.show_fit else HELD_BACK

    facts = {
        "x": exact(x, 4),
        "dx": exact(to - x, 3),
        "dy": told(change),
        "size": told(size),
        "sum": penalty_sum(result.settings.penalty_kind, result.settings.scale),
    }
    caption = tr("Nudging x by {dx} moves ŷ by {dy}.", **facts)
    if not result.settings.degree:
        moral = tr("A flat line has no weights, so it ignores x.")
    elif view.show_fit and np.ptp(picture.curve) < 0.005 * np.ptp(picture.plotted.y_span):
        mean = num(float(result.sample.train.y.mean()))
        moral = tr(
            "The weights are almost 0, which leaves the flat line at mean y, {mean}.", mean=mean
        )
    else:
        moral = tr("Raise λ: smaller weights make a smoother function.")
    digits = next((n for n in range(4, 15) if exact(to, n - 2) != exact(x, n - 2)), 4)
    lines: list[Line] = [
        [f"Δŷ = ŷ({exact(to, digits)}) − ŷ({exact(x, digits)})"],
        ["     = ", *difference(float(moved), float(y))] if view.show_fit else ["     = ?"],
        [f"{facts['sum']} = {facts['size']}"],
        *filter(None, [scale_note(result.settings.scale)]),
    ]
    return Description(
        sentences(caption, moral), working={"nudge": Working("", lines)}, facts=facts
    )
