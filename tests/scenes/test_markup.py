import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bvstudio.api import open_data
from bvstudio.demos.core.description import Description, Typeset, Words
from bvstudio.export.latex import latex_document
from bvstudio.scenes.captions import fill, fill_markup
from bvstudio.scenes.file import decode, encode
from bvstudio.scenes.markup import escaped, plain, read_row, read_sentences
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene

MARKS = st.lists(
    st.sampled_from(["*", "**", "$", "$$", "\\", "[", "]", "](fit)", "?", "a", "5", " "]),
    max_size=12,
).map("".join)


def from_format_1(caption, **step):
    record = {"format": 1, "steps": [{"caption": {"en": caption}, **step}]}
    work = decode(json.dumps(record).encode(), "a.bvs")
    return decode(encode(work), "b.bvs").lesson.steps[0].caption_at(0)


def test_marks_nest():
    assert read_row("A **new [term $x$](test)** and [b](class1)") == [
        Words("A "),
        Words("new ", bold=True),
        Words("term ", "test", True),
        Typeset("x", "test"),
        Words(" and "),
        Words("b", "class0"),
    ]


@pytest.mark.parametrize("row", ["2 ** 3 ** 4", "**a", "$5 and $10", "[0, 1](b)", "[a] b](fit)"])
def test_what_is_no_mark_stays(row):
    assert read_row(row) == [Words(row)]


@pytest.mark.parametrize(
    ("row", "runs"),
    [
        ("It is 0.5. Why? How? See.", [(0, "It is 0.5. "), (1, "Why? How? "), (0, "See.")]),
        ("误差为 3。为什么？", [(0, "误差为 3。"), (1, "为什么？")]),
        ("Is it odd, e.g. 3?", [(1, "Is it odd, e.g. 3?")]),
        (r"The error is \?", [(0, "The error is ?")]),
    ],
)
def test_questions_are_told_from_statements(row, runs):
    assert [(asks, line[0].text) for asks, line in read_sentences(row)] == runs


@settings(max_examples=60, derandomize=True, deadline=None)
@given(MARKS)
def test_escaped_text_and_a_caption_of_format_1_read_as_typed(text):
    assert plain(escaped(text)) == text
    assert plain(from_format_1(text, demo="split.information")) == text


def test_a_card_of_format_1_keeps_its_formulas_and_its_stars():
    line = read_row(from_format_1(r"**w** $\hat y ** 2$ [a](fit) C:\$5"))
    assert line == [Words("**w** "), Typeset(r"\hat y ** 2"), Words(r" [a](fit) C:\$5")]


def test_a_name_from_the_data_is_never_markup(tmp_path):
    name = "**$a$** [b](fit)"
    (tmp_path / "a.csv").write_text(f"x,{name}\n1,2\n2,5\n3,4\n4,9\n")
    scene = new_scene("fit.curve", open_data(str(tmp_path / "a.csv")), {"x": "x", "y": name})
    outcome = run(scene)
    line = read_row(fill_markup(r"**{y}** $\hat{y}$", outcome, scene.view))
    assert line == [Words(name, bold=True), Words(" "), Typeset(r"\hat{y}")]
    assert fill("{y}", outcome, scene.view) == name


def test_only_mathematics_reaches_latex_as_commands():
    document = latex_document(Description(""), r"**a** $\frac{1}{n}$ $\input{b}$ $}{$")
    assert r"\textbf{a} $\frac{1}{n}$ \textbackslash{}input\{b\} \}\{" in document
