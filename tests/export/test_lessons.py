import io
import json

from PIL import Image
from pptx import Presentation

from tests.export.opening import FIT_BLUE, LESSON, coloured, pdf_pages, picture, unlike

SMALL = "--size", "640x360"


def test_a_pdf_has_a_page_a_step_at_its_last_stop(export, lesson):
    card, curve, descent = pdf_pages(export(lesson, "a.pdf"))
    assert "Why fit?" in card and "Smaller is better" in card
    assert "More bends" in curve and "This curve has degree 3." in curve
    assert "Downhill" in descent


def test_every_stop_can_have_a_page(export, lesson):
    pages = pdf_pages(export(lesson, "a.pdf", "--every-stop"))
    assert ["Smaller" in page for page in pages] == [False, True, False, False, False]
    assert "has degree 1." in pages[2] and "has degree 3." in pages[3]


def test_a_deck_has_real_titles_and_notes(export, lesson):
    deck = Presentation(export(lesson, "a.pptx", *SMALL))
    assert deck.core_properties.title == "Lines & curves"
    assert deck.slide_width * 9 == deck.slide_height * 16
    assert [s.shapes.title.text for s in deck.slides] == ["Why fit?", "More bends", "Downhill"]
    notes = [slide.notes_slide.notes_text_frame.text for slide in deck.slides]
    assert notes == ["Ask first.\nThen tell.", "Move the slider.", ""]
    for title, figure in (slide.shapes for slide in list(deck.slides)[1:]):
        assert title.top + title.height <= figure.top + 1
        assert abs(figure.top + figure.height - deck.slide_height) <= 1
        image = Image.open(io.BytesIO(figure.image.blob))
        assert abs(image.width / image.height - figure.width / figure.height) < 0.01
        assert coloured(image, FIT_BLUE).any()


def test_a_slide_shows_what_its_page_does(export, lesson, usual_fonts):
    size = "--size", "1280x720"
    slide = Presentation(export(lesson, "a.pptx", *size)).slides[1]
    figure = Image.open(io.BytesIO(slide.shapes[1].image.blob))
    page = picture(export(lesson, "a.pdf", *size), 1280, page=2)
    assert unlike(figure, page.crop((0, 720 - figure.height, 1280, 720))) <= 3


def test_a_deck_in_chinese(export, lesson):
    slide = Presentation(export(lesson, "a.pptx", *SMALL, "--lang", "zh_CN")).slides[0]
    assert slide.shapes.title.text == "为什么拟合"
    assert slide.notes_slide.notes_text_frame.text == "先提问"


def test_one_step_at_one_stop_makes_one_slide(export, lesson):
    (slide,) = Presentation(export(lesson, "a.pptx", *SMALL, "--step", 2, "--stop", 0)).slides
    assert slide.shapes[1].element.nvPicPr.cNvPr.get("descr") == "This curve has degree 1."


def test_a_step_that_cannot_run_is_named(refusal, lesson):
    broken = {"demo": "fit.curve", "data": "three_points", "settings": {"train_rows": "7-9"}}
    lesson.write_text(json.dumps(LESSON | {"steps": [LESSON["steps"][0], broken]}))
    for name in ("a.pdf", "a.pptx"):
        assert "Step 2" in refusal(lesson, name, *SMALL)
