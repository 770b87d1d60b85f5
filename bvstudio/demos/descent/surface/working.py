"""One step on the loss surface, written out with its numbers."""

from bvstudio.demos.core.description import Line, Math, Part, Working
from bvstudio.demos.descent.common.stepping import StepPhase, StepProgress, step_title, worked
from bvstudio.demos.descent.common.update import (
    WeightStep,
    derivative_found,
    factor,
    factors_of,
    rate_lines,
    update_line,
    weight_lines,
)
from bvstudio.demos.descent.surface.picture import SurfacePicture
from bvstudio.text import bracket, exact, spans, tr

_TERMS_WRITTEN = 3


def weight_names(picture: SurfacePicture) -> tuple[str, str]:
    return ("w′", "b′") if picture.result.standard else ("w", "b")


def _digits(picture: SurfacePicture, progress: StepProgress) -> int:
    """Raw weights are written so that they give their line."""
    if picture.result.standard:
        return 0
    return picture.digits(picture.weights_at(progress.step))


def update_lines(picture: SurfacePicture, progress: StepProgress) -> Working:
    """The update of each weight in one line."""
    digits, steps = _digits(picture, progress), picture.step(progress.step)
    lines = [
        update_line(name, step, progress, "", digits)
        for name, step in zip(weight_names(picture), steps, strict=True)
    ]
    if picture.result.standard:
        raw = picture.written(picture.weights_at(progress.at), 4, trim=True)
        for line, name, value in zip(lines, "wb", raw, strict=True):
            line.append(Math(f"      {name} = {value}", "muted"))
    return Working("", lines)


def full_working(picture: SurfacePicture, progress: StepProgress) -> Working:
    """The partial derivatives, the optimizer's memory and the update."""
    result, steps = picture.result, picture.step(progress.step)
    title = step_title(progress)
    if not result.batches.whole:
        rows = result.problem.sample.train.rows[result.batches.rows_of(progress.step)]
        title = tr("{step} (rows {rows})", step=title, rows=spans(rows[:500].tolist(), 5))
    digits = _digits(picture, progress)
    w_lines, b_lines = (
        weight_lines(name, _derivative(picture, progress, place, step), step, progress, digits)
        for place, (name, step) in enumerate(zip(weight_names(picture), steps, strict=True))
    )
    lines = rate_lines(result.settings.constants, progress.step)
    if result.settings.optimizer == "plain":
        lines += [w_lines[0], b_lines[0], w_lines[1], b_lines[1]]
    else:
        # Each weight has a g, an m and an s of its own, so its lines stand together.
        lines += [*w_lines, *b_lines]
    if result.standard:
        problem, weights = result.problem, picture.weights_at(progress.at)
        shift = bracket(exact(problem.shift, picture.digits(weights, 4)))
        unit, (w, b) = worked(problem.unit), picture.written(weights, 4, trim=True)
        lines.append(
            [
                Math(f"z = (x − {shift}) / {unit};  ", "muted"),
                Math(f"w = w′ / {unit} = {w};  ", "muted"),
                Math(f"b = b′ − w × {shift} = {b}", "muted"),
            ]
        )
    return Working(title, lines)


def _derivative(
    picture: SurfacePicture, progress: StepProgress, place: int, step: WeightStep
) -> Line:
    result, name = picture.result, weight_names(picture)[place]
    count = result.batches.rows
    if not result.batches.whole:
        count = len(result.batches.rows_of(progress.step))
    times, over = (f"−(2/{count})", count) if picture.loss.mean else ("−2", 1)
    term = "(y − ŷ)" + ("" if place else "z" if result.standard else "x")
    line: list[Part] = [f"∂L/∂{name} = {times} Σ {term} "]
    if progress.stage >= StepPhase.DERIVATIVE:
        (total,) = factors_of(step.derivative, (-2 / over, step.derivative * over / -2))
        if count <= _TERMS_WRITTEN:
            shares = picture.shares(progress.step)
            pairs = zip(shares.residual, picture.loss.x[shares.index], strict=True)
            terms = (factor(e) if place else f"{factor(e)} × {factor(x)}" for e, x in pairs)
            # Longer numbers would take more lines than there are.
            total = f"({text})" if len(text := " + ".join(terms)) <= 36 and count > 1 else total
        line.append(f"= {times} × {total} ")
    return [*line, derivative_found(step, progress)]
