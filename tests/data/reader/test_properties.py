"""Any input gives a table or a clear refusal, and no number changes in silence."""

import json
from contextlib import suppress

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from bvstudio.data.reader import read_table, read_text, summary
from bvstudio.data.reader.options import ReadOptions
from bvstudio.notices import UserError


def check(table):
    json.dumps(summary(table), allow_nan=False)
    assert table.rows > 0
    assert table.digest
    assert len(set(table.names())) == len(table.columns) > 0
    for column in table.columns:
        assert len(column.values) == table.rows
        assert not np.isinf(column.values).any()
        assert sum(column.cell(row) is None for row in range(table.rows)) == column.missing


CELLS = st.sampled_from(
    [
        *("", " ", "1", "2", "-0", "2.5", "1,234", "1.234", "1e999", "(3)", "5 kg", "7%", "$"),
        *("x", "y", "NA", "-", "Total", "Note:", "# a", "#", "---", '"', '"a,b"', "'", "(m)"),
        *("2020", "2021", "03/04/2024", "2024-02-30", "1/2/03 25:00", "date", "是", "\0", "²"),
    ]
)
OPTIONS = st.builds(
    ReadOptions,
    delimiter=st.sampled_from([None, None, None, ",", "space", "none", "\\", "'"]),
    decimal=st.sampled_from([None, ".", ","]),
    header_row=st.sampled_from([None, None, None, 0, 1, 3]),
    date_order=st.sampled_from([None, "mdy", "ymd"]),
)


@settings(max_examples=200)
@given(data=st.binary() | st.text().map(str.encode))
def test_any_bytes_give_a_table_or_a_refusal(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "any"
    path.write_bytes(data)
    with suppress(UserError):
        check(read_table(path))


@settings(max_examples=400)
@given(st.lists(st.lists(CELLS, max_size=4), max_size=8), st.sampled_from(",;\t "), OPTIONS)
def test_any_cells_give_a_table_or_a_refusal(rows, separator, options):
    with suppress(UserError):
        check(read_text("\n".join(map(separator.join, rows)), "t", options))


NUMBERS = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-3000, 3000).map(float)


@settings(max_examples=150)
@given(
    st.lists(st.tuples(NUMBERS, NUMBERS, NUMBERS), min_size=1, max_size=6),
    st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", "."), (" ", "."), ("  ", ",")]),
)
def test_numbers_come_back_exactly_or_the_doubt_is_said(rows, marks):
    separator, decimal = marks
    lines = [separator.join(repr(v).replace(".", decimal) for v in row) for row in rows]
    table = read_text("\n".join([separator.join("abc"), *lines]), "t")
    if "ambiguous_number" not in [notice.code for notice in table.notices]:
        assert [tuple(c.values) for c in table.columns] == list(zip(*rows, strict=True))
        assert not table.notices
