import pytest
from PySide6.QtCore import Qt

from bvstudio.figures.kit.shapes import Text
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
    shown = texts(show("split.information", page="surprise", show_entropy=False))
    assert "B: 2.00" in shown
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
    assert sum(len(marks(canvas, "plane")[f"class {k}"].x) for k in range(3)) == 1500
    assert "1,500 of 5,000 drawn" in texts(canvas)
    assert faults(canvas) == []
