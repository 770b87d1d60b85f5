"""Sharing the keys between the clicker and the control that has the focus.

Arrows and Space are the clicker's shortcuts, and Qt gives shortcuts first refusal. A control with
the focus keeps the keys that work it, and text boxes claim theirs themselves. No control ever gets
PageDown or PageUp, nor the arrows while presenting, since some clickers send those.
Buttons take no focus, so a click elsewhere must end any typing.
"""

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWindow
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QTabBar,
    QWidget,
)

from bvstudio.app.store import Store

_ACROSS = {Qt.Key.Key_Left, Qt.Key.Key_Right}
_UP_DOWN = {Qt.Key.Key_Up, Qt.Key.Key_Down}
_ENDS = {Qt.Key.Key_Home, Qt.Key.Key_End}
_CLAIMS = {
    QAbstractSlider: _ACROSS | _UP_DOWN | _ENDS,
    QAbstractButton: {Qt.Key.Key_Space},
    QComboBox: _UP_DOWN | {Qt.Key.Key_Space},
    QAbstractItemView: _UP_DOWN | _ENDS | {Qt.Key.Key_Space},
    QPlainTextEdit: _UP_DOWN,
    QLineEdit: _UP_DOWN,
    QTabBar: _ACROSS,
}
_ENTER = {Qt.Key.Key_Return, Qt.Key.Key_Enter}
# On X11 a text box would take this for End.
_EXPORT = QKeyCombination(Qt.KeyboardModifier.ControlModifier, Qt.Key.Key_E)


class FocusKeys(QObject):
    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and isinstance(new, tuple(_CLAIMS)):
            new.installEventFilter(self)
        if isinstance(new, QLineEdit) and not isinstance(new.window(), QDialog):
            # The window sees a press before the widget under it does.
            new.window().windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, QWindow):
            if event.type() == QEvent.Type.MouseButtonPress and isinstance(event, QMouseEvent):
                _end_typing(event)
            return False
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            paging = event.key() in (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp)
            arrow = event.key() in _ACROSS | _UP_DOWN
            if arrow and isinstance(watched, QWidget) and not _is_main(watched.window()):
                event.accept()
                return True
            if self._store.presenting:
                # macOS marks the arrows as keys of the keypad.
                paging |= arrow and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
                paging |= isinstance(watched, QAbstractSlider) and event.key() in _ENDS
            if paging or event.keyCombination() == _EXPORT:
                event.ignore()
                return True
            if any(
                isinstance(watched, kind) and event.key() in keys for kind, keys in _CLAIMS.items()
            ):
                event.accept()
                return True
        if (
            isinstance(watched, QPushButton)
            and isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in _ENTER
            and not isinstance(watched.window(), QDialog)
        ):
            # Qt lets Enter press a button only in a dialog.
            if not event.isAutoRepeat():
                watched.click()
            return True
        return False


def _is_main(window: QWidget) -> bool:
    """Whether it is the window or the stage, and no dialog or list that has dropped down."""
    return window.windowType() == Qt.WindowType.Window


def take_typed() -> None:
    """Take a value that still waits for its Enter."""
    box = QApplication.focusWidget()
    if isinstance(box, QLineEdit) and box.isModified():
        box.editingFinished.emit()


def _end_typing(press: QMouseEvent) -> None:
    box = QApplication.focusWidget()
    if isinstance(box, QLineEdit) and not QApplication.activePopupWidget():
        at = box.mapFromGlobal(press.globalPosition().toPoint())
        if not box.rect().contains(at):
            box.clearFocus()
