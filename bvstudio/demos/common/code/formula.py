"""A typed formula as Python. It is written from the parsed terms, never from the text."""

import math
from collections.abc import Sequence

from bvstudio.data.expression import OPERATIONS, Expression
from bvstudio.data.formula import read_formula
from bvstudio.demos.common.settings import WorldSettings
from bvstudio.demos.core.script import Script, Source, literal
from bvstudio.text import tr

_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 4}
_WHOLE = 5
# A longer part gets a name, or a derivative could grow exponentially.
_LONGEST = 70


def function_source(name: str, variables: Sequence[str], function: Expression) -> Source:
    lines = [f"def {name}({', '.join(variables)}):"]
    # Each term's text, and how tightly it binds.
    parts = [(variable, _WHOLE) for variable in variables]

    def operand(place: int, least: int) -> str:
        text, binding = parts[place]
        return text if binding >= least else f"({text})"

    for operation, inputs, number in function.terms[len(variables) :]:
        if not inputs:
            text = "np.pi" if number == math.pi else literal(float(number)).removesuffix(".0")
            binding = 3 if text.startswith("-") else _WHOLE
        elif binding := _BINDING.get(operation, 0):
            left, right = operand(inputs[0], binding + (operation == "^")), inputs[1]
            text = f"{left} {operation.replace('^', '**')} {operand(right, binding + 1)}"
        else:
            arguments = ", ".join(parts[place][0] for place in inputs)
            text, binding = f"np.{OPERATIONS[operation][1].__name__}({arguments})", _WHOLE
        if len(text) > _LONGEST and len(parts) < len(function.terms) - 1:
            lines.append(f"    part{len(lines)} = {text}")
            text, binding = f"part{len(lines) - 1}", _WHOLE
        parts.append((text, binding))
    # A constant still takes the shape of its variable.
    shaped = "" if function.terms[-1].operation != "number" else f" + 0 * {variables[0]}"
    return Source("\n".join([*lines, f"    return {parts[-1][0]}{shaped}"]))


def write_formula_world(script: Script, settings: WorldSettings) -> None:
    """Define `truth`, `noise`, and `draw(shape, use of x, use of the noise)`."""
    script.streams(settings.seed)
    template = """
    $truth

    noise = $noise

    def draw(shape, x_use, noise_use):
        x = np.tile(np.linspace(-1, 1, shape[1]), (shape[0], 1))  #if fixed
        shares = stream(x_use).random_sample(shape)  #unless fixed
        shares = (np.arange(shape[1]) + shares) / shape[1]  #if spread
        x = 2 * shares - 1  #unless fixed
        return x, truth(x) + noise * stream(noise_use).standard_normal(shape)
    """
    script.add(
        tr("The true function, and samples about it: one line of x and y for each universe."),
        template,
        truth=function_source("truth", ["x"], read_formula(settings.truth, "x")),
        noise=settings.noise,
        fixed=settings.design == "fixed",
        spread=settings.design == "spread",
    )
