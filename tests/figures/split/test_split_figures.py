from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt

from bvstudio.figures.kit.panel import Panel
from bvstudio.figures.kit.pointer import answer
from bvstudio.figures.kit.shapes import Text
from tests.common.cases import pages
from tests.look import click, drag, faults, marks, pixel, texts


def click_text(qtbot, canvas, panel, start):
    panels = (p for (name, _), p in canvas.figure.panels.items() if name == panel)
    shapes = (shape for p in panels for shape in p.shapes() if isinstance(shape, Text))
    at = next(shape for shape in shapes if shape.text.startswith(start)).rect.center()
    qtbot.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=at.toPoint())


def test_dragging_a_bar_or_the_arch_changes_the_counts(show, qtbot):
    canvas = show("split.information", counts=[12, 4], page="arch")
    drag(qtbot, canvas, "counts", (1, 4), (1, 12))
    assert marks(canvas, "arch")["entropy here"].y == 1
    drag(qtbot, canvas, "arch", (0.5, 0.2), (0.25, 0.2))
    assert canvas.current.settings.counts == (6, 18)


def test_the_class_picks_a_split_and_goes_down_a_branch(show, qtbot):
    canvas = show("split.node", show_best=False)
    click_text(qtbot, canvas, "scores", "Alarm")
    assert "0.094" in texts(canvas)
    assert "0.442" not in texts(canvas)
    click_text(qtbot, canvas, "flow", "D₂: Failed")
    assert [len(marks(canvas, "flow")[f"parent {k}"].x) for k in (0, 1)] == [2, 4]


def test_tokens_flow_a_branch_at_a_time(show):
    shown = marks(show("split.node", frame=2), "flow")
    assert [len(shown[f"children {k}"].x) for k in (0, 1)] == [5 + 1, 0 + 5]


def test_a_dragged_threshold_snaps_to_a_midpoint(show, qtbot):
    canvas = show("split.node", "fruit", tried="Grams", page="cuts")
    drag(qtbot, canvas, "curve", (115, 0.2), (137, 0.2))
    assert marks(canvas, "curve")["here"].x == 135
    above, below = (pixel(canvas, plot, 135, 0).x() for plot in ("points", "curve"))
    assert abs(above - below) <= 1


def test_a_point_is_added_dragged_relabelled_and_deleted(show, qtbot):
    canvas = show("split.tree", "moons", points=4, noise=0, test_share=0, brush="b", max_depth=0)

    def points(k):
        mark = marks(canvas, "plane")[f"class {k}"]
        return list(zip(mark.x.round(1), mark.y.round(1), strict=True))

    at = pixel(canvas, "plane", 4, 4)
    qtbot.mouseDClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=at)
    assert (4, 4) in points(1)
    drag(qtbot, canvas, "plane", (4, 4), (5, 5))
    click(qtbot, canvas, "plane", 5, 5)
    assert (5, 5) in points(0)
    click(qtbot, canvas, "plane", 5, 5, Qt.MouseButton.RightButton)
    assert len(points(0)) == len(points(1)) == 2


def test_a_click_opens_a_nodes_sums_and_another_overrules_it(show, qtbot):
    canvas = show("split.tree", "late")
    click_text(qtbot, canvas, "tree", "Weather")
    assert "0.317" in texts(canvas)
    click_text(qtbot, canvas, "scores", "Breakfast")
    assert "Skipped" in texts(canvas)


def test_dragging_a_boundary_overrules_its_threshold(show, qtbot):
    data = {"a": [0, 2, 8, 10], "b": [0, 10, 0, 10], "y": list("AABB")}
    canvas = show("split.tree", data, max_depth=1)
    drag(qtbot, canvas, "plane", (5, 5), (7, 5))
    assert marks(canvas, "plane")["cuts"].x[0, 0] == pytest.approx(7, abs=0.05)


def test_a_deep_tree_is_folded_and_opens_without_overlap(show, qtbot):
    canvas = show("split.tree", points=3000, max_depth=12)
    for _ in range(6):
        before = texts(canvas)
        click_text(qtbot, canvas, "tree", "+")
        assert texts(canvas) != before
        assert faults(canvas) == []


def test_a_click_on_the_error_curve_chooses_the_depth(show, qtbot):
    canvas = show("split.tree", page="depth")
    click(qtbot, canvas, "errors", 1, 10)
    assert len(marks(canvas, "plane")["cuts"].x) == 1


