"""A lesson's web page, in a real browser."""

import base64
import gzip
import io
import json
import re
import shutil

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from bvstudio.cli import main
from bvstudio.export.subject import pages_of
from bvstudio.export.web import pictures, sliders
from bvstudio.export.web.page import web_job
from bvstudio.scenes.file import decode
from bvstudio.scenes.typed_number import readings
from tests.export.opening import FIT_BLUE, coloured

MARKUP = "</script><img src=x onerror=\"document.title='ran'\"> {{ 7 * 7 }} &amp;"
NAME = "<i>'x\"</i>"
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 768}


def en(text):
    return {"en": text}


def photo():
    noise = np.random.default_rng(0).integers(0, 256, (300, 400, 3), dtype=np.uint8)
    Image.fromarray(noise).save(file := io.BytesIO(), "PNG")
    return base64.b64encode(file.getvalue()).decode()


CARD = {
    "title": en(MARKUP),
    "caption": en(f"- **Bold** and [blue](fit) {MARKUP}\n$\\hat y = \\frac{{a}}{{b}}$"),
    "notes": en("For the speaker alone"),
    "section": {"title": en("Lines"), "goal": en("Fit one."), "side_topic": True},
    "picture": photo(),
    "stops": [
        {
            "changes": {},
            "caption": en(
                "$\\href{x}{y} \\text{<b>z</b>} + 1000 + 2000 + 3000 + 4000$ comes later"
            ),
        }
    ],
}
CHOICE = {
    "title": en("Squares"),
    "question": {
        "kind": "choose",
        "prompt": en("What is made small?"),
        "choices": [{"text": en("Sums"), "reason": en("They cancel.")}, {"text": en(MARKUP)}],
        "right": 1,
        "hints": [en("First hint"), en("Second hint")],
        "explanation": en("Squares cannot cancel."),
    },
}
# By hand: Sxy = 2.5 and Sxx = 5, so the slope is 0.5.
NUMBER = {
    "demo": "fit.curve",
    "data": 0,
    "settings": {"degree": 1, "x": NAME, "y": "y"},
    "view": {"show_fit": False},
    "caption": en(f"Four points {MARKUP}"),
    "controls": [],
    "stops": [{"changes": {"show_fit": True}}],
    "question": {
        "kind": "number",
        "prompt": en("What is the slope?"),
        "answer": "coefficients.1|2",
        "tolerance": 0.02,
        "explanation": en("It rises by {coefficients.1|3}."),
    },
}
GOAL = {
    "demo": "descent.slope",
    "section": {"title": en("Descent")},
    "settings": {"function": "w^2", "rate": 0.1, "steps": 2},
    "view": {"frame": 0},
    "caption": en("Downhill."),
    "controls": ["rate"],
    "stops": [{"changes": {"rate": 0.4}}],
    "question": {
        "kind": "goal",
        "prompt": en("Find a good rate."),
        "conditions": [{"key": "loss.-1", "is": "<", "value": 0.1}],
        "explanation": en("Take {rate}."),
    },
}
COLUMNS = [
    {"name": NAME, "kind": "number", "values": [0, 1, 2, 3]},
    {"name": "y", "kind": "number", "values": [1, 2.5, 2, 2.5 + 1 / 3]},
]
LESSON = {
    "format": 2,
    "title": en(MARKUP),
    "tables": [{"name": MARKUP, "columns": COLUMNS}],
    "steps": [CARD, CHOICE, NUMBER, GOAL],
}


def written(folder, **changes):
    (folder / "lesson.bvs").write_text(json.dumps(LESSON | changes), encoding="utf-8")
    return folder / "lesson.bvs"


def packed(path):
    found = re.search(r'id="pictures">(.*?)</script>', path.read_text(encoding="utf-8"))
    return [base64.b64decode(text) for text in json.loads(found[1])]


