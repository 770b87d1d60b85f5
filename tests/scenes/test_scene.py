import pytest

from bvstudio.api import open_data
from bvstudio.scenes import editing
from bvstudio.scenes.captions import fill
from bvstudio.scenes.lesson import Step, Stop
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work

LINE = open_data({"x": [1, 2, 3], "y": [3, 5, 7]})


def test_a_view_change_is_no_new_input():
    scene = new_scene("fit.curve")
    assert scene.edited({"show_test": False}).inputs == scene.inputs
    assert scene.edited({"degree": 2}).inputs != scene.inputs


def test_other_data_keeps_the_model_and_chooses_its_own_columns():
    scene = new_scene("fit.curve", open_data("auto"), {"degree": 2}).on_data(LINE)
    assert (scene.settings.degree, scene.settings.x, scene.settings.y) == (2, "x", "y")


def test_a_link_carries_data_and_shared_settings():
    scene = new_scene("fit.curve", LINE, {"penalty": 3}).carried_to("validation.folds", {}, None)
    assert (scene.data, scene.settings.penalty) == (LINE, 3)


@pytest.mark.parametrize(
    ("caption", "filled"),
    [
        ("From {loss.0} at rate {rate}.", "From 83.0 at rate 0.01."),
        ("{w.1|2} then {w.-1|4}; {b.1|%}", "0.68 then 1.1336; 30%"),
        ("{unknown} {w.9} {} {", "{unknown} {w.9} {} {"),
        ("{rate.__class__} {0} {rate!r} {rate:>9}", "{rate.__class__} {0} {rate!r} {rate:>9}"),
    ],
)
def test_placeholders_are_looked_up_and_never_evaluated(caption, filled):
    by_hand = {"rate": 0.01, "steps": 2, "start_w": 0, "start_b": 0}
    scene = new_scene("descent.surface", LINE, by_hand)
    assert fill(caption, run(scene), scene.view) == filled


def test_a_caption_holds_until_a_setting_changes_or_its_answer_is_hidden():
    scene = new_scene("fit.curve")
    step = Step(scene, caption={"en": "Mine."}, stops=(Stop({"degree": 2}),))
    assert step.caption_for(0, scene) == step.caption_for(1, scene.edited({"degree": 2})) == "Mine."
    assert step.caption_for(0, scene.edited({"degree": 2})) == ""
    assert step.caption_for(0, scene.edited({"show_test": False})) == ""


@pytest.mark.parametrize("deleted", [0, 1, 2])
def test_deleting_any_step_shows_its_neighbour(deleted):
    work = Work.start()
    for degree in (1, 2, 3):
        work = editing.add_step(work.exploring(work.scene.edited({"degree": degree})))
    work = editing.delete_step(work.at((deleted, 0)))
    assert work.scene.settings.degree == [2, 3, 2][deleted] and work.step.scene == work.scene