def test_a_row_is_traced_to_its_leaf(show):
    shown = texts(show("split.tree", "late", page="trace", row=2))
    assert {"Travel = Bus", "Weather = Wet", "Answer: Late"} <= set(shown)


def test_twelve_classes_have_twelve_marks(show):
    canvas = show("split.node", {"x": list(range(12)), "y": list("abcdefghijkl")})
    shown, theme = marks(canvas, "flow"), canvas.figure.theme
    roles = [shown[f"parent {k}"].role for k in range(12)]
    assert roles == [shown[f"children {k}"].role for k in range(12)]
    assert len({(theme.colour(role), theme.symbol(role)) for role in roles}) == 12


def test_surprise_can_be_shown_before_entropy(show):
    shown = texts(show("split.information", page="surprise"))
    assert "II: 2.00" in shown
    assert not [text for text in shown if "entropy" in text or "−p log" in text]


def test_a_long_table_goes_to_a_row(show):
    data = {"x": [10 * i + 0.5 for i in range(1, 201)], "y": list("AB" * 100)}
    assert "1500.5" not in texts(show("split.node", data, page="rows"))
    assert "1500.5" in texts(show("split.node", data, page="rows", row=150))


def test_the_depth_axis_holds_still_as_the_tree_shrinks(show):
    free, held = (show("split.tree", page="depth", min_leaf=rows) for rows in (1, 20))
    assert free.figure.plots()["errors"].x == held.figure.plots()["errors"].x


def test_a_large_world_draws_a_sample_and_says_so(show):
    canvas = show("split.tree", points=10_000, max_depth=8)
    assert sum(len(marks(canvas, "plane")[f"class {k}"].x) for k in range(3)) == 1000
    assert "1,000 of 5,000 drawn" in texts(canvas)
    assert faults(canvas) == []


def test_the_curve_of_surprise_can_be_held_back(show):
    canvas = show("split.information", page="surprise", show_curve=False)
    assert "surprise" not in marks(canvas, "surprise")
    assert not [text for text in texts(canvas) if "log" in text]


def test_the_boxes_of_surprise_stand_side_by_side_about_the_entropy(show):
    shown = marks(show("split.information", page="average", counts=[8, 4, 2, 2]), "average")
    corners = [(shown[f"term {k}"].x.min(), shown[f"term {k}"].y.max()) for k in range(4)]
    assert corners == [(0, 1), (0.5, 2), (0.75, 3), (0.875, 3)]
    assert set(shown["entropy"].y) == {1.75}


def test_a_tie_is_starred_in_the_tree(show):
    tied = texts(show("split.tree", {"a": [0, 1], "b": [0, 1], "y": ["A", "B"]}))
    assert {"a*", "≤ 0.5", "* came first in a tie"} <= set(tied)
    assert "A*" in texts(show("split.tree", {"a": [0, 0], "y": ["A", "B"]}))
    assert not [text for text in texts(show("split.tree", "late")) if "*" in text]


def test_a_homework_tree_of_depth_four_shows_whole(show):
    canvas = show("split.tree", "late", overruled=[[[], "Breakfast"]])
    assert texts(canvas).count("H = 0") == 10
    assert faults(canvas) == []


def test_eight_features_are_all_in_the_table(show):
    data = {f"f{i}": list("uvuv") for i in range(8)} | {"y": list("AABB")}
    assert "f7 (tie)" in texts(show("split.node", data))


@pytest.mark.parametrize(
    ("demo", "pages"),
    [("split.node", ("split", "cuts")), ("split.tree", ("tree", "node", "depth", "regrow"))],
)
def test_twenty_classes_are_all_named(show, demo, pages, usual_fonts):
    names = [f"kind {k}" for k in range(20)]
    data = {"u": list(range(60)), "v": [i * 7 % 60 for i in range(60)], "sort": names * 3}
    for page in pages:
        canvas = show(demo, data, page=page)
        assert {"sort:", *names} <= set(texts(canvas)), page
        assert faults(canvas) == [], page


def test_dots_mark_the_rows_that_regrown_trees_dispute(show):
    canvas = show("split.tree", page="regrow", max_depth=10)
    assert f"{len(marks(canvas, 'plane')['disputed'].x) / 240:.0%}" in canvas.figure.caption
    assert not len(marks(show("split.tree", page="regrow", frame=0), "plane")["disputed"].x)


@pytest.mark.parametrize("rows", [10_000, 100_000])
@pytest.mark.parametrize(
    ("demo", "pages"), [("split.node", ("split", "cuts")), ("split.tree", ("tree", "rules"))]
)
def test_a_large_table_stays_readable(show, demo, pages, rows, usual_fonts):
    for page in pages:
        assert faults(show(demo, "blobs", points=rows, page=page)) == [], page


