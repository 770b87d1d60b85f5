"""The captions and working of training."""

from collections.abc import Callable

from bvstudio.demos.common.terms import term_text
from bvstudio.demos.core.description import HELD_BACK, Description, Line, Words, Working
from bvstudio.demos.descent.common.stepping import (
    StepPhase,
    StepProgress,
    change_of_loss,
    progress_of,
    rate_cut,
    step_column,
    step_title,
    steps_around,
    steps_table,
)
from bvstudio.demos.descent.common.update import (
    derivative_found,
    factors_of,
    rate_lines,
    weight_lines,
)
from bvstudio.demos.descent.training.picture import TrainingPicture
from bvstudio.demos.descent.training.settings import TrainingView
from bvstudio.engine.basics import Floats
from bvstudio.text import (
    N_,
    UNDEFINED,
    exact,
    num,
    percent,
    sentences,
    spans,
    subscript,
    tr,
)

# A validation error this share above its least has visibly risen.
RISEN = 0.05


def describe(picture: TrainingPicture, view: TrainingView) -> Description:
    result, progress = picture.result, progress_of(view)
    at, best, errors = min(progress.at, result.run.last), result.best_step, result.validation_error

    def told(values: Floats, step: int) -> str:
        """An exact fit leaves only the computer's rounding."""
        return num(0 if values[step] < 1e-24 * values[0] else values[step])

    facts = {
        "step": f"{at:,}",
        "loss": told(result.run.loss, at),
        "rate": exact(result.settings.rate),
        "train_error": told(result.train_error, at),
        "validation_error": UNDEFINED if errors is None else told(errors, at),
        "best_step": HELD_BACK,
        "best_error": HELD_BACK,
    }
    if view.show_best and best is not None and errors is not None:
        facts |= {"best_step": f"{best:,}", "best_error": told(errors, best)}
    spoilers = view.spoilers(at, result.run.last)
    if view.page == "update":
        return _update(picture, view, progress, facts)
    if at == result.run.last and result.run.status == "diverged":
        caption = tr("The run diverges: by step {step} the loss is {loss}.", **facts)
        return Description(caption, facts=facts, spoilers=spoilers)
    captions: dict[str, Callable[[], str]] = {
        "training": lambda: _training(picture, view, at, facts),
        "stopping": lambda: _stopping(picture, at, facts),
        "losses": lambda: _losses(picture, at),
    }
    return Description(captions[view.page](), facts=facts, spoilers=spoilers)


def chosen_weight(picture: TrainingPicture, view: TrainingView) -> int:
    return min(max(view.weight, 0), len(picture.result.rows.terms))


def term_name(picture: TrainingPicture, place: int, most: int = 44) -> str:
    """The term that a weight multiplies, as it is printed. A lone input's powers are those of x."""
    rows = picture.result.rows
    if not place:
        return tr("intercept")
    term, inputs = rows.terms[place - 1], rows.source.inputs
    if picture.model_frame.kind == "curve" and len(rows.terms) > 1:
        inputs = ["x"]
    return term_text(rows.source.table, inputs, term, most)


def _errors(picture: TrainingPicture, facts: dict[str, str]) -> str:
    if picture.result.settings.classifies:
        alone = N_("At step {step} the mean log loss is {train_error}.")
        both = N_(
            "At step {step} the mean log loss is {train_error} in training and "
            "{validation_error} in validation."
        )
    else:
        alone = N_("At step {step} the training error is {train_error}.")
        both = N_(
            "At step {step} the training error is {train_error} and the validation error "
            "{validation_error}."
        )
    return tr(both if picture.validation else alone, **facts)


def _training(picture: TrainingPicture, view: TrainingView, at: int, facts: dict[str, str]) -> str:
    result = picture.result
    run, best, errors = result.run, result.best_step, result.validation_error
    text = _errors(picture, facts)
    if not at and not run.weights[0].any():
        return sentences(tr("Every weight starts at 0."), text)
    if view.show_best and best is not None and errors is not None:
        if at > best and errors[at] > (1 + RISEN) * errors[best]:
            stop = tr(
                "Stopping early, at step {best_step}, would have given {best_error}.", **facts
            )
            return sentences(text, stop)
        if at == best < run.last:
            return sentences(text, tr("No later step does better on the validation set."))
    if at == run.last and run.status == "converged":
        return sentences(text, tr("The run has converged."))
    if at == run.last:
        return sentences(text, tr("The run has not converged."), rate_cut(result.settings, at))
    return text


