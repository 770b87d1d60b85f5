import json
import math

import numpy as np
import pytest

from bvstudio.api import open_data
from bvstudio.cli import main
from bvstudio.data.shaping import renamed, rows_where, sampled, with_formula
from bvstudio.notices import UserError

TEXT = """n,floor area (m2),a-b,max,town,sold,price
1,10,5,2,New York,2024-01-05,100
2,20,6,0,Leeds,2024-02-05,0
3,,7,4,Bath and Wells,2024-03-05,1000
4,40,8,1,Leeds,2024-04-05,10
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("shaping") / "homes.csv"
    path.write_text(TEXT)
    return path


@pytest.fixture(scope="module")
def table(path):
    return open_data(path)


def cells(table, name):
    return [table.column(name).cell(row) for row in range(table.rows)]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("log10(price)", [2, None, 3, 1]),
        ("log(N)", [0, math.log(2), math.log(3), math.log(4)]),
        ("floor area (m2) / 10 + 2n", [3, 6, None, 12]),
        ('"a-b" * 2 - n²', [9, 8, 5, 0]),
        ("[floor area (m2)]^0", [1, 1, None, 1]),
        ("max(max, n)", [2, 2, 4, 4]),
        ("1e1 n", [10, 20, 30, 40]),
        ("floor area (m2) > 15", [0, 1, None, 1]),
    ],
)
def test_a_formula_gives_a_column(table, formula, expected):
    assert cells(with_formula(table, "new", formula), "new") == pytest.approx(expected)


def test_a_column_made_from_the_target_takes_its_place_and_names_its_gaps(table):
    shaped = with_formula(table, "", "log(price)")
    assert (shaped.roles["log(price)"], shaped.roles["price"]) == ("target", "ignored")
    assert shaped.notices[-1].message.endswith("in these rows: 2.")
    assert with_formula(table, "twice", "2n").roles["twice"] == "input"


@pytest.mark.parametrize(
    ("condition", "rows"),
    [
        ("price >= 100", [1, 3]),
        ("1 < n <= 3", [2, 3]),
        ("town = leeds", [2, 4]),
        ("town == New York or town = 'Bath and Wells'", [1, 3]),
        ("n = 1 or n > 2 and town = Leeds", [1, 4]),
        ("(n = 1 or n > 2) and town != Leeds", [1, 3]),
        ("(n + 1) * 2 > (3 + 4)", [3, 4]),
        ("floor area (m2) != 20", [1, 4]),
        ("floor area (m2) > 30 or n = 3", [3, 4]),
        ("floor area (m2) is missing", [3]),
        ("floor area (m2) is not missing & n > 1", [2, 4]),
        ("sold >= 2024-03-05", [3, 4]),
    ],
)
def test_a_condition_keeps_its_rows(table, condition, rows):
    assert cells(rows_where(table, condition), "n") == rows


def test_dropped_rows_take_their_classes_along(table):
    kept = rows_where(table, "n > 1")
    assert kept.column("town").levels == ("Leeds", "Bath and Wells")
    assert cells(kept, "town") == ["Leeds", "Bath and Wells", "Leeds"]


def test_a_sample_is_seeded_and_keeps_the_order():
    table = open_data({"u": range(100), "v": range(100, 200)})
    u, v = (column.values for column in sampled(table, 10, 1).columns)
    assert len(u) == 10 and (np.diff(u) > 0).all() and (v == u + 100).all()
    assert sampled(table, 10, 1) == sampled(table, 10, 1) != sampled(table, 10, 2)


@pytest.mark.parametrize(
    ("deed", "given", "message"),
    [
        (with_formula, ("z", "log(prize)"), "“prize” is no column"),
        (with_formula, ("z", "a-b"), 'written: .*"a-b"'),
        (with_formula, ("z", "town + 1"), "holds text"),
        (with_formula, ("z", "sqrt(-n)"), "in no row"),
        (with_formula, ("z", "n +"), "missing after"),
        (with_formula, ("z", "n+" * 600), "too long"),
        (with_formula, ("n", "1"), "already"),
        (rows_where, ("price",), "not a condition"),
        (rows_where, ("n > 1 and",), "not a condition"),
        (rows_where, ("(" * 99 + "n > 1" + ")" * 99,), "nested"),
        (rows_where, ("n > 9",), "No row meets"),
        (rows_where, ("town = York",), "Its values are: New York"),
        (rows_where, ("town > Leeds",), "by = or !="),
        (rows_where, ("sold > 2024",), "not a date"),
        (renamed, ("n", " "), "needs a name"),
        (sampled, (5, 1), "from 1 to 4 rows"),
    ],
)
def test_a_mistake_is_named(table, deed, given, message):
    with pytest.raises(UserError, match=message):
        deed(table, *given)


def printed(capsys, *words):
    assert main([str(word) for word in words]) == 0
    return json.loads(capsys.readouterr().out)


def test_flags_shape_in_their_order_and_the_result_is_saved(capsys, path, tmp_path):
    flags = ["--rename", "n=k", "--where", "k != 2", "--add", "z=3k + 1", "--target", "z"]
    flags += ["--inputs", "k,town"]
    columns = printed(capsys, "table", path, *flags)["columns"]
    used = {c["name"]: c["role"] for c in columns if c["role"] != "ignored"}
    assert (used, columns[-1]["first"]) == (
        {"k": "input", "town": "input", "z": "target"},
        [4, 10, 13],
    )
    saved = tmp_path / "a.bvs"
    printed(
        capsys, "compute", "fit.curve", "--data", path, *flags, "--set=degree=1", "--save", saved
    )
    again = printed(capsys, "compute", saved, "--rename", "k=m", "--sample", "2,7")
    assert again["settings"]["x"] == "m"
    assert again["result"]["coefficients"] == pytest.approx([1, 3])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--sample", "5"], "--sample needs a table"),
        (["--data", "auto", "--sample", "half"], "--sample: Write a number"),
        (["--data", "auto", "--ignore", "mpg,hp"], "no column “hp”"),
    ],
)
def test_a_wrong_flag_is_refused(capsys, flags, message):
    assert main(["compute", "fit.curve", *flags]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "y"), [(["--where", "year > 75"], "mpg"), (["--target", "weight"], "weight")]
)
def test_a_shaped_built_in_table_keeps_its_y_unless_told(capsys, flags, y):
    assert printed(capsys, "compute", "fit.curve", "--data", "auto", *flags)["settings"]["y"] == y
