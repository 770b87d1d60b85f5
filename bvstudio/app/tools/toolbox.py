"""Binding the tools to their commands."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import get_args

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from bvstudio.app.commands import Commands
from bvstudio.app.focus import take_typed
from bvstudio.app.presenter import Presenter
from bvstudio.app.tools.ink import Tool
from bvstudio.app.tools.step_number import StepNumber
from bvstudio.app.widgets import open_dialog
from bvstudio.figures.canvas import Canvas
from bvstudio.text import N_, language, tr

_TOOLS: tuple[Tool, ...] = get_args(Tool)[1:]
_DRAWING = N_("Draw on the figure. E clears it, and Esc puts the tool down.")
_HINTS = {
    "pen": _DRAWING,
    "highlighter": _DRAWING,
    "laser": N_("Point at the figure. Hold the button for a longer trail."),
    "zoom": N_("Drag a box in a plot, or turn the wheel. A double click zooms out again."),
    "pan": N_("Drag a plot to move its axes. A double click brings them back."),
}


class Toolbox(QObject):
    said = Signal(str)

    def __init__(
        self, presenter: Presenter, commands: Commands, canvas: Callable[[], Canvas]
    ) -> None:
        """`canvas` gives the figure that the class sees."""
        super().__init__(presenter)
        self.presenter, self.commands, self._canvas = presenter, commands, canvas
        self.store, self.ink = presenter.player.store, presenter.ink
        self.number = StepNumber(self.store, self)
        presenter.add_keys(self.number.actions)
        self._leave_keys = commands["leave"].shortcuts()
        self._pictured: object = None
        self._pictures: dict[int, QIcon] = {}
        commands.bind(
            **{tool: partial(self._toggle, tool) for tool in _TOOLS},
            erase=self.ink.clear,
            put_down=self._put_down,
            refit=lambda: canvas().refit(),
            axes=self._axes,
            compare=self._compare,
            overview=self._overview,
        )
        self.ink.tool_changed.connect(self._follow_tool)
        self.number.changed.connect(self._follow_number)
        self.number.jumped.connect(presenter.unblank)
        presenter.changed.connect(self.number.follow)
        self.store.changed.connect(self._follow_scene)
        self._follow_tool()

    def _toggle(self, tool: Tool) -> None:
        self.ink.take("" if tool == self.ink.tool else tool)

    def _put_down(self) -> None:
        if self.number.digits:
            self.number.forget()
        else:
            self.ink.take("")

    def _follow_tool(self) -> None:
        for tool in _TOOLS:
            self.commands[tool].setChecked(tool == self.ink.tool)
        self.said.emit(tr(_HINTS[self.ink.tool]) if self.ink.tool else "")
        self._share_escape()

    def _follow_number(self) -> None:
        self.said.emit(self.number.prompt)
        if stage := self.presenter.stage:
            stage.prompt(self.number.prompt if self.presenter.covering else "")
        self._share_escape()

    def _share_escape(self) -> None:
        """Esc leaves presenting only with empty hands."""
        busy = bool(self.ink.tool or self.number.digits)
        self.commands.enable(put_down=busy)
        self.commands["leave"].setShortcuts([] if busy else self._leave_keys)

    def _follow_scene(self) -> None:
        work = self.store.work
        self.commands.enable(
            axes=not work.on_card,
            compare=not work.on_card,
            overview=work.lesson.steps and not self.store.studying,
        )

    def _front(self) -> QWidget:
        """With one display, a dialog of the window would bring the notes before the class."""
        presenter = self.presenter
        hidden = presenter.covering and not presenter.window.isActiveWindow()
        return presenter.stage if presenter.stage and hidden else presenter.window

    def _ready(self) -> bool:
        take_typed()
        self.presenter.player.pause()
        if self.store.outcome is None:
            self.said.emit(tr("This needs the figure, which is not drawn yet."))
        return self.store.outcome is not None

    def _axes(self) -> None:
        from bvstudio.app.tools.axes import AxesDialog

        if not self._ready():
            return
        figure = self._canvas().figure
        if any(plot.zoomable for plot in figure.plots().values()):
            open_dialog(AxesDialog(self.store, figure, self._front()))
        else:
            self.said.emit(tr("This page has no axes."))

    def _compare(self) -> None:
        from bvstudio.app.exporting.previews import panel_names
        from bvstudio.app.tools.compare import CompareDialog
        from bvstudio.export.subject import Subject

        take_typed()
        self.presenter.player.pause()
        # With no picture there is no panel to choose, and a comparison can still be stopped.
        outcome, panels = self.store.outcome, []
        if outcome:
            panels = panel_names(Subject(replace(outcome, sides=()), self.store.scene.view))
        open_dialog(CompareDialog(self.store, panels, self._front()))

    def _overview(self) -> None:
        from bvstudio.app.tools.overview import Overview

        self.presenter.player.pause()
        theme = self.presenter.preferences.now.theme
        if self._pictured != (pictured := (self.store.work.lesson, theme, language())):
            self._pictured, self._pictures = pictured, {}
        overview = Overview(self.store, theme, self._pictures, self._front())
        overview.accepted.connect(self.presenter.unblank)
        open_dialog(overview)
