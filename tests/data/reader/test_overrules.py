"""The user, or the file itself, has the last word."""

import json
from pathlib import Path

import pytest

import bvstudio
from bvstudio.api import open_data
from bvstudio.cli import main
from bvstudio.data.shaping import renamed, rows_where
from bvstudio.notices import UserError
from bvstudio.scenes.file import decode, encode
from bvstudio.scenes.outcome import report
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work

CASES = Path(__file__).parents[2] / "cases"


@pytest.mark.parametrize(
    ("file", "name", "cells"),
    [
        ("three_line_header.tab", "walk", ["yes", "yes", "no", "no"]),
        ("walk.arff", "degrees", [18, 9, 17, 8]),
        ("max_is_a_name.csv", "name", ["Ada", "Bo", "Cy", "Max"]),
        ("last_row_as_note.csv", "doors", [*"222333444", "5more"]),
        ("top_coded.csv", "kids", ["0", "0", "1", "3+", "1", "2", "3+", "2"]),
        ("leading_zeros.csv", "code", ["01", "1", "01", "1", "001", "001"]),
        ("region_na.csv", "region", ["NA", "NA", "NA", "EU", "EU", "AS", "AS", "NA"]),
        ("mixed_suffix.csv", "visits", [1500, 2000, 800]),
        ("revised_mark.csv", "year", [2019, 2020, 2021, 2022, 2023, 2024]),
        ("stacked.csv", "rain", [0, 5, 0, 7, 0, 4]),
        ("clock.csv", "clock", [8, 9.5, 11, 13.25]),
        ("elapsed.xlsx", "elapsed", [2, 8, 16, 23, 26, 30, 48]),
    ],
)
def test_awkward_tables_keep_every_row(read, file, name, cells):
    assert read((CASES / file).read_bytes()).cells[name] == cells


def test_kinds(read):
    text = "zip,n,when,date,c\n02134,1,20240131,45322,a\n10001,3+,20240201,45323,A\n"
    kinds = ["zip=text", "N=number", "when=date", "date=number", "c=text"]
    assert read(text, kind=kinds).cells == {
        "zip": ["02134", "10001"],
        "n": [1, None],
        "when": ["2024-01-31", "2024-02-01"],
        "date": [45322, 45323],
        "c": ["a", "A"],
    }


def test_what_is_missing(read):
    text = "a;b;c;d\n-999;0;none;-\n−999,00;-999;x;NA\n0;2,5;y;z\n"
    reading = read(text, missing=["-999", "b=0", "none"], not_missing=["d=-"])
    assert reading.cells == {
        "a": [None, None, 0],
        "b": [None, None, 2.5],
        "c": [None, "x", "y"],
        "d": ["-", None, "z"],
    }
    assert "“-999” is read as a missing value (lines 2–3)" in reading.said("missing_values")


def test_the_last_row(read):
    text = "k,n\na,1\nb,2\nc,3\nTotal,6\n"
    assert read(text).cells["n"] == [1, 2, 3]
    assert read(text, last_row="end").cells["n"] == [1, 2, 3, 6]
    short = read(text, last_row=3)
    assert short.cells["n"] == [1, 2] and "lines 4–5" in short.said("notes_skipped")
    with pytest.raises(UserError, match="no rows"):
        read(text, last_row=1)


def test_the_flags(tmp_path, capsys):
    path = tmp_path / "t.csv"
    path.write_text("a,b,c\n1,-999,NA\n2,5,x\n3,6,y\n")
    flags = "--kind a=text --missing -999 --not-missing NA --last-row 3"
    assert main(["table", str(path), *flags.split()]) == 0
    columns = json.loads(capsys.readouterr().out)["columns"]
    assert [column["first"] for column in columns] == [["1", "2"], [None, 5], ["NA", "x"]]


def test_categories_are_the_cells_as_written_also_after_saving(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("kids,loan\n0,yes\n1,yes\nmany,no\n2,yes\nmany,no\n1,yes\n0,yes\n2,yes\n")
    result = bvstudio.compute("split.node", data=path, categories="kids")
    # Two of eight are "no", and kids tells them apart.
    assert result["result"]["features"]["kids"]["gain"] == pytest.approx(0.8113, abs=1e-4)
    work = Work.start(new_scene("split.node", open_data(path), {}))
    kids = decode(encode(work), "t").scene.data.column("kids")
    assert (kids.kind, kids.written.levels) == ("number", ("0", "1", "2", "many"))
    shaped = renamed(rows_where(open_data(path), "loan == 'yes'"), "kids", "n")
    scene = new_scene("split.node", renamed(open_data(path), "kids", "n"), {"categories": "n"})
    assert report(scene)["result"]["best"] == "n"
    assert shaped.column("n").written.levels == ("0", "1", "2")
    assert shaped.column("n").written.values.tolist() == [0, 1, 2, 1, 0, 2]


def test_arff(read):
    reading = read(
        "% a comment\n@RELATION 'a b'\n@ATTRIBUTE 'the sky' {NA, 'wet, cold'}\n"
        "@attribute day date yyyy-MM-dd\n@attribute n REAL % why\n@attribute go{0,1}\n@DATA\n"
        "'wet, cold', 2024-01-05, 1.5, 1 % late\n\nNA,?,?,0\n{1 2024-01-07, 3 1}\n"
    )
    assert reading.cells == {
        "the sky": ["wet, cold", "NA", "NA"],
        "day": ["2024-01-05", None, "2024-01-07"],
        "n": [1.5, None, 0],
        "go": ["1", "0", "1"],
    }
    assert reading.table.roles == {"go": "target"}
    with pytest.raises(UserError, match="Line 4"):
        read("@relation r\n@attribute a real\n@data\n1,2\n")


def test_oranges_header(read):
    reading = read("go\twho\tn\tk\nno yes\tstring\tc\td\nclass\tmeta\t\t\nno\tAl\t1.5\t2\n")
    assert reading.cells == {"go": ["no"], "who": ["Al"], "n": [1.5], "k": ["2"]}
    assert reading.table.roles == {"go": "target", "who": "ignored"}
    assert read("a\tb\nc\tc\n\t\n1\t2\n").cells == {"a": [1], "b": [2]}
    assert read("p,q\nc,d\nm,c\nd,d\n").table.rows == 3
