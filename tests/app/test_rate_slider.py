import pytest

from bvstudio.api import open_data
from bvstudio.app.controls.fields import NumberField
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work
from tests.app.driving import settle


@pytest.mark.parametrize(
    ("demo", "data", "values"),
    [
        ("descent.surface", "auto", {"x": "weight", "scale": "none"}),
        ("descent.slope", None, {"function": "100000w^2"}),
    ],
)
def test_the_rates_slider_surrounds_the_limit(qtbot, open_window, demo, data, values):
    window = open_window(Work.start(new_scene(demo, open_data(data), values)))
    slider, ends = window.findChild(NumberField, "rate").slider, []
    for position in (1, slider.maximum()):
        slider.setValue(position)
        settle(qtbot, window)
        ends.append(window.store.outcome.result.numbers()["status"])
    assert ends == ["unfinished", "diverged"]
    assert 0 < slider.mark < slider.maximum()
