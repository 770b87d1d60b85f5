import pytest

from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work


@pytest.fixture
def open_window(qtbot, tmp_path):
    """open_window(demo or work) gives an active window whose first figure has been drawn.

    The test fails if a widget or a running thread outlives its window.
    """
    from PySide6.QtCore import QCoreApplication, QEvent, QThread
    from PySide6.QtWidgets import QApplication

    from bvstudio.app.preferences import Preferences
    from bvstudio.app.window import Window
    from tests.app.driving import settle

    made, before = [], QApplication.topLevelWidgets()

    def make(what="fit.curve", lang="en"):
        work = what if isinstance(what, Work) else Work.start(new_scene(what))
        window = Window(work, Preferences(tmp_path / "home"), lang)
        made.append(window)
        window.showNormal()
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.activateWindow()
        settle(qtbot, window)
        return window

    yield make
    for window in made:
        window.close_now()
        assert not any(thread.isRunning() for thread in window.findChildren(QThread))
        window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [w for w in QApplication.topLevelWidgets() if w not in before and w.isVisible()]


@pytest.fixture
def window(open_window):
    return open_window()
