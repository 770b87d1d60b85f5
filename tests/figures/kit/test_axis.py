import math
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bvstudio.figures.kit.axis import Axis, span
from tests.look import faults, texts


def labels(axis, most=6):
    return [text for _, text in next(axis.sound().tick_choices(most))]


def days(*day):
    return (date(*day) - date(1970, 1, 1)).days


@pytest.mark.parametrize(
    ("axis", "expected"),
    [
        (Axis(-1, 1), "−1.0 −0.5 0 0.5 1.0"),
        (Axis(0, 2, whole=True), "0 1 2"),
        (Axis(0, 50_000), "0 10,000 20,000 30,000 40,000 50,000"),
        (Axis(0, 2e6), "0 5×10⁵ 1×10⁶ 1.5×10⁶ 2×10⁶"),
        (Axis(0, 2e-5), "0 5×10⁻⁶ 1×10⁻⁵ 1.5×10⁻⁵ 2×10⁻⁵"),
        (Axis(1.7e12, 1.7e12 + 2, whole=True), " ".join(f"1,700,000,000,00{n}" for n in range(3))),
        (Axis(0.01, 100, log=True), "0.01 0.1 1 10 100"),
        (Axis(1, 20, log=True), "1 2 5 10 20"),
        (Axis(5e6, 2e8, log=True), "5×10⁶ 1×10⁷ 2×10⁷ 5×10⁷ 1×10⁸ 2×10⁸"),
        (Axis(1e-6, 1e4, log=True, zero=True), "0 10⁻⁶ 10⁻⁴ 10⁻² 1 10² 10⁴"),
        (Axis(days(2019, 6, 1), days(2023, 6, 1), dates=True), "2020 2021 2022 2023"),
        (Axis(days(2024, 1, 1), days(2024, 3, 30), dates=True), "2024-01 2024-02 2024-03"),
        (Axis(19_849.3, 19_849.6, dates=True), "08:00 10:00 12:00 14:00"),
        (Axis(19_849.6, 19_850.6, dates=True), "18:00 2024-05-07 06:00 12:00"),
        (Axis(days(2024, 5, 1), days(2024, 5, 21), dates=True), "2024-05-06 2024-05-13 2024-05-20"),
        (Axis(0, 1, ticks=[(0, "no"), (1, "yes"), (2, "outside")]), "no yes"),
    ],
)
def test_ticks_are_round_and_share_one_notation(axis, expected):
    assert labels(axis) == expected.split()


def test_small_variances_are_written_out_with_no_factor_in_the_label(drawn):
    y = Axis(*span([0.001, 0.003, 0.002]), "variance")
    canvas = drawn(lambda figure: figure.plot("a", Axis(0, 1, ticks=()), y))
    assert texts(canvas) == ["0.0010", "0.0015", "0.0020", "0.0025", "0.0030", "variance"]


@pytest.mark.parametrize("share", [0.3, 0.42, 1])
@pytest.mark.parametrize("width", [1, 9, 19, 999])
def test_long_tick_labels_keep_apart(drawn, usual_fonts, share, width):
    def draw(figure):
        figure.place(a=(0, 0, share, 1))
        figure.plot("a", Axis(1.7e12, 1.7e12 + width), Axis(0, 1, ticks=()))

    canvas = drawn(draw)
    assert texts(canvas)
    assert faults(canvas) == []


def test_a_log_axis_gives_each_decade_one_length_and_zero_a_place_below():
    axis = Axis(0.01, 100, log=True, zero=True)
    zero, *decades = axis.share([0, 0.01, 0.1, 1, 10, 100])
    assert 0 < zero < decades[0]
    assert np.diff(decades) == pytest.approx((1 - decades[0]) / 4)
    assert axis.value(zero) == 0
    assert axis.value(decades[3]) == pytest.approx(10)


def test_span_pads_the_finite_values():
    assert span([0, np.nan], [10, np.inf], pad=0.1) == (-1, 11)
    assert span([0, 1, 100], pad=0.5, log=True) == pytest.approx((0.1, 1000))
    assert span([5]) == (4.5, 5.5)
    assert span([np.nan]) == (0, 1)


@given(st.floats(), st.floats(), st.booleans(), st.booleans())
def test_any_range_can_be_drawn(low, high, log, dates):
    axis = Axis(low, high, log=log, dates=dates and not log).sound()
    assert math.isfinite(axis.high - axis.low)
    assert axis.share([axis.low, axis.high]) == pytest.approx([0, 1])
    for ticks in axis.tick_choices(9):
        assert len(ticks) <= 12
        assert not any("nan" in text or "inf" in text for _, text in ticks)


def test_long_names_and_labels_take_two_rows_rather_than_lose_their_ends(drawn):
    names = [f"How satisfied were you in the {half} half of the year" for half in ("1st", "2nd")]
    axis = Axis(-0.5, 1.5, "a long label " * 7 + "end", ticks=list(enumerate(names)))
    canvas = drawn(lambda figure: figure.plot("a", axis, axis), size=(960, 720))
    shown = " ".join(texts(canvas))
    assert [shown.count(text) for text in (*names, axis.label)] == [2, 2, 2]
    assert faults(canvas) == []
