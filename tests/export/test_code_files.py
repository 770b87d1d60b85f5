import nbformat
import pytest

import bvstudio
from bvstudio.scenes.outcome import plain
from tests.common.scripts import assert_agrees, executed


def long_table(table, factor=2):
    return table("=x,y\n" + "".join(f"{n},{factor * n + n % 7}\n" for n in range(900)))


def test_a_notebook_is_valid_and_its_cells_give_the_numbers(export):
    notebook = nbformat.read(export("split.information", "a.ipynb", "--set", "counts=9,5"), 4)
    nbformat.validate(notebook)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    assert executed(code)["result"]["entropy"] == pytest.approx(0.940, abs=5e-4)


def test_a_short_table_is_held_and_the_comments_follow_the_language(export, out):
    script = export("fit.curve", "a.py", "--lang", "zh_CN")
    assert list(out.iterdir()) == [script]
    assert "# 用最小二乘法拟合多项式。" in script.read_text(encoding="utf-8")


def test_a_long_table_goes_beside_the_script_and_replaces_nothing(export, out, table):
    (out / "a-data.csv").write_text("mine")
    for _ in range(2):
        script = export("descent.surface", "a.py", "--data", data := long_table(table))
    assert sorted(file.name for file in out.iterdir()) == ["a-data-2.csv", "a-data.csv", "a.py"]
    assert (out / "a-data.csv").read_text() == "mine"
    assert not (out / "a-data-2.csv").read_text(encoding="utf-8-sig").startswith("=")
    found = executed(script.read_text(encoding="utf-8"), script)["result"]
    assert_agrees(plain(found), bvstudio.compute("descent.surface", data)["result"])
    export("descent.surface", "a.py", "--data", long_table(table, 3))
    assert "a-data-3.csv" in script.read_text(encoding="utf-8")


def test_an_option_that_code_would_ignore_is_refused(refusal):
    assert "--frame does not apply" in refusal("descent.slope", "a.py", "--frame", 2)
