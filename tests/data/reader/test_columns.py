import pytest


@pytest.mark.parametrize(
    ("cells", "values", "codes"),
    [
        (["1e3", "-.5", "+2.", "1.5D+02"], [1000, -0.5, 2, 150], []),
        (["1,234.5", "2,000", "12"], [1234.5, 2000, 12], []),
        (["1.234,5", "2.000", "0,5"], [1234.5, 2000, 0.5], []),
        (["1 234,5", "2\xa0000", "3\u202f000\u202f000"], [1234.5, 2000, 3e6], []),
        (["1'234.5", "12,34,567"], [1234.5, 1234567], []),
        (["1.234", "0.567"], [1.234, 0.567], []),
        (["1,234", "5,5"], [1.234, 5.5], []),
        (["−3", "１２．５"], [-3, 12.5], []),
        (["12%", "7.5 %"], [12, 7.5], ["unit_dropped"]),
        (["$1,200.50", "-$3", "$-4", "5"], [1200.5, -3, -4, 5], ["unit_dropped"]),
        (["12,50 €", "3 €"], [12.5, 3], ["unit_dropped"]),
        (["5 kg", "6kg"], [5, 6], ["unit_dropped"]),
        (["5 kg"] * 19 + ["700 g"], [5] * 19 + [None], ["unit_dropped", "stray_text"]),
        (["800", "900", "1.1k"], [800, 900, 1100], []),
        (["2022", "2023(r)", "7.5*"], [2022, 2023, 7.5], ["unit_dropped"]),
        (["3%", "0.5", "5%"], ["3%", "0.5", "5%"], ["mixed_column"]),
        (["01", "02", "12"], [1, 2, 12], []),
        (["08:00", "9:30", "12:15 am", "1:45 PM"], [8, 9.5, 0.25, 13.75], ["times_as_hours"]),
        (["0:00:36", "126:30:00"], [0.01, 126.5], ["times_as_hours"]),
        (["(3.5)", "4-", "2"], [-3.5, -4, 2], ["negative_guessed"]),
        (["1.5", "2.5", "3,5"], [1.5, 2.5, 3.5], ["mixed_decimals"]),
        (["1", "about 2", "3"], [1, None, 3], ["stray_text"]),
        (["1", "inf", "3"], [1, None, 3], ["stray_text"]),
    ],
)
def test_numbers(column, cells, values, codes):
    reading = column(*cells)
    assert (reading.values, reading.codes) == (values, codes)


def test_an_ambiguous_number_is_said_until_the_user_settles_it(column, read):
    reading = column("1,234", "5,678")
    assert reading.values == [1234, 5678]
    assert "“1,234” is read as 1234 but could be 1.234 (lines 2–3)" in reading.said(
        "ambiguous_number"
    )
    for mark, value in [("comma", 1.234), (".", 1234)]:
        settled = column("1,234", "5,678", decimal=mark)
        assert (settled.values[0], settled.codes) == (value, [])
    assert read("a;b\n1,234;1\n").cells["a"] == [1.234]
    assert read("a;b\n1.234;1\n").codes == ["ambiguous_number"]
    assert read("a,b\n1.234,1\n").codes == []


def test_other_columns_show_the_decimal_mark(read):
    reading = read("a;b;c\n1.200;2,5;1,125\n3.400;3,5;2,250\n")
    assert (reading.cells["a"], reading.cells["c"]) == ([1200, 3400], [1.125, 2.25])
    assert reading.codes == ["ambiguous_number"]


@pytest.mark.parametrize("word", ["NA", "n/a", "?", "-", "***", "None", "NaN", "#DIV/0!", "."])
def test_words_for_missing(column, word):
    reading = column("1", word, "3")
    assert reading.values == [1, None, 3]
    assert f"“{word}” is read as a missing value (line 3)" in reading.said("missing_values")


def test_one_stray_word_is_a_named_missing_value(column):
    reading = column("1", "twelve", "3")
    assert reading.values == [1, None, 3]
    assert "“twelve” (line 3)" in reading.said("stray_text")


def test_classes_that_are_mostly_numbers_stay_text(column):
    cells = ["0", "1", "3+", "2", "3+", "0", "1", "3+"]
    reading = column(*cells)
    assert reading.values == cells
    assert "“3+” (lines 4, 6, 9)" in reading.said("mixed_column")


@pytest.mark.parametrize("odd", ["3+", "<5", "700 g", "2M", "10²", "1_000", "1e999", "01"])
def test_a_value_that_is_no_number_of_the_column_keeps_it_text(column, odd):
    reading = column("1", odd, "3")
    assert reading.values == ["1", odd, "3"]
    assert f"“{odd}” (line 3)" in reading.said("mixed_column")


@pytest.mark.parametrize(
    ("others", "value"),
    [(["EU", "AS"], "NA"), (["EMEA", "APAC"], "NA"), (["YES", "NO"], None), (["F", "M"], None)],
)
def test_na_is_a_class_only_among_such_codes(column, others, value):
    assert column("NA", *others).values == [value, *others]