def _stopping(picture: TrainingPicture, at: int, facts: dict[str, str]) -> str:
    fits, errors = picture.penalised, picture.result.validation_error
    if errors is None:
        return tr("Early stopping needs a validation set. Hold some rows out.")
    if fits is None:
        return tr("This model has only an intercept, which no penalty holds back.")
    like = picture.like_penalty(at)
    if like is None:
        text = tr(
            "At step {step} the weights have size {size}.", size=num(picture.sizes[at]), **facts
        )
        return sentences(text, tr("Fewer steps keep them small, and so does a larger penalty λ."))
    error = fits.errors[like]
    text = tr(
        "At step {step} the weights are about as large as λ = {penalty} leaves them. "
        "The validation errors are {validation_error} and {other}.",
        penalty=exact(fits.penalties[like]),
        other=num(error),
        **facts,
    )
    alike = abs(error - errors[at]) <= 0.2 * errors[at] and picture.result.run.status != "converged"
    return sentences(text, tr("Stopping early acts like a penalty.") if alike else "")


def _losses(picture: TrainingPicture, at: int) -> str:
    log, squared = (float(t.run.loss[min(at, t.run.last)]) for t in picture.mistakes)
    text = tr(
        "At step {step}, log loss misclassifies {log} of the training rows, and squared loss "
        "{squared}.",
        step=f"{at:,}",
        log=percent(log),
        squared=percent(squared),
    )
    flat = tr("Squared loss is flat where the model is badly wrong, so it hardly learns there.")
    return sentences(text, flat if squared > log + 0.1 else "")


def _update(
    picture: TrainingPicture, view: TrainingView, progress: StepProgress, facts: dict[str, str]
) -> Description:
    result, place = picture.result, chosen_weight(picture, view)
    run, name = result.run, "w" + subscript(place) if place else "b"
    name += "′" * (result.rows.standard is not None)
    steps = steps_around(progress.at, run.last)
    columns = {
        name: step_column(run.weights[steps, place].tolist()),
        "L": step_column(run.loss[steps].tolist()),
    }
    caption = tr("Every weight moves against its own partial derivative. Click a bar to follow it.")
    if progress.stage is StepPhase.MOVED:
        before, after = run.loss[progress.at - 1 : progress.at + 1].tolist()
        caption = sentences(change_of_loss(progress.at, before, after), caption)
    tables = {"steps": steps_table(columns, steps, progress.at, view.show_ahead)}
    working = {"update": _working(picture, progress, place, name)}
    return Description(caption, tables, working, facts, view.spoilers(progress.at, run.last))


def _working(picture: TrainingPicture, progress: StepProgress, place: int, name: str) -> Working:
    result, settings, title = picture.result, picture.result.settings, step_title(progress)
    step, from_rows, from_penalty = picture.step(progress.step, place)
    count = total = result.batches.rows
    if not result.batches.whole:
        rows = result.rows.source.train.numbers[result.batches.rows_of(progress.step)]
        title, count = tr("{step} (rows {rows})", step=title, rows=spans(rows[:500], 5)), len(rows)
    twice, over = 1 if settings.classifies else 2, count if result.loss.mean else 1
    times = f"−({twice}/{over})" if over > 1 else f"−{twice}"
    miss = "(y − p)" if settings.classifies else "(y − ŷ)"
    symbol = ("z" if result.rows.standard else "x") + subscript(place)
    rule = f"∂L/∂{name} = {times} Σ {miss}{symbol if place else ''} "
    terms = (-twice / over, from_rows * over / -twice), (1, from_penalty)
    summed, penalty = factors_of(step.derivative, *terms)
    numbers = f"= {times} × {summed} "
    if settings.penalty and place:
        share = f"/{total}" if result.loss.mean else f" × {count}/{total}" * (count < total)
        rule += f"+ 2λ{name}{share} "
        numbers += f"+ {penalty} "
    known = [numbers] if progress.stage >= StepPhase.DERIVATIVE else []
    lines: list[Line] = rate_lines(settings.constants, progress.step)
    if place:
        values = {"symbol": symbol, "term": term_name(picture, place)}
        text = tr("{symbol} is the column {term}.", **values)
        if result.rows.standard:
            text = tr("{symbol} is the column {term}, standardised.", **values)
        lines.insert(0, [Words(text, "muted")])
    lines += weight_lines(name, [rule, *known, derivative_found(step, progress)], step, progress)
    return Working(title, lines)
