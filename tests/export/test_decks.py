"""A deck's cards are real text, and its file is what the format asks for."""

import base64
import io
import json
from datetime import UTC, datetime, timedelta

import pytest
from PIL import Image
from pptx import Presentation

from bvstudio.export.math_runs import math_runs

CARD = r"""- The **residual** of a [fit](fit) is $y_i - \hat y_i$.
- <b>Tags</b> & all stay.
1. Square it.
2. Add them up.
$$\frac{1}{N} \sum_i e_i^2$$
Which line is best?"""


def texts_of(slide):
    return [shape.text_frame.text for shape in slide.shapes if shape.has_text_frame]


@pytest.fixture
def card(export, lesson):
    Image.new("RGB", (40, 30), "green").save(file := io.BytesIO(), "PNG")
    step = {"title": {"en": "Least squares"}, "caption": {"en": CARD}}
    step["picture"] = base64.b64encode(file.getvalue()).decode()
    lesson.write_text(json.dumps({"format": 2, "steps": [step]}))
    return Presentation(export(lesson, "a.pptx")).slides[0]


def test_a_card_is_text_with_its_marks_and_a_picture_of_its_own(card):
    body = "The residual of a fit is yi − ŷi.\n<b>Tags</b> & all stay.\nSquare it.\nAdd them up."
    assert [t for t in texts_of(card) if t] == ["Least squares", body, "Which line is best?", "1"]
    paragraphs = card.placeholders[1].text_frame.paragraphs
    runs = {run.text: run.font for run in paragraphs[0].runs}
    assert [text for text, font in runs.items() if font.bold] == ["residual"]
    assert str(runs["fit"].color.rgb) == "0072B2"
    assert int(runs["i"]._element.get("baseline")) < 0
    assert [p._p.xpath("a:pPr/a:buAutoNum/@startAt") for p in paragraphs] == [[], [], ["1"], ["1"]]
    photo, formula = (shape for shape in card.shapes if hasattr(shape, "image"))
    assert photo.image.size == (40, 30) and photo.width / photo.height == pytest.approx(4 / 3)
    assert formula.element.nvPicPr.cNvPr.get("descr") == r"\frac{1}{N} \sum_i e_i^2"
    text = card.placeholders[1]
    assert text.left + text.width < photo.left and text.top + text.height < formula.top


def test_reveals_can_be_kept(export, lesson):
    slides = Presentation(export(lesson, "a.pptx", "--every-stop", "--size", "640x360")).slides
    shown = ["Smaller is better" in "".join(texts_of(slide)) for slide in slides]
    assert shown == [False, True, False, False, False]


def test_the_file_lists_its_notes_master_and_tells_its_true_shape_and_date(export, lesson):
    deck = Presentation(export(lesson, "a.pptx", "--step", 1))
    order = [child.tag.partition("}")[2] for child in deck.element]
    assert order[:4] == ["sldMasterIdLst", "notesMasterIdLst", "sldIdLst", "sldSz"]
    (link,) = deck.element.xpath("p:notesMasterIdLst/p:notesMasterId/@r:id")
    assert "notesMaster" in deck.part.related_part(link).partname
    assert deck.element.xpath("p:sldSz/@type") == []
    for date in (deck.core_properties.created, deck.core_properties.modified):
        assert abs(date.replace(tzinfo=UTC) - datetime.now(UTC)) < timedelta(hours=1)


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"w \leftarrow w - \eta \frac{\partial L}{\partial w}", "w ← w − η∂L/∂w"),
        (r"\frac{a + b}{2N}", "(a + b)/(2N)"),
        (r"\frac{1}{N} x", "(1/N)x"),
        (r"x = -\sqrt{a + 1}", "x = −√(a + 1)"),
        (r"\frac{1}{", r"\frac{1}{"),
    ],
)
def test_a_formula_on_one_line_keeps_its_meaning(latex, text):
    assert "".join(run.text for run in math_runs(latex)) == text
