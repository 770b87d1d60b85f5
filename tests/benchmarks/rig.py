"""The real window, with its figure at 1920 × 1080, beside a bare pyqtgraph plot of that size."""

import os
import tempfile
from contextlib import contextmanager
from itertools import islice

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QPoint, QRect
from PySide6.QtGui import QImage

from bvstudio.api import open_data
from bvstudio.app.application import open_window
from bvstudio.figures.offscreen import hidden_canvas
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work
from tests.benchmarks.bare import Bare
from tests.benchmarks.timing import Lap

SIZE = 1920, 1080
MOVES = 24


def paint():
    """A change goes to the scene, the view and the window in three rounds of events."""
    for _ in range(3):
        QCoreApplication.processEvents()


def settle(window):
    if window.store.busy:
        loop = QEventLoop()
        window.store.settled.connect(loop.quit)
        loop.exec()
        window.store.settled.disconnect(loop.quit)
    paint()


@contextmanager
def opened(demo, data=None):
    """The window on a demo, as the command opens it, and a function that redraws the baseline."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["BVSTUDIO_HOME"] = home
        work = Work.start(new_scene(demo, open_data(data)))
        window, bare = open_window(work, None, "en"), Bare(SIZE)
        canvas = window.workspace.pane.canvas
        window.showNormal()
        settle(window)
        canvas.setFixedSize(*SIZE)
        window.resize(SIZE[0] + 300, SIZE[1] + 260)
        settle(window)
        try:
            # Qt would not paint a part that the window cuts off.
            assert canvas.viewport().visibleRegion().boundingRect().size().toTuple() == SIZE
            yield window, lambda: (bare.move_curves(), paint())
        finally:
            window.close_now()
            for widget in (window, bare):
                widget.deleteLater()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def check_pixels(window):
    """What the window has painted, part by part, is what a new canvas paints for its scene."""
    canvas, scene = window.workspace.pane.canvas, window.store.scene
    place = QRect(canvas.mapTo(window, QPoint()), canvas.size())
    painted = window.screen().grabWindow(window.winId()).copy(place)
    with hidden_canvas(SIZE) as fresh:
        fresh.show_outcome(window.store.outcome, scene.view)
        images = [
            p.toImage().convertToFormat(QImage.Format.Format_RGB32) for p in (painted, fresh.grab())
        ]
    a, b = (np.frombuffer(image.constBits(), np.uint8).astype(np.int16) for image in images)
    # Qt smooths an edge a little differently where a repainted part ends.
    assert np.count_nonzero(np.abs(a - b) > 96) < 200, (scene.demo_id, scene.view.page)


def measure(plan, window, baseline, moves, check=True):
    """Times from each move until its pixels are painted, and the baseline's in between."""
    ours, theirs = [], []
    for move in islice(moves, 2 if plan.quick else MOVES):
        theirs.append(plan.timed(baseline)[0])
        ours.append(plan.timed(lambda move=move: (move(), settle(window)))[0])
    # Straight after the last move, so that any painting left out of its time would be missing.
    if check:
        check_pixels(window)
    return Lap(ours), Lap(theirs)
