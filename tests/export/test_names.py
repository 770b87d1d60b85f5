"""Users' names stay their text in every format."""

import csv
import json

import pytest
from pptx import Presentation

from tests.export.opening import pdf_pages, svg_text

NAMES = {
    "<b>x</b>": r"\textless{}b\textgreater{}x\textless{}/b\textgreater{}",
    "a&b": r"a\&b",
    "=1+1": "=1+1",
    "天气": "天气",
    "风长": "风长",
}


@pytest.mark.parametrize("name", NAMES)
def test_a_columns_name(export, table, usual_fonts, name):
    options = "--data", table(f"{name},go\na,是\na,是\nb,否\nb,否\n"), "--size", "640x360"

    def written(file):
        return export("split.node", file, *options)

    for text in (svg_text(written("图一.svg")), pdf_pages(written("图一.pdf"))[0]):
        assert name in text and "是" in text and "否" in text
    assert json.loads(written("a.json").read_text("utf-8"))["result"]["best"] == name
    assert NAMES[name] in written("a.tex").read_text("utf-8")
    (slide,) = Presentation(written("a.pptx")).slides
    assert name in slide.shapes[1].element.nvPicPr.cNvPr.get("descr")
    sheet = next(csv.DictReader(written("a.csv").read_text("utf-8-sig").splitlines()))
    assert sheet["best"] == ("'" if name == "=1+1" else "") + name
    assert sheet[f"features.{name}.gain"] == "1.0"


def test_no_class_becomes_a_formula_in_a_spreadsheet(export, table):
    classes = "=A1", "+A1", "-A1", "@A1", "-1"
    data = table("x,go\n" + "".join(f"{x},{name}\n" for x, name in enumerate(classes)))
    text = export("split.node", "a.csv", "--data", data).read_bytes()
    assert text.startswith(b"\xef\xbb\xbf")
    found = {row["classes"] for row in csv.DictReader(text.decode().splitlines())}
    assert found - {""} == {"'=A1", "'+A1", "'-A1", "'@A1", "-1"}


def test_a_lessons_words(export, tmp_path):
    title = "<b>x</b> a&b =1+1"
    step = {"demo": "descent.slope"} | {k: {"en": title + "\x07"} for k in ("title", "notes")}
    (tmp_path / "a.bvs").write_text(json.dumps({"format": 1, "steps": [step, step]}))
    slide = Presentation(export(tmp_path / "a.bvs", "a.pptx", "--size", "640x360")).slides[0]
    assert slide.shapes.title.text.strip() == title
    assert slide.notes_slide.notes_text_frame.text.strip() == title
    assert title in pdf_pages(export(tmp_path / "a.bvs", "a.pdf"))[0]
