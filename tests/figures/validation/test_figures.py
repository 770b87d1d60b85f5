import numpy as np
import pytest
from PySide6.QtCore import Qt

from bvstudio.figures.kit.shapes import Text
from tests.common.cases import pages
from tests.look import click, faults, marks, texts

FIVE = {"x": [1, 2, 3, 4, 5], "y": [1, 2, 3, 4, 10]}
BY_HAND = {"folds": 2, "max_degree": 0, "shuffle": False, "page": "folds"}


def test_a_fold_shows_its_fit_and_residuals(show):
    canvas = show("validation.folds", FIVE, frame=1, **BY_HAND)
    data = marks(canvas, "data")
    assert (data["train"].y.tolist(), data["validation"].y.tolist()) == ([4, 10], [1, 2, 3])
    assert data["fit"].y == pytest.approx(7)
    assert data["residuals"].y == pytest.approx(np.array([[1, 7], [2, 7], [3, 7]]))
    assert "25.7" in texts(canvas)
    assert "34.0" not in texts(canvas)


def test_large_errors_keep_their_digits_in_the_table(show):
    shown = texts(show("validation.folds", FIVE | {"y": [1000 * y for y in FIVE["y"]]}, **BY_HAND))
    assert {"Mean squared error, in units of 10⁶", "25.7", "34.0", "29.8"} <= set(shown)


def test_the_validation_rows_come_with_the_honest_way(show):
    for honest in (False, True):
        canvas = show("validation.leaderboard", page="sets", show_honest=honest)
        assert ("validation" in marks(canvas, "data")) == honest
        assert ("validation" in " ".join(texts(canvas)).lower()) == honest


def test_clicks_on_the_strip_and_the_table_choose_a_fold(show, qtbot):
    canvas = show("validation.folds", FIVE, frame=0, **BY_HAND)
    click(qtbot, canvas, "strip", 1100, 50)
    assert marks(canvas, "data")["validation"].y.tolist() == [4, 10]
    shapes = (shape for panel in canvas.figure.panels.values() for shape in panel.shapes())
    cell = next(shape for shape in shapes if isinstance(shape, Text) and shape.text == "25.7")
    qtbot.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=cell.rect.center().toPoint())
    assert marks(canvas, "data")["validation"].y.tolist() == [1, 2, 3]


def test_the_test_rows_stay_sealed_until_the_last_frame(show):
    for values, opened in (({"frame": 8}, False), ({"show_test": False}, False), ({}, True)):
        canvas = show("validation.folds", page="folds", **values)
        assert ("test" in marks(canvas, "data")) == opened
        assert ("sealed" in texts(canvas)) != opened


@pytest.mark.parametrize("page", ["folds", "errors", "holdout", "working"])
def test_a_hidden_winner_is_not_given_away(show, page):
    canvas = show("validation.folds", page=page, show_winner=False)
    shown = " ".join(texts(canvas))
    assert "win" not in shown
    assert f"{min(canvas.outcome.result.cv_error):.3g}" not in shown


def test_a_click_on_the_table_shows_that_models_working(show, qtbot):
    canvas = show("validation.folds", page="working", sweep="penalty")
    shapes = (shape for panel in canvas.figure.panels.values() for shape in panel.shapes())
    cell = next(shape for shape in shapes if isinstance(shape, Text) and shape.text == "10")
    qtbot.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=cell.rect.center().toPoint())
    assert "Working for λ = 10" in texts(canvas)


def test_the_dashed_line_is_one_standard_error_above_the_winner(show):
    limit = marks(show("validation.folds", FIVE, **BY_HAND | {"page": "errors"}), "curve")[
        "near limit"
    ]
    # With two folds, mean + SE is the larger of their errors.
    assert limit.y == pytest.approx(34)


