"""One weight's update, written out with its numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bvstudio.demos.core.description import Line, Math, Part
from bvstudio.demos.descent.common.stepping import (
    FEWEST_DIGITS,
    StepPhase,
    StepProgress,
    before_and_after,
    rounded,
    worked,
)
from bvstudio.engine.descent.optimizers import RULES, Constants, unbiased
from bvstudio.engine.descent.run import Run
from bvstudio.text import bracket, num, superscript

# What η multiplies, for a derivative called g.
_DIRECTIONS = {
    "plain": "{g}",
    "momentum": "m",
    "adagrad": "{g} / (√s + ε)",
    "rmsprop": "{g} / (√s + ε)",
    "adam": "m̂ / (√ŝ + ε)",
}


@dataclass(frozen=True)
class WeightStep:
    """One weight's part in a step. m and s are the optimizer's memory."""

    optimizer: str
    constants: Constants
    value: float
    derivative: float
    m_before: float
    s_before: float
    move: float
    m: float
    s: float


def weight_steps(
    run: Run, optimizer: str, constants: Constants, step: int, gradient: Sequence[float]
) -> list[WeightStep]:
    """The numbers of a step (from 1) that follows `gradient`."""
    before, rule = min(step - 1, run.last), RULES[optimizer]
    memory = np.zeros((2, len(gradient))) if run.memory is None else run.memory[before]
    return [
        WeightStep(optimizer, constants, value, g, m, s, *rule(g, m, s, step, constants))
        for value, g, (m, s) in zip(
            run.weights[before].tolist(), gradient, memory.T.tolist(), strict=True
        )
    ]


def factor(value: float, digits: int = FEWEST_DIGITS) -> str:
    return bracket(worked(value, digits))


def factors_of(total: float, *terms: tuple[float, float]) -> list[str]:
    """The values of (multiple, value) terms, with the digits that give their printed `total`."""

    def adds_up(digits: int) -> bool:
        by_hand = sum(times * rounded(value, digits) for times, value in terms)
        return num(by_hand, FEWEST_DIGITS) == num(total, FEWEST_DIGITS)

    digits = next(filter(adds_up, range(FEWEST_DIGITS, 8)), FEWEST_DIGITS)
    return [factor(value, digits) for _, value in terms]


def derivative_found(step: WeightStep, progress: StepProgress) -> Math:
    text = progress.shown(worked(step.derivative), StepPhase.DERIVATIVE)
    return Math("= " + text, "slope", True)


def rate_lines(constants: Constants, step: int) -> list[Line]:
    """The rate of a step (from 1), if a schedule changes it."""
    first, rate = worked(constants.rate), worked(constants.rate_at(step))
    if constants.schedule == "inverse_root":
        return [[f"η = {first} / √({step - 1} + 1) = {rate}"]]
    if constants.schedule == "step":
        return [[f"η = {first} / 2{superscript((step - 1) // constants.halve_every)} = {rate}"]]
    return []


def memory_lines(step: WeightStep, progress: StepProgress) -> Iterator[Line]:
    c, g = step.constants, factor(step.derivative)
    m, s = factor(step.m_before), factor(step.s_before)
    m_hat, s_hat = unbiased(step.m, step.s, progress.step, c)

    def known(numbers: str, value: float) -> str:
        return "= " + progress.shown(f"{numbers} = {worked(value)}", StepPhase.SCALED)

    def average(beta: float, old: str, new: str) -> str:
        return f"{worked(beta)} × {old} + {worked(1 - beta)} × {new}"

    def corrected(beta: float, value: float) -> str:
        power = f"{worked(beta)}{superscript(progress.step)}"
        return f"/ (1 − {power}) = {progress.shown(worked(value), StepPhase.SCALED)}"

    match step.optimizer:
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


def update_line(
    name: str, step: WeightStep, progress: StepProgress, derivative: str = "", digits: int = 0
) -> list[Part]:
    """w ← the rule = old − η × direction = old − move = new."""
    c = step.constants
    top, under = (step.m if step.optimizer == "momentum" else step.derivative), step.s
    if step.optimizer == "adam":
        top, under = unbiased(step.m, step.s, progress.step, c)
    # Weights that need many digits need as many in their move.
    own, rate = max(digits, FEWEST_DIGITS), c.rate_at(progress.step)
    direction, shown = factor(top, own), rounded(rate, own) * rounded(top, own)
    if "√" in _DIRECTIONS[step.optimizer]:
        direction += f" / {worked(under**0.5 + c.epsilon, own)}"
        shown /= rounded(under**0.5 + c.epsilon, own) or 1.0
    stage = StepPhase.DERIVATIVE if step.optimizer == "plain" else StepPhase.SCALED
    old, new = before_and_after(step.value, step.move, shown, digits)
    rule = _DIRECTIONS[step.optimizer].format(g=derivative or f"∂L/∂{name}")
    line: list[Part] = [f"{name} ← {name} − η · {rule} "]
    line.append(f"= {old} − {worked(rate, own)} × {progress.shown(direction, stage)} ")
    if progress.stage is StepPhase.SCALED:
        line += [f"= {old} − ", Math(factor(step.move, own) + " ", "slope", True)]
    new = progress.shown(new, StepPhase.MOVED)
    return [*line, Math(f"= {new}", "fit", True)]


def weight_lines(
    name: str, found: Line, step: WeightStep, progress: StepProgress, digits: int = 0
) -> list[Line]:
    """The line that finds the derivative, the optimizer's memory, and the update."""
    if step.optimizer == "plain":
        return [found, update_line(name, step, progress, "", digits)]
    update = update_line(name, step, progress, "g", digits)
    return [["g = ", *found], *memory_lines(step, progress), update]
