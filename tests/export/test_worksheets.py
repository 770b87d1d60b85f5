"""Answers are worked again from the tables as printed, in fractions or by scikit-learn."""

import re
from fractions import Fraction as F
from math import log, log2
from statistics import linear_regression, mean, pvariance

import pytest
from sklearn.metrics import mutual_info_score

from bvstudio.demos import TABS
from bvstudio.demos.core.description import Fraction, Math, Words
from bvstudio.export.jobs import run_out
from bvstudio.text import LANGUAGES, speaking
from bvstudio.worksheets.paper import HEIGHT, WIDTH, lay_out, worksheets_job
from bvstudio.worksheets.sheets import MAX_STUDENTS, Homework
from tests.export.opening import pdf_pages, picture

NUMBER = r"−?\d+(?:\.\d+)?"


def number(text):
    return F(text.replace("−", "-"))


def numbers(text):
    return [number(found) for found in re.findall(NUMBER, text)]


def rows(question):
    return [[number(cell) for cell in row[1:]] for row in question.table]


def line_loss(question):
    b, sign, w = re.search(r"ŷ = (\d+) ([+−]) (\d)x", question.text).groups()
    w, (penalty,) = number(sign + w), numbers(question.tasks[2])
    loss = sum((y - int(b) - w * x) ** 2 for x, y in zip(*rows(question), strict=True))
    return [loss, loss / 4, loss + penalty * w * w]


def best_line(question):
    w, b = linear_regression(*([float(v) for v in row] for row in rows(question)))
    return [w, b, b + w * numbers(question.tasks[1])[0]]


def slope_steps(question):
    a = int(re.search(r"= (\d?)\(w", question.text)[1] or 1)
    *_, best, _, w, rate = numbers(question.text)
    shrink = 1 - 2 * a * rate
    return [best + (w - best) * shrink, best + (w - best) * shrink**2, F(1, a)]


def line_steps(question):
    (w, b, rate), found = numbers(question.text), []
    for _ in range(2):
        misses = [(y - b - w * x, x) for x, y in zip(*rows(question), strict=True)]
        w += 2 * rate * sum(e * x for e, x in misses)
        b += 2 * rate * sum(e for e, _ in misses)
        found += [w, b]
    return found


def bias_and_variance(question):
    (truth, noise), fits = numbers(question.text), rows(question)[1]
    error = mean((fit - truth) ** 2 for fit in fits) + noise**2
    return [mean(fits), (mean(fits) - truth) ** 2, pvariance(fits), error]


def k_fold(question):
    pairs = list(zip(*rows(question), strict=True))
    fits = {k: mean(y for fold, y in pairs if fold != k) for k in (1, 2, 3)}
    errors = [mean((y - fits[k]) ** 2 for fold, y in pairs if fold == k) for k in fits]
    return [*fits.values(), *errors, mean(errors)]


def best_split(question):
    def bits(a, b):
        return mutual_info_score(a, b) / log(2)

    _, sky, wind, labels = (row[1:] for row in question.table)
    gains = [bits(feature, labels) for feature in (sky, wind)]
    ratios = [gains[0] / bits(sky, sky), gains[1] / bits(wind, wind)]
    ginis = []
    for feature in (sky, wind):
        said = list(zip(feature, labels, strict=True))
        counts = [(said.count((v, "yes")), said.count((v, "no"))) for v in set(feature)]
        ginis.append(sum(F(2 * yes * no, 8 * (yes + no)) for yes, no in counts))
    wins = gains[0] > gains[1], ratios[0] > ratios[1], ginis[0] < ginis[1]
    verdict = question.working[-1][0][0].text
    assert re.findall("sky|wind", verdict) == ["sky" if won else "wind" for won in wins]
    return [bits(labels, labels), *gains, *ratios, *ginis]


SOLVERS = line_loss, best_line, slope_steps, line_steps, bias_and_variance, k_fold, best_split


@pytest.fixture(scope="module")
def sheets():
    return list(Homework(TABS, 40, seed=7).sheets())


def lines_of(question):
    return [line for task in question.working for line in task]