@pytest.mark.parametrize("page", ["folds", "errors", "working"])
def test_standard_errors_can_wait(show, page):
    shown = " ".join(texts(show("validation.folds", page=page, frame=7, show_spread=False)))
    assert "SE" not in shown and "±" not in shown


def test_the_contests_axes_hold_still_as_the_public_rows_grow(show):
    def axes(**values):
        plots = show("validation.leaderboard", page="universes", **values).figure.plots()
        return [(plot.y.low, plot.y.high) for plot in plots.values()]

    assert axes() == axes(public_points=300)


def test_the_variance_over_all_universes_can_wait(show):
    canvas = show("validation.choose_k", page="fits", show_verdict=False)
    assert "variance" not in marks(canvas, "variance")
    words = canvas.outcome.describe(canvas.current.view)
    assert f"{canvas.outcome.result.fit_variance[-1]:.3g}" not in str(words)


def test_each_hold_out_rings_its_own_lowest_error(show):
    canvas = show("validation.folds", page="holdout")
    picks = marks(canvas, "errors")["picks"]
    assert picks.y.tolist() == canvas.outcome.result.fold_errors.min(axis=0).tolist()
    assert f"pick {len(set(picks.x))} different models" in canvas.figure.caption


def test_private_scores_wait_for_the_reveal(show):
    for values, revealed in (({"frame": 100}, False), ({"show_private": False}, False), ({}, True)):
        canvas = show("validation.leaderboard", **values)
        result, peeks = canvas.outcome.result, marks(canvas, "peeks")
        assert peeks["public"].y[-1] == result.public.min()
        assert ("private" in peeks) == revealed
        assert (f"{result.winner.private[0]:.3f}" in " ".join(texts(canvas))) == revealed


def test_the_leaderboards_tables_have_a_page_of_their_own(show):
    for page in ("board", "sets", "universes", "tables"):
        shown = texts(show("validation.leaderboard", page=page, universes=3))
        assert ("Private" in shown or "Honest" in shown) == (page == "tables")


def test_a_large_table_of_folds_gives_way_to_a_plot_after_the_winner(show):
    for frame, plotted in ((7, False), (8, True)):
        plots = show("validation.folds", page="folds", frame=frame).figure.plots()
        assert ("errors" in plots) == plotted


def test_a_click_opens_a_universe(show, qtbot):
    canvas = show("validation.leaderboard", page="universes", universes=3, show_honest=False)
    dots = marks(canvas, "universes")["test"]
    click(qtbot, canvas, "universes", dots.x[2], dots.y[2])
    peeks = marks(canvas, "peeks")
    assert (peeks["public"].y[-1], peeks["private"].y[-1]) == pytest.approx((dots.x[2], dots.y[2]))


def test_each_ks_mean_is_that_of_its_dots(show):
    plotted = marks(show("validation.choose_k", show_holdout=True), "estimates")
    assert plotted["mean"].y == pytest.approx(plotted["universes"].y.reshape(6, -1).mean(axis=1))
    hidden = marks(show("validation.choose_k", show_truth=False, show_verdict=False), "estimates")
    assert list(hidden) == ["universes"]


@pytest.mark.parametrize(
    ("demo", "data", "values"),
    [
        ("folds", "auto", {"folds": 1000, "frame": 150, "max_degree": 15}),
        ("folds", "lecture", {"max_degree": 15}),
        ("folds", None, {"folds": 20, "frame": 20, "sweep": "penalty"}),
        ("leaderboard", "auto", {"page": "sets"}),
        ("choose_k", None, {"fold_counts": "2,3,4,5,6,7", "show_holdout": True}),
    ],
)
def test_crowded_figures_stay_legible(show, usual_fonts, demo, data, values):
    assert faults(show(f"validation.{demo}", data, **values)) == []


def test_the_error_curve_opens_and_marks_both_choices(show):
    given = {"x": "horsepower", "y": "mpg", "test_share": 0, "folds": 392}
    plotted = marks(show("validation.folds", "auto", **given), "curve")
    # James et al., Figure 5.4: the least is at degree 7, and degree 2 is about as good.
    assert (plotted["winner"].x.tolist(), plotted["one SE"].x.tolist()) == ([7], [2])


