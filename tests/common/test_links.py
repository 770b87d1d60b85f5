"""A link opens another demo on the same rows, with the same model."""

import pytest

from bvstudio.data.builtin import builtin
from bvstudio.demos import DEMOS
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import accepts, new_scene
from tests.common.cases import every_demo
from tests.common.families import every_family, settings_of


def press(scene, label):
    (action,) = (action for action in scene.demo.actions if action.label == label)
    assert scene.applies(action)
    return scene.after(action, run(scene).picture)


def test_a_tamed_curve_reaches_cross_validation_whole():
    scene = press(press(new_scene("fit.curve"), "Tame it with λ"), "Cross-validation")
    outcome = run(scene)
    assert set(outcome.result.numbers()["degrees"]) == {15}
    assert outcome.describe(scene.view).facts["shown"] == "λ = 0.316"


def test_the_marked_degree_of_the_trade_off_reaches_cross_validation():
    scene = press(new_scene("bias.tradeoff", None, {"marked": [5]}), "Choose without the truth")
    assert run(scene).describe(scene.view).facts["shown"] == "degree 5"
    assert press(scene.edited({"show_winner": False}), "Which K?").settings.degree == 5


@every_family
def test_a_model_survives_a_tour_of_the_tabs(family):
    model = family.model(**settings_of(family))
    given = {"model": model.key, "universes": 20, "points": 25, **settings_of(family)}
    scene = new_scene("bias.target", None, given)
    for label in ("Compare with other models", "Throw this model's darts", "Fit one sample"):
        scene = press(scene, label)
    assert (scene.demo_id, scene.settings.chosen, scene.settings.points) == ("fit.curve", model, 25)
    scene = press(scene, "Cross-validation").edited({"show_winner": False})
    assert press(scene, "Which K?").settings.chosen == model


@every_demo
@pytest.mark.parametrize("columns", [{"x": "weight", "y": "acceleration"}, {"label": "origin"}])
def test_every_link_keeps_the_table_and_its_columns(demo, columns):
    links = [a for a in new_scene(demo).demo.actions if a.demo and not a.data]
    takes_tables = accepts(new_scene(demo).demo, builtin("auto"))
    if links and takes_tables and columns.keys() <= new_scene(demo).values.keys():
        scene = new_scene(demo, builtin("auto"), columns)
        picture = run(scene).picture
        for after in (scene.after(link, picture) for link in links if scene.applies(link)):
            assert after.data is scene.data
            assert {name: after.values[name] for name in columns} == columns


@pytest.mark.parametrize(("data", "label"), [("moons", "class"), ("penguins", "species")])
def test_the_winning_classifier_opens_with_the_same_test_error(data, label):
    scene = new_scene("validation.folds", builtin(data), {"model": "tree", "label": label})
    outcome = run(scene)
    (link,) = (action for action in scene.demo.actions if action.demo == "fit.boundary")
    accuracy = run(scene.after(link, outcome.picture)).result.numbers()["test_accuracy"]
    assert accuracy == pytest.approx(1 - outcome.result.numbers()["test_error"])


def test_links_lead_on_before_there_is_a_picture():
    followed = set()
    for scene in map(new_scene, DEMOS):
        for link in scene.demo.actions:
            if link.demo and not callable(link.changes) and scene.applies(link):
                assert scene.after(link, None).demo_id == link.demo
                followed.add(link.label)
    assert "Which K?" in followed
