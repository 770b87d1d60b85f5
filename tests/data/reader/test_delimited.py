import pytest

from bvstudio.data.reader import read_text
from bvstudio.notices import UserError

XY = {"x": [1, 2, 3], "y": [2.5, -4.25, 6]}


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2.5\n2,-4.25\n3,6\n",
        "x,y\r\n1,2.5\r\n2,-4.25\r\n3,6",
        "x,y\r1,2.5\r2,-4.25\r3,6\r",
        "x,y\r\r\n1,2.5\r\r\n2,-4.25\r\r\n3,6\r\r\n",
        "x;y\n1;2.5\n2;-4.25\n3;6\n",
        "x;y\n1;2,5\n2;-4,25\n3;6\n",
        "x\ty\n1\t2,5\n2\t-4,25\n3\t6\n",
        "x|y\n1|2.5\n2|-4.25\n3|6\n",
        "x，y\n1，2.5\n2，-4.25\n3，6\n",
        "x y\n1 2.5\n2 -4.25\n3 6\n",
        "x y\n1 2,5\n2 -4,25\n3 6\n",
        "  x      y\n  1    2.5\n  2  -4.25\n  3      6\n",
        "x\t\ty\n1\t2.5\n2\t\t-4.25\n3\t6\n",
        " x , y \n1, 2.5\n2, -4.25\n3, 6\n",
        '"x","y"\n"1","2,5"\n"2","-4,25"\n"3","6"\n',
        '"x" , "y"\n"1" , "2.5"\n"2" , "-4.25"\n"3" , "6"\n',
        "'x','y'\n'1','2.5'\n'2','-4.25'\n'3','6'\n",
        "sep=;\nx;y\n1;2,5\n2;-4,25\n3;6\n",
        "x,y,,\n1,2.5,,\n2,-4.25,,\n3,6,,\n,,,\n\n",
        "x,y\n1,2.5,\n2,-4.25,\n3,6,\n",
        "# x y\n1 2.5\n2 -4.25\n3 6\n",
        "# x,y\n1,2.5\n2,-4.25\n3,6\n",
    ],
)
def test_ways_to_save_one_clean_table(read, text):
    reading = read(text)
    assert (reading.cells, reading.codes) == (XY, [])


@pytest.mark.parametrize(
    ("encoding", "names", "guessed"),
    [
        ("utf-8", ("面积", "价格"), False),
        ("utf-8-sig", ("Größe", "Preis"), False),
        ("utf-16", ("面积", "价格"), False),
        ("utf-16-le", ("size", "price"), False),
        ("gbk", ("面积", "价格"), True),
        ("big5", ("面積", "價格"), True),
        ("cp1252", ("Größe", "Preis in €"), True),
    ],
)
def test_encodings(read, encoding, names, guessed):
    reading = read(f"{names[0]},{names[1]}\n50,100\n70,150\n".encode(encoding))
    assert reading.cells == {names[0]: [50, 70], names[1]: [100, 150]}
    assert reading.codes == ["encoding_guessed"] * guessed


def test_the_encoding_can_be_overruled(read):
    data = "цена,вес\n1,2\n".encode("cp1251")
    assert read(data, encoding="cp1251").cells == {"цена": [1], "вес": [2]}
    with pytest.raises(UserError, match="not UTF-8 text"):
        read(data, encoding="utf-8")


