from bvstudio.data.builtin import builtin
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work


def test_the_model_control_offers_what_suits_the_data(open_window):
    window = open_window(Work.start(new_scene("validation.folds", builtin("penguins"))))
    fields = window.workspace.controls.fields

    def offered(name):
        return [key for key, _ in fields[name].combo.entries]

    assert "spline" in offered("model") and "logistic" not in offered("model")
    fields["label"].combo.activated.emit(offered("label").index("sex"))
    assert offered("model") == ["neighbours", "tree", "forest", "logistic"]
