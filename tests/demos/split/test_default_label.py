import pytest

from bvstudio.api import open_data
from bvstudio.scenes.scene import new_scene


@pytest.mark.parametrize("demo", ["split.node", "split.tree", "split.prune", "split.ensemble"])
def test_trees_predict_a_target_of_amounts_rather_than_an_input_of_classes(tmp_path, demo):
    path = tmp_path / "flats.csv"
    rows = (f"{i * 7 % 31 + 0.5},{i % 3},{i * 13 % 41 + 0.25}\n" for i in range(40))
    path.write_text("age,shops,price\n" + "".join(rows))
    settings = new_scene(demo, open_data(path)).settings
    assert (settings.label, settings.criterion) == ("price", "squares")
    assert settings.branching == "binary"
    assert settings.features == ("age", "shops")
