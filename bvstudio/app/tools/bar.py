"""The row of tools, over the figure in the window and under it on the stage."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from bvstudio.app.commands import Commands
from bvstudio.app.look import icon
from bvstudio.app.widgets import ActionButton, row
from bvstudio.text import tr

_PICTURED = ("pen", "highlighter", "laser", "erase", "zoom", "pan", "refit")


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
        layout.insertSpacing(_PICTURED.index("zoom"), 12)
        self.setLayout(layout)
