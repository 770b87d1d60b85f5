"""Typed formulas in one variable. They come in other people's files, so only arithmetic runs."""

import ast
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from simpleeval import SimpleEval

from bvstudio.engine.basics import Floats
from bvstudio.notices import UserError
from bvstudio.text import tr

FUNCTIONS = {
    name: getattr(np, name) for name in ("sin", "cos", "tan", "tanh", "exp", "log", "sqrt", "abs")
}
OPERATORS = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.float_power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}


@lru_cache(maxsize=64)
def read_formula(text: str, variable: str) -> Callable[[Floats], Floats]:
    """The function that `text` spells. It gives NaN where it is undefined."""

    def function(x: Floats) -> Floats:
        names = {variable: x, "pi": np.pi, "e": np.e}
        with np.errstate(all="ignore"):
            y = SimpleEval(OPERATORS, FUNCTIONS, names).eval(text.replace("^", "**"))
        return np.broadcast_to(np.asarray(y, dtype=np.float64), np.shape(x))

    try:
        function(np.zeros(1))
    except Exception as error:
        raise UserError(tr("This is not a formula in {variable}.", variable=variable)) from error
    return function


def check_defined(text: str, variable: str, low: float, high: float) -> None:
    """Refuse a formula that has no finite value somewhere from `low` to `high`, saying where."""
    x = np.linspace(low, high, 2001)
    bad = x[~np.isfinite(read_formula(text, variable)(x))]
    if len(bad):
        raise UserError(tr("The formula is undefined from {a} to {b}.", a=bad[0], b=bad[-1]))