def test_a_thresholds_score_is_level_between_neighbouring_values(show):
    canvas = show("split.node", {"x": [1, 2, 4, 8], "y": list("AABB")}, page="cuts")
    curve = marks(canvas, "curve")["score"]
    assert list(curve.x) == [1, 2, 2, 4, 4, 8]
    # 1 − ¾ H(⅓) for a cut that parts one row from three.
    assert curve.y == pytest.approx([0.3113, 0.3113, 1, 1, 0.3113, 0.3113], abs=1e-4)


@pytest.mark.parametrize(
    ("branching", "heading"), [("multiway", "Gini"), ("binary", "Gini (CART)")]
)
def test_cart_is_named_only_for_two_branches(show, branching, heading):
    table = {"colour": list("rrggbbww"), "y": list("AABBABAB")}
    shown = texts(show("split.node", table, page="ranking", branching=branching))
    assert shown[shown.index("bar: the share of Gini(D) removed") - 1] == heading


def test_the_three_criteria_share_one_scale(show):
    """Cutting AAB from B removes 0.311 of 1 bit, with S = 0.811, and Gini falls from ½ to ⅓."""
    canvas = show("split.node", {"x": [1, 1, 1, 2], "y": list("AABB")}, page="ranking")
    bars = marks(canvas, "ranking")
    for criterion, share in (("gain", 0.3113), ("gain_ratio", 0.3837), ("gini", 1 / 3)):
        bar, track = (bars[f"{criterion} 0{part}"].x for part in ("", " track"))
        assert (bar.max() - bar.min()) / (track.max() - track.min()) == pytest.approx(
            share, abs=1e-4
        )


@pytest.mark.parametrize(
    ("counts", "terms"), [("8,4,2,2", 4), ("9,8,7,6,5,4,3", 2), ("2,2,2,2,2,2,2,2", 1)]
)
def test_a_sum_over_many_classes_shows_its_ends(show, counts, terms):
    assert " ".join(texts(show("split.information", counts=counts))).split().count("log") == terms


@pytest.mark.parametrize("page", ["ranking", "rows", "working"])
def test_long_names_still_differ_when_shortened(show, page):
    table = Path(__file__).parents[2] / "cases" / "long_names.csv"
    names = [text for text in texts(show("split.node", table, page=page)) if text.startswith("How")]
    assert {("first" in name, "second" in name) for name in names} == {(True, False), (False, True)}


@pytest.mark.parametrize("demo", ["split.node", "split.tree"])
def test_a_long_branch_name_is_written_out_where_there_is_room(show, usual_fonts, demo):
    table = Path(__file__).parents[2] / "cases" / "long_names.csv"
    shown = " ".join(texts(show(demo, table)))
    assert "Somewhat dissatisfied" in shown
    assert "Somewhat dissatisfi…" not in shown


STEPS = {"x": [1, 2, 3, 4, 5], "z": [2, 1, 1, 2, 1], "y": [1.5, 2.5, 2, 6.5, 7.5]}
GAPS = Path(__file__).parents[2] / "cases" / "scattered_gaps.csv"


def test_one_number_gives_a_staircase_whose_cut_can_be_dragged(show, qtbot):
    canvas = show("split.tree", STEPS, label="y", features=["x"], max_depth=1)
    stairs = marks(canvas, "plane")["staircase"]
    assert (list(stairs.x[1:3]), list(stairs.y)) == ([3.5, 3.5], [2, 2, 7, 7])
    drag(qtbot, canvas, "plane", (3.5, 4.5), (2.5, 4.5))
    assert marks(canvas, "plane")["staircase"].y == pytest.approx([2, 2, 16 / 3, 16 / 3])


def test_two_numbers_give_tiles_with_their_means(show):
    canvas = show("split.tree", STEPS, label="y", features=["x", "z"], max_depth=1)
    assert [texts(canvas).count(mean) for mean in ("2.000", "7.000")] == [2, 2]


def test_one_click_takes_the_next_split_of_a_tie(show, qtbot):
    canvas = show("split.tree", {"a": list("ppqq"), "b": list("rrss"), "y": list("AABB")})
    for now, then in (("a*", "b*"), ("b*", "a*")):
        shapes = (s for p in canvas.figure.panels.values() for s in p.shapes())
        rect = next(s for s in shapes if isinstance(s, Text) and s.text == now).rect
        at = QPoint(int(rect.right()) - 3, int(rect.center().y()))
        qtbot.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=at)
        assert then in texts(canvas)
    assert canvas.current.settings.overruled == ()