@pytest.fixture(scope="module")
def exported(qapp, tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sliders, "_MOST_PICTURES", 4)
        patch.setattr(sliders, "_MOST_VALUES", 2)
        assert main(["export", str(written(folder)), "-o", str(folder / "a.html")]) == 0
    return folder / "a.html"


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("needs chromium, from the package chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, exported):
    """Opens the page offline, on a phone. It must ask for nothing, and report no error."""
    context = browser.new_context(viewport=PHONE, has_touch=True, offline=True)
    page, trouble = context.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda r: r.is_navigation_request() or trouble.append(r.url))

    def call(place="", path=exported):
        page.goto(f"{path.as_uri()}#{place}")
        return page

    yield call
    context.close()
    assert trouble == []


def press(page, name):
    page.get_by_role("button", name=name).tap()


def seen(page):
    return page.locator("main").inner_text()


def picture(page):
    image = page.locator("img:visible")
    expect(image).not_to_have_js_property("naturalWidth", 0)
    return image


def test_markup_is_typeset_and_html_stays_text(visit, exported):
    page = visit()
    assert page.title() == page.locator(".step h2:visible").inner_text() == MARKUP
    assert f"Bold and blue {MARKUP}" in seen(page)
    expect(page.locator(".words b:visible")).to_have_text("Bold")
    expect(page.locator(".in-fit:visible")).to_have_css("color", "rgb(0, 114, 178)")
    expect(page.locator("mfrac:visible")).to_have_count(1)
    assert picture(page).evaluate("image => image.naturalWidth") == 400
    assert "comes later" not in seen(page)
    press(page, "Next")
    assert "comes later" in seen(page)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.locator("math [href], math b, img[onerror], i").count() == 0
    assert NAME in picture(visit("3")).get_attribute("alt")
    assert "speaker alone" not in exported.read_text(encoding="utf-8")


def test_the_policy_lets_no_other_script_run(browser, exported, tmp_path):
    text = exported.read_text(encoding="utf-8")
    assert "default-src &#39;none&#39;" in text
    added = text.replace("</body>", "<script>document.title = 'ran'</script></body>")
    (tmp_path / "a.html").write_text(added, encoding="utf-8")
    with browser.new_page(offline=True) as page:
        page.goto((tmp_path / "a.html").as_uri())
        assert page.title() == MARKUP


def test_a_choice_keeps_its_answer_until_it_is_given(visit):
    page = visit("2.1")
    press(page, "Next")
    assert "Answer the question first" in seen(page)
    press(page, "Sums")
    press(page, "A hint")
    assert "No. They cancel.\n\nHint: First hint" in seen(page)
    assert not re.search("Second hint|cannot cancel|Answer:|Fit one", seen(page))
    press(page, "onerror")
    assert f"✓ Right.\n\nAnswer: B. {MARKUP}\nSquares cannot cancel." in seen(page)
    press(page, "Try again")
    assert not re.search("cancel|First hint", seen(page))
    press(visit("4"), "Show the answer")
    assert "Take 0.4." in seen(page)
    assert "Questions answered rightly: 1 of 2." in seen(page)


def test_a_number_is_marked_and_then_the_line_shows(visit):
    page = visit("3")
    page.set_viewport_size(LAPTOP)

    def blue():
        return coloured(Image.open(io.BytesIO(picture(page).screenshot())), FIT_BLUE).sum()

    before = blue()
    assert "0.5" not in seen(page) + picture(page).get_attribute("alt")
    for typed, reply in {
        "half": "Type one number, such as 0.5, 50%, 1/2 or −3.",
        "0.53": "No.",
        "−1/2": "No. Check the sign.",
        "50": "No. If you mean a percentage, add the % sign.",
    }.items():
        page.get_by_label("Your answer").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(".reply:visible")).to_have_text(reply)
    page.get_by_label("Your answer").fill("0,52")
    press(page, "Check")
    assert "✓ Right.\n\nAnswer: 0.50\nIt rises by 0.500." in seen(page)
    assert blue() > before + 500


def test_numbers_are_read_as_the_app_reads_them(visit):
    typed = "0,5|50%|−3|1/3|2e-6|2×10⁻⁶|-10^3|1,234|1.234,5|1 000|1 2"
    typed += "|½|1½|０。５|1/0|1/2/3||.|5.|x|1e999"
    found = visit().evaluate("texts => texts.map(readings)", typed.split("|"))
    assert list(map(set, found)) == [set(readings(text)) for text in typed.split("|")]
    assert set(found[7]) == {1.234, 1234}


