"""Starting the application, with the process-wide settings that it needs."""

import ctypes
import gc
import linecache
import os
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QStandardPaths, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from bvstudio.app.preferences import Preferences
from bvstudio.app.window import Window
from bvstudio.figures.kit.typeset import load_typesetter
from bvstudio.files import same_file
from bvstudio.scenes.file import SUFFIX
from bvstudio.scenes.work import Work

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
# By then the first figure has been painted.
_IDLE_MS = 1000


class Application(QApplication):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    file_given = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_given.emit(Path(event.file()))
            return True
        return super().event(event)


class Collector(QObject):
    """Collects cycles on the GUI thread: on the worker, destroying a Qt object would crash."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        timer = QTimer(self, interval=250)
        timer.timeout.connect(self.collect)
        timer.start()

    def collect(self) -> None:
        due = [
            count > threshold
            for count, threshold in zip(gc.get_count(), gc.get_threshold(), strict=True)
        ]
        if due[0]:
            gc.collect(2 if due[2] else 1 if due[1] else 0)


def tune_heap() -> None:
    if sys.platform == "linux" and (tune := getattr(ctypes.CDLL(None), "mallopt", None)):
        # Else glibc gives each preview's thread a heap, and keeps what that held at its fullest.
        tune(_M_ARENA_MAX, 1)
        # Else it hands back each job's arrays, and a quarter of the next job goes on new pages.
        tune(_M_TRIM_THRESHOLD, 32 << 20)
        tune(_M_MMAP_THRESHOLD, 8 << 20)


def home_folder() -> Path:
    """Where preferences, recovery copies and the error log live."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation)
    return Path(os.environ.get("BVSTUDIO_HOME") or usual)


def open_window(work: Work, path: Path | None, lang: str | None) -> Window:
    tune_heap()
    # PySide has read the source of every module imported after it, which is about 10 MB.
    linecache.clearcache()
    application = QApplication.instance() or Application(["bvstudio"])
    application.setApplicationName("bvstudio")
    Collector(application)
    # By default a Python loop on the worker holds up painting for over a tenth of a second.
    sys.setswitchinterval(0.0002)
    window = Window(work, Preferences(home_folder()), lang)
    if path:
        window.documents.opened(path)
    if isinstance(application, Application):
        application.file_given.connect(lambda given: _open_given(window, given))
    window.show()
    # What the start made lives to the end, and full collections need not walk it.
    gc.freeze()
    return window


def _open_given(window: Window, given: Path) -> None:
    # macOS also sends the command line's own arguments this way.
    current = window.documents.path
    if given.suffix.lower() == SUFFIX and not (current and same_file(given, current)):
        window.documents.open(given)


def run_window(
    work: Work,
    path: Path | None,
    lang: str | None,
    present: bool,
    saved: Work | None,
    study: bool,
) -> None:
    """`saved` is the file's own screen, if the window opens elsewhere."""
    window = open_window(work, path, lang)
    if study:
        window.student.choose(True)
    if saved:
        # A step that was asked for comes before the one where a student left off.
        window.store.move(work)
        window.store.came_from(saved)

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        sys.__excepthook__(kind, error, trace)
        window.report_error(error)

    sys.excepthook = report
    # Ctrl+C ends the process at once; the recovery copy holds any unsaved work.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if present:
        window.presenter.start()
    QTimer.singleShot(_IDLE_MS, load_typesetter)
    QApplication.exec()
