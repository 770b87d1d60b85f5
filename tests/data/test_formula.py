import math

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bvstudio.data.formula import check_defined, read_formula, undefined_parts
from bvstudio.data.notation import FUNCTIONS, MAX_LENGTH
from bvstudio.notices import UserError

X = 0.7


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("x^2", X**2),
        ("x**2", X**2),
        ("2x² − 3X", 2 * X**2 - 3 * X),
        ("x⁻¹ + x¹⁰", 1 / X + X**10),
        ("-x^2", -(X**2)),
        ("2^3^2", 512),
        ("2^-x", 2**-X),
        ("e^-x^2", math.exp(-(X**2))),
        ("xe^x + eˣ", (X + 1) * math.exp(X)),
        ("3 × x ÷ 2 · 4", 6 * X),
        ("1/2x", X / 2),
        ("1½x", 1.5 * X),
        ("2(x + 1)(x − 1)", 2 * (X**2 - 1)),
        ("SIN(PI*X)", math.sin(math.pi * X)),
        ("sin πx", math.sin(math.pi * X)),
        ("sin(2pix)", math.sin(2 * math.pi * X)),
        ("sin 2x cos x", math.sin(2 * X) * math.cos(X)),
        ("sin²x + cos^2(x)", 1),
        ("sin(x)^2", math.sin(X) ** 2),
        ("ln x + log(x)", 2 * math.log(X)),
        ("log2(x) + log₁₀ x", math.log2(X) + math.log10(X)),
        ("√2x", math.sqrt(2) * X),
        ("2|x − 1| + ||x| − 3|", 0.6 + 2.3),
        ("max(0, x) - min(x, 2x)", 0),
        ("1e-3x + 2e", 0.0007 + 2 * math.e),
        ("f(x) = .5x", 0.35),
        ("（ｘ＋１）＊２", 3.4),
        ("3", 3),
    ],
)
def test_mathematics_is_read_as_people_type_it(text, value):
    function = read_formula(text, "x")
    assert function(np.full((2, 3), X)) == pytest.approx(np.full((2, 3), value))
    assert function.at(X) == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ", "Type a formula in x"),
        ("x +", "missing after “+”"),
        ("* x", "missing before “*”"),
        ("(x", "closing “)” is missing"),
        ("x)", "“)” closes nothing"),
        ("w^2", "the variable is x"),
        ("sine(x)", "Did you mean sin?"),
        ("log3(x)", "“log3” is unknown"),
        ("exp2(x)", "Put brackets"),
        ("x2", "before 2"),
        ("1.2.3", "before .3"),
        ("1,5x", "decimals with a point"),
        ("sin(1,5)", "takes one value"),
        ("max(x)", "takes two values"),
        ("sin^-1(x)", "unclear"),
        ("x = 2", "“=” has no meaning"),
        ("x/0", "divides by 0"),
        ("9^9^9^9", "too large"),
        ("1e999", "too large"),
        ("x + sqrt(-1)", "undefined"),
        ("'text'", "“'” has no meaning"),
        ("x.real", "“.” has no meaning"),
        ("[x for x in x]", "round brackets"),
        ("__import__(x)", "is unknown"),
        ("x if x else 1", "“if” is unknown"),
        ("x\0", "U+0000"),
        ("x+" * 200 + "x", "too long"),
        ("(" * 40 + "x" + ")" * 40, "nested"),
        ("x^" * 40 + "x", "nested"),
        ("sin " * 40 + "x", "nested"),
    ],
)
def test_a_refusal_names_its_cause(text, words):
    with pytest.raises(UserError) as refusal:
        read_formula(text, "x")
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("1/x", "x = 0."),
        ("1/(x - 0.12345)^2", "x = 0.123"),
        ("(3x - 1)^-1", "x = 0.3333"),
        ("tan(2x)", "x = −0.7854, x = 0.7854"),
        ("ln|x - 1/3|", "x = 0.3333"),
        ("sqrt(x)", "x from −1 to 0."),
        ("sqrt(x^2 - 0.1)", "x from −0.3162 to 0.3162"),
        ("exp(500x)", "passes ±1e100 at x = 1"),
    ],
)
def test_it_says_where_a_formula_is_undefined(text, place):
    with pytest.raises(UserError) as refusal:
        check_defined(text, "x", -1, 1)
    assert place in str(refusal.value)


@pytest.mark.parametrize(
    "text", ["1/(1 + 25x^2)", "1/(1e-6 + x^2)", "tan(x)", "sqrt(1 - x^2)", "1/(1 + exp(-200x))"]
)
def test_a_steep_formula_is_not_taken_for_a_pole(text):
    assert undefined_parts(read_formula(text, "x"), -1, 1) == ()


@pytest.mark.parametrize("name", sorted(set(FUNCTIONS.values()) - {"max", "min"}))
def test_each_function_and_its_derivatives_agree_with_mpmath(name):
    known = {"abs": abs, "log2": lambda u: mpmath.log(u, 2)}
    theirs = known.get(name) or getattr(mpmath, name)
    ours = read_formula(f"x {name}(x^2/2) + x^x/(3 - x)", "x")
    for order in range(3):
        expected = mpmath.diff(lambda x: x * theirs(x**2 / 2) + x**x / (3 - x), X, order)
        assert ours.at(X) == pytest.approx(float(expected), rel=1e-12)
        assert ours(np.array([X]))[0] == pytest.approx(float(expected), rel=1e-12)
        ours = ours.derivative


@pytest.mark.parametrize(
    ("text", "x", "slope"),
    [("x^3", -2, 12), ("x^2", 0, 0), ("|x|", 0, 0), ("max(x, 3x)", 1, 3), ("min(x, 3x)", 1, 1)],
)
def test_slopes_at_negative_bases_and_corners(text, x, slope):
    assert read_formula(text, "x").derivative.at(x) == slope


def test_one_float_gets_through_an_overflow_as_an_array_does():
    assert read_formula("1/(1 + exp(x))", "x").at(1000.0) == 0
    assert math.isnan(read_formula("x^0.5", "x").at(-1.0))


def test_the_longest_product_has_a_derivative():
    assert read_formula("x" * MAX_LENGTH, "x").derivative.at(1.0) == MAX_LENGTH


PIECES = [*"xxx01+-*/^(())|,²πe√= ", "2.5", "1e300", *FUNCTIONS]


@settings(max_examples=600)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_gives_a_function_or_a_refusal(text):
    try:
        function = read_formula(text, "x")
        slope = function.derivative
        for f in (function, slope):
            assert f.at(X) == pytest.approx(f(np.array([X]))[0], nan_ok=True)
        check_defined(text, "x", -1, 1)
    except UserError as error:
        assert str(error)
    else:
        assert np.isfinite(function(np.linspace(-1, 1, 11))).all()


def test_a_formula_in_two_variables_and_its_partial_derivatives():
    function = read_formula("L(w, b) = w²b + sin wb", "w", "b")
    assert function.at(2.0, 3.0) == pytest.approx(12 + np.sin(6))
    assert function.partial(0).at(2.0, 3.0) == pytest.approx(12 + 3 * np.cos(6))
    assert function.partial(1).at(2.0, 3.0) == pytest.approx(4 + 2 * np.cos(6))
    assert read_formula("w", "w", "b")(np.array([1.0, 2.0]), np.array(5.0)).tolist() == [1, 2]
    assert read_formula("wb", "w", "b").partial(1).at(2.0, 3.0) == 2
