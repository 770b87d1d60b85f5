"""Arithmetic as a list of operations, with exact derivatives.

Each operation reads earlier results only, so evaluating is one loop, and a derivative is a few more
operations for each one: nothing recurses, and nothing grows faster than the formula.
"""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from bvstudio.engine.basics import Floats


def _power(base: Any, exponent: Any) -> Any:
    """Small whole powers are products, which are many times quicker."""
    if isinstance(exponent, float) and exponent in (2, 3, 4):
        square = np.multiply(base, base)
        return square if exponent == 2 else square * (base if exponent == 3 else square)
    return np.float_power(base, exponent)


# Each operation for one float, and for arrays.
OPERATIONS: dict[str, tuple[Callable[..., float], Callable[..., Any]]] = {
    "+": (operator.add, np.add),
    "-": (operator.sub, np.subtract),
    "*": (operator.mul, np.multiply),
    "/": (operator.truediv, np.divide),
    "^": (math.pow, _power),
    "sin": (math.sin, np.sin),
    "cos": (math.cos, np.cos),
    "tan": (math.tan, np.tan),
    "asin": (math.asin, np.arcsin),
    "acos": (math.acos, np.arccos),
    "atan": (math.atan, np.arctan),
    "sinh": (math.sinh, np.sinh),
    "cosh": (math.cosh, np.cosh),
    "tanh": (math.tanh, np.tanh),
    "exp": (math.exp, np.exp),
    "ln": (math.log, np.log),
    "log2": (math.log2, np.log2),
    "log10": (math.log10, np.log10),
    "sqrt": (math.sqrt, np.sqrt),
    "cbrt": (math.cbrt, np.cbrt),
    "abs": (abs, np.abs),
    "sign": (lambda u: math.copysign(1.0, u) if abs(u) > 0 else u, np.sign),
    "floor": (lambda u: float(math.floor(u)), np.floor),
    "max": (lambda u, v: u if u > v or u != u else v, np.maximum),
    "min": (lambda u, v: u if u < v or u != u else v, np.minimum),
}


class Term(NamedTuple):
    """A variable, a number, or an operation on the terms at the places `inputs`."""

    operation: str
    inputs: tuple[int, ...] = ()
    number: float = 0.0


def variable_terms(count: int) -> tuple[Term, ...]:
    """What every list of terms begins with, so that variable k has the place k."""
    return tuple(Term("variable", (), place) for place in range(count))


class Terms:
    """A list of terms under construction. Methods take and give places in the list."""

    def __init__(self, terms: tuple[Term, ...]) -> None:
        self.terms = list(terms)
        self._places = {term: place for place, term in enumerate(terms)}

    def _add(self, term: Term) -> int:
        if term not in self._places:
            self._places[term] = len(self.terms)
            self.terms.append(term)
        return self._places[term]

    def number(self, value: float) -> int:
        return self._add(Term("number", (), value))

    def constant(self, place: int) -> float | None:
        term = self.terms[place]
        return term.number if term.operation == "number" else None

    def apply(self, operation: str, *inputs: int) -> int:
        """Operations on numbers alone are worked out at once, in floats."""
        numbers = [self.constant(place) for place in inputs]
        if None in numbers:
            return self._add(Term(operation, inputs))
        with np.errstate(all="ignore"):
            return self.number(float(OPERATIONS[operation][1](*numbers)))

    def plus(self, u: int, v: int) -> int:
        if self.constant(u) == 0:
            return v
        return u if self.constant(v) == 0 else self.apply("+", u, v)

    def times(self, u: int, v: int) -> int:
        """A product within a derivative, where a factor 0 means that the term is absent."""
        for one, other in ((u, v), (v, u)):
            if self.constant(one) in (0, 1):
                return other if self.constant(one) else one
        return self.apply("*", u, v)

    def partials(self, place: int) -> tuple[int, ...]:
        """The derivative of the term y at `place` by each of its inputs u and v."""
        operation, inputs, _ = self.terms[place]
        y, u, v = place, inputs[0], inputs[-1]
        f, n = self.apply, self.number
        one = n(1)
        match operation:
            case "+" | "-":
                return one, n(1 if operation == "+" else -1)
            case "*":
                return v, u
            case "/":
                return f("/", one, v), f("/", f("-", n(0), y), v)
            case "^":
                lower = u if self.constant(v) == 2 else f("^", u, f("-", v, one))
                return self.times(v, lower), f("*", y, f("ln", u))
            case "max" | "min":
                side = f("*", n(0.5 if operation == "max" else -0.5), f("sign", f("-", u, v)))
                return f("+", n(0.5), side), f("-", n(0.5), side)
        rules: dict[str, Callable[[], int]] = {
            "sin": lambda: f("cos", u),
            "cos": lambda: f("-", n(0), f("sin", u)),
            "tan": lambda: f("+", one, f("*", y, y)),
            "asin": lambda: f("/", one, f("sqrt", f("-", one, f("*", u, u)))),
            "acos": lambda: f("/", n(-1), f("sqrt", f("-", one, f("*", u, u)))),
            "atan": lambda: f("/", one, f("+", one, f("*", u, u))),
            "sinh": lambda: f("cosh", u),
            "cosh": lambda: f("sinh", u),
            "tanh": lambda: f("^", f("cosh", u), n(-2)),
            "exp": lambda: y,
            "ln": lambda: f("/", one, u),
            "log2": lambda: f("/", n(1 / math.log(2)), u),
            "log10": lambda: f("/", n(1 / math.log(10)), u),
            "sqrt": lambda: f("/", n(0.5), y),
            "cbrt": lambda: f("/", n(1 / 3), f("*", y, y)),
            "abs": lambda: f("sign", u),
            "sign": lambda: n(0),
            "floor": lambda: n(0),
        }
        return (rules[operation](),)

    def expression(self, result: int) -> "Expression":
        """The term at `result`, with only the terms that it needs."""
        variables = [place for place, term in enumerate(self.terms) if term.operation == "variable"]
        if result in variables[:-1]:  # The result must come last.
            result = self.apply("+", result, self.number(0))
        needed = {*variables, result}
        for place in range(result, 0, -1):
            if place in needed:
                needed.update(self.terms[place].inputs)
        moved = {old: new for new, old in enumerate(sorted(needed))}
        kept = (self.terms[old] for old in moved)
        return Expression(tuple(t._replace(inputs=tuple(moved[i] for i in t.inputs)) for t in kept))


