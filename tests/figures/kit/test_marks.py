"""What the marks paint, read from pixels."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from bvstudio.demos.core.demo import View
from bvstudio.export.look import Look
from bvstudio.export.renderer import Renderer
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.shapes import Box, OnScreen
from tests.figures.kit.pixels import darkness, ink_box
from tests.look import faults, marks, pixel, texts

UNIT = Axis(0, 1)
X = np.linspace(0, 1, 101)


def bare(figure):
    return figure.plot("a", UNIT, UNIT, bare=True)


def at(canvas, x, y):
    place = pixel(canvas, "a", x, y)
    return darkness(canvas)[place.y(), place.x()]


MARKS = {
    "text": lambda plot: plot.text("m", "Hello", 0.5, 0.5, size=40),
    "line": lambda plot: plot.curve("m", [0.4, 0.6], 0.5, "ink", 10),
    "marker": lambda plot: plot.points("m", 0.5, 0.5, "ink", 40),
    "crowd": lambda plot: plot.points("m", [0.5] * 30, 0.5, "ink", 40),
    "arrow": lambda plot: plot.arrow("m", 0.4, 0.5, 0.6, 0.5, "ink", 8),
    "boxes": lambda plot: plot.boxes("m", [0.1, 0.5], 0.2, [0.3, 0.7], 0.6, "ink"),
}


@pytest.mark.parametrize("mark", MARKS.values(), ids=MARKS)
def test_a_figure_four_times_as_wide_has_marks_four_times_as_large(drawn, mark):
    small, large = (drawn(lambda f: mark(bare(f)), (800 * k, 450 * k)) for k in (1, 4))
    assert ink_box(large) / 4 == pytest.approx(ink_box(small), abs=1.5)


@pytest.mark.parametrize("hollow", [False, True])
def test_a_marker_looks_the_same_alone_and_in_a_crowd(drawn, hollow):
    def ink(x):
        canvas = drawn(lambda f: bare(f).points("m", x, 0.5, "ink", 20, hollow=hollow))
        return darkness(canvas).sum() / len(x)

    assert ink(np.linspace(0.1, 0.9, 20)) == pytest.approx(ink([0.5]), rel=0.05)


def test_a_hairline_on_a_fine_screen_carries_the_ink_of_its_width(drawn):
    def ink(size):
        canvas = drawn(lambda f: bare(f).curves("m", X, [[0.5]], "ink", alpha=0.4), size)
        column = darkness(canvas)[:, size[0] // 2]
        return column.sum(), np.count_nonzero(column)

    (usual, _), (fine, rows) = ink((1920, 1080)), ink((3840, 2160))
    assert fine == pytest.approx(2 * usual, rel=0.1)
    assert rows <= 2


@pytest.mark.parametrize("penalty", [100, 0])
def test_a_marker_on_a_log_axis_lies_on_its_curve(drawn, penalty):
    x, y = Axis(0.01, 1e4, log=True, zero=True), Axis(0.1, 100, log=True, zero=True)
    errors = {0: 0, 1: 2, 100: 10, 1e4: 50}

    def marker(figure):
        figure.plot("a", x, y, bare=True).points("m", penalty, errors[penalty], "ink")

    def curve(figure):
        figure.plot("a", x, y, bare=True).curve("m", [*errors], [*errors.values()], "ink")

    left, top, right, bottom = ink_box(drawn(marker))
    assert darkness(drawn(curve))[(top + bottom) // 2, (left + right) // 2] > 0.8
    assert texts(drawn(lambda figure: figure.plot("a", x, y))).count("0") == 2


@pytest.mark.parametrize("far", [5, 1e12, 1e300])
def test_a_curve_stops_at_the_frame(drawn, far):
    canvas = drawn(lambda f: bare(f).curve("m", [0.2, 0.5, 0.8], [-far, 0.5, far], "ink"))
    inner = canvas.figure.plots()["a"].inner
    assert ink_box(canvas)[1::2] == pytest.approx([inner.top(), inner.bottom()], abs=4)


def test_nan_leaves_a_gap(drawn):
    y = np.where(abs(X - 0.5) < 0.1, np.nan, 0.5)
    canvas = drawn(lambda f: bare(f).curve("m", X, y, "ink"))
    assert [at(canvas, x, 0.5) > 0.5 for x in (0.2, 0.5, 0.8)] == [True, False, True]


def test_a_point_outside_gets_an_edge_marker_and_nan_gets_none(drawn):
    canvas = drawn(lambda f: bare(f).points("m", [0.25, 0.75], [9, np.nan], "ink"))
    left, top, right, bottom = ink_box(canvas)
    edge = pixel(canvas, "a", 0.25, 1)
    assert [left + right, top + bottom] == pytest.approx([2 * edge.x(), 2 * edge.y()], abs=3)


def test_a_zoom_that_leaves_many_points_out_draws_no_arrows_for_them(drawn):
    def inked(ranges):
        canvas = drawn(bare)
        with canvas.drawing("test", view=View(ranges=ranges)) as figure:
            figure.arrange("a")
            bare(figure).points("m", X, 9, "ink")
        return darkness(canvas).max() > 0.5

    assert inked(()) and not inked((("a", 0, 1, 0, 1),))


def test_an_export_has_every_shape_but_those_that_are_only_for_clicking(drawn):
    left, right = (Box(QRectF(x, 300, 50, 50), "#FF000000") for x in (300, 600))
    canvas = drawn(lambda f: bare(f).sketch("m", [left, OnScreen(right)]))
    exported = Renderer(canvas, Look()).image().scaled(1280, 720)
    assert [darkness(canvas)[325, x] > 0.9 for x in (325, 625)] == [True, True]
    assert [exported.pixelColor(x, 325).black() > 200 for x in (325, 625)] == [True, False]


def test_a_density_has_its_first_row_at_the_bottom(drawn):
    values = np.kron([[1, 0], [0, 0]], np.ones((8, 8)))
    canvas = drawn(lambda f: bare(f).density("m", values, (0, 1), (0, 1), "ink"))
    assert [at(canvas, *p) > 0.5 for p in [(0.2, 0.2), (0.2, 0.8), (0.8, 0.2)]] == [1, 0, 0]


def test_costly_marks_follow_their_data_though_their_pixels_are_kept(drawn):
    def scene(height):
        def draw(figure):
            plot = bare(figure)
            plot.curves("bundle", X, height + 0.01 * np.arange(9)[:, None] * X, "ink")
            corners = np.array([[0.1, 0.3, 0.2]]), height + np.array([[0, 0, 0.1]])
            plot.facets("surface", *corners, np.array([1.0]), "ink")

        return draw

    used = drawn(scene(0.2))
    before = darkness(used)
    after = darkness(drawn(scene(0.7), on=used))
    assert (after != before).any()
    assert (after == darkness(drawn(scene(0.7)))).all()


def test_a_crowd_shows_in_full_after_the_canvas_grows(drawn):
    def draw(figure):
        bare(figure).points("m", X[::5], X[::5], "ink")

    used = drawn(draw, (720, 720))
    darkness(used)
    used.setFixedSize(1800, 720)
    assert (darkness(drawn(draw, on=used)) == darkness(drawn(draw, (1800, 720)))).all()


def test_what_a_pass_leaves_out_is_taken_away(drawn):
    canvas = drawn(lambda f: bare(f).curve("m", X, X, "ink"))
    assert list(marks(canvas, "a")) == ["m"]
    assert not darkness(drawn(bare, on=canvas)).any()


def test_labels_at_one_point_keep_clear_of_each_other_and_stay_in_the_frame(drawn):
    def draw(figure):
        plot = figure.plot("a", Axis(0, 1, ticks=()), Axis(0, 1, ticks=()))
        for x in (0.5, 1):
            for name in ("first", "second"):
                plot.label(f"{name} {x}", name, x, x)

    canvas = drawn(draw)
    assert texts(canvas) == ["first", "second"] * 2
    assert faults(canvas) == []


def test_equal_scales_keep_a_circle_round(drawn):
    turn = 2 * np.pi * X

    def draw(figure):
        plot = figure.plot("a", Axis(-2, 2), Axis(-2, 2), equal=True, bare=True)
        plot.area("m", np.cos(turn), np.sin(turn), "ink", alpha=1)

    left, top, right, bottom = ink_box(drawn(draw))
    assert right - left == pytest.approx(bottom - top, abs=1)


def test_a_long_legend_wraps_and_then_ends_in_an_ellipsis(drawn):
    keys = [Key(f"class number {k}", f"class{k}", "point") for k in range(40)]
    canvas = drawn(lambda figure: figure.board("a", legend=keys))
    *shown, last = texts(canvas)
    assert (shown, last) == ([key.label for key in keys[: len(shown)]], "…")
    assert len(shown) > 12
    assert not [fault for fault in faults(canvas) if "overlaps" in fault]
