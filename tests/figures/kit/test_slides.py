from bvstudio.figures.kit.shapes import Box, Text
from bvstudio.figures.kit.theme import THEMES
from bvstudio.figures.offscreen import hidden_canvas
from bvstudio.scenes.lesson import Slide
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from tests.look import faults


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