@pytest.mark.parametrize("solve", SOLVERS)
def test_the_keys_answers_are_right_for_the_printed_numbers(sheets, solve):
    for question in (sheet[SOLVERS.index(solve)] for sheet in sheets):
        bold = [p.text for *_, p in lines_of(question) if isinstance(p, Math) and p.bold]
        for printed, value in zip(bold, solve(question), strict=True):
            rounding = 0.0005 if "≈" in printed else 0
            assert abs(numbers(printed)[0] - value) <= rounding + 1e-9


def test_each_step_of_the_working_follows_from_the_one_before(sheets):
    def python(part):
        if isinstance(part, Fraction):
            return f"(({part.top})/({part.bottom}))"
        return "words" if isinstance(part, Words) else getattr(part, "text", part)

    checked = 0
    for line in (line for sheet in sheets[:10] for q in sheet for line in lines_of(q)):
        text = "".join(map(python, line)).replace(" log₂ ", "*log2").replace("²", "**2")
        text = text.translate(str.maketrans({"−": "-", "×": "*", "[": "*(", "]": ")"}))
        sides = re.split("[=≈]", text)
        sums = [side for side in sides if re.fullmatch(r"(log2|[-+*/(). 0-9])+", side)]
        values = [eval(side, {"log2": log2}) for side in sums]
        assert values == pytest.approx(values[-1:] * len(values), abs=0.00065), text
        checked += len(values) > 1
    assert checked > 400


def test_the_numbers_are_small_enough_to_work_by_hand(sheets):
    cells = [c for sheet in sheets for q in sheet[:-1] for row in rows(q) for c in row]
    assert all(cell.denominator == 1 and abs(cell) < 30 for cell in cells)


def test_no_two_students_of_the_largest_class_share_a_question():
    for questions in zip(*Homework(TABS, MAX_STUDENTS).sheets(), strict=True):
        assert len({repr((q.text, q.table, q.tasks)) for q in questions}) == MAX_STUDENTS


def test_a_late_student_another_topic_or_language_changes_nobodys_numbers(sheets):
    with speaking("zh_CN"):
        others = list(Homework(["bias"], 3, seed=7).sheets())
    assert [rows(sheet[0]) for sheet in others] == [rows(sheet[4]) for sheet in sheets[:3]]


def test_the_same_seed_gives_the_same_sheets(export):
    def first_page(folder, seed):
        path = export("fit.curve", folder, "--seed", seed, command="worksheet")
        return picture(path / "sheet-001.pdf", 400).tobytes()

    assert first_page("a", 5) == first_page("b", 5) != first_page("c", 6)


def test_each_student_gets_a_sheet_and_only_the_key_has_answers(export, sheets):
    folder = export("all", "new/week 1", "--students", 2, "--seed", 7, command="worksheet")
    names = sorted(path.name for path in folder.iterdir())
    assert names == ["answers.pdf", "sheet-001.pdf", "sheet-002.pdf"]
    key, _, sheet = (" ".join(pdf_pages(folder / name)) for name in names)
    assert "Answers to sheet 1" in key and "Answers to sheet 2" in key and "Seed 7" in key
    loss = f"= {line_loss(sheets[1][0])[0]}"
    assert loss in key and "MSE" in key and "MSE" not in sheet and "Seed" not in sheet
    for question in sheets[1]:
        assert question.title in sheet
        assert all(" ".join(row) in sheet for row in question.table)


def test_a_lesson_asks_about_its_own_topics_in_either_language(export, lesson, usual_fonts):
    folder = export(lesson, "a", "--lang", "zh_CN", command="worksheet")
    sheet = "".join(pdf_pages(folder / "sheet-001.pdf"))
    assert "直线的损失" in sheet and "梯度下降" in sheet and "交叉验证" not in sheet
    assert not re.search("[a-z]{4}", sheet + "".join(pdf_pages(folder / "answers.pdf")))


@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_stays_on_the_paper(usual_fonts, language):
    with speaking(language):
        for questions in Homework(TABS, 6).sheets():
            for page in (*lay_out(questions, 1), *lay_out(questions, 1, seed=1)):
                *body, foot = (shape.rect for shape in page.shapes)
                assert all(r.right() < WIDTH - 80 and r.bottom() < foot.top() for r in body)
                assert foot.bottom() < HEIGHT - 40


def test_cancelling_takes_away_the_drafts_and_the_new_folder(qapp, out):
    def watch(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_out(worksheets_job(Homework(["bias"], 3), out / "new" / "week 1"), watch)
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