def test_many_folds_are_plotted_and_not_tabled(show):
    canvas = show(
        "validation.folds", {"x": range(6), "y": [0] * 5 + [6]}, frame=5, **BY_HAND | {"folds": 6}
    )
    assert marks(canvas, "errors")["validation points"].y == pytest.approx([1.2**2])


def test_misclassified_validation_rows_are_ringed(show):
    table = {"u": [1, 2, 3, 7, 8, 9], "c": list("aabbbb")}
    given = {"label": "c", "candidates": [1], "folds": 2, "shuffle": False}
    # Fold 1 holds u = 1, 3 and 7, and the nearest training row to 3 is the a at 2.
    assert marks(show("validation.folds", table, frame=1, **given), "data")["wrong"].x.tolist() == [
        3
    ]


@pytest.mark.parametrize(
    ("data", "values"),
    [
        ("screening", {}),
        ("patients", {"group": "patient"}),
        ("prices", {"time": "day", "folds": 12}),
        ("sparse", {"sweep": "penalty", "penalty_kind": "lasso"}),
    ],
)
def test_every_page_of_each_scheme_is_legible(show, usual_fonts, data, values):
    canvas = show("validation.folds", data, **values)
    for scene in pages(canvas.outcome.scene):
        for frame in (0, 2, -1):
            canvas.show_outcome(canvas.outcome, scene.edited({"frame": frame}).view)
            assert faults(canvas) == [], (scene.view.page, frame)


def test_a_wild_mean_is_drawn_and_told_only_where_means_show(show):
    wild = {"max_degree": 10, "penalty": 0, "design": "random", "public_points": 2}
    for page, told in (("board", False), ("sets", False), ("tables", True), ("universes", True)):
        canvas = show("validation.leaderboard", page=page, **wild)
        assert ("wild universe" in canvas.figure.notice) == told
    assert canvas.figure.plots()["tendency"].strays == []


def test_folds_too_large_for_their_rows_numbers_give_their_size(show):
    assert texts(show("validation.folds", page="folds", points=200)).count("40 rows") == 5


def test_a_hold_out_that_ties_says_so(show):
    data = {"x": [1, 2, 3, 4, 5, 6, 21, 22, 23, 24, 25, 26], "y": list("A" * 6 + "B" * 6)}
    assert "wins a tie" in show("validation.folds", data, page="holdout", folds=2).figure.caption
    assert "tie" not in show("validation.folds", page="holdout").figure.caption


@pytest.mark.parametrize("page", ["errors", "folds", "holdout"])
def test_a_winner_far_better_than_the_mean_stays_in_the_frame(show, page):
    x = np.arange(40.0)
    canvas = show("validation.folds", {"x": x, "y": 100 * x + np.sin(7 * x)}, page=page)
    plot = canvas.figure.plots()["curve" if page == "errors" else "errors"]
    assert {"winner", "picks"} & set(plot.marks)
    assert not {"winner", "picks"} & set(plot.strays)


def test_the_leaders_private_error_stays_in_the_frame(show):
    for seed in range(1, 6):
        wild = {"max_degree": 10, "penalty": 0, "design": "random", "public_points": 2}
        canvas = show("validation.leaderboard", seed=seed, universes=10, **wild)
        assert "private now" not in canvas.figure.plots()["peeks"].strays


def test_an_exact_line_has_an_error_of_zero_inside_the_frame(show):
    x = np.arange(20) / 7
    canvas = show("validation.folds", {"x": x, "y": 0.3 * x + 0.1}, max_degree=3)
    assert "degree 1, with mean error 0 ± 0." in canvas.figure.caption
    assert "winner" not in canvas.figure.plots()["curve"].strays