def test_a_lone_column_of_decimal_commas_is_not_split(read):
    reading = read("height\n1,5\n1,75\n2\n")
    assert reading.cells == {"height": [1.5, 1.75, 2]}
    assert "“1,5”" in reading.said("ambiguous_separator")
    assert read("1,5\n2,5\n", decimal="comma").cells == {"column 1": [1.5, 2.5]}
    assert read("a,b\n1,5\n1,75\n").cells == {"a": [1, 1], "b": [5, 75]}


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("1,5;2,5\n3,5;4,5\n", {"column 1": [1.5, 3.5], "column 2": [2.5, 4.5]}),
        ("city\nNew York\nSan Jose\nOslo\n", {"city": ["New York", "San Jose", "Oslo"]}),
        ("day\nJan 5, 2024\nJan 6, 2024\n", {"day": ["2024-01-05", "2024-01-06"]}),
        ("price\n1 200\n3 400\n", {"price": [1200, 3400]}),
        ("x y\n1 200\n3 400\n", {"x": [1, 3], "y": [200, 400]}),
        ("n,tags\n1,a;b\n2,c;d\n", {"n": [1, 2], "tags": ["a;b", "c;d"]}),
        ("who;n\nLi, A;1\nWu, B;2\n", {"who": ["Li, A", "Wu, B"], "n": [1, 2]}),
        ("a, m;b, s\n1,5;2\n2,5;3\n", {"a, m": [1.5, 2.5], "b, s": [2, 3]}),
        ('n,size\n1,5" disk\n2,3" disk\n', {"n": [1, 2], "size": ['5" disk', '3" disk']}),
        ('n,say\n1,"a ""b"", c"\n2,"d \\"e\\""\n', {"n": [1, 2], "say": ['a "b", c', 'd "e"']}),
        ("| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n", {"a": [1, 3], "b": [2, 4]}),
        ("sky play\nsun no\nrain yes\n", {"sky": ["sun", "rain"], "play": ["no", "yes"]}),
        (
            '1.5   8   "a b"\n2.5   6   "c"\n'.replace('   "', '\t"'),
            {"column 1": [1.5, 2.5], "column 2": [8, 6], "column 3": ["a b", "c"]},
        ),
    ],
)
def test_separators_inside_cells(read, text, cells):
    assert read(text).cells == cells


def test_aligned_text_with_spaces_in_names_and_empty_cells(read):
    reading = read(
        "Towns of the coast\n"
        "town        area km2   people\n"
        "New Haven       12.5      300\n"
        "Oslo                      700\n"
        "Port Ellen       3.0       40\n"
        "Bergen           8.5\n"
    )
    assert reading.cells == {
        "town": ["New Haven", "Oslo", "Port Ellen", "Bergen"],
        "area km2": [12.5, None, 3, 8.5],
        "people": [300, 700, 40, None],
    }


def test_a_line_break_in_quotes_keeps_later_line_numbers_true(read):
    reading = read('note,y\n"a\nb",1\nc,oops\nd,3\n')
    assert reading.cells == {"note": ["a b", "c", "d"], "y": [1, None, 3]}
    assert "lines 2–3" in reading.said("lines_joined")
    assert "line 4" in reading.said("stray_text")


def test_an_open_quote_swallows_nothing(read):
    reading = read('name,y\n"Ann,1\nBo,2\n"Cy",3\n')
    assert reading.cells == {"name": ["Ann", "Bo", "Cy"], "y": [1, 2, 3]}
    assert "line 2" in reading.said("open_quote")


def test_pasted_cells():
    table = read_text("x\ty\r\n1\t2,5\r\n2\t\r\n", "pasted")
    assert (table.name, table.names("number"), table.column("y").cell(0)) == (
        "pasted",
        ["x", "y"],
        2.5,
    )


@pytest.mark.parametrize(
    "data", [b"%PDF-1.7\n1 0 obj", b'[{"x": 1}]', b"<html><table>", bytes(range(256)) * 4]
)
def test_other_formats_are_refused(read, data):
    with pytest.raises(UserError, match="not a table"):
        read(data)


@pytest.mark.parametrize(
    "text", ['"x,y"\n"1,2"\n"3,4"\n', "x,y;\n1,2;\n3,4;\n", "x;y,,\n1;2,,\n3;4,,\n"]
)
def test_lines_that_a_spreadsheet_saved_whole_are_split(read, text):
    reading = read(text)
    assert (reading.cells, reading.codes) == ({"x": [1, 3], "y": [2, 4]}, ["cells_split"])
    assert len(read(text, delimiter="none").cells) == 1


def test_a_lone_column_with_commas_of_its_own_stays_whole(read):
    assert read('"price, EUR"\n"1,5"\n"2,5"\n').cells == {"price, EUR": [1.5, 2.5]}
    assert read('name\n"Li, Na"\n"Roe, Jo"\n').cells == {"name": ["Li, Na", "Roe, Jo"]}


@pytest.mark.parametrize(
    "text",
    ["x,y\n(1, 2)\n(3, 4)\n(5, 6)", "(x,y)\n[1,2],\n[3,4],\n[5,6]", "x，y\n1，2\n3,4\n5，6"],
)
def test_points_as_they_are_typed(read, text):
    reading = read(text)
    assert (reading.cells, reading.codes) == ({"x": [1, 3, 5], "y": [2, 4, 6]}, [])


def test_a_title_over_spaced_numbers(read):
    assert list(read("Results\n1 2\n3 4\n5 6\n").cells.values()) == [[1, 3, 5], [2, 4, 6]]
