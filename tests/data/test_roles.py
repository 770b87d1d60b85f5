from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from bvstudio.api import open_data
from bvstudio.data.builtin import builtin
from bvstudio.data.roles import roles_of, with_roles
from bvstudio.data.table import Table
from bvstudio.demos import DEMOS, load_demo
from bvstudio.notices import UserError
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene

CASES = Path(__file__).parents[1] / "cases"
SIX = [3, 1, 4, 1.5, 9, 2.6]


def columns(demo, data, *keys, **given):
    values = new_scene(demo, open_data(data), given).values
    return tuple(values[key] for key in keys)


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("row_index.csv", ("hours", "score")),
        ("ones_column.csv", ("x", "y")),
        ("y_before_x.csv", ("x", "y")),
        ("years.csv", ("year", "price")),
        ("one_day.csv", ("when", "temp")),
        ("elapsed.xlsx", ("elapsed", "yield")),
    ],
)
def test_every_regression_demo_opens_on_the_same_columns(file, expected):
    demos = [demo for demo in DEMOS if "regression" in load_demo(demo).uses]
    assert len(demos) > 4
    assert {columns(demo, CASES / file, "x", "y") for demo in demos} == {expected}


def test_real_tables_open_on_their_usual_columns(reference_dir):
    x, y = columns("fit.curve", reference_dir / "wild/real_estate_taiwan.xlsx", "x", "y")
    assert x.startswith("X3 distance") and y.startswith("Y house price")
    books = reference_dir / "textbooks"
    assert columns("fit.curve", books / "advertising.csv", "x", "y") == ("TV", "Sales")
    assert columns("fit.curve", books / "prostate.csv", "x", "y") == ("lcavol", "lpsa")


def test_identifiers_and_remarks_are_neither_label_nor_feature():
    assert columns("split.node", CASES / "guest_id.csv", "features", label="stayed") == (("room",),)
    assert columns("split.tree", CASES / "remarks_last.csv", "label", "features") == (
        "came",
        ("sky",),
    )


@pytest.mark.parametrize(
    ("name", "cells", "role"),
    [
        ("PassengerId", [1, 2, 3, 4, 5, 6], "ignored"),
        ("", [0, 1, 2, 3, 4, 5], "ignored"),
        ("Unnamed: 0", [7, 2, 40, 3, 11, 5], "ignored"),
        ("name", [*"abcdef"], "ignored"),
        ("one", [1] * 6, "ignored"),
        ("seldom", [1, 2, None, None, None, None], "ignored"),
        ("train", [*"TFTTFT"], "ignored"),
        ("part", ["train", "test", "train", "Train", "val", "test"], "ignored"),
        ("travel", ["train", "bus", "train", "car", "bus", "car"], "input"),
        ("test", [0, 1, 1, 0, 1, 0], "input"),
        ("week", [1, 2, 3, 4, 5, 6], "input"),
        ("day", [1, 2, 3, 4, 5, 6], "input"),
        ("paid", [12, 30, 25, 41, 18, 7], "input"),
        ("shop_id", [1, 1, 2, 2, 3, 3], "input"),
        ("Target", [5, 3, 2, 8, 8, 1], "target"),
    ],
)
def test_a_first_column_gets_its_role(tmp_path, name, cells, role):
    rows = zip([name, *cells], ["u", *SIX], ["v", *SIX[::-1]], strict=True)
    path = tmp_path / "t.csv"
    path.write_text("".join(f"{'' if a is None else a},{u},{v}\n" for a, u, v in rows))
    last = "input" if role == "target" else "target"
    assert list(open_data(path).roles.values()) == [role, "input", last]


def test_text_of_2000_values_is_no_default_input():
    rows = np.arange(20_000)
    cells = {"town": [f"t{row % 2000}" for row in rows], "size": rows % 7, "kind": rows % 2}
    assert new_scene("split.tree", Table.of("t", cells)).settings.features == ("size",)


def test_x_is_the_most_related_input_and_classes_are_no_y():
    cells = {"noise": SIX, "falling": [9, 7, 6, 4, 2, 1], "size": [1, 2, 4, 5, 7, 9]}
    for classes in ([*"aabbab"], [0, 0, 1, 1, 0, 1]):
        data = cells | {"kind": classes}
        assert columns("fit.curve", data, "x", "y") == ("falling", "size")
        assert columns("split.node", data, "label") == ("kind",)
    assert columns("fit.curve", {"x": SIX} | cells, "x", "y") == ("x", "size")


