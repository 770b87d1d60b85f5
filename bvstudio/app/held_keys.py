"""Telling a held key from one that is pressed again.

X11 repeats a key as a release and a press at the same instant. Qt marks them as repeats only if
both have arrived when it looks, and so a held PageDown would race through a lesson.
"""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QWindow


class HeldKeys(QObject):
    def __init__(self, parent: QObject, actions: Iterable[QAction]) -> None:
        super().__init__(parent)
        self._released: tuple[int, int] | None = None
        self._held = False
        for action in actions:
            if not action.autoRepeat():
                action.installEventFilter(self)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            stroke = event.key(), event.timestamp()
            if event.type() == QEvent.Type.KeyRelease:
                self._released, self._held = stroke, False
            elif event.type() == QEvent.Type.ShortcutOverride:
                self._held = stroke == self._released and event.timestamp() > 0
        return self._held and event.type() == QEvent.Type.Shortcut
