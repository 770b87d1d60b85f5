from PySide6.QtWidgets import QApplication

from bvstudio.api import open_data
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work
from tests.app.driving import push


def test_the_rules_are_copied_as_text(open_window, qtbot):
    window = open_window(Work.start(new_scene("split.tree", open_data("lamp"))))
    push(qtbot, window, "Copy the rules")
    assert QApplication.clipboard().text().splitlines() == [
        "If Hall switch = Raised and Stair switch = Raised → Unlit (1 of 1)",
        "If Hall switch = Raised and Stair switch = Lowered → Lit (1 of 1)",
        "If Hall switch = Lowered and Stair switch = Raised → Lit (1 of 1)",
        "If Hall switch = Lowered and Stair switch = Lowered → Unlit (1 of 1)",
    ]
