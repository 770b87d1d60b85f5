import pytest

from bvstudio.notices import UserError

BODY = "1,2.5\n2,4.5\n3,6\n"
XY = {"x": [1, 2, 3], "y": [2.5, 4.5, 6]}
MARKS = "name,age,mark\nAnn,20,7\nBo,21,8\nCy,19,6\n"
PEOPLE = {"name": ["Ann", "Bo", "Cy"], "age": [20, 21, 19], "mark": [7, 8, 6]}


@pytest.mark.parametrize(
    ("text", "code", "where"),
    [
        (f"Results\nx,y\n{BODY}", "title_skipped", "line 1"),
        (f"Results,\n,\nx,y\n{BODY}", "title_skipped", "line 1"),
        (f"Results, spring term\nx,y\n{BODY}", "title_skipped", "line 1"),
        (f"# made by, me\n# on Monday\nx,y\n{BODY}", "title_skipped", "lines 1–2"),
        (f"Site:,12\nDay:,2024-01-05\nx,y\n{BODY}", "title_skipped", "lines 1–2"),
        (f"Site,12\nBy,Ann\nx,y\n{BODY}", "title_skipped", "lines 1–2"),
        (f"By,Ann\n\nx,y\n{BODY}", "title_skipped", "line 1"),
        (f"(s),(m)\nx,y\n{BODY}", "title_skipped", "line 1"),
        (f"Run,Run\nx,y\n{BODY}", "title_skipped", "line 1"),
        (f"x,y\ns,m/s\n{BODY}", "units_skipped", "line 2"),
        (f"x,y\n-,-\n{BODY}", "units_skipped", "line 2"),
        (f"x,y\n,[kg]\n{BODY}", "units_skipped", "line 2"),
        ("x,y\n1,2.5\n# a, b\n2,4.5\n3,6\n", "comments_skipped", "line 3"),
        ("x    y\n--- ---\n1  2.5\n2  4.5\n3    6\n", "comments_skipped", "line 2"),
        ("x,y\n1,2.5\n\n,\n2,4.5\n3,6\n", "empty_rows", "lines 3–4"),
        ("x,y\n1,2.5\nx,y\n2,4.5\n3,6\n", "header_repeated", "line 3"),
        (f"x,y\n{BODY}Total,13\n", "totals_skipped", "line 5"),
        (f"x,y\n{BODY}Mean,4.33\nSD,1.8\nMin,2.5\nMax,6\n", "totals_skipped", "lines 5–8"),
        (f"x,y\n{BODY}Source: our lab\n", "notes_skipped", "line 5"),
        (f"x,y\n{BODY}\nMeasured twice, by hand\nRows,3\n", "notes_skipped", "lines 6–7"),
        (f"x,y\n{BODY}\nu,v\n7,8\n9,10\n11,12\n13,14\n", "second_table", "lines 6–10"),
        ("x,y\n1,2.5\n9,1,200\n2,4.5\n3,6\n", "long_rows", "line 3"),
    ],
)
def test_what_surrounds_two_columns_is_skipped_and_named(read, text, code, where):
    reading = read(text)
    assert (reading.cells, reading.codes) == (XY, [code])
    assert f"({where})" in reading.said(code)


@pytest.mark.parametrize(
    "text",
    [
        f"Class,4B\nRows,3\n\n{MARKS}",
        f"Pupil,Results,\n{MARKS}",
        f"A title, with, more, commas, than cells\n{MARKS}",
        f"{MARKS}Total,60,21\nAverage,20,7\n",
        f"{MARKS}合计,60,21\n",
        f"{MARKS},60,21\n",
        f"{MARKS}Marks are out of ten and were checked,,\n",
        f"{MARKS},,\nChecked,,\n",
        MARKS.replace("mark\n", "mark\n,years,points\n"),
    ],
)
def test_what_surrounds_a_labelled_table_is_skipped(read, text):
    reading = read(text)
    assert reading.cells == PEOPLE
    assert reading.codes


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (f"{MARKS}Di,,\n", ["Ann", "Bo", "Cy", "Di"]),
        (f"{MARKS}Di,absent,absent\n", ["Ann", "Bo", "Cy", "Di"]),
        ("name,mark\nAnn,absent\nBo,8\nCy,6\n", ["Ann", "Bo", "Cy"]),
        (f"{MARKS}Max,21,7\n", ["Ann", "Bo", "Cy", "Max"]),
        (f"{MARKS}Total,70,30\n", ["Ann", "Bo", "Cy", "Total"]),
        ("name,mark\nAnn,7\nBo,8\nMax,8\n", ["Ann", "Bo", "Max"]),
        ("a,b\n5more,more\n2,2\n3,4\n4,2\n", ["5more", "2", "3", "4"]),
        ("A\nsky,go\nsun,y\nrain,n\n\nB\nsky,go\nfog,y\n", ["sun", "rain", "fog"]),
        ("rating,n\nGood,1\nGood,2\nAverage,3\n", ["Good", "Good", "Average"]),
        ("eclipse,n\nTotal,1\nPartial,2\nTotal,3\n", ["Total", "Partial", "Total"]),
        ("colour,n\n#f00,1\n#0f0,2\n", ["#f00", "#0f0"]),
        ("#,n\n1,5\n2,6\n", [1, 2]),
        ("x,y\nabc,1\n2,2\n3,3\n", [None, 2, 3]),
        ("x,y\n1,1\n2,2\nabc,3\n", [1, 2, None]),
        ("x,y\n1,\n2,\n3,\n", [1, 2, 3]),
        ("1,,\n2,3,4\n5,6,7\n", [1, 2, 5]),
        ("x,y\n1,1\n2,2\n3,3\n", [1, 2, 3]),
    ],
)
def test_rows_that_only_look_like_notes_stay(read, text, first):
    assert next(iter(read(text).cells.values())) == first


