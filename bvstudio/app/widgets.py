"""Small widgets made alike everywhere: text is never markup, and a click takes no focus.

Focus stays with the figure, so that the arrow keys and Space go on working as a clicker.
"""

import html
from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDialog,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
Child = QWidget | QLayout | None
Role = QMessageBox.ButtonRole
Answer = tuple[str, Role, Callable[[], object]]


def label(text: str = "", kind: str = "", wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("kind", kind)
    made.setWordWrap(wrap)
    return made


def name_label(text: str) -> QLabel:
    """A label beside a list to choose from. Short ones share a width, so that the lists line up."""
    made = label(text)
    made.ensurePolished()
    made.setMinimumWidth(
        max(made.fontMetrics().horizontalAdvance("0" * 9), made.sizeHint().width())
    )
    return made


def tip(text: str) -> str:
    """A tool tip that wraps, and shows its text as it is."""
    return f"<p>{html.escape(text)}</p>" if text else ""


def unmarked(text: str) -> str:
    """Text for a button or menu, where a lone & would mark a shortcut."""
    return text.replace("&", "&&")


def button(text: str, pressed: Callable[[], object], kind: str = "", help: str = "") -> QPushButton:
    made = QPushButton(unmarked(text))
    made.setProperty("kind", kind)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAccessibleName(text or help)
    made.setToolTip(tip(help))
    made.clicked.connect(lambda: pressed())
    return made


class ActionButton(QPushButton):
    """A button for a menu's command, enabled when that is."""

    def __init__(self, action: QAction, text: str, kind: str = "") -> None:
        super().__init__(text)
        self.setProperty("kind", kind)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(action.iconText())
        keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
        self.setToolTip(tip(f"{action.iconText()}  {keys}"))
        self.setEnabled(action.isEnabled())
        action.enabledChanged.connect(self.setEnabled)
        self.clicked.connect(action.trigger)
        self.setCheckable(action.isCheckable())
        self.setChecked(action.isChecked())
        action.toggled.connect(self.setChecked)


def shrinkable(widget: QWidget) -> QWidget:
    """Let a widget take the width that there is, however long its text."""
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, widget.sizePolicy().verticalPolicy())
    return widget


class Combo(QComboBox):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(20)
        self.entries: list[tuple[object, str]] = []

    def offer(self, entries: Iterable[tuple[object, str]], chosen: object) -> None:
        """Show these values with their texts."""
        entries = list(entries)
        if entries != self.entries:
            self.entries = entries
            self.clear()
            self.addItems([text for _, text in entries])
        values = [value for value, _ in entries]
        self.setCurrentIndex(values.index(chosen) if chosen in values else -1)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class ValueBox(QLineEdit):
    """A box for one value. It keeps the window's keys no longer than it needs them."""

    escaped = Signal()
    _clicked_into = False

    def finish(self) -> None:
        """The value is taken. Someone who came by Tab keeps their place."""
        self.setModified(False)
        if self._clicked_into:
            self.clearFocus()
        else:
            self.selectAll()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() not in (
            Qt.FocusReason.ActiveWindowFocusReason,
            Qt.FocusReason.PopupFocusReason,
        ):
            self._clicked_into = event.reason() == Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # With no typing to take back, Undo means the last change of the scene.
            keys = QKeySequence.StandardKey
            if not self.isModified() and (event.matches(keys.Undo) or event.matches(keys.Redo)):
                event.ignore()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
            self.clearFocus()
        else:
            super().keyPressEvent(event)


class CheckList(QListWidget):
    """Names to tick, a few rows high."""

    picked = Signal(list)

    def __init__(self, name: str, rows: int = 5) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.entries: list[tuple[str, str]] = []
        self._rows = rows
        self.itemChanged.connect(self._changed)

    def offer(self, entries: list[tuple[str, str]], ticked: Iterable[str]) -> None:
        chosen = set(ticked)
        self.blockSignals(True)
        if entries != self.entries:
            self.entries = entries
            self.clear()
            self.addItems([text for _, text in entries])
        for index, (name, _) in enumerate(entries):
            state = Qt.CheckState.Checked if name in chosen else Qt.CheckState.Unchecked
            self.item(index).setCheckState(state)
        self.blockSignals(False)
        # Half a row shows that there are more.
        self.setFixedHeight(
            round(min(len(entries), self._rows + 0.5) * max(self.sizeHintForRow(0), 0)) + 4
        )

    def _changed(self) -> None:
        states = (self.item(index).checkState() for index in range(self.count()))
        pairs = zip(self.entries, states, strict=True)
        self.picked.emit([name for (name, _), state in pairs if state == Qt.CheckState.Checked])


def _fill(layout: QBoxLayout, children: Iterable[Child], margin: int, spacing: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for child in children:
        if child is STRETCH:
            layout.addStretch(1)
        elif isinstance(child, QWidget):
            layout.addWidget(child)
        elif child is not None:
            layout.addLayout(child)


def row(*children: Child, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, children, margin, spacing)
    return layout


def column(*children: Child, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, children, margin, spacing)
    return layout


def boxed(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def discard(widget: QWidget) -> None:
    """Remove a widget, even from within one of its own signals."""
    widget.hide()
    widget.deleteLater()


def open_dialog(dialog: QDialog) -> None:
    """Show a dialog over its window. It never blocks, so timers and jobs go on."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def ask(window: QWidget, title: str, text: str, answers: Iterable[Answer]) -> QMessageBox:
    """A question with these answers and Cancel. Enter gives the first, which must lose nothing."""
    cancel = QMessageBox.StandardButton.Cancel
    box = QMessageBox(QMessageBox.Icon.Question, title, text, cancel, window)
    box.setTextFormat(Qt.TextFormat.PlainText)
    calls: dict[object, Callable[[], object]] = {}
    for name, role, call in answers:
        made = box.addButton(unmarked(name), role)
        if not calls:
            box.setDefaultButton(made)
        calls[made] = call
    box.finished.connect(lambda: calls.get(box.clickedButton(), lambda: None)())
    open_dialog(box)
    return box
