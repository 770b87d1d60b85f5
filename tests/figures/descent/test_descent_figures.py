import numpy as np
import pytest
from PySide6.QtCore import Qt

from tests.look import click, drag, faults, marks, texts


def place(mark):
    return float(mark.x[-1]), float(mark.y[-1])


def test_the_three_plots_show_one_step(show):
    canvas = show("descent.surface", "three_points", frame=1)
    assert place(marks(canvas, "map")["path0 now"]) == pytest.approx((0.68, 0.3))
    line = marks(canvas, "data")["line"]
    assert line.y == pytest.approx(0.3 + 0.68 * line.x)
    assert place(marks(canvas, "loss")["loss0 now"]) == pytest.approx((1, 36.9516))


def test_each_step_of_the_opening_run_can_be_seen(show):
    canvas = show("descent.surface")
    path = marks(canvas, "map")["path0 ahead"]
    spots = canvas.figure.plots()["map"].place(path.x, path.y)
    assert np.hypot(*np.diff(spots[:9], axis=0).T).min() > 10
    assert not canvas.figure.plots()["map"].strays


def test_the_arrow_is_normal_to_the_contour_on_screen(show):
    canvas = show("descent.surface", "three_points", axes="equal")
    plot, arrow = canvas.figure.plots()["map"], marks(canvas, "map")["arrow"]
    pointing = np.diff(plot.place(arrow.x, arrow.y), axis=0)[0]
    # The gradient at the origin is (−68, −30), so the contour there runs along (30, −68).
    contour = np.diff(plot.place([0, 0.03], [0, -0.068]), axis=0)[0]
    assert pointing @ contour == pytest.approx(0, abs=1e-6)
    assert arrow.x[1] > 0


def test_clicking_the_standardised_map_sets_the_start_in_the_datas_units(qtbot, show):
    canvas = show("descent.surface", "three_points", scale="standard")
    click(qtbot, canvas, "map", 3, 8)
    w = 3 / (2 / 3) ** 0.5
    settings = canvas.current.settings
    assert (settings.start_w, settings.start_b) == pytest.approx((w, 8 - 2 * w), abs=0.2)
    assert place(marks(canvas, "map")["start"]) == pytest.approx((3, 8), abs=0.06)


def test_the_map_holds_still_under_a_dragged_start(qtbot, show):
    canvas = show("descent.surface")
    plot = canvas.figure.plots()["map"]
    before = plot.x.low, plot.x.high, plot.y.low, plot.y.high
    drag(qtbot, canvas, "map", place(plot.marks["start"]), (plot.x.high, plot.y.high))
    assert canvas.current.settings.start_w == pytest.approx(before[1], abs=0.05)
    assert (plot.x.low, plot.x.high, plot.y.low, plot.y.high) == pytest.approx(before)


def test_clicking_the_loss_curve_goes_back_to_a_step_of_a_diverged_run(qtbot, show):
    canvas = show("descent.surface", "three_points", rate=1, frame=-1)
    click(qtbot, canvas, "loss", 1, 100)
    assert place(marks(canvas, "map")["path0 now"]) == pytest.approx((68, 30))
    assert "0.0601" in canvas.figure.notice


def test_clicking_a_point_or_its_row_picks_out_its_share(qtbot, show):
    canvas = show("descent.surface", "three_points", page="shares")
    click(qtbot, canvas, "data", 3, 7)
    assert "Row 3 gives (−42.0, −14.0)" in canvas.figure.caption
    shown = marks(canvas, "map")
    assert place(shown["share 3"]) == pytest.approx(place(shown["arrow"]))
    table = next(panel for (name, _), panel in canvas.figure.panels.items() if name == "shares")
    cell = next(shape for shape in table.shapes() if getattr(shape, "text", "") == "−20")
    qtbot.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=cell.rect.center().toPoint())
    assert place(marks(canvas, "data")["selected"]) == (2, 5)


def test_dragging_turns_the_surface(qtbot, show):
    canvas = show("descent.surface", page="solid", turn=0)
    before = marks(canvas, "map")["start"].x
    drag(qtbot, canvas, "map", (0, 0.5), (1, 0.3))
    assert canvas.current.view.turn > 20 and canvas.current.view.tilt > 32
    assert marks(canvas, "map")["start"].x != pytest.approx(before)


def test_a_long_run_is_drawn_through_few_points_and_ends_at_its_step(show):
    canvas = show("descent.surface", "lecture", steps=100_000, frame=77_777)
    path = marks(canvas, "map")["path0"]
    assert len(path.x) < 310
    assert place(path) == tuple(canvas.outcome.result.run.weights[77_777])


