"""Answers are worked again from the tables and plots as printed."""

import base64
import csv
import io
import json
import re
from html import unescape
from math import exp, log2
from xml.etree import ElementTree

import pytest
from PIL import Image

from bvstudio.demos import DEMOS
from bvstudio.demos.core.description import Fraction, Words
from bvstudio.export.jobs import run_out
from bvstudio.text import LANGUAGES, speaking
from bvstudio.worksheets.chart import drawn
from bvstudio.worksheets.kinds import KINDS, kinds_of_demo
from bvstudio.worksheets.paper import HEIGHT, WIDTH, lay_out
from bvstudio.worksheets.sheets import MAX_STUDENTS, Homework
from bvstudio.worksheets.writing import worksheets_job
from tests.export import solvers
from tests.export.opening import pdf_pages, picture
from tests.export.solvers import line_loss, numbers, rows
from tests.look import faults, texts

NAMES = [kind.name for kind in KINDS]


def named(*names):
    return [KINDS[NAMES.index(name)] for name in names]


def solved(sheet, name):
    return getattr(solvers, name)(sheet[NAMES.index(name)])


@pytest.fixture(scope="module")
def sheets():
    return list(Homework(KINDS, 12, seed=7).sheets())


def lines_of(question):
    return [line for task in question.working for line in task]


@pytest.mark.parametrize("name", NAMES)
def test_the_keys_answers_are_right_for_the_printed_numbers(sheets, name):
    for sheet in sheets:
        question = sheet[NAMES.index(name)]
        assert {task for task, _ in question.answers} == set(range(len(question.tasks)))
        for (_, answer), value in zip(question.answers, solved(sheet, name), strict=True):
            if isinstance(value, str):
                assert answer.value == value and value in answer.text
            else:
                assert answer.value == pytest.approx(float(value), abs=1e-9)
                assert abs(numbers(answer.text)[0] - value) <= 0.0005 * ("≈" in answer.text) + 1e-9


def test_each_step_of_the_working_follows_from_the_one_before(sheets):
    def python(part):
        if isinstance(part, Fraction):
            return f"(({part.top})/({part.bottom}))"
        return "words" if isinstance(part, Words) else getattr(part, "text", part)

    checked = 0
    for line in (line for sheet in sheets[:10] for q in sheet for line in lines_of(q)):
        text = "".join(map(python, line)).replace(" log₂ ", "*log2").replace("²", "**2")
        text = text.translate(str.maketrans({"−": "-", "×": "*", "[": "*(", "]": ")"}))
        text = text.replace("-log₂ ", "-log2").replace(")⁴", ")**4")
        sides = re.split("[=≈]", text)
        sums = [
            side for side in sides if re.fullmatch(r"(?!log2\d)(log2|exp|[-+*/(). 0-9])+", side)
        ]
        values = [eval(side, {"log2": log2, "exp": exp}) for side in sums]
        assert values == pytest.approx(values[-1:] * len(values), abs=0.00065), text
        checked += len(values) > 1
    assert checked > 400


def test_the_numbers_are_small_enough_to_work_by_hand(sheets):
    places = map(
        NAMES.index, ("line_loss", "best_line", "line_steps", "k_fold", "regression_split")
    )
    cells = [c for place in places for sheet in sheets for row in rows(sheet[place]) for c in row]
    assert all(cell.denominator == 1 and abs(cell) < 30 for cell in cells)


def test_no_two_students_of_the_largest_class_share_a_question():
    for questions in zip(*Homework(KINDS, MAX_STUDENTS).sheets(), strict=True):
        assert len({repr((q.text, q.table, q.tasks, q.chart)) for q in questions}) == MAX_STUDENTS


def test_a_late_student_another_topic_or_language_changes_nobodys_numbers(sheets):
    with speaking("zh_CN"):
        others = list(Homework(KINDS[::-2], 3, seed=7).sheets())
    for other, sheet in zip(others, sheets, strict=False):
        for ours, theirs in zip(other, sheet[::-2], strict=True):
            assert numbers(repr(ours.table)) == numbers(repr(theirs.table))
            pairs = zip(ours.answers, theirs.answers, strict=True)
            assert all(a.value == b.value for (_, a), (_, b) in pairs if a.tolerance)


def test_the_same_seed_gives_the_same_sheets(export):
    def first_page(folder, seed):
        path = export("fit.curve", folder, "--seed", seed, command="worksheet")
        return picture(path / "sheet-001.pdf", 400).tobytes()

    assert first_page("a", 5) == first_page("b", 5) != first_page("c", 6)


def test_each_student_gets_a_sheet_and_only_the_key_has_answers(export, sheets):
    folder = export("all", "new/week 1", "--students", 2, "--seed", 7, command="worksheet")
    names = sorted(path.name for path in folder.iterdir())
    assert names == ["answers.csv", "answers.pdf", "moodle.xml", "sheet-001.pdf", "sheet-002.pdf"]
    key, sheet = (" ".join(pdf_pages(folder / name)) for name in ("answers.pdf", "sheet-002.pdf"))
    assert "Answers to sheet 1" in key and "Answers to sheet 2" in key and "Seed 7" in key
    loss = f"= {line_loss(sheets[1][0])[0]}"
    assert loss in key and "MSE" in key and "MSE" not in sheet and "Seed" not in sheet
    for question in sheets[1]:
        assert question.title in sheet
        assert all(" ".join(row).strip() in sheet for row in question.table)
    assert "run 3" in sheet and "→" not in sheet


@pytest.fixture(scope="module")
def marked(qapp, tmp_path_factory):
    folder = tmp_path_factory.mktemp("marked")
    run_out(worksheets_job(Homework(KINDS, 2, seed=7), folder))
    return folder


