"""The row of tools, over the figure in the window and under it on the stage."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from bvstudio.app.commands import Commands
from bvstudio.app.look import icon
from bvstudio.app.widgets import ActionButton, row
from bvstudio.text import tr

_PICTURED = ("pen", "highlighter", "laser", "erase", "zoom", "pan", "refit")
# The order in which buttons give way in a narrow window. The menu has them all.
_SPARED = ("pan", "highlighter", "laser", "erase", "pen", "refit", "axes", "zoom", "compare")
_GAP = 12


class ToolRow(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.buttons = {name: ActionButton(commands[name], "", "tool") for name in _PICTURED}
        for name, made in self.buttons.items():
            made.ensurePolished()
            made.setIcon(icon(name, made))
            made.setIconSize(QSize(1, 1) * round(1.2 * made.fontMetrics().height()))
        for name, text in (("axes", tr("Axes…")), ("compare", tr("Compare…"))):
            self.buttons[name] = ActionButton(commands[name], text, "plain")
        layout = row(*self.buttons.values(), spacing=0)
        layout.insertSpacing(_PICTURED.index("zoom"), _GAP)
        self.setLayout(layout)

    def fit(self, room: int) -> None:
        room -= _GAP + self.contentsMargins().right()
        for name in reversed(_SPARED):
            room -= self.buttons[name].sizeHint().width()
            self.buttons[name].setVisible(room >= 0)