def test_a_race_goes_on_after_one_runner_has_diverged(show):
    canvas = show("descent.surface", page="race", rate=1, racers="adagrad", frame=-1)
    assert place(marks(canvas, "loss")["loss1 now"])[0] == 30
    assert "diverged" in texts(canvas)


def test_hidden_answers_are_not_drawn(show):
    canvas = show("descent.surface", show_best=False, show_ahead=False)
    drawn = {key for plot in ("map", "data", "loss") for key in marks(canvas, plot)}
    assert not drawn & {"best", "least", "path0 ahead", "loss0 ahead"}


def test_the_tangent_and_the_move(show):
    shown = marks(show("descent.slope", in_phases=True, frame=1, phase=1), "curve")
    assert np.diff(shown["tangent"].y) / np.diff(shown["tangent"].x) == pytest.approx(-7)
    assert shown["move"].x == pytest.approx([-1.5, -0.8])
    assert place(shown["path0 now"]) == (-1.5, 13.25)


def test_clicking_starts_in_another_valley(qtbot, show):
    canvas = show("descent.slope", function="w^4 - 2w^2", start=0.5, rate=0.1, frame=-1)
    assert place(marks(canvas, "curve")["path0 now"]) == pytest.approx((1, -1))
    click(qtbot, canvas, "curve", -0.5, 0)
    assert place(marks(canvas, "curve")["path0 now"]) == pytest.approx((-1, -1))


def test_the_curve_is_broken_at_a_pole(show):
    curve = marks(show("descent.slope", function="1/(w - 0.123)"), "curve")["loss"]
    assert curve.x[np.isnan(curve.y)] == pytest.approx(0.123)


@pytest.mark.parametrize(
    "values",
    [
        {"page": "update", "optimizer": "adam", "scale": "standard", "batch": 3, "frame": 2345},
        {"page": "race", "racers": "plain,momentum,adagrad,rmsprop,adam", "frame": -1},
    ],
)
def test_the_fullest_pages_fit(show, values):
    assert faults(show("descent.surface", "lecture", steps=3000, **values)) == []


def test_the_arrow_never_points_past_the_lowest_point(show):
    """Standardised, the bowl is round, and each step at this rate halves the way left."""
    canvas = show("descent.surface", "lecture", scale="standard", rate=0.025, frame=1)
    lengths = []
    for frame in range(1, 12):
        canvas.edited.emit({"frame": frame})
        drawn = marks(canvas, "map")
        if "arrow" in drawn:
            (start, tip), best = drawn["arrow"].x, drawn["best"].x[0]
            lengths.append((tip - start) / (best - start))
    assert 0 < len(lengths) < 5 and lengths[-1] == pytest.approx(1) and max(lengths) < 1 + 1e-9


@pytest.mark.parametrize("demo", ["descent.slope", "descent.surface"])
@pytest.mark.parametrize(("frame", "told"), [(0, False), (-1, True)])
def test_with_the_steps_to_come_hidden_divergence_is_told_only_at_the_end(show, demo, frame, told):
    canvas = show(demo, rate=5, show_ahead=False, frame=frame)
    assert bool(canvas.figure.notice) == told


@pytest.mark.parametrize("rate", [1.08e-6, 1.4e-6, 1e-5])
def test_swings_that_overlap_on_the_map_are_seen_in_the_valleys_section(show, rate):
    canvas = show("descent.surface", "lecture", rate=rate, frame=-1)
    plot, path = canvas.figure.plots()["section"], marks(canvas, "section")["path0"]
    run = canvas.outcome.result.run
    assert path.y.flat[0] == run.loss[0]
    spots = plot.place(run.weights[:2, 0], run.loss[:2])
    assert plot.inside(spots).all() and (np.abs(np.diff(spots, axis=0)) > (40, 3)).all()
    assert plot.inner.width() > canvas.figure.plots()["map"].inner.width()
    assert faults(canvas) == []


def test_a_class_has_one_colour_in_training_and_in_fit(show):
    data = {"a": [1, 2, 3, 4, 5, 6], "b": [2, 1, 4, 3, 6, 5], "y": ["yes"] * 3 + ["no"] * 3}
    values = {"label": "y", "features": "a,b", "test_share": 0}
    trained = marks(show("descent.training", data, model="logistic", **values), "model")
    fitted = marks(show("fit.boundary", data, **values), "data")
    assert trained["train 1"].x.tolist() == fitted["class 0"].x.tolist() == [1, 2, 3]
    assert trained["train 1"].role == fitted["class 0"].role


def test_a_line_outside_the_plot_says_where_it_is(show):
    assert "this line is below" in texts(show("descent.surface", start_w=0, start_b=-50))