def test_the_table_of_answers_has_every_answer_of_every_sheet(marked, sheets):
    with (marked / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file))
    expected = [
        (str(student), str(place), name, value)
        for student, sheet in enumerate(sheets[:2], 1)
        for place, name in enumerate(NAMES, 1)
        for value in solved(sheet, name)
    ]
    for line, (*where, value) in zip(table, expected, strict=True):
        assert [line["sheet"], line["question"], line["kind"]] == where
        assert line["name"][0] not in "=+-@"
        if isinstance(value, str):
            assert (line["answer"], line["tolerance"]) == (value, "")
        else:
            assert float(line["answer"]) == pytest.approx(float(value), abs=1e-6)
            assert abs(round(float(value), 3) - float(line["answer"])) <= float(line["tolerance"])


def test_moodle_gets_a_category_for_each_kind_with_a_variant_for_each_student(marked, sheets):
    assert (marked / "moodle.xml").read_bytes().startswith(b"<?xml")
    quiz = ElementTree.parse(marked / "moodle.xml").getroot()
    assert quiz.tag == "quiz"
    assert [q.get("type") for q in quiz] == ["category", "numerical", "numerical"] * len(KINDS)
    for place, kind in enumerate(KINDS):
        category, *variants = quiz[3 * place : 3 * place + 3]
        assert category.findtext("category/text").split("/")[3:] == ["Seed 7", kind.title]
        for entry, sheet in zip(variants, sheets, strict=False):
            question, (answer,) = sheet[place], entry.findall("answer")
            task, asked = question.answers[question.quizzed]
            right = float(solved(sheet, kind.name)[question.quizzed])
            assert float(answer.findtext("text")) == pytest.approx(right, abs=1e-6)
            assert answer.get("fraction") == "100" and float(answer.findtext("tolerance")) < 0.005
            text = entry.findtext("questiontext/text")
            assert question.text in unescape(text) and question.tasks[task] in unescape(text)
            assert f"number: {asked.name}." in unescape(text)
            printed = re.findall(">([^<]*)</t[hd]>", unescape(text))
            assert printed == [cell for row in question.table for cell in row]
            assert f"<strong>{asked.text}</strong>" in entry.findtext("generalfeedback/text")
            files = {f.get("name"): f.text for f in entry.findall("questiontext/file")}
            assert re.findall('@@PLUGINFILE@@/([^"]+)', text) == list(files)
            assert len(files) == bool(question.chart)
            for content in files.values():
                plot = Image.open(io.BytesIO(base64.b64decode(content))).convert("L")
                assert plot.getextrema() == (0, 255) and plot.getpixel((0, 0)) == 255


def test_every_curve_of_a_plot_is_named_and_stays_in_range(qapp, usual_fonts, sheets):
    for chart in (q.chart for sheet in sheets[:4] for q in sheet if q.chart):
        low, high = chart.y.ticks[0], chart.y.ticks[-1] + 0.2 * chart.y.ticks.step
        assert all(low <= y <= high for series in chart.series for y in series.y)
        with drawn(chart) as renderer:
            assert not faults(renderer.canvas)
            assert {s.name for s in chart.series if s.name} <= set(texts(renderer.canvas))


def test_every_demo_has_a_question():
    assert [demo for demo in DEMOS if not kinds_of_demo(demo)] == []


@pytest.mark.parametrize(
    ("step", "asked"),
    [
        ({"demo": "bias.estimators"}, {"sample_mean"}),
        (
            {"demo": "bias.estimators", "view": {"page": "bootstrap"}},
            {"sample_mean", "bootstrap_error"},
        ),
        ({"demo": "fit.boundary", "settings": {"model": "neighbours"}}, {"nearest_neighbours"}),
        ({"demo": "split.node"}, {"best_split"}),
    ],
)
def test_a_lesson_asks_only_for_what_its_steps_show(export, lesson, step, asked):
    lesson.write_text(json.dumps({"format": 2, "steps": [step]}))
    table = (export(lesson, "a", command="worksheet") / "answers.csv").read_text("utf-8-sig")
    assert {line["kind"] for line in csv.DictReader(table.splitlines())} == asked


def test_a_lesson_asks_about_its_own_topics_in_either_language(export, lesson, usual_fonts):
    folder = export(lesson, "a", "--lang", "zh_CN", command="worksheet")
    sheet = "".join(pdf_pages(folder / "sheet-001.pdf"))
    assert "直线的损失" in sheet and "梯度下降" in sheet and "交叉验证" not in sheet
    assert not re.search("[a-z]{4}", sheet + "".join(pdf_pages(folder / "answers.pdf")))


@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_stays_on_the_paper(usual_fonts, language):
    with speaking(language):
        for questions in Homework(KINDS, 2).sheets():
            for page in (*lay_out(questions, 1), *lay_out(questions, 1, seed=1)):
                *body, foot = (shape.rect for shape in page.shapes)
                assert all(r.right() < WIDTH - 80 and r.bottom() < foot.top() for r in body)
                assert foot.bottom() < HEIGHT - 40


def test_cancelling_takes_away_the_drafts_and_the_new_folder(qapp, out):
    def watch(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_out(worksheets_job(Homework(named("k_fold"), 3), out / "new" / "week 1"), watch)
    assert not list(out.iterdir())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--students 0", "from 1 to 500"),
        ("--students 501", "from 1 to 500"),
        ("--seed soon", "whole number"),
        ("--set degree=3", "no “degree”"),
    ],
)
def test_a_mistake_is_named(refusal, options, cause):
    assert cause in refusal("all", "a", *options.split(), command="worksheet")
