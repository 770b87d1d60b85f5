"""Working the real window as a user does."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QImage,
    QKeySequence,
    QNativeGestureEvent,
    QPointingDevice,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu, QPushButton

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


def settle(qtbot, window):
    if window.store.busy:
        qtbot.waitSignal(window.store.settled, timeout=60_000).wait()


def canvas(window):
    """The figure that the class sees."""
    return (window.presenter.stage or window.workspace).pane.canvas


def surface(window, pane=None):
    """What the pointer meets over the figure: the ink's sheet, or the figure under it."""
    holder = (pane or (window.presenter.stage or window.workspace).pane).holder
    clear = holder.overlay.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    return holder.canvas.viewport() if clear else holder.overlay


def pixels(widget):
    QApplication.processEvents()
    return widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)


def field(window, name):
    return window.workspace.controls.fields[name]


def press(qtbot, window, keys):
    """Press a key, such as "Ctrl+Z", on whatever has the focus."""
    combination = QKeySequence(keys)[0]
    active = QApplication.activeWindow()
    if active is None or not active.isVisible():
        regain(qtbot, window)
    target = QApplication.focusWidget() or QApplication.activeWindow()
    qtbot.keyClick(target, combination.key(), combination.keyboardModifiers())
    settle(qtbot, window)


def push(qtbot, window, text, within=None):
    """Click the button that shows this text."""
    buttons = (within or window).findChildren(QPushButton)
    (button,) = [b for b in buttons if b.isVisible() and b.text().replace("&", "") == text]
    assert button.isEnabled(), text
    qtbot.mouseClick(button, LEFT)
    settle(qtbot, window)


def type_in(qtbot, window, box, text):
    box.setFocus()
    box.selectAll()
    qtbot.keyClicks(box, text)
    qtbot.keyClick(box, Qt.Key.Key_Return)
    settle(qtbot, window)


def choose(qtbot, window, combo, text):
    """Pick an entry from a combo box's list."""
    combo.showPopup()
    view = combo.view()
    view.setCurrentIndex(view.model().index(combo.findText(text), 0))
    assert view.currentIndex().isValid(), text
    qtbot.keyClick(view, Qt.Key.Key_Return)
    settle(qtbot, window)


def slide(qtbot, window, slider, *shares):
    """Drag a slider through these shares of its length, without waiting in between."""
    points = [QPoint(round(8 + share * (slider.width() - 16)), 10) for share in shares]
    qtbot.mousePress(slider, LEFT, pos=points[0])
    for point in points[1:]:
        qtbot.mouseMove(slider, point)
    qtbot.mouseRelease(slider, LEFT, pos=points[-1])
    settle(qtbot, window)


def open_tab(qtbot, window, index):
    tabs = window.workspace.tabs
    qtbot.mouseClick(tabs, LEFT, pos=tabs.tabRect(index).center())
    settle(qtbot, window)


def present(qtbot, window):
    press(qtbot, window, "F5")
    qtbot.waitUntil(window.presenter.stage.isActiveWindow)
    return window.presenter.stage


def drop(window, path):
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(str(path))])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(600, 400), Qt.DropAction.CopyAction, files, LEFT, PLAIN)
        QApplication.sendEvent(window, event)


def wheel(widget, at, angle, modifiers=PLAIN):
    still, phase = Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(at, at, QPoint(), QPoint(0, angle), still, modifiers, phase, False)
    QApplication.sendEvent(widget, event)


def pinch(widget, at, *growths):
    kinds, at = Qt.NativeGestureType, QPointF(at)
    zooms = ((kinds.ZoomNativeGesture, growth) for growth in growths)
    for kind, value in ((kinds.BeginNativeGesture, 0), *zooms, (kinds.EndNativeGesture, 0)):
        device = QPointingDevice.primaryPointingDevice()
        event = QNativeGestureEvent(kind, device, 2, at, at, at, value, QPointF())
        QApplication.sendEvent(widget, event)


def pick(qtbot, window, submenu, text):
    """Choose an entry of a submenu, such as a language."""
    menu = window.menuBar().findChildren(QMenu, submenu)[-1]
    menu.popup(QPoint(0, 0))
    (action,) = [action for action in menu.actions() if text in action.text()]
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    settle(qtbot, window)


def dialog(kind):
    """The dialog that has just opened."""
    found = QApplication.activeModalWidget()
    assert isinstance(found, kind), found
    return found


def name_file(qtbot, window, path):
    """Answer the open file dialog."""
    box = dialog(QFileDialog).findChild(QLineEdit, "fileNameEdit")
    # Typed letter by letter, a path would raise the completer, which takes the Return.
    box.setText(str(path))
    qtbot.keyClick(box, Qt.Key.Key_Return)
    settle(qtbot, window)
    if window.isVisible() and not QApplication.activeModalWidget():
        regain(qtbot, window)


def regain(qtbot, window):
    """Give the window back the keys, as a window manager does when a dialog closes."""
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