def test_a_row_that_lacks_the_feature_stays_hollow_in_the_parent(show):
    shown = marks(show("split.node", GAPS), "flow")
    assert [len(shown[key].x) for key in ("children 0", "children 1", "left 1")] == [4, 3, 1]


@pytest.mark.parametrize("demo", ["split.node", "split.tree"])
@pytest.mark.parametrize("features", [["x"], ["x", "z"], ["kind", "z"]])
@pytest.mark.parametrize("label", ["y", "class"])
def test_every_page_draws_numbers_and_gaps_cleanly(show, usual_fonts, demo, features, label):
    data = STEPS | {"x": [1, None, 3, 4, 5], "kind": [None, *"ppqq"], "class": list("AABBA")}
    canvas = show(demo, data, label=label, features=features, test_rows="5", branching="binary")
    for scene in pages(canvas.outcome.scene):
        canvas.show_outcome(canvas.outcome, scene.view)
        assert faults(canvas) == []


@pytest.mark.parametrize("demo", ["split.node", "split.tree"])
def test_no_page_tells_paper_to_click(show, demo):
    canvas = show(demo, {"a": list("ppqq"), "b": list("rrss"), "y": list("AABB")})
    for scene in pages(canvas.outcome.scene):
        canvas.show_outcome(canvas.outcome, scene.view)
        assert "Click" not in " ".join(texts(canvas))


def test_hovering_on_the_scores_says_what_a_click_does(show):
    figure = show("split.tree", page="node").figure
    at = figure.panels["scores", Panel].rect.center()
    assert answer(figure, at, "hover")() == "Click a feature to split on it."


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ([0.36, 0.403], "0.3815"),
        ([815.9314, 837.7233], "827"),
        ([2013.3333333, 2013.5], "2013.4"),
        ([1.0000001, 1.0000004], "1.0000003"),
        ([-3.1415926, -3.1315926], "−3.14"),
    ],
)
def test_a_threshold_has_the_digits_that_part_the_rows(show, values, shown):
    assert f"≤ {shown}" in texts(show("split.tree", {"x": values, "y": ["A", "B"]}))


def test_a_short_threshold_leaves_held_out_rows_on_their_side(show):
    """The midpoint is 10.3333335, just above the held-out row, which 10.3 would send right."""
    data = {"x": [10, 10.666667, 10.333333], "y": list("ABA")}
    assert "≤ 10.4" in texts(show("split.tree", data, test_rows="3"))


def test_the_roots_name_is_written_out_when_lower_ones_have_no_room(show, usual_fonts):
    name = "distance to the nearest bus station"
    data = {name: list(range(16)), "y": list(range(16))}
    shown = texts(show("split.tree", data, label="y", max_depth=3))
    assert name in shown
    assert [text for text in shown if text.endswith("…")]


def test_a_split_with_many_branches_shows_its_first_few(show):
    kinds = [f"kind {k}" for k in range(30)]
    data = {"side": ["left"] * 30 + ["right"] * 30, "sort": kinds * 2}
    canvas = show("split.tree", data | {"y": list("AB" * 15 + "C" * 30)})
    assert {"left", "kind 0", "kind 1"} <= set(texts(canvas))
    assert faults(canvas) == []


def test_the_working_of_many_branches_shows_those_that_are_drawn(show):
    data = {"sort": [f"kind {k // 3}" for k in range(36)], "y": list("AAB" * 12)}
    shown = " ".join(texts(show("split.node", data)))
    assert "H(D₁)" in shown
    assert "H(D₁₂)" not in shown


def test_a_winning_value_is_bold_in_a_form_that_qt_takes(show):
    canvas = show("split.node", page="cuts", branching="binary")
    assert {type(cell.bold) for row in canvas.words.tables["values"].rows for cell in row} == {bool}


def test_a_cut_between_whole_days_is_a_day(show, tmp_path):
    table = tmp_path / "days.csv"
    table.write_text("day,y\n2025-04-03,A\n2025-04-04,A\n2025-04-05,B\n2025-04-06,B\n")
    assert "≤ 2025-04-04" in texts(show("split.tree", table, label="y", features=["day"]))


def test_a_perfect_regression_tree_has_an_error_of_zero(show):
    data = {"x": list(range(7)), "y": [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24]}
    assert show("split.tree", data, label="y", max_depth=6).words.facts["train_error"] == "0"
