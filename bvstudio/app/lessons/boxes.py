"""The editor's parts: boxes whose typing edits the lesson, rows, and the menu of numbers."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QPushButton, QWidget

from bvstudio.app.commands import add_choice
from bvstudio.app.store import Change, Store
from bvstudio.app.widgets import button, column, discard, row
from bvstudio.notices import UserError
from bvstudio.scenes.lesson import MAX_TITLE, MAX_WORDS
from bvstudio.scenes.number_names import named_numbers
from bvstudio.scenes.texts import Texts, spoken
from bvstudio.scenes.work import Work
from bvstudio.text import language, shorten, tr

Typing = Callable[[Work, str], Work]
Row = TypeVar("Row", bound=QWidget)
_MOST_LINES = 14


class TitleBox(QLineEdit):
    """A box holds the window's language only. Another's text stands in grey, to translate from."""

    def __init__(self, store: Store, name: str, change: Typing) -> None:
        super().__init__(maxLength=MAX_TITLE)
        self.setAccessibleName(name)
        self.textEdited.connect(lambda text: _typed(store, id(self), change, text))

    def follow(self, texts: Texts) -> None:
        self.setPlaceholderText(spoken(texts) or self.accessibleName())
        # Setting the text that a box holds already would move its cursor.
        if self.text() != texts.get(language(), ""):
            self.setText(texts.get(language(), ""))


class WordsBox(QPlainTextEdit):
    """Like a TitleBox, for longer words. It grows with them."""

    def __init__(self, store: Store, name: str, change: Typing, lines: int = 2) -> None:
        super().__init__()
        self._least = lines
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.textChanged.connect(lambda: _typed(store, id(self), change, self.toPlainText()))
        self.document().documentLayout().documentSizeChanged.connect(self._grow)

    def follow(self, texts: Texts, hint: str = "") -> None:
        text = texts.get(language(), "")
        self.setPlaceholderText(hint if text else spoken(texts) or hint)
        if self.toPlainText() != text:
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)
        self._grow()

    def insert_number(self, key: str) -> None:
        self.insertPlainText(f"{{{key}}}")
        # Else the rest of the sentence would go to the clicker's keys.
        self.setFocus()

    def _grow(self) -> None:
        self.ensurePolished()
        metrics, document = self.fontMetrics(), self.document()
        layout, block, height = document.documentLayout(), document.begin(), 0.0
        while block.isValid() and block.blockNumber() < _MOST_LINES:
            height += layout.blockBoundingRect(block).height()
            block = block.next()
        if document.isEmpty():
            room = self.viewport().rect().adjusted(4, 0, -4, 0)
            grey = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self.placeholderText())
            height = grey.height()
        line = metrics.lineSpacing()
        self.setFixedHeight(round(min(max(height, self._least * line), _MOST_LINES * line)) + 16)


class Rows(QWidget, Generic[Row]):
    """Any number of like rows, each with a button that deletes it."""

    def __init__(self, make: Callable[[int], Row], delete: Callable[[int], object]) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._make, self._delete, self._lines = make, delete, list[QWidget]()
        self._layout = column(spacing=6)
        self.setLayout(self._layout)

    def hold(self, count: int) -> list[Row]:
        while len(self.rows) > count:
            self.rows.pop()
            discard(self._lines.pop())
        for index in range(len(self.rows), count):
            made, line = self._make(index), QWidget()
            cross = button("×", partial(self._delete, index), "tool", tr("Delete"))
            cross.setAccessibleName(tr("Delete"))
            layout = row(made, cross, spacing=2)
            layout.setStretch(0, 1)
            layout.setAlignment(cross, Qt.AlignmentFlag.AlignTop)
            line.setLayout(layout)
            self._layout.addWidget(line)
            line.show()
            self.rows.append(made)
            self._lines.append(line)
        self.setVisible(count > 0)
        return self.rows


def edit_button(store: Store, text: str, change: Change, kind: str = "") -> QPushButton:
    return button(text, partial(store.change_lesson, change), kind)


def menu_button(text: str, fill_menu: Callable[[QMenu], None], kind: str = "") -> QPushButton:
    def pop_up() -> None:
        menu = QMenu(made)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill_menu(menu)
        menu.popup(made.mapToGlobal(made.rect().bottomLeft()))

    made = button(text + "…", pop_up, kind)
    return made


def fill_numbers(store: Store, chosen: Callable[[str], object], menu: QMenu) -> None:
    """The figure's chief numbers by name, and the rest in submenus."""
    numbers = named_numbers(store.outcome, store.scene.view) if store.outcome else []
    for group, title in (("main", ""), ("setting", tr("Settings")), ("other", tr("Other numbers"))):
        members = [number for number in numbers if number.group == group]
        target = menu.addMenu(title) if title and members else menu
        for number in members:
            text = f"{shorten(number.name, 50)}\t{shorten(number.value, 24)}"
            add_choice(target, text, partial(chosen, number.key))


def _typed(store: Store, box: int, change: Typing, text: str) -> None:
    if len(text) > MAX_WORDS:
        store.refuse(UserError(tr("A text holds at most {most} characters.", most=MAX_WORDS)))
    else:
        store.change_lesson(lambda work: change(work, text), typing=box)
