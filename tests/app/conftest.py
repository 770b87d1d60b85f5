import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from bvstudio.app.preferences import Preferences
from bvstudio.app.window import Window
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work
from tests.app.driving import settle


@pytest.fixture
def open_window(qtbot, tmp_path):
    """open_window(demo or work) gives an active window whose first figure has been drawn."""
    made = []

    def make(what="fit.curve", lang="en"):
        work = what if isinstance(what, Work) else Work.start(new_scene(what))
        window = Window(work, Preferences(tmp_path / "home"), lang)
        made.append(window)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        settle(qtbot, window)
        return window

    yield make
    for window in made:
        window.close_now()
        window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def window(open_window):
    return open_window()