@dataclass(frozen=True)
class Expression:
    """A function of its variables: its last term. It gives NaN or ±∞ where it is undefined."""

    terms: tuple[Term, ...]

    def __call__(self, *variables: Floats) -> Floats:
        values: list[Any] = [np.asarray(x, dtype=np.float64) for x in variables]
        shape = np.broadcast(*values).shape
        with np.errstate(all="ignore"):
            for operation, inputs, number in self.terms[len(variables) :]:
                values.append(
                    OPERATIONS[operation][1](*(values[i] for i in inputs)) if inputs else number
                )
        return np.full(shape, values[-1], dtype=np.float64)

    @cached_property
    def at(self) -> Callable[..., float]:
        """The same function for floats, some twenty times faster than by way of an array."""
        numbers = [term.number for term in self.terms]
        code = [
            (place, OPERATIONS[operation][0], inputs[0], inputs[1] if inputs[1:] else None)
            for place, (operation, inputs, _) in enumerate(self.terms)
            if inputs
        ]

        def at(*variables: float) -> float:
            values = numbers.copy()
            values[: len(variables)] = variables
            try:
                for place, f, u, v in code:
                    values[place] = f(values[u]) if v is None else f(values[u], values[v])
            except (ArithmeticError, ValueError):
                # Arrays carry on through an overflow, as in 1/exp(1000) = 0.
                return float(self(*map(np.array, variables)))
            return values[-1]

        return at

    @cached_property
    def derivative(self) -> "Expression":
        return self.partial(0)

    def partial(self, variable: int) -> "Expression":
        """By the chain rule: y′ = Σ ∂y/∂u · u′ over the inputs u. A corner gets the mean slope."""
        terms = Terms(self.terms)
        slopes: list[int] = []
        for place, term in enumerate(self.terms):
            slope = terms.number(float(place == variable))
            if term.inputs:
                for u, partial in zip(term.inputs, terms.partials(place), strict=True):
                    slope = terms.plus(slope, terms.times(partial, slopes[u]))
            slopes.append(slope)
        return terms.expression(slopes[-1])

    def divisors(self) -> list["Expression"]:
        """The parts at whose zeros the function has a pole or a hole."""
        terms = Terms(self.terms)
        places = set()
        for operation, inputs, _ in self.terms:
            if operation in ("/", "ln", "log2", "log10"):
                places.add(inputs[-1])
            elif operation == "tan":
                places.add(terms.apply("cos", *inputs))
            elif operation == "^" and (terms.constant(inputs[1]) or 0) < 0:
                places.add(inputs[0])
        return [terms.expression(p) for p in sorted(places) if terms.constant(p) is None]
