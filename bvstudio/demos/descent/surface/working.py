"""One step on the loss surface, written out with its numbers."""

from collections.abc import Iterator

from bvstudio.demos.core.description import Line, Math, Part, Working
from bvstudio.demos.descent.common.stepping import (
    StepPhase,
    StepProgress,
    digits_for,
    step_title,
    worked,
)
from bvstudio.demos.descent.surface.picture import SurfacePicture, WeightStep
from bvstudio.engine.descent.optimizers import unbiased
from bvstudio.text import bracket, exact, spans, superscript, tr

# What η multiplies, for a slope called g.
_DIRECTIONS = {
    "plain": "{g}",
    "momentum": "m",
    "adagrad": "{g} / (√s + ε)",
    "rmsprop": "{g} / (√s + ε)",
    "adam": "m̂ / (√ŝ + ε)",
}
_TERMS_WRITTEN = 3


def weight_names(picture: SurfacePicture) -> tuple[str, str]:
    return ("w′", "b′") if picture.result.standard else ("w", "b")


def _factor(value: float) -> str:
    return bracket(worked(value))


def update_lines(picture: SurfacePicture, progress: StepProgress) -> Working:
    """The update of each weight in one line."""
    lines = [_update(picture, progress, place) for place in (0, 1)]
    if picture.result.standard:
        raw = picture.written(picture.weights_at(progress.at), 6, trim=True)
        for line, name, value in zip(lines, "wb", raw, strict=True):
            line.append(Math(f"      {name} = {value}", "muted"))
    return Working("", lines)


def full_working(picture: SurfacePicture, progress: StepProgress) -> Working:
    """The slopes, the optimizer's memory and the update."""
    result, steps = picture.result, picture.step(progress.step)
    title = step_title(progress)
    if not result.batches.whole:
        rows = result.problem.sample.train.rows[result.batches.rows_of(progress.step)]
        title = tr("{step} (rows {rows})", step=title, rows=spans(rows[:500].tolist(), 5))
    slopes = [_slope(picture, progress, place, step) for place, step in enumerate(steps)]
    lines: list[Line] = []
    if result.settings.optimizer == "plain":
        lines += [*slopes, *(_update(picture, progress, place) for place in (0, 1))]
    else:
        # Each weight has a g, an m and an s of its own, so its lines stand together.
        for place, step in enumerate(steps):
            lines += [["g = ", *slopes[place]], *_memory(picture, progress, step)]
            lines.append(_update(picture, progress, place, "g"))
    if result.standard:
        problem, weights = result.problem, picture.weights_at(progress.at)
        shift = bracket(exact(problem.shift, problem.digits(*problem.raw(*weights), 6)))
        unit, (w, b) = worked(problem.unit), picture.written(weights, 6, trim=True)
        lines.append(
            [
                Math(f"z = (x − {shift}) / {unit};  ", "muted"),
                Math(f"w = w′ / {unit} = {w};  ", "muted"),
                Math(f"b = b′ − w × {shift} = {b}", "muted"),
            ]
        )
    return Working(title, lines)


def _slope(picture: SurfacePicture, progress: StepProgress, place: int, step: WeightStep) -> Line:
    result, name = picture.result, weight_names(picture)[place]
    count = result.batches.rows
    if not result.batches.whole:
        count = len(result.batches.rows_of(progress.step))
    factor, over = (f"−(2/{count})", count) if picture.loss.mean else ("−2", 1)
    term = "(y − ŷ)" + ("" if place else "z" if result.standard else "x")
    line: list[Part] = [f"∂L/∂{name} = {factor} Σ {term} "]
    if progress.stage >= StepPhase.SLOPE:
        total = _factor(step.slope * over / -2)
        if count <= _TERMS_WRITTEN:
            shares = picture.shares(progress.step)
            pairs = zip(shares.residual, picture.loss.x[shares.index], strict=True)
            terms = (_factor(e) if place else f"{_factor(e)} × {_factor(x)}" for e, x in pairs)
            # Longer numbers would take more lines than there are.
            total = f"({text})" if len(text := " + ".join(terms)) <= 36 and count > 1 else total
        line.append(f"= {factor} × {total} ")
    return [*line, Math("= " + progress.shown(worked(step.slope), StepPhase.SLOPE), "chosen", True)]


def _memory(picture: SurfacePicture, progress: StepProgress, step: WeightStep) -> Iterator[Line]:
    runner = picture.result.runners[0]
    c, g = runner.constants, _factor(step.slope)
    m, s = _factor(step.m_before), _factor(step.s_before)
    m_hat, s_hat = unbiased(step.m, step.s, progress.step, c)

    def known(numbers: str, value: float) -> str:
        return "= " + progress.shown(f"{numbers} = {worked(value)}", StepPhase.SCALED)

    def average(beta: float, old: str, new: str) -> str:
        return f"{worked(beta)} × {old} + {worked(1 - beta)} × {new}"

    def corrected(beta: float, value: float) -> str:
        power = f"{worked(beta)}{superscript(progress.step)}"
        return f"/ (1 − {power}) = {progress.shown(worked(value), StepPhase.SCALED)}"

    match runner.optimizer:
        case "momentum":
            yield ["m ← βm + g ", known(f"{worked(c.momentum)} × {m} + {g}", step.m)]
        case "adagrad":
            yield ["s ← s + g² ", known(f"{s} + {g}²", step.s)]
        case "rmsprop":
            yield ["s ← ρs + (1 − ρ)g² ", known(average(c.decay, s, g + "²"), step.s)]
        case "adam":
            new_m, new_s = (progress.shown(worked(v), StepPhase.SCALED) for v in (step.m, step.s))
            m_rule, s_rule = average(c.beta1, m, "g"), average(c.beta2, s, "g²")
            yield [f"m ← {m_rule} = {new_m};  ", f"m̂ = m {corrected(c.beta1, m_hat)}"]
            yield [f"s ← {s_rule} = {new_s};  ", f"ŝ = s {corrected(c.beta2, s_hat)}"]


def _update(
    picture: SurfacePicture, progress: StepProgress, place: int, slope: str = ""
) -> list[Part]:
    """w ← the rule = old − η × direction = old − move = new."""
    runner, name = picture.result.runners[0], weight_names(picture)[place]
    step = picture.step(progress.step)[place]
    c, digits = runner.constants, digits_for(step.value, step.move)
    if not picture.result.standard:
        digits = picture.result.problem.digits(*picture.weights_at(progress.step), digits)
    top, under = (step.m if runner.optimizer == "momentum" else step.slope), step.s
    if runner.optimizer == "adam":
        top, under = unbiased(step.m, step.s, progress.step, c)
    direction = _factor(top)
    if "√" in _DIRECTIONS[runner.optimizer]:
        direction += f" / {worked(under**0.5 + c.epsilon)}"
    stage = StepPhase.SLOPE if runner.optimizer == "plain" else StepPhase.SCALED
    old = exact(step.value, digits)
    rule = _DIRECTIONS[runner.optimizer].format(g=slope or f"∂L/∂{name}")
    line: list[Part] = [f"{name} ← {name} − η · {rule} "]
    line.append(f"= {old} − {worked(c.rate)} × {progress.shown(direction, stage)} ")
    if progress.stage is StepPhase.SCALED:
        line += [f"= {old} − ", Math(_factor(step.move) + " ", "chosen", True)]
    new = progress.shown(exact(step.value - step.move, digits), StepPhase.MOVED)
    return [*line, Math(f"= {new}", "fit", True)]
