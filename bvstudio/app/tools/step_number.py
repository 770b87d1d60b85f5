"""While presenting, a typed number and Enter go to that step."""

from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeySequence

from bvstudio.app.store import Store
from bvstudio.text import shorten, tr

# A number that is left unfinished must not join the next one.
_FORGOTTEN_MS = 5000


class StepNumber(QObject):
    changed = Signal()
    jumped = Signal()

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self.store, self.digits = store, ""
        self._digit_keys = [QAction(self) for _ in range(10)]
        for digit, action in enumerate(self._digit_keys):
            action.setShortcut(QKeySequence(str(digit)))
            action.triggered.connect(partial(self._type, str(digit)))
        self._enter, self._back = QAction(self), QAction(self)
        self._enter.setShortcuts([QKeySequence(Qt.Key.Key_Return), QKeySequence(Qt.Key.Key_Enter)])
        self._enter.triggered.connect(self._jump)
        self._back.setShortcut(QKeySequence(Qt.Key.Key_Backspace))
        self._back.triggered.connect(lambda: self._hold(self.digits[:-1]))
        self.actions = [*self._digit_keys, self._enter, self._back]
        for action in self.actions:
            action.setAutoRepeat(False)
            action.setMenuRole(QAction.MenuRole.NoRole)
        self._rest = QTimer(self, singleShot=True, interval=_FORGOTTEN_MS)
        self._rest.timeout.connect(self.forget)
        store.changed.connect(self.follow)
        self.follow()
        self._hold("")

    @property
    def prompt(self) -> str:
        """What Enter would do."""
        if not self.digits:
            return ""
        steps, number = self.store.work.lesson.steps, int(self.digits)
        if not 1 <= number <= len(steps):
            return tr("No step {number}: the last is {last}.", number=number, last=len(steps))
        title = shorten(steps[number - 1].heading, 60)
        return tr("Enter goes to step {number}: {title}", number=number, title=title)

    def follow(self) -> None:
        usable = self.store.presenting and bool(self.store.work.lesson.steps)
        for action in self._digit_keys:
            action.setEnabled(usable)
        if not usable:
            self.forget()

    def forget(self) -> None:
        if self.digits:
            self._hold("")

    def _type(self, digit: str, checked: bool = False) -> None:
        self._hold((self.digits + digit)[-4:])

    def _hold(self, digits: str) -> None:
        self.digits = digits
        self._enter.setEnabled(bool(digits))
        self._back.setEnabled(bool(digits))
        self._rest.start()
        self.changed.emit()

    def _jump(self) -> None:
        number = int(self.digits)
        self.forget()
        if 1 <= number <= len(self.store.work.lesson.steps):
            self.jumped.emit()
            self.store.go_to((number - 1, 0))