def test_numbered_columns_go_in_pairs():
    cells = {"X1": SIX, "X2": SIX[::-1], "Y1": [1, 2, 4, 5, 7, 9], "Y2": [2, 3, 4, 5, 7, 9]}
    assert columns("fit.curve", cells, "x", "y") == ("X1", "Y1")
    assert columns("fit.curve", cells, "x", y="Y2") == ("X2",)


@pytest.mark.parametrize(
    ("prices", "classes", "low"),
    [
        ([3, 1, 4, 1.5, 9, 2.6], ("price < 3", "price ≥ 3"), 3),
        ([1.5, 2.5, 3.14159, 4.5], ("price < 3.14", "price ≥ 3.14"), 2),
        ([0.5, 0.5, 0.5, 0.5, 2, 3, 4], ("price < 2", "price ≥ 2"), 4),
    ],
)
def test_a_classifier_cuts_a_target_of_amounts_at_its_median(prices, classes, low):
    table = open_data({"rooms": np.arange(len(prices)) % 2, "price": prices})
    rows = run(new_scene("fit.boundary", table)).result.rows
    assert (rows.classes, (rows.everyone.y == 0).sum()) == (classes, low)
    with pytest.raises(UserError, match="is continuous"):
        new_scene("split.node", table, {"label": "price", "criterion": "gain"})


def test_a_boundary_opens_on_the_two_features_that_tell_most():
    kind, noise = [*"aaaabbbb"], [1, 8, 3, 6, 2, 7, 4, 5]
    cells = {"noise": noise, "fair": [1, 2, 3, 5, 4, 6, 7, 8], "good": range(8), "kind": kind}
    assert columns("fit.boundary", cells, "features") == (("fair", "good"),)
    cells = {"noise": [*"uvuvuvuv"], "fair": [*"uuuvuvvv"], "good": [*"uuuuvvvv"], "kind": kind}
    assert columns("fit.boundary", cells, "features") == (("fair", "good"),)


@pytest.mark.parametrize("demo", ["fit.boundary", "descent.training", "validation.folds"])
def test_features_whose_gaps_cost_most_rows_are_no_default_except_in_trees(demo):
    table = open_data(CASES / "scattered_gaps.csv")
    assert run(new_scene(demo, table)).result.settings.features == ("colour",)
    assert new_scene("split.tree", table).settings.features == ("colour", "size", "skin")


@pytest.mark.parametrize("demo", ["descent.training", "validation.folds"])
def test_a_target_of_zeros_and_ones_is_classified_unless_x_is_named(demo):
    cells = {"a": SIX, "b": SIX[::-1], "passed": [0, 1, 0, 1, 1, 0]}
    assert columns(demo, cells, "label") == ("passed",)
    assert columns(demo, cells, "label", "y", x="a") == ("", "b")


def test_a_large_table_of_classes_opens_on_little_work():
    rows = np.arange(20_000)
    cells = {"a": rows % 97, "b": rows % 89, "kind": rows % 2}
    assert columns("validation.folds", cells, "model", "candidates") == ("tree", (1, 2, 3, 4, 5, 6))
    assert columns("descent.training", cells, "steps") == (100,)


def test_a_row_number_is_x_when_there_is_nothing_else():
    assert columns("fit.curve", {"No": range(1, 7), "sales": SIX}, "x", "y") == ("No", "sales")


def test_marked_and_chosen_roles_overrule_the_guess():
    table = Table.of("t", {"a": np.array(SIX), "b": np.arange(6), "y": np.array(SIX)})
    marked = replace(table, roles={"a": "target"})
    assert roles_of(marked) == {"a": "target", "b": "input", "y": "input"}
    assert with_roles(marked, {"B": "target"}).roles == {"a": "input", "b": "target", "y": "input"}
    assert with_roles(table, {"y": "ignored"}).roles == {
        "a": "input",
        "b": "target",
        "y": "ignored",
    }
    with pytest.raises(UserError, match="has no column “z”"):
        with_roles(table, {"z": "target"})


def test_built_in_tables_keep_their_columns():
    assert columns("fit.curve", "auto", "x", "y") == ("horsepower", "mpg")
    assert columns("fit.curve", "penguins", "x", "y") == ("flipper_length_mm", "body_mass_g")
    assert len(new_scene("split.tree", builtin("penguins")).settings.features) == 7
