from pathlib import Path

import numpy as np
import pytest

import bvstudio
from bvstudio.demos.common.equation import equation_of
from tests.equations import worked_out

YEARS = Path(__file__).parents[1] / "cases" / "years.csv"


def printed(weights, x, **options):
    return "".join(equation_of(weights, np.array(x, dtype=float), **options).terms())


def test_plain_powers_stay_where_they_serve():
    assert printed([1, -2, 1 / 3], [0, 1, 2]) == "1 − 2·x + 0.3333·x²"


@pytest.mark.parametrize(("centre", "name"), [(2016, "(x − 2016)"), (-2016, "(x + 2016)")])
def test_far_from_zero_the_powers_are_centred(centre, name):
    """5 + (x − c)²/3, multiplied out."""
    weights, x = [5 + centre**2 / 3, -2 * centre / 3, 1 / 3], np.arange(-6.0, 7) + centre
    found = printed(weights, x, curve=lambda x: 5 + (x - centre) ** 2 / 3)
    assert found == f"5 + 0·{name} + 0.3333·{name}²"


def test_a_line_that_may_not_be_centred_gets_more_digits():
    found = printed([1 - 2e6 / 3, 1 / 3], [2e6, 2e6 + 3], centred=False)
    assert "(" not in found and worked_out(found, x=[2e6, 2e6 + 3]) == pytest.approx([1, 2], 1e-3)


@pytest.mark.parametrize("demo", ["fit.curve", "fit.features"])
@pytest.mark.parametrize(("degree", "codes"), [(2, []), (7, ["imprecise_coefficients"])])
def test_a_notice_says_when_the_coefficients_cannot_give_the_curve(demo, degree, codes):
    notices = bvstudio.compute(demo, YEARS, degree=degree)["notices"]
    assert [notice["code"] for notice in notices] == codes


def test_the_reported_equation_still_can():
    x, y = np.loadtxt(YEARS, delimiter=",", skiprows=1).T
    equation = bvstudio.compute("fit.curve", YEARS, degree=7)["result"]["equation"]
    assert worked_out(equation, x=x) == pytest.approx(np.polynomial.Polynomial.fit(x, y, 7)(x))
