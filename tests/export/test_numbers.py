import csv
import json
import re
import tracemalloc
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bvstudio import compute
from bvstudio.demos.core.description import Description, Fraction, Grid, Words, Working
from bvstudio.export.jobs import run_out
from bvstudio.export.latex import latex_document, line_latex, math_latex, text_latex
from bvstudio.export.subject import Subject
from bvstudio.export.written import text_job
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from tests.common.cases import every_demo, pages

THREE_POINTS = "x,y\n1,3\n2,5\n3,7\n"


def columns_of(path):
    header, *rows = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
    assert len(set(header)) == len(header)
    return dict(zip(header, zip(*rows, strict=True), strict=True))


def floats_in(value):
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [number for item in items for number in floats_in(item)]
    return [value] if isinstance(value, float) else []


@every_demo
def test_json_and_csv_hold_every_number_to_its_last_digit(export, demo):
    computed = compute(demo)
    assert json.loads(export(demo, "a.json").read_text(encoding="utf-8")) == computed
    cells = {cell for column in columns_of(export(demo, "a.csv")).values() for cell in column}
    assert set(map(repr, floats_in(computed["result"]))) <= cells


def test_a_descent_runs_down_the_sheet(export, table):
    settings = "start_w=0", "start_b=0", "rate=0.01", "steps=2"
    options = [word for setting in settings for word in ("--set", setting)]
    sheet = columns_of(export("descent.surface", "a.csv", "--data", table(THREE_POINTS), *options))
    # ∂L/∂w = −2(3 + 10 + 21) and ∂L/∂b = −2(3 + 5 + 7); L = 9 + 25 + 49.
    assert sheet["i"] == ("0", "1", "2") and float(sheet["loss"][0]) == pytest.approx(83)
    assert (float(sheet["w"][1]), float(sheet["b"][1])) == pytest.approx((0.68, 0.3))
    assert float(sheet["best_w"][0]) == pytest.approx(2) and sheet["best_w"][1:] == ("", "")


def test_a_long_table_is_written_in_less_memory_than_its_numbers_take_as_a_list(out):
    steps = 30_000
    scene = new_scene("descent.slope", None, {"steps": steps})
    outcome = run(scene)
    # The result's own numbers are made first, since only the writing is on trial.
    numbers = outcome.result.numbers()
    subject = Subject(replace(outcome, result=SimpleNamespace(numbers=lambda: numbers)), scene.view)
    tracemalloc.start()
    run_out(text_job(subject, out / "a.csv"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    sheet = columns_of(out / "a.csv")
    assert sheet["i"] == tuple(map(str, range(steps + 1)))
    assert list(map(float, sheet["w"])) == list(numbers["w"])
    # A float in a list takes 32 bytes, and there are three columns of them.
    assert peak < 32 * steps


def test_a_trees_columns_do_not_depend_on_its_size(export):
    for depth in (1, 3):
        sheet = columns_of(export("split.tree", "a.csv", "--set", f"max_depth={depth}"))
        assert sum(int(sheet[f"nodes.counts[i][{k}]"][0]) for k in range(3)) == 120


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("∂L/∂w₁ = −2Σ(y − ŷ)x²", r"\partial L/\partial w_{1} = -2\sum(y - \hat{y})x^{2}"),
        ("2.5×10⁻⁶", r"2.5\times10^{-6}"),
        ("√(a + b) ≈ 12,345", r"\sqrt{a + b} \approx 12{,}345"),
        ("p log₂ p", r"p\log_{2} p"),
        ("(f* − f̄)²", r"(f{}^{*}{} - \bar{f})^{2}"),
        ("Gini(D)", r"\text{Gini}(D)"),
    ],
)
def test_mathematics_becomes_latex(text, latex):
    assert math_latex(text) == latex


def test_words_and_fractions_share_a_line():
    line = [Words("Gain", bold=True), " = ", Fraction("9", "14")]
    assert line_latex(line) == r"\textbf{Gain} $\displaystyle = \frac{9}{14}$"


def test_no_word_acts_as_a_command():
    assert text_latex(r"\input{x} 5% $a_b") == r"\textbackslash{}input\{x\} 5\% \$a\_b"


def test_the_document_has_this_positions_numbers(export, table):
    options = "--set", "start_w=0", "--set", "start_b=0", "--set", "rate=0.01", "--frame", 1
    path = export("descent.surface", "a.tex", "--data", table(THREE_POINTS), *options)
    assert r"0 - 0.01 \times (-68) = 0.68" in path.read_text(encoding="utf-8")


@every_demo
def test_every_page_gives_balanced_latex_that_pdflatex_can_read(demo):
    outcome = run(new_scene(demo))
    for scene in pages(outcome.scene):
        words = outcome.describe(scene.view)
        document = latex_document(words, words.caption)
        # pdfLaTeX knows Latin-1 and typographic quotes, and no other Unicode.
        assert not re.findall("[^\n -\xff‘’]", document)
        for line in re.sub(r"\\[\\{}$%]", "", document).splitlines()[1:]:
            assert line.count("{") == line.count("}") and line.count("$") % 2 == 0, line
            assert "%" not in line


def test_chinese_asks_for_xelatex_and_a_long_table_says_what_it_shows():
    grid = Grid("天气", ["n"], [[str(n)] for n in range(1, 1001)], current=500)
    document = latex_document(Description("", {"a": grid}, {"b": Working("", [["x"]])}))
    assert "xelatex" in document and "ctexart" in document
    assert "\n501 \\\\" in document and "Rows 401--600 of 1000" in document
