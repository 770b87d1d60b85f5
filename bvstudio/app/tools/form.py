"""A small dialog that edits the scene, and stays open to say what is wrong."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QWidget

from bvstudio.app.store import Store
from bvstudio.app.widgets import column, label
from bvstudio.demos.core.scene_values import Changes
from bvstudio.notices import UserError


class SceneDialog(QDialog):
    def __init__(self, title: str, store: Store, parent: QWidget) -> None:
        super().__init__(parent)
        self.store = store
        self.setWindowTitle(title)
        self.trouble = label(kind="trouble", wrap=True)
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        self.buttons.rejected.connect(self.reject)
        self._subject = store.scene.inputs[:2], store.work.place

    def lay_out(self, form: QLayout, changes: Callable[[], Changes]) -> None:
        self.buttons.accepted.connect(lambda: self._apply(changes))
        self.setLayout(column(form, self.trouble, self.buttons, margin=16, spacing=10))
        self.trouble.hide()
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0" * 60))

    def offer_undoing(self, text: str, changes: Callable[[], Changes]) -> None:
        made = self.buttons.addButton(text, QDialogButtonBox.ButtonRole.ResetRole)
        made.setAutoDefault(False)
        made.clicked.connect(lambda: self._apply(changes))

    def _apply(self, changes: Callable[[], Changes]) -> None:
        # The clicker can turn the page behind a dialog.
        if self._subject != (self.store.scene.inputs[:2], self.store.work.place):
            self.reject()
            return
        try:
            self.store.edit(changes())
        except UserError as error:
            self.trouble.setText(str(error))
            self.trouble.show()
        else:
            self.accept()
