"""Reading mathematics as people type it: 2x² − sin πx, |x|, √(1 + x), e^-x.

Formulas come in other people's files. The grammar knows only arithmetic, so nothing else can run.
"""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches

from bvstudio.data.expression import OPERATIONS, Expression, Terms, variable_terms
from bvstudio.notices import UserError
from bvstudio.text import listing, shorten, tr

MAX_LENGTH = 300
MAX_DEPTH = 30

CONSTANTS = {"pi": math.pi, "e": math.e}
FUNCTIONS = {name: name for name in OPERATIONS if name.isalnum()} | {
    "log": "ln",
    "lg": "log10",
    "arcsin": "asin",
    "arccos": "acos",
    "arctan": "atan",
    "sgn": "sign",
}
_SYMBOLS = str.maketrans(
    dict.fromkeys("−–—‐", "-")
    | dict.fromkeys("×·⋅∙∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | {"π": " pi ", "√": " sqrt ", "∛": " cbrt ", "ˆ": "^"}
)
_RAISED = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹ˣʷᵇ]+")
_FRACTION = re.compile(r"([0-9]*)([¼-¾⅐-⅞])")
_NAMING = re.compile(r"^\s*([a-z]+)\s*(\(\s*[a-z]\s*(?:,\s*[a-z]\s*)?\))?\s*=")
_NUMBER = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?")
_TOKEN = re.compile(rf"{_NUMBER.pattern}|[a-z_]+(?:(?<=log)[0-9]+)?|\S")


def parse(text: str, *variables: str) -> Expression:
    if len(text) > MAX_LENGTH:
        message = tr(
            "The formula is too long: {count} characters, and the most is {most}.",
            count=len(text),
            most=MAX_LENGTH,
        )
        raise UserError(message)
    tokens = list(_tokens(text, variables))
    if not tokens:
        raise UserError(
            tr("Type a formula in {variable}, such as {variable}^2.", variable=variables[0])
        )
    return _Parser(tokens, variables).whole()


def parse_parts(parts: Sequence[str | int], count: int) -> Expression:
    """A formula whose `count` variables have been found already: each is its number among text."""
    variables = tuple(f"v{place}" for place in range(count))
    tokens = [
        token
        for part in parts
        for token in ([variables[part]] if isinstance(part, int) else _tokens(part, ()))
    ]
    return _Parser(tokens, variables).whole()


def is_known_word(word: str) -> bool:
    return word.lower() in (*FUNCTIONS, *CONSTANTS, "π")


def _tokens(text: str, variables: tuple[str, ...]) -> Iterator[str]:
    # Powers and fractions are marked first: normalising turns x² into x2, and 1½ into 11/2.
    text = _RAISED.sub(r"^(\g<0>)", text)
    text = _FRACTION.sub(lambda match: f"({match[1] or 0}+{match[2]})", text)
    text = unicodedata.normalize("NFKC", text).lower().translate(_SYMBOLS).replace("**", "^")
    if (naming := _NAMING.match(text)) and naming[1] not in (*variables, *FUNCTIONS):
        text = text[naming.end() :]
    names = "|".join(sorted([*variables, *CONSTANTS, *FUNCTIONS], key=len, reverse=True))
    for token in _TOKEN.findall(text):
        if token in "+-*/^(),|" or _NUMBER.fullmatch(token):
            yield token
        elif "".join(parts := re.findall(names, token)) == token and _clear(parts, variables):
            yield from parts
        elif token in "[]{}":
            raise UserError(tr("Use round brackets, not “{sign}”.", sign=token))
        elif token[0].isalpha() or token[0] == "_":
            raise _unknown(token, variables)
        else:
            sign = token if token.isprintable() else f"U+{ord(token):04X}"
            raise UserError(tr("“{sign}” has no meaning in a formula.", sign=sign))


def _clear(parts: list[str], variables: tuple[str, ...]) -> bool:
    """Whether a word can be taken as names run together: pix and xe can, but sine is not sin e."""
    return "e" not in parts or parts in (["e"], *([name, "e"] for name in variables))


def _unknown(name: str, variables: tuple[str, ...]) -> UserError:
    if len(name) == len(variables) == 1:
        message = tr(
            "“{name}” is unknown: the variable is {variable}.", name=name, variable=variables[0]
        )
    elif close := get_close_matches(name, [*FUNCTIONS, *CONSTANTS], 1, 0.7):
        message = tr("“{name}” is unknown. Did you mean {close}?", name=name, close=close[0])
    else:
        message = tr(
            "“{name}” is unknown. A formula can use {names}.",
            name=shorten(name, 20),
            names=listing(
                [*variables, "pi", "e", "sin", "cos", "exp", "ln", "sqrt", "abs", "max"], 10
            ),
        )
    return UserError(message)