@pytest.mark.parametrize(
    "text", [BODY, "Ann,1\nBo,2\nCy,3\n", "sun,no\nrain,yes\nsun,no\n", "1990,5\n1991,6\n1992,7\n"]
)
def test_no_header(read, text):
    reading = read(text)
    assert (list(reading.cells), reading.table.rows) == (["column 1", "column 2"], 3)
    assert reading.codes == ["no_header"]


@pytest.mark.parametrize("header", ["land,2020,2021", "land,2024-01-01,2024-02-01", ",0,1"])
def test_a_header_of_years_dates_or_indexes(read, header):
    reading = read(f"{header}\nA,1.5,2.5\nB,3.5,4.5\n")
    assert (list(reading.cells)[1:], reading.table.rows) == (header.split(",")[1:], 2)


def test_padded_repeated_and_empty_names(read):
    reading = read(", x ,x,x (2)\n1,2,3,4\n5,6,7,8\n")
    assert list(reading.cells) == ["column 1", "x", "x (3)", "x (2)"]
    assert "column 1, x (3)" in reading.said("columns_renamed")


def test_row_labels_without_a_name_as_r_writes_them(read):
    reading = read('"x" "y"\n"1" 5 6\n"2" 7 8\n"3" 9 10\n')
    assert reading.cells == {"column 1": [1, 2, 3], "x": [5, 7, 9], "y": [6, 8, 10]}
    assert "header_shifted" in reading.codes


def test_short_rows_are_filled_up(read):
    reading = read("x,y,z\n1,2,3\n4,5\n6,7,8\n")
    assert reading.cells["z"] == [3, None, 8]
    assert "line 3" in reading.said("short_rows")


def test_the_header_row_can_be_overruled(read):
    assert read("1,2\n3,4\n", header_row=1).cells == {"1": [3], "2": [4]}
    assert read("a,b\nc,d\n", header_row="0").cells["column 1"] == ["a", "c"]
    assert read(f"x,y\n{BODY}\nu,v\n7,8\n", header_row=6).cells == {"u": [7], "v": [8]}
    with pytest.raises(UserError, match="cannot be 9"):
        read(f"x,y\n{BODY}", header_row=9)


@pytest.mark.parametrize("text", ["", "\n \n", ",,\n", "x,y\n", "# only a comment\n"])
def test_no_rows(read, text):
    with pytest.raises(UserError, match="no rows"):
        read(text)


def test_a_total_among_the_data_is_named(read):
    reading = read("place,y\n合计,12\na,2\nb,4\nc,6\n")
    assert reading.cells["y"] == [12, 2, 4, 6] and "(line 2)" in reading.said("totals_kept")


def test_unquoted_thousands_are_named(read):
    assert "lines 2, 4–5" in read("item,price\na,1,200\nb,950\nc,2,300\nd,1,100\n").said(
        "header_short"
    )


def test_a_header_of_words_that_could_be_data_is_named(read):
    assert read("sun,hot,no\nsun,mild,yes\nrain,cool,yes\n").codes == ["header_guessed"]
    assert read("sky,air,go\nsun,mild,yes\nrain,cool,yes\n").codes == []


def test_tables_under_one_header_are_joined_without_their_titles_and_totals(read):
    part = "Site {},\nday,rain\n1,2\n2,{}\nTotal,{}\n\n"
    reading = read(part.format("A", 3, 5) + part.format("B", 7, 9))
    assert reading.cells == {"day": [1, 2, 1, 2], "rain": [2, 3, 2, 7]}
    assert "lines 5, 11" in reading.said("totals_skipped")
    assert "Site B" in reading.said("notes_skipped")


def test_a_total_adds_up_with_thousands_separators(read):
    assert read('a,n\nx,"1,200"\ny,900\nTotal,"2,100"\n').cells["n"] == [1200, 900]