def test_the_timeline_and_the_slider_move(visit):
    page = visit("4")
    assert "Only the app can check this goal" in seen(page)
    image, home = picture(page), picture(page).get_attribute("src")
    timeline, rate = page.get_by_role("slider").all()
    press(page, "Play")
    expect(timeline).to_have_value("2")
    expect(image).not_to_have_attribute("src", home)
    assert "Downhill." in seen(page)
    end = image.get_attribute("src")
    rate.press("End")
    expect(timeline).to_have_value("0")
    expect(image).not_to_have_attribute("src", end)
    assert image.get_attribute("src") != home
    assert "Downhill." not in seen(page)
    rate.press("ArrowLeft")
    expect(rate).to_have_attribute("aria-valuetext", "0.1")
    expect(image).to_have_attribute("src", home)
    assert "Downhill." in seen(page)


def test_sections_and_pictures_on_a_phone(visit):
    page = visit()
    assert "Goal: Fit one." in seen(page)
    page.get_by_role("link", name="Skip this side topic").tap()
    expect(page.locator("#place")).to_contain_text("4 / 4")
    assert picture(page).bounding_box()["width"] == PHONE["width"]
    picture(page).tap()
    assert picture(page).bounding_box()["width"] > 900
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.get_by_text("Contents").tap()
    page.get_by_role("link", name="2. Squares").tap()
    expect(page.locator(".step h2:visible")).to_have_text("Squares")
    page.keyboard.press("ArrowLeft")
    assert "comes later" in seen(page)


def test_one_step_in_chinese_and_dark(visit, export, tmp_path):
    options = "--step", 3, "--lang", "zh_CN", "--theme", "dark"
    page = visit(path=export(written(tmp_path), "a.html", *options))
    expect(page.locator("html")).to_have_attribute("lang", "zh-CN")
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 25, 30)")
    expect(page.get_by_role("button", name="下一步")).to_be_visible()
    assert "横轴" in picture(page).get_attribute("alt")


def test_figures_are_vectors_with_names_as_text(exported):
    drawings = [gzip.decompress(each).decode() for each in packed(exported)[1:]]
    assert all("<svg" in drawing for drawing in drawings)
    assert "&lt;i&gt;" in drawings[0]


def test_a_small_budget_gives_fewer_and_smaller_pictures(export, tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "BUDGET", 100_000)
    plain = {key: GOAL[key] for key in ("demo", "settings", "controls")}
    page = export(written(tmp_path, steps=[CARD, plain]), "a.html")
    assert 70_000 < sum(map(len, packed(page))) <= 100_000
    assert page.read_text(encoding="utf-8").count('type="range"') == 2


def test_progress_rises_and_cancelling_keeps_the_old_file(qapp, out):
    (out / "a.html").write_text("old")
    lesson = decode(json.dumps(LESSON | {"steps": [GOAL]}).encode(), "a.bvs").lesson
    job, shares, answer = web_job("", pages_of(lesson), out / "a.html", "light"), [], None
    while len(shares) < 4:
        step, answer = job.send(answer), None
        if callable(step):
            answer = step(lambda _: None)
        else:
            shares.append(step)
    job.close()
    assert shares == sorted(shares) and 0 < shares[-1] < 0.5
    assert [path.read_text() for path in out.iterdir()] == ["old"]


@pytest.mark.parametrize("option", [["--size", "4:3"], ["--no-caption"], ["--frame", 1]])
def test_options_that_do_not_apply_are_refused(refusal, tmp_path, option):
    assert f"{option[0]} does not apply" in refusal(written(tmp_path), "a.html", *option)


def test_a_question_that_cannot_be_marked_is_refused(refusal, tmp_path):
    step = NUMBER | {"question": NUMBER["question"] | {"answer": "slop"}}
    assert "Step 1: “slop” is no number" in refusal(written(tmp_path, steps=[step]), "a.html")
