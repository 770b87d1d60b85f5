import pytest

from bvstudio.demos.core.description import Grid
from bvstudio.figures.kit.axis import Axis
from bvstudio.figures.kit.fonts import text_width
from bvstudio.figures.kit.frame import Key
from bvstudio.figures.kit.shapes import Box, Text
from bvstudio.figures.kit.theme import THEMES
from bvstudio.figures.kit.typeset import typeset
from bvstudio.figures.offscreen import hidden_canvas
from bvstudio.scenes.lesson import Slide
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from tests.look import faults, texts


def test_a_slide_has_its_title_its_number_and_its_question_apart(qapp, usual_fonts):
    scene, colour = new_scene("fit.curve"), THEMES["light"].colour
    with hidden_canvas((1280, 720)) as canvas:
        caption = "See the [**test** error](test). Why so high?"
        canvas.show_outcome(run(scene), scene.view, caption, Slide("**A** $b$", 7))
        shapes = next(iter(canvas.figure.panels.values())).shapes()
        assert faults(canvas) == []
    shown = {shape.text: shape for shape in shapes if isinstance(shape, Text)}
    assert shown.keys() == {"**A** $b$", "7", "See the", "test", "error", ".", "Why so high?"}
    assert (shown["test"].bold, shown["test"].colour) == (True, colour("test"))
    (band,) = (s.rect for s in shapes if isinstance(s, Box) and s.fill == colour("shade"))
    assert [text for text in shown if band.intersects(shown[text].rect)] == ["Why so high?"]


def test_a_legend_of_lines_becomes_names_beside_its_curves(drawn, usual_fonts):
    def draw(figure):
        keys = [Key("high", "fit"), Key("low", "test"), Key("unseen", "truth")]
        plot = figure.plot("a", Axis(0, 1), Axis(0, 1), legend=keys)
        plot.curve("one", [0, 1], 0.7, "fit")
        plot.curve("other", [0, 1], 0.2, "test")

    canvas = drawn(draw)
    plot = canvas.figure.plots()["a"]
    shown = {shape.text: shape for shape in plot.shapes() if isinstance(shape, Text)}
    for name, height, role in ("high", 0.7, "fit"), ("low", 0.2, "test"):
        assert 11 < abs(shown[name].y - plot.place(0, height)[0, 1]) < 22
        assert shown[name].colour == THEMES["light"].colour(role)
    assert "unseen" in shown and faults(canvas) == []


def test_names_that_are_cut_short_still_differ(drawn):
    names = ["How much " + "very " * 60 + end for end in ("early", "late")]
    keys = [Key(name, "fit", "point") for name in names]
    for draw in (
        lambda figure: figure.table("a", Grid("", [], [[name, "1"] for name in names])),
        lambda figure: figure.table(
            "a", Grid("", [n.replace(" ", "_") for n in names], [], names=0)
        ),
        lambda figure: figure.board("a", legend=keys),
    ):
        assert len({text for text in texts(drawn(draw)) if "How" in text}) == 2


def test_a_formula_has_the_letters_of_the_text(qapp):
    width = typeset("millimetres", 100, "#000000").viewBoxF().width()
    assert width == pytest.approx(text_width("millimetres", 100), rel=0.02)


def test_a_note_about_the_data_stays_out_of_the_figure(show, tmp_path):
    (tmp_path / "a.csv").write_text("x,y\n1,2\n2,\n3,4\n4,9\n5,7\n6,8\n")
    canvas = show("fit.curve", str(tmp_path / "a.csv"))
    assert "left out" in canvas.notes.lower()
    assert "left out" not in " ".join(texts(canvas)).lower()
