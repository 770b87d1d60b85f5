from datetime import date

import numpy as np
import pytest

from bvstudio.data.reader import read_table, read_text, summary
from bvstudio.data.reader.mapping import read_columns
from bvstudio.data.reader.options import ReadOptions
from bvstudio.notices import UserError


def test_summary(read):
    assert summary(read("day,x,c\n2024-01-05,1.5,a\n2024-01-06,,b\n").table) == {
        "rows": 2,
        "columns": [
            {"name": "day", "kind": "date", "missing": 0, "first": ["2024-01-05", "2024-01-06"]},
            {"name": "x", "kind": "number", "missing": 1, "first": [1.5, None]},
            {"name": "c", "kind": "text", "missing": 0, "first": ["a", "b"]},
        ],
        "notices": [],
    }


def test_what_is_not_a_file(tmp_path):
    with pytest.raises(UserError, match=r"no file .*pengiuns.* penguins"):
        read_table(tmp_path / "pengiuns")
    with pytest.raises(UserError, match="folder"):
        read_table(tmp_path)


def test_options_take_the_command_lines_words(read):
    assert ReadOptions(delimiter="\\t", decimal="comma", header_row="2", date_order="DMY") == (
        ReadOptions(delimiter="tab", decimal=",", header_row=2, date_order="dmy")
    )
    assert read("a:b\n1:2\n", delimiter=":").cells == {"a": [1], "b": [2]}
    assert read("a,b\nc,d\n", delimiter="none").cells == {"a,b": ["c,d"]}


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("encoding", "klingon"),
        ("encoding", "zip"),
        ("delimiter", "ab"),
        ("delimiter", ""),
        ("decimal", ";"),
        ("header_row", -1),
        ("header_row", "top"),
        ("last_row", 0),
        ("kind", ["x=colour"]),
        ("kind", ["z=text"]),
        ("kind", ["x=date"]),
        ("missing", ["z=0"]),
        ("date_order", "ydm"),
        ("sheet", "data"),
    ],
)
def test_bad_options_are_named(read, option, value):
    with pytest.raises(UserError) as refusal:
        read("x\n1\n", **{option: value})
    assert refusal.value.setting == option


def test_the_row_limit(read):
    assert read_text("title\nx,y\n" + "1,2\n" * 200_000 + "Source: us\n", "t").rows == 200_000
    for rows in (200_001, 300_000):
        with pytest.raises(UserError, match="200,000 rows"):
            read("x,y\n" + "1,2\n" * rows)


def test_the_column_limit(read):
    assert len(read(("1," * 500 + "," * 2_000 + "\n") * 2).cells) == 500
    for columns in (501, 5_000):
        with pytest.raises(UserError, match="500 columns"):
            read(("1," * columns + "\n") * 2)


def test_the_size_limit(tmp_path):
    path = tmp_path / "big.csv"
    with path.open("wb") as file:
        file.truncate(50 * 2**20 + 1)
    with pytest.raises(UserError, match="50 MB"):
        read_table(path)


def test_progress_only_rises():
    shares = []
    read_text("x,c\n" + "".join(f"{i},c{i}\n" for i in range(9_000)), "t", tick=shares.append)
    assert len(shares) > 20
    assert np.all(np.diff([0, *shares, 1]) > -1e-12)


def test_a_mapping_of_columns():
    table = read_columns(
        {
            "x": range(3),
            "y": [1.234, None, np.float32(2)],
            "z": np.array([1, np.inf, np.nan]),
            "c": ("a", "None", None),
            "on": np.array([True, False, True]),
            "day": [date(2024, 1, 31), None, "2024-02-01"],
            7: np.array(["2024-01-31", "NaT", "2024-02-01"], dtype="datetime64[ns]"),
        }
    )
    assert {c["name"]: c["first"] for c in summary(table)["columns"]} == {
        "x": [0, 1, 2],
        "y": [1.234, None, 2],
        "z": [1, None, None],
        "c": ["a", "None", None],
        "on": ["True", "False", "True"],
        "day": ["2024-01-31", None, "2024-02-01"],
        "7": ["2024-01-31", None, "2024-02-01"],
    }
    assert "“inf” (row 2)" in table.notices[0].message


def test_a_data_frame_is_known_by_its_columns_and_items():
    class Frame:
        columns = ("x", "x")

        def items(self):
            return zip(self.columns, np.eye(2), strict=True)

    assert read_columns(Frame()).names("number") == ["x", "x (2)"]


@pytest.mark.parametrize(
    "source",
    [5, [1, 2], np.eye(2), {}, {"x": []}, {"x": 1}, {"x": "ab"}, {"x": [[1]]}, {1: [1], 2: [1, 2]}],
)
def test_anything_else_is_refused(source):
    with pytest.raises(UserError):
        read_columns(source)