@pytest.mark.parametrize(
    "cells",
    [
        ["59:30", "1:02:10", "58:00"],
        ["None", "Some", "None"],
        ["+", "-", "+"],
        ["*", "**", "***"],
        ["Na", "K", "Ca"],
        ["AA", "Aa", "aa"],
        ["1A", "2B", "1st"],
        ["1.2.10", "1.3.11", "2.1.12"],
        ["<b>a</b>", "{x}", "=1+1"],
    ],
)
def test_classes_are_kept_as_written(column, cells):
    reading = column(*cells)
    assert (reading.values, reading.codes) == (cells, [])


def test_spellings_of_a_class_are_merged(column):
    reading = column("yes ", "Yes", "No", "Yes", "ＮＯ", "No.", "NA", "cafe\u0301", "café")
    assert reading.values == ["Yes", "Yes", "No", "Yes", "No", "No", None, "café", "café"]
    assert "“yes” → “Yes”" in reading.said("classes_merged")
    assert "lines 2, 6–7" in reading.said("classes_merged")
    assert column("OAK", "Oak.", "Oak").values == ["Oak"] * 3


@pytest.mark.parametrize(
    ("cell", "date", "codes"),
    [
        *[
            (cell, "2024-01-31", [])
            for cell in (
                *("2024-01-31", "2024/1/31", "2024.01.31", "31/01/2024", "1/31/2024"),
                *("31.01.2024", "31 Jan 2024", "January 31st, 2024", "Wed, 31 Jan 2024"),
                *("2024年1月31日", "31JAN2024", "2024-01-31T00:00:00Z"),
            )
        ],
        *[(cell, "2024-04-01", []) for cell in ("2024-04", "04/2024", "Apr 2024", "2024Q2")],
        ("2024-01-31 14:30", "2024-01-31T14:30:00", []),
        ("1/31/2024 12:05:09 AM", "2024-01-31T00:05:09", []),
        ("2024/1/31 下午 3:05:00", "2024-01-31T15:05:00", []),
        ("2024-01-31T02:00:00+08:00", "2024-01-30T18:00:00", ["time_zone"]),
        ("31-Jan-24", "2024-01-31", ["short_year"]),
        ("113/01/31", "2024-01-31", ["minguo_year"]),
    ],
)
def test_dates(column, cell, date, codes):
    reading = column(cell, cell)
    assert (reading.table.column("v").kind, reading.values[0], reading.codes) == (
        "date",
        date,
        codes,
    )


def test_dates_count_days_from_1970(column):
    assert list(column("1970-01-01", "1971-01-01 12:00").table.column("v").values) == [0, 365.5]


def test_an_ambiguous_date_is_said_until_something_settles_it(column):
    reading = column("03/04/2024", "05/04/2024")
    assert "read as 2024-04-03 but could be 2024-03-04" in reading.said("ambiguous_date")
    for settled in column("03/04/2024", date_order="mdy"), column("03/04/2024", "03/14/2024"):
        assert (settled.values[0], settled.codes) == ("2024-03-04", [])


def test_an_impossible_date_is_named(column):
    reading = column("2023-02-28", "2023-02-29", "2023-03-01")
    assert reading.values == ["2023-02-28", None, "2023-03-01"]
    assert "“2023-02-29” (line 3)" in reading.said("stray_text")


@pytest.mark.parametrize("cell", [20240131, 45322])
def test_numbers_are_dates_only_under_such_a_name(column, cell):
    reading = column(cell, name="Sale date")
    assert (reading.values, reading.codes) == (["2024-01-31"], ["numbers_as_dates"])
    assert column(cell, name="price").values == [cell]


def test_a_named_column_without_values_is_kept_but_is_not_numbers(read):
    reading = read("x,note,y\n1,,2\n3,,4\n")
    assert (reading.table.names("number"), reading.codes) == (["x", "y"], ["empty_column"])


def test_spans_of_years_are_not_months(column):
    reading = column("2005-06", "2006-07", "2019/2020")
    assert (reading.values, reading.codes) == ([2005, 2006, 2019], ["year_spans"])
    assert column("2005-06", "2005-07").values == ["2005-06-01", "2005-07-01"]


def test_a_day_without_its_year_is_not_a_year(column):
    assert column("Jan 15", "Jan 16").values == ["Jan 15", "Jan 16"]
    assert column("Jan-15", "Jan '16").values == ["2015-01-01", "2016-01-01"]


def test_a_code_for_missing_is_kept_but_named(column):
    reading = column("3.2", "-999", "4.1")
    assert reading.values == [3.2, -999, 4.1]
    assert "“-999” is read as a number, but may mean missing (line 3)" in reading.said(
        "missing_code"
    )
    assert column("-950", "-999", "-800").codes == []


def test_digits_that_do_not_fit_are_named(column):
    assert "(line 3)" in column("9007199254740992", "9007199254740993").said("digits_lost")


@pytest.mark.parametrize("form", ["{}", "${}", "{} €", "{}%"])
def test_the_quick_way_reads_as_the_careful_way_does(column, form):
    cells = [form.format(number) for number in ("1,200.5", "-3", "0.25")]
    # One stray word sends a column the careful way.
    quick, careful = column(*cells, "NA"), column(*cells, "oops")
    assert quick.values == careful.values == [1200.5, -3, 0.25, None]
    assert quick.said("unit_dropped") == careful.said("unit_dropped")