class _Parser:
    """Recursive descent, with a method for each level of precedence. Each gives a term's place."""

    def __init__(self, tokens: list[str], variables: tuple[str, ...]) -> None:
        self.tokens = ["", *tokens, ""]
        self.place = 1
        self.variables = variables
        self.terms = Terms(variable_terms(len(variables)))
        self.open: list[str] = []

    @property
    def next(self) -> str:
        return self.tokens[self.place]

    def take(self) -> str:
        self.place += 1
        return self.tokens[self.place - 1]

    @contextmanager
    def inside(self, opening: str) -> Iterator[None]:
        self.open.append(opening)
        if len(self.open) > MAX_DEPTH:
            raise UserError(tr("The formula is nested more than {most} deep.", most=MAX_DEPTH))
        yield
        self.open.pop()

    def finite(self, place: int) -> int:
        if not math.isfinite(self.terms.constant(place) or 0):
            raise UserError(tr("A number in the formula is undefined or too large."))
        return place

    def apply(self, operation: str, *inputs: int) -> int:
        if operation == "/" and self.terms.constant(inputs[1]) == 0:
            raise UserError(tr("The formula divides by 0."))
        return self.finite(self.terms.apply(operation, *inputs))

    def close(self, closing: str) -> None:
        found = self.take()
        if found == closing:
            return
        if found == ",":
            raise UserError(tr("A comma is out of place. Write decimals with a point, as in 1.5."))
        if closing:
            raise UserError(tr("A closing “{sign}” is missing.", sign=closing))
        raise UserError(tr("“{sign}” closes nothing.", sign=found))

    def whole(self) -> Expression:
        result = self.sum()
        self.close("")
        return self.terms.expression(result)

    def sum(self) -> int:
        left = self.product()
        while self.next in ("+", "-"):
            left = self.apply(self.take(), left, self.product())
        return left

    def product(self) -> int:
        left = self.signed()
        while self.next in ("*", "/") or self.factor_follows():
            operation = self.take() if self.next in ("*", "/") else "*"
            left = self.apply(operation, left, self.signed())
        return left

    def factor_follows(self) -> bool:
        """Whether a product is written without its sign, as in 2x."""
        if _NUMBER.fullmatch(self.next):
            # x2 could be x·2 or x², so it is not guessed.
            raise UserError(tr("Put a sign such as * or ^ before {number}.", number=self.next))
        if self.next == "|":
            return [sign for sign in self.open if sign in ("(", "|")][-1:] != ["|"]
        return self.next == "(" or self.next.isalnum()

    def signed(self) -> int:
        negative = False
        while self.next in ("+", "-"):
            negative ^= self.take() == "-"
        value = self.atom()
        if self.next == "^":
            with self.inside(self.take()):
                value = self.apply("^", value, self.signed())
        return self.apply("-", self.terms.number(0), value) if negative else value

    def atom(self) -> int:
        before, token = self.tokens[self.place - 1], self.take()
        if token in self.variables:
            return self.variables.index(token)
        if token in CONSTANTS or _NUMBER.fullmatch(token):
            return self.finite(self.terms.number(CONSTANTS.get(token) or float(token)))
        if token in FUNCTIONS:
            with self.inside(token):
                return self.call(token)
        if token in ("(", "|"):
            with self.inside(token):
                value = self.sum()
            self.close(")" if token == "(" else "|")
            return value if token == "(" else self.apply("abs", value)
        if before:
            raise UserError(tr("Something is missing after “{sign}”.", sign=before))
        raise UserError(tr("Something is missing before “{sign}”.", sign=token))

    def call(self, name: str) -> int:
        power = None
        if self.next == "^":  # sin² x
            self.take()
            power = self.signed()
            if (self.terms.constant(power) or 0) <= 0:
                raise UserError(tr("A power of {name} is unclear here: use brackets.", name=name))
        if self.next == "(":
            self.open.append(self.take())
            inputs = [self.sum()]
            while self.next == ",":
                self.take()
                inputs.append(self.sum())
            self.close(")")
            self.open.pop()
        else:
            # sin 2x cos x is sin(2x)·cos(x), but a root sign covers one factor: √2x is x·√2.
            inputs = [self.signed()]
            greedy = name not in ("sqrt", "cbrt")
            while greedy and self.next in (*self.variables, *CONSTANTS):
                inputs[0] = self.apply("*", inputs[0], self.signed())
            if greedy and self.next == "(":
                raise UserError(tr("Put brackets around what {name} applies to.", name=name))
        if name in ("max", "min") and len(inputs) != 2:
            raise UserError(tr("{name} takes two values, as in {name}(a, b).", name=name))
        if name not in ("max", "min") and len(inputs) != 1:
            raise UserError(tr("{name} takes one value. Write decimals with a point.", name=name))
        value = self.apply(FUNCTIONS[name], *inputs)
        return value if power is None else self.apply("^", value, power)
